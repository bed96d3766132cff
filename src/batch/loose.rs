//! Rows with no header, in which every number is a heap. Such a file may be typed by hand, so each
//! row has its own separator.

use super::record::Records;
use super::row::{
    BRACKETS, Expected, check_unrounded, decimal_error, is_grouped, is_shaped_like_decimal,
    open_bracket_error, parse_cells, tokens, trimmed,
};
use crate::rules::heaps::thousands_error;
use crate::rules::lexer::{is_blank, is_digits};
use crate::{Budget, Error, Int, Phrase, Rules, phrase};

/// What the rows so far have shown.
pub(super) struct Loose {
    /// The separator that plain rows may use with no closer look.
    pub trusted: Option<u8>,
    /// The file has shown another separator, so `1,5` may be one and a half.
    pub has_decimal_commas: bool,
    /// A heap of 0 would change the game.
    pub needs_zeros: bool,
    has_begun: bool,
}

/// What follows the `1.` or `1)` of a numbered list. In numpy's `1. 2. 3.`, all are heaps.
fn after_list_number(row: &str) -> Option<&str> {
    let (number, rest) = row.trim_start().split_once(['.', ')'])?;
    let is_apart = rest.starts_with(|c| is_blank(c) || ",;([".contains(c))
        || row.trim_start()[number.len()..].starts_with(')');
    let is_listed = is_digits(number) && is_apart && tokens(rest).any(|t| !t.ends_with('.'));
    is_listed.then_some(rest)
}

/// Whether the row is like `(3, 4,`, with the rest of its position on the next line.
fn breaks_off(row: &str) -> bool {
    let last = row.rfind(BRACKETS).map(|at| &row[at..]);
    last.is_some_and(|from| from.starts_with(['(', '[', '{']) && tokens(from).next().is_some())
}

impl Loose {
    pub fn new(rules: &Rules) -> Loose {
        let needs_zeros = rules.visible().empty_heaps || rules.keeps_places();
        Loose { trusted: None, has_decimal_commas: false, needs_zeros, has_begun: false }
    }

    /// Learns what [`Self::read`] would from a first row such as `3 4 5`.
    pub fn begin_spaced(&mut self) {
        (self.trusted, self.has_begun) = (Some(b' '), true);
    }

    /// Reads a row's heaps, and says why they may not be what was meant.
    pub fn read(
        &mut self,
        (line, row): (u64, &str),
        records: &mut Records,
        heaps: &mut Vec<Int>,
        budget: &Budget,
    ) -> Result<Option<Phrase>, Error> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let listed = after_list_number(row);
        let text = listed.unwrap_or(row).trim_matches(|c| is_blank(c) || c == ';');
        check_unrounded(text)?;
        if breaks_off(text) {
            return Err(open_bracket_error());
        }
        // `2,5E+12` is one number with a decimal comma, unless earlier rows part heaps by commas.
        let is_scientific = self.trusted != Some(b',') && text.contains("E+");
        if (self.has_decimal_commas || is_scientific) && is_shaped_like_decimal(text) {
            return Err(decimal_error(text));
        }
        let separator =
            *b";,\t".iter().find(|mark| text.as_bytes().contains(mark)).unwrap_or(&b' ');
        // Tabs and spaces may be mixed to line heaps up, so such a row is read as one cell.
        let mut spaced =
            text.split('\t').filter(|cell| separator == b'\t' && tokens(cell).nth(1).is_some());
        if let Some(number) = spaced.clone().find(|cell| is_grouped(cell)) {
            return Err(thousands_error(trimmed(number)));
        }
        let cells = records.cells(text, if separator == b';' { b';' } else { b',' });
        let (has_decimal_commas, needs_zeros) = (separator == b';', self.needs_zeros);
        let expected = Expected { has_decimal_commas, needs_zeros, has_headings: false };
        parse_cells(cells.iter(), expected, heaps, budget)?;

        // `1 500` is usual for two heaps, but odd after rows of one.
        let is_new = match separator {
            b',' => self.trusted != Some(b','),
            _ => self.trusted.is_none() && !is_first,
        };
        if heaps.len() > 1 {
            self.has_decimal_commas |= b";\t".contains(&separator);
            self.trusted = Some(separator).filter(|&mark| mark != b',' || !self.has_decimal_commas);
        }
        Ok(if is_new && is_grouped(text) {
            let one = trimmed(text).replace([',', ' '], "");
            Some(phrase!("batch-grouped", line = line, found = text, one = one))
        } else if spaced.next().is_some() {
            Some(phrase!("batch-mixed", line = line))
        } else {
            listed.map(|_| phrase!("batch-listed", line = line))
        })
    }
}
