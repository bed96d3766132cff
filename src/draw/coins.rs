//! Draws a row of coins, each with its value.

use super::scene::{Anchor, Point, Rect, Shape, point};
use super::style::{self, INK, SMALL};

/// The room that a row takes, from top to bottom.
pub(super) const HEIGHT: f64 = 24.0;
const DIAMETER: f64 = 21.0;
const GAP: f64 = 2.5;

/// A coin with a long value is stretched sideways.
fn coin_width(value: &str) -> f64 {
    DIAMETER.max(SMALL.width(value) + 7.0)
}

pub(super) fn width(values: &[String]) -> f64 {
    (values.iter().map(|value| coin_width(value) + GAP).sum::<f64>() - GAP).max(0.0)
}

/// `at` is the middle of the row's left end. A heap of 0 is no coin, and leaves a gap.
pub(super) fn paint(values: &[String], at: Point, shapes: &mut Vec<Shape>) {
    let mut left = at.x;
    for value in values {
        let rect =
            Rect { left, top: at.y - DIAMETER / 2.0, width: coin_width(value), height: DIAMETER };
        if value != "0" {
            shapes.push(Shape::outlined(rect, DIAMETER / 2.0, style::COIN, style::COIN_RIM));
            shapes.push(Shape::text(
                point(rect.centre().x, at.y),
                Anchor::Middle,
                value,
                SMALL,
                INK,
            ));
        }
        left += rect.width + GAP;
    }
}
