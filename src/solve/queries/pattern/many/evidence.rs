//! Fits a formula for any number of heaps, and tests it against what is known.

use super::sample::{MOST_HEAPS, Sample};
use super::{ManyStarts, terms};
use crate::rules::condition::{Condition, Heaps};
use crate::rules::{Comparison, Expr, Var};
use crate::solve::methods::many_heaps::{HeapAutomaton, Oracle};
use crate::solve::queries::pattern::formula::{Example, fit};
use crate::solve::queries::pattern::{Draws, MOST_REFUTED, Term, Tested};
use crate::{Int, Outcome, Position, Rules, Work};

/// The longest formula that is searched for, in characters. A long one fits a sample too easily to be
/// believed without a proof.
const LONGEST_PROVED: usize = 80;
const LONGEST_OBSERVED: usize = 48;
/// How many starts are taken for each number of heaps. A proof adds those that refute a formula.
const BESIDE_A_PROOF: usize = 130;
const WITHOUT_A_PROOF: usize = 500;

/// What a formula must agree with.
pub(in crate::solve) struct Evidence<'a> {
    starts: &'a ManyStarts,
    /// Without it, a formula need only fit the sample.
    proof: Option<&'a HeapAutomaton>,
    pub sample: Sample,
}

impl<'a> Evidence<'a> {
    pub(super) fn proved(
        rules: &Rules,
        starts: &'a ManyStarts,
        proof: &'a HeapAutomaton,
        work: &mut Work,
    ) -> Evidence<'a> {
        let sample =
            Sample::new(rules, starts, BESIDE_A_PROOF, &mut |start, _| proof.outcome(start), work);
        Evidence { starts, proof: Some(proof), sample }
    }

    /// The search for the sample gets half of the `work`.
    pub fn observed(rules: &Rules, starts: &'a ManyStarts, work: &mut Work) -> Evidence<'a> {
        let budget = work.meter.budget();
        let half = budget.part(0.5).for_steps(budget.steps_left() / 2);
        let mut oracle = Oracle::new(rules, &half);
        let judge = &mut |start: &Position, work: &mut Work| oracle.outcome(start, work);
        Evidence {
            starts,
            proof: None,
            sample: Sample::new(rules, starts, WITHOUT_A_PROOF, judge, &mut Work::new(&half)),
        }
    }

    /// The shortest formula that was found for the starts with `outcome`. With a proof, it is proved too.
    pub(super) fn formula(&mut self, outcome: Outcome, work: &mut Work) -> Option<Expr> {
        let Some(proof) = self.proof else { return self.observed_formula(outcome, work) };
        let terms = terms::regular();
        for _ in 0..MOST_REFUTED {
            let formula = self.fitted(&terms, &self.sample.rows, outcome, LONGEST_PROVED, work)?;
            let Tested::FailsAt(start) = self.test(&formula, outcome, work)? else {
                return Some(formula);
            };
            self.sample.rows.push((start.clone(), proof.outcome(&start)?));
        }
        None
    }

    /// The formula is fitted to the starts with few heaps, and must then foretell the long ones. If it were
    /// fitted to those too, nothing would show that it goes on to hold for more heaps.
    fn observed_formula(&self, outcome: Outcome, work: &mut Work) -> Option<Expr> {
        if !self.sample.is_telling(self.starts) {
            return None;
        }
        let mut terms = terms::regular();
        terms.extend(terms::others());
        let rows = self.sample.rows.iter().cloned();
        let (short, long): (Vec<_>, Vec<_>) =
            rows.partition(|(start, _)| start.heaps.len() <= MOST_HEAPS);
        let formula = self.fitted(&terms, &short, outcome, LONGEST_OBSERVED, work)?;
        let mut claim = Condition::new(formula.clone(), Vec::new());
        let foretells =
            long.iter().all(|(start, found)| claim.holds(start) == Ok(*found == outcome));
        foretells.then_some(formula)
    }

    fn fitted(
        &self,
        terms: &[Term],
        rows: &[(Position, Outcome)],
        outcome: Outcome,
        longest: usize,
        work: &mut Work,
    ) -> Option<Expr> {
        let example = |(start, found): &(Position, Outcome)| {
            Some(Example { heaps: Heaps::new(start)?, is_wanted: *found == outcome })
        };
        let examples: Vec<Example> = rows.iter().map(example).collect::<Option<_>>()?;
        Some(tidied(&fit(terms, &examples, &[], longest, work)?, &self.starts.sizes.low))
    }

    /// `None` without a proof, or if that cannot tell.
    fn test(&self, claim: &Expr, outcome: Outcome, work: &mut Work) -> Option<Tested> {
        self.proof?.test(self.starts, &Expr::number(1), claim, outcome, work)
    }

    pub(super) fn draws(&mut self, work: &mut Work) -> Draws {
        let is_drawn = |(start, outcome): &(Position, Outcome)| {
            *outcome == Outcome::Draw && self.starts.has(start)
        };
        // The formula 0 claims that no start is drawn.
        let exist = self.sample.rows.iter().any(is_drawn)
            || matches!(self.test(&Expr::number(0), Outcome::Draw, work), Some(Tested::FailsAt(_)));
        if exist {
            self.formula(Outcome::Draw, work).map_or(Draws::Sometimes, Draws::When)
        } else {
            Draws::Never
        }
    }

    /// Adds a start at which `formula` is proved to be wrong about who loses.
    pub(super) fn refute(&mut self, formula: &Expr, start: Position) {
        let is_claimed = Condition::new(formula.clone(), Vec::new()).holds(&start) == Ok(true);
        self.sample.rows.push((start, if is_claimed { Outcome::Win } else { Outcome::Loss }));
    }
}

/// The same condition on heaps of at least `least`, as a person would write it.
fn tidied(formula: &Expr, least: &Int) -> Expr {
    use Comparison::{AtLeast, Greater, Less, Unequal};
    if let Expr::And(parts) = formula {
        let mut parts: Vec<Expr> = parts.iter().map(|part| tidied(part, least)).collect();
        // What the heaps must be comes before what their remainders must be.
        parts.sort_by_key(|part| part.text(&[]).contains('%'));
        return Expr::And(parts);
    }
    let smallest = Expr::Var(Var::Smallest);
    match (formula, formula.as_test()) {
        // A bare 0 or 1 would look like a slip.
        (Expr::Number(holds), _) => {
            Expr::Var(Var::Total).is(if holds.is_zero() { Less } else { AtLeast }, Expr::number(0))
        }
        (Expr::Or(_), _) => formula.with_operands(&|part| tidied(part, least)),
        (_, Some((left, Unequal, Expr::Number(size)))) if *left == smallest && size == least => {
            smallest.is(Greater, Expr::Number(size.clone()))
        }
        (_, Some((left, AtLeast, Expr::Number(bound)))) if *bound == 1 => {
            left.clone().is(Unequal, Expr::number(0))
        }
        _ => formula.clone(),
    }
}
