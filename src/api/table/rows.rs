//! A table's rows as JSON, as CSV, or under the answer in words. They are written as they come.

use std::io::{self, BufWriter, Seek, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::layout::Layout;
use crate::api::{Answer, Envelope, Field, Format, Printer};
use crate::explain::table::Digest;
use crate::solve::table::{Row, Summary, TableQuestion};
use crate::{Int, Outcome, join};

/// Hands each row to its argument, and gives what they all come to.
pub(super) trait Rows:
    FnOnce(&mut dyn FnMut(&Row) -> io::Result<()>) -> io::Result<Summary>
{
}

impl<T: FnOnce(&mut dyn FnMut(&Row) -> io::Result<()>) -> io::Result<Summary>> Rows for T {}

/// What a table asks, and its columns beside the heaps.
#[derive(Clone, Debug)]
pub(super) struct Sheet {
    pub question: TableQuestion,
    pub fields: Vec<Field>,
    /// The most that each heap is in any row.
    pub highest: Vec<Int>,
}

pub(super) struct RowJson<'a>(pub &'a Row<'a>, pub &'a [Field]);

impl Serialize for RowJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (RowJson(row, fields), mut map) = (self, serializer.serialize_map(None)?);
        map.serialize_entry("heaps", row.position.heaps())?;
        for field in *fields {
            match field {
                Field::Outcome => map.serialize_entry(field.name(), &row.value.outcome),
                Field::Plies => map.serialize_entry(field.name(), &row.value.plies),
                Field::Class => map.serialize_entry(field.name(), &row.value.class()),
                Field::Blunder => map.serialize_entry(field.name(), &row.blunder),
                Field::Grundy => map.serialize_entry(field.name(), &row.grundy),
                Field::Moves | Field::Heaps => Ok(()),
            }?;
        }
        map.end()
    }
}

impl Sheet {
    pub fn write(
        &self,
        about: &Answer<()>,
        format: Format,
        out: &mut Printer,
        rows: impl Rows,
    ) -> io::Result<Summary> {
        match format {
            Format::Json => self.json(about, &mut out.out, rows),
            Format::Csv => self.csv(&mut out.out, rows),
            _ => self.for_people(about, format == Format::Markdown, out, rows),
        }
    }

    /// The rows are streamed, so the object is written by hand around them.
    fn json(
        &self,
        about: &Answer<()>,
        out: &mut impl Write,
        rows: impl Rows,
    ) -> io::Result<Summary> {
        let [open, close] = self.question.rows.map_or(["", ""], |_| [r#""rows":["#, "],"]);
        write!(out, r#"{{"rules":{},{open}"#, serde_json::to_string(&about.rules.to_string())?)?;
        let mut separator = "";
        let summary = rows(&mut |row| {
            out.write_all(std::mem::replace(&mut separator, ",").as_bytes())?;
            Ok(serde_json::to_writer(&mut *out, &RowJson(row, &self.fields))?)
        })?;
        let rest = Envelope { rules: None, body: &summary, warnings: &about.warnings };
        writeln!(out, "{close}{}", &serde_json::to_string(&rest)?[1..])?;
        Ok(summary)
    }

    fn csv(&self, out: &mut impl Write, rows: impl Rows) -> io::Result<Summary> {
        let (Sheet { question, fields, .. }, count) = (self, self.question.starts.ranges.len());
        if question.rows.is_some() {
            let heap = |n| if count == 1 { "heap".to_owned() } else { format!("heap{n}") };
            let names = fields.iter().map(|field| field.name().to_owned());
            writeln!(out, "{}", join((1..=count).map(heap).chain(names), ","))?;
        }
        let summary = rows(&mut |row| {
            for (at, heap) in row.position.heaps().iter().enumerate() {
                write!(out, "{}{heap}", if at == 0 { "" } else { "," })?;
            }
            for cell in fields.iter().map(|field| field.text(row).unwrap_or_default()) {
                out.write_all(b",").and_then(|()| out.write_all(cell.as_bytes()))?;
            }
            writeln!(out)
        })?;
        if question.rows.is_none() {
            let counts = join(Outcome::ALL.map(|outcome| summary.counts.of(outcome)), ",");
            let (head, sum) = match &summary.sum {
                Some(sum) => (",sum", format!(",{}", join(sum, ""))),
                None => ("", String::new()),
            };
            writeln!(
                out,
                "{},matched{head}\n{counts},{}{sum}",
                join(Outcome::ALL, ","),
                summary.matched
            )?;
        }
        Ok(summary)
    }

    /// The answer in words comes first but is known last, so the rows wait in a spool.
    fn for_people(
        &self,
        Answer { rules, words, .. }: &Answer<()>,
        markdown: bool,
        out: &mut Printer,
        rows: impl Rows,
    ) -> io::Result<Summary> {
        let (question, mut fields, meaning) =
            (&self.question, self.fields.clone(), rules.meaning());
        if fields == Field::COLUMNS && (meaning.misere || !meaning.kind.is_sum()) {
            fields.retain(|&field| field != Field::Grundy);
        }
        let mut layout = Layout::new(question, &self.highest, fields, markdown, words);
        let (mut digest, mut spool) = (Digest::new(question), BufWriter::new((out.spool)()));
        let summary = rows(&mut |row| {
            digest.add(row);
            layout.write(row, &mut spool)
        })?;
        layout.finish(&mut spool)?;
        let mut spool = spool.into_inner().map_err(io::IntoInnerError::into_error)?;
        spool.rewind()?;

        let rules = words.rules(rules, Some(question.starts.ranges.len())).join(" ");
        let rules = if markdown { rules.replace('*', r"\*").replace('<', r"\<") } else { rules };
        let lines = words.table(question, &digest, &summary).into_iter();
        let lines = lines.map(|line| if markdown { format!("- {line}") } else { line });
        out.paragraphs([rules, String::new()].into_iter().chain(lines))?;
        io::copy(&mut spool, &mut out.out).map(|_| summary)
    }
}
