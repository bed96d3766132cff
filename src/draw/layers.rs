//! Sugiyama's layered drawing, for the merged graph: choose layers, order each row so that few
//! edges cross, then straighten the edges.

use super::layout::{MOST_LANES, Slot};
use crate::GameTree;

/// Each node's layer. Every move goes down, except those that close a loop. Where that would need
/// too many lanes, a layer holds the positions that are equally far from the start.
pub(super) fn assign(tree: &GameTree) -> Vec<usize> {
    let moves = tree.moves_by_node();
    let mut unvisited = moves.clone();
    let mut seen = vec![false; moves.len()];
    let (mut path, mut finished) = (vec![0], Vec::new());
    seen[0] = true;
    while let Some(&node) = path.last() {
        match unvisited[node].next().map(|edge| tree.edges[edge].to) {
            Some(child) if !std::mem::replace(&mut seen[child], true) => path.push(child),
            Some(_) => {}
            None => finished.extend(path.pop()),
        }
    }
    let (mut layers, mut settled) = (vec![0_usize; moves.len()], vec![false; moves.len()]);
    for &node in finished.iter().rev() {
        settled[node] = true;
        for edge in tree.edges[moves[node].clone()].iter().filter(|edge| !settled[edge.to]) {
            layers[edge.to] = layers[edge.to].max(layers[node] + 1);
        }
    }
    let skipped =
        tree.edges.iter().map(|e| layers[e.from].abs_diff(layers[e.to]).saturating_sub(1));
    if 2 * skipped.sum::<usize>() <= MOST_LANES {
        return layers;
    }
    tree.nodes.iter().map(|node| node.ply).collect()
}

/// The centres nearest to `wishes`, by least squares, that keep the slots in order and apart.
fn settle(row: &[usize], wishes: &[f64], slots: &[Slot], xs: &mut [f64]) {
    let mut packed = Vec::with_capacity(row.len());
    // Runs of touching slots: how many, and the sum of the shifts that they wish for.
    let mut runs: Vec<(usize, f64)> = Vec::new();
    let mut end = 0.0;
    for &slot in row {
        let centre = end + slots[slot].room() / 2.0;
        end += slots[slot].room();
        packed.push(centre);
        let mut run = (1, wishes[slot] - centre);
        while let Some(last) = runs.pop_if(|last| last.1 / last.0 as f64 > run.1 / run.0 as f64) {
            run = (run.0 + last.0, run.1 + last.1);
        }
        runs.push(run);
    }
    let shifts = runs.iter().flat_map(|&(n, sum)| std::iter::repeat_n(sum / n as f64, n));
    for ((&slot, centre), shift) in row.iter().zip(packed).zip(shifts) {
        xs[slot] = centre + shift;
    }
}

struct Rows<'a> {
    slots: &'a [Slot],
    rows: Vec<Vec<usize>>,
    /// Each slot's neighbours above, and below.
    links: [Vec<Vec<usize>>; 2],
    xs: Vec<f64>,
    wishes: Vec<f64>,
}

impl Rows<'_> {
    /// Moves the slots of each row in turn towards their neighbours on `sides`.
    fn sweep(&mut self, upwards: bool, sides: &[usize], reorders: bool) {
        let Rows { slots, rows, links, xs, wishes } = self;
        for step in 0..rows.len() {
            let at = if upwards { rows.len() - 1 - step } else { step };
            for &slot in &rows[at] {
                let near = sides.iter().flat_map(|&side| &links[side][slot]);
                let (count, sum) =
                    near.fold((0.0, 0.0), |(n, sum), &other| (n + 1.0, sum + xs[other]));
                wishes[slot] = if count > 0.0 { sum / count } else { xs[slot] };
            }
            if reorders {
                rows[at].sort_by(|&a, &b| wishes[a].total_cmp(&wishes[b]));
            }
            settle(&rows[at], wishes, slots, xs);
        }
    }
}

/// The centre of each slot. Each of `chains` lists the slots that one edge passes.
pub(super) fn place(slots: &[Slot], chains: &[Vec<usize>]) -> Vec<f64> {
    let mut rows = vec![Vec::new(); slots.iter().map(|slot| slot.row + 1).max().unwrap_or(0)];
    slots.iter().enumerate().for_each(|(at, slot)| rows[slot.row].push(at));
    let mut links = [vec![Vec::new(); slots.len()], vec![Vec::new(); slots.len()]];
    for hop in chains.iter().flat_map(|chain| chain.windows(2)) {
        let goes_down = slots[hop[0]].row < slots[hop[1]].row;
        links[usize::from(goes_down)][hop[0]].push(hop[1]);
        links[usize::from(!goes_down)][hop[1]].push(hop[0]);
    }
    let xs = vec![0.0; slots.len()];
    let mut rows = Rows { slots, rows, links, wishes: xs.clone(), xs };
    let sweeps = (100_000 / slots.len()).clamp(2, 12);
    for upwards in (0..=2 * sweeps).map(|sweep| sweep % 2 == 1) {
        rows.sweep(upwards, &[usize::from(upwards)], true);
    }
    for upwards in (0..2 * sweeps).map(|sweep| sweep % 2 == 0) {
        rows.sweep(upwards, &[0, 1], false);
    }
    rows.xs
}
