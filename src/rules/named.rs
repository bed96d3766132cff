//! The named games: each is short for a rule text that a user could type.

#[derive(Clone, Copy)]
pub(crate) struct NamedGame {
    pub name: &'static str,
    pub rules: &'static str,
    /// The heaps that it is usually played from.
    pub start: &'static [u32],
}

impl NamedGame {
    pub const fn new(name: &'static str, rules: &'static str, start: &'static [u32]) -> NamedGame {
        NamedGame { name, rules, start }
    }

    /// The game's term in the vocabulary. It is the name, except that `fibonacci` is taken by the
    /// set.
    pub(super) fn term(self) -> &'static str {
        if self.name == "fibonacci" { "fibonacci-nim" } else { self.name }
    }
}

pub(crate) const NAMED_GAMES: [NamedGame; 13] = [
    NamedGame::new("nim", "take any", &[3, 4, 5]),
    NamedGame::new("kayles", "0.77", &[7]),
    NamedGame::new("dawson-kayles", "0.07", &[7]),
    NamedGame::new("dawson-chess", "0.137", &[7]),
    NamedGame::new("officers", "0.6", &[7]),
    NamedGame::new("grundy", "move n -> i,n-i for i in 1..n-1 if i != n-i", &[7]),
    NamedGame::new("lasker", "take any; move n -> i,n-i for i in 1..n-1", &[2, 3, 5]),
    NamedGame::new("wythoff", "take any; move a,b -> a-k,b-k for k in 1..min(a,b)", &[5, 7]),
    NamedGame::new("fibonacci", "opening: take 1..n-1; take 1..2*prev", &[12]),
    NamedGame::new("euclid", "move a,b -> a-k*b,b for k in 1..a/b", &[7, 18]),
    NamedGame::new("staircase", "ordered; move a,b -> a+k,b-k for k in 1..b", &[1, 3, 2, 4]),
    NamedGame::new("marienbad", "take any; last loses", &[1, 3, 5, 7]),
    NamedGame::new("bachet", "take 1..3", &[15]),
];

/// Moore's Nim. Its name takes a number, so the parser reads it itself, and `rules` is an example.
pub(crate) const MOORE: NamedGame = NamedGame::new("moore K", "moore 2", &[2, 3, 4, 5]);
/// A race to a total. The parser puts the number after its name in place of the 100 in `rules`.
pub(crate) const RACE: NamedGame = NamedGame::new("race N", "add 1..10; win if total >= 100", &[0]);
