//! `laststone worksheet`

use std::io::Write;
use std::path::PathBuf;

use super::console::Console;
use super::failure::{Failure, Status};
use super::game::GameArgs;
use super::output::Destination;
use crate::Budget;
use crate::document::Format;
use crate::explain::say;
use crate::json::worksheet::WorksheetAnswer;
use crate::phrase::phrase;
use crate::worksheet::{self, WorksheetOptions};

/// A seed that the program picks is short enough to copy from paper.
const SEEDS: std::ops::Range<u64> = 1..1_000_000;

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum FormatChoice {
    #[default]
    Text,
    #[value(alias = "markdown")]
    Md,
    Html,
}

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone worksheet "take 1,2; last loses" 3..20
  laststone worksheet nim 1..7 1..7 1..7 --variants 25 --seed 1 -o class.pdf"#)]
pub(super) struct Worksheet {
    #[command(flatten)]
    game: GameArgs,
    /// How many exercises a sheet has
    #[arg(long, value_name = "N", default_value_t = 8)]
    exercises: usize,
    /// How many different sheets to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    variants: usize,
    /// Makes the same sheets again [default: random, and printed in the key]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How to print the sheets, where there is no -o
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: FormatChoice,
    /// Write the sheets to a file: .txt, .md, .html or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Worksheet {
    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let (mut solver, starts) = self.game.starts(console)?;
        let file =
            Destination::by_ending(self.output.as_deref(), &Format::ENDINGS, &console.words)?;
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(SEEDS));
        let options = WorksheetOptions { exercises: self.exercises, variants: self.variants, seed };
        let made = worksheet::Worksheet::new(&mut solver, &starts, options, &console.words)?;
        if made.repeats() {
            console.note(&phrase!("worksheet-repeats"));
        }
        let budget = solver.release();
        if let Some((format, destination)) = file.filter(|_| !made.sheets.is_empty()) {
            destination.write(&made.document(&console.words).render(format, &budget)?)?;
        }
        if console.json {
            console.print_json(&WorksheetAnswer::new(&made))?;
        } else {
            self.report(&made, &budget, console)?;
        }
        Ok(Status::from_limit(made.limit))
    }

    fn report(
        &self,
        made: &worksheet::Worksheet,
        budget: &Budget,
        console: &mut Console,
    ) -> Result<(), Failure> {
        let line = match &self.output {
            _ if made.sheets.is_empty() => say!(console.words, "worksheet-nothing-proved"),
            Some(path) => {
                let (path, n) = (path.display().to_string(), made.sheets.len());
                say!(console.words, "worksheet-written", path = path, n = n, seed = made.seed)
            }
            None => {
                let format = match self.format {
                    FormatChoice::Text => Format::Text,
                    FormatChoice::Md => Format::Markdown,
                    FormatChoice::Html => Format::Html,
                };
                return Ok(console
                    .out
                    .write_all(&made.document(&console.words).render(format, budget)?)?);
            }
        };
        console.say_rules(&made.rules, Some(made.heap_count))?;
        Ok(console.paragraph(&line)?)
    }
}
