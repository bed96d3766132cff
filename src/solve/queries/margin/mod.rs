//! Games that points alone decide: a position's margin, and the moves that keep it.

mod rule;
mod working;

pub(super) use self::rule::outcomes_by_margins;
pub(crate) use self::rule::{MarginRule, margin_rule};
pub(crate) use self::working::{Choice, Working, from_the_end};
use super::moves::winning_moves;
use super::position::{Wanted, find};
use crate::rules::points::Points;
use crate::solve::{Patience, Roots, Series, Solver};
use crate::{Int, Limit, Listed, Move, Position};

/// The margin that the work so far has found. Every method for such a game finds it with the outcome.
#[inline]
pub(crate) fn known_margin(solver: &mut Solver, position: &Position) -> Option<Int> {
    if solver.rules().meaning().has_margins {
        solver.planner.known().0.margin(position)
    } else {
        None
    }
}

/// The margin, if the game has margins and that comes with so much `patience`.
pub(crate) fn margin(solver: &mut Solver, position: &Position, patience: Patience) -> Option<Int> {
    solver.rules().margin_goal()?;
    let wanted = Wanted { outcome: patience, ..Wanted::OUTCOME };
    find(solver, position, wanted, &mut Series::new(Roots::One(position)));
    known_margin(solver, position)
}

/// The moves that keep the `margin` of a position, up to one more than `most`.
///
/// Points that are given away beforehand change no move's merit. So these are the winning moves of the
/// same position, where the mover has given away all but one point of the margin.
pub(super) fn best_moves(
    solver: &mut Solver,
    position: &Position,
    margin: &Int,
    most: usize,
    wanted: Wanted,
    series: &Series,
) -> Listed<Move> {
    let Some(goal) = solver.rules().margin_goal() else { return Listed::All(Vec::new()) };
    let [mover, other] = position.points();
    let mut close = position.clone();
    close.context.points = Points::new([mover - goal.worth(&(margin - 1)), other.clone()]);
    let finding = find(solver, &close, Wanted::OUTCOME, &mut series.extra(Roots::One(&close)));
    winning_moves(solver, &close, &finding, most, wanted, series)
}

/// A move that keeps the margin. `None` if that is not known, or the game is over.
pub(super) fn best_move(solver: &mut Solver, position: &Position) -> Result<Option<Move>, Limit> {
    let Some(margin) = margin(solver, position, Patience::Full) else { return Ok(None) };
    let wanted = Wanted { patience_for_moves: Patience::Full, ..Wanted::OUTCOME };
    let series = Series::new(Roots::One(position));
    let best = best_moves(solver, position, &margin, 1, wanted, &series).into_found();
    best.into_iter().next().map(Some).ok_or_else(|| solver.limit())
}
