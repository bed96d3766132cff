//! Counting the losing starts of a sum from its heaps' histograms, without visiting them.

use super::Starts;
use super::histogram::Histogram;
use crate::rules::HeapRange;
use crate::solve::Solver;
use crate::solve::methods::sums::HeapValues;
use crate::solve::reason::Law;
use crate::{Budget, Int, Limit};

/// `None` unless a method has the nimbers of all the starts' heaps, and at a limit.
pub(super) fn count_losses(solver: &mut Solver, starts: &Starts) -> Option<Int> {
    let (mut known, rules, budget) = solver.planner.known();
    let budget = &budget.part(0.9);
    let misere = rules.meaning().misere;
    let values = known.sum()?;
    let mut count = |target: i64, only_small: bool| {
        let histogram = |range: &HeapRange| {
            let whole = histogram(values, range, budget)?;
            let mut small = Histogram::zeros(whole.weight(&Int::ZERO));
            small.add(Int::ONE, &whole.weight(&Int::ONE));
            Ok(if only_small { small } else { whole })
        };
        with_sum(starts, &Int::small(target), histogram, budget).ok()
    };
    // In misère play, sums of values up to 1 lose at 1 instead of 0.
    if misere {
        Some(count(0, false)? - count(0, true)? + count(1, true)?)
    } else {
        count(0, false)
    }
}

fn histogram(
    values: &mut dyn HeapValues,
    range: &HeapRange,
    budget: &Budget,
) -> Result<Histogram, Limit> {
    // Without the values, the caller finds another way to count.
    let value = |values: &mut dyn HeapValues, heap: &Int| {
        values.value(heap, budget)?.ok_or(Limit::Unproved)
    };
    value(values, &range.high)?;
    let mut histogram = Histogram::default();
    // A range is the heaps below its end, less those below its start.
    let ends = [(&range.high + 1, Int::ONE), (range.low.clone(), Int::small(-1))];
    match values.law(budget) {
        Law::Steps { width, cycle } => {
            for (end, sign) in ends {
                let (cycles, rest) =
                    cycle.as_ref().map_or((Int::ZERO, end.clone()), |c| (&end / c, &end % c));
                let whole_cycles = (cycle.clone().unwrap_or_default(), cycles * &sign);
                for (length, weight) in [whole_cycles, (rest, sign)] {
                    histogram.add_below(&(&length / &width), &(&weight * &width));
                    histogram.add(&length / &width, &(weight * (length % &width)));
                }
            }
        }
        Law::Lasker => {
            for (end, sign) in ends.into_iter().filter(|(end, _)| *end > 0) {
                // All but the last heap cover the values below it, unless it ends a swapped pair.
                let last = &end - 1;
                let is_half_a_pair = (&last % 4) == 3;
                histogram.add_below(&last, &sign);
                histogram.add(if is_half_a_pair { end } else { last }, &sign);
            }
        }
        law => {
            let mut heap = range.low.clone();
            let mut meter = budget.meter();
            let mut lease = budget.lease();
            // Within one period of the repeating part, each heap stands for all its later twins.
            let repeating = match law {
                Law::Periodic(period) => {
                    Some((heap.clone().max(period.preperiod.into()), period.period as i64))
                }
                _ => None,
            };
            while heap <= range.high && repeating.as_ref().is_none_or(|(from, p)| heap < from + *p)
            {
                meter.spend(8)?;
                lease.cover(histogram.len() * 256)?;
                let twins = repeating.as_ref().filter(|(from, _)| heap >= *from);
                let weight =
                    twins.map_or(Int::ONE, |(_, period)| (&range.high - &heap) / *period + 1);
                histogram.add(value(values, &heap)?, &weight);
                heap += &Int::ONE;
            }
        }
    }
    Ok(histogram)
}

/// How many starts have values whose XOR is `target`.
pub(super) fn with_sum(
    starts: &Starts,
    target: &Int,
    mut histogram: impl FnMut(&HeapRange) -> Result<Histogram, Limit>,
    budget: &Budget,
) -> Result<Int, Limit> {
    let ranges = &starts.ranges;
    let nothing = Histogram::zeros(Int::ONE);
    if !starts.sorted {
        let with = |sum: Histogram, range| sum.convolved(&histogram(range)?, budget);
        return Ok(ranges.iter().try_fold(nothing, with)?.weight(target));
    }
    // The sizes are cut into segments at the ends of the ranges. `placed[m]` is m! times the
    // histogram of the first m heaps, within the segments so far; the factor avoids division.
    let mut cuts: Vec<Int> =
        ranges.iter().flat_map(|range| [range.low.clone(), &range.high + 1]).collect();
    cuts.sort();
    cuts.dedup();
    let mut placed = vec![Histogram::default(); ranges.len() + 1];
    placed[0] = nothing;
    for segment in cuts.windows(2).map(|cut| HeapRange { low: cut[0].clone(), high: &cut[1] - 1 }) {
        let holds = |range: &&HeapRange| range.low <= segment.low && segment.high <= range.high;
        let runs = ranges.split(|range| !holds(&range));
        let Some(most @ 1..) = runs.map(<[HeapRange]>::len).max() else { continue };
        let multisets = multisets(&histogram(&segment)?, most, budget)?;
        for done in (0..ranges.len()).rev() {
            let mut binomial = Int::ONE;
            for more in 1..=ranges[done..].iter().take_while(holds).count() {
                binomial = binomial * (done + more) as i64 / more as i64;
                let longer = placed[done].convolved(&multisets[more], budget)?;
                placed[done + more].add_scaled(&longer, &binomial);
            }
        }
    }
    Ok((1..=ranges.len()).fold(placed[ranges.len()].weight(target), |count, m| count / m as i64))
}

/// Entry j is j! times the histogram of the multisets of j heaps, by Newton's identities: a heap
/// taken an odd number of times is worth itself, and an even number of times is worth 0.
fn multisets(one: &Histogram, most: usize, budget: &Budget) -> Result<Vec<Histogram>, Limit> {
    let mut sizes = vec![Histogram::zeros(Int::ONE)];
    for size in 1..=most {
        let mut odd = Histogram::default();
        let mut even = Histogram::default();
        let mut factor = Int::ONE;
        for times in 1..=size {
            budget.check()?;
            match times % 2 {
                1 => odd.add_scaled(&sizes[size - times], &factor),
                _ => even.add_scaled(&sizes[size - times], &(&factor * one.total())),
            }
            factor = factor * (size - times) as i64;
        }
        even.add_scaled(&odd.convolved(one, budget)?, &Int::ONE);
        sizes.push(even);
    }
    Ok(sizes)
}
