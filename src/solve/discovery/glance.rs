//! Short proofs, for sums whose table of heaps is slow or has run out. However large a heap is, the
//! game may be won or lost in a few moves.

use std::time::Duration;

use super::{BRIEF, Discovery, QUICK_TABLE, SMALL};
use crate::budget::GLANCE;
use crate::solve::answer::Value;
use crate::solve::{Effort, Route, Solver};
use crate::{Budget, Position};

/// The seconds that a table is waited for where a Grundy value is wanted, which no short proof gives.
const WAIT_FOR_A_VALUE: f64 = 1.0;

pub(super) struct Glances {
    /// The table is used at once up to the first extent, and from the second a short proof comes first.
    quick_up_to: f64,
    slow_from: f64,
    /// How many have failed in a row, of those for an outcome and of those for a length.
    futile: u32,
    futile_for_lengths: u32,
}

impl Glances {
    pub const NONE: Glances =
        Glances { quick_up_to: SMALL, slow_from: f64::INFINITY, futile: 0, futile_for_lengths: 0 };
}

impl Discovery {
    fn is_slow_table(&mut self, position: &Position, valued: bool, budget: &Budget) -> bool {
        let extent = self.scale.extent(position);
        if extent > self.glances.quick_up_to && extent < self.glances.slow_from {
            // Of many questions, each has less patience than a lone one.
            let is_lone = self.glances.slow_from.is_infinite();
            if self.seconds(position, budget)
                <= if valued && is_lone { WAIT_FOR_A_VALUE } else { QUICK_TABLE }
            {
                self.glances.quick_up_to = extent * 1.25
            } else {
                self.glances.slow_from = extent / 1.25
            }
        }
        extent > self.glances.quick_up_to
    }
}

impl Solver {
    /// The route that spares a sum its table of heaps: a proof for every size that is quickly found,
    /// a short proof of this position, or a proof that takes longer.
    #[inline]
    pub(in crate::solve) fn ahead_of_table(
        &mut self,
        position: &Position,
        valued: bool,
    ) -> Option<Route> {
        if self.discovery.is_off {
            return None;
        }
        let mut route = self.route_by_proof(position, BRIEF);
        if route.is_none() && self.discovery.is_slow_table(position, valued, &self.budget) {
            route = self.glanced(position, GLANCE);
            if route.is_none() {
                // The table is to be made, and then has the smaller heaps too.
                self.discovery.glances.quick_up_to = 1.25 * self.discovery.scale.extent(position);
            }
        }
        route.or_else(|| self.discovered(position))
    }

    /// [`Route::Glance`], if a short proof shows the outcome in about that `time`.
    pub(in crate::solve) fn glanced(
        &mut self,
        position: &Position,
        time: Duration,
    ) -> Option<Route> {
        let futile = &mut self.discovery.glances.futile;
        let budget = &self.budget.with_grace();
        let budget = &Discovery::allowing(time.as_secs_f64(), budget);
        // Halved, as one position can fail twice: before its table is tried, and after that runs out.
        let is_proved =
            self.search.glance(position, Effort::Outcome, *futile / 2, budget) != Value::UNKNOWN;
        *futile = if is_proved { 0 } else { *futile + 1 };
        is_proved.then_some(Route::Glance)
    }

    /// The value of a position on that route, with its length if a short proof shows that too.
    pub(in crate::solve) fn glanced_length(&mut self, position: &Position) -> Value {
        let futile = &mut self.discovery.glances.futile_for_lengths;
        let budget = &self.budget.with_grace();
        let value = self.search.glance(position, Effort::Full, 1 + *futile, budget);
        *futile += u32::from(!value.is_exact());
        value
    }
}
