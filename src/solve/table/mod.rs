//! Many start positions at once: their rows, counts and pattern.

mod chart;
mod check;
mod count;
mod histogram;
pub(crate) mod pattern;
mod starts;

use std::borrow::Cow;

use serde::Serialize;

pub(crate) use self::chart::{Axis, Chart};
pub use self::check::{Checked, Counterexample};
pub(crate) use self::pattern::Pattern;
pub use self::starts::Starts;
use super::answer::{Class, Outcome, Value};
use super::{Effort, Route, Solver};
use crate::error::use_one_of;
use crate::rules::Number;
use crate::{Error, Int, Limit, Position};

/// Which rows to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// Those with this outcome.
    Outcome(Outcome),
    /// Those of this class.
    Class(Class),
    /// Those with a move that lets the opponent win at once.
    Blunder,
}

impl From<Outcome> for Filter {
    fn from(outcome: Outcome) -> Filter {
        Filter::Outcome(outcome)
    }
}

impl std::str::FromStr for Filter {
    type Err = Error;

    /// Reads `loss`, `blunder` or a class such as `W2`.
    fn from_str(typed: &str) -> Result<Filter, Error> {
        let text = typed.trim().to_lowercase();
        let outcome = Outcome::ALL.into_iter().find(|outcome| outcome.word() == text);
        let class = || {
            let moves = text.strip_prefix(['w', 'l'])?.parse().ok()?;
            Some(Filter::Class(Class { wins: text.starts_with('w'), moves }))
        };
        let blunder = (text == "blunder").then_some(Filter::Blunder);
        let hint = || use_one_of(["win", "loss", "draw", "unknown", "blunder", "W2", "L1"]);
        let found = outcome.map(Filter::Outcome).or_else(class).or(blunder);
        found.ok_or_else(|| Error::bad_option("only", typed, hint()))
    }
}

impl Filter {
    pub(crate) fn keeps(self, value: Value, blunder: Option<bool>) -> bool {
        match self {
            Filter::Outcome(outcome) => value.outcome == outcome,
            Filter::Class(class) => value.class() == Some(class),
            Filter::Blunder => blunder == Some(true),
        }
    }
}

/// What to work out for a row, beside its outcome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Needs {
    pub plies: bool,
    pub blunder: bool,
    pub grundy: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct TableQuestion {
    pub starts: Starts,
    /// A row is kept if it passes any of these, or if there are none.
    pub only: Vec<Filter>,
    /// `None` if only the counts are wanted.
    pub rows: Option<Needs>,
}

impl TableQuestion {
    /// Every start, with its outcome alone.
    fn outcomes(starts: &Starts) -> TableQuestion {
        TableQuestion { starts: starts.clone(), only: Vec::new(), rows: Some(Needs::default()) }
    }
}

/// One start. What was not asked for, or is not known, is `None`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row<'a> {
    /// It is borrowed while rows stream.
    pub position: Cow<'a, Position>,
    /// Who wins, and how fast.
    pub value: Value,
    /// Whether some move lets the opponent win at once.
    pub blunder: Option<bool>,
    /// The Grundy value.
    pub grundy: Option<Int>,
}

/// How many starts have each outcome, whatever the filters keep.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    win: Int,
    loss: Int,
    draw: Int,
    unknown: Int,
}

impl Counts {
    /// How many have this one.
    pub fn of(&self, outcome: Outcome) -> &Int {
        [&self.win, &self.loss, &self.draw, &self.unknown][outcome as usize]
    }
}

/// What all the starts of a table come to.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// By outcome.
    pub counts: Counts,
    /// How many starts pass the filters. One that is unknown passes only if that is asked for.
    pub matched: Int,
    pub(crate) pattern: Option<Pattern>,
    /// What stopped the work, if some start is unknown or was not reached.
    pub limit: Option<Limit>,
}

/// A pattern is looked for in at most this many rows, the last ones.
const MOST_OBSERVED: usize = 1 << 22;
/// Up to this many starts, counting them one by one also shows a pattern, and is quick.
const FEW_STARTS: i64 = 1 << 12;

