//! `laststone survey`

pub(crate) mod ledger;
pub(crate) mod resume;
pub(crate) mod sheet;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::ledger::Ledger;
use self::sheet::{LineFormat, SurveyLines};
use super::output::Place;
use super::progress::Progress;
use super::{Console, Status};
use crate::solve::grundy::family::Family;
use crate::{Error, api, phrase, say};

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = r#"--timeout is for each game. With --misere it is 5 seconds unless given.

Examples:
  laststone survey "0.??"
  laststone survey "4.?7" --to 1e6 --timeout 10 --json
  laststone survey "0.??" --misere --timeout 1
  laststone survey "take 1,m,p" --let m=2..30 --let p=2..30
  laststone survey "0.????" --shard 3/16 -o part3.csv"#)]
pub(super) struct Survey {
    #[command(flatten)]
    survey: api::Survey,
    /// How to write the rows [default: as the file has them or its ending says, or else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<LineFormat>,
    /// Write the rows to this file, going on after those that it has; any that met a limit are tried again
    #[arg(short, long, visible_alias = "resume", value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Survey {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        let output = self.output.as_deref().filter(|path| Place::of(path) != Place::StandardOutput);
        let is_stored = output.is_some_and(resume::has_rows);
        let survey = api::Survey { time_each: console.timeout, is_stored, ..self.survey.clone() };
        let family = survey.family()?;
        let format = match (self.format, output) {
            (Some(format), _) => format,
            (None, _) if console.json => LineFormat::Json,
            (None, Some(path)) => resume::format_of(path)?,
            (None, None) => LineFormat::Text,
        };
        let sheet = SurveyLines::new(&survey, &family, format)?;
        match output {
            Some(path) => fill_file(&survey, &family, sheet, path, console)?,
            None => print_rows(&survey, &family, &sheet, console)?,
        }
        Ok(Status::Answered)
    }
}

fn print_rows(
    survey: &api::Survey,
    family: &Family,
    sheet: &SurveyLines,
    console: &mut Console,
) -> Result<(), Error> {
    console.out.bytes(sheet.header())?;
    let progress = console.progress_beside_output(&phrase!("progress-games"), Some(family.len()));
    let mut done = 0;
    survey.stream(&console.patient_budget().timeout(None), 0, |row| {
        done += 1;
        progress.set(done);
        console.out.lines([sheet.row(&row, &console.words)])?;
        Ok(console.flush()?)
    })
}

/// The games that the file lacks come before those that met a limit. The file does not say how much
/// time those had, so a run that is stopped again and again might otherwise only ever repeat them.
fn fill_file(
    survey: &api::Survey,
    family: &Family,
    sheet: SurveyLines,
    path: &Path,
    console: &Console,
) -> Result<(), Error> {
    let mut ledger = Ledger::open(path, sheet, family)?;
    let again = ledger.cut_short();
    if ledger.done() > 0 {
        console.note(&phrase!("survey-resumed", done = ledger.done(), all = family.len()));
    }
    if !again.is_empty() {
        console.note(&phrase!("survey-again", n = again.len()));
    }
    let mut settled = ledger.done() - again.len() as u64;
    let unit = || say!(console.words, "progress-games");
    let progress = Progress::new(Arc::new(settled.into()), Some(family.len()), unit);
    let budget = console.patient_budget().timeout(None);
    let studied = survey.stream_and_redo(&budget, ledger.done(), &again, |index, row| {
        settled += 1;
        progress.set(settled);
        ledger.record(index, &ledger.sheet.row(&row, &console.words)).map(drop)
    });
    ledger.flush().and(studied)
}
