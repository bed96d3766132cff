//! Whether a file that was given without `--cases` is shaped like contest input.

use std::convert::Infallible;

use super::lines::{Excerpt, Lines};
use super::plain::parse_plain;
use super::row::{is_empty, is_title, tokens};
use crate::rules::syntax::MAX_HEAPS;
use crate::{Int, Phrase, phrase};

/// Follows a file for as long as it may turn out to be contest input.
pub(crate) struct Likeness {
    lines: Lines,
    shapes: Shapes,
    /// Room for the numbers of a row.
    numbers: Vec<Int>,
}

impl Likeness {
    pub fn new(excerpt: &Excerpt) -> Likeness {
        let is_framed = excerpt.skip > 0 || excerpt.end.is_some();
        let shapes = Shapes { is_framed, ..Shapes::default() };
        Likeness { lines: Lines::new(excerpt), shapes, numbers: Vec::new() }
    }

    /// Reads the next piece of the file. An empty one is its end.
    pub(super) fn read(&mut self, piece: &[u8]) {
        if !self.is_open() {
            return;
        }
        let Likeness { lines, shapes, numbers } = self;
        let Ok(()) = lines.split(piece, |_, line| {
            if shapes.may_fit() {
                shapes.read(line, numbers);
            }
            Ok::<(), Infallible>(())
        });
        if !shapes.may_fit() {
            *numbers = Vec::new();
            lines.unfinished = Vec::new();
        }
    }

    /// Whether only more of the file can tell.
    pub(super) fn is_open(&self) -> bool {
        !self.lines.has_ended && self.shapes.may_fit()
    }

    pub(super) fn has_seen_row(&self) -> bool {
        self.shapes.rows > 0
    }

    /// The shape that the whole file has, with the option that reads it.
    pub(super) fn shape(&self) -> Option<Phrase> {
        if self.lines.has_ended { self.shapes.found() } else { None }
    }
}

/// The number, if it can be a count of cases or of heaps.
fn count(number: &Int) -> Option<usize> {
    number.to_usize().filter(|&count| count <= MAX_HEAPS)
}

/// The count that a row is, if it has nothing else.
fn lone_count(row: &[Int]) -> Option<usize> {
    if let [only] = row { count(only) } else { None }
}

/// The fewest and the most numbers in some rows.
#[derive(Clone, Copy, Default)]
struct Widths {
    least: usize,
    most: usize,
}

impl Widths {
    fn add(&mut self, width: usize) {
        self.least = if self.most == 0 { width } else { self.least.min(width) };
        self.most = self.most.max(width);
    }
}

/// The shapes that still fit. Each is `None` once a row has ruled it out.
#[derive(Default)]
struct Shapes {
    rows: usize,
    /// A title or an option says where the rows are. So a column of single numbers is just that.
    is_framed: bool,
    /// The rows stand under a header of several columns, as in no contest.
    has_columns: bool,
    /// The first row is a number of cases.
    cases: Option<CaseRows>,
    /// Each row begins with the count of its other numbers.
    own_counts: Option<Widths>,
    /// The rows come in pairs: a count, and then so many heaps. The number is that of the heaps in
    /// the next row, or 0 if a count is due.
    pairs: Option<usize>,
    /// As `pairs`, but the pairs begin after a first row of one number.
    later_pairs: Option<usize>,
    widest: usize,
}

/// The value of [`Shapes::pairs`] after `row`, if it was `promised` before.
fn next_of_pair(promised: usize, row: &[Int]) -> Option<usize> {
    if promised == 0 { lone_count(row) } else { (row.len() == promised).then_some(0) }
}

impl Shapes {
    fn may_fit(&self) -> bool {
        self.rows == 0
            || self.cases.is_some()
            || self.own_counts.is_some()
            || self.pairs.is_some()
            || self.later_pairs.is_some()
    }

    fn read(&mut self, line: &[u8], numbers: &mut Vec<Int>) {
        numbers.clear();
        if parse_plain(line.trim_ascii(), numbers).is_none() {
            let text = String::from_utf8_lossy(line);
            if is_empty(&text) {
                return;
            }
            if self.rows == 0 && is_title(&text) {
                self.is_framed = true;
                self.has_columns = text.contains([',', ';', '\t']);
                return;
            }
            // Only a plain number can be a count, and the value of any other does not matter.
            numbers.clear();
            let cells = tokens(&text).take(MAX_HEAPS + 2);
            numbers.extend(cells.map(|cell| Int::small(cell.parse().unwrap_or(-1))));
        }
        self.add(numbers);
    }

