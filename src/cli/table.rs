//! What `laststone table` adds to its question: the rows are written as they are found.

use super::output::Saved;
use super::question::Output;
use super::{Call, Console, Destination, Status};
use crate::Error;
use crate::api::{Format, Table, WantedFile};

pub(super) type Flags = Output;

pub(super) fn run(call: &Call, console: &mut Console) -> Result<Status, Error> {
    let question = call.question;
    let flags: Flags = call.flags();
    let budget = console.budget.clone();
    let format = Format::named(flags.format.as_deref().unwrap_or("text"), question.formats)?;
    let path = flags.named_file();
    // Rows on standard output are printed as any answer is, but a picture there is a file.
    let named = flags.format.as_deref().filter(|_| path.is_some() || Table::is_chart(format));
    let Some((format, file)) = Destination::with_format(path, named, question.formats, console)?
    else {
        let format = if console.json { Format::Json } else { format };
        let inquiry = call.inquiry(WantedFile::In(format), console)?;
        let summary = question.write(inquiry, &mut console.out, &budget)?;
        return Ok(Status::from_limit(summary.stopped_by()));
    };
    let inquiry = call.inquiry(WantedFile::In(format), console)?;
    let (draft, mut summary) = file.draft(|out| question.write(inquiry, out, &budget))?;
    let receipt = match console.save(draft, summary.contents(format), summary.stopped_by())? {
        Saved::Written => summary.receipt(&file.name(), format),
        Saved::Spared => Vec::new(),
    };
    console.confirm(&mut *summary, &file, &receipt)
}
