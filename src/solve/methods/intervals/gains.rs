//! What each move from an end of a row is worth, for every interval of the row.

use crate::rules::compile::Code;
use crate::rules::number::Fault;
use crate::rules::row::EndTake;
use crate::rules::syntax::MAX_NAMES;
use crate::rules::{Expr, Goal, Number, Var};
use crate::{Int, Player, Rules};

/// Stands for a move that is illegal. It is far below any margin, and far from overflowing.
pub(super) const ILLEGAL: i64 = i64::MIN / 2;
/// No margin, and no sum of two, is as large as this.
pub(super) const BEYOND: i64 = 1 << 60;

/// A clause, compiled. After its heaps, its locals are the game's *sums*: `total`, and each `count` or
/// `sum`. Over an interval, each of those is a difference of two running sums.
pub(super) struct Clause {
    pub is_on_left: bool,
    pub count: usize,
    pub side: Option<Player>,
    guard: Option<Code<i64>>,
    /// How far the move puts the mover ahead.
    worth: Code<i64>,
    /// What each sum adds to that for each of its units, if the sums do nothing else in the clause.
    slopes: Option<Vec<i64>>,
}

pub(super) struct Clauses {
    pub all: Vec<Clause>,
    /// What one heap adds to each sum.
    summands: Vec<Code<i64>>,
}

/// What one heap adds to `expr`, if that is a sum over the heaps of something that depends on each alone.
fn summand(expr: &Expr) -> Option<Expr> {
    match expr {
        Expr::Var(Var::Total) => Some(Expr::Var(Var::Each)),
        Expr::Aggregate(aggregate, each) if !each.uses(&|var| var != Var::Each) => {
            Some(aggregate.summand(each))
        }
        _ => None,
    }
}

/// The expression with a local in place of each of the sums, which have these `summands`.
fn with_sums_named(expr: &Expr, summands: &[Expr], first_local: usize) -> Expr {
    match summand(expr).and_then(|own| summands.iter().position(|other| *other == own)) {
        Some(index) => Expr::local(first_local + index),
        None => expr.with_operands(&|inner| with_sums_named(inner, summands, first_local)),
    }
}

fn collect_summands(expr: &Expr, summands: &mut Vec<Expr>) {
    match summand(expr) {
        Some(own) if summands.contains(&own) => {}
        Some(own) => summands.push(own),
        None => expr.operands().into_iter().for_each(|inner| collect_summands(inner, summands)),
    }
}

impl Clause {
    fn new(take: EndTake, summands: &[Expr], goal: Goal) -> Option<Clause> {
        let EndTake { is_on_left, count, side, guard, score } = take;
        let score = score.unwrap_or(Expr::number(0));
        let worth = if goal == Goal::Most { score } else { Expr::Negate(Box::new(score)) };
        let worth = with_sums_named(&worth, summands, count);
        let guard = guard.map(|guard| with_sums_named(&guard, summands, count));
        let is_unknown = |var| !matches!(var, Var::Local(_) | Var::Index(_) | Var::Heaps);
        if count + summands.len() > MAX_NAMES
            || guard.iter().chain([&worth]).any(|expr| expr.uses(&is_unknown))
        {
            return None;
        }
        let slope = |local: usize| {
            let is_sum = |var| var == Var::Local(local);
            if guard.as_ref().is_some_and(|guard| guard.uses(&is_sum)) {
                return None;
            }
            worth.slope(&is_sum).as_ref().and_then(Int::to_i64)
        };
        let slopes = (count..count + summands.len()).map(slope).collect();
        let guard = guard.as_ref().map(Code::new);
        Some(Clause { is_on_left, count, side, guard, worth: Code::new(&worth), slopes })
    }
}

impl Clauses {
    /// `None` unless a position is an interval of its row and, perhaps, whose turn it is.
    pub fn of(rules: &Rules) -> Option<Clauses> {
        let goal = rules.margin_goal()?;
        let visible = rules.visible();
        if visible.prev || visible.bars || !rules.syntax().ends.is_empty() {
            return None;
        }
        let takes = rules.end_takes()?;
        let mut summands = Vec::new();
        for expr in rules.syntax().exprs() {
            collect_summands(expr, &mut summands);
        }
        let all = takes.into_iter().map(|take| Clause::new(take, &summands, goal));
        Some(Clauses {
            all: all.collect::<Option<_>>()?,
            summands: summands.iter().map(Code::new).collect(),
        })
    }
}

