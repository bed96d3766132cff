//! Game trees → pictures, and text for a terminal.
//!
//! A picture is made in three steps, so that each can vary without the others: `layout` places
//! every position and move, `paint` turns that into a `scene` of plain shapes, and `svg` or
//! `tikz` writes it.

mod captions;
mod card;
pub(crate) mod chart;
mod diagram;
pub(crate) mod fit;
pub(crate) mod font;
mod format;
mod key;
mod layers;
mod layout;
mod legend;
mod letters;
mod options;
mod paint;
pub(crate) mod paper;
mod piece;
pub(crate) mod plot;
#[cfg_attr(not(feature = "render"), path = "no_print.rs")]
pub(crate) mod print;
mod prose;
pub(crate) mod rows;
pub(crate) mod scene;
pub(crate) mod style;
mod svg;
pub(crate) mod text;
mod tidy;
mod tikz;

pub(crate) use self::captions::clipped;
pub(crate) use self::options::PictureOptions;
pub use self::options::Style;
