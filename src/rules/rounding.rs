//! Spots numbers that a spreadsheet, or a program's floating point, has rounded. A heap that has
//! lost digits would get a confident answer to the wrong question.

use crate::{Error, phrase};

/// Floating point holds every whole number of up to this many digits.
const EXACT_DIGITS: usize = 15;

fn trailing_digits(text: &str) -> &str {
    &text[text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..]
}

/// Each number like `1.23457E+17` or `1,23457e+017` in `text` that has probably lost digits.
///
/// Programs write the `+` and people do not, so only numbers with a `+` are suspect. One as round
/// as `1.5E+18` or `1.00E+06` is taken to be exact, but `1.20E+07` has the two places to which a
/// spreadsheet rounds.
pub(crate) fn rounded_numbers(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices('+').filter_map(|(plus, _)| rounded_number_at(text, plus))
}

/// The number whose exponent has its `+` at byte `plus`, if it has probably lost digits.
fn rounded_number_at(text: &str, plus: usize) -> Option<&str> {
    let mantissa = text[..plus].strip_suffix(['E', 'e'])?;
    let fraction = trailing_digits(mantissa);
    let before_point = mantissa[..mantissa.len() - fraction.len()].strip_suffix(['.', ','])?;
    if trailing_digits(before_point).len() != 1 {
        return None;
    }
    let after_plus = &text[plus + 1..];
    let exponent = &after_plus[..after_plus.bytes().take_while(u8::is_ascii_digit).count()];

    let digits = exponent.parse::<usize>().ok()?.saturating_add(1);
    let written = 1 + fraction.len();
    let significant = 1 + fraction.trim_end_matches('0').len();
    let is_cut_for_display = written < digits && written >= 3 && significant >= 2;
    let is_beyond_floats = digits > EXACT_DIGITS && significant >= 3;
    if !is_cut_for_display && !is_beyond_floats {
        return None;
    }
    Some(&text[before_point.len() - 1..plus + 1 + exponent.len()])
}

/// Refuses a rounded number, and shows how to write it if it is meant exactly.
pub(crate) fn rounded_error(number: &str) -> Error {
    let exact = number.replace(',', ".").replace('+', "").to_lowercase();
    Error::new(phrase!("error-rounded", found = number)).hint(phrase!("hint-rounded", text = exact))
}
