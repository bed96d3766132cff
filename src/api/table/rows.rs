//! A table's rows as JSON, as CSV, or under the answer in words. They are written as they come.

use std::io::{self, BufWriter, Read, Seek, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::layout::RowPrinter;
use crate::api::{Answer, Envelope, Field, Format, Printer, WithHistory};
use crate::explain::table::Digest;
use crate::rules::Kind;
use crate::rules::lets::Assignment;
use crate::solve::table::{Row, Summary, TableQuestion};
use crate::{Int, Outcome, Rules, join};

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

/// A row with these fields, and in a family with the named numbers of its game.
pub(super) struct RowJson<'a>(pub &'a Row<'a>, pub &'a [Field], pub Option<&'a Assignment>);

impl Serialize for RowJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let RowJson(row, fields, assignment) = self;
        let mut map = serializer.serialize_map(None)?;
        if let Some(assignment) = assignment {
            map.serialize_entry("let", assignment)?;
        }
        map.serialize_entry("heaps", row.position.heaps())?;
        for &field in *fields {
            map.serialize_entry(field.name(), &Cell(row, field))?;
        }
        map.end()
    }
}

/// What a row has in one column.
struct Cell<'a>(&'a Row<'a>, Field);

impl Serialize for Cell<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Cell(row, field) = self;
        match field {
            Field::Outcome => row.value.outcome.serialize(serializer),
            Field::Plies => row.value.plies.serialize(serializer),
            Field::Class => row.value.class().serialize(serializer),
            Field::Blunder => row.blunder.serialize(serializer),
            Field::Grundy => row.grundy.serialize(serializer),
            Field::Margin => row.margin.serialize(serializer),
            Field::Moves | Field::Heaps => serializer.serialize_none(),
        }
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
            _ => self.for_people(about, format, out, rows),
        }
    }

    fn json(
        &self,
        about: &Answer<()>,
        out: &mut impl Write,
        rows: impl Rows,
    ) -> io::Result<Summary> {
        let mut object = JsonObject::begin(self, &about.rules, out)?;
        let summary = rows(&mut |row| object.row(RowJson(row, &self.fields, None)))?;
        // That a field is missing shows only once the rows are written.
        let mut warnings = about.warnings.clone();
        for warning in summary.gaps.warnings().map(|warning| about.words.say(&warning)) {
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        let body = WithHistory { body: &summary, history: about.history.as_ref() };
        object.end(body, &warnings)?;
        Ok(summary)
    }

    fn csv(&self, out: &mut impl Write, rows: impl Rows) -> io::Result<Summary> {
        writeln!(out, "{}", self.csv_header())?;
        let summary = rows(&mut |row| self.csv_row(row, out))?;
        if self.question.rows.is_none() {
            writeln!(out, "{}", csv_counts(&summary))?;
        }
        Ok(summary)
    }

    /// The heads of the rows, or of [`csv_counts`] if there are none.
    pub fn csv_header(&self) -> String {
        let Sheet { question, fields, .. } = self;
        let count = self.question.starts.ranges.len();
        if question.rows.is_none() {
            let sum = if question.sum.is_some() { ",sum" } else { "" };
            return format!("{},matched{sum}", join(Outcome::ALL, ","));
        }
        let heap = |n| if count == 1 { "heap".to_owned() } else { format!("heap{n}") };
        join((1..=count).map(heap).chain(fields.iter().map(|field| field.name().to_owned())), ",")
    }

    pub fn csv_row(&self, row: &Row, out: &mut impl Write) -> io::Result<()> {
        for (at, heap) in row.position.heaps().iter().enumerate() {
            out.write_all(if at == 0 { b"" } else { b"," })?;
            heap.write_to(out)?;
        }
        for field in &self.fields {
            out.write_all(b",")?;
            match (field, &row.grundy) {
                (Field::Outcome, _) => out.write_all(row.value.outcome.word().as_bytes()),
                (Field::Grundy, Some(value)) => value.write_to(out),
                _ => out.write_all(field.text(row).unwrap_or_default().as_bytes()),
            }?;
        }
        out.write_all(b"\n")
    }

    /// The columns for people. Unasked, there is none for values that the rules would leave empty.
    pub fn shown_fields(&self, rules: &Rules) -> Vec<Field> {
        let meaning = rules.meaning();
        let is_asked = self.question.rows.is_some_and(|needs| needs.insists_on_grundy);
        let has_values =
            !meaning.misere && (meaning.kind.is_sum() || meaning.kind == Kind::SumOfDifferentGames);
        let is_shown = |field: &Field| match field {
            Field::Grundy => is_asked || has_values,
            _ => field.applies(rules),
        };
        self.fields.iter().copied().filter(is_shown).collect()
    }

    /// The answer in words comes first but is known last, so the rows wait in a spool.
    fn for_people(
        &self,
        about: &Answer<()>,
        format: Format,
        out: &mut Printer,
        rows: impl Rows,
    ) -> io::Result<Summary> {
        let question = &self.question;
        let Answer { rules, words, .. } = about;
        let no_names = Assignment::default();
        let mut printer = RowPrinter::new(self, rules, &no_names, &[], format, words);
        let mut digest = Digest::new(question);
        let mut spool = BufWriter::new((out.spool)());
        let summary = rows(&mut |row| {
            digest.add(row);
            printer.write(&no_names, row, &mut spool)
        })?;
        printer.finish(&mut spool)?;
        let lines = words.table(question, &digest, &summary);
        write_for_people(about, lines, spool, format, out)?;
        Ok(summary)
    }
}

