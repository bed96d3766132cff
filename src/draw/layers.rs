//! Sugiyama's layered drawing, for the merged graph: choose layers, order each row so that few
//! edges cross, then straighten the edges.

use crate::GameTree;
use crate::dice::Dice;

/// Up to this many slots, several orders are tried.
const MOST_RETRIED: usize = 400;
/// Past this many lanes, a long edge runs straight behind whatever is in its way.
pub(super) const MOST_LANES: usize = 20_000;
pub(super) const GAP: f64 = 10.0;

/// The place in a row of one card, label or lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub row: usize,
    pub width: f64,
}

impl Slot {
    /// Its width, with its share of the gaps.
    pub fn room(self) -> f64 {
        self.width + GAP
    }
}

/// Each node's layer. Every move goes down, except those that close a loop. `None` where that
/// would need too many lanes.
pub(super) fn assign(tree: &GameTree) -> Option<Vec<usize>> {
    let moves = tree.moves_by_node();
    let mut unvisited = moves.clone();
    let mut seen = vec![false; moves.len()];
    let mut path = vec![0];
    let mut finished = Vec::new();
    seen[0] = true;
    while let Some(&node) = path.last() {
        match unvisited[node].next().map(|edge| tree.edges[edge].to) {
            Some(child) if !std::mem::replace(&mut seen[child], true) => path.push(child),
            Some(_) => {}
            None => finished.extend(path.pop()),
        }
    }
    let mut layers = vec![0_usize; moves.len()];
    let mut settled = vec![false; moves.len()];
    for &node in finished.iter().rev() {
        settled[node] = true;
        for edge in tree.edges[moves[node].clone()].iter().filter(|edge| !settled[edge.to]) {
            layers[edge.to] = layers[edge.to].max(layers[node] + 1);
        }
    }
    let skipped =
        tree.edges.iter().map(|e| layers[e.from].abs_diff(layers[e.to]).saturating_sub(1));
    (2 * skipped.sum::<usize>() <= MOST_LANES).then_some(layers)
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

    fn untangle(&mut self, sweeps: usize) {
        for upwards in (0..=2 * sweeps).map(|sweep| sweep % 2 == 1) {
            self.sweep(upwards, &[usize::from(upwards)], true);
        }
    }

    fn crossings(&self) -> usize {
        let below = |row: &Vec<usize>| {
            let hops = row.iter().flat_map(|&a| self.links[1][a].iter().map(move |&b| (a, b)));
            let hops: Vec<_> = hops.map(|(a, b)| (self.xs[a], self.xs[b])).collect();
            hops.iter()
                .map(|a| hops.iter().filter(|b| a.0 < b.0 && a.1 > b.1).count())
                .sum::<usize>()
        };
        self.rows.iter().map(below).sum()
    }

    /// Sweeps get stuck in the order that they start from, so a small graph tries others.
    fn retry(&mut self) {
        let mut random = Dice::new(0);
        let mut best = (self.crossings(), self.rows.clone(), self.xs.clone());
        for _ in 0..MOST_RETRIED * 20 / self.slots.len().max(100) {
            self.rows.iter_mut().for_each(|row| random.shuffle(row));
            self.untangle(3);
            let crossings = self.crossings();
            if crossings < best.0 {
                best = (crossings, self.rows.clone(), self.xs.clone());
            }
        }
        (_, self.rows, self.xs) = best;
    }

    /// Lines up as many of each edge's slots as their neighbours leave room for.
    fn straighten(&mut self, chains: &[Vec<usize>]) {
        let Rows { slots, rows, xs, .. } = self;
        let mut beside = vec![[None; 2]; slots.len()];
        for pair in rows.iter().flat_map(|row| row.windows(2)) {
            beside[pair[0]][1] = Some(pair[1]);
            beside[pair[1]][0] = Some(pair[0]);
        }
        for chain in chains.iter().chain(chains) {
            let mut rest = &chain[1..chain.len() - 1];
            while !rest.is_empty() {
                let mut least = f64::NEG_INFINITY;
                let mut most = f64::INFINITY;
                let mut count = 0;
                for &slot in rest {
                    let apart = |other: usize| (slots[slot].room() + slots[other].room()) / 2.0;
                    let left = beside[slot][0].map_or(least, |at| least.max(xs[at] + apart(at)));
                    let right = beside[slot][1].map_or(most, |at| most.min(xs[at] - apart(at)));
                    if left > right && count > 0 {
                        break;
                    }
                    least = left;
                    most = right;
                    count += 1;
                }
                let run;
                (run, rest) = rest.split_at(count);
                let mean = run.iter().map(|&slot| xs[slot]).sum::<f64>() / count as f64;
                run.iter().for_each(|&slot| xs[slot] = mean.max(least).min(most));
            }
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
    rows.untangle(sweeps);
    if slots.len() <= MOST_RETRIED {
        rows.retry();
    }
    for upwards in (0..2 * sweeps).map(|sweep| sweep % 2 == 0) {
        rows.sweep(upwards, &[0, 1], false);
    }
    // Room to spare lets edges run straight.
    rows.xs.iter_mut().for_each(|x| *x *= 1.3);
    rows.straighten(chains);
    rows.xs
}
