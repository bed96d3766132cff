//! Limits on time and memory, cancellation and progress: all that a computation hears from outside.
//!
//! No computation reads the clock itself. It asks a [`Budget`] whether to go on, a hot loop asks
//! through a [`Meter`], and a table takes a [`Lease`] on memory before it grows.

use std::fmt;
use std::panic::{AssertUnwindSafe, resume_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

// In a browser the standard library has no clock.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use web_time::Instant;

use crate::phrase::{Phrase, phrase};

/// The time for a question, unless its budget says otherwise.
pub(crate) const USUAL_TIME: Duration = Duration::from_secs(60);

// Work that is not the main computation gets one of three spans, named for how a person feels them.
/// Goes unnoticed. It is for a side step that may as well fail, such as trying a rule on small heaps.
pub(crate) const BLINK: Duration = Duration::from_millis(200);
/// Is noticed but not minded. It is the least for delivering what is proved, or checking a move.
pub(crate) const MOMENT: Duration = Duration::from_secs(1);
/// Is the longest to wait for an extra, such as a comparison in a lesson or the hints on a board.
pub(crate) const PAUSE: Duration = Duration::from_secs(2);

/// An amount of work. A step is about the work of trying one move in a hash table, some tens of
/// nanoseconds. Unlike time, a count of steps is the same on every machine.
pub(crate) type Steps = u64;

/// An answer may always take this many bytes, so that a search that has used all the memory can
/// still say what it proved.
const FREE_FOR_AN_ANSWER: usize = 1 << 20;

/// Measures how many more bytes the process may occupy, given how many are leased. Leases only
/// estimate their bytes, so the program sets this as a second check. The library alone leaves it unset.
pub(crate) static HEADROOM: OnceLock<fn(usize) -> usize> = OnceLock::new();

/// Why a computation stopped before it had proved its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out.
    Time,
    /// More memory was needed than allowed.
    Memory,
    /// The caller cancelled the work.
    Cancelled,
    /// A number grew past 10,000 digits.
    Digits,
    /// A number was too large to be proved prime, or to be factored.
    Primes,
    /// A question is about endlessly many starts, or nearly so, and no method proves them all.
    Unproved,
    /// A filter asks how long play lasts, and some start's game is too large to tell.
    Length,
    /// Points decide the game, but play can go on for ever, so they may have no final count.
    Endless,
}

impl Limit {
    /// What ran out, and how to allow more.
    pub(crate) fn phrase(self) -> Phrase {
        match self {
            Limit::Time => phrase!("limit-time"),
            Limit::Memory => phrase!("limit-memory"),
            Limit::Cancelled => phrase!("limit-cancelled"),
            Limit::Digits => phrase!("limit-digits"),
            Limit::Primes => phrase!("limit-primes"),
            Limit::Unproved => phrase!("limit-unproved"),
            Limit::Length => phrase!("limit-length"),
            Limit::Endless => phrase!("limit-endless"),
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Limit::Time => "the time limit was reached",
            Limit::Memory => "the memory limit was reached",
            Limit::Cancelled => "the work was cancelled",
            Limit::Digits => "a number grew past 10,000 digits",
            Limit::Primes => "a number was too large to factor or prove prime",
            Limit::Unproved => "no method proves this for every size",
            Limit::Length => "a game was too large to tell how long play lasts",
            Limit::Endless => "play can go on for ever, so the points may have no final count",
        })
    }
}

impl std::error::Error for Limit {}

/// What a computation may spend. The default is 60 seconds from now, 2 GiB and one thread.
/// Clones share one deadline and one pool of memory.
#[derive(Clone, Debug)]
pub struct Budget {
    deadline: Option<Instant>,
    /// The end of the extra [`MOMENT`] that [`Self::with_grace`] allows after a limit.
    grace_ends: Arc<OnceLock<Instant>>,
    /// The caller chose the time, and so is willing to wait for all of it.
    is_time_chosen: bool,
    allowance: Option<Arc<Allowance>>,
    memory: usize,
    threads: usize,
    cancel: Option<Cancel>,
    /// The bytes that all leases hold now.
    leased: Arc<AtomicUsize>,
    progress: Arc<AtomicU64>,
}

