//! Rules whose moves only take whole heaps from the ends of a row, as in "take the coin at either end".

use std::ops::Range;

use super::Rules;
use super::syntax::{Expr, Family, Item, MoveKind, MoveRule, Op, Player, Scope, Var, WhichHeap};
use crate::Int;

/// The places from the first heap that has stones to the last.
pub(crate) fn filled(heaps: &[Int]) -> Range<usize> {
    let start = heaps.iter().position(|heap| !heap.is_zero()).unwrap_or(0);
    start..heaps.iter().rposition(|heap| !heap.is_zero()).map_or(0, |last| last + 1)
}

/// A clause that empties some neighbouring heaps, beginning with the outermost one that has stones.
pub(crate) struct EndTake {
    pub is_on_left: bool,
    /// How many heaps it empties. They are the locals of its expressions, from the left.
    pub count: usize,
    pub side: Option<Player>,
    pub guard: Option<Expr>,
    pub score: Option<Expr>,
}

impl EndTake {
    fn of(rule: &MoveRule, is_ordered: bool) -> Option<EndTake> {
        let MoveRule { kind, guard, score, scope } = rule;
        let &Scope { opening: false, side, heap: Some(end), once: None } = scope else {
            return None;
        };
        let is_on_left = end == WhichHeap::Leftmost;
        let takes_whole_heaps = match kind {
            MoveKind::Short(Op::Take, set) => {
                matches!(set[..], [Item::Family(Family::All) | Item::One(Expr::Var(Var::Local(0)))])
            }
            // The neighbours of the rightmost heap's first name are empty already.
            MoveKind::Replace(replacement) => {
                replacement.loops.is_empty()
                    && replacement.results == vec![Expr::number(0); replacement.arity()]
                    && (replacement.arity() == 1 || is_ordered && is_on_left)
            }
            _ => false,
        };
        if !takes_whole_heaps || !scope.is_at_an_end() {
            return None;
        }
        let count = rule.arity();
        // The amount of a `take all` is its heap.
        let in_heaps = |expr: &Expr| expr.with_locals(&[count], &[Expr::local(0)]);
        let guard = guard.as_ref().map(in_heaps);
        Some(EndTake { is_on_left, count, side, guard, score: score.as_ref().map(in_heaps) })
    }
}

impl Rules {
    /// The clauses, if each takes whole heaps from an end. What is left is then an interval of the row.
    pub(crate) fn end_takes(&self) -> Option<Vec<EndTake>> {
        let syntax = self.syntax();
        syntax.moves.iter().map(|rule| EndTake::of(rule, syntax.ordered)).collect()
    }

    /// Whether the moves are just "take the coin at either end".
    pub(crate) fn is_either_coin(&self) -> bool {
        let is_plain = |take: &EndTake| {
            take.count == 1
                && take.side.is_none()
                && take.guard.is_none()
                && take.score == Some(Expr::local(0))
        };
        let takes = self.end_takes().unwrap_or_default();
        matches!(&takes[..], [a, b] if a.is_on_left != b.is_on_left && is_plain(a) && is_plain(b))
    }

    /// Whether a heap is best shown as one coin, whose value is its size.
    pub(crate) fn is_row_of_coins(&self) -> bool {
        self.is_scored() && self.end_takes().is_some()
    }
}
