//! A table, start by start.

use std::borrow::Cow;

use super::horizon::Horizon;
use super::starts::Cursor;
use super::{Counts, Filter, Pattern, Row, Shortcut, Summary, TableQuestion};
use crate::rules::Number;
use crate::rules::condition::Condition;
use crate::solve::answer::{Outcome, Value};
use crate::solve::methods::dense::Hull;
use crate::solve::theory::Judgement;
use crate::solve::{Effort, NoValue, Route, Solver};
use crate::{Int, Limit, Meter, Position};

/// A pattern is looked for in at most this many rows, the last ones.
const MOST_OBSERVED: usize = 1 << 22;

/// Walks the starts that exist.
struct Walk<'a> {
    cursor: Cursor<'a>,
    within: Option<Condition>,
    steps: usize,
}

impl<'a> Walk<'a> {
    fn new(question: &'a TableQuestion, shortcut: &'a Shortcut) -> Walk<'a> {
        let steps =
            [&question.within, &question.sum].into_iter().flatten().map(Condition::steps).sum();
        Walk {
            cursor: question.starts.cursor_over(shortcut.listed.as_deref()),
            within: question.within.clone(),
            steps,
        }
    }

    #[inline]
    fn next(&mut self, meter: &mut Meter) -> Result<Option<&Position>, Limit> {
        while let Some(position) = self.cursor.advance() {
            meter.spend(
                (1 + self.steps) * position.heaps.iter().map(Number::weight).sum::<usize>(),
            )?;
            if self.within.as_mut().map_or(Ok(true), |within| within.holds(position))? {
                return Ok(Some(self.cursor.position()));
            }
        }
        Ok(None)
    }
}

impl Solver {
    /// Hands `keep` each row that passes the filters, in order, until it fails or a limit is
    /// reached. Starts that were not reached count as unknown.
    pub(crate) fn table<E>(
        &mut self,
        question: &TableQuestion,
        shortcut: &Shortcut,
        keep: impl FnMut(&Row) -> Result<(), E>,
    ) -> Result<Summary, E> {
        if let (Some(summary), None) = (&shortcut.summary, question.rows) {
            return Ok(summary.clone());
        }
        log::debug!("visiting the starts");
        // A proof has no lengths, so a class beyond the horizon is left to search.
        let was_off = self.discovery.is_off;
        self.discovery.is_off |= !Horizon::reaches(&question.only) && shortcut.classes.is_none();
        let visited = self.visit(question, shortcut, keep);
        self.discovery.is_off = was_off;
        let (mut visited, observed) = visited?;
        if let Some(summary) = &shortcut.summary {
            return Ok(Summary {
                limit: visited.limit.or(summary.limit),
                no_value: visited.no_value,
                ..summary.clone()
            });
        }
        visited.pattern = self.pattern(&question.starts, observed);
        Ok(visited)
    }

