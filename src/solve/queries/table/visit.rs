//! A table, start by start.

use std::borrow::Cow;

use super::pattern::{MOST_OBSERVED, pattern};
use super::starts::Cursor;
use super::{Counts, Filter, Needs, Pattern, Row, Shortcut, Summary, TableQuestion};
use crate::rules::Number;
use crate::rules::condition::Condition;
use crate::solve::answer::{Outcome, Value};
use crate::solve::known::Finding;
use crate::solve::method::{Judgement, Role};
use crate::solve::methods::search::Looks;
use crate::solve::patience::Backoff;
use crate::solve::queries::margin::known_margin;
use crate::solve::queries::moves::has_blunder;
use crate::solve::queries::nimber::{add_quick_nimber, nimber};
use crate::solve::query::Want;
use crate::solve::{Gaps, NoValue, Patience, Roots, Series, Solver, Visit};
use crate::{Budget, Int, Limit, Meter, Position};

/// The farthest look ahead for a class, in plies.
const FARTHEST: u64 = 64;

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

/// Hands `keep` each row that passes the filters, in order, until it fails or a limit is reached.
/// Starts that were not reached count as unknown.
pub(crate) fn table<E>(
    solver: &mut Solver,
    question: &TableQuestion,
    shortcut: &Shortcut,
    keep: impl FnMut(&Row) -> Result<(), E>,
) -> Result<Summary, E> {
    if let (Some(summary), None) = (&shortcut.summary, question.rows) {
        return Ok(summary.clone());
    }
    let mut observed = Vec::new();
    let observes = question.starts.only_varying().is_some()
        && question.within.is_none()
        && shortcut.listed.is_none();
    let visited = visit_rows(solver, question, shortcut, observes.then_some(&mut observed), keep)?;
    if let Some(summary) = &shortcut.summary {
        let limit = visited.limit.or(summary.limit);
        return Ok(Summary { limit, gaps: visited.gaps, ..summary.clone() });
    }
    let last = question.starts.varying().first().map(|&heap| &question.starts.ranges[heap].high);
    let observed = last.and_then(|last| Pattern::observed(&observed, last));
    Ok(Summary { pattern: pattern(solver, &question.starts, observed), ..visited })
}

/// As [`table`], with no shortcut and no look for a pattern.
pub(crate) fn visit<E>(
    solver: &mut Solver,
    question: &TableQuestion,
    keep: impl FnMut(&Row) -> Result<(), E>,
) -> Result<Summary, E> {
    visit_rows(solver, question, &Shortcut::default(), None, keep)
}

