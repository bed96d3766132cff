//! `laststone worksheet`

use std::path::PathBuf;

use super::output::is_dash;
use super::{Console, Destination, GameArgs, Status};
use crate::api::Order;
use crate::api::worksheet::Options;
use crate::document::Document;
use crate::{Error, say};

/// A seed that the program picks is short enough to copy from paper.
const SEEDS: std::ops::Range<u64> = 1..1_000_000;

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone worksheet "take 1,2; last loses" 3..20
  laststone worksheet nim 1..7 1..7 1..7 --variants 25 --seed 1 -o class.pdf"#)]
pub(super) struct Worksheet {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    order: Order,
    /// The format, for standard output or a file with no such ending: text, md, html or pdf
    #[arg(long, value_name = "NAME")]
    format: Option<String>,
    /// Write the sheets to a file: .txt, .md, .html or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Worksheet {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        let mut request =
            self.game.request(|game| game.starts(&self.order), &self.options, console)?;
        let seed = *request.options.seed.get_or_insert_with(|| fastrand::u64(SEEDS));
        // On standard output, JSON takes the place of the sheets.
        let path = self.output.as_deref().filter(|path| !is_dash(path));
        let named = self.format.as_deref().filter(|_| path.is_some() || !console.json);
        let file = Destination::with_format(path, named, Document::FORMATS, console)?;
        let mut answer = request.run(&console.budget)?;
        let n = answer.0.sheets.len();
        let Some((format, file)) = file.filter(|_| n > 0) else {
            return console.print(&mut answer);
        };
        file.write(|out| answer.write(format, out, &console.budget))?;
        let receipt =
            say!(console.words, "worksheet-written", path = file.name(), n = n, seed = seed);
        console.confirm(&mut answer, &file, &[receipt])
    }
}
