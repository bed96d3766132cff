//! Handouts: words and pictures as data, then written as text, Markdown, HTML or PDF.

mod handout;
mod html;
mod markdown;
mod pages;
mod paper;

use crate::error::Setback;
use crate::explain::lesson::Block;
use crate::explain::text::COLUMNS;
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

impl Document {
    /// The whole document as one file that needs no other.
    pub fn render(&self, format: Format, budget: &Budget) -> Result<Vec<u8>, Setback> {
        Ok(match format {
            Format::Text => self.text().into_bytes(),
            Format::Markdown => markdown::write(self).into_bytes(),
            Format::Html => html::write(self).into_bytes(),
            Format::Pdf => {
                let room = budget.reserve(self.blocks.iter().map(pages::bytes).sum());
                let pages = room.map(|_held| pages::compose(self))?;
                crate::draw::print::pdf(&pages, budget)?
            }
        })
    }

    fn text(&self) -> String {
        // The title is set as a page's, without the blank line that parts it from the page before.
        let title = Block::Page(self.title.clone()).lines(COLUMNS).split_off(1);
        let blocks =
            std::iter::once(title).chain(self.blocks.iter().map(|block| block.lines(COLUMNS)));
        let blocks = blocks.filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n") + "\n");
        blocks.collect::<Vec<_>>().join("\n")
    }
}
