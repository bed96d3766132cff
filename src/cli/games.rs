//! `laststone games`

use super::{Console, Status};
use crate::Error;
use crate::api::games;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  laststone games\n  laststone games --lang pl")]
pub(super) struct Games;

impl Games {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        let answer = games::Games::new(&console.words);
        if console.json {
            console.out.json(&answer)?;
        } else {
            for game in answer.games {
                console.out.lines([format!("{:<15}{}", game.name, game.rules)])?;
                console.out.paragraphs([game.description, String::new()])?;
            }
        }
        Ok(Status::Answered)
    }
}
