//! Helpers for plain text: wrapping it, aligning it in columns, and shortening it.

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

/// Lays out rows of cells as lines. Each column is as wide as its widest cell, and two spaces
/// separate the columns.
pub(crate) fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let column_count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut widths = vec![0; column_count];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().max(*width);
        }
    }
    let mut lines = Vec::new();
    for row in rows {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(&widths) {
            line.push_str(cell);
            line.push_str(&" ".repeat(width + 2 - cell.width()));
        }
        lines.push(line.trim_end().to_owned());
    }
    lines
}

/// The first `most` items with `separator` between them, and an ellipsis if there are more.
pub(super) fn first_of(
    mut items: impl Iterator<Item = impl ToString>,
    most: usize,
    separator: &str,
) -> String {
    let mut texts: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    if items.next().is_some() {
        texts.push("…".to_owned());
    }
    texts.join(separator)
}

/// Replaces each number in `text` that has more than `most` digits with `shorten(digits)`.
pub(crate) fn shorten_numbers(text: &str, most: usize, shorten: impl Fn(&str) -> String) -> String {
    let mut short = String::new();
    for piece in text.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let digit_count = piece.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, rest) = piece.split_at(digit_count);
        if digit_count > most {
            short.push_str(&shorten(digits));
        } else {
            short.push_str(digits);
        }
        short.push_str(rest);
    }
    short
}
