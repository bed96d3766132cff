//! Heaps as rows of pieces, in a strip of panels that tells a few moves.

use super::scene::{Anchor, Point, Rect, Scene, Shape, point};
use super::style::{self, Face, INK, PAPER, SMALL, SOFT_INK, STRONG};
use crate::explain::lesson::figure::{Grouping, Panel, Panels};
use crate::{Outcome, Pieces, Words, say};

const WIDTH: f64 = 680.0;
const NARROWEST_PANEL: f64 = 150.0;
const PITCH: f64 = 11.0;
const ROW: f64 = 24.0;
const LINE: f64 = 15.0;
const PADDING: f64 = 8.0;
/// The room for a heap's size, left of its row.
const NUMBER: f64 = 24.0;

/// What all the panels of a strip share, so that they line up.
struct Frame<'a> {
    words: &'a Words,
    /// The size of each column's groups, largest first. Without groups there are none.
    groups: Vec<usize>,
    size: Point,
    heading_height: f64,
}

fn group_width(count: usize) -> f64 {
    count as f64 * PITCH + 6.0
}

fn paint_pieces(pieces: Pieces, count: usize, at: Point, shapes: &mut Vec<Shape>) {
    for place in 0..count {
        pieces.paint(point(at.x + 3.0 + (place as f64 + 0.5) * PITCH, at.y), INK, shapes);
    }
}

impl Frame<'_> {
    fn paint(&self, panel: &Panel, corner: Point, shapes: &mut Vec<Shape>) {
        let rect = Rect { left: corner.x, top: corner.y, width: self.size.x, height: self.size.y };
        shapes.push(Shape::outlined(rect, 8.0, (PAPER, style::FAINT)));
        let left = corner.x + PADDING;
        for (at, line) in SMALL.wrap(&panel.heading, self.size.x - 2.0 * PADDING).iter().enumerate()
        {
            let y = corner.y + PADDING + (at as f64 + 0.5) * LINE;
            shapes.push(Shape::text(point(left, y), Anchor::Start, line, SMALL, INK));
        }
        let y = |row: usize| corner.y + self.heading_height + (row as f64 + 0.5) * ROW;
        for (row, &heap) in panel.heaps.iter().enumerate() {
            let at = point(left + NUMBER / 2.0 - 3.0, y(row));
            shapes.push(Shape::text(at, Anchor::Middle, &heap.to_string(), STRONG, INK));
            if self.groups.is_empty() {
                paint_pieces(self.words.pieces(), heap, point(left + NUMBER, y(row)), shapes);
            }
        }
        let mut x = left + NUMBER;
        for &group in &self.groups {
            let width = group_width(group);
            let cell = |y: f64| Rect { left: x, top: y - 10.0, width, height: 20.0 };
            let rows: Vec<_> =
                (0..panel.heaps.len()).filter(|&row| panel.heaps[row] & group != 0).collect();
            for &row in &rows {
                shapes.push(Face::PLAIN.shape(cell(y(row)), 6.0));
                paint_pieces(self.words.pieces(), group, point(x, y(row)), shapes);
            }
            // An odd count is what the player to move wins by, so it has the colour of a win.
            let total = cell(rect.bottom() - PADDING - 10.0);
            let is_odd = rows.len() % 2 == 1;
            shapes.extend(is_odd.then(|| Face::of(Outcome::Win).shape(total, 10.0)));
            shapes.push(Shape::text(
                total.centre(),
                Anchor::Middle,
                &rows.len().to_string(),
                STRONG,
                INK,
            ));
            x += width + 6.0;
        }
        if !self.groups.is_empty() {
            shapes.push(Shape::bar(
                left + NUMBER,
                rect.bottom() - PADDING - ROW,
                x - 6.0 - left - NUMBER,
                0.8,
                SOFT_INK,
            ));
        }
    }
}

pub(crate) fn scene(strip: &Panels, words: &Words) -> Scene {
    let panels = &strip.panels;
    let is_grouped = strip.grouping == Grouping::Binary;
    let largest = panels.iter().flat_map(|panel| &panel.heaps).copied().max().unwrap_or(0).max(1);
    let groups: Vec<_> =
        (0..=largest.ilog2()).rev().map(|place| 1 << place).filter(|_| is_grouped).collect();
    let pieces = if is_grouped {
        groups.iter().map(|&group| group_width(group) + 6.0).sum()
    } else {
        group_width(largest)
    };
    let needed = (NUMBER + pieces + 2.0 * PADDING).max(NARROWEST_PANEL);
    let across = (((WIDTH + PADDING) / (needed + PADDING)) as usize).clamp(1, panels.len());
    // Lines of panels are equally long.
    let across = panels.len().div_ceil(panels.len().div_ceil(across));
    let width = ((WIDTH + PADDING) / across as f64 - PADDING).min(needed + 80.0);
    let lines = panels.iter().map(|panel| SMALL.wrap(&panel.heading, width - 2.0 * PADDING).len());
    let heading_height = lines.max().unwrap_or(0) as f64 * LINE + PADDING + 4.0;
    let rows =
        panels.iter().map(|panel| panel.heaps.len() + usize::from(is_grouped)).max().unwrap_or(0);
    let size = point(width, heading_height + rows as f64 * ROW + PADDING + 2.0);
    let frame = Frame { words, groups, size, heading_height };
    let mut shapes = Vec::new();
    let corner = |column: usize, line: usize| {
        point(column as f64 * (size.x + PADDING), line as f64 * (size.y + PADDING))
    };
    for (at, panel) in panels.iter().enumerate() {
        frame.paint(panel, corner(at % across, at / across), &mut shapes);
    }
    let far = corner(across, panels.len().div_ceil(across));
    let content = Rect { left: 0.0, top: 0.0, width: far.x - PADDING, height: far.y - PADDING };
    let told = panels
        .iter()
        .map(|panel| format!("{}: {}", panel.heading, crate::join(&panel.heaps, ", ")));
    let title = say!(words, "rows-title");
    let description = crate::join(told, "; ");
    Scene { frame: content.grown(style::margin(true)), title, description, shapes }
}
