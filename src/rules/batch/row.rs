//! One row of a batch file, as people and spreadsheets save it.

use crate::error::Setback;
use crate::phrase::phrase;
use crate::rules::heaps::{
    MAX_HEAPS, check_heaps, is_shaped_like_thousands, parse_heap, thousands_error,
};
use crate::rules::lexer::is_blank;
use crate::{Budget, Error, Int};

/// A row whose numbers take more bytes than this is read under the budget.
const LONG_ROW: usize = 1 << 20;
const DELIMITERS: [char; 3] = [',', ';', '\t'];
const QUOTES: [char; 7] = ['"', '\'', '“', '”', '„', '‘', '’'];

/// Reads the row's heaps into `heaps`; an empty row leaves it empty. With `strict_cells`, an empty
/// cell between two heaps is refused, as a heap of 0 there would change the game.
#[inline]
pub(super) fn parse_row(
    row: &[u8],
    strict_cells: bool,
    heaps: &mut Vec<Int>,
    budget: &Budget,
) -> Result<(), Setback> {
    heaps.clear();
    if parse_plain(row, heaps).is_some() {
        return Ok(());
    }
    heaps.clear();
    parse_any(&String::from_utf8_lossy(row), strict_cells, heaps, budget)
}

/// Reads the usual row: short numbers with no leading zero, and one separator, the same each time.
#[inline]
fn parse_plain(row: &[u8], heaps: &mut Vec<Int>) -> Option<()> {
    let (mut at, mut separator) = (0, None);
    loop {
        let (start, mut value) = (at, 0i64);
        while let Some(eight) = row.get(at..at + 8).and_then(eight_digits) {
            (value, at) = (value.checked_mul(100_000_000)?.checked_add(eight)?, at + 8);
        }
        while let Some(digit @ b'0'..=b'9') = row.get(at) {
            (value, at) = (value.checked_mul(10)?.checked_add((digit - b'0').into())?, at + 1);
        }
        if at == start || row[start] == b'0' && at > start + 1 || heaps.len() == MAX_HEAPS {
            return None;
        }
        heaps.push(Int::small(value));
        match row.get(at) {
            None => return Some(()),
            Some(next @ (b' ' | b',' | b';' | b'\t')) if *separator.get_or_insert(next) == next => {
                at += 1
            }
            Some(_) => return None,
        }
    }
}

/// Converts eight ASCII digits at once, by pairs, fours and then all.
#[inline]
fn eight_digits(bytes: &[u8]) -> Option<i64> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(bytes.try_into().ok()?) ^ (EACH * 0x30);
    if (digits | digits.wrapping_add(EACH * 6)) & (EACH * 0xF0) != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some(((fours & 0xFFFF) * 10_000 + (fours >> 32)) as i64)
}

pub(super) fn is_padding(c: char) -> bool {
    is_blank(c) || QUOTES.contains(&c) || "()[]{}".contains(c)
}

/// A no-break space between digits groups them; it does not part two heaps.
fn tokens(cell: &str) -> impl Iterator<Item = &str> {
    let parts = cell
        .split(|c| is_padding(c) && !matches!(c, '\u{a0}' | '\u{202f}') || DELIMITERS.contains(&c));
    parts.map(|part| part.trim_matches(is_blank)).filter(|part| !part.is_empty())
}

/// A number with its thousands grouped, which would be misread as several heaps.
fn grouped_number(row: &str) -> Option<&str> {
    let has = |marks: &[char]| {
        row.trim_matches(|c| is_blank(c) || DELIMITERS.contains(&c)).contains(marks)
    };
    // Among commas alone, `12,345` is two heaps, but no heap is written `000`.
    let by_comma =
        row.split(|c| is_padding(c) || c == ';').map(|part| part.trim_matches(',')).find(|&part| {
            let is_set_apart = tokens(row).count() > tokens(part).count() || row.contains(QUOTES);
            is_shaped_like_thousands(part) && (is_set_apart || part.contains(",0"))
        });
    let by_space = row.split(DELIMITERS).map(|cell| cell.trim_matches(is_padding)).find(|cell| {
        cell.contains(' ')
            && is_shaped_like_thousands(&cell.replace(' ', ","))
            && (has(&DELIMITERS) || cell.contains(" 0"))
    });
    by_comma.or(by_space)
}

