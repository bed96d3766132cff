//! Random choices that a seed repeats on every machine. The generator's own `shuffle` and `choice`
//! draw a `usize`, and so differ between 32 and 64 bits.

use crate::Int;

/// A seeded random number generator.
pub(crate) struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(fastrand::Rng::with_seed(seed))
    }

    pub fn coin(&mut self) -> bool {
        self.0.bool()
    }

    /// A uniform number in `0..bound`.
    pub fn below(&mut self, bound: u64) -> u64 {
        self.0.u64(..bound)
    }

    /// As [`Self::below`], for a bound of any size.
    pub fn below_any(&mut self, bound: &Int) -> Int {
        // Over 32 bits more than the bound has are drawn, so the remainder's bias is negligible.
        let base = Int::power_of_two(32);
        let mut number = Int::ZERO;
        for _ in 0..bound.bits() / 32 + 2 {
            number = number * &base + Int::from(self.0.u32(..));
        }
        number % bound
    }

    /// One of `items`, or `None` if there are none.
    pub fn choice<T>(&mut self, mut items: Vec<T>) -> Option<T> {
        if items.is_empty() {
            return None;
        }
        let index = self.below(items.len() as u64) as usize;
        Some(items.swap_remove(index))
    }

    /// The Fisher–Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            let other = self.below(index as u64 + 1) as usize;
            items.swap(index, other);
        }
    }
}
