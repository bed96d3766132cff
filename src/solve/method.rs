//! What every method of solving provides. [`plan`](super::plan) is the only caller that chooses
//! among them.
//!
//! A theorem only needs [`Method::judge`], which answers at once. A method that must work first
//! also has [`Method::quote`] and [`Method::attempt`]: the planner gives it ever more steps, and it
//! keeps what it has done between attempts.

use std::sync::Arc;

use smallvec::SmallVec;

pub(super) use super::answer::Method as MethodName;
use super::answer::{Outcome, Value};
use super::finder::Sink;
use super::known::Known;
use super::methods::dense::Losses;
use super::methods::proof::Proof;
use super::methods::stretches::MarginStretches;
use super::methods::sums::HeapValues;
use super::queries::table::Starts;
use super::query::Query;
use super::reason::Reason;
use super::rule::Rule;
use crate::rules::Halt;
use crate::{Budget, Int, Limit, Phrase, Position, Steps};

pub(super) trait Method: Send {
    /// What an answer says that it was proved by, for programs and for people.
    fn name(&self) -> (MethodName, Phrase);

    /// What the trace calls the method, where the name is shared with others.
    fn trace_name(&self) -> Option<&'static str> {
        None
    }

    fn role(&self) -> Role {
        Role::Theorem
    }

    /// Whether its answers get a search of about a second for their length. A theorem or a sum
    /// answers a row in nanoseconds, and such a search would slow a batch a millionfold, so by
    /// default only small games get their length.
    fn deserves_a_search(&self) -> bool {
        self.role().is_search()
    }

    /// What a formula, or the work so far, says of the position. It starts no new work.
    fn judge(&mut self, position: &Position, budget: &Budget) -> Judged;

    /// The margin of a judged position, with the points so far, if the game has margins.
    fn margin(&mut self, _: &Position) -> Option<Int> {
        None
    }

    /// Whether the method suits the query, and at what price. It comes before any attempt at that
    /// query, and comes again with more steps if it fails for lack of them.
    fn quote(&mut self, _: &Query, _: &mut Known, _: &Budget) -> Result<Quote, Limit> {
        Ok(Quote::NotApplicable)
    }

    /// The steps of a turn that the method is to have before the others are even asked their prices.
    fn head_start(&self, _: &Query) -> Option<Steps> {
        None
    }

    /// Works on the query, until it is solved or the budget fails. It may skip the roots that the
    /// other methods have solved, which are `Known`.
    fn attempt(&mut self, _: &Query, _: &mut Known, _: &Budget) -> Result<Attempt, Limit> {
        Ok(Attempt::GaveUp)
    }

    /// Frees the memory of a failed attempt, even if answers are lost with it.
    fn forget(&mut self, _: &Budget) {}

    /// Finds every winning move of a judged position, perhaps more than once, without listing the
    /// others. It is only called if [`Role::finds_moves`].
    fn winning_moves(&mut self, _: &Position, _: &mut Sink) -> Result<(), Halt> {
        Err(Halt::Enough)
    }

    /// Why a judged position has its outcome.
    fn reason(&mut self, position: &Position, budget: &Budget) -> Result<Reason, Limit>;

    /// When the mover loses, if the method can state that for all of the starts.
    fn rule(&mut self, _: &Starts, _: &Budget) -> Option<Rule> {
        None
    }

    /// The same for any number of heaps of any size. Its formula names no heap.
    fn rule_for_any_count(&mut self, _: &Budget) -> Option<Rule> {
        None
    }

    /// A number of positions that can surely be reached. A large one spares a hopeless search.
    fn fewest_reached(&self, _: &Position) -> f64 {
        0.0
    }

    /// The nimbers of single heaps, if the method judges a sum by them.
    fn heap_values(&mut self) -> Option<&mut dyn HeapValues> {
        None
    }

    /// The proofs for every size that the method has found, the latest last.
    fn proofs(&mut self) -> &mut [Proof] {
        &mut []
    }

    /// Likewise for margins. They may not cover every size yet.
    fn margin_proofs(&self) -> &[Arc<MarginStretches>] {
        &[]
    }

    /// The losing starts a block at a time, if the method has all the starts in a table.
    fn losses(&self, _: &Starts) -> Option<&dyn Losses> {
        None
    }
}

