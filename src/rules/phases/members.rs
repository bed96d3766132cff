//! Membership in one entry of a set, as formulas. These must agree with `amounts.rs`.

use crate::rules::syntax::Arithmetic::{Modulo, Over};
use crate::rules::syntax::Comparison::{AtLeast, AtMost, Equal, Unequal};
use crate::rules::syntax::{Expr, Family, Item};

/// The conditions under which `k` is a member of `item`, where a family stops at `heap`. `None` if
/// no formula says that.
pub(in crate::rules) fn membership(item: &Item, k: &Expr, heap: &Expr) -> Option<Vec<Expr>> {
    let within = |low: &Expr, high: &Expr| {
        vec![Expr::test((k, AtLeast, low)), Expr::test((k, AtMost, high))]
    };
    let parity = |rest| k.clone().with(Modulo, Expr::number(2)).is(Equal, Expr::number(rest));
    let divides = || heap.clone().with(Modulo, k.clone()).is(Equal, Expr::number(0));
    let test = match item {
        Item::One(only) => return Some(within(only, only)),
        Item::Range(low, high) => return Some(within(low, high)),
        Item::Family(Family::Digits) | Item::Except(..) => return None,
        Item::Family(Family::Any) => None,
        Item::Family(Family::All) => Some(Expr::test((k, AtLeast, heap))),
        Item::Family(Family::Odd) => Some(parity(1)),
        Item::Family(Family::Even) => Some(parity(0)),
        Item::Family(
            Family::Squares | Family::Primes | Family::PrimePowers | Family::Fibonacci,
        )
        | Item::Powers(_) => Some(Expr::In(Box::new(k.clone()), vec![item.clone()])),
        Item::Family(Family::Divisors) => Some(divides()),
        Item::Family(Family::OddDivisors) => Some(Expr::And(vec![divides(), parity(1)])),
        Item::Family(Family::ProperDivisors) => {
            Some(Expr::And(vec![divides(), Expr::test((k, Unequal, heap))]))
        }
    };
    Some(within(&Expr::number(1), heap).into_iter().chain(test).collect())
}

/// The decimal digit of `heap` at this place, counted from 0 at the right.
pub(super) fn digit(heap: &Expr, place: u32) -> Expr {
    heap.clone().with(Over, Expr::number(10i64.pow(place))).with(Modulo, Expr::number(10))
}

/// The condition under which `k` is not a member of `item`.
///
/// `None` if the entry may be undefined. An undefined entry leaves nothing out, but an undefined
/// condition would make the move illegal.
pub(in crate::rules) fn exclusion(item: &Item, k: &Expr, heap: &Expr) -> Option<Expr> {
    if !item.exprs().all(|expr| matches!(expr, Expr::Var(_)) || expr.constant().is_some()) {
        return None;
    }
    Some(Expr::Not(Box::new(Expr::And(membership(item, k, heap)?))))
}
