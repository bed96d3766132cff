//! What a walk through a position's moves gives its visitor, and why it stops.

use super::number::Fault;
use super::syntax::{Onces, Op};
use crate::Limit;

/// Why a walk through the moves stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The visitor has seen all it needs.
    Enough,
    /// A number does not fit the machine's type.
    Overflow,
    Limit(Limit),
}

impl Halt {
    /// The end of a walk with exact integers, where only the limit on digits overflows.
    pub fn finish(result: Result<(), Halt>) -> Result<(), Limit> {
        match result {
            Ok(()) | Err(Halt::Enough) => Ok(()),
            Err(halt) => Err(halt.limit()),
        }
    }

    pub fn limit(self) -> Limit {
        match self {
            Halt::Limit(limit) => limit,
            Halt::Enough | Halt::Overflow => Limit::Digits,
        }
    }
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Halt {
        Halt::Limit(limit)
    }
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Halt {
        if fault == Fault::Primes { Halt::Limit(Limit::Primes) } else { Halt::Overflow }
    }
}

/// Whether a list has the moves that only mirror another, such as the same take from an equal heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Listing {
    /// For answers: moves that leave the same position up to order come once.
    Merged,
    /// For what a player may do: all of them.
    Whole,
}

/// What the next position remembers of a move, beside its amount.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Trace {
    /// The `once:` clause that gave it, if any.
    pub spends: Onces,
    /// Which heap of the start each heap comes from.
    pub origins: bool,
    /// Which heaps it changed.
    pub bars: bool,
}

impl Trace {
    /// Whether the next position remembers anything of each heap.
    #[inline]
    pub fn has_tags(self) -> bool {
        self.origins || self.bars
    }
}

/// One move, borrowed: the heaps at `picked` become `parts`.
#[derive(Debug)]
pub(crate) struct Step<'a, N> {
    /// What the next player sees as the last move.
    pub used: Option<(Op, &'a N)>,
    pub picked: &'a [usize],
    pub parts: &'a [N],
    pub trace: Trace,
}

impl<N> Clone for Step<'_, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<N> Copy for Step<'_, N> {}

impl<N: PartialEq> Step<'_, N> {
    /// Whether it changes the heap that it picks as number `name`. A split or merge changes all
    /// that it picks, even if a part has the size of the heap that stood there.
    pub fn changes(&self, name: usize, heaps: &[N]) -> bool {
        self.parts.len() != self.picked.len() || self.parts[name] != heaps[self.picked[name]]
    }
}

impl<N: Clone> Step<'_, N> {
    /// Appends the heaps after the move. Each part stands where its heap stood; extra parts
    /// follow the last heap named, and heaps left without a part are gone.
    #[inline]
    pub fn apply(&self, heaps: &[N], after: &mut Vec<N>) {
        let start = after.len();
        after.extend_from_slice(heaps);
        for (&index, part) in self.picked.iter().zip(self.parts) {
            after[start + index] = part.clone();
        }
        if self.parts.len() > self.picked.len() {
            let at = start + self.picked[self.picked.len() - 1] + 1;
            for part in self.parts[self.picked.len()..].iter().rev() {
                after.insert(at, part.clone());
            }
        } else if self.parts.len() < self.picked.len() {
            let gone = &self.picked[self.parts.len()..];
            let mut indexes = 0..;
            after.retain(|_| indexes.next().is_some_and(|i| !gone.iter().any(|g| start + g == i)));
        }
    }
}
