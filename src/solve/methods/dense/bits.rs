//! The outcomes of a vector subtraction game, one bit a position and 64 positions at a time.
//!
//! A position is won if a move leaves a lost one. For a move to an earlier row, that is the earlier
//! row, shifted. A ray needs no loop over its moves: "a loss lies on the ray" holds at a position if
//! its first move leaves a loss, or if it holds one step further on.
//!
//! ```text
//! lost, a row before   0 0 1 0 0 0      the ray of a-k,b-k
//! on the ray there     1 0 0 0 0 0
//! on the ray here      0 1 0 1 0 0      both, moved one place to the right
//! ```
//!
//! What is left of the row is read from the left. The first position that is not won is lost, and
//! marks those that can move to it.

use std::ops::Range;

use super::hull::Hull;
use super::rays::{Ray, Rays, affords};
use super::{Site, Table};
use crate::solve::method::Judgement;
use crate::solve::methods::search::descent::Stop;
use crate::solve::query::{Query, Want};
use crate::{Budget, Lease, Limit, Meter, Position, Rules};

/// The steps that a word of 64 positions takes.
const STEPS_A_WORD: f64 = 1.0;
/// What each ray adds to that.
const STEPS_A_RAY: f64 = 0.05;

pub(in crate::solve) struct Bits {
    rays: Rays,
    /// The words in a row.
    words: usize,
    /// The rows that are solved, with a bit set for each loss.
    lost: Vec<u64>,
    _lease: Lease,
}

/// ORs `source` into `target`, `by` places further right. Both have the same length.
#[inline]
fn or_shifted(target: &mut [u64], source: &[u64], by: usize) {
    let (Some([first, rest @ ..]), bits) = (target.get_mut(by / 64..), by % 64) else { return };
    *first |= source[0] << bits;
    for ((word, before), own) in rest.iter_mut().zip(source).zip(&source[1..]) {
        *word |= own << bits | before >> 1 >> (63 - bits);
    }
}

/// A ray that leads to earlier rows.
struct Across<'a> {
    ray: &'a Ray,
    first: (usize, usize),
    step: Option<(usize, usize)>,
    /// Where a loss lies on the ray, for as many rows as a step spans, in a ring.
    seen: Vec<u64>,
}

impl Across<'_> {
    /// Adds to `won` the wins that the ray gives in the row after `lost`, whose other heaps are `row`.
    #[inline]
    fn mark(
        &mut self,
        lost: &[u64],
        row: &[usize],
        number: usize,
        won: &mut [u64],
        spare: &mut [u64],
    ) {
        let words = won.len();
        if !affords(row, &self.ray.first) {
            return;
        }
        let earlier = &lost[(number - self.first.0) * words..][..words];
        let (Some((rows, places)), Some(step)) = (self.step, &self.ray.step) else {
            return or_shifted(won, earlier, self.first.1);
        };
        let seen = &mut self.seen[number % rows.max(1) * words..][..words];
        spare.fill(0);
        or_shifted(spare, earlier, self.first.1);
        if rows == 0 {
            // The steps stay in the row, and each round doubles how many are taken.
            for by in (0..).map(|round| places << round).take_while(|&by| by < 64 * words) {
                seen.copy_from_slice(spare);
                or_shifted(spare, seen, by);
            }
        } else if row.iter().zip(&self.ray.first).zip(step).all(|((heap, a), b)| *heap >= a + b) {
            or_shifted(spare, seen, places);
        }
        for ((won, seen), on_ray) in won.iter_mut().zip(seen).zip(spare) {
            *won |= *on_ray;
            *seen = *on_ray;
        }
    }
}

/// The moves that stay in a row.
struct Along {
    /// For the wins that are known among 8 positions: the losses there, and the later positions that
    /// can move to one by taking less than 64.
    by_byte: [(u8, u64); 256],
    /// The single amounts from 64 on.
    amounts: Vec<usize>,
    /// Each ray's stride and amounts, as a row of bits, and the remainders by that stride at which
    /// the present row has had a loss. A later loss there marks nothing new.
    combs: Vec<(usize, Vec<u64>, u64)>,
}

