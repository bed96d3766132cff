//! Backward induction for any rules whose play stays in a box: one label a position, in an array.
//!
//! A sweep takes the positions in the order of their ranks. Where moves lower the rank, each finds
//! its options solved. Any that is not is solved first, depth first, so no answer depends on the
//! order. For the same reason threads need not wait for each other: at worst two find one label.

use std::sync::atomic::{AtomicI64, AtomicU32, Ordering::Relaxed};

use super::hull::MOST_HEAPS;
use super::layout::Layout;
use super::local::LocalMoves;
use super::walker::Walker;
use crate::rules::Context;
use crate::solve::methods::search::descent::Stop;
use crate::solve::methods::search::label::Label;
use crate::{Budget, Lease, Limit, Meter, Position, Rules};

/// Threads take one slab each: the positions with one first coordinate. Smaller ones are not shared.
const SHARED_SLAB: usize = 256;

pub(super) struct Grid {
    pub rules: Rules,
    pub layout: Layout,
    pub lists: Option<LocalMoves>,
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
        let lists = LocalMoves::new(rules, &layout, budget);
        Ok(Grid { rules: rules.clone(), layout, lists, labels, _lease })
    }

    #[inline(always)]
    pub fn label_at(&self, index: usize) -> Label {
        Label::from_bits(self.labels[index].load(Relaxed))
    }

    #[inline(always)]
    pub fn set_label(&self, index: usize, label: Label) {
        self.labels[index].store(label.bits(), Relaxed);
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
        let slabs = ranks.tops[0] + 1;
        let slab_size = ranks.count / slabs as usize;
        let threads =
            if slab_size >= SHARED_SLAB { budget.thread_count().min(slabs as usize) } else { 1 };
        let turns = Turns::default();
        let work = || {
            let meter = &mut budget.meter();
            let mut walker = Walker::new(self, meter);
            let mut point = vec![0; ranks.tops.len()];
            while let Some(slab) = turns.next(slabs) {
                point[0] = slab;
                let first = ranks.weight(0, slab);
                let end = ranks.weight(0, slab + 1);
                let lead = first + (end - first) / (2 * threads);
                for rank in first..end {
                    if rank == lead {
                        turns.open.fetch_max(slab + 1, Relaxed);
                    }
                    let is_kept = stones.is_none_or(|most| point.iter().sum::<i64>() <= most);
                    if is_kept && !self.label_at(plane + rank).is_solved() {
                        walker.solve(plane + rank, &point).inspect_err(|_| turns.end(slabs))?;
                    }
                    ranks.advance(&mut point);
                }
            }
            Ok(())
        };
        budget.on_threads(threads, work).into_iter().collect()
    }
}

/// Hands out the slabs in order. Each needs the one before, so it opens only once that has a lead:
/// threads that ran side by side would solve the same positions and fight over the same cache lines.
#[derive(Default)]
struct Turns {
    taken: AtomicI64,
    /// The last slab that may be begun.
    open: AtomicI64,
}

impl Turns {
    fn next(&self, slabs: i64) -> Option<i64> {
        let slab = self.taken.fetch_add(1, Relaxed);
        while slab < slabs && self.open.load(Relaxed) < slab {
            std::thread::yield_now();
        }
        (slab < slabs).then_some(slab)
    }

    fn end(&self, slabs: i64) {
        self.taken.store(slabs, Relaxed);
        self.open.store(slabs, Relaxed);
    }
}
