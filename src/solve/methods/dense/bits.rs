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
use super::rays::{Offset, Ray, Rays, affords};
use super::{Site, Table};
use crate::solve::methods::search::descent::Stop;
use crate::solve::methods::search::label::Label;
use crate::solve::query::{Query, Want};
use crate::solve::value::Remoteness;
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
    let Some([first, rest @ ..]) = target.get_mut(by / 64..) else { return };
    let bits = by % 64;
    *first |= source[0] << bits;
    for ((word, before), own) in rest.iter_mut().zip(source).zip(&source[1..]) {
        *word |= own << bits | before >> 1 >> (63 - bits);
    }
}

/// A ray that leads to earlier rows.
struct Across<'a> {
    ray: &'a Ray,
    first: Offset,
    step: Option<Offset>,
    /// Where a loss lies on the ray, for as many rows as a step spans, in a ring.
    seen: Vec<u64>,
}

impl Across<'_> {
    /// Adds to `won` the wins that the ray gives in one row. That row has this `number`, and `row` is
    /// its heaps but the last. `lost` has all the rows before it.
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
        let earlier = &lost[(number - self.first.rows) * words..][..words];
        let (Some(Offset { rows, places }), Some(step)) = (self.step, &self.ray.step) else {
            or_shifted(won, earlier, self.first.places);
            return;
        };
        let seen = &mut self.seen[number % rows.max(1) * words..][..words];
        spare.fill(0);
        or_shifted(spare, earlier, self.first.places);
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

/// A ray that stays in a row.
struct RowRay {
    /// The least amount that it takes.
    first: usize,
    /// The difference between its amounts, if it has several.
    stride: Option<usize>,
}

/// What follows from the wins that are known among 8 neighbouring positions.
#[derive(Clone, Copy)]
struct SettledByte {
    /// The positions among the 8 that are lost.
    losses: u8,
    /// The later positions that can move to one of those losses by taking less than 64.
    later_wins: u64,
}

/// A [`RowRay`] with a stride.
struct Comb {
    stride: usize,
    /// The amounts, as a row of bits.
    amounts: Vec<u64>,
    /// The remainders by the stride at which the present row has had a loss. A later loss with
    /// such a remainder marks nothing new.
    used: u64,
}

/// The moves that stay in a row.
struct Along {
    /// By the bits of the known wins.
    by_byte: [SettledByte; 256],
    /// The single amounts from 64 on.
    amounts: Vec<usize>,
    combs: Vec<Comb>,
}

impl Along {
    /// For rows of this `length`.
    fn new(rays: &[RowRay], length: usize) -> Along {
        // A bit for each amount below 64.
        let mut near = 0u128;
        let mut amounts = Vec::new();
        let mut combs = Vec::new();
        for &RowRay { first, stride } in rays {
            let taken = (first..length).step_by(stride.unwrap_or(length));
            for amount in taken.clone().take_while(|&amount| amount < 64) {
                near |= 1 << amount;
            }
            let Some(stride) = stride else {
                amounts.extend(taken.filter(|&amount| amount >= 64));
                continue;
            };
            let mut bits = vec![0; length.div_ceil(64)];
            for amount in taken {
                bits[amount / 64] |= 1 << (amount % 64);
            }
            combs.push(Comb { stride, amounts: bits, used: 0 });
        }
        let by_byte = std::array::from_fn(|known| {
            let mut won = known as u128;
            for at in 0..8 {
                if won >> at & 1 == 0 {
                    won |= near << at;
                }
            }
            SettledByte { losses: !won as u8, later_wins: (won >> 8) as u64 }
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
        for comb in &mut self.combs {
            comb.used = 0;
        }
        // The wins that the losses so far give to the next 64 positions.
        let mut ahead = 0;
        for word in 0..won.len() {
            if won[word] | ahead == u64::MAX {
                ahead = 0;
                lost.push(0);
                continue;
            }
            let losses = u64::from_le_bytes(won[word].to_le_bytes().map(|known| {
                let settled = self.by_byte[usize::from(known | ahead as u8)];
                ahead = ahead >> 8 | settled.later_wins;
                settled.losses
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
            for (won, part) in later.zip([moved as u64, (moved >> 64) as u64]) {
                *won |= part;
            }
        }
        for Comb { stride, amounts, used } in &mut self.combs {
            let mut left = losses;
            while left != 0 {
                let place = 64 * word + left.trailing_zeros() as usize;
                if *used >> (place % *stride) & 1 == 0 {
                    *used |= 1 << (place % *stride);
                    or_shifted(won, amounts, place);
                }
                left &= left - 1;
            }
        }
    }
}

/// The bytes of the table, and of the rings that are needed to make it.
fn bytes(rays: &Rays) -> f64 {
    let rings =
        rays.all.iter().filter_map(|ray| Some(rays.offset(ray.step.as_ref()?).rows.max(1) as f64));
    8.0 * rays.length().div_ceil(64) as f64 * (rays.rows() as f64 + rings.sum::<f64>() + 2.0)
}

impl Table for Bits {
    type Design = Rays;
    type Value = Remoteness;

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
        let lease = budget.reserve(bytes(&rays) as usize)?;
        let words = rays.length().div_ceil(64);
        Ok(Bits { lost: Vec::with_capacity(rays.rows() * words), rays, words, _lease: lease })
    }

    fn fill(&mut self, _: &Hull, budget: &Budget) -> Result<bool, Stop> {
        let Bits { rays, lost, .. } = self;
        let mut meter = budget.meter();
        let length = rays.length();
        let words = rays.length().div_ceil(64);
        let mut across = Vec::new();
        let mut along = Vec::new();
        for ray in &rays.all {
            let first = rays.offset(&ray.first);
            let step = ray.step.as_ref().map(|step| rays.offset(step));
            if first.rows == 0 && step.is_none_or(|step| step.rows == 0) {
                along.push(RowRay { first: first.places, stride: step.map(|step| step.places) });
            } else {
                let seen = vec![0; step.map_or(0, |step| step.rows.max(1) * words)];
                across.push(Across { ray, first, step, seen });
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
                for (index, word) in won[..stuck.end.div_ceil(64)].iter_mut().enumerate() {
                    *word = within(index, &stuck);
                }
            }
            for ray in &mut across {
                ray.mark(lost, &row, number, &mut won, &mut spare);
            }
            along.settle(&mut won, lost, &mut meter)?;
            rays.advance(&mut row);
        }
        Ok(true)
    }

    #[inline]
    fn label(&self, position: &Position) -> Option<Label> {
        self.loses(position).map(|loses| if loses { Label::SOME_LOSS } else { Label::SOME_WIN })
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
        let Offset { rows, places } = self.rays.locate(position)?;
        Some(self.lost.get(rows * self.words + places / 64)? >> (places % 64) & 1 == 1)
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
        if !fits {
            return None;
        }
        let number = self.rays.index(heaps);
        let row = self.lost.get(number * self.words..(number + 1) * self.words)?;
        let words = sizes.start / 64..sizes.end.div_ceil(64);
        Some(words.map(move |word| (64 * word, row[word] & within(word, &sizes))))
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
