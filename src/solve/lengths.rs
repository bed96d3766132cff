//! The length of best play where a theorem gave the outcome: found by search, if the game is small.

use rustc_hash::FxHashSet;

use super::answer::Value;
use super::methods::search::descent::{Descent, Stop};
use super::methods::search::label::Label;
use super::methods::search::space::Reach;
use crate::rules::{Halt, Kind, OctalCode};
use crate::{Budget, Int, Position, Rules};

/// A start that reaches more positions than this gets no length.
const MOST_POSITIONS: usize = 10_000;
/// Past this size, what earlier questions left is dropped.
const MOST_BYTES: usize = 64 << 20;
/// How many of a position's moves are looked at to see whether one is known to be too large.
const MOVES_GLANCED_AT: usize = 8;

/// Questions share one search, and each may add [`MOST_POSITIONS`] to it. So the first has a length
/// exactly when it reaches no more than that, and a later one may have it beyond.
pub(super) struct Lengths {
    rules: Rules,
    descent: Descent,
    /// The smallest amount, if it can be taken from every heap that is large enough.
    least_take: Option<Int>,
}

impl Lengths {
    /// A start that surely reaches more positions is not worth a try. The half allows for rounding.
    pub const MOST_REACHED: f64 = MOST_POSITIONS as f64 + 0.5;

    pub fn new(rules: &Rules, budget: &Budget) -> Lengths {
        let least_take = match &rules.meaning().kind {
            Kind::Subtraction(set) if !set.filtered => {
                let small = (1..4).map(Int::small).find(|amount| set.lists(amount));
                small.or_else(|| set.runs.first().map(|run| run.low.clone()))
            }
            Kind::Octal(code) | Kind::Hexadecimal(code) => {
                code.0.iter().position(|digit| digit & 3 == 3).map(Int::from)
            }
            _ => None,
        };
        Lengths { rules: rules.clone(), descent: Descent::new(rules, budget), least_take }
    }

    /// The exact value, if earlier questions have found it.
    pub fn known(&mut self, position: &Position) -> Option<Value> {
        self.descent.space.find(position).filter(|label| label.is_solved()).map(Label::value)
    }

    pub fn plies(&mut self, position: &Position, budget: &Budget) -> Option<u64> {
        if self.has_many_parts(position, budget) {
            return None;
        }
        if self.descent.space.bytes() > MOST_BYTES.min(budget.free_memory()) {
            self.descent = Descent::new(&self.rules, budget);
        }
        // Long positions are also held to the bytes that the search may keep.
        let room = MOST_POSITIONS.min(2 * MOST_BYTES / position.heaps.len().max(1));
        let reach = Reach { positions: self.descent.space.len() + room, ..Reach::ALL };
        let root = self.descent.space.intern(position).ok()?;
        let solved = match self.descent.space.label(root) {
            Label::UNSOLVED if self.leads_to_vast(position, budget) => Err(Stop::TooFar),
            Label::UNSOLVED => self.descent.solve(root, reach, &mut budget.meter()),
            label => return label.value().plies,
        };
        if solved == Err(Stop::TooFar) {
            self.descent.space.set_label(root, Label::VAST);
        }
        solved.ok()?.value().plies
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
            vast = self.descent.space.find(&position.after_step(step)) == Some(Label::VAST);
            seen += 1;
            if vast || seen == MOVES_GLANCED_AT { Err(Halt::Enough) } else { Ok(()) }
        });
        vast
    }

    /// A number of positions that can surely be reached in a take set or an octal game.
    pub fn fewest_reached(&self, position: &Position) -> f64 {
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

/// At most `number`, and close to it unless it is huge.
pub(super) fn size(number: &Int) -> f64 {
    number.to_u64().map_or(1e19, |number| number as f64)
}

pub(super) fn largest(position: &Position) -> f64 {
    position.heaps.iter().max().map_or(0.0, size)
}

/// At least how many positions are reached by taking `amount` again and again: those of the
/// longest game, or the heaps' sizes in every combination, up to order.
pub(super) fn by_taking(position: &Position, amount: &Int) -> f64 {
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
pub(super) fn partitions(heap: f64, taken: f64) -> f64 {
    let ways = |cuts: u32| {
        let gaps = heap - taken * f64::from(cuts) - 1.0;
        let factor = |i: f64| (gaps - i + 1.0).max(0.0) / i / (i + 1.0);
        (1..=cuts).map(f64::from).map(factor).product::<f64>()
    };
    (1..=5).map(ways).fold(0.0, f64::max)
}
