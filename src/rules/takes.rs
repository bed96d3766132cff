//! Take games: those in which a move is named by one heap and the amount that it loses.

use super::recognise::Kind;
use super::syntax::{Item, MoveKind, MoveRule, Op};
use crate::{Int, Rules};

impl Rules {
    /// Whether every move takes some stones from one heap, and leaves the rest together.
    pub(crate) fn only_takes(&self) -> bool {
        let takes = |rule: &MoveRule| {
            matches!(rule.kind, MoveKind::Short(Op::Take, _) | MoveKind::Octal(_)) && !rule.splits()
        };
        matches!(self.meaning().kind, Kind::Subtraction(_)) || self.syntax().moves.iter().all(takes)
    }

    /// Whether the moves are those of Nim.
    pub(crate) fn is_nim(&self) -> bool {
        matches!(&self.meaning().kind, Kind::Subtraction(set) if set.is_any())
    }

    /// The most that a move of a take game can take, if the rules bound it.
    pub(crate) fn most_taken(&self) -> Option<Int> {
        if let Kind::Subtraction(set) = &self.meaning().kind {
            return set.bound();
        }
        let of_item = |item: &Item| item.ends()?.1.constant();
        let of_rule = |rule: &MoveRule| match &rule.kind {
            MoveKind::Short(_, set) => largest(set.iter().flat_map(Item::included).map(of_item)),
            MoveKind::Octal(code) => Some(code.0.len().saturating_sub(1).into()),
            _ => None,
        };
        largest(self.syntax().moves.iter().map(of_rule))
    }
}

/// The largest of some upper bounds. `None`, among them or as the result, stands for no bound.
fn largest(mut bounds: impl Iterator<Item = Option<Int>>) -> Option<Int> {
    bounds.try_fold(Int::ZERO, |most, bound| Some(most.max(bound?)))
}
