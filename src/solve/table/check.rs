//! Testing a claim about which starts lose.

use super::{Starts, TableQuestion};
use crate::rules::condition::Condition;
use crate::solve::Solver;
use crate::solve::answer::Outcome;
use crate::{Int, Limit, Move, Position};

/// A start at which a claim is false.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// The start.
    pub position: Position,
    /// Its true outcome.
    pub outcome: Outcome,
    /// If the start was claimed to lose: a move that wins, or holds the draw.
    pub refutation: Option<Move>,
}

/// What the test of a claim found.
#[derive(Clone, Debug)]
pub struct Checked {
    /// The one with the fewest stones; the earliest of those.
    pub counterexample: Option<Counterexample>,
    /// The starts whose outcome was proved and compared.
    pub checked: Int,
    /// What stopped the work, if some start is unknown.
    pub(crate) limit: Option<Limit>,
    pub(crate) claim: String,
}

impl Checked {
    /// Whether the claim is true at every start.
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
    pub(crate) fn check(&mut self, starts: &Starts, loses: &mut Condition) -> Checked {
        let question = TableQuestion::outcomes(starts);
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
                && loses.holds(&row.position).map_err(Some)? != (outcome == Outcome::Loss)
            {
                let stones = heaps.iter().fold(Int::ZERO, |sum, heap| sum + heap);
                if smallest.as_ref().is_none_or(|(fewest, ..)| stones < *fewest) {
                    smallest = Some((stones, Position::clone(&row.position), outcome));
                }
            }
            Ok(())
        });
        let counterexample = smallest.map(|(_, position, outcome)| {
            let refutation =
                (outcome != Outcome::Loss).then(|| self.best_move(&position).ok()?).flatten();
            Counterexample { position, outcome, refutation }
        });
        let limit = walked.map_or_else(|limit| limit, |summary| summary.limit);
        Checked { claim: loses.text(), counterexample, checked: checked.into(), limit }
    }
}
