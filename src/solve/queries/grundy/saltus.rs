//! A period with a constant rise. It is only ever observed: 0.F6 follows one for over a thousand
//! heaps, and then breaks it.

use crate::solve::period::endings;

/// One that has broken is looked for among this many heaps, with every period in turn.
const MOST_RETRIED: usize = 1 << 13;
/// The fewest heaps that must bear out one that still holds, and one that has broken.
const FEWEST_HOLDING: usize = 12;
const FEWEST_BROKEN: usize = 256;

/// G(n + `period`) = G(n) + `rise` from heap `from` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Saltus {
    pub period: usize,
    pub rise: u32,
    pub from: usize,
    /// The first heap whose value does not fit.
    pub broken_at: Option<usize>,
    /// Always false.
    proved: bool,
}

impl Saltus {
    /// What [`Self::observed`] holds for each value: its step, and its border.
    pub const BYTES_A_VALUE: usize = 8;

    /// The saltus of the last values, or else the one that broke last. It must show three times, and
    /// cover half of the heaps up to its end.
    pub fn observed(values: &[u32]) -> Option<Saltus> {
        let steps: Vec<_> = values.array_windows().map(|[a, b]| b.wrapping_sub(*a)).collect();
        // The steps from index `from` to `to` repeat with `period`.
        let judged = |from: usize, to: usize, period: usize| {
            let heaps = to - from + 1;
            let broken_at = (to < steps.len()).then_some(to + 1);
            let fewest = if broken_at.is_some() { FEWEST_BROKEN } else { FEWEST_HOLDING };
            if heaps < (3 * period).max(to / 2).max(fewest) {
                return None;
            }
            let rise = values[from + period].checked_sub(values[from]).filter(|&rise| rise > 0)?;
            Some(Saltus { period, rise, from, broken_at, proved: false })
        };
        endings(&steps)
            .rev()
            .find_map(|ending| judged(ending.start, steps.len(), ending.period))
            .or_else(|| {
                let early = &steps[..steps.len().min(MOST_RETRIED)];
                let broken = |period: usize| {
                    let breaks =
                        (period..early.len()).filter(move |&at| early[at] != early[at - period]);
                    breaks.scan(0, move |from, at| {
                        Some(judged(std::mem::replace(from, at + 1 - period), at, period))
                    })
                };
                let all = (1..=early.len() / 3).flat_map(broken).flatten();
                all.min_by_key(|found| (std::cmp::Reverse(found.broken_at), found.period))
            })
    }
}
