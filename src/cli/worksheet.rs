//! `laststone worksheet`

use std::path::PathBuf;

use super::output::is_dash;
use super::{Console, Destination, GameArgs, Status};
use crate::api::worksheet::{Options, Sheets};
use crate::api::{Format, Order};
use crate::document::Document;
use crate::{Error, phrase, say};

/// A seed that the program picks is short enough to copy from paper.
const SEEDS: std::ops::Range<u64> = 1..1_000_000;

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone worksheet "take 1,2; last loses" 3..20
  laststone worksheet nim 1..7 1..7 1..7 --variants 28 --seed 1 -o class.pdf --key key.pdf"#)]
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
    /// Write the key to a file of its own, and not after the sheets
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
}

impl Worksheet {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        // On standard output, JSON takes the place of the sheets.
        let path = self.output.as_deref().filter(|path| !is_dash(path));
        let named = self.format.as_deref().filter(|_| path.is_some() || !console.json);
        let file = Destination::with_format(path, named, Document::FORMATS, console)?;
        let key = self.key_file(file.as_ref(), console)?;
        let mut request =
            self.game.request(|game| game.starts(&self.order), &self.options, console)?;
        let seed = *request.options.seed.get_or_insert_with(|| fastrand::u64(SEEDS));
        let mut answer = request.run(&console.budget)?;
        let Sheets(made, style) = &answer.found;
        let words = &answer.words;
        let n = made.sheets.len();
        // The sheets and their key belong together, so neither is replaced alone.
        let is_spared =
            file.iter().chain(&key).any(|(_, file)| console.spares(file, answer.limit()));
        if n == 0 || is_spared || file.is_none() && key.is_none() {
            return console.print(&mut answer);
        }
        let mut receipt = Vec::new();
        let sheets =
            if key.is_some() { made.sheets(words, *style) } else { made.document(words, *style) };
        if let Some((format, file)) = &file {
            file.write_document(&sheets, *format, console)?;
            receipt.push(say!(words, "worksheet-written", path = file.name(), n = n, seed = seed));
        }
        if let Some((format, key)) = &key {
            key.write_document(&made.key(words, *style), *format, console)?;
            receipt.extend(
                (!key.is_dash()).then(|| say!(words, "worksheet-key-written", path = key.name())),
            );
        }
        match file {
            Some((_, file)) => console.confirm(&mut answer, &file, &receipt),
            None if console.json => console.print(&mut answer),
            None => console.out.bytes(sheets.text()).map(|()| Status::from_limit(answer.limit())),
        }
    }

    /// The file of `--key`. With no ending it has the format of the `sheets`.
    fn key_file(
        &self,
        sheets: Option<&(Format, Destination)>,
        console: &mut Console,
    ) -> Result<Option<(Format, Destination)>, Error> {
        let Some(path) = self.key.as_deref() else { return Ok(None) };
        let usual = sheets.map_or(Format::Text, |(format, _)| *format).ending();
        let named = path.extension().is_none().then_some(usual);
        if is_dash(path) && sheets.is_none_or(|(_, sheets)| sheets.is_dash()) {
            return Err(Error::new(phrase!("worksheet-error-same-file", path = "-")));
        }
        Destination::with_format(Some(path), named, Document::FORMATS, console)
    }
}
