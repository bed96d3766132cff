//! A lesson with its figures drawn, as a document.

use super::Document;
use crate::draw::fit::first_legible;
use crate::draw::scene::Scene;
use crate::draw::{PictureOptions, Style, chart, paper, rows, text};
use crate::explain::lesson::figure::{Figure, Stage, Subject};
use crate::explain::lesson::{Block, Lesson};
use crate::solve::table::Chart;
use crate::{GameTree, Outcome, Words, say};

/// What a lesson is shown on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Medium {
    /// A4. A figure that could not be read on it is left out.
    Paper,
    Screen,
}

impl Lesson {
    /// The lesson, with its figures drawn for `medium`. `title` is the usual one.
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
                let drawn = |(index, figure)| {
                    let has_smaller = index + 1 < choices.len();
                    Some((figure, draw(figure, words, style, medium, has_smaller)?))
                };
                let Some((figure, (scene, text))) = choices.iter().enumerate().find_map(drawn)
                else {
                    continue;
                };
                let replaced = blocks.split_off(blocks.len() - figure.replaces);
                let text = if text.is_empty() {
                    replaced.iter().flat_map(|block| block.lines(usize::MAX)).collect()
                } else {
                    text
                };
                number += 1;
                let caption = say!(words, "figure-caption", n = number, caption = &figure.caption);
                blocks.push(scene.into_block(Some(caption), text));
            }
        }
        Document { title: self.title.clone().unwrap_or(title), language: words.language, blocks }
    }
}

/// The picture, and the lines that stand in for it in plain text. `None` if it could not be read.
/// `has_smaller` says that the lesson offers another figure in its place.
fn draw(
    figure: &Figure,
    words: &Words,
    style: Style,
    medium: Medium,
    has_smaller: bool,
) -> Option<(Scene, Vec<String>)> {
    let (scene, text) = match &figure.subject {
        Subject::Tree(tree, stage) => draw_tree(tree, *stage, words, style, medium, has_smaller)?,
        Subject::Charts(charts) => {
            let lines = charts.iter().flat_map(|(label, chart)| losing_starts(label, chart, words));
            let charts: Vec<_> =
                charts.iter().map(|(label, chart)| (label.clone(), chart)).collect();
            (chart::bare_scene(&charts, words), lines.collect())
        }
        Subject::Rows(strip) => (rows::scene(strip, words), Vec::new()),
    };
    let is_legible = medium == Medium::Screen
        || matches!(figure.subject, Subject::Tree(..))
        || paper::scale(scene.size()) >= paper::LEAST_SCALE;
    is_legible.then(|| (if style == Style::Colour { scene } else { scene.without_hue() }, text))
}

fn draw_tree(
    tree: &GameTree,
    stage: Stage,
    words: &Words,
    style: Style,
    medium: Medium,
    has_smaller: bool,
) -> Option<(Scene, Vec<String>)> {
    let options = PictureOptions { style, bare: true, stage, ..PictureOptions::default() };
    let options = match medium {
        Medium::Paper => first_legible([tree], words, options, tree.is_whole_at(stage))?.1,
        Medium::Screen => tree.on_screen(words, options, has_smaller)?,
    };
    let mut written = Vec::new();
    if stage == Stage::default() {
        text::write(tree, words, style, false, &mut written).ok()?;
    }
    Some((
        tree.scene(words, &options),
        String::from_utf8_lossy(&written).lines().map(String::from).collect(),
    ))
}

fn losing_starts(label: &str, chart: &Chart, words: &Words) -> Vec<String> {
    let mut cursor = chart.starts.cursor();
    let mut lost = Vec::new();
    for &outcome in chart.cells.iter().flatten() {
        let start = cursor.advance().filter(|_| outcome == Outcome::Loss);
        lost.extend(start.map(|start| words.heaps(start.heaps())));
    }
    let heading = format!("{label} {}:", say!(words, "legend-loss")).trim_start().to_owned();
    [heading].into_iter().chain(lost.chunks(8).map(|some| some.join("  "))).collect()
}
