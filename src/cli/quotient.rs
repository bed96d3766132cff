//! `laststone quotient`

use std::path::PathBuf;

use super::fuller::Contents;
use super::{Console, Destination, RulesArg, Status};
use crate::Error;
use crate::api::quotient::Options;

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone quotient kayles -o kayles.json
  laststone quotient dawson-kayles --to 30
  laststone quotient 0.123 --json"#)]
pub(super) struct Quotient {
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    options: Options,
    /// Write a certificate, as JSON, for `verify` and `solve --certificate`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Quotient {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        let request = self.rules.request(&self.options, console)?;
        let file =
            self.output.as_deref().map(|path| Destination::new(path, console)).transpose()?;
        let budget = console.patient_budget();
        let progress = console.progress_over_heaps(self.options.to.as_ref(), &budget);
        let mut answer = request.run(&budget)?;
        drop(progress);
        // A reader that closes the output early must not cost the certificate, nor a full disk
        // the answer.
        let saved = file.map(|file| {
            let (draft, ()) = file.draft(|out| Ok(answer.write_certificate(&mut out.out)?))?;
            console.save(draft, Contents::Certificate, answer.limit())
        });
        let printed = console.print(&mut answer);
        saved.transpose().and(printed)
    }
}
