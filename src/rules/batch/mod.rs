//! A batch file, in pieces of any size → its rows.

mod row;

use self::row::{has_no_number, parse_row};
use super::position::Context;
use crate::{Error, Position, Rules};

/// A row with more heaps does not pass its memory on to the rows after it.
const MOST_HEAPS_KEPT: usize = 64;

pub(crate) struct Row {
    /// Counted from 1.
    pub line: u64,
    /// It means nothing if there is an `error`.
    pub position: Position,
    pub error: Option<Error>,
}

pub(crate) struct Reader {
    context: Context,
    /// A heap of 0 would change the game, so an empty cell cannot be passed over.
    strict_cells: bool,
    /// The first `filled` are the last piece's rows; the rest keep their allocations.
    rows: Vec<Row>,
    filled: usize,
    /// The beginning of a line whose end is still to come.
    unfinished: Vec<u8>,
    line: u64,
    header_rows: usize,
    in_header: bool,
    /// The last byte was a carriage return, so a line feed next ends no line.
    after_return: bool,
}

impl Reader {
    pub fn new(rules: &Rules, context: Context) -> Reader {
        Reader {
            context,
            strict_cells: !rules.meaning().empty_is_inert,
            rows: Vec::new(),
            filled: 0,
            unfinished: Vec::new(),
            line: 0,
            header_rows: 0,
            in_header: true,
            after_return: false,
        }
    }

    /// Reads the lines that end in `piece`. An empty piece is the end of the file.
    pub fn read(&mut self, piece: &[u8]) {
        for row in &mut self.rows[..std::mem::take(&mut self.filled)] {
            if row.position.heaps.capacity() > MOST_HEAPS_KEPT {
                row.position.heaps = Vec::new();
            }
        }
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', piece) {
            let ends_twice = self.after_return && end == start && piece[end] == b'\n';
            if !self.unfinished.is_empty() {
                self.finish_line(&piece[start..end]);
            } else if !ends_twice {
                self.read_line(&piece[start..end]);
            }
            (start, self.after_return) = (end + 1, piece[end] == b'\r');
        }
        self.unfinished.extend(&piece[start..]);
        if piece.is_empty() {
            self.finish_line(&[]);
            self.in_header = false;
        }
    }

    /// The rows of the last piece.
    pub fn rows(&self) -> &[Row] {
        &self.rows[..self.filled]
    }

    /// The number of title and header rows, once they have ended.
    pub fn header_rows(&self) -> Option<usize> {
        (!self.in_header).then_some(self.header_rows)
    }

    pub fn lines_read(&self) -> u64 {
        self.line
    }

    /// The bytes held of a line whose end is still to come.
    pub fn unfinished_bytes(&self) -> usize {
        self.unfinished.len()
    }

    #[cold]
    fn finish_line(&mut self, end: &[u8]) {
        let mut line = std::mem::take(&mut self.unfinished);
        line.extend(end);
        self.read_line(&line);
    }

    #[inline]
    fn read_line(&mut self, text: &[u8]) {
        self.line += 1;
        if self.filled == self.rows.len() {
            let position = Position { heaps: Vec::new(), context: self.context.clone() };
            self.rows.push(Row { line: 0, position, error: None });
        }
        let row = &mut self.rows[self.filled];
        row.line = self.line;
        row.error = parse_row(text, self.strict_cells, &mut row.position.heaps).err();
        match row.error {
            None if row.position.heaps.is_empty() => {}
            Some(_) if self.in_header && has_no_number(text) => self.header_rows += 1,
            _ => (self.filled, self.in_header) = (self.filled + 1, false),
        }
    }
}
