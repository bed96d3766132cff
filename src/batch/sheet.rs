//! A file with a position a row, perhaps under a title and a header.

use super::Rows;
use super::columns::{Columns, Header};
use super::headings::{Heading, is_total};
use super::loose::Loose;
use super::plain::parse_plain;
use super::record::Records;
use super::row::{
    Expected, check_unrounded, empty_cell_error, is_empty, is_numeric, is_title,
    open_bracket_error, parse_cells, tokens,
};
use crate::{Budget, Error, Int, Rules, phrase};

pub(super) struct RowReader {
    budget: Budget,
    is_ordered: bool,
    records: Records,
    /// `None` from the first position on.
    above: Option<Preamble>,
    /// The names of the columns to read; none leaves it to the header.
    chosen: Vec<String>,
    /// `None` if every cell is a heap.
    columns: Option<Columns>,
    /// Room for choosing the columns of a plain row.
    spare: Vec<Int>,
    loose: Loose,
    /// The first row is like `,0,1,2`, and numbers this many columns.
    numbering: Option<usize>,
    /// The last row was `[` alone.
    is_in_array: bool,
    /// How many positions have been read.
    positions: u64,
    /// After so many rows of one heap, the file seems to be one column.
    rows_of_a_column: u64,
}

/// The rows above the first position.
#[derive(Default)]
struct Preamble {
    /// The likeliest header among them.
    header: Header,
    rows: usize,
}

/// How many columns the row numbers, if it is like the `,0,1,2` above a frame from pandas.
fn numbering(row: &str) -> Option<usize> {
    let first = tokens(row).next()?.parse().ok().filter(|&first: &usize| first <= 1)?;
    let counts_up = tokens(row).zip(first..).all(|(cell, number)| cell.parse() == Ok(number));
    (counts_up && row.starts_with([',', ';', '\t', ' '])).then(|| tokens(row).count())
}

/// Whether the row has an index, and then as many numbers as the `numbering` above it.
fn is_indexed(row: &str, numbering: usize) -> bool {
    let is_first = row.contains([',', ';']) || matches!(tokens(row).next(), Some("0" | "1"));
    is_first && !row.starts_with([',', ';', '\t']) && tokens(row).count() == numbering + 1
}

/// Whether the cell is like `Ann 3` or `Ann (3`.
fn ends_with_number(cell: &str) -> bool {
    cell.trim().split([' ', '(', '[']).skip(1).last().is_some_and(is_numeric)
}

impl RowReader {
    pub fn new(
        rules: &Rules,
        columns: &[String],
        is_no_contest: bool,
        budget: &Budget,
    ) -> RowReader {
        RowReader {
            budget: budget.clone(),
            is_ordered: rules.keeps_places(),
            records: Records::new(),
            above: Some(Preamble::default()),
            chosen: columns.to_vec(),
            columns: None,
            spare: Vec::new(),
            loose: Loose::new(rules),
            numbering: None,
            is_in_array: false,
            positions: 0,
            // A file that looks like contest input begins with one number, whatever follows it.
            rows_of_a_column: if is_no_contest { 2 } else { 1 },
        }
    }

    pub fn open_bytes(&self) -> usize {
        self.records.open.as_ref().map_or(0, |(_, text)| text.len())
    }

    #[inline]
    pub fn read(&mut self, line: u64, text: &[u8], rows: &mut Rows) -> Result<(), Error> {
        let is_usual = self.records.open.is_none() && self.numbering.is_none();
        if is_usual && self.read_plain(text, &mut rows.draft(line).position.heaps).is_some() {
            rows.keep();
            self.positions += 1;
            return Ok(());
        }
        match self.records.complete(line, text) {
            Some((line, record)) => self.read_record(line, &record, rows),
            None => Ok(()),
        }
    }

    pub fn finish(&mut self, rows: &mut Rows) -> Result<(), Error> {
        if let Some((line, _)) = self.records.open.take() {
            return Err(Error::new(phrase!("error-open-quote", line = line)));
        }
        if self.end_header(rows).is_some() {
            rows.notes.push(phrase!("batch-empty"));
        }
        if self.loose.is_listed {
            rows.notes.push(phrase!("batch-listed"));
        }
        Ok(())
    }

