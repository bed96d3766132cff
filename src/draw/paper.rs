//! The A4 sheet, in CSS pixels, and how large a picture is printed on it.

pub(crate) const PAGE_WIDTH: f64 = 793.7;
pub(crate) const PAGE_HEIGHT: f64 = 1122.5;
pub(crate) const MARGIN: f64 = 52.0;
/// The width inside the margins.
pub(crate) const WIDTH: f64 = PAGE_WIDTH - 2.0 * MARGIN;
/// The height inside the margins, less a little room above the footer.
pub(crate) const HEIGHT: f64 = PAGE_HEIGHT - 2.0 * MARGIN - 6.0;
/// A picture that would have to shrink below this cannot be read on paper.
pub(crate) const LEAST_SCALE: f64 = 0.66;
/// The most height for a picture in a handout. It leaves room for a heading and a paragraph above.
const TALLEST_PICTURE: f64 = HEIGHT - 150.0;

/// The scale, at most 1, at which a picture of this size fits a page of a handout.
pub(crate) fn scale((width, height): (f64, f64)) -> f64 {
    (WIDTH / width).min(TALLEST_PICTURE / height).min(1.0)
}

/// The scale, at most 1, at which a picture fits a sheet of its own, in portrait or landscape.
pub(super) fn scale_alone((width, height): (f64, f64)) -> f64 {
    (PAGE_WIDTH / width.min(height)).min(PAGE_HEIGHT / width.max(height)).min(1.0)
}
