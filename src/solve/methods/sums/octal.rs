//! Octal games and Grundy's game as heaps of a sum.

use super::{HeapValues, Options};
use crate::rules::Halt;
use crate::solve::method::{Attempt, Quote};
use crate::solve::methods::octal::Sequence;
use crate::solve::queries::grundy::length_to;
use crate::solve::reason::Law;
use crate::{Budget, Int, Limit};

/// How many values are worth computing only to show a period.
const LOOKED_AT_FOR_A_PERIOD: usize = 1 << 12;

impl HeapValues for Sequence {
    fn value(&mut self, heap: &Int, _: &Budget) -> Result<Option<Int>, Limit> {
        Ok(self.get(heap).map(Int::from))
    }

    fn quote(&mut self, _: &Int, _: f64, _: &Budget) -> Result<Quote, Limit> {
        Ok(Quote::Unknown)
    }

    fn add(&mut self, heap: &Int, budget: &Budget) -> Result<Attempt, Limit> {
        if self.get(heap).is_none() {
            let needed = length_to(Some(heap));
            if !self.game().can_prove_period() && needed / 2 > budget.free_memory() + self.len() {
                return Err(Limit::Memory);
            }
            // Going a little further keeps a rising series of questions in long strides.
            self.extend(needed.max(self.len() + self.len() / 32), budget)?;
        }
        Ok(Attempt::Solved)
    }

    fn may_find_period(&self) -> bool {
        self.game().can_prove_period() && self.period().is_none()
    }

    fn options(&mut self, heap: &Int, target: &Int, found: &mut Options) -> Result<(), Halt> {
        let is_target = |parts: &[Int]| {
            let sum = parts.iter().try_fold(0, |sum, part| Some(sum ^ self.get(part)?));
            sum.is_some_and(|sum| *target == i64::from(sum))
        };
        self.game().each_option(heap, self.period(), &mut found.budget.meter(), is_target, found)
    }

    fn law(&mut self, budget: &Budget) -> Law {
        // Reaching a limit here only means that no period is shown.
        _ = self.extend(LOOKED_AT_FOR_A_PERIOD, &budget.part(0.25));
        self.period().map_or(Law::Computed, Law::Periodic)
    }
}
