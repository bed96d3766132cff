//! What every answer has, and the ways to deliver one. Nothing here asks the solver.

use std::fmt;
use std::io;

use serde::{Serialize, Serializer};

use super::{Envelope, History, Printer, WithHistory};
use crate::format::Format;
use crate::{Budget, Error, Limit, Rules, Words};

/// What a question found, which it dereferences to. `Display` gives the text that the command
/// prints, and `Serialize` its JSON.
pub struct Answer<Found> {
    /// The rules that it is about.
    pub rules: Rules,
    /// What is legal in the question, but probably not what was meant.
    pub warnings: Vec<String>,
    /// The findings.
    pub found: Found,
    pub(crate) words: Words,
    /// How many heaps the starts have, where the question has starts.
    pub(super) heap_count: Option<usize>,
    /// What came before the start, where the rules remember it.
    pub(super) history: Option<History>,
    pub(super) stopped_by: Option<Limit>,
}

/// How one kind of answer is written.
pub(crate) trait Render {
    /// The formats that a front offers for a file.
    const FORMATS: &[Format] = &[];

    /// [`Self::FORMATS`], or for an answer that has no file of its own, text and JSON.
    fn formats() -> &'static [Format] {
        if Self::FORMATS.is_empty() { &[Format::Text, Format::Json] } else { Self::FORMATS }
    }

    /// The answer for a person at a terminal.
    fn print(&self, out: &mut Printer) -> io::Result<()>;

    /// Writes one of [`Self::FORMATS`] other than JSON.
    fn write_file(&self, _: Format, out: &mut Printer, _: &Budget) -> Result<(), Error> {
        Ok(self.print(out)?)
    }
}

impl Answer<()> {
    pub(super) fn new(rules: &Rules, words: &Words) -> Answer<()> {
        Answer {
            rules: rules.clone(),
            warnings: Vec::new(),
            found: (),
            words: words.about(rules),
            heap_count: None,
            history: None,
            stopped_by: None,
        }
    }
}

impl<Found> Answer<Found> {
    /// What stopped the work, if some of the answer is unknown or missing.
    pub fn limit(&self) -> Option<Limit> {
        self.stopped_by
    }

    /// The same answer with other findings.
    pub(super) fn with<Other>(&self, stopped_by: Option<Limit>, found: Other) -> Answer<Other> {
        Answer {
            rules: self.rules.clone(),
            warnings: self.warnings.clone(),
            found,
            words: self.words.clone(),
            heap_count: self.heap_count,
            history: self.history.clone(),
            stopped_by,
        }
    }

    /// Says the rules back, as every answer for people begins.
    pub(crate) fn print_rules(&self, out: &mut Printer) -> io::Result<()> {
        out.paragraphs([self.words.rules(&self.rules, self.heap_count).join(" "), String::new()])
    }
}

#[expect(private_bounds, reason = "no other crate is to add a kind of answer")]
impl<Found: Serialize> Answer<Found>
where
    Self: Render,
{
    /// The answer as a file. Every answer has text and JSON, and its `run` lists its other formats.
    ///
    /// # Errors
    /// The answer has no such format, its font lacks a letter of the names or the title, or
    /// `budget` has no room for it.
    pub fn render(&self, format: Format, budget: &Budget) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        Printer::new(&mut bytes).fill(|out| self.write(format, out, budget))?;
        Ok(bytes)
    }

    pub(crate) fn write(
        &self,
        format: Format,
        out: &mut Printer,
        budget: &Budget,
    ) -> Result<(), Error> {
        self.words.suit(format)?;
        match format {
            Format::Json => Ok(out.json(self)?),
            Format::Text if !Self::FORMATS.contains(&format) => Ok(self.print(out)?),
            _ => self.write_file(Format::named(format.ending(), Self::formats())?, out, budget),
        }
    }
}

impl<Found> std::ops::Deref for Answer<Found> {
    type Target = Found;

    fn deref(&self) -> &Found {
        &self.found
    }
}

impl<Found: Serialize> Serialize for Answer<Found> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rules = Some(self.rules.to_string());
        let body = WithHistory { body: &self.found, history: self.history.as_ref() };
        Envelope { rules: rules.as_deref(), body, warnings: &self.warnings }.serialize(serializer)
    }
}

impl<Found> fmt::Display for Answer<Found>
where
    Self: Render,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::new();
        Printer::new(&mut bytes).fill(|out| Ok(self.print(out)?)).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&bytes))
    }
}

impl<Found: Serialize> fmt::Debug for Answer<Found> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
