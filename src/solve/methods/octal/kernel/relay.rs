//! Threads that find the values of a block's heaps side by side.
//!
//! A heap depends on the heaps just before it, which other threads may still be working on. So a
//! thread takes the mex of only those options whose parts are *known*. That is the heap's value,
//! unless it is also an option through one of the few heaps that were missing. The relay checks
//! this once they are known, and if so has the heap done again.

use std::ops::Range;

use crate::solve::methods::octal::Game;

/// What a thread found for a heap.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub heap: usize,
    /// The thread knew the values of the heaps below this.
    pub known: usize,
    /// The mex of the options that it knew, or `None` if that is too large for a sweep.
    pub value: Option<u16>,
}

pub(super) struct Relay<'a> {
    game: &'a Game,
    /// The values before the block.
    earlier: &'a [u16],
    /// The values of the block that are final, from its first heap.
    pub sure: Vec<u16>,
    /// The heaps that no thread has taken yet.
    untaken: Range<usize>,
    /// The block ends after a value this large, as the planes know nothing of it.
    ceiling: usize,
    /// What waits for the heaps before it to be final, by heap from the block's first.
    found: Vec<Option<Found>>,
}

impl<'a> Relay<'a> {
    pub fn new(game: &'a Game, earlier: &'a [u16], end: usize, ceiling: usize) -> Relay<'a> {
        let untaken = earlier.len()..end;
        Relay {
            game,
            earlier,
            sure: Vec::new(),
            found: vec![None; untaken.len()],
            untaken,
            ceiling,
        }
    }

    /// Takes in what a thread has found, and gives it its next heap.
    pub fn exchange(&mut self, found: Option<Found>) -> Option<usize> {
        if let Some(found) = found {
            self.found[found.heap - self.earlier.len()] = Some(found);
        }
        while self.earlier.len() + self.sure.len() < self.untaken.end
            && let Some(Found { heap, known, value }) = self.found[self.sure.len()].take()
        {
            match value {
                Some(value) if self.is_missed_option(known, heap, value) => return Some(heap),
                Some(value) => {
                    self.sure.push(value);
                    if usize::from(value) >= self.ceiling {
                        self.untaken.end = heap + 1;
                    }
                }
                None => self.untaken.end = heap,
            }
        }
        self.untaken.next()
    }

    /// Whether `value` is an option of `heap` by a move that leaves a heap from `known` on.
    fn is_missed_option(&self, known: usize, heap: usize, value: u16) -> bool {
        let value_of = |heap: usize| {
            self.earlier.get(heap).copied().unwrap_or_else(|| self.sure[heap - self.earlier.len()])
        };
        let by_split = |(rest, most): (usize, usize)| {
            (1..=most.min(rest.saturating_sub(known)))
                .any(|part| value_of(part) ^ value_of(rest - part) == value)
        };
        self.game.remainders(heap).any(|rest| value_of(rest) == value)
            || self.game.split_ranges(heap).any(by_split)
    }
}
