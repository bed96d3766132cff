//! Testing a claim about which starts lose.

use super::{Starts, TableQuestion, visit};
use crate::rules::Expr;
use crate::rules::condition::Condition;
use crate::solve::Patience;
use crate::solve::Solver;
use crate::solve::answer::Outcome;
use crate::solve::methods::automata::Numeration;
use crate::solve::plan::{price_of_visits, worth_sparing};
use crate::solve::queries::pattern::{Claim, Outcomes, ProvedOutcomes, stated_rule};
use crate::{Int, Limit, Move, Position, Steps, Work};

/// Up to this many starts are as quickly checked one by one.
const FEW_STARTS: i64 = 1 << 18;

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
    /// The game is over there. Otherwise only a limit can leave the refutation out.
    pub(crate) is_over: bool,
    /// It is proved that the claim holds at every start with fewer stones.
    pub(crate) is_smallest: bool,
}

/// What the test of a claim found.
#[derive(Clone, Debug)]
pub struct Checked {
    /// The one with the fewest stones, and the earliest of those, among the starts that were solved.
    pub counterexample: Option<Counterexample>,
    /// The starts whose outcome was proved and compared. It is 0 if they are endlessly many.
    pub checked: Int,
    /// The answer is about all the starts of an open range.
    pub(crate) is_endless: bool,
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
            Some(counterexample(solver, start, outcome, true))
        }
    };
    let claim = loses.text();
    let is_endless = count.is_none();
    Checked { claim, counterexample, checked: count.unwrap_or_default(), is_endless, limit: None }
}

/// Tests the claim against a proof for all the starts. `None` if there is no such proof.
fn check_all(solver: &mut Solver, starts: &Starts, claim: &Expr, steps: Steps) -> Option<Claim> {
    let is_claim = |formula: Option<Expr>| {
        formula.is_some_and(|known| starts.spelt(&known) == starts.spelt(claim))
    };
    if stated_rule(solver, starts).is_some_and(|(rule, _)| is_claim(rule.formula)) {
        return Some(Claim::Holds);
    }
    let proved = ProvedOutcomes::prove(solver, starts, &Numeration::fitting([claim]), steps)?;
    let work = &mut Work::new(&solver.budget().part(0.5).for_steps(steps));
    proved.test(starts, claim, Outcome::Loss, work).or_else(|| {
        // A period may be too long for any automaton, and yet be the very one that was proved.
        let Outcomes::Axis(axis) = &proved.outcomes else { return None };
        let formulas = axis.formulas(&starts.ranges[axis.heap], Outcome::Loss)?;
        formulas.into_iter().map(Some).any(is_claim).then_some(Claim::Holds)
    })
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
    // One with fewer stones may lie beside the corner, but not beyond the spare stones of this one.
    found.is_smallest = false;
    let mut within = starts.clone();
    let spare = found.position.stones() - starts.lowest().stones();
    within
        .ranges
        .iter_mut()
        .for_each(|range| range.high = (&range.low + &spare).min(range.high.clone()));
    Some(check_each(solver, &within, loses))
        .filter(|all| all.holds() == Some(false))
        .unwrap_or(Checked { limit: None, ..checked })
}

fn counterexample(
    solver: &mut Solver,
    position: Position,
    outcome: Outcome,
    is_smallest: bool,
) -> Counterexample {
    let is_over =
        matches!(solver.rules().ending(&position, &solver.budget().with_grace()), Ok(Some(_)));
    let refutation = match outcome {
        Outcome::Win | Outcome::Draw => solver.best_move(&position).ok().flatten(),
        Outcome::Loss | Outcome::Unknown => None,
    };
    Counterexample { position, outcome, refutation, is_over, is_smallest }
}

fn check_each(solver: &mut Solver, starts: &Starts, loses: &mut Condition) -> Checked {
    let question = TableQuestion::outcomes(starts);
    let lows = &starts.ranges[1..].iter().fold(Int::ZERO, |sum, range| sum + &range.low);
    let mut smallest = None::<(Int, Position, Outcome)>;
    let mut checked = 0u64;
    let steps = loses.steps();
    let budget = solver.budget().clone();
    let mut meter = None;
    // The fewest stones of a start that is unknown, or may be: the walk can stop at a limit.
    let mut fewest_unknown = None::<Int>;
    let mut fewest_later = Int::ZERO;
    // The walk ends with `None` once no later start can have fewer stones.
    let walked = visit(solver, &question, |row| {
        let heaps = &row.position.heaps;
        fewest_later = &heaps[0] + lows;
        if smallest.as_ref().is_some_and(|(stones, ..)| fewest_later >= *stones) {
            return Err(None);
        }
        // The grace counts from the first row, as the search before it may use all the time.
        let meter = meter.get_or_insert_with(|| budget.with_grace().meter());
        let spilled: usize = heaps.iter().map(Int::spilled_bytes).sum();
        meter.spend(steps * (1 + spilled / 128)).map_err(Some)?;
        let outcome = row.value.outcome;
        if outcome == Outcome::Unknown {
            let stones = row.position.stones();
            fewest_unknown = fewest_unknown.take().into_iter().chain([stones]).min();
            return Ok(());
        }
        checked += 1;
        if loses.holds(&row.position).map_err(Some)? != (outcome == Outcome::Loss) {
            let stones = row.position.stones();
            if smallest.as_ref().is_none_or(|(fewest, ..)| stones < *fewest) {
                smallest = Some((stones, Position::clone(&row.position), outcome));
            }
        }
        Ok(())
    });
    let limit = walked.map_or_else(|limit| limit, |summary| summary.limit);
    let unseen = fewest_unknown.into_iter().chain(limit.map(|_| fewest_later)).min();
    let counterexample = smallest.map(|(stones, position, outcome)| {
        let is_smallest = unseen.is_none_or(|fewest| fewest >= stones);
        counterexample(solver, position, outcome, is_smallest)
    });
    Checked {
        claim: loses.text(),
        counterexample,
        checked: checked.into(),
        is_endless: false,
        limit,
    }
}
