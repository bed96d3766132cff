//! The arguments that give a game's rules.

use std::path::Path;

use super::input::read_text;
use super::{Console, watchdog};
use crate::api::{Inquiry, Lets, Scope, Setting};
use crate::rules::lets::Variants;
use crate::rules::parser::MAX_TEXT;
use crate::{Error, phrase};

/// If the rules are one of these words alone, the likeliest cause is that the shell split them.
const FIRST_WORDS: [&str; 7] = ["take", "add", "multiply", "divide", "move", "moore", "race"];

#[derive(clap::Args, Debug)]
pub(super) struct RulesArg {
    /// The rules, such as "take 1,2; last loses", a name from `laststone games`, or "@FILE"
    #[arg(value_name = "RULES", allow_hyphen_values = true)]
    rules: String,
    #[command(flatten)]
    lets: Lets,
}

impl RulesArg {
    fn variants(&self, console: &Console) -> Result<Variants, Error> {
        let Some(path) = self.rules.strip_prefix('@').map(Path::new) else {
            return self.lets.variants(&self.rules);
        };
        console.will_read(path)?;
        self.lets.variants(&read_text(path, MAX_TEXT + 1)?)
    }

    /// As [`Inquiry::new`], with the hints that only a shell's user needs.
    pub fn inquiry<'a>(
        &self,
        setting: Setting,
        scope: Scope,
        console: &Console,
    ) -> Result<Inquiry<'a>, Error> {
        let inquiry = match Inquiry::new(self.variants(console)?, setting, scope, &console.words) {
            Err(error) if FIRST_WORDS.contains(&self.rules.as_str()) => {
                return Err(error.hint(phrase!("hint-quotes")));
            }
            read => read?,
        };
        if inquiry.rules.meaning().never_ends {
            watchdog::expect_no_end();
        }
        Ok(inquiry)
    }
}
