//! The lines of a survey in each format: writing them, and recognising them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::json;
use serde_json::value::RawValue;

use crate::api::headings;
use crate::api::survey::{Row, RowKey, Survey, VERSION};
use crate::cli::reread::Sentences;
use crate::solve::grundy::family::Family;
use crate::{Error, Phrase, Words, join, phrase};

const LEAD_COLUMNS: &str = "game,version,play,to";
const NORMAL_COLUMNS: &str = "computed,proved,period,preperiod,max,max_at,limit";
const MISERE_COLUMNS: &str = "heap,order,p_size,complete,period,preperiod,limit";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum LineFormat {
    Text,
    Csv,
    /// JSON Lines
    #[value(alias = "jsonl")]
    Json,
}

/// What all the rows of one survey share.
#[derive(Clone)]
pub(crate) struct SurveyLines {
    pub survey: Survey,
    /// The question about any one of its games.
    pub sample: RowKey,
    pub format: LineFormat,
}

/// The rows of a text file that may have met a limit. One with a saltus does not say if it did.
static CUT_SHORT: LazyLock<Sentences> = LazyLock::new(|| {
    Sentences::new(|last| {
        vec![
            phrase!("survey-no-time", last = last, max = 0_u64),
            phrase!("survey-no-memory", last = last, max = 0_u64),
            phrase!("survey-saltus", last = last, period = 0_u64, rise = 0_u64, from = 0_u64),
            phrase!("survey-misere-no-time", last = last, size = ""),
            phrase!("survey-misere-no-memory", last = last, size = ""),
        ]
    })
});

impl SurveyLines {
    pub fn new(survey: &Survey, family: &Family, format: LineFormat) -> Result<SurveyLines, Error> {
        let sample = survey.question(&family.sample()?);
        Ok(SurveyLines { survey: survey.clone(), sample, format })
    }

