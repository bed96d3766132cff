//! Guy and Smith's theorem: if G(n+p) = G(n) for n0 ≤ n < 2·n0 + p + t, where t is the last place of
//! the code and n0 ≥ 1, then it holds for all n ≥ n0.

use crate::solve::period::Period;

/// A shift is looked at closely only if the last so many values recur at it.
const GLANCE: usize = 4;

/// How many values, from heap 0, the proof of `period` needs.
pub(crate) fn proof_length(period: Period, last_place: usize) -> usize {
    2 * (period.preperiod.max(1) + period.period) + last_place
}

/// The least period and preperiod, if `values` are enough to prove one.
pub(super) fn proved_period<T: Copy + PartialEq>(
    values: &[T],
    last_place: usize,
) -> Option<Period> {
    let length = values.len();
    let tail: &[T; GLANCE] = values.last_chunk()?;
    let mut shift = 1;
    while shift <= (length / 2).min(length - GLANCE) {
        let earlier = &values[(length - length / 2).saturating_sub(GLANCE)..length - shift];
        shift += earlier.array_windows().rev().position(|window| window == tail)?;
        let period = Period::traced_back(values, shift);
        if proof_length(period, last_place) <= length {
            return Some(period);
        }
        // By Fine and Wilf, a shift within the run that matched can only be a multiple of this
        // one, and would fail at the same heap.
        shift = (shift + 1).max(length - period.span());
    }
    None
}
