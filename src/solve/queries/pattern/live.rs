//! The rule that a player needs: one for the positions in which the game goes on.

use super::bounds::Bounds;
use super::{Described, ProvedOutcomes, describe, stated_rule};
use crate::rules::{Arithmetic, Expr, HeapRange};
use crate::solve::methods::automata::Numeration;
use crate::solve::{Patience, Solver};
use crate::{Int, Position};

/// With no proof for every size, a rule needs each of its sizes solved. They may be this many.
const MOST_SOLVED: i64 = 5000;

/// A proved rule for which positions lose, among those like a given one.
#[derive(Clone, Debug)]
pub(crate) struct LiveRule {
    pub described: Described,
    /// The sizes that the rule is about. Beyond them it may be false.
    pub bounds: Bounds,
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

    /// The modulus, if one heap loses exactly at some remainders.
    pub fn modulus(&self) -> Option<Int> {
        let test = self
            .described
            .loses
            .as_ref()
            .filter(|test| matches!(test, Expr::In(..) | Expr::Compare(..)))?;
        let (Expr::Var(_), Arithmetic::Modulo, modulus) =
            test.operands().first()?.as_operation()?
        else {
            return None;
        };
        self.sizes().and(modulus.constant())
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
    bounds: Bounds,
    patience: Patience,
) -> Option<LiveRule> {
    let all = bounds.starts_like(position);
    let has_proof = stated_rule(solver, &all).is_some()
        || ProvedOutcomes::prove(solver, &all, &Numeration::ALL, patience.steps()).is_some();
    if !has_proof && (position.heaps.len() > 1 || bounds.sizes.len() > MOST_SOLVED) {
        return None;
    }
    let described = describe(solver, &all, patience);
    described.proved.then_some(LiveRule { described, bounds })
}
