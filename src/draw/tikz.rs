//! A scene → a LaTeX document of one page, which holds one TikZ picture.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter, Write};

use super::font::check_letters;
use super::scene::{Anchor, Colour, Point, Scene, Shape, Stroke, point};
use crate::format::Format;
use crate::{Error, phrase};

const POINTS_A_PIXEL: f64 = 0.75;
/// TeX holds no length of over 16,383 points, and TikZ adds lengths together.
const LONGEST_SIDE: f64 = 7000.0;

/// pdfLaTeX runs out of its usual memory at about half as many again.
const MOST_BARS: usize = 30_000;

/// Cyrillic is set in the AMS fonts, which even a small TeX installation has as outlines.
const CYRILLIC: &str = r"\usepackage[OT2,T1]{fontenc}
\DeclareFontFamily{OT2}{lmss}{}
\DeclareFontShape{OT2}{lmss}{m}{n}{<->wncyss10}{}
\DeclareFontShape{OT2}{lmss}{bx}{n}{<->wncyb10}{}
\newcommand\cyr[1]{{\fontencoding{OT2}\selectfont#1}}";

fn is_cyrillic(character: char) -> bool {
    matches!(character, 'А'..='я' | 'Ё' | 'ё' | 'Є' | 'є' | 'І' | 'і')
}

/// How pdfLaTeX sets a character that is not Cyrillic, if it can.
fn spelt(character: char) -> Option<String> {
    let command = match character {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => return Some(format!(r"\{character}")),
        '<' | '>' | '-' | ',' | '`' | '\'' => return Some(format!("{character}{{}}")),
        '\\' => r"\textbackslash{}",
        '^' => r"\textasciicircum{}",
        '~' => r"\textasciitilde{}",
        '★' => r"$\bigstar$",
        '↺' => r"$\circlearrowleft$",
        '→' => r"$\to$",
        '−' => "$-$",
        '≤' => r"$\le$",
        '≥' => r"$\ge$",
        '≠' => r"$\ne$",
        '⊕' => r"$\oplus$",
        '⊘' => r"$\oslash$",
        'α' => r"$\alpha$",
        'β' => r"$\beta$",
        '∞' => r"$\infty$",
        '\0'..' ' | '\u{2009}' | '\u{202f}' => " ",
        'Ħ' | 'ħ' | 'ĸ' | 'Ŀ' | 'ŀ' | 'ŉ' | 'Ŧ' | 'ŧ' => return None,
        ' '..='~' | '\u{a0}'..='ž' => return Some(character.into()),
        _ => return "–—‘’“”„•…№".contains(character).then(|| character.into()),
    };
    Some(command.into())
}

pub(super) fn lacks(character: char) -> bool {
    !is_cyrillic(character) && spelt(character).is_none()
}

/// A text for pdfLaTeX. It has been checked for letters that cannot be set.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let characters: Vec<char> = self.0.chars().collect();
        for run in characters.chunk_by(|&a, &b| is_cyrillic(a) && is_cyrillic(b)) {
            if !is_cyrillic(run[0]) {
                f.write_str(spelt(run[0]).as_deref().unwrap_or("?"))?;
                continue;
            }
            f.write_str(r"\cyr{")?;
            for (at, &letter) in run.iter().enumerate() {
                // These fonts are made for transliteration, and would join т and с into ц.
                let joins = at > 0 && "сСхХчЧцЦјЈ".contains(letter);
                write!(f, "{}{letter}", if joins { r"\/" } else { "" })?;
            }
            f.write_char('}')?;
        }
        Ok(())
    }
}

fn name(colour: Colour) -> String {
    format!("c{:06X}", colour.0)
}

struct Tikz<'a> {
    scene: &'a Scene,
    scale: f64,
    colours: BTreeSet<u32>,
}

