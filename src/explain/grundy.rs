//! Describes a sequence of Grundy values: its period, its largest value and its rare values.

use super::text::first_of;
use super::{Words, say};
use crate::Limit;
use crate::solve::grundy::{Rarity, Repetition, Report, Values, length_to};
use crate::solve::saltus::Saltus;

/// A list in a sentence is cut after this many numbers.
const MOST_NUMBERS: usize = 24;

impl Words {
    /// Says whether the values are proved to be periodic, and with what period and preperiod.
    pub(crate) fn repetition(&self, report: &Report) -> String {
        match &report.repetition {
            Repetition::Proved { period, preperiod } => {
                say!(self, "grundy-proved", period = period, preperiod = preperiod)
            }
            Repetition::Never => say!(self, "grundy-never"),
            Repetition::Unknown => say!(self, "grundy-unproved", last = &report.computed),
        }
    }

    /// Describes arithmetic periodicity, where each period repeats the one before with a constant,
    /// the saltus, added.
    fn saltus(&self, saltus: Saltus) -> String {
        let Saltus { period, rise, from, broken_at, proved } = saltus;
        match broken_at {
            None if proved => {
                say!(self, "grundy-rising", period = period, rise = rise, from = from)
            }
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

    /// The lines that `laststone grundy` prints.
    pub(crate) fn grundy(
        &self,
        values: &Values,
        report: &Report,
        rarity: Option<&Rarity>,
    ) -> Vec<String> {
        let last = &report.computed;
        let first = first_of(values.first(length_to(Some(last))), MOST_NUMBERS, " ");
        let mut lines = vec![self.repetition(report)];
        if let Some(saltus) = report.saltus {
            lines.push(self.saltus(saltus));
        }
        lines.push(say!(self, "grundy-first", values = first));
        lines.push(say!(self, "grundy-max", last = last, max = &report.max, heap = &report.max_at));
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
                let values = first_of(rarity.rare.values.iter(), MOST_NUMBERS, " ");
                lines.push(say!(self, "grundy-rare", heap = heap, values = values));
            }
        }
        lines
    }

    /// What a survey found out about one game. The text follows the game's name on its line.
    pub(crate) fn survey_row(&self, report: &Report) -> String {
        let last = &report.computed;
        let max = &report.max;
        match (&report.repetition, report.limit) {
            (Repetition::Proved { period, preperiod }, _) => {
                say!(self, "survey-proved", period = period, preperiod = preperiod, max = max)
            }
            (Repetition::Never, _)
                if let Some(Saltus { period, rise, from, .. }) = report.saltus =>
            {
                say!(self, "survey-rising", period = period, rise = rise, from = from)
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
