//! The vector kernels, which compute the mex of an octal game's options for many heaps at once.
//!
//! Here an *option* is the value that a move leaves: the XOR of its parts' values. There are two
//! kernels. Both are timed as they run, and the faster takes the next step.
//!
//! - The sparse kernel needs a [`Mask`] with few rare heaps. It takes each heap to be worth the least
//!   common value that is no option (`guess`, with `far`), and then checks that every rare value
//!   below the guess is an option (`confirm`).
//! - The `dense` kernel suits games with no good mask. It finds the few values that may not be
//!   options, and scans each heap's splits for them (`sweep`, with `relay` for several threads).
//!
//! Both look for options in `planes`, for a block of heaps at a time, and settle what remains with
//! a `scan` of one heap. All are written once against the trait in `vector`, and `path` picks the
//! instructions.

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kernel {
    Dense,
    Sparse,
}

/// A kernel's recent speed, as sums over its steps in which each step weighs 0.8 of the next.
#[derive(Clone, Copy, Default)]
struct Speed {
    seconds: f64,
    heaps: f64,
    /// The heap at which it was last measured.
    at: f64,
}

impl Speed {
    fn add(&mut self, time: Duration, heaps: usize, at: usize) {
        self.seconds = 0.8 * self.seconds + time.as_secs_f64();
        self.heaps = 0.8 * self.heaps + heaps as f64;
        self.at = at as f64;
    }

    fn seconds_a_heap(self) -> f64 {
        self.seconds / self.heaps.max(1.0)
    }
}

/// The tables of both kernels, and the choice between them.
pub(super) struct Engine {
    path: Path,
    /// Tests pin the kernel, so that what they cover does not depend on the clock.
    pub pinned: Option<Kernel>,
    /// The mask, if it is not to be chosen from the values.
    pub mask: Option<Mask>,
    planes: Planes,
    planes_lease: Lease,
    dense: Dense,
    /// The sparse kernel's tables and their memory, while there is a mask with few rare heaps.
    guesser: Option<(Guesser, Lease)>,
    /// Guesses for the next heaps, made while the last ones were confirmed.
    ahead: Vec<u16>,
    census: Census,
    /// The heaps below this are in the census.
    counted: usize,
    dense_speed: Speed,
    sparse_speed: Speed,
}

impl Engine {
    pub fn new(path: Path, budget: &Budget) -> Engine {
        Engine {
            path,
            pinned: None,
            mask: None,
            planes: Planes::default(),
            planes_lease: budget.lease(),
            dense: Dense::new(path, budget),
            guesser: None,
            ahead: Vec::new(),
            census: Census::default(),
            counted: 1,
            dense_speed: Speed::default(),
            sparse_speed: Speed::default(),
        }
    }

    /// Appends at least one value and at most [`MOST_ADDED`], all before heap `end`.
    ///
    /// `values` must have at least [`FIRST_HEAP`] entries, and none above [`LARGEST_VALUE`].
    /// `seen` is scratch space for [`Game::next_value`].
    pub fn step(
        &mut self,
        game: &Game,
        values: &mut Vec<u16>,
        end: usize,
        seen: &mut [bool],
        budget: &Budget,
    ) -> Result<(), Limit> {
        let start = values.len();
        if self.is_mask_due(start) {
            self.choose_mask(game, values, budget);
        }
        let kernel = self.choose_kernel(start);
        let (result, time) = timed(|| match kernel {
            Kernel::Dense => self.dense_step(game, values, end, seen, budget),
            Kernel::Sparse => self.sparse_step(game, values, end, seen, budget),
        });
        // The kernels are chosen by the clock, so their work has no count that is the same twice.
        budget.charge_time(time);
        result?;
        let speed = match kernel {
            Kernel::Dense => &mut self.dense_speed,
            Kernel::Sparse => &mut self.sparse_speed,
        };
        speed.add(time, values.len() - start, start);
        Ok(())
    }

    /// The mask is chosen anew each time that the heaps have grown by a quarter. It stays for much
    /// longer if the later half of the census had no rare heap and the sparse kernel takes long
    /// steps, as a census would then be a large share of the work.
    fn is_mask_due(&self, heap: usize) -> bool {
        let is_settled = self.sparse_speed.heaps > 4096.0
            && matches!(&self.guesser, Some((guesser, _)) if guesser.last_rare < self.counted / 2);
        let growth = if is_settled { self.counted.saturating_mul(31) } else { self.counted / 4 };
        heap - self.counted >= growth
    }

