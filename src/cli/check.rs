//! `laststone check`

use super::console::Console;
use super::failure::{Failure, Status};
use super::game::GameArgs;
use crate::json::check::CheckAnswer;
use crate::rules::condition::Condition;

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone check "take 1,2; last loses" 0..1000 --loses "n % 3 == 1"
  laststone check "nim; last loses" 1..9 1..9 --loses "a == b""#)]
pub(super) struct Check {
    #[command(flatten)]
    game: GameArgs,
    /// The claim: the player to move loses exactly when this holds. The heaps are n, or a, b, c…
    #[arg(long, value_name = "COND", allow_hyphen_values = true)]
    loses: String,
    /// Test only positions whose heaps do not decrease
    #[arg(long)]
    sorted: bool,
}

impl Check {
    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let (mut solver, mut starts) = self.game.starts(console)?;
        starts.sorted = self.sorted;
        let mut claim = Condition::parse(&self.loses, starts.ranges.len())?;
        claim.warnings.iter().for_each(|warning| console.warn(warning));
        let check = solver.check(&starts, &mut claim);
        if console.json {
            console.print_json(&CheckAnswer::new(solver.rules(), &check))?;
        } else {
            console.say_rules(solver.rules(), Some(starts.ranges.len()))?;
            console
                .words
                .check(&claim.text(), &check)
                .iter()
                .try_for_each(|line| console.paragraph(line))?;
        }
        Ok(if check.holds() == Some(false) {
            Status::Refuted
        } else {
            Status::from_limit(check.limit)
        })
    }
}
