//! `laststone worksheet`

use std::path::PathBuf;

use super::console::Console;
use super::failure::{Failure, Status};
use super::game::GameArgs;
use super::output::{Destination, is_dash};
use crate::document::Format;
use crate::explain::say;
use crate::json::worksheet::WorksheetAnswer;
use crate::phrase::phrase;
use crate::worksheet::{self, WorksheetOptions};

/// A seed that the program picks is short enough to copy from paper.
const SEEDS: std::ops::Range<u64> = 1..1_000_000;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum FormatChoice {
    Text,
    #[value(alias = "markdown")]
    Md,
    Html,
    Pdf,
}

impl FormatChoice {
    fn ending(self) -> &'static str {
        ["txt", "md", "html", "pdf"][self as usize]
    }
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
    /// The format, for standard output or a file with no such ending [default: text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<FormatChoice>,
    /// Write the sheets to a file: .txt, .md, .html or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Worksheet {
    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let (mut solver, starts) = self.game.starts(console)?;
        // With no file, the sheets are printed, unless JSON takes their place.
        let path = self.output.as_deref().filter(|path| !is_dash(path));
        let named = match path {
            None if console.json => None,
            None => self.format.or(Some(FormatChoice::Text)),
            Some(_) => self.format,
        };
        let named = named.map(FormatChoice::ending);
        let file = Destination::with_format(path, named, &Format::ENDINGS, console)?;
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(SEEDS));
        let options = WorksheetOptions { exercises: self.exercises, variants: self.variants, seed };
        let made = worksheet::Worksheet::new(&mut solver, &starts, options, &console.words)?;
        if made.repeats() {
            console.note(&phrase!("worksheet-repeats"));
        }
        let budget = solver.release();
        if let Some((format, destination)) = file.as_ref().filter(|_| !made.sheets.is_empty()) {
            destination.write(&made.document(&console.words).render(*format, &budget)?)?;
        }
        let line = match path {
            _ if made.sheets.is_empty() => Some(say!(console.words, "worksheet-nothing-proved")),
            None => None,
            Some(path) => {
                let (path, n) = (path.display().to_string(), made.sheets.len());
                Some(say!(console.words, "worksheet-written", path = path, n = n, seed = made.seed))
            }
        };
        if console.json {
            console.print_json(&WorksheetAnswer::new(&made))?;
        } else if let Some(line) = line {
            console.say_rules(&made.rules, Some(made.heap_count))?;
            console.paragraph(&line)?;
        }
        Ok(Status::from_limit(made.limit))
    }
}
