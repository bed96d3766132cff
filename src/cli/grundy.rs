//! What `laststone grundy` adds to its question: progress, the b-file, the plot and the checkpoint.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::clash::check_not_printed_to;
use super::input::reading;
use super::output::is_dash;
use super::{Call, Console, Destination, Status};
use crate::api::grundy::{Options, Valued};
use crate::api::{Answer, Contents, Finished, Grundy, Inquiry, Printer, WantedFile};
use crate::rules::heaps::parse_heap;
use crate::solve::grundy::length_to;
use crate::{Budget, Error, Int, Limit, example, phrase};

/// A period reaches any heap, but a b-file that went as far would fill the disk.
const MOST_LINES: usize = 1 << 30;

#[derive(Debug, clap::Args)]
pub(super) struct Flags {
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

pub(super) fn run(call: &Call, console: &mut Console) -> Result<Status, Error> {
    let flags: Flags = call.flags();
    let Options { to, .. } = call.flags();
    let has_files = flags.values.is_some() || flags.output.is_some();
    let wanted = if has_files { WantedFile::Any } else { WantedFile::None };
    let inquiry = call.inquiry(wanted, console)?;
    if flags.checkpoint.as_deref().is_some_and(is_dash) {
        return Err(Error::bad_value("checkpoint", "-", "run.saved"));
    }
    let formats = call.question.formats;
    let plot = Destination::with_format(flags.output.as_deref(), None, formats, console)?;
    let b_file = flags.values.as_deref().map(|path| Destination::new(path, console)).transpose()?;
    let from = flags.first_heap()?;
    if let Some(last) = &to
        && *last < Int::from(from)
    {
        return Err(from_is_past(from, last));
    }

    let budget = console.patient_budget();
    let progress = console.progress_over_heaps(to.as_ref(), &budget);
    let mut answer = compute(call, inquiry, flags.checkpoint.as_deref(), &budget, console)?;
    drop(progress);
    let mut limit = answer.stopped_by();
    if b_file.is_some()
        && let Some(valued) = answer.grundy_values()
    {
        admit_b_file(valued, from, limit)?;
    }
    // The answer comes first, so that a full disk does not lose it. The files may go to standard
    // output too, and a closed pipe must not cost them.
    let printed = console.print(&mut *answer).and_then(|_| Ok(console.flush()?));
    // A run that stopped before the first heap writes no b-file.
    if let Some(file) = b_file
        && let Some(valued) = answer.grundy_values()
        && from < line_count(valued)
    {
        let (draft, cut) = file.draft(|out| write_values(valued, from, out, &budget))?;
        limit = cut.or(limit);
        console.save(draft, Contents::Values, limit)?;
    }
    if let Some((format, file)) = plot {
        let (draft, cut) = file.draft(|out| answer.write_output(format, out, &budget))?;
        console.save(draft, answer.contents(format), cut)?;
    }
    printed?;
    Ok(Status::from_limit(limit))
}

impl Flags {
    /// The first heap of the b-file.
    fn first_heap(&self) -> Result<usize, Error> {
        let Some(text) = &self.from else { return Ok(0) };
        let heap = parse_heap(text).ok().and_then(|heap| heap.to_usize());
        heap.ok_or_else(|| Error::bad_value("from", text, "1"))
    }
}

fn from_is_past(from: usize, last: &Int) -> Error {
    Error::new(phrase!("error-grundy-from", from = from, last = last))
}

/// The length of a b-file that begins at heap 0.
fn line_count(valued: &Valued) -> usize {
    length_to(Some(&valued.report.computed))
}

/// Refuses a b-file that would be vast, or empty though no `limit` stopped the run.
fn admit_b_file(valued: &Valued, from: usize, limit: Option<Limit>) -> Result<(), Error> {
    let lines = line_count(valued);
    if lines > MOST_LINES.max(valued.values.held()) {
        let error = Error::new(phrase!("error-grundy-lines", most = MOST_LINES));
        return Err(error.hint(example("--to 1e6")));
    }
    if from >= lines && limit.is_none() {
        let error = from_is_past(from, &valued.report.computed);
        return Err(error.hint(example(format!("--to {from}"))));
    }
    Ok(())
}

fn compute(
    call: &Call,
    inquiry: Inquiry,
    checkpoint: Option<&Path>,
    budget: &Budget,
    console: &mut Console,
) -> Result<Box<dyn Finished>, Error> {
    let Some(path) = checkpoint else { return call.question.answer(inquiry, budget) };
    check_not_printed_to(path)?;
    let file = Destination::new(path, console)?;
    let resume = |grundy: &Grundy, budget: &Budget| resume(grundy, &file, budget);
    call.question.answer(Inquiry { resume: Some(&resume), ..inquiry }, budget)
}

/// Goes on from the checkpoint in `file`, if there is one, and saves the later ones there.
pub(crate) fn resume(
    request: &Grundy,
    file: &Destination,
    budget: &Budget,
) -> Result<Answer<Valued>, Error> {
    let earlier = open_checkpoint(file.path())?;
    request.resume(budget, &file.name(), earlier, |checkpoint| {
        file.write(|out| Ok(checkpoint.write(&mut out.out)?))
    })
}

/// The file at `path`, if one is there.
fn open_checkpoint(path: &Path) -> Result<Option<File>, Error> {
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
