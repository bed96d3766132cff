//! Writes a tree as DOT or Mermaid, for programs that do their own layout.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::captions::{Captions, clipped};
use super::card::Tag;
use super::scene::{Colour, Stroke};
use super::style::BoxStyle;
use super::{PictureOptions, Style};
use crate::{GameTree, Words, join};

/// Mermaid's `maxTextSize` up to its version 12, in UTF-16 units as JavaScript counts them. It
/// draws nothing of a longer text, and a file cannot raise the limit.
const MERMAID_MOST_UNITS: usize = 50_000;
/// Mermaid's `maxEdges`, which it enforces in the same way.
const MERMAID_MOST_EDGES: usize = 500;

#[derive(Clone, Copy)]
enum VertexShape {
    Card,
    Square,
    Circle,
}

struct Vertex {
    lines: Vec<String>,
    shape: VertexShape,
    look: BoxStyle,
}

/// The edge for a move.
struct DiagramEdge {
    from: usize,
    to: usize,
    label: String,
    stroke: Stroke,
}

/// What the two formats share: the text and the colours of each vertex and edge.
struct Diagram<'a> {
    captions: Captions<'a>,
}

impl Diagram<'_> {
    fn colour(&self, colour: Colour) -> Colour {
        if self.captions.options.style == Style::Colour { colour } else { colour.without_hue() }
    }

    fn stroke(&self, stroke: Stroke) -> Stroke {
        Stroke { colour: self.colour(stroke.colour), ..stroke }
    }

    /// The notes on moves that are merged or cut. Without them, the diagram would seem to have
    /// every move.
    fn notes(&self) -> Vec<String> {
        let captions = &self.captions;
        [captions.points_note(), captions.merged_note(), captions.cut_note()]
            .into_iter()
            .flatten()
            .collect()
    }

    fn vertex(&self, id: usize) -> Vertex {
        let captions = &self.captions;
        let node = &captions.tree.nodes[id];
        let options = &captions.options;
        let heaps =
            if options.empties(node) { " ".into() } else { clipped(captions.heaps(id), 80) };
        // An exercise does not say who has won, and in the minimax style the score says it.
        let hides_tag = node.over && (options.blank || captions.is_minimax());
        let tag = if hides_tag { None } else { Tag::of(captions, id).map(|tag| tag.text) };

        let mut lines = vec![heaps];
        lines.extend(captions.standing(id));
        let shape = if captions.is_minimax() {
            lines.push(captions.score(id).unwrap_or(" ".into()));
            lines.extend(captions.bounds(id));
            let is_max = node.position.turn() == captions.maximiser();
            if is_max { VertexShape::Square } else { VertexShape::Circle }
        } else {
            lines.extend(captions.remembered(id));
            // A diagram has no bands to show the turns, so each position names its player.
            if let Some(player) = captions.turns[id]
                && !node.over
            {
                let turn = captions.turn(player);
                if tag.as_ref() != Some(&turn) {
                    lines.push(turn);
                }
            }
            VertexShape::Card
        };
        lines.extend(tag);

        let BoxStyle { fill, outline, ink } = captions.box_style(id);
        let look = BoxStyle {
            fill: self.colour(fill),
            outline: self.stroke(outline),
            ink: self.colour(ink),
        };
        Vertex { lines, shape, look }
    }

    /// An edge for each move. A diagram has no legend, so the label also names the move's mark.
    fn edges(&self) -> impl Iterator<Item = DiagramEdge> {
        let captions = &self.captions;
        captions.tree.edges.iter().map(move |edge| {
            let mut label = captions.label(edge);
            if captions.options.judges() && !captions.is_minimax() {
                label = format!("{label} ({})", captions.mark_name(edge.mark));
            }
            let stroke = self.stroke(captions.stroke(edge));
            DiagramEdge { from: edge.from, to: edge.to, label, stroke }
        })
    }
}

/// Escapes text for DOT. Graphviz reads both backslash escapes and HTML entities inside quotes.
pub(super) fn dot_text(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// Escapes text for Mermaid. It reads HTML, Markdown and directives inside quotes, so punctuation
/// is written as entities. It also rejects an empty label.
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
    let dash = match stroke.dash {
        Some((on, off)) => format!(",stroke-dasharray:{on} {off}"),
        None => String::new(),
    };
    format!("stroke:{},stroke-width:{}px{dash}", stroke.colour, stroke.width)
}

