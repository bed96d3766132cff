//! A lesson with its pictures, as a document.

use super::{Block, Document, paper};
use crate::draw::scene::{Rect, Scene, Shape};
use crate::draw::{PictureOptions, table_scene, text};
use crate::explain::lesson::{self, Lesson, Section, Topic};
use crate::explain::say;
use crate::rules::heaps::HeapRange;
use crate::solve::table::Starts;
use crate::{GameTree, Int, Outcome, Position, Solution, Solver, TreeOptions, View, Words};

/// A picture that would have to shrink below this cannot be read on paper.
const LEAST_SCALE: f64 = 0.66;
/// Where a tree is cut anyway, it is cut so as to be at least this large.
const CUT_SCALE: f64 = 0.8;
/// More than lies between a move and its positions, and less than a row of positions.
const WIDE_GAP: f64 = 45.0;
/// No tree of more positions fits a page.
const MOST_NODES: usize = 80;
/// A strategy that does not fit is cut after one of these numbers of moves.
const CUTS: [usize; 6] = [7, 6, 5, 4, 3, 2];
/// The least and the most of the largest size on a number line, and on a grid.
const LINE: (usize, usize) = (19, 59);
const GRID: (usize, usize) = (10, 18);

/// A tree, and the way round in which it can be read on a page.
struct Figure {
    tree: GameTree,
    options: PictureOptions,
}

impl Figure {
    fn depth(&self) -> usize {
        self.tree.nodes.iter().map(|node| node.ply).max().unwrap_or(0)
    }

    fn judged_from(&self, ply: usize, words: &Words) -> Block {
        let options = PictureOptions { judged_from: Some(ply), ..self.options };
        Block::Picture { scene: self.tree.scene(words, &options), text: Vec::new() }
    }

    /// The first moves, with no judgement and without the empty room that later moves will take.
    fn grown_to(&self, ply: usize, words: &Words) -> Block {
        let (shown_plies, judged_from) = (Some(ply), Some(usize::MAX));
        let options = PictureOptions { shown_plies, judged_from, ..self.options };
        Block::Picture { scene: trimmed(self.tree.scene(words, &options)), text: Vec::new() }
    }

    fn whole(&self, words: &Words) -> Block {
        let mut written = Vec::new();
        text::write(&self.tree, words, false, &mut written).expect("memory takes any write");
        let text = String::from_utf8_lossy(&written).lines().map(String::from).collect();
        Block::Picture { scene: self.tree.scene(words, &self.options), text }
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
    if is_worth_it && paper::scale(&short) <= paper::scale(&scene) { short } else { scene }
}

struct Illustrator<'a> {
    solver: &'a mut Solver,
    words: &'a Words,
    start: &'a Position,
    /// The full tree, if it can be read.
    full: Option<Figure>,
    blocks: Vec<Block>,
}

/// The illustrated lesson for `start`. Its `solution` came from `solver`, and lists
/// [`Lesson::MOVES_NAMED`] winning moves.
pub(crate) fn handout(
    solver: &mut Solver,
    words: &Words,
    start: &Position,
    solution: &Solution,
) -> Document {
    let lesson = Lesson::exam_answer(solver, words, start, solution)
        .unwrap_or_else(|| Lesson::new(solver, words, start, solution));
    let has = |topic| lesson.sections.iter().any(|section| section.topic == topic);
    let mut illustrator = Illustrator { solver, words, start, full: None, blocks: Vec::new() };
    if has(Topic::Growth) {
        illustrator.full = illustrator.figure(View::Full, None);
    }
    for section in &lesson.sections {
        illustrator.section(section, has(Topic::Growth));
    }
    if has(Topic::Strategy) && !has(Topic::Pattern) && !has(Topic::Search) {
        illustrator.chart(false);
    }
    let title = match solution.outcome {
        Outcome::Win | Outcome::Loss => say!(words, "handout-title"),
        _ => say!(words, "handout-title-open"),
    };
    Document { title, language: words.language(), blocks: illustrator.blocks }
}

fn plain(block: &lesson::Block) -> Block {
    match block {
        lesson::Block::Paragraph { text } => Block::Paragraph(text.clone()),
        lesson::Block::List { items } => Block::List(items.clone()),
        lesson::Block::Table { header, rows } => {
            Block::Table { head: header.clone(), rows: rows.clone() }
        }
        lesson::Block::Columns { places, rows, totals } => {
            Block::Aligned(lesson::columns(places, rows, totals))
        }
    }
}

