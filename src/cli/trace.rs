//! `--verbose`: the library's log, on standard error.

use log::{LevelFilter, Log, Metadata, Record};

use super::console::tell;

struct StandardError;

impl Log for StandardError {
    fn enabled(&self, metadata: &Metadata) -> bool {
        // The crates that typeset pictures have logs of their own.
        metadata.target().starts_with(env!("CARGO_CRATE_NAME"))
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            tell(&record.args().to_string());
        }
    }

    fn flush(&self) {}
}

/// Prints a line for each method that the solver tries from now on.
pub(super) fn start() {
    // This fails only if the process has a logger already, which then gets the lines.
    _ = log::set_logger(&StandardError);
    log::set_max_level(LevelFilter::Debug);
}
