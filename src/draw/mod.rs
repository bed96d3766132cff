//! Pictures of game trees, charts of outcomes, plots of Grundy values and automata, and trees as text.
//!
//! Every picture is first built as a `scene` of plain shapes, which `svg` or `tikz` then writes
//! out. `print` makes PNG and PDF from the SVG.
//!
//! A tree takes two steps to become a scene. `layout` places every position and move, with the
//! algorithm in `tidy` for a tree and the one in `layers` for a graph, and `paint` turns that into
//! shapes. `diagram` skips both steps, as DOT and Mermaid do their own layout.

pub(crate) mod automaton;
mod captions;
mod card;
pub(crate) mod chart;
mod coins;
mod diagram;
pub(crate) mod fit;
pub(crate) mod font;
mod format;
mod layers;
mod layout;
mod legend;
mod letters;
mod line;
mod options;
mod paint;
pub(crate) mod paper;
mod paragraphs;
mod piece;
pub(crate) mod plot;
#[cfg_attr(not(feature = "render"), path = "no_print.rs")]
pub(crate) mod print;
pub(crate) mod rows;
pub(crate) mod scene;
pub(crate) mod style;
mod svg;
pub(crate) mod text;
mod tidy;
mod tikz;
mod tree_legend;

pub(crate) use self::captions::clipped;
pub(crate) use self::options::PictureOptions;
pub use self::options::Style;
