//! Splits a text into tokens. All the ways to type one symbol, such as `<=` and `≤`, become one
//! token.

use std::ops::Range;

use super::syntax::{Arithmetic, Comparison};
use super::vocabulary::folded;
use crate::int::MAX_DIGITS;
use crate::{Error, Int, phrase};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number(Int),
    /// Digits around a point: an octal code such as `0.77`, or a fraction typed by mistake.
    Decimal,
    /// A word, in lower case.
    Word(String),
    Arithmetic(Arithmetic),
    Comparison(Comparison),
    Power,
    Arrow,
    Dots,
    /// A semicolon or a new line.
    Break,
    /// Punctuation, or a character that has no meaning.
    Mark(char),
    End,
}

/// A token and the bytes of the text that it came from.
#[derive(Clone, Debug)]
pub(super) struct Spanned {
    pub token: Token,
    pub span: Range<usize>,
    /// The token's text in lower case and without diacritics, as the vocabulary compares it.
    pub folded: String,
}

/// The ways to type the dots of a range.
const DOTS: &[&str] = &["...", "..=", "..", "…"];

/// The spellings of each symbol. The first that fits is read, so longer ones stand before their
/// prefixes.
const SYMBOLS: &[(&[&str], Token)] = &[
    (&["->", "–>", "—>", "−>", "→"], Token::Arrow),
    (DOTS, Token::Dots),
    (&["**", "^"], Token::Power),
    (&["!=", "<>", "≠"], Token::Comparison(Comparison::Unequal)),
    (&["<=", "≤", "⩽"], Token::Comparison(Comparison::AtMost)),
    (&[">=", "≥", "⩾"], Token::Comparison(Comparison::AtLeast)),
    (&["==", "="], Token::Comparison(Comparison::Equal)),
    (&["<"], Token::Comparison(Comparison::Less)),
    (&[">"], Token::Comparison(Comparison::Greater)),
    (&["+"], Token::Arithmetic(Arithmetic::Plus)),
    (&["-", "–", "—", "−", "‑", "‐"], Token::Arithmetic(Arithmetic::Minus)),
    (&["*", "×", "·"], Token::Arithmetic(Arithmetic::Times)),
    (&["//", "/", "÷"], Token::Arithmetic(Arithmetic::Over)),
    (&["%"], Token::Arithmetic(Arithmetic::Modulo)),
    (&[";", "\n", "\r", "\u{2028}", "\u{85}"], Token::Break),
];

/// Spaces, and the invisible characters that editors and web pages leave behind.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Cuts a range such as `2..9` at its dots, however they are typed.
pub(super) fn split_at_dots(text: &str) -> Option<(&str, &str)> {
    DOTS.iter().find_map(|dots| text.split_once(dots))
}

/// Whether the text looks like `1,000` or `12,345,678`.
pub(crate) fn is_shaped_like_thousands(text: &str) -> bool {
    text.split_once(',').is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && is_digits(first)
            && rest.split(',').all(|group| group.len() == 3 && is_digits(group))
    })
}

/// The tokens of `text`, closed by [`Token::End`].
pub(super) fn tokenize(text: &str) -> Result<Vec<Spanned>, Error> {
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let (token, length) = if first == '#' {
            (None, rest.find(['\n', '\r']).unwrap_or(rest.len()))
        } else if let Some((token, length)) = symbol(rest) {
            (Some(token), length)
        } else if is_blank(first) {
            (None, first.len_utf8())
        } else if let Some(length) = decimal_length(rest) {
            (Some(Token::Decimal), length)
        } else if first.is_ascii_digit() {
            let (number, length) = number(rest);
            let too_long = || number_too_long().at(start..start + length);
            (Some(Token::Number(number.ok_or_else(too_long)?)), length)
        } else if first.is_alphabetic() {
            let length = word_length(rest);
            (Some(Token::Word(rest[..length].to_lowercase())), length)
        } else {
            (Some(Token::Mark(first)), first.len_utf8())
        };
        if let Some(token) = token {
            let span = start..start + length;
            tokens.push(Spanned { token, span, folded: folded(&rest[..length]) });
        }
        start += length;
    }
    tokens.push(Spanned { token: Token::End, span: text.len()..text.len(), folded: String::new() });
    Ok(tokens)
}

pub(super) fn number_too_long() -> Error {
    Error::new(phrase!("error-number-too-long", limit = MAX_DIGITS))
}

/// The symbol that begins `text`, and its length in bytes.
fn symbol(text: &str) -> Option<(Token, usize)> {
    SYMBOLS.iter().find_map(|(spellings, token)| {
        let found = spellings.iter().find(|&spelling| text.starts_with(spelling))?;
        Some((token.clone(), found.len()))
    })
}

/// How many digits begin `text`.
fn digit_run(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of the [`Token::Decimal`] that begins `text`, if one does.
fn decimal_length(text: &str) -> Option<usize> {
    let whole = digit_run(text);
    let places = text[whole..].strip_prefix('.')?;
    let word = &places[..word_length(places)];
    // Letters after the point are hexadecimal digits only in what looks like a code. In
    // `take 1.Add 2` the point ends a sentence.
    let may_be_code = ["0", "4", "8"].contains(&&text[..whole]) || digit_run(places) > 0;
    let is_hexadecimal = may_be_code && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let fraction = if is_hexadecimal { word.len() } else { digit_run(places) };
    (fraction > 0).then_some(whole + 1 + fraction)
}

fn word_length(text: &str) -> usize {
    let is_accent = |c| matches!(c, '\u{300}'..='\u{36f}');
    let inside = |c: char| c.is_alphabetic() || c.is_ascii_digit() || c == '_' || is_accent(c);
    text.find(|c| !inside(c)).unwrap_or(text.len())
}

/// Reads `12`, `1_000` or `1e18`: its value, unless that is too long, and its length in bytes.
fn number(text: &str) -> (Option<Int>, usize) {
    let mut length = digit_run(text);
    while let Some(group @ 1..) = text[length..].strip_prefix('_').map(digit_run) {
        length += 1 + group;
    }
    let digits = text[..length].replace('_', "");
    let digits = digits.trim_start_matches('0');
    // The exponent, or `None` if it is too large to read.
    let mut zeros = Some(0);
    if let Some(signed) = text[length..].strip_prefix(['e', 'E']) {
        let exponent = signed.strip_prefix('+').unwrap_or(signed);
        if let run @ 1.. = digit_run(exponent) {
            zeros = exponent[..run].parse::<u32>().ok();
            length = text.len() - exponent.len() + run;
        }
    }
    let value = zeros
        .filter(|&zeros| digits.len().saturating_add(zeros as usize) <= MAX_DIGITS)
        .map(|zeros| Int::from_digits(digits).unwrap_or_default() * Int::small(10).pow(zeros));
    (value, length)
}
