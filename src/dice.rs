//! Random choices that a seed repeats on every machine. The generator's own `shuffle` and `choice`
//! draw a `usize`, and so differ between 32 and 64 bits.

use crate::Int;

pub(crate) struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(fastrand::Rng::with_seed(seed))
    }

    pub fn coin(&mut self) -> bool {
        self.0.bool()
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.0.u64(..bound)
    }

    /// The spare digits make the bias of the remainder negligible.
    pub fn below_any(&mut self, bound: &Int) -> Int {
        let base = Int::power_of_two(32);
        let digits = 0..bound.bits() / 32 + 2;
        &digits.fold(Int::ZERO, |number, _| &number * &base + Int::from(self.0.u32(..))) % bound
    }

    pub fn choice<T>(&mut self, mut items: Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len() as u64) as usize))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|at| items.swap(at, self.below(at as u64 + 1) as usize));
    }
}
