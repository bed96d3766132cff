//! Numbers that a spreadsheet, or a program's floating point, has rounded.

use crate::{Error, phrase};

/// Floating point holds every whole number of up to this many digits.
const EXACT_DIGITS: usize = 15;

fn trailing_digits(text: &str) -> &str {
    &text[text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..]
}

/// Each number like `1.23457E+17` or `1,23457e+017` in `text` that has probably lost digits.
/// Programs write the `+` and people do not. One as round as `1.5E+18` or `1.00E+06` is taken at its
/// word, but `1.20E+07` has the two places to which a spreadsheet rounds.
pub(crate) fn rounded_numbers(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices('+').filter_map(|(plus, _)| {
        let mantissa = text[..plus].strip_suffix(['E', 'e'])?;
        let fraction = trailing_digits(mantissa);
        let before = mantissa[..mantissa.len() - fraction.len()].strip_suffix(['.', ','])?;
        let after = &text[plus + 1..];
        let exponent = &after[..after.bytes().take_while(u8::is_ascii_digit).count()];
        let digits = exponent.parse::<usize>().ok()?.saturating_add(1);
        let written = 1 + fraction.len();
        let significant = 1 + fraction.trim_end_matches('0').len();
        let is_cut = written < digits && written >= 3 && significant >= 2;
        let is_inexact = digits > EXACT_DIGITS && significant >= 3;
        let is_rounded = trailing_digits(before).len() == 1 && (is_cut || is_inexact);
        is_rounded.then(|| &text[before.len() - 1..plus + 1 + exponent.len()])
    })
}

pub(crate) fn rounded_error(number: &str) -> Error {
    let exact = number.replace(',', ".").replace('+', "").to_lowercase();
    Error::new(phrase!("error-rounded", found = number)).hint(phrase!("hint-rounded", text = exact))
}
