//! Two heaps that lose while they are close together, where every move pulls them too far apart.

use super::field::Field;
use super::{Invariant, Why};
use crate::rules::{Arithmetic, Comparison, Expr, Function};
use crate::solve::Solver;
use crate::{Int, Work};

/// The heaps at which the bound and the changes are read off, before they are proved.
const SAMPLED_SIZE: i64 = 24;
const MOST_SAMPLED_MOVES: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Difference {
    /// The mover loses exactly when the heaps differ by at most this much.
    pub bound: Int,
    /// Every move changes the first heap less the second by a multiple of `step`, and by at least
    /// `least` one way or the other. That is over twice the bound.
    pub step: Int,
    pub least: Int,
}

fn gap(heaps: &[Expr]) -> Expr {
    heaps[0].clone().with(Arithmetic::Minus, heaps[1].clone())
}

fn abs(value: Expr) -> Expr {
    Expr::Call(Function::Abs, vec![value])
}

pub(super) fn find(solver: &mut Solver, field: &Field, work: &mut Work) -> Option<Invariant> {
    if field.heap_count != 2 {
        return None;
    }
    let apart = |gap: i64| vec![Int::small(SAMPLED_SIZE), Int::small(SAMPLED_SIZE + gap)];
    let losses = field.losses(solver, (0..SAMPLED_SIZE).map(apart), work);
    let bound = Int::from(losses.iter().position(|&loses| !loses)?.checked_sub(1)?);

    let sampled = field.position(apart(0));
    let moves = solver.rules().moves(&sampled, MOST_SAMPLED_MOVES, work.meter.budget()).ok()?;
    let changes: Vec<Int> = moves
        .iter()
        .map(|played| sampled.after(played).heaps)
        .map(|left| (&left[0] - &left[1]).abs())
        .collect();
    let least = changes.iter().min()?.clone();
    let step = changes.iter().fold(Int::ZERO, |step, change| step.gcd(change));
    if least <= &bound * 2 {
        return None;
    }
    let changes_enough = |before: &[Expr], after: &[Expr]| {
        let change = gap(after).with(Arithmetic::Minus, gap(before));
        let remainder = change.clone().with(Arithmetic::Modulo, Expr::Number(step.clone()));
        Expr::And(vec![
            abs(change).is(Comparison::AtLeast, Expr::Number(least.clone())),
            remainder.is(Comparison::Equal, Expr::number(0)),
        ])
    };
    let heaps = [Expr::local(0), Expr::local(1)];
    let rule = if bound.is_zero() {
        heaps[0].clone().is(Comparison::Equal, heaps[1].clone())
    } else {
        abs(gap(&heaps)).is(Comparison::AtMost, Expr::Number(bound.clone()))
    };
    if !field.moves.every_move(&field.live, changes_enough, work)?
        || !field.has_rule(solver, &rule, work)
    {
        return None;
    }
    field.invariant(solver.rules(), rule, Why::Difference(Difference { bound, step, least }), work)
}
