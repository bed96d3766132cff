//! Charts the outcomes of a table of starts: as a number line if one heap varies, and as a grid if
//! two do.

use super::captions::{MOST_DIGITS, abridge_numbers, clipped, outcome_meaning};
use super::legend::{self, Entry, Sample};
use super::paragraphs::Paragraphs;
use super::scene::{Anchor, Colour, Point, Rect, Scene, Shape, Stroke, point};
use super::style::{self, BoxStyle, INK, PROSE, SMALL, SOFT_INK, STRONG, TITLE};
use crate::rules::HeapRange;
use crate::solve::table::{Chart, HeapAxis};
use crate::{Outcome, Words, join, say};

/// The width that a chart tries to keep within.
const WIDTH: f64 = 680.0;
const NARROWEST: f64 = 520.0;
/// The least side of a grid's cells for them to have lines between them.
const RULED_SIDE: f64 = 4.0;
/// The colour of those lines.
const RULING: Colour = Colour(0xb9a9a8);

impl Chart {
    /// The heap sizes along an axis, as text.
    fn labels(&self, axis: HeapAxis) -> Vec<String> {
        let low = &self.starts.ranges[axis.heap].low;
        (0..axis.length as i64)
            .map(|step| abridge_numbers(&(low + step).to_string(), MOST_DIGITS))
            .collect()
    }

    /// How many sizes go on each line of a number line, if `most` fit. Where the outcomes seem to
    /// repeat, a line holds whole periods, so that equal outcomes stand in columns.
    fn line_length(&self, most: usize) -> usize {
        if self.cells.len() <= most {
            return self.cells.len();
        }
        // The first third is skipped, as it may be a preperiod.
        let tail = &self.cells[self.cells.len() / 3..];
        let repeats = |&period: &usize| tail[period..] == tail[..tail.len() - period];
        let period = (1..=most.min(tail.len() / 2)).find(repeats).unwrap_or(most.min(10));
        most - most % period
    }

