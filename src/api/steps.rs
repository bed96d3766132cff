//! A handout a picture at a time, for a screen.

use serde::Serialize;

use crate::document::{self, Document};
use crate::explain::lesson::{Block, columns};
use crate::join;

#[derive(Serialize)]
pub(crate) struct Step {
    heading: String,
    paragraphs: Vec<String>,
    svg: Option<String>,
}

/// A block as running text.
fn paragraphs(block: &Block) -> Vec<String> {
    match block {
        Block::Paragraph { text } | Block::Motto { text } => vec![text.clone()],
        Block::List { items } => items.clone(),
        Block::Table { header, rows } => {
            // An empty first cell continues the row above.
            let mut above = "";
            let lines = rows.iter().map(|row| {
                above = row.first().filter(|first| !first.is_empty()).map_or(above, String::as_str);
                let cells = header
                    .iter()
                    .zip([above].into_iter().chain(row.iter().skip(1).map(String::as_str)));
                join(
                    cells
                        .filter(|(_, cell)| !cell.is_empty())
                        .map(|(name, cell)| format!("{name}: {cell}")),
                    "; ",
                )
            });
            lines.collect()
        }
        Block::Columns { places, rows, totals } => columns(places, rows, totals),
        _ => Vec::new(),
    }
}

impl Document {
    pub(crate) fn page_steps(&self) -> Vec<Step> {
        let step = |document::Step { heading, blocks, picture }| Step {
            heading: String::from(heading),
            paragraphs: blocks
                .iter()
                .flat_map(paragraphs)
                .chain(picture.and_then(|picture| picture.caption.clone()))
                .collect(),
            svg: picture.map(|picture| picture.svg.clone()),
        };
        self.steps().into_iter().map(step).collect()
    }
}
