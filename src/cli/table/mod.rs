//! `laststone table`

mod file;
mod layout;

use std::io::{self, BufWriter, Seek, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use tempfile::SpooledTempFile;

use self::layout::Layout;
use super::console::Console;
use super::failure::{Failure, Status};
use super::options::Game;
use crate::api::table::{Field, parse_filters, write_json};
use crate::explain::table::Digest;
use crate::rules::print::join;
use crate::solve::table::{Summary, TableQuestion};
use crate::{Outcome, Solver, Words};

/// Rows wait for the answer that leads them: in memory up to this size, then in a temporary file.
const ROWS_IN_MEMORY: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Csv,
    #[value(alias = "markdown")]
    Md,
    Json,
}

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone table "take 1,5,6" 0..43
  laststone table "add 1; multiply 2; win if total >= 77" 7 1..69 --only W2
  laststone table wythoff 0..20 0..20 -o rays.png
  laststone table nim 1..1e18 1..1e18 1..1e18 --sorted --count"#)]
pub(super) struct Table {
    #[command(flatten)]
    game: Game,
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
    /// How to print the table
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    /// Write a picture (.svg, .png, .pdf, .tex) or the rows (.csv, .md, .json) to a file
    #[arg(short, long, value_name = "FILE", conflicts_with = "format")]
    output: Option<PathBuf>,
}

impl Table {
    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let (mut solver, mut starts) = self.game.starts(console)?;
        starts.sorted = self.sorted;
        let fields = Field::parse_all(&self.fields, &console.words)?;
        let rows = (!self.count).then(|| Field::needs(&fields));
        let question =
            TableQuestion { starts, only: parse_filters(&self.only, &console.words)?, rows };
        if let Some(path) = &self.output {
            let summary = self.write_file(path, &mut solver, &question, &fields, console)?;
            return Ok(Status::from_limit(summary.limit));
        }
        let summary = match if console.json { Format::Json } else { self.format } {
            Format::Json => write_json(&mut solver, &question, &fields, &mut console.out)?,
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

fn csv(
    solver: &mut Solver,
    question: &TableQuestion,
    fields: &[Field],
    out: &mut impl Write,
) -> io::Result<Summary> {
    let count = question.starts.ranges.len();
    if question.rows.is_some() {
        let heaps =
            (1..=count).map(|n| if count == 1 { "heap".to_owned() } else { format!("heap{n}") });
        writeln!(
            out,
            "{}",
            join(heaps.chain(fields.iter().map(|field| field.name().to_owned())), ",")
        )?;
    }
    let summary = solver.table(question, |row| {
        out.write_all(join(row.position.heaps(), ",").as_bytes())?;
        fields
            .iter()
            .try_for_each(|field| write!(out, ",{}", field.text(&row).unwrap_or_default()))?;
        writeln!(out)
    })?;
    if question.rows.is_none() {
        let counts = Outcome::ALL.map(|outcome| summary.counts.of(outcome));
        writeln!(
            out,
            "{},matched\n{},{}",
            join(Outcome::ALL, ","),
            join(counts, ","),
            summary.matched
        )?;
    }
    Ok(summary)
}

/// The answer in words, and the rows that follow it.
struct Report {
    paragraphs: Vec<String>,
    rows: SpooledTempFile,
    summary: Summary,
}

fn for_people(
    solver: &mut Solver,
    question: &TableQuestion,
    fields: &[Field],
    markdown: bool,
    words: &Words,
) -> io::Result<Report> {
    let mut fields = fields.to_vec();
    let meaning = solver.rules().meaning();
    if fields == Field::ALL && (meaning.misere || !meaning.kind.is_sum()) {
        fields.retain(|&field| field != Field::Grundy);
    }
    let mut layout = Layout::new(question, fields, markdown, words);
    let (mut digest, mut rows) =
        (Digest::new(question), BufWriter::new(tempfile::spooled_tempfile(ROWS_IN_MEMORY)));
    let summary = solver.table(question, |row| {
        digest.add(&row);
        layout.write(&row, &mut rows)
    })?;
    layout.finish(&mut rows)?;

    let rules = words.rules(solver.rules(), Some(question.starts.ranges.len())).join(" ");
    let escaped = |text: &str| {
        if markdown { text.replace('*', r"\*").replace('<', r"\<") } else { text.to_owned() }
    };
    let mut paragraphs = vec![escaped(&rules), String::new()];
    let lines = words.table(question, &digest, &summary).into_iter();
    paragraphs.extend(lines.map(|line| format!("{}{line}", if markdown { "- " } else { "" })));
    let mut rows = rows.into_inner().map_err(io::IntoInnerError::into_error)?;
    rows.rewind()?;
    Ok(Report { paragraphs, rows, summary })
}
