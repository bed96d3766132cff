//! Handouts and worksheets as documents, which are written as text, Markdown, HTML or PDF.
//!
//! A [`Document`] is a flat list of blocks, with every picture already drawn. The browser lays out
//! the HTML, but for a PDF we do that ourselves. `strips` sets the blocks as lines and rows, and
//! `pages` or `slides` distributes those over pages, each of which becomes an SVG.

mod handout;
mod html;
mod markdown;
mod pages;
mod slides;
mod strips;

pub(crate) use self::handout::Medium;
use crate::explain::lesson::{Block, Picture};
use crate::explain::text::COLUMNS;
use crate::format::Format;
use crate::{Budget, Error, Language};

pub(crate) struct Document {
    pub title: String,
    pub language: Language,
    pub blocks: Vec<Block>,
}

/// What a screen or a slide shows at once: some blocks of one section, and the picture that they
/// lead up to.
pub(crate) struct Step<'a> {
    pub heading: &'a str,
    pub blocks: Vec<Block>,
    pub picture: Option<&'a Picture>,
}

impl Document {
    pub const FORMATS: &[Format] = &[Format::Html, Format::Pdf, Format::Markdown, Format::Text];

    /// The whole document as one file that needs no other.
    pub fn render(&self, format: Format, budget: &Budget) -> Result<Vec<u8>, Error> {
        Ok(match format {
            Format::Markdown => markdown::write(self, None).into_bytes(),
            Format::Html => html::write(self).into_bytes(),
            Format::Pdf => self.pdf(pages::compose, 1.0, budget)?,
            _ => self.text().into_bytes(),
        })
    }

    /// A PDF of 16:9 slides.
    pub fn slides(&self, budget: &Budget) -> Result<Vec<u8>, Error> {
        self.pdf(slides::compose, slides::ENLARGEMENT, budget)
    }

    /// A PDF of the pages that `compose` makes, enlarged by `scale`.
    fn pdf(
        &self,
        compose: fn(&Document) -> Vec<String>,
        scale: f64,
        budget: &Budget,
    ) -> Result<Vec<u8>, Error> {
        let pages = {
            let _lease = budget.reserve(self.blocks.iter().map(strips::bytes).sum())?;
            compose(self)
        };
        crate::draw::print::pdf(&pages, scale, budget)
    }

    /// Markdown that links to its pictures, with the name and the contents of each file that must
    /// lie beside it. Many viewers drop a picture that is embedded in the text.
    #[cfg(feature = "cli")]
    pub fn markdown_files(&self, stem: &str) -> (String, Vec<(String, &str)>) {
        let mut files = Vec::new();
        for block in &self.blocks {
            if let Block::Picture(picture) = block {
                files.push((markdown::file_name(stem, files.len() + 1), picture.svg.as_str()));
            }
        }
        (markdown::write(self, Some(stem)), files)
    }

    /// Divides the document into steps. A step ends at each picture, but running text after the
    /// last picture of a section stays with that picture.
    pub fn steps(&self) -> Vec<Step<'_>> {
        let is_running_text =
            |block: &Block| matches!(block, Block::Paragraph { .. } | Block::List { .. });
        let mut steps: Vec<Step> = Vec::new();
        for section in self.blocks.chunk_by(|_, next| !matches!(next, Block::Heading(_))) {
            let [Block::Heading(heading), body @ ..] = section else { continue };
            let runs = body.split_inclusive(|block| matches!(block, Block::Picture(_)));
            for (index, run) in runs.enumerate() {
                if let [blocks @ .., Block::Picture(picture)] = run {
                    steps.push(Step { heading, blocks: blocks.to_vec(), picture: Some(picture) });
                } else if index > 0
                    && run.iter().all(is_running_text)
                    && let Some(last) = steps.last_mut()
                {
                    last.blocks.extend_from_slice(run);
                } else {
                    steps.push(Step { heading, blocks: run.to_vec(), picture: None });
                }
            }
        }
        steps
    }

    /// The document as plain text, with a blank line between blocks.
    pub fn text(&self) -> String {
        // The title looks like that of a later page, but needs no blank line above it.
        let title = Block::Page(self.title.clone()).lines(COLUMNS).split_off(1);
        let mut text = title.join("\n") + "\n";
        for block in &self.blocks {
            let lines = block.lines(COLUMNS);
            if !lines.is_empty() {
                text.push('\n');
                text.push_str(&lines.join("\n"));
                text.push('\n');
            }
        }
        text
    }
}
