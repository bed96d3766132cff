//! What `laststone solve` adds to its question: batches and certificates.

use std::path::PathBuf;

use super::batch::{self, Voice};
use super::{Call, Console, Status, verify};
use crate::Error;
use crate::api::batch::{Batch, FileLayout};
use crate::api::{Inquiry, WantedFile};

#[derive(Debug, clap::Args)]
pub(super) struct Flags {
    /// Answer a position a line from this file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "heaps")]
    batch: Option<PathBuf>,
    #[command(flatten)]
    layout: FileLayout,
    /// Answer the batch with these words, such as first,second
    #[arg(long, value_name = "WIN,LOSS[,DRAW]", requires = "batch", allow_hyphen_values = true)]
    say: Option<String>,
    /// Verify this file from `laststone quotient -o`, and use its quotient
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

pub(super) fn run(call: &Call, console: &mut Console) -> Result<Status, Error> {
    let flags: Flags = call.flags();
    let Some(path) = &flags.batch else {
        let mut answer = call.question.answer(flags.inquiry(call, console)?, &console.budget)?;
        return console.print(&mut *answer);
    };
    console.will_read(path)?;
    let voice = Voice::new(flags.say.as_deref())?;
    let budget = console.patient_budget();
    let inquiry = flags.inquiry(call, console)?;
    let mut request: Batch = inquiry.request(inquiry.setting.context()?, call.flags());
    if let Some(certificate) = inquiry.certificate {
        request.rely_on(certificate, &console.budget)?;
    }
    batch::run(request, path, &flags.layout, &voice, &budget, console)
}

impl Flags {
    fn inquiry<'a>(&self, call: &Call<'a>, console: &Console) -> Result<Inquiry<'a>, Error> {
        let mut inquiry = call.inquiry(WantedFile::None, console)?;
        if let Some(path) = &self.certificate {
            console.will_read(path)?;
            inquiry.certificate = Some(verify::read(path, &console.budget)?);
        }
        Ok(inquiry)
    }
}
