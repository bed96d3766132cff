//! A laid-out tree → a scene: heading, turns, moves, positions and legend.

use super::captions::Captions;
use super::layers::GAP;
use super::layout::{Layout, Level, Route};
use super::prose::Prose;
use super::scene::{Anchor, Point, Rect, Scene, Shape, Stroke, point};
use super::style::{self, INK, PAPER, PROSE, SMALL, SOFT_INK, STRONG, TITLE};
use super::{PictureOptions, Style, key, legend};
use crate::explain::lesson::figure::Stage;
use crate::{GameTree, Player, View, Words, say};

const PADDING: f64 = 14.0;
const NARROWEST: f64 = 620.0;
/// The height of a line of a player's name.
const NAME_LINE: f64 = 16.0;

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
    shapes.push(match captions.options.style {
        Style::Colour => Shape::Box { rect, radius: 8.0, fill, outline: None },
        _ => Shape::outlined(rect, 8.0, (PAPER, style::FAINT)),
    });
    let line = |at: usize| point(rect.left + PADDING - 4.0, rect.top + (at + 1) as f64 * NAME_LINE);
    let name = captions.name_lines(player);
    for (at, text) in name.iter().enumerate() {
        shapes.push(Shape::text(line(at), Anchor::Start, text, STRONG, ink));
    }
    let number = say!(captions.words, "tree-move-number", n = ply + 1);
    shapes.push(Shape::text(line(name.len()), Anchor::Start, &number, SMALL, SOFT_INK));
}

fn paint_arrow(route: &Route, stroke: Stroke, sideways: bool, shapes: &mut Vec<Shape>) {
    let [start, .., before, tip] = route.points[..] else { return };
    let length = 6.0 + 0.8 * stroke.width;
    let half = 2.8 + 0.7 * stroke.width;
    let back = tip.y - length.copysign(tip.y - before.y);
    let mut points = route.points.clone();
    points.pop();
    points.push(point(tip.x, back));
    let turned = |at: Point| if sideways { at.transposed() } else { at };
    let bend = |hop: &[Point]| {
        let middle = (hop[0].y + hop[1].y) / 2.0;
        [point(hop[0].x, middle), point(hop[1].x, middle), hop[1]].map(turned)
    };
    let pieces = points.windows(2).map(bend).collect();
    shapes.push(Shape::Line { start: turned(start), pieces, stroke });
    let corners = [tip, point(tip.x - half, back), point(tip.x + half, back)].map(turned);
    shapes.push(Shape::Triangle { corners, fill: stroke.colour });
}

fn paint_tree(captions: &Captions, layout: &Layout, shapes: &mut Vec<Shape>) {
    let tree = captions.tree;
    let options = &captions.options;
    let turned = |rect: Rect| if options.sideways { rect.transposed() } else { rect };
    let moves = layout.routes.iter().zip(&tree.edges);
    let moves = moves.filter(|(_, edge)| options.shows_move(edge, &tree.nodes));
    let moves = moves.map(|(route, edge)| (route, captions.stroke(edge)));
    moves.clone().for_each(|(route, stroke)| paint_arrow(route, stroke, options.sideways, shapes));
    for (Route { label, label_at, .. }, stroke) in moves {
        let rect = turned(*label_at);
        let outline = Some(Stroke::solid(stroke.colour, 0.9));
        shapes.push(Shape::Box { rect, radius: rect.height / 2.0, fill: PAPER, outline });
        shapes.push(Shape::text(rect.centre(), Anchor::Middle, label, SMALL, INK));
    }
    for (id, (card, rect)) in layout.cards.iter().enumerate() {
        if options.shows(&tree.nodes[id]) {
            card.paint(captions, id, turned(*rect), shapes);
        }
    }
}

