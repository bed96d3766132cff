//! A lesson as data, and as plain text.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::explain::solution::aligned;

#[derive(Clone, Debug)]
pub(crate) struct Lesson {
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Section {
    pub topic: Topic,
    pub heading: String,
    pub blocks: Vec<Block>,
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
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Block {
    Paragraph {
        text: String,
    },
    List {
        items: Vec<String>,
    },
    Table {
        header: Vec<String>,
        rows: Vec<Vec<String>>,
    },
    /// Numbers in binary, one under another, with what their columns come to below a rule.
    Columns {
        places: Digits,
        rows: Vec<Digits>,
        totals: Vec<Digits>,
    },
}

/// A row of binary columns, highest place first.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Digits {
    pub label: String,
    pub digits: Vec<u64>,
}

pub(crate) enum Line {
    /// May be wrapped.
    Prose(String),
    /// Its spacing matters.
    Fixed(String),
}

const INDENT: &str = "    ";

impl Lesson {
    pub fn has(&self, topic: Topic) -> bool {
        self.sections.iter().any(|section| section.topic == topic)
    }

    pub fn lines(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        for Section { topic, heading, blocks } in &self.sections {
            // Every answer begins with the rules themselves.
            if *topic != Topic::Game {
                lines.extend([heading.clone(), "─".repeat(heading.width())].map(Line::Fixed));
            }
            for block in blocks {
                lines.extend(block.lines());
                lines.push(Line::Fixed(String::new()));
            }
        }
        lines.pop();
        lines
    }

    /// The whole lesson, unwrapped.
    pub fn text(&self) -> String {
        let lines = self.lines().into_iter();
        lines.map(|(Line::Prose(line) | Line::Fixed(line))| line + "\n").collect()
    }
}

impl Block {
    fn lines(&self) -> Vec<Line> {
        let indented = |lines: Vec<String>| {
            lines.iter().map(|line| Line::Fixed(format!("{INDENT}{line}"))).collect()
        };
        match self {
            Block::Paragraph { text } => vec![Line::Prose(text.clone())],
            Block::List { items } => {
                items.iter().map(|item| Line::Prose(format!("• {item}"))).collect()
            }
            Block::Table { header, rows } => {
                indented(aligned(&[std::slice::from_ref(header), rows].concat()))
            }
            Block::Columns { places, rows, totals } => indented(columns(places, rows, totals)),
        }
    }
}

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
