//! Backward induction for any rules whose play stays in a box: one label a position, in an array.
//!
//! A sweep takes the positions in the order of their ranks. Where moves lower the rank, each finds
//! its options solved. Any that is not is solved first, depth first, so no answer depends on the
//! order. For the same reason threads need not wait for each other: at worst two find one label.

use std::sync::atomic::{AtomicI64, AtomicU32, Ordering::Relaxed};

use super::hull::{Course, Hull, MOST_HEAPS, is_unordered, words};
use super::memory::Memory;
use super::ranks::Ranks;
use crate::rules::{Context, Halt, Scratch, Step};
use crate::solve::search::descent::Stop;
use crate::solve::search::label::Label;
use crate::{Budget, Lease, Limit, Meter, Position, Rules};

/// The seconds that a position takes, and a move.
const COSTS: (f64, f64) = (3e-8, 5e-9);
/// Threads take one slab each: the positions with one first coordinate. Smaller ones are not shared.
const SHARED_SLAB: usize = 256;

/// Where a grid keeps each position.
pub(super) struct Layout {
    /// A heap's coordinate is its size, or in a race its distance below this.
    ceiling: Option<i64>,
    /// A position with more stones is not swept.
    stones: i64,
    ranks: Ranks,
    memory: Memory,
}

impl Layout {
    /// A box that play from the hull seems to stay in, if it has at most `most` positions.
    pub fn new(rules: &Rules, hull: &Hull, course: Course, most: usize) -> Option<Layout> {
        let (sorted, stones) = (is_unordered(rules), hull.high.iter().sum::<i64>());
        let (ceiling, tops) = match course {
            Course { raises: false, .. } => (None, hull.high.clone()),
            // Stones pass between heaps. The second largest has at most half of them, and so on.
            Course { grows: false, .. } => {
                let shares =
                    (1..=hull.high.len() as i64).map(|n| stones / if sorted { n } else { 1 });
                (None, shares.collect())
            }
            Course { lowers: false, .. } => {
                let ceiling = race_ceiling(rules, hull)?;
                (Some(ceiling), hull.low.iter().map(|heap| ceiling - heap).collect())
            }
            _ => return None,
        };
        let largest = ceiling.or(tops.iter().copied().max())?;
        let memory = Memory::new(rules, tops.len(), largest)?;
        let ranks = Ranks::new(tops, sorted, most / memory.count)?;
        Some(Layout { ceiling, stones: ceiling.map_or(stones, |_| i64::MAX), ranks, memory })
    }

    pub fn positions(&self) -> usize {
        self.ranks.count * self.memory.count
    }

    pub fn seconds(&self, course: Course) -> f64 {
        self.positions() as f64 * (COSTS.0 + COSTS.1 * course.moves)
    }

    /// A heap's coordinate, or the other way round.
    #[inline(always)]
    fn mirrored(&self, number: i64) -> i64 {
        self.ceiling.map_or(number, |ceiling| ceiling - number)
    }

    /// The position's index among the labels, and its coordinates.
    fn locate<'a>(
        &self,
        position: &Position,
        room: &'a mut [i64; MOST_HEAPS],
    ) -> Option<(usize, &'a [i64])> {
        let point = words(position, room).filter(|heaps| heaps.len() == self.ranks.tops.len())?;
        (point.iter().sum::<i64>() <= self.stones).then_some(())?;
        point.iter_mut().for_each(|heap| *heap = self.mirrored(*heap));
        let memory = if self.memory.count == 1 {
            0
        } else {
            self.memory.number(&position.context.to_words()?)?
        };
        Some((memory * self.ranks.count + self.ranks.rank(point)?, point))
    }
}

/// A size at which any one heap ends a race that starts in the hull.
fn race_ceiling(rules: &Rules, hull: &Hull) -> Option<i64> {
    let (mut scratch, mut ceiling) = (Scratch::default(), *hull.high.iter().max()?);
    for place in 0..hull.low.len() {
        let mut goes_on = |size: i64| {
            let mut heaps = hull.low.clone();
            heaps[place] = size;
            !matches!(rules.native().end(&heaps, &hull.context, &mut scratch), Ok(Some(_)))
        };
        let (mut low, mut high) =
            (ceiling - 1, (0..32).map(|n| ceiling + (1 << n) - 1).find(|&n| !goes_on(n))?);
        while low + 1 < high {
            let middle = low.midpoint(high);
            *if goes_on(middle) { &mut low } else { &mut high } = middle;
        }
        ceiling = high;
    }
    Some(ceiling)
}

