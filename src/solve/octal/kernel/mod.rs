//! The vector kernels, and the race that picks between them. The choice affects speed, never values.

mod confirm;
mod dense;
mod far;
mod guess;
mod path;
mod planes;
mod scan;
mod sweep;
mod vector;

use std::time::Instant;

use self::confirm::Confirmation;
use self::guess::Guesser;
pub(crate) use self::path::Path;
use self::path::on_path;
pub(super) use self::planes::MOST_ADDED;
use self::planes::{BLOCK, Doubts, Planes};
use self::sweep::Sweep;
use super::Game;
use super::mask::Census;
use crate::budget::Lease;
use crate::{Budget, Limit};

/// Below this heap the definition is fastest.
pub(super) const FIRST_HEAP: usize = 1024;
/// The kernels store values in 16 bits, and take none so large that a XOR or a guess could overflow.
pub(super) const LARGEST_VALUE: u32 = (1 << 14) - 1;
/// Guesses that take less than this many seconds are not worth a second thread.
const WORTH_A_THREAD: f64 = 300e-6;

/// A kernel's recent speed.
#[derive(Clone, Copy, Default)]
struct Pace {
    seconds: f64,
    heaps: f64,
    /// The heap at which it was last measured.
    at: f64,
}

impl Pace {
    fn add(&mut self, seconds: f64, heaps: usize, at: usize) {
        *self = Pace {
            seconds: 0.8 * self.seconds + seconds,
            heaps: 0.8 * self.heaps + heaps as f64,
            at: at as f64,
        };
    }

    fn seconds_a_heap(self) -> f64 {
        self.seconds / self.heaps.max(1.0)
    }
}

