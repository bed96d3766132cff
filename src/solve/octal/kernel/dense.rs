//! The kernel for games with no sparse space. The planes show nearly all of a block's options at
//! once. Each heap then scans only for the few values left in doubt, smallest first.

use super::planes::{BLOCK, Doubts, Planes, lanes_between};
use super::sweep::{self, Sweep};
use super::vector::{Cpu, Vector};
use crate::solve::octal::Game;

/// A vector scan is about this many times as fast as the definition, split for split.
const SCAN_ADVANTAGE: usize = 24;

/// The least of `candidates` that is no option of the next heap. Values that are left out must be
/// options. If the scans take longer than the definition would, that decides instead.
#[inline(always)]
pub(super) fn least_absent<V: Vector>(
    cpu: Cpu<V>,
    game: &Game,
    planes: &Planes,
    values: &[u16],
    candidates: impl Iterator<Item = u16>,
    seen: &mut [bool],
) -> u32 {
    let (heap, mut work) = (values.len(), 0);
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

/// Appends values up to heap `end`, within one block. It stops early after a value that has no plane.
#[inline(always)]
#[expect(clippy::too_many_arguments, reason = "the engine lends its tables one by one")]
pub(super) fn extend<V: Vector>(
    cpu: Cpu<V>,
    game: &Game,
    planes: &Planes,
    values: &mut Vec<u16>,
    end: usize,
    seen: &mut [bool],
    doubts: &mut Doubts,
    sweep: &mut Sweep,
) {
    let (start, block) = (values.len(), values.len() / BLOCK * BLOCK);
    let (lanes, shares) = (cpu.load(&lanes_between(block, start, end)), planes.shares_above());
    // A value has to be an option only of the heaps worth more, so the largest needs no witness.
    let asked = shares.iter().take_while(|&&share| share > 0).count();
    // With few values or short scans, a scan for each value is quicker than a sweep for many.
    let sweeps = V::SHUFFLES && seen.len() <= 2 * sweep::VALUES && asked >= 128 && start >= 4096;
    // Witnesses are sought for longer where more heaps need them, and where a scan would cost more.
    let full_patience = start.isqrt() / if sweeps { 8 } else { 2 };
    for (target, share) in shares[..asked].iter().enumerate() {
        let patience = 1 + full_patience * share / 256;
        doubts.add(target, planes.witness(target, block, lanes, patience).lanes());
    }
    let mut fits = true;
    for heap in start..end {
        let doubted = doubts.take(heap).chain(asked as u16..=u16::MAX);
        if fits {
            let value = match sweeps {
                true => sweep
                    .least_absent(cpu, game, values, doubted)
                    .unwrap_or_else(|| game.next_value(values, seen)),
                false => least_absent(cpu, game, planes, values, doubted, seen),
            };
            values.push(value as u16);
            fits = (value as usize) < planes.count();
        }
    }
}