/// A clause whose worth on the interval from i to before j is `by_start[i] + by_end[j]`, wherever that
/// has as many heaps as the clause takes.
pub(super) struct Tabulated {
    pub by_start: Vec<i64>,
    pub by_end: Vec<i64>,
    /// No entry is [`ILLEGAL`].
    pub is_always_legal: bool,
}

/// Evaluates the clauses on the intervals of one row. Its places are counted from the first heap that
/// has stones.
pub(super) struct Gains<'a> {
    coins: &'a [i64],
    /// The index of the first of the `coins` among all the heaps, and how many heaps there are.
    offset: usize,
    heap_count: usize,
    /// For each sum: its value where all heaps are empty, and what the coins before each place add.
    sums: Vec<(i64, Vec<i64>)>,
    /// No move is worth as much, so that a whole game stays below [`BEYOND`].
    limit: i64,
    slots: Vec<i64>,
}

impl<'a> Gains<'a> {
    pub fn new(
        clauses: &Clauses,
        coins: &'a [i64],
        offset: usize,
        heap_count: usize,
    ) -> Result<Gains<'a>, Fault> {
        let mut slots = vec![0; Var::Index(MAX_NAMES).slot()];
        slots[Var::Heaps.slot()] = heap_count as i64;
        let mut sums = Vec::new();
        for summand in &clauses.summands {
            let mut of = |heap: i64| {
                slots[Var::Each.slot()] = heap;
                summand.value(&slots)
            };
            let of_empty = of(0)?;
            let mut running = vec![0];
            for (place, &coin) in coins.iter().enumerate() {
                running.push(of(coin)?.minus(&of_empty)?.plus(&running[place])?);
            }
            sums.push((of_empty.times(&(heap_count as i64))?, running));
        }
        let limit = BEYOND / (2 * coins.len() as i64 + 4);
        Ok(Gains { coins, offset, heap_count, sums, limit, slots })
    }

    fn bounded(&self, worth: i64) -> Result<i64, Fault> {
        if worth.unsigned_abs() < self.limit as u64 { Ok(worth) } else { Err(Fault::Overflow) }
    }

    /// The clause's worth where its first heap is at the place `first`, and the coins from `end` on are
    /// gone. The sums must be in their slots.
    #[inline]
    fn evaluate(&mut self, clause: &Clause, first: usize, end: usize) -> Result<i64, Fault> {
        if self.offset + first + clause.count > self.heap_count {
            return Ok(ILLEGAL);
        }
        for name in 0..clause.count {
            let place = first + name;
            self.slots[Var::Local(name).slot()] = if place < end { self.coins[place] } else { 0 };
            self.slots[Var::Index(name).slot()] = (self.offset + place + 1) as i64;
        }
        if let Some(guard) = &clause.guard
            && !guard.holds(&self.slots)?
        {
            return Ok(ILLEGAL);
        }
        clause.worth.defined(&self.slots)?.map_or(Ok(ILLEGAL), |worth| self.bounded(worth))
    }

    /// The clause's worth on the interval from `start` to before `end`, or [`ILLEGAL`].
    #[inline]
    pub fn worth(&mut self, clause: &Clause, start: usize, end: usize) -> Result<i64, Fault> {
        for (index, (of_empty, running)) in self.sums.iter().enumerate() {
            let sum = running[end].minus(&running[start])?.plus(of_empty)?;
            self.slots[Var::Local(clause.count + index).slot()] = sum;
        }
        self.evaluate(clause, if clause.is_on_left { start } else { end - 1 }, end)
    }

    /// `None` if the clause's worth is no sum of a part for each end of the interval.
    pub fn tabulate(&mut self, clause: &Clause) -> Result<Option<Tabulated>, Fault> {
        let Some(slopes) = &clause.slopes else { return Ok(None) };
        let length = self.coins.len();
        let mut by_start = vec![0; length + 1];
        let mut by_end = vec![0; length + 1];
        for (index, slope) in slopes.iter().enumerate() {
            let (of_empty, running) = &self.sums[index];
            self.slots[Var::Local(clause.count + index).slot()] = *of_empty;
            for (place, so_far) in running.iter().enumerate() {
                by_end[place] = self.bounded(slope.times(so_far)?.plus(&by_end[place])?)?;
                by_start[place] = -by_end[place];
            }
        }
        let mut is_always_legal = true;
        for first in 0..(length + 1).saturating_sub(clause.count) {
            let worth = self.evaluate(clause, first, length)?;
            is_always_legal &= worth != ILLEGAL;
            if clause.is_on_left {
                by_start[first] += worth;
            } else {
                by_end[first + 1] += worth;
            }
        }
        Ok(Some(Tabulated { by_start, by_end, is_always_legal }))
    }
}
