//! The kinds of file that any scene can be written as.

use super::scene::Scene;
use super::{PictureOptions, print};
use crate::error::Setback;
use crate::{Budget, GameTree, Words};

/// A generous count of what a node or a move takes as layout, shapes and text together.
const BYTES_AN_ITEM: usize = 1536;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PictureFormat {
    Svg,
    Png,
    Pdf,
    Tex,
}

impl PictureFormat {
    pub fn encode(self, scene: &Scene, budget: &Budget) -> Result<Vec<u8>, Setback> {
        match self {
            PictureFormat::Svg => Ok(scene.to_svg().into_bytes()),
            PictureFormat::Png => print::png(scene, budget),
            PictureFormat::Pdf => print::pdf(&[scene.to_svg()], budget),
            PictureFormat::Tex => Ok(scene.to_tex().into_bytes()),
        }
    }

    /// Lays a tree out and encodes it, if there is memory for that.
    pub fn draw(
        self,
        tree: &GameTree,
        words: &Words,
        options: &PictureOptions,
        budget: &Budget,
    ) -> Result<Vec<u8>, Setback> {
        let _held = budget.reserve((tree.nodes.len() + tree.edges.len()) * BYTES_AN_ITEM)?;
        self.encode(&tree.scene(words, options), budget)
    }
}
