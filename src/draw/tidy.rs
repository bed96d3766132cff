//! Reingold and Tilford's tidy layout of a tree, in linear time and with no recursion.
//!
//! Subtrees stand as close together as their outlines allow, and a parent is centred over its
//! children. The layout works up from the leaves, placing each node relative to its parent, and
//! then down from the root to make the positions absolute.

use std::ops::Range;

/// The index of a level's left end in an [`Outline`].
const LEFT: usize = 0;
/// The index of its right end.
const RIGHT: usize = 1;

/// The left and right ends of each level of a subtree, measured from its root.
#[derive(Default)]
struct Outline {
    /// The deepest level comes first, so that a parent is added by a push.
    levels: Vec<[f64; 2]>,
    /// An offset to add to every entry of `levels`, so that a subtree moves in constant time.
    shift: f64,
}

impl Outline {
    /// The ends of each level, from the root down, with the shift applied.
    fn downwards(&self) -> impl Iterator<Item = [f64; 2]> {
        self.levels.iter().rev().map(|ends| ends.map(|end| end + self.shift))
    }
}

/// Packs subtrees one after another against `side`, and returns their roots' distances from the
/// first root. Only the top `shared` levels can collide.
fn pack<'a>(subtrees: impl Iterator<Item = &'a Outline>, side: usize, shared: usize) -> Vec<f64> {
    let sign = if side == LEFT { 1.0 } else { -1.0 };
    // How far from the side each level is filled.
    let mut filled = vec![f64::NEG_INFINITY; shared];
    let mut distances = Vec::new();
    for outline in subtrees {
        let distance = filled
            .iter()
            .zip(outline.downwards())
            .map(|(end, ends)| end - sign * ends[side])
            .fold(0.0, f64::max);
        for (end, ends) in filled.iter_mut().zip(outline.downwards()) {
            *end = distance + sign * ends[1 - side];
        }
        distances.push(distance);
    }
    distances
}

/// Places sibling subtrees around their parent, and writes their roots' distances from it to
/// `offsets`. Returns their joint outline, which reuses the tallest one so that the work stays
/// linear.
fn join(subtrees: &mut [Outline], offsets: &mut [f64]) -> Outline {
    let height = |at: &usize| subtrees[*at].levels.len();
    let Some(tallest) = (0..subtrees.len()).max_by_key(height) else { return Outline::default() };
    // Below the second tallest subtree, the tallest has no neighbour.
    let others = (0..subtrees.len()).filter(|&at| at != tallest);
    let shared = others.map(|at| height(&at)).max().unwrap_or(0);
    let from_left = pack(subtrees.iter(), LEFT, shared);
    let from_right = pack(subtrees.iter().rev(), RIGHT, shared);
    // The mean of the two packings spreads small subtrees evenly between large ones.
    let mean: Vec<f64> =
        from_left.iter().zip(from_right.iter().rev()).map(|(l, r)| (l - r) / 2.0).collect();
    let middle = (mean[0] + mean[mean.len() - 1]) / 2.0;
    for ((subtree, offset), x) in subtrees.iter_mut().zip(offsets).zip(mean) {
        *offset = x - middle;
        subtree.shift += *offset;
    }
    let mut whole = std::mem::take(&mut subtrees[tallest]);
    for subtree in subtrees.iter_mut().map(std::mem::take) {
        for (ends, other) in whole.levels.iter_mut().rev().zip(subtree.downwards()) {
            ends[LEFT] = ends[LEFT].min(other[LEFT] - whole.shift);
            ends[RIGHT] = ends[RIGHT].max(other[RIGHT] - whole.shift);
        }
    }
    whole
}

/// The x of each node's centre. Nodes are numbered breadth first, so the `children` of each are a
/// range. `widths` include the gaps between nodes.
pub(super) fn place(children: &[Range<usize>], widths: &[f64]) -> Vec<f64> {
    let mut outlines: Vec<Outline> = widths.iter().map(|_| Outline::default()).collect();
    let mut xs = vec![0.0; widths.len()];
    for (node, below) in children.iter().enumerate().rev() {
        let mut outline = join(&mut outlines[below.clone()], &mut xs[below.clone()]);
        let half = 0.5 * widths[node];
        outline.levels.push([-half - outline.shift, half - outline.shift]);
        outlines[node] = outline;
    }
    for (node, below) in children.iter().enumerate() {
        for child in below.clone() {
            xs[child] += xs[node];
        }
    }
    xs
}

#[cfg(test)]
mod tests {
    use super::place;

    #[test]
    fn random_trees_keep_order_and_distance_with_parents_centred() {
        for seed in 0..300 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut children = Vec::new();
            let mut depths = vec![0];
            while let Some(&depth) = depths.get(children.len()) {
                let count = if depths.len() < 200 { random.usize(0..4) } else { 0 };
                children.push(depths.len()..depths.len() + count);
                depths.resize(depths.len() + count, depth + 1);
            }
            let widths: Vec<f64> = depths.iter().map(|_| f64::from(random.u8(10..200))).collect();
            let xs = place(&children, &widths);
            for at in (1..xs.len()).filter(|&at| depths[at] == depths[at - 1]) {
                let needed = (widths[at] + widths[at - 1]) / 2.0;
                assert!(xs[at] - xs[at - 1] > needed - 1e-6, "seed {seed}");
            }
            for (x, below) in xs.iter().zip(&children).filter(|(_, below)| !below.is_empty()) {
                assert!((xs[below.start] + xs[below.end - 1] - 2.0 * x).abs() < 1e-6);
            }
        }
    }
}
