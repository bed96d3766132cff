//! `laststone games`

use super::{Console, Status};
use crate::api::games;
use crate::{Error, join, say};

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
                let start = say!(console.words, "game-start", heaps = join(game.start, " "));
                console.out.paragraphs([format!("{} {start}", game.description), String::new()])?;
            }
        }
        Ok(Status::Answered)
    }
}
