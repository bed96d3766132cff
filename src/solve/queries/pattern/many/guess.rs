//! What a rule that is only observed says of a start whose outcome is unknown.

use super::{Evidence, ManyStarts};
use crate::budget::MOMENT;
use crate::rules::condition::Condition;
use crate::rules::{Context, Expr};
use crate::solve::methods::automata::MOST_HEAPS;
use crate::solve::{Patience, Solver};
use crate::{Int, Limit, Outcome, Position, Work};

#[derive(Clone, Debug)]
pub(crate) struct Guess {
    /// A win or a loss. It is not proved.
    pub outcome: Outcome,
    /// The formula for the losing starts that it comes from.
    pub loses: Expr,
}

/// The formulas that have been fitted for guesses, each with the least size and the context of its starts.
#[derive(Default)]
pub(in crate::solve) struct Observed(Vec<((Int, Context), Option<Expr>)>);

/// `None` unless the start has many heaps, and a short formula fits all the small starts, none of them drawn.
pub(crate) fn guess(solver: &mut Solver, start: &Position) -> Option<Guess> {
    let is_cancelled = solver.budget().check() == Err(Limit::Cancelled);
    if start.heaps.len() <= MOST_HEAPS || !solver.may_prove() || is_cancelled {
        return None;
    }
    // A rule is often shorter where no heap is empty.
    let least = if start.heaps.iter().any(Int::is_zero) { Int::ZERO } else { Int::ONE };
    let key = (least, solver.rules().visible().context(&start.context));
    if !solver.observed.0.iter().any(|(known, _)| *known == key) {
        let starts = ManyStarts::from(key.0.clone(), &key.1);
        let budget = solver.budget().for_any_steps().at_least(MOMENT);
        let work = &mut Work::new(&budget.for_steps(Patience::Extra.steps()));
        let mut evidence = Evidence::observed(solver.rules(), &starts, work);
        let has_draws = evidence.sample.rows.iter().any(|(_, outcome)| *outcome == Outcome::Draw);
        let loses = if has_draws { None } else { evidence.formula(Outcome::Loss, work) };
        solver.observed.0.push((key.clone(), loses));
    }
    let loses = solver.observed.0.iter().find(|(known, _)| *known == key)?.1.clone()?;
    let is_lost = Condition::new(loses.clone(), Vec::new()).holds(start).ok()?;
    Some(Guess { outcome: if is_lost { Outcome::Loss } else { Outcome::Win }, loses })
}
