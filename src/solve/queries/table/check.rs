//! Testing a claim about which starts lose.

use super::{Starts, TableQuestion, visit};
use crate::rules::Expr;
use crate::rules::condition::Condition;
use crate::solve::answer::Outcome;
use crate::solve::methods::automata::Numeration;
use crate::solve::patience::{price_of_visits, worth_sparing};
use crate::solve::queries::pattern::{Claim, Outcomes, ProvedOutcomes, stated_rule};
use crate::solve::queries::strategy::{self, Checker, Verdict};
use crate::solve::{Patience, Solver};
use crate::{Int, Limit, Move, Position, Rules, Steps, Work};

/// Up to this many starts are as quickly checked one by one as by a proof.
const FEW_STARTS: i64 = 1 << 18;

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
}

/// What was checked.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Claim(String),
    Strategy(Rules),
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

/// Tests that the mover loses in exactly those starts where `loses` holds.
pub(crate) fn check(solver: &mut Solver, starts: &Starts, loses: &mut Condition) -> Checked {
    let count = starts.count(solver.budget()).ok().filter(|_| !starts.is_open());
    let steps = match &count {
        Some(count) if *count <= FEW_STARTS => return check_each(solver, starts, loses),
        Some(count) => worth_sparing(price_of_visits(count), solver.budget()),
        None => Patience::Full.steps_for_a_proof(solver.budget()),
    };
    let Some(tested) = check_all(solver, starts, loses.expr(), steps) else {
        return if starts.is_open() {
            check_corners(solver, starts, loses)
        } else {
            check_each(solver, starts, loses)
        };
    };
    let counterexample = match tested {
        Claim::Holds => None,
        Claim::FailsAt(start) => {
            // The proof that refuted the claim may be no method of the solver's, so a loss is read
            // off the claim itself.
            let is_claimed_to_win = loses.holds(&start) == Ok(false);
            let outcome = if is_claimed_to_win { Outcome::Loss } else { solver.outcome(&start) };
            Some(counterexample(solver, start, outcome))
        }
    };
    let subject = Subject::Claim(loses.text());
    let is_endless = count.is_none();
    Checked { subject, counterexample, checked: count.unwrap_or_default(), is_endless, limit: None }
}

/// Tests that `strategy` is right from each of the starts.
pub(crate) fn check_strategy(solver: &mut Solver, starts: &Starts, strategy: &Rules) -> Checked {
    let count = starts.count(solver.budget()).ok().filter(|_| !starts.is_open());
    let mut checked = Checked {
        subject: Subject::Strategy(strategy.clone()),
        counterexample: None,
        is_endless: count.is_none(),
        checked: count.unwrap_or_default(),
        limit: None,
    };
    match Checker::new(starts, Patience::Full).check(solver, strategy) {
        Verdict::Right => {}
        Verdict::Unknown { limit, starts } => {
            checked = Checked {
                limit: Some(limit),
                checked: starts.into(),
                is_endless: false,
                ..checked
            };
        }
        Verdict::Wrong { fault, is_smallest } => {
            checked.counterexample = Some(Counterexample {
                position: fault.position.clone(),
                outcome: fault.aim,
                refutation: fault.flaw.bad_move().cloned(),
                is_over: false,
                is_smallest,
                failure: Some(Box::new(fault.played_out(solver, strategy))),
            });
        }
    }
    checked
}

/// Whether the claim is proved within the solver's budget. Unlike [`check`], this spends nothing on
/// finding a counterexample.
pub(in crate::solve) fn proves(
    solver: &mut Solver,
    starts: &Starts,
    loses: &mut Condition,
) -> bool {
    let count = starts.count(solver.budget()).ok().filter(|_| !starts.is_open());
    if count.is_some_and(|count| count <= FEW_STARTS / 64) {
        return check_each(solver, starts, loses).holds() == Some(true);
    }
    check_all(solver, starts, loses.expr(), Patience::Brief.steps()) == Some(Claim::Holds)
}

/// Tests the claim against a proof for all the starts. `None` if there is no such proof.
fn check_all(solver: &mut Solver, starts: &Starts, claim: &Expr, steps: Steps) -> Option<Claim> {
    let is_claim = |formula: &Expr| starts.spelt(formula) == starts.spelt(claim);
    if let Some((rule, _)) = stated_rule(solver, starts)
        && rule.formula.as_ref().is_some_and(is_claim)
    {
        return Some(Claim::Holds);
    }
    let proved = ProvedOutcomes::prove(solver, starts, &Numeration::fitting([claim]), steps)?;
    let mut work = Work::new(&solver.budget().part(0.5).for_steps(steps));
    if let Some(tested) = proved.test(starts, claim, Outcome::Loss, &mut work) {
        return Some(tested);
    }
    // The claim's period may be too long for any automaton, and yet be the very one that was proved.
    let Outcomes::Axis(axis) = &proved.outcomes else { return None };
    let formulas = axis.formulas(&starts.ranges[axis.heap], Outcome::Loss)?;
    formulas.iter().any(is_claim).then_some(Claim::Holds)
}

