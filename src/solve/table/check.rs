//! Testing a claim about which starts lose.

use super::{Needs, Starts, TableQuestion};
use crate::rules::condition::Condition;
use crate::solve::Solver;
use crate::solve::answer::Outcome;
use crate::{Int, Limit, Move, Position};

pub(crate) struct Counterexample {
    pub position: Position,
    pub outcome: Outcome,
    /// If the start was claimed to lose: a move that wins, or holds the draw.
    pub refutation: Option<Move>,
}

pub(crate) struct Check {
    /// The one with the fewest stones; the earliest of those.
    pub counterexample: Option<Counterexample>,
    /// The starts whose outcome was proved and compared.
    pub checked: Int,
    /// What stopped the work, if some start is unknown.
    pub limit: Option<Limit>,
}

impl Check {
    /// `None` if no counterexample was found, but some start is unknown.
    pub fn holds(&self) -> Option<bool> {
        if self.counterexample.is_some() {
            Some(false)
        } else {
            self.limit.is_none().then_some(true)
        }
    }
}

impl Solver {
    /// Tests that the mover loses in exactly those starts where `loses` holds.
    pub(crate) fn check(&mut self, starts: &Starts, loses: &mut Condition) -> Check {
        let question = TableQuestion {
            starts: starts.clone(),
            only: Vec::new(),
            rows: Some(Needs::default()),
        };
        let lows = &starts.ranges[1..].iter().fold(Int::ZERO, |sum, range| sum + &range.low);
        let (mut smallest, mut checked) = (None::<(Int, Position, Outcome)>, 0u64);
        let (steps, budget, mut meter) = (loses.steps(), self.budget.clone(), None);
        // The walk ends with `None` once no later start can have fewer stones.
        let walked = self.table(&question, |row| {
            let heaps = &row.position.heaps;
            if smallest.as_ref().is_some_and(|(stones, ..)| &heaps[0] + lows >= *stones) {
                return Err(None);
            }
            // The grace counts from the first row, as the search before it may use all the time.
            let meter = meter.get_or_insert_with(|| budget.with_grace().meter());
            let spilled: usize = heaps.iter().map(Int::spilled_bytes).sum();
            meter.spend(steps * (1 + spilled / 128)).map_err(Some)?;
            let outcome = row.value.outcome;
            checked += u64::from(outcome != Outcome::Unknown);
            if outcome != Outcome::Unknown
                && loses.holds(row.position).map_err(Some)? != (outcome == Outcome::Loss)
            {
                let stones = heaps.iter().fold(Int::ZERO, |sum, heap| sum + heap);
                if smallest.as_ref().is_none_or(|(fewest, ..)| stones < *fewest) {
                    smallest = Some((stones, row.position.clone(), outcome));
                }
            }
            Ok(())
        });
        let counterexample = smallest.map(|(_, position, outcome)| {
            let refutation =
                (outcome != Outcome::Loss).then(|| self.best_move(&position).ok()?).flatten();
            Counterexample { position, outcome, refutation }
        });
        Check {
            counterexample,
            checked: checked.into(),
            limit: walked.map_or_else(|limit| limit, |summary| summary.limit),
        }
    }
}
