//! Wrapped paragraphs above or below a picture. They are measured first and painted later, as their
//! height decides where they go.

use super::captions::{abridge_numbers, clipped};
use super::font::Font;
use super::scene::{Anchor, Colour, Point, Shape, point};
use super::style::PAPER;

/// Lines stay this short, however wide the picture.
const WIDEST: f64 = 860.0;
/// A paragraph is cut after this many characters.
const LONGEST_PARAGRAPH: usize = 2500;
/// A number, such as a count of games, is printed whole up to this many digits.
const MOST_DIGITS: usize = 400;

struct TextLine {
    /// From the top of the first paragraph to the middle of this line.
    offset: f64,
    text: String,
    font: Font,
    colour: Colour,
}

pub(super) struct Paragraphs {
    width: f64,
    pub height: f64,
    lines: Vec<TextLine>,
}

impl Paragraphs {
    pub fn new(width: f64) -> Paragraphs {
        Paragraphs { width: width.min(WIDEST), height: 0.0, lines: Vec::new() }
    }

    pub fn add(&mut self, text: &str, font: Font, colour: Colour) {
        let text = clipped(abridge_numbers(text, MOST_DIGITS), LONGEST_PARAGRAPH);
        for text in font.wrap(&text, self.width) {
            self.lines.push(TextLine { offset: self.height + 0.7 * font.size, text, font, colour });
            self.height += 1.4 * font.size;
        }
        self.height += 6.0;
    }

    /// Leaves empty the room that `text` would take. A picture that withholds the text then has the
    /// same size as one that shows it.
    pub fn add_hidden(&mut self, text: &str, font: Font) {
        let shown = self.lines.len();
        self.add(text, font, PAPER);
        self.lines.truncate(shown);
    }

    /// Paints the paragraphs with `corner` at their top left.
    pub fn paint(&self, corner: Point, shapes: &mut Vec<Shape>) {
        for line in &self.lines {
            let at = point(corner.x, corner.y + line.offset);
            shapes.push(Shape::text(at, Anchor::Start, &line.text, line.font, line.colour));
        }
    }
}
