//! The arguments that describe a game: its rules, and where it stands.

use std::path::Path;

use clap::{Args, ValueEnum};

use super::console::Console;
use super::failure::Failure;
use super::input::read_text;
use crate::phrase::phrase;
use crate::rules::heaps::{parse_heaps, parse_ranges};
use crate::rules::parser::MAX_TEXT;
use crate::rules::position::Context;
use crate::rules::warnings::Extent;
use crate::solve::table::Starts;
use crate::{Budget, Error, Player, Position, Rules, Solver};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum MethodChoice {
    /// The fastest method that is proved for the rules
    #[default]
    Auto,
    /// Plain search, with no theorem
    Search,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum Turn {
    #[default]
    First,
    Second,
}

#[derive(Args, Debug)]
pub(super) struct RulesArg {
    /// The rules, such as "take 1,2; last loses", a name from `laststone games`, or @FILE
    #[arg(value_name = "RULES", allow_hyphen_values = true)]
    rules: String,
}

impl RulesArg {
    /// The rules, with their warnings given.
    pub fn read_for_any_start(&self, console: &mut Console) -> Result<Rules, Failure> {
        self.read().inspect(|rules| console.review(rules, None))
    }

    fn read(&self) -> Result<Rules, Failure> {
        match self.rules.strip_prefix('@') {
            Some(path) => Ok(Rules::parse(&read_text(Path::new(path), MAX_TEXT + 1)?)?),
            // The likeliest cause of a verb on its own is that the shell split the rules.
            None => Ok(Rules::parse(&self.rules).map_err(|error| match self.rules.as_str() {
                "take" | "add" | "multiply" | "divide" | "move" | "moore" => {
                    error.hint(phrase!("hint-quotes"))
                }
                _ => error,
            })?),
        }
    }
}

/// The rules, and where the game stands.
#[derive(Args, Debug)]
pub(super) struct GameArgs {
    #[command(flatten)]
    rules: RulesArg,
    /// The heaps, such as 3 4 5 or 1e18; where a command takes ranges, also 1..20
    #[arg(value_name = "HEAP", allow_negative_numbers = true)]
    heaps: Vec<String>,
    /// The opponent's last move, such as "add 2", or 2 for a take; it ends the opening
    #[arg(long, value_name = "MOVE", allow_hyphen_values = true)]
    prev: Option<String>,
    /// The mover's own last move
    #[arg(long, value_name = "MOVE", allow_hyphen_values = true)]
    own_prev: Option<String>,
    /// Who is to move
    #[arg(long, value_enum, default_value_t, hide_default_value = true, ignore_case = true)]
    turn: Turn,
    /// How to prove the answer
    #[arg(long, value_enum, default_value_t, hide_default_value = true)]
    method: MethodChoice,
}

impl GameArgs {
    /// A solver and the one start position.
    pub fn position(&self, console: &mut Console) -> Result<(Solver, Position), Failure> {
        let rules = self.rules.read()?;
        let position = Position { heaps: parse_heaps(&self.heaps)?, context: self.context()? };
        console.review(&rules, Some(Extent::of(position.heaps.iter().map(|heap| (heap, heap)))));
        Ok((self.solver(&rules, console.budget()), position))
    }

    /// A solver and a box of start positions.
    pub fn starts(&self, console: &mut Console) -> Result<(Solver, Starts), Failure> {
        let rules = self.rules.read()?;
        let starts = Starts { context: self.context()?, ..Starts::new(parse_ranges(&self.heaps)?) };
        console.review(&rules, Some(starts.extent()));
        Ok((self.solver(&rules, console.budget()), starts))
    }

    /// A solver for positions that come from elsewhere, and take as long as they take.
    pub fn without_heaps(&self, console: &mut Console) -> Result<(Solver, Context), Failure> {
        let (rules, context) = (self.rules.read_for_any_start(console)?, self.context()?);
        Ok((self.solver(&rules, console.patient_budget()), context))
    }

    fn solver(&self, rules: &Rules, budget: Budget) -> Solver {
        let solver = Solver::with_budget(rules, budget);
        if self.method == MethodChoice::Search { solver.search_only() } else { solver }
    }

    fn context(&self) -> Result<Context, Error> {
        let turn = if self.turn == Turn::First { Player::First } else { Player::Second };
        Context::under_way(turn, self.prev.as_deref(), self.own_prev.as_deref())
    }
}
