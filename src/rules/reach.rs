//! The positions that play can reach, where they are few enough to walk by the rules alone.

use rustc_hash::FxHashSet;

use crate::{Budget, Position, Rules};

/// The walk looks at this many moves, of positions that have at most this many small heaps.
const MOST_MOVES: usize = 20_000;
const MOST_HEAPS: usize = 8;

impl Rules {
    /// The starts and then the positions that they lead to, nearest first and each once, and whether
    /// those are all.
    pub(crate) fn reachable(&self, starts: &[Position], budget: &Budget) -> (Vec<Position>, bool) {
        let key = |position: &Position| self.visible().canonical(position);
        let (mut met, mut seen) = (starts.to_vec(), FxHashSet::from_iter(starts.iter().map(key)));
        let (mut left, mut next) = (MOST_MOVES, 0);
        while let Some(position) = met.get(next).cloned() {
            let is_small = position.heaps.len() <= MOST_HEAPS
                && position.heaps.iter().all(|heap| heap.to_i64().is_some());
            let moves = is_small.then(|| self.moves(&position, left, budget).ok()).flatten();
            let Some(moves) = moves.filter(|moves| moves.len() < left) else { return (met, false) };
            (left, next) = (left - moves.len(), next + 1);
            met.extend(
                moves
                    .iter()
                    .map(|played| position.after(played))
                    .filter(|after| seen.insert(key(after))),
            );
        }
        (met, true)
    }
}
