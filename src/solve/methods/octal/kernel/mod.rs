//! The vector kernels. A heap's value is the least that is not an option, the value left by a move.
//! The sparse kernel makes a `guess` for many heaps and has to `confirm` them; the `dense` one suits
//! games with no good mask. Both are timed as they run, and the faster takes the next step.

mod confirm;
mod dense;
mod far;
mod guess;
mod path;
mod planes;
mod relay;
mod scan;
mod sweep;
mod vector;

use std::sync::Mutex;
use std::time::Duration;

use self::confirm::Confirmation;
use self::dense::Dense;
use self::guess::Guesser;
pub(crate) use self::path::Path;
use self::path::on_path;
pub(super) use self::planes::MOST_ADDED;
use self::planes::{BLOCK, Planes};
use super::mask::Census;
use super::{Game, Mask};
use crate::budget::timed;
use crate::{Budget, Lease, Limit};

/// Below this heap the definition is fastest.
pub(super) const FIRST_HEAP: usize = 1024;
/// The kernels store values in 16 bits, and take none so large that a XOR or a guess could overflow.
pub(crate) const LARGEST_VALUE: u32 = (1 << 14) - 1;
/// Steps that take less than this many seconds are not worth a second thread.
const WORTH_A_THREAD: f64 = 300e-6;

/// A kernel's recent speed: sums over its steps, in which each step counts 0.8 of the next.
#[derive(Clone, Copy, Default)]
struct Pace {
    seconds: f64,
    heaps: f64,
    /// The heap at which it was last measured.
    at: f64,
}

impl Pace {
    fn add(&mut self, time: Duration, heaps: usize, at: usize) {
        self.seconds = 0.8 * self.seconds + time.as_secs_f64();
        self.heaps = 0.8 * self.heaps + heaps as f64;
        self.at = at as f64;
    }

    fn seconds_a_heap(self) -> f64 {
        self.seconds / self.heaps.max(1.0)
    }
}

pub(super) struct Engine {
    path: Path,
    /// Tests pin the kernel, true for the sparse one, so as not to depend on the clock.
    pub pinned: Option<bool>,
    /// The mask, if it is not to be chosen from the values.
    pub mask: Option<Mask>,
    planes: Planes,
    planes_lease: Lease,
    dense_kernel: Dense,
    guesser: Option<(Guesser, Lease)>,
    /// Guesses for the next heaps, made while the last ones were confirmed.
    ahead: Vec<u16>,
    census: Census,
    /// The heaps below this are in the census.
    counted: usize,
    dense: Pace,
    sparse: Pace,
}

impl Engine {
    pub fn new(path: Path, budget: &Budget) -> Engine {
        Engine {
            path,
            pinned: None,
            mask: None,
            planes: Planes::default(),
            planes_lease: budget.lease(),
            dense_kernel: Dense::new(path, budget),
            guesser: None,
            ahead: Vec::new(),
            census: Census::default(),
            counted: 1,
            dense: Pace::default(),
            sparse: Pace::default(),
        }
    }

    /// Appends at least one value, and at most [`MOST_ADDED`] or up to heap `end`. `values` has at
    /// least [`FIRST_HEAP`] and none above [`LARGEST_VALUE`]; `seen` is as for [`Game::next_value`].
    pub fn step(
        &mut self,
        game: &Game,
        values: &mut Vec<u16>,
        end: usize,
        seen: &mut [bool],
        budget: &Budget,
    ) -> Result<(), Limit> {
        let start = values.len();
        // The mask is chosen anew as the heaps grow by a quarter. It is left for longer if the
        // later half of the census had no rare heap, and the sparse kernel takes long steps.
        let is_settled = self.sparse.heaps > 4096.0
            && matches!(&self.guesser, Some((guesser, _)) if guesser.last_rare < self.counted / 2);
        let growth = if is_settled { self.counted.saturating_mul(31) } else { self.counted / 4 };
        if start - self.counted >= growth {
            self.choose_mask(game, values, budget);
        }
        // The dense kernel's time is out of date. Only part of it grows with the heap, hence 0.7.
        let dense_cost =
            self.dense.seconds_a_heap() * (start as f64 / self.dense.at.max(1.0)).powf(0.7);
        // The dense kernel is timed first, except in a long run that was resumed.
        let sparse_leads = if self.dense.heaps > 0.0 {
            self.sparse.seconds_a_heap() <= dense_cost
        } else {
            start > 8 * FIRST_HEAP
        };
        let is_sparse = self.guesser.is_some() && self.pinned.unwrap_or(sparse_leads);
        let (stepped, time) = timed(|| {
            if is_sparse {
                self.sparse_step(game, values, end, seen, budget)
            } else {
                self.dense_step(game, values, end, seen, budget)
            }
        });
        let pace = if is_sparse { &mut self.sparse } else { &mut self.dense };
        stepped.map(|()| pace.add(time, values.len() - start, start))
    }

