//! Keeping a run's outputs off its inputs, and off each other.

use std::cell::RefCell;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use super::output::{Place, is_dash};
use crate::{Error, phrase};

/// Which regular file a name stands for. It is the same through links, `..` and a shell's redirection.
#[derive(PartialEq)]
pub(super) enum Identity {
    /// The device and the inode.
    #[cfg(unix)]
    Inode(u64, u64),
    /// The path with no links in it. A file that is yet to be made has only this.
    Path(PathBuf),
}

impl Identity {
    /// `None` for a terminal, a pipe and the like, which may well be both read and written.
    pub fn of(path: &Path) -> Option<Identity> {
        match fs::metadata(path) {
            Ok(found) if !found.is_file() => None,
            Ok(found) => {
                Identity::of_inode(&found).or_else(|| path.canonicalize().ok().map(Identity::Path))
            }
            Err(_) => {
                let Place::File(target) = Place::of(path) else { return None };
                let folder = std::path::absolute(&target).ok()?.parent()?.canonicalize().ok()?;
                Some(Identity::Path(folder.join(target.file_name()?)))
            }
        }
    }

    #[cfg(unix)]
    pub fn of_inode(found: &Metadata) -> Option<Identity> {
        use std::os::unix::fs::MetadataExt;
        found.is_file().then(|| Identity::Inode(found.dev(), found.ino()))
    }

    #[cfg(not(unix))]
    pub fn of_inode(_: &Metadata) -> Option<Identity> {
        None
    }

    /// The file that the shell has opened as a standard stream.
    #[cfg(unix)]
    fn of_stream(stream: impl std::os::fd::AsFd) -> Option<Identity> {
        let file = fs::File::from(stream.as_fd().try_clone_to_owned().ok()?);
        Identity::of_inode(&file.metadata().ok()?)
    }

    #[cfg(not(unix))]
    fn of_stream<Stream>(_: Stream) -> Option<Identity> {
        None
    }
}

/// The files of one run. Each is named here before any is written, in any order.
#[derive(Default)]
pub(crate) struct Files {
    inputs: RefCell<Vec<Identity>>,
    outputs: RefCell<Vec<Identity>>,
}

fn overwritten(path: &Path) -> Error {
    let cause = phrase!("error-file-is-input", path = path.display().to_string());
    Error::new(cause).hint(phrase!("hint-file-is-input"))
}

/// Refuses an input to which the shell has sent standard output.
pub(super) fn check_not_printed_to(path: &Path) -> Result<(), Error> {
    let input = input_identity(path);
    if input.is_some() && input == Identity::of_stream(std::io::stdout()) {
        return Err(overwritten(path));
    }
    Ok(())
}

fn input_identity(path: &Path) -> Option<Identity> {
    if is_dash(path) { Identity::of_stream(std::io::stdin()) } else { Identity::of(path) }
}

impl Files {
    /// Names an input, of which `-` is standard input. It fails if the run writes that file.
    pub fn read(&self, path: &Path) -> Result<(), Error> {
        let Some(file) = input_identity(path) else { return Ok(()) };
        if self.outputs.borrow().contains(&file) {
            return Err(overwritten(path));
        }
        self.inputs.borrow_mut().push(file);
        Ok(())
    }

    /// Names an output. It fails if the run reads that file, or writes something else to it.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        if Place::of(path) == Place::StandardOutput {
            return Ok(());
        }
        let Some(file) = Identity::of(path) else { return Ok(()) };
        if self.inputs.borrow().contains(&file) {
            return Err(overwritten(path));
        }
        if self.outputs.borrow().contains(&file) {
            return Err(Error::new(phrase!("error-file-twice", path = path.display().to_string())));
        }
        self.outputs.borrow_mut().push(file);
        Ok(())
    }
}
