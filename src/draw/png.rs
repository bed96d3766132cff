//! SVG → PNG.

use resvg::tiny_skia::{Pixmap, Transform};

use super::fonts::{typeset, unprintable};
use crate::Error;
use crate::phrase::phrase;

/// Twice the CSS size stays sharp in print.
const BEST_SCALE: f32 = 2.0;
/// Below this, the smallest text cannot be read.
const LEAST_SCALE: f32 = 0.6;
const MOST_PIXELS: f32 = 40e6;
/// Many viewers refuse a longer side.
const LONGEST_SIDE: f32 = 32_000.0;

/// A large picture is scaled down, and refused if it could then not be read.
pub(crate) fn png(svg: &str) -> Result<Vec<u8>, Error> {
    let drawing = typeset(svg)?;
    let (width, height) = (drawing.size().width(), drawing.size().height());
    let room = (MOST_PIXELS / (width * height)).sqrt().min(LONGEST_SIDE / width.max(height));
    let scale = room.min(BEST_SCALE);
    let pixels = |length: f32| (length * scale).ceil() as u32;
    let image = (scale >= LEAST_SCALE).then(|| Pixmap::new(pixels(width), pixels(height)));
    let mut image = image.flatten().ok_or_else(|| {
        let cause = phrase!("error-png-size", width = width as u64, height = height as u64);
        Error::new(cause).hint(phrase!("hint-png-size"))
    })?;
    resvg::render(&drawing, Transform::from_scale(scale, scale), &mut image.as_mut());
    image.encode_png().map_err(unprintable)
}
