//! Draws one stone, stick, match or coin, and arranges a pile of them.

use super::scene::{Colour, Point, Shape, point};
use super::style::PAPER;
use crate::Pieces;

const GOLD: Colour = Colour(0xf2c14e);
const MATCH_HEAD: Colour = Colour(0x9c3d10);
/// The most sticks side by side in a pile.
const BUNDLE: usize = 5;

impl Pieces {
    fn is_round(self) -> bool {
        matches!(self, Pieces::Stones | Pieces::Coins)
    }

    /// The room that one piece takes in a pile.
    pub(super) fn room(self) -> Point {
        if self.is_round() { point(10.0, 9.2) } else { point(6.0, 16.0) }
    }

    pub(super) fn paint(self, centre: Point, ink: Colour, shapes: &mut Vec<Shape>) {
        let disc = |centre, radius, fill| Shape::Disc { centre, radius, fill };
        let stick =
            |width: f64| Shape::bar(centre.x - width / 2.0, centre.y - 6.5, width, 13.0, ink);
        match self {
            Pieces::Stones => shapes.push(disc(centre, 4.4, ink)),
            Pieces::Coins => shapes.extend([disc(centre, 4.6, ink), disc(centre, 3.6, GOLD)]),
            Pieces::Sticks => shapes.push(stick(2.6)),
            Pieces::Matches => {
                let head = if ink == PAPER { ink } else { MATCH_HEAD };
                shapes.extend([stick(1.6), disc(point(centre.x, centre.y - 5.0), 2.2, head)]);
            }
        }
    }

    /// How many of a pile's `count` pieces lie in each row, from the bottom. Round pieces make a
    /// triangle, and the others stand in bundles.
    pub(super) fn rows(self, count: usize) -> Vec<usize> {
        // The base of the smallest triangle that holds them all.
        let mut base = 0;
        while base * (base + 1) / 2 < count {
            base += 1;
        }
        let mut rows = Vec::new();
        let mut left = count;
        while left > 0 && rows.len() < base {
            let width = if self.is_round() { base - rows.len() } else { BUNDLE };
            rows.push(width.min(left));
            left -= width.min(left);
        }
        rows
    }
}