/// `observed` gets the last outcomes, unless the walk is cut short.
fn visit_rows<E>(
    solver: &mut Solver,
    question: &TableQuestion,
    shortcut: &Shortcut,
    mut observed: Option<&mut Vec<u8>>,
    mut keep: impl FnMut(&Row) -> Result<(), E>,
) -> Result<Summary, E> {
    let starts = &question.starts;
    let count = match &shortcut.listed {
        Some(listed) => Some(listed.len().into()),
        None => starts.count(&solver.budget().with_grace()).ok(),
    };
    // Walking the roots again is no work on them, so its steps are not counted.
    let walking = solver.budget().for_any_steps();
    let each_start = |visit: Visit| {
        let mut walk = Walk::new(question, shortcut);
        let mut meter = walking.meter();
        while let Some(position) = walk.next(&mut meter)? {
            visit(position)?;
        }
        Ok(())
    };
    let roots = if shortcut.listed.is_some() {
        Roots::Many(&each_start)
    } else {
        Roots::Region(starts, &each_start)
    };
    let mut meter = solver.budget().with_grace().meter();
    let mut judge = Judge {
        series: Series::new(roots).with_visits(count.as_ref().unwrap_or(&Int::ZERO)),
        looks: Looks::new(solver.rules(), solver.budget()),
        needs: question.rows.unwrap_or_default(),
        question,
        shortcut,
        blunder_looks: Backoff::default(),
        gaps: Gaps::default(),
        is_unsure: false,
    };
    let mut tally = [0u64; Outcome::ALL.len()];
    let mut matched = 0u64;
    let mut term = question.sum.clone();
    let mut sum = Some(Int::ZERO);
    let mut walk = Walk::new(question, shortcut);
    let mut is_first = true;
    let stopped = loop {
        let position = match walk.next(&mut meter) {
            Ok(Some(position)) => position,
            ended => break ended.err(),
        };
        let finding = judge.outcome(solver, position);
        if std::mem::take(&mut is_first) {
            // The work that the starts share may have met a limit, and what it proved is still shown.
            meter = solver.budget().with_grace().meter();
        }
        let outcome = finding.value.outcome;
        let judged = judge.row(solver, position, finding, meter.budget());
        let row = match &judged {
            Ok(row) => row,
            Err(limit) => break Some(*limit),
        };
        tally[outcome as usize] += 1;
        if let Some(observed) = &mut observed {
            if observed.len() == 2 * MOST_OBSERVED {
                observed.drain(..MOST_OBSERVED);
            }
            observed.push(outcome as u8);
        }
        let Some(row) = row else { continue };
        matched += u64::from(outcome != Outcome::Unknown);
        match term.as_mut().map(|term| term.value(position)) {
            Some(Ok(term)) => sum = sum.zip(term).map(|(sum, term)| sum + term),
            Some(Err(limit)) => break Some(limit),
            None => {}
        }
        if question.rows.is_some() {
            keep(row)?;
        }
    };
    if let (Some(observed), Some(_)) = (observed, stopped) {
        observed.clear();
    }
    let [win, loss, draw, mut unknown] = tally.map(Int::from);
    // Under a condition, the starts that were not reached cannot be counted.
    if let Some(count) = count.filter(|_| question.within.is_none() || shortcut.listed.is_some()) {
        unknown = count - &win - &loss - &draw;
    }
    let limit = stopped.or_else(|| (unknown > 0).then(|| solver.limit()));
    let limit = limit.or(judge.is_unsure.then_some(Limit::Length));
    let asks_unknown = question.only.contains(&Filter::Outcome(Outcome::Unknown));
    Ok(Summary {
        matched: if asks_unknown { &unknown + Int::from(matched) } else { matched.into() },
        counts: Counts { win, loss, draw, unknown },
        pattern: None,
        sum: term.map(|_| sum.filter(|_| limit.is_none()).into()),
        limit: limit.or(judge.gaps.limit()),
        gaps: judge.gaps,
    })
}

/// Works out one start after another, as far as the question needs.
struct Judge<'a> {
    question: &'a TableQuestion,
    shortcut: &'a Shortcut,
    needs: Needs,
    series: Series<'a>,
    looks: Looks,
    blunder_looks: Backoff,
    gaps: Gaps,
    /// Some start was left out, though it may pass a filter on its length.
    is_unsure: bool,
}

