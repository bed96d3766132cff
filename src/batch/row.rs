//! Cells → the heaps of one position. What could be read in two ways is refused.

use crate::rules::heaps::{
    NARROW_SPACES, append_repeat, check_heaps, check_one_position, check_ungrouped, count_items,
    is_repeat, items, parse_heap, thousands_error,
};
use crate::rules::lexer::{is_blank, is_digits, is_shaped_like_thousands};
use crate::rules::rounding::{rounded_error, rounded_numbers};
use crate::rules::syntax::MAX_HEAPS;
use crate::{Budget, Error, Int, Lease, phrase};

/// A row whose numbers take more bytes than this is read under the budget.
const LONG_ROW: usize = 1 << 20;
const QUOTES: [char; 7] = ['"', '\'', '“', '”', '„', '‘', '’'];
pub(super) const BRACKETS: [char; 6] = ['(', ')', '[', ']', '{', '}'];

pub(super) fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|c| is_blank(c) || QUOTES.contains(&c))
}

/// The numbers in a text, or the words that stand in their place.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    items(text).map(trimmed).filter(|token| !token.is_empty())
}

/// A Markdown fence, as around rows pasted from a chat, counts as an empty row.
pub(super) fn is_empty(row: &str) -> bool {
    let is_fence = |after: &str| after.trim_end().bytes().all(|byte| byte.is_ascii_alphabetic());
    tokens(row).next().is_none() || row.strip_prefix("```").is_some_and(is_fence)
}

/// Whether the cell begins with a number, even one that is no heap.
pub(super) fn is_numeric(cell: &str) -> bool {
    tokens(cell).next().is_some_and(|token| {
        let has_digit = token.contains(char::is_numeric);
        let is_mark = |c| c == '.' || QUOTES.contains(&c) || NARROW_SPACES.contains(&c);
        has_digit && (token.parse::<f64>().is_ok() || token.parse::<Int>().is_ok())
            || is_repeat(token)
            || is_shaped_like_thousands(&token.replace(is_mark, ","))
    })
}

/// Whether the row could be a title or a header: no cell of it begins with a number, nor with what
/// may be a position in a form that is not read.
pub(super) fn is_title(row: &str) -> bool {
    let is_data =
        |cell: &str| is_numeric(cell) || tokens(cell).next().is_some_and(is_run_of_numbers);
    // As in `5L,3L` or `10⁹ 2²`.
    let is_marked_number = |token: &str| {
        token.starts_with(|c: char| c.is_ascii_digit()) && !has_word(token) && !is_date(token)
    };
    if tokens(row).all(is_marked_number) {
        return false;
    }
    // Between separators, `heap 1` is one cell, and it is not a number.
    if row.contains([',', ';', '\t']) {
        return !row.split([',', ';', '\t']).any(|cell| is_data(cell) || is_missing_value(cell));
    }
    if tokens(row).all(is_missing_value) {
        return false;
    }
    let is_lone_number = tokens(row).nth(1).is_none()
        && tokens(row)
            .all(|token| token.starts_with(|c: char| c.is_ascii_digit()) && !is_date(token));
    !is_lone_number && !tokens(row).any(is_data)
}

/// Whether the cell is what a program writes in place of a number, such as `NaN` or `#DIV/0!`.
fn is_missing_value(cell: &str) -> bool {
    let word = trimmed(cell).to_lowercase();
    ["nan", "na", "n/a", "#n/a", "null", "none", "inf", "infinity"].contains(&word.as_str())
        || word.starts_with('#') && word.ends_with(['!', '?']) && !word.contains(' ')
}

/// Whether the token is like `3-4-5`, `3x4`, `3|4` or `a=3`.
fn is_run_of_numbers(token: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_assigned =
        token.split_once('=').is_some_and(|(_, value)| trimmed(value).starts_with(is_digit));
    is_assigned
        || digit_runs(token).nth(1).is_some()
            && !has_word(token)
            && !is_date(token)
            && !token.starts_with(char::is_alphabetic)
}

fn has_word(token: &str) -> bool {
    token.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 1)
}

fn digit_runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty())
}

/// Whether the token is like `2024-03-12`, `12.03.2024` or `09:30:00`, as in a title.
fn is_date(token: &str) -> bool {
    let lengths: Vec<usize> = digit_runs(token).map(str::len).take(4).collect();
    match lengths[..] {
        [4, 2, 2, ..] | [1 | 2, 1 | 2, 4] => true,
        [1 | 2, 2] | [1 | 2, 2, 2] => token.contains(':'),
        _ => false,
    }
}

/// Whether the cell is like `1,5` or `1,00E+06`.
pub(super) fn is_shaped_like_decimal(cell: &str) -> bool {
    let mantissa = trimmed(cell).split_once("E+").map_or(trimmed(cell), |(mantissa, _)| mantissa);
    let is_one_cell = tokens(cell).nth(2).is_none();
    is_one_cell && mantissa.split_once(',').is_some_and(|(a, b)| is_digits(a) && is_digits(b))
}

/// Whether the text is like `1,500` or `1 500`.
pub(super) fn is_grouped(text: &str) -> bool {
    is_shaped_like_thousands(&trimmed(text).replace(' ', ","))
}

