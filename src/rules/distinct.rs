//! When two moves, or two positions, count as one.

use rustc_hash::FxHashSet;

use super::Rules;
use super::machine::{Listing, Step};
use super::position::{Context, Position};
use super::syntax::{Op, Player};
use crate::Int;

/// The heaps that a move removes and those that it adds, and its operation where that counts.
/// It is as short as the move, unless the move shifts the heaps of a row.
type Signature = (Vec<(usize, Int)>, Vec<Int>, Option<(Op, Int)>);

/// Tells a new move from one that was seen before in the same position.
pub(crate) struct Distinct<'a> {
    rules: &'a Rules,
    heaps: &'a [Int],
    /// The same heaps in another order are another result.
    by_place: bool,
    /// Whether a move made with this operation differs from another that leaves the same.
    by_operation: fn(Op) -> bool,
    seen: FxHashSet<Signature>,
    row_bytes: usize,
}

impl<'a> Distinct<'a> {
    /// Moves differ if they leave different heaps.
    pub fn heaps(rules: &'a Rules, heaps: &'a [Int]) -> Distinct<'a> {
        let (by_place, seen) = (rules.syntax().ordered, FxHashSet::default());
        Distinct { rules, heaps, by_place, by_operation: |_| false, seen, row_bytes: 0 }
    }

    /// Moves differ if the game can go on differently after them.
    pub fn positions(rules: &'a Rules, heaps: &'a [Int]) -> Distinct<'a> {
        let mut distinct = Distinct::heaps(rules, heaps);
        if rules.meaning().remembers_prev {
            distinct.by_operation = |_| true;
        }
        distinct
    }

    /// Moves differ if a player can tell them apart: by the heaps that they touch, or by name, as
    /// `take 1` and `divide by 2` do on a heap of 2.
    pub fn moves(rules: &'a Rules, heaps: &'a [Int]) -> Distinct<'a> {
        let mut distinct = Distinct { by_place: true, ..Distinct::positions(rules, heaps) };
        if !rules.meaning().remembers_prev {
            distinct.by_operation = |op| matches!(op, Op::Multiply | Op::Divide);
        }
        distinct
    }

    /// For a list of legal moves.
    pub fn legal(rules: &'a Rules, heaps: &'a [Int], listing: Listing) -> Distinct<'a> {
        match listing {
            Listing::Merged => Distinct::positions(rules, heaps),
            Listing::Whole => Distinct::moves(rules, heaps),
        }
    }

    /// The bytes held in signatures that are as long as the position.
    pub fn row_bytes(&self) -> usize {
        self.row_bytes
    }

    pub fn is_new(&mut self, step: Step<Int>) -> bool {
        let used = step.used.filter(|&(op, _)| (self.by_operation)(op));
        let used = used.map(|(op, amount)| (op, amount.clone()));
        if self.by_place {
            if step.picked.len() != step.parts.len() {
                let mut after = Vec::with_capacity(self.heaps.len() + step.parts.len());
                step.apply(self.heaps, &mut after);
                let bytes = size_of_val(after.as_slice());
                let is_new = self.seen.insert((Vec::new(), after, used));
                self.row_bytes += if is_new { bytes } else { 0 };
                return is_new;
            }
            let changes = step.picked.iter().copied().zip(step.parts.iter().cloned());
            let mut changes: Vec<_> =
                changes.filter(|(at, part)| self.heaps[*at] != *part).collect();
            changes.sort();
            return self.seen.insert((changes, Vec::new(), used));
        }
        let counts = |heap: &&Int| !(heap.is_zero() && self.rules.meaning().empty_is_inert);
        let mut added: Vec<Int> = step.parts.iter().filter(counts).cloned().collect();
        added.sort();
        let mut removed = Vec::new();
        for heap in step.picked.iter().map(|&index| &self.heaps[index]).filter(counts) {
            match added.binary_search(heap) {
                Ok(at) => _ = added.remove(at),
                Err(_) => removed.push((0, heap.clone())),
            }
        }
        removed.sort();
        self.seen.insert((removed, added, used))
    }
}

impl Rules {
    /// The position without all that the rules cannot see, so that equal games are equal values.
    pub(crate) fn canonical(&self, position: &Position) -> Position {
        let mut canonical = self.in_place(position);
        if !self.meaning().in_row {
            canonical.heaps.retain(|heap| !(heap.is_zero() && self.meaning().empty_is_inert));
            canonical.heaps.sort();
        }
        canonical
    }

    /// As [`Self::canonical`], but with every heap where it stands.
    pub(crate) fn in_place(&self, position: &Position) -> Position {
        let (meaning, syntax, context) = (self.meaning(), self.syntax(), &position.context);
        let bars = syntax.no_repeat || syntax.no_repeat_own;
        let prev = context.prev.clone().filter(|_| meaning.remembers_prev);
        let context = Context {
            turn: if meaning.sided { context.turn } else { Player::First },
            opening: meaning.has_opening && context.opening,
            prev: prev.map(|(op, amount)| (if bars { op } else { Op::Take }, amount)),
            own_prev: context.own_prev.clone().filter(|_| syntax.no_repeat_own),
        };
        Position { heaps: position.heaps.clone(), context }
    }
}
