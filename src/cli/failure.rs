//! How a command ends, and the exit code that says so.

use std::io;
use std::path::Path;

use crate::error::Setback;
use crate::phrase::{Arg, Phrase, phrase};
use crate::{Error, Limit};

/// The end of a command that printed its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Answered,
    /// `check` or `verify` found the claim false.
    Refuted,
    /// Some rows of a file were bad, and have been reported.
    BadRows,
    /// Something is unknown because of this limit, which is reported last.
    Stopped(Limit),
}

impl Status {
    pub fn from_limit(limit: Option<Limit>) -> Status {
        limit.map_or(Status::Answered, Status::Stopped)
    }

    pub fn code(self) -> u8 {
        match self {
            Status::Answered => 0,
            Status::Refuted => 1,
            Status::BadRows => 2,
            Status::Stopped(_) => 3,
        }
    }
}

/// The end of a command that could not answer.
#[derive(Debug)]
pub(super) enum Failure {
    Input(Error),
    File(Phrase),
    /// Not even "unknown" could be said.
    Limit(Limit),
    /// Standard output failed. `?` on any `io::Error` means this, so map other files' errors first.
    Output(io::Error),
}

impl Failure {
    pub fn reading(path: &Path, error: &io::Error) -> Failure {
        Failure::File(phrase!(
            "error-file-read",
            path = path.display().to_string(),
            cause = cause(error)
        ))
    }

    pub fn writing(path: &Path, error: &io::Error) -> Failure {
        Failure::File(phrase!(
            "error-file-write",
            path = path.display().to_string(),
            cause = cause(error)
        ))
    }
}

pub(super) fn cause(error: &io::Error) -> Arg {
    match error.kind() {
        io::ErrorKind::NotFound => phrase!("io-not-found").into(),
        io::ErrorKind::PermissionDenied => phrase!("io-denied").into(),
        io::ErrorKind::IsADirectory => phrase!("io-is-folder").into(),
        io::ErrorKind::StorageFull => phrase!("io-disk-full").into(),
        _ => error.to_string().into(),
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

impl From<Setback> for Failure {
    fn from(setback: Setback) -> Failure {
        match setback {
            Setback::Input(error) => Failure::Input(error),
            Setback::Limit(limit) => Failure::Limit(limit),
        }
    }
}
