//! The games that have names.

use crate::rules::named::{self, MOORE, NAMED_GAMES, RACE};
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
    /// The heaps that it is usually played from.
    pub start: &'static [u32],
}

impl Games {
    pub fn new(words: &Words) -> Games {
        let game = |named::NamedGame { name, rules, start }| {
            let description = match name {
                _ if name == MOORE.name => say!(words, "game-moore"),
                _ if name == RACE.name => say!(words, "game-race"),
                _ => Rules::parse(rules)
                    .map(|rules| words.rules(&rules, None).join(" "))
                    .unwrap_or_default(),
            };
            NamedGame { name, rules, description, start }
        };
        Games { games: NAMED_GAMES.into_iter().chain([MOORE, RACE]).map(game).collect() }
    }
}
