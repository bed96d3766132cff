//! Tests of the number of stones, for a [`Target`](super::Target) in a game on one heap.

use crate::Int;
use crate::rules::{Arithmetic, Comparison, Expr, Item, Var};
use crate::solve::queries::pattern::{Membership, Run, among};

const STONES: Expr = Expr::Var(Var::Total);

/// The `sizes` must be in rising order.
pub fn one_of(sizes: &[Int]) -> Expr {
    among(STONES, sizes.to_vec(), Membership::In)
}

pub fn between(low: &Int, high: &Int) -> Expr {
    let range = Item::Range(Expr::Number(low.clone()), Expr::Number(high.clone()));
    Expr::In(Box::new(STONES), vec![range])
}

pub fn at_least(low: &Int) -> Expr {
    STONES.is(Comparison::AtLeast, Expr::Number(low.clone()))
}

/// The `remainders` must be in rising order.
pub fn with_remainder(modulus: &Int, remainders: &[Int]) -> Expr {
    among(
        STONES.with(Arithmetic::Modulo, Expr::Number(modulus.clone())),
        remainders.to_vec(),
        Membership::In,
    )
}

pub fn in_run(run: &Run) -> Expr {
    let remainders: Vec<Int> = run.remainders.iter().map(|&rest| rest.into()).collect();
    let within = match &run.to {
        Some(to) => between(&run.from, to),
        None => at_least(&run.from),
    };
    Expr::And(vec![within, with_remainder(&run.period.into(), &remainders)])
}
