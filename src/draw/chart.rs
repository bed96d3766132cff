//! A table of starts as a picture: one heap as a number line, two as a grid.

use super::captions::{MOST_DIGITS, abridged, clipped, outcome_meaning};
use super::prose::Prose;
use super::scene::{Anchor, Colour, Point, Rect, Scene, Shape, Stroke, point};
use super::style::{self, INK, PROSE, SMALL, SOFT_INK, STRONG, TITLE};
use crate::rules::HeapRange;
use crate::solve::table::{Axis, Chart};
use crate::{Outcome, Words, join, say};

/// The width that a chart tries to keep within.
const WIDTH: f64 = 680.0;
const NARROWEST: f64 = 520.0;

fn paint_cell(rect: Rect, radius: f64, outcome: Outcome, shapes: &mut Vec<Shape>) -> Colour {
    let (fill, outline, ink) = style::cell(outcome);
    shapes.push(Shape::Box { rect, radius, fill, outline: Some(outline) });
    ink
}

impl Chart {
    fn labels(&self, axis: Axis) -> Vec<String> {
        let low = &self.starts.ranges[axis.heap].low;
        (0..axis.length as i64)
            .map(|step| abridged(&(low + step).to_string(), MOST_DIGITS))
            .collect()
    }

    /// Where outcomes repeat, a line holds whole periods, so that equal ones stand in columns.
    fn line_length(&self, most: usize) -> usize {
        let tail = &self.cells[self.cells.len() / 3..];
        let repeats = |&period: &usize| tail[period..] == tail[..tail.len() - period];
        let period = (1..=most.min(tail.len() / 2)).find(repeats).unwrap_or(most.min(10));
        if self.cells.len() <= most { self.cells.len() } else { most - most % period }
    }

    fn paint_line(&self, axis: Axis, shapes: &mut Vec<Shape>) -> Point {
        const HEIGHT: f64 = 26.0;
        const GAP: f64 = 6.0;
        const RISE: f64 = HEIGHT + 14.0;
        let labels = self.labels(axis);
        let widths = labels.iter().map(|label| STRONG.width(label) + 7.0);
        let width = widths.fold(HEIGHT, f64::max);
        let length = self.line_length(((WIDTH / (width + GAP)) as usize).max(1));
        let mut top = 0.0;
        for (labels, cells) in labels.chunks(length).zip(self.cells.chunks(length)) {
            let y = top + HEIGHT / 2.0;
            let (start, end) = (point(0.0, y), point(labels.len() as f64 * (width + GAP) + GAP, y));
            shapes.push(Shape::straight(start, end, Stroke::solid(SOFT_INK, 1.4)));
            let corners = [point(end.x + 7.0, y), point(end.x, y - 3.5), point(end.x, y + 3.5)];
            shapes.push(Shape::Triangle { corners, fill: SOFT_INK });
            for (at, (label, cell)) in labels.iter().zip(cells).enumerate() {
                let Some(outcome) = *cell else { continue };
                let rect =
                    Rect { left: GAP + at as f64 * (width + GAP), top, width, height: HEIGHT };
                let ink = paint_cell(rect, HEIGHT / 2.0, outcome, shapes);
                shapes.push(Shape::text(rect.centre(), Anchor::Middle, label, STRONG, ink));
            }
            top += RISE;
        }
        point(length as f64 * (width + GAP) + GAP + 7.0, top - 8.0)
    }

