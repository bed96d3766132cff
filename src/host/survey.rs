//! A survey in parts, which may be studied on other machines, and the file that they come back to.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use clap::ValueEnum;

use super::{Fallible, said, with_body};
use crate::api::{self, Lets, grundy};
use crate::cli::survey::sheet::{LineFormat, SurveyLines};
use crate::cli::survey::{ledger, resume};
use crate::error::use_one_of;
use crate::solve::grundy::family::Family;
use crate::{Budget, Error, Limit, Words};

/// Stored rows are handed over so many at a time.
const ROWS_AT_ONCE: u64 = 1024;

/// A family of games, and what is asked about each.
pub struct Survey {
    survey: api::Survey,
    family: Arc<Family>,
    words: Words,
}

/// A survey's file, locked and ready for the next row.
pub struct Ledger {
    file: ledger::Ledger,
    family: Arc<Family>,
    words: Words,
}

/// Whether a survey's file has rows already.
pub fn has_rows(path: &Path) -> bool {
    resume::has_rows(path)
}

fn format_named(name: &str) -> Result<LineFormat, Error> {
    let refusal = |_| Error::bad_option("format", name, use_one_of(["text", "csv", "json"]));
    LineFormat::from_str(name, true).map_err(refusal)
}

impl Survey {
    /// `fields` is a JSON object with `let`, `to` and `lang`. It `is_stored` if its file
    /// [`has_rows`].
    pub fn new(
        pattern: &str,
        fields: &str,
        misere: bool,
        shard: Option<String>,
        time_each: Option<Duration>,
        is_stored: bool,
    ) -> Fallible<Survey> {
        with_body(fields, &Budget::default(), |body| {
            let Lets { lets } = body.part()?;
            let grundy::Options { to, .. } = body.part()?;
            let survey = api::Survey {
                pattern: pattern.into(),
                lets,
                misere,
                to,
                shard,
                time_each,
                is_stored,
            };
            Ok(Survey { family: survey.family()?.into(), survey, words: body.words.clone() })
        })
    }

    /// The number of its games.
    pub fn games(&self) -> u64 {
        self.family.len()
    }

    /// The code or the rules of the game at `index`.
    pub fn name(&self, index: u64) -> Fallible<String> {
        said(self.family.member(index).map(|member| member.name), &self.words)
    }

    fn sheet(&self, format: LineFormat) -> Result<SurveyLines, Error> {
        SurveyLines::new(&self.survey, &self.family, format)
    }

    /// For each of these `games`, its row in JSON and its line in the file's `format`, with no end.
    pub fn study(
        &self,
        games: &[u64],
        format: &str,
        budget: &Budget,
    ) -> Fallible<Vec<(String, String)>> {
        said(self.study_each(games, format, budget), &self.words)
    }

    fn study_each(
        &self,
        games: &[u64],
        format: &str,
        budget: &Budget,
    ) -> Result<Vec<(String, String)>, Error> {
        let file = self.sheet(format_named(format)?)?;
        let json = self.sheet(LineFormat::Json)?;
        let mut lines = Vec::new();
        for &index in games {
            let Some(row) = self.survey.row(self.family.member(index), budget) else {
                return Err(budget.check().err().unwrap_or(Limit::Memory).into());
            };
            let row = row?;
            lines.push((json.row(&row, &self.words), file.row(&row, &self.words)));
        }
        Ok(lines)
    }

    /// Opens the file as the command's `-o` does.
    pub fn open(&self, path: &Path, format: Option<&str>) -> Fallible<Ledger> {
        let opened = format
            .map_or_else(|| resume::format_of(path), format_named)
            .and_then(|format| ledger::Ledger::open(path, self.sheet(format)?, &self.family));
        let file = said(opened, &self.words)?;
        Ok(Ledger { file, family: self.family.clone(), words: self.words.clone() })
    }
}

impl Ledger {
    /// The name of its format.
    pub fn format(&self) -> String {
        format!("{:?}", self.file.sheet.format).to_lowercase()
    }

    /// The number of rows that the file had when it was opened.
    pub fn done(&self) -> u64 {
        self.file.done()
    }

    /// The indexes of the rows at which the time or the memory ran out.
    pub fn cut_short(&self) -> Vec<u64> {
        self.file.cut_short()
    }

    /// Some more of the rows that it had, each as its index and its JSON, in which a number may be
    /// a text. There are none at the end, and none in a text file.
    pub fn next_stored(&mut self) -> Fallible<Vec<(u64, String)>> {
        let read = self.file.next_stored(ROWS_AT_ONCE).and_then(|lines| {
            let sheet = &self.file.sheet;
            let mut rows = Vec::new();
            for (index, line) in lines {
                let question = sheet.survey.question(&self.family.member(index)?);
                if let Some(row) = sheet.as_json(&line, &question) {
                    rows.push((index, row));
                }
            }
            Ok(rows)
        });
        said(read, &self.words)
    }

    /// Takes the line of the next game, or of one that was cut short, and says whether it is kept.
    pub fn record(&mut self, index: u64, line: &str) -> Fallible<bool> {
        said(self.file.record(index, line), &self.words)
    }

    /// Writes what is still to be written, and unlocks the file.
    pub fn close(mut self) -> Fallible<()> {
        said(self.file.flush(), &self.words)
    }
}
