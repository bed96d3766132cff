//! Games that one theorem settles in normal play, at any size. Each also finds the moves.

mod euclid;
mod fibonacci;
mod moore;
mod staircase;
mod wythoff;

pub(super) use self::euclid::Euclid;
pub(super) use self::fibonacci::Fibonacci;
pub(super) use self::moore::Moore;
pub(super) use self::staircase::Staircase;
pub(super) use self::wythoff::Wythoff;
use super::theory::few_heaps;
use crate::{Budget, Int, Limit, Position};

/// One verdict on a heap of hundreds of digits takes long enough that a tree of them must watch the time.
#[inline]
fn check_time(position: &Position, budget: &Budget) -> Result<(), Limit> {
    let is_long = position.heaps.iter().any(|heap| heap.spilled_bytes() > 128);
    if is_long { budget.check() } else { Ok(()) }
}

/// The sizes and indexes of a position's two heaps, smaller first, if no third has stones.
/// A heap that is empty or missing has size 0, and an index that must not be used.
fn pair(position: &Position) -> Option<[(Int, usize); 2]> {
    let indexes = few_heaps(position, 2)?;
    let mut pair = [0, 1].map(|which| match indexes.get(which) {
        Some(&index) => (position.heaps[index].clone(), index),
        None => (Int::ZERO, 0),
    });
    pair.sort();
    Some(pair)
}

/// ⌊n·φ⌋ for the golden ratio φ = (1 + √5)/2, exactly.
fn times_golden(n: &Int) -> Int {
    (n + (n * n * 5).isqrt()) / 2
}
