//! The variables of an expression, and their slots.
//!
//! Compiled code reads its variables from a slice, whose entries are called slots. The variables of
//! the whole position come first, then the clause's own names, and then the numbers of the heaps
//! that those name. Where the code has a `count` or a `sum`, all the heaps follow at the very end.

/// The most names in one clause.
pub(crate) const MAX_NAMES: usize = 64;
/// The slot of a clause's first name.
pub(crate) const FIRST_LOCAL: usize = 10;
/// How many heaps have a letter.
pub(super) const LETTERS: usize = 26;

/// `a`, `b`, `c` and so on: the names of the heaps in a condition on the whole position.
pub(crate) fn letters() -> Vec<String> {
    ('a'..='z').map(String::from).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Var {
    Total,
    /// `n` in a condition on the whole position. It is the total, in a game that has one heap.
    Only,
    Largest,
    Smallest,
    Product,
    /// The number of heaps, empty ones included.
    Heaps,
    /// The XOR of all the heaps.
    Nimsum,
    /// `n` inside a `count` or a `sum`: each heap in turn.
    Each,
    /// The amount of the opponent's last move.
    Prev,
    /// In an end condition: the points of the player who has just moved.
    Mine,
    /// Likewise, those of the other player.
    Theirs,
    /// A clause's own name: its heaps in order, then its loop variables.
    Local(usize),
    /// The number, from 1, of the heap that the local with this index names.
    Index(usize),
    /// A named number that has no value yet. Rules that contain one are only printed, never played.
    Let(Name),
}

impl Var {
    /// The variables that any expression may use, by their words.
    pub const GLOBALS: [(&'static str, Var); 7] = [
        ("total", Var::Total),
        ("largest", Var::Largest),
        ("smallest", Var::Smallest),
        ("product", Var::Product),
        ("heaps", Var::Heaps),
        ("nimsum", Var::Nimsum),
        ("prev", Var::Prev),
    ];

    pub fn is_points(self) -> bool {
        matches!(self, Var::Mine | Var::Theirs)
    }

    /// Where compiled code keeps the value.
    pub const fn slot(self) -> usize {
        match self {
            Var::Total | Var::Only | Var::Let(_) => 0,
            Var::Largest => 1,
            Var::Smallest => 2,
            Var::Product => 3,
            Var::Prev => 4,
            Var::Heaps => 5,
            Var::Nimsum => 6,
            Var::Each => 7,
            Var::Mine => 8,
            Var::Theirs => 9,
            Var::Local(index) => FIRST_LOCAL + index,
            Var::Index(local) => FIRST_LOCAL + MAX_NAMES + local,
        }
    }
}

/// The name of a named number. It is stored inline, padded with zeros, so that a [`Var`] is `Copy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name([u8; Name::MAX_BYTES]);

impl Name {
    pub const MAX_BYTES: usize = 32;

    /// `None` if the word is too long.
    pub fn new(word: &str) -> Option<Name> {
        let mut bytes = [0; Name::MAX_BYTES];
        bytes.get_mut(..word.len())?.copy_from_slice(word.as_bytes());
        Some(Name(bytes))
    }

    pub fn word(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}
