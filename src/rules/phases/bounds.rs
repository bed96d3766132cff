//! Constant bounds on the members of a set, to tell whether they are few enough to list.

use crate::Int;
use crate::rules::syntax::{Arithmetic, Comparison, Expr, Function, Item, MoveKind, MoveRule, Var};

/// A clause's loops are unrolled into at most this many cases.
pub(super) const MOST_UNROLLED: i64 = 256;

/// A constant that `expr` never exceeds if `is_upper`, and else one that it is never below.
/// Its variables must be natural numbers.
pub(super) fn bound(expr: &Expr, is_upper: bool) -> Option<Int> {
    let least = Iterator::min;
    let most = Iterator::max;
    match expr {
        _ if let Some(value) = expr.constant() => Some(value),
        Expr::Var(_) => (!is_upper).then_some(Int::ZERO),
        Expr::Negate(inner) => Some(-&bound(inner, !is_upper)?),
        // One bounded argument is enough to bound a minimum from above, or a maximum from below.
        Expr::Call(function @ (Function::Min | Function::Max), parts) => {
            let bounds: Vec<_> = parts.iter().filter_map(|part| bound(part, is_upper)).collect();
            let is_min = *function == Function::Min;
            if is_min != is_upper && bounds.len() != parts.len() {
                return None;
            }
            (if is_min { least } else { most })(bounds.into_iter())
        }
        Expr::Chain(first, rest) => {
            rest.iter().fold(bound(first, is_upper), |left, (op, right)| {
                let positive = || right.constant().filter(|value| *value > 0);
                let result = match op {
                    Arithmetic::Plus => left? + bound(right, is_upper)?,
                    Arithmetic::Minus => left? - bound(right, !is_upper)?,
                    Arithmetic::Times => left? * positive()?,
                    Arithmetic::Over => left? / positive()?,
                    Arithmetic::Modulo => {
                        positive().map(|m| if is_upper { m - 1 } else { Int::ZERO })?
                    }
                };
                (!result.is_too_long()).then_some(result)
            })
        }
        _ => None,
    }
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

/// The ends of a run of at most `most` numbers that has all the entry's members up to `ceiling`.
pub(super) fn few(item: &Item, ceiling: Option<Int>, most: i64) -> Option<(Int, Int)> {
    let (low, high) = match item.ends() {
        Some((low, high)) => (bound(low, false)?, bound(high, true)),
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
        .flat_map(|item| item.sides().0)
        .all(|item| few(item, ceiling.clone(), MOST_UNROLLED).is_some())
}
