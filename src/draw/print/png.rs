//! SVG → PNG.

use resvg::tiny_skia::{Pixmap, Transform};

use super::fonts::{typeset, unprintable};
use crate::draw::scene::Scene;
use crate::format::Format;
use crate::{Budget, Error, phrase};

/// Twice the CSS size stays sharp in print.
const BEST_SCALE: f32 = 2.0;
/// Below this, the smallest text cannot be read.
const LEAST_SCALE: f32 = 0.6;
const MOST_PIXELS: f32 = 40e6;
/// Many viewers refuse a longer side.
const LONGEST_SIDE: f32 = 32_000.0;
/// The image, and the encoder's copy and output.
const BYTES_A_PIXEL: f32 = 10.0;

/// A large picture is scaled down, also to fit the memory, and refused if it could then not be
/// read.
pub(crate) fn png(scene: &Scene, budget: &Budget) -> Result<Vec<u8>, Error> {
    svg_to_png(|| scene.to_svg(), scene.size(), budget)
}

/// As [`png`], for a drawing of this width and height. A refused one is never made.
pub(crate) fn svg_to_png(
    svg: impl FnOnce() -> String,
    (width, height): (f64, f64),
    budget: &Budget,
) -> Result<Vec<u8>, Error> {
    let width = width as f32;
    let height = height as f32;
    let too_large = || {
        let cause = phrase!("error-png-size", width = width as u64, height = height as u64);
        Error::new(cause).hint(phrase!("hint-png-size"))
    };
    let fitting = |pixels: f32| (pixels / (width * height)).sqrt();
    let scale = fitting(MOST_PIXELS).min(LONGEST_SIDE / width.max(height)).min(BEST_SCALE);
    if scale < LEAST_SCALE {
        return Err(too_large());
    }
    let (drawing, _typeset) = typeset(&svg(), Format::Png, budget)?;
    let affordable = 0.8 * budget.free_memory() as f32 / BYTES_A_PIXEL;
    let scale = scale.min(fitting(affordable)).max(LEAST_SCALE);
    let _image = budget.reserve((width * height * scale * scale * BYTES_A_PIXEL) as usize)?;
    let size = drawing.size();
    let pixels = |length: f32| (length * scale).ceil() as u32;
    let mut image =
        Pixmap::new(pixels(size.width()), pixels(size.height())).ok_or_else(too_large)?;
    resvg::render(&drawing, Transform::from_scale(scale, scale), &mut image.as_mut());
    image.encode_png().map_err(unprintable)
}
