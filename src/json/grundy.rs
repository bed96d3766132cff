//! The answer of `grundy`.

use crate::solve::grundy::{Rarity, Repetition, Report};
use crate::{Int, Limit, Rules};

/// The fields that `grundy` and `survey` share.
#[derive(serde::Serialize)]
pub(crate) struct Findings<'a> {
    pub computed: &'a Int,
    pub proved: bool,
    pub period: Option<&'a Int>,
    pub preperiod: Option<&'a Int>,
    pub max: &'a Int,
    pub max_at: &'a Int,
}

impl<'a> Findings<'a> {
    pub fn new(report: &'a Report) -> Findings<'a> {
        let (period, preperiod) = match &report.repetition {
            Repetition::Proved { period, preperiod } => (Some(period), Some(preperiod)),
            _ => (None, None),
        };
        let Report { computed, max, max_at, .. } = report;
        Findings { computed, proved: period.is_some(), period, preperiod, max, max_at }
    }
}

#[derive(serde::Serialize)]
pub(crate) struct GrundyAnswer<'a> {
    rules: String,
    #[serde(flatten)]
    findings: Findings<'a>,
    checksum: Option<String>,
    aperiodic: bool,
    mask: Option<u32>,
    mask_parity: Option<usize>,
    rare_heaps: Option<u64>,
    last_rare: Option<usize>,
    rare_values: Option<&'a [u32]>,
    limit: Option<Limit>,
}

impl<'a> GrundyAnswer<'a> {
    pub fn new(rules: &Rules, report: &'a Report, rarity: Option<&'a Rarity>) -> GrundyAnswer<'a> {
        GrundyAnswer {
            rules: rules.to_string(),
            findings: Findings::new(report),
            checksum: report.checksum.map(|checksum| checksum.to_string()),
            aperiodic: report.repetition == Repetition::Never,
            mask: rarity.map(|rarity| rarity.mask.bits),
            mask_parity: rarity.and_then(|rarity| rarity.mask.phase),
            rare_heaps: rarity.map(|rarity| rarity.heaps),
            last_rare: rarity.and_then(|rarity| rarity.last),
            rare_values: rarity.map(|rarity| &rarity.values[..]),
            limit: report.limit,
        }
    }
}
