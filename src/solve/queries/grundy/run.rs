//! The values of an octal game: stored from heap 0 for a while, and then seen through a window.

use std::ops::Range;

use super::Rarity;
use super::checksum::Digest;
use super::window::{Stop, Trail, Window};
use crate::solve::methods::octal::{Game, Path, Sequence};
use crate::solve::period::Period;
use crate::{Budget, Limit};

/// When a run takes to a window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Storing {
    /// It stores at least this many values.
    pub values: usize,
    pub least_depth: usize,
}

impl Storing {
    /// Stores the values while half the memory holds them, as they will be read.
    pub fn most(budget: &Budget) -> Storing {
        // 0.106 is known to need a depth of 15,346, and a window that is too small costs time.
        Storing { values: budget.free_memory() / 4, least_depth: 1 << 15 }
    }

    /// Stores only enough to know the rare heaps.
    pub fn few(budget: &Budget) -> Storing {
        Storing { values: (budget.free_memory() / 16).min(1 << 22), ..Storing::most(budget) }
    }
}

pub(crate) struct Run {
    pub(super) stored: Sequence,
    pub(super) window: Option<Window>,
    /// Its `values` grow after each look that finds no window.
    storing: Storing,
    path: Option<Path>,
}

impl Run {
    pub fn new(game: Game, path: Option<Path>, storing: Storing, budget: &Budget) -> Run {
        Run { stored: Sequence::new(game, path, budget), window: None, storing, path }
    }

    /// How many values have been seen.
    pub fn len(&self) -> usize {
        self.window.as_ref().map_or(self.stored.len(), |window| window.trail.now.heap)
    }

    /// How many values are stored, or would be had the run not begun at a window's checkpoint.
    pub(super) fn at_hand(&self) -> usize {
        self.stored.len().max(self.window.as_ref().map_or(0, |_| self.storing.values))
    }

    pub fn period(&self) -> Option<Period> {
        self.window.as_ref().map_or(self.stored.period(), |window| window.period)
    }

    /// Goes on from a trail that an earlier run of the same game left.
    pub(super) fn follow(&mut self, trail: Trail, budget: &Budget) -> Result<(), Limit> {
        self.stored.restore(&trail.front.values[1..])?;
        self.window = Some(Window::new(trail, self.path, budget));
        Ok(())
    }

    /// As [`Sequence::extend`].
    pub fn extend(&mut self, length: usize, budget: &Budget) -> Result<(), Limit> {
        loop {
            if let Some(window) = &mut self.window {
                match window.extend(length, &self.stored, budget) {
                    Ok(()) => return Ok(()),
                    Err(Stop::Limit(limit)) => return Err(limit),
                    Err(Stop::Outgrown) => self.store_all(budget)?,
                }
            }
            self.stored
                .extend(length.min(self.storing.values.max(self.stored.len() + 1)), budget)?;
            if self.stored.period().is_some() || self.stored.len() >= length {
                return Ok(());
            }
            if let Some(trail) = Trail::after(&self.stored, self.storing.least_depth) {
                self.stored.drop_kernels();
                self.window = Some(Window::new(trail, self.path, budget));
            } else {
                self.storing.values = self.stored.len().saturating_add(self.stored.len() / 2);
            }
        }
    }

    /// Gives the window up, and computes again the values that it passed.
    fn store_all(&mut self, budget: &Budget) -> Result<(), Limit> {
        let Some(window) = &self.window else { return Ok(()) };
        let length = self.len();
        let mut all = Sequence::new(self.stored.game().clone(), self.path, budget);
        drop(budget.reserve(length.saturating_mul(2))?);
        window.replay(&self.stored, 1..length, budget).each(|values| all.restore(values))?;
        self.stored = all;
        self.window = None;
        self.storing.values = length.saturating_mul(2);
        Ok(())
    }

    /// The first `length` values, which must have been seen or follow from the period.
    pub fn first(&self, length: usize) -> Box<dyn Iterator<Item = u32> + '_> {
        let Some(window) = &self.window else {
            return Box::new((0..length).map(|heap| {
                self.stored.at(self.period().map_or(heap, |period| period.fold_usize(heap)))
            }));
        };
        // Nothing can report a limit from here, so there is none.
        let budget = Budget::default().timeout(None).max_memory(usize::MAX);
        let stretch = move |heaps: Range<usize>| {
            let mut left = heaps.len();
            let mut replay = window.replay(&self.stored, heaps, &budget);
            let next = move || {
                let values = (left > 0).then(|| replay.next(1 << 16).ok())??.to_vec();
                left -= values.len();
                Some(values)
            };
            std::iter::from_fn(next).flatten()
        };
        let seen = stretch(0..self.period().map_or(length, Period::span).min(length));
        let turn = self
            .period()
            .into_iter()
            .map(move |period| stretch(period.preperiod..period.span()).collect::<Vec<_>>());
        Box::new(
            seen.chain(turn.flat_map(|turn| turn.into_iter().cycle())).take(length).map(u32::from),
        )
    }

    /// A turn of the period whose ends have their digests at hand.
    pub(super) fn turn(&self) -> Option<Period> {
        let Period { preperiod, period } = self.period()?;
        Some(Period {
            preperiod: self.window.as_ref().map_or(preperiod, |_| self.len() - period),
            period,
        })
    }

    /// The digest of the first `length` values, which must have been seen.
    pub(super) fn digest(&self, length: usize) -> Result<Digest, Limit> {
        match (&self.window, self.stored.narrow()) {
            (Some(window), _) => window.digest(length, &self.stored),
            (None, Some(values)) => Ok(Digest::of(&values[..length])),
            (None, None) => Ok(Digest::of(&self.first(length).collect::<Vec<_>>())),
        }
    }

    /// The sparse space of the first `length` values, or of those that a period's proof reads.
    pub(super) fn rarity(&self, length: usize) -> Option<Rarity> {
        let criterion = self.stored.game().criterion();
        let length =
            length.min(self.period().map_or(self.len(), |period| criterion.proof_length(period)));
        self.stored.game().split_ranges(length - 1).find(|&(_, most)| most > 0)?;
        // A window meets no rare heap, so the mask that it began with stays the best.
        let (mask, rare) = match &self.window {
            Some(Window { trail: Trail { front, marks, .. }, .. }) if length >= marks[0].heap => {
                (front.mask, front.mask.rare_heaps(&front.values))
            }
            _ => self
                .stored
                .best_mask(length)
                .map(|(mask, _)| (mask, self.stored.rare_heaps(mask, length)))?,
        };
        Some(Rarity { mask, to: length - 1, rare })
    }
}
