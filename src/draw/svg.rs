//! Writes a scene as SVG. It uses no style sheet, marker or filter, so that every renderer draws it
//! alike.

use std::fmt::{self, Display, Formatter, Write};

use super::scene::{Anchor, Colour, Point, Rect, Scene, Shape, Stroke};
use super::style::PAPER;
use crate::explain::lesson::{Block, Picture};

impl Scene {
    pub fn to_svg(&self) -> String {
        self.to_string()
    }

    /// The scene as part of a document. `text` stands in for it in plain text.
    pub fn into_block(self, caption: Option<String>, text: Vec<String>) -> Block {
        let svg = self.to_svg();
        let size = self.size();
        Block::Picture(Picture { svg, size, title: self.title, caption, text })
    }
}

/// Displays a length to a tenth of a pixel. It goes through integers, which print much faster than
/// floats.
struct Px(f64);

impl Display for Px {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let tenths = (self.0 * 10.0).round() as i64;
        let sign = if tenths < 0 { "-" } else { "" };
        match (tenths.abs() / 10, tenths.abs() % 10) {
            (whole, 0) => write!(f, "{sign}{whole}"),
            (whole, tenth) => write!(f, "{sign}{whole}.{tenth}"),
        }
    }
}

/// Displays a text as XML, with a space for each character that XML forbids.
struct XmlText<'a>(&'a str);

impl Display for XmlText<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            _ => f.write_char(character),
        })
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", Px(self.x), Px(self.y))
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl Display for Stroke {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, r#" stroke="{}" stroke-width="{}""#, self.colour, Px(self.width))?;
        if let Some((on, off)) = self.dash {
            write!(f, r#" stroke-dasharray="{} {}""#, Px(on), Px(off))?;
        }
        Ok(())
    }
}

impl Display for Rect {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [x, y, width, height] = [self.left, self.top, self.width, self.height].map(Px);
        write!(f, r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Shape::Box { rect, radius, fill, outline } => {
                write!(f, r#"<rect {rect} rx="{}" fill="{fill}""#, Px(*radius))?;
                if let Some(stroke) = outline {
                    stroke.fmt(f)?;
                }
                f.write_str("/>")
            }
            Shape::Bars { rects, fill } => {
                write!(f, r#"<path fill="{fill}" d=""#)?;
                for &Rect { left, top, width, height } in rects {
                    let [x, y, width, height] = [left, top, width, height].map(Px);
                    write!(f, "M{x},{y}h{width}v{height}H{x}z")?;
                }
                f.write_str(r#""/>"#)
            }
            Shape::Disc { centre, radius, fill } => {
                let [x, y, r] = [centre.x, centre.y, *radius].map(Px);
                write!(f, r#"<circle cx="{x}" cy="{y}" r="{r}" fill="{fill}"/>"#)
            }
            Shape::Triangle { corners: [a, b, c], fill } => {
                write!(f, r#"<polygon points="{a} {b} {c}" fill="{fill}"/>"#)
            }
            Shape::Line { start, pieces, stroke } => {
                write!(f, r#"<path d="M{start}"#)?;
                for [a, b, end] in pieces {
                    write!(f, "C{a} {b} {end}")?;
                }
                write!(f, r#"" fill="none"{stroke}/>"#)
            }
            Shape::Text { at, anchor, text, font, fill } => {
                let [x, y, size] = [at.x, at.y, font.size].map(Px);
                let weight = if font.bold { r#" font-weight="bold""# } else { "" };
                let anchor =
                    if *anchor == Anchor::Middle { r#" text-anchor="middle""# } else { "" };
                write!(f, r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}""#)?;
                write!(f, "{weight}{anchor}>{}</text>", XmlText(text))
            }
        }
    }
}

impl Display for Scene {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Rect { left, top, width, height } = self.frame;
        let [x, y, width, height] = [left, top, width, height].map(Px);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}""#)?;
        write!(f, r#" viewBox="{x} {y} {width} {height}" role="img""#)?;
        writeln!(f, r#" font-family="'DejaVu Sans', Verdana, sans-serif">"#)?;
        writeln!(f, "<title>{}</title>", XmlText(&self.title))?;
        writeln!(f, "<desc>{}</desc>", XmlText(&self.description))?;
        writeln!(f, r#"<rect {} fill="{PAPER}"/>"#, self.frame)?;
        for shape in &self.shapes {
            writeln!(f, "{shape}")?;
        }
        writeln!(f, "</svg>")
    }
}
