//! What every move of a game is proved to do, from its clauses alone. "False" only means that no
//! proof was found.

use super::compiled::Rules;
use super::shape::Shape;
use super::syntax::{MoveKind, MoveRule, OctalCode, Op};

impl Rules {
    /// Whether every position has as many heaps as the start.
    pub(crate) fn keeps_heap_count(&self) -> bool {
        !self.syntax().moves.iter().any(|rule| rule.splits() || rule.merges())
    }

    /// Whether no heap can become empty, if none is at the start.
    pub(crate) fn never_empties_a_heap(&self) -> bool {
        self.syntax().moves.iter().all(keeps_a_stone)
    }

    /// Whether the stones dwindle, so that every game ends.
    pub(crate) fn always_takes(&self) -> bool {
        self.recurring_clauses().all(takes_a_stone)
    }

    /// Whether the stones pile up, so that no position comes twice.
    pub(crate) fn always_adds(&self) -> bool {
        self.recurring_clauses().all(adds_a_stone)
    }

    /// The others are used at most once in a game, so they cannot make it endless.
    fn recurring_clauses(&self) -> impl Iterator<Item = &MoveRule> {
        self.syntax().moves.iter().filter(|rule| !rule.scope.opening && rule.scope.once.is_none())
    }
}

fn keeps_a_stone(rule: &MoveRule) -> bool {
    match rule.kind {
        MoveKind::Short(Op::Add | Op::Multiply, _) | MoveKind::Pass => true,
        _ => Shape::of(rule).is_some_and(|shape| {
            shape.results.iter().all(|left| {
                let covers = |heap| shape.implies(&left.minus(&Shape::heap(heap)));
                shape.implies(&left.offset(-1)) || (0..shape.arity).any(covers)
            })
        }),
    }
}

fn takes_a_stone(rule: &MoveRule) -> bool {
    match &rule.kind {
        MoveKind::Short(op, _) => matches!(op, Op::Take | Op::Divide),
        MoveKind::Replace(_) => {
            Shape::of(rule).is_some_and(|shape| shape.implies(&shape.stones_taken().offset(-1)))
        }
        MoveKind::Octal(OctalCode(digits)) => digits.first().is_none_or(|&digit| digit == 0),
        MoveKind::Moore(_) => true,
        MoveKind::Pass => false,
    }
}

fn adds_a_stone(rule: &MoveRule) -> bool {
    match rule.kind {
        MoveKind::Short(op, _) => matches!(op, Op::Add | Op::Multiply),
        _ => Shape::of(rule)
            .is_some_and(|shape| shape.implies(&shape.stones_taken().negated().offset(-1))),
    }
}