    /// `None` if the row needs the general reader.
    #[inline]
    fn read_plain(&mut self, text: &[u8], heaps: &mut Vec<Int>) -> Option<()> {
        let separator = parse_plain(text, heaps)?;
        if let Some(above) = &self.above {
            // A first row of several spaced numbers settles the form, however long it is.
            let is_spaced = separator == b' ' && heaps.len() > 1;
            if !is_spaced || above.rows > 0 || !self.chosen.is_empty() {
                return None;
            }
            self.above = None;
            self.loose.trusted = Some(b' ');
        }
        match &self.columns {
            Some(columns) => columns.select_plain(heaps, separator, &mut self.spare),
            None if self.loose.trusted == Some(separator) || heaps.len() == 1 => Some(()),
            None => None,
        }
    }

    #[inline(never)]
    fn read_record(&mut self, line: u64, bytes: &[u8], rows: &mut Rows) -> Result<(), Error> {
        let text = &*String::from_utf8_lossy(bytes);
        // JSON that is laid out with a number a line.
        let opens_array = text.trim() == "[";
        if opens_array && self.is_in_array {
            return Err(open_bracket_error());
        }
        self.is_in_array = opens_array;
        if is_empty(text) {
            return Ok(());
        }
        if self.numbering.take().is_some_and(|columns| is_indexed(text, columns)) {
            return Err(Error::new(phrase!("error-numbered")).hint(phrase!("hint-numbered")));
        }
        if self.read_above(text) {
            return Ok(());
        }
        let header = self.end_header(rows);
        if let Some(header) = &header {
            self.settle_columns(header, text, rows)?;
        }
        let row = rows.draft(line);
        match self.read_heaps(text, &mut row.position.heaps) {
            Ok(()) => self.positions += 1,
            Err(error) => {
                let may_be_title = header.is_some() && error.0.cause.id == "error-not-a-number";
                row.error = Some(error);
                row.position.heaps = Vec::new();
                if may_be_title {
                    rows.notes.push(phrase!("hint-skip", line = line));
                }
            }
        }
        rows.keep();
        Ok(())
    }

    /// Takes the row as a title, a header or a row of units, if it is one.
    fn read_above(&mut self, text: &str) -> bool {
        let Some(Preamble { header, rows }) = &mut self.above else { return false };
        if !is_title(text) {
            return false;
        }
        let found = Header::new(&self.records.split(text));
        if !found.only_annotates(header) {
            *header = found;
        } else if found.lacks_heaps_under(header) {
            return false;
        }
        *rows += 1;
        true
    }

    /// Gives the header, unless it has ended before.
    fn end_header(&mut self, rows: &mut Rows) -> Option<Header> {
        let above = self.above.take()?;
        if above.rows > 0 {
            rows.notes.push(phrase!("batch-skipped", n = above.rows));
        }
        Some(above.header)
    }

    fn settle_columns(&mut self, header: &Header, row: &str, rows: &mut Rows) -> Result<(), Error> {
        let under_header = self.records.cells(row, header.separator);
        let fits = header.separator != b' ' && header.shares_separator(&under_header);
        let cells = if fits { under_header } else { self.records.split(row) };
        if !self.chosen.is_empty() {
            self.columns = Some(header.chosen(&self.chosen, &cells)?);
        } else if let Some((columns, notes)) = header.columns(&cells, self.is_ordered)? {
            self.columns = Some(columns);
            rows.notes.extend(notes);
        } else {
            self.loose.has_decimal_commas = header.separator == b';' || header.is_one_heap();
            self.loose.is_one_heap = header.is_one_heap();
            if header.is_one_word() {
                self.rows_of_a_column = 0;
            }
        }
        self.numbering = if header.shares_separator(&cells) { None } else { numbering(row) };
        Ok(())
    }

