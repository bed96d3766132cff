//! Arithmetic periodicity: the values rise by a constant, the *saltus*, with each period. It is
//! only ever observed, never proved: 0.F6 follows such a period for over a thousand heaps, and then
//! breaks it.

use crate::solve::period::endings;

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
    /// Always false. It is here for the JSON answer.
    proved: bool,
}

impl Saltus {
    /// The memory that [`Self::observed`] takes for each value: its difference from the next, and
    /// an entry in the list of endings.
    pub const BYTES_A_VALUE: usize = 8;

    /// The saltus of the last values, or else the one that broke last.
    pub fn observed(values: &[u32]) -> Option<Saltus> {
        // The values have a saltus where their differences have a plain period.
        let steps: Vec<u32> = values.array_windows().map(|[a, b]| b.wrapping_sub(*a)).collect();
        endings(&steps)
            .rev()
            .find_map(|ending| Saltus::between(values, ending.start, steps.len(), ending.period))
            .or_else(|| Saltus::last_broken(values, &steps[..steps.len().min(MOST_RETRIED)]))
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
