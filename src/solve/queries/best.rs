//! The move of a perfect player. Caps only shorten the choice among moves that keep the outcome.

use crate::rules::{Halt, Listing, Step};
use crate::solve::answer::Value;
use crate::solve::{Route, Solver};
use crate::{Int, Limit, Listed, Move, Outcome, Position, Solution, Work};

/// How many winning moves are compared, where no lengths say which is the fastest.
const MOST_WINS_COMPARED: usize = 16;
/// How many moves are compared with each other, where the position's outcome is unknown.
const MOST_COMPARED: usize = 10_000;

impl Solver {
    /// The move of a perfect player; `None` if the game is over. It keeps a win or a draw and, where
    /// lengths are known, wins fastest or loses slowest. Where the outcome is unknown, it is a move
    /// that is not proved to lose.
    ///
    /// # Errors
    /// A limit was reached before such a move was found.
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>, Limit> {
        if self.rules.ending(position, &self.budget.with_grace())?.is_some() {
            return Ok(None);
        }
        let solution = self.solve(position, MOST_WINS_COMPARED);
        let left = Value {
            outcome: solution.outcome.flipped(),
            plies: solution.plies.map(|plies| plies.saturating_sub(1)),
        };
        let best = match solution.outcome {
            Outcome::Win => self.fastest_win(position, solution, left)?,
            Outcome::Draw => self.move_leaving(position, left)?,
            Outcome::Loss => self.slowest_loss(position, left)?,
            Outcome::Unknown => self.hopeful_move(position)?,
        };
        best.ok_or_else(|| self.limit()).map(Some)
    }

    /// `left` is the value that the fastest win leaves.
    fn fastest_win(
        &mut self,
        position: &Position,
        solution: Solution,
        left: Value,
    ) -> Result<Option<Move>, Limit> {
        let mut wins = solution.winning_moves.into_iter();
        let stones_left = |winning: &Move| position.after(winning).stones();
        let listed = match left.plies {
            Some(_) => wins.next(),
            // With no lengths, the fewest stones end the game soonest, or in a race the most.
            None if self.discovery.is_race() => wins.max_by_key(stones_left),
            None => wins.min_by_key(stones_left),
        };
        match listed {
            None => self.move_leaving(position, left),
            // The list is sorted by length, but the fastest move may lie past its cut.
            Some(first)
                if left.plies.is_some()
                    && solution.more_moves
                    && self.known_value(&position.after(&first)) != left =>
            {
                Ok(self.move_leaving(position, left).ok().flatten().or(Some(first)))
            }
            best => Ok(best),
        }
    }

    /// `left` is the value that the slowest loss leaves.
    fn slowest_loss(&mut self, position: &Position, left: Value) -> Result<Option<Move>, Limit> {
        if left.plies.is_some()
            && let Some(slowest) = self.move_leaving(position, left)?
        {
            return Ok(Some(slowest));
        }
        // With no lengths to compare, the first move is the smallest, which keeps the game long.
        Ok(self.rules.moves(position, 1, &self.budget.with_grace())?.pop())
    }

    /// The best of the first moves, or else a later one that is not proved to lose.
    fn hopeful_move(&mut self, position: &Position) -> Result<Option<Move>, Limit> {
        let worth = |(_, left): &(Move, Value)| match left.outcome {
            Outcome::Win => (0, left.plies.unwrap_or(u64::MAX)),
            Outcome::Unknown => (1, 0),
            Outcome::Draw => (2, 0),
            Outcome::Loss => (3, u64::MAX - left.plies.unwrap_or(u64::MAX)),
        };
        match self.options(position, MOST_COMPARED, Listing::Merged)? {
            Listed::Cut(first) if first.iter().all(|(_, left)| left.outcome == Outcome::Win) => {
                self.first_move_where(position, |solver, left| {
                    solver.known_value(left).outcome != Outcome::Win
                })
            }
            options => {
                Ok(options.into_found().into_iter().rev().max_by_key(worth).map(|best| best.0))
            }
        }
    }

    /// The first move that is known to leave the opponent `wanted`, or any length if that has none.
    /// The position must have been solved.
    pub(crate) fn move_leaving(
        &mut self,
        position: &Position,
        wanted: Value,
    ) -> Result<Option<Move>, Limit> {
        if wanted.outcome == Outcome::Draw
            && let Route::Proof(index, _) = self.route(position, false)
        {
            // The proof finds its moves among however many.
            let budget = self.budget.with_grace();
            let mut found = None;
            let keep = &mut |step: Step<Int>| {
                found = Some(self.rules.named(position, step, &budget));
                Err(Halt::Enough)
            };
            let proof = &mut self.discovery.proofs[index];
            let work = &mut Work::new(&budget);
            Halt::finish(proof.each_move(position, Outcome::Draw as u8, work, keep))?;
            return Ok(found);
        }
        self.first_move_where(position, |solver, left| match wanted.plies {
            Some(_) => solver.known_value(left) == wanted,
            None => solver.known_value(left).outcome == wanted.outcome,
        })
    }

    /// The first move whose result passes `test`. It looks through all the moves, and keeps none.
    fn first_move_where(
        &mut self,
        position: &Position,
        test: impl Fn(&mut Solver, &Position) -> bool,
    ) -> Result<Option<Move>, Limit> {
        let rules = self.rules.clone();
        let budget = self.budget.with_grace();
        let mut found = None;
        rules.each_step(position, &budget, |step| {
            if !test(self, &position.after_step(step)) {
                return Ok(());
            }
            found = Some(rules.named(position, step, &budget));
            Err(Halt::Enough)
        })?;
        Ok(found)
    }
}