/// What kind of method one is. The planner gives turns by this and by the quotes alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// It rests on a theorem about the rules. Where it applies, no search would be faster.
    Theorem,
    /// It solves every position that play reaches.
    Search,
    /// A slower search, for the games that the others give up.
    Fallback,
    /// It looks for a structure that the game may or may not have, and proves what it finds.
    Discovery,
    /// It searches a few moves deep, and so only settles positions that are near an end.
    LookAhead,
}

impl Role {
    /// Whether `--method search` allows the method.
    pub fn is_search(self) -> bool {
        matches!(self, Role::Search | Role::Fallback | Role::LookAhead)
    }

    /// A search has no way to the winning moves but to judge every move.
    pub fn finds_moves(self) -> bool {
        !self.is_search()
    }
}

/// What a method expects a query to cost. No answer rests on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quote {
    NotApplicable,
    /// Only trying will tell.
    Unknown,
    /// Likewise, but it will probably fail.
    LongShot,
    /// About so many steps. Fewer are not wasted, as the next attempt goes on from there.
    About(Steps),
    /// About so many steps, all in one attempt.
    AtOnce(Steps),
}

/// How an attempt ended, unless it was at a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attempt {
    /// Nothing of the query is left open.
    Solved,
    /// More steps would get further.
    NeedsMore,
    /// Likewise, and some roots were solved, so the steps so far were not spent in vain.
    Gained,
    /// The method has done what it can, which may be nothing.
    GaveUp,
}

impl Attempt {
    /// How an attempt ends whose walk through the roots halts with `Enough` to give up.
    pub fn of_walk(walked: Result<(), Halt>) -> Result<Attempt, Limit> {
        match walked {
            Ok(()) => Ok(Attempt::Solved),
            Err(Halt::Enough) => Ok(Attempt::GaveUp),
            Err(halt) => Err(halt.limit()),
        }
    }
}

/// As the trace says it.
impl std::fmt::Display for Attempt {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Attempt::Solved => "solved",
            Attempt::NeedsMore => "needs more",
            Attempt::Gained => "solved some",
            Attempt::GaveUp => "gave up",
        })
    }
}

/// What one method knows of a position.
#[derive(Clone, Debug)]
pub(super) struct Judgement {
    pub value: Value,
    pub grundy: Option<Int>,
    /// The outcome follows from a value for each heap, which a lesson can show.
    pub is_by_values: bool,
}

/// `None` if the method says nothing about the position.
pub(super) type Judged = Result<Option<Judgement>, Limit>;

impl Judgement {
    /// The outcome alone, of a game that has no draws.
    pub fn of(loses: bool) -> Judgement {
        Judgement::from(Value::bare(if loses { Outcome::Loss } else { Outcome::Win }))
    }

    pub fn of_nimber(nimber: Int) -> Judgement {
        let loses = nimber.is_zero();
        Judgement { grundy: Some(nimber), ..Judgement::of(loses) }
    }

    pub fn of_margin(margin: &Int) -> Judgement {
        Judgement::from(Value::bare(Outcome::of_margin(margin)))
    }

    /// `None` if the value is unknown.
    pub fn of_value(value: Value) -> Option<Judgement> {
        (value != Value::UNKNOWN).then(|| Judgement::from(value))
    }

    pub fn by_values(self) -> Judgement {
        Judgement { is_by_values: true, ..self }
    }
}

impl From<Value> for Judgement {
    fn from(value: Value) -> Judgement {
        Judgement { value, grundy: None, is_by_values: false }
    }
}

/// For a method whose latest piece of work is lost when its steps run out. It remembers how many
/// were too few, so that many questions do not each lose that work again.
#[derive(Default)]
pub(super) struct Stall {
    too_few: Steps,
}

impl Stall {
    pub fn attempt(
        &mut self,
        budget: &Budget,
        work: impl FnOnce() -> Result<Attempt, Limit>,
    ) -> Result<Attempt, Limit> {
        let steps = budget.steps_left();
        if steps <= self.too_few {
            return Ok(Attempt::NeedsMore);
        }
        let ended = work();
        self.too_few = if ended.is_err() && budget.steps_left() == 0 { steps } else { 0 };
        ended
    }
}

/// The indexes of the heaps that have stones, if there are at most `most` of them.
pub(super) fn few_heaps(position: &Position, most: usize) -> Option<SmallVec<[usize; 4]>> {
    let filled = position.heaps.iter().enumerate().filter(|(_, heap)| !heap.is_zero());
    let indexes: SmallVec<_> = filled.map(|(index, _)| index).take(most + 1).collect();
    (indexes.len() <= most).then_some(indexes)
}
