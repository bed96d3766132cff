//! Paints number lines, on which each cell is a size or a run of sizes.

use super::captions::{MOST_DIGITS, abridge_numbers};
use super::scene::{Anchor, Point, Rect, Shape, Stroke, point};
use super::style::{BoxStyle, INK, SOFT_INK, STRONG};
use crate::explain::lesson::figure::{Cell, Spot};

const HEIGHT: f64 = 26.0;
const GAP: f64 = 6.0;
const LINE_PITCH: f64 = HEIGHT + 14.0;

impl Spot {
    /// The ring that is drawn around its cell.
    pub(super) fn ring(self) -> Stroke {
        match self {
            Spot::Start => Stroke::solid(INK, 2.4),
            Spot::FirstMove => Stroke { dash: Some((3.5, 2.5)), ..Stroke::solid(INK, 2.0) },
        }
    }
}

impl Cell {
    pub(crate) fn label(&self) -> String {
        let text = match self.sizes.end() {
            Some(high) if *high == self.sizes.low => high.to_string(),
            Some(high) => format!("{}–{high}", self.sizes.low),
            None => format!("{}…", self.sizes.low),
        };
        abridge_numbers(&text, MOST_DIGITS)
    }

    /// A finished game has square corners.
    fn radius(&self) -> f64 {
        if self.is_over { 0.0 } else { HEIGHT / 2.0 }
    }
}

/// How many cells go on each line, if `most` fit. Where the outcomes seem to repeat, a line holds
/// whole periods, so that equal outcomes stand in columns.
fn line_length(cells: &[Option<Cell>], most: usize) -> usize {
    if cells.len() <= most {
        return cells.len();
    }
    // The first third is skipped, as it may be a preperiod, and so is a target at the end.
    let tail = cells[cells.len() / 3..]
        .iter()
        .filter(|cell| cell.as_ref().is_none_or(|cell| !cell.is_over));
    let tail: Vec<_> = tail.map(|cell| cell.as_ref().map(|cell| cell.outcome)).collect();
    let repeats = |&period: &usize| tail[period..] == tail[..tail.len() - period];
    let period = (1..=most.min(tail.len() / 2)).find(repeats).unwrap_or(most.min(10));
    most - most % period
}

/// Paints a number line from `top` down, within about `room` across, and returns its bottom right
/// corner. A cell that is `None` leaves a space.
pub(super) fn paint(
    cells: &[Option<Cell>],
    mut top: f64,
    room: f64,
    shapes: &mut Vec<Shape>,
) -> Point {
    let widths = cells.iter().flatten().map(|cell| STRONG.width(&cell.label()) + 9.0);
    let width = widths.fold(HEIGHT, f64::max);
    let length = line_length(cells, ((room / (width + GAP)) as usize).max(1));
    for cells in cells.chunks(length) {
        let y = top + HEIGHT / 2.0;
        let end = point(cells.len() as f64 * (width + GAP) + GAP, y);
        shapes.push(Shape::straight(point(0.0, y), end, Stroke::solid(SOFT_INK, 1.4)));
        let corners = [point(end.x + 7.0, y), point(end.x, y - 3.5), point(end.x, y + 3.5)];
        shapes.push(Shape::Triangle { corners, fill: SOFT_INK });
        for (at, cell) in cells.iter().enumerate() {
            let Some(cell) = cell else { continue };
            let rect = Rect { left: GAP + at as f64 * (width + GAP), top, width, height: HEIGHT };
            let look = BoxStyle::of(cell.outcome);
            if let Some(spot) = cell.spot {
                let ring = BoxStyle { outline: spot.ring(), ..BoxStyle::PLAIN };
                shapes.push(ring.shape(rect.grown(3.5), cell.radius() + 3.5));
            }
            shapes.push(look.shape(rect, cell.radius()));
            shapes.push(Shape::text(
                rect.centre(),
                Anchor::Middle,
                &cell.label(),
                STRONG,
                look.ink,
            ));
        }
        top += LINE_PITCH;
    }
    point(length as f64 * (width + GAP) + GAP + 7.0, top - 8.0)
}
