//! Properties of every move of a game, proved from its clauses alone. A result of `false` only
//! means that no proof was found.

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

    /// Whether every repeatable move lowers the number of stones, so that every game ends.
    pub(crate) fn always_takes(&self) -> bool {
        self.recurring_clauses().all(takes_a_stone)
    }

    /// Whether every repeatable move raises the number of stones, so that no position comes twice.
    pub(crate) fn always_adds(&self) -> bool {
        self.recurring_clauses().all(adds_a_stone)
    }

    /// The clauses that can be used again and again. An `opening:` or `once:` clause is used at
    /// most once in a game, so it cannot make the game endless.
    fn recurring_clauses(&self) -> impl Iterator<Item = &MoveRule> {
        self.syntax().moves.iter().filter(|rule| !rule.scope.opening && rule.scope.once.is_none())
    }
}

/// Whether every heap that the clause leaves has a stone, if those that it chose had one.
fn keeps_a_stone(rule: &MoveRule) -> bool {
    if matches!(rule.kind, MoveKind::Short(Op::Add | Op::Multiply, _) | MoveKind::Pass) {
        return true;
    }
    let Some(shape) = Shape::of(rule) else { return false };
    shape.results.iter().all(|result| {
        let is_at_least_heap = |index| shape.implies(&result.minus(&Shape::heap(index)));
        shape.implies_positive(result) || (0..shape.arity).any(is_at_least_heap)
    })
}

fn takes_a_stone(rule: &MoveRule) -> bool {
    match &rule.kind {
        MoveKind::Short(op, _) => matches!(op, Op::Take | Op::Divide),
        MoveKind::Replace(_) => {
            Shape::of(rule).is_some_and(|shape| shape.implies_positive(&shape.stones_taken()))
        }
        MoveKind::Octal(OctalCode(digits)) => digits.first().is_none_or(|&digit| digit == 0),
        MoveKind::Moore(_) | MoveKind::Several(_) => true,
        MoveKind::Pass => false,
    }
}

fn adds_a_stone(rule: &MoveRule) -> bool {
    match rule.kind {
        MoveKind::Short(op, _) => matches!(op, Op::Add | Op::Multiply),
        _ => Shape::of(rule)
            .is_some_and(|shape| shape.implies_positive(&shape.stones_taken().negated())),
    }
}
