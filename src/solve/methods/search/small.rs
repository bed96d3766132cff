//! The length of best play in a small game, found by search after a theorem has given the outcome.

use rustc_hash::FxHashSet;

use super::Valued;
use super::descent::{Descent, Stop};
use super::estimate::size;
use super::label::Label;
use super::space::Reach;
use crate::rules::{Halt, Kind, MoveKind, OctalCode, Op, Scope};
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Method, MethodName, Quote, Role};
use crate::solve::query::{Query, Want};
use crate::solve::reason::Reason;
use crate::solve::value::{Remoteness, Valuation};
use crate::{Budget, Int, Limit, Phrase, Position, Rules};

/// A start that reaches more positions than this gets no length.
const MOST_POSITIONS: usize = 10_000;
/// Past this size, what earlier questions left is dropped.
const MOST_BYTES: usize = 64 << 20;
/// How many of a position's moves are looked at to see whether one is known to be too large.
const MOVES_LOOKED_AT: usize = 8;

/// Questions share one search, and each may add [`MOST_POSITIONS`] to it. So the first has a length
/// exactly when it reaches no more than that, and a later one may have it beyond.
pub(in crate::solve) struct SmallGame {
    rules: Rules,
    descent: Descent<Valued<Remoteness>>,
    /// The smallest amount, if it can be taken from every heap that is large enough.
    least_take: Option<Int>,
}

impl SmallGame {
    /// A start that surely reaches more positions is not worth a try. The half allows for rounding.
    pub const MOST_REACHED: f64 = MOST_POSITIONS as f64 + 0.5;

    pub fn method(rules: &Rules, budget: &Budget) -> Option<Box<dyn Method>> {
        let least_take = match &rules.meaning().kind {
            Kind::Subtraction(set) if !set.filtered => {
                let small = (1..4).map(Int::small).find(|amount| set.lists(amount));
                small.or_else(|| set.runs.first().map(|run| run.low.clone()))
            }
            Kind::Octal(code) | Kind::Hexadecimal(code) => {
                code.0.iter().position(|digit| digit & 3 == 3).map(Int::from)
            }
            Kind::Independent => least_plain_take(rules),
            _ => None,
        };
        Some(Box::new(SmallGame {
            rules: rules.clone(),
            descent: Descent::of(rules, budget),
            least_take,
        }))
    }

    /// Whether a sum has too many sizes of heap with a move. As play ends, each choice of sizes to
    /// move on once gives a position of its own.
    fn has_many_parts(&self, position: &Position, budget: &Budget) -> bool {
        let enough = MOST_POSITIONS.ilog2() as usize + 1;
        if !self.rules.meaning().kind.is_sum() || position.heaps.len() < enough {
            return false;
        }
        let has_move = |heap: &&Int| {
            let moves = self.rules.moves(&Position::start(vec![(*heap).clone()]), 1, budget);
            moves.is_ok_and(|moves| !moves.is_empty())
        };
        position
            .heaps
            .iter()
            .collect::<FxHashSet<_>>()
            .into_iter()
            .filter(has_move)
            .nth(enough - 1)
            .is_some()
    }

    fn leads_to_vast(&mut self, position: &Position, budget: &Budget) -> bool {
        let mut seen = 0;
        let mut vast = false;
        // A limit here shows again in the search that follows.
        _ = self.rules.each_step(position, budget, |step| {
            vast = self.descent.graph.space.find(&position.after_step(step)) == Some(Label::VAST);
            seen += 1;
            if vast || seen == MOVES_LOOKED_AT { Err(Halt::Enough) } else { Ok(()) }
        });
        vast
    }
}

impl Method for SmallGame {
    fn name(&self) -> (MethodName, Phrase) {
        super::name()
    }

