//! A batch file, in pieces of any size → its rows.

mod columns;
mod row;

use self::columns::{Columns, is_numbering};
use self::row::{has_no_number, is_empty, parse_row};
use super::position::Context;
use crate::error::Setback;
use crate::phrase::{Phrase, join, phrase};
use crate::{Budget, Error, Position, Rules};

/// A row with more heaps does not pass its memory on to the rows after it.
const MOST_HEAPS_KEPT: usize = 64;

pub(crate) struct Row {
    /// Counted from 1.
    pub line: u64,
    /// It means nothing if there is an `error`.
    pub position: Position,
    pub error: Option<Setback>,
}

pub(crate) struct Reader {
    context: Context,
    budget: Budget,
    /// A heap of 0 would change the game, so an empty cell cannot be passed over.
    strict_cells: bool,
    /// The first `filled` are the last piece's rows; the rest keep their allocations.
    rows: Vec<Row>,
    filled: usize,
    /// The beginning of a line whose end is still to come.
    unfinished: Vec<u8>,
    line: u64,
    /// Until the first position: the last title or header row, and how many there were.
    header: Option<(String, usize)>,
    /// The names of the columns to read; none means all but labels.
    chosen: Vec<String>,
    columns: Option<Columns>,
    /// The first row, if it is one number and so may be a contest's count of cases.
    count: Option<u64>,
    rows_read: u64,
    /// Some row does not have exactly one heap.
    has_other_length: bool,
    notes: Vec<Phrase>,
    /// The last byte was a carriage return, so a line feed next ends no line.
    after_return: bool,
}

impl Reader {
    pub fn new(rules: &Rules, context: Context, columns: &[String], budget: &Budget) -> Reader {
        Reader {
            context,
            budget: budget.clone(),
            strict_cells: !rules.meaning().empty_is_inert,
            rows: Vec::new(),
            filled: 0,
            unfinished: Vec::new(),
            line: 0,
            header: Some(Default::default()),
            chosen: columns.to_vec(),
            columns: None,
            count: None,
            rows_read: 0,
            has_other_length: false,
            notes: Vec::new(),
            after_return: false,
        }
    }

    /// Reads the lines that end in `piece`. An empty piece is the end of the file.
    /// It fails if a chosen column is missing.
    pub fn read(&mut self, piece: &[u8]) -> Result<(), Error> {
        for row in &mut self.rows[..std::mem::take(&mut self.filled)] {
            if row.position.heaps.capacity() > MOST_HEAPS_KEPT {
                row.position.heaps = Vec::new();
            }
        }
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', piece) {
            let ends_twice = self.after_return && end == start && piece[end] == b'\n';
            if !self.unfinished.is_empty() {
                self.finish_line(&piece[start..end])?;
            } else if !ends_twice {
                self.read_line(&piece[start..end])?;
            }
            (start, self.after_return) = (end + 1, piece[end] == b'\r');
        }
        self.unfinished.extend(&piece[start..]);
        if piece.is_empty() {
            self.finish_line(&[])?;
            if self.end_header().is_some() {
                self.notes.push(phrase!("batch-empty"));
            }
            if self.has_other_length && self.count == Some(self.rows_read - 1) {
                self.notes.push(phrase!("batch-count"));
            }
        }
        Ok(())
    }

    /// The rows of the last piece.
    pub fn rows(&self) -> &[Row] {
        &self.rows[..self.filled]
    }

    /// Whether the first position is still to come.
    pub fn in_header(&self) -> bool {
        self.header.is_some()
    }

    /// What was passed over, each thing once.
    pub fn take_notes(&mut self) -> Vec<Phrase> {
        std::mem::take(&mut self.notes)
    }

    pub fn lines_read(&self) -> u64 {
        self.line
    }

    /// The bytes held of a line whose end is still to come.
    pub fn unfinished_bytes(&self) -> usize {
        self.unfinished.len()
    }

    #[cold]
    fn finish_line(&mut self, end: &[u8]) -> Result<(), Error> {
        let mut line = std::mem::take(&mut self.unfinished);
        line.extend(end);
        self.read_line(&line)
    }

    /// Gives the last header row, unless the header has ended before.
    fn end_header(&mut self) -> Option<String> {
        let (last, n) = self.header.take()?;
        self.notes.extend((n > 0).then(|| phrase!("batch-skipped", n = n)));
        Some(last)
    }

    /// Takes in a row above the positions. At the first position it settles the columns instead.
    #[cold]
    fn read_header(&mut self, text: &str) -> Result<(), Error> {
        if has_no_number(text) {
            if let Some((last, count)) = self.header.as_mut().filter(|_| !is_empty(text)) {
                (*last, *count) = (text.to_owned(), *count + 1);
            }
            return Ok(());
        }
        let header = self.end_header().unwrap_or_default();
        self.count = text.trim().parse().ok();
        self.notes.extend(is_numbering(text).then(|| phrase!("batch-numbered")));
        if !self.chosen.is_empty() {
            self.columns = Some(Columns::chosen(&self.chosen, &header, text)?);
        } else if let Some(columns) = Columns::without_labels(&header, text) {
            self.notes.push(phrase!("batch-left-out", columns = join(&columns.left_out, ", ")));
            self.columns = Some(columns);
        }
        Ok(())
    }

    #[inline]
    fn read_line(&mut self, text: &[u8]) -> Result<(), Error> {
        self.line += 1;
        if self.in_header() {
            self.read_header(&String::from_utf8_lossy(text))?;
            if self.in_header() {
                return Ok(());
            }
        }
        if self.filled == self.rows.len() {
            let position = Position { heaps: Vec::new(), context: self.context.clone() };
            self.rows.push(Row { line: 0, position, error: None });
        }
        let Row { line, position: Position { heaps, .. }, error } = &mut self.rows[self.filled];
        *line = self.line;
        *error = match &self.columns {
            None => parse_row(text, self.strict_cells, heaps, &self.budget).err(),
            Some(columns) => {
                let text = String::from_utf8_lossy(text);
                if is_empty(&text) {
                    return Ok(());
                }
                let chosen = columns.select(&text);
                match parse_row(chosen.as_bytes(), self.strict_cells, heaps, &self.budget) {
                    Ok(()) if heaps.is_empty() => {
                        Some(Error::new(phrase!("error-no-heaps")).into())
                    }
                    read => read.err(),
                }
            }
        };
        if error.is_some() || !heaps.is_empty() {
            self.filled += 1;
            self.rows_read += 1;
            self.has_other_length |= heaps.len() != 1;
        }
        Ok(())
    }
}
