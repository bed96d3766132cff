//! A table's rows for people: in columns, or as a grid where two heaps vary.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::rows::Sheet;
use crate::api::{Field, Format, headings};
use crate::rules::HeapRange;
use crate::rules::lets::Assignment;
use crate::solve::table::Row;
use crate::{Int, Outcome, Rules, Words, say};

/// A wider grid would be harder to read than rows.
const WIDEST_GRID: i64 = 200;
/// The rows stream, so a grid's cells have room for a sign and two digits before any margin is known.
const MARGIN_WIDTH: usize = 3;

enum Body {
    /// A line for each start. The words for the cells are said once, as there may be millions of
    /// rows: `outcomes` is in the order of [`Outcome::ALL`].
    Columns { fields: Vec<Field>, outcomes: [String; 4], no: String, yes: String },
    /// `line` collects the cells of one size of the heap that runs down.
    Grid { down: usize, across: usize, range: HeapRange, line: Vec<String> },
}

/// What stands above the rows.
struct Head {
    caption: Option<String>,
    headings: Vec<String>,
}

pub(super) struct RowPrinter {
    body: Body,
    /// The first row prints it and takes it away, so a table with no rows has no head.
    head: Option<Head>,
    widths: Vec<usize>,
    markdown: bool,
}

fn grid_cell(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "·",
        Outcome::Loss => "L",
        Outcome::Draw => "D",
        Outcome::Unknown => "?",
    }
}

impl RowPrinter {
    /// Before the heaps comes a column for each of the `named` numbers, with room for its `named_digits`.
    pub fn new(
        sheet: &Sheet,
        rules: &Rules,
        named: &Assignment,
        named_digits: &[usize],
        format: Format,
        words: &Words,
    ) -> RowPrinter {
        let Sheet { question, highest, .. } = sheet;
        let fields = sheet.shown_fields(rules);
        let markdown = format == Format::Markdown;
        let ranges = &question.starts.ranges;
        let digits = |heap: usize| highest[heap].to_string().len();
        if let &[down, across] = question.starts.varying().as_slice()
            && let Some(columns) = ranges[across].len().to_i64()
            && columns <= WIDEST_GRID
            && named.is_empty()
            && question.only.is_empty()
            && question.within.is_none()
            && fields.contains(&Field::Outcome)
        {
            let range = ranges[across].clone();
            let sizes = (0..columns).map(|step| (&range.low + step).to_string());
            let heads: Vec<String> = [String::new()].into_iter().chain(sizes).collect();
            let has_margins = fields.contains(&Field::Margin);
            let width = digits(across).max(if has_margins { MARGIN_WIDTH } else { 0 });
            let mut widths = vec![width; heads.len()];
            widths[0] = digits(down);
            let caption = if has_margins {
                say!(words, "table-grid-margins", down = down + 1, across = across + 1)
            } else {
                say!(words, "table-grid", down = down + 1, across = across + 1)
            };
            let body = Body::Grid { down, across, range, line: Vec::new() };
            let head = Some(Head { caption: Some(caption), headings: heads });
            return RowPrinter { body, head, widths, markdown };
        }
        let outcomes = Outcome::ALL.map(|outcome| words.say(&outcome.phrase()));
        let heaps = (0..ranges.len()).map(|index| match ranges.len() {
            1 => (say!(words, "column-heap"), digits(index)),
            _ => (say!(words, "column-heap-number", n = index + 1), digits(index)),
        });
        let widest = outcomes.iter().map(|outcome| outcome.width()).max().unwrap_or(0);
        let others = fields.iter().map(|field| match field {
            Field::Outcome => (say!(words, "column-outcome"), widest),
            Field::Plies => (say!(words, "column-plies"), 0),
            Field::Class => (say!(words, "column-class"), 0),
            Field::Blunder => (say!(words, "column-blunder"), 0),
            Field::Margin => (say!(words, "column-margin"), 0),
            _ => (say!(words, "column-grundy"), 0),
        });
        let columns: Vec<(String, usize)> = heaps.chain(others).collect();
        let taken: Vec<&str> = columns.iter().map(|(head, _)| head.as_str()).collect();
        let (widths, heads) = headings(named, &taken)
            .into_iter()
            .zip(named_digits.iter().copied())
            .chain(columns)
            .map(|(head, least)| (head.width().max(least) + 1, head))
            .unzip();
        let no = say!(words, "answer-no");
        let yes = say!(words, "answer-yes");
        let body = Body::Columns { fields, outcomes, no, yes };
        RowPrinter { body, head: Some(Head { caption: None, headings: heads }), widths, markdown }
    }

    pub fn write(
        &mut self,
        assignment: &Assignment,
        row: &Row,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let heaps = row.position.heaps();
        let finished = match &mut self.body {
            Body::Columns { fields, outcomes, no, yes } => {
                let cells = fields.iter().map(|field| match field {
                    Field::Outcome => Some(outcomes[row.value.outcome as usize].clone()),
                    Field::Blunder => {
                        row.blunder.map(|blunder| if blunder { yes.clone() } else { no.clone() })
                    }
                    _ => field.text(row),
                });
                let cells = cells.map(|cell| cell.unwrap_or_else(|| "-".into()));
                assignment.values().chain(heaps).map(Int::to_string).chain(cells).collect()
            }
            Body::Grid { down, across, range, line } => {
                let label = heaps[*down].to_string();
                let finished = if line.first() == Some(&label) {
                    Vec::new()
                } else {
                    std::mem::replace(line, vec![label])
                };
                // Among sorted starts, a line starts part of the way across.
                let skipped = (&heaps[*across] - &range.low).to_usize().unwrap_or(0);
                line.resize(1 + skipped, String::new());
                line.push(
                    Field::Margin.text(row).unwrap_or_else(|| grid_cell(row.value.outcome).into()),
                );
                finished
            }
        };
        self.line(&finished, out)
    }

    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        let Body::Grid { line, .. } = &mut self.body else { return Ok(()) };
        let last = std::mem::take(line);
        self.line(&last, out)
    }

    fn line(&mut self, cells: &[String], out: &mut impl Write) -> io::Result<()> {
        if cells.is_empty() {
            return Ok(());
        }
        if let Some(Head { caption, headings }) = self.head.take() {
            writeln!(out)?;
            if let Some(caption) = caption {
                writeln!(out, "{caption}\n")?;
            }
            self.line(&headings, out)?;
            if self.markdown {
                writeln!(out, "|{}", "---:|".repeat(headings.len()))?;
            }
        }
        for (cell, &width) in cells.iter().zip(&self.widths) {
            if self.markdown {
                write!(out, "| {cell} ")?;
            } else {
                write!(out, " {cell:>width$}")?;
            }
        }
        writeln!(out, "{}", if self.markdown { "|" } else { "" })
    }
}
