//! Constant bounds on the members of a set, to tell whether they are few enough to list.

use crate::Int;
use crate::rules::syntax::{Arithmetic, Comparison, Expr, Function, Item, MoveKind, MoveRule, Var};

/// A clause's loops are unrolled into at most this many cases.
pub(super) const MAX_UNROLLED: i64 = 256;

/// Which kind of bound is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Lower,
    Upper,
}

impl Side {
    fn opposite(self) -> Side {
        match self {
            Side::Lower => Side::Upper,
            Side::Upper => Side::Lower,
        }
    }
}

/// A constant lower or upper bound on `expr`, if one is easy to see. The variables must be natural
/// numbers.
pub(super) fn bound(expr: &Expr, side: Side) -> Option<Int> {
    if let Some(value) = expr.constant() {
        return Some(value);
    }
    match expr {
        Expr::Var(_) if side == Side::Lower => Some(Int::ZERO),
        Expr::Negate(inner) => Some(-&bound(inner, side.opposite())?),
        Expr::Call(function @ (Function::Min | Function::Max), parts) => {
            let bounds: Vec<_> = parts.iter().filter_map(|part| bound(part, side)).collect();
            let has_all = bounds.len() == parts.len();
            // One bounded argument is enough to bound a minimum from above, or a maximum from
            // below.
            match function {
                Function::Min if has_all || side == Side::Upper => bounds.into_iter().min(),
                Function::Max if has_all || side == Side::Lower => bounds.into_iter().max(),
                _ => None,
            }
        }
        Expr::Chain(first, rest) => {
            // A `%` bounds the value even if nothing before it does, so `None` does not end the
            // loop.
            let mut so_far = bound(first, side);
            for (op, right) in rest {
                so_far = operation_bound(so_far, *op, right, side);
            }
            so_far
        }
        _ => None,
    }
}

/// A bound on `x op right`, where `left` is the bound on `x`, if it has one.
fn operation_bound(left: Option<Int>, op: Arithmetic, right: &Expr, side: Side) -> Option<Int> {
    let positive = || right.constant().filter(|value| *value > 0);
    let result = match op {
        Arithmetic::Plus => left? + bound(right, side)?,
        Arithmetic::Minus => left? - bound(right, side.opposite())?,
        Arithmetic::Times => left? * positive()?,
        Arithmetic::Over => left? / positive()?,
        Arithmetic::Modulo => {
            let modulus = positive()?;
            if side == Side::Upper { modulus - 1 } else { Int::ZERO }
        }
    };
    if result.is_too_long() { None } else { Some(result) }
}

/// A constant that the guard keeps the variable `k` from exceeding, as in `k <= 3`.
pub(super) fn ceiling(guard: Option<&Expr>, k: Var) -> Option<Int> {
    let limit = |test: Expr| match test.as_test()? {
        (Expr::Var(var), Comparison::Less | Comparison::AtMost | Comparison::Equal, limit)
        | (limit, Comparison::Greater | Comparison::AtLeast, Expr::Var(var))
            if *var == k =>
        {
            limit.constant()
        }
        _ => None,
    };
    guard?.conjuncts().into_iter().filter_map(limit).min()
}

/// The ends of a run of at most `most` numbers that holds all the entry's members, leaving aside
/// any above `ceiling`. `None` if no such run is found.
pub(super) fn short_run(item: &Item, ceiling: Option<Int>, most: i64) -> Option<(Int, Int)> {
    let (low, high) = match item.ends() {
        Some((low, high)) => (bound(low, Side::Lower)?, bound(high, Side::Upper)),
        None => (Int::ONE, None),
    };
    let high = high.into_iter().chain(ceiling).min()?;
    (&high - &low < most).then_some((low, high))
}

/// Whether the clause sets `prev` to one of a few constants.
pub(super) fn has_few_amounts(rule: &MoveRule) -> bool {
    let MoveKind::Short(_, set) = &rule.kind else { return true };
    let ceiling = ceiling(rule.guard.as_ref(), Var::Local(1));
    set.iter()
        .flat_map(Item::included)
        .all(|item| short_run(item, ceiling.clone(), MAX_UNROLLED).is_some())
}
