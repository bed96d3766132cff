//! Confirming the sparse kernel's guesses.
//!
//! A guess is the least common value that is no option, so it is the mex if every rare value below
//! it is an option. All the earlier heaps are known or guessed, and everything after the first
//! wrong guess is thrown away. So blocks can be confirmed in any order, and by any thread.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::planes::{BLOCK, Planes, lanes_between};
use super::vector::{Cpu, Vector};
use crate::solve::methods::octal::{Game, Mask};

/// The planes try a heap's parts in batches. Once this many batches in a row have settled no heap
/// of the block, a scan of each remaining heap takes over.
const PATIENCE: usize = 24;

pub(super) struct Confirmation<'a> {
    game: &'a Game,
    planes: &'a Planes,
    values: &'a [u16],
    mask: Mask,
    /// The heaps whose values are guesses.
    heaps: Range<usize>,
    /// The first heap of the block that no thread has taken yet.
    next_block: AtomicUsize,
    /// The earliest heap found wrong, and its least rare value that is no option.
    wrong: Mutex<Option<(usize, u16)>>,
}

impl<'a> Confirmation<'a> {
    /// The guesses are the `values` from heap `start` on.
    pub fn new(
        game: &'a Game,
        planes: &'a Planes,
        values: &'a [u16],
        mask: Mask,
        start: usize,
    ) -> Self {
        let heaps = start..values.len();
        let next_block = AtomicUsize::new(start / BLOCK * BLOCK);
        Confirmation { game, planes, values, mask, heaps, next_block, wrong: Mutex::new(None) }
    }

    /// The first heap whose guess is wrong, with its true value, once every worker is done.
    pub fn first_wrong(self) -> Option<(usize, u16)> {
        self.wrong.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Confirms blocks until none is left.
    #[inline(always)]
    pub fn work<V: Vector>(&self, cpu: Cpu<V>) {
        loop {
            let block = self.next_block.fetch_add(BLOCK, Relaxed);
            if block >= self.heaps.end {
                return;
            }
            if let Some(found) = self.wrong_in(cpu, block) {
                // The later blocks rest on a wrong guess, so no more are handed out.
                self.next_block.fetch_max(self.heaps.end, Relaxed);
                let mut wrong = self.wrong.lock().unwrap_or_else(PoisonError::into_inner);
                *wrong = Some(wrong.map_or(found, |earlier| earlier.min(found)));
            }
        }
    }

    /// The block's first wrong heap and its true value. Each vector has a bit for each heap:
    ///
    /// ```text
    /// guess     6 2 7 4 7 1
    /// above     1 0 1 1 1 0     guessed above the target, here 3
    /// open      1 0 1 0 1 0     and 3 is rare at this parity, so it must be an option
    /// doubted   0 0 1 0 0 0     and the planes found no witness, so a scan decides
    /// ```
    #[inline(always)]
    fn wrong_in<V: Vector>(&self, cpu: Cpu<V>, block: usize) -> Option<(usize, u16)> {
        /// The bits of the even heaps, as a block begins at one.
        const EVEN: u64 = 0x5555_5555_5555_5555;
        let lanes = cpu.load(&lanes_between(block, self.heaps.start, self.heaps.end));
        let game = self.game;
        let values = self.values;
        let mirror = &self.planes.mirror;
        let mut above = cpu.zero();
        let mut wrong = None;
        for target in (0..self.planes.count()).rev() {
            let rare_at = |parity: usize| {
                if self.mask.is_common(parity, target as u32) { 0 } else { EVEN << parity }
            };
            let open = above.and(lanes).and(cpu.load(&[rare_at(0) | rare_at(1); 8]));
            if !open.is_zero() {
                let open = self.planes.witness(target, block, open, PATIENCE);
                for (word, mut bits) in open.lanes::<u64, 8>().into_iter().enumerate() {
                    while bits != 0 {
                        let heap = block + 64 * word + bits.trailing_zeros() as usize;
                        let value = target as u16;
                        bits &= bits - 1;
                        if wrong.is_none_or(|wrong| (heap, value) < wrong)
                            && !mirror.has_option(cpu, game, values, heap, value, &mut 0)
                        {
                            wrong = Some((heap, value));
                        }
                    }
                }
            }
            above = above.or(self.planes.worth(cpu, target, block));
        }
        wrong
    }
}
