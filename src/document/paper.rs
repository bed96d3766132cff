//! The A4 sheet, in CSS pixels.

use crate::draw::scene::Scene;

pub(super) const PAGE_WIDTH: f64 = 793.7;
pub(super) const PAGE_HEIGHT: f64 = 1122.5;
pub(super) const MARGIN: f64 = 56.0;
pub(super) const WIDTH: f64 = PAGE_WIDTH - 2.0 * MARGIN;
pub(super) const HEIGHT: f64 = PAGE_HEIGHT - 2.0 * MARGIN - 10.0;
/// Leaves room for a heading and a paragraph above.
const TALLEST_PICTURE: f64 = HEIGHT - 150.0;

/// How much a picture is shrunk to fit a page.
pub(crate) fn scale(scene: &Scene) -> f64 {
    (WIDTH / scene.frame.width).min(TALLEST_PICTURE / scene.frame.height).min(1.0)
}
