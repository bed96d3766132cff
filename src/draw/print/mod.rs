//! Makes PNG and PDF from our SVG. No other module needs a rasteriser, a PDF writer or font files,
//! so a build can leave this one out.

mod fonts;
mod pdf;
mod png;

pub(crate) use self::fonts::lacks;
pub(crate) use self::pdf::pdf;
pub(crate) use self::png::png;
#[cfg(feature = "cli")]
pub(crate) use self::png::svg_to_png;
