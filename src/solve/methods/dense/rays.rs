//! The moves of a vector subtraction game within a box, as few rays.

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::hull::{Hull, MOST_HEAPS, is_unordered, words};
use super::{SMALL, Site};
use crate::rules::{Context, Halt, Listing, Scratch, Step};
use crate::{Budget, Lease, Meter, Position, Rules};

/// A game with more moves in the box than this is not taken apart.
const MOST_VECTORS: usize = 1 << 19;
/// Fewer vectors in a line are as quickly tried one by one.
const SHORTEST_LINE: usize = 4;
/// A line may skip points of its direction, as `take odd` does, up to this stride.
const LONGEST_STRIDE: usize = 6;

/// The moves that take `first`, and then `step` any number of times, as far as the heaps allow.
#[derive(Clone, Debug)]
pub(super) struct Ray {
    pub first: Vec<usize>,
    pub step: Option<Vec<usize>>,
}

/// A position in a box, or the distance that a move covers there.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    pub rows: usize,
    /// Places within a row.
    pub places: usize,
}

/// A position's index is a number whose digits are its heaps. A *row* is the positions that differ
/// only in the last heap, so every move leads to an earlier row or to the left in its own.
pub(in crate::solve) struct Rays {
    /// One more than the most that each heap can be.
    pub sides: Vec<usize>,
    pub(super) all: Vec<Ray>,
    /// How many moves the rays stand for.
    pub vectors: usize,
    pub misere: bool,
    is_unordered: bool,
}

impl Rays {
    /// The rays of the site's box, if it is large, the game has them, and there is room for
    /// positions of so many bytes.
    pub fn of_site(site: &Site, bytes: f64, budget: &Budget) -> Option<Rays> {
        let volume = site.hull.volume();
        if volume <= SMALL || volume * bytes > site.room || !site.rules.subtracts_vectors() {
            return None;
        }
        Rays::new(site.rules, site.hull, budget)
    }

    /// For the box from 0 to the hull's high corner. `None` unless every move takes stones.
    pub fn new(rules: &Rules, hull: &Hull, budget: &Budget) -> Option<Rays> {
        let sides =
            hull.high.iter().map(|&heap| usize::try_from(heap + 1).ok()).collect::<Option<_>>()?;
        let misere = rules.meaning().misere;
        let is_unordered = is_unordered(rules);
        let mut rays = Rays { sides, all: Vec::new(), vectors: 0, misere, is_unordered };
        let mut meter = budget.meter();
        let mut lease = budget.lease();
        let mut is_covered = rays.move_vectors(rules, hull, &mut meter, &mut lease)?;
        rays.vectors = is_covered.len();
        let mut rising: Vec<_> = is_covered.keys().copied().collect();
        rising.sort_unstable();
        // The least vector that no ray has yet begins the ray that covers most of the others.
        for index in rising {
            if is_covered[&index] {
                continue;
            }
            let first = rays.vector(index);
            // How many new vectors the line has, if all of its vectors are moves.
            let mut gain = |step: &[usize]| {
                let mut new = 0;
                for index in rays.line(&first, step) {
                    meter.spend(1).ok()?;
                    new += usize::from(!is_covered.get(&index)?);
                }
                Some(new)
            };
            let best = steps(&first).filter_map(|step| Some((gain(&step)?, step))).max();
            let step = best.filter(|&(gain, _)| gain >= SHORTEST_LINE).map(|(_, step)| step);
            if let Some(step) = &step {
                for index in rays.line(&first, step) {
                    is_covered.insert(index, true);
                }
            }
            rays.all.push(Ray { first, step });
            meter.spend(64).ok()?;
        }
        Some(rays)
    }

