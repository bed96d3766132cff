//! The key under a picture. It lists only what the picture uses.

use super::captions::Captions;
use super::card::{CUT, REPEAT, STAR, TAG_HEIGHT, Tag};
use super::scene::{Anchor, Curve, Point, Rect, Shape, point};
use super::style::{self, INK, SMALL};
use crate::explain::say;
use crate::solve::tree::Mark;
use crate::{Outcome, Player};

const SAMPLE_WIDTH: f64 = 36.0;
const INDENT: f64 = SAMPLE_WIDTH + 10.0;
const LINE: f64 = 22.0;

enum Sample {
    Move(Option<Mark>),
    Card(Outcome),
    Tag(&'static str, Option<Player>),
    Label(&'static str),
}

impl Sample {
    fn paint(&self, at: Point, shapes: &mut Vec<Shape>) {
        let rect = Rect {
            left: at.x,
            top: at.y - TAG_HEIGHT / 2.0,
            width: SAMPLE_WIDTH,
            height: TAG_HEIGHT,
        };
        match *self {
            Sample::Move(mark) => {
                let end = point(at.x + SAMPLE_WIDTH, at.y);
                let curve = Curve { start: at, pieces: vec![[at, end, end]] };
                shapes.push(Shape::Line { curve, stroke: style::move_line(mark) });
            }
            Sample::Card(outcome) => {
                let (fill, outline) = style::card(outcome);
                shapes.push(Shape::Box { rect, radius: 5.0, fill, outline: Some(outline) });
            }
            Sample::Tag(text, winner) => Tag { text: text.into(), winner }.paint(rect, shapes),
            Sample::Label(text) => {
                shapes.push(Shape::text(rect.centre(), Anchor::Middle, text, SMALL, INK))
            }
        }
    }
}

fn move_entries(captions: &Captions) -> Vec<(Sample, String)> {
    let entry = |mark| {
        (
            Sample::Move(mark),
            format!("{}: {}", captions.mark_name(mark), captions.mark_meaning(mark)),
        )
    };
    let mut entries: Vec<_> = captions.marks().map(entry).collect();
    if !captions.is_one_heap && !entries.is_empty() {
        entries.push((Sample::Label("3→1"), say!(captions.words, "legend-label")));
    }
    entries
}

fn position_entries(captions: &Captions) -> Vec<(Sample, String)> {
    let (nodes, words) = (&captions.tree.nodes, captions.words);
    let mut entries = Vec::new();
    for outcome in Outcome::ALL {
        if nodes.iter().any(|node| node.value.outcome == outcome) {
            entries.push((Sample::Card(outcome), captions.outcome(outcome)));
        }
    }
    for player in [Player::First, Player::Second] {
        if (0..nodes.len()).any(|id| nodes[id].over && captions.winner(id) == Some(player)) {
            let text = say!(words, "tree-over-won", winner = captions.name(player));
            entries.push((Sample::Tag(STAR, Some(player)), text));
        }
    }
    if nodes.iter().any(|node| node.cut) {
        entries.push((Sample::Tag(CUT, None), say!(words, "legend-cut")));
    }
    if nodes.iter().any(|node| node.repeats) {
        entries.push((Sample::Tag(REPEAT, None), say!(words, "legend-repeat")));
    }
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
        let needed = column.iter().map(|(_, text)| INDENT + SMALL.width(text)).fold(0.0, f64::max);
        if at.x + needed > corner.x + width {
            at = point(corner.x, bottom);
        }
        for (line, (sample, text)) in column.iter().enumerate() {
            let y = at.y + (line as f64 + 0.5) * LINE;
            sample.paint(point(at.x, y), shapes);
            shapes.push(Shape::text(point(at.x + INDENT, y), Anchor::Start, text, SMALL, INK));
        }
        bottom = bottom.max(at.y + column.len() as f64 * LINE);
        at.x += if column.is_empty() { 0.0 } else { needed + 28.0 };
    }
    bottom
}
