//! A sparse game's values in flat memory, by its shallow splits alone.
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

use super::{Game, Mask, Path, Sequence};
use crate::{Budget, Limit};

/// The most values that are added between two cuts. Each cut starts the kernels afresh.
const MOST_ADDED: usize = 1 << 22;

/// What every run of one sparse game begins from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Front {
    pub game: Game,
    pub mask: Mask,
    /// From heap 0 to one past any depth that is used. They include all the rare heaps.
    pub values: Vec<u16>,
}

impl Front {
    /// How many of the last values the shallow moves read.
    pub fn span(&self, depth: usize) -> usize {
        depth + self.game.last_place()
    }
}

pub(crate) struct Shallow {
    sequence: Sequence,
    depth: usize,
    /// A heap stands this much earlier in the sequence. It is even, as a mask may count parity.
    cut: usize,
    /// How many of the sequence's values have been handed out.
    given: usize,
    room: usize,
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
        let kept = depth + 1 + (heap - back.len() - depth - 1) % 2;
        let mut sequence =
            Sequence::new(Game { deepest: depth, ..front.game.clone() }, path, budget);
        sequence.engine.iter_mut().for_each(|engine| engine.mask = Some(front.mask));
        sequence.restore(&front.values[1..kept]).and_then(|()| sequence.restore(back))?;
        let given = sequence.len();
        let room = (budget.free_memory() / 32).min(MOST_ADDED).max(depth);
        Ok(Shallow { sequence, depth, cut: heap - given, given, room: given + room })
    }

    /// The heap that comes next.
    pub fn heap(&self) -> usize {
        self.cut + self.given
    }

    /// Whether it is time to start afresh, with the middle cut out.
    pub fn is_full(&self) -> bool {
        self.given >= self.room
    }

    /// Adds up to `most` values, and says how many. 0 means that the next heap is undecided.
    pub fn advance(&mut self, most: usize, mask: Mask, budget: &Budget) -> Result<usize, Limit> {
        let end = self.room.max(self.given + 1).min(self.given.saturating_add(most));
        self.sequence.extend(end, &budget.unreported())?;
        let fresh = self.sequence.narrow().map_or(&[][..], |values| &values[self.given..end]);
        let count = mask.common_run(self.given, fresh);
        self.given += count;
        Ok(count)
    }

    /// The last `count` values, or as many of them as follow the front.
    pub fn last(&self, count: usize) -> &[u16] {
        let first = self.given.saturating_sub(count).max(self.depth + 1);
        self.sequence.narrow().map_or(&[], |values| &values[first..self.given])
    }
}
