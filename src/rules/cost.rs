//! Estimates how expensive rules are to evaluate.
//!
//! The budget reads the clock once in a fixed number of steps. Rules that are slow to evaluate must
//! count more steps for each move, or a timeout would be noticed late.

use super::syntax::{Expr, Family, Function, Item, MoveRule, Syntax};

/// How many operations on machine words count as one step of the budget.
const OPERATIONS_PER_STEP: usize = 64;
/// The cost of a power, a gcd, a primality test or a factoring, each of which can take
/// milliseconds.
const EXPENSIVE: usize = 64 * OPERATIONS_PER_STEP;

/// The cost of an expression, in operations on machine words.
fn cost(expr: &Expr) -> usize {
    1 + match expr {
        Expr::Number(number) => number.spilled_bytes(),
        Expr::Var(_) => 0,
        Expr::Negate(inner) | Expr::Not(inner) => cost(inner),
        Expr::Power(base, exponent) => EXPENSIVE + cost(base) + cost(exponent),
        Expr::Chain(first, rest) => cost(first) + total_cost(rest.iter().map(|(_, e)| e)),
        Expr::Compare(first, rest) => cost(first) + total_cost(rest.iter().map(|(_, e)| e)),
        Expr::Call(Function::Gcd | Function::Prime | Function::Digitsum, parts) => {
            EXPENSIVE + total_cost(parts)
        }
        Expr::In(member, set) => {
            let named_sets =
                set.iter().flat_map(Item::parts).filter(|item| item.ends().is_none()).count();
            named_sets * EXPENSIVE + cost(member) + total_cost(set.iter().flat_map(Item::exprs))
        }
        Expr::And(parts) | Expr::Or(parts) | Expr::Call(_, parts) => total_cost(parts),
    }
}

fn total_cost<'a>(parts: impl IntoIterator<Item = &'a Expr>) -> usize {
    parts.into_iter().map(cost).sum()
}

impl Expr {
    /// A rough upper bound on the steps that one evaluation takes.
    pub fn steps(&self) -> usize {
        1 + cost(self) / OPERATIONS_PER_STEP
    }
}

impl Syntax {
    /// A rough upper bound on the steps that it takes to find one move.
    pub(super) fn steps(&self) -> usize {
        let items = self.moves.iter().flat_map(MoveRule::sets).flatten().flat_map(Item::parts);
        let families = items.map(|item| match item {
            Item::Family(Family::Any | Family::Odd | Family::Even | Family::Squares) => 1,
            Item::Family(_) => EXPENSIVE,
            Item::One(_) | Item::Range(..) | Item::Powers(_) | Item::Except(..) => 0,
        });
        1 + (families.sum::<usize>() + total_cost(self.exprs())) / OPERATIONS_PER_STEP
    }
}
