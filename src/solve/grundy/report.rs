//! What a run of values shows: its period, its largest value, its checksum and its rare heaps.

use super::checksum::Checksum;
use super::formula::Formula;
use super::{Saltus, Source, Values, length_to};
use crate::solve::octal::Mask;
use crate::solve::period::Period;
use crate::{Int, Limit};

/// How many heaps a game that has no period gets, when no last heap is asked for.
const SAMPLE: i64 = 100;
/// A saltus is looked for in at most this many values.
const MOST_OBSERVED: usize = 1 << 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Repetition {
    /// The least period and preperiod.
    Proved { period: Int, preperiod: Int },
    /// The values are proved to grow without bound.
    Never,
    /// Neither is proved.
    Unknown,
}

pub(crate) struct Report {
    /// The last heap that the report covers.
    pub computed: Int,
    pub repetition: Repetition,
    pub saltus: Option<Saltus>,
    pub max: Int,
    pub max_at: Int,
    /// Given if a last heap was asked for, and reached.
    pub checksum: Option<Checksum>,
    pub limit: Option<Limit>,
}

impl Report {
    /// The period and the preperiod.
    pub fn proved(&self) -> Option<(&Int, &Int)> {
        let Repetition::Proved { period, preperiod } = &self.repetition else { return None };
        Some((period, preperiod))
    }
}

/// The best mask's rare heaps, from heap 1 to heap `to`.
pub(crate) struct Rarity {
    pub mask: Mask,
    pub to: usize,
    pub heaps: u64,
    pub last: Option<usize>,
    /// The values that rare heaps have, rising.
    pub values: Vec<u32>,
}

impl Values {
    /// The report up to heap `to`, or up to the end of the period's proof, after [`Self::extend`]
    /// has got there or met `limit`. `None` if not even heap 0 has a value yet.
    pub fn report(&self, to: Option<&Int>, limit: Option<Limit>) -> Option<Report> {
        match &self.source {
            Source::Octal(sequence) => {
                self.stored_report(|heap| sequence.at(heap), sequence.period(), to, limit)
            }
            Source::Listed(listed) => {
                let report =
                    self.stored_report(|heap| listed.values[heap], listed.period, to, limit)?;
                let seen = &listed.values[..listed.values.len().min(length_to(to))];
                // No octal game has a saltus (Austin), so only these values are looked at.
                let is_sought = listed.period.is_none() && seen.len() <= MOST_OBSERVED;
                Some(Report {
                    saltus: is_sought.then(|| Saltus::observed(seen)).flatten(),
                    ..report
                })
            }
            Source::Formula(formula) => Some(self.formula_report(formula, to)),
        }
    }

    /// The last heap that Guy and Smith's theorem reads: one less than `octal::proof_length`.
    fn proof_end(&self, period: &Int, preperiod: usize) -> Int {
        (period + preperiod.max(1) as i64) * self.most_parts
            + self.last_place.clone().unwrap_or_default()
            - 1
    }

    fn stored_report(
        &self,
        at: impl Fn(usize) -> u32,
        period: Option<Period>,
        to: Option<&Int>,
        limit: Option<Limit>,
    ) -> Option<Report> {
        let length = period.map_or(self.held(), Period::span).min(length_to(to));
        let computed = match (period, to) {
            (None, _) => length.checked_sub(1)?.into(),
            (Some(_), Some(to)) => to.clone(),
            (Some(proved), None) => self.proof_end(&proved.period.into(), proved.preperiod),
        };
        let max = (0..length).map(&at).max()?;
        let is_reached = to == Some(&computed);
        Some(Report {
            repetition: period.map_or(Repetition::Unknown, |Period { preperiod, period }| {
                Repetition::Proved { period: period.into(), preperiod: preperiod.into() }
            }),
            saltus: None,
            max: max.into(),
            max_at: (0..length).position(|heap| at(heap) == max)?.into(),
            checksum: is_reached.then(|| match period {
                Some(period) => Checksum::periodic(&(&computed + 1), period, &at),
                None => Checksum::of(0..length, &at),
            }),
            limit: limit.filter(|_| period.is_none() && !is_reached),
            computed,
        })
    }

    fn formula_report(&self, formula: &Formula, to: Option<&Int>) -> Report {
        let proof_end = formula.cycle().map(|cycle| self.proof_end(cycle, 0));
        let computed = to.cloned().or(proof_end).unwrap_or(Int::small(SAMPLE));
        let max_at = formula.peak(&computed);
        Report {
            repetition: formula.cycle().map_or(Repetition::Never, |cycle| Repetition::Proved {
                period: cycle.clone(),
                preperiod: Int::ZERO,
            }),
            saltus: None,
            max: formula.value(&max_at),
            max_at,
            checksum: to.map(|to| formula.checksum(&(to + 1))),
            limit: None,
            computed,
        }
    }

    /// The sparse space of the stored values up to heap `last`, in a game where heaps split.
    pub fn rarity(&self, last: &Int) -> Option<Rarity> {
        let Source::Octal(sequence) = &self.source else { return None };
        let length = sequence.len().min(length_to(Some(last)));
        sequence.game().split_ranges(length - 1).find(|&(_, most)| most > 0)?;
        let (mask, heaps) = sequence.best_mask(length)?;
        let (mut last, mut is_rare) = (None, Vec::new());
        for heap in (1..length).filter(|&heap| !mask.is_common(heap, sequence.at(heap))) {
            let value = sequence.at(heap) as usize;
            is_rare.resize(is_rare.len().max(value + 1), false);
            (last, is_rare[value]) = (Some(heap), true);
        }
        let values = (0..).zip(is_rare).filter_map(|(value, rare)| rare.then_some(value)).collect();
        Some(Rarity { mask, to: length - 1, heaps, last, values })
    }
}
