//! Charts the outcomes of a table of starts: as a number line if one heap varies, and as a grid if
//! two do.

use super::captions::{MOST_DIGITS, abridge_numbers, clipped, outcome_meaning};
use super::legend::{self, Entry, Sample};
use super::line;
use super::paragraphs::Paragraphs;
use super::scene::{Anchor, Colour, Point, Rect, Scene, Shape, point};
use super::style::{self, BoxStyle, INK, PROSE, SMALL, SOFT_INK, STRONG, TITLE};
use crate::explain::lesson::figure::{Cell, NumberLine, Spot};
use crate::rules::HeapRange;
use crate::solve::table::{Chart, HeapAxis};
use crate::{Int, Outcome, Words, join, say};

/// The width that a chart tries to keep within.
const WIDTH: f64 = 680.0;
/// The radius of a round sample in the legend.
const ROUND: f64 = 8.5;
const LESSON_GRID: f64 = 400.0;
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

    /// How far along an axis a position lies. `None` if it is beyond the chart.
    fn step(&self, axis: HeapAxis, heaps: &[Int]) -> Option<usize> {
        (&heaps[axis.heap] - &self.starts.ranges[axis.heap].low)
            .to_usize()
            .filter(|&step| step < axis.length)
    }

    /// The starts as the cells of a number line.
    fn line(&self) -> Vec<Option<Cell>> {
        let low = &self.starts.ranges[self.axes[0].heap].low;
        let cell = |(step, outcome): (usize, &Option<Outcome>)| {
            let size = low + step as i64;
            Some(Cell::new(HeapRange { low: size.clone(), high: size }, (*outcome)?, false, &[]))
        };
        self.cells.iter().enumerate().map(cell).collect()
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
    fn paint_grid(
        &self,
        axes: [HeapAxis; 2],
        spots: &[(Spot, Vec<Int>)],
        words: &Words,
        shapes: &mut Vec<Shape>,
    ) -> Point {
        let across = self.labels(axes[0]);
        let up = self.labels(axes[1]);
        let widest =
            |labels: &[String]| labels.iter().map(|label| SMALL.width(label)).fold(0.0, f64::max);
        let columns = across.len();
        let rows = up.len();
        // A lesson's grid, which has spots, shares its page with the argument.
        let room = if spots.is_empty() { WIDTH - 60.0 } else { LESSON_GRID };
        let side = (room / columns.max(rows) as f64).round().clamp(1.0, 26.0);
        let left = widest(&up).ceil() + 8.0;
        let top = 24.0;
        let right = left + columns as f64 * side;
        let bottom = top + rows as f64 * side;
        let grid = Rect { left, top, width: right - left, height: bottom - top };
        self.paint_cells(grid, side, shapes);
        self.paint_ruling(grid, side, shapes);
        for (spot, heaps) in spots {
            let [x, y] = axes.map(|axis| self.step(axis, heaps).unwrap_or(0) as f64 + 0.5);
            let centre =
                Rect { left: left + x * side, top: bottom - y * side, width: 0.0, height: 0.0 };
            let ring = BoxStyle { outline: spot.ring(), ..BoxStyle::PLAIN };
            shapes.push(ring.shape(centre.grown(0.3 * side), 0.3 * side));
        }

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
        let fresh = || (!self.rules.visible().only_heaps()).then(|| say!(words, "chart-fresh"));
        words.circumstances(&self.rules, &self.starts.lowest()).or_else(fresh)
    }

    /// The chart on its own, under its title and the rules.
    pub fn scene(&self, words: &Words) -> Scene {
        let mut scene = self.bare_scene(&[], words);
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

    /// The chart for a handout, with a legend but no heading. A grid shows those `spots` that it can.
    pub fn bare_scene(&self, spots: &[(Spot, Vec<Int>)], words: &Words) -> Scene {
        let mut shapes = Vec::new();
        let is_within = |(_, heaps): &&(Spot, Vec<Int>)| {
            self.axes.iter().all(|&axis| self.step(axis, heaps).is_some())
        };
        let spots: Vec<_> = spots.iter().filter(is_within).cloned().collect();
        let (size, radius) = match self.axes[..] {
            [across, up] => (self.paint_grid([across, up], &spots, words, &mut shapes), 0.0),
            _ => (line::paint(&self.line(), 0.0, WIDTH, &mut shapes), ROUND),
        };
        let mut entries =
            outcome_entries(|outcome| self.cells.contains(&Some(outcome)), radius, words);
        entries.extend(spots.iter().map(|(spot, _)| spot_entry(*spot, words)));
        let frame = with_legend(size, &entries, &mut shapes);
        let description = words.rules(&self.rules, Some(self.starts.ranges.len())).join(" ");
        Scene { frame, title: self.title(words), description, shapes }
    }
}

fn outcome_entries(occurs: impl Fn(Outcome) -> bool, radius: f64, words: &Words) -> Vec<Entry> {
    let entry = |outcome| Entry {
        sample: Sample::Token(BoxStyle::of(outcome), radius),
        meaning: outcome_meaning(words, outcome),
    };
    Outcome::ALL.into_iter().filter(|&outcome| occurs(outcome)).map(entry).collect()
}

fn spot_entry(spot: Spot, words: &Words) -> Entry {
    let meaning = match spot {
        Spot::Start => say!(words, "legend-start"),
        Spot::FirstMove => say!(words, "legend-first-move"),
    };
    Entry {
        sample: Sample::Token(BoxStyle { outline: spot.ring(), ..BoxStyle::PLAIN }, ROUND),
        meaning,
    }
}

/// Paints the legend under a picture of this `size`, and returns the frame of both.
fn with_legend(size: Point, entries: &[Entry], shapes: &mut Vec<Shape>) -> Rect {
    let width = size.x.max(NARROWEST).ceil();
    let height = legend::paint(entries, point(0.0, size.y + 2.0), width, shapes).ceil();
    Rect { left: 0.0, top: 0.0, width, height }.grown(style::BARE_MARGIN)
}

/// The number lines of a lesson, one under another, with a legend.
pub(crate) fn lines_scene(lines: &[NumberLine], title: &str, words: &Words) -> Scene {
    let mut shapes = Vec::new();
    let mut size = point(0.0, 2.0);
    for NumberLine { label, cells, follows_a_gap } in lines {
        if let Some(text) = if *follows_a_gap {
            Some("…")
        } else {
            Some(label.as_str()).filter(|label| !label.is_empty())
        } {
            let font = if *follows_a_gap { TITLE } else { SMALL };
            shapes.push(Shape::text(
                point(if *follows_a_gap { 10.0 } else { 0.0 }, size.y + 6.0),
                Anchor::Start,
                text,
                font,
                INK,
            ));
            size = point(size.x.max(SMALL.width(text)), size.y + 22.0);
        }
        let cells: Vec<_> = cells.iter().cloned().map(Some).collect();
        let corner = line::paint(&cells, size.y, WIDTH, &mut shapes);
        size = point(size.x.max(corner.x), corner.y);
    }
    let cells = || lines.iter().flat_map(|line| &line.cells);
    let mut entries =
        outcome_entries(|outcome| cells().any(|cell| cell.outcome == outcome), ROUND, words);
    if cells().any(|cell| cell.is_over) {
        entries.push(Entry {
            sample: Sample::Token(BoxStyle::PLAIN, 0.0),
            meaning: say!(words, "legend-over"),
        });
    }
    let spots = [Spot::Start, Spot::FirstMove]
        .into_iter()
        .filter(|&spot| cells().any(|cell| cell.spot == Some(spot)));
    entries.extend(spots.map(|spot| spot_entry(spot, words)));
    let frame = with_legend(size, &entries, &mut shapes);
    Scene { frame, title: title.to_owned(), description: String::new(), shapes }
}