pub(super) struct Grid {
    rules: Rules,
    layout: Layout,
    /// All the ranks for one memory, then all for the next.
    labels: Vec<AtomicU32>,
    _lease: Lease,
}

impl Grid {
    pub fn new(rules: &Rules, layout: Layout, budget: &Budget) -> Result<Grid, Limit> {
        let _lease =
            budget.reserve(layout.positions() * size_of::<Label>() + layout.ranks.bytes())?;
        // This reuses the zeroed allocation, so pages that play never reaches stay untouched.
        let labels = vec![0; layout.positions()].into_iter().map(AtomicU32::new).collect();
        Ok(Grid { rules: rules.clone(), layout, labels, _lease })
    }

    #[inline(always)]
    fn label_at(&self, index: usize) -> Label {
        Label::from_bits(self.labels[index].load(Relaxed))
    }

    /// How many are solved.
    pub fn positions(&self) -> usize {
        (0..self.labels.len()).filter(|&index| self.label_at(index).is_solved()).count()
    }

    /// `None` outside the box.
    pub fn label(&self, position: &Position) -> Option<Label> {
        Some(self.label_at(self.layout.locate(position, &mut [0; MOST_HEAPS])?.0))
    }

    /// Solves a position of the box, and only those that play reaches from it. It stops with
    /// `TooFar` if play leaves the box.
    pub fn solve(&self, position: &Position, meter: &mut Meter) -> Result<(), Stop> {
        let room = &mut [0; MOST_HEAPS];
        let (index, point) = self.layout.locate(position, room).ok_or(Stop::TooFar)?;
        if self.label_at(index).is_solved() {
            Ok(())
        } else {
            Walker::new(self, meter).solve(index, point)
        }
    }

    /// Solves every position that has this context, once the opening is over.
    pub fn sweep(&self, context: &Context<i64>, budget: &Budget) -> Result<(), Stop> {
        let Layout { ranks, memory, stones, .. } = &self.layout;
        let plane = memory.number(&Context { opening: false, ..context.clone() }).unwrap_or(0)
            * ranks.count;
        let (slabs, next_slab) = (ranks.tops[0] + 1, AtomicI64::new(0));
        let is_shared = ranks.count / slabs as usize >= SHARED_SLAB;
        let turn = if is_shared { 1 } else { slabs };
        let work = || {
            let meter = &mut budget.meter();
            let (mut walker, mut point) = (Walker::new(self, meter), vec![0; ranks.tops.len()]);
            let turns = std::iter::repeat_with(|| next_slab.fetch_add(turn, Relaxed));
            for slab in
                turns.take_while(|&first| first < slabs).flat_map(|first| first..first + turn)
            {
                point[0] = slab;
                for index in plane + ranks.weight(0, slab).. {
                    if !self.label_at(index).is_solved() && point.iter().sum::<i64>() <= *stones {
                        walker
                            .solve(index, &point)
                            .inspect_err(|_| next_slab.store(slabs, Relaxed))?;
                    }
                    if !ranks.advance(&mut point) {
                        break;
                    }
                }
            }
            Ok(())
        };
        budget.on_threads(if is_shared { slabs as usize } else { 1 }, work).into_iter().collect()
    }
}

/// A position that waits for some of its options.
struct Frame {
    index: usize,
    /// Where those options start in `waiting`.
    start: usize,
    best: Label,
}

/// One thread's depth-first search.
struct Walker<'a> {
    grid: &'a Grid,
    frames: Vec<Frame>,
    /// The indexes of options that were not solved, and their coordinates one after another.
    waiting: Vec<usize>,
    points: Vec<i64>,
    moves: Scratch<i64>,
    ends: Scratch<i64>,
    meter: &'a mut Meter,
    lease: Lease,
}

