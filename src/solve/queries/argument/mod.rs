//! The reason that a person would give for a game's rule.
//!
//! Such a proof has three parts: no move keeps the rule, some move restores it, and keeping to it
//! wins in the end. There are a few kinds, with a file each. A kind is tried on the rules and on the
//! proved outcomes, never on a game's name, and all that it will say is checked first.

mod account;
mod copy;
mod difference;
mod field;
mod fixed_length;
mod intervals;
mod remainders;
mod rounds;

pub(crate) use self::account::Account;
pub(crate) use self::copy::Copying;
pub(crate) use self::difference::Difference;
use self::field::Field;
pub(crate) use self::field::Finish;
pub(crate) use self::fixed_length::{Clock, FixedLength, has_fixed_length};
pub(crate) use self::intervals::{Intervals, Stage, Standing};
pub(crate) use self::remainders::{Measure, Remainders};
pub(crate) use self::rounds::Rounds;
use super::strategy::{self, Checker, Strategy, Target};
use crate::rules::condition::{Condition, heap_names};
use crate::rules::{Expr, HeapRange};
use crate::solve::{Patience, Solver};
use crate::{Int, Position, Work};

/// The kind of reason that is given for who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ArgumentKind {
    /// No choice changes the number of moves, or whether it is even.
    FixedLength,
    /// The opponent's own move, or its mirror image, is always an answer.
    Copy,
    /// Each move has an answer that makes up the same sum.
    Rounds,
    /// No move keeps a remainder, and some move restores it.
    Remainders,
    /// No move keeps two heaps close together, and some move brings them back.
    Difference,
    /// The sizes are settled a run at a time, from the end.
    Intervals,
    /// The heaps' Grundy values are added in binary, without carrying.
    NimSum,
    /// A known theorem applies.
    Theorem,
    /// The positions are settled one by one, from the end.
    WorkingBack,
}

#[derive(Clone, Debug)]
pub(crate) enum Argument {
    FixedLength(FixedLength),
    Intervals(Intervals),
    /// The winner keeps to a rule.
    Keeping(Box<Invariant>),
}

/// A rule that the winner restores with every move, and that no move of the loser keeps.
#[derive(Clone, Debug)]
pub(crate) struct Invariant {
    /// The mover loses exactly where this holds, as long as every heap is among the `sizes`.
    pub rule: Expr,
    pub sizes: HeapRange,
    pub heap_count: usize,
    /// The game has `no repeat`. A position in which a move is barred may then be lost too.
    pub has_memory: bool,
    pub why: Why,
    pub finish: Finish,
    /// The moves that restore the rule, checked for all those sizes. Only rounds can do without.
    pub restoring: Option<Strategy>,
}

/// Why the winner can always restore an [`Invariant`].
#[derive(Clone, Debug)]
pub(crate) enum Why {
    Copy(Copying),
    Rounds(Rounds),
    Remainders(Remainders),
    Difference(Difference),
}

impl Argument {
    pub fn kind(&self) -> ArgumentKind {
        match self {
            Argument::FixedLength(_) => ArgumentKind::FixedLength,
            Argument::Intervals(_) => ArgumentKind::Intervals,
            Argument::Keeping(invariant) => match invariant.why {
                Why::Copy(_) => ArgumentKind::Copy,
                Why::Rounds(_) => ArgumentKind::Rounds,
                Why::Remainders(_) => ArgumentKind::Remainders,
                Why::Difference(_) => ArgumentKind::Difference,
            },
        }
    }

    pub fn invariant(&self) -> Option<&Invariant> {
        if let Argument::Keeping(invariant) = self { Some(invariant) } else { None }
    }

    /// Whether it says anything of the position.
    pub fn covers(&self, position: &Position) -> bool {
        let is_within = |sizes: &HeapRange| position.heaps.iter().all(|heap| sizes.has(heap));
        match self {
            Argument::FixedLength(length) => {
                length.heap_count.is_none_or(|count| count == position.heaps.len())
                    && is_within(&length.sizes)
            }
            Argument::Intervals(intervals) => {
                position.heaps.len() == 1 && is_within(&intervals.sizes())
            }
            Argument::Keeping(invariant) => {
                position.heaps.len() == invariant.heap_count && is_within(&invariant.sizes)
            }
        }
    }
}

