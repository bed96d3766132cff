//! One number as people type it: digits, `1e18`, or an expression without names.

use std::str::FromStr;

use crate::int::MAX_DIGITS;
use crate::rules::lexer::{is_digits, number_too_long};
use crate::rules::number::Fault;
use crate::rules::parser;
use crate::{Error, Int, join, phrase};

/// The dashes that the rules read as a minus.
pub(super) const DASHES: [char; 6] = ['-', '–', '—', '−', '‑', '‐'];
/// The longest expression. It is evaluated before any budget applies, so its cost must be limited.
const MAX_BYTES: usize = 6 * MAX_DIGITS;
/// The most characters other than digits in an expression, for the same reason.
const MAX_SIGNS: usize = 1000;

impl FromStr for Int {
    type Err = Error;

    /// Reads `12`, `1_000`, `1e18`, or an expression without names, such as `(3^20-1)/2`.
    fn from_str(text: &str) -> Result<Int, Error> {
        if let Ok(small) = text.parse() {
            return Ok(Int::small(small));
        }
        if let Some(digits) = from_full_width(text) {
            return digits.parse();
        }
        if text.len() > MAX_BYTES {
            return Err(number_too_long());
        }
        if text.chars().filter(|&c| !is_plain_digit(c)).count() > MAX_SIGNS {
            return Err(Error::new(phrase!("error-long-expression", limit = MAX_SIGNS)));
        }
        evaluate(text).map_err(|error| error.at(0..text.len()).within(text))
    }
}

/// The ASCII digits for a text of nothing but full-width ones, which East Asian keyboards type.
fn from_full_width(text: &str) -> Option<String> {
    if text.is_empty() {
        return None;
    }
    let ascii =
        |c: char| ('０'..='９').zip('0'..='9').find(|&(wide, _)| wide == c).map(|(_, digit)| digit);
    text.chars().map(ascii).collect()
}

/// Evaluates an expression without names, unless it looks more like a list, a range or a fraction.
fn evaluate(text: &str) -> Result<Int, Error> {
    let not_a_number =
        || Error::new(phrase!("error-not-a-number", found = text)).hint(phrase!("hint-heap"));
    // The rules' parser would accept two things that are no heap: a number in words, which in a
    // file is a heading, and a comment after `#`.
    if !text.contains(|c: char| c.is_ascii_digit()) || text.contains('#') {
        return Err(not_a_number());
    }
    let expr = match parser::condition(text, &[], &[]) {
        Ok((expr, remarks)) => match remarks.doubt {
            // As in `2/3*900`, where the rules' own division would give 0.
            Some(doubt) => return Err(Error::new(doubt.cause).hint(phrase!("hint-divide-last"))),
            None => expr,
        },
        Err(error) if error.0.cause == number_too_long().0.cause => return Err(error),
        Err(error) if ["error-all-digits", "error-too-deep"].contains(&error.0.cause.id) => {
            return Err(error);
        }
        Err(_) => return whole_decimal(text).ok_or_else(not_a_number),
    };

    // In `3 +4` the sign may belong to a second heap.
    let has_loose_sign =
        text.split(' ').skip(1).any(|word| word.len() > 1 && word.starts_with('+'));
    if expr.is_logical() || has_loose_sign {
        return Err(not_a_number());
    }
    if has_dash_between_plain_numbers(text) {
        return Err(other_reading(text, not_a_number()));
    }
    match expr.evaluate_constant() {
        Some(Ok(_)) if is_slashed_list(text) => Err(other_reading(text, not_a_number())),
        Some(Ok(value)) => Ok(value),
        Some(Err(Fault::Overflow)) => Err(number_too_long()),
        _ => Err(not_a_number()),
    }
}

/// Adds how to write `3-4-5` or `3/4/5` as several heaps, and as arithmetic.
fn other_reading(text: &str, error: Error) -> Error {
    let parts = text.split(|c| c == '/' || DASHES.contains(&c)).map(str::trim);
    error.hint(phrase!("hint-list-or-arithmetic", several = join(parts, ", "), one = text))
}

fn is_plain_digit(c: char) -> bool {
    c.is_ascii_digit() || c == '_'
}

/// Whether a dash outside brackets stands between two plain numbers, as in `1-10` or `9-5-3`.
/// In `2^64-1` or `1e18-1` what stands on its left is not plain.
fn has_dash_between_plain_numbers(text: &str) -> bool {
    let is_plain = |term: &str| !term.is_empty() && term.chars().all(is_plain_digit);
    let is_sign = |c: char| c == '+' || DASHES.contains(&c);
    let text = text.replace("e+", "e").replace("E+", "e");
    let mut depth = 0;
    for (at, c) in text.char_indices() {
        depth += i32::from(c == '(') - i32::from(c == ')');
        if depth == 0 && DASHES.contains(&c) {
            let left = text[..at].rsplit(is_sign).next().unwrap_or_default();
            let right = text[at + c.len_utf8()..].split(is_sign).next().unwrap_or_default();
            if is_plain(left.trim()) && is_plain(right.trim()) {
                return true;
            }
        }
    }
    false
}

/// Whether the text is like `5/3`, `3/4/5` or `12/03/2024`. Where plain numbers do not divide
/// exactly, a fraction, a position or a date is meant.
fn is_slashed_list(text: &str) -> bool {
    let plain_number = |part: &str| if is_digits(part) { Int::from_digits(part) } else { None };
    let numbers: Option<Vec<Int>> = text.split('/').map(str::trim).map(plain_number).collect();
    let Some(numbers) = numbers else { return false };
    let mut quotient = numbers[0].clone();
    for divisor in &numbers[1..] {
        if divisor.is_zero() || !(&quotient % divisor).is_zero() {
            return true;
        }
        quotient = quotient / divisor;
    }
    false
}

/// Reads `5.0`, `5.00` and `2.5e3`. `5.000` could be five thousand, so it is not read.
fn whole_decimal(text: &str) -> Option<Int> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.')?;
    let digits = format!("{whole}{fraction}");
    let may_be_thousands = fraction.len() == 3 && mantissa == text;
    let exponent = exponent.strip_prefix('+').unwrap_or(exponent);
    if may_be_thousands || !is_digits(&digits) || !is_digits(exponent) {
        return None;
    }
    let scaled: Int = format!("{digits}e{exponent}").parse().ok()?;
    let unit = Int::small(10).pow(u32::try_from(fraction.len()).ok()?);
    (&scaled % &unit).is_zero().then(|| scaled / unit)
}
