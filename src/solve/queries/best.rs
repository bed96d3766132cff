//! The move of a perfect player. The caps on lists here only narrow the choice among the moves that
//! keep the outcome.

use super::margin;
use super::moves::options;
use super::position::known_value;
use crate::rules::{Halt, Listing, Step};
use crate::solve::Solver;
use crate::solve::answer::Value;
use crate::solve::methods::search::estimate::only_raises;
use crate::{Int, Limit, Listed, Move, Outcome, Position, Solution, Work};

/// How many winning moves are compared, where no lengths say which is the fastest.
const MOST_WINS_COMPARED: usize = 16;
/// How many moves are compared with each other, where the position's outcome is unknown.
const MOST_COMPARED: usize = 10_000;

/// See [`Solver::best_move`].
pub(in crate::solve) fn best_move(
    solver: &mut Solver,
    position: &Position,
) -> Result<Option<Move>, Limit> {
    if solver.rules().ending(position, &solver.budget().with_grace())?.is_some() {
        return Ok(None);
    }
    if solver.rules().meaning().has_margins {
        let best = match margin::best_move(solver, position)? {
            Some(best) => Some(best),
            None => hopeful_move(solver, position)?,
        };
        return best.map(Some).ok_or_else(|| solver.limit());
    }
    let solution = solver.solve(position, MOST_WINS_COMPARED);
    let left = Value {
        outcome: solution.outcome.flipped(),
        plies: solution.plies.map(|plies| plies.saturating_sub(1)),
    };
    let best = match solution.outcome {
        Outcome::Win => fastest_win(solver, position, solution, left)?,
        Outcome::Draw => move_leaving(solver, position, left)?,
        Outcome::Loss => slowest_loss(solver, position, left)?,
        Outcome::Unknown => hopeful_move(solver, position)?,
    };
    // The game is not over, so only a limit can leave it without a move.
    if best.is_some() { Ok(best) } else { Err(solver.limit()) }
}

/// `left` is the value that the fastest win leaves.
fn fastest_win(
    solver: &mut Solver,
    position: &Position,
    solution: Solution,
    left: Value,
) -> Result<Option<Move>, Limit> {
    if left.plies.is_none() {
        let (mut known, _, budget) = solver.planner.known();
        let budget = budget.with_grace();
        if let Some(forcing) =
            known.proofs().find_map(|proof| proof.forcing_move(position, &budget))
        {
            return Ok(Some(forcing));
        }
    }
    let mut wins = solution.winning_moves.into_iter();
    let stones_left = |winning: &Move| position.after(winning).stones();
    let listed = match left.plies {
        Some(_) => wins.next(),
        // With no lengths, the fewest stones end the game soonest, or in a race the most.
        None if only_raises(solver.rules()) => wins.max_by_key(stones_left),
        None => wins.min_by_key(stones_left),
    };
    match listed {
        None => move_leaving(solver, position, left),
        // The list is sorted by length, but the fastest move may lie past its cut.
        Some(first)
            if left.plies.is_some()
                && solution.more_moves
                && known_value(solver, &position.after(&first)) != left =>
        {
            Ok(move_leaving(solver, position, left).ok().flatten().or(Some(first)))
        }
        best => Ok(best),
    }
}

/// `left` is the value that the slowest loss leaves.
fn slowest_loss(
    solver: &mut Solver,
    position: &Position,
    left: Value,
) -> Result<Option<Move>, Limit> {
    if left.plies.is_some()
        && let Some(slowest) = move_leaving(solver, position, left)?
    {
        return Ok(Some(slowest));
    }
    // With no lengths to compare, the first move is the smallest, which keeps the game long.
    Ok(solver.rules().moves(position, 1, &solver.budget().with_grace())?.pop())
}

/// The best of the first moves, or else a later one that is not proved to lose.
fn hopeful_move(solver: &mut Solver, position: &Position) -> Result<Option<Move>, Limit> {
    // Higher is better for the mover: a slow loss beats a quick one, and a quick win a slow one.
    let worth = |(_, left): &(Move, Value)| match left.outcome {
        Outcome::Win => (0, left.plies.unwrap_or(u64::MAX)),
        Outcome::Unknown => (1, 0),
        Outcome::Draw => (2, 0),
        Outcome::Loss => (3, u64::MAX - left.plies.unwrap_or(u64::MAX)),
    };
    match options(solver, position, MOST_COMPARED, Listing::Merged)? {
        Listed::Cut(first) if first.iter().all(|(_, left)| left.outcome == Outcome::Win) => {
            first_move_where(solver, position, |solver, left| {
                known_value(solver, left).outcome != Outcome::Win
            })
        }
        options => {
            // Of equal moves `max_by_key` takes the last, and the first is wanted.
            let best = options.into_found().into_iter().rev().max_by_key(worth);
            Ok(best.map(|(played, _)| played))
        }
    }
}

/// The first move that is known to leave the opponent the value `wanted`. If `wanted` has no length,
/// any length will do. The position must have been solved.
pub(crate) fn move_leaving(
    solver: &mut Solver,
    position: &Position,
    wanted: Value,
) -> Result<Option<Move>, Limit> {
    if wanted.outcome == Outcome::Draw {
        let (mut known, rules, budget) = solver.planner.known();
        // A proof for every size finds a drawing move without a walk through the others.
        if let Some(proof) = known.proofs().find(|proof| proof.judge(position).is_some()) {
            let budget = budget.with_grace();
            let mut found = None;
            let mut keep = |step: Step<Int>| {
                found = Some(rules.named(position, step, &budget));
                Err(Halt::Enough)
            };
            let mut work = Work::new(&budget);
            Halt::finish(proof.each_move(position, Outcome::Draw as u8, &mut work, &mut keep))?;
            return Ok(found);
        }
    }
    first_move_where(solver, position, |solver, left| match wanted.plies {
        Some(_) => known_value(solver, left) == wanted,
        None => known_value(solver, left).outcome == wanted.outcome,
    })
}

/// The first move whose result passes `test`. It looks through all the moves, and keeps none.
fn first_move_where(
    solver: &mut Solver,
    position: &Position,
    test: impl Fn(&mut Solver, &Position) -> bool,
) -> Result<Option<Move>, Limit> {
    let rules = solver.rules().clone();
    let budget = solver.budget().with_grace();
    let mut found = None;
    rules.each_step(position, &budget, |step| {
        if !test(solver, &position.after_step(step)) {
            return Ok(());
        }
        found = Some(rules.named(position, step, &budget));
        Err(Halt::Enough)
    })?;
    Ok(found)
}
