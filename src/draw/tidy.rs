//! Reingold and Tilford's tidy tree, in linear time and with no recursion: subtrees stand as close
//! as their outlines allow, and a parent is centred over its children.

use std::ops::Range;

const LEFT: usize = 0;
const RIGHT: usize = 1;

/// The left and right ends of each level of a subtree, measured from its root.
#[derive(Default)]
struct Outline {
    /// The deepest level first, so that a parent is added by a push.
    levels: Vec<[f64; 2]>,
    /// To be added to every entry, so that a subtree moves in constant time.
    shift: f64,
}

impl Outline {
    fn downwards(&self) -> impl Iterator<Item = [f64; 2]> {
        self.levels.iter().rev().map(|ends| ends.map(|end| end + self.shift))
    }
}

/// Packs subtrees against one side, and gives their roots' distances from it. Only the top
/// `shared` levels can collide.
fn pack<'a>(subtrees: impl Iterator<Item = &'a Outline>, side: usize, shared: usize) -> Vec<f64> {
    let sign = if side == LEFT { 1.0 } else { -1.0 };
    let mut taken = vec![f64::NEG_INFINITY; shared];
    let place = |outline: &Outline| {
        let needs =
            taken.iter().zip(outline.downwards()).map(|(end, ends)| end - sign * ends[side]);
        let distance = needs.fold(0.0, f64::max);
        for (end, ends) in taken.iter_mut().zip(outline.downwards()) {
            *end = distance + sign * ends[1 - side];
        }
        distance
    };
    subtrees.map(place).collect()
}

/// Places siblings around their parent, and merges their outlines into the tallest.
fn join(subtrees: &mut [Outline], offsets: &mut [f64]) -> Outline {
    let height = |at: &usize| subtrees[*at].levels.len();
    let Some(tallest) = (0..subtrees.len()).max_by_key(height) else { return Outline::default() };
    let shared = (0..subtrees.len()).filter(|&at| at != tallest).map(|at| height(&at)).max();
    let from_left = pack(subtrees.iter(), LEFT, shared.unwrap_or(0));
    let from_right = pack(subtrees.iter().rev(), RIGHT, shared.unwrap_or(0));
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

/// The centre of each node. Nodes are numbered breadth first, and `widths` include the gaps.
pub(super) fn place(children: &[Range<usize>], widths: &[f64]) -> Vec<f64> {
    let mut outlines: Vec<Outline> = widths.iter().map(|_| Outline::default()).collect();
    let mut xs = vec![0.0; widths.len()];
    for (node, below) in children.iter().enumerate().rev() {
        let mut outline = join(&mut outlines[below.clone()], &mut xs[below.clone()]);
        outline.levels.push([-0.5, 0.5].map(|half| half * widths[node] - outline.shift));
        outlines[node] = outline;
    }
    for (node, below) in children.iter().enumerate() {
        below.clone().for_each(|child| xs[child] += xs[node]);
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
