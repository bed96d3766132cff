//! A file with a position a row, perhaps under a title and a header.

use super::columns::{Columns, Header};
use super::contest::Likeness;
use super::headings::{Heading, is_total};
use super::plain::parse_plain;
use super::record::{Cells, Records};
use super::row::{
    Expected, after_list_number, decimal_error, is_empty, is_grouped, is_numeric,
    is_shaped_like_decimal, parse_cells, tokens, trimmed,
};
use super::{Row, Rows};
use crate::error::Setback;
use crate::phrase::{Phrase, phrase};
use crate::rules::rounding::check_unrounded;
use crate::{Budget, Error, Int, Rules};

pub(super) struct Sheet {
    budget: Budget,
    needs_zeros: bool,
    records: Records,
    /// Until the first position: the header so far, and how many rows were passed over.
    above: Option<(Header, usize)>,
    /// The names of the columns to read; none leaves it to the header.
    chosen: Vec<String>,
    /// `None` if every cell is a heap.
    columns: Option<Columns>,
    /// The numbers of a plain row, before its columns are chosen.
    numbers: Vec<Int>,
    /// The separator that plain rows may use with no closer look.
    trusted: Option<u8>,
    /// The file has shown another separator, so `1,5` may be one and a half.
    has_decimal_commas: bool,
    /// The first row is like `,0,1,2`, which pandas writes above columns that have no names.
    is_numbered: bool,
    rows_read: u64,
    likeness: Option<Likeness>,
    /// The ids of the doubts that were raised.
    raised: Vec<&'static str>,
}

/// Whether the row could be a title or a header: none of its cells is a number.
fn has_no_number(row: &str) -> bool {
    // Between separators, `heap 1` is one cell, and it is not a number.
    match row.contains([',', ';', '\t']) {
        true => !row.split([',', ';', '\t']).any(is_numeric),
        false => !tokens(row).any(is_numeric),
    }
}

fn is_numbering(row: &str) -> bool {
    let numbers = row.strip_prefix(',').map(|numbers| numbers.split(',').enumerate());
    numbers.is_some_and(|mut numbers| numbers.all(|(place, cell)| cell.parse() == Ok(place)))
}

impl Sheet {
    pub fn new(rules: &Rules, columns: &[String], budget: &Budget) -> Sheet {
        Sheet {
            budget: budget.clone(),
            needs_zeros: !rules.meaning().empty_is_inert,
            records: Records::new(),
            above: Some(Default::default()),
            chosen: columns.to_vec(),
            columns: None,
            numbers: Vec::new(),
            trusted: None,
            has_decimal_commas: false,
            is_numbered: false,
            rows_read: 0,
            likeness: None,
            raised: Vec::new(),
        }
    }

    pub fn open_bytes(&self) -> usize {
        self.records.open.as_ref().map_or(0, |(_, text)| text.len())
    }