/// A limit on steps, and the count of those that were made under it.
#[derive(Debug)]
struct Allowance {
    most: Steps,
    used: AtomicU64,
    /// The allowance that this one is a part of. Steps count against both.
    outer: Option<Arc<Allowance>>,
}

/// Says whether to stop. The wrapper keeps a budget usable across `catch_unwind`.
#[derive(Clone)]
struct Cancel(Arc<AssertUnwindSafe<Box<dyn Fn() -> bool + Send + Sync>>>);

impl fmt::Debug for Cancel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Cancel")
    }
}

impl Default for Budget {
    fn default() -> Budget {
        Budget {
            deadline: None,
            grace_ends: Arc::default(),
            is_time_chosen: false,
            allowance: None,
            memory: 2 << 30,
            threads: 1,
            cancel: None,
            leased: Arc::default(),
            progress: Arc::default(),
        }
        .lasting(Some(USUAL_TIME))
    }
}

impl Budget {
    /// Sets the time allowed, counted from now; `None` is no limit. An attempt to prove a rule for
    /// every size may take all of it, where the default budget gives up after a few seconds.
    #[must_use]
    pub fn timeout(self, time: Option<Duration>) -> Budget {
        Budget { is_time_chosen: true, ..self.lasting(time) }
    }

    /// This budget, with its time taken as a cap that nobody has asked to be used up.
    pub(crate) fn as_cap(&self) -> Budget {
        Budget { is_time_chosen: false, ..self.clone() }
    }

    pub(crate) fn is_time_chosen(&self) -> bool {
        self.is_time_chosen
    }

    /// This budget, ending after `time` from now.
    fn lasting(mut self, time: Option<Duration>) -> Budget {
        self.deadline = time.and_then(|time| Instant::now().checked_add(time));
        self.grace_ends = Arc::default();
        self
    }

    /// Sets the bytes allowed for tables and searches.
    #[must_use]
    pub fn max_memory(mut self, bytes: usize) -> Budget {
        self.memory = bytes;
        self
    }

