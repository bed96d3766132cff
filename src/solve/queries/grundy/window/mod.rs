//! A sparse game beyond the values that are stored. A window of the last values moves along, and
//! leaves a few *marks*: copies of itself, from which any stretch can be computed again.
//!
//! The window's *depth* is the largest smaller part of a split that it tries. Where a heap needs a
//! deeper split, the window is widened.
//!
//! [`Shallow`] makes each value a function of the window before it. So once a window comes again,
//! the values repeat for ever. That proof needs preperiod + period heaps, half as many as Guy and
//! Smith's.

mod recurrence;
mod replay;
#[cfg(test)]
mod tests;

use std::ops::Range;

use self::replay::Replay;
use super::checksum::Digest;
use crate::solve::methods::octal::{Front, Path, Sequence, Shallow};
use crate::solve::period::Period;
use crate::{Budget, Lease, Limit};

/// How many values are added at a time.
const STRIDE: usize = 1 << 17;
/// A window is used only at heaps of at least this many times its depth, so that the first values
/// and the last ones, which it both keeps, never overlap.
const HEAPS_A_DEPTH: usize = 4;
/// The factor by which the depth grows when it is too small.
const WIDENING: usize = 4;
/// The marks hold about this many values in all, but there may always be 8 marks, and never more
/// than 32.
const MARKED_VALUES: usize = 1 << 20;

/// A place from which the run can go on.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mark {
    /// The heap that comes next.
    pub heap: usize,
    /// The depth that decides every heap from here to the next mark.
    pub depth: usize,
    /// The [`Front::span`] values before the heap.
    pub back: Vec<u16>,
    /// The digest of all the values before the heap.
    pub digest: Digest,
    /// The hash of `back`.
    hash: recurrence::Hash,
}

impl Mark {
    pub fn new(depth: usize, back: Vec<u16>, digest: Digest) -> Mark {
        Mark { heap: digest.length, depth, hash: recurrence::hash(&back), back, digest }
    }
}

/// All that a checkpoint keeps of a window.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Trail {
    pub front: Front,
    /// The first is where the stored values end. The others stand at the multiples of `gap`, and
    /// where the depth grew.
    pub marks: Vec<Mark>,
    pub gap: usize,
    /// The window as it stands.
    pub now: Mark,
}

pub(super) struct Window {
    pub trail: Trail,
    /// The computation that goes on from `trail.now`, unless it has to start afresh.
    shallow: Option<Shallow>,
    pub period: Option<Period>,
    path: Option<Path>,
    /// For replays on behalf of a report. It has no timeout, as the report comes after the time is
    /// up.
    budget: Budget,
    lease: Lease,
}

/// Why a window stopped short of its goal.
pub(super) enum Stop {
    /// The window would have to be about as large as all the values, so storing them is better.
    Outgrown,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        Stop::Limit(limit)
    }
}

impl Trail {
    /// The trail that begins at the end of the stored values, if their rare heaps are all early.
    pub fn after(stored: &Sequence, least_depth: usize) -> Option<Trail> {
        let values = stored.narrow()?;
        let game = stored.game().clone();
        if game.splits.is_empty() {
            return None;
        }
        let (mask, _) = stored.best_mask(values.len())?;
        let last_rare = mask.rare_heaps(values).last;
        let depth =
            last_rare.map_or(0, |last| last + last / 2).max(least_depth).max(game.last_place() + 1);
        if depth > values.len() / HEAPS_A_DEPTH {
            return None;
        }
        let front = Front { game, mask, values: values[..depth + 2].to_vec() };
        let back = values[values.len() - front.span(depth)..].to_vec();
        let now = Mark::new(depth, back, Digest::of(values));
        let gap = (values.len() / 4).next_power_of_two();
        Some(Trail { front, marks: vec![now.clone()], gap, now })
    }

    /// Whether the parts of a trail that was read from a file fit together, so that a run from them
    /// cannot panic.
    pub fn is_sound(&self) -> bool {
        let Trail { front, marks, gap, now } = self;
        let is_sound = |mark: &Mark| {
            (front.game.last_place() + 1..front.values.len().saturating_sub(1))
                .contains(&mark.depth)
                && mark.back.len() == front.span(mark.depth)
                && mark.depth <= mark.heap / HEAPS_A_DEPTH
        };
        (1..1 << 15).contains(&front.mask.bits)
            && (1..=now.heap).contains(gap)
            && !marks.is_empty()
            && marks.iter().chain([now]).all(is_sound)
            && marks.iter().chain([now]).is_sorted_by_key(|mark| mark.heap)
    }

    fn bytes(&self) -> usize {
        let marked: usize = self.marks.iter().map(|mark| mark.back.len()).sum();
        2 * (self.front.values.len() + 2 * self.now.back.len() + marked)
    }

    /// Marks the present heap. If the marks are then too many, the gap between them doubles.
    fn mark(&mut self) {
        self.marks.push(self.now.clone());
        let most_marks = (MARKED_VALUES / self.now.depth).clamp(8, 32);
        if self.marks.len() > most_marks && self.gap <= self.now.heap / 4 {
            self.gap *= 2;
            // A replay must know where the depth grew, so those marks stay.
            let mut last_depth = 0;
            self.marks.retain(|mark| {
                let has_widened = mark.depth != last_depth;
                last_depth = mark.depth;
                has_widened || mark.heap.is_multiple_of(self.gap)
            });
        }
    }
}