/// What the tree and its turns cover.
fn body(captions: &Captions, layout: &Layout, movers: &[Option<Player>]) -> Rect {
    let last_number = say!(captions.words, "tree-move-number", n = movers.len());
    let names: Vec<_> =
        movers.iter().flatten().take(2).map(|&player| captions.name_lines(player)).collect();
    let widest = names.iter().flatten().map(|line| STRONG.width(line)).reduce(f64::max);
    let gutter = widest.map_or(0.0, |name| name.max(SMALL.width(&last_number)) + PADDING / 2.0);
    // The picture holds only the levels that it shows.
    let shown = layout
        .cards
        .iter()
        .zip(&captions.tree.nodes)
        .filter(|(_, node)| captions.options.shows(node));
    let (first, last) = shown.fold((f64::INFINITY, 0.0_f64), |(first, last), ((_, rect), _)| {
        (first.min(rect.top), last.max(rect.bottom()))
    });
    let end =
        if matches!(captions.options.stage, Stage::Grown(_)) { last + 4.0 } else { layout.size.y };
    let breadth = layout.size.x;
    let start = (first - GAP).round();
    if captions.options.sideways {
        let lines = names.iter().map(|name| name.len() as f64 + 1.7).fold(0.0, f64::max);
        let head = lines * NAME_LINE + 4.0;
        let width = (layout.size.y - start).max(NARROWEST).ceil();
        return Rect { left: start, top: -head, width, height: head + breadth + 10.0 };
    }
    let needed = gutter + breadth + 2.0 * PADDING;
    let width = needed.max(NARROWEST).ceil();
    let left = -(gutter + PADDING + (width - needed) / 2.0).round();
    Rect { left, top: start, width, height: end - start }
}

fn band(level: &Level, body: Rect, sideways: bool) -> Rect {
    let extent = level.bottom - level.top - 2.0;
    if sideways {
        Rect { left: level.top, width: extent, ..body }
    } else {
        Rect { top: level.top, height: extent, ..body }
    }
}

/// The tree keeps the coordinates of its layout, and the page is built around it.
fn paint(captions: &Captions, layout: &Layout) -> Scene {
    let options = &captions.options;
    let movers = movers(captions, layout);
    let body = body(captions, layout, &movers);
    let Rect { left, width, .. } = body;

    let title = captions.title();
    let rules = captions.rules();
    let verdict = captions.verdict();
    let tells_all = options.judges();
    let mut heading = Prose::new(width);
    let mut notes = Prose::new(width);
    if !options.bare {
        heading.add(&title, TITLE, INK);
        heading.add(&rules, PROSE, SOFT_INK);
        match (options.blank, captions.is_minimax()) {
            (true, true) if options.style == Style::AlphaBeta => {
                heading.add(&say!(captions.words, "blank-alphabeta"), STRONG, INK)
            }
            (true, true) => heading.add(&say!(captions.words, "blank-minimax"), STRONG, INK),
            (true, false) if captions.tree.is_cut() => {
                heading.add(&say!(captions.words, "blank-cut"), STRONG, INK)
            }
            (true, false) => heading.add(&say!(captions.words, "blank-tree"), STRONG, INK),
            (false, _) => heading.add(&verdict, STRONG, tells_all.then_some(INK)),
        }
        // An exercise shows no notes, but the pupil must know which moves have no branch.
        if let Some(note) = captions.merged_note().filter(|_| options.blank) {
            heading.add(&note, PROSE, SOFT_INK);
        }
        heading.height += 8.0;
        for note in captions.notes() {
            notes.add(&note, SMALL, tells_all.then_some(SOFT_INK));
        }
    }
    let mut shapes = Vec::new();
    let top = body.top - heading.height.round();
    heading.paint(point(left, top), &mut shapes);

    let plies = options.plies();
    for (ply, (level, mover)) in
        layout.levels.iter().zip(movers).enumerate().take(*plies.end()).skip(*plies.start())
    {
        if let Some(player) = mover {
            paint_turn(captions, ply, player, band(level, body, options.sideways), &mut shapes);
        }
    }
    paint_tree(captions, layout, &mut shapes);

    let corner = point(left, body.bottom() + if options.bare { 2.0 } else { PADDING });
    let below = key::paint(&legend::entries(captions), corner, width, &mut shapes);
    notes.paint(point(left, below + 10.0), &mut shapes);

    let content = Rect { left, top, width, height: (below + notes.height - top).ceil() };
    let description = if tells_all { format!("{rules} {verdict}") } else { rules };
    Scene { frame: content.grown(style::margin(options.bare)), title, description, shapes }
}

impl GameTree {
    /// The tree as a picture, with the rules above it and a legend below. See the
    /// [example](crate#trees).
    pub fn to_svg(&self, words: &Words) -> String {
        self.scene(&words.about(&self.rules), &PictureOptions::default()).to_svg()
    }

    pub(crate) fn scene(&self, words: &Words, options: &PictureOptions) -> Scene {
        let captions = Captions::new(self, words, *options);
        let scene = paint(&captions, &Layout::new(&captions));
        if options.style == Style::Colour { scene } else { scene.without_hue() }
    }
}
