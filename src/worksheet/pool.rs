//! The solved starts that exercises are drawn from: all the starts in small ranges, or a sample of
//! those in large ones.

use rustc_hash::FxHashSet;

use crate::dice::Dice;
use crate::rules::HeapRange;
use crate::solve::table::Starts;
use crate::{Int, Limit, Outcome, Position, Solver};

/// If the ranges have more starts than this, they are sampled.
const MOST_LISTED: i64 = 1000;
/// The size of a sample.
const SAMPLES: usize = 150;
/// Small trees and quick wins lie at the ends of the ranges, within this many stones of them.
const CORNER: u64 = 6;
/// How many samples come from the low ends of the ranges, and how many from the high ends.
const CORNER_SAMPLES: usize = 15;

pub(super) struct Pool {
    /// Starts with their proved outcomes. The game is over in none of them, and no two are the same
    /// game in another order.
    pub starts: Vec<(Position, Outcome)>,
    /// The limit that left some starts unsolved, and so kept them out.
    pub limit: Option<Limit>,
    /// The heaps of the starts that were tried, sorted unless their order matters.
    seen: FxHashSet<Vec<Int>>,
}

impl Pool {
    pub fn new(solver: &mut Solver, starts: &Starts, rng: &mut Dice) -> Pool {
        let is_small = starts.count(solver.budget()).is_ok_and(|count| count <= MOST_LISTED);
        let mut candidates = if is_small { listed(starts) } else { sampled(starts, rng) };
        // The smallest starts are solved first, while there is time. Of starts that differ only in
        // order, the first one is kept, so the shuffle makes that a random one.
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

    /// Adds the positions that winning moves leave. Lost starts can be too rare to meet by chance,
    /// but a winning move always leads to one.
    fn add_losses(&mut self, solver: &mut Solver, starts: &Starts, rng: &mut Dice) {
        let mut known = self.starts.clone();
        rng.shuffle(&mut known);
        for (start, _) in known.iter().take(SAMPLES / 3) {
            for played in solver.solve(start, 2).winning_moves {
                self.add(solver, starts, start.after(&played).heaps);
            }
        }
    }

    /// Solves a start and adds it, if it is new and within the ranges.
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

/// Random starts: some near the low ends of the ranges, some near the high ends, and the rest from
/// anywhere.
fn sampled(starts: &Starts, rng: &mut Dice) -> Vec<Vec<Int>> {
    let mut samples = Vec::new();
    for sample in 0..SAMPLES {
        let mut heaps = Vec::new();
        for range in &starts.ranges {
            let corner = range.len().min(CORNER.into());
            heaps.push(match sample / CORNER_SAMPLES {
                0 => &range.low + &rng.below_any(&corner),
                1 => &range.high - &rng.below_any(&corner),
                _ => &range.low + &rng.below_any(&range.len()),
            });
        }
        if starts.sorted {
            heaps.sort();
        }
        samples.push(heaps);
    }
    samples
}
