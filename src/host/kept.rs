//! An answer that is kept, so that it can later be printed or saved with no more solving.

use std::path::Path;

use serde::Serialize;

use super::{Fallible, said};
use crate::api::{Answer, Format, Printer, Render};
use crate::cli::output::Destination;
use crate::{Budget, Error, Int, Words};

/// Which of an answer's files is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// What the command prints, whatever the format.
    Printed,
    /// What the command's `-o` writes.
    Whole,
    /// A worksheet without its key.
    Sheets,
    /// The key alone.
    Key,
    /// Grundy values, as 64-bit words with the low byte first.
    Values,
}

type Writer = dyn Fn(Part, Format, &mut Printer, &Budget) -> Result<(), Error> + Send;

/// The answer to any question.
pub struct Kept {
    words: Words,
    formats: &'static [Format],
    write: Box<Writer>,
}

/// `value` in JSON, with large numbers as [`Int::tagged`] has them.
pub(super) fn tagged_json(value: &impl Serialize) -> Result<String, Error> {
    Ok(Int::tagged(|| serde_json::to_string(value)).map_err(std::io::Error::from)?)
}

impl Kept {
    /// An answer with the files that it renders itself.
    pub(super) fn new<Found: Serialize + Send + 'static>(answer: Answer<Found>) -> Kept
    where
        Answer<Found>: Render,
    {
        Kept::with(answer, Answer::<Found>::formats(), |answer, _, format, out, budget| {
            answer.write(format, out, budget)
        })
    }

    /// An answer whose files, in these `formats`, are made by `write`.
    pub(super) fn with<Found: Send + 'static>(
        answer: Answer<Found>,
        formats: &'static [Format],
        write: impl Fn(&Answer<Found>, Part, Format, &mut Printer, &Budget) -> Result<(), Error>
        + Send
        + 'static,
    ) -> Kept
    where
        Answer<Found>: Render,
    {
        let words = answer.words.clone();
        let write = move |part, format, out: &mut Printer, budget: &Budget| match part {
            Part::Printed => Ok(answer.print(out)?),
            _ => write(&answer, part, format, out, budget),
        };
        Kept { words, formats, write: Box::new(write) }
    }

    fn format(&self, part: Part, name: &str) -> Result<Format, Error> {
        match part {
            Part::Printed | Part::Values => Ok(Format::Text),
            _ => Format::named(name, self.formats),
        }
    }

    /// A file in the `format` that has this name or ending.
    pub fn render(&self, part: Part, format: &str, budget: &Budget) -> Fallible<Vec<u8>> {
        let mut bytes = Vec::new();
        let written = self.format(part, format).and_then(|format| {
            Printer::new(&mut bytes).fill(|out| (self.write)(part, format, out, budget))
        });
        said(written.map(|()| bytes), &self.words)
    }

    /// Writes the same to `path`, by rename.
    pub fn save(&self, part: Part, format: &str, path: &Path, budget: &Budget) -> Fallible<()> {
        let saved = self.format(part, format).and_then(|format| {
            Destination::at(path)?.write(|out| (self.write)(part, format, out, budget))
        });
        said(saved, &self.words)
    }
}
