//! The types that pass between the move generator and its visitor: a borrowed move, and the reasons
//! to stop early.

use super::number::Fault;
use super::syntax::{Onces, Op};
use crate::{Int, Limit};

/// Why a walk through the moves stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The visitor has seen all it needs.
    Enough,
    /// A number does not fit the machine's type.
    Overflow,
    /// The budget has run out, or a primality test could not tell.
    Limit(Limit),
}

impl Halt {
    /// The result of a walk with exact integers. A visitor that has had enough is no error.
    pub fn finish(result: Result<(), Halt>) -> Result<(), Limit> {
        match result {
            Ok(()) | Err(Halt::Enough) => Ok(()),
            Err(halt) => Err(halt.limit()),
        }
    }

    /// The limit that stopped a walk with exact integers. There, an overflow is the limit on
    /// digits.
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

/// Whether a list includes the moves that only mirror another, such as the same take from an equal
/// heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Listing {
    /// For answers: moves that leave the same position up to order come once.
    Merged,
    /// For what a player may do: every move comes.
    Whole,
}

/// What the next position remembers of a move, beside its amount.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Trace {
    /// The `once:` clause that the move uses up, if any.
    pub spends: Onces,
    /// The next position records which heap of the start each heap comes from.
    pub origins: bool,
    /// The next position records which heaps the move changed, for `no repeat heap`.
    pub bars: bool,
}

impl Trace {
    /// Whether the next position remembers anything of each heap.
    #[inline]
    pub fn has_tags(self) -> bool {
        self.origins || self.bars
    }
}

/// One move, borrowed from the generator's buffers: the heaps at the indexes `picked` become
/// `parts`.
#[derive(Debug)]
pub(crate) struct Step<'a, N> {
    /// What the next player sees as the last move.
    pub used: Option<(Op, &'a N)>,
    pub picked: &'a [usize],
    pub parts: &'a [N],
    /// The points that the mover gains, if the clause has a score.
    pub gain: Option<&'a N>,
    pub trace: Trace,
}

// A derived `Clone` and `Copy` would ask the same of `N`.
impl<N> Clone for Step<'_, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<N> Copy for Step<'_, N> {}

impl Step<'_, Int> {
    /// The points that the mover gains, which are 0 in a clause with no score.
    pub fn points(&self) -> &Int {
        const NONE: &Int = &Int::ZERO;
        self.gain.unwrap_or(NONE)
    }
}

impl<N: PartialEq> Step<'_, N> {
    /// Whether the move changes the heap at `picked[name]`. A split or merge changes every heap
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
            let mut next_index = 0;
            after.retain(|_| {
                let index = next_index;
                next_index += 1;
                !gone.iter().any(|heap| start + heap == index)
            });
        }
    }
}
