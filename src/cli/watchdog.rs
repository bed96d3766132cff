//! The last line of defence for `--timeout` and `--max-memory`. The engine stops itself and prints
//! what it has proved; this ends the program when a step that cannot, such as typesetting, runs on.

use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Status;
use super::console::tell;
use super::interrupt::quit;
use crate::budget::{HEADROOM, PAUSE};
use crate::{Limit, Words, phrase};

/// The program cannot run in less, so a smaller cap bounds only its tables.
const LEAST_CAP: usize = 32 << 20;
/// Writing an answer loads messages and code, whatever the cap.
const ROOM_FOR_AN_ANSWER: usize = 5 << 20;
/// Naps are short enough that memory filling at this rate is seen in time.
const BYTES_A_MILLISECOND: usize = 4 << 20;
const LONGEST_NAP_MILLISECONDS: usize = 50;

/// The most resident memory, in bytes.
static CAP: AtomicUsize = AtomicUsize::new(usize::MAX);
static WATCHES_TIME: AtomicBool = AtomicBool::new(true);
static WATCHES_MEMORY: AtomicBool = AtomicBool::new(true);
/// Some of the answer is out, so JSON that says "unknown" can no longer take its place.
static HAS_PRINTED: AtomicBool = AtomicBool::new(false);
/// The game never ends, so a higher limit would not help.
static HAS_NO_END: AtomicBool = AtomicBool::new(false);

/// Standard output. An answer that has begun is not cut short for time, as its reader may be slow.
pub(super) struct Output<W>(pub W);

impl<W: Write> Write for Output<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        HAS_PRINTED.store(true, Relaxed);
        ignore_time();
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// For rules under which no limit is high enough.
pub(super) fn expect_no_end() {
    HAS_NO_END.store(true, Relaxed);
}

/// Says what stopped the work, and how to allow more if that would help.
pub(super) fn tell_limit(words: &Words, limit: Limit) {
    let has_no_end = HAS_NO_END.load(Relaxed);
    let sentence = match limit {
        Limit::Time if has_no_end => phrase!("limit-time-no-target"),
        Limit::Memory if has_no_end => phrase!("limit-memory-no-target"),
        _ => limit.phrase(),
    };
    tell(&words.say(&sentence));
}

/// For a command that is not one question with one timeout.
pub(super) fn ignore_time() {
    WATCHES_TIME.store(false, Relaxed);
}

/// For a server, which must outlive any one request. Leases still follow the resident size.
pub(super) fn stand_down() {
    ignore_time();
    WATCHES_MEMORY.store(false, Relaxed);
}

fn resident_bytes() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

/// The resident size at which the watchdog ends the program. It is under the cap, as memory goes on
/// filling during a nap.
fn ceiling() -> usize {
    let cap = CAP.load(Relaxed);
    cap - (cap / 25).min(BYTES_A_MILLISECOND)
}

/// The bytes that may still be leased. Leases stop well before the watchdog does, which leaves room
/// to write the answer.
///
/// A lease may be taken long before its memory is touched, and then fill faster than the watchdog
/// looks. So all that is leased counts as resident, on top of the program itself. The size of that
/// depends on the build and the system, and is measured when a lease first asks.
fn headroom(leased: usize) -> usize {
    static PROGRAM: OnceLock<usize> = OnceLock::new();
    let resident = resident_bytes();
    let program = PROGRAM.get_or_init(|| resident.saturating_sub(leased));
    let ceiling = ceiling();
    let margin = (ceiling / 12).max(ROOM_FOR_AN_ANSWER);
    (ceiling - margin).saturating_sub(resident.max(program + leased))
}

/// Starts watching. With `json`, a stop before any output still leaves JSON that says "unknown".
pub(super) fn start(cap: usize, timeout: Duration, words: &Words, json: bool) {
    CAP.store(cap.max(LEAST_CAP), Relaxed);
    _ = HEADROOM.set(headroom);
    let started = Instant::now();
    let words = words.clone();
    let watch = move || {
        let limit = first_limit(started, timeout);
        if json && !HAS_PRINTED.load(Relaxed) {
            _ = writeln!(
                io::stdout(),
                "{}",
                serde_json::json!({"outcome": "unknown", "limit": limit})
            );
        }
        tell_limit(&words, limit);
        quit(Status::Stopped(limit).code())
    };
    // Without the thread, the engine's own limits still hold.
    _ = std::thread::Builder::new().spawn(watch);
}

/// Waits until the process has no memory left, or has had time to finish up after its `timeout`.
fn first_limit(started: Instant, timeout: Duration) -> Limit {
    // The time to finish up is counted in naps, so a suspended program gets all of it on waking.
    let mut overtime = PAUSE + timeout / 10;
    loop {
        let room = if WATCHES_MEMORY.load(Relaxed) {
            ceiling().saturating_sub(resident_bytes())
        } else {
            usize::MAX
        };
        if room == 0 {
            return Limit::Memory;
        }
        if overtime.is_zero() && WATCHES_TIME.load(Relaxed) {
            return Limit::Time;
        }
        let nap = (room / BYTES_A_MILLISECOND).clamp(1, LONGEST_NAP_MILLISECONDS);
        let nap = Duration::from_millis(nap as u64);
        std::thread::sleep(nap);
        if started.elapsed() > timeout {
            overtime = overtime.saturating_sub(nap);
        }
    }
}
