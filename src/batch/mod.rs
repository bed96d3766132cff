//! A batch file, in pieces of any size → its positions.

mod columns;
mod contest;
mod headings;
mod likeness;
mod lines;
mod loose;
mod plain;
mod record;
mod row;
mod sheet;
mod source;

pub(crate) use self::contest::Cases;
use self::contest::Contest;
pub(crate) use self::likeness::Likeness;
pub(crate) use self::lines::Excerpt;
use self::lines::Lines;
use self::sheet::RowReader;
pub(crate) use self::source::Source;
use crate::rules::Context;
use crate::{Budget, Error, Phrase, Position, Rules};

/// A row with more heaps does not pass its memory on to the rows after it.
const MOST_HEAPS_KEPT: usize = 64;

pub(crate) struct Row {
    /// Where it begins, counted from 1.
    pub line: u64,
    /// It means nothing if there is an `error`.
    pub position: Position,
    pub error: Option<Error>,
}

/// What one piece of the file gave.
struct Rows {
    context: Context,
    /// The first `filled` are this piece's rows. The rest are spent ones, kept for their allocations.
    rows: Vec<Row>,
    filled: usize,
    notes: Vec<Phrase>,
}

impl Rows {
    /// An empty row to fill. It counts only once it is kept.
    #[inline(always)]
    fn draft(&mut self, line: u64) -> &mut Row {
        if self.filled == self.rows.len() {
            let position = Position { heaps: Vec::new(), context: self.context.clone() };
            self.rows.push(Row { line, position, error: None });
        }
        let row = &mut self.rows[self.filled];
        row.position.heaps.clear();
        row.line = line;
        row.error = None;
        row
    }

    #[inline]
    fn keep(&mut self) {
        self.filled += 1;
    }

    fn clear(&mut self) {
        for row in &mut self.rows[..std::mem::take(&mut self.filled)] {
            if row.position.heaps.capacity() > MOST_HEAPS_KEPT {
                row.position.heaps = Vec::new();
            }
        }
    }
}

/// How the positions stand in the file.
pub(crate) enum Form<'a> {
    /// One a row.
    Rows {
        /// With none, the header says which.
        columns: &'a [String],
        /// The user has said that the file only looks like contest input.
        is_no_contest: bool,
    },
    Cases(Cases),
}

enum Parser {
    Rows(Box<RowReader>),
    Contest(Box<Contest>),
}

pub(crate) struct Reader {
    lines: Lines,
    parser: Parser,
    rows: Rows,
}

impl Reader {
    pub fn new(
        rules: &Rules,
        context: Context,
        form: Form,
        excerpt: &Excerpt,
        budget: &Budget,
    ) -> Reader {
        let parser = match form {
            Form::Rows { columns, is_no_contest } => {
                Parser::Rows(Box::new(RowReader::new(rules, columns, is_no_contest, budget)))
            }
            Form::Cases(cases) => Parser::Contest(Box::new(Contest::new(cases, budget))),
        };
        let rows = Rows { context, rows: Vec::new(), filled: 0, notes: Vec::new() };
        Reader { lines: Lines::new(excerpt), parser, rows }
    }

    /// Reads the lines that end in `piece`. An empty piece is the end of the file. It fails where
    /// no later row could be trusted, and [`Self::rows`] then has those before.
    pub fn read(&mut self, piece: &[u8]) -> Result<(), Error> {
        let Reader { lines, parser, rows } = self;
        rows.clear();
        match parser {
            Parser::Rows(sheet) => lines.split(piece, |line, text| sheet.read(line, text, rows)),
            Parser::Contest(cases) => lines.split(piece, |line, text| cases.read(line, text, rows)),
        }?;
        match parser {
            _ if !lines.has_ended => Ok(()),
            Parser::Rows(sheet) => sheet.finish(rows),
            Parser::Contest(cases) => cases.finish(),
        }
    }

    /// Whether the file is over, or its closing row has come. No more may then be read.
    pub fn has_ended(&self) -> bool {
        self.lines.has_ended
    }

    /// The rows of the last piece.
    pub fn rows(&self) -> &[Row] {
        &self.rows.rows[..self.rows.filled]
    }

    /// How the file was read, each thing once.
    pub fn take_notes(&mut self) -> Vec<Phrase> {
        std::mem::take(&mut self.rows.notes)
    }

    /// Whether `--columns` applies to this form of file.
    pub fn has_columns(&self) -> bool {
        matches!(self.parser, Parser::Rows(_))
    }

    pub fn lines_read(&self) -> u64 {
        self.lines.count
    }

    /// The bytes of text held for a row whose end is still to come.
    pub fn unfinished_bytes(&self) -> usize {
        let open = if let Parser::Rows(sheet) = &self.parser { sheet.open_bytes() } else { 0 };
        self.lines.unfinished.len() + open
    }
}
