//! How many heaps, or sums of heaps, have each Grundy value.

use rustc_hash::FxHashMap;

use crate::{Budget, Int, Limit};

/// A sum of blocks. The block `(level, prefix)` gives its weight, which may be negative, to each of
/// the 2^level values that start with the binary digits `prefix`. So Nim's 10^18 different values
/// are some sixty blocks, and the XOR of two blocks is again one.
#[derive(Clone, Debug, Default)]
pub(super) struct Histogram(FxHashMap<(u64, Int), Int>);

impl Histogram {
    /// `weight` times the value 0.
    pub fn zeros(weight: Int) -> Histogram {
        Histogram(FxHashMap::from_iter([((0, Int::ZERO), weight)]))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, value: Int, weight: &Int) {
        *self.0.entry((0, value)).or_default() += weight;
    }

    /// Adds `weight` to every value below `end`.
    pub fn add_below(&mut self, end: &Int, weight: &Int) {
        for level in (0..end.bits()).filter(|&level| end.bit(level)) {
            *self.0.entry((level, end.shifted_down(level) - 1)).or_default() += weight;
        }
    }

    pub fn add_scaled(&mut self, other: &Histogram, factor: &Int) {
        for (block, weight) in &other.0 {
            *self.0.entry(block.clone()).or_default() += &(weight * factor);
        }
    }

    pub fn weight(&self, value: &Int) -> Int {
        let covering =
            self.0.iter().filter(|((level, prefix), _)| value.shifted_down(*level) == *prefix);
        covering.fold(Int::ZERO, |sum, (_, weight)| sum + weight)
    }

    pub fn total(&self) -> Int {
        let blocks = self.0.iter().map(|((level, _), weight)| weight * Int::power_of_two(*level));
        blocks.fold(Int::ZERO, |sum, block| sum + block)
    }

    /// The histogram of the XOR of one value from each.
    pub fn convolved(&self, other: &Histogram, budget: &Budget) -> Result<Histogram, Limit> {
        let mut result = Histogram::default();
        let mut meter = budget.meter();
        let mut lease = budget.lease();
        for ((level, prefix), weight) in self.0.iter().filter(|(_, weight)| !weight.is_zero()) {
            meter.spend(other.len() * (4 + weight.spilled_bytes()))?;
            lease.cover((result.len() + other.len()) * (512 + 4 * weight.spilled_bytes()))?;
            for ((other_level, other_prefix), other_weight) in &other.0 {
                let top = *level.max(other_level);
                let block =
                    prefix.shifted_down(top - level) ^ other_prefix.shifted_down(top - other_level);
                let pairs = weight * other_weight * Int::power_of_two(*level.min(other_level));
                *result.0.entry((top, block)).or_default() += &pairs;
            }
        }
        Ok(result)
    }
}
