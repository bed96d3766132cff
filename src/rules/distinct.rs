//! Removes duplicates from a position's moves.
//!
//! The move generator may give one move several times, and callers differ in which moves they count
//! as the same. Each constructor of [`Distinct`] is one such equivalence.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Rules;
use super::machine::{Listing, Step};
use super::syntax::{Onces, Op};
use super::tags::Tags;
use crate::{Int, Position};

/// A list that usually has one entry, and then needs no allocation.
type ShortList<T> = SmallVec<[T; 1]>;

/// Two moves count as one if their signatures are equal. A part that does not count is left empty.
#[derive(PartialEq, Eq, Hash)]
struct Signature {
    change: HeapChange,
    /// The operation and its amount.
    used: Option<(Op, Int)>,
    gain: Int,
    spends: Onces,
    tags: Tags,
}

/// What a move does to the heaps. Only `Row` grows with the size of the position.
#[derive(PartialEq, Eq, Hash)]
enum HeapChange {
    /// The index and the new size of each heap that changes, sorted.
    InPlace(ShortList<(usize, Int)>),
    /// All the heaps that are left, after a split or a merge has shifted their places.
    Row(Vec<Int>),
    /// The sorted sizes that go and that come, where the places do not count.
    Exchange { removed: ShortList<Int>, added: ShortList<Int> },
}

/// A set of signatures. Most positions have few moves, so the first few are kept without hashing.
#[derive(Default)]
struct Seen {
    first: Vec<Signature>,
    others: FxHashSet<Signature>,
}

impl Seen {
    const MAX_UNHASHED: usize = 4;

    /// Returns whether the signature is new.
    fn insert(&mut self, signature: Signature) -> bool {
        if self.first.contains(&signature) {
            return false;
        }
        if self.first.len() == Seen::MAX_UNHASHED {
            return self.others.insert(signature);
        }
        self.first.push(signature);
        true
    }
}

/// Tells a new move from one that was seen before in the same position. Moves that score
/// differently always differ.
pub(crate) struct Distinct<'a> {
    rules: &'a Rules,
    position: &'a Position,
    /// Moves differ if they leave the same heaps in another order.
    by_place: bool,
    /// A move with one of these operations differs from any move with another operation or amount.
    by_operation: &'static [Op],
    /// Moves differ if they use up different `once:` clauses, or leave different [`Tags`].
    by_trace: bool,
    seen: Seen,
    row_bytes: usize,
}

impl<'a> Distinct<'a> {
    /// Moves differ if they leave different heaps.
    pub fn heaps(rules: &'a Rules, position: &'a Position) -> Distinct<'a> {
        Distinct {
            rules,
            position,
            by_place: rules.keeps_places(),
            by_operation: &[],
            by_trace: false,
            seen: Seen::default(),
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

    /// The memory held by signatures that store a whole position, for the caller to account for.
    pub fn row_bytes(&self) -> usize {
        self.row_bytes
    }

    /// Records a move, and returns whether it differs from all that were recorded before.
    pub fn is_new(&mut self, step: Step<Int>) -> bool {
        let Position { heaps, context } = self.position;
        let change = if self.by_place { self.change_by_place(step) } else { self.exchange(step) };
        let row_bytes = match &change {
            HeapChange::Row(heaps) => size_of_val(heaps.as_slice()),
            HeapChange::InPlace(_) | HeapChange::Exchange { .. } => 0,
        };
        let used = step.used.filter(|(op, _)| self.by_operation.contains(op));
        let is_new = self.seen.insert(Signature {
            change,
            used: used.map(|(op, amount)| (op, amount.clone())),
            gain: step.points().clone(),
            spends: if self.by_trace { step.trace.spends } else { 0 },
            tags: if self.by_trace { context.tags.after(heaps, step) } else { Tags::NONE },
        });
        if is_new {
            self.row_bytes += row_bytes;
        }
        is_new
    }

    fn change_by_place(&self, step: Step<Int>) -> HeapChange {
        let heaps = &self.position.heaps;
        if step.picked.len() != step.parts.len() {
            let mut after = Vec::with_capacity(heaps.len() + step.parts.len());
            step.apply(heaps, &mut after);
            return HeapChange::Row(after);
        }
        let placed = step.picked.iter().copied().zip(step.parts.iter().cloned());
        let mut changes: ShortList<_> =
            placed.filter(|(index, part)| heaps[*index] != *part).collect();
        changes.sort();
        HeapChange::InPlace(changes)
    }

    fn exchange(&self, step: Step<Int>) -> HeapChange {
        let heaps = &self.position.heaps;
        let counts = |heap: &&Int| !heap.is_zero() || self.rules.visible().empty_heaps;
        let mut coming: ShortList<Int> = step.parts.iter().filter(counts).cloned().collect();
        let mut going: ShortList<Int> =
            step.picked.iter().map(|&index| &heaps[index]).filter(counts).cloned().collect();
        coming.sort();
        going.sort();
        let mut coming = coming.into_iter().peekable();
        let mut removed = ShortList::new();
        let mut added = ShortList::new();
        for heap in going {
            added.extend(std::iter::from_fn(|| coming.next_if(|part| *part < heap)));
            // A size that both goes and comes is no change.
            if coming.next_if_eq(&heap).is_none() {
                removed.push(heap);
            }
        }
        added.extend(coming);
        HeapChange::Exchange { removed, added }
    }
}
