//! `laststone survey`

pub(crate) mod resume;
pub(crate) mod sheet;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use self::sheet::{Format, Sheet};
use super::output::{Place, writing};
use super::progress::Progress;
use super::{Console, Status};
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
    format: Option<Format>,
    /// Write the rows to this file, going on after those that it already has
    #[arg(short, long, visible_alias = "resume", value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Survey {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        let survey = &api::Survey { time_each: console.timeout, ..self.survey.clone() };
        let family = survey.family()?;
        let output = self.output.as_deref().filter(|path| Place::of(path) != Place::StandardOutput);
        let asked = self.format.or(console.json.then_some(Format::Json));
        let format = asked.or(output.map(resume::format_of)).unwrap_or(Format::Text);
        let sample = survey.question(&family.sample()?);
        let mut sheet = Sheet { survey, sample, format, line_end: "\n" };
        let (mut file, mut done) = (None, 0);
        let progress = if let Some(path) = output {
            let (opened, rows) = resume::open(path, &mut sheet, &family)?;
            if rows > 0 {
                console.note(&phrase!("survey-resumed", done = rows, all = family.len()));
            }
            (file, done) = (Some((opened, path)), rows);
            let unit = say!(console.words, "progress-games");
            Progress::new(Arc::new(done.into()), Some(family.len()), || unit, true)
        } else {
            console.out.bytes(sheet.header())?;
            console.progress_beside_output(&phrase!("progress-games"), Some(family.len()))
        };
        survey.stream(&console.patient_budget().timeout(None), done, |row| {
            let line = sheet.row(&row, &console.words);
            done += 1;
            progress.set(done);
            match &mut file {
                Some((file, path)) => {
                    file.write_all(line.as_bytes()).map_err(|error| writing(path, error))
                }
                None => console.out.bytes(line).and_then(|()| Ok(console.flush()?)),
            }
        })?;
        Ok(Status::Answered)
    }
}