    /// Paints a number line from `top` down, and returns its bottom right corner.
    fn paint_line(&self, axis: HeapAxis, mut top: f64, shapes: &mut Vec<Shape>) -> Point {
        const HEIGHT: f64 = 26.0;
        const GAP: f64 = 6.0;
        const LINE_PITCH: f64 = HEIGHT + 14.0;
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
                let look = BoxStyle::of(outcome);
                shapes.push(look.shape(rect, HEIGHT / 2.0));
                shapes.push(Shape::text(rect.centre(), Anchor::Middle, label, STRONG, look.ink));
            }
            top += LINE_PITCH;
        }
        point(length as f64 * (width + GAP) + GAP + 7.0, top - 8.0)
    }

    /// Paints a grid's cells, which are squares of this `side`.
    ///
    /// There may be a million cells, so they do not get a shape each. The commonest outcome is the
    /// background, and the others are drawn as runs up each column.
    fn paint_cells(&self, grid: Rect, side: f64, shapes: &mut Vec<Shape>) {
        let fill =
            |cell: Option<Outcome>| cell.map_or(style::PAPER, |outcome| BoxStyle::of(outcome).fill);
        let count = |outcome| self.cells.iter().filter(|&&cell| cell == Some(outcome)).count();
        let commonest = Outcome::ALL.into_iter().max_by_key(|&outcome| count(outcome));
        shapes.push(Shape::Box { rect: grid, radius: 0.0, fill: fill(commonest), outline: None });

        for (index, column) in self.cells.chunks(self.axes[1].length).enumerate() {
            let left = grid.left + index as f64 * side;
            let mut top = grid.bottom();
            let mut runs = Vec::new();
            for run in column.chunk_by(|a, b| a == b) {
                let height = run.len() as f64 * side;
                top -= height;
                if run[0] != commonest {
                    runs.push((run[0], Rect { left, top, width: side, height }));
                }
            }
            // The runs of one outcome make one shape.
            runs.sort_by_key(|(cell, _)| cell.map(|outcome| outcome as u8));
            for alike in runs.chunk_by(|(a, _), (b, _)| a == b) {
                let (cell, _) = alike[0];
                let rects = alike.iter().map(|(_, rect)| *rect).collect();
                shapes.push(Shape::Bars { rects, fill: fill(cell) });
            }
        }
    }

    /// Paints the lines between a grid's cells, or only its border if the cells are too small.
    fn paint_ruling(&self, grid: Rect, side: f64, shapes: &mut Vec<Shape>) {
        let offsets = |cells: usize| {
            let step = if side < RULED_SIDE { cells } else { 1 };
            (0..=cells).step_by(step).map(|index| index as f64 * side - 0.3)
        };
        let vertical =
            offsets(self.axes[0].length).map(|x| Rect { left: grid.left + x, width: 0.6, ..grid });
        let horizontal =
            offsets(self.axes[1].length).map(|y| Rect { top: grid.top + y, height: 0.6, ..grid });
        shapes.push(Shape::Bars { rects: vertical.chain(horizontal).collect(), fill: RULING });
    }

    /// Paints a grid with its labels, and returns its bottom right corner.
    fn paint_grid(&self, axes: [HeapAxis; 2], words: &Words, shapes: &mut Vec<Shape>) -> Point {
        let across = self.labels(axes[0]);
        let up = self.labels(axes[1]);
        let widest =
            |labels: &[String]| labels.iter().map(|label| SMALL.width(label)).fold(0.0, f64::max);
        let columns = across.len();
        let rows = up.len();
        let side = ((WIDTH - 60.0) / columns.max(rows) as f64).round().clamp(1.0, 26.0);
        let left = widest(&up).ceil() + 8.0;
        let top = 24.0;
        let right = left + columns as f64 * side;
        let bottom = top + rows as f64 * side;
        let grid = Rect { left, top, width: right - left, height: bottom - top };
        self.paint_cells(grid, side, shapes);
        self.paint_ruling(grid, side, shapes);

        // Only every so many cells get a label, so that each has this much `room`.
        let step = |room: f64| {
            [1, 2, 5, 10, 20, 50, 100]
                .into_iter()
                .find(|&step| step as f64 * side >= room)
                .unwrap_or(200)
        };
        let row_room = if side < RULED_SIDE { 36.0 } else { 18.0 };
        let mut label = |at, anchor, text: &str, font| {
            shapes.push(Shape::text(at, anchor, text, font, INK));
        };
        for (at, text) in across.iter().enumerate().step_by(step(widest(&across) + 5.0)) {
            let x = (left + (at as f64 + 0.5) * side).max(SMALL.width(text) / 2.0);
            label(point(x, bottom + 12.0), Anchor::Middle, text, SMALL);
        }
        for (at, text) in up.iter().enumerate().step_by(step(row_room)) {
            let at = point(left - 6.0 - SMALL.width(text), bottom - (at as f64 + 0.5) * side);
            label(at, Anchor::Start, text, SMALL);
        }
        let name = |axis: HeapAxis| say!(words, "column-heap-number", n = axis.heap + 1);
        label(point(0.0, 8.0), Anchor::Start, &name(axes[1]), STRONG);
        label(point((left + right) / 2.0, bottom + 32.0), Anchor::Middle, &name(axes[0]), STRONG);
        point(right + widest(&across) / 2.0, bottom + 42.0)
    }

    fn title(&self, words: &Words) -> String {
        let range = |HeapRange { low, high }: &HeapRange| {
            if low == high { low.to_string() } else { format!("{low}–{high}") }
        };
        let starts =
            abridge_numbers(&join(self.starts.ranges.iter().map(range), ", "), MOST_DIGITS);
        say!(words, "chart-title", starts = clipped(starts, 120))
    }

    /// A sentence on what the rules remember at these starts, if they can remember anything.
    fn context_note(&self, words: &Words) -> Option<String> {
        let notes = words.remembered(&self.rules, &self.starts.lowest());
        if !notes.is_empty() {
            let notes = join(notes.iter().map(|note| words.say(note)), "; ");
            return Some(say!(words, "chart-circumstances", notes = notes));
        }
        (!self.rules.visible().only_heaps()).then(|| say!(words, "chart-fresh"))
    }

    /// The chart on its own, under its title and the rules.
    pub fn scene(&self, words: &Words) -> Scene {
        let mut scene = bare_scene(&[(String::new(), self)], words);
        let body = scene.frame.grown(-style::BARE_MARGIN);
        let mut heading = Paragraphs::new(body.width);
        let title = words.title().unwrap_or(scene.title);
        heading.add(&title, TITLE, INK);
        let mut rules = vec![scene.description.clone()];
        rules.extend(self.context_note(words));
        heading.add(&rules.join(" "), PROSE, SOFT_INK);
        if let Some(pattern) = &self.summary.pattern {
            heading.add(&words.pattern(pattern), STRONG, INK);
        }
        let top = -heading.height.round() - 10.0;
        heading.paint(point(0.0, top), &mut scene.shapes);
        let frame = Rect { top, height: body.height - top, ..body }.grown(style::MARGIN);
        Scene { frame, title, ..scene }
    }
}

/// Charts for a handout, with a legend but no heading. `charts` are one grid, or number lines of
/// one game, each with its label.
pub(crate) fn bare_scene(charts: &[(String, &Chart)], words: &Words) -> Scene {
    let mut shapes = Vec::new();
    let mut size = Point::default();
    let (_, first) = charts[0];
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
    let entry = |outcome| Entry {
        sample: Sample::Token(BoxStyle::of(outcome), radius),
        meaning: outcome_meaning(words, outcome),
    };
    let entries: Vec<_> = Outcome::ALL.into_iter().filter(occurs).map(entry).collect();
    let height = legend::paint(&entries, point(0.0, size.y + 2.0), width, &mut shapes).ceil();
    let frame = Rect { left: 0.0, top: 0.0, width, height }.grown(style::BARE_MARGIN);
    let description = words.rules(&first.rules, Some(first.starts.ranges.len())).join(" ");
    Scene { frame, title: first.title(words), description, shapes }
}
