//! A sparse game's values in constant memory, by its shallow splits alone.
//!
//! A split is *shallow* if its smaller part is at most some depth, which covers every rare heap. A
//! deeper split then has two common parts, and so a rare value. If the least value that no shallow
//! move leaves is common, no deeper move leaves it either, and it is the heap's value. If it is
//! rare, only the deeper splits can tell, and the heap is *undecided*.
//!
//! Shallow moves read only the first values and the last. So the middle is cut out, and the kernels
//! go on as if the sequence were that short:
//!
//! ```text
//! | front: heaps 0 to depth | back: the last depth + t heaps | new values, until the next cut |
//! ```
//!
//! Here t is the most that a move takes.

use super::{Game, Mask, Path, Sequence};
use crate::{Budget, Limit};

/// The most values that are added between two cuts. Each cut starts the kernels afresh.
const MOST_ADDED: usize = 1 << 22;

/// The part of a sparse game that no cut removes: its moves, its mask and its first values.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Front {
    pub game: Game,
    pub mask: Mask,
    /// The values from heap 0 to one past any depth that is used. They include all the rare heaps.
    pub values: Vec<u16>,
}

impl Front {
    /// How many of the last values the shallow moves read.
    pub fn span(&self, depth: usize) -> usize {
        depth + self.game.last_place()
    }
}

/// The computation between two cuts.
pub(crate) struct Shallow {
    /// The front, the back and the new values, as if they were one game's.
    sequence: Sequence,
    depth: usize,
    /// How many values were cut out, so index i of the back or beyond is heap i + `cut`. It is
    /// even, as a mask may count the heap's parity.
    cut: usize,
    /// How many of the sequence's values are decided. Those after them are not to be trusted.
    decided: usize,
    /// The length of the sequence at which the next cut is due.
    full_at: usize,
}

impl Shallow {
    /// Goes on at `heap`, given the [`Front::span`] values before it.
    pub fn new(
        front: &Front,
        depth: usize,
        heap: usize,
        back: &[u16],
        path: Option<Path>,
        budget: &Budget,
    ) -> Result<Shallow, Limit> {
        // One more value of the front is kept where that makes the cut even.
        let kept = depth + 1 + (heap - back.len() - depth - 1) % 2;
        let mut sequence =
            Sequence::new(Game { deepest: depth, ..front.game.clone() }, path, budget);
        if let Some(engine) = &mut sequence.engine {
            engine.mask = Some(front.mask);
        }
        sequence.restore(&front.values[1..kept])?;
        sequence.restore(back)?;
        let decided = sequence.len();
        let room = (budget.free_memory() / 32).min(MOST_ADDED).max(depth);
        Ok(Shallow { sequence, depth, cut: heap - decided, decided, full_at: decided + room })
    }

    /// The heap that comes next.
    pub fn heap(&self) -> usize {
        self.cut + self.decided
    }

    /// Whether it is time to start afresh, with the middle cut out.
    pub fn is_full(&self) -> bool {
        self.decided >= self.full_at
    }

    /// Adds up to `most` values, and says how many. 0 means that the next heap is undecided.
    pub fn advance(&mut self, most: usize, mask: Mask, budget: &Budget) -> Result<usize, Limit> {
        let end = self.full_at.max(self.decided + 1).min(self.decided.saturating_add(most));
        self.sequence.extend(end, &budget.unreported())?;
        let fresh = self.sequence.narrow().map_or(&[][..], |values| &values[self.decided..end]);
        let count = mask.common_run(self.decided, fresh);
        self.decided += count;
        Ok(count)
    }

    /// The last `count` values, or as many of them as follow the front.
    pub fn last(&self, count: usize) -> &[u16] {
        let first = self.decided.saturating_sub(count).max(self.depth + 1);
        self.sequence.narrow().map_or(&[], |values| &values[first..self.decided])
    }
}