    #[inline]
    pub fn read(&mut self, line: u64, text: &[u8], rows: &mut Rows) -> Result<(), Error> {
        let is_usual = self.above.is_none() && self.records.open.is_none() && !self.is_numbered;
        if is_usual && self.read_plain(text, &mut rows.draft(line).position.heaps).is_some() {
            self.keep(rows);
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
        rows.notes.extend(self.likeness.take().and_then(|likeness| likeness.note()));
        Ok(())
    }

    /// `None` if the row needs the general reader.
    #[inline]
    fn read_plain(&mut self, text: &[u8], heaps: &mut Vec<Int>) -> Option<()> {
        let Some(columns) = &self.columns else {
            let separator = parse_plain(text, heaps)?;
            return (self.trusted == Some(separator) || heaps.len() == 1).then_some(());
        };
        self.numbers.clear();
        let separator = parse_plain(text, &mut self.numbers)?;
        columns.select_plain(&self.numbers, separator, heaps)
    }

    #[inline]
    fn keep(&mut self, rows: &mut Rows) {
        let heaps = &rows.keep().position.heaps;
        self.rows_read += 1;
        if let Some(likeness) = &mut self.likeness {
            likeness.add(heaps);
        } else if self.rows_read == 1 && self.columns.is_none() {
            self.likeness = Likeness::after(heaps);
        }
    }

    #[inline(never)]
    fn read_record(&mut self, line: u64, bytes: &[u8], rows: &mut Rows) -> Result<(), Error> {
        let text = &*String::from_utf8_lossy(bytes);
        if is_empty(text) {
            return Ok(());
        }
        if std::mem::take(&mut self.is_numbered) && !text.starts_with(',') {
            return Err(Error::new(phrase!("error-numbered")).hint(phrase!("hint-numbered")));
        }
        if let Some((header, count)) = self.above.as_mut().filter(|_| has_no_number(text)) {
            let found = Header::new(&self.records.split(text));
            if !found.only_annotates(header) {
                *header = found;
            }
            *count += 1;
            return Ok(());
        }
        if let Some(header) = self.end_header(rows) {
            self.settle_columns(&header, text, rows)?;
        }
        let row = rows.draft(line);
        row.error = match self.columns {
            Some(_) => self.read_columns(text, row),
            None => self.read_whole(text, row),
        }
        .err();
        self.keep(rows);
        Ok(())
    }

    /// Gives the header, unless it has ended before.
    fn end_header(&mut self, rows: &mut Rows) -> Option<Header> {
        let (header, n) = self.above.take()?;
        rows.notes.extend((n > 0).then(|| phrase!("batch-skipped", n = n)));
        Some(header)
    }

    fn settle_columns(&mut self, header: &Header, row: &str, rows: &mut Rows) -> Result<(), Error> {
        let under_header = self.records.cells(row, header.separator);
        let fits = header.separator != b' ' && header.shares_separator(&under_header);
        let cells = if fits { under_header } else { self.records.split(row) };
        if !self.chosen.is_empty() {
            self.columns = Some(header.chosen(&self.chosen, &cells)?);
        } else if let Some((columns, notes)) = header.columns(&cells)? {
            self.columns = Some(columns);
            rows.notes.extend(notes);
        } else {
            self.has_decimal_commas = header.separator == b';' || header.is_one_heap();
            self.is_numbered = is_numbering(row);
        }
        Ok(())
    }

    fn raise(&mut self, doubt: Phrase, row: &mut Row) {
        if !self.raised.contains(&doubt.id) {
            self.raised.push(doubt.id);
            row.doubt = Some(Box::new(doubt));
        }
    }

    fn read_columns(&mut self, text: &str, row: &mut Row) -> Result<(), Setback> {
        let Some(columns) = &mut self.columns else { return Ok(()) };
        let cells = match columns.separator {
            Some(separator) => self.records.cells(text, separator),
            None => self.records.split(text),
        };
        columns.separator = columns.separator.or(cells.are_several().then_some(cells.separator));
        if let Some(label) = columns.leading_label(&cells).filter(|label| is_total(label)) {
            return Err(Error::new(phrase!("error-total-row", found = label)).into());
        }
        let expected = Expected {
            has_decimal_commas: columns.heading.is_one_heap()
                || cells.separator != b',' && columns.heading != Heading::Position,
            needs_zeros: self.needs_zeros,
            has_headings: true,
        };
        // Unquoted, a decimal comma would have cut such a number in two.
        if columns.is_overrun_by(&cells) {
            check_unrounded(text)?;
        }
        parse_cells(columns.select(&cells), expected, &mut row.position.heaps, &self.budget)?;
        if row.position.heaps.is_empty() {
            return match columns.follow_a_count() {
                true if tokens(text).eq(["0"]) => Ok(()),
                true => {
                    Err(Error::new(phrase!("error-no-heaps")).hint(phrase!("hint-cases")).into())
                }
                false => Err(Error::new(phrase!("error-no-heaps")).into()),
            };
        }
        if columns.is_overrun_by(&cells) {
            self.raise(phrase!("batch-long-row", line = row.line), row);
        }
        Ok(())
    }

    /// Reads a row in which every number is a heap. Such a file may be typed by hand, so each row
    /// has its own separator.
    fn read_whole(&mut self, text: &str, row: &mut Row) -> Result<(), Setback> {
        let listed = after_list_number(text);
        let text = listed.unwrap_or(text);
        check_unrounded(text)?;
        if self.has_decimal_commas && is_shaped_like_decimal(text) {
            return Err(decimal_error(text).into());
        }
        let separator = if text.contains(';') { b';' } else { b',' };
        let cells: Cells = self.records.cells(text, separator);
        let expected = Expected {
            has_decimal_commas: separator == b';',
            needs_zeros: self.needs_zeros,
            has_headings: false,
        };
        parse_cells(cells.iter(), expected, &mut row.position.heaps, &self.budget)?;
        if listed.is_some() {
            self.raise(phrase!("batch-listed", line = row.line), row);
        }
        if row.position.heaps.len() > 1 {
            self.vet_separator(trimmed(text), row);
        }
        Ok(())
    }

    /// Learns from a good row of several heaps what parts them.
    fn vet_separator(&mut self, text: &str, row: &mut Row) {
        let separator =
            *b";,\t".iter().find(|mark| text.as_bytes().contains(mark)).unwrap_or(&b' ');
        // `1 500` is usual for two heaps, but odd after rows of one.
        let is_new = match separator {
            b',' => self.trusted != Some(b','),
            _ => self.trusted.is_none() && self.rows_read > 0,
        };
        if is_new && is_grouped(text) {
            let one = text.replace([',', ' '], "");
            self.raise(phrase!("batch-grouped", line = row.line, found = text, one = one), row);
        }
        self.has_decimal_commas |= b";\t".contains(&separator);
        self.trusted = Some(separator).filter(|&mark| mark != b',' || !self.has_decimal_commas);
    }
}
