//! Sugiyama's layered layout, for the graph in which equal positions are merged.
//!
//! It has three steps: assign each node a layer, order each row so that few edges cross, and
//! straighten the edges. An edge that spans several rows has a narrow slot, called a lane, in each
//! row that it passes. So every hop of an edge joins two neighbouring rows.

use crate::GameTree;
use crate::dice::Dice;

/// In a graph with up to this many slots, several starting orders are tried.
const MOST_RETRIED: usize = 400;
/// The most lanes in a picture. Past that, a long edge runs straight behind whatever is in its way.
pub(super) const MOST_LANES: usize = 20_000;
/// The least space between two slots of a row.
pub(super) const GAP: f64 = 10.0;

/// The place in a row of one card, label or lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub row: usize,
    pub width: f64,
}

impl Slot {
    /// The slot's width, with its share of the gaps on both sides.
    pub fn room(self) -> f64 {
        self.width + GAP
    }
}

pub(super) fn row_count(slots: &[Slot]) -> usize {
    slots.iter().map(|slot| slot.row + 1).max().unwrap_or(0)
}

/// The nodes in the order in which a depth-first search from the root finishes them.
fn postorder(tree: &GameTree) -> Vec<usize> {
    let mut untried = tree.moves_by_node();
    let mut seen = vec![false; tree.nodes.len()];
    seen[0] = true;
    let mut path = vec![0];
    let mut finished = Vec::new();
    while let Some(&node) = path.last() {
        let Some(edge) = untried[node].next() else {
            path.pop();
            finished.push(node);
            continue;
        };
        let child = tree.edges[edge].to;
        if !seen[child] {
            seen[child] = true;
            path.push(child);
        }
    }
    finished
}

/// Each node's layer, such that every move goes down, except those that close a loop. `None` if
/// that would need too many lanes.
pub(super) fn assign(tree: &GameTree) -> Option<Vec<usize>> {
    let moves = tree.moves_by_node();
    let mut layers = vec![0_usize; moves.len()];
    let mut is_placed = vec![false; moves.len()];
    // In reverse postorder, the only edges that lead to an earlier node are those that close a
    // loop.
    for node in postorder(tree).into_iter().rev() {
        is_placed[node] = true;
        for edge in &tree.edges[moves[node].clone()] {
            if !is_placed[edge.to] {
                layers[edge.to] = layers[edge.to].max(layers[node] + 1);
            }
        }
    }
    let skipped_layers: usize = tree
        .edges
        .iter()
        .map(|edge| layers[edge.from].abs_diff(layers[edge.to]).saturating_sub(1))
        .sum();
    // Each layer has a row of cards and a row of labels.
    (2 * skipped_layers <= MOST_LANES).then_some(layers)
}

/// Neighbouring slots that touch, and so move as one.
struct Cluster {
    count: usize,
    /// The sum of the shifts that the slots want.
    total_shift: f64,
}

impl Cluster {
    fn shift(&self) -> f64 {
        self.total_shift / self.count as f64
    }
}

/// Sets `xs` to the centres nearest to `targets`, by least squares, that keep the slots of `row` in
/// order and apart.
///
/// Each slot is measured by its shift from a tightly packed row. The slots stay apart exactly if
/// those shifts never fall from left to right. So this is isotonic regression, solved by pooling
/// adjacent violators.
fn settle(row: &[usize], targets: &[f64], slots: &[Slot], xs: &mut [f64]) {
    let mut packed = Vec::with_capacity(row.len());
    let mut clusters: Vec<Cluster> = Vec::new();
    let mut end = 0.0;
    for &slot in row {
        let centre = end + slots[slot].room() / 2.0;
        end += slots[slot].room();
        packed.push(centre);
        let mut cluster = Cluster { count: 1, total_shift: targets[slot] - centre };
        while let Some(previous) = clusters.pop_if(|previous| previous.shift() > cluster.shift()) {
            cluster.count += previous.count;
            cluster.total_shift += previous.total_shift;
        }
        clusters.push(cluster);
    }
    let shifts =
        clusters.iter().flat_map(|cluster| std::iter::repeat_n(cluster.shift(), cluster.count));
    for ((&slot, centre), shift) in row.iter().zip(packed).zip(shifts) {
        xs[slot] = centre + shift;
    }
}

/// The order in which a sweep visits the rows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Down,
    Up,
}

/// What a sweep does to each row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sweep {
    /// Sorts the slots by their neighbours in the row that was visited last, to remove crossings.
    Reorder,
    /// Keeps the order, and moves the slots towards their neighbours on both sides.
    Align,
}

/// A layout in progress. All the vectors but `rows` have an entry for each slot.
struct Arrangement<'a> {
    slots: &'a [Slot],
    /// The slots of each row, from the left.
    rows: Vec<Vec<usize>>,
    /// The slots that an edge joins to this one from above.
    above: Vec<Vec<usize>>,
    /// The slots that an edge joins to this one from below.
    below: Vec<Vec<usize>>,
    /// The slot's centre.
    xs: Vec<f64>,
    /// Where the slot's centre would be if no other slot were in the way.
    targets: Vec<f64>,
}

