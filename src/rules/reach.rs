//! A breadth-first list of the positions that play can reach, for games small enough to need no
//! solver.

use rustc_hash::FxHashSet;

use super::machine::Listing;
use crate::{Budget, Listed, Position, Rules};

/// The list is cut after this many moves have been looked at.
const MAX_MOVES: usize = 20_000;
/// The list is cut at a position with more heaps than this.
const MAX_HEAPS: usize = 8;

impl Rules {
    /// A normal form of `position`. It is equal for positions that an answer may treat as one.
    pub(crate) fn key(&self, position: &Position) -> Position {
        if self.keeps_places() {
            self.visible().in_place(position)
        } else {
            self.visible().canonical(position)
        }
    }

    /// The starts and then the positions that they lead to, nearest first and each once.
    pub(crate) fn reachable(&self, starts: &[Position], budget: &Budget) -> Listed<Position> {
        let key = |position: &Position| self.visible().canonical(position);
        let mut reached = starts.to_vec();
        let mut seen: FxHashSet<Position> = starts.iter().map(key).collect();
        let mut moves_left = MAX_MOVES;
        let mut next = 0;
        while let Some(position) = reached.get(next).cloned() {
            let is_small = position.heaps.len() <= MAX_HEAPS
                && position.heaps.iter().all(|heap| heap.to_i64().is_some());
            if !is_small {
                return Listed::Cut(reached);
            }
            let listed = self.listed_moves(&position, moves_left, Listing::Merged, budget);
            let Ok(Listed::All(moves)) = listed else { return Listed::Cut(reached) };
            moves_left -= moves.len();
            next += 1;
            let options = moves.iter().map(|played| position.after(played));
            reached.extend(options.filter(|option| seen.insert(key(option))));
        }
        Listed::All(reached)
    }
}
