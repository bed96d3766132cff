//! Writes a scene as a LaTeX document of one page, which holds one TikZ picture.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter, Write};

use super::font::check_letters;
use super::scene::{Anchor, Colour, Point, Scene, Shape, Stroke, point};
use crate::format::Format;
use crate::{Error, phrase};

const POINTS_PER_PIXEL: f64 = 0.75;
/// The longest side of a picture, in points. TeX holds no length of over 16,383 points, and TikZ
/// adds lengths together.
const LONGEST_SIDE: f64 = 7000.0;

/// The most rectangles in a chart. With its usual memory, pdfLaTeX fails at about 45,000.
const MOST_BARS: usize = 30_000;

/// The preamble for Cyrillic text. It uses the AMS fonts, which even a small TeX installation has
/// as outlines.
const CYRILLIC: &str = r"\usepackage[OT2,T1]{fontenc}
\DeclareFontFamily{OT2}{lmss}{}
\DeclareFontShape{OT2}{lmss}{m}{n}{<->wncyss10}{}
\DeclareFontShape{OT2}{lmss}{bx}{n}{<->wncyb10}{}
\newcommand\cyr[1]{{\fontencoding{OT2}\selectfont#1}}";

fn is_cyrillic(character: char) -> bool {
    matches!(character, 'А'..='я' | 'Ё' | 'ё' | 'Є' | 'є' | 'І' | 'і')
}

/// The LaTeX for a character that is not Cyrillic, or `None` if pdfLaTeX cannot set it.
fn latex_for(character: char) -> Option<String> {
    let command = match character {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => return Some(format!(r"\{character}")),
        // The braces keep pairs such as `--` from becoming ligatures.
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
        // The T1 encoding lacks these few of the Latin letters.
        'Ħ' | 'ħ' | 'ĸ' | 'Ŀ' | 'ŀ' | 'ŉ' | 'Ŧ' | 'ŧ' => return None,
        ' '..='~' | '\u{a0}'..='ž' => return Some(character.into()),
        _ => return "–—‘’“”„•…№".contains(character).then(|| character.into()),
    };
    Some(command.into())
}

/// Whether pdfLaTeX cannot set the character.
pub(super) fn lacks(character: char) -> bool {
    !is_cyrillic(character) && latex_for(character).is_none()
}

/// Displays a text as LaTeX. The text must have been checked for letters that cannot be set.
struct LatexText<'a>(&'a str);

impl Display for LatexText<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let characters: Vec<char> = self.0.chars().collect();
        for run in characters.chunk_by(|&a, &b| is_cyrillic(a) && is_cyrillic(b)) {
            if !is_cyrillic(run[0]) {
                f.write_str(latex_for(run[0]).as_deref().unwrap_or("?"))?;
                continue;
            }
            f.write_str(r"\cyr{")?;
            for (at, &letter) in run.iter().enumerate() {
                // The fonts are made for transliteration, and would join т and с into ц. An italic
                // correction between the letters prevents that.
                let joins = at > 0 && "сСхХчЧцЦјЈ".contains(letter);
                write!(f, "{}{letter}", if joins { r"\/" } else { "" })?;
            }
            f.write_char('}')?;
        }
        Ok(())
    }
}

fn colour_name(colour: Colour) -> String {
    format!("c{:06X}", colour.0)
}

/// Displays a scene as a whole LaTeX document.
struct Tikz<'a> {
    scene: &'a Scene,
    /// Points for each pixel of the scene.
    scale: f64,
    /// Every colour in the scene, as each must be defined first.
    colours: BTreeSet<u32>,
}

