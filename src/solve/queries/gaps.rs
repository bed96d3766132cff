//! Why an answer lacks a field that was asked for by name.

use super::nimber::NoValue;
use crate::{Limit, Phrase, phrase};

/// The causes of the missing fields of one answer, or the first such causes among many rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Gaps {
    pub value: Option<NoValue>,
    /// The limit that ended the search for the length.
    pub length: Option<Limit>,
}

impl Gaps {
    /// The limit that makes the whole answer count as unknown. A length may always be `null`.
    pub fn limit(self) -> Option<Limit> {
        self.value?.limit()
    }

    /// Adds the kinds of gap that are new, and returns those.
    #[cfg(feature = "cli")]
    pub fn add(&mut self, later: Gaps) -> Gaps {
        let new = Gaps {
            value: later.value.filter(|_| self.value.is_none()),
            length: later.length.filter(|_| self.length.is_none()),
        };
        *self = Gaps { value: self.value.or(new.value), length: self.length.or(new.length) };
        new
    }

    pub fn warnings(self) -> impl Iterator<Item = Phrase> {
        let length = self.length.map(|limit| phrase!("no-lengths-limit", cause = limit.phrase()));
        self.value.map(NoValue::phrase).into_iter().chain(length)
    }
}
