//! Values that a window has passed, computed again from the mark before them.

use std::ops::Range;

use super::{STRIDE, Trail};
use crate::solve::methods::octal::{Path, Sequence, Shallow};
use crate::{Budget, Limit};

pub(in crate::solve::queries::grundy) struct Replay<'a> {
    trail: &'a Trail,
    /// Those that are still to come.
    heaps: Range<usize>,
    /// The values before the first mark. A checkpoint has only the front, so others may have to be
    /// computed into a sequence of our `own`.
    stored: &'a Sequence,
    own: Option<Sequence>,
    /// The run from the mark with this index.
    shallow: Option<(usize, Shallow)>,
    path: Option<Path>,
    budget: Budget,
}

impl<'a> Replay<'a> {
    pub(super) fn new(
        trail: &'a Trail,
        stored: &'a Sequence,
        heaps: Range<usize>,
        path: Option<Path>,
        budget: &Budget,
    ) -> Replay<'a> {
        Replay { trail, heaps, stored, own: None, shallow: None, path, budget: budget.unreported() }
    }

    /// Visits all the values, a stretch at a time.
    pub fn each(mut self, mut visit: impl FnMut(&[u16]) -> Result<(), Limit>) -> Result<(), Limit> {
        while !self.heaps.is_empty() {
            visit(self.next(STRIDE)?)?;
        }
        Ok(())
    }

    /// From 1 to `most` more values, of which there must be some.
    pub fn next(&mut self, most: usize) -> Result<&[u16], Limit> {
        let Trail { front, marks, .. } = self.trail;
        let budget = &self.budget;
        let heap = self.heaps.start;
        let passed = marks.partition_point(|mark| mark.heap <= self.heaps.start);
        let next_mark = marks.get(passed).map_or(usize::MAX, |mark| mark.heap);
        let end = self.heaps.end.min(next_mark).min(heap.saturating_add(most));
        // A run from marks that were read from a damaged file may fail where it once succeeded.
        let damaged = Limit::Unproved;
        let Some(index) = passed.checked_sub(1) else {
            self.heaps.start = end;
            if end <= self.stored.len() {
                return self.stored.narrow().map(|values| &values[heap..end]).ok_or(damaged);
            }
            let own = self
                .own
                .get_or_insert_with(|| Sequence::new(front.game.clone(), self.path, budget));
            own.extend(end, budget)?;
            return own.narrow().and_then(|values| values.get(heap..end)).ok_or(damaged);
        };
        let mark = &marks[index];
        let mut shallow = match self.shallow.take() {
            Some((from, shallow)) if from == index => shallow,
            _ => Shallow::new(front, mark.depth, mark.heap, &mark.back, self.path, budget)?,
        };
        while shallow.heap() <= heap {
            if shallow.is_full() {
                let heap = shallow.heap();
                let back = shallow.last(mark.back.len()).to_vec();
                drop(shallow);
                shallow = Shallow::new(front, mark.depth, heap, &back, self.path, budget)?;
            }
            let goal = if shallow.heap() < heap { heap } else { end };
            if shallow.advance(goal - shallow.heap(), front.mask, budget)? == 0 {
                return Err(damaged);
            }
        }
        self.heaps.start = shallow.heap();
        Ok(self.shallow.insert((index, shallow)).1.last(self.heaps.start - heap))
    }
}
