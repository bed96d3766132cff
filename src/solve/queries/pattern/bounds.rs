//! The sizes that heaps can have while a game goes on.
//!
//! A rule is often far simpler without the sizes beyond a target, or without 0. But a move can jump
//! over a target, so a size is left out only where it is proved that play cannot go on there.

use crate::rules::{Expr, HeapRange, Var};
use crate::solve::Solver;
use crate::solve::methods::stretches::line::{Horizon, Line, Zone};
use crate::solve::queries::table::Starts;
use crate::{Int, Position, Rules};

/// If the end conditions cut a heap's sizes into more zones than this, no bounds are taken from them.
const MOST_ZONES: usize = 64;

/// Sizes that no heap leaves in play from some starts, unless the move ends the game.
#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    pub sizes: HeapRange,
}

impl Bounds {
    /// The positions within the bounds that have as many heaps as this one, and its context.
    pub fn starts_like(&self, position: &Position) -> Starts {
        let ranges = vec![self.sizes.clone(); position.heaps.len()];
        Starts { context: position.context.clone(), ..Starts::new(ranges) }
    }
}

impl Starts {
    /// Where one heap varies: sizes of it, outside of which an end condition is proved to hold,
    /// whatever the context. Without such a proof, the range has all sizes.
    pub(crate) fn sizes_before_the_end(&self, rules: &Rules) -> HeapRange {
        let tested = rules.syntax().ends.iter().filter(|end| end.side.is_none());
        let conditions: Vec<Expr> = tested
            .map(|end| &end.condition)
            .filter(|condition| !condition.uses(&|var| var == Var::Prev))
            .map(|condition| self.spelt(condition))
            .collect();
        let is_over = |heap: &Line, horizon: &mut Horizon| {
            // Only one heap is left as a local, so every index may stand for it.
            let heaps = vec![heap.clone(); self.ranges.len()];
            Some(conditions.iter().any(|condition| horizon.holds(condition, &heaps) == Ok(true)))
        };
        let zones = Zone::all(MOST_ZONES, is_over).unwrap_or_default();
        let is_live = |zone: &Zone<bool>| zone.rows.contains(&false);
        let low = zones.iter().find(|zone| is_live(zone)).map(|zone| zone.first.clone());
        let beyond = zones.iter().rposition(is_live).and_then(|last| zones.get(last + 1));
        match beyond {
            Some(zone) => HeapRange { low: low.unwrap_or_default(), high: &zone.first - 1 },
            None => HeapRange::open(low.unwrap_or_default()),
        }
    }
}

/// The bounds on play from `starts`, which have equally many heaps and are not over.
pub(crate) fn bounds(solver: &Solver, starts: &[Position]) -> Bounds {
    let rules = solver.rules();
    let met = rules.reachable(starts, &solver.budget().with_grace()).all();
    let is_lone = starts.iter().all(|start| start.heaps.len() == 1) && rules.keeps_heap_count();
    let mut sizes = HeapRange::open(Int::ZERO);
    if is_lone && rules.has_target() {
        sizes = Starts::new(vec![sizes]).sizes_before_the_end(rules);
    }
    if is_lone && let Some(met) = &met {
        narrow(solver, &mut sizes, met);
    }
    let are_filled =
        |positions: &[Position]| !positions.iter().flat_map(Position::heaps).any(Int::is_zero);
    if are_filled(starts) && rules.never_empties_a_heap() || met.is_some_and(|all| are_filled(&all))
    {
        sizes.low = sizes.low.max(Int::ONE);
    }
    Bounds { sizes }
}

/// Moves an end of `sizes` in to where play stops, given all the positions that it can reach.
fn narrow(solver: &Solver, sizes: &mut HeapRange, met: &[Position]) {
    let budget = solver.budget().with_grace();
    let (over, live): (Vec<&Position>, Vec<&Position>) = met
        .iter()
        .partition(|position| matches!(solver.rules().ending(position, &budget), Ok(Some(_))));
    let over = over.iter().map(|position| &position.heaps[0]);
    let live = live.iter().map(|position| &position.heaps[0]);
    if !solver.rules().meaning().never_grows {
        let highest = live.max();
        if let Some(edge) = over.filter(|&size| highest.is_some_and(|top| size > top)).min() {
            sizes.high = (edge - 1).min(sizes.high.clone());
        }
    } else if solver.rules().has_target() {
        let lowest = live.min();
        if let Some(edge) = over.filter(|&size| lowest.is_some_and(|least| size < least)).max() {
            sizes.low = (edge + 1).max(sizes.low.clone());
        }
    }
}

/// The sizes of a lone heap in play from `start`.
pub(crate) fn live_sizes(solver: &Solver, start: &Position) -> Option<HeapRange> {
    (start.heaps.len() == 1).then(|| bounds(solver, std::slice::from_ref(start)).sizes)
}
