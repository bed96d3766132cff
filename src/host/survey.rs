//! A survey in parts, which may be studied on other machines, and the file that they come back to.

use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;

use super::{Fallible, said, with_body};
use crate::api::{self, Lets, grundy};
use crate::cli::output::writing;
use crate::cli::survey::resume;
use crate::cli::survey::sheet::{Format, Sheet};
use crate::error::use_one_of;
use crate::solve::grundy::family::Family;
use crate::{Budget, Error, Limit, Words};

/// A family of games, and what is asked about each.
pub struct Survey {
    survey: api::Survey,
    family: Family,
    words: Words,
}

/// A survey's file, locked and ready for the next row.
pub struct Ledger {
    /// The name of its format.
    pub format: String,
    /// The rows that it had.
    pub done: u64,
    file: File,
    path: PathBuf,
    line_end: &'static str,
    words: Words,
}

fn format_named(name: &str) -> Result<Format, Error> {
    let refusal = |_| Error::bad_option("format", name, use_one_of(["text", "csv", "json"]));
    Format::from_str(name, true).map_err(refusal)
}

impl Survey {
    /// `fields` is a JSON object with `let`, `to` and `lang`.
    pub fn new(
        pattern: &str,
        fields: &str,
        misere: bool,
        shard: Option<String>,
        time_each: Option<Duration>,
    ) -> Fallible<Survey> {
        with_body(fields, &Budget::default(), |body| {
            let (Lets { lets }, grundy::Options { to, .. }) = (body.part()?, body.part()?);
            let survey =
                api::Survey { pattern: pattern.into(), lets, misere, to, shard, time_each };
            Ok(Survey { family: survey.family()?, survey, words: body.words.clone() })
        })
    }

    /// The number of its games.
    pub fn games(&self) -> u64 {
        self.family.len()
    }

    fn sheet(&self, format: Format) -> Result<Sheet<'_>, Error> {
        let sample = self.survey.question(&self.family.sample()?);
        Ok(Sheet { survey: &self.survey, sample, format, line_end: "" })
    }

    /// For each of these `games`, its row in JSON and its line in the file's `format`, with no end.
    pub fn study(
        &self,
        games: Range<u64>,
        format: &str,
        budget: &Budget,
    ) -> Fallible<Vec<(String, String)>> {
        let studied = format_named(format).and_then(|format| {
            let (json, file) = (self.sheet(Format::Json)?, self.sheet(format)?);
            let lines = |index| {
                let stopped = || Err(budget.check().err().unwrap_or(Limit::Memory).into());
                let row =
                    self.survey.row(self.family.member(index), budget).unwrap_or_else(stopped)?;
                Ok((json.row(&row, &self.words), file.row(&row, &self.words)))
            };
            games.map(lines).collect()
        });
        said(studied, &self.words)
    }

    /// Opens the file as the command's `-o` does.
    pub fn open(&self, path: &Path, format: Option<&str>) -> Fallible<Ledger> {
        let opened =
            format.map_or_else(|| Ok(resume::format_of(path)), format_named).and_then(|format| {
                let mut sheet = Sheet { line_end: "\n", ..self.sheet(format)? };
                let (file, done) = resume::open(path, &mut sheet, &self.family)?;
                let (format, words) = (format!("{format:?}").to_lowercase(), self.words.clone());
                Ok(Ledger {
                    format,
                    done,
                    file,
                    path: path.into(),
                    line_end: sheet.line_end,
                    words,
                })
            });
        said(opened, &self.words)
    }
}

impl Ledger {
    /// Adds the next row.
    pub fn append(&mut self, line: &str) -> Fallible<()> {
        let written = self.file.write_all([line, self.line_end].concat().as_bytes());
        said(written.map_err(|error| writing(&self.path, error)), &self.words)
    }
}
