//! Turns a lesson into a document, by drawing its figures.

use super::Document;
use crate::draw::fit::first_legible;
use crate::draw::scene::Scene;
use crate::draw::{PictureOptions, Style, chart, paper, rows, text};
use crate::explain::lesson::figure::{Cell, Figure, NumberLine, Stage, Subject};
use crate::explain::lesson::{Block, Lesson};
use crate::solve::table::Chart;
use crate::{GameTree, Outcome, Words, say};

/// What a lesson is shown on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Medium {
    /// A4. A figure that could not be read on it is left out.
    Paper,
    /// A screen, which scrolls.
    Screen,
}

/// A figure that has been drawn.
struct Drawing {
    scene: Scene,
    /// The lines that replace the picture in plain text, if it has any of its own.
    text: Vec<String>,
}

impl Lesson {
    /// The lesson with its figures drawn for `medium`. It has the given `title` unless the user
    /// chose another.
    pub(crate) fn document(
        &self,
        title: String,
        words: &Words,
        style: Style,
        medium: Medium,
    ) -> Document {
        let mut blocks = Vec::new();
        let mut number = 0_usize;
        for section in &self.sections {
            blocks.push(Block::Heading(section.heading.clone()));
            for block in &section.blocks {
                let Block::Figure(choices) = block else {
                    blocks.push(block.clone());
                    continue;
                };
                let drawn = choices.iter().enumerate().find_map(|(index, figure)| {
                    let has_smaller = index + 1 < choices.len();
                    Some((figure, draw(figure, words, style, medium, has_smaller)?))
                });
                let Some((figure, Drawing { scene, mut text })) = drawn else { continue };
                let replaced = blocks.split_off(blocks.len() - figure.replaces);
                if text.is_empty() {
                    // Plain text cannot show the picture, so it keeps the blocks that the picture
                    // replaces.
                    text = replaced.iter().flat_map(|block| block.lines(usize::MAX)).collect();
                }
                number += 1;
                let caption = say!(words, "figure-caption", n = number, caption = &figure.caption);
                blocks.push(scene.into_block(Some(caption), text));
            }
        }
        Document { title: self.title.clone().unwrap_or(title), language: words.language, blocks }
    }
}

/// Draws a figure, or gives `None` if it would not be legible. `has_smaller` says that the lesson
/// offers another figure in its place.
fn draw(
    figure: &Figure,
    words: &Words,
    style: Style,
    medium: Medium,
    has_smaller: bool,
) -> Option<Drawing> {
    let mut drawing = match &figure.subject {
        Subject::Tree(tree, stage) => draw_tree(tree, *stage, words, style, medium, has_smaller)?,
        Subject::Chart(chart, spots) => {
            Drawing { scene: chart.bare_scene(spots, words), text: losing_starts(chart, words) }
        }
        Subject::Lines(lines) => {
            let text = lines.iter().flat_map(|line| losing_sizes(line, words)).collect();
            Drawing { scene: chart::lines_scene(lines, &figure.caption, words), text }
        }
        Subject::Rows(strip) => Drawing { scene: rows::scene(strip, words), text: Vec::new() },
    };
    // A tree has been fitted to the page already.
    let is_legible = medium == Medium::Screen
        || matches!(figure.subject, Subject::Tree(..))
        || paper::scale(drawing.scene.size()) >= paper::LEAST_SCALE;
    if !is_legible {
        return None;
    }
    if style != Style::Colour {
        drawing.scene = drawing.scene.without_hue();
    }
    Some(drawing)
}

fn draw_tree(
    tree: &GameTree,
    stage: Stage,
    words: &Words,
    style: Style,
    medium: Medium,
    has_smaller: bool,
) -> Option<Drawing> {
    let options = PictureOptions { style, bare: true, stage, ..PictureOptions::default() };
    let options = match medium {
        Medium::Paper => {
            let (_, fitted) = first_legible([tree], words, options, tree.is_whole_at(stage))?;
            fitted
        }
        Medium::Screen => tree.on_screen(words, options, has_smaller)?,
    };
    // Only the finished tree has a form in plain text.
    let mut written = Vec::new();
    if stage == Stage::default() {
        text::write(tree, words, style, false, &mut written).ok()?;
    }
    let text = String::from_utf8_lossy(&written).lines().map(String::from).collect();
    Some(Drawing { scene: tree.scene(words, &options), text })
}

/// A chart in plain text: a heading, and the losing starts, eight to a line.
fn losing_starts(chart: &Chart, words: &Words) -> Vec<String> {
    let mut cursor = chart.starts.cursor();
    let mut lost = Vec::new();
    for &outcome in chart.cells.iter().flatten() {
        if let Some(start) = cursor.advance()
            && outcome == Outcome::Loss
        {
            lost.push(words.heaps(start.heaps()));
        }
    }
    losses("", &lost, words)
}

fn losing_sizes(line: &NumberLine, words: &Words) -> Vec<String> {
    let lost = line.cells.iter().filter(|cell| cell.outcome == Outcome::Loss);
    losses(&line.label, &lost.map(Cell::label).collect::<Vec<_>>(), words)
}

fn losses(label: &str, lost: &[String], words: &Words) -> Vec<String> {
    let heading = format!("{label} {}:", say!(words, "legend-loss"));
    let mut lines = vec![heading.trim_start().to_owned()];
    lines.extend(lost.chunks(8).map(|starts| starts.join("  ")));
    lines
}
