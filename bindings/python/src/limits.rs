//! A call's budget, and running the call so that other threads go on and Ctrl-C stops it.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use laststone::Budget;
use laststone::host::Fallible;
use pyo3::prelude::*;

/// How often a waiting call lets Python handle its signals.
const TICK: Duration = Duration::from_millis(50);
/// As much as a program's main thread has.
const STACK: usize = 8 << 20;

/// A time that is too long to hold is no limit.
pub fn time(seconds: Option<f64>) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds?.max(0.0)).ok()
}

#[pyclass(frozen)]
#[derive(Clone)]
pub struct Limits {
    pub budget: Budget,
    is_cancelled: Arc<AtomicBool>,
}

#[pymethods]
impl Limits {
    #[new]
    fn new(seconds: Option<f64>, bytes: usize, threads: usize) -> Limits {
        let is_cancelled = Arc::<AtomicBool>::default();
        let budget = Budget::default().timeout(time(seconds)).max_memory(bytes).threads(threads);
        Limits { budget: budget.cancel_on(is_cancelled.clone()), is_cancelled }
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
        let result = py.detach(|| {
            thread::scope(|scope| {
                let (running, ended) = mpsc::channel::<()>();
                let worker =
                    thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || {
                        let _until_it_ends = running;
                        work(&self.budget)
                    })?;
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    let handled = Python::try_attach(|py| py.check_signals());
                    handled.transpose().inspect_err(|_| self.cancel())?;
                }
                PyResult::Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
            })
        });
        crate::raised(py, result?)
    }
}