/// Whether the text is like `1.23457E+17`: the six digits that a spreadsheet keeps of a long number.
fn is_rounded(token: &str) -> bool {
    let parts = token.split_once("E+").and_then(|(mantissa, _)| mantissa.split_once('.'));
    parts.is_some_and(|(_, fraction)| fraction.len() == 5 && fraction != "00000")
}

fn parse_any(
    row: &str,
    strict_cells: bool,
    heaps: &mut Vec<Int>,
    budget: &Budget,
) -> Result<(), Setback> {
    if is_empty(row) {
        return Ok(());
    }
    // No one groups digits in a row of thousands of heaps, and looking would be slow.
    if let Some(number) = Some(row).filter(|row| row.len() < 4096).and_then(grouped_number) {
        return Err(thousands_error(number).into());
    }
    let (mut gap, mut spilled, mut lease) = (false, 0, budget.lease());
    for cell in row.split(DELIMITERS) {
        let before = heaps.len();
        for token in tokens(cell).take(MAX_HEAPS + 1 - before) {
            let heap = parse_heap(token)?;
            if heap >= 100_000_000_000 && is_rounded(token) {
                let hint = phrase!("hint-rounded", text = token.replace("E+", "e"));
                return Err(Error::new(phrase!("error-rounded", found = token)).hint(hint).into());
            }
            // Seven bytes of text, `1e9999 `, are four kilobytes of number.
            spilled += heap.spilled_bytes();
            if spilled > LONG_ROW {
                budget.check().and_then(|()| lease.cover(2 * spilled))?;
            }
            heaps.push(heap);
        }
        if strict_cells && gap && heaps.len() > before {
            return Err(Error::new(phrase!("error-empty-cell"))
                .hint(phrase!("hint-empty-cell"))
                .into());
        }
        gap = before > 0 && heaps.len() == before && !row.contains(", ") && !row.contains("\t\t");
    }
    Ok(check_heaps(heaps)?)
}

/// A Markdown fence, as around rows pasted from a chat, counts as an empty row.
pub(super) fn is_empty(row: &str) -> bool {
    let is_fence = |after: &str| after.trim_end().bytes().all(|byte| byte.is_ascii_alphabetic());
    tokens(row).next().is_none() || row.strip_prefix("```").is_some_and(is_fence)
}

/// Whether the row could be a title or a header: none of its cells is a number.
pub(super) fn has_no_number(row: &str) -> bool {
    let is_number = |token: &str| {
        let has_digit = token.contains(char::is_numeric);
        has_digit && (token.parse::<f64>().is_ok() || token.parse::<Int>().is_ok())
    };
    // Between delimiters, `heap 1` is one cell, and it is not a number.
    match row.contains(DELIMITERS) {
        true => !row.split(DELIMITERS).any(|cell| tokens(cell).next().is_some_and(is_number)),
        false => !tokens(row).any(is_number),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_reader_agrees_with_the_general_one() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut read_quickly = 0;
        for _ in 0..20_000 {
            let alphabet = b"01234567891234567891234567890123456789 ,;\t:/";
            let row: String = (0..random.usize(1..30))
                .map(|_| alphabet[random.usize(..alphabet.len())] as char)
                .collect();
            let (mut quick, mut general) = (Vec::new(), Vec::new());
            if parse_plain(row.as_bytes(), &mut quick).is_some() {
                read_quickly += 1;
                assert_eq!(
                    parse_any(&row, true, &mut general, &Budget::default()),
                    Ok(()),
                    "{row:?}"
                );
                assert_eq!(quick, general, "{row:?}");
            }
        }
        assert!(read_quickly > 1000);
    }
}
