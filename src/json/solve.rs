//! The answer of `solve`.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::solve::answer::Class;
use crate::{Int, Limit, Method, Move, Outcome, Position, Rules, Solution};

#[derive(serde::Serialize)]
pub(crate) struct SolveAnswer<'a> {
    rules: String,
    heaps: &'a [Int],
    outcome: Outcome,
    plies: Option<u64>,
    class: Option<Class>,
    grundy: Option<&'a Int>,
    method: Option<Method>,
    winning_moves: Vec<MoveAnswer<'a>>,
    more_moves: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
}

impl<'a> SolveAnswer<'a> {
    pub fn new(rules: &Rules, from: &'a Position, solution: &'a Solution) -> SolveAnswer<'a> {
        SolveAnswer {
            rules: rules.to_string(),
            heaps: from.heaps(),
            outcome: solution.outcome,
            plies: solution.plies,
            class: solution.value().class(),
            grundy: solution.grundy.as_ref(),
            method: solution.method,
            winning_moves: solution
                .winning_moves
                .iter()
                .map(|played| MoveAnswer { from, played })
                .collect(),
            more_moves: solution.more_moves,
            limit: solution.limit,
        }
    }
}

/// `{"to":[4],"text":"take 1"}`. The heaps are made only while they are written, as there may be
/// millions.
pub(crate) struct MoveAnswer<'a> {
    pub from: &'a Position,
    pub played: &'a Move,
}

impl Serialize for MoveAnswer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Move", 2)?;
        fields.serialize_field("to", self.from.after(self.played).heaps())?;
        fields.serialize_field("text", &self.played.to_string())?;
        fields.end()
    }
}
