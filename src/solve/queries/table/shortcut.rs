//! A table's counts, its sum and its few rows, without visiting the starts.

use super::selection::{Selection, Those};
use super::{Counts, Starts, Summary, TableQuestion};
use crate::solve::Solver;
use crate::solve::answer::Value;
use crate::solve::discovery::{Discovery, PATIENT};
use crate::solve::methods::automata::Classes;
use crate::{Error, Int, Limit, Phrase, Position, phrase};

/// Up to this many starts are as quickly visited. Along one heap, a visit also shows a pattern.
const FEW_STARTS: i64 = 1 << 12;
const FEW_SIZES: i64 = 1 << 18;
/// The seconds that a visit to one start takes.
pub(super) const A_VISIT: f64 = 2e-7;
/// Beyond this many starts, no search is likely to give them all their outcomes.
const MOST_SEARCHED: i64 = 1 << 24;
/// Starts are listed if they are at most one in this many of the box.
pub(super) const SPARSE: i64 = 8;
/// The most starts that are listed.
pub(super) const MOST_LISTED: i64 = 1 << 22;
/// Bits that take no more seconds than this are made without a look for a proof.
const QUICK_BITS: f64 = 0.1;

/// What is known of a table before any start is visited.
#[derive(Default)]
pub(crate) struct Shortcut {
    pub(super) summary: Option<Summary>,
    /// The only starts that need a visit, in order, by the sizes of the heaps that vary.
    pub(super) listed: Option<Vec<Vec<Int>>>,
    pub(super) classes: Option<Classes>,
}

impl Shortcut {
    /// The most that each heap is in any row.
    pub fn highest(&self, starts: &Starts) -> Vec<Int> {
        let Some(listed) = &self.listed else { return starts.highest().heaps };
        let most = |index: usize| {
            listed.iter().map(|sizes| &sizes[index]).max().cloned().unwrap_or_default()
        };
        starts.with_sizes(&(0..starts.varying().len()).map(most).collect::<Vec<_>>()).heaps
    }

    /// The value of a start, if its class is one that was asked about, or shorter.
    pub(super) fn value(&self, start: &Position) -> Option<Value> {
        let label = self.classes.as_ref()?.values.label(|heap| &start.heaps[heap]);
        Some(Classes::value(label)).filter(|value| value.is_exact())
    }

    pub(super) fn blunder(&self, start: &Position) -> Option<bool> {
        Some(self.classes.as_ref()?.blunders.label(|heap| &start.heaps[heap]) == 1)
    }
}

impl Solver {
    /// # Errors
    /// A range is open, and the rows are not proved to be finitely many.
    pub(crate) fn shortcut(&mut self, question: &TableQuestion) -> Result<Shortcut, Error> {
        let TableQuestion { starts, only, rows, within, .. } = question;
        if starts.is_open() {
            return self.endless_shortcut(question);
        }
        let is_thinned = rows.is_none() || !only.is_empty() || within.is_some();
        let count =
            starts.count(&self.budget).ok().filter(|count| is_thinned && *count > FEW_STARTS);
        let Some(count) = count else { return Ok(Shortcut::default()) };
        // A table of the heaps' values may not reach as far as a proof does.
        let needs_proof =
            self.discovery.goes_first && starts.ranges.iter().any(|range| range.high > FEW_SIZES);
        let mut found = if needs_proof { None } else { self.by_histograms(question, &count) };
        let bits = found.is_none().then(|| self.plan_bits(question)).flatten();
        let by_bits = bits.as_ref().map(|plan| plan.seconds);
        let is_many = starts.varying().len() > 1 || count > FEW_SIZES;
        if found.is_none() && is_many && by_bits.is_none_or(|seconds| seconds > QUICK_BITS) {
            let visits = count.to_i64().map_or(f64::MAX, |count| count as f64 * A_VISIT);
            let ends = [starts.lowest(), starts.highest()];
            let seconds = ends.iter().map(|end| self.discovery.seconds(end, &self.budget));
            let usual = by_bits.unwrap_or_else(|| seconds.fold(visits, f64::max));
            let selection = self.select(question, Discovery::worth(usual));
            found = selection
                .and_then(|selection| self.by_selection(question, selection, Some(&count)));
        }
        if let Some(plan) =
            bits.filter(|_| found.as_ref().is_none_or(|found| found.summary.is_none()))
        {
            found = self.by_bits(question, plan, &count).or(found);
        }
        if needs_proof && found.as_ref().is_none_or(|found| found.summary.is_none()) {
            found = self.by_histograms(question, &count).or(found);
        }
        Ok(found.unwrap_or_default())
    }

