//! `laststone survey`

mod resume;
mod sheet;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use self::sheet::{Format, Sheet};
use super::console::Console;
use super::failure::{Failure, Status};
use super::grundy::last_heap;
use super::options::bad_option;
use super::progress::Progress;
use crate::api::survey::SurveyRow;
use crate::explain::say;
use crate::phrase::phrase;
use crate::solve::grundy::family::{Family, Member, Shard};
use crate::solve::grundy::{Stop, Values, length_to};
use crate::solve::octal::Game;
use crate::{Budget, Limit, Words};

#[derive(Debug, clap::Args)]
#[command(after_help = r#"--timeout is for each game.

Examples:
  laststone survey "0.??"
  laststone survey "4.?7" --to 1e6 --timeout 10 --json
  laststone survey "0.????" --shard 3/16 -o part3.csv"#)]
pub(super) struct Survey {
    /// An octal code with ? for any digit, such as "0.???"
    #[arg(value_name = "PATTERN")]
    pattern: String,
    /// The last heap to compute in each game
    #[arg(long, value_name = "N", default_value = "100000", allow_negative_numbers = true)]
    to: String,
    /// How to write the rows [default: as the file has them or its ending says, or else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write the rows to this file, going on after those that it already has
    #[arg(short, long, visible_alias = "resume", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Do only part I of N, counted from 1
    #[arg(long, value_name = "I/N", allow_hyphen_values = true)]
    shard: Option<String>,
}

/// The row of a game in normal play, or `None` if the work was cancelled.
fn normal_row(member: &Member, sheet: &Sheet, budget: &Budget, words: &Words) -> Option<String> {
    let mut values = Values::octal(Game::octal(&member.code), None, budget);
    let limit = match values.extend(length_to(Some(&sheet.to)), budget) {
        Err(Stop::Limit(Limit::Cancelled)) => return None,
        Err(Stop::Limit(limit)) => Some(limit),
        _ => None,
    };
    let report = values.report(None, limit)?;
    let fields = SurveyRow::new(sheet.question(&member.name), &report);
    Some(sheet.row(&member.name, &fields, || words.survey_row(&report)))
}

impl Survey {
    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let shard = self.shard.as_deref().map_or(Ok(Shard::WHOLE), |text| {
            let hint = phrase!("hint-survey-shard");
            Shard::parse(text).ok_or_else(|| bad_option("--shard", text, hint))
        })?;
        let family = Family::parse(&self.pattern, shard)?;
        let asked = self.format.or(console.json.then_some(Format::Json));
        let sheet = Sheet {
            format: asked.or(self.output.as_deref().map(resume::format_of)).unwrap_or(Format::Text),
            play: "normal",
            columns: SurveyRow::COLUMNS,
            to: last_heap(&self.to)?,
        };
        let (mut file, mut done) = (None, 0);
        if let Some(path) = &self.output {
            let (opened, rows) = resume::open(path, &sheet, &family)?;
            if rows > 0 {
                console.note(&phrase!("survey-resumed", done = rows, all = family.len()));
            }
            (file, done) = (Some((opened, path as &Path)), rows);
        } else {
            write!(console.out, "{}", sheet.header())?;
        }

        let progress = if file.is_some() {
            let unit = say!(console.words, "progress-games");
            Progress::new(Arc::new(AtomicU64::new(done)), Some(family.len()), unit, true)
        } else {
            console.progress_beside_output(&phrase!("progress-games"), Some(family.len()))
        };
        let budget = console.patient_budget().timeout(None);
        let Console { words, timeout, out, .. } = console;
        let study = |member: Member| {
            budget.check().ok()?;
            normal_row(&member, &sheet, &budget.clone().timeout(*timeout).threads(1), words)
        };
        family.run(done, &budget, study, |row| {
            match &mut file {
                Some((file, path)) => file
                    .write_all(row.as_bytes())
                    .map_err(|error| Failure::writing(path, &error))?,
                None => out.write_all(row.as_bytes()).and_then(|()| out.flush())?,
            }
            done += 1;
            progress.set(done);
            Ok::<(), Failure>(())
        })?;
        Ok(Status::from_limit((done < family.len()).then_some(Limit::Cancelled)))
    }
}
