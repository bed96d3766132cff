//! Measures and wraps text for DejaVu Sans, without needing the font's file. The font is wide, so
//! the text also fits if a viewer substitutes another.

use unicode_width::UnicodeWidthChar;

use crate::format::Format;
use crate::{Error, join, phrase};

/// The advance widths of the printable ASCII characters, in hundredths of the font size.
const ASCII_WIDTHS: [u8; 95] = [
    32, 40, 46, 84, 64, 95, 78, 27, 39, 39, 50, 84, 32, 36, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64,
    64, 64, 34, 34, 84, 84, 84, 53, 100, 68, 69, 70, 77, 63, 58, 77, 75, 29, 29, 66, 56, 86, 75,
    79, 60, 79, 69, 63, 61, 73, 68, 99, 69, 61, 69, 39, 34, 39, 84, 50, 50, 61, 63, 55, 63, 62, 35,
    63, 63, 28, 28, 58, 28, 97, 63, 61, 63, 63, 41, 52, 39, 63, 59, 82, 59, 59, 52, 64, 34, 64, 84,
];
/// Bold text is about this much wider.
const BOLD: f64 = 1.15;
/// A position is kept on one line for this many characters after its bracket.
const LONGEST_POSITION: usize = 23;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Font {
    pub size: f64,
    pub bold: bool,
}

/// The width of a character, in hundredths of the font size. It is exact for ASCII, and errs on the
/// wide side for the rest.
fn advance(character: char) -> u8 {
    match character {
        ' '..='~' => ASCII_WIDTHS[character as usize - 32],
        'ł' => 30,
        'ą' | 'ć' | 'ę' | 'ń' | 'ó' | 'ś' | 'ź' | 'ż' => 63,
        'ж' | 'ш' | 'щ' | 'ы' | 'ю' | 'ф' | 'м' => 94,
        'а'..='я' => 66,
        '−' | '×' | '÷' | '→' => 84,
        // Go by the columns that the character takes in a terminal.
        _ => match character.width() {
            None | Some(0) => 0,
            Some(1) => 100,
            Some(_) => 125,
        },
    }
}

/// Splits `text` at spaces, but keeps a short position such as `(3, 5)` together.
fn words(text: &str) -> impl Iterator<Item = &str> {
    // The characters since an opening bracket, for as long as they could be a short position.
    let mut since_bracket = None;
    let mut previous = ' ';
    text.split(move |character: char| {
        since_bracket = match (character, since_bracket) {
            ('(', _) => Some(0),
            ('0'..='9' | ',' | ' ', Some(length)) if length < LONGEST_POSITION => Some(length + 1),
            _ => None,
        };
        let is_inside_position = previous == ',' && since_bracket.is_some();
        previous = character;
        character == ' ' && !is_inside_position
    })
}

impl Font {
    fn character_width(self, character: char) -> f64 {
        f64::from(advance(character)) / 100.0 * self.size * if self.bold { BOLD } else { 1.0 }
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|character| self.character_width(character)).sum()
    }

    /// Breaks `text` at spaces, and inside any word that is longer than a line. A short position,
    /// such as `(3, 5)`, is one word.
    pub fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let mut lines = Vec::new();
        let mut line = String::new();
        let mut used = 0.0;
        for word in words(text) {
            // The first character needs room for its whole word, and each later one only for
            // itself.
            let mut needed = self.width(word);
            for character in word.chars() {
                if !line.is_empty() && used + needed.max(self.character_width(character)) > width {
                    lines.push(line.trim_end().to_owned());
                    line = String::new();
                    used = 0.0;
                }
                line.push(character);
                used += self.character_width(character);
                needed = 0.0;
            }
            line.push(' ');
            used += self.character_width(' ');
        }
        lines.push(line.trim_end().to_owned());
        lines
    }
}

/// Fails if `text` has letters that the font of `format` `lacks`. The error names each of them.
pub(super) fn check_letters(
    text: &str,
    format: Format,
    lacks: fn(char) -> bool,
) -> Result<(), Error> {
    let mut missing = Vec::new();
    for letter in text.chars().filter(|&letter| lacks(letter)) {
        if !missing.contains(&letter) {
            missing.push(letter);
        }
    }
    if missing.is_empty() {
        return Ok(());
    }
    let visibly = |letter: char| match letter.width() {
        Some(1..) if !letter.is_whitespace() => letter.to_string(),
        _ => format!("<U+{:04X}>", u32::from(letter)),
    };
    let letters = join(missing.into_iter().map(visibly), "");
    let cause = phrase!("error-letters", format = format.ending(), letters = letters);
    Err(Error::new(cause).hint(phrase!("hint-letters")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_position_is_not_broken_across_lines() {
        let font = Font { size: 13.0, bold: false };
        let wrap = |text| font.wrap(text, font.width("leaves (3, 5"));
        assert_eq!(wrap("leaves (3, 5, 7)"), ["leaves", "(3, 5, 7)"]);
        assert_eq!(wrap("leaves (a, b, c)")[0], "leaves (a,");
    }
}