pub(super) struct Engine {
    path: Path,
    /// Tests pin the kernel, true for the sparse one, so as not to depend on the clock.
    pub pinned: Option<bool>,
    planes: Planes,
    doubts: Doubts,
    sweep: Sweep,
    sweep_lease: Lease,
    guesser: Option<Guesser>,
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
            planes: Planes::new(budget.lease()),
            doubts: Doubts::new(),
            sweep: Sweep::new(),
            sweep_lease: budget.lease(),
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
        // A mask that has met no rare heap since it was chosen needs another look only rarely.
        let is_settled =
            self.guesser.as_ref().is_some_and(|guesser| guesser.last_rare < self.counted / 2)
                && self.sparse.heaps > 4096.0;
        if start >= if is_settled { 32 * self.counted } else { self.counted + self.counted / 4 } {
            self.choose_mask(game, values, budget);
        }
        // Part of the dense kernel's cost grows with the heap, and part does not.
        let dense_cost =
            self.dense.seconds_a_heap() * (start as f64 / self.dense.at.max(1.0)).powf(0.7);
        // The dense kernel is timed first, except in a long run that was resumed.
        let sparse_leads = match self.dense.heaps > 0.0 {
            true => self.sparse.seconds_a_heap() <= dense_cost,
            false => start > 8 * FIRST_HEAP,
        };
        let clock = Instant::now();
        if self.guesser.is_some() && self.pinned.unwrap_or(sparse_leads) {
            self.sparse_step(game, values, end, seen, budget.thread_count())?;
            self.sparse.add(clock.elapsed().as_secs_f64(), values.len() - start, start);
        } else {
            self.drop_guesses(start);
            self.planes.catch_up(game, values, start)?;
            self.sweep_lease.cover(3 * (start + BLOCK))?;
            let end = end.min((start + 1).next_multiple_of(BLOCK));
            on_path!(self.path, cpu => dense::extend(cpu, game, &self.planes, values, end, seen, &mut self.doubts, &mut self.sweep));
            self.dense.add(clock.elapsed().as_secs_f64(), values.len() - start, start);
            // Rare heaps thin out, so the sparse kernel earns another try.
            self.sparse.seconds *= 0.9;
        }
        Ok(())
    }

    fn drop_guesses(&mut self, from: usize) {
        self.ahead.clear();
        self.guesser.iter_mut().for_each(|guesser| guesser.truncate(from));
    }

    fn choose_mask(&mut self, game: &Game, values: &[u16], budget: &Budget) {
        self.census.count(&values[self.counted..], self.counted);
        self.counted = values.len();
        let is_sparse = |rare: u64| rare * 3 < values.len() as u64 || self.pinned.is_some();
        let best = self.census.best_mask(&game.splits).filter(|&(_, rare)| is_sparse(rare));
        let plan = best.map(|(mask, rare)| (mask, Guesser::best_words(mask, &self.census, rare)));
        if plan != self.guesser.as_ref().map(|guesser| (guesser.mask, guesser.words)) {
            self.ahead.clear();
            let shuffles = on_path!(self.path, cpu => cpu.has_shuffles());
            self.guesser =
                plan.map(|(mask, words)| Guesser::new(game, mask, words, shuffles, budget.lease()));
        }
    }

    fn sparse_step(
        &mut self,
        game: &Game,
        values: &mut Vec<u16>,
        end: usize,
        seen: &mut [bool],
        threads: usize,
    ) -> Result<(), Limit> {
        let Engine { path, planes, doubts, guesser: Some(guesser), ahead, .. } = self else {
            return Ok(());
        };
        let (path, start) = (*path, values.len());
        // Short stretches stay in the cache, but each costs the threads a start.
        let longest = if threads == 1 { MOST_ADDED / 8 } else { MOST_ADDED };
        // The longer since a rare heap, the further it is safe to guess.
        let stretch_end =
            |from: usize, last_rare: usize| match (from - last_rare).clamp(BLOCK / 4, longest) {
                short @ ..BLOCK => end.min(from + short),
                long => end.min((from + long) / BLOCK * BLOCK),
            };
        if ahead.is_empty() {
            guesser.catch_up(game, values)?;
            if start <= guesser.last_rare + game.last_place() {
                let value = on_path!(path, cpu => dense::least_absent(cpu, game, planes, values, 0..=u16::MAX, seen));
                values.push(value as u16);
                return Ok(());
            }
            let until = stretch_end(start, guesser.last_rare);
            Engine::guess(path, guesser, values, until, ahead);
        }
        // A value that is too large is the last to be taken, and the caller then widens the store.
        let fitting = ahead
            .iter()
            .take(end - start)
            .take_while(|&&guess| u32::from(guess) <= LARGEST_VALUE)
            .count();
        if fitting < ahead.len() {
            guesser.truncate(start + fitting);
        }
        values.extend(ahead.drain(..).take(fitting));
        if fitting == 0 {
            values.push(game.next_value(values, seen) as u16);
            return Ok(());
        }
        if let Err(limit) = planes.catch_up(game, values, start) {
            values.truncate(start);
            guesser.truncate(start);
            return Err(limit);
        }

        let confirmation = Confirmation::new(game, planes, values, guesser.mask, start);
        let confirm = |doubts: &mut Doubts| on_path!(path, cpu => confirmation.work(cpu, doubts));
        let helpers = ((self.sparse.seconds_a_heap() * fitting as f64 / WORTH_A_THREAD) as usize)
            .min(threads - 1);
        if helpers == 0 && (threads == 1 || self.pinned.is_none()) {
            confirm(doubts);
        } else {
            std::thread::scope(|scope| {
                for _ in 0..helpers.max(1) {
                    // If no thread can be had, this one does all the work.
                    _ = std::thread::Builder::new()
                        .spawn_scoped(scope, || confirm(&mut Doubts::new()));
                }
                Engine::guess(
                    path,
                    guesser,
                    values,
                    stretch_end(values.len(), guesser.last_rare),
                    ahead,
                );
                confirm(doubts);
            });
        }
        if let Some((heap, value)) = confirmation.first_wrong() {
            planes.truncate(values, heap);
            values.truncate(heap);
            values.push(value);
            self.drop_guesses(heap);
        }
        Ok(())
    }

    fn guess(
        path: Path,
        guesser: &mut Guesser,
        values: &[u16],
        end: usize,
        guesses: &mut Vec<u16>,
    ) {
        on_path!(path, cpu => guesser.guess(cpu, values, end, guesses));
    }
}
