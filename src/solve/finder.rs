//! How a method hands over the winning moves that it finds.

use rustc_hash::FxHashSet;

use crate::rules::naming::Effect;
use crate::rules::{Halt, Listing, Step};
use crate::{Budget, Int};

/// A move as its finder knows it.
pub(super) enum Found<'a> {
    /// Only by what it does, so the rules must name it.
    Effect(Effect<'a>),
    /// As a clause gives it.
    Move(Step<'a, Int>),
}

/// Takes each winning move as it is found, and halts the finder when it has enough.
pub(super) struct Sink<'a> {
    /// For a merged list, a finder need not repeat a move on an equal heap.
    pub listing: Listing,
    /// What the finder may spend.
    pub budget: &'a Budget,
    pub take: &'a mut dyn FnMut(Found) -> Result<(), Halt>,
}

impl Sink<'_> {
    /// The heaps at `picked` become `parts`, as an [`Effect`] has it. The rules name the move.
    pub fn put(&mut self, picked: &[usize], parts: &[Int]) -> Result<(), Halt> {
        (self.take)(Found::Effect(Effect { picked, parts }))
    }

    /// Takes the moves on the heap at `index` alone.
    pub fn on(&mut self, index: usize) -> Options<'_> {
        Options { budget: self.budget, has_any: false, index, take: self.take }
    }

    /// The indexes of the heaps whose moves are wanted: all, or for a merged list the first of
    /// each size.
    pub fn heaps<'h>(&self, heaps: &'h [Int]) -> impl Iterator<Item = usize> + use<'h> {
        let wants_all = self.listing == Listing::Whole;
        let mut seen = FxHashSet::default();
        (0..heaps.len()).filter(move |&index| wants_all || seen.insert(&heaps[index]))
    }
}

/// A [`Sink`] for the moves on one heap.
pub(super) struct Options<'a> {
    pub budget: &'a Budget,
    pub has_any: bool,
    index: usize,
    take: &'a mut dyn FnMut(Found) -> Result<(), Halt>,
}

impl Options<'_> {
    /// The heap becomes `parts`.
    pub fn put(&mut self, parts: &[Int]) -> Result<(), Halt> {
        self.has_any = true;
        (self.take)(Found::Effect(Effect { picked: &[self.index], parts }))
    }

    /// `step` is a move on a position that has this heap alone.
    pub fn put_move(&mut self, step: Step<Int>) -> Result<(), Halt> {
        self.has_any = true;
        (self.take)(Found::Move(Step { picked: &[self.index], ..step }))
    }
}
