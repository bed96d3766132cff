//! Testing a claim about some starts: which of them lose, what their Grundy values are, or that another
//! game has the same losing ones. `proof` settles it for all of them at once, and `search` one by one.

mod claim;
mod many;
mod proof;
mod question;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use self::claim::Claim;
pub(crate) use self::many::{check_many, check_strategy_many};
pub(crate) use self::question::Question;
use super::pattern::Tested;
use super::pattern::many::Counted;
use super::strategy::{self, Checker, Verdict};
use super::table::Starts;
use crate::rules::condition::Condition;
use crate::solve::answer::Outcome;
use crate::solve::patience::{price_of_visits, worth_sparing};
use crate::solve::{Patience, Solver};
use crate::{Int, Limit, Move, Position, Rules, Steps};

/// Up to this many starts are as quickly checked one by one as by a proof.
const FEW_STARTS: i64 = 1 << 18;
/// The induction on a claim cannot be in vain for long, as a search for a guess can. So it gets this many
/// times the steps.
const INDUCTION_OVER_GUESSING: Steps = 8;

/// A start at which a claim is false, or a position in which a strategy fails.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// The start.
    pub position: Position,
    /// Its true outcome.
    pub outcome: Outcome,
    /// If the start was claimed to lose: a move that wins, or holds the draw. For a strategy: the
    /// bad move that it offers.
    pub refutation: Option<Move>,
    /// The game is over there. Otherwise only a limit can leave the refutation out.
    pub(crate) is_over: bool,
    /// It is proved that the claim holds at every start with fewer stones.
    pub(crate) is_smallest: bool,
    /// How a strategy fails.
    pub(crate) failure: Option<Box<strategy::Failure>>,
    /// For a claim about Grundy values.
    pub(crate) values: Option<Values>,
    /// For a claim about another game: the outcome there.
    pub(crate) other: Option<Outcome>,
}

#[derive(Clone, Debug)]
pub(crate) struct Values {
    /// `None` if it is only known not to be the claimed one.
    pub truth: Option<Int>,
    /// `None` where the formula is undefined.
    pub claimed: Option<Int>,
}

impl Counterexample {
    /// With nothing to show but the outcome, as the smallest one.
    fn new(position: Position, outcome: Outcome) -> Counterexample {
        Counterexample {
            position,
            outcome,
            refutation: None,
            is_over: false,
            is_smallest: true,
            failure: None,
            values: None,
            other: None,
        }
    }
}

/// What the test of a claim found.
#[derive(Clone, Debug)]
pub struct Checked {
    /// The counterexample with the fewest stones, and the earliest of those, among the starts that
    /// were solved.
    pub counterexample: Option<Counterexample>,
    /// The starts whose outcome was proved and compared. It is 0 if they are endlessly many.
    pub checked: Int,
    /// The answer is about all the starts of an open range.
    pub(crate) is_endless: bool,
    /// What stopped the work, if some start is unknown.
    pub(crate) limit: Option<Limit>,
    pub(crate) subject: Subject,
    pub(crate) question: Question,
    /// For a claim about any number of heaps. The `question` then has one.
    pub(crate) counted: Option<Counted>,
}

/// What was checked.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Loses(Condition),
    Grundy(Condition),
    Same(Rules),
    Strategy(Rules),
}

