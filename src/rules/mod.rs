//! Text → checked rules; positions; legal moves.

pub(crate) mod amounts;
mod compile;
pub(crate) mod condition;
mod cost;
pub(crate) mod distinct;
pub(crate) mod heaps;
pub(crate) mod lexer;
pub(crate) mod machine;
mod meaning;
pub(crate) mod moves;
pub(crate) mod named;
pub(crate) mod naming;
pub(crate) mod number;
pub(crate) mod parser;
mod polynomial;
pub(crate) mod position;
pub(crate) mod primes;
pub(crate) mod print;
mod recognise;
pub(crate) mod rounding;
mod shape;
pub(crate) mod syntax;
pub(crate) mod take_set;
pub(crate) mod warnings;

use std::fmt;
use std::sync::Arc;

use self::distinct::Distinct;
use self::machine::{Halt, Listing, Machine, Scratch, Step};
pub(crate) use self::meaning::Meaning;
use self::moves::Move;
use self::position::Position;
pub(crate) use self::recognise::Kind;
use self::syntax::{MoveKind, OctalCode, Syntax, Verdict};
use crate::phrase::Phrase;
use crate::{Budget, Error, Int, Limit};

/// The rules of a game, checked and compiled. They print as a text that reads back the same,
/// and are cheap to clone.
///
/// ```
/// let rules = laststone::Rules::parse("Take 1 or 2; misère")?;
/// assert_eq!(rules.to_string(), "take 1,2; last loses");
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules(Arc<Compiled>);

struct Compiled {
    syntax: Syntax,
    meaning: Meaning,
    warnings: Vec<Phrase>,
    words: Machine<i64>,
    exact: Machine<Int>,
}

/// How a finished game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    /// For the player who made the last move.
    pub verdict: Verdict,
    /// The index of the end condition that holds, or `None` if there is no move left.
    pub condition: Option<usize>,
}

impl Rules {
    /// Reads a rule text, such as `take 1,2; last loses`.
    ///
    /// # Errors
    /// The text is not in the rule language. The error points at the place and offers a fix.
    pub fn parse(text: &str) -> Result<Rules, Error> {
        let (syntax, warnings) = parser::rules(text)?;
        let meaning = Meaning::of(&syntax);
        let (words, exact) = (Machine::new(&syntax, &meaning), Machine::new(&syntax, &meaning));
        Ok(Rules(Arc::new(Compiled { syntax, meaning, warnings, words, exact })))
    }

    /// The first `most` legal moves. Moves that leave the same position up to order come once.
    ///
    /// # Errors
    /// A limit was reached before that many were found.
    pub fn moves(
        &self,
        position: &Position,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Move>, Limit> {
        self.listed_moves(position, most, Listing::Merged, budget)
    }

    /// The first `most` legal moves.
    pub(crate) fn listed_moves(
        &self,
        position: &Position,
        most: usize,
        listing: Listing,
        budget: &Budget,
    ) -> Result<Vec<Move>, Limit> {
        let (mut moves, mut lease, mut bytes) = (Vec::new(), budget.lease(), 0);
        let mut distinct = Distinct::legal(self, &position.heaps, listing);
        Halt::finish(self.walk(position, Scratch::new(listing), budget, |step| {
            if moves.len() < most && distinct.is_new(step) {
                let found = self.named(position, step, budget);
                bytes += found.footprint();
                lease.cover_answer(bytes + distinct.row_bytes())?;
                moves.push(found);
            }
            if moves.len() < most { Ok(()) } else { Err(Halt::Enough) }
        }))?;
        Ok(moves)
    }

    /// Visits the moves as [`Machine::each_move`] does, with exact integers.
    pub(crate) fn walk(
        &self,
        position: &Position,
        mut scratch: Scratch<Int>,
        budget: &Budget,
        visit: impl FnMut(Step<Int>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let Position { heaps, context } = position;
        self.exact().each_move(heaps, context, &mut scratch, &mut budget.meter(), visit)
    }

    /// Visits the moves, perhaps without their mirror images, until the visitor has had enough.
    pub(crate) fn each_step(
        &self,
        position: &Position,
        budget: &Budget,
        visit: impl FnMut(Step<Int>) -> Result<(), Halt>,
    ) -> Result<(), Limit> {
        Halt::finish(self.walk(position, Scratch::default(), budget, visit))
    }

    /// How the game has ended, if it is over.
    pub(crate) fn ending(
        &self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Ending>, Limit> {
        let end = self.exact().end(&position.heaps, &position.context, &mut Scratch::default());
        if let Some((index, verdict)) = end.map_err(|fault| Halt::from(fault).limit())? {
            return Ok(Some(Ending { verdict, condition: Some(index) }));
        }
        let stuck = self.moves(position, 1, budget)?.is_empty();
        Ok(stuck.then_some(Ending { verdict: self.last_move_verdict(), condition: None }))
    }

    /// The verdict on a player who leaves the opponent no move.
    pub(crate) fn last_move_verdict(&self) -> Verdict {
        if self.syntax().misere { Verdict::Lose } else { Verdict::Win }
    }

    /// Whether some move leaves more heaps than it found.
    pub(crate) fn can_split(&self) -> bool {
        self.syntax().moves.iter().any(|rule| match &rule.kind {
            MoveKind::Replace(replacement) => replacement.results.len() > replacement.arity(),
            MoveKind::Octal(code) => code.places(OctalCode::SPLIT).next().is_some(),
            _ => false,
        })
    }

    pub(crate) fn syntax(&self) -> &Syntax {
        &self.0.syntax
    }

    pub(crate) fn meaning(&self) -> &Meaning {
        &self.0.meaning
    }

    /// The rules compiled for machine words. It overflows where [`Self::exact`] would go on.
    pub(crate) fn words(&self) -> &Machine<i64> {
        &self.0.words
    }

    pub(crate) fn exact(&self) -> &Machine<Int> {
        &self.0.exact
    }
}

impl std::str::FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rules, Error> {
        Rules::parse(text)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.syntax().fmt(f)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.to_string()).finish()
    }
}

/// Rules are equal when they have the same clauses, whatever the spelling.
impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        self.syntax() == other.syntax()
    }
}

impl Eq for Rules {}
