//! Errors and limits → sentences.

use std::fmt;

use super::Words;
use crate::phrase::{Phrase, phrase};
use crate::{Error, Limit};

impl Limit {
    /// What ran out, and the flag that allows more.
    pub(crate) fn phrase(self) -> Phrase {
        match self {
            Limit::Time => phrase!("limit-time"),
            Limit::Memory => phrase!("limit-memory"),
            Limit::Cancelled => phrase!("limit-cancelled"),
            Limit::Digits => phrase!("limit-digits"),
            Limit::Primes => phrase!("limit-primes"),
        }
    }
}

impl Words {
    /// The cause of an error, and its fix if it has one, on one line.
    pub(crate) fn error(&self, error: &Error) -> String {
        let sentences = std::iter::once(&error.0.cause).chain(&error.0.hint);
        crate::phrase::join(sentences.map(|phrase| self.say(phrase)), " ")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Words::default().error(self))
    }
}
