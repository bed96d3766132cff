//! Encodes a picture in the file format that was asked for.

use super::scene::Scene;
use super::{PictureOptions, paper, print};
use crate::format::Format;
use crate::{Budget, Error, GameTree, Words};

/// A generous estimate of the memory for one node or move, as layout, shapes and text together.
const BYTES_PER_ITEM: usize = 1536;

impl Scene {
    /// The scene as PNG, PDF or TeX. Any other format gives SVG.
    pub fn encode(self, format: Format, budget: &Budget) -> Result<Vec<u8>, Error> {
        match format {
            Format::Png => print::png(&self, budget),
            Format::Pdf => {
                // Shrink the picture to fit A4 if it stays legible. Otherwise the page grows.
                let fitted = paper::scale_alone(self.size());
                let scale = if fitted >= paper::LEAST_SCALE { fitted } else { 1.0 };
                print::pdf(&[self.to_svg()], scale, budget)
            }
            Format::Tex => Ok(self.into_tex()?.into_bytes()),
            _ => Ok(self.to_svg().into_bytes()),
        }
    }
}

impl GameTree {
    /// The tree as a file. DOT and Mermaid leave the layout to the program that reads them. Any
    /// other format is laid out here, if the budget has the memory for that.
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
                let _lease =
                    budget.reserve((self.nodes.len() + self.edges.len()) * BYTES_PER_ITEM)?;
                self.scene(words, options).encode(format, budget)
            }
        }
    }
}
