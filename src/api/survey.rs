//! The periods or the misère quotients of a whole family of octal games.

use std::time::Duration;

use serde::Serialize;

use super::json_object;
use super::quotient::Figures;
use crate::rules::heaps::check_last_heap;
use crate::solve::grundy::family::{Family, Member};
use crate::solve::grundy::{Report, Values, length_to};
use crate::solve::misere::Builder;
use crate::solve::octal::Game;
use crate::{Budget, Error, Int, Limit, Words, say};

/// Changes when the fields of a row do, so that old output is not resumed with new rows.
pub(crate) const VERSION: u32 = 1;
/// The usual time for each game in misère play, where a quotient can be infinite.
const MISERE_TIME: Duration = Duration::from_secs(5);

/// Each game that matches a pattern, studied in turn.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[non_exhaustive]
pub struct Survey {
    /// An octal code with ? for any digit, such as "0.???"
    #[cfg_attr(feature = "cli", arg(value_name = "PATTERN"))]
    pub pattern: String,
    /// Build each game's misère quotient, in place of its Grundy values
    #[cfg_attr(feature = "cli", arg(long, alias = "misère"))]
    pub misere: bool,
    /// The last heap to compute in each game [default: 100000, or 10000 in misère play]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", allow_negative_numbers = true, value_parser = crate::rules::heaps::parse_last_heap))]
    pub to: Option<Int>,
    /// Do only part I of N, counted from 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/N", allow_hyphen_values = true))]
    pub shard: Option<String>,
    /// The time for each game. Usually there is no limit, but 5 seconds in misère play.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub time_each: Option<Duration>,
}

/// The fields that begin a row of any kind of survey, and say what was asked.
#[derive(Serialize)]
pub(crate) struct Question {
    game: String,
    version: u32,
    pub play: &'static str,
    pub to: Int,
}

/// What was found about one game. It serialises as a line of `survey --json`.
#[derive(Serialize)]
pub struct Row {
    #[serde(flatten)]
    question: Question,
    #[serde(flatten)]
    found: Found,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Found {
    Normal(Report),
    Misere(LastQuotient),
}

struct LastQuotient(Figures, Option<Limit>);

json_object!(Report, |report| {
    "computed" => report.computed,
    "proved" => report.proved().is_some(),
    "period" => report.proved().map(|(period, _)| period),
    "preperiod" => report.proved().map(|(_, preperiod)| preperiod),
    "max" => report.max,
    "max_at" => report.max_at,
    "limit" => report.limit,
});

json_object!(LastQuotient, |LastQuotient(figures, limit)| {
    "heap" => figures.heap,
    "order" => figures.order,
    "p_size" => figures.p_size,
    "complete" => figures.complete,
    "period" => figures.period,
    "preperiod" => figures.preperiod,
    "limit" => limit,
});

impl Survey {
    /// The games of `pattern`, in normal play.
    pub fn new(pattern: &str) -> Survey {
        Survey { pattern: pattern.to_owned(), ..Survey::default() }
    }

    pub(crate) fn family(&self) -> Result<Family, Error> {
        check_last_heap(self.to.as_ref())?;
        Family::parse(&self.pattern, self.shard.as_deref().unwrap_or("1/1"))
    }

    pub(crate) fn question(&self, game: &str) -> Question {
        let (play, to) = if self.misere { ("misere", 10_000) } else { ("normal", 100_000) };
        let to = self.to.clone().unwrap_or(Int::small(to));
        Question { game: game.to_owned(), version: VERSION, play, to }
    }

    /// Hands `each` the rows in order, leaving out the first `done`. Each of the budget's threads
    /// studies one game at a time.
    ///
    /// # Errors
    /// The pattern or the shard cannot be read, `each` fails, or the budget ends before the games do.
    pub fn stream(
        &self,
        budget: &Budget,
        mut done: u64,
        mut each: impl FnMut(Row) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let family = self.family()?;
        let time = self.time_each.or(self.misere.then_some(MISERE_TIME)).unwrap_or(Duration::MAX);
        let study = |member: Member| {
            budget.check().ok()?;
            let row = self.study(&member, &budget.at_most(time).threads(1));
            // A row that the end of the whole run may have cut short is no finding.
            row.filter(|_| budget.check().is_ok())
        };
        family.run(done, budget, study, |row| {
            done += 1;
            each(row)
        })?;
        match done < family.len() {
            true => Err(budget.check().err().unwrap_or(Limit::Memory).into()),
            false => Ok(()),
        }
    }

    fn study(&self, member: &Member, budget: &Budget) -> Option<Row> {
        let (question, game) = (self.question(&member.name), Game::octal(&member.code));
        let found = if self.misere {
            let mut builder = Builder::new(game, budget);
            let limit = builder.extend(question.to.to_usize().unwrap_or(usize::MAX), budget).err();
            Found::Misere(LastQuotient(Figures::of(builder.quotient()), limit))
        } else {
            let mut values = Values::octal(game, None, budget);
            let limit = values.extend(length_to(Some(&question.to)), budget).ok()?;
            Found::Normal(values.report(None, limit)?)
        };
        Some(Row { question, found })
    }
}

impl Row {
    /// The game's code, with as many places as the pattern.
    pub fn game(&self) -> &str {
        &self.question.game
    }

    /// What was found, as a sentence to follow the code.
    pub fn text(&self, words: &Words) -> String {
        let (figures, limit) = match &self.found {
            Found::Normal(report) => return words.survey_row(report),
            Found::Misere(LastQuotient(figures, limit)) => (figures, limit),
        };
        let size =
            say!(words, "survey-misere-size", order = figures.order, losing = figures.p_size);
        let last = figures.heap;
        match (figures.period.zip(figures.preperiod), limit) {
            (Some((period, from)), _) => {
                say!(words, "survey-misere-whole", size = size, period = period, from = from)
            }
            (_, None) => say!(words, "survey-misere-partial", size = size, last = last),
            (_, Some(Limit::Time)) => {
                say!(words, "survey-misere-no-time", size = size, last = last)
            }
            (_, Some(_)) => say!(words, "survey-misere-no-memory", size = size, last = last),
        }
    }
}
