//! Turns a tree's layout into a scene, with a heading, a band for each turn, the moves, the
//! positions and a legend.

use super::captions::Captions;
use super::layers::GAP;
use super::layout::{EdgeRoute, Level, TreeLayout};
use super::paragraphs::Paragraphs;
use super::scene::{Anchor, Point, Rect, Scene, Shape, Stroke, point};
use super::style::{self, Colours, INK, PAPER, PROSE, SMALL, SOFT_INK, STRONG, TITLE};
use super::{PictureOptions, Style, legend, tree_legend};
use crate::explain::lesson::figure::Stage;
use crate::{GameTree, Player, View, Words, say};

const PADDING: f64 = 14.0;
/// The least width of a picture, which its heading and legend need.
const NARROWEST: f64 = 620.0;
/// The height of a line of a player's name.
const NAME_LINE: f64 = 16.0;

/// The player who moves in all the positions of a level. `None` if that varies, or if the game has
/// ended in all of them.
fn mover(captions: &Captions, level: &Level) -> Option<Player> {
    let unfinished = level.nodes.iter().filter(|&&id| !captions.tree.nodes[id].over);
    let mut turns = unfinished.map(|&id| captions.turns[id]);
    let first = turns.next().flatten()?;
    turns.all(|turn| turn == Some(first)).then_some(first)
}

/// Whether each level is one turn of the game. In a graph, that needs every move to lead exactly
/// one level down.
fn levels_are_turns(tree: &GameTree, layout: &TreeLayout) -> bool {
    if tree.view != View::Graph {
        return true;
    }
    let ply = |id: usize| tree.nodes[id].ply;
    let is_by_ply =
        |(index, level): (usize, &Level)| level.nodes.iter().all(|&id| ply(id) == index);
    tree.edges.iter().all(|edge| ply(edge.to) == ply(edge.from) + 1)
        && layout.levels.iter().enumerate().all(is_by_ply)
}

/// The player of each level, where there is one to name.
fn movers(captions: &Captions, layout: &TreeLayout) -> Vec<Option<Player>> {
    if !levels_are_turns(captions.tree, layout) {
        return vec![None; layout.levels.len()];
    }
    layout.levels.iter().map(|level| mover(captions, level)).collect()
}

/// Paints the band behind one turn, with the player's name and the number of the move.
fn paint_turn(
    captions: &Captions,
    ply: usize,
    player: Player,
    rect: Rect,
    shapes: &mut Vec<Shape>,
) {
    let Colours { fill, ink } = style::turn(player);
    shapes.push(match captions.options.style {
        Style::Colour => Shape::Box { rect, radius: 8.0, fill, outline: None },
        _ => Shape::outlined(rect, 8.0, PAPER, style::FAINT),
    });
    let line = |at: usize| point(rect.left + PADDING - 4.0, rect.top + (at + 1) as f64 * NAME_LINE);
    let name = captions.name_lines(player);
    for (at, text) in name.iter().enumerate() {
        shapes.push(Shape::text(line(at), Anchor::Start, text, STRONG, ink));
    }
    let number = say!(captions.words, "tree-move-number", n = ply + 1);
    shapes.push(Shape::text(line(name.len()), Anchor::Start, &number, SMALL, SOFT_INK));
}

/// Paints an edge as a smooth curve through its points, which stops at the base of its arrowhead.
fn paint_arrow(route: &EdgeRoute, stroke: Stroke, sideways: bool, shapes: &mut Vec<Shape>) {
    let [start, .., before, tip] = route.points[..] else { return };
    let length = 6.0 + 0.8 * stroke.width;
    let half_width = 2.8 + 0.7 * stroke.width;
    let base_y = tip.y - length.copysign(tip.y - before.y);
    let mut points = route.points.clone();
    points.pop();
    points.push(point(tip.x, base_y));
    let turned = |at: Point| if sideways { at.transposed() } else { at };
    let bend = |hop: &[Point]| {
        let middle = (hop[0].y + hop[1].y) / 2.0;
        [point(hop[0].x, middle), point(hop[1].x, middle), hop[1]].map(turned)
    };
    let pieces = points.windows(2).map(bend).collect();
    shapes.push(Shape::Line { start: turned(start), pieces, stroke });
    let corners =
        [tip, point(tip.x - half_width, base_y), point(tip.x + half_width, base_y)].map(turned);
    shapes.push(Shape::Triangle { corners, fill: stroke.colour });
}

