//! A table that is kept in memory for a host language. Its JSON has a list for each column, which
//! is far smaller and quicker to read than rows, and its files are written with no more solving.

use std::borrow::Cow;
use std::io;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::rows::{Cell, Sheet};
use super::varied::{EachRow, FamilySummary};
use super::{Options, Row, Table, Tabulated};
use crate::api::{Answer, Contents, Field, Finished, Format, Printer, Render, Varied};
use crate::{Budget, Error, Int, Limit, Position};

struct KeptTable {
    question: Varied<Options>,
    rows: KeptRows,
}

enum KeptRows {
    OneGame(Box<Answer<Tabulated>>),
    Family(Box<KeptFamily>),
}

struct KeptFamily {
    sheet: Sheet,
    /// The rows of each game in turn.
    rows: Vec<Row<'static>>,
    summary: Answer<FamilySummary>,
}

impl Varied<Options> {
    /// The whole table. It fails if the rows do not fit in the budget's memory.
    pub fn keep(self, budget: &Budget) -> Result<Box<dyn Finished>, Error> {
        let (about, rows) = if self.variants.vary() {
            let family = self.keep_family(budget)?;
            (family.summary.with(family.summary.limit(), ()), KeptRows::Family(Box::new(family)))
        } else {
            let table = self.request.run(budget)?;
            (table.with(table.limit(), ()), KeptRows::OneGame(Box::new(table)))
        };
        Ok(Box::new(about.with(about.limit(), KeptTable { question: self, rows })))
    }

    fn keep_family(&self, budget: &Budget) -> Result<KeptFamily, Error> {
        let sheet = self.sheet(budget)?;
        let mut rows = Vec::new();
        let mut lease = budget.lease();
        let mut bytes = 0;
        let summary = self.solve_each(&sheet, Format::Text, budget, &mut |assignment, row| {
            // A list that grows by doubling may have as much room to spare as it uses.
            bytes += 2 * size_of::<Row>();
            for number in row.position.heaps().iter().chain(assignment.values()) {
                bytes += size_of::<Int>() + number.spilled_bytes();
            }
            lease.cover_answer(bytes)?;
            let position = Cow::Owned(Position::clone(&row.position));
            rows.push(Row { position, ..row.clone() });
            Ok(())
        })?;
        Ok(KeptFamily { sheet, rows, summary })
    }
}

impl KeptFamily {
    fn replay(&self, each: &mut EachRow) -> Result<Answer<FamilySummary>, Error> {
        let mut rows = self.rows.iter();
        for game in &self.summary.games {
            for row in rows.by_ref().take(game.found.row_count) {
                each(&game.assignment, row)?;
            }
        }
        Ok(self.summary.with(self.summary.limit(), self.summary.found.clone()))
    }
}

impl KeptTable {
    fn write_rows(&self, format: Format, out: &mut Printer, budget: &Budget) -> Result<(), Error> {
        match &self.rows {
            KeptRows::OneGame(table) => table.write(format, out, budget),
            KeptRows::Family(family) => {
                let rows = |each: &mut EachRow| family.replay(each);
                self.question.write_rows(&family.sheet, format, out, &rows)?;
                Ok(())
            }
        }
    }

    /// The number of values of each named number, and then the length of each range. `None` unless
    /// the rows fill that box in order, though a limit may have come before the last of them.
    fn family_shape(&self, family: &KeptFamily) -> Option<Vec<usize>> {
        let lengths = range_lengths(&family.sheet)?;
        let starts = lengths.iter().try_fold(1_usize, |product, &n| product.checked_mul(n))?;
        let (_, earlier_games) = family.summary.games.split_last()?;
        if earlier_games.iter().any(|game| game.found.row_count != starts) {
            return None;
        }
        let variants = &self.question.variants;
        let first = variants.assignment(0);
        let last = variants.assignment(variants.len() - 1);
        let counts =
            first.values().zip(last.values()).map(|(low, high)| (high - low + 1).to_usize());
        counts.chain(lengths.into_iter().map(Some)).collect()
    }
}

