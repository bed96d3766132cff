//! Writes a document as Markdown, with its pictures as files beside it or as data URIs.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::Document;
use crate::explain::lesson::{Block, Picture, columns};

/// Escapes the characters that Markdown would read as markup.
fn escaped(text: &str) -> String {
    let text = text.trim_start();
    // `-`, `+`, `.` and `)` begin a list only as the first character that is not a digit.
    let marker = text.find(|c: char| !c.is_ascii_digit());
    let mut out = String::new();
    for (at, character) in text.char_indices() {
        let begins_list = Some(at) == marker && "-+.)".contains(character);
        if begins_list || "\\`*_[]<>&|#~$".contains(character) {
            out.push('\\');
        }
        out.push(if character.is_control() { ' ' } else { character });
    }
    out
}

fn row(cells: &[String]) -> String {
    cells.iter().map(|cell| format!("| {} ", escaped(cell))).collect::<String>() + "|\n"
}

/// The name of the file for a document's picture, counted from 1.
pub(super) fn file_name(stem: &str, number: usize) -> String {
    format!("{stem}-picture-{number}.svg")
}

/// Percent-encodes a file's name, so that none of its characters means anything in a link.
fn link(name: &str) -> String {
    let spell = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"-._".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    name.bytes().map(spell).collect()
}

/// The document as Markdown. With a `stem`, each picture is a link to its [`file_name`], and
/// without one it is embedded.
pub(super) fn write(document: &Document, stem: Option<&str>) -> String {
    let mut parts = vec![format!("# {}\n", escaped(&document.title))];
    // Embedded pictures are defined at the end, so that the source stays easy to read and edit.
    let mut pictures = Vec::new();
    let mut number = 0;
    for block in &document.blocks {
        parts.push(match block {
            Block::Page(title) => format!("---\n\n# {}\n", escaped(title)),
            Block::Heading(text) => format!("## {}\n", escaped(text)),
            Block::Paragraph { text } => escaped(text) + "\n",
            Block::Motto { text } => format!("> **{}**\n", escaped(text)),
            Block::Numbered { number, text } => format!("**{number}.** {}\n", escaped(text)),
            Block::Figure(_) => continue,
            Block::List { items } => {
                items.iter().map(|item| format!("- {}\n", escaped(item))).collect()
            }
            Block::Table { header, rows } => {
                let body: String = rows.iter().map(|cells| row(cells)).collect();
                format!("{}{}|\n{body}", row(header), "|---".repeat(header.len()))
            }
            Block::Columns { places, rows, totals } => {
                let lines = columns(places, rows, totals);
                // The fence must be longer than any run of backticks inside it.
                let longest = lines.iter().flat_map(|line| line.split(|c| c != '`')).map(str::len);
                let fence = "`".repeat(longest.max().unwrap_or(0).max(2) + 1);
                format!("{fence}\n{}\n{fence}\n", lines.join("\n"))
            }
            Block::Picture(Picture { svg, title, caption, .. }) => {
                number += 1;
                let target = match stem {
                    Some(stem) => format!("({})", link(&file_name(stem, number))),
                    None => {
                        let data = BASE64_STANDARD.encode(svg);
                        pictures.push(format!(
                            "[picture-{number}]: data:image/svg+xml;base64,{data}\n"
                        ));
                        format!("[picture-{number}]")
                    }
                };
                let mut text = format!("![{}]{target}\n", escaped(title));
                if let Some(caption) = caption {
                    text += &format!("\n*{}*\n", escaped(caption));
                }
                text
            }
            Block::AnswerLines(count) => vec!["\\_".repeat(60) + "\n"; *count].join("\n"),
        });
    }
    parts.extend(pictures);
    parts.join("\n")
}