    fn add(&mut self, row: &[Int]) {
        self.rows += 1;
        self.widest = self.widest.max(row.len());
        if self.rows == 1 && !self.has_columns {
            self.cases = lone_count(row).filter(|&count| count > 0).map(CaseRows::new);
            self.own_counts = Some(Widths::default());
            self.pairs = Some(0);
            self.later_pairs = lone_count(row).map(|_| 0);
        } else {
            self.later_pairs = self.later_pairs.and_then(|promised| next_of_pair(promised, row));
            if let Some(cases) = &mut self.cases
                && !cases.admits(row)
            {
                self.cases = None;
            }
        }
        if row.first().and_then(count) != Some(row.len() - 1) {
            self.own_counts = None;
        }
        if let Some(widths) = &mut self.own_counts
            && row.len() > 1
        {
            widths.add(row.len());
        }
        self.pairs = self.pairs.and_then(|promised| next_of_pair(promised, row));
    }

    fn found(&self) -> Option<Phrase> {
        if self.is_framed && self.widest < 2 {
            return None;
        }
        // A row of heaps under each count is the most telling shape, so it is named first.
        if self.later_pairs == Some(0) && self.widest > 1 && self.rows > 3 {
            return Some(phrase!("error-contest-counted"));
        }
        if self.pairs == Some(0) && self.widest > 1 {
            return Some(phrase!("error-contest-pairs"));
        }
        if let Some(shape) = self.cases.as_ref().and_then(CaseRows::found) {
            return Some(shape);
        }
        // Rows of one length that begin alike, such as `1 1`, `1 2`, `1 3`, are an ordinary table.
        let varies = self.own_counts.is_some_and(|widths| widths.least < widths.most);
        varies.then(|| phrase!("error-contest-own-counts"))
    }
}

/// The rows after one that may be the number of cases.
struct CaseRows {
    promised: usize,
    rows: usize,
    widths: Widths,
    /// Read as `--cases counted`, while the rows fit that.
    counted: Option<Counted>,
    /// Read as two rows a case, such as `n k` and then n heaps: the numbers in the last such first row.
    two_rows: Option<Vec<Int>>,
}

/// How far a reading as `--cases counted` has come.
#[derive(Clone, Copy, Default, PartialEq)]
struct Counted {
    /// The cases that have begun.
    begun: usize,
    /// The heaps that the last of them still lacks.
    missing: usize,
}

impl CaseRows {
    fn new(promised: usize) -> CaseRows {
        CaseRows {
            promised,
            rows: 0,
            widths: Widths::default(),
            counted: Some(Counted::default()),
            two_rows: Some(Vec::new()),
        }
    }

    /// Adds a row, and says whether some reading still fits.
    fn admits(&mut self, row: &[Int]) -> bool {
        self.rows += 1;
        self.widths.add(row.len());
        for (place, number) in row.iter().enumerate() {
            self.counted = match self.counted {
                // A case begins a line.
                Some(Counted { begun, missing: 0 }) if place == 0 && begun < self.promised => {
                    count(number).map(|missing| Counted { begun: begun + 1, missing })
                }
                Some(Counted { begun, missing }) if missing > 0 => {
                    Some(Counted { begun, missing: missing - 1 })
                }
                _ => None,
            };
        }
        if self.rows > 2 * self.promised {
            self.two_rows = None;
        } else if self.rows.is_multiple_of(2) {
            self.two_rows.take_if(|first| !first.contains(&row.len().into()));
        } else if let Some(first) = &mut self.two_rows {
            *first = row.to_vec();
        }
        self.rows <= self.promised || self.counted.is_some() || self.two_rows.is_some()
    }

    fn found(&self) -> Option<Phrase> {
        let Widths { least, most } = self.widths;
        if self.counted == Some(Counted { begun: self.promised, missing: 0 }) {
            Some(phrase!("error-contest-counted"))
        } else if self.rows == self.promised && least == most {
            Some(phrase!("error-contest-of", n = most))
        } else if self.rows == self.promised {
            Some(phrase!("error-contest-rows"))
        } else {
            let has_two_rows = self.rows == 2 * self.promised && self.two_rows.is_some();
            (has_two_rows && most > 1).then(|| phrase!("error-contest-two-rows"))
        }
    }
}
