//! The card that stands for one position in a tree: its pieces, its numbers, and a tag where play
//! stops. In the minimax style a position is a token instead, which is a square or a circle.

use super::Style;
use super::captions::{Captions, clipped};
use super::coins;
use super::scene::{Anchor, Colour, Rect, Shape, point};
use super::style::{self, Colours, PAPER, SMALL, STRONG, TAG, TINY};
use crate::explain::lesson::figure::fits_as_coins;
use crate::explain::points::coins_left;
use crate::{GameTree, Int, Outcome, Pieces, Player, View, say};

/// Marks the winner of a finished game.
pub(super) const STAR: &str = "★";
/// Marks a position whose moves are left out.
pub(super) const CUT: &str = "• • •";
/// Marks a position that came before in the same game.
pub(super) const REPEAT: &str = "↺";
pub(super) const TAG_HEIGHT: f64 = 17.0;

const PADDING: f64 = 6.0;
const NUMBER_HEIGHT: f64 = 15.0;
const PILE_GAP: f64 = 9.0;
/// A token that needs to be wider than this is stretched sideways, and gets no taller.
const TALLEST_TOKEN: f64 = 84.0;
const TAG_INSET: f64 = 3.0;

/// Whether the tree is small enough to draw piece by piece. Pieces are drawn in all of its
/// positions or in none.
pub(super) fn has_few_stones(tree: &GameTree) -> bool {
    let has_coins = tree.rules.is_row_of_coins();
    let are_few = |heaps: &[Int]| {
        if has_coins {
            return fits_as_coins(coins_left(heaps));
        }
        let most = if heaps.len() == 1 { 15 } else { 10 };
        heaps.len() <= 7 && heaps.iter().all(|heap| *heap <= most)
    };
    tree.nodes.len() <= 500 && tree.nodes.iter().all(|node| are_few(node.position.heaps()))
}

/// A heap's size, with its pieces stacked above it. In a card without pieces, one pile has the text
/// of all the heaps.
struct Pile {
    number: String,
    pieces: Pieces,
    /// How many pieces lie in each row, from the bottom.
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

/// A small label at the bottom of a card.
pub(super) struct Tag {
    pub text: String,
    /// The player whose colours the tag has.
    pub winner: Option<Player>,
}

impl Tag {
    /// The tag of a node, if it needs one.
    pub fn of(captions: &Captions, id: usize) -> Option<Tag> {
        let tree = captions.tree;
        let words = captions.words;
        let node = &tree.nodes[id];
        let winner = if node.over { captions.winner(id) } else { None };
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
            // In a partisan game the turn is part of a position, and a graph's layers do not show
            // it.
            None if tree.view == View::Graph && tree.rules.visible().turn => {
                captions.turn(node.position.turn())
            }
            None => return None,
        };
        Some(Tag { text, winner })
    }

    pub fn paint(&self, rect: Rect, shapes: &mut Vec<Shape>) {
        let Colours { fill, ink } = style::tag(self.winner);
        // A white edge separates a dark tag from a dark card.
        shapes.push(Shape::Box { rect: rect.grown(0.7), radius: 5.5, fill: PAPER, outline: None });
        shapes.push(Shape::Box { rect, radius: 5.0, fill, outline: None });
        shapes.push(Shape::text(rect.centre(), Anchor::Middle, &self.text, TAG, ink));
    }
}

pub(super) struct Card {
    piles: Vec<Pile>,
    /// The values of a row of coins, which is drawn in place of the piles.
    coins: Vec<String>,
    /// The points, and what the rules remember at this position.
    notes: Vec<String>,
    tag: Option<Tag>,
    /// Whether the position is drawn in the minimax style.
    is_token: bool,
    /// A token is at least this wide, for its score and bounds.
    least_token_width: f64,
}

impl Card {
    pub fn new(captions: &Captions, id: usize, with_stones: bool) -> Card {
        let heaps = captions.tree.nodes[id].position.heaps();
        let pieces = captions.words.pieces();
        let shows_pieces = with_stones && !captions.is_minimax();
        let mut coins = Vec::new();
        let piles = if shows_pieces && captions.has_coins {
            coins = coins_left(heaps).iter().map(Int::to_string).collect();
            Vec::new()
        } else if shows_pieces && !heaps.is_empty() {
            let sizes = heaps.iter().filter_map(Int::to_usize);
            sizes
                .map(|size| Pile { number: size.to_string(), pieces, rows: pieces.rows(size) })
                .collect()
        } else {
            let text = captions.heaps(id);
            // The card itself serves as the brackets.
            let number = match text.strip_prefix('(').and_then(|text| text.strip_suffix(')')) {
                Some(inner) if !inner.is_empty() || captions.has_coins => inner.to_owned(),
                _ => text,
            };
            vec![Pile { number: clipped(number, 80), pieces, rows: Vec::new() }]
        };
        let is_token = captions.is_minimax();
        let notes = captions.standing(id).into_iter().chain(captions.remembered(id)).collect();
        let mut tag = if is_token { None } else { Tag::of(captions, id) };
        if let Some(tag) = &mut tag
            && tag.winner.is_some()
            && !captions.has_short_names()
        {
            // The legend then tells the winner by the tag's colour.
            tag.text = STAR.into();
        }
        let usual_width: f64 = if captions.options.style == Style::AlphaBeta { 66.0 } else { 48.0 };
        let score_width = STRONG.width(&captions.score(id).unwrap_or_default());
        let bounds_width = TINY.width(&captions.bounds(id).unwrap_or_default());
        let least_token_width = match captions.standing(id) {
            Some(points) => (usual_width + 8.0)
                .max(SMALL.width(&points).max(score_width).max(bounds_width) + 24.0),
            None => usual_width,
        };
        Card { piles, coins, notes, tag, is_token, least_token_width }
    }

