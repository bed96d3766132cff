//! A handout a picture at a time, for a screen.

use serde::Serialize;

use crate::document::{self, Document};
use crate::explain::lesson::{Block, columns};
use crate::join;

#[derive(Serialize)]
pub(crate) struct Steps {
    steps: Vec<Step>,
}

#[derive(Serialize)]
struct Step {
    heading: String,
    blocks: Vec<ScreenBlock>,
    svg: Option<String>,
    caption: Option<String>,
    /// The blocks and the caption as running text, for a reader that cannot show a table.
    paragraphs: Vec<String>,
}

/// A block as a lesson's JSON has it, but a motto says that it is one.
#[derive(Serialize)]
struct ScreenBlock {
    #[serde(flatten)]
    block: Block,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    motto: bool,
}

/// A block as running text.
fn paragraphs(block: &Block) -> Vec<String> {
    match block {
        Block::Paragraph { text } | Block::Motto { text } => vec![text.clone()],
        Block::List { items } => items.clone(),
        Block::Table { header, rows } => table_lines(header, rows),
        Block::Columns { places, rows, totals } => columns(places, rows, totals),
        _ => Vec::new(),
    }
}

/// Each row as `heading: cell; heading: cell`, without its empty cells.
fn table_lines(header: &[String], rows: &[Vec<String>]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut first_cell = "";
    for row in rows {
        // An empty first cell continues the row above.
        if let Some(first) = row.first()
            && !first.is_empty()
        {
            first_cell = first;
        }
        let cells = [first_cell].into_iter().chain(row.iter().skip(1).map(String::as_str));
        let filled = header.iter().zip(cells).filter(|(_, cell)| !cell.is_empty());
        lines.push(join(filled.map(|(name, cell)| format!("{name}: {cell}")), "; "));
    }
    lines
}

impl Steps {
    pub fn of(document: &Document) -> Steps {
        let step = |document::Step { heading, blocks, picture }| {
            let caption = picture.and_then(|picture| picture.caption.clone());
            let marked = |block| ScreenBlock { motto: matches!(block, Block::Motto { .. }), block };
            Step {
                heading: String::from(heading),
                paragraphs: blocks.iter().flat_map(paragraphs).chain(caption.clone()).collect(),
                blocks: blocks.into_iter().map(marked).collect(),
                svg: picture.map(|picture| picture.svg.clone()),
                caption,
            }
        };
        Steps { steps: document.steps().into_iter().map(step).collect() }
    }
}
