//! Wrapped paragraphs, ready to be painted once their height is known.

use super::captions::{abridged, clipped};
use super::font::Font;
use super::scene::{Anchor, Colour, Point, Shape, point};

/// Lines stay this short, however wide the picture.
const WIDEST: f64 = 860.0;
const LONGEST_PARAGRAPH: usize = 2500;
/// A count of games is printed whole up to this many digits.
const MOST_DIGITS: usize = 400;

pub(super) struct Prose {
    width: f64,
    pub height: f64,
    lines: Vec<(f64, String, Font, Colour)>,
}

impl Prose {
    pub fn new(width: f64) -> Prose {
        Prose { width: width.min(WIDEST), height: 0.0, lines: Vec::new() }
    }

    /// Takes the room that `text` needs, and without a colour leaves it empty.
    pub fn add(&mut self, text: &str, font: Font, colour: impl Into<Option<Colour>>) {
        let text = clipped(abridged(text, MOST_DIGITS), LONGEST_PARAGRAPH);
        let colour = colour.into();
        for line in font.wrap(&text, self.width) {
            let down = self.height + 0.7 * font.size;
            self.lines.extend(colour.map(|colour| (down, line, font, colour)));
            self.height += 1.4 * font.size;
        }
        self.height += 6.0;
    }

    pub fn paint(&self, corner: Point, shapes: &mut Vec<Shape>) {
        shapes.extend(self.lines.iter().map(|(down, line, font, colour)| {
            Shape::text(point(corner.x, corner.y + down), Anchor::Start, line, *font, *colour)
        }));
    }
}
