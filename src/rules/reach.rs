//! The positions that play can reach, where they are few enough to walk by the rules alone.

use rustc_hash::FxHashSet;

use super::machine::Listing;
use crate::{Budget, Listed, Position, Rules};

/// The walk looks at this many moves, of positions that have at most this many small heaps.
const MOST_MOVES: usize = 20_000;
const MOST_HEAPS: usize = 8;

impl Rules {
    /// Equal for positions that are the same game, and that an answer may take for one.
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
        let mut met = starts.to_vec();
        let mut seen: FxHashSet<Position> = starts.iter().map(key).collect();
        let mut moves_left = MOST_MOVES;
        let mut next = 0;
        while let Some(position) = met.get(next).cloned() {
            let is_small = position.heaps.len() <= MOST_HEAPS
                && position.heaps.iter().all(|heap| heap.to_i64().is_some());
            if !is_small {
                return Listed::Cut(met);
            }
            let listed = self.listed_moves(&position, moves_left, Listing::Merged, budget);
            let Ok(Listed::All(moves)) = listed else { return Listed::Cut(met) };
            moves_left -= moves.len();
            next += 1;
            let options = moves.iter().map(|played| position.after(played));
            met.extend(options.filter(|option| seen.insert(key(option))));
        }
        Listed::All(met)
    }
}
