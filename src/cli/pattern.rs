//! `laststone pattern`

use super::{Console, GameArgs, Status};
use crate::Error;
use crate::api::{Order, pattern};

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone pattern "take 1..n/2" 0..
  laststone pattern "take 1,m" 0.. --let m=2..6
  laststone pattern "take 1; move a,b -> a-1,b-1" 0.. 0..
  laststone pattern "add 1; multiply 2; win if total >= 1000" 1..999"#)]
pub(super) struct Pattern {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    order: Order,
}

impl Pattern {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        let options = pattern::Options::default();
        let pattern = self.game.varied(&self.order, &options, console)?;
        let budget = console.budget.clone();
        if pattern.variants.vary() {
            console.print(&mut pattern.run(&budget)?)
        } else {
            console.print(&mut pattern.request.run(&budget)?)
        }
    }
}
