//! Bad input, as data: the cause, the place and a fix.

use std::ops::Range;

use crate::Limit;
use crate::phrase::{Phrase, phrase};

/// Input that cannot be used. `Display` gives the cause and the fix in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Box<Problem>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub cause: Phrase,
    pub hint: Option<Phrase>,
    /// The bytes of `text` that are at fault.
    pub span: Option<Range<usize>>,
    pub text: Option<String>,
}

impl Error {
    pub(crate) fn new(cause: Phrase) -> Error {
        Error(Box::new(Problem { cause, hint: None, span: None, text: None }))
    }

    pub(crate) fn bad_option(option: &str, found: &str, hint: Phrase) -> Error {
        Error::new(phrase!("error-option", option = option, found = found)).hint(hint)
    }

    pub(crate) fn at(mut self, span: Range<usize>) -> Error {
        self.0.span = Some(span);
        self
    }

    pub(crate) fn hint(mut self, hint: Phrase) -> Error {
        self.0.hint = Some(hint);
        self
    }

    /// Records the text that the span points into.
    pub(crate) fn within(mut self, text: &str) -> Error {
        self.0.text = Some(text.to_owned());
        self
    }

    /// The bytes of the input text that are at fault, where the error has one place.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }
}

impl std::error::Error for Error {}

/// Why some work gave nothing, where either its input or its budget may be the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Setback {
    Input(Error),
    Limit(Limit),
}

impl From<Error> for Setback {
    fn from(error: Error) -> Setback {
        Setback::Input(error)
    }
}

impl From<Limit> for Setback {
    fn from(limit: Limit) -> Setback {
        Setback::Limit(limit)
    }
}

/// The known word that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let length = typed.chars().count();
    let allowed = match length {
        0..=2 | 40.. => return None,
        3..=4 => 1,
        _ => 2,
    };
    known
        .into_iter()
        .map(|word| (strsim::damerau_levenshtein(typed, word), word))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, word)| word)
}