    /// Sets the most threads to use. With one, all the work is done on the calling thread.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Budget {
        self.threads = threads.max(1);
        self
    }

    /// Stops the work soon after `flag` becomes true. It replaces any earlier flag or poll.
    #[must_use]
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Budget {
        self.cancel_while(move || flag.load(Relaxed))
    }

    /// Calls `poll` wherever the clock is read, and stops the work for good once it returns true.
    /// That is up to many thousand times a second, on any thread that does the work. It replaces
    /// any earlier flag or poll.
    #[must_use]
    pub fn cancel_when(self, poll: impl Fn() -> bool + Send + Sync + 'static) -> Budget {
        // A signal is often reported only once, so the first yes is remembered.
        let stopped = OnceLock::new();
        self.cancel_while(move || {
            stopped.get().is_some() || poll() && *stopped.get_or_init(|| true)
        })
    }

    fn cancel_while(self, stops: impl Fn() -> bool + Send + Sync + 'static) -> Budget {
        Budget { cancel: Some(Cancel(Arc::new(AssertUnwindSafe(Box::new(stops))))), ..self }
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads
    }

    /// Runs `work` on each of up to `most` threads, of which this is one. If no other can be had,
    /// it runs once, so the runs must share the work out as they go.
    pub(crate) fn on_threads<T: Send>(&self, most: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
        if self.threads.min(most) <= 1 {
            return vec![work()];
        }
        std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, &work).ok();
            let helpers: Vec<_> = (1..self.threads.min(most)).filter_map(spawn).collect();
            let joined = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
            [work()].into_iter().chain(joined).collect()
        })
    }

    /// Fails once the work is cancelled, or the time is up. Steps are a measure of time too.
    pub(crate) fn check(&self) -> Result<(), Limit> {
        if self.cancel.as_ref().is_some_and(|Cancel(stops)| (stops.0)()) {
            return Err(Limit::Cancelled);
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Limit::Time),
            _ if self.steps_left() == 0 => Err(Limit::Time),
            _ => Ok(()),
        }
    }

    fn allowances(&self) -> impl Iterator<Item = &Allowance> {
        std::iter::successors(self.allowance.as_deref(), |inner| inner.outer.as_deref())
    }

    /// `Steps::MAX` if there is no limit on steps.
    pub(crate) fn steps_left(&self) -> Steps {
        let left = |limit: &Allowance| limit.most.saturating_sub(limit.used.load(Relaxed));
        self.allowances().map(left).min().unwrap_or(Steps::MAX)
    }

    /// The steps that were counted since [`Self::for_steps`] made this budget.
    pub(crate) fn steps_used(&self) -> Steps {
        self.allowance.as_ref().map_or(0, |allowance| allowance.used.load(Relaxed))
    }

    /// Counts steps that no [`Meter`] has counted.
    pub(crate) fn charge(&self, steps: Steps) {
        for allowance in self.allowances() {
            allowance.used.fetch_add(steps, Relaxed);
        }
    }

    /// Counts the steps that usually take `time`.
    pub(crate) fn charge_time(&self, time: Duration) {
        const NANOSECONDS_A_STEP: u128 = 30;
        self.charge((time.as_nanos() / NANOSECONDS_A_STEP) as Steps);
    }

    /// `None` if there is no limit on time.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// This budget with only a `share` of the time that is left, so that the rest remains for
    /// another method or for finishing up.
    pub(crate) fn part(&self, share: f64) -> Budget {
        self.clone().lasting(self.time_left().map(|left| left.mul_f64(share)))
    }

    /// This budget, ending after `time` if it would not end sooner.
    pub(crate) fn at_most(&self, time: Duration) -> Budget {
        self.clone().lasting(Some(self.time_left().map_or(time, |left| left.min(time))))
    }

    /// This budget, ending once its meters have counted about `steps`. Unlike a span of time, that
    /// ends an attempt at the same point on every machine.
    pub(crate) fn for_steps(&self, steps: Steps) -> Budget {
        let outer = self.allowance.clone();
        let allowance = Allowance { most: steps, used: AtomicU64::new(0), outer };
        Budget { allowance: Some(Arc::new(allowance)), ..self.clone() }
    }

    /// This budget with no limit on steps, for work that is lost unless it is finished.
    pub(crate) fn for_any_steps(&self) -> Budget {
        Budget { allowance: None, ..self.clone() }
    }

    /// A budget for a step that only puts together what is already proved, such as naming the
    /// winning moves. It lasts at least a [`BLINK`], even after a limit or a cancellation.
    /// Such steps follow one another, so after the limit they have one [`MOMENT`] between them.
    pub(crate) fn with_grace(&self) -> Budget {
        if self.check().is_ok() {
            return self.at_least(BLINK);
        }
        let now = Instant::now();
        let last = *self.grace_ends.get_or_init(|| now + MOMENT);
        Budget { deadline: Some(last.min(now + BLINK)), cancel: None, ..self.for_any_steps() }
    }

    /// This budget, lasting for `time` from now if it would end sooner.
    pub(crate) fn at_least(&self, time: Duration) -> Budget {
        Budget { deadline: self.deadline.map(|end| end.max(Instant::now() + time)), ..self.clone() }
    }

    pub(crate) fn meter(&self) -> Meter {
        let credit = self.stride();
        Meter { budget: self.clone(), granted: credit, credit, weight: Weight::PLAIN }
    }

    /// How many steps a meter may count before it next checks this budget.
    fn stride(&self) -> usize {
        self.steps_left().clamp(1, Meter::STRIDE as Steps) as usize
    }

    pub(crate) fn lease(&self) -> Lease {
        Lease { pool: self.leased.clone(), limit: self.memory, held: 0 }
    }

    /// A lease that covers `bytes` from the start.
    pub(crate) fn reserve(&self, bytes: usize) -> Result<Lease, Limit> {
        let mut lease = self.lease();
        lease.cover(bytes).map(|()| lease)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn most_memory(&self) -> usize {
        self.memory
    }

    pub(crate) fn free_memory(&self) -> usize {
        self.memory.saturating_sub(self.leased.load(Relaxed))
    }

    /// The bytes that the leases of this budget and its clones hold.
    #[cfg(feature = "cli")]
    pub(crate) fn leased_memory(&self) -> usize {
        self.leased.load(Relaxed)
    }

    /// This budget, with what is leased from `other` counted against it.
    #[cfg(feature = "cli")]
    pub(crate) fn in_pool_of(&self, other: &Budget) -> Budget {
        Budget { leased: other.leased.clone(), ..self.clone() }
    }

    /// Publishes how far the work has come, in its own unit, for another thread to show.
    pub(crate) fn report(&self, done: u64) {
        self.progress.store(done, Relaxed);
    }

    /// This budget for side work, whose progress is not shown.
    pub(crate) fn unreported(&self) -> Budget {
        Budget { progress: Arc::default(), ..self.clone() }
    }

    /// The counter that [`Self::report`] sets.
    #[cfg(feature = "cli")]
    pub(crate) fn progress(&self) -> Arc<AtomicU64> {
        self.progress.clone()
    }
}

