//! Ctrl-C and other signals, and ending at once with no half-written file left behind.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};

/// The flag that the first Ctrl-C raises, if the command can stop cleanly.
static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
/// The temporary file that was last begun. Once it has been renamed, nothing is at this path.
static UNFINISHED: Mutex<Option<PathBuf>> = Mutex::new(None);

fn unfinished() -> MutexGuard<'static, Option<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, a signal removes the unfinished file before it ends the program. A signal that is
/// ignored stays so: a script's background jobs ignore SIGINT, and `nohup` ignores SIGHUP.
pub(super) fn listen() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // This fails if SIGINT is ignored, and then no handler is wanted.
        _ = ctrlc::try_set_handler(|| {
            // The first Ctrl-C only raises the flag, if the command has one.
            let must_die = FLAG.get().is_none_or(|flag| flag.swap(true, Relaxed));
            if must_die {
                die_of_ctrl_c();
            }
        });
        #[cfg(unix)]
        listen_for_termination();
    });
}

/// A shell leaves its loop only if the program died of the signal. No exit code has that effect.
#[cfg(unix)]
fn die_of_ctrl_c() {
    die_of(signal_hook::consts::SIGINT);
}

/// Ends with the code that Windows itself gives to a program that Ctrl-C ended.
#[cfg(not(unix))]
fn die_of_ctrl_c() {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    let _no_other_file = remove_unfinished();
    std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
}

#[cfg(unix)]
fn die_of(signal: i32) {
    let _no_other_file = remove_unfinished();
    _ = signal_hook::low_level::emulate_default_handler(signal);
}

/// SIGTERM and SIGHUP end the program as they always do, once the unfinished file is gone.
#[cfg(unix)]
fn listen_for_termination() {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = ignored.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    // Where the system does not say which signals are ignored, the program may be under `nohup`.
    let ignored = ignored.unwrap_or(1 << (SIGHUP - 1));
    let fatal = [SIGTERM, SIGHUP].into_iter().filter(|signal| (ignored >> (signal - 1)) & 1 == 0);
    let Ok(mut signals) = signal_hook::iterator::Signals::new(fatal) else { return };
    std::thread::spawn(move || signals.forever().for_each(die_of));
}

/// A flag that the first Ctrl-C raises. A second ends the program at once.
pub(super) fn flag() -> Arc<AtomicBool> {
    let flag = FLAG.get_or_init(Arc::default).clone();
    listen();
    flag
}

/// Calls `create`, whose file at `path` is to be removed if the program is cut short.
pub(super) fn begin_file<T>(path: &Path, create: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let mut unfinished = unfinished();
    let file = create()?;
    *unfinished = Some(path.to_owned());
    Ok(file)
}

/// No other file is begun while the guard is held.
fn remove_unfinished() -> MutexGuard<'static, Option<PathBuf>> {
    let unfinished = unfinished();
    if let Some(path) = &*unfinished {
        _ = std::fs::remove_file(path);
    }
    unfinished
}

/// Ends the program from any thread.
pub(super) fn quit(code: u8) -> ! {
    let _no_other_file = remove_unfinished();
    std::process::exit(code.into())
}
