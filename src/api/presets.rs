//! The games that the page offers ready to play.

use crate::rules::named::{MOORE, NAMED_GAMES, NamedGame, RACE};
use crate::{Rules, Words, join, say};

/// Games that teachers know, in the order of the list. The other named games follow.
const FAMILIAR: [NamedGame; 8] = [
    NamedGame::new("five-stones", "take 1,2; last loses", &[5]),
    NamedGame::new("fort-boyard", "take 1..3 sticks; last loses", &[20]),
    NamedGame { name: "race", ..RACE },
    NamedGame::new("marienbad", "take any matches; last loses", &[1, 3, 5, 7]),
    NamedGame::new("exam", "add 1; multiply 2; win if total >= 29", &[7]),
    NamedGame::new("take-and-keep", "take 2 or 3 and keep them; most stones wins", &[7]),
    NamedGame::new("coins", "take the coin at either end", &[3, 9, 1, 2, 7, 4]),
    NamedGame::new(
        "even-wins",
        "take 1..4 score k; win if total == 0 and mine%2 == 0; lose if total == 0",
        &[27],
    ),
];

#[derive(serde::Serialize)]
pub(crate) struct Preset {
    id: &'static str,
    name: String,
    description: String,
    rules: &'static str,
    heaps: String,
}

/// The presets in order. The `rules` of each are the text for the page's form, which for a named
/// game is its name.
fn all() -> impl Iterator<Item = NamedGame> {
    let is_new = |game: &NamedGame| FAMILIAR.iter().all(|known| known.name != game.name);
    let by_name = |game: NamedGame| NamedGame { rules: game.name, ..game };
    let named = NAMED_GAMES.into_iter().filter(is_new).map(by_name);
    FAMILIAR.into_iter().chain(named).chain([NamedGame { name: "moore", ..MOORE }])
}

pub(crate) fn list(words: &Words) -> Vec<Preset> {
    let preset = |NamedGame { name: id, rules, start }| Preset {
        id,
        name: say!(words, "preset-name", game = id),
        description: say!(words, "preset-description", game = id),
        rules,
        heaps: join(start, " "),
    };
    all().map(preset).collect()
}

/// The id of the preset that has these rules, however they are spelt.
pub(super) fn recognise(rules: &Rules) -> Option<&'static str> {
    let has_them = |game: &NamedGame| Rules::parse(game.rules).is_ok_and(|r| r.is_same_game(rules));
    all().find(has_them).map(|game| game.name)
}
