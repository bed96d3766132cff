//! The data of a lesson: its sections, and the blocks that every document is made of. This file
//! also writes both as plain text.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::figure::Figure;
use crate::explain::text::{COLUMNS, aligned, wrapped};
use crate::solve::argument::ArgumentKind;

/// A worked solution, as sections of text, tables and figures.
#[derive(Clone, Debug)]
pub(crate) struct Lesson {
    /// The title that the user chose, if any.
    pub title: Option<String>,
    pub sections: Vec<Section>,
    /// The kind of reason that it gives, unless that is a proof by machine.
    pub argument: Option<ArgumentKind>,
    /// Its closing rule as a rule text, if one can say it.
    pub strategy: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Section {
    pub topic: Topic,
    pub heading: String,
    #[serde(serialize_with = "without_figures")]
    pub blocks: Vec<Block>,
}

/// Leaves figures out of the JSON form of a section.
fn without_figures<S: serde::Serializer>(
    blocks: &[Block],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(blocks.iter().filter(|block| !matches!(block, Block::Figure(_))))
}

/// What a section is about. Unlike the heading, this is the same in every language, so a program
/// that reads the JSON can rely on it.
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

/// A paragraph, table or other unit of a lesson or a document. All text is plain, and is escaped
/// when it is written out.
///
/// A lesson uses the blocks that have a JSON form, and `Figure`. A document may use every block but
/// `Figure`, which has been drawn as a `Picture` by then.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Block {
    /// Running text.
    Paragraph { text: String },
    /// A rule to remember, or a final answer. A document sets it in a frame.
    #[serde(rename = "paragraph")]
    Motto { text: String },
    /// A bulleted list.
    List { items: Vec<String> },
    /// A table, in which every row has as many cells as the header.
    Table { header: Vec<String>, rows: Vec<Vec<String>> },
    /// Numbers in binary, one under another. `places` heads the columns, and `totals` sums them up
    /// below a line.
    Columns { places: Digits, rows: Vec<Digits>, totals: Vec<Digits> },
    /// Alternatives for one figure, from the best. The first that is legible gets drawn.
    #[serde(skip)]
    Figure(Vec<Figure>),
    /// Starts a new sheet of paper, under this title.
    #[serde(skip)]
    Page(String),
    /// The heading of a section.
    #[serde(skip)]
    Heading(String),
    /// A paragraph with its number in the margin.
    #[serde(skip)]
    Numbered { number: usize, text: String },
    /// A figure that has been drawn.
    #[serde(skip)]
    Picture(Picture),
    /// This many ruled lines, for a pupil's answer.
    #[serde(skip)]
    AnswerLines(usize),
}

/// A finished drawing.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub svg: String,
    /// The width and the height, in CSS pixels.
    pub size: (f64, f64),
    /// For readers who cannot see the picture.
    pub title: String,
    /// The text printed under the picture.
    pub caption: Option<String>,
    /// The lines that replace the picture in plain text.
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
        let mut lines = Vec::new();
        if let Some(title) = &self.title {
            lines.extend(underlined(title, "═", width));
        }
        for Section { topic, heading, blocks } in &self.sections {
            // Like every other answer, a lesson begins with the rules, under no heading.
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
    let mut lines = wrapped("", text, width);
    lines.push(rule.repeat(text.width().min(width)));
    lines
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
