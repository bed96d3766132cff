//! A lesson with its pictures, as a document.

use super::{Document, paper};
use crate::draw::scene::{Rect, Scene, Shape};
use crate::draw::{PictureOptions, text};
use crate::explain::lesson::handout::Handout;
use crate::explain::lesson::{Block, Section, Topic};
use crate::rules::HeapRange;
use crate::{GameTree, Outcome, Words, say};

/// A picture that would have to shrink below this cannot be read on paper.
const LEAST_SCALE: f64 = 0.66;
/// Where a tree is cut anyway, it is cut so as to be at least this large.
const CUT_SCALE: f64 = 0.8;
/// More than lies between a move and its positions, and less than a row of positions.
const WIDE_GAP: f64 = 45.0;

/// A tree, and the way round in which it can be read on a page.
struct Figure<'a> {
    tree: &'a GameTree,
    options: PictureOptions,
}

impl<'a> Figure<'a> {
    /// `None` if it would shrink below `least`. A tree stands upright unless sideways is much larger.
    fn fitted(tree: Option<&'a GameTree>, least: f64, words: &Words) -> Option<Figure<'a>> {
        let tree = tree?;
        let [upright, sideways] = [false, true].map(|sideways| {
            let options = PictureOptions { sideways, bare: true, ..PictureOptions::default() };
            (paper::scale(tree.scene(words, &options).size()), options)
        });
        let stays = upright.0 >= LEAST_SCALE.max(0.75 * sideways.0);
        let (scale, options) = if stays { upright } else { sideways };
        (scale >= least).then_some(Figure { tree, options })
    }

    /// The first moves, with no judgement and without the empty room that later moves will take.
    fn grown_to(&self, ply: usize, words: &Words) -> Block {
        let (shown_plies, judged_from) = (Some(ply), Some(usize::MAX));
        let options = PictureOptions { shown_plies, judged_from, ..self.options };
        trimmed(self.tree.scene(words, &options)).into_block(Vec::new())
    }

    fn whole(&self, words: &Words) -> Block {
        let mut written = Vec::new();
        text::write(self.tree, words, false, &mut written).expect("memory takes any write");
        let text = String::from_utf8_lossy(&written).lines().map(String::from).collect();
        self.tree.scene(words, &self.options).into_block(text)
    }
}

/// Ends a picture at its first wide gap, which drops the legend that lies beyond. It stays whole
/// if it would otherwise be printed at another scale than the rest of its series.
fn trimmed(scene: Scene) -> Scene {
    let boxes = scene.shapes.iter().filter_map(|shape| match shape {
        Shape::Box { rect, .. } => Some(*rect),
        _ => None,
    });
    let mut boxes: Vec<Rect> = boxes.collect();
    boxes.sort_by(|a, b| a.top.total_cmp(&b.top));
    let Some(first) = boxes.first() else { return scene };
    let reach = |bottom: f64, rect: &Rect| match rect.top > bottom + WIDE_GAP {
        true => bottom,
        false => bottom.max(rect.bottom()),
    };
    let bottom = boxes.iter().fold(first.bottom(), reach) + 12.0;
    let mut short = scene.clone();
    short.frame.height = bottom - scene.frame.top;
    // Text outside the frame would still be found by a search, and read aloud.
    short.shapes.retain(|shape| !matches!(shape, Shape::Text { at, .. } if at.y > bottom));
    let is_worth_it = scene.frame.bottom() > bottom + 2.0 * WIDE_GAP;
    let keeps_scale = paper::scale(short.size()) <= paper::scale(scene.size());
    if is_worth_it && keeps_scale { short } else { scene }
}

struct Illustrator<'a> {
    handout: &'a Handout,
    words: &'a Words,
    /// The full tree, if it can be read.
    full: Option<Figure<'a>>,
    blocks: Vec<Block>,
}

impl Handout {
    /// The lesson, with those of its pictures that can be read on a page.
    pub fn document(&self, words: &Words) -> Document {
        let full = Figure::fitted(self.full.as_ref(), LEAST_SCALE, words);
        let mut illustrator = Illustrator { handout: self, words, full, blocks: Vec::new() };
        self.lesson.sections.iter().for_each(|section| illustrator.section(section));
        if !self.lesson.has(Topic::Pattern) && !self.lesson.has(Topic::Search) {
            illustrator.chart(false);
        }
        let title = match self.outcome {
            Outcome::Win | Outcome::Loss => say!(words, "handout-title"),
            _ => say!(words, "handout-title-open"),
        };
        Document { title, language: words.language, blocks: illustrator.blocks }
    }
}

