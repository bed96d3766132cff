//! Putting a new file in the place of an old one, in one step.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::interrupt;
use crate::error::Blame;
use crate::{Error, phrase};

/// The first wait for a file that another program holds. Each later one is twice as long.
const FIRST_WAIT: Duration = Duration::from_millis(8);
/// So many waits add up to about two seconds, which outlasts a virus scanner's look at a file.
const MOST_WAITS: u32 = 8;

/// An empty file beside `target`. It is removed when it is dropped, or by a signal.
pub(super) fn temporary(target: &Path) -> io::Result<NamedTempFile> {
    let folder =
        target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let create = |path: &Path| interrupt::begin_file(path, || File::create_new(path));
    tempfile::Builder::new().prefix(".laststone-").make_in(folder, create)
}

/// Renames `draft` to `target`, whose permissions it takes on. If another program holds `target`
/// open for long, the error's kind is [`ErrorKind::ResourceBusy`].
pub(super) fn replace(target: &Path, mut draft: NamedTempFile) -> Result<File, Error> {
    if let Ok(old) = fs::metadata(target) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    // Unlike `persist`, this renames over an open file on Windows if its reader allows that.
    when_free(|| fs::rename(draft.path(), target), std::thread::sleep)?;
    draft.disable_cleanup(true);
    Ok(draft.into_file())
}

/// Tries `rename` again, with ever longer waits, while the file is held.
fn when_free(
    mut rename: impl FnMut() -> io::Result<()>,
    mut wait: impl FnMut(Duration),
) -> Result<(), Error> {
    let mut waits = (0..MOST_WAITS).map(|doublings| FIRST_WAIT * (1 << doublings));
    loop {
        match rename() {
            Err(error) if is_held(&error) => {}
            renamed => return Ok(renamed?),
        }
        let Some(time) = waits.next() else {
            return Err(Error::new(phrase!("io-held")).blame(Blame::Io(ErrorKind::ResourceBusy)));
        };
        wait(time);
    }
}

/// Whether a rename failed because another program has one of its files open.
fn is_held(error: &io::Error) -> bool {
    const ERROR_ACCESS_DENIED: i32 = 5;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    if cfg!(windows) {
        matches!(error.raw_os_error(), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
    } else {
        error.kind() == ErrorKind::ResourceBusy
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_held_file_is_waited_for_but_not_for_ever() {
        let attempt = |kind: ErrorKind, failures: usize| {
            let mut errors = std::iter::repeat_n(kind, failures);
            let mut waited = Duration::ZERO;
            let rename = || errors.next().map_or(Ok(()), |kind| Err(kind.into()));
            let renamed = when_free(rename, |time| waited += time);
            (renamed.err().map(|error| error.0.blame), waited.as_millis())
        };
        let busy = ErrorKind::ResourceBusy;
        let full = ErrorKind::StorageFull;
        assert_eq!(attempt(busy, 2), (None, 24));
        assert_eq!(attempt(busy, 99), (Some(Blame::Io(busy)), 2040));
        assert_eq!(attempt(full, 1), (Some(Blame::Io(full)), 0));
    }
}
