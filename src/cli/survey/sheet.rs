//! The lines of a survey in each format: writing them, and knowing them again.

use serde_json::Value;

use crate::api::survey::{Question, Row, Survey, VERSION};
use crate::{Phrase, Words, phrase};

const NORMAL_COLUMNS: &str =
    "game,version,play,to,computed,proved,period,preperiod,max,max_at,limit";
const MISERE_COLUMNS: &str =
    "game,version,play,to,heap,order,p_size,complete,period,preperiod,limit";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    Csv,
    /// JSON Lines
    #[value(alias = "jsonl")]
    Json,
}

/// What all the rows of one survey share.
pub(super) struct Sheet<'a> {
    pub survey: &'a Survey,
    pub format: Format,
    /// CRLF in a file that has been saved so.
    pub line_end: &'static str,
}

impl Sheet<'_> {
    /// The names of a row's fields, with commas. Those of [`Question`] come first.
    fn columns(&self) -> &'static str {
        if self.survey.misere { MISERE_COLUMNS } else { NORMAL_COLUMNS }
    }

    /// What comes before the rows. It is the same in every language, so that any run can resume.
    pub fn header(&self) -> String {
        let Question { play, to, .. } = self.survey.question("");
        match self.format {
            Format::Text => format!("# laststone survey, version {VERSION}, {play}, --to {to}\n"),
            Format::Csv => format!("{}\n", self.columns()),
            Format::Json => String::new(),
        }
    }

    /// How the row of `game` begins, whatever was found.
    pub fn lead(&self, game: &str) -> String {
        let question = self.survey.question(game);
        match self.format {
            Format::Text => format!("{game}  "),
            Format::Csv => format!("{game},{VERSION},{},{},", question.play, question.to),
            Format::Json => serde_json::to_string(&question).unwrap_or_default().replace('}', ","),
        }
    }

    /// A whole line. No field is text from the user, so none needs quoting.
    pub fn row(&self, row: &Row, words: &Words) -> String {
        let line = match self.format {
            Format::Text => self.lead(row.game()) + &row.text(words),
            Format::Json => serde_json::to_string(row).unwrap_or_default(),
            Format::Csv => {
                let fields = serde_json::to_value(row).unwrap_or_default();
                let cell = |column: &str| match &fields[column] {
                    Value::Null => String::new(),
                    Value::String(text) => text.clone(),
                    other => other.to_string(),
                };
                crate::phrase::join(self.columns().split(',').map(cell), ",")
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
        let mut columns = self.columns().split(',');
        match self.format {
            Format::Text => str::from_utf8(line).is_ok(),
            Format::Csv => line.split(|&byte| byte == b',').count() == columns.count(),
            Format::Json => serde_json::from_slice::<Value>(line)
                .is_ok_and(|row| columns.all(|column| row.get(column).is_some())),
        }
    }
}