/// Looks for a counterexample among ever more of an open range's lowest starts.
fn check_corners(solver: &mut Solver, starts: &Starts, loses: &mut Condition) -> Checked {
    let brief = solver.budget().for_steps(Patience::Full.steps() / 4);
    let mut checked = solver.within(brief, |solver| {
        let mut checked = check_each(solver, &starts.corner(1), loses);
        for count in std::iter::successors(Some(256), |count: &usize| count.checked_mul(4)) {
            if checked.holds() != Some(true) {
                break;
            }
            let larger = check_each(solver, &starts.corner(count), loses);
            checked = Checked { checked: checked.checked.max(larger.checked), ..larger };
        }
        checked
    });
    let Some(found) = &mut checked.counterexample else {
        return Checked {
            limit: Some(solver.budget().check().err().unwrap_or(Limit::Unproved)),
            ..checked
        };
    };
    // A counterexample with fewer stones may lie outside the corner. None of its heaps can be further
    // above its lowest size than all the heaps of this one are together.
    found.is_smallest = false;
    let mut within = starts.clone();
    let spare = found.position.stones() - starts.lowest().stones();
    for range in &mut within.ranges {
        range.high = (&range.low + &spare).min(range.high.clone());
    }
    let wider = check_each(solver, &within, loses);
    if wider.holds() == Some(false) { wider } else { Checked { limit: None, ..checked } }
}

/// The counterexample at `position`, as the smallest one.
fn counterexample(solver: &mut Solver, position: Position, outcome: Outcome) -> Counterexample {
    let is_over =
        matches!(solver.rules().ending(&position, &solver.budget().with_grace()), Ok(Some(_)));
    let refutation = match outcome {
        Outcome::Win | Outcome::Draw => solver.best_move(&position).ok().flatten(),
        Outcome::Loss | Outcome::Unknown => None,
    };
    Counterexample { position, outcome, refutation, is_over, is_smallest: true, failure: None }
}

/// A start at which the claim was found to be wrong.
struct Failure {
    stones: Int,
    position: Position,
    outcome: Outcome,
}

/// Why [`check_each`] stops before the last start.
enum Stop {
    /// No later start can have fewer stones than the counterexample that was found.
    Smallest,
    Limit(Limit),
}

/// Compares the claim with the outcome of each start.
fn check_each(solver: &mut Solver, starts: &Starts, loses: &mut Condition) -> Checked {
    let question = TableQuestion::outcomes(starts);
    let other_lows = starts.ranges[1..].iter().fold(Int::ZERO, |sum, range| sum + &range.low);
    let mut smallest: Option<Failure> = None;
    let mut checked = 0u64;
    let steps = loses.steps();
    let budget = solver.budget().clone();
    let mut meter = None;
    // The fewest stones of a start whose outcome is unknown.
    let mut fewest_unknown: Option<Int> = None;
    // The fewest stones that the present start or a later one can have.
    let mut fewest_later = Int::ZERO;
    let walked = visit(solver, &question, |row| {
        let heaps = &row.position.heaps;
        fewest_later = &heaps[0] + &other_lows;
        if smallest.as_ref().is_some_and(|found| fewest_later >= found.stones) {
            return Err(Stop::Smallest);
        }
        // The grace counts from the first row, as the search before it may use all the time.
        let meter = meter.get_or_insert_with(|| budget.with_grace().meter());
        let spilled: usize = heaps.iter().map(Int::spilled_bytes).sum();
        meter.spend(steps * (1 + spilled / 128)).map_err(Stop::Limit)?;
        let outcome = row.value.outcome;
        if outcome == Outcome::Unknown {
            let stones = row.position.stones();
            if fewest_unknown.as_ref().is_none_or(|fewest| stones < *fewest) {
                fewest_unknown = Some(stones);
            }
            return Ok(());
        }
        checked += 1;
        if loses.holds(&row.position).map_err(Stop::Limit)? != (outcome == Outcome::Loss) {
            let stones = row.position.stones();
            if smallest.as_ref().is_none_or(|found| stones < found.stones) {
                smallest =
                    Some(Failure { stones, position: Position::clone(&row.position), outcome });
            }
        }
        Ok(())
    });
    let limit = match walked {
        Ok(summary) => summary.limit,
        Err(Stop::Smallest) => None,
        Err(Stop::Limit(limit)) => Some(limit),
    };
    let counterexample = smallest.map(|Failure { stones, position, outcome }| {
        // A limit may have left a start with fewer stones unsolved, or not even reached.
        let is_smallest = fewest_unknown.is_none_or(|fewest| fewest >= stones)
            && (limit.is_none() || fewest_later >= stones);
        Counterexample { is_smallest, ..counterexample(solver, position, outcome) }
    });
    Checked {
        subject: Subject::Claim(loses.text()),
        counterexample,
        checked: checked.into(),
        is_endless: false,
        limit,
    }
}
