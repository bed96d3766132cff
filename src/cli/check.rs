//! `laststone check`

use super::{Console, GameArgs, Status};
use crate::Error;
use crate::api::Order;
use crate::api::check::Options;

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone check "take 1,2; last loses" 0..1000 --loses "n % 3 == 1"
  laststone check "nim; last loses" 1..9 1..9 --loses "a == b"
  laststone check nim 0.. 0.. 0.. --loses "xor(a,b,c) == 0""#)]
pub(super) struct Check {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    order: Order,
}

impl Check {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        let request = self.game.request(|game| game.starts(&self.order), &self.options, console)?;
        let mut answer = request.run(&console.budget)?;
        let status = console.print(&mut answer)?;
        Ok(if answer.holds() == Some(false) { Status::Refuted } else { status })
    }
}
