//! What is claimed of each start, and what to show of one where that is false.

use super::{Counterexample, Subject, Values};
use crate::rules::Halt;
use crate::rules::condition::Condition;
use crate::solve::queries::nimber::nimber;
use crate::solve::{Patience, Roots, Series, Solver};
use crate::{Move, Outcome, Position};

pub(crate) enum Claim {
    /// The mover loses exactly where this holds.
    Loses(Condition),
    /// This is the Grundy value.
    Grundy(Condition),
    /// The mover loses exactly where they do in this solver's game.
    Same(Box<Solver>),
}

/// Asks about a counterexample that is already proved, so the answer is not worth a long wait.
fn briefly<T>(solver: &mut Solver, question: impl FnOnce(&mut Solver) -> T) -> T {
    solver.within(solver.budget().with_grace().for_steps(Patience::Extra.steps()), question)
}

/// The outcome in one of two games, of which just one is lost. If it is not `known`, an induction has shown
/// that they differ, and those are for games without draws.
fn unlike(known: Outcome, other: Outcome) -> Outcome {
    match (known, other) {
        (Outcome::Unknown, Outcome::Loss) => Outcome::Win,
        (Outcome::Unknown, Outcome::Win | Outcome::Draw) => Outcome::Loss,
        _ => known,
    }
}

/// A move to a loss, where the claim is known to be true of all that a move can leave.
fn move_by_claim(solver: &Solver, position: &Position, loses: &mut Condition) -> Option<Move> {
    let rules = solver.rules();
    let budget = solver.budget().with_grace().for_steps(Patience::Brief.steps());
    let mut found = None;
    _ = rules.each_step(position, &budget, |step| {
        let left = position.after_step(step);
        let is_lost = match rules.ending(&left, &budget)? {
            Some(ending) => Outcome::after(ending.verdict) == Outcome::Loss,
            None => loses.holds(&left)?,
        };
        if !is_lost {
            return Ok(());
        }
        found = Some(rules.named(position, step, &budget));
        Err(Halt::Enough)
    });
    found
}

impl Claim {
    pub(super) fn subject(&self) -> Subject {
        match self {
            Claim::Loses(loses) => Subject::Loses(loses.clone()),
            Claim::Grundy(value) => Subject::Grundy(value.clone()),
            Claim::Same(other) => Subject::Same(other.rules().clone()),
        }
    }

    /// The counterexample at a start where the claim is proved to be false, as the smallest one.
    pub(super) fn refuted_at(&mut self, solver: &mut Solver, position: Position) -> Counterexample {
        let known = briefly(solver, |solver| solver.outcome(&position));
        let ending = solver.rules().ending(&position, &solver.budget().with_grace());
        let mut found = Counterexample::new(position.clone(), known);
        found.is_over = matches!(ending, Ok(Some(_)));
        match self {
            Claim::Loses(loses) => {
                let is_claimed = loses.holds(&position) != Ok(false);
                found.outcome =
                    unlike(known, if is_claimed { Outcome::Loss } else { Outcome::Win });
                found.refutation = match known {
                    _ if !is_claimed => None,
                    Outcome::Unknown => move_by_claim(solver, &position, loses),
                    _ => solver.best_move(&position).ok().flatten(),
                };
            }
            Claim::Grundy(claimed) => {
                let series = &mut Series::new(Roots::One(&position));
                let truth = briefly(solver, |solver| nimber(solver, &position, series).ok());
                found.values =
                    Some(Values { truth, claimed: claimed.value(&position).ok().flatten() });
            }
            Claim::Same(other) => {
                let there = briefly(other, |other| other.outcome(&position));
                found.outcome = unlike(known, there);
                found.other = Some(unlike(there, known));
            }
        }
        found
    }
}