    fn endless_shortcut(&mut self, question: &TableQuestion) -> Result<Shortcut, Error> {
        let refusal =
            |cause: Phrase| Error::new(cause).hint(phrase!("hint-upper-bound")).in_field("heaps");
        let unproved = || refusal(phrase!("error-open-table"));
        let mut selection = self.select(question, PATIENT).ok_or_else(unproved)?;
        if !selection.is_finite(Those::Existing).ok_or_else(unproved)? {
            match selection.is_finite(Those::Kept) {
                Some(true) => selection.drop_the_rest(),
                Some(false) if selection.is_filtered => {
                    return Err(refusal(phrase!("error-endless-rows")));
                }
                _ => return Err(unproved()),
            }
        }
        self.by_selection(question, selection, None)
            .ok_or_else(|| refusal(phrase!("error-too-many-rows")))
    }

    fn by_histograms(&mut self, question: &TableQuestion, count: &Int) -> Option<Shortcut> {
        let TableQuestion { starts, only: _, rows: None, within: None, sum: None } = question
        else {
            return None;
        };
        if question.filters_by_length() {
            return None;
        }
        let loss = self.count_losses(starts)?;
        log::debug!("counted by histograms");
        let counts = Counts { win: count - &loss, loss, ..Counts::default() };
        let summary = Summary::of_counts(counts, question, self.pattern(starts, None));
        Some(Shortcut { summary: Some(summary), ..Shortcut::default() })
    }

    /// `in_box` is the number of starts in the ranges. Without one, they cannot be walked.
    fn by_selection(
        &mut self,
        question: &TableQuestion,
        mut selection: Selection,
        in_box: Option<&Int>,
    ) -> Option<Shortcut> {
        log::debug!("selected by automata");
        // Rows that are picked by class are worth having even if the other starts stay unknown.
        let is_vast =
            question.filters_by_length() && selection.count(Those::Existing)? > MOST_SEARCHED;
        let can_sum_up = selection.is_filtered && (selection.is_judged || is_vast);
        let summary = can_sum_up.then(|| self.summary(question, &mut selection)).flatten();
        let those = match (&summary, question.rows) {
            (Some(_), None) => return Some(Shortcut { summary, ..Shortcut::default() }),
            (Some(_), Some(_)) => Those::Kept,
            (None, _) => Those::Existing,
        };
        let count = selection.count(those)?;
        let is_sparse = in_box.is_none_or(|in_box| &count * SPARSE <= *in_box);
        let listed = is_sparse.then(|| selection.list(those, &count)).flatten();
        // Where the whole box is walked after all, the walk makes the summary.
        let summary = summary.filter(|_| listed.is_some());
        (listed.is_some() || in_box.is_some()).then_some(Shortcut {
            summary,
            listed,
            classes: selection.classes,
        })
    }

    fn summary(&mut self, question: &TableQuestion, selection: &mut Selection) -> Option<Summary> {
        let sum = if question.sum.is_some() { Some(Some(selection.sum()?)) } else { None };
        let counts = selection.counts()?;
        let matched = selection.count(Those::Kept)?;
        let limit = (counts.unknown > 0).then_some(Limit::Unproved);
        Some(Summary {
            counts,
            matched,
            pattern: self.pattern(&question.starts, None),
            sum,
            no_value: None,
            limit,
        })
    }
}
