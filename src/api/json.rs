//! The pieces of JSON that answers share.

use serde::{Serialize, Serializer};

use crate::{Int, Move, Position};

/// Gives a type its JSON form: an object with these keys in this order. A key with `if` is left out
/// unless the condition holds.
macro_rules! json_object {
    ($type:ty, |$this:pat_param| { $($key:literal $(if $shown:expr)? => $value:expr,)* }) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeMap;
                let $this = self;
                let mut map = serializer.serialize_map(None)?;
                $($(if $shown)? { map.serialize_entry($key, &$value)?; })*
                map.end()
            }
        }
    };
}
pub(crate) use json_object;

/// An object's keys, between the rules and the warnings where there are any.
#[derive(Serialize)]
pub(crate) struct Envelope<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<&'a str>,
    #[serde(flatten)]
    pub body: T,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub warnings: &'a [String],
}

/// `"text":"take 2 from 1","op":"take","heap":1,"amount":2`
#[derive(Serialize)]
pub(crate) struct MoveName<'a> {
    #[serde(serialize_with = "as_text")]
    text: &'a Move,
    op: &'static str,
    heap: Option<usize>,
    amount: Option<&'a Int>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<&'a Int>,
}

fn as_text<S: Serializer>(played: &Move, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(played)
}

impl MoveName<'_> {
    pub fn new(played: &Move) -> MoveName<'_> {
        let (op, amount) = played.operation().unzip();
        let op = op.map_or("move", |op| op.word());
        MoveName { text: played, op, heap: played.heap(), amount, score: played.score() }
    }
}

/// A move's name, and the heaps that it leads `to`.
#[derive(Serialize)]
pub(crate) struct MadeMove<'a, Heaps = &'a [Int]> {
    to: Heaps,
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
        MadeMove { to: Left(self), name: MoveName::new(self.played) }.serialize(serializer)
    }
}

/// The heaps that a move leaves.
struct Left<'a>(&'a MoveAnswer<'a>);

impl Serialize for Left<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Left(MoveAnswer { from, played }) = self;
        // The usual move changes one heap, and needs no copy of the others.
        let ([picked], [part]) = (&played.picked[..], &played.parts[..]) else {
            return from.after(played).heaps().serialize(serializer);
        };
        serializer.collect_seq(
            from.heaps.iter().enumerate().map(|(at, heap)| if at == *picked { part } else { heap }),
        )
    }
}

impl<'a> MoveAnswer<'a> {
    pub fn all(from: &'a Position, moves: &'a [Move]) -> Vec<MoveAnswer<'a>> {
        moves.iter().map(|played| MoveAnswer { from, played }).collect()
    }
}