impl Solver {
    /// Hands `keep` each row that passes the filters, in order, until it fails or a limit is
    /// reached. Starts that were not reached count as unknown.
    pub(crate) fn table<E>(
        &mut self,
        question: &TableQuestion,
        mut keep: impl FnMut(&Row) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let TableQuestion { starts, only, rows } = question;
        let total = starts.count(&self.budget);
        let by_outcome = only.iter().all(|filter| matches!(filter, Filter::Outcome(_)));
        let is_asked = |outcome| only.is_empty() || only.contains(&Filter::Outcome(outcome));
        if rows.is_none()
            && by_outcome
            && let Ok(total) = &total
            && *total > FEW_STARTS
            && let Some(loss) = self.count_losses(starts)
        {
            let counts = Counts { win: total - &loss, loss, ..Counts::default() };
            let asked = Outcome::ALL.into_iter().filter(|&outcome| is_asked(outcome));
            let matched = asked.fold(Int::ZERO, |sum, outcome| sum + counts.of(outcome));
            let pattern = self.proved_pattern(starts);
            return Ok(Summary { counts, matched, pattern, limit: None });
        }

        let needs = rows.unwrap_or_default();
        let mut has_searched = self.prepare_starts(starts, &starts.highest());
        let mut meter = self.budget.with_grace().meter();
        let (mut tally, mut matched, mut observed) = ([0u64; 4], 0u64, Vec::new());
        let observes = starts.varying().len() == 1;
        let mut stopped = None;
        let mut cursor = starts.cursor();
        while let Some(position) = cursor.advance() {
            if let Err(limit) = meter.spend(position.heaps.iter().map(Number::weight).sum()) {
                stopped = Some(limit);
                break;
            }
            let route = self.route(position, false);
            // A theorem may cover the highest start but not this one.
            if matches!(route, Route::Search) && !has_searched {
                has_searched = self.prepare_starts(starts, position);
                meter = self.budget.with_grace().meter();
            }
            let mut value = match &route {
                Route::Theory(_, judgement) => Value::bare(judgement.outcome),
                Route::Search => self.search.known(position),
                Route::Stopped => Value::UNKNOWN,
            };
            tally[value.outcome as usize] += 1;
            if observes {
                if observed.len() == 2 * MOST_OBSERVED {
                    observed.drain(..MOST_OBSERVED);
                }
                observed.push(value.outcome);
            }
            let is_kept = is_asked(value.outcome);
            if !is_kept && by_outcome {
                continue;
            }
            if matches!(route, Route::Theory(..)) && (needs.plies || needs.blunder || !by_outcome) {
                value = self.value_by(&route, position, Effort::Aside);
            }
            let is_kept = is_kept || only.iter().any(|filter| filter.keeps(value, None));
            let asks_blunder = is_kept && needs.blunder || only.contains(&Filter::Blunder);
            let blunder = asks_blunder.then(|| self.has_blunder(position, value)).flatten();
            if is_kept || blunder == Some(true) {
                matched += u64::from(value.outcome != Outcome::Unknown);
                let is_valued = needs.grundy && value != Value::UNKNOWN;
                let grundy = if is_valued { self.grundy(position) } else { None };
                let row = Row { position: Cow::Borrowed(position), value, blunder, grundy };
                rows.map_or(Ok(()), |_| keep(&row))?;
            }
        }
        let [win, loss, draw, unknown] = tally.map(Int::from);
        let unknown = total.map_or(unknown, |total| total - &win - &loss - &draw);
        let pattern = self.proved_pattern(starts).or_else(|| {
            Pattern::observed(&observed, &starts.ranges[*starts.varying().first()?].high)
                .filter(|_| stopped.is_none() && !starts.sorted)
        });
        let limit = stopped.or_else(|| (unknown > 0).then(|| self.limit()));
        let asks_unknown = only.contains(&Filter::Outcome(Outcome::Unknown));
        Ok(Summary {
            matched: if asks_unknown { &unknown + Int::from(matched) } else { matched.into() },
            counts: Counts { win, loss, draw, unknown },
            pattern,
            limit,
        })
    }

    /// Does the work that the starts share: one table of values, or, if `sample` is left to search,
    /// one search. Returns whether it searched.
    fn prepare_starts(&mut self, starts: &Starts, sample: &Position) -> bool {
        // Some time is kept for reading the rows out.
        let whole = self.budget.clone();
        self.budget = whole.part(0.9);
        let searches = self.needs_search(sample);
        if searches {
            let each_start = |visit: &mut dyn FnMut(&Position) -> Result<(), Limit>| {
                let (mut cursor, mut meter) = (starts.cursor(), whole.part(0.9).meter());
                while let Some(position) = cursor.advance() {
                    meter.spend(position.heaps.iter().map(Number::weight).sum())?;
                    visit(position)?;
                }
                Ok(())
            };
            self.prepare(&each_start, Effort::Full);
        }
        self.budget = whole;
        searches
    }
}