pub(super) fn open_bracket_error() -> Error {
    Error::new(phrase!("error-open-bracket")).hint(phrase!("hint-one-position"))
}

pub(super) fn empty_cell_error() -> Error {
    Error::new(phrase!("error-empty-cell")).hint(phrase!("hint-empty-cell"))
}

pub(super) fn two_separators_error() -> Error {
    Error::new(phrase!("error-two-separators")).hint(phrase!("hint-one-separator"))
}

pub(super) fn decimal_error(cell: &str) -> Error {
    let found = trimmed(cell);
    let one = found.replace(',', ".");
    let two = found.replace(',', " ");
    let hint = match one.parse::<Int>() {
        Ok(_) => phrase!("hint-thousands", one = one, several = two),
        Err(_) => phrase!("hint-decimal-comma", text = two),
    };
    Error::new(phrase!("error-decimal-comma", found = found)).hint(hint)
}

/// Reads heaps one by one, and holds the memory of long ones.
pub(super) struct Numbers {
    budget: Budget,
    lease: Lease,
    spilled: usize,
}

impl Numbers {
    pub fn new(budget: &Budget) -> Numbers {
        Numbers { budget: budget.clone(), lease: budget.lease(), spilled: 0 }
    }

    pub fn read(&mut self, token: &str) -> Result<Int, Error> {
        check_unrounded(token)?;
        let heap = parse_heap(token)?;
        // Seven bytes of text, `1e9999 `, are four kilobytes of number.
        self.hold(heap.spilled_bytes())?;
        Ok(heap)
    }

    /// Appends the heaps of a token such as `[1e9]*6`.
    fn read_repeat(&mut self, token: &str, heaps: &mut Vec<Int>) -> Result<(), Error> {
        self.hold(count_items(token).min(MAX_HEAPS) * size_of::<Int>())?;
        let before = heaps.len();
        append_repeat(token, heaps)?;
        self.hold(heaps[before..].iter().map(Int::spilled_bytes).sum())
    }

    fn hold(&mut self, bytes: usize) -> Result<(), Error> {
        self.spilled += bytes;
        if self.spilled > LONG_ROW {
            self.budget.check().and_then(|()| self.lease.cover(2 * self.spilled))?;
        }
        Ok(())
    }
}

/// What is known of a row's cells before they are read.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    /// The file's form makes `1,5` one number rather than two.
    pub has_decimal_commas: bool,
    /// A heap of 0 would change the game, so an empty cell cannot be passed over.
    pub needs_zeros: bool,
    /// Each cell has its place under a heading, so even the first cannot be passed over.
    pub has_headings: bool,
}

/// A position is a heap a cell, or all its heaps in one cell. Anything between has two separators,
/// and one of them may be a decimal comma, a thousands mark or the end of a position.
pub(super) fn parse_cells<'a>(
    cells: impl Iterator<Item = &'a str> + Clone,
    expected: Expected,
    heaps: &mut Vec<Int>,
    budget: &Budget,
) -> Result<(), Error> {
    check_one_position(cells.clone())?;
    let are_several = cells.clone().filter(|cell| tokens(cell).next().is_some()).nth(1).is_some();
    let mut numbers = Numbers::new(budget);
    let mut has_gap = false;
    let mut last = "";
    for cell in cells {
        if tokens(cell).nth(1).is_some() {
            check_crowded(cell, are_several, expected)?;
        }
        let before = heaps.len();
        for token in tokens(cell).take(MAX_HEAPS + 1 - before) {
            check_ungrouped(last, token)?;
            if is_repeat(token) {
                numbers.read_repeat(token, heaps)?;
            } else {
                heaps.push(numbers.read(token)?);
            }
            last = token;
        }
        if expected.needs_zeros && has_gap && heaps.len() > before {
            return Err(empty_cell_error());
        }
        has_gap = heaps.len() == before && (before > 0 || expected.has_headings);
    }
    if heaps.is_empty() && is_repeat(last) {
        return Err(Error::new(phrase!("error-no-heaps")));
    }
    check_heaps(heaps)
}

/// Refuses a cell of several numbers, unless it is plainly a whole position.
fn check_crowded(cell: &str, has_neighbours: bool, expected: Expected) -> Result<(), Error> {
    check_unrounded(cell)?;
    let is_one_number = has_neighbours || expected.has_decimal_commas;
    if is_grouped(cell) && (is_one_number || cell.contains(',')) {
        Err(thousands_error(trimmed(cell)))
    } else if is_one_number && is_shaped_like_decimal(cell) {
        Err(decimal_error(cell))
    } else if has_neighbours {
        // A stray word is the likelier cause, and the clearer one.
        for token in tokens(cell).filter(|token| !is_repeat(token)) {
            parse_heap(token)?;
        }
        Err(two_separators_error())
    } else {
        Ok(())
    }
}

pub(super) fn check_unrounded(text: &str) -> Result<(), Error> {
    match rounded_numbers(text).next() {
        Some(number) => Err(rounded_error(number)),
        None => Ok(()),
    }
}
