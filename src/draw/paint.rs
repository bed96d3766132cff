//! A laid-out tree → a scene: heading, turns, moves, positions and legend.

use super::captions::{Captions, abridged, clipped};
use super::font::Font;
use super::layout::{Layout, Level, Route};
use super::legend;
use super::scene::{Anchor, Colour, Curve, Point, Rect, Scene, Shape, Stroke, point};
use super::style::{self, INK, PAPER, PROSE, SMALL, SOFT_INK, STRONG, TITLE};
use crate::explain::say;
use crate::{Player, View};

const MARGIN: f64 = 24.0;
const PADDING: f64 = 14.0;
const NARROWEST: f64 = 620.0;
/// Lines of prose stay this short, however wide the tree.
const WIDEST_PROSE: f64 = 860.0;
const LONGEST_PARAGRAPH: usize = 2500;
/// A count of games is printed whole up to this many digits.
const MOST_DIGITS: usize = 400;

/// Who moves in all the positions of a level. `None` if that varies, or play has ended in all.
fn mover(captions: &Captions, level: &Level) -> Option<Player> {
    let going_on = level.nodes.iter().filter(|&&id| !captions.tree.nodes[id].over);
    going_on.map(|&id| captions.turns[id]).reduce(|a, b| a.filter(|_| a == b))?
}

/// The player of each level. A graph names them only if every move leads one layer down.
fn movers(captions: &Captions, layout: &Layout) -> Vec<Option<Player>> {
    let tree = captions.tree;
    let mut levels = layout.levels.iter().enumerate();
    let by_turns = tree.view != View::Graph
        || tree.edges.iter().all(|edge| tree.nodes[edge.to].ply == tree.nodes[edge.from].ply + 1)
            && levels.all(|(at, level)| level.nodes.iter().all(|&id| tree.nodes[id].ply == at));
    layout.levels.iter().map(|level| mover(captions, level).filter(|_| by_turns)).collect()
}

fn paint_turn(
    captions: &Captions,
    ply: usize,
    player: Player,
    rect: Rect,
    shapes: &mut Vec<Shape>,
) {
    let (fill, ink) = style::turn(player);
    shapes.push(Shape::Box { rect, radius: 8.0, fill, outline: None });
    let line = |down: f64| point(rect.left + PADDING, rect.top + down);
    shapes.push(Shape::text(line(17.0), Anchor::Start, captions.name(player), STRONG, ink));
    let number = say!(captions.words, "tree-move-number", n = ply + 1);
    shapes.push(Shape::text(line(34.0), Anchor::Start, &number, SMALL, SOFT_INK));
}

fn paint_arrow(route: &Route, stroke: Stroke, shapes: &mut Vec<Shape>) {
    let [start, .., before, tip] = route.points[..] else { return };
    let (length, half) = (6.0 + 0.8 * stroke.width, 2.8 + 0.7 * stroke.width);
    let back = tip.y - length.copysign(tip.y - before.y);
    let mut points = route.points.clone();
    points.pop();
    points.push(point(tip.x, back));
    let bend = |hop: &[Point]| {
        let middle = (hop[0].y + hop[1].y) / 2.0;
        [point(hop[0].x, middle), point(hop[1].x, middle), hop[1]]
    };
    let curve = Curve { start, pieces: points.windows(2).map(bend).collect() };
    shapes.push(Shape::Line { curve, stroke });
    let corners = [tip, point(tip.x - half, back), point(tip.x + half, back)];
    shapes.push(Shape::Triangle { corners, fill: stroke.colour });
}

fn paint_tree(captions: &Captions, layout: &Layout, shapes: &mut Vec<Shape>) {
    let tree = captions.tree;
    let moves = layout.routes.iter().zip(tree.edges.iter().map(|edge| style::move_line(edge.mark)));
    moves.clone().for_each(|(route, stroke)| paint_arrow(route, stroke, shapes));
    for (Route { label, label_at: rect, .. }, stroke) in moves {
        let outline = Some(Stroke::solid(stroke.colour, 0.9));
        shapes.push(Shape::Box { rect: *rect, radius: rect.height / 2.0, fill: PAPER, outline });
        shapes.push(Shape::text(rect.centre(), Anchor::Middle, label, SMALL, INK));
    }
    for ((card, rect), node) in layout.cards.iter().zip(&tree.nodes) {
        card.paint(*rect, node.value.outcome, shapes);
    }
}

/// Wrapped paragraphs, ready to be painted once their height is known.
struct Prose {
    width: f64,
    height: f64,
    lines: Vec<(f64, String, Font, Colour)>,
}

impl Prose {
    fn new(width: f64) -> Prose {
        Prose { width: width.min(WIDEST_PROSE), height: 0.0, lines: Vec::new() }
    }

    fn add(&mut self, text: &str, font: Font, colour: Colour) {
        for line in font.wrap(&clipped(abridged(text, MOST_DIGITS), LONGEST_PARAGRAPH), self.width)
        {
            self.lines.push((self.height + 0.7 * font.size, line, font, colour));
            self.height += 1.4 * font.size;
        }
        self.height += 6.0;
    }

    fn paint(&self, corner: Point, shapes: &mut Vec<Shape>) {
        shapes.extend(self.lines.iter().map(|(down, line, font, colour)| {
            Shape::text(point(corner.x, corner.y + down), Anchor::Start, line, *font, *colour)
        }));
    }
}

/// The tree keeps the coordinates of its layout, and the page is built around it.
pub(super) fn paint(captions: &Captions, layout: &Layout) -> Scene {
    let movers = movers(captions, layout);
    let last_number = say!(captions.words, "tree-move-number", n = movers.len());
    let names = movers.iter().flatten().map(|&player| STRONG.width(captions.name(player)));
    let gutter =
        names.reduce(f64::max).map_or(0.0, |name| name.max(SMALL.width(&last_number)) + PADDING);
    let needed = gutter + layout.size.x + 2.0 * PADDING;
    let width = needed.max(NARROWEST).ceil();
    let left = -(gutter + PADDING + (width - needed) / 2.0).round();

    let mut shapes = Vec::new();
    let (title, rules, verdict) = (captions.title(), captions.rules(), captions.verdict());
    let mut heading = Prose::new(width);
    heading.add(&title, TITLE, INK);
    heading.add(&rules, PROSE, SOFT_INK);
    heading.add(&verdict, STRONG, INK);
    let top = -(heading.height + 8.0).round();
    heading.paint(point(left, top), &mut shapes);

    for (ply, (level, mover)) in layout.levels.iter().zip(movers).enumerate() {
        if let Some(player) = mover {
            let rect = Rect { left, top: level.top, width, height: level.bottom - level.top - 2.0 };
            paint_turn(captions, ply, player, rect, &mut shapes);
        }
    }
    paint_tree(captions, layout, &mut shapes);

    let below = legend::paint(captions, point(left, layout.size.y + PADDING), width, &mut shapes);
    let mut notes = Prose::new(width);
    captions.notes().iter().for_each(|note| notes.add(note, SMALL, SOFT_INK));
    notes.paint(point(left, below + 10.0), &mut shapes);

    let frame = Rect {
        left: left - MARGIN,
        top: top - MARGIN,
        width: width + 2.0 * MARGIN,
        height: (below + notes.height - top + 2.0 * MARGIN).ceil(),
    };
    Scene { frame, title, description: format!("{rules} {verdict}"), shapes }
}
