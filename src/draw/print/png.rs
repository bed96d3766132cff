//! Rasterises SVG as PNG.

use resvg::tiny_skia::{Pixmap, Transform};

use super::fonts::{typeset, unprintable};
use crate::draw::scene::Scene;
use crate::format::Format;
use crate::{Budget, Error, phrase};

/// The usual scale. Twice the CSS size stays sharp in print.
const BEST_SCALE: f32 = 2.0;
/// Below this scale, the smallest text cannot be read.
const LEAST_SCALE: f32 = 0.6;
const MOST_PIXELS: f32 = 40e6;
/// The longest side in pixels. Many viewers refuse a longer one.
const LONGEST_SIDE: f32 = 32_000.0;
/// The memory for one pixel: in the image, in the encoder's copy, and in its output.
const BYTES_PER_PIXEL: f32 = 10.0;

/// The scene as PNG. A large picture is scaled down to fit the limits and the memory, and is
/// refused if it would then be illegible.
pub(crate) fn png(scene: &Scene, budget: &Budget) -> Result<Vec<u8>, Error> {
    svg_to_png(|| scene.to_svg(), scene.size(), budget)
}

/// As [`png`], for an SVG of this width and height. `svg` is not called if the picture is too
/// large.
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
    let scale_for = |pixels: f32| (pixels / (width * height)).sqrt();
    let scale = scale_for(MOST_PIXELS).min(LONGEST_SIDE / width.max(height)).min(BEST_SCALE);
    if scale < LEAST_SCALE {
        return Err(too_large());
    }
    let (drawing, _drawing_lease) = typeset(&svg(), Format::Png, budget)?;
    let affordable = 0.8 * budget.free_memory() as f32 / BYTES_PER_PIXEL;
    let scale = scale.min(scale_for(affordable)).max(LEAST_SCALE);
    let _image_lease =
        budget.reserve((width * height * scale * scale * BYTES_PER_PIXEL) as usize)?;
    let size = drawing.size();
    let pixels = |length: f32| (length * scale).ceil() as u32;
    let mut image =
        Pixmap::new(pixels(size.width()), pixels(size.height())).ok_or_else(too_large)?;
    resvg::render(&drawing, Transform::from_scale(scale, scale), &mut image.as_mut());
    image.encode_png().map_err(unprintable)
}
