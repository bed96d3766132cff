//! A table in JSON with a list for each column, which is far smaller and quicker to read than rows.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::rows::Cell;
use super::{Row, Summary, Tabulated};
use crate::api::{Answer, Field};

#[derive(serde::Serialize)]
pub(crate) struct ByColumns<'a> {
    /// `None` if only the counts were asked for.
    columns: Option<Columns<'a>>,
    /// The length of each range, if every start has a row, and they are not too many to count.
    shape: Option<Vec<usize>>,
    #[serde(flatten)]
    summary: &'a Summary,
}

struct Columns<'a>(&'a Tabulated);

/// What a function picks from each row.
struct Column<'a, F>(&'a [Row<'a>], F);

impl<'a, T: Serialize, F: Fn(&'a Row<'a>) -> T> Serialize for Column<'a, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(&self.1))
    }
}

impl<'a> Serialize for Columns<'a> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Tabulated { rows, sheet, .. } = self.0;
        let mut map = serializer.serialize_map(None)?;
        let heap = |index: usize| Column(rows, move |row: &'a Row| &row.position.heaps()[index]);
        let heaps: Vec<_> = (0..sheet.question.starts.ranges.len()).map(heap).collect();
        map.serialize_entry(Field::Heaps.name(), &heaps)?;
        for &field in &sheet.fields {
            map.serialize_entry(field.name(), &Column(rows, |row| Cell(row, field)))?;
        }
        map.end()
    }
}

impl Answer<Tabulated> {
    pub(crate) fn by_columns(&self) -> Answer<ByColumns<'_>> {
        let question = &self.sheet.question;
        let starts = &self.sheet.question.starts;
        let is_box = question.only.is_empty() && question.within.is_none() && !starts.sorted;
        let lengths = starts.ranges.iter().map(|range| range.end().and(range.len().to_usize()));
        let shape = is_box.then(|| lengths.collect()).flatten();
        let columns = question.rows.map(|_| Columns(&self.found));
        self.with(self.limit(), ByColumns { columns, shape, summary: &self.summary })
    }
}
