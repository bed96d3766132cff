//! Threads that find the values of a block's heaps side by side.
//!
//! A heap depends on those just before it, which other threads may still be working on. So a thread
//! finds the least value that the *known* heaps do not give, and goes on. That is the heap's value,
//! unless one of the few heaps that were missing gives it. Then the heap is done again.

use std::ops::Range;

use crate::solve::methods::octal::Game;

/// What was found for a heap, while the heaps from `known` on were missing.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub heap: usize,
    pub known: usize,
    /// `None` if the thread cannot tell.
    pub value: Option<u16>,
}

pub(super) struct Relay<'a> {
    game: &'a Game,
    /// The values before the block, and those of the block that are sure.
    earlier: &'a [u16],
    pub sure: Vec<u16>,
    /// The heaps that no thread has taken. The block ends after a value of `ceiling` or more.
    left: Range<usize>,
    ceiling: usize,
    /// By heap, from the block's first.
    found: Vec<Option<Found>>,
}

impl<'a> Relay<'a> {
    pub fn new(game: &'a Game, earlier: &'a [u16], end: usize, ceiling: usize) -> Relay<'a> {
        let left = earlier.len()..end;
        Relay { game, earlier, sure: Vec::new(), found: vec![None; left.len()], left, ceiling }
    }

    /// Takes in what a thread has found, and gives it its next heap.
    pub fn exchange(&mut self, found: Option<Found>) -> Option<usize> {
        found.inspect(|&found| self.found[found.heap - self.earlier.len()] = Some(found));
        while self.earlier.len() + self.sure.len() < self.left.end
            && let Some(Found { heap, known, value }) = self.found[self.sure.len()].take()
        {
            match value {
                Some(value) if self.gives(known, heap, value) => return Some(heap),
                Some(value) => {
                    self.sure.push(value);
                    self.left.end =
                        if usize::from(value) < self.ceiling { self.left.end } else { heap + 1 };
                }
                None => self.left.end = heap,
            }
        }
        self.left.next()
    }

    /// Whether a move on `heap` is worth `value`, of those that leave a heap from `known` on.
    fn gives(&self, known: usize, heap: usize, value: u16) -> bool {
        let of = |heap: usize| {
            self.earlier.get(heap).copied().unwrap_or_else(|| self.sure[heap - self.earlier.len()])
        };
        let by_split = |(rest, most): (usize, usize)| {
            (1..=most.min(rest.saturating_sub(known)))
                .any(|part| of(part) ^ of(rest - part) == value)
        };
        self.game.remainders(heap).any(|rest| of(rest) == value)
            || self.game.split_ranges(heap).any(by_split)
    }
}
