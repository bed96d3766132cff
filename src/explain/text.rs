//! Plain text for a fixed-pitch font.

use unicode_width::UnicodeWidthStr;

/// The width of a text file, and of prose on a terminal.
pub(crate) const COLUMNS: usize = 80;

/// Breaks `text` at spaces, into lines of at most `width` columns unless one word is longer. The
/// first line begins with `lead`, and the others are indented to match.
pub(crate) fn wrapped(lead: &str, text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), lead.to_owned(), lead.width());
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
