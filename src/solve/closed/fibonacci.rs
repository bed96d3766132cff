//! Fibonacci Nim on one heap (Whinihan). The mover wins if they may take the smallest term of the
//! heap's Zeckendorf sum.

use crate::rules::machine::Halt;
use crate::solve::answer::Method;
use crate::solve::reason::Reason;
use crate::solve::theory::few_heaps;
use crate::solve::theory::{Judgement, Sink, Theory};
use crate::{Budget, Int, Limit, Position};

pub(crate) struct Fibonacci;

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
    fn judge(
        &mut self,
        position: &Position,
        _: bool,
        budget: &Budget,
    ) -> Result<Option<Judgement>, Limit> {
        super::check_time(position, budget)?;
        Ok(few_heaps(position, 1).map(|_| {
            let (terms, quota) = terms_and_quota(position);
            Judgement::by(Method::Fibonacci, terms.last().is_none_or(|least| *least > quota))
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
        Ok(Reason::Fibonacci { terms, quota })
    }
}