impl Checked {
    /// That the `subject` is right for `count` starts, or with `None` for endlessly many.
    fn passed(question: &Question, subject: Subject, count: Option<Int>) -> Checked {
        Checked {
            counterexample: None,
            is_endless: count.is_none(),
            checked: count.unwrap_or_default(),
            limit: None,
            subject,
            question: question.clone(),
            counted: None,
        }
    }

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

/// Tests the claim at every start. Where the starts have no end and no proof is found, a counterexample is
/// looked for with this `patience`.
pub(crate) fn check(
    solver: &mut Solver,
    question: &Question,
    claim: &mut Claim,
    patience: Patience,
) -> Checked {
    let checked = check_narrowed(solver, &question.narrowed(solver.budget()), claim, patience);
    Checked { question: question.clone(), ..checked }
}

fn check_narrowed(
    solver: &mut Solver,
    question: &Question,
    claim: &mut Claim,
    patience: Patience,
) -> Checked {
    let starts = &question.starts;
    let count = starts.count(solver.budget()).ok().filter(|_| !starts.is_open());
    let steps = match &count {
        Some(count) if *count <= FEW_STARTS => return search::each(solver, question, claim),
        Some(count) => worth_sparing(price_of_visits(count), solver.budget()),
        None => Patience::Full.steps_for_a_proof(solver.budget()),
    };
    // Most games' own rules are found at once, and then answer any question about a counterexample.
    let mut tested = proof::by_rule(solver, question, claim, steps.min(Patience::Brief.steps()))
        .or_else(|| proof::by_induction(solver, question, claim, steps * INDUCTION_OVER_GUESSING));
    if tested.is_none() && starts.is_open() {
        let glance = search::corners(solver, question, claim, Patience::Extra);
        if glance.counterexample.is_some() {
            return glance;
        }
    }
    if tested.is_none() && steps > Patience::Brief.steps() {
        let half = solver.budget().part(0.5);
        tested = solver.within(half, |solver| proof::by_rule(solver, question, claim, steps));
    }
    let counterexample = match tested {
        Some(Tested::Holds) => None,
        Some(Tested::FailsAt(start)) => Some(claim.refuted_at(solver, start)),
        None if starts.is_open() => return search::corners(solver, question, claim, patience),
        None => return search::each(solver, question, claim),
    };
    Checked {
        counterexample,
        ..Checked::passed(question, claim.subject(), question.count(solver.budget()))
    }
}

/// Tests that `strategy` is right from each of the starts.
pub(crate) fn check_strategy(solver: &mut Solver, starts: &Starts, strategy: &Rules) -> Checked {
    let question = Question { starts: starts.clone(), within: None };
    let subject = Subject::Strategy(strategy.clone());
    let checked = Checked::passed(&question, subject, question.count(solver.budget()));
    match Checker::new(starts, Patience::Full).check(solver, strategy) {
        Verdict::Right => checked,
        Verdict::Unknown { limit, starts } => {
            Checked { limit: Some(limit), checked: starts.into(), is_endless: false, ..checked }
        }
        Verdict::Wrong { fault, is_smallest } => {
            let counterexample = Counterexample {
                refutation: fault.flaw.bad_move().cloned(),
                is_smallest,
                ..Counterexample::new(fault.position.clone(), fault.aim)
            };
            let failure = Some(Box::new(fault.played_out(solver, strategy)));
            Checked {
                counterexample: Some(Counterexample { failure, ..counterexample }),
                ..checked
            }
        }
    }
}

/// Whether the mover is quickly proved to lose at exactly those starts where `loses` holds. Unlike
/// [`check`], this spends nothing on finding a counterexample.
pub(in crate::solve) fn proves(solver: &mut Solver, starts: &Starts, loses: Condition) -> bool {
    let question = Question { starts: starts.clone(), within: None };
    let claim = &mut Claim::Loses(loses);
    if question.count(solver.budget()).is_some_and(|count| count <= FEW_STARTS / 64) {
        return search::each(solver, &question, claim).holds() == Some(true);
    }
    proof::by_rule(solver, &question, claim, Patience::Brief.steps()) == Some(Tested::Holds)
}

/// Whether the mover loses at exactly those starts where `loses` holds, if that is soon settled. Unlike
/// [`proves`], this also takes the claim as the guess, which reaches more heaps.
pub(in crate::solve) fn settle(
    solver: &mut Solver,
    starts: &Starts,
    loses: Condition,
) -> Option<Tested> {
    let question = Question { starts: starts.clone(), within: None };
    let claim = &mut Claim::Loses(loses);
    let steps = Patience::Brief.steps();
    if question.count(solver.budget()).is_some_and(|count| count <= FEW_STARTS) {
        let budget = solver.budget().for_steps(2 * steps);
        let checked = solver.within(budget, |solver| search::each(solver, &question, claim));
        let fault = checked.counterexample.map(|found| Tested::FailsAt(found.position));
        return fault.or(checked.limit.is_none().then_some(Tested::Holds));
    }
    proof::by_induction(solver, &question, claim, 2 * steps)
        .or_else(|| proof::by_rule(solver, &question, claim, steps))
}
