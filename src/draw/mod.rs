//! Game trees → pictures, and text for a terminal.
//!
//! A picture is made in three steps, so that each can vary without the others: `layout` places
//! every position and move, `paint` turns that into a `scene` of plain shapes, and `svg` or
//! `tikz` writes it.

mod captions;
mod card;
mod chart;
mod diagram;
pub(crate) mod font;
mod format;
mod layers;
mod layout;
mod legend;
mod options;
mod paint;
pub(crate) mod plot;
#[cfg_attr(not(feature = "cli"), path = "no_print.rs")]
pub(crate) mod print;
mod prose;
pub(crate) mod scene;
pub(crate) mod style;
mod svg;
pub(crate) mod text;
mod tidy;
mod tikz;

pub(crate) use self::format::PictureFormat;
pub(crate) use self::options::{PictureOptions, Style};