    fn read_heaps(&mut self, text: &str, heaps: &mut Vec<Int>) -> Result<(), Error> {
        let Some(columns) = &mut self.columns else {
            let seems_one_column = self.positions >= self.rows_of_a_column;
            return self.loose.read(text, seems_one_column, &mut self.records, heaps, &self.budget);
        };
        let cells = match columns.separator {
            Some(separator) => self.records.cells(text, separator),
            None => self.records.split(text),
        };
        if columns.separator.is_none() && cells.are_several() {
            columns.separator = Some(cells.separator);
        }
        if let Some(label) = columns.leading_label(&cells)
            && is_total(label)
        {
            return Err(Error::new(phrase!("error-total-row", found = label)));
        }
        let expected = Expected {
            has_decimal_commas: columns.heading.is_one_heap()
                || cells.separator != b',' && columns.heading != Heading::Position,
            needs_zeros: self.loose.needs_zeros,
            has_headings: true,
        };
        if columns.is_overrun_by(&cells) {
            // The extra cell may be half of an unquoted `1,5E+18`.
            check_unrounded(text)?;
            return Err(Error::new(phrase!("error-long-row")).hint(phrase!("hint-long-row")));
        }
        parse_cells(columns.select(&cells), expected, heaps, &self.budget)?;
        if expected.needs_zeros && !heaps.is_empty() && columns.ends_with_empty_heap(&cells) {
            return Err(empty_cell_error());
        }
        let no_heaps = || Error::new(phrase!("error-no-heaps"));
        let count = if columns.follow_a_count() { cells.iter().next() } else { None };
        match count {
            None if heaps.is_empty() => Err(no_heaps()),
            Some(_) if heaps.is_empty() && tokens(text).ne(["0"]) => {
                Err(no_heaps().hint(phrase!("hint-cases")))
            }
            // In `Ann 3,4,5`, the first cell may have a heap after its label.
            Some(cell) if !columns.fit_header && ends_with_number(cell) => {
                let error = Error::new(phrase!("error-label-number", found = cell));
                Err(error.hint(phrase!("hint-label-number")))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::position::Context;

    #[test]
    fn plain_rows_read_as_the_general_reader_reads_them() {
        let mut random = fastrand::Rng::with_seed(5);
        let games = ["nim", "staircase"].map(|text| text.parse::<Rules>().unwrap());
        let headers = ["", "a,b,c", "id,b,a", "a,id,b", "id,heaps", "heap", "a,b,notes"];
        let choices = ["", "", "", "2", "2,1", "2.."];
        for _ in 0..3000 {
            let marks = [",", ";", "\t", " "];
            let usual = marks[random.usize(..4)];
            let mut lines = vec![random.choice(headers).unwrap().replace(',', usual)];
            for _ in 0..6 {
                let mark = if random.u8(..8) == 0 { marks[random.usize(..4)] } else { usual };
                let width = random.choice([1, 2, 3, 3, 3, 4]).unwrap();
                let cells = (0..width).map(|_| random.choice([0, 1, 7, 25, 500, 4096]).unwrap());
                lines.push(crate::phrase::join(cells, mark));
            }
            let chosen = random.choice(choices).unwrap().split_terminator(',');
            let chosen: Vec<_> = chosen.map(String::from).collect();
            let rules = &games[random.usize(..2)];
            let read = |step: fn(&mut RowReader, u64, &[u8], &mut Rows) -> Result<(), Error>| {
                let mut sheet = RowReader::new(rules, &chosen, false, &Budget::default());
                let mut rows =
                    Rows { context: Context::START, rows: vec![], filled: 0, notes: vec![] };
                let mut numbered = (1..).zip(&lines);
                let ended = numbered
                    .try_for_each(|(n, line)| step(&mut sheet, n, line.as_bytes(), &mut rows));
                let kept = rows.rows.into_iter().take(rows.filled);
                let kept = kept.map(|row| (row.position.heaps, row.error.is_some()));
                (ended.is_ok(), kept.collect::<Vec<_>>())
            };
            assert_eq!(read(RowReader::read), read(RowReader::read_record), "{lines:?} {chosen:?}");
        }
    }
}
