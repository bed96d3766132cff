//! `laststone games`

use std::io::Write;

use super::console::Console;
use super::failure::{Failure, Status};
use crate::json::games::GamesAnswer;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  laststone games\n  laststone games --lang pl")]
pub(super) struct Games;

impl Games {
    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let answer = GamesAnswer::new(&console.words);
        if console.json {
            console.print_json(&answer)?;
        } else {
            for game in &answer.games {
                writeln!(console.out, "{:<15}{}", game.name, game.rules)?;
                console.paragraph(&game.description)?;
                writeln!(console.out)?;
            }
        }
        Ok(Status::Answered)
    }
}