impl<'a> Arrangement<'a> {
    fn new(slots: &'a [Slot], chains: &[Vec<usize>]) -> Arrangement<'a> {
        let mut rows = vec![Vec::new(); row_count(slots)];
        for (index, slot) in slots.iter().enumerate() {
            rows[slot.row].push(index);
        }
        let mut above = vec![Vec::new(); slots.len()];
        let mut below = vec![Vec::new(); slots.len()];
        for hop in chains.iter().flat_map(|chain| chain.windows(2)) {
            let goes_down = slots[hop[0]].row < slots[hop[1]].row;
            let (upper, lower) = if goes_down { (hop[0], hop[1]) } else { (hop[1], hop[0]) };
            below[upper].push(lower);
            above[lower].push(upper);
        }
        let xs = vec![0.0; slots.len()];
        Arrangement { slots, rows, above, below, targets: xs.clone(), xs }
    }

    /// Visits the rows in turn, and moves each slot towards the mean of its neighbours.
    fn sweep(&mut self, direction: Direction, sweep: Sweep) {
        let Arrangement { slots, rows, above, below, xs, targets } = self;
        let sides: &[&Vec<Vec<usize>>] = match (sweep, direction) {
            (Sweep::Reorder, Direction::Down) => &[above],
            (Sweep::Reorder, Direction::Up) => &[below],
            (Sweep::Align, _) => &[above, below],
        };
        for step in 0..rows.len() {
            let at = match direction {
                Direction::Down => step,
                Direction::Up => rows.len() - 1 - step,
            };
            for &slot in &rows[at] {
                let mut count = 0.0;
                let mut sum = 0.0;
                for &neighbour in sides.iter().flat_map(|side| &side[slot]) {
                    count += 1.0;
                    sum += xs[neighbour];
                }
                targets[slot] = if count > 0.0 { sum / count } else { xs[slot] };
            }
            if sweep == Sweep::Reorder {
                rows[at].sort_by(|&a, &b| targets[a].total_cmp(&targets[b]));
            }
            settle(&rows[at], targets, slots, xs);
        }
    }

    /// Reorders the rows on the way down, and then up and down again `rounds` times.
    fn untangle(&mut self, rounds: usize) {
        self.sweep(Direction::Down, Sweep::Reorder);
        for _ in 0..rounds {
            self.sweep(Direction::Up, Sweep::Reorder);
            self.sweep(Direction::Down, Sweep::Reorder);
        }
    }

    /// How many pairs of edges cross.
    fn crossings(&self) -> usize {
        let mut crossings = 0;
        for row in &self.rows {
            // The x at the top and at the bottom of each hop down from this row.
            let mut hops = Vec::new();
            for &slot in row {
                hops.extend(self.below[slot].iter().map(|&next| (self.xs[slot], self.xs[next])));
            }
            for (top, bottom) in &hops {
                crossings += hops
                    .iter()
                    .filter(|(other_top, other_bottom)| top < other_top && bottom > other_bottom)
                    .count();
            }
        }
        crossings
    }

    /// Untangles the graph again from random orders, and keeps the result with the fewest
    /// crossings. Sweeps alone get stuck near the order that they start from.
    fn retry(&mut self) {
        let mut random = Dice::new(0);
        let mut fewest = self.crossings();
        let mut best_rows = self.rows.clone();
        let mut best_xs = self.xs.clone();
        // A smaller graph gets more tries, from 20 up to 80.
        for _ in 0..MOST_RETRIED * 20 / self.slots.len().max(100) {
            for row in &mut self.rows {
                random.shuffle(row);
            }
            self.untangle(3);
            let crossings = self.crossings();
            if crossings < fewest {
                fewest = crossings;
                best_rows.clone_from(&self.rows);
                best_xs.clone_from(&self.xs);
            }
        }
        self.rows = best_rows;
        self.xs = best_xs;
    }

    /// Puts as many of each edge's slots on one vertical line as their neighbours leave room for.
    fn straighten(&mut self, chains: &[Vec<usize>]) {
        let Arrangement { slots, rows, xs, .. } = self;
        let mut left_of = vec![None; slots.len()];
        let mut right_of = vec![None; slots.len()];
        for pair in rows.iter().flat_map(|row| row.windows(2)) {
            right_of[pair[0]] = Some(pair[1]);
            left_of[pair[1]] = Some(pair[0]);
        }
        // Every edge gets a second turn, as the others may have made room for it.
        for chain in chains.iter().chain(chains) {
            let mut rest = &chain[1..chain.len() - 1];
            while !rest.is_empty() {
                // Take slots for as long as some x in `least..=most` suits them all.
                let mut least = f64::NEG_INFINITY;
                let mut most = f64::INFINITY;
                let mut count = 0;
                for &slot in rest {
                    let apart = |other: usize| (slots[slot].room() + slots[other].room()) / 2.0;
                    let left = left_of[slot].map_or(least, |at| least.max(xs[at] + apart(at)));
                    let right = right_of[slot].map_or(most, |at| most.min(xs[at] - apart(at)));
                    if left > right && count > 0 {
                        break;
                    }
                    least = left;
                    most = right;
                    count += 1;
                }
                let (run, later) = rest.split_at(count);
                let mean = run.iter().map(|&slot| xs[slot]).sum::<f64>() / count as f64;
                for &slot in run {
                    xs[slot] = mean.max(least).min(most);
                }
                rest = later;
            }
        }
    }
}

/// The x of each slot's centre. Each of `chains` lists the slots that one edge passes.
pub(super) fn place(slots: &[Slot], chains: &[Vec<usize>]) -> Vec<f64> {
    let mut arrangement = Arrangement::new(slots, chains);
    let rounds = (100_000 / slots.len()).clamp(2, 12);
    arrangement.untangle(rounds);
    if slots.len() <= MOST_RETRIED {
        arrangement.retry();
    }
    for _ in 0..rounds {
        arrangement.sweep(Direction::Up, Sweep::Align);
        arrangement.sweep(Direction::Down, Sweep::Align);
    }
    // Spread the slots out, so that edges have room to run straight.
    for x in &mut arrangement.xs {
        *x *= 1.3;
    }
    arrangement.straighten(chains);
    arrangement.xs
}
