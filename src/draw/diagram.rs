//! A tree as DOT or Mermaid, for programs that make a layout of their own.

use std::fmt::Write;

use super::captions::{Captions, clipped};
use super::card::Tag;
use super::scene::{Colour, Stroke};
use super::style::Face;
use super::{PictureOptions, Style};
use crate::{GameTree, Words, join};

/// Mermaid's `maxTextSize` and `maxEdges`, as they are up to its version 12. Past either it draws
/// nothing, and a file cannot raise them. The size counts UTF-16 units, as JavaScript does.
const MERMAID_MOST_UNITS: usize = 50_000;
const MERMAID_MOST_EDGES: usize = 500;

#[derive(Clone, Copy)]
enum Figure {
    Card,
    Square,
    Circle,
}

struct Vertex {
    lines: Vec<String>,
    figure: Figure,
    face: Face,
}

struct Diagram<'a>(Captions<'a>);

impl Diagram<'_> {
    fn colour(&self, colour: Colour) -> Colour {
        if self.0.options.style == Style::Colour { colour } else { colour.without_hue() }
    }

    fn stroke(&self, stroke: Stroke) -> Stroke {
        Stroke { colour: self.colour(stroke.colour), ..stroke }
    }

    /// What a reader must be told, as the diagram would otherwise seem to have every move.
    fn notes(&self) -> Vec<String> {
        self.0.merged_note().into_iter().chain(self.0.cut_note()).collect()
    }

    /// With no bands to show the turns, each position names its player.
    fn vertex(&self, id: usize) -> Vertex {
        let captions = &self.0;
        let node = &captions.tree.nodes[id];
        let options = &captions.options;
        let heaps =
            if options.empties(node) { " ".into() } else { clipped(captions.heaps(id), 80) };
        let tag =
            Tag::of(captions, id).filter(|_| !(options.blank && node.over)).map(|tag| tag.text);
        let (figure, lines) = if captions.is_minimax() {
            let is_square = node.position.turn() == captions.maximiser();
            let score = captions.score(id).unwrap_or(" ".into());
            let lines =
                vec![Some(heaps), Some(score), captions.bounds(id), tag.filter(|_| !node.over)];
            (if is_square { Figure::Square } else { Figure::Circle }, lines)
        } else {
            let player = captions.turns[id].filter(|_| !node.over);
            let turn = player.map(|p| captions.turn(p));
            let turn = turn.filter(|turn| Some(turn) != tag.as_ref());
            (Figure::Card, vec![Some(heaps), captions.remembered(id), turn, tag])
        };
        let Face { fill, outline, ink } = captions.face(id);
        let face =
            Face { fill: self.colour(fill), outline: self.stroke(outline), ink: self.colour(ink) };
        let lines = lines.into_iter().flatten().collect();
        Vertex { lines, figure, face }
    }

    /// Each move's ends, label and line. With no legend, the label names the mark.
    fn moves(&self) -> impl Iterator<Item = (usize, usize, String, Stroke)> {
        let captions = &self.0;
        captions.tree.edges.iter().map(move |edge| {
            let mut label = captions.label(edge);
            if captions.options.judges() && !captions.is_minimax() {
                label = format!("{label} ({})", captions.mark_name(edge.mark));
            }
            (edge.from, edge.to, label, self.stroke(captions.stroke(edge)))
        })
    }
}

