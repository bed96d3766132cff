//! The arguments that describe a game: its rules, and where it stands.

use std::path::Path;

use clap::Args;

use super::console::tell;
use super::input::read_text;
use super::{Console, watchdog};
use crate::api::{Request, Setting};
use crate::rules::parser::MAX_TEXT;
use crate::{Error, Rules, phrase};

#[derive(Args, Clone, Debug)]
pub(super) struct RulesArg {
    /// The rules, such as "take 1,2; last loses", a name from `laststone games`, or @FILE
    #[arg(value_name = "RULES", allow_hyphen_values = true)]
    rules: String,
}

impl RulesArg {
    fn read(&self) -> Result<Rules, Error> {
        let rules = match self.rules.strip_prefix('@') {
            Some(path) => Rules::parse(&read_text(Path::new(path), MAX_TEXT + 1)?)?,
            // The likeliest cause of a verb on its own is that the shell split the rules.
            None => Rules::parse(&self.rules).map_err(|error| match self.rules.as_str() {
                "take" | "add" | "multiply" | "divide" | "move" | "moore" => {
                    error.hint(phrase!("hint-quotes"))
                }
                _ => error,
            })?,
        };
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
    /// A question whose warnings and notes go to standard error as they arise.
    pub fn request<Start, Options: Clone + Default>(
        &self,
        start: impl FnOnce(&Setting) -> Result<Start, Error>,
        options: &Options,
        console: &Console,
    ) -> Result<Request<Start, Options>, Error> {
        let (rules, start) = (self.rules.read()?, start(&self.setting)?);
        let mut request = self.setting.request(&rules, start, options.clone(), &console.words);
        request.listener = tell;
        Ok(request)
    }
}
