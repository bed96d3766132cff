//! Games that are won by making every round the same size.

use super::rule::Case;
use super::teacher::Teacher;
use crate::explain::moves::short_move;
use crate::rules::{Item, MoveRule, Op};
use crate::{Int, Move, Outcome, Phrase, Position, phrase};

/// The largest round that is checked move by move.
const MOST_AMOUNTS: usize = 200;

impl Teacher<'_> {
    /// The operation and the size of a round, if every move can be answered so as to complete one.
    pub(super) fn rounds(&mut self, cases: &[Case]) -> Option<(Op, Int)> {
        let [(_, rule)] = cases else { return None };
        let rules = self.solver.rules().clone();
        let (op, sizes) = (
            rules.only_operation().filter(|op| matches!(op, Op::Take | Op::Add))?,
            rule.sizes.as_ref()?,
        );
        let amounts = rules.syntax().moves.iter().flat_map(MoveRule::sets).flatten();
        let mut runs = amounts.map(Item::constant_ends).collect::<Option<Vec<_>>>()?;
        runs.sort();
        // The amounts must be all those below the round.
        let round = runs
            .into_iter()
            .try_fold(Int::ONE, |next, (low, high)| (low <= next).then(|| next.max(high + 1)))?;
        (round > 2 && round <= MOST_AMOUNTS as i64 && rules.visible().only_heaps()).then_some(())?;
        let rest = &rule.only_remainder(&round)?;
        // A reply can reach only the next losing size, so the winning reply completes the round.
        // That leaves the last round, where a reply may end the game instead.
        let last = match op {
            Op::Add => sizes.end().map(|high| high - (high - rest) % &round)?,
            _ => &sizes.low + (rest - &sizes.low) % &round,
        };
        let last = Position::start(vec![last]);
        let moves = rules.moves(&last, MOST_AMOUNTS, &self.solver.budget().with_grace()).ok()?;
        let is_answered = |played: &Move| {
            let (won, rest) = (last.after(played), &round - played.amount()?);
            let wins = self.solver.solve(&won, MOST_AMOUNTS).winning_moves;
            (self.is_over(&won) || wins.iter().any(|reply| reply.amount() == Some(&rest)))
                .then_some(())
        };
        moves.iter().try_for_each(is_answered).map(|()| (op, round))
    }

    /// Why a player who can take or add from `low` to `high` decides the size of every round.
    pub(super) fn explain_rounds(&mut self, op: Op, low: &Int, high: &Int, end: Phrase) {
        let how = match low == high {
            true => phrase!("lesson-rounds-fixed", n = low + high),
            false => {
                phrase!("lesson-rounds", op = op.word(), n = low + high, low = low, high = high)
            }
        };
        self.tell([how, phrase!("lesson-rounds-keep"), end]);
    }

    /// `None` if a limit has hidden the first move.
    pub(super) fn rounds_motto(&self, op: Op, round: &Int) -> Option<Phrase> {
        let first = match self.solution.outcome {
            Outcome::Loss => phrase!("lesson-motto-second"),
            _ => {
                let after = self.start.after(self.solution.winning_moves.first()?);
                let change = after.heaps().iter().max()? - self.start.heaps().iter().max()?;
                short_move(op, &change.abs(), None)
            }
        };
        Some(phrase!("lesson-motto-rounds", first = first, op = op.word(), n = round))
    }
}