    fn dense_step(
        &mut self,
        game: &Game,
        values: &mut Vec<u16>,
        end: usize,
        seen: &mut [bool],
        budget: &Budget,
    ) -> Result<(), Limit> {
        let start = values.len();
        self.drop_guesses(start);
        self.planes.catch_up(game, values, start, &mut self.planes_lease)?;
        let end = end.min((start + 1).next_multiple_of(BLOCK));
        let threads = self.threads(self.dense.seconds_a_heap() * (end - start) as f64, budget);
        self.dense_kernel.extend(
            game,
            &self.planes,
            values,
            end,
            seen,
            &budget.clone().threads(threads),
        )?;
        // Rare heaps thin out, so the sparse kernel's old time is discounted until it is retried. That
        // comes soon once they stay away.
        let is_calm = |(guesser, _): &(Guesser, _)| {
            guesser.mask.common_run(start, &values[start..]) >= BLOCK / 2
        };
        self.sparse.seconds *= if self.guesser.as_ref().is_some_and(is_calm) { 0.5 } else { 0.92 };
        Ok(())
    }

    /// How many threads so many seconds of work are worth. A pinned kernel takes two if it may.
    fn threads(&self, seconds: f64, budget: &Budget) -> usize {
        (1 + ((seconds / WORTH_A_THREAD) as usize).max(self.pinned.is_some().into()))
            .min(budget.thread_count())
    }

    fn drop_guesses(&mut self, from: usize) {
        self.ahead.clear();
        self.guesser.iter_mut().for_each(|(guesser, _)| guesser.truncate(from));
    }

    fn choose_mask(&mut self, game: &Game, values: &[u16], budget: &Budget) {
        self.census.count(&values[self.counted..], self.counted);
        self.counted = values.len();
        let is_sparse = |rare: u64| rare * 3 < values.len() as u64 || self.pinned.is_some();
        let given = self.mask.map(|mask| (mask, self.census.rare_heaps(mask)));
        let best = given
            .or_else(|| self.census.best_mask(&game.splits).filter(|&(_, rare)| is_sparse(rare)));
        let planes =
            best.map_or(0, |(mask, rare)| Guesser::best_planes(game, mask, &self.census, rare));
        let plan = best.map(|(mask, _)| (mask, planes > 0));
        if plan
            != self.guesser.as_ref().map(|(guesser, _)| (guesser.mask, guesser.planes_asked > 0))
        {
            self.ahead.clear();
            self.guesser = plan.map(|(mask, _)| (Guesser::new(game, mask), budget.lease()));
        }
        self.guesser.iter_mut().for_each(|(guesser, _)| guesser.planes_asked = planes);
    }

    /// Guesses a stretch of heaps, and keeps them up to the first wrong one, which it corrects.
    fn sparse_step(
        &mut self,
        game: &Game,
        values: &mut Vec<u16>,
        end: usize,
        seen: &mut [bool],
        budget: &Budget,
    ) -> Result<(), Limit> {
        let threads = self.threads(
            self.sparse.seconds_a_heap() * self.sparse.heaps.min(MOST_ADDED as f64),
            budget,
        );
        let Engine { path, planes, guesser: Some((guesser, lease)), ahead, .. } = self else {
            return Ok(());
        };
        let path = *path;
        let start = values.len();
        // Short stretches stay in the cache, but each costs the threads a start.
        let longest = if threads == 1 { MOST_ADDED / 8 } else { MOST_ADDED };
        let guess = |guesser: &mut Guesser, values: &[u16], guesses: &mut Vec<u16>| {
            // A rare heap wastes the guesses after it, so a stretch is as long as the run without one.
            let from = values.len();
            let until = match (from - guesser.last_rare).clamp(BLOCK / 4, longest) {
                short @ ..BLOCK => from + short,
                long => (from + long) / BLOCK * BLOCK,
            };
            on_path!(path, cpu => guesser.guess(cpu, until.min(end), guesses));
        };
        if ahead.is_empty() {
            guesser.catch_up(values, longest, lease)?;
            // The guesser needs the last rare heap to be further back than any move takes.
            if start <= guesser.last_rare + game.last_place() {
                let value = on_path!(path, cpu => dense::least_absent(cpu, game, planes, values, 0..=u16::MAX, seen));
                values.push(value as u16);
                return Ok(());
            }
            guess(guesser, values, ahead);
        }
        let fitting = ahead.len().min(end - start);
        if fitting < ahead.len() {
            guesser.truncate(start + fitting);
        }
        values.extend(ahead.drain(..).take(fitting));
        // A guess above `LARGEST_VALUE` is left to the definition, and the caller widens the store.
        if fitting == 0 {
            values.push(game.next_value(values, seen) as u16);
            return Ok(());
        }
        if let Err(limit) = planes.catch_up(game, values, start, &mut self.planes_lease) {
            values.truncate(start);
            guesser.truncate(start);
            return Err(limit);
        }

        let confirmation = Confirmation::new(game, planes, values, guesser.mask, start);
        // The first thread to come guesses the next stretch, and then helps to confirm this one.
        let guessing = Mutex::new((threads > 1).then_some((guesser, lease, ahead)));
        budget.on_threads(threads, || {
            let job = guessing.lock().ok().and_then(|mut job| job.take());
            if let Some((guesser, lease, ahead)) = job
                && guesser.catch_up(values, longest, lease).is_ok()
            {
                guess(guesser, values, ahead);
            }
            on_path!(path, cpu => confirmation.work(cpu));
        });
        if let Some((heap, value)) = confirmation.first_wrong() {
            planes.truncate(values, heap);
            values.truncate(heap);
            values.push(value);
            self.drop_guesses(heap);
        }
        Ok(())
    }
}
