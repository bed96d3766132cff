//! The variables of an expression, and where compiled code keeps their values.

/// The most names in one clause.
pub(crate) const MOST_NAMES: usize = 64;
/// The slot of a clause's first name.
pub(crate) const FIRST_LOCAL: usize = 5;
/// How many heaps have a letter.
pub(super) const LETTERS: usize = 26;

/// `a`, `b`, `c` and so on: the locals of a condition on the whole position.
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
    Prev,
    /// A clause's own name: its heaps in order, then its loop variables.
    Local(usize),
    /// The number, from 1, of the heap that the local with this index names.
    Index(usize),
    /// A named number that has no value yet. Rules with one are only printed, never played.
    Let(Name),
}

impl Var {
    /// The variables that any expression may use, by their words.
    pub const GLOBALS: [(&'static str, Var); 5] = [
        ("total", Var::Total),
        ("largest", Var::Largest),
        ("smallest", Var::Smallest),
        ("product", Var::Product),
        ("prev", Var::Prev),
    ];

    /// Where compiled code keeps the value.
    pub const fn slot(self) -> usize {
        match self {
            Var::Total | Var::Only | Var::Let(_) => 0,
            Var::Largest => 1,
            Var::Smallest => 2,
            Var::Product => 3,
            Var::Prev => 4,
            Var::Local(index) => FIRST_LOCAL + index,
            Var::Index(local) => FIRST_LOCAL + MOST_NAMES + local,
        }
    }
}

/// A short word, held in place so that a [`Var`] can be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name([u8; Name::MOST_BYTES]);

impl Name {
    pub const MOST_BYTES: usize = 32;

    pub fn new(word: &str) -> Option<Name> {
        let mut bytes = [0; Name::MOST_BYTES];
        bytes.get_mut(..word.len())?.copy_from_slice(word.as_bytes());
        Some(Name(bytes))
    }

    pub fn word(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}
