//! The moves of a take-and-break game, and its Grundy values by their definition.

use crate::rules::{Halt, Kind, OctalCode};
use crate::solve::period::{Criterion, Period};
use crate::solve::theory::Options;
use crate::{Int, Meter, Rules};

/// An octal game, or Grundy's game: the amounts that each kind of move takes, rising.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    /// Moves that leave no heap, one heap, and two heaps: bits 1, 2 and 4 of an octal digit.
    pub(super) wholes: Vec<usize>,
    pub(super) shortens: Vec<usize>,
    pub splits: Vec<usize>,
    /// The two parts of a split must differ.
    pub(super) unequal: bool,
    /// The most that the smaller part of a split can be. Only `shallow.rs` limits it.
    pub(super) deepest: usize,
}

impl Game {
    pub fn octal(code: &OctalCode) -> Game {
        let [wholes, shortens, splits] = [OctalCode::WHOLE, OctalCode::SHORTEN, OctalCode::SPLIT]
            .map(|bit| code.places(bit).collect());
        Game { wholes, shortens, splits, unequal: false, deepest: usize::MAX }
    }

    pub fn unequal_splits() -> Game {
        Game { unequal: true, ..Game::octal(&OctalCode(vec![OctalCode::SPLIT])) }
    }

    /// The game that the rules' moves amount to, whatever their ending.
    pub fn of(rules: &Rules) -> Option<Game> {
        match &rules.meaning().kind {
            Kind::Octal(code) => Some(Game::octal(code)),
            Kind::UnequalSplits => Some(Game::unequal_splits()),
            _ => None,
        }
    }

    /// The most that a move takes.
    pub fn last_place(&self) -> usize {
        let lasts = [self.wholes.last(), self.shortens.last(), self.splits.last()];
        lasts.into_iter().flatten().max().copied().unwrap_or(0)
    }

    /// Whether the periodicity theorems apply. They do not to Grundy's game, nor to a shallow one.
    pub fn can_prove_period(&self) -> bool {
        !self.unequal && self.deepest == usize::MAX
    }

    /// The theorem that proves a period of the Grundy values, where [`Self::can_prove_period`].
    pub fn criterion(&self) -> Criterion {
        Criterion::GuySmith { most_parts: 2, most_taken: self.last_place() }
    }

    /// The heaps that a move on `heap` can leave without splitting it. 0 stands for no heap.
    #[inline]
    pub fn remainders(&self, heap: usize) -> impl Iterator<Item = usize> {
        let shortened = self.shortens.iter().take_while(move |&&k| k < heap).map(move |k| heap - k);
        shortened.chain(self.wholes.binary_search(&heap).is_ok().then_some(0))
    }

    /// For each amount that splits `heap`, a pair (rest, most): the move leaves the parts r and
    /// rest − r, for any r from 1 to `most`.
    #[inline]
    pub fn split_ranges(&self, heap: usize) -> impl Iterator<Item = (usize, usize)> {
        let rests = self.splits.iter().take_while(move |&&k| k < heap).map(move |k| heap - k);
        rests.map(|rest| (rest, self.deepest.min((rest - usize::from(self.unequal)) / 2)))
    }

    /// What each move on `heap` leaves, as two heaps. 0 stands for no heap.
    pub fn parts(&self, heap: usize) -> impl Iterator<Item = [usize; 2]> {
        let splits = self
            .split_ranges(heap)
            .flat_map(|(rest, most)| (1..=most).map(move |part| [part, rest - part]));
        self.remainders(heap).map(|rest| [0, rest]).chain(splits)
    }

    /// Hands `found` what each move on `heap` leaves, if it is `wanted`. Given a `period`, `wanted`
    /// must repeat with it. It is then asked only about the splits up to the end of the first period.
    pub(in crate::solve) fn each_option(
        &self,
        heap: &Int,
        period: Option<Period>,
        meter: &mut Meter,
        wanted: impl Fn(&[Int]) -> bool,
        found: &mut Options,
    ) -> Result<(), Halt> {
        let is_whole = heap.to_usize().is_some_and(|heap| self.wholes.contains(&heap));
        let shortened = self.shortens.iter().map(|&k| heap - k as i64).filter(|rest| *rest > 0);
        let rests = shortened.chain(is_whole.then_some(Int::ZERO)).map(|rest| [rest]);
        rests.filter(|rest| wanted(rest)).try_for_each(|rest| found.put(&rest))?;
        for rest in self.splits.iter().map(|&k| heap - k as i64) {
            let most = (&rest - i64::from(self.unequal)) / 2;
            let first_period =
                period.map_or(most.clone(), |period| most.clone().min(period.span().into()));
            let mut repeating = Vec::new();
            for part in (1..).map(Int::small).take_while(|part| *part <= first_period) {
                meter.spend(8 + heap.spilled_bytes())?;
                let parts = [part.clone(), &rest - &part];
                if wanted(&parts) {
                    found.put(&parts)?;
                    repeating.extend(
                        period.filter(|period| part > period.preperiod as i64).map(|_| part),
                    );
                }
            }
            let step = Int::from(period.map_or(0, |period| period.period));
            while repeating.first().is_some_and(|least| least + &step <= most) {
                for part in repeating.iter_mut() {
                    meter.spend(8 + heap.spilled_bytes())?;
                    *part += &step;
                    if *part <= most {
                        found.put(&[part.clone(), &rest - &*part])?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The value of the heap after the last of `values`: the scalar twin of every kernel.
    /// `seen` has a place for each XOR of two values, and one more.
    pub(super) fn next_value<T: Copy + Into<u32>>(&self, values: &[T], seen: &mut [bool]) -> u32 {
        let heap = values.len();
        seen.fill(false);
        self.remainders(heap).for_each(|rest| seen[values[rest].into() as usize] = true);
        for (rest, most) in self.split_ranges(heap) {
            for (&left, &right) in values[1..=most].iter().zip(values[..rest].iter().rev()) {
                seen[(left.into() ^ right.into()) as usize] = true;
            }
        }
        seen.iter().take_while(|&&seen| seen).count() as u32
    }
}
