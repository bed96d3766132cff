//! What a run of values shows: its period, its largest value, its checksum and its rare heaps.

use super::checksum::{Checksum, Digest};
use super::formula::Formula;
use super::{Saltus, Source, Values, length_to};
use crate::solve::methods::octal::{Mask, Rare};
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
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Rarity {
    pub mask: Mask,
    pub to: usize,
    pub rare: Rare,
}

impl Values {
    /// The report up to heap `to`, or up to the end of the period's proof, after [`Self::extend`]
    /// has got there or met `limit`. `None` if not even heap 0 has a value yet.
    pub fn report(&self, to: Option<&Int>, limit: Option<Limit>) -> Option<Report> {
        match &self.source {
            Source::Octal(run) => self.computed_report(
                |length| run.digest(length),
                run.period().zip(run.turn()),
                to,
                limit,
            ),
            Source::Listed(listed) => {
                let digest = |length: usize| Ok(Digest::of(&listed.values[..length]));
                let report =
                    self.computed_report(digest, listed.period.zip(listed.period), to, limit)?;
                let seen = listed.values.len().min(length_to(to));
                // No octal game has a saltus (Austin), so only these values are looked at.
                let is_sought = listed.period.is_none() && seen <= MOST_OBSERVED;
                Some(Report { saltus: is_sought.then(|| listed.saltus(seen)).flatten(), ..report })
            }
            Source::Formula(formula) => Some(self.formula_report(formula, to)),
        }
    }

    /// The last heap that Guy and Smith's theorem reads: one less than `Criterion::proof_length`.
    fn proof_end(&self, period: &Int, preperiod: usize) -> Int {
        (period + preperiod.max(1) as i64) * self.most_parts
            + self.last_place.clone().unwrap_or_default()
            - 1
    }

    /// `digest` is that of so many values. Beside the period comes the turn of it that is read.
    fn computed_report(
        &self,
        digest: impl Fn(usize) -> Result<Digest, Limit>,
        period: Option<(Period, Period)>,
        to: Option<&Int>,
        limit: Option<Limit>,
    ) -> Option<Report> {
        let (period, turn) = period.unzip();
        let length = turn.map_or(self.seen(), Period::span).min(length_to(to));
        let computed = match (period, to) {
            (None, _) => length.checked_sub(1)?.into(),
            (Some(_), Some(to)) => to.clone(),
            (Some(proved), None) => self.proof_end(&proved.period.into(), proved.preperiod),
        };
        let whole = digest(length).ok()?;
        let is_reached = to == Some(&computed);
        let first = |count| Ok(if count == length { whole } else { digest(count)? }.checksum());
        let checksum = is_reached.then(|| {
            turn.map_or_else(
                || first(length),
                |turn| Checksum::periodic(&(&computed + 1), turn, first),
            )
        });
        Some(Report {
            repetition: period.map_or(Repetition::Unknown, |Period { preperiod, period }| {
                Repetition::Proved { period: period.into(), preperiod: preperiod.into() }
            }),
            saltus: None,
            max: whole.max.into(),
            max_at: whole.max_at.into(),
            checksum: checksum.and_then(Result::ok),
            limit: limit
                .filter(|_| period.is_none() && !is_reached)
                .or(checksum.and_then(Result::err)),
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

    /// The sparse space of the values up to heap `last`, in a game where heaps split.
    pub fn rarity(&self, last: &Int) -> Option<Rarity> {
        let Source::Octal(run) = &self.source else { return None };
        run.rarity(length_to(Some(last)))
    }
}
