//! The rule that a player needs: one for the positions in which the game goes on.

use super::bounds::Bounds;
use super::{Described, ProvedOutcomes, describe, stated_rule};
use crate::rules::{Arithmetic, Comparison, Expr, HeapRange, Item};
use crate::solve::methods::automata::Numeration;
use crate::solve::queries::table::Starts;
use crate::solve::{Patience, Solver};
use crate::{Int, Position};

/// With no proof for every size, one heap's rule is checked size by size. That goes at least up to
/// this size, so that the rule does not fit by chance.
const LEAST_CHECKED: i64 = 1000;
/// No rule is checked on more sizes than this.
const MOST_CHECKED: i64 = 5000;

/// A proved rule for which positions lose, among those like a given one.
#[derive(Clone, Debug)]
pub(crate) struct LiveRule {
    pub described: Described,
    /// The sizes that the rule is about. Beyond them it may be false.
    pub bounds: Bounds,
    /// The rule has no proof for every size, and was only checked up to the end of the bounds.
    pub is_only_checked: bool,
    /// It is proved that play within the bounds cannot go on for ever.
    pub always_ends: bool,
}

impl LiveRule {
    /// The sizes of the heap, where there is only one.
    pub fn sizes(&self) -> Option<&HeapRange> {
        (self.described.names.len() == 1).then_some(&self.bounds.sizes)
    }

    /// Whether the rule says anything about these heaps.
    pub fn covers(&self, heaps: &[Int]) -> bool {
        let HeapRange { low, high } = &self.bounds.sizes;
        heaps.len() == self.described.names.len()
            && heaps.iter().all(|heap| low <= heap && heap <= high)
    }

    /// The modulus and the remainders, if one heap loses exactly at those.
    pub fn remainders(&self) -> Option<(Int, Vec<Int>)> {
        let constant =
            |item: &Item| if let Item::One(rest) = item { rest.constant() } else { None };
        self.sizes()?;
        let formula = self.described.loses.as_ref()?;
        let (rest, values) = match formula {
            Expr::In(rest, items) => {
                (rest.as_ref(), items.iter().map(constant).collect::<Option<_>>()?)
            }
            test => match test.as_test()? {
                (rest, Comparison::Equal, value) => (rest, vec![value.constant()?]),
                _ => return None,
            },
        };
        let (Expr::Var(_), Arithmetic::Modulo, modulus) = rest.as_operation()? else { return None };
        Some((modulus.constant()?, values))
    }

    /// The remainder on division by `modulus`, if one heap loses exactly at that and never draws.
    /// Among few sizes, the formula may be a list that does not show it.
    pub fn only_remainder(&self, modulus: &Int) -> Option<Int> {
        let losses = &self.described.first_losses;
        let sizes = self.sizes()?;
        if self.described.draws.exist() {
            return None;
        }
        let rest = losses.first()?.first()? % modulus;
        let first = &sizes.low + (&rest - &sizes.low) % modulus;
        let expected =
            (0..Described::FIRST_LOSSES as i64).map(|count| vec![&first + modulus * count]);
        let is_listed = losses.len() < Described::FIRST_LOSSES
            && sizes.len() <= LEAST_CHECKED
            && expected.take_while(|size| size[0] <= sizes.high).eq(losses.iter().cloned());
        (is_listed || self.remainders() == Some((modulus.clone(), vec![rest.clone()])))
            .then_some(rest)
    }

    /// Whether the rule can be said in one short clause, with no list of sizes or cases.
    pub fn is_simple(&self) -> bool {
        let Described { loses, theorem, names, draws, .. } = &self.described;
        let is_list = |formula: &Expr| match formula {
            Expr::In(size, items) => matches!(**size, Expr::Var(_)) && items.len() > 1,
            other => matches!(other, Expr::Or(_)),
        };
        let is_short = |formula: &Expr| {
            !is_list(formula)
                && formula.text(names).len() <= 32
                && Described::verdict(formula).is_none()
        };
        !draws.exist() && (theorem.is_some() || loses.as_ref().is_some_and(is_short))
    }
}

/// The rule for positions within `bounds` that have as many heaps as this one and have its
/// context, if one is proved with that `patience`.
pub(crate) fn live_rule(
    solver: &mut Solver,
    position: &Position,
    mut bounds: Bounds,
    patience: Patience,
) -> Option<LiveRule> {
    let within = |bounds: &Bounds| Starts {
        context: position.context.clone(),
        ..Starts::new(vec![bounds.sizes.clone(); position.heaps.len()])
    };
    let all = within(&bounds);
    // A theorem, stretches and an automaton each rest on a proof that play ends.
    let has_proof = stated_rule(solver, &all).is_some()
        || ProvedOutcomes::prove(solver, &all, &Numeration::ALL, patience.steps()).is_some();
    let is_only_checked = !has_proof && bounds.sizes.end().is_none();
    if !has_proof {
        let [heap] = position.heaps() else { return None };
        if is_only_checked && solver.rules().meaning().never_grows {
            bounds.sizes.high = heap.clone().max(LEAST_CHECKED.into());
        }
        if bounds.sizes.len() > MOST_CHECKED {
            return None;
        }
    }
    let always_ends = has_proof || solver.rules().always_takes() || solver.rules().always_adds();
    let described = describe(solver, &within(&bounds), patience);
    described.proved.then_some(LiveRule { described, bounds, is_only_checked, always_ends })
}
