//! How many heaps, or sums of heaps, have each Grundy value.

use rustc_hash::FxHashMap;

use crate::{Budget, Int, Limit};

/// The 2^`level` values that start with the binary digits `prefix`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Block {
    level: u64,
    prefix: Int,
}

/// A sum of blocks. Each block gives its weight, which may be negative, to each of its values. So
/// Nim's 10^18 different values are some sixty blocks, and the XOR of two blocks is again one.
#[derive(Clone, Debug, Default)]
pub(super) struct Histogram(FxHashMap<Block, Int>);

impl Histogram {
    /// `weight` times the value 0.
    pub fn zeros(weight: Int) -> Histogram {
        let zero = Block { level: 0, prefix: Int::ZERO };
        Histogram(FxHashMap::from_iter([(zero, weight)]))
    }

    /// The number of blocks.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, value: Int, weight: &Int) {
        *self.0.entry(Block { level: 0, prefix: value }).or_default() += weight;
    }

    /// Adds `weight` to every value below `end`.
    pub fn add_below(&mut self, end: &Int, weight: &Int) {
        for level in (0..end.bits()).filter(|&level| end.bit(level)) {
            let prefix = end.shifted_down(level) - 1;
            *self.0.entry(Block { level, prefix }).or_default() += weight;
        }
    }

    pub fn add_scaled(&mut self, other: &Histogram, factor: &Int) {
        for (block, weight) in &other.0 {
            *self.0.entry(block.clone()).or_default() += &(weight * factor);
        }
    }

    pub fn weight(&self, value: &Int) -> Int {
        let covering =
            self.0.iter().filter(|(block, _)| value.shifted_down(block.level) == block.prefix);
        covering.fold(Int::ZERO, |sum, (_, weight)| sum + weight)
    }

    pub fn total(&self) -> Int {
        let blocks = self.0.iter().map(|(block, weight)| weight * Int::power_of_two(block.level));
        blocks.fold(Int::ZERO, |sum, block| sum + block)
    }

    /// The histogram of the XOR of one value from each.
    pub fn convolved(&self, other: &Histogram, budget: &Budget) -> Result<Histogram, Limit> {
        let mut result = Histogram::default();
        let mut meter = budget.meter();
        let mut lease = budget.lease();
        for (a, weight) in self.0.iter().filter(|(_, weight)| !weight.is_zero()) {
            meter.spend(other.len() * (4 + weight.spilled_bytes()))?;
            lease.cover((result.len() + other.len()) * (512 + 4 * weight.spilled_bytes()))?;
            for (b, other_weight) in &other.0 {
                // Each value of the longer block comes once for each value of the shorter.
                let level = a.level.max(b.level);
                let prefix =
                    a.prefix.shifted_down(level - a.level) ^ b.prefix.shifted_down(level - b.level);
                let pairs = weight * other_weight * Int::power_of_two(a.level.min(b.level));
                *result.0.entry(Block { level, prefix }).or_default() += &pairs;
            }
        }
        Ok(result)
    }
}
