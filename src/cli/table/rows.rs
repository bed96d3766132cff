//! The rows of a table as CSV, or under the answer in words.

use std::io::{self, BufWriter, Seek, Write};

use tempfile::SpooledTempFile;

use super::layout::Layout;
use crate::explain::table::Digest;
use crate::json::table::Field;
use crate::phrase::join;
use crate::solve::table::{Summary, TableQuestion};
use crate::{Outcome, Solver, Words};

/// Rows wait for the answer that leads them: in memory up to this size, then in a temporary file.
const ROWS_IN_MEMORY: usize = 4 << 20;

pub(super) fn csv(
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
pub(super) struct Report {
    pub paragraphs: Vec<String>,
    pub rows: SpooledTempFile,
    pub summary: Summary,
}

pub(super) fn for_people(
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
