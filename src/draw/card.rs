//! The face of one position: its stones, its numbers, and a tag where play stops.

use super::Style;
use super::captions::{Captions, clipped};
use super::scene::{Anchor, Colour, Rect, Shape, point};
use super::style::{self, PAPER, SMALL, STRONG, TAG, TINY};
use crate::{GameTree, Outcome, Pieces, Player, View, say};

pub(super) const STAR: &str = "★";
pub(super) const CUT: &str = "• • •";
pub(super) const REPEAT: &str = "↺";
pub(super) const TAG_HEIGHT: f64 = 17.0;

const PADDING: f64 = 6.0;
const NUMBER_HEIGHT: f64 = 15.0;
const PILE_GAP: f64 = 9.0;
/// A minimax node with a longer position is drawn out sideways.
const TALLEST_TOKEN: f64 = 84.0;
const TAG_INSET: f64 = 3.0;

/// Stones are drawn in all of a tree's positions or in none.
pub(super) fn has_few_stones(tree: &GameTree) -> bool {
    let are_few = |heaps: &[crate::Int]| {
        let most = if heaps.len() == 1 { 15 } else { 10 };
        heaps.len() <= 7 && heaps.iter().all(|heap| *heap <= most)
    };
    tree.nodes.len() <= 500 && tree.nodes.iter().all(|node| are_few(node.position.heaps()))
}

/// A number, under so many pieces.
struct Pile {
    number: String,
    pieces: Pieces,
    /// How many lie in each row, from the bottom.
    rows: Vec<usize>,
}

impl Pile {
    fn width(&self) -> f64 {
        let widest = self.rows.first().copied().unwrap_or(0);
        STRONG.width(&self.number).max(widest as f64 * self.pieces.room().x)
    }

    fn height(&self) -> f64 {
        let rows = self.rows.len() as f64;
        NUMBER_HEIGHT + if rows > 0.0 { rows * self.pieces.room().y + 2.0 } else { 0.0 }
    }

    fn paint(&self, x: f64, bottom: f64, ink: Colour, shapes: &mut Vec<Shape>) {
        let at = point(x, bottom - NUMBER_HEIGHT / 2.0);
        let room = self.pieces.room();
        shapes.push(Shape::text(at, Anchor::Middle, &self.number, STRONG, ink));
        for (row, &count) in self.rows.iter().enumerate() {
            let y = bottom - NUMBER_HEIGHT - 1.0 - (row as f64 + 0.5) * room.y;
            for place in 0..count {
                let aside = place as f64 - (count - 1) as f64 / 2.0;
                self.pieces.paint(point(x + aside * room.x, y), ink, shapes);
            }
        }
    }
}

pub(super) struct Tag {
    pub text: String,
    pub winner: Option<Player>,
}

impl Tag {
    pub fn of(captions: &Captions, id: usize) -> Option<Tag> {
        let tree = captions.tree;
        let words = captions.words;
        let node = &tree.nodes[id];
        let winner = captions.winner(id).filter(|_| node.over);
        let text = match winner {
            Some(winner) => format!("{STAR} {}", captions.name(winner)),
            None if node.over => match node.value.outcome {
                Outcome::Draw => say!(words, "tag-draw"),
                Outcome::Loss => say!(words, "tag-last-wins"),
                Outcome::Win => say!(words, "tag-last-loses"),
                Outcome::Unknown => say!(words, "tree-over"),
            },
            None if node.repeats => REPEAT.into(),
            None if node.cut => CUT.into(),
            // The graph's layers mix turns, and under these rules the turn is part of a position.
            None if tree.view == View::Graph && tree.rules.visible().turn => {
                captions.turn(node.position.turn())
            }
            None => return None,
        };
        Some(Tag { text, winner })
    }

    pub fn paint(&self, rect: Rect, shapes: &mut Vec<Shape>) {
        let (fill, ink) = style::tag(self.winner);
        // The white edge parts a dark tag from a dark card.
        shapes.push(Shape::Box { rect: rect.grown(0.7), radius: 5.5, fill: PAPER, outline: None });
        shapes.push(Shape::Box { rect, radius: 5.0, fill, outline: None });
        shapes.push(Shape::text(rect.centre(), Anchor::Middle, &self.text, TAG, ink));
    }
}

pub(super) struct Card {
    piles: Vec<Pile>,
    note: Option<String>,
    tag: Option<Tag>,
    is_token: bool,
    /// The least width of a token.
    least: f64,
}

