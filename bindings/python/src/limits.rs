//! A call's budget, and running the call so that other threads go on and Ctrl-C stops it.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use laststone::Budget;
use laststone::host::{Fallible, with_usual_time};
use pyo3::prelude::*;

use crate::trace::{self, Line, Trace};

/// How often a waiting call lets Python handle its signals.
const TICK: Duration = Duration::from_millis(50);
/// As much as a program's main thread has.
const STACK: usize = 8 << 20;
/// The work waits for Python's handlers once it is this many lines of the log ahead of them.
const MOST_LINES_WAITING: usize = 256;

/// A time that is too long to hold is no limit.
pub fn time(seconds: Option<f64>) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds?.max(0.0)).ok()
}

#[pyclass(frozen)]
#[derive(Clone)]
pub struct Limits {
    budget: Budget,
    is_cancelled: Arc<AtomicBool>,
    verbose: bool,
}

#[pymethods]
impl Limits {
    #[new]
    #[pyo3(signature = (seconds, bytes, threads, *, verbose = false, is_chosen = false))]
    fn new(
        seconds: Option<f64>,
        bytes: usize,
        threads: usize,
        verbose: bool,
        is_chosen: bool,
    ) -> Limits {
        let is_cancelled = Arc::<AtomicBool>::default();
        let budget = Budget::default().timeout(time(seconds)).max_memory(bytes).threads(threads);
        let budget = if is_chosen { budget } else { with_usual_time(&budget) };
        Limits { budget: budget.cancel_on(is_cancelled.clone()), is_cancelled, verbose }
    }

    fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

impl Limits {
    /// Runs `work` without the GIL. Only the caller's thread can handle Python's signals, so the
    /// work gets a thread of its own, and is cancelled if a handler raises.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Budget) -> Fallible<T> + Send,
    ) -> PyResult<T> {
        let mut trace = Trace::new(py, self.verbose)?;
        let result = py.detach(|| {
            thread::scope(|scope| {
                let (sender, lines) = mpsc::sync_channel(MOST_LINES_WAITING);
                let worker = thread::Builder::new()
                    .stack_size(STACK)
                    .spawn_scoped(scope, || trace::sending_to(sender, || work(&self.budget)))?;
                if let Err(error) = wait(lines, &mut trace) {
                    self.cancel();
                    return Err(error);
                }
                Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
            })
        });
        crate::raised(py, result?)
    }
}

/// Shows the work's `lines` and handles signals, until the work ends or Python raises. The channel
/// is closed on return, so that work which is to be cancelled does not wait for room in it.
fn wait(lines: Receiver<Line>, trace: &mut Trace) -> PyResult<()> {
    loop {
        let first = match lines.recv_timeout(TICK) {
            Ok(line) => Some(line),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        };
        let attended = Python::try_attach(|py| {
            for line in first.into_iter().chain(lines.try_iter().take(MOST_LINES_WAITING)) {
                trace.show(py, &line)?;
            }
            trace.follow_level(py)?;
            py.check_signals()
        });
        // There is no result while the interpreter is shutting down.
        attended.transpose()?;
    }
}