/// What `work` gives, and how long it took.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

/// How many of the budget's steps one of a [`Meter`]'s stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Weight {
    /// This is what is counted.
    pub usual: usize,
    /// The clock is read often enough for this.
    pub worst: usize,
}

impl Weight {
    const PLAIN: Weight = Weight { usual: 1, worst: 1 };

    /// The weight of the same work on numbers of so many `bytes`, where the worst becomes usual.
    #[inline]
    pub fn on_numbers_of(self, bytes: usize) -> Weight {
        if bytes < 32 {
            return self;
        }
        let worst = self.worst * (1 + bytes / 128);
        Weight { usual: worst, worst }
    }

    /// The weight of doing the work so many times.
    #[inline]
    pub fn times(self, count: usize) -> Weight {
        Weight { usual: self.usual.saturating_mul(count), worst: self.worst.saturating_mul(count) }
    }
}

/// Checks a budget from a hot loop, reading the clock only now and then.
#[derive(Debug)]
pub(crate) struct Meter {
    budget: Budget,
    /// What `credit` was when the budget was last told of the steps.
    granted: usize,
    /// The steps left until the next reading of the clock.
    credit: usize,
    weight: Weight,
}

impl Meter {
    /// A reading of the clock takes about as long as a step, so readings cost next to nothing.
    const STRIDE: usize = 1 << 13;

    /// Counts `work` small steps, such as moves tried. Once a limit is reached, every call fails.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Limit> {
        if work < self.credit {
            self.credit -= work;
            return Ok(());
        }
        self.read_clock(work)
    }

    /// Says that each step from now on takes longer than a plain one, as one on huge numbers does.
    #[inline]
    pub fn weigh_steps(&mut self, weight: Weight) {
        if weight != self.weight {
            self.charge(0);
            self.weight = weight;
            self.credit = self.credit.min(Meter::STRIDE / weight.worst);
            self.granted = self.credit;
        }
    }

    /// Tells the budget of the steps since the last charge, and of `more`.
    fn charge(&mut self, more: usize) {
        let steps =
            (self.granted - self.credit).saturating_add(more).saturating_mul(self.weight.usual);
        // No count can wrap round: so many steps would take days.
        self.budget.charge((steps as Steps).min(1 << 44));
        self.granted = self.credit;
    }

    #[cold]
    fn read_clock(&mut self, work: usize) -> Result<(), Limit> {
        self.charge(work);
        self.credit = 0;
        self.granted = 0;
        self.budget.check()?;
        self.credit = self.budget.stride() / self.weight.worst;
        self.granted = self.credit;
        Ok(())
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.charge(0);
    }
}

/// The meter and the memory of an attempt that may fail. Its steps give `None` both at a limit and
/// where the method does not fit; [`Self::check`] tells which it was.
#[derive(Debug)]
pub(crate) struct Work {
    pub meter: Meter,
    lease: Lease,
    is_short_of_memory: bool,
}

impl Work {
    pub fn new(budget: &Budget) -> Work {
        Work { meter: budget.meter(), lease: budget.lease(), is_short_of_memory: false }
    }

