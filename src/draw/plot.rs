//! Plots Grundy values against heap sizes. A few heaps get a dot each. Many heaps get a grid of
//! cells, which are darker where more values fall.

use super::scene::{Anchor, Colour, Rect, Scene, Shape, point};
use super::style::{INK, PROSE, SMALL, SOFT_INK, STRONG, TITLE};
use crate::solve::grundy::{Repetition, Report, Values, length_to};
use crate::{Rules, Words, say};

/// The room left of the plot, for the labels of the values.
const LEFT: f64 = 76.0;
/// The width of the plot, within its axes.
const WIDTH: f64 = 800.0;
/// The height of the plot, within its axes.
const HEIGHT: f64 = 400.0;
const MARGIN: f64 = 24.0;
/// The most heaps that get a dot each.
const MOST_DOTS: usize = 2000;
/// The columns of the grid. With [`MOST_ROWS`], they bound the size of the file.
const COLUMNS: usize = 200;
const MOST_ROWS: u64 = 100;
/// A formula or a period gives the value of any heap, but such values are plotted only this far.
const MOST_DERIVED: usize = 1 << 20;

/// From the lightest to the darkest.
const SHADES: [Colour; 3] = [Colour(0xa9c8ee), Colour(0x4f8fdb), Colour(0x123f7a)];
const GRID: Colour = Colour(0xe4e7eb);
/// The background of the heaps that are past the preperiod.
const REPEATING: Colour = Colour(0xfff3d6);

/// At most 8 evenly spaced round numbers below `end`, from 0.
fn ticks(end: u64) -> impl Iterator<Item = u64> {
    let mut round_steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = round_steps.find(|&step| step >= end.div_ceil(8)).unwrap_or(end);
    (0..end).step_by(step as usize)
}

/// The shade of a cell that `count` values fall in, where the fullest cell has `most`.
fn shade(count: u64, most: u64) -> Option<Colour> {
    if count == 0 {
        None
    } else if count * 16 <= most {
        Some(SHADES[0])
    } else if count * 3 <= most {
        Some(SHADES[1])
    } else {
        Some(SHADES[2])
    }
}

/// The scales of the plot. Each heap and each value has a band of it, and stands in the middle of
/// that band.
struct Axes {
    /// The y of the plot's top.
    top: f64,
    /// How many heaps are plotted, from 0.
    heaps: usize,
    /// One more than the largest value.
    levels: u64,
}

impl Axes {
    fn x(&self, heap: f64) -> f64 {
        LEFT + (heap + 0.5) / self.heaps as f64 * WIDTH
    }

    fn y(&self, value: f64) -> f64 {
        self.top + HEIGHT - (value + 0.5) / self.levels as f64 * HEIGHT
    }

    fn draw(&self, words: &Words, shapes: &mut Vec<Shape>) {
        let bottom = self.top + HEIGHT;
        for value in ticks(self.levels) {
            let y = self.y(value as f64);
            let text = value.to_string();
            let at = point(LEFT - 8.0 - SMALL.width(&text), y);
            shapes.push(Shape::bar(LEFT, y - 0.5, WIDTH, 1.0, GRID));
            shapes.push(Shape::text(at, Anchor::Start, &text, SMALL, SOFT_INK));
        }
        for heap in ticks(self.heaps as u64) {
            let x = self.x(heap as f64);
            let text = heap.to_string();
            let at = point(x, bottom + 16.0);
            shapes.push(Shape::bar(x - 0.5, bottom, 1.0, 5.0, SOFT_INK));
            shapes.push(Shape::text(at, Anchor::Middle, &text, SMALL, SOFT_INK));
        }
        shapes.push(Shape::bar(LEFT, bottom, WIDTH, 1.0, SOFT_INK));
        let across = point(LEFT + WIDTH / 2.0, bottom + 38.0);
        let up = point(MARGIN, self.top - 16.0);
        shapes.push(Shape::text(across, Anchor::Middle, &say!(words, "plot-heap"), STRONG, INK));
        shapes.push(Shape::text(up, Anchor::Start, &say!(words, "plot-value"), STRONG, INK));
    }

