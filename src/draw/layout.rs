//! Where each position, label and edge goes. It does not depend on marks or outcomes, so one layout
//! serves a series of pictures that show more and more of a tree.
//!
//! Rows of positions alternate with rows of move labels. Every card and label has a slot of its own
//! in a row, an edge has a lane in each row that it passes, and edges bend only between rows.
//! A sideways picture is laid out downwards too, and is transposed when it is painted.

use super::captions::Captions;
use super::card::{Card, has_few_stones};
use super::layers::{self, GAP, MOST_LANES, Slot};
use super::scene::{Point, Rect, point};
use super::style::{SMALL, STRONG};
use super::tidy;
use crate::{GameTree, Player, View};

const LABEL_HEIGHT: f64 = 17.0;
/// Between rows. An arrowhead needs this much.
const LEAST_GAP: f64 = 11.0;

pub(super) struct Route {
    /// The edge passes each of these vertically.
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

/// All of it lies between the origin and `size`.
pub(super) struct Layout {
    pub cards: Vec<(Card, Rect)>,
    pub routes: Vec<Route>,
    pub levels: Vec<Level>,
    pub size: Point,
}

/// Adds slots for the edges, and lists for each edge its start, label, lanes and end.
fn thread(tree: &GameTree, label_widths: &[f64], slots: &mut Vec<Slot>) -> Vec<Vec<usize>> {
    let mut spare = MOST_LANES;
    let chain = |(edge, &width): (&crate::solve::tree::Edge, &f64)| {
        let from = slots[edge.from].row;
        let to = slots[edge.to].row;
        let row = |step: usize| if to < from { from - step } else { from + step };
        let first = slots.len();
        slots.push(Slot { row: row(1), width });
        let lanes = 2..from.abs_diff(to);
        if let Some(left) = spare.checked_sub(lanes.len()) {
            spare = left;
            slots.extend(lanes.map(|step| Slot { row: row(step), width: 6.0 }));
        }
        [edge.from].into_iter().chain(first..slots.len()).chain([edge.to]).collect()
    };
    tree.edges.iter().zip(label_widths).map(chain).collect()
}

/// In a tree, a move's label stands right above the position that it leads to.
fn place_tree(tree: &GameTree, slots: &[Slot]) -> Vec<f64> {
    let (cards, labels) = slots.split_at(tree.nodes.len());
    let mut widths: Vec<f64> = cards.iter().map(|card| card.room()).collect();
    for (width, label) in widths[1..].iter_mut().zip(labels) {
        *width = width.max(label.room());
    }
    let children = tree.moves_by_node().into_iter().map(|moves| moves.start + 1..moves.end + 1);
    let mut xs = tidy::place(&children.collect::<Vec<_>>(), &widths);
    xs.extend_from_within(1..);
    xs
}

/// The top of each row. The further edges run sideways above a row, the more room they get.
fn row_tops(
    heights: &[f64],
    slots: &[Slot],
    chains: &[Vec<usize>],
    xs: &[f64],
    least: f64,
    closeness: f64,
) -> Vec<f64> {
    let mut runs = vec![0.0_f64; heights.len()];
    for hop in chains.iter().flat_map(|chain| chain.windows(2)) {
        let run = &mut runs[slots[hop[0]].row.min(slots[hop[1]].row)];
        *run = run.max((xs[hop[0]] - xs[hop[1]]).abs());
    }
    let mut next = GAP;
    let top = |(height, run): (&f64, f64)| {
        let top = next;
        let gap = if run < 1.0 { 17.0 } else { (14.0 + 2.2 * run.sqrt()).min(220.0) };
        next += height + least.max(closeness * gap);
        top
    };
    heights.iter().zip(runs).map(top).collect()
}

/// Where each edge leaves its first card and meets its last. Edges share out the side of a card in
/// the order in which they come, so that their arrowheads stay apart.
fn ports(chains: &[Vec<usize>], rects: &[Rect], widest_pitch: f64) -> Vec<[Point; 2]> {
    let mut ends = Vec::with_capacity(2 * chains.len());
    for (edge, chain) in chains.iter().enumerate() {
        let last = chain.len() - 1;
        for (end, card, next) in [(0, chain[0], chain[1]), (1, chain[last], chain[last - 1])] {
            let is_below = rects[next].top > rects[card].top;
            ends.push(((card, is_below), rects[next].centre().x, edge, end));
        }
    }
    ends.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut ports = vec![[Point::default(); 2]; chains.len()];
    for side in ends.chunk_by(|a, b| a.0 == b.0) {
        let (card, is_below) = side[0].0;
        let count = side.len() as f64;
        let rect = rects[card];
        let pitch = ((rect.width - 8.0) / count).min(widest_pitch);
        for (place, &(.., edge, end)) in side.iter().enumerate() {
            let x = rect.centre().x + (place as f64 - (count - 1.0) / 2.0) * pitch;
            ports[edge][end] = point(x, if is_below { rect.bottom() } else { rect.top });
        }
    }
    ports
}

fn waypoints(chain: &[usize], [start, end]: [Point; 2], rects: &[Rect]) -> Vec<Point> {
    let mut points = vec![start];
    for rect in chain[1..chain.len() - 1].iter().map(|&slot| rects[slot]) {
        let x = rect.centre().x;
        let top = point(x, rect.top);
        let bottom = point(x, rect.bottom());
        points.extend(if rects[chain[0]].top == rects[chain[chain.len() - 1]].top {
            // An edge within a row hangs its label below, and turns back there.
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

impl Layout {
    pub fn new(captions: &Captions) -> Layout {
        let tree = captions.tree;
        let is_graph = tree.view == View::Graph;
        let with_stones = !captions.options.numbers_only && has_few_stones(tree);
        let cards: Vec<Card> =
            (0..tree.nodes.len()).map(|id| Card::new(captions, id, with_stones)).collect();
        let labels: Vec<String> = tree.edges.iter().map(|edge| captions.label(edge)).collect();
        // Unless the graph has layers of its own, one holds the positions equally far from the
        // start.
        let layers = if is_graph { layers::assign(tree) } else { None };
        let layers = layers.unwrap_or_else(|| tree.nodes.iter().map(|node| node.ply).collect());

        // The sizes of cards and labels, along a row and across it.
        let sideways = captions.options.sideways;
        let turned = |size: Point| if sideways { size.transposed() } else { size };
        let mut sizes: Vec<Point> =
            cards.iter().map(|card| turned(point(card.width(), card.height()))).collect();
        if captions.is_minimax() {
            let largest = sizes.iter().fold(sizes[0], |a, b| point(a.x.max(b.x), a.y.max(b.y)));
            sizes.fill(largest);
        }
        let label_size = |label: &String| turned(point(SMALL.width(label) + 10.0, LABEL_HEIGHT));
        let label_sizes: Vec<Point> = labels.iter().map(label_size).collect();

        let slot = |(size, layer): (&Point, &usize)| Slot { row: 2 * layer, width: size.x };
        let mut slots: Vec<Slot> = sizes.iter().zip(&layers).map(slot).collect();
        let label_widths: Vec<f64> = label_sizes.iter().map(|size| size.x).collect();
        let chains = thread(tree, &label_widths, &mut slots);
        let xs = if is_graph { layers::place(&slots, &chains) } else { place_tree(tree, &slots) };

        let mut heights =
            vec![LABEL_HEIGHT; slots.iter().map(|slot| slot.row + 1).max().unwrap_or(0)];
        let label_slots = chains.iter().map(|chain| &slots[chain[1]]);
        for (size, slot) in sizes.iter().zip(&slots).chain(label_sizes.iter().zip(label_slots)) {
            heights[slot.row] = heights[slot.row].max(size.y);
        }
        // Sideways, a turn is a column, which must be as wide as its player's name.
        let lines = [Player::First, Player::Second].map(|player| captions.name_lines(player));
        let name = lines.iter().flatten().map(|line| STRONG.width(line)).fold(0.0, f64::max);
        let least_gap = if sideways { (name - 30.0) / 2.0 } else { 0.0 }.max(LEAST_GAP);
        let closeness = if captions.options.bare { 0.4 } else { 1.0 };
        let tops = row_tops(&heights, &slots, &chains, &xs, least_gap, closeness);
        let lefts = xs.iter().zip(&slots).map(|(x, slot)| x - slot.width / 2.0);
        let leftmost = lefts.clone().fold(f64::INFINITY, f64::min);
        let rect = |(left, &Slot { row, width })| Rect {
            left: left - leftmost,
            top: tops[row],
            width,
            height: heights[row],
        };
        let rects: Vec<Rect> = lefts.zip(&slots).map(rect).collect();
        let last_turn = if sideways { tops[(tops.len() - 1) & !1] + name + 2.0 * GAP } else { 0.0 };
        let size = rects.iter().fold(point(0.0, last_turn), |size, rect| {
            point(size.x.max(rect.left + rect.width), size.y.max(rect.bottom() + GAP))
        });

        let level = |row: usize| Level {
            top: tops[row] - GAP,
            bottom: tops.get(row + 2).map_or(size.y, |next| next - GAP),
            nodes: Vec::new(),
        };
        let mut levels: Vec<Level> = (0..tops.len()).step_by(2).map(level).collect();
        layers.iter().enumerate().for_each(|(node, &layer)| levels[layer].nodes.push(node));
        let route = |((chain, ends), label): ((&Vec<usize>, _), _)| Route {
            points: waypoints(chain, ends, &rects),
            label,
            label_at: rects[chain[1]],
        };
        // A circle touches its box only in the middle of a side.
        let pitch = if captions.is_minimax() { 0.0 } else { 14.0 };
        let routes =
            chains.iter().zip(ports(&chains, &rects, pitch)).zip(labels).map(route).collect();
        Layout { cards: cards.into_iter().zip(rects).collect(), routes, levels, size }
    }
}
