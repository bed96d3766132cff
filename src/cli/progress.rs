//! A progress line on standard error, shown only on a terminal and only for work that takes a while.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

const REFRESH: Duration = Duration::from_millis(300);

/// The line is cleared when this is dropped.
pub(super) struct Progress {
    done: Arc<AtomicU64>,
    painter: Option<Painter>,
}

/// The thread that draws the line. It ends when `stop` is dropped.
struct Painter {
    stop: Sender<()>,
    thread: JoinHandle<()>,
}

fn paint(done: &AtomicU64, total: Option<u64>, unit: String, stop: &Receiver<()>) {
    let template = match total {
        Some(_) => "{msg} {human_pos}/{human_len} {wide_bar} {per_sec:0}, {elapsed}",
        None => "{spinner} {msg} {human_pos}, {per_sec:0}, {elapsed}",
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let bar = bar.with_style(style).with_message(unit);
    while stop.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
        let is_first = bar.position() == 0;
        bar.set_position(done.load(Relaxed));
        // The first count may be an earlier run's work, which is no part of the rate.
        if is_first {
            bar.reset_eta();
        }
        bar.tick();
    }
    bar.finish_and_clear();
}

impl Progress {
    /// Shows the count in `done`, of `total` if that is known, with its rate. The first sentence of
    /// a run costs a millisecond, so `unit` is called only if the line is shown.
    pub fn new(
        done: Arc<AtomicU64>,
        total: Option<u64>,
        unit: impl FnOnce() -> String,
    ) -> Progress {
        if !io::stderr().is_terminal() {
            return Progress::hidden();
        }
        let unit = unit();
        let count = done.clone();
        let (stop, stopped) = mpsc::channel();
        let thread = std::thread::spawn(move || paint(&count, total, unit, &stopped));
        Progress { done, painter: Some(Painter { stop, thread }) }
    }

    pub fn hidden() -> Progress {
        Progress { done: Arc::default(), painter: None }
    }

    pub fn set(&self, done: u64) {
        self.done.store(done, Relaxed);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Painter { stop, thread }) = self.painter.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}
