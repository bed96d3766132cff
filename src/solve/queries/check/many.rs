//! Testing a claim, or a strategy, for any number of heaps.

use super::{Checked, Claim, Counterexample, Question, Subject, check, check_strategy};
use crate::rules::Expr;
use crate::rules::condition::Condition;
use crate::solve::queries::pattern::Tested;
use crate::solve::queries::pattern::many::{
    Counted, Evidence, ManyStarts, heap_automaton, theorem,
};
use crate::solve::queries::table::Starts;
use crate::solve::{Patience, Solver};
use crate::{Int, Limit, Outcome, Rules, Work};

/// What is known of starts with ever more heaps, before any has been looked at.
fn unchecked(starts: &ManyStarts, within: Option<&Condition>, subject: Subject) -> Checked {
    let one_heap =
        Starts { context: starts.context.clone(), ..Starts::new(vec![starts.sizes.clone()]) };
    let question = Question { starts: one_heap, within: within.cloned() };
    let counted = Counted { starts: starts.clone(), proved_to: None, table: None };
    Checked { counted: Some(counted), ..Checked::passed(&question, subject, None) }
}

/// Compares `loses` with a proof for any number of heaps. `None` if there is none that can tell.
fn by_rule(
    solver: &mut Solver,
    starts: &ManyStarts,
    within: Option<&Condition>,
    loses: &Expr,
) -> Option<Tested> {
    if theorem(solver, Patience::Instant)
        .is_some_and(|(rule, _)| rule.formula.as_ref() == Some(loses))
    {
        return Some(Tested::Holds);
    }
    let proof = heap_automaton(solver, starts, Patience::Extra)?;
    let within = within.map_or(Expr::number(1), |within| within.expr().clone());
    let work = &mut Work::new(&solver.budget().for_steps(Patience::Extra.steps()));
    proof.test(starts, &within, loses, Outcome::Loss, work)
}

/// Tests the claim at every start that passes `within`.
pub(crate) fn check_many(
    solver: &mut Solver,
    starts: &ManyStarts,
    within: Option<&Condition>,
    claim: &mut Claim,
) -> Checked {
    let checked = unchecked(starts, within, claim.subject());
    if let Claim::Loses(loses) = claim {
        match by_rule(solver, starts, within, loses.expr()) {
            Some(Tested::Holds) => return checked,
            Some(Tested::FailsAt(start)) => {
                return Checked {
                    counterexample: Some(claim.refuted_at(solver, start)),
                    ..checked
                };
            }
            None => {}
        }
        // A fault that needs more heaps than any proof can have may still show among small ones.
        let work = &mut Work::new(&solver.budget().for_steps(Patience::Extra.steps()));
        let sample = Evidence::observed(solver.rules(), starts, work).sample;
        if let Some(start) = sample.counterexample(starts, within.cloned(), loses) {
            let found = Counterexample { is_smallest: false, ..claim.refuted_at(solver, start) };
            return Checked { counterexample: Some(found), ..checked };
        }
    }
    count_by_count(solver, starts, checked, |solver, starts| {
        check(solver, &Question { starts, within: within.cloned() }, claim, Patience::Brief)
    })
}

/// Tests that `strategy` is right from each of the starts.
pub(crate) fn check_strategy_many(
    solver: &mut Solver,
    starts: &ManyStarts,
    strategy: &Rules,
) -> Checked {
    let checked = unchecked(starts, None, Subject::Strategy(strategy.clone()));
    count_by_count(solver, starts, checked, |solver, starts| {
        check_strategy(solver, &starts, strategy)
    })
}

/// Tests one number of heaps after another, up to the first for which nothing is proved.
fn count_by_count(
    solver: &mut Solver,
    starts: &ManyStarts,
    mut whole: Checked,
    mut test: impl FnMut(&mut Solver, Starts) -> Checked,
) -> Checked {
    let mut proved_to = None;
    let mut solved = Int::ZERO;
    for of_count in starts.boxes() {
        let count = of_count.ranges.len();
        // Each heap more costs many times as much, so the last attempt is always in vain.
        let steps = Patience::Full.steps_for_a_proof(solver.budget());
        let own = solver.within(solver.budget().for_steps(steps), |solver| test(solver, of_count));
        solved += &own.checked;
        if let Some(found) = own.counterexample {
            whole.counterexample = Some(Counterexample { is_smallest: false, ..found });
            return whole;
        }
        if own.limit.is_some() {
            break;
        }
        proved_to = Some(count);
    }
    if !starts.end_at(proved_to) {
        whole.limit = Some(solver.budget().check().err().unwrap_or(Limit::Unproved));
    }
    if whole.limit.is_some() || starts.sizes.end().is_some() {
        (whole.checked, whole.is_endless) = (solved, false);
    }
    whole.counted = whole.counted.map(|counted| Counted { proved_to, ..counted });
    whole
}
