//! Errors → sentences.

use std::fmt;

use super::Words;
use crate::{Error, Phrase};

impl Words {
    /// The cause of an error, and its fix if it has one, on one line.
    pub fn error(&self, error: &Error) -> String {
        let sentences = std::iter::once(&error.0.cause).chain(&error.0.hint);
        crate::phrase::join(sentences.map(|phrase| self.say(phrase)), " ")
    }

    /// "warning: …"
    pub(crate) fn labelled(&self, label: &Phrase, sentence: &Phrase) -> String {
        format!("{}: {}", self.say(label), self.say(sentence))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Words::default().error(self))
    }
}