impl Judge<'_> {
    #[inline(always)]
    fn outcome(&mut self, solver: &mut Solver, start: &Position) -> Finding {
        if let Some(value) = self.shortcut.value(start) {
            return Finding { value, ..Finding::NOTHING };
        }
        let planner = &mut solver.planner;
        // A table of nimbers has the outcomes too, so none is made for those alone.
        if self.needs.insists_on_grundy
            && NoValue::of(planner.rules()).is_none()
            && !self.needs_length()
        {
            if let Some(nimber) = planner.nimber(start, &mut self.series) {
                let Judgement { value, grundy, .. } = Judgement::of_nimber(nimber);
                return Finding { value, grundy, ..Finding::NOTHING };
            }
            self.gaps.value.get_or_insert(NoValue::after(planner, &self.series));
        }
        if !self.needs.grundy && !self.needs_length() {
            let value = Value::bare(planner.outcome(start, &mut self.series));
            return Finding { value, ..Finding::NOTHING };
        }
        planner.ask(start, Want::Outcome, Patience::Full, &mut self.series)
    }

    fn needs_length(&self) -> bool {
        self.needs.plies || self.needs.blunder || self.question.filters_by_length()
    }

    /// The start's row, if it passes the filters. It fails if a limit has cut short a look at the
    /// start's moves, which must not pass for a field that does not apply.
    #[inline]
    fn row<'p>(
        &mut self,
        solver: &mut Solver,
        start: &'p Position,
        mut finding: Finding,
        budget: &Budget,
    ) -> Result<Option<Row<'p>>, Limit> {
        let only = &self.question.only;
        let by_length = self.question.filters_by_length();
        let is_kept = only.is_empty() || only.contains(&Filter::Outcome(finding.value.outcome));
        if !is_kept && !by_length {
            return Ok(None);
        }
        let is_known = finding.value != Value::UNKNOWN;
        if self.needs.grundy && is_known && finding.grundy.is_none() {
            add_quick_nimber(solver, start, &mut finding, &mut self.series);
        }
        // Automata that have the classes have told all that the filters need.
        let is_classed = self.shortcut.classes.is_some();
        if self.needs_length() && !is_classed {
            let patience =
                if self.needs.insists_on_length { Patience::Full } else { Patience::Extra };
            solver.planner.add_length(start, &mut finding, patience, &mut self.series);
            if self.needs.insists_on_length && finding.value.lacks_length() {
                self.gaps.length = self.gaps.length.or(self.series.limit_on_lengths());
            }
        }
        let looks_ahead = !is_kept && !is_classed && is_known && !finding.value.is_exact();
        let mut is_open = looks_ahead && !self.classify(solver, start, &mut finding, budget);
        let is_kept = is_kept || self.question.keeps(finding.value, None);
        let filters_blunders = only.contains(&Filter::Blunder);
        let asks_blunder = is_kept && self.needs.blunder || filters_blunders;
        let blunder = match self.shortcut.blunder(start) {
            _ if !asks_blunder => None,
            Some(blunder) => Some(blunder),
            // Only a search has been through all the moves, and so shows that they are not too many.
            None if looks_ahead
                || solver.planner.length_role(&finding) == Some(Role::LookAhead) =>
            {
                self.look_for_blunder(solver, start, budget)
            }
            None if finding.value.is_exact() => has_blunder(solver, start, budget),
            None => None,
        };
        if looks_ahead || asks_blunder && finding.value.is_exact() {
            budget.check()?;
        }
        is_open |= filters_blunders && blunder.is_none();
        if !is_kept && blunder != Some(true) {
            self.is_unsure |= is_open;
            return Ok(None);
        }
        let mut grundy = finding.grundy.filter(|_| self.needs.grundy);
        if self.needs.insists_on_grundy && grundy.is_none() {
            let found = nimber(solver, start, &mut self.series);
            grundy = found.inspect_err(|&cause| _ = self.gaps.value.get_or_insert(cause)).ok();
        }
        let margin = if self.needs.margin { known_margin(solver, start) } else { None };
        Ok(Some(Row {
            position: Cow::Borrowed(start),
            value: finding.value,
            blunder,
            grundy,
            margin,
        }))
    }

    fn look_for_blunder(
        &mut self,
        solver: &mut Solver,
        start: &Position,
        budget: &Budget,
    ) -> Option<bool> {
        let steps = self.blunder_looks.steps(Patience::Brief);
        let blunder = has_blunder(solver, start, &budget.for_steps(steps));
        if blunder.is_none() {
            self.blunder_looks.note_failure();
        }
        blunder
    }

    /// Adds the start's length, unless that is proved too long for any class in the filters. Returns
    /// false if neither can be told.
    fn classify(
        &mut self,
        solver: &mut Solver,
        start: &Position,
        finding: &mut Finding,
        budget: &Budget,
    ) -> bool {
        let wins = finding.value.outcome == Outcome::Win;
        let asked = self.question.only.iter().filter_map(|filter| match filter {
            Filter::Class(class) if class.wins == wins => Some(class.moves),
            _ => None,
        });
        let Some(moves) = asked.max() else { return true };
        let most = moves.saturating_mul(2).saturating_add(u64::from(!wins));
        // A search for an earlier start may have found this length too.
        finding.add_length(&solver.planner.find(start, Want::Length));
        if finding.value.is_exact() {
            return true;
        }
        self.looks.trim(budget);
        let looking = budget.for_steps(Patience::Instant.steps());
        match self.looks.length_within(
            start,
            most.min(FARTHEST),
            &mut solver.planner.known().0,
            &looking,
        ) {
            Ok(Some(value)) => finding.value = value,
            Ok(None) if most <= FARTHEST => return true,
            _ => solver.planner.add_length(start, finding, Patience::Full, &mut self.series),
        }
        finding.value.is_exact()
    }
}
