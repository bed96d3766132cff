//! The rows of `table`.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::phrase::phrase;
use crate::solve::table::{Filter, Needs, Row, Starts, Summary, TableQuestion};
use crate::{Error, Int, Solver, Words};

/// A column of a table, beside the heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Outcome,
    Plies,
    Class,
    Blunder,
    Grundy,
}

impl Field {
    pub const ALL: [Field; 5] =
        [Field::Outcome, Field::Plies, Field::Class, Field::Blunder, Field::Grundy];

    pub fn name(self) -> &'static str {
        ["outcome", "plies", "class", "blunder", "grundy"][self as usize]
    }

    pub fn needs(fields: &[Field]) -> Needs {
        let has = |field| fields.contains(&field);
        Needs {
            plies: has(Field::Plies) || has(Field::Class),
            blunder: has(Field::Blunder),
            grundy: has(Field::Grundy),
        }
    }

    /// The value as JSON has it, without quotes; `None` for null.
    pub fn text(self, row: &Row) -> Option<String> {
        match self {
            Field::Outcome => Some(row.value.outcome.to_string()),
            Field::Plies => row.value.plies.map(|plies| plies.to_string()),
            Field::Class => row.value.class().map(|class| class.to_string()),
            Field::Blunder => row.blunder.map(|blunder| blunder.to_string()),
            Field::Grundy => row.grundy.as_ref().map(Int::to_string),
        }
    }
}

pub(crate) struct RowAnswer<'a> {
    pub row: &'a Row<'a>,
    pub fields: &'a [Field],
}

impl Serialize for RowAnswer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (row, mut map) = (self.row, serializer.serialize_map(None)?);
        map.serialize_entry("heaps", row.position.heaps())?;
        for field in self.fields {
            map.serialize_key(field.name())?;
            match field {
                Field::Outcome => map.serialize_value(&row.value.outcome),
                Field::Plies => map.serialize_value(&row.value.plies),
                Field::Class => map.serialize_value(&row.value.class()),
                Field::Blunder => map.serialize_value(&row.blunder),
                Field::Grundy => map.serialize_value(&row.grundy),
            }?;
        }
        map.end()
    }
}

impl Field {
    /// Reads the names of columns. The hint for a wrong one also offers `others`.
    pub fn parse_all<'a>(
        names: impl IntoIterator<Item = &'a String>,
        others: &[&'static str],
        words: &Words,
    ) -> Result<Vec<Field>, Error> {
        let mut fields = Vec::new();
        for name in names.into_iter().map(|name| name.trim()).filter(|&name| name != "heaps") {
            let field =
                Field::ALL.into_iter().find(|field| field.name().eq_ignore_ascii_case(name));
            let choices = || words.one_of(Field::ALL.map(Field::name).iter().chain(others));
            let field = field.ok_or_else(|| {
                Error::bad_option("--fields", name, phrase!("hint-one-of", choices = choices()))
            })?;
            if !fields.contains(&field) {
                fields.push(field);
            }
        }
        Ok(fields)
    }
}

/// The question that `--only`, `--fields` and `--count` ask about `starts`, and its columns.
pub(crate) fn read_question(
    starts: Starts,
    only: &[String],
    fields: &[String],
    count: bool,
    words: &Words,
) -> Result<(TableQuestion, Vec<Field>), Error> {
    let fields = match fields {
        [] => Field::ALL.to_vec(),
        names => Field::parse_all(names, &[], words)?,
    };
    let only = parse_filters(only, words)?;
    Ok((TableQuestion { starts, only, rows: (!count).then(|| Field::needs(&fields)) }, fields))
}

fn parse_filters(names: &[String], words: &Words) -> Result<Vec<Filter>, Error> {
    let choices = words.one_of(["win", "loss", "draw", "unknown", "blunder", "W2", "L1"]);
    let refuse =
        |text| Error::bad_option("--only", text, phrase!("hint-one-of", choices = &choices));
    names.iter().map(|text| Filter::parse(text).ok_or_else(|| refuse(text))).collect()
}

/// The rows are streamed, so the object is written by hand around them.
pub(crate) fn write_json(
    solver: &mut Solver,
    question: &TableQuestion,
    fields: &[Field],
    warnings: &[String],
    out: &mut impl Write,
) -> io::Result<Summary> {
    write!(out, r#"{{"rules":{},"#, serde_json::to_string(&solver.rules().to_string())?)?;
    let [open, close] = if question.rows.is_some() { [r#""rows":["#, "],"] } else { ["", ""] };
    out.write_all(open.as_bytes())?;
    let mut separator = "";
    let summary = solver.table(question, |row| {
        out.write_all(std::mem::replace(&mut separator, ",").as_bytes())?;
        serde_json::to_writer(&mut *out, &RowAnswer { row: &row, fields }).map_err(io::Error::from)
    })?;
    let rest = serde_json::to_string(&super::Warned { answer: &summary, warnings })?;
    writeln!(out, "{close}{}", &rest[1..])?;
    Ok(summary)
}
