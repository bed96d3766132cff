//! What a run of values shows: its period, its largest value, its checksum and its rare heaps.

use super::checksum::{Checksum, Digest};
use super::formula::Formula;
use super::{Source, Values, length_to};
use crate::solve::methods::octal::{Mask, Rare};
use crate::solve::period::Period;
use crate::solve::saltus::Saltus;
use crate::{Int, Limit};

/// How many heaps a game that has no period gets, when no last heap is asked for.
const SAMPLE: usize = 100;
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
    /// The largest value, and the first heap that has it.
    pub max: Int,
    pub max_at: Int,
    /// Given if a last heap was asked for, and reached.
    pub checksum: Option<Checksum>,
    /// The limit that left the report short of what was asked.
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

/// A proved period, and where its values are read.
#[derive(Clone, Copy)]
pub(super) struct Proved {
    /// With the least preperiod.
    pub least: Period,
    /// The same period from a heap at which the values' digest is cheap. That may be a later one.
    pub read_from: Period,
}

impl Values {
    /// The report up to heap `to`, or up to the end of the period's proof, after [`Self::extend`]
    /// has got there or met `limit`. `None` if not even heap 0 has a value yet.
    pub fn report(&self, to: Option<&Int>, limit: Option<Limit>) -> Option<Report> {
        match &self.source {
            Source::Octal(run) => {
                self.computed_report(|length| run.digest(length), run.proved(), to, limit)
            }
            Source::Tabulated(tabulated) => {
                let digest = |length: usize| Ok(Digest::of(&tabulated.values[..length]));
                let proved = tabulated.period.map(|least| Proved { least, read_from: least });
                let mut report = self.computed_report(digest, proved, to, limit)?;
                // No octal game has a saltus (Austin), so only these values are searched for one.
                let seen = tabulated.values.len().min(length_to(to));
                if proved.is_none() && seen <= MOST_OBSERVED {
                    report.saltus = tabulated.saltus(seen);
                }
                Some(report)
            }
            Source::Formula(formula) => Some(self.formula_report(formula, to)),
        }
    }

    /// The last heap that Guy and Smith's theorem reads. It is one less than
    /// `Criterion::proof_length`, which cannot serve here, as the period of a formula may not fit a
    /// machine word.
    fn proof_end(&self, period: &Int, preperiod: usize) -> Int {
        (period + preperiod.max(1) as i64) * self.most_parts
            + self.last_place.clone().unwrap_or_default()
            - 1
    }

    /// The report on values that were computed one by one. `digest(n)` is that of the first n.
    fn computed_report(
        &self,
        digest: impl Fn(usize) -> Result<Digest, Limit>,
        proved: Option<Proved>,
        to: Option<&Int>,
        limit: Option<Limit>,
    ) -> Option<Report> {
        let length =
            proved.map_or(self.seen(), |proved| proved.read_from.span()).min(length_to(to));
        let computed = match (proved, to) {
            (None, _) => length.checked_sub(1)?.into(),
            (Some(_), Some(to)) => to.clone(),
            (Some(Proved { least, .. }), None) => {
                self.proof_end(&least.period.into(), least.preperiod)
            }
        };
        let whole = digest(length).ok()?;
        let mut report = Report {
            repetition: match proved {
                Some(Proved { least, .. }) => Repetition::Proved {
                    period: least.period.into(),
                    preperiod: least.preperiod.into(),
                },
                None => Repetition::Unknown,
            },
            saltus: None,
            max: whole.max.into(),
            max_at: whole.max_at.into(),
            checksum: None,
            limit: None,
            computed,
        };
        let is_reached = to == Some(&report.computed);
        match proved {
            None if is_reached => report.checksum = Some(whole.checksum()),
            None => report.limit = limit,
            Some(proved) if is_reached => {
                let first = |count: usize| {
                    if count == length {
                        Ok(whole.checksum())
                    } else {
                        digest(count).map(Digest::checksum)
                    }
                };
                match Checksum::periodic(&(&report.computed + 1), proved.read_from, first) {
                    Ok(checksum) => report.checksum = Some(checksum),
                    Err(limit) => report.limit = Some(limit),
                }
            }
            Some(_) => {}
        }
        Some(report)
    }

    fn formula_report(&self, formula: &Formula, to: Option<&Int>) -> Report {
        let proof_end = formula.cycle().map(|cycle| self.proof_end(cycle, 0));
        // Three turns of a saltus show it, where no theorem gives the values outright.
        let sample = match formula {
            Formula::Rising { saltus, .. } => SAMPLE.max(saltus.from + 3 * saltus.period),
            _ => SAMPLE,
        };
        let computed = to.cloned().or(proof_end).unwrap_or(sample.into());
        let max_at = formula.peak(&computed);
        Report {
            repetition: match formula.cycle() {
                Some(cycle) => Repetition::Proved { period: cycle.clone(), preperiod: Int::ZERO },
                None => Repetition::Never,
            },
            saltus: formula.saltus(),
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