    fn paint_grid(&self, axes: [Axis; 2], words: &Words, shapes: &mut Vec<Shape>) -> Point {
        let [across, up] = axes.map(|axis| self.labels(axis));
        let widest = |labels: &[String]| labels.iter().map(|l| SMALL.width(l)).fold(0.0, f64::max);
        let (columns, rows) = (across.len(), up.len());
        let side = ((WIDTH - 60.0) / columns.max(rows) as f64).floor().clamp(5.0, 26.0);
        let (left, top) = (widest(&up) + 8.0, 24.0);
        let (right, bottom) = (left + columns as f64 * side, top + rows as f64 * side);
        // Outlines that mean something are painted last, over their neighbours'.
        for outcome in Outcome::ALL {
            for at in (0..self.cells.len()).filter(|&at| self.cells[at] == Some(outcome)) {
                let (x, y) = ((at / rows) as f64 * side, (at % rows + 1) as f64 * side);
                let rect = Rect { left: left + x, top: bottom - y, width: side, height: side };
                paint_cell(rect, 0.0, outcome, shapes);
            }
        }
        let step = |room: f64| {
            [1, 2, 5, 10, 20].into_iter().find(|&step| step as f64 * side >= room).unwrap_or(50)
        };
        let mut label = |at, anchor, text: &str, font| {
            shapes.push(Shape::text(at, anchor, text, font, INK));
        };
        for (at, text) in across.iter().enumerate().step_by(step(widest(&across) + 5.0)) {
            let x = (left + (at as f64 + 0.5) * side).max(SMALL.width(text) / 2.0);
            label(point(x, bottom + 12.0), Anchor::Middle, text, SMALL);
        }
        for (at, text) in up.iter().enumerate().step_by(step(18.0)) {
            let at = point(left - 6.0 - SMALL.width(text), bottom - (at as f64 + 0.5) * side);
            label(at, Anchor::Start, text, SMALL);
        }
        let name = |axis: Axis| say!(words, "column-heap-number", n = axis.heap + 1);
        label(point(0.0, 8.0), Anchor::Start, &name(axes[1]), STRONG);
        label(point((left + right) / 2.0, bottom + 32.0), Anchor::Middle, &name(axes[0]), STRONG);
        point(right + widest(&across) / 2.0, bottom + 42.0)
    }

    fn title(&self, words: &Words) -> String {
        let range = |HeapRange { low, high }: &HeapRange| match low == high {
            true => low.to_string(),
            false => format!("{low}–{high}"),
        };
        let starts = abridged(&join(self.starts.ranges.iter().map(range), ", "), MOST_DIGITS);
        say!(words, "chart-title", starts = clipped(starts, 120))
    }

    /// A `bare` picture has no title or rules.
    pub fn scene(&self, words: &Words, bare: bool) -> Scene {
        let mut shapes = Vec::new();
        let size = match self.axes[..] {
            [across, up] => self.paint_grid([across, up], words, &mut shapes),
            _ => self.paint_line(self.axes[0], &mut shapes),
        };
        let width = size.x.max(NARROWEST).ceil();
        let (mut at, mut bottom) = (point(0.0, size.y + 16.0), size.y);
        for outcome in Outcome::ALL.into_iter().filter(|&o| self.cells.contains(&Some(o))) {
            let text = outcome_meaning(words, outcome);
            if at.x + 24.0 + SMALL.width(&text) > width {
                at = point(0.0, at.y + 24.0);
            }
            let rect = Rect { left: at.x, top: at.y - 8.0, width: 16.0, height: 16.0 };
            paint_cell(rect, if self.axes.len() == 1 { 8.0 } else { 0.0 }, outcome, &mut shapes);
            shapes.push(Shape::text(point(at.x + 24.0, at.y), Anchor::Start, &text, SMALL, INK));
            (at.x, bottom) = (at.x + 48.0 + SMALL.width(&text), rect.bottom());
        }
        let title = self.title(words);
        let rules = words.rules(&self.rules, Some(self.starts.ranges.len())).join(" ");
        let mut heading = Prose::new(width);
        if !bare {
            heading.add(&title, TITLE, INK);
            heading.add(&rules, PROSE, SOFT_INK);
            if let Some(pattern) = &self.summary.pattern {
                heading.add(&words.pattern(pattern), STRONG, INK);
            }
            heading.height += 10.0;
        }
        let top = -heading.height.round();
        heading.paint(point(0.0, top), &mut shapes);
        let content = Rect { left: 0.0, top, width, height: (bottom - top).ceil() };
        Scene { frame: content.grown(style::margin(bare)), title, description: rules, shapes }
    }
}
