//! The legal moves of a position, and the end of a game.

use super::distinct::Distinct;
use super::machine::{Halt, Listing, Scratch, Step};
use super::syntax::{Op, Verdict};
use crate::{Budget, Int, Limit, Listed, Meter, Move, Position, Rules};

/// How a finished game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    /// For the player who made the last move.
    pub verdict: Verdict,
    /// The index of the end condition that holds, or `None` if there is no move left.
    pub condition: Option<usize>,
}

/// What the `no repeat` switches bar in one position.
pub(crate) struct Barred<'a> {
    /// Each is an operation and its amount.
    pub moves: Vec<&'a (Op, Int)>,
    /// The heaps' numbers, from 1.
    pub heaps: Vec<usize>,
}

impl Rules {
    pub(crate) fn barred<'a>(&self, position: &'a Position) -> Barred<'a> {
        let syntax = self.syntax();
        let context = &position.context;
        let mut moves = Vec::new();
        if syntax.no_repeat {
            moves.extend(&context.prev);
        }
        if syntax.no_repeat_own {
            moves.extend(&context.own_prev);
        }
        moves.dedup();
        let mut heaps = Vec::new();
        if syntax.no_repeat_heap {
            heaps.extend(context.tags.barred().map(|index| index + 1));
        }
        Barred { moves, heaps }
    }

    /// The first `most` legal moves. Moves that leave the same position up to order come once.
    ///
    /// # Errors
    /// A limit was reached before that many were found.
    pub fn moves(
        &self,
        position: &Position,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Move>, Limit> {
        self.first_moves(position, most, Listing::Merged, budget)
    }

    /// The legal moves, or the first `most` of them.
    pub(crate) fn listed_moves(
        &self,
        position: &Position,
        most: usize,
        listing: Listing,
        budget: &Budget,
    ) -> Result<Listed<Move>, Limit> {
        let moves = self.first_moves(position, most.saturating_add(1), listing, budget)?;
        Ok(Listed::at_most(moves, most))
    }

    fn first_moves(
        &self,
        position: &Position,
        most: usize,
        listing: Listing,
        budget: &Budget,
    ) -> Result<Vec<Move>, Limit> {
        let mut moves = Vec::new();
        let mut lease = budget.lease();
        let mut bytes = 0;
        let mut distinct = Distinct::legal(self, position, listing);
        Halt::finish(self.walk(position, Scratch::new(listing), budget, |step| {
            if moves.len() < most && distinct.is_new(step) {
                let found = self.named(position, step, budget);
                bytes += found.footprint();
                lease.cover_answer(bytes + distinct.row_bytes())?;
                moves.push(found);
            }
            if moves.len() < most { Ok(()) } else { Err(Halt::Enough) }
        }))?;
        Ok(moves)
    }

    /// Visits the moves as `Machine::each_move` does, with exact integers.
    pub(crate) fn walk(
        &self,
        position: &Position,
        mut scratch: Scratch<Int>,
        budget: &Budget,
        visit: impl FnMut(Step<Int>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let Position { heaps, context } = position;
        self.exact().each_move(heaps, context, &mut scratch, &mut budget.meter(), visit)
    }

    /// Visits the moves until the visitor returns [`Halt::Enough`]. A move that only mirrors
    /// another, such as the same take from an equal heap, may be left out.
    pub(crate) fn each_step(
        &self,
        position: &Position,
        budget: &Budget,
        visit: impl FnMut(Step<Int>) -> Result<(), Halt>,
    ) -> Result<(), Limit> {
        Halt::finish(self.walk(position, Scratch::default(), budget, visit))
    }

    /// How the game has ended, if it is over.
    pub(crate) fn ending(
        &self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Ending>, Limit> {
        let mut scratch = Scratch::default();
        let end = self.exact().end(&position.heaps, &position.context, &mut scratch);
        if let Some((index, verdict)) = end.map_err(|fault| Halt::from(fault).limit())? {
            return Ok(Some(Ending { verdict, condition: Some(index) }));
        }
        let stuck = self.is_stuck(position, &mut scratch, &mut budget.meter())?;
        let verdict = self.stuck_verdict(&position.context.points);
        Ok(stuck.then_some(Ending { verdict, condition: None }))
    }

    /// For a disjunctive sum: the indexes of the heaps that matter. An empty heap matters only if
    /// it has a move, as in a race.
    pub(crate) fn heaps_in_play(&self, position: &Position, budget: &Budget) -> Vec<usize> {
        let empty = Position::start(vec![Int::ZERO]);
        let empty_is_over = matches!(self.ending(&empty, budget), Ok(Some(_)));
        let heaps = &position.heaps;
        (0..heaps.len()).filter(|&index| !(empty_is_over && heaps[index].is_zero())).collect()
    }

    /// The [heaps in play](Self::heaps_in_play) that are left once equal ones are paired off,
    /// smallest first.
    pub(crate) fn unpaired_heaps(&self, position: &Position, budget: &Budget) -> Vec<usize> {
        let heaps = &position.heaps;
        let mut order = self.heaps_in_play(position, budget);
        order.sort_by_key(|&index| &heaps[index]);
        let equals = order.chunk_by(|&a, &b| heaps[a] == heaps[b]);
        equals.filter(|equal| equal.len() % 2 == 1).map(|equal| equal[0]).collect()
    }

    /// Whether there is no move.
    fn is_stuck(
        &self,
        position: &Position,
        scratch: &mut Scratch<Int>,
        meter: &mut Meter,
    ) -> Result<bool, Limit> {
        let Position { heaps, context } = position;
        match self.exact().each_move(heaps, context, scratch, meter, |_| Err(Halt::Enough)) {
            Ok(()) => Ok(true),
            Err(Halt::Enough) => Ok(false),
            Err(halt) => Err(halt.limit()),
        }
    }

    /// An option of `position` in which the game is over and the mover has won. Only the first
    /// `most` moves are tried.
    pub(crate) fn winning_end(
        &self,
        position: &Position,
        mut most: usize,
        budget: &Budget,
    ) -> Result<Option<Position>, Limit> {
        let mut found = None;
        let mut scratch = Scratch::default();
        let mut meter = budget.meter();
        self.each_step(position, budget, |step| {
            most = most.checked_sub(1).ok_or(Halt::Enough)?;
            let option = position.after_step(step);
            let wins = match self.exact().end(&option.heaps, &option.context, &mut scratch)? {
                Some((_, verdict)) => verdict == Verdict::Win,
                None => {
                    self.stuck_verdict(&option.context.points) == Verdict::Win
                        && self.is_stuck(&option, &mut scratch, &mut meter)?
                }
            };
            if wins {
                found = Some(option);
                return Err(Halt::Enough);
            }
            Ok(())
        })?;
        Ok(found)
    }
}