impl Tikz<'_> {
    fn length(&self, pixels: f64) -> String {
        format!("{:.2}pt", pixels * self.scale)
    }

    /// A point as TikZ coordinates, in which y runs up.
    fn at(&self, at: Point) -> String {
        let frame = self.scene.frame;
        let x = (at.x - frame.left) * self.scale;
        let y = (frame.bottom() - at.y) * self.scale;
        format!("({x:.2},{y:.2})")
    }

    fn stroke(&self, stroke: &Stroke) -> String {
        let dash = match stroke.dash {
            Some((on, off)) => {
                format!(",dash pattern=on {} off {}", self.length(on), self.length(off))
            }
            None => String::new(),
        };
        format!(
            "draw={},line width={}{dash}",
            colour_name(stroke.colour),
            self.length(stroke.width)
        )
    }

    fn shape(&self, shape: &Shape, f: &mut Formatter<'_>) -> fmt::Result {
        match shape {
            Shape::Box { rect, radius, fill, outline } => {
                write!(f, r"\path[fill={}", colour_name(*fill))?;
                if let Some(stroke) = outline {
                    write!(f, ",{}", self.stroke(stroke))?;
                }
                if *radius > 0.0 {
                    write!(f, ",rounded corners={}", self.length(*radius))?;
                }
                let far = self.at(point(rect.left + rect.width, rect.bottom()));
                write!(f, "] {} rectangle {far}", self.at(point(rect.left, rect.top)))
            }
            // TeX's own rules take a fraction of the time and memory that paths do.
            Shape::Bars { rects, fill } => {
                write!(f, r"\node[anchor=base west,text={}] at (0,0) {{%", colour_name(*fill))?;
                let frame = self.scene.frame;
                for rect in rects {
                    let x = self.length(rect.left - frame.left);
                    let y = self.length(frame.bottom() - rect.bottom());
                    let width = self.length(rect.width);
                    let height = self.length(rect.height);
                    write!(f, "\n\\rlap{{\\kern{x}\\rule[{y}]{{{width}}}{{{height}}}}}%")?;
                }
                f.write_str("\n}")
            }
            Shape::Disc { centre, radius, fill } => {
                let centre = self.at(*centre);
                let radius = self.length(*radius);
                write!(f, r"\fill[{}] {centre} circle[radius={radius}]", colour_name(*fill))
            }
            Shape::Triangle { corners, fill } => {
                let [a, b, c] = corners.map(|corner| self.at(corner));
                write!(f, r"\fill[{}] {a} -- {b} -- {c} -- cycle", colour_name(*fill))
            }
            Shape::Line { start, pieces, stroke } => {
                write!(f, r"\path[{}] {}", self.stroke(stroke), self.at(*start))?;
                for piece in pieces {
                    let [a, b, end] = piece.map(|at| self.at(at));
                    write!(f, "\n  .. controls {a} and {b} .. {end}")?;
                }
                Ok(())
            }
            Shape::Text { at, anchor, text, font, fill } => {
                let anchor = if *anchor == Anchor::Middle { "base" } else { "base west" };
                let size = self.length(font.size);
                let weight = if font.bold { r"\bfseries" } else { "" };
                write!(
                    f,
                    r"\node[anchor={anchor},text={}] at {}",
                    colour_name(*fill),
                    self.at(*at)
                )?;
                write!(f, r" {{\fontsize{{{size}}}{{0}}{weight}\selectfont {}}}", LatexText(text))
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
        let width = self.length(self.scene.frame.width);
        let height = self.length(self.scene.frame.height);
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
            writeln!(
                f,
                r"\definecolor{{{}}}{{HTML}}{{{colour:06X}}}",
                colour_name(Colour(colour))
            )?;
        }
        writeln!(f, r"\useasboundingbox (0,0) rectangle ({width},{height});")?;
        for shape in &self.scene.shapes {
            self.shape(shape, f)?;
        }
        writeln!(f, "\\end{{tikzpicture}}\n\\end{{document}}")
    }
}

impl Scene {
    /// The scene as a LaTeX document.
    ///
    /// # Errors
    /// The scene has more bars than pdfLaTeX has memory for, or letters that it cannot set.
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
        let scale = POINTS_PER_PIXEL.min(LONGEST_SIDE / width.max(height));
        let colours = self.colours_mut().map(|colour| colour.0).collect();
        Ok(Tikz { scene: &self, scale, colours }.to_string())
    }
}
