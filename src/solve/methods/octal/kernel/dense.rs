//! The kernel for games with no sparse space.
//!
//! The planes show nearly all the options of a block of heaps at once. A value that they do not
//! show for a heap is *in doubt*. Each heap then scans its splits only for the values in doubt,
//! smallest first, and the first that is not found is the mex.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::path::{Path, on_path};
use super::planes::{BLOCK, Lanes, Planes, lanes_between};
use super::relay::{Found, Relay};
use super::sweep::{self, Sweep};
use super::vector::{self, Cpu, Vector};
use crate::solve::methods::octal::Game;
use crate::{Budget, Lease, Limit};

/// A vector scan is about this many times as fast as the definition, split for split.
const SCAN_ADVANTAGE: usize = 24;

/// The mex of the heap after `values`, as the least of the rising `candidates` that is no option.
/// Every value that `candidates` leaves out must be an option.
///
/// Once the scans have cost as much as the definition would, the definition decides instead.
#[inline(always)]
pub(super) fn least_absent<V: Vector>(
    cpu: Cpu<V>,
    game: &Game,
    planes: &Planes,
    values: &[u16],
    candidates: impl Iterator<Item = u16>,
    seen: &mut [bool],
) -> u32 {
    let heap = values.len();
    let mut work = 0;
    for candidate in candidates {
        if !planes.mirror.has_option(cpu, game, values, heap, candidate, &mut work) {
            return candidate.into();
        }
        if work > heap.saturating_mul(SCAN_ADVANTAGE / 2 * game.splits.len()) {
            break;
        }
    }
    game.next_value(values, seen)
}

/// The values in doubt for each heap of a block.
///
/// Bit b of word v in list g says that the value v is in doubt for the block's heap 64·g + b.
struct Doubts([Vec<u64>; 8]);

impl Doubts {
    /// The values in doubt for `heap`, rising, and then all the larger values, which the planes
    /// were not asked about.
    #[inline(always)]
    fn of(&self, heap: usize) -> impl Iterator<Item = u16> {
        let words = self.0[heap % BLOCK / 64].as_chunks::<64>().0;
        let bit = heap % BLOCK % 64;
        let mut next = 0;
        let mut doubted = 0u64;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while doubted == 0 {
                    let gather = |words: &[u64; 64]| {
                        (0..64).fold(0, |all, value| all | (words[value] >> bit & 1) << value)
                    };
                    doubted = words.get(next).map_or(u64::MAX, gather);
                    next += 1;
                }
                let value = 64 * (next - 1) + doubted.trailing_zeros() as usize;
                doubted &= doubted - 1;
                u16::try_from(value).ok()
            },
        )
    }
}

pub(super) struct Dense {
    path: Path,
    /// The sweeps that no thread is using. They are kept from block to block, as each has a copy of
    /// all the values.
    sweeps: Mutex<Vec<Sweep>>,
    lease: Lease,
}

impl Dense {
    pub fn new(path: Path, budget: &Budget) -> Dense {
        Dense { path, sweeps: Mutex::default(), lease: budget.lease() }
    }

    /// Appends values up to heap `end`, within one block. It stops early after a value that is too
    /// large to have a plane.
    pub fn extend(
        &mut self,
        game: &Game,
        planes: &Planes,
        values: &mut Vec<u16>,
        end: usize,
        seen: &mut [bool],
        budget: &Budget,
    ) -> Result<(), Limit> {
        let start = values.len();
        let mut shares = planes.shares_above();
        // A value needs to be an option only of the heaps that are worth more, so the planes are
        // not asked about the largest.
        shares.retain(|&share| share > 0);
        // With few values or short scans, a scan for each value is quicker than a sweep for many.
        let uses_sweeps = on_path!(self.path, cpu => cpu.has_shuffles())
            && seen.len() <= 2 * sweep::VALUES
            && shares.len() >= 128
            && start >= 4096;
        if uses_sweeps {
            self.lease.cover(budget.thread_count() * sweep::BYTES_A_HEAP * end)?;
        }
        // The planes are searched for longer where a scan would cost more: at a large heap, and
        // without the sweep.
        let patience = start.isqrt() / if uses_sweeps { 8 } else { 2 };
        let doubts = self.doubts(planes, start..end, &shares, patience, budget);
        if uses_sweeps {
            let relay = Mutex::new(Relay::new(game, values, end, planes.count()));
            budget.on_threads(BLOCK, || self.sweep(game, values, &doubts, &relay));
            let sure = relay.into_inner().unwrap_or_else(PoisonError::into_inner).sure;
            if sure.is_empty() {
                // The first heap's value is too large for a sweep.
                values.push(game.next_value(values, seen) as u16);
            } else {
                values.extend(sure);
            }
            return Ok(());
        }
        on_path!(self.path, cpu => {
            while values.len() < end && usize::from(values[values.len() - 1]) < planes.count() {
                let doubted = doubts.of(values.len());
                values.push(least_absent(cpu, game, planes, values, doubted, seen) as u16);
            }
        });
        Ok(())
    }

    /// Asks the planes which values are options of `heaps`, with the values shared out among the
    /// threads.
    ///
    /// `shares` is [`Planes::shares_above`], for the values that are asked about. The more heaps
    /// need a value as an option, the more of the `patience` it gets.
    fn doubts(
        &self,
        planes: &Planes,
        heaps: Range<usize>,
        shares: &[usize],
        patience: usize,
        budget: &Budget,
    ) -> Doubts {
        let block = heaps.start / BLOCK * BLOCK;
        let next = AtomicUsize::new(0);
        let work = || {
            let mut open = Vec::<(usize, Lanes)>::new();
            on_path!(self.path, cpu => {
                let lanes = cpu.load(&lanes_between(block, heaps.start, heaps.end));
                while let first = next.fetch_add(8, Relaxed) && first < shares.len() {
                    for (target, share) in shares.iter().enumerate().skip(first).take(8) {
                        let unseen = planes.witness(target, block, lanes, 1 + patience * share / 256);
                        open.push((target, unseen.lanes()));
                    }
                }
            });
            open
        };
        let mut doubts =
            Doubts(std::array::from_fn(|_| vec![u64::MAX; shares.len().next_multiple_of(64)]));
        for (target, open) in budget.on_threads(shares.len(), work).into_iter().flatten() {
            for (words, word) in doubts.0.iter_mut().zip(open) {
                words[target] = word;
            }
        }
        doubts
    }

    /// One thread's share of the heaps that follow `values`.
    fn sweep(&self, game: &Game, values: &[u16], doubts: &Doubts, relay: &Mutex<Relay>) {
        let idle = || self.sweeps.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sweep = idle().pop().unwrap_or_else(Sweep::new);
        let mut found = None;
        sweep.learn(0, values);
        on_path!(self.path, cpu => loop {
            let mut relay = relay.lock().unwrap_or_else(PoisonError::into_inner);
            let Some(heap) = relay.exchange(found) else { break };
            let known = sweep.learn(values.len(), &relay.sure);
            drop(relay);
            let value = sweep.least_absent(cpu, game, heap, doubts.of(heap));
            found = Some(Found { heap, known, value });
        });
        idle().push(sweep);
    }
}
