//! Named numbers, as in `m=3`, and the family of games that ranges like `m=2..9` make of one text.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Rules;
use super::doubts::to_lets;
use super::lexer::split_at_dots;
use super::parser::{MAX_TEXT, let_name, typed_rules};
use super::syntax::{Expr, Name, Var};
use crate::error::Blame;
use crate::{Error, Int, did_you_mean, join, phrase};

/// The most games that the ranges may make together.
const MAX_GAMES: u64 = 1_000_000;
/// How many games [`Variants::first`] reads to find errors early.
const READ_AHEAD: u64 = 1000;
/// The most named numbers.
const MAX_NAMES: usize = 64;

/// One named number: `m=3`, or `m=2..9`.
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

/// A rule text and its named numbers. There is one game for each choice of values, and the games
/// are numbered with the last name changing fastest.
#[derive(Clone, Debug)]
pub(crate) struct Variants {
    text: String,
    lets: Vec<Let>,
    /// The text comes from a file that an earlier run wrote, so it keeps its literal meaning.
    is_stored: bool,
}

impl Let {
    fn parse(typed: &str, others: &[Let]) -> Result<Let, Error> {
        let refusal = || Error::bad_value("let", typed, "m=3");
        let (name, value) = typed.split_once('=').ok_or_else(refusal)?;
        let others: Vec<_> = others.iter().map(|other| (other.name, Expr::number(0))).collect();
        let name = let_name(name.trim(), &others)?;
        let number = |text: &str| text.trim().parse::<Int>().map_err(|_| refusal());
        let Some((low, high)) = split_at_dots(value) else {
            return Ok(Let { name, low: number(value)?, count: None });
        };
        let low = number(low)?;
        let high = number(high)?;
        if low > high {
            let error = Error::new(phrase!("error-falling-range", found = value));
            return Err(error.hint(did_you_mean(format!("{}={high}..{low}", name.word()))));
        }
        let count = (high - &low + 1).to_u64().unwrap_or(u64::MAX);
        Ok(Let { name, low, count: Some(count) })
    }
}

impl Variants {
    /// Each of `lets` is like `m=3` or `m=2..9`, or several such with commas.
    pub fn new(text: &str, lets: &[String]) -> Result<Variants, Error> {
        let mut variants = Variants { text: text.to_owned(), lets: Vec::new(), is_stored: false };
        for typed in lets {
            let is_list = typed.split(',').all(|part| part.contains('='));
            let parts = if is_list { typed.split(',').collect() } else { vec![typed.as_str()] };
            for one in parts {
                let read = Let::parse(one, &variants.lets);
                variants.lets.push(read.map_err(|error| error.in_field("let"))?);
                if variants.len() > MAX_GAMES || variants.lets.len() > MAX_NAMES {
                    let cause = phrase!("error-let-many", games = MAX_GAMES, names = MAX_NAMES);
                    return Err(Error::new(cause).in_field("let"));
                }
            }
        }
        Ok(variants)
    }

    /// Says whether the text is a stored one. Such a text is not refused for having two readings.
    pub fn stored(self, is_stored: bool) -> Variants {
        Variants { is_stored, ..self }
    }

    /// For a stored text that has one game: a text that means the same and is not refused for
    /// having two readings, and the named numbers that can still be given beside it.
    #[cfg(feature = "cli")]
    pub fn restated(&self) -> Result<(String, Vec<String>), Error> {
        let assignment = self.assignment(0);
        let text = Rules::restate_with(&self.text, to_lets(assignment.numbers())?)?;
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

    /// The number of games.
    pub fn len(&self) -> u64 {
        self.lets.iter().filter_map(|one| one.count).fold(1, u64::saturating_mul)
    }

    /// Whether some name was given a range, however short.
    pub fn vary(&self) -> bool {
        self.lets.iter().any(|one| one.count.is_some())
    }

    /// The values at an index below [`Self::len`].
    pub fn assignment(&self, mut index: u64) -> Assignment {
        let mut values = Vec::with_capacity(self.lets.len());
        for one in self.lets.iter().rev() {
            let count = one.count.unwrap_or(1);
            values.push((one.name, &one.low + Int::from(index % count)));
            index /= count;
        }
        values.reverse();
        Assignment(values)
    }

    /// The game at an index. An error says at which values it arose, if they vary.
    pub fn rules(&self, index: u64) -> Result<Rules, Error> {
        let assignment = self.assignment(index);
        let read = if self.is_stored { Rules::literal_with } else { Rules::parse_named };
        read(&self.text, to_lets(assignment.numbers())?).map_err(|error| {
            let error = error.in_field("rules");
            if self.vary() { assignment.blamed(error) } else { error }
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

    /// The first game. Many of the next games and the last one are read too, so that an error in
    /// the text shows before any answer is printed.
    pub fn first(&self) -> Result<Rules, Error> {
        let first = self.rules(0)?;
        // Together, the games read here are no longer than the longest text.
        let ahead = ((MAX_TEXT / (self.text.len() + 1)) as u64).clamp(1, READ_AHEAD);
        for index in 1..self.len().min(ahead) {
            self.rules(index)?;
        }
        if self.len() > ahead {
            self.rules(self.len() - 1)?;
        }
        Ok(first)
    }

    /// The rules with the names left in, to be printed or described but never played. `None` if the
    /// parser needs the value of some name, as in `moore m`.
    pub fn template(&self) -> Option<Rules> {
        let named = self.lets.iter().map(|one| (one.name, Expr::Var(Var::Let(one.name))));
        let lets: Vec<_> = named.collect();
        let (syntax, remarks) = typed_rules(&self.text, &lets).ok()?;
        Some(Rules::new(syntax, &remarks, lets))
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

    /// Puts these values before the cause of an error in the input.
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