fn paint_tree(captions: &Captions, layout: &TreeLayout, shapes: &mut Vec<Shape>) {
    let tree = captions.tree;
    let options = &captions.options;
    let turned = |rect: Rect| if options.sideways { rect.transposed() } else { rect };
    let mut moves = Vec::new();
    for (route, edge) in layout.routes.iter().zip(&tree.edges) {
        if options.shows_move(edge, &tree.nodes) {
            moves.push((route, captions.stroke(edge)));
        }
    }
    // All the arrows come first, so that none runs over a label.
    for &(route, stroke) in &moves {
        paint_arrow(route, stroke, options.sideways, shapes);
    }
    for (EdgeRoute { label, label_at, .. }, stroke) in moves {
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

/// The rectangle that the tree and the bands of its turns cover. The players' names stand left of
/// an upright tree, and above a sideways one.
fn body(captions: &Captions, layout: &TreeLayout, movers: &[Option<Player>]) -> Rect {
    let last_number = say!(captions.words, "tree-move-number", n = movers.len());
    let names: Vec<_> =
        movers.iter().flatten().take(2).map(|&player| captions.name_lines(player)).collect();
    let widest = names.iter().flatten().map(|line| STRONG.width(line)).reduce(f64::max);
    let gutter = widest.map_or(0.0, |name| name.max(SMALL.width(&last_number)) + PADDING / 2.0);
    // The picture covers only the levels that it shows.
    let mut first = f64::INFINITY;
    let mut last = 0.0_f64;
    for ((_, rect), node) in layout.cards.iter().zip(&captions.tree.nodes) {
        if captions.options.shows(node) {
            first = first.min(rect.top);
            last = last.max(rect.bottom());
        }
    }
    let end = match captions.options.stage {
        Stage::Grown(_) => last + 4.0,
        Stage::Judged(_) => layout.size.y,
    };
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

/// The rectangle behind one level.
fn band(level: &Level, body: Rect, sideways: bool) -> Rect {
    let extent = level.bottom - level.top - 2.0;
    if sideways {
        Rect { left: level.top, width: extent, ..body }
    } else {
        Rect { top: level.top, height: extent, ..body }
    }
}

/// What the pupil is to do with a blank tree.
fn task(captions: &Captions) -> String {
    let words = captions.words;
    match captions.options.style {
        Style::AlphaBeta => say!(words, "blank-alphabeta"),
        Style::Minimax => say!(words, "blank-minimax"),
        _ if captions.tree.is_cut() => say!(words, "blank-cut"),
        _ => say!(words, "blank-tree"),
    }
}

/// The text above a tree that stands alone: its title, the rules, and the verdict or the task.
fn heading(captions: &Captions, title: &str, rules: &str, width: f64) -> Paragraphs {
    let mut heading = Paragraphs::new(width);
    if captions.options.bare {
        return heading;
    }
    heading.add(title, TITLE, INK);
    heading.add(rules, PROSE, SOFT_INK);
    if captions.options.blank {
        heading.add(&task(captions), STRONG, INK);
        // An exercise shows no notes, but the pupil must know why some moves have no branch.
        if let Some(note) = captions.merged_note() {
            heading.add(&note, PROSE, SOFT_INK);
        }
    } else if captions.options.judges() {
        heading.add(&captions.verdict(), STRONG, INK);
    } else {
        heading.add_hidden(&captions.verdict(), STRONG);
    }
    heading.height += 8.0;
    heading
}

/// The text below a tree that stands alone.
fn notes(captions: &Captions, width: f64) -> Paragraphs {
    let mut notes = Paragraphs::new(width);
    if captions.options.bare {
        return notes;
    }
    for note in captions.notes() {
        if captions.options.judges() {
            notes.add(&note, SMALL, SOFT_INK);
        } else {
            notes.add_hidden(&note, SMALL);
        }
    }
    notes
}

/// Builds the scene. The tree keeps the coordinates of its layout, and everything else is placed
/// around it.
fn paint(captions: &Captions, layout: &TreeLayout) -> Scene {
    let options = &captions.options;
    let movers = movers(captions, layout);
    let body = body(captions, layout, &movers);
    let Rect { left, width, .. } = body;
    let title = captions.title();
    let rules = captions.rules();
    let heading = heading(captions, &title, &rules, width);
    let notes = notes(captions, width);

    let mut shapes = Vec::new();
    let top = body.top - heading.height.round();
    heading.paint(point(left, top), &mut shapes);

    // The last ply that is shown gets no band, as its moves are not shown.
    let plies = options.plies();
    let turns = *plies.start()..*plies.end();
    for (ply, (level, mover)) in layout.levels.iter().zip(movers).enumerate() {
        if let Some(player) = mover
            && turns.contains(&ply)
        {
            paint_turn(captions, ply, player, band(level, body, options.sideways), &mut shapes);
        }
    }
    paint_tree(captions, layout, &mut shapes);

    let corner = point(left, body.bottom() + if options.bare { 2.0 } else { PADDING });
    let below = legend::paint(&tree_legend::entries(captions), corner, width, &mut shapes);
    notes.paint(point(left, below + 10.0), &mut shapes);

    let content = Rect { left, top, width, height: (below + notes.height - top).ceil() };
    let description =
        if options.judges() { format!("{rules} {}", captions.verdict()) } else { rules };
    let margin = if options.bare { style::BARE_MARGIN } else { style::MARGIN };
    Scene { frame: content.grown(margin), title, description, shapes }
}

impl GameTree {
    /// The tree as a picture, with the rules above it and a legend below. See the
    /// [example](crate#trees).
    pub fn to_svg(&self, words: &Words) -> String {
        self.scene(&words.about(&self.rules), &PictureOptions::default()).to_svg()
    }

    pub(crate) fn scene(&self, words: &Words, options: &PictureOptions) -> Scene {
        let captions = Captions::new(self, words, *options);
        let scene = paint(&captions, &TreeLayout::new(&captions));
        if options.style == Style::Colour { scene } else { scene.without_hue() }
    }
}
