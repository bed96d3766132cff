//! How good one move is, beside the others of its position.

use super::margin::known_margin;
use super::moves::first_moves;
use super::position::value;
use super::tree::{Mark, has_one_winning_move};
use crate::rules::Listing;
use crate::solve::query::Want;
use crate::solve::{Patience, Roots, Series, Solver};
use crate::{Limit, Move, Outcome, Position};

/// A game that surely has more positions than this is too large to search for its lengths in the
/// time that a grade may take.
const MOST_REACHED: f64 = 250_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    /// It is proved that no move is better: it wins fastest, holds a draw, or loses slowest. In a game
    /// with margins, it keeps the margin.
    Best,
    /// It keeps the outcome. Another move is faster or slower, or the lengths are unknown.
    Good,
    /// It throws a win or a draw away.
    Mistake,
}

/// The grade of `played`, a legal move in `position`.
///
/// # Errors
/// A limit left it unknown whether the move keeps the outcome.
pub(crate) fn grade(
    solver: &mut Solver,
    position: &Position,
    played: &Move,
) -> Result<Grade, Limit> {
    let before = value(solver, position);
    if before.outcome == Outcome::Unknown {
        return Err(solver.limit());
    }
    let had = known_margin(solver, position);
    let option = position.after(played);
    let after = value(solver, &option);
    if had.is_some() && had == known_margin(solver, &option).map(|left| -&left) {
        return Ok(Grade::Best);
    }
    let is_winning = match Mark::of(before.outcome, after.outcome) {
        None => return Err(solver.limit()),
        Some(Mark::Mistake) => return Ok(Grade::Mistake),
        Some(_) if solver.rules().meaning().has_margins => return Ok(Grade::Good),
        Some(Mark::Holding) => return Ok(Grade::Best),
        Some(Mark::Winning | Mark::Forced) => true,
        Some(Mark::Free) => false,
    };
    if before.plies.is_none() || after.plies.is_none() {
        let has_no_rival = if is_winning {
            after.plies == Some(0) || has_one_winning_move(solver, position, Listing::Merged)
        } else {
            !first_moves(solver, position, 1, Listing::Merged)?.is_cut()
        };
        if has_no_rival {
            return Ok(Grade::Best);
        }
    }
    let Some(plies) = before.plies.or_else(|| searched_length(solver, position)) else {
        return Ok(Grade::Good);
    };
    let left = after.plies.or_else(|| searched_length(solver, &option));
    Ok(if left.is_some_and(|left| left + 1 == plies) { Grade::Best } else { Grade::Good })
}

/// The length of best play, if about a second's search finds it. Where a theorem gives the outcome,
/// an answer has its length only in a far smaller game.
fn searched_length(solver: &mut Solver, position: &Position) -> Option<u64> {
    if solver.planner.fewest_reached(position) > MOST_REACHED {
        return None;
    }
    let mut series = Series::new(Roots::One(position));
    solver.planner.ask(position, Want::Length, Patience::Extra, &mut series).value.plies
}
