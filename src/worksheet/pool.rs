//! The starts that exercises are drawn from: all of a small box, or a sample of a large one.

use rustc_hash::FxHashSet;

use crate::dice::Dice;
use crate::rules::HeapRange;
use crate::solve::table::Starts;
use crate::{Int, Limit, Outcome, Position, Solver};

/// A box with more starts is sampled.
const MOST_LISTED: i64 = 1000;
const SAMPLES: usize = 150;
/// Small trees and quick wins lie in the corners of the box, within this many stones of them.
const CORNER: u64 = 6;
const CORNER_SAMPLES: usize = 15;

pub(super) struct Pool {
    /// Proved, not over, and different even if the heaps are reordered.
    pub starts: Vec<(Position, Outcome)>,
    /// What kept some starts out.
    pub limit: Option<Limit>,
    seen: FxHashSet<Vec<Int>>,
}

impl Pool {
    pub fn new(solver: &mut Solver, starts: &Starts, rng: &mut Dice) -> Pool {
        let is_small = starts.count(solver.budget()).is_ok_and(|count| count <= MOST_LISTED);
        let mut candidates = if is_small { listed(starts) } else { sampled(starts, rng) };
        // The smallest are judged first, while there is time. Shuffling varies the heaps' order.
        rng.shuffle(&mut candidates);
        candidates.sort_by_cached_key(|heaps| heaps.iter().fold(Int::ZERO, |sum, heap| sum + heap));
        let mut pool = Pool { starts: Vec::new(), limit: None, seen: FxHashSet::default() };
        for heaps in candidates {
            pool.add(solver, starts, heaps);
        }
        if !is_small {
            pool.add_losses(solver, starts, rng);
        }
        pool
    }

    /// Lost starts can be too rare to meet by chance, but a winning move leads to one.
    fn add_losses(&mut self, solver: &mut Solver, starts: &Starts, rng: &mut Dice) {
        let mut known = self.starts.clone();
        rng.shuffle(&mut known);
        for (start, _) in known.iter().take(SAMPLES / 3) {
            for played in solver.solve(start, 2).winning_moves {
                self.add(solver, starts, start.after(&played).heaps);
            }
        }
    }

    fn add(&mut self, solver: &mut Solver, starts: &Starts, heaps: Vec<Int>) {
        let fits = |(heap, range): (&Int, &HeapRange)| (&range.low..=&range.high).contains(&heap);
        let is_inside = heaps.len() == starts.ranges.len()
            && heaps.iter().zip(&starts.ranges).all(fits)
            && (!starts.sorted || heaps.is_sorted());
        let mut key = heaps.clone();
        let visible = solver.rules().visible();
        if !visible.order && !visible.origins {
            key.sort();
        }
        if !is_inside || self.limit == Some(Limit::Time) || !self.seen.insert(key) {
            return;
        }
        let start = Position { heaps, context: starts.context.clone() };
        match solver.rules().ending(&start, solver.budget()) {
            Ok(Some(_)) => {}
            Ok(None) => match solver.outcome(&start) {
                Outcome::Unknown => self.limit = Some(solver.limit()),
                outcome => self.starts.push((start, outcome)),
            },
            Err(limit) => self.limit = Some(limit),
        }
    }
}

fn listed(starts: &Starts) -> Vec<Vec<Int>> {
    let mut cursor = starts.cursor();
    std::iter::from_fn(|| cursor.advance().map(|start| start.heaps.clone())).collect()
}

fn sampled(Starts { ranges, sorted, .. }: &Starts, rng: &mut Dice) -> Vec<Vec<Int>> {
    let mut heap = |sample: usize, range: &HeapRange| {
        let near = range.len().min(CORNER.into());
        match sample / CORNER_SAMPLES {
            0 => &range.low + &rng.below_any(&near),
            1 => &range.high - &rng.below_any(&near),
            _ => &range.low + &rng.below_any(&range.len()),
        }
    };
    let start = |sample| {
        let mut heaps: Vec<Int> = ranges.iter().map(|range| heap(sample, range)).collect();
        if *sorted {
            heaps.sort();
        }
        heaps
    };
    (0..SAMPLES).map(start).collect()
}
