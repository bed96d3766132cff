//! The moves of a vector subtraction game within a box, as few rays.

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::hull::{Hull, MOST_HEAPS, is_unordered, words};
use super::{SMALL, Site};
use crate::rules::{Context, Halt, Listing, Scratch, Step};
use crate::{Budget, Position, Rules};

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

/// A position's index is a number whose digits are its heaps. A *row* is the positions that differ
/// only in the last heap, so every move leads to an earlier row or to the left in its own.
pub(in crate::solve) struct Rays {
    /// One more than the most that each heap can be.
    pub sides: Vec<usize>,
    pub(super) all: Vec<Ray>,
    /// How many moves they stand for.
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
        // For each vector, by its index, whether a ray has it.
        let mut vectors = FxHashMap::<usize, bool>::default();
        let mut lease = budget.lease();
        let mut vector = vec![0; hull.high.len()];
        let note = |step: Step<i64>| {
            vector.fill(0);
            for (&at, part) in step.picked.iter().zip(step.parts) {
                vector[at] = usize::try_from(hull.high[at] - part).map_err(|_| Halt::Enough)?;
            }
            vectors.insert(rays.index(&vector), false);
            lease.cover(vectors.len() * (128 + 8 * vector.len()))?;
            if vectors.len() <= MOST_VECTORS { Ok(()) } else { Err(Halt::Enough) }
        };
        let scratch = &mut Scratch::new(Listing::Whole);
        let meter = &mut budget.meter();
        rules.native().each_move(&hull.high, &Context::START, scratch, meter, note).ok()?;
        if vectors.contains_key(&0) {
            return None;
        }
        let mut rising: Vec<_> = vectors.keys().copied().collect();
        rising.sort_unstable();
        for index in rising {
            if vectors[&index] {
                continue;
            }
            let first = rays.vector(index);
            // How many new vectors the line has, if all of its vectors are moves.
            let mut gain = |step: &[usize]| {
                rays.line(&first, step).try_fold(0, |new, index| {
                    meter.spend(1).ok()?;
                    Some(new + usize::from(!vectors.get(&index)?))
                })
            };
            let best = steps(&first).filter_map(|step| Some((gain(&step)?, step))).max();
            let step = best.filter(|&(gain, _)| gain >= SHORTEST_LINE).map(|(_, step)| step);
            step.iter()
                .flat_map(|step| rays.line(&first, step))
                .for_each(|met| _ = vectors.insert(met, true));
            rays.all.push(Ray { first, step });
            meter.spend(64).ok()?;
        }
        Some(Rays { vectors: vectors.len(), ..rays })
    }

    #[inline]
    pub fn index(&self, vector: &[usize]) -> usize {
        vector.iter().zip(&self.sides).fold(0, |index, (size, side)| index * side + size)
    }

    fn vector(&self, mut index: usize) -> Vec<usize> {
        let mut vector = self.sides.clone();
        vector.iter_mut().rev().for_each(|side| (index, *side) = index.div_rem(side));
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

    /// A vector as a number of rows and a number of places within a row.
    #[inline]
    pub fn split(&self, vector: &[usize]) -> (usize, usize) {
        let last = vector.len() - 1;
        (self.index(&vector[..last]), vector[last])
    }

    /// The position's row and its place there, if it is in the box as it stands or once sorted.
    #[inline]
    pub fn locate(&self, position: &Position) -> Option<(usize, usize)> {
        let room = &mut [0; MOST_HEAPS];
        let heaps = words(position, room).filter(|heaps| heaps.len() == self.sides.len())?;
        let fits =
            |heaps: &[i64]| heaps.iter().zip(&self.sides).all(|(&heap, &side)| heap < side as i64);
        if !fits(heaps) && self.is_unordered {
            heaps.sort_unstable();
        }
        let (&last, others) = heaps.split_last().filter(|_| fits(heaps))?;
        Some((
            others
                .iter()
                .zip(&self.sides)
                .fold(0, |rows, (&size, side)| rows * side + size as usize),
            last as usize,
        ))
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

/// Whether the row with these heaps has enough of them for `vector`.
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
