//! Counting the losing starts of a sum from its heaps' histograms, without visiting them.

use super::Starts;
use super::histogram::Histogram;
use crate::rules::HeapRange;
use crate::solve::Solver;
use crate::solve::methods::sums::HeapValues;
use crate::solve::period::Period;
use crate::solve::reason::Law;
use crate::{Budget, Int, Limit};

/// `None` unless a method has the nimbers of all the starts' heaps, and at a limit.
pub(super) fn count_losses(solver: &mut Solver, starts: &Starts) -> Option<Int> {
    let (mut known, rules, budget) = solver.planner.known();
    let budget = budget.part(0.9);
    let values = known.sum()?;
    let all = |range: &HeapRange| histogram(values, range, &budget);
    let normal = with_sum(starts, &Int::ZERO, all, &budget).ok()?;
    if !rules.meaning().misere {
        return Some(normal);
    }
    // In misère play, a sum whose values are all 0 or 1 loses at 1 instead of 0.
    let mut small = |range: &HeapRange| {
        let whole = histogram(values, range, &budget)?;
        let mut small = Histogram::zeros(whole.weight(&Int::ZERO));
        small.add(Int::ONE, &whole.weight(&Int::ONE));
        Ok(small)
    };
    let small_at_0 = with_sum(starts, &Int::ZERO, &mut small, &budget).ok()?;
    let small_at_1 = with_sum(starts, &Int::ONE, &mut small, &budget).ok()?;
    Some(normal - small_at_0 + small_at_1)
}

/// The heap's nimber. If the method lacks it, the table is counted in another way.
fn nimber(values: &mut dyn HeapValues, heap: &Int, budget: &Budget) -> Result<Int, Limit> {
    values.value(heap, budget)?.ok_or(Limit::Unproved)
}

/// How many heaps in the range have each nimber.
fn histogram(
    values: &mut dyn HeapValues,
    range: &HeapRange,
    budget: &Budget,
) -> Result<Histogram, Limit> {
    nimber(values, &range.high, budget)?;
    let mut histogram = Histogram::default();
    // A range is the heaps below its end, less those below its start.
    let ends = [(&range.high + 1, Int::ONE), (range.low.clone(), Int::small(-1))];
    match values.law(budget) {
        Law::Steps { width, cycle } => {
            for (end, sign) in ends {
                match &cycle {
                    Some(cycle) => {
                        add_stairs(&mut histogram, cycle, &width, &(&end / cycle * &sign));
                        add_stairs(&mut histogram, &(&end % cycle), &width, &sign);
                    }
                    None => add_stairs(&mut histogram, &end, &width, &sign),
                }
            }
        }
        Law::Lasker => {
            for (end, sign) in ends.into_iter().filter(|(end, _)| *end > 0) {
                // The heaps below the last have the values below it. The last has its own size,
                // unless it is the first of a swapped pair.
                let last = &end - 1;
                let is_half_a_pair = (&last % 4) == 3;
                histogram.add_below(&last, &sign);
                histogram.add(if is_half_a_pair { end } else { last }, &sign);
            }
        }
        Law::Periodic(period) => return heap_by_heap(values, range, Some(period), budget),
        Law::Rising(_) | Law::ByHeap(_) | Law::Computed => {
            return heap_by_heap(values, range, None, budget);
        }
    }
    Ok(histogram)
}

/// Adds `weight` times the values ⌊n / `width`⌋ for all n below `length`.
fn add_stairs(histogram: &mut Histogram, length: &Int, width: &Int, weight: &Int) {
    let whole_steps = length / width;
    histogram.add_below(&whole_steps, &(weight * width));
    histogram.add(whole_steps, &(weight * (length % width)));
}

/// The histogram of a range, from each heap's own nimber. With a `period`, one turn of it is enough.
fn heap_by_heap(
    values: &mut dyn HeapValues,
    range: &HeapRange,
    period: Option<Period>,
    budget: &Budget,
) -> Result<Histogram, Limit> {
    let mut histogram = Histogram::default();
    let mut meter = budget.meter();
    let mut lease = budget.lease();
    let mut last = range.high.clone();
    if let Some(Period { preperiod, period }) = period {
        let repeats_from = range.low.clone().max(preperiod.into());
        last = last.min(repeats_from + (period as i64 - 1));
    }
    let mut heap = range.low.clone();
    while heap <= last {
        meter.spend(8)?;
        lease.cover(histogram.len() * 256)?;
        // A heap in the repeating part stands for all those a number of periods later too.
        let weight = match period {
            Some(Period { preperiod, period }) if heap >= preperiod as i64 => {
                (&range.high - &heap) / period as i64 + 1
            }
            _ => Int::ONE,
        };
        histogram.add(nimber(values, &heap, budget)?, &weight);
        heap += &Int::ONE;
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
        let mut sum = nothing;
        for range in ranges {
            sum = sum.convolved(&histogram(range)?, budget)?;
        }
        return Ok(sum.weight(target));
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
        let most = runs.map(<[HeapRange]>::len).max().unwrap_or(0);
        if most == 0 {
            continue;
        }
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
            if times % 2 == 1 {
                odd.add_scaled(&sizes[size - times], &factor);
            } else {
                even.add_scaled(&sizes[size - times], &(&factor * one.total()));
            }
            factor = factor * (size - times) as i64;
        }
        even.add_scaled(&odd.convolved(one, budget)?, &Int::ONE);
        sizes.push(even);
    }
    Ok(sizes)
}
