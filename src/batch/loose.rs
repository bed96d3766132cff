//! Rows with no header, in which every number is a heap. Such a file may be typed by hand, so each
//! row has its own separator.

use super::record::Records;
use super::row::{
    BRACKETS, Expected, check_unrounded, decimal_error, is_grouped, is_shaped_like_decimal,
    open_bracket_error, parse_cells, tokens, trimmed, two_separators_error,
};
use crate::rules::heaps::{thousands_error, thousands_hint};
use crate::rules::lexer::{is_blank, is_digits};
use crate::{Budget, Error, Int, Rules, phrase};

/// What the rows so far have shown.
pub(super) struct Loose {
    /// The separator that plain rows may use with no closer look.
    pub trusted: Option<u8>,
    /// The file has shown another separator, so `1,5` may be one and a half.
    pub has_decimal_commas: bool,
    /// A heap of 0 would change the game.
    pub needs_zeros: bool,
    /// The file is one column under the heading of one heap, so `1 500` is never two.
    pub is_one_heap: bool,
    /// Some row has begun with the number of a list item.
    pub is_listed: bool,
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
        Loose {
            trusted: None,
            has_decimal_commas: false,
            needs_zeros: rules.visible().empty_heaps || rules.keeps_places(),
            is_one_heap: false,
            is_listed: false,
        }
    }

    /// Whether a row like `1,500` or `1 500` is several heaps. The second is usual for two heaps,
    /// so it needs no earlier row like it, unless the file `seems_one_column`.
    fn parts_heaps(&self, separator: u8, seems_one_column: bool) -> bool {
        match (self.trusted, separator) {
            (Some(trusted), _) if trusted == separator => true,
            (Some(trusted), b' ') => trusted == b',',
            (None, b' ') => !seems_one_column && !self.has_decimal_commas,
            _ => false,
        }
    }

    pub fn read(
        &mut self,
        row: &str,
        seems_one_column: bool,
        records: &mut Records,
        heaps: &mut Vec<Int>,
        budget: &Budget,
    ) -> Result<(), Error> {
        let listed = after_list_number(row);
        let text = listed.unwrap_or(row).trim_matches(|c| is_blank(c) || c == ';');
        check_unrounded(text)?;
        if breaks_off(text) {
            return Err(open_bracket_error());
        }
        let separator =
            *b";,\t".iter().find(|mark| text.as_bytes().contains(mark)).unwrap_or(&b' ');
        if is_grouped(text) && !self.parts_heaps(separator, seems_one_column) {
            let number = trimmed(text);
            let hint = phrase!("hint-grouped-row", hint = thousands_hint(number));
            return Err(thousands_error(number).hint(hint));
        }
        // `2,5E+12` is one number with a decimal comma, unless earlier rows part heaps by commas.
        let is_scientific = self.trusted != Some(b',') && text.contains("E+");
        if (self.has_decimal_commas || is_scientific) && is_shaped_like_decimal(text) {
            return Err(decimal_error(text));
        }
        if separator == b'\t' {
            check_tabs_alone(text)?;
        }
        let cells = match separator {
            b';' => records.cells(text, b';'),
            // The comma in `max(3, 4)` or `[3, 4]*2` parts no cells.
            _ if (text.contains('(') && text.contains(char::is_alphabetic)
                || text.contains(']'))
                && tokens(text).any(|token| token.contains(',')) =>
            {
                records.cells(text, b'\n')
            }
            _ => records.cells(text, b','),
        };
        let expected = Expected {
            has_decimal_commas: separator == b';',
            needs_zeros: self.needs_zeros,
            has_headings: false,
        };
        parse_cells(cells.iter(), expected, heaps, budget)?;

        self.is_listed |= listed.is_some();
        if heaps.len() > 1 && !self.is_one_heap {
            self.has_decimal_commas |= b";\t".contains(&separator);
            let may_be_decimal = separator == b',' && self.has_decimal_commas;
            self.trusted = if may_be_decimal { None } else { Some(separator) };
        }
        Ok(())
    }
}

/// Refuses a row whose numbers are parted by both tabs and spaces. It may be a label and a
/// position, or have grouped thousands.
fn check_tabs_alone(row: &str) -> Result<(), Error> {
    match row.split('\t').find(|cell| tokens(cell).nth(1).is_some()) {
        Some(cell) if is_grouped(cell) => Err(thousands_error(trimmed(cell))),
        Some(_) => Err(two_separators_error()),
        None => Ok(()),
    }
}
