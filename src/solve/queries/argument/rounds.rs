//! One heap, where each amount has a partner with the same sum.
//!
//! A *round* is a move of the opponent and the answer to it. If every round takes the same, the
//! winner steps from one losing size to the next.

use super::field::{Field, Finish};
use super::intervals::{Stage, work_back};
use super::{Invariant, Why};
use crate::rules::placed::Placed;
use crate::rules::{Arithmetic, Comparison, Expr, HeapRange, Item, MoveRule, Op, Scope, Var};
use crate::solve::queries::pattern::{Membership, among, describe};
use crate::solve::queries::strategy::Strategy;
use crate::solve::{Patience, Solver};
use crate::{Int, Outcome, Position, Rules, Work};

/// The losing remainders of a round up to this long are read off the outcomes.
const LONGEST_SAMPLED: i64 = 2000;
/// How many runs of sizes are worked back, to show where the rounds end.
const STAGES_SHOWN: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Rounds {
    /// Whether moves take or add.
    pub op: Op,
    /// The amounts, as rising runs.
    pub amounts: Vec<HeapRange>,
    /// What a move and its answer make together.
    pub size: Int,
    /// How many remainders lose. They follow one another.
    pub losing_count: Int,
    /// The first runs of sizes from the end, where they can be told without a memory.
    pub stages: Vec<Stage>,
    /// Some move ends the game with a loss, so the last round may be cut short.
    pub has_lost_ends: bool,
    /// Under `no repeat`: what to do about the amount that is its own partner.
    pub detour: Option<Detour>,
}

/// The opponent's `amount` cannot be answered in kind, and gets the `answer` instead. The opponent may
/// not repeat that, and each move that is left has an answer that completes a round.
#[derive(Clone, Debug)]
pub(crate) struct Detour {
    pub amount: Int,
    pub answer: Int,
    /// Each of the opponent's next moves, with the answer to it.
    pub sequels: Vec<(Int, Int)>,
}

impl Rounds {
    pub fn has_one_remainder(&self) -> bool {
        self.losing_count == 1
    }

    /// The move to the one remainder that `rule` names. It needs no search, however long the round.
    pub(super) fn to_remainder(&self, rules: &Rules, rule: &Expr) -> Option<Strategy> {
        let (_, Comparison::Equal, rest) = rule.as_test().filter(|_| self.detour.is_none())? else {
            return None;
        };
        let distance = match self.op {
            Op::Take => Expr::local(0).with(Arithmetic::Minus, rest.clone()),
            _ if rest.constant()?.is_zero() => {
                Expr::Number(self.size.clone()).with(Arithmetic::Minus, Expr::local(0))
            }
            _ => rest.clone().with(Arithmetic::Minus, Expr::local(0)),
        };
        let amount =
            distance.simplified().with(Arithmetic::Modulo, Expr::Number(self.size.clone()));
        Strategy::of_moves(rules, vec![Placed::short(self.op, vec![Item::One(amount)], 0, 1)])
    }

    /// The strategy that makes a winning first move, and then completes each round. It takes that
    /// move from a strategy that is known to be `right`, if there is one.
    pub(super) fn strategy(
        &self,
        solver: &mut Solver,
        start: &Position,
        right: Option<&Strategy>,
    ) -> Option<Strategy> {
        let clause = |amount: Expr| Placed::short(self.op, vec![Item::One(amount)], 0, 1);
        let mut clauses = Vec::new();
        if solver.outcome(start) == Outcome::Win {
            let first = right.and_then(|right| right.choice(solver, start));
            let first = first.or_else(|| solver.solve(start, 1).winning_moves.pop())?;
            let opening = Scope { opening: true, ..Scope::ALWAYS };
            clauses
                .push(Placed { scope: opening, ..clause(Expr::Number(first.amount()?.clone())) });
        }
        clauses.push(clause(
            Expr::Number(self.size.clone()).with(Arithmetic::Minus, Expr::Var(Var::Prev)),
        ));
        Strategy::of_moves(solver.rules(), clauses)
    }
}

/// The amounts of all the clauses as rising runs, with a gap between any two.
fn amounts(rules: &Rules) -> Option<Vec<HeapRange>> {
    let items = rules.syntax().moves.iter().flat_map(MoveRule::sets).flatten();
    let mut ends: Vec<(Int, Int)> = items.map(Item::constant_ends).collect::<Option<_>>()?;
    ends.sort();
    let mut runs: Vec<HeapRange> = Vec::new();
    for (low, high) in ends {
        let low = low.max(Int::ONE);
        match runs.last_mut() {
            _ if low > high => {}
            Some(last) if low <= &last.high + 1 => last.high = high.max(last.high.clone()),
            _ => runs.push(HeapRange { low, high }),
        }
    }
    Some(runs)
}

