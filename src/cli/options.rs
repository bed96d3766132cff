//! The options that every command takes, and those that describe a game.

use std::path::Path;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::console::Console;
use super::failure::Failure;
use super::files::read_text;
use crate::phrase::phrase;
use crate::rules::heaps::{parse_heaps, parse_ranges};
use crate::rules::parser::MAX_TEXT;
use crate::rules::position::Context;
use crate::solve::table::Starts;
use crate::{Budget, Error, Language, Player, Position, Rules, Solver, Words};

/// What the program itself occupies, before any table or search.
const OWN_MEMORY: usize = 12 << 20;

#[derive(Args, Debug, Default)]
#[command(next_help_heading = "Options of every command")]
pub(super) struct Common {
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// The language of the answer: en, pl or ru [default: from the locale]
    #[arg(long, global = true, value_name = "CODE")]
    lang: Option<String>,
    /// The players' names, first and second
    #[arg(long, global = true, value_name = "A,B", allow_hyphen_values = true)]
    players: Option<String>,
    /// Answer "unknown" after this long [default: 60, but none for grundy, survey, quotient and --batch]
    #[arg(long, global = true, value_name = "SECONDS", allow_negative_numbers = true)]
    timeout: Option<String>,
    /// Answer "unknown" rather than use more memory, such as 500M or 4G [default: 2G]
    #[arg(long, global = true, value_name = "SIZE", allow_hyphen_values = true)]
    max_memory: Option<String>,
    /// The most threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    threads: Option<String>,
}

/// Reads an option that was given, or says how it is written.
fn option<T>(
    given: Option<&str>,
    name: &str,
    example: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, Error> {
    let refuse = |text| {
        Error::bad_option(name, text, phrase!("hint-example", text = format!("{name} {example}")))
    };
    given.map(|text| read(text.trim()).ok_or_else(|| refuse(text))).transpose()
}

fn positive(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|&value: &f64| value > 0.0)
}

fn size(text: &str) -> Option<usize> {
    let text = text.to_ascii_lowercase();
    let text = text.strip_suffix("ib").or(text.strip_suffix('b')).unwrap_or(&text);
    let unit =
        ['k', 'm', 'g', 't'].iter().position(|&unit| text.ends_with(unit)).map_or(0, |at| at + 1);
    let number = positive(&text[..text.len() - usize::from(unit > 0)])?;
    Some((number * 1024f64.powi(unit as i32)) as usize)
}

impl Common {
    /// The language asked for if it is known, or else the locale's, or else English.
    pub fn language(&self) -> Language {
        let variables = ["LC_ALL", "LC_MESSAGES", "LANG"]
            .into_iter()
            .filter_map(|name| std::env::var(name).ok());
        let code = self.lang.clone().into_iter().chain(variables).find(|code| !code.is_empty());
        code.and_then(|code| Language::from_code(&code)).unwrap_or_default()
    }

    pub fn words(&self) -> Result<Words, Error> {
        let words = Words::new(self.language());
        if let Some(code) = self.lang.as_ref().filter(|code| Language::from_code(code).is_none()) {
            let choices = words.one_of(Language::ALL.map(Language::code));
            return Err(Error::bad_option(
                "--lang",
                code,
                phrase!("hint-one-of", choices = choices),
            ));
        }
        let named = option(self.players.as_deref(), "--players", "Ann,Bob", |text| {
            match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
                [first, second] if !first.is_empty() && !second.is_empty() && first != second => {
                    Some(words.clone().with_players(first, second))
                }
                _ => None,
            }
        })?;
        Ok(named.unwrap_or(words))
    }

    pub fn has_players(&self) -> bool {
        self.players.is_some()
    }

    pub fn timeout(&self) -> Result<Option<Duration>, Error> {
        option(self.timeout.as_deref(), "--timeout", "120", |text| {
            let seconds = positive(text.strip_suffix('s').unwrap_or(text))?;
            Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        })
    }

    /// The budget, with no limit on time.
    pub fn untimed_budget(&self) -> Result<Budget, Error> {
        let memory =
            option(self.max_memory.as_deref(), "--max-memory", "500M", size)?.unwrap_or(2 << 30);
        let threads = option(self.threads.as_deref(), "--threads", "2", |text| {
            text.parse().ok().filter(|&n| n > 0)
        })?;
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        // Under a very small cap, small games are still answered.
        let spendable = (memory - memory / 16).saturating_sub(OWN_MEMORY).max(memory / 8);
        Ok(Budget::default()
            .timeout(None)
            .max_memory(spendable)
            .threads(threads.unwrap_or_else(cores)))
    }
}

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
    pub fn read(&self) -> Result<Rules, Failure> {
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
pub(super) struct Game {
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

impl Game {
    /// A solver and the one start position.
    pub fn position(&self, console: &Console) -> Result<(Solver, Position), Failure> {
        let rules = self.rules.read()?;
        let position = Position { heaps: parse_heaps(&self.heaps)?, context: self.context()? };
        Ok((self.solver(&rules, Some(position.heaps.len()), console.budget(), console), position))
    }

    /// A solver and a box of start positions.
    pub fn starts(&self, console: &Console) -> Result<(Solver, Starts), Failure> {
        let rules = self.rules.read()?;
        let starts = Starts { context: self.context()?, ..Starts::new(parse_ranges(&self.heaps)?) };
        Ok((self.solver(&rules, Some(starts.ranges.len()), console.budget(), console), starts))
    }

    /// A solver for positions that come from elsewhere, and take as long as they take.
    pub fn without_heaps(&self, console: &Console) -> Result<(Solver, Context), Failure> {
        let rules = self.rules.read()?;
        let context = self.context()?;
        Ok((self.solver(&rules, None, console.patient_budget(), console), context))
    }

    fn solver(
        &self,
        rules: &Rules,
        heap_count: Option<usize>,
        budget: Budget,
        console: &Console,
    ) -> Solver {
        rules.warnings(heap_count).iter().for_each(|warning| console.warn(warning));
        let solver = Solver::with_budget(rules, budget);
        if self.method == MethodChoice::Search { solver.search_only() } else { solver }
    }

    fn context(&self) -> Result<Context, Error> {
        let turn = if self.turn == Turn::First { Player::First } else { Player::Second };
        Context::under_way(turn, self.prev.as_deref(), self.own_prev.as_deref())
    }
}