    /// Fails if a limit is why some step gave `None`.
    pub fn check(&self) -> Result<(), Limit> {
        if self.is_short_of_memory { Err(Limit::Memory) } else { self.meter.budget().check() }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.meter.spend(steps).ok()
    }

    /// Makes room for the largest table so far.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Option<()> {
        let covered = self.lease.cover_answer(bytes);
        self.is_short_of_memory |= covered.is_err();
        covered.ok()
    }
}

/// One table's share of the memory pool, given back when dropped.
#[derive(Debug)]
pub(crate) struct Lease {
    pool: Arc<AtomicUsize>,
    limit: usize,
    held: usize,
}

impl Lease {
    /// The most that this share could cover now. It is slow, as it measures the process.
    pub fn room(&self) -> usize {
        let free = self.limit.saturating_sub(self.pool.load(Relaxed));
        self.held + free.min(self.headroom())
    }

    fn headroom(&self) -> usize {
        HEADROOM.get().map_or(usize::MAX, |headroom| headroom(self.pool.load(Relaxed)))
    }

    /// Makes sure that the share is at least `bytes`. Call it before allocating.
    #[inline]
    pub fn cover(&mut self, bytes: usize) -> Result<(), Limit> {
        if bytes <= self.held { Ok(()) } else { self.grow(bytes) }
    }

    /// As [`Self::cover`], for an answer: [`FREE_FOR_AN_ANSWER`] bytes of it are not counted.
    #[inline]
    pub fn cover_answer(&mut self, bytes: usize) -> Result<(), Limit> {
        self.cover(bytes.saturating_sub(FREE_FOR_AN_ANSWER))
    }

    #[cold]
    fn grow(&mut self, bytes: usize) -> Result<(), Limit> {
        // Taking at least 16 KiB at a time keeps the shared counter out of hot loops.
        let more = (bytes - self.held).max(1 << 14);
        // Measuring the process is slow, so it is done only once for each megabyte. That is of the whole
        // pool, as many small leases can fill it.
        let pooled = self.pool.load(Relaxed);
        let passes_a_megabyte = pooled.saturating_add(more) >> 20 > pooled >> 20;
        if passes_a_megabyte && more > self.headroom() {
            return Err(Limit::Memory);
        }
        let within = |used: usize| used.checked_add(more).filter(|&sum| sum <= self.limit);
        self.pool.fetch_update(Relaxed, Relaxed, within).map_err(|_| Limit::Memory)?;
        self.held += more;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.pool.fetch_sub(self.held, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leases_share_one_pool_and_return_to_it() {
        let budget = Budget::default().max_memory(1 << 20);
        let mut first = budget.lease();
        let mut second = budget.clone().lease();
        assert_eq!(first.cover(700_000), Ok(()));
        assert_eq!(second.cover(700_000), Err(Limit::Memory));
        drop(first);
        assert_eq!(second.cover(700_000), Ok(()));
    }

    #[test]
    fn grace_cannot_be_renewed_for_ever() {
        let budget = Budget::default().timeout(Some(Duration::ZERO));
        let first = budget.with_grace();
        std::thread::sleep(MOMENT);
        assert!(first.deadline > budget.deadline);
        assert_eq!(budget.with_grace().check(), Err(Limit::Time));
    }

    #[test]
    fn steps_count_against_every_allowance_around_them() {
        let outer = Budget::default().for_steps(100);
        let inner = outer.for_steps(1000);
        assert_eq!(inner.meter().spend(60), Ok(()));
        assert_eq!((inner.steps_used(), outer.steps_used(), inner.steps_left()), (60, 60, 40));
        assert_eq!(inner.meter().spend(60), Err(Limit::Time));
        assert_eq!(outer.check(), Err(Limit::Time));
    }

    #[test]
    fn a_meter_keeps_failing_after_cancellation() {
        let mut meter = Budget::default().cancel_on(Arc::new(true.into())).meter();
        assert_eq!(meter.spend(usize::MAX), Err(Limit::Cancelled));
        assert_eq!(meter.spend(1), Err(Limit::Cancelled));
    }
}
