//! The key under any picture: samples with their meanings, in as few rows as its width allows.

use super::card::{TAG_HEIGHT, Tag};
use super::scene::{Anchor, Point, Rect, Shape, Stroke, point};
use super::style::{Face, INK, SMALL};
use crate::Player;

const SAMPLE_WIDTH: f64 = 28.0;
const INDENT: f64 = SAMPLE_WIDTH + 8.0;
const LINE: f64 = 21.0;
const COLUMN_GAP: f64 = 18.0;

pub(super) enum Sample {
    Move(Stroke),
    /// A square or a circle, by the radius of its corners.
    Token(Face, f64),
    Card(Face),
    Tag(&'static str, Option<Player>),
    Label(&'static str),
}

pub(super) type Entry = (Sample, String);

impl Sample {
    fn paint(&self, at: Point, shapes: &mut Vec<Shape>) {
        let top = at.y - TAG_HEIGHT / 2.0;
        let rect = Rect { left: at.x, top, width: SAMPLE_WIDTH, height: TAG_HEIGHT };
        match *self {
            Sample::Move(stroke) => {
                shapes.push(Shape::straight(at, point(at.x + SAMPLE_WIDTH, at.y), stroke))
            }
            Sample::Token(face, radius) => {
                let left = rect.centre().x - TAG_HEIGHT / 2.0;
                shapes.push(face.shape(Rect { left, width: TAG_HEIGHT, ..rect }, radius));
            }
            Sample::Card(face) => shapes.push(face.shape(rect, 5.0)),
            Sample::Tag(text, winner) => Tag { text: text.into(), winner }.paint(rect, shapes),
            Sample::Label(text) => {
                shapes.push(Shape::text(rect.centre(), Anchor::Middle, text, SMALL, INK))
            }
        }
    }
}

/// Paints the entries below `corner`, column by column, and gives the bottom.
pub(super) fn paint(entries: &[Entry], corner: Point, width: f64, shapes: &mut Vec<Shape>) -> f64 {
    let room = |column: &[Entry]| {
        column.iter().map(|(_, text)| INDENT + SMALL.width(text) + COLUMN_GAP).fold(0.0, f64::max)
    };
    let fits = |&rows: &usize| entries.chunks(rows).map(room).sum::<f64>() - COLUMN_GAP <= width;
    let rows = (1..entries.len()).find(fits).unwrap_or(entries.len());
    let mut left = corner.x;
    for column in entries.chunks(rows.max(1)) {
        for (line, (sample, text)) in column.iter().enumerate() {
            let y = corner.y + (line as f64 + 0.5) * LINE;
            sample.paint(point(left, y), shapes);
            shapes.push(Shape::text(point(left + INDENT, y), Anchor::Start, text, SMALL, INK));
        }
        left += room(column);
    }
    corner.y + rows as f64 * LINE
}
