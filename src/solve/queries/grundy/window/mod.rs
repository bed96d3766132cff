//! A sparse game beyond the values that are stored: a window of the last ones moves along, and
//! leaves a few marks from which any stretch can be computed again.
//!
//! [`Shallow`] makes each value a function of the window before it. So once a window comes again,
//! the values repeat for ever. That proof needs preperiod + period heaps, half of Guy and Smith's.

mod recurrence;
mod replay;
#[cfg(test)]
mod tests;

use self::replay::Replay;
use super::checksum::Digest;
use crate::solve::methods::octal::{Front, Path, Sequence, Shallow};
use crate::solve::period::Period;
use crate::{Budget, Lease, Limit};

/// How many values are added at a time.
const STRIDE: usize = 1 << 17;
/// A window is used from this many times its depth on. Its front and back then never overlap.
const HEAPS_A_DEPTH: usize = 4;
/// By how much a window grows when it is too small.
const WIDENING: usize = 4;
/// The marks hold about this many values, as long as that leaves 8 to 32 of them.
const MARKED_VALUES: usize = 1 << 20;

/// A place from which the run can go on.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mark {
    /// The heap that comes next.
    pub heap: usize,
    /// It decides every heap from here to the next mark.
    pub depth: usize,
    /// The [`Front::span`] values before the heap.
    pub back: Vec<u16>,
    /// Of all the values before the heap.
    pub digest: Digest,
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
    pub now: Mark,
}

pub(super) struct Window {
    pub trail: Trail,
    /// The run at `now`, unless it has to start afresh.
    shallow: Option<Shallow>,
    pub period: Option<Period>,
    path: Option<Path>,
    /// For work that is left until the values are read.
    budget: Budget,
    lease: Lease,
}

/// Why a window stopped short of its goal.
pub(super) enum Stop {
    /// It would have to be about as large as all the values.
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
        let (mask, _) = stored.best_mask(values.len()).filter(|_| !game.splits.is_empty())?;
        let last_rare = mask.rare_heaps(values).last;
        let depth =
            last_rare.map_or(0, |last| last + last / 2).max(least_depth).max(game.last_place() + 1);
        if depth > values.len() / HEAPS_A_DEPTH {
            return None;
        }
        let front = Front { game, mask, values: values[..depth + 2].to_vec() };
        let now = Mark::new(
            depth,
            values[values.len() - front.span(depth)..].to_vec(),
            Digest::of(values),
        );
        Some(Trail {
            front,
            marks: vec![now.clone()],
            gap: (values.len() / 4).next_power_of_two(),
            now,
        })
    }

    /// Whether the parts fit together, so that a run from them cannot panic.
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
        2 * (self.front.values.len()
            + 2 * self.now.back.len()
            + self.marks.iter().map(|mark| mark.back.len()).sum::<usize>())
    }

    /// Marks the present heap, and thins the marks out if they are many.
    fn mark(&mut self) {
        self.marks.push(self.now.clone());
        if self.marks.len() > (MARKED_VALUES / self.now.depth).clamp(8, 32)
            && self.gap <= self.now.heap / 4
        {
            self.gap *= 2;
            let mut depth = 0;
            self.marks.retain(|mark| {
                std::mem::replace(&mut depth, mark.depth) != mark.depth
                    || mark.heap.is_multiple_of(self.gap)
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

    /// Goes on until `length` values have been seen or a period is proved. `stored` has the values
    /// from heap 0, as far as it does.
    pub fn extend(
        &mut self,
        length: usize,
        stored: &Sequence,
        budget: &Budget,
    ) -> Result<(), Stop> {
        while self.period.is_none() {
            self.lease.cover(self.trail.bytes())?;
            let Trail { front, marks, gap, now } = &mut self.trail;
            if let Some(mark) = recurrence::earlier(marks, now) {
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
            if now.heap.is_multiple_of(*gap) && recurrence::earlier(marks, now).is_none() {
                self.trail.mark();
            }
        }
        Ok(())
    }

    /// Computes again the older values that a deeper window needs.
    fn widen(&mut self, stored: &Sequence, budget: &Budget) -> Result<(), Stop> {
        let heap = self.trail.now.heap;
        let depth = self.trail.now.depth * WIDENING;
        if depth > heap / HEAPS_A_DEPTH {
            return Err(Stop::Outgrown);
        }
        let span = self.trail.front.span(depth);
        self.lease.cover(self.trail.bytes() + 8 * span)?;
        let [front, back] = [0..depth + 2, heap - span..heap].map(|heaps| {
            let mut values = Vec::with_capacity(heaps.len());
            self.replay(stored, heaps, budget)
                .each(|stretch| {
                    values.extend(stretch);
                    Ok(())
                })
                .map(|()| values)
        });
        let front = front?;
        let back = back?;
        let trail = &mut self.trail;
        (trail.front.values, trail.now) = (front, Mark::new(depth, back, trail.now.digest));
        // A mark that decided no heap is of no use.
        trail.marks.pop_if(|last| last.heap == heap);
        trail.mark();
        Ok(())
    }

    /// The period by which the present window repeats that of the mark with this index, and its least
    /// preperiod. The stretches before the mark are compared with their images, the last first.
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
            let mut images = self.replay(stored, start + period..end + period, budget);
            let mut heap = start;
            let mut preperiod = 0;
            self.replay(stored, start..end, budget).each(|mut values| {
                while !values.is_empty() {
                    let images = images.next(values.len())?;
                    let mismatch =
                        values.iter().zip(images).rposition(|(value, image)| value != image);
                    preperiod = mismatch.map_or(preperiod, |at| heap + at + 1);
                    heap += images.len();
                    values = &values[images.len()..];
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
        heaps: std::ops::Range<usize>,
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