    fn dots(&self, values: &Values, shapes: &mut Vec<Shape>) {
        let radius = (0.5 * WIDTH / self.heaps as f64).clamp(1.5, 4.0);
        for (heap, value) in values.first(self.heaps).enumerate() {
            let centre = point(self.x(heap as f64), self.y(value as f64));
            shapes.push(Shape::Disc { centre, radius, fill: SHADES[2] });
        }
    }

    fn cells(&self, values: &Values, shapes: &mut Vec<Shape>) {
        // How many values share a row of the grid.
        let band = self.levels.div_ceil(MOST_ROWS);
        let mut counts = vec![[0u64; COLUMNS]; self.levels.div_ceil(band) as usize];
        for (heap, value) in values.first(self.heaps).enumerate() {
            let column = heap as u64 * COLUMNS as u64 / self.heaps as u64;
            counts[(value / band) as usize][column as usize] += 1;
        }
        let most = counts.iter().flatten().copied().max().unwrap_or(0);
        let width = WIDTH / COLUMNS as f64;
        let height = (HEIGHT * band as f64 / self.levels as f64).min(8.0);
        for (row, counts) in (0..).zip(counts) {
            let top = self.y((row * band) as f64 + (band - 1) as f64 / 2.0) - height / 2.0;
            let mut left = LEFT;
            // Neighbouring cells of one shade are drawn as one bar.
            for run in counts.map(|count| shade(count, most)).chunk_by(|a, b| a == b) {
                let length = width * run.len() as f64;
                if let Some(fill) = run[0] {
                    shapes.push(Shape::bar(left, top, length, height, fill));
                }
                left += length;
            }
        }
    }
}

/// Paints the title and the paragraphs under it, and returns the y of the last line.
fn paint_heading(title: &str, paragraphs: &[String], shapes: &mut Vec<Shape>) -> f64 {
    let width = LEFT + WIDTH - MARGIN;
    let mut y = 8.0;
    for line in TITLE.wrap(title, width) {
        y += 24.0;
        shapes.push(Shape::text(point(MARGIN, y), Anchor::Start, &line, TITLE, INK));
    }
    y += 10.0;
    for line in paragraphs.iter().flat_map(|text| PROSE.wrap(text, width)) {
        y += 19.0;
        shapes.push(Shape::text(point(MARGIN, y), Anchor::Start, &line, PROSE, SOFT_INK));
    }
    y
}

/// The plot as SVG, under a heading with the rules and what is proved about the period.
pub(crate) fn plot(rules: &Rules, values: &Values, report: &Report, words: &Words) -> String {
    let heaps = length_to(Some(&report.computed)).min(values.at_hand().max(MOST_DERIVED));
    let repeats_from = match &report.repetition {
        Repetition::Proved { preperiod, .. } => preperiod.to_usize().filter(|&from| from < heaps),
        _ => None,
    };
    let title = words.title().unwrap_or_else(|| say!(words, "plot-title", last = heaps - 1));
    let mut notes = vec![words.repetition(report)];
    if repeats_from.is_some() {
        notes.push(say!(words, "plot-repeating"));
    }
    if heaps > MOST_DOTS {
        notes.push(say!(words, "plot-shades"));
    }
    let paragraphs = [words.rules(rules, None).join(" "), notes.join(" ")];

    let mut shapes = Vec::new();
    let top = paint_heading(&title, &paragraphs, &mut shapes) + 50.0;
    let axes = Axes { top, heaps, levels: values.first(heaps).max().unwrap_or(0) + 1 };
    if let Some(from) = repeats_from {
        let left = axes.x(from as f64 - 0.5);
        shapes.push(Shape::bar(left, axes.top, LEFT + WIDTH - left, HEIGHT, REPEATING));
    }
    axes.draw(words, &mut shapes);
    if heaps > MOST_DOTS {
        axes.cells(values, &mut shapes);
    } else {
        axes.dots(values, &mut shapes);
    }
    let width = LEFT + WIDTH + 2.0 * MARGIN;
    let height = axes.top + HEIGHT + 38.0 + MARGIN;
    let frame = Rect { left: 0.0, top: 0.0, width, height };
    Scene { frame, title, description: paragraphs.join(" "), shapes }.to_svg()
}
