//! Why a question has no answer, as data: the cause, the place and a fix.

use std::io;
use std::ops::Range;

use crate::phrase::Arg;
use crate::{Limit, Phrase, phrase};

/// Bad input, a limit that left nothing to say, or a failed write. `Display` gives the cause and
/// the fix in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Box<Problem>);

/// The contents of an [`Error`]. They are boxed, to keep every `Result` small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub blame: Blame,
    pub cause: Phrase,
    pub hint: Option<Phrase>,
    /// The bytes of `text` that are at fault.
    pub span: Option<Range<usize>>,
    /// The input that was being read.
    pub text: Option<String>,
    /// The part of a request that `text` is, such as `rules`.
    pub field: Option<&'static str>,
}

/// What is at fault. Each front has its own code for it, such as an exit code or an HTTP status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blame {
    Input,
    /// A certificate that the question relies on is false.
    Certificate,
    Limit(Limit),
    /// A read or write failed, and the cause does not name the file yet. See [`Error::in_file`].
    Io(io::ErrorKind),
    /// A read or write failed, and the cause names the file.
    File(io::ErrorKind),
}

impl Error {
    /// An error that blames the input.
    pub(crate) fn new(cause: Phrase) -> Error {
        let blame = Blame::Input;
        Error(Box::new(Problem { blame, cause, hint: None, span: None, text: None, field: None }))
    }

    /// The value `found` is not valid for `option`. The option is named as a request's field is,
    /// and each front spells that name in its own way.
    pub(crate) fn bad_option(option: &str, found: &str, hint: Phrase) -> Error {
        Error::new(phrase!("error-option", option = option, found = found)).hint(hint)
    }

    /// As [`Self::bad_option`], with a hint that shows `good` as an example of a valid value.
    pub(crate) fn bad_value(option: &str, found: &str, good: &str) -> Error {
        Error::bad_option(option, found, phrase!("hint-option", option = option, value = good))
    }

    /// Points the error at these bytes of the input text.
    pub(crate) fn at(mut self, span: Range<usize>) -> Error {
        self.0.span = Some(span);
        self
    }

    pub(crate) fn hint(mut self, hint: Phrase) -> Error {
        self.0.hint = Some(hint);
        self
    }

    /// Adds the hint, unless the error has one of its own.
    pub(crate) fn or_hint(mut self, hint: Phrase) -> Error {
        self.0.hint.get_or_insert(hint);
        self
    }

    /// Records the text that the span points into.
    pub(crate) fn within(mut self, text: &str) -> Error {
        self.0.text = Some(text.to_owned());
        self
    }

    /// Records which field of a request held the text.
    pub(crate) fn in_field(mut self, field: &'static str) -> Error {
        self.0.field = Some(field);
        self
    }

    pub(crate) fn blame(mut self, blame: Blame) -> Error {
        self.0.blame = blame;
        self
    }

    /// Completes the cause of a failed read or write with `sentence`, which names the file.
    pub(crate) fn in_file(self, sentence: impl FnOnce(Phrase) -> Phrase) -> Error {
        let Blame::Io(kind) = self.0.blame else { return self };
        Error::new(sentence(self.0.cause)).blame(Blame::File(kind))
    }

    /// As [`Self::in_file`], for a failed read of `path`.
    pub(crate) fn reading(self, path: &str) -> Error {
        self.in_file(|cause| phrase!("error-file-read", path = path, cause = cause))
    }

    /// The bytes of the input text that are at fault, where the error has one place.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// The limit that was reached, if that is the cause.
    pub fn limit(&self) -> Option<Limit> {
        match self.0.blame {
            Blame::Limit(limit) => Some(limit),
            _ => None,
        }
    }

    /// For work whose partial result is still of use: reaching a limit becomes `Ok(Some(limit))`,
    /// and any other error stays an error.
    pub(crate) fn unless_limit(work: Result<(), Error>) -> Result<Option<Limit>, Error> {
        let Err(error) = work else { return Ok(None) };
        match error.limit() {
            Some(limit) => Ok(Some(limit)),
            None => Err(error),
        }
    }
}

impl std::error::Error for Error {}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Error {
        Error::new(limit.phrase()).blame(Blame::Limit(limit))
    }
}

/// The cause is half a sentence, such as "the disk is full". A caller that knows the file's name
/// adds the rest.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => phrase!("io-not-found"),
            io::ErrorKind::PermissionDenied => phrase!("io-denied"),
            io::ErrorKind::IsADirectory => phrase!("io-is-folder"),
            io::ErrorKind::StorageFull => phrase!("io-disk-full"),
            _ => phrase!("io-other", cause = error.to_string()),
        };
        Error::new(cause).blame(Blame::Io(error.kind()))
    }
}

/// The hint for a value that must be one of `choices`.
pub(crate) fn use_one_of(choices: impl IntoIterator<Item = impl ToString>) -> Phrase {
    let choices = choices.into_iter().map(|choice| choice.to_string());
    phrase!("hint-one-of", choices = Arg::OneOf(choices.collect()))
}

/// The known word that `typed` is most likely a misspelling of, by edit distance.
pub(crate) fn closest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let length = typed.chars().count();
    let max_distance = match length {
        0..=2 | 40.. => return None,
        3..=4 => 1,
        _ => 2,
    };
    known
        .into_iter()
        .map(|word| (strsim::damerau_levenshtein(typed, word), word))
        .filter(|&(distance, _)| distance <= max_distance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, word)| word)
}
