//! Decides where each position, label and edge of a tree goes.
//!
//! Rows of positions, which are drawn as cards, alternate with rows of move labels. Every card and
//! label has a slot of its own in a row. An edge also has a narrow slot, a lane, in each row that
//! it passes, and it bends only between rows. The slots of one edge, from card to card, are its
//! chain.
//!
//! The layout does not depend on marks or outcomes, so one layout serves a series of pictures that
//! show more and more of a tree. A sideways picture is laid out downwards too, and is transposed
//! when it is painted.

use super::captions::Captions;
use super::card::{Card, has_few_stones};
use super::layers::{self, GAP, MOST_LANES, Slot};
use super::scene::{Point, Rect, point};
use super::style::{SMALL, STRONG};
use super::tidy;
use crate::{GameTree, Player, View};

const LABEL_HEIGHT: f64 = 17.0;
/// The least space between two rows, which an arrowhead needs.
const LEAST_GAP: f64 = 11.0;

/// The course of one edge.
pub(super) struct EdgeRoute {
    /// The points that the edge goes through. It is vertical at each of them.
    pub points: Vec<Point>,
    pub label: String,
    pub label_at: Rect,
}

/// A row of positions, and the moves made there.
pub(super) struct Level {
    pub top: f64,
    pub bottom: f64,
    pub nodes: Vec<usize>,
}

/// The geometry of a tree, all of which lies between the origin and `size`.
pub(super) struct TreeLayout {
    /// One for each node.
    pub cards: Vec<(Card, Rect)>,
    /// One for each edge.
    pub routes: Vec<EdgeRoute>,
    pub levels: Vec<Level>,
    pub size: Point,
}

/// Adds the slots of the edges to those of the cards, and returns each edge's chain: its first
/// card, its label, its lanes and its last card.
fn add_edge_slots(
    tree: &GameTree,
    label_sizes: &[Point],
    slots: &mut Vec<Slot>,
) -> Vec<Vec<usize>> {
    let mut lanes_left = MOST_LANES;
    let mut chains = Vec::with_capacity(tree.edges.len());
    for (edge, label_size) in tree.edges.iter().zip(label_sizes) {
        let from = slots[edge.from].row;
        let to = slots[edge.to].row;
        let row = |step: usize| if to < from { from - step } else { from + step };
        let first = slots.len();
        slots.push(Slot { row: row(1), width: label_size.x });
        let lanes = 2..from.abs_diff(to);
        if lanes.len() <= lanes_left {
            lanes_left -= lanes.len();
            slots.extend(lanes.map(|step| Slot { row: row(step), width: 6.0 }));
        }
        let mut chain = vec![edge.from];
        chain.extend(first..slots.len());
        chain.push(edge.to);
        chains.push(chain);
    }
    chains
}

/// The x of each slot's centre in a tree. There, edge `i` leads to node `i + 1`, and its label
/// stands right above that node.
fn place_tree(tree: &GameTree, slots: &[Slot]) -> Vec<f64> {
    let (cards, labels) = slots.split_at(tree.nodes.len());
    let mut widths: Vec<f64> = cards.iter().map(|card| card.room()).collect();
    for (width, label) in widths[1..].iter_mut().zip(labels) {
        *width = width.max(label.room());
    }
    let children: Vec<_> =
        tree.moves_by_node().into_iter().map(|moves| moves.start + 1..moves.end + 1).collect();
    let mut xs = tidy::place(&children, &widths);
    // The labels share the centres of all the nodes but the root.
    xs.extend_from_within(1..);
    xs
}

/// The y of each row's top. The further edges run sideways below a row, the larger the gap there.
/// Each gap is scaled by `spacing`, but is at least `least_gap`.
fn row_tops(
    heights: &[f64],
    slots: &[Slot],
    chains: &[Vec<usize>],
    xs: &[f64],
    least_gap: f64,
    spacing: f64,
) -> Vec<f64> {
    let mut longest_runs = vec![0.0_f64; heights.len()];
    for hop in chains.iter().flat_map(|chain| chain.windows(2)) {
        let row = slots[hop[0]].row.min(slots[hop[1]].row);
        longest_runs[row] = longest_runs[row].max((xs[hop[0]] - xs[hop[1]]).abs());
    }
    let mut tops = Vec::with_capacity(heights.len());
    let mut top = GAP;
    for (height, run) in heights.iter().zip(longest_runs) {
        tops.push(top);
        let gap = if run < 1.0 { 17.0 } else { (14.0 + 2.2 * run.sqrt()).min(220.0) };
        top += height + least_gap.max(spacing * gap);
    }
    tops
}

