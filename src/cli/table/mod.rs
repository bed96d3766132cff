//! `laststone table`

mod file;
mod layout;
mod rows;

use std::io;
use std::path::PathBuf;

use clap::ValueEnum;

use self::rows::{csv, for_people};
use super::console::Console;
use super::failure::{Failure, Status};
use super::game::GameArgs;
use super::output::{Destination, is_dash};
use crate::json::table::{read_question, write_json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Csv,
    #[value(alias = "markdown")]
    Md,
    Json,
    Svg,
    Png,
    Pdf,
    Tex,
}

impl Format {
    fn ending(self) -> &'static str {
        ["txt", "csv", "md", "json", "svg", "png", "pdf", "tex"][self as usize]
    }

    fn is_picture(self) -> bool {
        matches!(self, Format::Svg | Format::Png | Format::Pdf | Format::Tex)
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone table "take 1,5,6" 0..43
  laststone table "add 1; multiply 2; win if total >= 77" 7 1..69 --only W2
  laststone table wythoff 0..20 0..20 -o rays.png
  laststone table nim 1..1e18 1..1e18 1..1e18 --sorted --count"#)]
pub(super) struct Table {
    #[command(flatten)]
    game: GameArgs,
    /// Keep only these rows: win, loss, draw, unknown, blunder, or a class such as W2 or L1
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    only: Vec<String>,
    /// Keep only positions whose heaps do not decrease
    #[arg(long)]
    sorted: bool,
    /// Give the counts and leave the rows out
    #[arg(long)]
    count: bool,
    /// Compute only these columns: outcome, plies, class, blunder, grundy
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    fields: Vec<String>,
    /// How to print the table, or to write a file with no such ending [default: text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write a picture (.svg, .png, .pdf, .tex) or the rows (.txt, .csv, .md, .json) to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Table {
    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let (mut solver, mut starts) = self.game.starts(console)?;
        starts.sorted = self.sorted;
        let (question, fields) =
            read_question(starts, &self.only, &self.fields, self.count, &console.words)?;
        let path = self.output.as_deref().filter(|path| !is_dash(path));
        let named = self.format.filter(|format| path.is_some() || format.is_picture());
        let named = named.map(Format::ending);
        if let Some(file) = Destination::with_format(path, named, &file::ENDINGS, console)? {
            let summary = self.write_file(file, &mut solver, &question, &fields, console)?;
            return Ok(Status::from_limit(summary.limit));
        }
        let format = if console.json { Format::Json } else { self.format.unwrap_or(Format::Text) };
        let summary = match format {
            Format::Json => {
                write_json(&mut solver, &question, &fields, &console.warnings, &mut console.out)?
            }
            Format::Csv => csv(&mut solver, &question, &fields, &mut console.out)?,
            format => {
                let mut report = for_people(
                    &mut solver,
                    &question,
                    &fields,
                    format == Format::Md,
                    &console.words,
                )?;
                report.paragraphs.iter().try_for_each(|text| console.paragraph(text))?;
                io::copy(&mut report.rows, &mut console.out)?;
                report.summary
            }
        };
        Ok(Status::from_limit(summary.limit))
    }
}
