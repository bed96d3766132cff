//! What the solver says about a position.

use std::cmp::Ordering;
use std::fmt;

use serde::Serialize;

use crate::rules::Verdict;
use crate::{Int, Limit, Move, Phrase};

/// The result of best play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The mover can force a win.
    Win,
    /// The opponent can force a win.
    Loss,
    /// Neither can: play ends in a draw, or goes on for ever.
    Draw,
    /// A limit was reached before any of these was proved.
    Unknown,
}

impl Outcome {
    pub(crate) const ALL: [Outcome; 4] =
        [Outcome::Win, Outcome::Loss, Outcome::Draw, Outcome::Unknown];

    pub(crate) fn word(self) -> &'static str {
        ["win", "loss", "draw", "unknown"][self as usize]
    }

    /// The same result, for the other player.
    pub(crate) fn flipped(self) -> Outcome {
        match self {
            Outcome::Win => Outcome::Loss,
            Outcome::Loss => Outcome::Win,
            other => other,
        }
    }

    /// The result for the player to move, once the game has ended with `verdict` on the other.
    pub(crate) fn after(verdict: Verdict) -> Outcome {
        match verdict {
            Verdict::Win => Outcome::Loss,
            Verdict::Lose => Outcome::Win,
            Verdict::Draw => Outcome::Draw,
            Verdict::ByPoints => Outcome::Unknown,
        }
    }

    /// The result for a player who finishes so many points ahead.
    pub(crate) fn of_margin(margin: &Int) -> Outcome {
        match margin.cmp(&Int::ZERO) {
            Ordering::Greater => Outcome::Win,
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Loss,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// What proved an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The XOR of the heaps' Grundy values.
    Grundy,
    /// Bouton's and Ferguson's rule for a fixed take set when the last move loses.
    MisereSubtraction,
    /// The same rule for heaps that can split, below the first wild one.
    Tame,
    /// The product of the heaps' elements in a misère quotient.
    Quotient,
    /// A sieve of one heap's losing sizes.
    Sieve,
    /// Wythoff's golden-ratio pairs.
    Wythoff,
    /// The heap as a sum of Fibonacci numbers.
    Fibonacci,
    /// Moore's binary columns.
    Moore,
    /// The XOR of every other step.
    Staircase,
    /// The ratio of two heaps, against the golden ratio.
    Euclid,
    /// Working back from the ends of the game.
    Search,
    /// One large heap's outcomes as stretches that repeat, each proved from the earlier ones.
    Stretches,
    /// An automaton that reads the heaps' digits, proved to obey the rules at every size.
    Automaton,
    /// An automaton that reads the heaps one by one, proved to obey the rules for any number of them.
    HeapAutomaton,
    /// Two linear games, one with fewer moves and one with more, that have the same outcomes.
    Sandwich,
    /// A look at each opening move, and a theorem for the game that follows the opening.
    Opening,
    /// Any other theorem, by its name in JSON.
    Theorem(&'static str),
}

impl Method {
    /// Its name in JSON and in the trace.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Method::Grundy => "grundy",
            Method::MisereSubtraction => "misere-subtraction",
            Method::Tame => "tame",
            Method::Quotient => "quotient",
            Method::Sieve => "sieve",
            Method::Wythoff => "wythoff",
            Method::Fibonacci => "fibonacci",
            Method::Moore => "moore",
            Method::Staircase => "staircase",
            Method::Euclid => "euclid",
            Method::Search => "search",
            Method::Stretches => "stretches",
            Method::Automaton => "automaton",
            Method::HeapAutomaton => "heap-automaton",
            Method::Sandwich => "sandwich",
            Method::Opening => "opening",
            Method::Theorem(name) => name,
        }
    }
}

impl Serialize for Method {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

/// An outcome, with the length of best play where that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// The result for the player to move.
    pub outcome: Outcome,
    /// Moves until the end, when the winner hurries and the loser delays.
    pub plies: Option<u64>,
}

impl Value {
    pub(crate) const UNKNOWN: Value = Value::bare(Outcome::Unknown);

    pub(crate) const fn bare(outcome: Outcome) -> Value {
        Value { outcome, plies: None }
    }

    /// Whether nothing more is to be learnt by searching.
    pub(crate) fn is_exact(self) -> bool {
        self.plies.is_some() || self.outcome == Outcome::Draw
    }

    /// Whether someone is proved to win, but not how soon.
    pub(crate) fn lacks_length(self) -> bool {
        matches!(self.outcome, Outcome::Win | Outcome::Loss) && self.plies.is_none()
    }

    /// The length as exams count it, where that is known.
    pub fn class(self) -> Option<Class> {
        let wins = self.outcome == Outcome::Win;
        let plies = self.plies?;
        Some(Class { wins, moves: (plies + u64::from(wins)) / 2 })
    }
}

/// `W2`: the mover wins with two moves of their own, and no fewer. `L2`: the opponent does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class {
    /// The mover is the winner.
    pub wins: bool,
    /// How many moves the winner makes.
    pub moves: u64,
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.wins { 'W' } else { 'L' }, self.moves)
    }
}

impl Serialize for Class {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The answer for one position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The result for the player to move.
    pub outcome: Outcome,
    /// Moves until the end, when the winner hurries and the loser delays. `None` for a draw, and
    /// where it would take much longer to find than the outcome did.
    pub plies: Option<u64>,
    /// The Grundy value, where normal play of a sum gives one.
    pub grundy: Option<Int>,
    /// Where points alone decide: by how many the mover finishes ahead, when both play for the largest
    /// lead. Under `fewest points wins`, ahead means fewer.
    pub margin: Option<Int>,
    /// What proved the outcome.
    pub method: Option<Method>,
    /// The same in words.
    pub(crate) proof: Option<Phrase>,
    /// Fastest first, where lengths are known. Those that leave the same position up to order
    /// come once.
    pub winning_moves: Vec<Move>,
    /// The list was cut short, or is not proved complete.
    pub more_moves: bool,
    /// The moves that keep the margin, if there is one.
    pub best_moves: Vec<Move>,
    /// That list was cut short, or is not proved complete.
    pub more_best_moves: bool,
    /// What stopped the work, if the outcome is unknown.
    pub limit: Option<Limit>,
}

impl Solution {
    /// Cuts the lists of moves to `most`.
    pub(crate) fn keep_moves(&mut self, most: usize) {
        self.more_moves |= self.winning_moves.len() > most;
        self.winning_moves.truncate(most);
        self.more_best_moves |= self.best_moves.len() > most;
        self.best_moves.truncate(most);
    }

    pub(crate) fn value(&self) -> Value {
        Value { outcome: self.outcome, plies: self.plies }
    }
}
