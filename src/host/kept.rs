//! An answer that is kept, so that it can later be printed or saved with no more solving.

use std::path::PathBuf;

use serde::Serialize;

use super::{Fallible, said};
use crate::api::{Answer, Format, Printer, Render};
use crate::cli::clash::Files;
use crate::cli::fuller::Contents;
use crate::cli::output::{Destination, Saved};
use crate::{Budget, Error, Int, Limit, Words};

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

/// It gives the limit that cut the file short, if one did.
type Writer = dyn Fn(Part, Format, &mut Printer, &Budget) -> Result<Option<Limit>, Error> + Send;

/// The answer to any question.
pub struct Kept {
    words: Words,
    formats: &'static [Format],
    contents: fn(Format) -> Contents,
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
            answer.write(format, out, budget).map(|()| None)
        })
    }

    /// An answer whose files, in these `formats`, are made by `write`. That gives any limit which
    /// it meets itself.
    pub(super) fn with<Found: Send + 'static>(
        answer: Answer<Found>,
        formats: &'static [Format],
        write: impl Fn(
            &Answer<Found>,
            Part,
            Format,
            &mut Printer,
            &Budget,
        ) -> Result<Option<Limit>, Error>
        + Send
        + 'static,
    ) -> Kept
    where
        Answer<Found>: Render,
    {
        let words = answer.words.clone();
        let write = move |part, format, out: &mut Printer, budget: &Budget| match part {
            Part::Printed => Ok(answer.print(out).map(|()| answer.limit())?),
            _ => Ok(write(&answer, part, format, out, budget)?.or(answer.limit())),
        };
        Kept { words, formats, contents: |_| Contents::Other, write: Box::new(write) }
    }

    /// Says how its file in each format is compared with an earlier one.
    pub(super) fn holding(self, contents: fn(Format) -> Contents) -> Kept {
        Kept { contents, ..self }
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
        said(written.map(|_| bytes), &self.words)
    }

    /// Writes each part, in its format, to its path, which must be none of the question's `inputs`.
    /// If a limit cut the answer short and an earlier file may hold more, it writes nothing, and
    /// gives the warning.
    pub fn save(
        &self,
        parts: &[(Part, String, PathBuf)],
        inputs: &[PathBuf],
        budget: &Budget,
    ) -> Fallible<Option<String>> {
        said(self.save_together(parts, inputs, budget), &self.words)
    }

    fn save_together(
        &self,
        parts: &[(Part, String, PathBuf)],
        inputs: &[PathBuf],
        budget: &Budget,
    ) -> Result<Option<String>, Error> {
        let named = Files::default();
        inputs.iter().try_for_each(|path| named.read(path))?;
        let mut files = Vec::new();
        for (part, format, path) in parts {
            named.write(path)?;
            files.push((*part, self.format(*part, format)?, Destination::at(path)?));
        }
        // A file that is to be spared must be found before any other is written.
        files.sort_by_key(|(_, _, file)| !file.is_occupied());
        let mut drafts = Vec::new();
        for (part, format, file) in &files {
            let (draft, limit) = file.draft(|out| (self.write)(*part, *format, out, budget))?;
            drafts.push((draft, (self.contents)(*format), limit));
        }
        for (draft, contents, limit) in drafts {
            let file = draft.destination;
            if draft.save(contents, limit)? == Saved::Spared {
                return Ok(Some(self.words.say(&file.spared())));
            }
        }
        Ok(None)
    }
}
