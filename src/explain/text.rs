//! Plain text, made to fit its room.

use unicode_width::UnicodeWidthStr;

/// The width of a text file, and of prose on a terminal.
pub(crate) const COLUMNS: usize = 80;

/// Breaks `text` at spaces, into lines of at most `width` columns unless one word is longer. The
/// first line begins with `lead`, and the others are indented to match.
pub(crate) fn wrapped(lead: &str, text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = lead.to_owned();
    let mut used = lead.width();
    for (index, word) in text.split(' ').enumerate() {
        if index > 0 && used + 1 + word.width() > width {
            used = lead.width();
            lines.push(std::mem::replace(&mut line, " ".repeat(used)));
        } else if index > 0 {
            line.push(' ');
            used += 1;
        }
        line.push_str(word);
        used += word.width();
    }
    lines.push(line);
    lines
}

/// The first `most` items with `separator` between them, and an ellipsis if there are more.
pub(super) fn first_of(
    mut items: impl Iterator<Item = impl ToString>,
    most: usize,
    separator: &str,
) -> String {
    let mut texts: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    texts.extend(items.next().map(|_| "…".to_owned()));
    texts.join(separator)
}

/// Puts `shorten(digits)` in the place of each number of over `most` digits.
pub(crate) fn shorten_numbers(text: &str, most: usize, shorten: impl Fn(&str) -> String) -> String {
    let mut short = String::new();
    for piece in text.split_inclusive(|c: char| !c.is_ascii_digit()) {
        match piece.split_at(piece.bytes().take_while(u8::is_ascii_digit).count()) {
            (digits, rest) if digits.len() > most => short.extend([&shorten(digits), rest]),
            _ => short.push_str(piece),
        }
    }
    short
}
