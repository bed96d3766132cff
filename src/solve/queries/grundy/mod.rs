//! The Grundy values of heaps 0, 1, 2 and so on, for any game of independent heaps.

pub(crate) mod checkpoint;
mod checksum;
pub(crate) mod family;
mod formula;
mod report;
mod run;
mod tabulated;
mod window;

use self::formula::Formula;
pub(crate) use self::report::{Rarity, Repetition, Report};
pub(crate) use self::run::{OctalRun, Storing};
use self::tabulated::Tabulated;
use crate::rules::Kind;
use crate::solve::methods::octal::{Game, Path};
use crate::solve::nimber::NoValue;
use crate::solve::reason::Law;
use crate::solve::saltus::Saltus;
use crate::{Budget, Error, Int, Limit, Rules, phrase};

/// The most values that [`Values::settled`] lists.
const LONGEST_SETTLED: usize = 1 << 22;

/// Where the values come from.
enum Source {
    Octal(Box<OctalRun>),
    Tabulated(Box<Tabulated>),
    Formula(Formula),
}

/// A game's values, as far as they are known.
pub(crate) struct Values {
    source: Source,
    /// The most that a move takes, if there is a most.
    last_place: Option<Int>,
    /// The most heaps that a move leaves, counted as at least two.
    most_parts: i64,
}

impl Values {
    pub fn new(
        rules: &Rules,
        path: Option<Path>,
        storing: Storing,
        budget: &Budget,
    ) -> Result<Values, Error> {
        let meaning = rules.meaning();
        let not_a_sum =
            || Error::new(phrase!("error-grundy-not-sum")).hint(phrase!("hint-grundy-fields"));
        if meaning.is_scored {
            return Err(Error::new(NoValue::Scored.phrase()).hint(phrase!("hint-grundy-table")));
        }
        if meaning.kind == Kind::SumOfDifferentGames {
            let error = Error::new(phrase!("error-grundy-mixed"));
            return Err(error.hint(phrase!("hint-grundy-fields")));
        }
        if !meaning.kind.is_sum() {
            return Err(not_a_sum());
        }
        if meaning.misere {
            let error = Error::new(phrase!("error-grundy-misere"));
            return Err(error.hint(phrase!("hint-grundy-quotient")));
        }
        if let Some(game) = Game::of(rules) {
            return Ok(Values::octal(game, path, storing, budget));
        }
        let mut tabulated = Tabulated::new(rules, budget).ok_or_else(not_a_sum)?;
        let source = match tabulated.law(budget) {
            Law::Steps { width, cycle } => Source::Formula(Formula::Steps { width, cycle }),
            Law::Lasker => Source::Formula(Formula::Lasker),
            _ => Source::Tabulated(Box::new(tabulated)),
        };
        let last_place = match &meaning.kind {
            Kind::Subtraction(set) => set.bound(),
            Kind::Hexadecimal(code) => Some((code.0.len() - 1).into()),
            _ => None,
        };
        let most_parts = if matches!(meaning.kind, Kind::Hexadecimal(_)) { 3 } else { 2 };
        Ok(Values { source, last_place, most_parts })
    }

    pub fn octal(game: Game, path: Option<Path>, storing: Storing, budget: &Budget) -> Values {
        let last_place = game.can_prove_period().then(|| game.last_place().into());
        Values {
            source: Source::Octal(Box::new(OctalRun::new(game, path, storing, budget))),
            last_place,
            most_parts: 2,
        }
    }

    /// The game's saltus, with the values that fill its span, if that is proved within the `budget`. A
    /// period counts as a saltus that rises by 0.
    pub fn settled(rules: &Rules, budget: &Budget) -> Option<(Saltus, Vec<u32>)> {
        let mut values = Values::new(rules, None, Storing::few(budget), budget).ok()?;
        if !values.can_settle(budget) || values.extend(usize::MAX, budget).ok()?.is_some() {
            return None;
        }
        let report = values.report(None, None)?;
        let saltus = match report.proved() {
            Some((period, from)) => Saltus {
                period: period.to_usize()?,
                rise: 0,
                from: from.to_usize()?,
                broken_at: None,
                proved: true,
            },
            None => report.saltus.filter(|saltus| saltus.proved)?,
        };
        let span =
            saltus.from.checked_add(saltus.period).filter(|&span| span <= LONGEST_SETTLED)?;
        let first = values.first(span).map(|value| value.try_into().ok());
        Some((saltus, first.collect::<Option<_>>()?))
    }

    /// Whether some theorem could settle the period, so that a run with no last heap may end.
    pub fn can_settle(&mut self, budget: &Budget) -> bool {
        if self.last_place.is_some() {
            return true;
        }
        match &mut self.source {
            Source::Tabulated(tabulated) => tabulated.may_settle(budget),
            Source::Formula(_) => true,
            Source::Octal(_) => false,
        }
    }

    /// The values of an octal game or of Grundy's game.
    pub fn run(&mut self) -> Option<&mut OctalRun> {
        match &mut self.source {
            Source::Octal(run) => Some(run),
            _ => None,
        }
    }

    /// How many values are stored. A formula needs none.
    pub fn held(&self) -> usize {
        match &self.source {
            Source::Octal(run) => run.stored.len(),
            Source::Tabulated(tabulated) => tabulated.values.len(),
            Source::Formula(_) => 0,
        }
    }

    /// How many values a plot may read: those that a run stores before its window begins. A run
    /// that resumed from a window's checkpoint computes them again.
    pub fn at_hand(&self) -> usize {
        if let Source::Octal(run) = &self.source { run.at_hand() } else { self.held() }
    }

    /// How many values have been computed. A run with a window no longer stores most of them.
    fn seen(&self) -> usize {
        if let Source::Octal(run) = &self.source { run.len() } else { self.held() }
    }

    /// Computes until `length` values are known or a period is proved, or gives the limit that came
    /// first. It fails at a heap from which play is not proved to end.
    pub fn extend(&mut self, length: usize, budget: &Budget) -> Result<Option<Limit>, Error> {
        match &mut self.source {
            Source::Octal(run) => Ok(run.extend(length, budget).err()),
            Source::Tabulated(tabulated) => {
                let limit = Error::unless_limit(tabulated.extend(length, budget))?;
                if let Some(saltus) = tabulated.proved_saltus {
                    let first = tabulated.values[..saltus.span()].to_vec();
                    self.source = Source::Formula(Formula::Rising { saltus, first });
                }
                Ok(limit)
            }
            Source::Formula(_) => Ok(None),
        }
    }

    /// The values of the first `length` heaps, which must be known. Values that are not stored are
    /// computed again.
    pub fn first(&self, length: usize) -> Box<dyn Iterator<Item = u64> + '_> {
        match &self.source {
            Source::Octal(run) => Box::new(run.first(length).map(u64::from)),
            Source::Tabulated(tabulated) => Box::new((0..length).map(|heap| {
                let index = tabulated.period.map_or(heap, |period| period.fold_usize(heap));
                tabulated.values[index].into()
            })),
            Source::Formula(formula) => Box::new(
                (0..length).map(|heap| formula.value(&heap.into()).to_u64().unwrap_or(u64::MAX)),
            ),
        }
    }
}

/// How many values reach to heap `to`, or as many as can be if there is no last heap.
pub(crate) fn length_to(to: Option<&Int>) -> usize {
    to.and_then(Int::to_usize).map_or(usize::MAX, |to| to.saturating_add(1))
}
