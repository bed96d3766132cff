//! A table of starts as a picture: one heap as a number line, two as a grid.

use super::captions::{MOST_DIGITS, abridged, clipped, outcome_meaning};
use super::key::{self, Sample};
use super::prose::Prose;
use super::scene::{Anchor, Colour, Point, Rect, Scene, Shape, Stroke, point};
use super::style::{self, Face, INK, PROSE, SMALL, SOFT_INK, STRONG, TITLE};
use crate::rules::HeapRange;
use crate::solve::table::{Axis, Chart};
use crate::{Outcome, Words, join, say};

/// The width that a chart tries to keep within.
const WIDTH: f64 = 680.0;
const NARROWEST: f64 = 520.0;
/// Smaller cells have no lines between them.
const RULED_SIDE: f64 = 4.0;
const RULING: Colour = Colour(0xb9a9a8);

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

    /// Paints from `top` down, and gives the far corner.
    fn paint_line(&self, axis: Axis, mut top: f64, shapes: &mut Vec<Shape>) -> Point {
        const HEIGHT: f64 = 26.0;
        const GAP: f64 = 6.0;
        const RISE: f64 = HEIGHT + 14.0;
        let labels = self.labels(axis);
        let widths = labels.iter().map(|label| STRONG.width(label) + 7.0);
        let width = widths.fold(HEIGHT, f64::max);
        let length = self.line_length(((WIDTH / (width + GAP)) as usize).max(1));
        for (labels, cells) in labels.chunks(length).zip(self.cells.chunks(length)) {
            let y = top + HEIGHT / 2.0;
            let start = point(0.0, y);
            let end = point(labels.len() as f64 * (width + GAP) + GAP, y);
            shapes.push(Shape::straight(start, end, Stroke::solid(SOFT_INK, 1.4)));
            let corners = [point(end.x + 7.0, y), point(end.x, y - 3.5), point(end.x, y + 3.5)];
            shapes.push(Shape::Triangle { corners, fill: SOFT_INK });
            for (at, (label, cell)) in labels.iter().zip(cells).enumerate() {
                let Some(outcome) = *cell else { continue };
                let rect =
                    Rect { left: GAP + at as f64 * (width + GAP), top, width, height: HEIGHT };
                let face = Face::of(outcome);
                shapes.push(face.shape(rect, HEIGHT / 2.0));
                shapes.push(Shape::text(rect.centre(), Anchor::Middle, label, STRONG, face.ink));
            }
            top += RISE;
        }
        point(length as f64 * (width + GAP) + GAP + 7.0, top - 8.0)
    }

    /// The commonest outcome is the ground. The rest are runs up each column, as there may be a
    /// million.
    fn paint_cells(&self, grid: Rect, side: f64, shapes: &mut Vec<Shape>) {
        let fill =
            |cell: Option<Outcome>| cell.map_or(style::PAPER, |outcome| Face::of(outcome).fill);
        let count = |outcome| self.cells.iter().filter(|&&cell| cell == outcome).count();
        let ground =
            Outcome::ALL.map(Some).into_iter().max_by_key(|&outcome| count(outcome)).flatten();
        shapes.push(Shape::Box { rect: grid, radius: 0.0, fill: fill(ground), outline: None });
        let columns = self.axes[0].length;
        let rows = self.axes[1].length;
        for (at, column) in self.cells.chunks(rows).enumerate() {
            let left = grid.left + at as f64 * side;
            let mut top = grid.bottom();
            let runs = column.chunk_by(|a, b| a == b).map(|run| {
                let height = run.len() as f64 * side;
                top -= height;
                (run[0], Rect { left, top, width: side, height })
            });
            let mut runs: Vec<_> = runs.filter(|(cell, _)| *cell != ground).collect();
            runs.sort_by_key(|(cell, _)| cell.map(|outcome| outcome as u8));
            shapes.extend(runs.chunk_by(|a, b| a.0 == b.0).map(|alike| Shape::Bars {
                rects: alike.iter().map(|(_, rect)| *rect).collect(),
                fill: fill(alike[0].0),
            }));
        }
        let lines = |count: usize| {
            (0..=count)
                .step_by(if side < RULED_SIDE { count } else { 1 })
                .map(|at| at as f64 * side - 0.3)
        };
        let upright = lines(columns).map(|x| Rect { left: grid.left + x, width: 0.6, ..grid });
        let level = lines(rows).map(|y| Rect { top: grid.top + y, height: 0.6, ..grid });
        shapes.push(Shape::Bars { rects: upright.chain(level).collect(), fill: RULING });
    }

    fn paint_grid(&self, axes: [Axis; 2], words: &Words, shapes: &mut Vec<Shape>) -> Point {
        let [across, up] = axes.map(|axis| self.labels(axis));
        let widest = |labels: &[String]| labels.iter().map(|l| SMALL.width(l)).fold(0.0, f64::max);
        let columns = across.len();
        let rows = up.len();
        let side = ((WIDTH - 60.0) / columns.max(rows) as f64).round().clamp(1.0, 26.0);
        let left = widest(&up).ceil() + 8.0;
        let top = 24.0;
        let right = left + columns as f64 * side;
        let bottom = top + rows as f64 * side;
        self.paint_cells(
            Rect { left, top, width: right - left, height: bottom - top },
            side,
            shapes,
        );
        let step = |room: f64| {
            [1, 2, 5, 10, 20, 50, 100]
                .into_iter()
                .find(|&step| step as f64 * side >= room)
                .unwrap_or(200)
        };
        let mut label = |at, anchor, text: &str, font| {
            shapes.push(Shape::text(at, anchor, text, font, INK));
        };
        for (at, text) in across.iter().enumerate().step_by(step(widest(&across) + 5.0)) {
            let x = (left + (at as f64 + 0.5) * side).max(SMALL.width(text) / 2.0);
            label(point(x, bottom + 12.0), Anchor::Middle, text, SMALL);
        }
        for (at, text) in
            up.iter().enumerate().step_by(step(if side < RULED_SIDE { 36.0 } else { 18.0 }))
        {
            let at = point(left - 6.0 - SMALL.width(text), bottom - (at as f64 + 0.5) * side);
            label(at, Anchor::Start, text, SMALL);
        }
        let name = |axis: Axis| say!(words, "column-heap-number", n = axis.heap + 1);
        label(point(0.0, 8.0), Anchor::Start, &name(axes[1]), STRONG);
        label(point((left + right) / 2.0, bottom + 32.0), Anchor::Middle, &name(axes[0]), STRONG);
        point(right + widest(&across) / 2.0, bottom + 42.0)
    }

    fn title(&self, words: &Words) -> String {
        let range = |HeapRange { low, high }: &HeapRange| {
            if low == high { low.to_string() } else { format!("{low}–{high}") }
        };
        let starts = abridged(&join(self.starts.ranges.iter().map(range), ", "), MOST_DIGITS);
        say!(words, "chart-title", starts = clipped(starts, 120))
    }

    /// What the rules remember at these starts, if they remember anything.
    fn circumstances(&self, words: &Words) -> Option<String> {
        let notes = words.remembered(&self.rules, &self.starts.lowest());
        let notes = join(notes.iter().map(|note| words.say(note)), "; ");
        if notes.is_empty() {
            (!self.rules.visible().only_heaps()).then(|| say!(words, "chart-fresh"))
        } else {
            Some(say!(words, "chart-circumstances", notes = notes))
        }
    }

    /// The chart on its own, under its title and the rules.
    pub fn scene(&self, words: &Words) -> Scene {
        let mut scene = bare_scene(&[(String::new(), self)], words);
        let body = scene.frame.grown(-style::margin(true));
        let mut heading = Prose::new(body.width);
        let title = words.title().unwrap_or(scene.title);
        heading.add(&title, TITLE, INK);
        heading.add(
            &join([scene.description.clone()].into_iter().chain(self.circumstances(words)), " "),
            PROSE,
            SOFT_INK,
        );
        if let Some(pattern) = &self.summary.pattern {
            heading.add(&words.pattern(pattern), STRONG, INK);
        }
        let top = -heading.height.round() - 10.0;
        heading.paint(point(0.0, top), &mut scene.shapes);
        let frame = Rect { top, height: body.height - top, ..body }.grown(style::margin(false));
        Scene { frame, title, ..scene }
    }
}