impl Window {
    pub fn new(trail: Trail, path: Option<Path>, budget: &Budget) -> Window {
        Window {
            trail,
            shallow: None,
            period: None,
            path,
            budget: budget.clone().timeout(None),
            lease: budget.lease(),
        }
    }

    /// Goes on until `length` values have been seen or a period is proved. `stored` has the first
    /// values of the game, which replays read.
    pub fn extend(
        &mut self,
        length: usize,
        stored: &Sequence,
        budget: &Budget,
    ) -> Result<(), Stop> {
        while self.period.is_none() {
            self.lease.cover(self.trail.bytes())?;
            let Trail { front, marks, gap, now } = &mut self.trail;
            if let Some(mark) = recurrence::repeated_mark(marks, now) {
                self.shallow = None;
                self.period = Some(self.traced_back(mark, stored, budget)?);
                break;
            }
            if now.heap >= length {
                break;
            }
            self.shallow.take_if(|shallow| shallow.is_full());
            let shallow = match &mut self.shallow {
                Some(shallow) => shallow,
                none => none.insert(Shallow::new(
                    front, now.depth, now.heap, &now.back, self.path, budget,
                )?),
            };
            let most = (length - now.heap).min(*gap - now.heap % *gap).min(STRIDE);
            let added = shallow.advance(most, front.mask, budget)?;
            if added == 0 {
                self.shallow = None;
                self.widen(stored, budget)?;
                continue;
            }
            recurrence::roll(now, shallow.last(now.back.len() + added), marks);
            budget.report(now.heap as u64);
            if now.heap.is_multiple_of(*gap) && recurrence::repeated_mark(marks, now).is_none() {
                self.trail.mark();
            }
        }
        Ok(())
    }

    /// Deepens the window, and computes again the older values that it then needs.
    fn widen(&mut self, stored: &Sequence, budget: &Budget) -> Result<(), Stop> {
        let heap = self.trail.now.heap;
        let depth = self.trail.now.depth * WIDENING;
        if depth > heap / HEAPS_A_DEPTH {
            return Err(Stop::Outgrown);
        }
        let span = self.trail.front.span(depth);
        self.lease.cover(self.trail.bytes() + 8 * span)?;
        let front = self.replay(stored, 0..depth + 2, budget).into_vec()?;
        let back = self.replay(stored, heap - span..heap, budget).into_vec()?;
        let trail = &mut self.trail;
        trail.front.values = front;
        trail.now = Mark::new(depth, back, trail.now.digest);
        // A mark that decided no heap is of no use.
        trail.marks.pop_if(|last| last.heap == heap);
        trail.mark();
        Ok(())
    }

    /// The period by which the present window repeats that of the mark with this index, and its
    /// least preperiod.
    ///
    /// Each stretch between two earlier marks is replayed beside the values one period later, the
    /// last stretch first, until a value differs.
    fn traced_back(
        &self,
        mark: usize,
        stored: &Sequence,
        budget: &Budget,
    ) -> Result<Period, Limit> {
        let Trail { marks, now, .. } = &self.trail;
        let period = now.heap - marks[mark].heap;
        let mut end = marks[mark].heap - now.back.len();
        for start in marks[..mark].iter().rev().map(|mark| mark.heap).chain([0]) {
            if start >= end {
                continue;
            }
            let mut later = self.replay(stored, start + period..end + period, budget);
            let mut heap = start;
            let mut preperiod = 0;
            self.replay(stored, start..end, budget).each(|mut values| {
                while !values.is_empty() {
                    let later = later.next(values.len())?;
                    let mismatch =
                        values.iter().zip(later).rposition(|(early, late)| early != late);
                    if let Some(at) = mismatch {
                        preperiod = heap + at + 1;
                    }
                    heap += later.len();
                    values = &values[later.len()..];
                }
                Ok(())
            })?;
            if preperiod > 0 {
                return Ok(Period { preperiod, period });
            }
            end = start;
        }
        Ok(Period { preperiod: 0, period })
    }

    /// The values of `heaps`, which must have been seen.
    pub fn replay<'a>(
        &'a self,
        stored: &'a Sequence,
        heaps: Range<usize>,
        budget: &Budget,
    ) -> Replay<'a> {
        Replay::new(&self.trail, stored, heaps, self.path, budget)
    }

    /// The digest of the first `length` values, which must have been seen.
    pub fn digest(&self, length: usize, stored: &Sequence) -> Result<Digest, Limit> {
        let Trail { marks, now, .. } = &self.trail;
        let nearest = marks.iter().chain([now]).rfind(|mark| mark.heap <= length);
        let mut digest = nearest.map_or(Digest::default(), |mark| mark.digest);
        self.replay(stored, digest.length..length, &self.budget).each(|values| {
            digest.add(values);
            Ok(())
        })?;
        Ok(digest)
    }
}
