//! Questions about one position: who wins, how fast, and why.

use super::margin::{best_moves, known_margin};
use super::moves::winning_moves;
use super::nimber::add_quick_nimber;
use crate::rules::Listing;
use crate::solve::answer::{Outcome, Solution, Value};
use crate::solve::known::Finding;
use crate::solve::method::Role;
use crate::solve::methods::search::label::Label;
use crate::solve::query::Want;
use crate::solve::reason::{Law, Reason};
use crate::solve::{Patience, Roots, Series, Solver};
use crate::{Listed, Position};

/// What to work out for a position, and how long to wait for each part.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    /// With less than full patience here and full patience for the length, the search for the length
    /// comes first, and the outcome is only insisted on if that fails.
    pub outcome: Patience,
    pub length: Option<Patience>,
    /// The nimber of a sum, if it comes quickly.
    pub grundy: bool,
    /// The most winning moves to list.
    pub moves: Option<usize>,
    pub patience_for_moves: Patience,
    pub listing: Listing,
}

impl Wanted {
    pub const OUTCOME: Wanted = Wanted {
        outcome: Patience::Full,
        length: None,
        grundy: false,
        moves: None,
        patience_for_moves: Patience::Extra,
        listing: Listing::Merged,
    };
    /// The outcome, and the length if it comes quickly.
    pub const VALUE: Wanted = Wanted { length: Some(Patience::Extra), ..Wanted::OUTCOME };
    pub const USUAL: Wanted = Wanted { grundy: true, ..Wanted::VALUE };
}

/// Who wins from one of a series of positions.
#[inline]
pub(crate) fn outcome(solver: &mut Solver, position: &Position, series: &mut Series) -> Outcome {
    solver.planner.outcome(position, series)
}

/// All that is wanted of one of a series of positions, but for its moves.
#[inline]
pub(super) fn find(
    solver: &mut Solver,
    position: &Position,
    wanted: Wanted,
    series: &mut Series,
) -> Finding {
    let planner = &mut solver.planner;
    let mut finding = planner.ask(position, Want::Outcome, wanted.outcome, series);
    if finding.outcome_by.is_none() {
        if wanted.length != Some(Patience::Full) || wanted.outcome == Patience::Full {
            return finding;
        }
        planner.ask(position, Want::Length, Patience::Full, series);
        finding = planner.ask(position, Want::Outcome, Patience::Full, series);
    }
    if wanted.grundy && finding.outcome_by.is_some() {
        add_quick_nimber(solver, position, &mut finding, series);
    }
    let patience = match wanted.length {
        Some(Patience::Extra) => solver.unasked_length,
        other => other,
    };
    // Best play for the largest lead may take any number of moves.
    if let Some(patience) = patience.filter(|_| !solver.rules().meaning().has_margins) {
        solver.planner.add_length(position, &mut finding, patience, series);
    }
    finding
}

/// What is not wanted is there only if it costs nothing.
pub(crate) fn solve(solver: &mut Solver, position: &Position, wanted: Wanted) -> Solution {
    solve_in(solver, position, wanted, &mut Series::new(Roots::One(position)))
}

/// As [`solve`], for one of a series of positions.
pub(crate) fn solve_in(
    solver: &mut Solver,
    position: &Position,
    wanted: Wanted,
    series: &mut Series,
) -> Solution {
    let finding = find(solver, position, wanted, series);
    let Value { outcome, plies } = finding.value;
    let limit = (outcome == Outcome::Unknown).then(|| solver.limit());
    let credited = solver.planner.credited(&finding);
    let (method, proof) = credited.map(|(method, ..)| method.name()).unzip();
    let wins = match (outcome, wanted.moves) {
        (Outcome::Win, Some(most)) => {
            winning_moves(solver, position, &finding, most, wanted, series)
        }
        (Outcome::Loss | Outcome::Draw, _) => Listed::All(Vec::new()),
        (Outcome::Win | Outcome::Unknown, _) => Listed::Cut(Vec::new()),
    };
    let margin = known_margin(solver, position);
    let best = match (&margin, wanted.moves) {
        (Some(margin), Some(most)) => best_moves(solver, position, margin, most, wanted, series),
        _ if solver.rules().meaning().has_margins => Listed::Cut(Vec::new()),
        _ => Listed::All(Vec::new()),
    };
    let mut solution = Solution {
        outcome,
        plies,
        grundy: finding.grundy,
        margin,
        more_best_moves: best.is_cut(),
        best_moves: best.into_found(),
        method,
        proof,
        more_moves: wins.is_cut(),
        winning_moves: wins.into_found(),
        limit,
    };
    solution.keep_moves(wanted.moves.unwrap_or(0));
    solution
}

/// The outcome and, if it comes quickly, the length.
pub(crate) fn value(solver: &mut Solver, position: &Position) -> Value {
    find(solver, position, Wanted::VALUE, &mut Series::new(Roots::One(position))).value
}

/// The value of one of a series of positions beside the main question, if it comes quickly.
pub(super) fn side_value_in(
    solver: &mut Solver,
    position: &Position,
    series: &mut Series,
) -> Value {
    find(solver, position, Wanted { outcome: Patience::Extra, ..Wanted::VALUE }, series).value
}

/// As [`side_value_in`], for one position.
pub(crate) fn side_value(solver: &mut Solver, position: &Position) -> Value {
    side_value_in(solver, position, &mut Series::new(Roots::One(position)))
}

/// What the work so far says of the position. It starts no new work, and so can be asked about each
/// of a great many moves.
pub(crate) fn known_value(solver: &mut Solver, position: &Position) -> Value {
    let value = solver.planner.find(position, Want::Length).value;
    if value.is_exact() || !solver.rules().has_target() {
        return value;
    }
    // A table does not keep the finished games that lie outside its box.
    match solver.rules().ending(position, solver.budget()) {
        Ok(Some(ending)) => Label::over(ending.verdict).value(),
        _ => value,
    }
}

/// Whether the position's answer is left to search.
pub(crate) fn needs_search(solver: &mut Solver, position: &Position) -> bool {
    let finding = solver.planner.find(position, Want::Length);
    match solver.planner.credited(&finding) {
        Some((method, ..)) => method.role().is_search(),
        None => !solver.planner.has_role(Role::Theorem),
    }
}

/// The law of the nimbers of single heaps, where positions are judged by them.
pub(crate) fn law(solver: &mut Solver) -> Option<Law> {
    let (mut known, _, budget) = solver.planner.known();
    known.law(budget)
}

/// Why the position has its outcome.
pub(crate) fn reason(solver: &mut Solver, position: &Position) -> Reason {
    let mut series = Series::new(Roots::One(position));
    let mut finding =
        find(solver, position, Wanted { grundy: true, ..Wanted::OUTCOME }, &mut series);
    solver.planner.add_length_if_credited(position, &mut finding, &mut series);
    match solver.planner.credited(&finding) {
        Some((method, _, budget)) => {
            method.reason(position, &budget.with_grace()).unwrap_or_else(Reason::Unknown)
        }
        None => Reason::Unknown(solver.limit()),
    }
}
