//! How a command ends, and the exit code that says so.

use crate::Limit;
use crate::api::Finished;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Answered,
    /// A claim or a certificate is false.
    Refuted,
    /// The input, or some rows of it, were bad.
    BadInput,
    /// Something is unknown because of this limit, which is reported last.
    Stopped(Limit),
    BadFile,
}

impl Status {
    pub fn of(answer: &dyn Finished) -> Status {
        if answer.is_refuted() { Status::Refuted } else { Status::from_limit(answer.stopped_by()) }
    }

    pub fn from_limit(limit: Option<Limit>) -> Status {
        limit.map_or(Status::Answered, Status::Stopped)
    }

    pub fn code(self) -> u8 {
        match self {
            Status::Answered => 0,
            Status::Refuted => 1,
            Status::BadInput => 2,
            Status::Stopped(_) => 3,
            Status::BadFile => 4,
        }
    }
}
