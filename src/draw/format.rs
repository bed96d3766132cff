//! Pictures as files.

use super::scene::Scene;
use super::{PictureOptions, paper, print};
use crate::format::Format;
use crate::{Budget, Error, GameTree, Words};

/// A generous count of what a node or a move takes as layout, shapes and text together.
const BYTES_AN_ITEM: usize = 1536;

impl Scene {
    /// As PNG, PDF or TeX, and otherwise as SVG.
    pub fn encode(self, format: Format, budget: &Budget) -> Result<Vec<u8>, Error> {
        match format {
            Format::Png => print::png(&self, budget),
            Format::Pdf => {
                // What can be read on A4 is made to fit it.
                let scale = Some(paper::scale_alone(self.size()))
                    .filter(|&scale| scale >= paper::LEAST_SCALE);
                print::pdf(&[self.to_svg()], scale.unwrap_or(1.0), budget)
            }
            Format::Tex => Ok(self.into_tex()?.into_bytes()),
            _ => Ok(self.to_svg().into_bytes()),
        }
    }
}

impl GameTree {
    /// DOT and Mermaid leave the layout to their readers. Any other format is laid out here, if
    /// there is memory for that.
    pub(crate) fn draw(
        &self,
        format: Format,
        words: &Words,
        options: &PictureOptions,
        budget: &Budget,
    ) -> Result<Vec<u8>, Error> {
        match format {
            Format::Dot => Ok(self.to_dot(words, options).into_bytes()),
            Format::Mermaid => Ok(self.to_mermaid(words, options).into_bytes()),
            _ => {
                let _held =
                    budget.reserve((self.nodes.len() + self.edges.len()) * BYTES_AN_ITEM)?;
                self.scene(words, options).encode(format, budget)
            }
        }
    }
}