impl Illustrator<'_> {
    fn tell(&mut self, text: String) {
        self.blocks.push(Block::paragraph(text));
    }

    fn section(&mut self, section: &Section) {
        let words = self.words;
        self.blocks.push(Block::Heading(section.heading.clone()));
        for (index, block) in section.blocks.iter().enumerate() {
            match (section.topic, block, &self.full) {
                (Topic::Growth, Block::List { items }, Some(full)) => {
                    for (ply, item) in (1..).zip(items) {
                        self.blocks.push(Block::paragraph(item.clone()));
                        // The finished tree is the picture of the next step.
                        self.blocks.extend((ply < items.len()).then(|| full.grown_to(ply, words)));
                    }
                }
                _ => self.blocks.push(block.clone()),
            }
            match (section.topic, index) {
                (Topic::Mistakes, 0) => self.climb(),
                (Topic::Strategy, 0) => self.strategy(),
                (Topic::Pattern, 0) => self.chart(true),
                _ => {}
            }
        }
        match (section.topic, &self.full) {
            (Topic::Endings, Some(full)) => {
                self.blocks.push(full.grown_to(full.tree.depth(), words))
            }
            (Topic::Hopeless, Some(full)) => self.blocks.push(full.whole(words)),
            (Topic::Hopeless, None) => self.graph(),
            (Topic::Search, _) if !self.handout.lesson.has(Topic::Pattern) => self.chart(true),
            (Topic::Growth, None) => self.tell(say!(words, "handout-too-large")),
            _ => {}
        }
    }

    /// The colouring on its way up: just above the deepest endings, and halfway from there.
    fn climb(&mut self) {
        let Some(full) = &self.full else { return };
        let low = full.tree.depth().saturating_sub(2).max(1);
        let mut plies = vec![low, low.div_ceil(2)];
        plies.dedup();
        for ply in plies.into_iter().filter(|&ply| ply < full.tree.depth()) {
            self.blocks.push(Block::paragraph(say!(self.words, "handout-climb", n = ply + 1)));
            let options = PictureOptions { judged_from: Some(ply), ..full.options };
            self.blocks.push(full.tree.scene(self.words, &options).into_block(Vec::new()));
        }
    }

    /// Draws the merged graph, if it can be read.
    fn graph(&mut self) {
        if let Some(graph) = Figure::fitted(self.handout.graph.as_ref(), LEAST_SCALE, self.words) {
            self.tell(say!(self.words, "handout-graph"));
            self.blocks.push(graph.whole(self.words));
        }
    }

    fn strategy(&mut self) {
        let (Handout { lesson, strategy, openings, .. }, words) = (self.handout, self.words);
        let has_steps = lesson.has(Topic::Growth);
        let mut sentences = Vec::new();
        if !has_steps && self.full.is_none() {
            sentences.push(say!(words, "handout-too-large"));
        }
        let cut =
            || openings.iter().rev().find_map(|tree| Figure::fitted(Some(tree), CUT_SCALE, words));
        let Some(figure) = Figure::fitted(strategy.as_ref(), LEAST_SCALE, words).or_else(cut)
        else {
            sentences.push(say!(words, "handout-no-strategy-tree"));
            self.tell(sentences.join(" "));
            if !has_steps {
                self.graph();
            }
            return;
        };
        let start = &figure.tree.nodes[0];
        let player = words.player(start.winner().unwrap_or(start.position.turn()));
        sentences.push(say!(words, "handout-strategy", player = player));
        if figure.tree.nodes.iter().any(|node| node.cut) {
            sentences.push(say!(words, "handout-strategy-cut", n = figure.tree.depth()));
        }
        self.tell(sentences.join(" "));
        self.blocks.push(figure.whole(words));
    }

    /// A number line or a grid of who wins from each start.
    fn chart(&mut self, has_heading: bool) {
        let (Some(chart), words) = (&self.handout.chart, self.words) else { return };
        let scene = chart.scene(words, true);
        if paper::scale(scene.size()) < LEAST_SCALE {
            return;
        }
        if !has_heading {
            self.blocks.push(Block::Heading(say!(words, "handout-other-starts")));
        }
        let HeapRange { low, high } = &chart.starts.ranges[0];
        self.tell(match chart.axes.len() {
            1 => say!(words, "handout-line", low = low, high = high),
            _ => say!(words, "handout-grid", low = low, high = high),
        });
        let (mut cursor, mut lost) = (chart.starts.cursor(), Vec::new());
        for &outcome in chart.cells.iter().flatten() {
            let start = cursor.advance().filter(|_| outcome == Outcome::Loss);
            lost.extend(start.map(|start| words.heaps(start.heaps())));
        }
        let text = lost.chunks(8).map(|some| some.join("  "));
        let text = std::iter::once(format!("{}:", say!(words, "legend-loss"))).chain(text);
        self.blocks.push(scene.into_block(text.collect()));
    }
}
