//! The nimber, or Grundy value, of a position: of any that has one, or why it has none.

use crate::rules::{Kind, Verdict};
use crate::solve::known::Finding;
use crate::solve::method::Role;
use crate::solve::plan::Planner;
use crate::solve::query::Want;
use crate::solve::{Patience, Roots, Series, Solver};
use crate::{Int, Limit, Phrase, Position, Rules, phrase};

/// Why a position has no Grundy value, or none that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoValue {
    Partisan,
    NotNormal,
    Scored,
    Endless,
    Limit(Limit),
}

impl NoValue {
    /// The reason that shows in the rules alone, if there is one.
    pub fn of(rules: &Rules) -> Option<NoValue> {
        let syntax = rules.syntax();
        let meaning = rules.meaning();
        if meaning.is_scored {
            Some(NoValue::Scored)
        } else if meaning.visible.turn {
            Some(NoValue::Partisan)
        } else if meaning.misere || syntax.ends.iter().any(|end| end.verdict != Verdict::Win) {
            Some(NoValue::NotNormal)
        } else {
            meaning.never_ends.then_some(NoValue::Endless)
        }
    }

    /// The reason why the series' query for nimbers has failed.
    pub(super) fn after(planner: &Planner, series: &Series) -> NoValue {
        // The search gives up only where it meets a loop.
        if series.has_given_up(Want::Nimber) {
            NoValue::Endless
        } else {
            NoValue::Limit(planner.limit())
        }
    }

    pub fn limit(self) -> Option<Limit> {
        if let NoValue::Limit(limit) = self { Some(limit) } else { None }
    }

    pub fn phrase(self) -> Phrase {
        match self {
            NoValue::Partisan => phrase!("no-values-partisan"),
            NoValue::NotNormal => phrase!("no-values-not-normal"),
            NoValue::Scored => phrase!("no-values-scored"),
            NoValue::Endless => phrase!("no-values-endless"),
            NoValue::Limit(limit) => phrase!("no-values-limit", cause = limit.phrase()),
        }
    }
}

/// Adds the nimber to a finding, if the game is a sum and the nimber comes quickly.
#[inline]
pub(super) fn add_quick_nimber(
    solver: &mut Solver,
    position: &Position,
    finding: &mut Finding,
    series: &mut Series,
) {
    let planner = &mut solver.planner;
    planner.add_values(position, finding, series);
    if finding.grundy.is_some() {
        return;
    }
    let kind = &planner.rules().meaning().kind;
    let is_sum = kind.is_sum() || *kind == Kind::SumOfDifferentGames;
    // Under `--method search`, no method has the heaps' values.
    if is_sum && NoValue::of(planner.rules()).is_none() && !planner.has_role(Role::Discovery) {
        finding.grundy = planner.ask(position, Want::Nimber, Patience::Extra, series).grundy;
    }
}

/// The nimber of a sum, if it comes quickly.
pub(crate) fn quick_nimber(solver: &mut Solver, position: &Position) -> Option<Int> {
    let mut finding = solver.planner.find(position, Want::Outcome);
    add_quick_nimber(solver, position, &mut finding, &mut Series::new(Roots::One(position)));
    finding.grundy
}

/// A nimber tells the outcome too. So where that is not found at once, and only the nimber is asked
/// for, the work on the outcome is spared.
pub(crate) fn find_in_place_of_outcome(
    solver: &mut Solver,
    position: &Position,
    series: &mut Series,
) {
    if solver.planner.ask(position, Want::Outcome, Patience::Instant, series).outcome_by.is_none() {
        // A later call finds the same, with no more work.
        _ = nimber(solver, position, series);
    }
}

/// The nimber of one of a series of positions, whatever it takes.
pub(crate) fn nimber(
    solver: &mut Solver,
    position: &Position,
    series: &mut Series,
) -> Result<Int, NoValue> {
    if let Some(cause) = NoValue::of(solver.rules()) {
        return Err(cause);
    }
    let found = solver.planner.nimber(position, series);
    found.ok_or_else(|| NoValue::after(&solver.planner, series))
}
