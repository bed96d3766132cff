//! How dear rules are to evaluate, so that the clock is read often enough between their moves.

use super::syntax::{Expr, Family, Function, Item, MoveRule, Syntax};

/// Operations on words that count as one of the budget's small steps.
const A_STEP: usize = 64;
/// A power, a gcd, a primality test or a factoring can take milliseconds.
const DEAR: usize = 64 * A_STEP;

fn of_expr(expr: &Expr) -> usize {
    1 + match expr {
        Expr::Number(number) => number.spilled_bytes(),
        Expr::Var(_) => 0,
        Expr::Negate(inner) | Expr::Not(inner) => of_expr(inner),
        Expr::Power(base, exponent) => DEAR + of_expr(base) + of_expr(exponent),
        Expr::Chain(first, rest) => of_expr(first) + of_all(rest.iter().map(|(_, e)| e)),
        Expr::Compare(first, rest) => of_expr(first) + of_all(rest.iter().map(|(_, e)| e)),
        Expr::Call(Function::Gcd | Function::Prime | Function::Digitsum, parts) => {
            DEAR + of_all(parts)
        }
        Expr::In(member, set) => {
            let words =
                set.iter().flat_map(Item::parts).filter(|item| item.ends().is_none()).count();
            words * DEAR + of_expr(member) + of_all(set.iter().flat_map(Item::exprs))
        }
        Expr::And(parts) | Expr::Or(parts) | Expr::Call(_, parts) => of_all(parts),
    }
}

fn of_all<'a>(parts: impl IntoIterator<Item = &'a Expr>) -> usize {
    parts.into_iter().map(of_expr).sum()
}

impl Expr {
    /// At most about this many small steps evaluate the expression.
    pub fn steps(&self) -> usize {
        1 + of_expr(self) / A_STEP
    }
}

impl Syntax {
    /// At most about this many small steps find one move.
    pub(super) fn steps(&self) -> usize {
        let items = self.moves.iter().flat_map(MoveRule::sets).flatten().flat_map(Item::parts);
        let families = items.map(|item| match item {
            Item::Family(Family::Any | Family::Odd | Family::Even | Family::Squares) => 1,
            Item::Family(_) => DEAR,
            Item::One(_) | Item::Range(..) | Item::Powers(_) | Item::Except(..) => 0,
        });
        1 + (families.sum::<usize>() + of_all(self.exprs())) / A_STEP
    }
}