impl Along {
    /// Each ray is its first amount, and its stride if it has more.
    fn new(rays: &[(usize, Option<usize>)], length: usize) -> Along {
        let mut near = 0u128;
        let mut amounts = Vec::new();
        let mut combs = Vec::new();
        for &(first, stride) in rays {
            let taken = (first..length).step_by(stride.unwrap_or(length));
            near |= taken.clone().take_while(|&k| k < 64).fold(0, |near, k| near | 1 << k);
            let Some(stride) = stride else {
                amounts.extend(taken.filter(|&k| k >= 64));
                continue;
            };
            let mut comb = vec![0; length.div_ceil(64)];
            taken.for_each(|k| comb[k / 64] |= 1 << (k % 64));
            combs.push((stride, comb, 0));
        }
        let by_byte =
            std::array::from_fn(|known| {
                let won = (0..8).fold(known as u128, |won, at| {
                    if won >> at & 1 == 0 { won | near << at } else { won }
                });
                (!won as u8, (won >> 8) as u64)
            });
        Along { by_byte, amounts, combs }
    }

    /// Appends the row's losses to `lost`, given the wins by moves to other rows.
    fn settle(
        &mut self,
        won: &mut [u64],
        lost: &mut Vec<u64>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        self.combs.iter_mut().for_each(|(.., used)| *used = 0);
        // The wins that the losses so far give to the next 64 positions.
        let mut ahead = 0;
        for word in 0..won.len() {
            if won[word] | ahead == u64::MAX {
                ahead = 0;
                lost.push(0);
                continue;
            }
            let losses = u64::from_le_bytes(won[word].to_le_bytes().map(|known| {
                let (losses, later) = self.by_byte[usize::from(known | ahead as u8)];
                ahead = ahead >> 8 | later;
                losses
            }));
            lost.push(losses);
            self.mark(word, losses, won);
            meter.spend(1 + self.amounts.len() / 16)?;
        }
        Ok(())
    }

    /// Marks the later words from the losses of this one.
    #[inline]
    fn mark(&mut self, word: usize, losses: u64, won: &mut [u64]) {
        for amount in &self.amounts {
            let moved = u128::from(losses) << (amount % 64);
            let later = won.iter_mut().skip(word + amount / 64);
            later.zip([moved as u64, (moved >> 64) as u64]).for_each(|(won, part)| *won |= part);
        }
        for (stride, comb, used) in &mut self.combs {
            let mut left = losses;
            while left != 0 {
                let place = 64 * word + left.trailing_zeros() as usize;
                if *used >> (place % *stride) & 1 == 0 {
                    *used |= 1 << (place % *stride);
                    or_shifted(won, comb, place);
                }
                left &= left - 1;
            }
        }
    }
}

/// The bytes of the table, and of the rings that are needed to make it.
fn bytes(rays: &Rays) -> f64 {
    let rings =
        rays.all.iter().filter_map(|ray| Some(rays.split(ray.step.as_ref()?).0.max(1) as f64));
    8.0 * rays.length().div_ceil(64) as f64 * (rays.rows() as f64 + rings.sum::<f64>() + 2.0)
}

impl Table for Bits {
    type Design = Rays;

    const TRACE_NAME: &'static str = "table of bits";

    fn gives(query: &Query) -> bool {
        query.want == Want::Outcome || query.want == Want::AllStarts && query.forms.bits
    }

    fn design(site: &Site, budget: &Budget) -> Option<(Rays, f64)> {
        let rays =
            Rays::of_site(site, 1.0 / 8.0, budget).filter(|rays| bytes(rays) <= site.room)?;
        // To begin a row costs as much as four words.
        let words = rays.rows() as f64 * (rays.length().div_ceil(64) + 4) as f64;
        let price = words * (STEPS_A_WORD + STEPS_A_RAY * rays.all.len() as f64);
        Some((rays, price))
    }