impl Card {
    pub fn new(captions: &Captions, id: usize, with_stones: bool) -> Card {
        let heaps = captions.tree.nodes[id].position.heaps();
        let pieces = captions.words.pieces();
        let piles = if with_stones && !captions.is_minimax() && !heaps.is_empty() {
            let sizes = heaps.iter().filter_map(crate::Int::to_usize);
            sizes
                .map(|size| Pile { number: size.to_string(), pieces, rows: pieces.rows(size) })
                .collect()
        } else {
            let text = captions.heaps(id);
            let bare = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
            let number = bare.filter(|bare| !bare.is_empty()).unwrap_or(&text).to_owned();
            vec![Pile { number: clipped(number, 80), pieces, rows: Vec::new() }]
        };
        let is_token = captions.is_minimax();
        let note = captions.remembered(id);
        let tag = Tag::of(captions, id).filter(|_| !is_token).map(|tag| match tag.winner {
            Some(_) if !captions.has_short_names() => Tag { text: STAR.into(), ..tag },
            _ => tag,
        });
        let least = if captions.options.style == Style::AlphaBeta { 66.0 } else { 48.0 };
        Card { piles, note, tag, is_token, least }
    }

    fn piles_width(&self) -> f64 {
        self.piles.iter().map(|pile| pile.width() + PILE_GAP).sum::<f64>() - PILE_GAP
    }

    /// Of the note and the tag, which stand under the heaps.
    fn foot_height(&self) -> f64 {
        self.note.as_ref().map_or(0.0, |_| NUMBER_HEIGHT)
            + self.tag.as_ref().map_or(0.0, |_| TAG_HEIGHT)
    }

    pub fn width(&self) -> f64 {
        if self.is_token {
            return (self.piles_width() + 20.0).max(self.least);
        }
        let tag = self.tag.as_ref().map_or(0.0, |tag| TAG.width(&tag.text));
        let note = self.note.as_ref().map_or(0.0, |note| SMALL.width(note));
        (self.piles_width().max(tag).max(note) + 2.0 * PADDING).max(40.0)
    }

    pub fn height(&self) -> f64 {
        if self.is_token {
            return self.width().min(TALLEST_TOKEN);
        }
        let piles = self.piles.iter().map(Pile::height).fold(0.0, f64::max);
        piles + self.foot_height() + 2.0 * PADDING - 2.0
    }

    /// A square or a circle, with the position above its value and bounds.
    fn paint_token(&self, captions: &Captions, id: usize, rect: Rect, shapes: &mut Vec<Shape>) {
        let node = &captions.tree.nodes[id];
        let is_square = node.position.turn() == captions.maximiser();
        let radius = if is_square { 0.0 } else { rect.height / 2.0 };
        let face = captions.face(id);
        let bounds = captions.bounds(id);
        shapes.push(face.shape(rect, radius));
        let more = match (node.repeats, node.cut) {
            (true, _) => REPEAT,
            (_, true) => "…",
            _ => "",
        };
        let score = format!("{}{more}", captions.score(id).unwrap_or_default());
        let lines = match &bounds {
            Some(bounds) => vec![
                (-18.0, &self.piles[0].number, SMALL),
                (-2.0, &score, STRONG),
                (13.0, bounds, TINY),
            ],
            None => vec![(-9.0, &self.piles[0].number, SMALL), (8.0, &score, STRONG)],
        };
        for (down, text, font) in lines {
            let at = point(rect.centre().x, rect.centre().y + down);
            shapes.push(Shape::text(at, Anchor::Middle, text, font, face.ink));
        }
    }

    /// `rect` may be larger than the card needs.
    pub fn paint(&self, captions: &Captions, id: usize, rect: Rect, shapes: &mut Vec<Shape>) {
        if self.is_token {
            return self.paint_token(captions, id, rect, shapes);
        }
        let node = &captions.tree.nodes[id];
        let face = captions.face(id);
        shapes.push(face.shape(rect, 8.0));
        let spare = (rect.height - self.height()) / 2.0;
        let bottom = rect.bottom() - self.foot_height() - PADDING + 1.5 - spare;
        let mut left = rect.centre().x - self.piles_width() / 2.0;
        for pile in self.piles.iter().filter(|_| !captions.options.empties(node)) {
            pile.paint(left + pile.width() / 2.0, bottom, face.ink, shapes);
            left += pile.width() + PILE_GAP;
        }
        let under = point(rect.centre().x, bottom + NUMBER_HEIGHT / 2.0 - 1.0);
        shapes.extend(
            self.note.iter().map(|note| Shape::text(under, Anchor::Middle, note, SMALL, face.ink)),
        );
        if let Some(tag) = self.tag.as_ref().filter(|_| !(captions.options.blank && node.over)) {
            let left = rect.left + TAG_INSET;
            let top = rect.bottom() - TAG_INSET - TAG_HEIGHT;
            let width = rect.width - 2.0 * TAG_INSET;
            tag.paint(Rect { left, top, width, height: TAG_HEIGHT }, shapes);
        }
    }
}
