//! A report on Grundy values → sentences.

use super::text::first_of;
use super::{Words, say};
use crate::Limit;
use crate::solve::grundy::{Rarity, Repetition, Report, Saltus, Values, length_to};

/// A list in a sentence is cut after this many numbers.
const LISTED: usize = 24;

impl Words {
    pub(crate) fn repetition(&self, report: &Report) -> String {
        match &report.repetition {
            Repetition::Proved { period, preperiod } => {
                say!(self, "grundy-proved", period = period, preperiod = preperiod)
            }
            Repetition::Never => say!(self, "grundy-never"),
            Repetition::Unknown => say!(self, "grundy-unproved", last = &report.computed),
        }
    }

    fn saltus(&self, Saltus { period, rise, from, broken_at, .. }: Saltus) -> String {
        match broken_at {
            None => say!(self, "grundy-saltus", period = period, rise = rise, from = from),
            Some(heap) => say!(
                self,
                "grundy-saltus-broken",
                period = period,
                rise = rise,
                from = from,
                heap = heap
            ),
        }
    }

    pub(crate) fn grundy(
        &self,
        values: &Values,
        report: &Report,
        rarity: Option<&Rarity>,
    ) -> Vec<String> {
        let last = &report.computed;
        let first = first_of(values.first(length_to(Some(last))), LISTED, " ");
        let mut lines = vec![
            self.repetition(report),
            say!(self, "grundy-first", values = first),
            say!(self, "grundy-max", last = last, max = &report.max, heap = &report.max_at),
        ];
        lines.splice(1..1, report.saltus.map(|saltus| self.saltus(saltus)));
        if let Some(checksum) = report.checksum {
            lines.push(say!(self, "grundy-checksum", last = last, sum = checksum.to_string()));
        }
        if let Some(rarity) = rarity {
            let bits = format!("{:#b}", rarity.mask.bits);
            let mask = match rarity.mask.phase {
                Some(_) => say!(self, "grundy-mask-parity", bits = bits),
                None => bits,
            };
            lines.push(say!(
                self,
                "grundy-mask",
                mask = mask,
                n = rarity.rare.heaps,
                last = rarity.to
            ));
            if let Some(heap) = rarity.rare.last {
                let values = first_of(rarity.rare.values.iter(), LISTED, " ");
                lines.push(say!(self, "grundy-rare", heap = heap, values = values));
            }
        }
        lines
    }

    /// What a survey found of one game, to follow its name.
    pub(crate) fn survey_row(&self, report: &Report) -> String {
        let last = &report.computed;
        let max = &report.max;
        match (&report.repetition, report.limit) {
            (Repetition::Proved { period, preperiod }, _) => {
                say!(self, "survey-proved", period = period, preperiod = preperiod, max = max)
            }
            (Repetition::Never, _) => say!(self, "survey-never"),
            _ if let Some(Saltus { period, rise, from, broken_at: None, .. }) = report.saltus => {
                say!(self, "survey-saltus", period = period, rise = rise, from = from, last = last)
            }
            (_, Some(Limit::Time)) => say!(self, "survey-no-time", last = last, max = max),
            (_, Some(_)) => say!(self, "survey-no-memory", last = last, max = max),
            (_, None) => say!(self, "survey-unproved", last = last, max = max),
        }
    }
}
