//! The game of Euclid (Cole and Davie). The mover loses if a heap is empty, or if the larger heap
//! over the smaller lies strictly between 1 and φ.

use super::{pair, times_golden};
use crate::rules::machine::Halt;
use crate::solve::answer::Method;
use crate::solve::reason::Reason;
use crate::solve::theory::{Judgement, Sink, Theory};
use crate::{Budget, Int, Limit, Position};

pub(crate) struct Euclid;

fn loses(a: &Int, b: &Int) -> bool {
    let (smaller, larger) = (a.min(b), a.max(b));
    smaller.is_zero() || smaller < larger && *larger <= times_golden(smaller)
}

impl Theory for Euclid {
    fn judge(
        &mut self,
        position: &Position,
        _: bool,
        budget: &Budget,
    ) -> Result<Option<Judgement>, Limit> {
        super::check_time(position, budget)?;
        Ok(pair(position).map(|[(a, _), (b, _)]| Judgement::by(Method::Euclid, loses(&a, &b))))
    }

    fn winning_moves(
        &mut self,
        position: &Position,
        _: &Budget,
        found: &mut Sink,
    ) -> Result<(), Halt> {
        let Some([(smaller, i), (larger, j)]) = pair(position).filter(|pair| pair[0].0 > 0) else {
            return Ok(());
        };
        // Any other move leaves a ratio of 2 or more.
        let rest = &larger % &smaller;
        for left in [rest.clone(), rest + &smaller] {
            if left < larger && loses(&left, &smaller) {
                found.put(&[j, i], &[left, smaller.clone()])?;
            }
        }
        Ok(())
    }

    fn reason(&mut self, position: &Position, _: &Budget) -> Result<Reason, Limit> {
        let [(smaller, _), (larger, _)] = pair(position).unwrap_or_default();
        Ok(Reason::Euclid { larger, smaller })
    }
}
