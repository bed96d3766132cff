//! The library's log, for Python's `logging` and for `verbose=True`.
//!
//! The thread that works on a call never takes the interpreter's lock. It sends each line to the
//! Python thread that waits for the call, and that thread runs the handlers. So a handler cannot
//! deadlock with the work, and an exception from a handler reaches the caller.

use std::cell::RefCell;
use std::sync::mpsc::SyncSender;
use std::sync::{Mutex, PoisonError};

use log::{Level, LevelFilter, Log, Metadata, Record};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3_log::Caching;

/// The name of the Python logger, and the start of the target of each of the library's records.
const NAME: &str = "laststone";
/// `logging.DEBUG`
const DEBUG: u8 = 10;

/// A record that can pass to another thread.
pub struct Line {
    text: String,
    file: Option<&'static str>,
    line: Option<u32>,
}

thread_local! {
    /// Where the lines of this thread's work go. Methods are chosen on the thread that was asked,
    /// so the threads that help it have no lines.
    static CALLER: RefCell<Option<SyncSender<Line>>> = const { RefCell::new(None) };
}

/// Runs `work`, and sends its lines to `caller`, whose channel closes when the work ends.
pub fn sending_to<T>(caller: SyncSender<Line>, work: impl FnOnce() -> T) -> T {
    CALLER.set(Some(caller));
    let result = work();
    CALLER.set(None);
    result
}

struct ToCaller;

impl Log for ToCaller {
    fn enabled(&self, metadata: &Metadata) -> bool {
        // The crates that typeset pictures have logs of their own.
        metadata.target().starts_with(NAME)
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata())
            && let Some(caller) = CALLER.with_borrow(Clone::clone)
        {
            let text = record.args().to_string();
            // This fails once the caller has given the call up.
            _ = caller.send(Line { text, file: record.file_static(), line: record.line() });
        }
    }

    fn flush(&self) {}
}

/// The number of calls under way whose lines are wanted. While there are none, the level of `log`
/// is off, and the library does not even format a line.
static LISTENING_CALLS: Mutex<usize> = Mutex::new(0);

/// A call's place in [`LISTENING_CALLS`].
struct Listening;

impl Listening {
    fn begin() -> Listening {
        let mut calls = LISTENING_CALLS.lock().unwrap_or_else(PoisonError::into_inner);
        *calls += 1;
        // Not on import, as the `laststone` command sets a logger of its own for `--verbose`.
        _ = log::set_logger(&ToCaller);
        log::set_max_level(LevelFilter::Debug);
        Listening
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        let mut calls = LISTENING_CALLS.lock().unwrap_or_else(PoisonError::into_inner);
        *calls -= 1;
        if *calls == 0 {
            log::set_max_level(LevelFilter::Off);
        }
    }
}

/// The waiting thread's side of one call.
pub struct Trace {
    /// The lines also go to `sys.stderr`, however `logging` is set up.
    verbose: bool,
    listening: Option<Listening>,
}

impl Trace {
    pub fn new(py: Python, verbose: bool) -> PyResult<Trace> {
        let mut trace = Trace { verbose, listening: None };
        trace.follow_level(py)?;
        Ok(trace)
    }

    /// Begins or stops listening, as the logger's level now says.
    pub fn follow_level(&mut self, py: Python) -> PyResult<()> {
        if self.verbose || is_debug_enabled(py)? {
            self.listening.get_or_insert_with(Listening::begin);
        } else {
            self.listening = None;
        }
        Ok(())
    }

    pub fn show(&self, py: Python, line: &Line) -> PyResult<()> {
        if self.verbose {
            let stderr = py.import("sys")?.getattr("stderr")?;
            // A program with no console has none.
            if !stderr.is_none() {
                stderr.call_method1("write", (format!("{}\n", line.text),))?;
            }
        }
        log_to_python(py, line)
    }
}

fn is_debug_enabled(py: Python) -> PyResult<bool> {
    static LOGGER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let logger = LOGGER.get_or_try_init(py, || {
        py.import("logging")?.call_method1("getLogger", (NAME,)).map(Bound::unbind)
    })?;
    logger.bind(py).call_method1(intern!(py, "isEnabledFor"), (DEBUG,))?.is_truthy()
}

fn log_to_python(py: Python, Line { text, file, line }: &Line) -> PyResult<()> {
    static BRIDGE: PyOnceLock<pyo3_log::Logger> = PyOnceLock::new();
    // Levels are not cached, as the user may change them at any time.
    let bridge = BRIDGE.get_or_try_init(py, || pyo3_log::Logger::new(py, Caching::Loggers))?;
    bridge.log(
        &Record::builder()
            .args(format_args!("{text}"))
            .level(Level::Debug)
            .target(NAME)
            .file_static(*file)
            .line(*line)
            .build(),
    );
    // The bridge leaves a handler's exception set.
    match PyErr::take(py) {
        Some(error) => Err(error),
        None => Ok(()),
    }
}
