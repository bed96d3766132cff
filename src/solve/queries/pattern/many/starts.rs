//! Starts that differ in their number of heaps.

use crate::rules::{Context, HeapRange};
use crate::solve::queries::table::Starts;
use crate::{Int, Position};

/// A formula has names for so many heaps, and no proof for a fixed number of them gets that far.
const MOST_ONE_BY_ONE: usize = 26;

/// Each start has one of the `counts` of heaps, and each heap one of the `sizes`.
#[derive(Clone, Debug)]
pub(crate) struct ManyStarts {
    pub sizes: HeapRange,
    /// From 1 up.
    pub counts: HeapRange,
    pub context: Context,
}

impl ManyStarts {
    /// Any number of heaps of `least` or more stones.
    pub fn from(least: Int, context: &Context) -> ManyStarts {
        let counts = HeapRange::open(Int::ONE);
        ManyStarts { sizes: HeapRange::open(least), counts, context: context.clone() }
    }

    pub fn has(&self, position: &Position) -> bool {
        self.counts.has(&position.heaps.len().into())
            && position.heaps.iter().all(|heap| self.sizes.has(heap))
    }

    /// The box of starts for each of the first counts, as far as one could be proved by itself.
    pub fn boxes(&self) -> impl Iterator<Item = Starts> {
        let counts = (1..=MOST_ONE_BY_ONE).filter(|&count| self.counts.has(&count.into()));
        counts.map(|count| Starts {
            context: self.context.clone(),
            ..Starts::new(vec![self.sizes.clone(); count])
        })
    }

    /// Whether no start has more heaps than `count`.
    pub fn end_at(&self, count: Option<usize>) -> bool {
        count.is_some_and(|count| self.counts.high == Int::from(count))
    }
}
