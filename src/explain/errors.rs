//! Error messages, in the reader's language.

use std::fmt;

use super::Words;
use crate::{Error, Phrase};

impl Words {
    /// The cause of an error, and its fix if it has one, on one line.
    pub fn error(&self, error: &Error) -> String {
        let cause = self.say(&error.0.cause);
        match &error.0.hint {
            Some(hint) => format!("{cause} {}", self.say(hint)),
            None => cause,
        }
    }

    /// A sentence after its label, as in "warning: …".
    pub(crate) fn labelled(&self, label: &Phrase, sentence: &Phrase) -> String {
        format!("{}: {}", self.say(label), self.say(sentence))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Words::default().error(self))
    }
}
