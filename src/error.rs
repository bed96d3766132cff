//! Why a question has no answer, as data: the cause, the place and a fix.

use std::io;
use std::ops::Range;

use crate::phrase::Arg;
use crate::{Limit, Phrase, phrase};

/// Bad input, a limit that left nothing to say, or a failed write. `Display` gives the cause and
/// the fix in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Box<Problem>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub blame: Blame,
    pub cause: Phrase,
    pub hint: Option<Phrase>,
    /// The bytes of `text` that are at fault.
    pub span: Option<Range<usize>>,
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
    /// A read or write failed, and the cause does not yet say of what.
    Io(io::ErrorKind),
    /// The same, once it does.
    File(io::ErrorKind),
}

impl Error {
    pub(crate) fn new(cause: Phrase) -> Error {
        let blame = Blame::Input;
        Error(Box::new(Problem { blame, cause, hint: None, span: None, text: None, field: None }))
    }

    /// `option` is named as a request's field is, and each front spells it in its own way.
    pub(crate) fn bad_option(option: &str, found: &str, hint: Phrase) -> Error {
        Error::new(phrase!("error-option", option = option, found = found)).hint(hint)
    }

    /// As [`Self::bad_option`], with a good value as the fix.
    pub(crate) fn unlike(option: &str, found: &str, good: &str) -> Error {
        Error::bad_option(option, found, phrase!("hint-option", option = option, value = good))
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

    pub(crate) fn reading(self, path: &str) -> Error {
        self.in_file(|cause| phrase!("error-file-read", path = path, cause = cause))
    }

    /// The bytes of the input text that are at fault, where the error has one place.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// The limit that was reached, if that is the cause.
    pub fn limit(&self) -> Option<Limit> {
        if let Blame::Limit(limit) = self.0.blame { Some(limit) } else { None }
    }

    /// For work whose answer can stand although a limit ended it: that limit, or any other error.
    pub(crate) fn unless_limit(work: Result<(), Error>) -> Result<Option<Limit>, Error> {
        work.err().map(|error| error.limit().ok_or(error)).transpose()
    }
}

impl std::error::Error for Error {}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Error {
        Error::new(limit.phrase()).blame(Blame::Limit(limit))
    }
}

/// The cause is half a sentence, such as "the disk is full". Whoever knows the file adds the rest.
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
