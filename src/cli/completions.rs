//! `laststone completions`

use clap_complete::Shell;

use super::{Console, Status};
use crate::Error;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  laststone completions bash > ~/.local/share/bash-completion/completions/laststone
  laststone completions fish > ~/.config/fish/completions/laststone.fish
  laststone completions zsh > ~/.zfunc/_laststone    # a folder in $fpath")]
pub(super) struct Completions {
    /// The shell that will read the script
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(&self, mut program: clap::Command, console: &mut Console) -> Result<Status, Error> {
        // The generator panics if a write fails, so it writes to memory.
        let name = program.get_name().to_owned();
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        console.out.bytes(script)?;
        Ok(Status::Answered)
    }
}
