//! Handouts: words and pictures as data, then written as text, Markdown, HTML or PDF.

mod handout;
mod html;
mod markdown;
mod pages;
mod paper;
mod text;

use crate::draw::Scene;
use crate::error::Setback;
use crate::{Budget, Language};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Markdown,
    Html,
    Pdf,
}

impl Format {
    pub const ENDINGS: [(&str, Format); 4] = [
        ("html", Format::Html),
        ("pdf", Format::Pdf),
        ("md", Format::Markdown),
        ("txt", Format::Text),
    ];
}

pub(crate) struct Document {
    pub title: String,
    pub language: Language,
    pub blocks: Vec<Block>,
}

/// All text is plain, and is escaped when it is written.
pub(crate) enum Block {
    /// Starts a new page, under this title.
    Page(String),
    Heading(String),
    Paragraph(String),
    List(Vec<String>),
    Table {
        head: Vec<String>,
        rows: Vec<Vec<String>>,
    },
    /// Lines whose columns must stay aligned.
    Aligned(Vec<String>),
    /// `text` stands in for the picture in plain text, and describes it to a screen reader.
    Picture {
        scene: Scene,
        text: Vec<String>,
    },
    /// This many ruled lines, for a pupil's answer.
    AnswerLines(usize),
}

impl Block {
    /// Roughly what the block takes while it is laid out on a page.
    fn page_bytes(&self) -> usize {
        512 * match self {
            Block::Picture { scene, .. } => scene.shapes.len(),
            Block::Table { head, rows } => head.len() * (rows.len() + 1),
            Block::List(lines) | Block::Aligned(lines) => lines.len(),
            Block::Page(text) | Block::Heading(text) | Block::Paragraph(text) => {
                1 + text.len() / 64
            }
            Block::AnswerLines(count) => *count,
        }
    }
}

impl Document {
    /// The whole document as one file that needs no other.
    pub fn render(&self, format: Format, budget: &Budget) -> Result<Vec<u8>, Setback> {
        Ok(match format {
            Format::Text => text::write(self).into_bytes(),
            Format::Markdown => markdown::write(self).into_bytes(),
            Format::Html => html::write(self).into_bytes(),
            Format::Pdf => {
                let room = budget.reserve(self.blocks.iter().map(Block::page_bytes).sum());
                let pages = room.map(|_held| pages::compose(self))?;
                crate::draw::pdf::pdf(&pages, budget)?
            }
        })
    }
}
