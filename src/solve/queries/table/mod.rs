//! Many start positions at once: their rows, counts and pattern.

mod bits;
mod chart;
mod count;
mod histogram;
pub(crate) mod pattern;
mod selection;
mod shortcut;
mod starts;
mod visit;

use std::borrow::Cow;

use serde::Serialize;

pub(crate) use self::chart::{Chart, HeapAxis, chart};
pub(crate) use self::pattern::Pattern;
pub(crate) use self::shortcut::{Shortcut, shortcut};
pub use self::starts::Starts;
pub(crate) use self::visit::{table, visit};
use crate::error::use_one_of;
use crate::rules::condition::Condition;
use crate::solve::Gaps;
use crate::solve::answer::{Class, Outcome, Value};
use crate::{Error, Int, Limit, Position};

/// Which rows to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// The rows with this outcome.
    Outcome(Outcome),
    /// The rows of this class.
    Class(Class),
    /// The rows with a move that lets the opponent win at once.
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
        if let Some(outcome) = Outcome::ALL.into_iter().find(|outcome| outcome.word() == text) {
            return Ok(Filter::Outcome(outcome));
        }
        if let Some(number) = text.strip_prefix(['w', 'l'])
            && let Ok(moves) = number.parse()
        {
            return Ok(Filter::Class(Class { wins: text.starts_with('w'), moves }));
        }
        if text == "blunder" {
            return Ok(Filter::Blunder);
        }
        let hint = use_one_of(["win", "loss", "draw", "unknown", "blunder", "W2", "L1"]);
        Err(Error::bad_option("only", typed, hint))
    }
}

impl Filter {
    /// Whether the filter needs more than the outcome.
    pub(crate) fn needs_length(self) -> bool {
        !matches!(self, Filter::Outcome(_))
    }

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
    pub margin: bool,
    /// The length is asked for by name, and so is worth a search of its own.
    pub insists_on_length: bool,
    /// Likewise the Grundy value.
    pub insists_on_grundy: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct TableQuestion {
    pub starts: Starts,
    /// A row is kept if it passes any of these, or if there are none.
    pub only: Vec<Filter>,
    /// `None` if only the counts are wanted.
    pub rows: Option<Needs>,
    /// Only the starts at which this condition holds exist.
    pub within: Option<Condition>,
    /// An expression to add up over the rows that are kept.
    pub sum: Option<Condition>,
}

impl TableQuestion {
    /// Every start, with its outcome alone.
    pub fn outcomes(starts: &Starts) -> TableQuestion {
        let starts = starts.clone();
        let rows = Some(Needs::default());
        TableQuestion { starts, only: Vec::new(), rows, within: None, sum: None }
    }

    fn filters_by_length(&self) -> bool {
        self.only.iter().any(|filter| filter.needs_length())
    }

    /// Whether all that is asked is how many starts have each outcome.
    fn is_plain_count(&self) -> bool {
        self.rows.is_none()
            && self.within.is_none()
            && self.sum.is_none()
            && !self.filters_by_length()
    }

    fn keeps(&self, value: Value, blunder: Option<bool>) -> bool {
        self.only.is_empty() || self.only.iter().any(|filter| filter.keeps(value, blunder))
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
    /// By how many points the mover finishes ahead.
    pub margin: Option<Int>,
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
    /// How many starts have this outcome.
    pub fn of(&self, outcome: Outcome) -> &Int {
        match outcome {
            Outcome::Win => &self.win,
            Outcome::Loss => &self.loss,
            Outcome::Draw => &self.draw,
            Outcome::Unknown => &self.unknown,
        }
    }
}

/// The sum of an expression over a table's rows.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Total {
    Known(Int),
    /// Some row is unknown, or makes the expression undefined.
    Unknown,
}

impl Total {
    pub fn known(&self) -> Option<&Int> {
        match self {
            Total::Known(sum) => Some(sum),
            Total::Unknown => None,
        }
    }
}

impl From<Option<Int>> for Total {
    fn from(sum: Option<Int>) -> Total {
        sum.map_or(Total::Unknown, Total::Known)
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
    /// `None` if no sum was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sum: Option<Total>,
    #[serde(skip)]
    pub(crate) gaps: Gaps,
    /// What stopped the work, if some start is unknown or was not reached.
    pub limit: Option<Limit>,
}

impl Summary {
    /// For a question that filters by outcome alone, and asks for no sum.
    fn of_counts(counts: Counts, question: &TableQuestion, pattern: Option<Pattern>) -> Summary {
        let asked =
            Outcome::ALL.into_iter().filter(|&outcome| question.keeps(Value::bare(outcome), None));
        let matched = asked.fold(Int::ZERO, |sum, outcome| sum + counts.of(outcome));
        Summary { counts, matched, pattern, sum: None, gaps: Gaps::default(), limit: None }
    }

    /// What several tables come to together. `unseen` more starts were not reached.
    pub(crate) fn of_all<'a>(tables: impl Iterator<Item = &'a Summary>, unseen: Int) -> Summary {
        let counts = Counts { unknown: unseen, ..Counts::default() };
        let mut all = Summary {
            counts,
            matched: Int::ZERO,
            pattern: None,
            sum: None,
            gaps: Gaps::default(),
            limit: None,
        };
        for Summary { counts, matched, sum, .. } in tables {
            all.counts.win += &counts.win;
            all.counts.loss += &counts.loss;
            all.counts.draw += &counts.draw;
            all.counts.unknown += &counts.unknown;
            all.matched += matched;
            let so_far = all.sum.unwrap_or(Total::Known(Int::ZERO));
            all.sum = sum.as_ref().map(|sum| match (so_far, sum) {
                (Total::Known(so_far), Total::Known(sum)) => Total::Known(so_far + sum),
                _ => Total::Unknown,
            });
        }
        all
    }

    /// The sum that was asked for. `None` if some row is unknown, or makes the expression undefined.
    pub fn sum(&self) -> Option<&Int> {
        self.sum.as_ref()?.known()
    }
}