pub(super) fn csv_counts(summary: &Summary) -> String {
    let counts = Outcome::ALL.map(|outcome| summary.counts.of(outcome)).into_iter();
    let cells = counts.chain([&summary.matched]).map(Int::to_string);
    join(cells.chain(summary.sum.iter().map(|sum| join(sum.known(), ""))), ",")
}

/// The rules, the `lines` of the answer in words, and then the rows that waited for them.
pub(super) fn write_for_people(
    Answer { rules, words, heap_count, .. }: &Answer<()>,
    lines: Vec<String>,
    spool: BufWriter<impl Read + Write + Seek>,
    format: Format,
    out: &mut Printer,
) -> io::Result<()> {
    let markdown = format == Format::Markdown;
    let mut spool = spool.into_inner().map_err(io::IntoInnerError::into_error)?;
    spool.rewind()?;
    let rules = words.rules(rules, *heap_count).join(" ");
    let rules = if markdown { rules.replace('*', r"\*").replace('<', r"\<") } else { rules };
    let lines = lines.into_iter().map(|line| if markdown { format!("- {line}") } else { line });
    out.paragraphs([rules, String::new()].into_iter().chain(lines))?;
    io::copy(&mut spool, &mut out.out).map(drop)
}

/// A table's JSON. The rows are streamed, so the object is written by hand around them.
pub(super) struct JsonObject<'a, W> {
    out: &'a mut W,
    separator: &'static str,
    close: &'static str,
}

impl<'a, W: Write> JsonObject<'a, W> {
    pub fn begin(sheet: &Sheet, rules: &Rules, out: &'a mut W) -> io::Result<JsonObject<'a, W>> {
        let has_rows = sheet.question.rows.is_some();
        let (open, close) = if has_rows { (r#""rows":["#, "],") } else { ("", "") };
        write!(out, r#"{{"rules":{},{open}"#, serde_json::to_string(&rules.to_string())?)?;
        Ok(JsonObject { out, separator: "", close })
    }

    pub fn row(&mut self, row: RowJson) -> io::Result<()> {
        self.out.write_all(self.separator.as_bytes())?;
        self.separator = ",";
        Ok(serde_json::to_writer(&mut *self.out, &row)?)
    }

    /// Adds the keys of `body`, and closes the object.
    pub fn end(self, body: impl Serialize, warnings: &[String]) -> io::Result<()> {
        let rest = serde_json::to_string(&Envelope { rules: None, body, warnings })?;
        writeln!(self.out, "{}{}", self.close, &rest[1..])
    }
}
