//! Guy and Smith's theorem: if G(n+p) = G(n) for n0 ≤ n < 2·n0 + p + t, where t is the last place of
//! the code and n0 ≥ 1, then it holds for all n ≥ n0.

use crate::solve::period::Period;

/// A shift is tried as a period only if this many values in a row recur at that distance.
const GLANCE: usize = 8;

/// How many values, from heap 0, the proof of `period` needs.
pub(crate) fn proof_length(period: Period, last_place: usize) -> usize {
    2 * (period.preperiod.max(1) + period.period) + last_place
}

/// The least period and preperiod, if `values` are enough to prove one. All the later half then
/// repeats, so the only shifts to try are those at which one window of it, at `anchor`, recurs.
pub(crate) fn proved_period<T: Copy + PartialEq>(
    values: &[T],
    last_place: usize,
) -> Option<Period> {
    let length = values.len();
    let half = values.len().div_ceil(2);
    let proves = |period: &Period| proof_length(*period, last_place) <= length;
    if length < 8 * GLANCE {
        return (1..=length / 2).map(|shift| Period::traced_back(values, shift)).find(proves);
    }
    let mut shift = 1;
    let mut anchor = length - GLANCE;
    let mut longest = 0;
    while shift <= half {
        let wanted: &[T; GLANCE] = values[anchor..].first_chunk()?;
        let earlier = &values[anchor - half..anchor + GLANCE - shift];
        shift += distance_back(earlier, wanted)?;
        let period = Period::traced_back(values, shift);
        if proves(&period) {
            return Some(period);
        }
        // The window moves to where the longest match broke: such unusual values seldom recur.
        let run = length - period.span();
        if run > longest && period.preperiod > half {
            anchor = anchor.min(period.preperiod - 1);
            longest = run;
        }
        // By Fine and Wilf, a shift within the run that matched can only be a multiple of this
        // one, and would fail at the same heap.
        shift = (shift + 1).max(run);
    }
    None
}

/// How far from the end of `values` they last have the `wanted` ones.
fn distance_back<T: Copy + PartialEq>(values: &[T], wanted: &[T; GLANCE]) -> Option<usize> {
    const STRETCH: usize = 64;
    let mut end = values.len();
    // A stretch is ruled out all at once, in a form that compiles to vectors.
    while let Some(last) = values[..end].last_chunk::<{ STRETCH + GLANCE - 1 }>() {
        let mut matches = [true; STRETCH];
        for (at, wanted) in wanted.iter().enumerate() {
            matches
                .iter_mut()
                .zip(&last[at..])
                .for_each(|(matches, value)| *matches &= value == wanted);
        }
        if matches != [false; STRETCH] {
            break;
        }
        end -= STRETCH;
    }
    Some(
        values.len() - end
            + values[..end].array_windows().rev().position(|window| window == wanted)?,
    )
}