    fn new(_: &Rules, rays: Rays, budget: &Budget) -> Result<Bits, Limit> {
        let _lease = budget.reserve(bytes(&rays) as usize)?;
        let words = rays.length().div_ceil(64);
        Ok(Bits { lost: Vec::with_capacity(rays.rows() * words), rays, words, _lease })
    }

    fn fill(&mut self, _: &Hull, budget: &Budget) -> Result<bool, Stop> {
        let Bits { rays, lost, .. } = self;
        let mut meter = budget.meter();
        let length = rays.length();
        let words = rays.length().div_ceil(64);
        let mut across = Vec::new();
        let mut along = Vec::new();
        for ray in &rays.all {
            let first = rays.split(&ray.first);
            let step = ray.step.as_ref().map(|step| rays.split(step));
            let seen = vec![0; step.map_or(0, |(rows, _)| rows.max(1) * words)];
            match (first, step) {
                ((0, first), None) => along.push((first, None)),
                ((0, first), Some((0, stride))) => along.push((first, Some(stride))),
                _ => across.push(Across { ray, first, step, seen }),
            }
        }
        let mut row = vec![0; rays.sides.len() - 1];
        let mut along = Along::new(&along, length);
        let mut won = vec![0; words];
        let mut spare = vec![0; words];
        for number in 0..rays.rows() {
            meter.spend(words * (1 + rays.all.len() / 16))?;
            won.fill(0);
            if rays.misere {
                // With no move left, the mover has won.
                let least = rays
                    .all
                    .iter()
                    .filter(|ray| affords(&row, &ray.first))
                    .map(|ray| ray.first[row.len()]);
                let stuck = 0..least.min().unwrap_or(length);
                (0..stuck.end.div_ceil(64)).for_each(|word| won[word] = within(word, &stuck));
            }
            across.iter_mut().for_each(|ray| ray.mark(lost, &row, number, &mut won, &mut spare));
            along.settle(&mut won, lost, &mut meter)?;
            rays.advance(&mut row);
        }
        Ok(true)
    }

    #[inline]
    fn judge(&self, position: &Position) -> Option<Judgement> {
        self.loses(position).map(Judgement::of)
    }

    fn positions(&self) -> usize {
        self.lost.len() / self.words * self.rays.length()
    }

    fn as_bits(&self) -> Option<&Bits> {
        Some(self)
    }
}

impl Bits {
    /// `None` outside the solved part of the box.
    #[inline]
    pub(super) fn loses(&self, position: &Position) -> Option<bool> {
        let (row, place) = self.rays.locate(position)?;
        Some(self.lost.get(row * self.words + place / 64)? >> (place % 64) & 1 == 1)
    }

    /// The losses among the positions that have these first `heaps` and a last one in `sizes`, as
    /// words of bits, each with the size that its lowest bit stands for.
    pub fn losses(
        &self,
        heaps: &[usize],
        sizes: Range<usize>,
    ) -> Option<impl Iterator<Item = (usize, u64)>> {
        let (sides, last) = self.rays.sides.split_at(heaps.len());
        let fits = heaps.iter().zip(sides).all(|(heap, side)| heap < side)
            && last.len() == 1
            && sizes.end <= last[0];
        let row = self.rays.index(heaps);
        let row = self.lost.get(row * self.words..(row + 1) * self.words).filter(|_| fits)?;
        Some(
            (sizes.start / 64..sizes.end.div_ceil(64))
                .map(move |word| (64 * word, row[word] & within(word, &sizes))),
        )
    }
}

/// The bits of a row's word whose places are in the range.
#[inline]
fn within(word: usize, places: &Range<usize>) -> u64 {
    let below = |end: usize| {
        1u64.unbounded_shl(end.saturating_sub(64 * word).min(64) as u32).wrapping_sub(1)
    };
    below(places.end) & !below(places.start)
}