    /// The indexes of the vectors that the moves of the hull's high corner take, each with `false`.
    /// `None` if they are too many, or one of them takes nothing or raises a heap.
    fn move_vectors(
        &self,
        rules: &Rules,
        hull: &Hull,
        meter: &mut Meter,
        lease: &mut Lease,
    ) -> Option<FxHashMap<usize, bool>> {
        let mut vectors = FxHashMap::default();
        let mut vector = vec![0; hull.high.len()];
        let note = |step: Step<i64>| {
            vector.fill(0);
            for (&at, part) in step.picked.iter().zip(step.parts) {
                vector[at] = usize::try_from(hull.high[at] - part).map_err(|_| Halt::Enough)?;
            }
            vectors.insert(self.index(&vector), false);
            lease.cover(vectors.len() * (128 + 8 * vector.len()))?;
            if vectors.len() <= MOST_VECTORS { Ok(()) } else { Err(Halt::Enough) }
        };
        let mut scratch = Scratch::new(Listing::Whole);
        rules.native().each_move(&hull.high, &Context::START, &mut scratch, meter, note).ok()?;
        if vectors.contains_key(&0) { None } else { Some(vectors) }
    }

    #[inline]
    pub fn index(&self, vector: &[usize]) -> usize {
        vector.iter().zip(&self.sides).fold(0, |index, (size, side)| index * side + size)
    }

    fn vector(&self, mut index: usize) -> Vec<usize> {
        let mut vector = vec![0; self.sides.len()];
        for (size, side) in vector.iter_mut().zip(&self.sides).rev() {
            *size = index % side;
            index /= side;
        }
        vector
    }

    /// The indexes of a ray's vectors, as far as they fit in the box.
    fn line(&self, first: &[usize], step: &[usize]) -> impl Iterator<Item = usize> + use<> {
        let room = first
            .iter()
            .zip(step)
            .zip(&self.sides)
            .filter_map(|((a, b), side)| (side - 1 - a).checked_div(*b));
        let first = self.index(first);
        let step = self.index(step);
        (0..=room.min().unwrap_or(0)).map(move |steps| first + steps * step)
    }

    /// The positions in a row.
    pub fn length(&self) -> usize {
        self.sides[self.sides.len() - 1]
    }

    pub fn rows(&self) -> usize {
        self.sides[..self.sides.len() - 1].iter().product()
    }

    #[inline]
    pub(super) fn offset(&self, vector: &[usize]) -> Offset {
        let last = vector.len() - 1;
        Offset { rows: self.index(&vector[..last]), places: vector[last] }
    }

    /// Where the position lies, if it is in the box as it stands or once sorted.
    #[inline]
    pub(super) fn locate(&self, position: &Position) -> Option<Offset> {
        let mut room = [0; MOST_HEAPS];
        let heaps = words(position, &mut room).filter(|heaps| heaps.len() == self.sides.len())?;
        let fits =
            |heaps: &[i64]| heaps.iter().zip(&self.sides).all(|(&heap, &side)| heap < side as i64);
        if !fits(heaps) && self.is_unordered {
            heaps.sort_unstable();
        }
        if !fits(heaps) {
            return None;
        }
        let (&last, others) = heaps.split_last()?;
        let sides = others.iter().zip(&self.sides);
        let rows = sides.fold(0, |rows, (&size, side)| rows * side + size as usize);
        Some(Offset { rows, places: last as usize })
    }

    /// Moves from one row's heaps, without the last, to the next row's.
    #[inline]
    pub fn advance(&self, row: &mut [usize]) {
        for (heap, side) in row.iter_mut().zip(&self.sides).rev() {
            *heap = if *heap + 1 < *side { *heap + 1 } else { 0 };
            if *heap > 0 {
                return;
            }
        }
    }
}

/// Whether the heaps of a row, which are all but the last, have the stones that `vector` takes.
#[inline]
pub(super) fn affords(row: &[usize], vector: &[usize]) -> bool {
    row.iter().zip(vector).all(|(heap, taken)| heap >= taken)
}

/// The steps worth trying from a vector: along its own direction, or along one heap. A ray that
/// begins in a row stays in it.
fn steps(first: &[usize]) -> impl Iterator<Item = Vec<usize>> {
    let factor = first.iter().fold(0, |factor, taken| taken.gcd(&factor));
    let along = move |stride: usize| first.iter().map(|taken| taken / factor * stride).collect();
    let axis = |heap: usize| (0..first.len()).map(|at| usize::from(at == heap)).collect();
    let leaves_row = first[..first.len() - 1].iter().any(|&taken| taken > 0);
    (1..=LONGEST_STRIDE).map(along).chain((0..first.len()).filter(move |_| leaves_row).map(axis))
}