    /// The names of a row's fields after those of its [`RowKey`], with commas.
    fn columns(&self) -> &'static str {
        if self.survey.misere { MISERE_COLUMNS } else { NORMAL_COLUMNS }
    }

    /// What comes before the rows. It is the same in every language, so that any run can resume.
    pub fn header(&self) -> String {
        let taken: Vec<&str> = LEAD_COLUMNS.split(',').chain(self.columns().split(',')).collect();
        self.header_with(&headings(&self.sample.assignment, &taken))
    }

    /// The header that release 0.1 wrote, in which a named number could repeat a heading.
    pub fn header_with_bare_names(&self) -> String {
        let names: Vec<String> = self.sample.assignment.names().map(String::from).collect();
        self.header_with(&names)
    }

    fn header_with(&self, named: &[String]) -> String {
        let RowKey { play, to, .. } = &self.sample;
        let named = join(named.iter().map(|heading| format!("{heading},")), "");
        match self.format {
            LineFormat::Text => {
                format!("# laststone survey, version {VERSION}, {play}, --to {to}\n")
            }
            LineFormat::Csv => format!("{LEAD_COLUMNS},{named}{}\n", self.columns()),
            LineFormat::Json => String::new(),
        }
    }

    /// How a row begins, whatever was found.
    pub fn lead(&self, question: &RowKey) -> String {
        let RowKey { game, play, to, assignment, .. } = question;
        match self.format {
            LineFormat::Text => format!("{game}  "),
            LineFormat::Csv => {
                // Printed rules have commas, but no quotes, and begin with no sign.
                let quote = if assignment.is_empty() { "" } else { "\"" };
                let values = join(assignment.values().map(|value| format!("{value},")), "");
                format!("{quote}{game}{quote},{VERSION},{play},{to},{values}")
            }
            LineFormat::Json => json_lead(question),
        }
    }

    /// A whole line, without its end.
    pub fn row(&self, row: &Row, words: &Words) -> String {
        match self.format {
            LineFormat::Text => self.lead(row.question()) + &row.text(words),
            LineFormat::Json => serde_json::to_string(row).unwrap_or_default(),
            LineFormat::Csv => {
                // As raw text, a period of 10^30 keeps its digits.
                let json = serde_json::to_string(row).unwrap_or_default();
                let fields: BTreeMap<&str, &RawValue> =
                    serde_json::from_str(&json).unwrap_or_default();
                let cell = |column| {
                    fields.get(column).map(|value| value.get()).filter(|&text| text != "null")
                };
                let cells = self
                    .columns()
                    .split(',')
                    .map(|column| cell(column).unwrap_or("").trim_matches('"'));
                self.lead(row.question()) + &join(cells, ",")
            }
        }
    }

    /// The cells of a line of CSV that follow its lead, under their headings, from the last.
    fn findings<'a>(&self, line: &'a str) -> impl Iterator<Item = (&'static str, &'a str)> {
        let cells = line.trim_end().rsplit(',').map(|cell| cell.trim_matches('"'));
        self.columns().rsplit(',').zip(cells)
    }

    /// The last heap of a row at which the time or the memory ran out.
    pub fn cut_at(&self, line: &str) -> Option<u64> {
        let fields: BTreeMap<&str, &str> = match self.format {
            LineFormat::Text => return CUT_SHORT.number_in(line),
            // Few rows meet a limit, and the others need not be parsed.
            _ if !line.contains("time") && !line.contains("memory") => return None,
            LineFormat::Csv => self.findings(line).collect(),
            LineFormat::Json => {
                let fields: BTreeMap<&str, &RawValue> = serde_json::from_str(line).ok()?;
                fields.into_iter().map(|(name, it)| (name, it.get().trim_matches('"'))).collect()
            }
        };
        let last_heap = fields.get(if self.survey.misere { "heap" } else { "computed" })?;
        match fields.get("limit") {
            Some(&("time" | "memory")) => last_heap.parse().ok(),
            _ => None,
        }
    }

    /// A stored row as JSON, in which the cells of CSV are texts. A text file's is only for people.
    pub fn as_json(&self, line: &str, question: &RowKey) -> Option<String> {
        match self.format {
            LineFormat::Text => None,
            LineFormat::Json => Some(line.to_owned()),
            LineFormat::Csv => {
                let mut fields: Vec<String> = self
                    .findings(line)
                    .map(|(name, cell)| format!("{}:{}", json!(name), json!(cell)))
                    .collect();
                fields.reverse();
                Some(format!("{}{}}}", json_lead(question), fields.join(",")))
            }
        }
    }

    /// What a spreadsheet has done to a `line` that should begin with `lead`, if that is the cause.
    pub fn damage(&self, line: &[u8], lead: &str) -> Option<Phrase> {
        if self.format != LineFormat::Csv {
            return None;
        }
        let line = str::from_utf8(line).ok()?;
        if line.replace([';', '\t'], ",").starts_with(lead) {
            return Some(phrase!("error-survey-separator"));
        }
        let number = |cell: &str| cell.parse::<f64>().ok();
        let mut cells = line.split(',').zip(lead.split(','));
        let (found, meant) = cells.find(|(found, meant)| found != meant)?;
        (number(found)? == number(meant)?)
            .then(|| phrase!("error-survey-number", found = found, meant = meant))
    }

    /// Whether a line that begins with `lead` has all of a row's fields.
    pub fn is_whole(&self, line: &[u8], lead: &str) -> bool {
        let mut columns = self.columns().split(',');
        match self.format {
            LineFormat::Text => str::from_utf8(line).is_ok(),
            LineFormat::Csv => {
                line.iter().skip(lead.len()).filter(|&&byte| byte == b',').count() + 1
                    == columns.count()
            }
            LineFormat::Json => serde_json::from_slice::<BTreeMap<String, &RawValue>>(line)
                .is_ok_and(|row| columns.all(|column| row.contains_key(column))),
        }
    }
}

/// An object with the fields of `question`, left open for more.
fn json_lead(question: &RowKey) -> String {
    let object = serde_json::to_string(question).unwrap_or_default();
    format!("{},", object.strip_suffix('}').unwrap_or_default())
}
