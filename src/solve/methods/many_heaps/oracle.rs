//! The true outcomes of small positions, from a search that all the guesses share.

use crate::rules::Context;
use crate::rules::classes::Letter;
use crate::solve::methods::search::Valued;
use crate::solve::methods::search::descent::Descent;
use crate::solve::value::Remoteness;
use crate::{Budget, Int, Outcome, Position, Rules, Work};

/// A rule that does not show in so many positions is not looked for any further.
const MOST_POSITIONS: usize = 1 << 19;

pub(in crate::solve) struct Oracle(Descent<Valued<Remoteness>>);

/// The position in which each heap is the least of its class.
pub(super) fn least_position(word: &[Letter], context: &Context) -> Position {
    Position { heaps: word.iter().copied().map(Int::from).collect(), context: context.clone() }
}

impl Oracle {
    pub fn new(rules: &Rules, budget: &Budget) -> Oracle {
        let mut descent = Descent::<Valued<Remoteness>>::of(rules, budget);
        descent.graph.reach.positions = MOST_POSITIONS;
        Oracle(descent)
    }

    /// `None` at a limit, or if the position is too hard.
    pub fn outcome(&mut self, position: &Position, work: &mut Work) -> Option<Outcome> {
        work.spend(8 + position.heaps.len())?;
        let meter = &mut work.meter.budget().meter();
        Some(self.0.solve_position(position, meter).ok()?.value().outcome)
    }
}