/// `None` if some starts have no row, or if a range is too long to count.
fn range_lengths(Sheet { question, .. }: &Sheet) -> Option<Vec<usize>> {
    let starts = &question.starts;
    if !question.only.is_empty() || question.within.is_some() || starts.sorted {
        return None;
    }
    starts.ranges.iter().map(|range| range.end().and(range.len().to_usize())).collect()
}

impl Render for Answer<KeptTable> {
    fn print(&self, out: &mut Printer) -> io::Result<()> {
        self.write_rows(Format::Text, out, &Budget::default()).map_err(io::Error::other)
    }
}

impl Finished for Answer<KeptTable> {
    fn write_output(
        &self,
        format: Format,
        out: &mut Printer,
        budget: &Budget,
    ) -> Result<Option<Limit>, Error> {
        if Table::is_chart(format) {
            self.question.request.options.admit_picture()?;
            let chart = self.question.write(format, out, budget)?;
            return Ok(chart.limit().or(self.limit()));
        }
        self.write_rows(format, out, budget)?;
        Ok(self.limit())
    }

    fn contents(&self, format: Format) -> Contents {
        Contents::of_table(format)
    }
}

#[derive(serde::Serialize)]
struct ByColumns<'a, Summary> {
    /// `None` if only the counts were asked for.
    columns: Option<Columns<'a>>,
    /// The length of each axis, if the rows fill a box.
    shape: Option<Vec<usize>>,
    #[serde(flatten)]
    summary: &'a Summary,
}

impl Serialize for KeptTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.rows {
            KeptRows::OneGame(table) => {
                let Tabulated { rows, summary, sheet } = &table.found;
                let columns = Columns::new(sheet, rows, None);
                ByColumns { columns, shape: range_lengths(sheet), summary }.serialize(serializer)
            }
            KeptRows::Family(family) => {
                let summary = &family.summary.found;
                let columns = Columns::new(&family.sheet, &family.rows, Some(summary));
                let shape = self.family_shape(family);
                ByColumns { columns, shape, summary }.serialize(serializer)
            }
        }
    }
}

/// It serialises as `heaps`, with a list for each heap, and a list for each field. In a family,
/// `rows_a_game` says how many rows each of its `games` has.
struct Columns<'a> {
    sheet: &'a Sheet,
    rows: &'a [Row<'a>],
    family: Option<&'a FamilySummary>,
}

impl<'a> Columns<'a> {
    fn new(
        sheet: &'a Sheet,
        rows: &'a [Row<'a>],
        family: Option<&'a FamilySummary>,
    ) -> Option<Columns<'a>> {
        sheet.question.rows.is_some().then_some(Columns { sheet, rows, family })
    }
}

/// What a function picks from each row.
struct Column<'a, F>(&'a [Row<'a>], F);

impl<'a, T: Serialize, F: Fn(&'a Row<'a>) -> T> Serialize for Column<'a, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Column(rows, pick) = self;
        serializer.collect_seq(rows.iter().map(pick))
    }
}

impl<'a> Serialize for Columns<'a> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Columns { sheet, rows, family } = *self;
        let mut map = serializer.serialize_map(None)?;
        if let Some(family) = family {
            let counts: Vec<_> = family.games.iter().map(|game| game.found.row_count).collect();
            map.serialize_entry("rows_a_game", &counts)?;
        }
        let heap = |index: usize| Column(rows, move |row: &'a Row| &row.position.heaps()[index]);
        let heaps: Vec<_> = (0..sheet.question.starts.ranges.len()).map(heap).collect();
        map.serialize_entry(Field::Heaps.name(), &heaps)?;
        for &field in &sheet.fields {
            map.serialize_entry(field.name(), &Column(rows, |row| Cell(row, field)))?;
        }
        map.end()
    }
}
