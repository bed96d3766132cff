//! The lines of a survey in each format: writing them, and knowing them again.

use serde::Serialize;
use serde_json::Value;

use crate::Int;
use crate::json::survey::{Question, VERSION};
use crate::phrase::{Phrase, phrase};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    Csv,
    /// JSON Lines
    #[value(alias = "jsonl")]
    Json,
}

/// What all the rows of one survey share.
pub(super) struct Sheet {
    pub format: Format,
    pub play: &'static str,
    /// The names of a row's fields. Those of [`Question`] come first.
    pub columns: &'static [&'static str],
    pub to: Int,
    /// CRLF in a file that has been saved so.
    pub line_end: &'static str,
}

impl Sheet {
    pub fn question<'a>(&'a self, game: &'a str) -> Question<'a> {
        Question { game, version: VERSION, play: self.play, to: &self.to }
    }

    /// What comes before the rows. It is the same in every language, so that any run can resume.
    pub fn header(&self) -> String {
        let Sheet { play, to, .. } = self;
        match self.format {
            Format::Text => format!("# laststone survey, version {VERSION}, {play}, --to {to}\n"),
            Format::Csv => self.columns.join(",") + "\n",
            Format::Json => String::new(),
        }
    }

    /// How the row of `game` begins, whatever was found.
    pub fn lead(&self, game: &str) -> String {
        match self.format {
            Format::Text => format!("{game}  "),
            Format::Csv => format!("{game},{VERSION},{},{},", self.play, self.to),
            Format::Json => {
                serde_json::to_string(&self.question(game)).unwrap_or_default().replace('}', ",")
            }
        }
    }

    /// A whole line. No field is text from the user, so none needs quoting.
    pub fn row(&self, game: &str, fields: &impl Serialize, text: impl Fn() -> String) -> String {
        let line = match self.format {
            Format::Text => self.lead(game) + &text(),
            Format::Json => serde_json::to_string(fields).unwrap_or_default(),
            Format::Csv => {
                let fields = serde_json::to_value(fields).unwrap_or_default();
                let cell = |&column: &&str| match &fields[column] {
                    Value::Null => String::new(),
                    Value::String(text) => text.clone(),
                    other => other.to_string(),
                };
                self.columns.iter().map(cell).collect::<Vec<_>>().join(",")
            }
        };
        line + self.line_end
    }

    /// What a spreadsheet has done to a `line` that should begin with `lead`, if that is the cause.
    pub fn damage(&self, line: &[u8], lead: &str) -> Option<Phrase> {
        let line = str::from_utf8(line).ok().filter(|_| self.format == Format::Csv)?;
        if line.replace([';', '\t'], ",").starts_with(lead) {
            return Some(phrase!("error-survey-separator"));
        }
        let number = |cell: &str| cell.parse::<f64>().ok();
        let mut cells = line.split(',').zip(lead.split(','));
        let (found, meant) = cells.find(|(found, meant)| found != meant)?;
        (number(found)? == number(meant)?)
            .then(|| phrase!("error-survey-number", found = found, meant = meant))
    }

    /// Whether a line that begins as a row has all of a row's fields.
    pub fn is_whole(&self, line: &[u8]) -> bool {
        match self.format {
            Format::Text => str::from_utf8(line).is_ok(),
            Format::Csv => line.split(|&byte| byte == b',').count() == self.columns.len(),
            Format::Json => serde_json::from_slice::<Value>(line)
                .is_ok_and(|row| self.columns.iter().all(|column| row.get(column).is_some())),
        }
    }
}
