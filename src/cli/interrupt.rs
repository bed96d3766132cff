//! Ctrl-C, and ending at once with no half-written file left behind.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// The flag that the first Ctrl-C raises, if the command can stop cleanly.
static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
/// The temporary file that was last begun. Once it has been renamed, nothing is at this path.
static UNFINISHED: Mutex<Option<PathBuf>> = Mutex::new(None);

fn unfinished() -> MutexGuard<'static, Option<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn listen() {
    static ONCE: Once = Once::new();
    // Without a handler, Ctrl-C still ends the program, and damages no file.
    ONCE.call_once(|| {
        _ = ctrlc::set_handler(|| {
            if FLAG.get().is_none_or(|flag| flag.swap(true, Relaxed)) {
                quit(INTERRUPTED);
            }
        });
    });
}

/// A flag that the first Ctrl-C raises. A second ends the program at once.
pub(super) fn flag() -> Arc<AtomicBool> {
    let flag = FLAG.get_or_init(Arc::default).clone();
    listen();
    flag
}

/// Calls `create`, whose file at `path` is to be removed if the program is cut short.
pub(super) fn begin_file<T>(path: &Path, create: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    listen();
    let mut unfinished = unfinished();
    create().inspect(|_| *unfinished = Some(path.to_owned()))
}

/// Ends the program from any thread.
pub(super) fn quit(code: u8) -> ! {
    // The lock is held to the end, so that no other file is begun.
    let unfinished = unfinished();
    if let Some(path) = &*unfinished {
        _ = std::fs::remove_file(path);
    }
    std::process::exit(code.into())
}
