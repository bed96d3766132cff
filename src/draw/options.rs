//! What a tree's picture shows, and how it looks.

use crate::solve::tree::{Edge, Node};

/// How a tree's picture looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Style {
    /// Moves and turns in colour.
    #[default]
    #[cfg_attr(feature = "cli", value(alias = "color"))]
    #[serde(alias = "color")]
    Colour,
    /// Black and white, for a photocopier.
    #[cfg_attr(feature = "cli", value(name = "bw", alias = "black-and-white"))]
    #[serde(rename = "bw", alias = "black-and-white")]
    BlackAndWhite,
    /// Squares for the player who starts and circles for the other, holding +1, −1 or 0.
    Minimax,
}

/// `blank`, `shown_plies` and `judged_from` change neither the layout nor the canvas, so positions
/// keep their places through a series of pictures.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PictureOptions {
    pub style: Style,
    /// Play runs from left to right.
    pub sideways: bool,
    /// Nothing is judged, and only the start is filled in. In the minimax style the positions and
    /// the leaves' values stay, and the other values are left out.
    pub blank: bool,
    /// No title, rules or notes. The legend stays.
    pub bare: bool,
    /// Show only this many moves.
    pub shown_plies: Option<usize>,
    /// Judge only the positions at this ply or deeper, and the moves made there.
    pub judged_from: Option<usize>,
}

impl PictureOptions {
    pub(super) fn shows(&self, node: &Node) -> bool {
        self.shown_plies.is_none_or(|plies| node.ply <= plies)
    }

    pub(super) fn shows_move(&self, edge: &Edge, nodes: &[Node]) -> bool {
        self.shown_plies.is_none_or(|plies| nodes[edge.from].ply < plies)
    }

    pub(super) fn judges(&self, node: &Node) -> bool {
        !self.blank && node.ply >= self.judged_from.unwrap_or(0)
    }

    /// Whether the pupil is to write this position in.
    pub(super) fn empties(&self, node: &Node) -> bool {
        self.blank && self.style != Style::Minimax && node.ply > 0
    }
}
