//! What `laststone quotient` adds to its question: progress, and the certificate's file.

use std::path::PathBuf;

use super::{Call, Console, Destination, Status};
use crate::Error;
use crate::api::quotient::Options;
use crate::api::{Finished, Format, WantedFile};

#[derive(Debug, clap::Args)]
pub(super) struct Flags {
    /// Write a certificate, as JSON, for `verify` and `solve --certificate`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(call: &Call, console: &mut Console) -> Result<Status, Error> {
    let Flags { output } = call.flags();
    let Options { to } = call.flags();
    let inquiry = call.inquiry(WantedFile::Any, console)?;
    let file = output.map(|path| Destination::new(&path, console)).transpose()?;
    let budget = console.patient_budget();
    let progress = console.progress_over_heaps(to.as_ref(), &budget);
    let mut answer = call.question.answer(inquiry, &budget)?;
    drop(progress);
    // Both are tried before either failure is returned: a reader that closes the output early must
    // not cost the certificate, nor a full disk the answer.
    let saved = match file {
        Some(file) => save_certificate(&*answer, &file, console),
        None => Ok(()),
    };
    let printed = console.print(&mut *answer);
    saved.and(printed)
}

fn save_certificate(
    answer: &dyn Finished,
    file: &Destination,
    console: &mut Console,
) -> Result<(), Error> {
    let (draft, limit) =
        file.draft(|out| answer.write_output(Format::Json, out, &console.budget))?;
    console.save(draft, answer.contents(Format::Json), limit)?;
    Ok(())
}
