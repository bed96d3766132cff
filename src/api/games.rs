//! The games that have names.

use crate::rules::named::NAMED_GAMES;
use crate::{Rules, Words, say};

#[derive(serde::Serialize)]
pub(crate) struct Games {
    pub games: Vec<NamedGame>,
}

#[derive(serde::Serialize)]
pub(crate) struct NamedGame {
    pub name: &'static str,
    /// What the name is short for.
    pub rules: &'static str,
    pub description: String,
}

impl Games {
    pub fn new(words: &Words) -> Games {
        let mut games: Vec<NamedGame> = NAMED_GAMES
            .into_iter()
            .map(|(name, rules)| {
                let sentences = Rules::parse(rules).map(|rules| words.rules(&rules, None));
                NamedGame { name, rules, description: sentences.unwrap_or_default().join(" ") }
            })
            .collect();
        let description = say!(words, "game-moore");
        games.push(NamedGame { name: "moore K", rules: "moore 2", description });
        Games { games }
    }
}
