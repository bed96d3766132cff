//! Games on several heaps in which the opponent's own move is always an answer.

use super::field::Field;
use super::remainders::{Measure, Remainders};
use super::{Invariant, Why};
use crate::rules::phases::Case;
use crate::rules::{Arithmetic, Comparison, Expr, Var};
use crate::solve::Solver;
use crate::{Int, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Copying {
    /// The answer is the same move on the same heaps. With `is_by_ones`, the rule is that every heap
    /// is even, and no move changes a heap by more than 1.
    Repeat { is_by_ones: bool },
    /// Two heaps are equal, and the answer is the same move with the heaps swapped.
    Mirror,
}

pub(super) fn find(
    solver: &mut Solver,
    field: &Field,
    by_remainders: Option<&Remainders>,
    work: &mut Work,
) -> Option<Invariant> {
    if field.heap_count == 1 || !field.moves.is_exact() {
        return None;
    }
    if let Some(remainders) =
        by_remainders.filter(|remainders| remainders.measure == Measure::Heaps)
        && let rule = remainders.rule(field.heap_count)
        && is_answer(field, &rule, |heaps| heaps.to_vec(), work)?
    {
        let is_one_apart = |before: &[Expr], after: &[Expr]| {
            let near =
                |(old, new): (&Expr, &Expr)| old.clone().with(Arithmetic::Minus, new.clone());
            let within_one = |change: Expr| {
                Expr::In(
                    Box::new(change),
                    vec![crate::rules::Item::Range(Expr::number(0), Expr::number(1))],
                )
            };
            Expr::And(before.iter().zip(after).map(near).map(within_one).collect())
        };
        let is_all_even =
            remainders.modulus == 2 && remainders.losing == [vec![0; field.heap_count]];
        let is_by_ones = is_all_even && field.moves.every_move(&field.live, is_one_apart, work)?;
        return field.invariant(
            solver.rules(),
            rule,
            Why::Copy(Copying::Repeat { is_by_ones }),
            work,
        );
    }
    if field.heap_count != 2 {
        return None;
    }
    let equal = Expr::local(0).is(Comparison::Equal, Expr::local(1));
    let sample = (0..12).map(|apart: i64| vec![Int::small(12), Int::small(12 + apart)]);
    let seems_so = field
        .losses(solver, sample, work)
        .iter()
        .enumerate()
        .all(|(apart, &loses)| loses == (apart == 0));
    let swapped = |heaps: &[Expr]| vec![heaps[1].clone(), heaps[0].clone()];
    if !seems_so
        || !is_answer(field, &equal, swapped, work)?
        || !field.has_rule(solver, &equal, work)
    {
        return None;
    }
    field.invariant(solver.rules(), equal, Why::Copy(Copying::Mirror), work)
}

/// Whether every move from a position that fits `rule` can be made again, with the same amounts, and
/// then restores the rule. The answer is made on the heaps as `arrange` orders them.
fn is_answer(
    field: &Field,
    rule: &Expr,
    arrange: impl Fn(&[Expr]) -> Vec<Expr>,
    work: &mut Work,
) -> Option<bool> {
    let phases = &field.moves.possible().phases;
    // A mirror image is a move only if the rules cannot tell the heaps apart.
    let heaps: Vec<Expr> = (0..field.heap_count).map(Expr::local).collect();
    if arrange(&heaps) != heaps && phases.rules().keeps_places() {
        return Some(false);
    }
    let at = |expr: &Expr, heaps: &[Expr]| {
        expr.substituted(&|var| match var {
            Var::Local(local) if local < heaps.len() => heaps[local].clone(),
            other => other.over(heaps).unwrap_or(Expr::Var(other)),
        })
    };
    let is_move = |case: &Case, from: &[Expr]| {
        let stays_natural = |left: &Expr| left.clone().is(Comparison::AtLeast, Expr::number(0));
        let conditions =
            case.conditions.iter().cloned().chain(case.leaves[0].iter().map(stays_natural));
        Expr::And(conditions.map(|condition| at(&condition, from)).collect())
    };
    let fitting = field.set(rule, work)?.and(&field.live, work)?;
    for case in &phases.all[0].cases {
        let left = arrange(&case.leaves[0]);
        let restored: Vec<Expr> = case.leaves[0].iter().map(|heap| at(heap, &left)).collect();
        let made = field.set(&is_move(case, &heaps), work)?.and(&fitting, work)?;
        let mut answered = vec![Expr::And(vec![is_move(case, &left), at(rule, &restored)])];
        // A move that ends the game from a lost position has lost it, and needs no answer.
        answered
            .extend(phases.all[0].ends.iter().map(|(_, condition)| at(condition, &case.leaves[0])));
        if !made.without(&field.set(&Expr::Or(answered), work)?, work)?.is_empty() {
            return Some(false);
        }
    }
    Some(true)
}
