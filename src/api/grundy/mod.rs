//! The Grundy values of single heaps, and their period.

mod resume;

use std::io;

pub use self::resume::Checkpoint;
use super::{Answer, Contents, Finished, Format, Printer, Render, Request, exact, json_object};
use crate::draw::plot::plot;
use crate::phrase::Arg;
use crate::rules::heaps::check_last_heap;
use crate::solve::grundy::{Rarity, Repetition, Report, Storing, Values, length_to};
use crate::solve::octal::Path;
use crate::{Budget, Error, Int, Limit, phrase};

/// The values of heaps 0, 1, 2 and so on. Its start is `()`.
pub type Grundy = Request<(), Options>;

/// The options of [`Grundy`].
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// The last heap [default: go on until a period is proved]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", allow_negative_numbers = true, value_parser = crate::rules::heaps::parse_last_heap))]
    #[serde(deserialize_with = "exact::last_heap")]
    pub to: Option<Int>,
    /// The instructions to use: scalar, portable, avx2 or avx512 [default: the fastest here]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub kernel: Option<String>,
    /// Only the report will be read, so the values need not be kept.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub(crate) is_report_only: bool,
}

/// What [`Grundy`] finds.
pub struct Valued {
    pub(crate) values: Values,
    pub(crate) report: Report,
    rarity: Option<Rarity>,
}

impl Valued {
    /// The values from heap 0 to the last that was asked for, reached, or read by the period's proof.
    /// Those that did not fit in half the budget's memory are computed again as they are read.
    pub fn values(&self) -> impl Iterator<Item = u64> {
        self.values.first(length_to(Some(&self.report.computed)))
    }

    /// The least period, if one is proved.
    pub fn period(&self) -> Option<&Int> {
        self.report.proved().map(|(period, _)| period)
    }

    /// The heap from which the proved period holds.
    pub fn preperiod(&self) -> Option<&Int> {
        self.report.proved().map(|(_, preperiod)| preperiod)
    }
}

fn kernel(name: &str) -> Result<Path, Error> {
    let paths = Path::available();
    paths.iter().copied().find(|path| path.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let choices = Arg::OneOf(paths.iter().map(|path| path.name().to_owned()).collect());
        Error::bad_option("kernel", name, phrase!("hint-grundy-kernels", choices = choices))
    })
}

impl Grundy {
    /// The values. They render as a plot in SVG.
    ///
    /// # Errors
    /// The rules give heaps no Grundy values, or this processor has no such kernel.
    pub fn run(&self, budget: &Budget) -> Result<Answer<Valued>, Error> {
        self.run_by(budget, |values, goal, _| values.extend(goal, budget))
    }

    /// `extend` brings the values to a length or a period, or gives the limit that came first.
    fn run_by(
        &self,
        budget: &Budget,
        extend: impl FnOnce(&mut Values, usize, &mut Answer<()>) -> Result<Option<Limit>, Error>,
    ) -> Result<Answer<Valued>, Error> {
        let mut answer = self.begin(None)?;
        let to = check_last_heap(self.options.to.as_ref())?;
        let path = self.options.kernel.as_deref().map(kernel).transpose()?;
        let storing = if self.options.is_report_only { Storing::few } else { Storing::most };
        let mut values = Values::new(&self.rules, path, storing(budget), budget)?;
        if to.is_none() && !values.can_settle(budget) {
            self.note(&phrase!("grundy-open-ended"));
        }
        let limit = extend(&mut values, length_to(to), &mut answer)?;
        let report = values.report(to, limit).ok_or(limit.unwrap_or(Limit::Memory))?;
        let rarity = values.rarity(&report.computed);
        Ok(answer.with(report.limit, Valued { values, report, rarity }))
    }
}

json_object!(Valued, |valued| {
    "computed" => valued.report.computed,
    "proved" => valued.period().is_some(),
    "period" => valued.period(),
    "preperiod" => valued.preperiod(),
    "max" => valued.report.max,
    "max_at" => valued.report.max_at,
    "checksum" => valued.report.checksum.map(|checksum| checksum.to_string()),
    "aperiodic" => valued.report.repetition == Repetition::Never,
    "saltus" if valued.report.saltus.is_some() => valued.report.saltus,
    "mask" => valued.rarity.as_ref().map(|rarity| rarity.mask.bits),
    "mask_parity" => valued.rarity.as_ref().and_then(|rarity| rarity.mask.phase),
    "rare_heaps" => valued.rarity.as_ref().map(|rarity| rarity.rare.heaps),
    "last_rare" => valued.rarity.as_ref().and_then(|rarity| rarity.rare.last),
    "rare_values" => valued.rarity.as_ref().map(|rarity| &rarity.rare.values),
    "limit" => valued.report.limit,
});

impl Finished for Answer<Valued> {
    fn contents(&self, _: Format) -> Contents {
        Contents::Plot
    }

    fn grundy_values(&self) -> Option<&Valued> {
        Some(&self.found)
    }
}

impl Render for Answer<Valued> {
    const FORMATS: &[Format] = &[Format::Svg];

    fn print(&self, out: &mut Printer) -> io::Result<()> {
        self.print_rules(out)?;
        out.paragraphs(self.words.grundy(&self.values, &self.report, self.rarity.as_ref()))
    }

    fn write_file(&self, _: Format, out: &mut Printer, _: &Budget) -> Result<(), Error> {
        out.bytes(plot(&self.rules, &self.values, &self.report, &self.words))
    }
}
