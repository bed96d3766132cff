//! `laststone survey`

mod resume;
mod row;
mod sheet;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use self::sheet::{Format, Sheet};
use super::console::Console;
use super::failure::{Failure, Status};
use super::output::Place;
use super::progress::Progress;
use crate::Limit;
use crate::explain::say;
use crate::json::survey::{MisereRow, SurveyRow};
use crate::phrase::phrase;
use crate::rules::heaps::parse_last_heap;
use crate::solve::grundy::family::{Family, Member, Shard};

/// The default time for each game in misère play, where a quotient can be infinite.
const MISERE_TIME: Duration = Duration::from_secs(5);

#[derive(Debug, clap::Args)]
#[command(after_help = r#"--timeout is for each game. With --misere it is 5 seconds unless given.

Examples:
  laststone survey "0.??"
  laststone survey "4.?7" --to 1e6 --timeout 10 --json
  laststone survey "0.??" --misere --timeout 1
  laststone survey "0.????" --shard 3/16 -o part3.csv"#)]
pub(super) struct Survey {
    /// An octal code with ? for any digit, such as "0.???"
    #[arg(value_name = "PATTERN")]
    pattern: String,
    /// Build each game's misère quotient, in place of its Grundy values
    #[arg(long, alias = "misère")]
    misere: bool,
    /// The last heap to compute in each game [default: 100000, or 10000 with --misere]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    to: Option<String>,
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

impl Survey {
    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let shard = self.shard.as_deref().map_or(Ok(Shard::WHOLE), |text| {
            let hint = phrase!("hint-survey-shard");
            Shard::parse(text).ok_or_else(|| crate::Error::bad_option("--shard", text, hint))
        })?;
        let family = Family::parse(&self.pattern, shard)?;
        let asked = self.format.or(console.json.then_some(Format::Json));
        let (play, columns, to) = match self.misere {
            true => ("misere", MisereRow::COLUMNS, "10000"),
            false => ("normal", SurveyRow::COLUMNS, "100000"),
        };
        let output = self.output.as_deref().filter(|path| Place::of(path) != Place::StandardOutput);
        let mut sheet = Sheet {
            line_end: "\n",
            format: asked.or(output.map(resume::format_of)).unwrap_or(Format::Text),
            play,
            columns,
            to: parse_last_heap(self.to.as_deref().unwrap_or(to))?,
        };
        let (mut file, mut done) = (None, 0);
        if let Some(path) = output {
            let (opened, rows) = resume::open(path, &mut sheet, &family)?;
            if rows > 0 {
                console.note(&phrase!("survey-resumed", done = rows, all = family.len()));
            }
            (file, done) = (Some((opened, path)), rows);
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
        let timeout = timeout.or(self.misere.then_some(MISERE_TIME));
        let row_of = if self.misere { row::misere } else { row::normal };
        let study = |member: Member| {
            budget.check().ok()?;
            row_of(&member, &sheet, &budget.clone().timeout(timeout).threads(1), words)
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