impl GameTree {
    pub(crate) fn to_dot(&self, words: &Words, options: &PictureOptions) -> String {
        let diagram = Diagram { captions: Captions::new(self, words, *options) };
        let mut heading = vec![diagram.captions.title()];
        heading.extend(diagram.notes());
        let title = join(heading.iter().map(|line| dot_text(line)), r"\n");
        let direction = if options.sideways { "LR" } else { "TB" };
        let font = r#"fontname="DejaVu Sans""#;
        let mut dot = String::from("digraph game {\n");
        _ = writeln!(dot, r#"  graph [label="{title}", labelloc=t, rankdir={direction}, {font}];"#);
        _ = writeln!(dot, "  node [{font}, fontsize=12];\n  edge [{font}, fontsize=10];");
        for id in 0..self.nodes.len() {
            let Vertex { lines, shape, look: BoxStyle { fill, outline, ink } } = diagram.vertex(id);
            let label = join(lines.iter().map(|line| dot_text(line)), r"\n");
            let (shape, corners) = match shape {
                VertexShape::Card => ("box", ",rounded"),
                VertexShape::Square => ("square", ""),
                VertexShape::Circle => ("circle", ""),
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
        for DiagramEdge { from, to, label, stroke } in diagram.edges() {
            let dash = if stroke.dash.is_some() { ", style=dashed" } else { "" };
            let label = dot_text(&label);
            let stroke = dot_stroke(stroke);
            _ = writeln!(dot, r#"  n{from} -> n{to} [label=" {label} ", {stroke}{dash}];"#);
        }
        dot + "}\n"
    }

    /// As much of the tree as Mermaid's limits allow, or `None` if they allow all of it.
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
        let excerpt = self.cut_for_mermaid(words, options);
        excerpt.as_ref().unwrap_or(self).flowchart(words, options)
    }

    /// The whole tree in Mermaid's syntax, whatever its size.
    fn flowchart(&self, words: &Words, options: &PictureOptions) -> String {
        let diagram = Diagram { captions: Captions::new(self, words, *options) };
        let mut chart = format!("flowchart {}\n", if options.sideways { "LR" } else { "TB" });
        // Each style is written once, for all that share it, to stay within Mermaid's size limit.
        let mut nodes_by_style = BTreeMap::<String, Vec<String>>::new();
        for id in 0..self.nodes.len() {
            let Vertex { lines, shape, look: BoxStyle { fill, outline, ink } } = diagram.vertex(id);
            let label = join(lines.iter().map(|line| mermaid_text(line)), "<br>");
            let (open, close) = match shape {
                VertexShape::Card => ("(", ")"),
                VertexShape::Square => ("[", "]"),
                VertexShape::Circle => ("((", "))"),
            };
            _ = writeln!(chart, r#"  n{id}{open}"{label}"{close}"#);
            let look = format!("fill:{fill},color:{ink},{}", mermaid_stroke(outline));
            nodes_by_style.entry(look).or_default().push(format!("n{id}"));
        }
        let mut edges_by_style = BTreeMap::<String, Vec<String>>::new();
        for (at, DiagramEdge { from, to, label, stroke }) in diagram.edges().enumerate() {
            _ = writeln!(chart, r#"  n{from} -->|"{}"| n{to}"#, mermaid_text(&label));
            edges_by_style.entry(mermaid_stroke(stroke)).or_default().push(at.to_string());
        }
        let notes = join(diagram.notes().iter().map(|note| mermaid_text(note)), "<br>");
        if !notes.is_empty() {
            _ = writeln!(chart, "  notes[\"{notes}\"]\n  style notes fill:none,stroke:none");
        }
        for (at, (look, nodes)) in nodes_by_style.iter().enumerate() {
            _ = writeln!(chart, "  classDef look{at} {look}\n  class {} look{at}", nodes.join(","));
        }
        for (line, moves) in edges_by_style {
            _ = writeln!(chart, "  linkStyle {} {line}", moves.join(","));
        }
        chart
    }
}