/// The simplest argument that fits games with as many heaps as `start`. One that goes a run at a time
/// must come as `far` as that size, or if it is `None` through every size.
fn argument(
    solver: &mut Solver,
    start: &Position,
    far: Option<&Int>,
    patience: Patience,
) -> Option<Argument> {
    let work = &mut Work::new(&solver.budget().part(0.5).for_steps(patience.steps()));
    if let Some(length) = fixed_length::of_any_heaps(solver.rules(), start, work) {
        return Some(Argument::FixedLength(length));
    }
    for field in Field::all(solver.rules(), start, work) {
        if let Some(length) = fixed_length::within(&field, work) {
            return Some(Argument::FixedLength(length));
        }
        let invariant = invariant(solver, &field, work);
        if let Some(invariant) =
            invariant.and_then(|found| found.restored(solver, &field, patience))
        {
            return Some(Argument::Keeping(Box::new(invariant)));
        }
        // Work goes into the runs only as long as each gives another, so it is seldom in vain.
        let for_runs =
            &mut Work::new(&solver.budget().part(0.5).for_steps(Patience::Extra.steps()));
        if let Some(intervals) = intervals::find(&field, far, for_runs) {
            return Some(Argument::Intervals(intervals));
        }
        if let Some(invariant) = beyond_quick_wins(solver, field, patience, work) {
            return Some(Argument::Keeping(Box::new(invariant)));
        }
    }
    None
}

fn invariant(solver: &mut Solver, field: &Field, work: &mut Work) -> Option<Invariant> {
    if let Some(invariant) = rounds::find(solver, field, work) {
        return Some(invariant);
    }
    if field.has_memory {
        return None;
    }
    let by_remainders = remainders::rule(solver, field, work);
    copy::find(solver, field, by_remainders.as_ref(), work)
        .or_else(|| remainders::find(solver.rules(), field, by_remainders?, work))
        .or_else(|| difference::find(solver, field, work))
}

/// A rule of remainders that holds for a lone heap, except at the sizes from which a move wins at once.
fn beyond_quick_wins(
    solver: &mut Solver,
    field: Field,
    patience: Patience,
    work: &mut Work,
) -> Option<Invariant> {
    let field = field.without_quick_wins(work)?;
    let rule = remainders::rule(solver, &field, work)?;
    remainders::find(solver.rules(), &field, rule, work)?.restored(solver, &field, patience)
}

impl Invariant {
    /// Under `no repeat` a position may be lost though it does not fit the rule.
    pub fn holds_at(&self, position: &Position) -> bool {
        Condition::new(self.rule.clone(), heap_names(self.heap_count)).holds(position) == Ok(true)
    }

    /// Whether the game goes on at sizes that the rule is not for, as a move wins at once there.
    fn leaves_out_quick_wins(&self) -> bool {
        matches!(&self.finish, Finish::Target(quick) if !self.sizes.has(&quick.low))
    }

    pub fn target(&self) -> Target {
        Target::new(self.rule.clone(), self.heap_count)
    }

    /// Adds the moves that restore the rule. `None` if the argument needs them, and they have no
    /// short formula.
    fn restored(
        mut self,
        solver: &mut Solver,
        field: &Field,
        patience: Patience,
    ) -> Option<Invariant> {
        let starts = field.starts();
        let mut found = None;
        if let Why::Rounds(rounds) = &self.why {
            let plain = rounds.to_remainder(solver.rules(), &self.rule);
            found = plain
                .filter(|plain| Checker::new(&starts, patience).is_right(solver, &plain.rules));
        }
        let found = found.or_else(|| strategy::find_exact(solver, &starts, &self.rule, patience));
        self.restoring = found.filter(Strategy::names_its_moves);
        let target = self.target();
        match &mut self.why {
            Why::Rounds(_) => return Some(self),
            // A copy is only known to restore the rule, so every such move must be good.
            Why::Copy(_) => {
                let leaving = Strategy::leaving(solver.rules(), target)?;
                if !Checker::new(&starts, patience).is_right(solver, &leaving.rules) {
                    return None;
                }
            }
            Why::Remainders(remainders) => {
                remainders.answers = remainders
                    .answers_by(solver, field, self.restoring.as_ref()?)
                    .unwrap_or_default();
            }
            Why::Difference(_) => {}
        }
        self.restoring.is_some().then_some(self)
    }
}