    /// Also gives the pattern that the rows seem to follow.
    fn visit<E>(
        &mut self,
        question: &TableQuestion,
        shortcut: &Shortcut,
        mut keep: impl FnMut(&Row) -> Result<(), E>,
    ) -> Result<(Summary, Option<Pattern>), E> {
        let TableQuestion { starts, only, rows, within, sum } = question;
        let by_outcome = !question.filters_by_length();
        let is_asked = |outcome| only.is_empty() || only.contains(&Filter::Outcome(outcome));
        let needs = rows.unwrap_or_default();
        let needs_lengths = needs.plies || needs.blunder || !by_outcome;
        let is_box = within.is_none() && shortcut.listed.is_none();
        // A table of values must reach the highest start, and in a race the lowest is the hardest.
        let mut has_searched = is_box && shortcut.classes.is_none() && {
            self.needs_search(&starts.lowest());
            self.prepare_starts(question, shortcut, &starts.highest(), needs_lengths)
        };
        if needs.whole_value && is_box {
            self.prepare_values(starts);
        }
        let mut meter = self.budget.with_grace().meter();
        let mut tally = [0u64; 4];
        let mut matched = 0u64;
        let mut observed = Vec::new();
        let mut term = sum.clone();
        let mut sum = Some(Int::ZERO);
        let mut no_value = None;
        let observes = starts.varying().len() == 1 && is_box && !starts.sorted;
        let mut horizon = Horizon::default();
        let mut is_unsure = false;
        let mut walk = Walk::new(question, shortcut);
        let stopped = loop {
            let position = match walk.next(&mut meter) {
                Ok(Some(position)) => position,
                ended => break ended.err(),
            };
            // Where only the outcome is wanted, a table of Grundy values has it too.
            let tabled = (!needs_lengths).then(|| self.search.dense.grundy(position)).flatten();
            let by_value = |value| Value::bare(Judgement::of(value == 0).outcome);
            let classed = shortcut.value(position).or(tabled.map(by_value));
            let mut route =
                if classed.is_some() { Route::Stopped } else { self.route(position, false) };
            // A theorem may cover the highest start but not this one.
            let wants_length = needs_lengths && (shortcut.classes.is_none() || by_outcome);
            if !has_searched && self.is_for_search(&route, wants_length) {
                has_searched = self.prepare_starts(question, shortcut, position, wants_length);
                (meter, route) = (self.budget.with_grace().meter(), self.route(position, false));
            }
            let mut value = match &route {
                Route::Theory(_, judgement) | Route::Proof(_, judgement) => {
                    Value::bare(judgement.outcome)
                }
                Route::Glance | Route::Search => self.search.known(position),
                Route::Stopped => classed.unwrap_or(Value::UNKNOWN),
            };
            tally[value.outcome as usize] += 1;
            if observes {
                if observed.len() == 2 * MOST_OBSERVED {
                    observed.drain(..MOST_OBSERVED);
                }
                observed.push(value.outcome);
            }
            let is_kept = is_asked(value.outcome);
            if !is_kept && by_outcome {
                continue;
            }
            if matches!(route, Route::Theory(..) | Route::Proof(..) | Route::Glance) && wants_length
            {
                value = self.value_by(&route, position, Effort::Aside);
            }
            let looks_ahead = !is_kept
                && shortcut.classes.is_none()
                && value != Value::UNKNOWN
                && !value.is_exact();
            let classified = if looks_ahead {
                horizon.classify(self, position, value, only)
            } else {
                Some(value)
            };
            let value = classified.unwrap_or(value);
            let is_kept = is_kept || question.keeps(value, None);
            let filters_blunders = only.contains(&Filter::Blunder);
            let asks_blunder = is_kept && needs.blunder || filters_blunders;
            let blunder = asks_blunder.then(|| {
                shortcut.blunder(position).or_else(|| {
                    if looks_ahead {
                        horizon.blunder(self, position)
                    } else {
                        self.has_blunder(position, value, meter.budget())
                    }
                })
            });
            let blunder = blunder.flatten();
            // These looks try many moves, which the walk's meter does not count. One that a limit
            // has cut short must not pass for a field that does not apply.
            if (asks_blunder || looks_ahead)
                && let Err(limit) = meter.budget().check()
            {
                // The start gets no row, so it counts as not reached.
                tally[value.outcome as usize] -= 1;
                break Some(limit);
            }
            let is_open = classified.is_none() || filters_blunders && blunder.is_none();
            is_unsure |= is_open && !is_kept && blunder != Some(true);
            if is_kept || blunder == Some(true) {
                matched += u64::from(value.outcome != Outcome::Unknown);
                match term.as_mut().map(|term| term.value(position)) {
                    Some(Ok(term)) => sum = sum.zip(term).map(|(sum, term)| sum + term),
                    Some(Err(limit)) => break Some(limit),
                    None => {}
                }
                if rows.is_some() {
                    let grundy = if needs.whole_value {
                        let found = tabled
                            .map_or_else(|| self.whole_value(position), |value| Ok(value.into()));
                        no_value = no_value.or(found.as_ref().err().copied());
                        found.ok()
                    } else {
                        (needs.grundy && value != Value::UNKNOWN)
                            .then(|| self.grundy(position))
                            .flatten()
                    };
                    keep(&Row { position: Cow::Borrowed(position), value, blunder, grundy })?;
                }
            }
        };
        let [win, loss, draw, unknown] = tally.map(Int::from);
        let count = match &shortcut.listed {
            Some(listed) => Some(listed.len().into()),
            None => is_box.then(|| starts.count(&self.budget.with_grace()).ok()).flatten(),
        };
        let unknown = count.map_or(unknown, |count| count - &win - &loss - &draw);
        let limit = stopped.or_else(|| (unknown > 0).then(|| self.limit()));
        let limit = limit.or(is_unsure.then_some(Limit::Length));
        let asks_unknown = only.contains(&Filter::Outcome(Outcome::Unknown));
        let last = starts.varying().first().map(|&heap| &starts.ranges[heap].high);
        let summary = Summary {
            matched: if asks_unknown { &unknown + Int::from(matched) } else { matched.into() },
            counts: Counts { win, loss, draw, unknown },
            pattern: None,
            sum: term.map(|_| sum.filter(|_| limit.is_none())),
            limit: limit.or(no_value.and_then(NoValue::limit)),
            no_value,
        };
        Ok((
            summary,
            last.filter(|_| stopped.is_none()).and_then(|last| Pattern::observed(&observed, last)),
        ))
    }

    fn is_for_search(&self, route: &Route, wants_length: bool) -> bool {
        match route {
            Route::Search => true,
            Route::Proof(..) => wants_length && !self.discovery.goes_first,
            Route::Theory(..) | Route::Glance | Route::Stopped => false,
        }
    }

    /// Does the work that the starts share: one table of values, or, if `sample` is left to search,
    /// one search. Returns whether it searched.
    fn prepare_starts(
        &mut self,
        question: &TableQuestion,
        shortcut: &Shortcut,
        sample: &Position,
        wants_length: bool,
    ) -> bool {
        // Some time is kept for reading the rows out.
        let whole = self.budget.clone();
        self.budget = whole.part(0.9);
        let route = self.route(sample, false);
        let searches = self.is_for_search(&route, wants_length);
        let effort = if question.filters_by_length() {
            Effort::Length
        } else if wants_length {
            Effort::Full
        } else {
            Effort::Outcome
        };
        let hull = Hull::between(&question.starts.lowest(), &question.starts.highest());
        let is_tabled = matches!(route, Route::Search)
            && hull.is_some_and(|hull| self.search.tabulate(&hull, effort, &self.budget));
        if searches && !is_tabled {
            let each_start = |visit: &mut dyn FnMut(&Position) -> Result<(), Limit>| {
                let mut walk = Walk::new(question, shortcut);
                let mut meter = whole.part(0.9).meter();
                while let Some(position) = walk.next(&mut meter)? {
                    visit(position)?;
                }
                Ok(())
            };
            self.prepare(&each_start, effort);
        }
        self.budget = whole;
        // Where that work answers the starts, looking for a proof row by row would only cost time.
        let is_done = match route {
            Route::Search => self.search.limit.is_none(),
            Route::Theory(..) => self.discovery.goes_first,
            Route::Proof(..) | Route::Glance | Route::Stopped => false,
        };
        self.discovery.is_off |= is_done && !self.discovery.has_proof();
        searches
    }
}