/// Graphviz reads both backslash escapes and HTML entities inside quotes.
fn dot_text(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// Mermaid reads HTML, Markdown and directives inside quotes, so punctuation goes as entities.
fn mermaid_text(text: &str) -> String {
    let escape = |character: char| match character {
        _ if character.is_control() => " ".into(),
        '(' | ')' | ',' => character.to_string(),
        _ if character.is_ascii_punctuation() => format!("#{};", u32::from(character)),
        _ => character.to_string(),
    };
    if text.trim().is_empty() { "#160;".into() } else { text.chars().map(escape).collect() }
}

fn dot_stroke(stroke: Stroke) -> String {
    format!(r#"color="{}", penwidth={}"#, stroke.colour, stroke.width)
}

fn mermaid_stroke(stroke: Stroke) -> String {
    let dash =
        stroke.dash.map_or(String::new(), |(on, off)| format!(",stroke-dasharray:{on} {off}"));
    format!("stroke:{},stroke-width:{}px{dash}", stroke.colour, stroke.width)
}

impl GameTree {
    pub(crate) fn to_dot(&self, words: &Words, options: &PictureOptions) -> String {
        let diagram = Diagram(Captions::new(self, words, *options));
        let heading = [diagram.0.title()].into_iter().chain(diagram.notes());
        let title = join(heading.map(|line| dot_text(&line)), r"\n");
        let direction = if options.sideways { "LR" } else { "TB" };
        let font = r#"fontname="DejaVu Sans""#;
        let mut dot = String::from("digraph game {\n");
        _ = writeln!(dot, r#"  graph [label="{title}", labelloc=t, rankdir={direction}, {font}];"#);
        _ = writeln!(dot, "  node [{font}, fontsize=12];\n  edge [{font}, fontsize=10];");
        for id in 0..self.nodes.len() {
            let Vertex { lines, figure, face: Face { fill, outline, ink } } = diagram.vertex(id);
            let label = join(lines.iter().map(|line| dot_text(line)), r"\n");
            let (shape, corners) = match figure {
                Figure::Card => ("box", ",rounded"),
                Figure::Square => ("square", ""),
                Figure::Circle => ("circle", ""),
            };
            let dash = if outline.dash.is_some() { ",dotted" } else { "" };
            _ = write!(
                dot,
                r#"  n{id} [label="{label}", shape={shape}, style="filled{corners}{dash}""#
            );
            _ = writeln!(
                dot,
                r#", fillcolor="{fill}", fontcolor="{ink}", {}];"#,
                dot_stroke(outline)
            );
        }
        for (from, to, label, stroke) in diagram.moves() {
            let dash = if stroke.dash.is_some() { ", style=dashed" } else { "" };
            let label = dot_text(&label);
            let stroke = dot_stroke(stroke);
            _ = writeln!(dot, r#"  n{from} -> n{to} [label=" {label} ", {stroke}{dash}];"#);
        }
        dot + "}\n"
    }

    /// As much of the tree as Mermaid draws, or `None` if it draws all of it.
    pub(crate) fn cut_for_mermaid(
        &self,
        words: &Words,
        options: &PictureOptions,
    ) -> Option<GameTree> {
        let fits = |tree: &GameTree| {
            tree.edges.len() <= MERMAID_MOST_EDGES
                && tree.flowchart(words, options).encode_utf16().count() <= MERMAID_MOST_UNITS
        };
        if fits(self) {
            return None;
        }
        let mut excerpt = self.excerpt(MERMAID_MOST_EDGES);
        // Labels are clipped, so the start alone always fits.
        while !fits(&excerpt) && !excerpt.edges.is_empty() {
            excerpt = self.excerpt(excerpt.edges.len() * 9 / 10);
        }
        Some(excerpt)
    }

    pub(crate) fn to_mermaid(&self, words: &Words, options: &PictureOptions) -> String {
        self.cut_for_mermaid(words, options).as_ref().unwrap_or(self).flowchart(words, options)
    }

    fn flowchart(&self, words: &Words, options: &PictureOptions) -> String {
        let diagram = Diagram(Captions::new(self, words, *options));
        let mut chart = format!("flowchart {}\n", if options.sideways { "LR" } else { "TB" });
        let mut looks = std::collections::BTreeMap::<String, Vec<String>>::new();
        for id in 0..self.nodes.len() {
            let Vertex { lines, figure, face: Face { fill, outline, ink } } = diagram.vertex(id);
            let label = join(lines.iter().map(|line| mermaid_text(line)), "<br>");
            let (open, close) = match figure {
                Figure::Card => ("(", ")"),
                Figure::Square => ("[", "]"),
                Figure::Circle => ("((", "))"),
            };
            _ = writeln!(chart, r#"  n{id}{open}"{label}"{close}"#);
            let look = format!("fill:{fill},color:{ink},{}", mermaid_stroke(outline));
            looks.entry(look).or_default().push(format!("n{id}"));
        }
        let mut lines = std::collections::BTreeMap::<String, Vec<String>>::new();
        for (at, (from, to, label, stroke)) in diagram.moves().enumerate() {
            _ = writeln!(chart, r#"  n{from} -->|"{}"| n{to}"#, mermaid_text(&label));
            lines.entry(mermaid_stroke(stroke)).or_default().push(at.to_string());
        }
        let notes = join(diagram.notes().iter().map(|note| mermaid_text(note)), "<br>");
        if !notes.is_empty() {
            _ = writeln!(chart, "  notes[\"{notes}\"]\n  style notes fill:none,stroke:none");
        }
        for (at, (look, nodes)) in looks.iter().enumerate() {
            _ = writeln!(chart, "  classDef look{at} {look}\n  class {} look{at}", nodes.join(","));
        }
        for (line, moves) in lines {
            _ = writeln!(chart, "  linkStyle {} {line}", moves.join(","));
        }
        chart
    }
}