impl<'a> Walker<'a> {
    fn new(grid: &'a Grid, meter: &'a mut Meter) -> Walker<'a> {
        let (frames, waiting, points, moves, ends) = Default::default();
        Walker { grid, frames, waiting, points, moves, ends, lease: meter.budget().lease(), meter }
    }

    #[inline(always)]
    fn solve(&mut self, root: usize, point: &[i64]) -> Result<(), Stop> {
        self.open(root, point)?;
        if self.frames.is_empty() { Ok(()) } else { self.descend(point.len()) }
    }

    fn descend(&mut self, heaps: usize) -> Result<(), Stop> {
        let point = &mut [0; MOST_HEAPS][..heaps];
        while let Some(frame) = self.frames.last_mut() {
            let Some(&next) = self.waiting[frame.start..].last() else {
                self.grid.labels[frame.index].store(frame.best.bits(), Relaxed);
                self.frames.pop();
                continue;
            };
            let (label, rest) = (self.grid.label_at(next), self.points.len() - heaps);
            if label.is_solved() {
                frame.best = frame.best.max(label.for_parent());
                self.waiting.pop();
                self.points.truncate(rest);
                continue;
            }
            // Around a loop the path repeats, so it meets the frame at the last power of two (Brent).
            if self.frames[(1 << self.frames.len().ilog2()) - 1].index == next {
                return Err(Stop::Loop);
            }
            self.lease.cover(
                2 * (self.frames.len() * size_of::<Frame>() + 8 * (self.waiting.len() + rest)),
            )?;
            point.copy_from_slice(&self.points[rest..]);
            self.open(next, point)?;
        }
        Ok(())
    }

    /// Labels the position if its options are solved, and otherwise gives it a frame.
    fn open(&mut self, index: usize, point: &[i64]) -> Result<(), Stop> {
        let Walker { grid, waiting, points, moves, ends, meter, .. } = self;
        let (machine, layout @ Layout { ranks, memory, ceiling, .. }) =
            (grid.rules.native(), &grid.layout);
        let remembers = memory.count > 1;
        let (number, rank) =
            if remembers { (index / ranks.count, index % ranks.count) } else { (0, index) };
        let (context, handed_on) = (memory.context(number), memory.handed_on(number));
        let mut sizes = [0; MOST_HEAPS];
        let heaps = match ceiling {
            None => point,
            Some(_) => {
                sizes.iter_mut().zip(point).for_each(|(size, &at)| *size = layout.mirrored(at));
                &sizes[..point.len()]
            }
        };
        let (mut best, start) = (Label::UNSOLVED, waiting.len());
        // The general way to an option: its index, or its label if it lies outside.
        let mut follow = |step: Step<i64>, plane: usize| {
            let end = points.len();
            points.extend_from_slice(point);
            for (&at, &part) in step.picked.iter().zip(step.parts) {
                points[end + at] = layout.mirrored(part);
            }
            let label = match ranks.rank(&mut points[end..]).map(|rank| plane + rank) {
                Some(option) if grid.label_at(option).is_solved() => grid.label_at(option),
                Some(option) => {
                    waiting.push(option);
                    return Ok(Label::UNSOLVED);
                }
                None => {
                    points.truncate(end);
                    step.apply(heaps, points);
                    let over = machine.end(&points[end..], &context.after(heaps, step), ends)?;
                    Label::over(over.ok_or(Halt::Enough)?.1)
                }
            };
            points.truncate(end);
            Ok::<Label, Halt>(label.for_parent())
        };
        meter.spend(4)?;
        let listed = machine.each_move(
            heaps,
            &context,
            moves,
            meter,
            #[inline(always)]
            |step| {
                let plane = match remembers {
                    true => {
                        (handed_on + memory.left_by(heaps, step).ok_or(Halt::Enough)?) * ranks.count
                    }
                    false => 0,
                };
                // The commonest move lowers one coordinate, and finds its option solved.
                if let (&[place], &[part]) = (step.picked, step.parts)
                    && (0..point[place]).contains(&layout.mirrored(part))
                    && let label = grid
                        .label_at(plane + ranks.lowered(point, rank, place, layout.mirrored(part)))
                    && label.is_solved()
                {
                    best = best.max(label.for_parent());
                    return Ok(());
                }
                follow(step, plane).map(|label| best = best.max(label))
            },
        );
        listed.map_err(|halt| if halt == Halt::Overflow { Stop::TooFar } else { halt.into() })?;
        if self.waiting.len() > start {
            self.frames.push(Frame { index, start, best });
            return Ok(());
        }
        if !best.is_solved() {
            let over = machine.end(heaps, &context, &mut self.ends).map_err(|_| Stop::TooFar)?;
            best = Label::over(over.map_or(grid.rules.last_move_verdict(), |(_, verdict)| verdict));
        }
        grid.labels[index].store(best.bits(), Relaxed);
        Ok(())
    }
}