impl Illustrator<'_> {
    /// `None` if it is too large to read. A tree stands upright unless sideways is much larger.
    fn figure(&mut self, view: View, depth: Option<usize>) -> Option<Figure> {
        let tree =
            self.solver.tree(self.start, &TreeOptions { view, depth, max_nodes: MOST_NODES });
        if tree.nodes.iter().any(|node| node.cut && Some(node.ply) != depth) {
            return None;
        }
        let [upright, sideways] = [false, true].map(|sideways| {
            let options = PictureOptions { sideways, bare: true, ..PictureOptions::default() };
            (paper::scale(&tree.scene(self.words, &options)), options)
        });
        let stays = upright.0 >= LEAST_SCALE.max(0.75 * sideways.0);
        let (scale, options) = if stays { upright } else { sideways };
        let least = if depth.is_some() { CUT_SCALE } else { LEAST_SCALE };
        (scale >= least).then_some(Figure { tree, options })
    }

    fn tell(&mut self, text: String) {
        self.blocks.push(Block::Paragraph(text));
    }

    fn section(&mut self, section: &Section, has_steps: bool) {
        let words = self.words;
        self.blocks.push(Block::Heading(section.heading.clone()));
        for (index, block) in section.blocks.iter().enumerate() {
            match (section.topic, block, &self.full) {
                (Topic::Growth, lesson::Block::List { items }, Some(full)) => {
                    for (ply, item) in (1..).zip(items) {
                        self.blocks.push(Block::Paragraph(item.clone()));
                        // The finished tree is the picture of the next step.
                        self.blocks.extend((ply < items.len()).then(|| full.grown_to(ply, words)));
                    }
                }
                _ => self.blocks.push(plain(block)),
            }
            match (section.topic, index) {
                (Topic::Mistakes, 0) => self.climb(),
                (Topic::Strategy, 0) => self.strategy(has_steps),
                (Topic::Pattern, 0) => _ = self.chart(true),
                _ => {}
            }
        }
        match (section.topic, &self.full) {
            (Topic::Endings, Some(full)) => self.blocks.push(full.grown_to(full.depth(), words)),
            (Topic::Hopeless, Some(full)) => self.blocks.push(full.whole(words)),
            (Topic::Hopeless, None) => _ = self.graph(),
            (Topic::Search, _) => _ = self.chart(true),
            (Topic::Growth, None) => self.tell(say!(words, "handout-too-large")),
            _ => {}
        }
    }

    /// The colouring on its way up: just above the deepest endings, and halfway from there.
    fn climb(&mut self) {
        let Some(full) = &self.full else { return };
        let low = full.depth().saturating_sub(2).max(1);
        let mut plies = vec![low, low.div_ceil(2)];
        plies.dedup();
        for ply in plies.into_iter().filter(|&ply| ply < full.depth()) {
            self.blocks.push(Block::Paragraph(say!(self.words, "handout-climb", n = ply + 1)));
            self.blocks.push(full.judged_from(ply, self.words));
        }
    }

    /// Draws the merged graph, if it can be read.
    fn graph(&mut self) -> bool {
        let Some(graph) = self.figure(View::Graph, None) else { return false };
        self.tell(say!(self.words, "handout-graph"));
        self.blocks.push(graph.whole(self.words));
        true
    }

    fn strategy(&mut self, has_steps: bool) {
        let words = self.words;
        let whole = self.figure(View::Strategy, None);
        // A cut comes after a move of the winner, so that no reply is left unanswered.
        let parity = usize::from(self.solver.outcome(self.start) != Outcome::Loss);
        let mut cuts = CUTS.into_iter().filter(|cut| cut % 2 == parity);
        let mut sentences = Vec::new();
        if !has_steps && self.figure(View::Full, None).is_none() {
            sentences.push(say!(words, "handout-too-large"));
        }
        let figure = whole.or_else(|| cuts.find_map(|cut| self.figure(View::Strategy, Some(cut))));
        let Some(figure) = figure else {
            sentences.push(say!(words, "handout-no-strategy-tree"));
            self.tell(sentences.join(" "));
            if !has_steps {
                self.graph();
            }
            return;
        };
        let player = words.player(figure.tree.nodes[0].winner().unwrap_or(self.start.turn()));
        sentences.push(say!(words, "handout-strategy", player = player));
        if figure.tree.nodes.iter().any(|node| node.cut) {
            sentences.push(say!(words, "handout-strategy-cut", n = figure.depth()));
        }
        self.tell(sentences.join(" "));
        self.blocks.push(figure.whole(words));
    }

    /// The sizes to chart: past the start where a theorem makes that cheap, or up to a target.
    fn chart_ranges(&mut self) -> Option<Vec<HeapRange>> {
        let heaps = self.start.heaps();
        let (least, most) = *[LINE, GRID].get(heaps.len().checked_sub(1)?)?;
        let largest = heaps.iter().max()?.to_usize().unwrap_or(usize::MAX);
        let (rules, budget) = (self.solver.rules(), self.solver.budget().with_grace());
        let (low, high) = if !rules.meaning().never_grows {
            let is_over = |&size: &usize| {
                matches!(rules.ending(&Position::start(vec![size.into()]), &budget), Ok(Some(_)))
            };
            let target = (largest..=3 * most).find(is_over).filter(|_| heaps.len() == 1)?;
            (largest.min(1), target.checked_sub(1)?)
        } else if self.solver.needs_search(self.start) {
            (0, largest.min(most))
        } else {
            (0, largest.clamp(least, most))
        };
        (low < high)
            .then(|| vec![HeapRange { low: Int::from(low), high: high.into() }; heaps.len()])
    }

    /// A number line or a grid of who wins from each start.
    fn chart(&mut self, has_heading: bool) -> Option<()> {
        let (words, starts) = (self.words, Starts::new(self.chart_ranges()?));
        let scene = table_scene(self.solver, &starts, words, true).ok()?;
        (paper::scale(&scene) >= LEAST_SCALE).then_some(())?;
        if !has_heading {
            self.blocks.push(Block::Heading(say!(words, "handout-other-starts")));
        }
        let HeapRange { low, high } = &starts.ranges[0];
        let caption = match starts.ranges.len() {
            1 => say!(words, "handout-line", low = low, high = high),
            _ => say!(words, "handout-grid", low = low, high = high),
        };
        self.tell(caption);
        let (mut cursor, mut lost) = (starts.cursor(), Vec::new());
        while let Some(start) = cursor.advance() {
            if self.solver.outcome(start) == Outcome::Loss {
                lost.push(words.heaps(start.heaps()));
            }
        }
        let text = lost.chunks(8).map(|some| some.join("  "));
        let text = std::iter::once(format!("{}:", say!(words, "legend-loss"))).chain(text);
        self.blocks.push(Block::Picture { scene, text: text.collect() });
        Some(())
    }
}