/// The rule that is proved for the field, if it is one run of remainders, with the length of the run.
fn losing_run(solver: &mut Solver, field: &Field, size: &Int, work: &Work) -> Option<(Expr, Int)> {
    let remainder = Expr::local(0).with(Arithmetic::Modulo, Expr::Number(size.clone()));
    if *size > LONGEST_SAMPLED {
        let described = describe(solver, &field.starts(), Patience::Brief);
        let rule = described.loses.filter(|_| described.proved)?;
        let count = match &rule {
            Expr::In(tested, set)
                if **tested == remainder
                    && let [run] = &set[..] =>
            {
                run.constant_ends().map(|(low, high)| high + 1 - low)?
            }
            test => match test.as_test().filter(|(tested, ..)| **tested == remainder)? {
                (_, Comparison::Equal, _) => Int::ONE,
                (_, Comparison::AtMost, last) => last.constant()? + 1,
                _ => return None,
            },
        };
        return Some((rule, count));
    }
    // A range that is shorter than two rounds shows no pattern.
    if field.sizes.len() <= size + 1 {
        return None;
    }
    let sizes: Vec<Int> = (0..size.to_i64()?).map(|step| &field.sizes.low + step).collect();
    let losses = field.losses(solver, sizes.iter().map(|size| vec![size.clone()]), work);
    let run_starts =
        (0..losses.len()).filter(|&at| losses[at] && !losses[(at + 1) % losses.len()]).count();
    let mut rests: Vec<Int> = sizes
        .iter()
        .zip(&losses)
        .filter(|(_, loses)| **loses)
        .map(|(lost, _)| lost % size)
        .collect();
    rests.sort();
    let count = Int::from(rests.len());
    let rule = among(remainder, rests, Membership::In);
    (run_starts == 1 && field.has_rule(solver, &rule, work)).then_some((rule, count))
}

/// How to go on after the middle amount, where every amount below the `size` of a round is allowed.
fn detour(size: i64) -> Option<Detour> {
    let amount = size / 2;
    (1..size - amount).find_map(|answer| {
        let sequel = |next: i64| {
            let missing = (-(amount + answer + next)).rem_euclid(size);
            (missing != 0 && missing != next).then(|| (next.into(), missing.into()))
        };
        let sequels =
            (1..size).filter(|&next| next != answer).map(sequel).collect::<Option<_>>()?;
        Some(Detour { amount: amount.into(), answer: answer.into(), sequels })
    })
}

pub(super) fn find(solver: &mut Solver, field: &Field, work: &mut Work) -> Option<Invariant> {
    let rules = solver.rules().clone();
    let op = rules
        .only_operation()
        .filter(|op| matches!(op, Op::Take | Op::Add) && field.heap_count == 1)?;
    let amounts = amounts(&rules)?;
    let size = &amounts.first()?.low + &amounts.last()?.high;
    if !amounts
        .iter()
        .zip(amounts.iter().rev())
        .all(|(run, partners)| &run.low + &partners.high == size)
    {
        return None;
    }
    let (rule, losing_count) = losing_run(solver, field, &size, work)?;

    // Two moves reach no losing size but the next. So with one losing remainder, the proved rule
    // shows that a guard never bars the answer, unless the game is won beyond that size.
    let finish = field.finish(&rule, work)?;
    let is_guarded = rules.syntax().moves.iter().any(|rule| rule.guard.is_some());
    if is_guarded && (losing_count != 1 || matches!(finish, Finish::Target(_))) {
        return None;
    }
    // Otherwise the last answer may need more stones than there are.
    let own_work = &mut Work::new(&solver.budget().part(0.5).for_steps(Patience::Brief.steps()));
    let stages = work_back(field, STAGES_SHOWN, own_work);
    let last_lost = stages.iter().find(|stage| stage.is_lost());
    if op == Op::Take && matches!(finish, Finish::Target(_)) && last_lost?.sizes.low < size {
        return None;
    }

    let has_lost_ends = field.has_lost_ends(work)?;
    let mut rounds =
        Rounds { op, amounts, size, losing_count, stages, has_lost_ends, detour: None };
    if field.has_memory {
        // A player whom the bar leaves without a move must be the one who loses.
        let is_every_amount = matches!(&rounds.amounts[..], [only] if only.low == 1);
        // A second losing remainder would be due to the start's own bar, which no round brings back.
        let is_plain = is_every_amount && !is_guarded && rounds.has_one_remainder();
        if !is_plain || rules.syntax().misere || !matches!(finish, Finish::Fitting(_)) {
            return None;
        }
        rounds.stages.clear();
        if !rounds.size.bit(0) {
            rounds.detour = Some(detour(rounds.size.to_i64().filter(|&size| size <= 12)?)?);
        }
    }
    field.invariant(&rules, rule, Why::Rounds(rounds), work)
}
