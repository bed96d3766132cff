//! A table's counts and its losing starts, read from rows of bits.

use super::shortcut::{MOST_LISTED, SPARSE};
use super::{Counts, Filter, Shortcut, Starts, Summary, TableQuestion};
use crate::solve::Solver;
use crate::solve::answer::Outcome;
use crate::solve::methods::dense::Bits;
use crate::{Budget, Int};

/// Visits the losing starts in order, 64 sizes of the last heap at a time. `visit` gets the heaps
/// before the last, the first of those sizes, and a word with a bit for each size that loses.
fn each_loss(
    bits: &Bits,
    starts: &Starts,
    budget: &Budget,
    mut visit: impl FnMut(&[usize], usize, u64),
) -> Option<()> {
    let (last, others) = starts.ranges.split_last()?;
    let low = last.low.to_usize()?;
    let end = last.high.to_usize()? + 1;
    let rows = Starts { ranges: others.to_vec(), ..starts.clone() };
    let mut cursor = rows.cursor();
    let mut heaps = Vec::new();
    let mut meter = budget.meter();
    while let Some(row) = cursor.advance() {
        meter.spend(4 + (end - low) / 256).ok()?;
        heaps.clear();
        heaps.extend(row.heaps.iter().filter_map(Int::to_usize));
        let least = match heaps.last() {
            Some(&before) if starts.sorted => before.max(low),
            _ => low,
        };
        for (first, word) in bits.losses(&heaps, least..end)? {
            visit(&heaps, first, word);
        }
    }
    Some(())
}

/// `None` if the starts have to be visited after all. There are `count` of them.
pub(super) fn by_bits(
    solver: &mut Solver,
    question: &TableQuestion,
    count: &Int,
) -> Option<Shortcut> {
    let TableQuestion { starts, only, rows, sum, .. } = question;
    if question.within.is_some() || question.filters_by_length() {
        return None;
    }
    let (known, _, budget) = solver.planner.known();
    let bits = known.bits(starts)?;
    let mut losses = 0;
    each_loss(bits, starts, budget, |_, _, word| losses += u64::from(word.count_ones()))?;
    let counts =
        Counts { win: count - Int::from(losses), loss: losses.into(), ..Counts::default() };
    let mut summary = Summary::of_counts(counts, question, None);
    if rows.is_none() && sum.is_none() {
        return Some(Shortcut { summary: Some(summary), ..Shortcut::default() });
    }
    let keeps_wins = only.is_empty() || only.contains(&Filter::Outcome(Outcome::Win));
    let are_few = summary.matched <= MOST_LISTED && &summary.matched * SPARSE <= *count;
    if keeps_wins || !are_few || summary.matched <= 0 {
        return None;
    }
    let varying = starts.varying();
    let _lease = budget.reserve(losses as usize * (64 + 16 * varying.len())).ok()?;
    let mut listed = Vec::new();
    each_loss(bits, starts, budget, |heaps, first, mut word| {
        while word != 0 {
            let last = first + word.trailing_zeros() as usize;
            let size = |&heap: &usize| Int::from(heaps.get(heap).copied().unwrap_or(last));
            let sizes: Vec<Int> = varying.iter().map(size).collect();
            listed.push(sizes);
            word &= word - 1;
        }
    })?;
    if let Some(mut term) = sum.clone() {
        let mut sum = Some(Int::ZERO);
        let mut meter = budget.meter();
        for sizes in &listed {
            meter.spend(16 + term.steps()).ok()?;
            let value = term.value(&starts.with_sizes(sizes)).ok()?;
            sum = sum.zip(value).map(|(sum, value)| sum + value);
        }
        summary.sum = Some(sum.into());
    }
    Some(Shortcut { summary: Some(summary), listed: Some(listed), classes: None })
}
