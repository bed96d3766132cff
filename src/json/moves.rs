//! A move, as every answer has it.

use serde::{Serialize, Serializer};

use crate::{Int, Move, Position};

/// `"text":"take 2 from 1","op":"take","heap":1,"amount":2`
#[derive(Serialize)]
pub(crate) struct MoveName<'a> {
    text: String,
    op: &'static str,
    heap: Option<usize>,
    amount: Option<&'a Int>,
}

impl MoveName<'_> {
    pub fn new(played: &Move) -> MoveName<'_> {
        let (op, amount) = played.operation().unzip();
        let op = op.map_or("move", |op| op.word());
        MoveName { text: played.to_string(), op, heap: played.heap(), amount }
    }
}

/// A move's name, and the heaps that it leads `to`.
#[derive(Serialize)]
pub(crate) struct MadeMove<'a> {
    to: &'a [Int],
    #[serde(flatten)]
    name: MoveName<'a>,
}

impl<'a> MadeMove<'a> {
    pub fn new(played: &'a Move, left: &'a Position) -> MadeMove<'a> {
        MadeMove { to: left.heaps(), name: MoveName::new(played) }
    }
}

/// A [`MadeMove`] whose heaps are made only while they are written, as there may be millions.
pub(crate) struct MoveAnswer<'a> {
    pub from: &'a Position,
    pub played: &'a Move,
}

impl Serialize for MoveAnswer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        MadeMove::new(self.played, &self.from.after(self.played)).serialize(serializer)
    }
}