/// The points at which an edge leaves its first card and meets its last.
#[derive(Clone, Copy, Default)]
struct Ports {
    start: Point,
    end: Point,
}

/// One end of an edge, on its card.
struct EdgeEnd {
    edge: usize,
    is_start: bool,
    card: usize,
    /// Whether the end is on the card's bottom side, and not its top.
    is_on_bottom: bool,
    /// The x of the edge's nearest slot.
    heading_for: f64,
}

impl EdgeEnd {
    fn side(&self) -> (usize, bool) {
        (self.card, self.is_on_bottom)
    }
}

/// The ports of each edge. The edges on one side of a card are spread along it, at most
/// `widest_pitch` apart, so that their arrowheads do not overlap. They are sorted by where they
/// come from, so that they do not cross.
fn ports(chains: &[Vec<usize>], rects: &[Rect], widest_pitch: f64) -> Vec<Ports> {
    let mut ends = Vec::with_capacity(2 * chains.len());
    for (edge, chain) in chains.iter().enumerate() {
        let end = |is_start, card: usize, next: usize| EdgeEnd {
            edge,
            is_start,
            card,
            is_on_bottom: rects[next].top > rects[card].top,
            heading_for: rects[next].centre().x,
        };
        let last = chain.len() - 1;
        ends.push(end(true, chain[0], chain[1]));
        ends.push(end(false, chain[last], chain[last - 1]));
    }
    ends.sort_by(|a, b| a.side().cmp(&b.side()).then(a.heading_for.total_cmp(&b.heading_for)));

    let mut ports = vec![Ports::default(); chains.len()];
    for side in ends.chunk_by(|a, b| a.side() == b.side()) {
        let count = side.len() as f64;
        let rect = rects[side[0].card];
        let pitch = ((rect.width - 8.0) / count).min(widest_pitch);
        for (place, end) in side.iter().enumerate() {
            let x = rect.centre().x + (place as f64 - (count - 1.0) / 2.0) * pitch;
            let port = point(x, if end.is_on_bottom { rect.bottom() } else { rect.top });
            if end.is_start {
                ports[end.edge].start = port;
            } else {
                ports[end.edge].end = port;
            }
        }
    }
    ports
}

/// The points of an edge: its ports, and where it enters and leaves each slot between them.
fn waypoints(chain: &[usize], ports: Ports, rects: &[Rect]) -> Vec<Point> {
    let Ports { start, end } = ports;
    let stays_in_row = rects[chain[0]].top == rects[chain[chain.len() - 1]].top;
    let mut points = vec![start];
    for rect in chain[1..chain.len() - 1].iter().map(|&slot| rects[slot]) {
        let x = rect.centre().x;
        let top = point(x, rect.top);
        let bottom = point(x, rect.bottom());
        points.extend(if stays_in_row {
            // The edge dips to its label in the row below, and turns back there.
            let aside = 6.0_f64.copysign(end.x - start.x);
            [point(x - aside, rect.top), point(x + aside, rect.top)]
        } else if start.y < end.y {
            [top, bottom]
        } else {
            [bottom, top]
        });
    }
    points.push(end);
    points
}

/// Each node's layer. A tree, or a graph too tangled for layers of its own, goes by the distance
/// from the start.
fn node_layers(tree: &GameTree) -> Vec<usize> {
    if tree.view == View::Graph
        && let Some(layers) = layers::assign(tree)
    {
        return layers;
    }
    tree.nodes.iter().map(|node| node.ply).collect()
}

/// A size in the downward layout, where x runs along a row and y across it.
fn oriented(captions: &Captions, width: f64, height: f64) -> Point {
    if captions.options.sideways { point(height, width) } else { point(width, height) }
}

/// The room for each card. In the minimax style they are all alike.
fn card_sizes(captions: &Captions, cards: &[Card]) -> Vec<Point> {
    let mut sizes: Vec<Point> =
        cards.iter().map(|card| oriented(captions, card.width(), card.height())).collect();
    if captions.is_minimax() {
        let largest = sizes.iter().fold(sizes[0], |a, b| point(a.x.max(b.x), a.y.max(b.y)));
        sizes.fill(largest);
    }
    sizes
}

/// The height of each row, which is that of its tallest card or label.
fn row_heights(
    slots: &[Slot],
    chains: &[Vec<usize>],
    card_sizes: &[Point],
    label_sizes: &[Point],
) -> Vec<f64> {
    let mut heights = vec![LABEL_HEIGHT; layers::row_count(slots)];
    let cards = slots.iter().zip(card_sizes);
    let labels = chains.iter().map(|chain| &slots[chain[1]]).zip(label_sizes);
    for (slot, size) in cards.chain(labels) {
        heights[slot.row] = heights[slot.row].max(size.y);
    }
    heights
}

