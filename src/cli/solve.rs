//! `laststone solve`

use std::path::PathBuf;

use super::batch::{self, Voice};
use super::{Console, GameArgs, Status, verify};
use crate::Error;
use crate::api::batch::Layout;
use crate::api::solve::Options;
use crate::api::{Request, Setting, history};

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone solve "take 1,2; last loses" 5
  laststone solve nim 3 3 3 --all-moves --json
  laststone solve "take 1..1000000000" 1e18
  laststone solve nim --batch positions.txt
  laststone solve nim --batch input.txt --cases counted --say first,second"#)]
pub(super) struct Solve {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    options: Options,
    /// Answer a position a line from this file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "heaps")]
    batch: Option<PathBuf>,
    #[command(flatten)]
    layout: Layout,
    /// Answer the batch with these words, such as first,second
    #[arg(long, value_name = "WIN,LOSS[,DRAW]", requires = "batch", allow_hyphen_values = true)]
    say: Option<String>,
    /// Verify this file from `laststone quotient -o`, and use its quotient
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

impl Solve {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        if let Some(path) = &self.batch {
            console.will_read(path)?;
            let voice = Voice::new(self.say.as_deref())?;
            let budget = console.patient_budget();
            let request = self.request(Setting::context, console)?;
            return batch::run(request, path, &self.layout, &voice, &budget, console);
        }
        console.print(&mut self.request(Setting::position, console)?.run(&console.budget)?)
    }

    fn request<Start: history::Start>(
        &self,
        start: fn(&Setting) -> Result<Start, Error>,
        console: &Console,
    ) -> Result<Request<Start, Options>, Error> {
        let mut request = self.game.request(start, &self.options, console)?;
        if let Some(path) = &self.certificate {
            console.will_read(path)?;
            request.rely_on(verify::read(path, &console.budget)?, &console.budget)?;
        }
        Ok(request)
    }
}