    fn piles_width(&self) -> f64 {
        if self.piles.is_empty() {
            return coins::width(&self.coins);
        }
        self.piles.iter().map(|pile| pile.width() + PILE_GAP).sum::<f64>() - PILE_GAP
    }

    /// The height of the note and the tag, which stand under the heaps.
    fn foot_height(&self) -> f64 {
        let note = self.notes.len() as f64 * NUMBER_HEIGHT;
        let tag = if self.tag.is_some() { TAG_HEIGHT } else { 0.0 };
        note + tag
    }

    pub fn width(&self) -> f64 {
        if self.is_token {
            return (self.piles_width() + 20.0).max(self.least_token_width);
        }
        let tag = self.tag.as_ref().map_or(0.0, |tag| TAG.width(&tag.text));
        let note = self.notes.iter().map(|note| SMALL.width(note)).fold(0.0, f64::max);
        (self.piles_width().max(tag).max(note) + 2.0 * PADDING).max(40.0)
    }

    pub fn height(&self) -> f64 {
        if self.is_token {
            return self.width().min(TALLEST_TOKEN);
        }
        let piles = self.piles.iter().map(Pile::height).reduce(f64::max).unwrap_or(coins::HEIGHT);
        piles + self.foot_height() + 2.0 * PADDING - 2.0
    }

    /// Paints a square or a circle, with the position above its score and its alpha-beta bounds.
    fn paint_token(&self, captions: &Captions, id: usize, rect: Rect, shapes: &mut Vec<Shape>) {
        let node = &captions.tree.nodes[id];
        let is_square = node.position.turn() == captions.maximiser();
        let radius = if is_square { 0.0 } else { rect.height / 2.0 };
        let look = captions.box_style(id);
        let bounds = captions.bounds(id);
        shapes.push(look.shape(rect, radius));
        let more = if node.repeats {
            REPEAT
        } else if node.cut {
            "…"
        } else {
            ""
        };
        let score = format!("{}{more}", captions.score(id).unwrap_or_default());
        let mut line = |below_centre: f64, text: &str, font| {
            let at = point(rect.centre().x, rect.centre().y + below_centre);
            shapes.push(Shape::text(at, Anchor::Middle, text, font, look.ink));
        };
        let heaps = &self.piles[0].number;
        match (captions.standing(id), &bounds) {
            (None, None) => {
                line(-9.0, heaps, SMALL);
                line(8.0, &score, STRONG);
            }
            (None, Some(bounds)) => {
                line(-18.0, heaps, SMALL);
                line(-2.0, &score, STRONG);
                line(13.0, bounds, TINY);
            }
            (Some(points), _) => {
                let top = if bounds.is_some() { -22.0 } else { -15.0 };
                line(top, heaps, SMALL);
                line(top + 13.0, &points, TINY);
                line(top + 28.0, &score, STRONG);
                line(top + 43.0, bounds.as_deref().unwrap_or_default(), TINY);
            }
        }
    }

    /// Paints the card of node `id` in `rect`, which may be larger than the card needs.
    pub fn paint(&self, captions: &Captions, id: usize, rect: Rect, shapes: &mut Vec<Shape>) {
        if self.is_token {
            return self.paint_token(captions, id, rect, shapes);
        }
        let node = &captions.tree.nodes[id];
        let look = captions.box_style(id);
        shapes.push(look.shape(rect, 8.0));
        let spare = (rect.height - self.height()) / 2.0;
        let bottom = rect.bottom() - self.foot_height() - PADDING + 1.5 - spare;
        if !captions.options.empties(node) {
            let mut left = rect.centre().x - self.piles_width() / 2.0;
            coins::paint(&self.coins, point(left, bottom - coins::HEIGHT / 2.0), shapes);
            for pile in &self.piles {
                pile.paint(left + pile.width() / 2.0, bottom, look.ink, shapes);
                left += pile.width() + PILE_GAP;
            }
        }
        for (index, note) in self.notes.iter().enumerate() {
            let under = point(rect.centre().x, bottom + (index as f64 + 0.5) * NUMBER_HEIGHT - 1.0);
            shapes.push(Shape::text(under, Anchor::Middle, note, SMALL, look.ink));
        }
        // An exercise leaves it to the pupil to say who has won.
        let hides_tag = captions.options.blank && node.over;
        if let Some(tag) = &self.tag
            && !hides_tag
        {
            let left = rect.left + TAG_INSET;
            let top = rect.bottom() - TAG_INSET - TAG_HEIGHT;
            let width = rect.width - 2.0 * TAG_INSET;
            tag.paint(Rect { left, top, width, height: TAG_HEIGHT }, shapes);
        }
    }
}
