//! Paints the legend under a picture: samples with their meanings, in as few rows as its width
//! allows.

use super::card::{TAG_HEIGHT, Tag};
use super::scene::{Anchor, Point, Rect, Shape, Stroke, point};
use super::style::{BoxStyle, INK, SMALL};
use crate::Player;

const SAMPLE_WIDTH: f64 = 28.0;
/// From the left of a sample to its text.
const INDENT: f64 = SAMPLE_WIDTH + 8.0;
const LINE_HEIGHT: f64 = 21.0;
const COLUMN_GAP: f64 = 18.0;

/// A small copy of something in the picture.
pub(super) enum Sample {
    /// The line of a move.
    Move(Stroke),
    /// A square or a circle, depending on the radius of its corners.
    Token(BoxStyle, f64),
    /// The card of a position.
    Card(BoxStyle),
    /// A tag with this text, in the colours of this winner.
    Tag(&'static str, Option<Player>),
    /// A sign on its own.
    Label(&'static str),
}

pub(super) struct Entry {
    pub sample: Sample,
    pub meaning: String,
}

impl Sample {
    /// Paints the sample with the middle of its left side at `at`.
    fn paint(&self, at: Point, shapes: &mut Vec<Shape>) {
        let top = at.y - TAG_HEIGHT / 2.0;
        let rect = Rect { left: at.x, top, width: SAMPLE_WIDTH, height: TAG_HEIGHT };
        match *self {
            Sample::Move(stroke) => {
                shapes.push(Shape::straight(at, point(at.x + SAMPLE_WIDTH, at.y), stroke))
            }
            Sample::Token(look, radius) => {
                let left = rect.centre().x - TAG_HEIGHT / 2.0;
                shapes.push(look.shape(Rect { left, width: TAG_HEIGHT, ..rect }, radius));
            }
            Sample::Card(look) => shapes.push(look.shape(rect, 5.0)),
            Sample::Tag(text, winner) => Tag { text: text.into(), winner }.paint(rect, shapes),
            Sample::Label(text) => {
                shapes.push(Shape::text(rect.centre(), Anchor::Middle, text, SMALL, INK))
            }
        }
    }
}

/// Paints the entries column by column, with `corner` at their top left. Returns the y of their
/// bottom.
pub(super) fn paint(entries: &[Entry], corner: Point, width: f64, shapes: &mut Vec<Shape>) -> f64 {
    let column_width = |column: &[Entry]| {
        column
            .iter()
            .map(|entry| INDENT + SMALL.width(&entry.meaning) + COLUMN_GAP)
            .fold(0.0, f64::max)
    };
    let fits =
        |&rows: &usize| entries.chunks(rows).map(column_width).sum::<f64>() - COLUMN_GAP <= width;
    let rows = (1..entries.len()).find(fits).unwrap_or(entries.len());
    let mut left = corner.x;
    for column in entries.chunks(rows.max(1)) {
        for (line, Entry { sample, meaning }) in column.iter().enumerate() {
            let y = corner.y + (line as f64 + 0.5) * LINE_HEIGHT;
            sample.paint(point(left, y), shapes);
            shapes.push(Shape::text(point(left + INDENT, y), Anchor::Start, meaning, SMALL, INK));
        }
        left += column_width(column);
    }
    corner.y + rows as f64 * LINE_HEIGHT
}
