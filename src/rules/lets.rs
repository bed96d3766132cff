//! Named numbers, as in `m=3`, and the family of games that ranges like `m=2..9` make of one text.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Rules;
use super::doubts::named;
use super::parser::{MAX_TEXT, let_name, typed_rules};
use super::syntax::{Expr, Name, Var};
use crate::error::Blame;
use crate::{Error, Int, did_you_mean, join, phrase};

const MOST_GAMES: u64 = 1_000_000;
const READ_AHEAD: u64 = 1000;
const MOST_NAMES: usize = 64;

#[derive(Clone, Debug)]
struct Let {
    name: Name,
    low: Int,
    /// How many values it has, if it was given as a range.
    count: Option<u64>,
}

/// A value for each name. It prints as `m = 2, p = 5`, and serialises as an object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assignment(Vec<(Name, Int)>);

/// A rule text and its named numbers: one game for each choice of values, the last name fastest.
#[derive(Clone, Debug)]
pub(crate) struct Variants {
    text: String,
    lets: Vec<Let>,
    /// The text comes from a file that a release wrote, so it keeps its literal meaning.
    is_stored: bool,
}

impl Let {
    fn parse(typed: &str, others: &[Let]) -> Result<Let, Error> {
        let refusal = || Error::unlike("let", typed, "m=3");
        let (name, value) = typed.split_once('=').ok_or_else(refusal)?;
        let others: Vec<_> = others.iter().map(|other| (other.name, Expr::number(0))).collect();
        let name = let_name(name.trim(), &others)?;
        let number = |text: &str| text.trim().parse::<Int>().map_err(|_| refusal());
        let Some((low, high)) =
            ["...", "..=", "..", "…"].iter().find_map(|dots| value.split_once(dots))
        else {
            return Ok(Let { name, low: number(value)?, count: None });
        };
        let low = number(low)?;
        let high = number(high)?;
        if low > high {
            let error = Error::new(phrase!("error-falling-range", found = value));
            return Err(error.hint(did_you_mean(format!("{}={high}..{low}", name.word()))));
        }
        Ok(Let { name, count: Some((high - &low + 1).to_u64().unwrap_or(u64::MAX)), low })
    }
}

impl Variants {
    /// Each of `lets` is like `m=3` or `m=2..9`, or several such with commas.
    pub fn new(text: &str, lets: &[String]) -> Result<Variants, Error> {
        let mut variants = Variants { text: text.to_owned(), lets: Vec::new(), is_stored: false };
        for typed in lets {
            let is_list = typed.split(',').all(|part| part.contains('='));
            for one in typed.splitn(if is_list { usize::MAX } else { 1 }, ',') {
                let read = Let::parse(one, &variants.lets);
                variants.lets.push(read.map_err(|error| error.in_field("let"))?);
                if variants.len() > MOST_GAMES || variants.lets.len() > MOST_NAMES {
                    let cause = phrase!("error-let-many", games = MOST_GAMES, names = MOST_NAMES);
                    return Err(Error::new(cause).in_field("let"));
                }
            }
        }
        Ok(variants)
    }

    /// The same games. A text that `is_stored` is not refused for having two readings.
    pub fn stored(self, is_stored: bool) -> Variants {
        Variants { is_stored, ..self }
    }

    /// For the one game of a stored text: a text that means the same and is accepted today, and the
    /// named numbers that may be given beside it.
    #[cfg(feature = "cli")]
    pub fn restated(&self) -> Result<(String, Vec<String>), Error> {
        let assignment = self.assignment(0);
        let text = Rules::restate_with(&self.text, named(assignment.numbers())?)?;
        // A number's name may be one that the new text needs for something else, such as `k`.
        let meant = Rules::parse(&text).ok();
        let mut kept = Vec::new();
        for (name, value) in assignment.numbers() {
            let with_it = Rules::parse_with(&text, [(name, value.clone())]).ok();
            if text == self.text || with_it == meant {
                kept.push(format!("{name}={value}"));
            }
        }
        Ok((text, kept))
    }

    pub fn len(&self) -> u64 {
        self.lets.iter().filter_map(|one| one.count).fold(1, u64::saturating_mul)
    }

    /// Whether some name was given a range, however short.
    pub fn vary(&self) -> bool {
        self.lets.iter().any(|one| one.count.is_some())
    }

    /// The values at an index below [`Self::len`].
    pub fn assignment(&self, mut index: u64) -> Assignment {
        let mut values: Vec<_> = self
            .lets
            .iter()
            .rev()
            .map(|one| {
                let count = one.count.unwrap_or(1);
                let step = index % count;
                index /= count;
                (one.name, &one.low + Int::from(step))
            })
            .collect();
        values.reverse();
        Assignment(values)
    }

    /// The game at an index. An error says at which values it arose, if they vary.
    pub fn rules(&self, index: u64) -> Result<Rules, Error> {
        let assignment = self.assignment(index);
        let read = if self.is_stored { Rules::literal_with } else { Rules::parse_named };
        read(&self.text, named(assignment.numbers())?).map_err(|error| {
            if self.vary() {
                assignment.blamed(error.in_field("rules"))
            } else {
                error.in_field("rules")
            }
        })
    }

    /// The one game, for a question that takes no ranges.
    pub fn only(&self) -> Result<Rules, Error> {
        if self.vary() {
            Err(Error::new(phrase!("error-let-range")).in_field("let"))
        } else {
            self.rules(0)
        }
    }

    /// The first game. Many more and the last are read too, so that a fault shows before any answer.
    pub fn first(&self) -> Result<Rules, Error> {
        let first = self.rules(0)?;
        let ahead = READ_AHEAD.min((MAX_TEXT / (self.text.len() + 1)) as u64).max(1);
        let mut others = (1..self.len().min(ahead)).chain((ahead..self.len()).next_back());
        others.try_for_each(|index| self.rules(index).map(drop)).map(|()| first)
    }

    /// The rules with the names left in, to be printed and said. `None` where a name stands for
    /// something that must be known, as in `moore m`.
    pub fn template(&self) -> Option<Rules> {
        let named = self.lets.iter().map(|one| (one.name, Expr::Var(Var::Let(one.name))));
        let lets: Vec<_> = named.collect();
        let (syntax, remarks) = typed_rules(&self.text, &lets).ok()?;
        Some(Rules::new(syntax, remarks.warnings, lets, remarks.pieces))
    }
}

impl Assignment {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn numbers(&self) -> impl Iterator<Item = (&str, Int)> {
        self.0.iter().map(|(name, value)| (name.word(), value.clone()))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.word())
    }

    pub fn values(&self) -> impl Iterator<Item = &Int> {
        self.0.iter().map(|(_, value)| value)
    }

    /// The error, with these values before its cause.
    pub fn blamed(&self, mut error: Error) -> Error {
        if error.0.blame == Blame::Input && !self.is_empty() {
            let cause = error.0.cause.clone();
            error.0.cause = phrase!("error-with-values", values = self.to_string(), cause = cause);
        }
        error
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.0.iter().map(|(name, value)| format!("{} = {value}", name.word()));
        f.write_str(&join(pairs, ", "))
    }
}

impl Serialize for Assignment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.names().zip(self.values()))
    }
}
