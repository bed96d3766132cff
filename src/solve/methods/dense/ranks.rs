//! Numbering the points of a box from 0, with no gaps, in lexicographic order.

/// Coordinate i runs from 0 to `tops[i]`. If the box is `sorted`, only the points whose coordinates
/// do not rise are numbered. Either way a rank is a sum with one weight for each coordinate: the
/// number of ways to go on from that place with a smaller coordinate there.
pub(super) struct Ranks {
    pub tops: Vec<i64>,
    pub sorted: bool,
    pub count: usize,
    /// For each place, where its `weights` begin. If the box is not sorted, its stride instead.
    starts: Vec<usize>,
    weights: Vec<usize>,
}

impl Ranks {
    /// `None` if there are more than `most` points.
    pub fn new(mut tops: Vec<i64>, sorted: bool, most: usize) -> Option<Ranks> {
        let sorted = sorted && tops.len() > 1;
        let mut starts = vec![0; tops.len()];
        let mut weights = Vec::new();
        let mut count = 1usize;
        if sorted {
            tops.sort_unstable_by(|a, b| b.cmp(a));
            // A sorted box has at least the product of these factors as points, and its table of
            // weights must be small beside `most` too.
            let factors = tops.iter().zip(1..).map(|(&top, n)| (top + 1) as f64 / f64::from(n));
            if factors.product::<f64>().max(4.0 * tops[0] as f64) > most as f64 {
                return None;
            }
        }
        for place in (0..tops.len()).rev() {
            let side = usize::try_from(tops[place] + 1).ok()?;
            if !sorted {
                starts[place] = count;
                count = count.checked_mul(side)?;
                continue;
            }
            let next = starts.get(place + 1).copied();
            let start = weights.len();
            starts[place] = start;
            count = 0;
            for size in 1..=side {
                weights.push(count);
                let tails = next.map_or(1, |next| weights[(next + size).min(start - 1)]);
                count = count.checked_add(tails)?;
            }
            weights.push(count);
        }
        (count <= most).then_some(Ranks { tops, sorted, count, starts, weights })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.weights.as_slice())
    }

    /// The coordinate must be within the place's range, or one above it.
    #[inline(always)]
    pub fn weight(&self, place: usize, coordinate: i64) -> usize {
        if self.sorted {
            self.weights[self.starts[place] + coordinate as usize]
        } else {
            self.starts[place] * coordinate as usize
        }
    }

    /// Sorts the point if the box is sorted, and gives its rank unless it lies outside.
    #[inline(always)]
    pub fn rank(&self, point: &mut [i64]) -> Option<usize> {
        if self.sorted {
            for next in 1..point.len() {
                for at in (0..next).rev() {
                    (point[at], point[at + 1]) =
                        (point[at].max(point[at + 1]), point[at].min(point[at + 1]));
                }
            }
        }
        let mut rank = 0;
        for (place, (&size, &top)) in point.iter().zip(&self.tops).enumerate() {
            if !(0..=top).contains(&size) {
                return None;
            }
            rank += self.weight(place, size);
        }
        Some(rank)
    }

    /// The rank of `point`, which has `rank`, once the coordinate at `place` is lowered to `size`.
    #[inline(always)]
    pub fn lowered(&self, point: &[i64], rank: usize, mut place: usize, size: i64) -> usize {
        let mut rank = rank - self.weight(place, point[place]);
        while self.sorted
            && let Some(&next) = point.get(place + 1)
            && next > size
        {
            rank = rank + self.weight(place, next) - self.weight(place + 1, next);
            place += 1;
        }
        rank + self.weight(place, size)
    }

    /// Moves to the next point with the same first coordinate, if there is one.
    #[inline]
    pub fn advance(&self, point: &mut [i64]) -> bool {
        for place in (1..point.len()).rev() {
            if point[place] < self.tops[place] && (!self.sorted || point[place] < point[place - 1])
            {
                point[place] += 1;
                return true;
            }
            point[place] = 0;
        }
        false
    }
}
