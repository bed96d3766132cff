//! A picture as plain shapes, which any format can write. Lengths are CSS pixels; y runs down.

use super::font::Font;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

pub(crate) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// The point with x and y swapped, which turns a downward layout into a sideways one.
    pub fn transposed(self) -> Point {
        point(self.y, self.x)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn centre(self) -> Point {
        point(self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    pub fn transposed(self) -> Rect {
        Rect { left: self.top, top: self.left, width: self.height, height: self.width }
    }

    /// The rectangle with `margin` added on every side.
    pub fn grown(self, margin: f64) -> Rect {
        let width = self.width + 2.0 * margin;
        let height = self.height + 2.0 * margin;
        Rect { left: self.left - margin, top: self.top - margin, width, height }
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }
}

/// A colour as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub u32);

impl Colour {
    /// The colour for a photocopier: black if it is dark enough to be ink, and otherwise a grey of
    /// the same lightness.
    pub fn without_hue(self) -> Colour {
        let [_, red, green, blue] = self.0.to_be_bytes().map(u32::from);
        let light = (30 * red + 59 * green + 11 * blue) / 100;
        Colour(if light < 160 { 0 } else { light * 0x010101 })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub colour: Colour,
    pub width: f64,
    /// The lengths of a dash and a gap.
    pub dash: Option<(f64, f64)>,
}

impl Stroke {
    pub const fn solid(colour: Colour, width: f64) -> Stroke {
        Stroke { colour, width, dash: None }
    }
}

/// Which point of a text stands at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// A rectangle, with its corners rounded to `radius`.
    Box { rect: Rect, radius: f64, fill: Colour, outline: Option<Stroke> },
    /// Many plain rectangles, which take far less room in a file as one shape.
    Bars { rects: Vec<Rect>, fill: Colour },
    /// A filled circle.
    Disc { centre: Point, radius: f64, fill: Colour },
    /// A filled triangle, such as an arrowhead.
    Triangle { corners: [Point; 3], fill: Colour },
    /// A curve of cubic Bézier pieces. Each piece is two control points and an end.
    Line { start: Point, pieces: Vec<[Point; 3]>, stroke: Stroke },
    /// One line of text, with `at` on its baseline.
    Text { at: Point, anchor: Anchor, text: String, font: Font, fill: Colour },
}

impl Shape {
    pub fn outlined(rect: Rect, radius: f64, fill: Colour, outline: Stroke) -> Shape {
        Shape::Box { rect, radius, fill, outline: Some(outline) }
    }

    /// A rectangle with sharp corners and no outline.
    pub fn bar(left: f64, top: f64, width: f64, height: f64, fill: Colour) -> Shape {
        Shape::Box { rect: Rect { left, top, width, height }, radius: 0.0, fill, outline: None }
    }

    pub fn straight(start: Point, end: Point, stroke: Stroke) -> Shape {
        Shape::Line { start, pieces: vec![[start, end, end]], stroke }
    }

    /// A line of text whose capitals are centred on the height of `at`.
    pub fn text(at: Point, anchor: Anchor, text: &str, font: Font, fill: Colour) -> Shape {
        let at = point(at.x, at.y + 0.36 * font.size);
        Shape::Text { at, anchor, text: text.to_owned(), font, fill }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    /// The part of the plane that is shown. It may reach into negative coordinates.
    pub frame: Rect,
    /// A short title, for readers who cannot see the picture.
    pub title: String,
    /// A longer description for the same readers.
    pub description: String,
    /// The shapes from back to front.
    pub shapes: Vec<Shape>,
}

impl Scene {
    /// The width and height.
    pub fn size(&self) -> (f64, f64) {
        (self.frame.width, self.frame.height)
    }

    /// The scene in black, white and greys.
    pub fn without_hue(mut self) -> Scene {
        for colour in self.colours_mut() {
            *colour = colour.without_hue();
        }
        self
    }

    /// The colour of every fill and every stroke.
    pub fn colours_mut(&mut self) -> impl Iterator<Item = &mut Colour> {
        let of_each = self.shapes.iter_mut().flat_map(|shape| match shape {
            Shape::Box { fill, outline, .. } => {
                [Some(fill), outline.as_mut().map(|line| &mut line.colour)]
            }
            Shape::Line { stroke, .. } => [None, Some(&mut stroke.colour)],
            Shape::Bars { fill, .. }
            | Shape::Disc { fill, .. }
            | Shape::Triangle { fill, .. }
            | Shape::Text { fill, .. } => [Some(fill), None],
        });
        of_each.flatten()
    }
}
