//! Fibonacci Nim on one heap (Whinihan). The mover wins if they may take the smallest term of the
//! heap's Zeckendorf sum.

use super::{Theorem, charge};
use crate::phrase::{Phrase, join, phrase};
use crate::rules::clauses::Clauses;
use crate::rules::machine::Halt;
use crate::solve::answer::Method;
use crate::solve::lengths::largest;
use crate::solve::reason::{Reason, Step};
use crate::solve::theory::{Judgement, Sink, Theory, few_heaps};
use crate::{Budget, Int, Limit, Position};

/// The most terms of a sum that are written out.
const MOST_TERMS: usize = 10;

pub(super) fn recognise(clauses: &Clauses) -> Option<Theorem> {
    let is_it = clauses.are(&[&["opening: take 1..n-1"], &["take 1..2*prev"]]);
    is_it.then(|| Theorem::new(Fibonacci, Some(phrase!("moves-fibonacci"))))
}

struct Fibonacci;

/// The Fibonacci numbers, no two of them neighbours, that add up to `heap`; largest first.
fn zeckendorf(heap: &Int) -> Vec<Int> {
    let (mut term, mut next) = (Int::ONE, Int::small(2));
    while next <= *heap {
        (next, term) = (&term + &next, next);
    }
    let (mut rest, mut terms) = (heap.clone(), Vec::new());
    while rest > 0 {
        if term <= rest {
            rest = rest - &term;
            terms.push(term.clone());
        }
        (term, next) = (&next - &term, term);
    }
    terms
}

/// The heap's terms, and the most that may be taken.
fn terms_and_quota(position: &Position) -> (Vec<Int>, Int) {
    let heap = position.heaps.iter().max().cloned().unwrap_or_default();
    let quota = match &position.context.prev {
        _ if position.context.opening => (&heap - 1).max(Int::ZERO),
        Some((_, amount)) => amount * 2,
        None => Int::ZERO,
    };
    (zeckendorf(&heap), quota)
}

impl Theory for Fibonacci {
    fn method(&self) -> (Method, Phrase) {
        (Method::Fibonacci, phrase!("method-fibonacci"))
    }

    fn judge(
        &mut self,
        position: &Position,
        _: bool,
        budget: &Budget,
    ) -> Result<Option<Judgement>, Limit> {
        charge(position, budget)?;
        Ok(few_heaps(position, 1).map(|_| {
            let (terms, quota) = terms_and_quota(position);
            Judgement::of(terms.last().is_none_or(|least| *least > quota))
        }))
    }

    /// What is left must have no term up to twice the take, so the take is a tail of the sum.
    fn winning_moves(
        &mut self,
        position: &Position,
        _: &Budget,
        found: &mut Sink,
    ) -> Result<(), Halt> {
        let Some(&[index]) = few_heaps(position, 1).as_deref() else { return Ok(()) };
        let (mut terms, quota) = terms_and_quota(position);
        let mut take = Int::ZERO;
        while let Some(term) = terms.pop() {
            take += &term;
            if take <= quota && terms.last().is_none_or(|least| *least > &take * 2) {
                found.put(&[index], &[&position.heaps[index] - &take])?;
            }
        }
        Ok(())
    }

    fn reason(&mut self, position: &Position, _: &Budget) -> Result<Reason, Limit> {
        let (terms, quota) = terms_and_quota(position);
        let heap = terms.iter().fold(Int::ZERO, |sum, term| sum + term);
        let least = terms.last().unwrap_or(&heap);
        let parts = match terms.as_slice() {
            [first, ..] if terms.len() > MOST_TERMS => format!("{first} + … + {least}"),
            _ => join(&terms, " + "),
        };
        let split = match terms.len() {
            1 => phrase!("lesson-fibonacci-whole", n = &heap),
            _ => phrase!("lesson-fibonacci-sum", n = &heap, parts = parts),
        };
        let here = phrase!("lesson-fibonacci-here", least = least, quota = (&quota).min(&heap));
        let steps = vec![
            Step::Say(vec![phrase!("lesson-fibonacci")]),
            Step::Say(vec![phrase!("lesson-fibonacci-why")]),
            Step::Conclude(vec![split, here]),
        ];
        let motto = phrase!("lesson-motto-fibonacci");
        Ok(Reason::theorem(phrase!("lesson-fibonacci-heading"), steps, motto))
    }

    /// If a stone can be taken now, one can be taken at every later move.
    fn fewest_reached(&self, position: &Position) -> f64 {
        let can_take = position.context.opening || position.context.prev.is_some();
        if can_take { largest(position) } else { 0.0 }
    }
}