    /// The kernel that is likely to be faster at `heap`.
    fn choose_kernel(&self, heap: usize) -> Kernel {
        if self.guesser.is_none() {
            return Kernel::Dense;
        }
        if let Some(kernel) = self.pinned {
            return kernel;
        }
        let is_sparse_faster = if self.dense_speed.heaps > 0.0 {
            // The dense kernel may have been timed at a much smaller heap. Only part of its work
            // grows with the heap, hence the exponent below 1.
            let growth = (heap as f64 / self.dense_speed.at.max(1.0)).powf(0.7);
            self.sparse_speed.seconds_a_heap() <= self.dense_speed.seconds_a_heap() * growth
        } else {
            // The dense kernel is timed first, except in a long run that was resumed.
            heap > 8 * FIRST_HEAP
        };
        if is_sparse_faster { Kernel::Sparse } else { Kernel::Dense }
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
        let threads =
            self.threads(self.dense_speed.seconds_a_heap() * (end - start) as f64, budget);
        let budget = budget.clone().threads(threads);
        self.dense.extend(game, &self.planes, values, end, seen, &budget)?;
        // Rare heaps thin out, which makes the sparse kernel faster than when it was last timed. So
        // its time is discounted at each dense step until it gets another turn, and by more if this
        // step began with a long run of common heaps.
        let had_common_run = self.guesser.as_ref().is_some_and(|(guesser, _)| {
            guesser.mask.common_run(start, &values[start..]) >= BLOCK / 2
        });
        self.sparse_speed.seconds *= if had_common_run { 0.5 } else { 0.92 };
        Ok(())
    }

    /// How many threads so many seconds of work are worth.
    fn threads(&self, seconds: f64, budget: &Budget) -> usize {
        // A test's steps are short, but must still cover the code for several threads.
        let fewest = if self.pinned.is_some() { 2 } else { 1 };
        let worth = 1 + (seconds / WORTH_A_THREAD) as usize;
        worth.max(fewest).min(budget.thread_count())
    }

    fn drop_guesses(&mut self, from: usize) {
        self.ahead.clear();
        if let Some((guesser, _)) = &mut self.guesser {
            guesser.truncate(from);
        }
    }

    /// Brings the census up to date, and sets the guesser up for the best mask. If a third of the
    /// heaps are rare even under that one, there is no guesser.
    fn choose_mask(&mut self, game: &Game, values: &[u16], budget: &Budget) {
        self.census.count(&values[self.counted..], self.counted);
        self.counted = values.len();
        let is_sparse = |rare: u64| rare * 3 < values.len() as u64 || self.pinned.is_some();
        let best = match self.mask {
            Some(mask) => Some((mask, self.census.rare_heaps(mask))),
            None => self.census.best_mask(&game.splits).filter(|&(_, rare)| is_sparse(rare)),
        };
        let Some((mask, rare)) = best else {
            self.ahead.clear();
            self.guesser = None;
            return;
        };
        let planes = Guesser::best_planes(game, mask, &self.census, rare);
        match &mut self.guesser {
            // A guesser can change how many planes it reads, but not whether it keeps any.
            Some((guesser, _))
                if guesser.mask == mask && (guesser.planes_asked > 0) == (planes > 0) =>
            {
                guesser.planes_asked = planes;
            }
            _ => {
                self.ahead.clear();
                let mut guesser = Guesser::new(game, mask);
                guesser.planes_asked = planes;
                self.guesser = Some((guesser, budget.lease()));
            }
        }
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
        let likely_heaps = self.sparse_speed.heaps.min(MOST_ADDED as f64);
        let threads = self.threads(self.sparse_speed.seconds_a_heap() * likely_heaps, budget);
        let Engine { path, planes, guesser: Some((guesser, lease)), ahead, .. } = self else {
            return Ok(());
        };
        let path = *path;
        let start = values.len();
        // Short stretches stay in the cache, but the threads must be started anew for each stretch.
        let longest = if threads == 1 { MOST_ADDED / 8 } else { MOST_ADDED };
        let guess = |guesser: &mut Guesser, values: &[u16], guesses: &mut Vec<u16>| {
            // A rare heap wastes all the guesses after it. So a stretch is only as long as the run
            // of common heaps before it, and a long one ends with a block.
            let from = values.len();
            let length = (from - guesser.last_rare).clamp(BLOCK / 4, longest);
            let until =
                if length < BLOCK { from + length } else { (from + length) / BLOCK * BLOCK };
            on_path!(path, cpu => guesser.guess(cpu, until.min(end), guesses));
        };
        if ahead.is_empty() {
            guesser.catch_up(values, longest, lease)?;
            // The guesser needs the last rare heap to be further back than any move takes. Until
            // then, each value is found by scans.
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
