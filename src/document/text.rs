//! A document → plain text.

use unicode_width::UnicodeWidthStr;

use super::{Block, Document};
use crate::explain::solution::aligned;

const COLUMNS: usize = 80;

/// Breaks `text` at spaces. The lines after the first are indented to match `lead`.
fn wrapped(lead: &str, text: &str) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), lead.to_owned());
    for (index, word) in text.split(' ').enumerate() {
        if index > 0 && line.width() + 1 + word.width() > COLUMNS {
            lines.push(std::mem::replace(&mut line, " ".repeat(lead.width())));
        } else if index > 0 {
            line.push(' ');
        }
        line.push_str(word);
    }
    lines.push(line);
    lines
}

fn underlined(text: &str, rule: &str) -> Vec<String> {
    let mut lines = wrapped("", text);
    lines.push(rule.repeat(text.width().min(COLUMNS)));
    lines
}

fn lines(block: &Block) -> Vec<String> {
    let indented = |lines: &[String]| lines.iter().map(|line| format!("    {line}")).collect();
    match block {
        Block::Page(title) => [vec![String::new()], underlined(title, "═")].concat(),
        Block::Heading(text) => underlined(text, "─"),
        Block::Paragraph(text) => wrapped("", text),
        Block::List(items) => items.iter().flat_map(|item| wrapped("• ", item)).collect(),
        Block::Table { head, rows } => {
            indented(&aligned(&[std::slice::from_ref(head), rows].concat()))
        }
        Block::Aligned(lines) | Block::Picture { text: lines, .. } => indented(lines),
        Block::AnswerLines(count) => vec![format!("\n{}", "_".repeat(COLUMNS)); *count],
    }
}

pub(super) fn write(document: &Document) -> String {
    let blocks = document.blocks.iter().map(lines).filter(|lines| !lines.is_empty());
    let blocks = std::iter::once(underlined(&document.title, "═")).chain(blocks);
    blocks.map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}