    fn trace_name(&self) -> Option<&'static str> {
        Some("search of a small game")
    }

    fn role(&self) -> Role {
        Role::Search
    }

    #[inline]
    fn judge(&mut self, position: &Position, _: &Budget) -> Judged {
        Ok(self.descent.graph.space.find(position).and_then(Remoteness::judgement))
    }

    fn quote(&mut self, query: &Query, _: &mut Known, _: &Budget) -> Result<Quote, Limit> {
        // It stops by itself as soon as the game proves large, so it need wait for nothing.
        Ok(if query.want == Want::LengthIfSmall { Quote::AtOnce(0) } else { Quote::NotApplicable })
    }

    /// The query has one root.
    fn attempt(&mut self, query: &Query, _: &mut Known, budget: &Budget) -> Result<Attempt, Limit> {
        let position = query.largest;
        if self.has_many_parts(position, budget) {
            return Ok(Attempt::GaveUp);
        }
        if self.descent.graph.space.bytes() > MOST_BYTES.min(budget.free_memory()) {
            self.forget(budget);
        }
        // Long positions are also held to the bytes that the search may keep.
        let room = MOST_POSITIONS.min(2 * MOST_BYTES / position.heaps.len().max(1));
        let graph = &mut self.descent.graph;
        graph.reach = Reach { positions: graph.space.len() + room, ..Reach::ALL };
        let root = graph.space.intern(position)?;
        let solved =
            if graph.space.label(root) == Label::UNSOLVED && self.leads_to_vast(position, budget) {
                Err(Stop::TooFar)
            } else {
                self.descent.solve(&root, &mut budget.meter())
            };
        match solved {
            Ok(_) => Ok(Attempt::Solved),
            Err(Stop::Limit(limit)) => Err(limit),
            Err(Stop::Loop) => Ok(Attempt::GaveUp),
            Err(Stop::TooFar) => {
                self.descent.graph.space.set_label(root, Label::VAST);
                Ok(Attempt::GaveUp)
            }
        }
    }

    fn forget(&mut self, budget: &Budget) {
        self.descent = Descent::of(&self.rules, budget);
    }

    fn reason(&mut self, _: &Position, _: &Budget) -> Result<Reason, Limit> {
        Ok(Reason::Search { positions: self.descent.graph.space.positions() })
    }

    /// In a sum whose heaps can shrink slowly, or split.
    fn fewest_reached(&self, position: &Position) -> f64 {
        let by_splits = match &self.rules.meaning().kind {
            Kind::Octal(code) | Kind::Hexadecimal(code) => code
                .places(OctalCode::SPLIT)
                .next()
                .map_or(0.0, |taken| partitions(largest(position), taken as f64)),
            // Parts that all differ can be cut off one by one; 15 stones make any six parts differ.
            Kind::UnequalSplits => partitions(largest(position) - 45.0, 0.0),
            _ => 0.0,
        };
        self.least_take.as_ref().map_or(0.0, |least| by_taking(position, least)).max(by_splits)
    }
}

/// The least constant amount that a clause with no condition takes.
fn least_plain_take(rules: &Rules) -> Option<Int> {
    let clauses = rules.syntax().moves.iter();
    let plain = clauses.filter(|rule| rule.guard.is_none() && rule.scope == Scope::ALWAYS);
    let sets = plain.filter_map(|rule| match &rule.kind {
        MoveKind::Short(Op::Take, set) => Some(set),
        _ => None,
    });
    let amounts = sets.flatten().filter_map(|item| {
        let (low, high) = item.ends()?;
        let low = low.constant()?;
        (low > 0 && low <= high.constant()?).then_some(low)
    });
    amounts.min()
}

pub(in crate::solve) fn largest(position: &Position) -> f64 {
    position.heaps.iter().max().map_or(0.0, size)
}

/// At least how many positions are reached by taking `amount` again and again: those of the
/// longest game, or the heaps' sizes in every combination, up to order.
pub(in crate::solve) fn by_taking(position: &Position, amount: &Int) -> f64 {
    let mut longest = 1.0;
    let mut combinations = 1.0;
    let mut count = 0.0;
    for takes in position.heaps.iter().map(|heap| size(&(heap / amount))).filter(|&n| n > 0.0) {
        count += 1.0;
        longest += takes;
        combinations *= (takes + 1.0) / count;
        if combinations > 1e18 {
            break;
        }
    }
    f64::max(longest, combinations)
}

/// At least how many ways there are to cut a heap into up to six parts, if each cut costs `taken`.
pub(in crate::solve) fn partitions(heap: f64, taken: f64) -> f64 {
    let ways = |cuts: u32| {
        let gaps = heap - taken * f64::from(cuts) - 1.0;
        let factor = |i: f64| (gaps - i + 1.0).max(0.0) / i / (i + 1.0);
        (1..=cuts).map(f64::from).map(factor).product::<f64>()
    };
    (1..=5).map(ways).fold(0.0, f64::max)
}
