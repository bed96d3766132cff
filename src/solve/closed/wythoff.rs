//! Wythoff's game. The losing pairs are (⌊dφ⌋, ⌊dφ⌋ + d), and every number is in exactly one.

use super::{pair, times_golden};
use crate::rules::machine::Halt;
use crate::solve::answer::Method;
use crate::solve::reason::Reason;
use crate::solve::theory::{Judgement, Sink, Theory};
use crate::{Budget, Int, Limit, Position};

pub(crate) struct Wythoff;

/// The other member of the losing pair that `heap` is in.
fn partner(heap: &Int) -> Int {
    // ⌊heap/φ⌋, as 1/φ = φ − 1.
    let below = times_golden(heap) - heap;
    let is_lower = times_golden(&(&below + 1)) == *heap;
    if is_lower { heap + below + 1 } else { below }
}

impl Theory for Wythoff {
    fn judge(
        &mut self,
        position: &Position,
        _: bool,
        budget: &Budget,
    ) -> Result<Option<Judgement>, Limit> {
        super::check_time(position, budget)?;
        Ok(pair(position)
            .map(|[(a, _), (b, _)]| Judgement::by(Method::Wythoff, times_golden(&(b - &a)) == a)))
    }

    fn winning_moves(
        &mut self,
        position: &Position,
        _: &Budget,
        found: &mut Sink,
    ) -> Result<(), Halt> {
        let Some([(a, i), (b, j)]) = pair(position) else { return Ok(()) };
        for (kept, heap, index) in [(&a, &b, j), (&b, &a, i)] {
            let target = partner(kept);
            if target < *heap {
                found.put(&[index], &[target])?;
            }
        }
        let difference = &b - &a;
        let lower: Int = times_golden(&difference);
        if lower < a {
            found.put(&[i, j], &[lower.clone(), lower + difference])?;
        }
        Ok(())
    }

    fn reason(&mut self, position: &Position, _: &Budget) -> Result<Reason, Limit> {
        let [(smaller, _), (larger, _)] = pair(position).unwrap_or_default();
        let difference = larger - &smaller;
        Ok(Reason::Wythoff { smaller, lower: times_golden(&difference), difference })
    }
}
