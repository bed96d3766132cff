//! The arguments that describe a game: its rules, and where it stands.

use std::path::Path;

use clap::Args;

use super::console::tell;
use super::input::read_text;
use super::{Console, watchdog};
use crate::api::{Lets, Order, Request, Setting, Varied, history};
use crate::rules::lets::Variants;
use crate::rules::parser::MAX_TEXT;
use crate::{Error, Rules, phrase};

#[derive(Args, Clone, Debug)]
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

    /// Adds to what was `read` from the text what only a shell's user needs to know.
    fn checked(&self, read: Result<Rules, Error>) -> Result<Rules, Error> {
        // The likeliest cause of a verb on its own is that the shell split the rules.
        let rules = read.map_err(|error| match self.rules.as_str() {
            "take" | "add" | "multiply" | "divide" | "move" | "moore" | "race" => {
                error.hint(phrase!("hint-quotes"))
            }
            _ => error,
        })?;
        if rules.meaning().never_ends {
            watchdog::expect_no_end();
        }
        Ok(rules)
    }

    /// A question about the rules alone.
    pub fn request<Options: Clone + Default>(
        &self,
        options: &Options,
        console: &Console,
    ) -> Result<Request<(), Options>, Error> {
        let game = GameArgs { rules: self.clone(), setting: Setting::default() };
        game.request(|_| Ok(()), options, console)
    }
}

/// The rules, and where the game stands.
#[derive(Args, Debug)]
pub(super) struct GameArgs {
    #[command(flatten)]
    rules: RulesArg,
    #[command(flatten)]
    setting: Setting,
}

impl GameArgs {
    pub fn has_ranges(&self) -> bool {
        self.setting.has_ranges()
    }

    /// A question whose warnings and notes go to standard error as they arise.
    pub fn request<Start: history::Start, Options: Clone + Default>(
        &self,
        start: impl FnOnce(&Setting) -> Result<Start, Error>,
        options: &Options,
        console: &Console,
    ) -> Result<Request<Start, Options>, Error> {
        let rules = self.rules.checked(self.rules.variants(console)?.only())?;
        Ok(self.about(&rules, start(&self.setting)?, options, console))
    }

    /// As [`Self::request`], for a question about starts in which named numbers may have ranges.
    pub fn varied<Options: Clone + Default>(
        &self,
        order: &Order,
        options: &Options,
        console: &Console,
    ) -> Result<Varied<Options>, Error> {
        let variants = self.rules.variants(console)?;
        let rules = self.rules.checked(variants.first())?;
        Ok(Varied {
            request: self.about(&rules, self.setting.starts(order)?, options, console),
            variants,
        })
    }

    fn about<Start: history::Start, Options: Clone + Default>(
        &self,
        rules: &Rules,
        start: Start,
        options: &Options,
        console: &Console,
    ) -> Request<Start, Options> {
        let mut request = self.setting.request(rules, start, options.clone(), &console.words);
        request.listener = tell;
        request
    }
}
