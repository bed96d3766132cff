//! `laststone verify`

use std::io::Read;
use std::path::{Path, PathBuf};

use super::input::{not_text, open_text, reading};
use super::{Console, Status};
use crate::api::verify::{self, Certificate};
use crate::{Budget, Error, Limit};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  laststone quotient kayles -o kayles.json
  laststone verify kayles.json")]
pub(super) struct Verify {
    /// A certificate from `laststone quotient -o`; - is standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

/// The certificate at `path`.
pub(crate) fn read(path: &Path, budget: &Budget) -> Result<Certificate, Error> {
    // Two bytes of text can become an element of four, in a list with as much room to spare.
    let most = budget.free_memory() / 5;
    let mut bytes = Vec::new();
    let read = open_text(path)?.take(most as u64 + 1).read_to_end(&mut bytes);
    if read.map_err(|error| reading(path, error))? > most {
        return Err(Limit::Memory.into());
    }
    let text = String::from_utf8(bytes).map_err(|_| not_text(path))?;
    Certificate::parse(&text, &path.display().to_string())
}

impl Verify {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        console.will_read(&self.file)?;
        let certificate = read(&self.file, &console.budget)?;
        let request = verify::Verify { certificate, words: console.words.clone() };
        let mut answer = request.run(&console.budget)?;
        console.print(&mut answer)
    }
}
