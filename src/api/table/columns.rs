//! A table's rows, packed into a [`Column`] for each heap and field. A row then takes a few bytes.

use std::borrow::Cow;
use std::ops::Range;

use super::Row;
use super::rows::Sheet;
use crate::api::column::Column;
use crate::api::{Field, Value};
use crate::{Int, Lease, Limit, Outcome};

/// Adding the columns' sizes up takes as long as storing a row, so it is not done for each.
const ROWS_A_MEASUREMENT: usize = 16;

/// Outcomes are numbered by [`Outcome::code`], a blunder is 0 or 1, and a class is its number, such
/// as 2 for `W2`. A margin may be negative, so it is 0 where the outcome is unknown.
pub(crate) struct Columns {
    heaps: Vec<Column>,
    /// The outcome, and each other field that the sheet's are made from.
    fields: Vec<(Field, Column)>,
    rows: usize,
}

impl Columns {
    pub(super) fn new(sheet: &Sheet) -> Columns {
        let has = |field| sheet.fields.contains(&field);
        // The text says what the filters have picked rows by, whatever the fields are.
        let is_filtered = !sheet.question.only.is_empty();
        let is_stored = |&field: &Field| match field {
            Field::Outcome => true,
            Field::Plies => has(field) || has(Field::Class) || is_filtered,
            Field::Blunder => has(field) || is_filtered,
            Field::Margin => sheet.question.rows.is_some_and(|needs| needs.margin),
            _ => has(field),
        };
        let stored = Field::COLUMNS.into_iter().filter(is_stored);
        Columns {
            heaps: vec![Column::default(); sheet.question.starts.ranges.len()],
            fields: stored.map(|field| (field, Column::default())).collect(),
            rows: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.rows
    }

    /// The names of the fields that have a column.
    pub(super) fn stored(&self) -> Vec<&'static str> {
        self.fields.iter().map(|(field, _)| field.name()).collect()
    }

    /// The heaps, and then the [stored](Self::stored) fields.
    pub fn all(&self) -> Vec<&Column> {
        self.heaps.iter().chain(self.fields.iter().map(|(_, column)| column)).collect()
    }

    /// Adds a row. The `lease` covers the columns twice, as the host makes a copy.
    #[inline]
    pub(super) fn push(&mut self, row: &Row, lease: &mut Lease) -> Result<(), Limit> {
        for (column, heap) in self.heaps.iter_mut().zip(row.position.heaps()) {
            column.push(heap);
        }
        for (field, column) in &mut self.fields {
            match field {
                Field::Plies => column.push_optional(row.value.plies.map(Int::from).as_ref()),
                Field::Class => {
                    let moves = row.value.class().map(|class| Int::from(class.moves));
                    column.push_optional(moves.as_ref());
                }
                Field::Blunder => column.push(&Int::small(row.blunder.map_or(-1, i64::from))),
                Field::Grundy => column.push_optional(row.grundy.as_ref()),
                Field::Margin => column.push(row.margin.as_ref().unwrap_or(&Int::ZERO)),
                Field::Outcome => column.push(&Int::small(row.value.outcome.code().into())),
                Field::Moves | Field::Heaps => {}
            }
        }
        self.rows += 1;
        if !self.rows.is_multiple_of(ROWS_A_MEASUREMENT) {
            return Ok(());
        }
        let fields = self.fields.iter().map(|(_, column)| column);
        lease.cover_answer(2 * self.heaps.iter().chain(fields).map(Column::bytes).sum::<usize>())
    }

    /// Hands `each` the rows at these `indexes`, of the table that has this `sheet`.
    pub(super) fn replay<E>(
        &self,
        sheet: &Sheet,
        indexes: Range<usize>,
        mut each: impl FnMut(&Row) -> Result<(), E>,
    ) -> Result<(), E> {
        let position = Cow::Owned(sheet.question.starts.lowest());
        let mut row =
            Row { position, value: Value::UNKNOWN, blunder: None, grundy: None, margin: None };
        for index in indexes {
            for (heap, column) in row.position.to_mut().heaps.iter_mut().zip(&self.heaps) {
                *heap = column.get(index);
            }
            for (field, column) in &self.fields {
                let number = column.get_optional(index);
                match field {
                    Field::Plies => row.value.plies = number.and_then(|plies| plies.to_u64()),
                    Field::Blunder => row.blunder = number.map(|flag| !flag.is_zero()),
                    Field::Grundy => row.grundy = number,
                    Field::Margin => {
                        row.margin =
                            Some(column.get(index)).filter(|_| row.value != Value::UNKNOWN);
                    }
                    Field::Outcome => row.value.outcome = outcome_numbered(&column.get(index)),
                    Field::Class | Field::Moves | Field::Heaps => {}
                }
            }
            each(&row)?;
        }
        Ok(())
    }
}

fn outcome_numbered(code: &Int) -> Outcome {
    let found = Outcome::ALL.into_iter().find(|outcome| *code == i64::from(outcome.code()));
    found.unwrap_or(Outcome::Unknown)
}