/// The rectangle of each slot, moved so that the leftmost begins at 0.
fn slot_rects(slots: &[Slot], xs: &[f64], tops: &[f64], heights: &[f64]) -> Vec<Rect> {
    let lefts: Vec<f64> = xs.iter().zip(slots).map(|(x, slot)| x - slot.width / 2.0).collect();
    let leftmost = lefts.iter().copied().fold(f64::INFINITY, f64::min);
    let rect = |(left, slot): (&f64, &Slot)| Rect {
        left: left - leftmost,
        top: tops[slot.row],
        width: slot.width,
        height: heights[slot.row],
    };
    lefts.iter().zip(slots).map(rect).collect()
}

/// A level for each layer. The last one reaches down to `bottom`.
fn levels(layers: &[usize], tops: &[f64], bottom: f64) -> Vec<Level> {
    let mut levels = Vec::new();
    for row in (0..tops.len()).step_by(2) {
        let bottom = tops.get(row + 2).map_or(bottom, |next| next - GAP);
        levels.push(Level { top: tops[row] - GAP, bottom, nodes: Vec::new() });
    }
    for (node, &layer) in layers.iter().enumerate() {
        levels[layer].nodes.push(node);
    }
    levels
}

fn routes(
    captions: &Captions,
    labels: Vec<String>,
    chains: &[Vec<usize>],
    rects: &[Rect],
) -> Vec<EdgeRoute> {
    // A circle touches its box only in the middle of a side, so all its edges meet there.
    let pitch = if captions.is_minimax() { 0.0 } else { 14.0 };
    let mut routes = Vec::with_capacity(chains.len());
    for ((chain, ports), label) in chains.iter().zip(ports(chains, rects, pitch)).zip(labels) {
        let points = waypoints(chain, ports, rects);
        routes.push(EdgeRoute { points, label, label_at: rects[chain[1]] });
    }
    routes
}

/// The width of the widest line of either player's name.
fn name_width(captions: &Captions) -> f64 {
    [Player::First, Player::Second]
        .into_iter()
        .flat_map(|player| captions.name_lines(player))
        .map(|line| STRONG.width(&line))
        .fold(0.0, f64::max)
}

impl TreeLayout {
    pub fn new(captions: &Captions) -> TreeLayout {
        let tree = captions.tree;
        let options = &captions.options;
        let with_stones =
            !options.numbers_only && !captions.words.is_about_a_number() && has_few_stones(tree);
        let cards: Vec<Card> =
            (0..tree.nodes.len()).map(|id| Card::new(captions, id, with_stones)).collect();
        let labels: Vec<String> = tree.edges.iter().map(|edge| captions.label(edge)).collect();
        let card_sizes = card_sizes(captions, &cards);
        let label_sizes: Vec<Point> = labels
            .iter()
            .map(|label| oriented(captions, SMALL.width(label) + 10.0, LABEL_HEIGHT))
            .collect();

        // The cards have the first slots, so a node's index is also its slot's.
        let layers = node_layers(tree);
        let mut slots: Vec<Slot> = card_sizes
            .iter()
            .zip(&layers)
            .map(|(size, layer)| Slot { row: 2 * layer, width: size.x })
            .collect();
        let chains = add_edge_slots(tree, &label_sizes, &mut slots);
        let xs = if tree.view == View::Graph {
            layers::place(&slots, &chains)
        } else {
            place_tree(tree, &slots)
        };

        // Sideways, each turn is a column, which must be as wide as its player's name.
        let name_width = name_width(captions);
        let least_gap =
            if options.sideways { ((name_width - 30.0) / 2.0).max(LEAST_GAP) } else { LEAST_GAP };
        let spacing = if options.bare { 0.4 } else { 1.0 };
        let heights = row_heights(&slots, &chains, &card_sizes, &label_sizes);
        let tops = row_tops(&heights, &slots, &chains, &xs, least_gap, spacing);
        let rects = slot_rects(&slots, &xs, &tops, &heights);

        let mut size = Point::default();
        if options.sideways {
            let last_row_of_cards = (tops.len() - 1) / 2 * 2;
            size.y = tops[last_row_of_cards] + name_width + 2.0 * GAP;
        }
        for rect in &rects {
            size = point(size.x.max(rect.left + rect.width), size.y.max(rect.bottom() + GAP));
        }

        let levels = levels(&layers, &tops, size.y);
        let routes = routes(captions, labels, &chains, &rects);
        TreeLayout { cards: cards.into_iter().zip(rects).collect(), routes, levels, size }
    }
}
