//! When two moves count as one.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Rules;
use super::machine::{Listing, Step};
use super::syntax::{Onces, Op};
use super::tags::Tags;
use crate::{Int, Position};

/// The heaps that a move removes and those that it adds, and what it leaves in the context where that counts.
/// It is as short as the move, unless the move shifts the heaps of a row.
type Signature = (Few<(usize, Int)>, Few<Int>, Memory);
/// A list that mostly has one entry, which then needs no allocation.
type Few<T> = SmallVec<[T; 1]>;
type Memory = (Option<(Op, Int)>, Option<(Onces, Tags)>);

/// A set whose first few members are only listed, as most positions have few moves to tell apart.
#[derive(Default)]
struct Seen {
    first: Vec<Signature>,
    others: FxHashSet<Signature>,
}

impl Seen {
    /// Whether it is new.
    fn insert(&mut self, signature: Signature) -> bool {
        match self.first.contains(&signature) {
            true => false,
            false if self.first.len() == 4 => self.others.insert(signature),
            false => {
                self.first.push(signature);
                true
            }
        }
    }
}

/// Tells a new move from one that was seen before in the same position.
pub(crate) struct Distinct<'a> {
    rules: &'a Rules,
    position: &'a Position,
    /// The same heaps in another order are another result.
    by_place: bool,
    /// A move made with one of these differs from another that leaves the same.
    by_operation: &'static [Op],
    /// So does one that leaves another trace.
    by_trace: bool,
    seen: Seen,
    row_bytes: usize,
}

impl<'a> Distinct<'a> {
    /// Moves differ if they leave different heaps.
    pub fn heaps(rules: &'a Rules, position: &'a Position) -> Distinct<'a> {
        let by_place = rules.keeps_places();
        let seen = Seen::default();
        Distinct {
            rules,
            position,
            by_place,
            by_operation: &[],
            by_trace: false,
            seen,
            row_bytes: 0,
        }
    }

    /// Moves differ if the game can go on differently after them.
    pub fn positions(rules: &'a Rules, position: &'a Position) -> Distinct<'a> {
        let by_operation: &[Op] = if rules.visible().prev { &Op::ALL } else { &[] };
        Distinct { by_operation, by_trace: true, ..Distinct::heaps(rules, position) }
    }

    /// Moves differ if a player can tell them apart: by the heaps that they touch, or by name, as
    /// `take 1` and `divide by 2` do on a heap of 2.
    pub fn moves(rules: &'a Rules, position: &'a Position) -> Distinct<'a> {
        let by_operation: &[Op] =
            if rules.visible().prev { &Op::ALL } else { &[Op::Multiply, Op::Divide] };
        Distinct {
            by_place: true,
            by_operation,
            by_trace: true,
            ..Distinct::heaps(rules, position)
        }
    }

    /// For a list of legal moves.
    pub fn legal(rules: &'a Rules, position: &'a Position, listing: Listing) -> Distinct<'a> {
        match listing {
            Listing::Merged => Distinct::positions(rules, position),
            Listing::Whole => Distinct::moves(rules, position),
        }
    }

    /// The bytes held in signatures that are as long as the position.
    pub fn row_bytes(&self) -> usize {
        self.row_bytes
    }

    pub fn is_new(&mut self, step: Step<Int>) -> bool {
        let used = step.used.filter(|(op, _)| self.by_operation.contains(op));
        let Position { heaps, context } = self.position;
        let trace = self.by_trace.then(|| (step.trace.spends, context.tags.after(heaps, step)));
        let used = (used.map(|(op, amount)| (op, amount.clone())), trace);
        if self.by_place {
            if step.picked.len() != step.parts.len() {
                let mut after = Vec::with_capacity(heaps.len() + step.parts.len());
                step.apply(heaps, &mut after);
                let bytes = size_of_val(after.as_slice());
                let is_new = self.seen.insert((Few::new(), after.into(), used));
                self.row_bytes += if is_new { bytes } else { 0 };
                return is_new;
            }
            let changes = step.picked.iter().copied().zip(step.parts.iter().cloned());
            let mut changes: Few<_> = changes.filter(|(at, part)| heaps[*at] != *part).collect();
            changes.sort();
            return self.seen.insert((changes, Few::new(), used));
        }
        let counts = |heap: &&Int| !heap.is_zero() || self.rules.visible().empty_heaps;
        let mut added: Few<Int> = step.parts.iter().filter(counts).cloned().collect();
        added.sort();
        let mut removed = Few::new();
        for heap in step.picked.iter().map(|&index| &heaps[index]).filter(counts) {
            match added.binary_search(heap) {
                Ok(at) => _ = added.remove(at),
                Err(_) => removed.push((0, heap.clone())),
            }
        }
        removed.sort();
        self.seen.insert((removed, added, used))
    }
}
