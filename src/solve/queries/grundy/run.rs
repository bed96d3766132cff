//! The computation of an octal game's values.
//!
//! The values are stored from heap 0 for a while. If the game turns out to be sparse, a [`Window`]
//! then takes over, which needs little memory however far it goes.

use std::ops::Range;

use super::Rarity;
use super::checksum::Digest;
use super::report::Proved;
use super::window::{Stop, Trail, Window};
use crate::solve::methods::octal::{Game, Path, Sequence};
use crate::solve::period::Period;
use crate::{Budget, Limit};

/// When a run stops storing its values, and goes on with a window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Storing {
    /// The run stores at least this many values.
    pub values: usize,
    /// The least depth of the window: the largest smaller part of a split that it tries.
    pub least_depth: usize,
}

impl Storing {
    /// For a caller that will read the values: they are stored while half the memory holds them.
    pub fn most(budget: &Budget) -> Storing {
        // 0.106 is known to need a depth of 15,346, and a window that is too small costs time.
        Storing { values: budget.free_memory() / 4, least_depth: 1 << 15 }
    }

    /// For a caller that wants only a report: enough values are stored to know the rare heaps.
    pub fn few(budget: &Budget) -> Storing {
        Storing { values: (budget.free_memory() / 16).min(1 << 22), ..Storing::most(budget) }
    }
}

pub(crate) struct OctalRun {
    pub(super) stored: Sequence,
    pub(super) window: Option<Window>,
    /// Its count of values is raised whenever a window does not suit the values so far.
    storing: Storing,
    path: Option<Path>,
}

impl OctalRun {
    pub fn new(game: Game, path: Option<Path>, storing: Storing, budget: &Budget) -> OctalRun {
        OctalRun { stored: Sequence::new(game, path, budget), window: None, storing, path }
    }

    /// How many values have been seen.
    pub fn len(&self) -> usize {
        self.window.as_ref().map_or(self.stored.len(), |window| window.trail.now.heap)
    }

    /// How many values are stored, or would be had the run not begun at a window's checkpoint.
    pub(super) fn at_hand(&self) -> usize {
        if self.window.is_some() {
            self.stored.len().max(self.storing.values)
        } else {
            self.stored.len()
        }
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

    /// Computes until `length` values have been seen or a period is proved, and reports the count
    /// to the budget as it goes. After a limit, all that was seen is right.
    pub fn extend(&mut self, length: usize, budget: &Budget) -> Result<(), Limit> {
        loop {
            if let Some(window) = &mut self.window {
                match window.extend(length, &self.stored, budget) {
                    Ok(()) => return Ok(()),
                    Err(Stop::Limit(limit)) => return Err(limit),
                    Err(Stop::Outgrown) => self.store_all(budget)?,
                }
            }
            let most_stored = self.storing.values.max(self.stored.len() + 1);
            self.stored.extend(length.min(most_stored), budget)?;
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
        // If the values will not fit, that is found out before they are computed.
        drop(budget.reserve(length.saturating_mul(2))?);
        window.replay(&self.stored, 1..length, budget).each(|values| all.restore(values))?;
        self.stored = all;
        self.window = None;
        self.storing.values = length.saturating_mul(2);
        Ok(())
    }

    /// The first `length` values, which must have been seen or follow from the period.
    pub fn first(&self, length: usize) -> Box<dyn Iterator<Item = u32> + '_> {
        let period = self.period();
        let Some(window) = &self.window else {
            let index = move |heap| period.map_or(heap, |period| period.fold_usize(heap));
            return Box::new((0..length).map(move |heap| self.stored.at(index(heap))));
        };
        // An iterator of values has no way to report a limit, so the replay has none.
        let budget = Budget::default().timeout(None).max_memory(usize::MAX);
        let replayed = move |heaps: Range<usize>| {
            window.replay(&self.stored, heaps, &budget).into_values().map(u32::from)
        };
        let Some(period) = period else { return Box::new(replayed(0..length)) };
        let start = replayed(0..period.span().min(length));
        // One turn of the period is stored, but only if the values are read that far.
        let turn =
            std::iter::once_with(move || replayed(period.preperiod..period.span()).collect());
        let turns = turn.flat_map(|turn: Vec<u32>| turn.into_iter().cycle());
        Box::new(start.chain(turns).take(length))
    }

    /// The period. A window reads it from the last turn, as its marks have the digests at both ends
    /// of that one.
    pub(super) fn proved(&self) -> Option<Proved> {
        let least = self.period()?;
        let read_from = match self.window {
            Some(_) => Period { preperiod: self.len() - least.period, ..least },
            None => least,
        };
        Some(Proved { least, read_from })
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
        let can_split = self.stored.game().split_ranges(length - 1).any(|(_, most)| most > 0);
        if !can_split {
            return None;
        }
        // A window meets no rare heap, so the mask that it began with stays the best.
        let (mask, rare) = match &self.window {
            Some(Window { trail: Trail { front, marks, .. }, .. }) if length >= marks[0].heap => {
                (front.mask, front.mask.rare_heaps(&front.values))
            }
            _ => {
                let (mask, _) = self.stored.best_mask(length)?;
                (mask, self.stored.rare_heaps(mask, length))
            }
        };
        Some(Rarity { mask, to: length - 1, rare })
    }
}
