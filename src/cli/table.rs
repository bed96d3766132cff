//! `laststone table`

use std::path::PathBuf;

use super::fuller::Contents;
use super::output::{Saved, is_dash};
use super::{Console, Destination, GameArgs, Status};
use crate::api::table::Options;
use crate::api::{self, Format, Order};
use crate::{Error, say};

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone table "take 1,5,6" 0..43
  laststone table "add 1; multiply 2; win if total >= 77" 7 1..69 --only W2
  laststone table "take 1,2,m" 330 --let m=3..9
  laststone table wythoff 0..20 0..20 -o rays.png
  laststone table nim 1..1e18 1..1e18 1..1e18 --sorted --count
  laststone table "take 1; divide 2" 1..1e18 --only loss --count --sum n"#)]
pub(super) struct Table {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    order: Order,
    /// How to print the table, or to write a file with no such ending: text, csv, md, json, svg, png,
    /// pdf or tex [default: text]
    #[arg(long, value_name = "NAME")]
    format: Option<String>,
    /// Write a picture (.svg, .png, .pdf, .tex) or the rows (.txt, .csv, .md, .json) to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Table {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        let formats = api::Table::FORMATS;
        let budget = console.budget.clone();
        let format = Format::named(self.format.as_deref().unwrap_or("text"), formats)?;
        let path = self.output.as_deref().filter(|path| !is_dash(path));
        let named =
            self.format.as_deref().filter(|_| path.is_some() || api::Table::is_chart(format));
        let file = Destination::with_format(path, named, formats, console)?;
        let table = self.game.varied(&self.order, &self.options, console)?;
        let Some((format, file)) = file else {
            let format = if console.json { Format::Json } else { format };
            return Ok(Status::from_limit(table.write(format, &mut console.out, &budget)?.limit));
        };
        if api::Table::is_chart(format) {
            self.options.admit_picture()?;
        }
        let (draft, mut answer) = file.draft(|out| table.write(format, out, &budget))?;
        let saved = console.save(draft, Contents::of_table(format), answer.limit())?;
        let written = say!(console.words, "table-written", path = file.name());
        let receipt = (saved == Saved::Written).then_some(written);
        console.confirm(&mut answer, &file, receipt.as_slice())
    }
}