impl Tikz<'_> {
    fn length(&self, pixels: f64) -> String {
        format!("{:.2}pt", pixels * self.scale)
    }

    fn at(&self, at: Point) -> String {
        let frame = self.scene.frame;
        let [x, y] = [at.x - frame.left, frame.bottom() - at.y].map(|pixels| pixels * self.scale);
        format!("({x:.2},{y:.2})")
    }

    fn stroke(&self, stroke: &Stroke) -> String {
        let dash = stroke.dash.map_or(String::new(), |(on, off)| {
            format!(",dash pattern=on {} off {}", self.length(on), self.length(off))
        });
        format!("draw={},line width={}{dash}", name(stroke.colour), self.length(stroke.width))
    }

    fn shape(&self, shape: &Shape, f: &mut Formatter<'_>) -> fmt::Result {
        match shape {
            Shape::Box { rect, radius, fill, outline } => {
                write!(f, r"\path[fill={}", name(*fill))?;
                outline.iter().try_for_each(|stroke| write!(f, ",{}", self.stroke(stroke)))?;
                if *radius > 0.0 {
                    write!(f, ",rounded corners={}", self.length(*radius))?;
                }
                let far = self.at(point(rect.left + rect.width, rect.bottom()));
                write!(f, "] {} rectangle {far}", self.at(point(rect.left, rect.top)))
            }
            // TeX's own rules take a fraction of the time and memory that paths do.
            Shape::Bars { rects, fill } => {
                write!(f, r"\node[anchor=base west,text={}] at (0,0) {{%", name(*fill))?;
                let frame = self.scene.frame;
                for rect in rects {
                    let lengths = [
                        rect.left - frame.left,
                        frame.bottom() - rect.bottom(),
                        rect.width,
                        rect.height,
                    ];
                    let [x, y, width, height] = lengths.map(|pixels| self.length(pixels));
                    write!(f, "\n\\rlap{{\\kern{x}\\rule[{y}]{{{width}}}{{{height}}}}}%")?;
                }
                f.write_str("\n}")
            }
            Shape::Disc { centre, radius, fill } => {
                let centre = self.at(*centre);
                let radius = self.length(*radius);
                write!(f, r"\fill[{}] {centre} circle[radius={radius}]", name(*fill))
            }
            Shape::Triangle { corners, fill } => {
                let [a, b, c] = corners.map(|corner| self.at(corner));
                write!(f, r"\fill[{}] {a} -- {b} -- {c} -- cycle", name(*fill))
            }
            Shape::Line { start, pieces, stroke } => {
                write!(f, r"\path[{}] {}", self.stroke(stroke), self.at(*start))?;
                pieces.iter().try_for_each(|piece| {
                    let [a, b, end] = piece.map(|at| self.at(at));
                    write!(f, "\n  .. controls {a} and {b} .. {end}")
                })
            }
            Shape::Text { at, anchor, text, font, fill } => {
                let anchor = if *anchor == Anchor::Middle { "base" } else { "base west" };
                let size = self.length(font.size);
                let weight = if font.bold { r"\bfseries" } else { "" };
                write!(f, r"\node[anchor={anchor},text={}] at {}", name(*fill), self.at(*at))?;
                write!(f, r" {{\fontsize{{{size}}}{{0}}{weight}\selectfont {}}}", Escaped(text))
            }
        }?;
        writeln!(f, ";")
    }
}

impl Display for Tikz<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_in_cyrillic =
            |shape: &Shape| matches!(shape, Shape::Text { text, .. } if text.contains(is_cyrillic));
        let has_cyrillic = self.scene.shapes.iter().any(is_in_cyrillic);
        let (width, height) = self.scene.size();
        let [width, height] = [width, height].map(|side| self.length(side));
        writeln!(f, r"\documentclass{{article}}")?;
        writeln!(f, "{}", if has_cyrillic { CYRILLIC } else { r"\usepackage[T1]{fontenc}" })?;
        writeln!(f, r"\usepackage{{lmodern,amssymb,tikz}}")?;
        writeln!(
            f,
            r"\usepackage[paperwidth={width},paperheight={height},margin=0pt]{{geometry}}"
        )?;
        writeln!(f, "\\pagestyle{{empty}}\n\\begin{{document}}\n\\noindent")?;
        writeln!(f, r"\begin{{tikzpicture}}[x=1pt,y=1pt,inner sep=0,outer sep=0,font=\sffamily]")?;
        for &colour in &self.colours {
            writeln!(f, r"\definecolor{{{}}}{{HTML}}{{{colour:06X}}}", name(Colour(colour)))?;
        }
        writeln!(f, r"\useasboundingbox (0,0) rectangle ({width},{height});")?;
        self.scene.shapes.iter().try_for_each(|shape| self.shape(shape, f))?;
        writeln!(f, "\\end{{tikzpicture}}\n\\end{{document}}")
    }
}

impl Scene {
    /// # Errors
    /// It has more bars than pdfLaTeX has memory for, or letters that it cannot set.
    pub fn into_tex(mut self) -> Result<String, Error> {
        let bars =
            |shape: &Shape| if let Shape::Bars { rects, .. } = shape { rects.len() } else { 0 };
        if self.shapes.iter().map(bars).sum::<usize>() > MOST_BARS {
            return Err(Error::new(phrase!("error-tex-size")).hint(phrase!("hint-tex-size")));
        }
        for shape in &self.shapes {
            if let Shape::Text { text, .. } = shape {
                check_letters(text, Format::Tex, lacks)?;
            }
        }
        let (width, height) = self.size();
        let scale = POINTS_A_PIXEL.min(LONGEST_SIDE / width.max(height));
        let colours = self.colours().map(|colour| colour.0).collect();
        Ok(Tikz { scene: &self, scale, colours }.to_string())
    }
}
