//! `laststone grundy`

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::clash::check_not_printed_to;
use super::fuller::Contents;
use super::input::reading;
use super::output::is_dash;
use super::{Console, Destination, RulesArg, Status};
use crate::api::grundy::{Options, Valued};
use crate::api::{self, Answer, Printer, Render};
use crate::rules::heaps::parse_heap;
use crate::solve::grundy::length_to;
use crate::{Budget, Error, Int, Limit, example, phrase};

/// A period reaches any heap, but a b-file that went as far would fill the disk.
const MOST_LINES: usize = 1 << 30;

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone grundy kayles
  laststone grundy "take 2,5,7" --json
  laststone grundy officers --to 1e6 --values b.txt -o officers.svg
  laststone grundy 0.354 --checkpoint 0.354.saved"#)]
pub(super) struct Grundy {
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    options: Options,
    /// Write the values as an OEIS b-file; - is standard output
    #[arg(long, value_name = "FILE")]
    values: Option<PathBuf>,
    /// The first heap in the b-file: the sequence's offset in the OEIS [default: 0]
    #[arg(long, visible_alias = "offset", value_name = "N", requires = "values")]
    from: Option<String>,
    /// Write a plot of the values: .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Save the work to this file every few seconds, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl Grundy {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        let mut request = self.rules.request(&self.options, console)?;
        request.options.is_report_only = self.values.is_none() && self.output.is_none();
        if self.checkpoint.as_deref().is_some_and(is_dash) {
            return Err(Error::unlike("checkpoint", "-", "run.saved"));
        }
        let formats = Answer::<Valued>::FORMATS;
        let picture = Destination::with_format(self.output.as_deref(), None, formats, console)?;
        let b_file =
            self.values.as_deref().map(|path| Destination::new(path, console)).transpose()?;
        let from = self.from.as_deref().unwrap_or("0");
        let refuse = || Error::unlike("from", from, "1");
        let from = parse_heap(from).ok().and_then(|heap| heap.to_usize()).ok_or_else(refuse)?;
        let past_end =
            |last: &Int| Error::new(phrase!("error-grundy-from", from = from, last = last));
        if let Some(last) = self.options.to.as_ref().filter(|&last| *last < Int::from(from)) {
            return Err(past_end(last));
        }

        let budget = console.patient_budget();
        let mut answer = self.compute(&request, &budget, console)?;
        let lines = length_to(Some(&answer.report.computed));
        if b_file.is_some() && lines > MOST_LINES.max(answer.values.held()) {
            let error = Error::new(phrase!("error-grundy-lines", most = MOST_LINES));
            return Err(error.hint(example("--to 1e6")));
        }
        if from >= lines && answer.limit().is_none() {
            return Err(past_end(&answer.report.computed).hint(example(format!("--to {from}"))));
        }
        // The answer comes first, so that a full disk does not lose it. The files may go to
        // standard output too, and a closed pipe must not cost them.
        let printed = console.print(&mut answer).and_then(|_| Ok(console.flush()?));
        let mut limit = answer.limit();
        // A run that stopped before the first heap writes no b-file.
        if let Some(file) = b_file.filter(|_| from < lines) {
            let (draft, cut) = file.draft(|out| write_values(&answer, from, out, &budget))?;
            limit = cut.or(limit);
            console.save(draft, Contents::Values, limit)?;
        }
        if let Some((format, file)) = picture {
            let (draft, ()) = file.draft(|out| answer.write(format, out, &budget))?;
            console.save(draft, Contents::Plot, answer.limit())?;
        }
        printed.map(|()| Status::from_limit(limit))
    }

    fn compute(
        &self,
        request: &api::Grundy,
        budget: &Budget,
        console: &mut Console,
    ) -> Result<Answer<Valued>, Error> {
        let _shown = console.progress_over_heaps(self.options.to.as_ref(), budget);
        let Some(path) = &self.checkpoint else { return request.run(budget) };
        check_not_printed_to(path)?;
        let file = Destination::new(path, console)?;
        resume(request, open_checkpoint(path)?, &file, budget)
    }
}

/// Goes on from the `earlier` checkpoint, and saves the later ones to `file`.
pub(crate) fn resume(
    request: &api::Grundy,
    earlier: Option<File>,
    file: &Destination,
    budget: &Budget,
) -> Result<Answer<Valued>, Error> {
    request.resume(budget, &file.name(), earlier, |checkpoint| {
        file.write(|out| Ok(checkpoint.write(&mut out.out)?))
    })
}

/// The file at `path`, if one is there.
pub(crate) fn open_checkpoint(path: &Path) -> Result<Option<File>, Error> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        // Opening a pipe would wait for a writer.
        Ok(found) if !found.is_file() && !found.is_dir() => {
            let cause = phrase!("error-checkpoint-foreign", path = path.display().to_string());
            Err(Error::new(cause).hint(phrase!("hint-other-file")))
        }
        _ => File::open(path).map(Some).map_err(|error| reading(path, error)),
    }
}

/// Writes the b-file. What was computed is always written, but what follows from a period can stop
/// at a limit, which is returned.
fn write_values(
    valued: &Valued,
    from: usize,
    out: &mut Printer,
    budget: &Budget,
) -> Result<Option<Limit>, Error> {
    let mut meter = budget.with_grace().meter();
    let held = valued.values.held();
    for (heap, value) in valued.values().enumerate() {
        if heap >= held
            && let Err(limit) = meter.spend(1)
        {
            return Ok(Some(limit));
        }
        if heap >= from {
            writeln!(out.out, "{heap} {value}")?;
        }
    }
    Ok(None)
}