/// For a handout: one grid, or number lines of one game under their labels, and the key.
pub(crate) fn bare_scene(charts: &[(String, &Chart)], words: &Words) -> Scene {
    let mut shapes = Vec::new();
    let mut size = Point::default();
    let first = charts[0].1;
    for (label, chart) in charts {
        if !label.is_empty() {
            shapes.push(Shape::text(point(0.0, size.y + 9.0), Anchor::Start, label, SMALL, INK));
            size = point(size.x.max(SMALL.width(label)), size.y + 20.0);
        }
        let corner = match chart.axes[..] {
            [across, up] => chart.paint_grid([across, up], words, &mut shapes),
            _ => chart.paint_line(chart.axes[0], size.y, &mut shapes),
        };
        size = point(size.x.max(corner.x), corner.y);
    }
    let width = size.x.max(NARROWEST).ceil();
    let radius = if first.axes.len() == 1 { 8.5 } else { 0.0 };
    let occurs =
        |&outcome: &Outcome| charts.iter().any(|(_, chart)| chart.cells.contains(&Some(outcome)));
    let entry =
        |outcome| (Sample::Token(Face::of(outcome), radius), outcome_meaning(words, outcome));
    let entries: Vec<_> = Outcome::ALL.into_iter().filter(occurs).map(entry).collect();
    let height = key::paint(&entries, point(0.0, size.y + 2.0), width, &mut shapes).ceil();
    let frame = Rect { left: 0.0, top: 0.0, width, height }.grown(style::margin(true));
    let description = words.rules(&first.rules, Some(first.starts.ranges.len())).join(" ");
    Scene { frame, title: first.title(words), description, shapes }
}
