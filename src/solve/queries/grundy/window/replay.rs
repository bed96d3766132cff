//! Values that a window has passed, computed again from the mark before them.

use std::ops::Range;

use super::{STRIDE, Trail};
use crate::solve::methods::octal::{Path, Sequence, Shallow};
use crate::{Budget, Limit};

/// A replay only repeats what succeeded once. But it may fail if its marks were read from a damaged
/// file.
const DAMAGED: Limit = Limit::Unproved;

pub(in crate::solve::queries::grundy) struct Replay<'a> {
    trail: &'a Trail,
    /// The heaps that are still to come.
    heaps: Range<usize>,
    /// The values before the first mark, or only the front of them if the run began at a checkpoint.
    stored: &'a Sequence,
    /// The values before the first mark, computed again where `stored` lacks them.
    recomputed: Option<Sequence>,
    /// The index of a mark, and the computation that goes on from it.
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
        Replay {
            trail,
            heaps,
            stored,
            recomputed: None,
            shallow: None,
            path,
            budget: budget.unreported(),
        }
    }

    /// Visits all the values, a stretch at a time.
    pub fn each(mut self, mut visit: impl FnMut(&[u16]) -> Result<(), Limit>) -> Result<(), Limit> {
        while !self.heaps.is_empty() {
            visit(self.next(STRIDE)?)?;
        }
        Ok(())
    }

    pub fn into_vec(self) -> Result<Vec<u16>, Limit> {
        let mut values = Vec::with_capacity(self.heaps.len());
        self.each(|stretch| {
            values.extend(stretch);
            Ok(())
        })?;
        Ok(values)
    }

    /// The values one by one. They end early at a limit.
    pub fn into_values(mut self) -> impl Iterator<Item = u16> {
        let stretches = std::iter::from_fn(move || {
            if self.heaps.is_empty() {
                return None;
            }
            Some(self.next(STRIDE / 2).ok()?.to_vec())
        });
        stretches.flatten()
    }

    /// The next values: at least one, and at most `most`. Some heaps must be left.
    pub fn next(&mut self, most: usize) -> Result<&[u16], Limit> {
        let marks = &self.trail.marks;
        let heap = self.heaps.start;
        let passed = marks.partition_point(|mark| mark.heap <= heap);
        let next_mark = marks.get(passed).map_or(usize::MAX, |mark| mark.heap);
        let end = self.heaps.end.min(next_mark).min(heap.saturating_add(most));
        match passed.checked_sub(1) {
            Some(index) => self.next_after_mark(index, end),
            None => self.next_before_marks(end),
        }
    }

    /// The next values up to heap `end`, which is not beyond the first mark.
    fn next_before_marks(&mut self, end: usize) -> Result<&[u16], Limit> {
        let heaps = self.heaps.start..end;
        self.heaps.start = end;
        let sequence = if end <= self.stored.len() {
            self.stored
        } else {
            let game = &self.trail.front.game;
            let sequence = self
                .recomputed
                .get_or_insert_with(|| Sequence::new(game.clone(), self.path, &self.budget));
            sequence.extend(end, &self.budget)?;
            sequence
        };
        sequence.narrow().and_then(|values| values.get(heaps)).ok_or(DAMAGED)
    }

    /// Some of the next values up to heap `end`, computed from the mark with this index.
    fn next_after_mark(&mut self, index: usize, end: usize) -> Result<&[u16], Limit> {
        let Trail { front, marks, .. } = self.trail;
        let budget = &self.budget;
        let heap = self.heaps.start;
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
                return Err(DAMAGED);
            }
        }
        self.heaps.start = shallow.heap();
        let (_, shallow) = self.shallow.insert((index, shallow));
        Ok(shallow.last(self.heaps.start - heap))
    }
}
