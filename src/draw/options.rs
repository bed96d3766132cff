//! What a tree's picture shows, and how it looks.

use std::ops::RangeInclusive;

use crate::explain::lesson::figure::Stage;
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
    /// Minimax, with the bounds and the cut-offs of an alpha-beta search from the left.
    #[cfg_attr(feature = "cli", value(name = "alphabeta", alias = "alpha-beta"))]
    #[serde(alias = "alpha-beta")]
    AlphaBeta,
}

impl Style {
    /// The style for a handout's pictures. A request may carry a minimax style, which only a lone
    /// tree can have, and that gives the default.
    pub(crate) fn of_handout(chosen: Option<Style>) -> Style {
        chosen.filter(|style| !style.is_minimax()).unwrap_or_default()
    }

    /// A parser for the command line that accepts only the styles of a handout.
    #[cfg(feature = "cli")]
    pub(crate) fn for_handouts() -> impl clap::builder::TypedValueParser<Value = Style> {
        use clap::ValueEnum;
        use clap::builder::{PossibleValuesParser, TypedValueParser};
        let names = [Style::Colour, Style::BlackAndWhite]
            .into_iter()
            .filter_map(|style| style.to_possible_value());
        PossibleValuesParser::new(names).try_map(|name| Style::from_str(&name, true))
    }

    /// Whether the style shows values for one player, as a textbook on search does.
    pub(crate) fn is_minimax(self) -> bool {
        matches!(self, Style::Minimax | Style::AlphaBeta)
    }
}

/// How a tree is drawn. `blank` and `stage` do not change the layout, so positions keep their
/// places through a series of pictures.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PictureOptions {
    pub style: Style,
    /// Play runs from left to right.
    pub sideways: bool,
    /// The tree is an exercise: nothing is judged, and only the start is filled in. In the minimax
    /// style the positions and the leaves' values stay, and the other values are left out.
    pub blank: bool,
    /// The picture is for a handout, so it is compact, with a legend but no title, rules or notes.
    pub bare: bool,
    /// No pieces are drawn, however few they are.
    pub numbers_only: bool,
    /// The tree stands in for one that does not fit a page, and a note says so.
    pub is_stand_in: bool,
    /// How much of the tree is shown and judged.
    pub stage: Stage,
}

impl PictureOptions {
    /// The plies whose positions are shown.
    pub(super) fn plies(&self) -> RangeInclusive<usize> {
        match self.stage {
            Stage::Grown(last) => 0..=last,
            Stage::Judged(first) => first..=usize::MAX,
        }
    }

    pub(super) fn shows(&self, node: &Node) -> bool {
        self.plies().contains(&node.ply)
    }

    pub(super) fn shows_move(&self, edge: &Edge, nodes: &[Node]) -> bool {
        self.shows(&nodes[edge.from]) && self.shows(&nodes[edge.to])
    }

    /// Whether the picture shows outcomes and the marks of moves.
    pub(super) fn judges(&self) -> bool {
        !self.blank && matches!(self.stage, Stage::Judged(_))
    }

    /// Whether the node's card is left empty, for the pupil to fill in.
    pub(super) fn empties(&self, node: &Node) -> bool {
        self.blank && !self.style.is_minimax() && node.ply > 0
    }
}
