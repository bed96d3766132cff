//! A lesson and the blocks of any document, as data and as plain text.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::figure::Figure;
use crate::explain::solution::aligned;
use crate::explain::text::{COLUMNS, wrapped};

#[derive(Clone, Debug)]
pub(crate) struct Lesson {
    /// Only if the user chose one.
    pub title: Option<String>,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Section {
    pub topic: Topic,
    pub heading: String,
    #[serde(serialize_with = "without_figures")]
    pub blocks: Vec<Block>,
}

fn without_figures<S: serde::Serializer>(
    blocks: &[Block],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(blocks.iter().filter(|block| !matches!(block, Block::Figure(_))))
}

/// What a section is about, in any language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Topic {
    Game,
    Over,
    Growth,
    Endings,
    Mistakes,
    Hopeless,
    Strategy,
    Speed,
    Pattern,
    Values,
    Columns,
    Endgame,
    Classes,
    Comparison,
    Search,
    Limit,
    Question,
}

/// All text is plain, and is escaped when it is written. Of the blocks that have no JSON form, a
/// lesson has only figures, and a document all but those.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Block {
    /// Running text.
    Paragraph { text: String },
    /// What is to be remembered. A document sets it in a frame.
    #[serde(rename = "paragraph")]
    Motto { text: String },
    /// Items under bullets.
    List { items: Vec<String> },
    /// Rows as long as the header.
    Table { header: Vec<String>, rows: Vec<Vec<String>> },
    /// Numbers in binary, one under another, with what their columns come to below a rule.
    Columns { places: Digits, rows: Vec<Digits>, totals: Vec<Digits> },
    /// The first of these that can be read on a page is drawn.
    #[serde(skip)]
    Figure(Vec<Figure>),
    /// Starts a new sheet of paper, under this title.
    #[serde(skip)]
    Page(String),
    #[serde(skip)]
    Heading(String),
    /// A paragraph with its number in the margin.
    #[serde(skip)]
    Numbered { number: usize, text: String },
    #[serde(skip)]
    Picture(Picture),
    /// This many ruled lines, for a pupil's answer.
    #[serde(skip)]
    AnswerLines(usize),
}

/// A finished drawing, with its size in CSS pixels.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub svg: String,
    pub size: (f64, f64),
    pub title: String,
    /// It is printed underneath.
    pub caption: Option<String>,
    /// Stands in for it in plain text.
    pub text: Vec<String>,
}

/// A row of binary columns, highest place first.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Digits {
    pub label: String,
    pub digits: Vec<u64>,
}

impl Lesson {
    /// The whole lesson, with its prose wrapped at `width`.
    pub fn text(&self, width: usize) -> String {
        let mut lines: Vec<_> =
            self.title.iter().flat_map(|title| underlined(title, "═", width)).collect();
        for Section { topic, heading, blocks } in &self.sections {
            // Every answer begins with the rules themselves.
            if *topic != Topic::Game {
                lines.extend(underlined(heading, "─", width));
            }
            for block in blocks.iter().filter(|block| !matches!(block, Block::Figure(_))) {
                lines.extend(block.lines(width));
                lines.push(String::new());
            }
        }
        lines.join("\n")
    }
}

impl Block {
    pub fn paragraph(text: String) -> Block {
        Block::Paragraph { text }
    }

    /// The block as plain text, with its prose wrapped at `width`.
    pub fn lines(&self, width: usize) -> Vec<String> {
        let indented = |lines: &[String]| lines.iter().map(|line| format!("    {line}")).collect();
        match self {
            Block::Paragraph { text } | Block::Motto { text } => wrapped("", text, width),
            Block::Numbered { number, text } => wrapped(&format!("{number}. "), text, width),
            Block::Figure(_) => Vec::new(),
            Block::List { items } => {
                items.iter().flat_map(|item| wrapped("• ", item, width)).collect()
            }
            Block::Table { header, rows } => {
                indented(&aligned(&[std::slice::from_ref(header), rows].concat()))
            }
            Block::Columns { places, rows, totals } => indented(&columns(places, rows, totals)),
            Block::Page(title) => [vec![String::new()], underlined(title, "═", width)].concat(),
            Block::Heading(text) => underlined(text, "─", width),
            Block::Picture(picture) => indented(&picture.text),
            Block::AnswerLines(count) => vec![format!("\n{}", "_".repeat(COLUMNS)); *count],
        }
    }
}

fn underlined(text: &str, rule: &str, width: usize) -> Vec<String> {
    [wrapped("", text, width), vec![rule.repeat(text.width().min(width))]].concat()
}

/// The lines of a [`Block::Columns`].
pub(crate) fn columns(places: &Digits, rows: &[Digits], totals: &[Digits]) -> Vec<String> {
    let all = || std::iter::once(places).chain(rows).chain(totals);
    let label_width = all().map(|row| row.label.width()).max().unwrap_or(0);
    let widest = |column: usize| all().map(|row| row.digits[column].to_string().len()).max();
    let widths: Vec<usize> = (0..places.digits.len()).filter_map(widest).collect();
    let line = |row: &Digits| {
        let cells = row.digits.iter().zip(&widths).map(|(digit, width)| format!(" {digit:width$}"));
        let gap = " ".repeat(label_width + 1 - row.label.width());
        format!("{}{gap}{}", row.label, cells.collect::<String>())
    };
    let mut lines: Vec<String> = all().map(line).collect();
    let rule = "─".repeat(lines[0].width());
    if !rows.is_empty() {
        lines.insert(1 + rows.len(), rule.clone());
    }
    lines.insert(1, rule);
    lines
}
