//! The A4 sheet, in CSS pixels.

pub(super) const PAGE_WIDTH: f64 = 793.7;
pub(super) const PAGE_HEIGHT: f64 = 1122.5;
pub(super) const MARGIN: f64 = 56.0;
pub(super) const WIDTH: f64 = PAGE_WIDTH - 2.0 * MARGIN;
pub(super) const HEIGHT: f64 = PAGE_HEIGHT - 2.0 * MARGIN - 10.0;
/// Leaves room for a heading and a paragraph above.
const TALLEST_PICTURE: f64 = HEIGHT - 150.0;

/// How much a picture of this size is shrunk to fit a page.
pub(super) fn scale((width, height): (f64, f64)) -> f64 {
    (WIDTH / width).min(TALLEST_PICTURE / height).min(1.0)
}
