//! Handouts: words and pictures as data, then written as text, Markdown, HTML or PDF.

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

/// What a screen shows at once: some blocks of one section, and the picture that they lead to.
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

    fn pdf(
        &self,
        compose: fn(&Document) -> Vec<String>,
        scale: f64,
        budget: &Budget,
    ) -> Result<Vec<u8>, Error> {
        let room = budget.reserve(self.blocks.iter().map(strips::bytes).sum());
        crate::draw::print::pdf(&room.map(|_held| compose(self))?, scale, budget)
    }

    /// Markdown, and the names and contents of the files that must lie beside it. Many viewers drop
    /// a picture that is inside the text.
    #[cfg(feature = "cli")]
    pub fn markdown_files(&self, stem: &str) -> (String, Vec<(String, &str)>) {
        let pictures = self.blocks.iter().filter_map(|block| {
            if let Block::Picture(picture) = block { Some(picture.svg.as_str()) } else { None }
        });
        let files =
            (1..).zip(pictures).map(|(number, svg)| (markdown::file_name(stem, number), svg));
        (markdown::write(self, Some(stem)), files.collect())
    }

    /// Running text after the last picture of a section stays with that picture.
    pub fn steps(&self) -> Vec<Step<'_>> {
        let is_running =
            |block: &Block| matches!(block, Block::Paragraph { .. } | Block::List { .. });
        let mut steps = Vec::<Step>::new();
        for section in self.blocks.chunk_by(|_, next| !matches!(next, Block::Heading(_))) {
            let [Block::Heading(heading), blocks @ ..] = section else { continue };
            for (index, run) in
                blocks.split_inclusive(|block| matches!(block, Block::Picture(_))).enumerate()
            {
                match (run, steps.last_mut()) {
                    ([blocks @ .., Block::Picture(picture)], _) => steps.push(Step {
                        heading,
                        blocks: blocks.to_vec(),
                        picture: Some(picture),
                    }),
                    (_, Some(last)) if index > 0 && run.iter().all(is_running) => {
                        last.blocks.extend_from_slice(run)
                    }
                    _ => steps.push(Step { heading, blocks: run.to_vec(), picture: None }),
                }
            }
        }
        steps
    }

    pub fn text(&self) -> String {
        // The title is set as a page's, without the blank line that parts it from the page before.
        let title = Block::Page(self.title.clone()).lines(COLUMNS).split_off(1);
        let blocks =
            std::iter::once(title).chain(self.blocks.iter().map(|block| block.lines(COLUMNS)));
        let blocks = blocks.filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n") + "\n");
        blocks.collect::<Vec<_>>().join("\n")
    }
}
