//! The key under a picture. It lists only what the picture uses.

use super::captions::{Captions, outcome_meaning};
use super::card::{CUT, REPEAT, STAR, TAG_HEIGHT, Tag};
use super::scene::{Anchor, Point, Rect, Shape, Stroke, point};
use super::style::{self, INK, SMALL};
use crate::solve::tree::{Edge, Node};
use crate::{Outcome, Player, say};

const SAMPLE_WIDTH: f64 = 36.0;
const INDENT: f64 = SAMPLE_WIDTH + 10.0;
const LINE: f64 = 22.0;

enum Sample {
    Move(Stroke),
    /// A minimax node, with the radius of its corners.
    Token(f64),
    Card(Outcome),
    Tag(&'static str, Option<Player>),
    Label(&'static str),
}

impl Sample {
    fn paint(&self, at: Point, shapes: &mut Vec<Shape>) {
        let top = at.y - TAG_HEIGHT / 2.0;
        let rect = Rect { left: at.x, top, width: SAMPLE_WIDTH, height: TAG_HEIGHT };
        match *self {
            Sample::Move(stroke) => {
                shapes.push(Shape::straight(at, point(at.x + SAMPLE_WIDTH, at.y), stroke))
            }
            Sample::Token(radius) => {
                let left = rect.centre().x - TAG_HEIGHT / 2.0;
                let rect = Rect { left, width: TAG_HEIGHT, ..rect };
                shapes.push(Shape::outlined(rect, radius, style::PLAIN_CARD));
            }
            Sample::Card(outcome) => shapes.push(Shape::outlined(rect, 5.0, style::card(outcome))),
            Sample::Tag(text, winner) => Tag { text: text.into(), winner }.paint(rect, shapes),
            Sample::Label(text) => {
                shapes.push(Shape::text(rect.centre(), Anchor::Middle, text, SMALL, INK))
            }
        }
    }
}

/// An entry of the finished picture. Until what it explains is shown, it only takes up room.
struct Entry {
    sample: Sample,
    text: String,
    is_shown: bool,
}

fn move_entries(captions: &Captions) -> Vec<Entry> {
    let (tree, options, words) = (captions.tree, &captions.options, captions.words);
    let shown = || tree.edges.iter().filter(|edge| options.shows_move(edge, &tree.nodes));
    let is_judged = |edge: &&Edge| options.judges(&tree.nodes[edge.from]);
    let mut entries = Vec::new();
    let mut add = |sample, text, is_shown| entries.push(Entry { sample, text, is_shown });
    if captions.is_minimax() {
        let max = captions.maximiser();
        add(Sample::Token(0.0), format!("MAX: {}", captions.turn(max)), true);
        add(Sample::Token(TAG_HEIGHT / 2.0), format!("MIN: {}", captions.turn(max.other())), true);
        let is_shown = shown().any(|edge| captions.stroke(edge) == style::BEST_MOVE);
        add(Sample::Move(style::BEST_MOVE), say!(words, "minimax-best"), is_shown);
    }
    for mark in captions.marks().filter(|_| !captions.is_minimax()) {
        let text = format!("{}: {}", captions.mark_name(mark), captions.mark_meaning(mark));
        let is_shown = shown().filter(is_judged).any(|edge| edge.mark == mark);
        add(Sample::Move(style::move_line(mark)), text, is_shown);
    }
    if !captions.is_one_heap && !tree.edges.is_empty() {
        add(Sample::Label("3→1"), say!(words, "legend-label"), shown().next().is_some());
    }
    entries
}

fn position_entries(captions: &Captions) -> Vec<Entry> {
    let (nodes, options, words) = (&captions.tree.nodes, &captions.options, captions.words);
    let mut entries = Vec::new();
    let mut add = |sample: Sample, text, fits: &dyn Fn(usize, &Node) -> bool| {
        let mut found = nodes.iter().enumerate().filter(|&(id, node)| fits(id, node)).peekable();
        if found.peek().is_some() {
            let is_shown = found.any(|(_, node)| match sample {
                Sample::Card(_) if !captions.is_minimax() => {
                    options.shows(node) && options.judges(node)
                }
                Sample::Tag(STAR, _) => options.shows(node) && !options.blank,
                _ => options.shows(node),
            });
            entries.push(Entry { sample, text, is_shown });
        }
    };
    let has = |outcome| move |_, node: &Node| node.value.outcome == outcome;
    if captions.is_minimax() {
        let max = captions.maximiser();
        for (score, player) in [("+1", max), ("−1", max.other())] {
            let text = say!(words, "minimax-wins", player = captions.name(player));
            add(Sample::Label(score), text, &|_, _| true);
        }
        for (score, outcome) in [("0", Outcome::Draw), ("?", Outcome::Unknown)] {
            add(Sample::Label(score), outcome_meaning(words, outcome), &has(outcome));
        }
        add(Sample::Card(Outcome::Loss), say!(words, "tree-over"), &|_, node| node.over);
        add(Sample::Label("…"), say!(words, "legend-cut"), &|_, node| node.cut);
        add(Sample::Label(REPEAT), say!(words, "legend-repeat"), &|_, node| node.repeats);
        return entries;
    }
    for outcome in Outcome::ALL {
        add(Sample::Card(outcome), outcome_meaning(words, outcome), &has(outcome));
    }
    for player in [Player::First, Player::Second] {
        let text = say!(words, "tree-over-won", winner = captions.name(player));
        add(Sample::Tag(STAR, Some(player)), text, &|id, node| {
            node.over && captions.winner(id) == Some(player)
        });
    }
    add(Sample::Tag(CUT, None), say!(words, "legend-cut"), &|_, node| node.cut);
    add(Sample::Tag(REPEAT, None), say!(words, "legend-repeat"), &|_, node| node.repeats);
    entries
}

/// Paints the legend below `corner`, in two columns if `width` allows, and gives its bottom.
pub(super) fn paint(
    captions: &Captions,
    corner: Point,
    width: f64,
    shapes: &mut Vec<Shape>,
) -> f64 {
    let (mut at, mut bottom) = (corner, corner.y);
    for column in [move_entries(captions), position_entries(captions)] {
        let needed =
            column.iter().map(|entry| INDENT + SMALL.width(&entry.text)).fold(0.0, f64::max);
        if at.x + needed > corner.x + width {
            at = point(corner.x, bottom);
        }
        let shown = column.iter().filter(|entry| entry.is_shown);
        for (line, Entry { sample, text, .. }) in shown.enumerate() {
            let y = at.y + (line as f64 + 0.5) * LINE;
            sample.paint(point(at.x, y), shapes);
            shapes.push(Shape::text(point(at.x + INDENT, y), Anchor::Start, text, SMALL, INK));
        }
        bottom = bottom.max(at.y + column.len() as f64 * LINE);
        at.x += if column.is_empty() { 0.0 } else { needed + 28.0 };
    }
    bottom
}
