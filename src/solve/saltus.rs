//! Arithmetic periodicity: the values rise by a constant, the *saltus*, with each period.
//!
//! To see one is no proof: 0.F6 follows such a period for over a thousand heaps, and then breaks it.
//! The two theorems that prove one are with their games, in `sums/all_but.rs` and `sums/austin.rs`.

use super::period::{Period, endings};
use crate::Int;

/// A saltus that has broken is looked for among this many heaps, as that tries every period in turn.
const MOST_RETRIED: usize = 1 << 13;
/// The fewest heaps that must bear out a saltus that still holds at the last heap.
const FEWEST_HOLDING: usize = 12;
/// The fewest heaps that must bear out a saltus that has broken.
const FEWEST_BROKEN: usize = 256;

/// G(n + `period`) = G(n) + `rise` from heap `from` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Saltus {
    pub period: usize,
    pub rise: u32,
    pub from: usize,
    /// The first heap whose value does not fit.
    pub broken_at: Option<usize>,
    /// It holds for ever. Otherwise it has only been seen.
    pub proved: bool,
}

/// The values have a saltus where their differences have a plain period.
fn differences(values: &[u32]) -> Vec<u32> {
    values.array_windows().map(|[a, b]| b.wrapping_sub(*a)).collect()
}

impl Saltus {
    /// The memory that [`Self::observed`] takes for each value: its difference from the next, and
    /// an entry in the list of endings.
    pub const BYTES_A_VALUE: usize = 8;

    /// Likewise for [`Self::proved`], which may keep each ending whole.
    pub const BYTES_A_PROOF: usize = 40;

    /// The saltus of the last values, or else the one that broke last.
    pub fn observed(values: &[u32]) -> Option<Saltus> {
        let steps = differences(values);
        endings(&steps)
            .rev()
            .find_map(|ending| Saltus::between(values, ending.start, steps.len(), ending.period))
            .or_else(|| Saltus::last_broken(values, &steps[..steps.len().min(MOST_RETRIED)]))
    }

    /// A saltus that the last values show twice over, if a `theorem` says that it goes on for ever.
    /// Its period and its first heap are then the least.
    pub(super) fn proved(values: &[u32], theorem: impl Fn(Saltus) -> bool) -> Option<Saltus> {
        let steps = differences(values);
        let mut repeated: Vec<_> =
            endings(&steps).rev().filter(|ending| ending.len >= 2 * ending.period).collect();
        repeated.dedup_by_key(|ending| ending.period);
        let mut rising = repeated.into_iter().filter_map(|ending| {
            let (from, period) = (ending.start, ending.period);
            let rise = values[from + period].checked_sub(values[from]).filter(|&rise| rise > 0)?;
            Some(Saltus { period, rise, from, broken_at: None, proved: true })
        });
        rising.find(|&saltus| theorem(saltus))
    }

    /// The number of values that fix all the others.
    pub fn span(self) -> usize {
        self.from + self.period
    }

    /// The value of any heap, given at least the first [`Self::span`] `values`.
    #[inline]
    pub fn value(self, values: &[u32], heap: &Int) -> Int {
        if let Some(&value) = heap.to_usize().and_then(|heap| values.get(heap)) {
            return value.into();
        }
        let place = Period { preperiod: self.from, period: self.period }.fold(heap);
        (heap - place as i64) / self.period as i64 * i64::from(self.rise) + i64::from(values[place])
    }

    /// The heaps that are worth `value`. They are never more than the span.
    pub fn heaps_worth(self, values: &[u32], value: &Int) -> Vec<Int> {
        let rise = i64::from(self.rise);
        let remainder = (value % rise).to_u64();
        let mut heaps = Vec::new();
        for (place, &own) in values[..self.span()].iter().enumerate() {
            if remainder != Some((own % self.rise).into()) {
                continue;
            }
            let turns = (value - i64::from(own)) / rise;
            if turns.is_zero() || place >= self.from && turns > 0 {
                heaps.push(turns * self.period as i64 + place as i64);
            }
        }
        heaps
    }

    /// Of those that break within `steps`, the one that breaks last, with its least period.
    fn last_broken(values: &[u32], steps: &[u32]) -> Option<Saltus> {
        let mut best: Option<Saltus> = None;
        for period in 1..=steps.len() / 3 {
            let mut from = 0;
            for at in (period..steps.len()).filter(|&at| steps[at] != steps[at - period]) {
                if let Some(found) = Saltus::between(values, from, at, period)
                    && best.is_none_or(|best| found.broken_at > best.broken_at)
                {
                    best = Some(found);
                }
                from = at + 1 - period;
            }
        }
        best
    }

    /// The saltus of the heaps `from..=to`, whose differences have this `period`, if it is worth
    /// telling: it must show three times, and cover half of the heaps up to its end.
    fn between(values: &[u32], from: usize, to: usize, period: usize) -> Option<Saltus> {
        let heaps = to - from + 1;
        let broken_at = (to + 1 < values.len()).then_some(to + 1);
        let fewest = if broken_at.is_some() { FEWEST_BROKEN } else { FEWEST_HOLDING };
        if heaps < (3 * period).max(to / 2).max(fewest) || values[from + period] <= values[from] {
            return None;
        }
        let rise = values[from + period] - values[from];
        Some(Saltus { period, rise, from, broken_at, proved: false })
    }
}
