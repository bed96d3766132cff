//! Games in which nobody can go wrong: every move changes some quantity in the same way, and all the
//! ends agree on it. So the number of moves, or at least its parity, is settled from the start.

use super::field::{Field, total};
use crate::rules::condition::{Condition, heap_names};
use crate::rules::{
    Arithmetic, Comparison, Expr, HeapRange, Kind, MoveKind, MoveRule, OctalCode, Scope, Var,
};
use crate::solve::methods::automata::{Compiler, Numeration};
use crate::solve::{Patience, Solver};
use crate::{Int, Position, Rules, Work};

/// A track that no heap and no move uses.
const SPARE: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct FixedLength {
    pub clock: Clock,
    pub last_move_wins: bool,
    /// It holds where every heap has one of these sizes.
    pub sizes: HeapRange,
    /// The number of heaps that it is for, unless it is for any.
    pub heap_count: Option<usize>,
}

/// The quantity that counts the moves.
#[derive(Clone, Debug)]
pub(crate) enum Clock {
    /// Each move changes the `measure` by `step`, and the game is over once that is among `ends`.
    /// With no measure, that is so of each heap by itself, and a move is on one heap.
    Steps { measure: Option<Var>, step: Int, ends: HeapRange },
    /// Each move changes the total by an odd number, and every end has a total of this parity.
    Parity { ends_odd: bool, end: Option<Int> },
    /// A move is any split of a heap in two.
    Splits,
    /// A move makes one heap out of any two.
    Merges,
}

impl FixedLength {
    /// The number of moves that each heap lasts, or that the game does. It is empty if only its
    /// parity is fixed.
    pub fn lengths(&self, position: &Position) -> Vec<Int> {
        let steps_from = |value: &Int, step: &Int, ends: &HeapRange| {
            let distance = if step.is_negative() { value - &ends.high } else { &ends.low - value };
            ((distance + step.abs() - 1) / step.abs()).max(Int::ZERO)
        };
        match &self.clock {
            Clock::Steps { measure: None, step, ends } => {
                position.heaps.iter().map(|heap| steps_from(heap, step, ends)).collect()
            }
            Clock::Steps { measure: Some(measure), step, ends } => {
                let value = Condition::new(Expr::Var(*measure), heap_names(1)).value(position);
                value.ok().flatten().iter().map(|value| steps_from(value, step, ends)).collect()
            }
            Clock::Parity { .. } => Vec::new(),
            Clock::Splits => {
                vec![
                    position.stones()
                        - position.heaps.iter().filter(|heap| !heap.is_zero()).count() as i64,
                ]
            }
            Clock::Merges => vec![Int::from(position.heaps.len().saturating_sub(1))],
        }
    }
}

/// Whether it is proved that no move can change who wins, in any position with as many heaps.
pub(crate) fn has_fixed_length(solver: &Solver, start: &Position) -> bool {
    let work = &mut Work::new(&solver.budget().with_grace().for_steps(Patience::Brief.steps()));
    let rules = solver.rules();
    let covers_all = |field: &Field| field.heap_count == 1 || field.sizes.low.is_zero();
    of_any_heaps(rules, start, work).is_some()
        || Field::all(rules, start, work)
            .first()
            .is_some_and(|field| covers_all(field) && within(field, work).is_some())
}

/// For the games in which the number of heaps changes, or has no bound.
pub(super) fn of_any_heaps(
    rules: &Rules,
    start: &Position,
    work: &mut Work,
) -> Option<FixedLength> {
    let meaning = rules.meaning();
    let for_all = |clock| FixedLength {
        clock,
        last_move_wins: !meaning.misere,
        sizes: HeapRange::open(Int::ZERO),
        heap_count: None,
    };
    if meaning.kind == Kind::Octal(OctalCode::new(vec![OctalCode::SPLIT])) {
        return Some(for_all(Clock::Splits));
    }
    if meaning.kind == Kind::Linked
        && rules.syntax().moves.iter().all(|rule| always_merges(rule, work))
    {
        return Some(for_all(Clock::Merges));
    }
    if !meaning.kind.is_sum() || start.heaps.len() == 1 {
        return None;
    }
    // The lengths of independent heaps add up. A heap that is finished from the start must agree.
    let field = Field::all(rules, &Position::start(vec![Int::ZERO]), work).pop()?;
    let finished = field.moves.finished[0].only(0, work)?.only(0, work)?;
    let mut whole = field;
    whole.ends = finished.clone();
    whole.won_ends = finished;
    match within(&whole, work)?.clock {
        Clock::Steps { step, ends, .. } => {
            Some(for_all(Clock::Steps { measure: None, step, ends }))
        }
        Clock::Parity { ends_odd: false, end } => {
            Some(for_all(Clock::Parity { ends_odd: false, end: end.filter(Int::is_zero) }))
        }
        _ => None,
    }
}

/// Whether the clause replaces two heaps by one, whatever their sizes.
fn always_merges(rule: &MoveRule, work: &mut Work) -> bool {
    let MoveRule {
        kind: MoveKind::Replace(replacement),
        guard: None,
        score: None,
        scope: Scope::ALWAYS,
    } = rule
    else {
        return false;
    };
    let ([result], [], 2) = (&replacement.results[..], &replacement.loops[..], replacement.arity())
    else {
        return false;
    };
    let is_negative = result.clone().is(Comparison::Less, Expr::number(0));
    Compiler::new(Numeration::Base(2), work).holds(&is_negative).is_some_and(|set| set.is_empty())
}

/// For a fixed number of heaps.
pub(super) fn within(field: &Field, work: &mut Work) -> Option<FixedLength> {
    let last_move_wins = !field.won_ends.is_empty();
    if field.has_memory || last_move_wins && field.has_lost_ends(work)? {
        return None;
    }
    let measures =
        if field.heap_count == 1 { &[Var::Total][..] } else { &[Var::Total, Var::Smallest] };
    let clock = measures
        .iter()
        .find_map(|&measure| steps(field, measure, work))
        .or_else(|| parity(field, work))?;
    Some(FixedLength {
        clock,
        last_move_wins,
        sizes: field.sizes.clone(),
        heap_count: Some(field.heap_count),
    })
}

/// The least and the greatest value of `measure` in a set of positions.
fn values(
    field: &Field,
    set: &crate::solve::methods::automata::Dfa,
    measure: Var,
    work: &mut Work,
) -> Option<HeapRange> {
    let is_value = Expr::Var(measure).is(Comparison::Equal, Expr::local(SPARE));
    field.set(&is_value, work)?.and(set, work)?.hull(SPARE, work)
}

fn steps(field: &Field, measure: Var, work: &mut Work) -> Option<Clock> {
    let ends = values(field, &field.ends, measure, work)?;
    ends.end()?;
    // The step is read off the moves from the last value at which the game goes on.
    let live = values(field, &field.live, measure, work)?;
    let last = if field.grows { live.end()? } else { &live.low };
    let nearest =
        field.set(&Expr::Var(measure).is(Comparison::Equal, Expr::Number(last.clone())), work)?;
    let left =
        values(field, &field.moves.after(&nearest.and(&field.live, work)?, work)?, measure, work)?;
    let step = &left.low - last;
    let is_step = |before: &[Expr], after: &[Expr]| {
        let [before, after] =
            [before, after].map(|heaps| measure.over(heaps).unwrap_or(Expr::number(0)));
        after.is(Comparison::Equal, before.with(Arithmetic::Plus, Expr::Number(step.clone())))
    };
    // Play meets a range that is no wider than the step just once.
    let is_fixed = ends.len() <= step.abs()
        && !ends.has(last)
        && field.moves.every_move(&field.live, is_step, work)?;
    is_fixed.then_some(Clock::Steps { measure: Some(measure), step, ends })
}

fn parity(field: &Field, work: &mut Work) -> Option<Clock> {
    let is_odd = |number: Expr| {
        number.with(Arithmetic::Modulo, Expr::number(2)).is(Comparison::Equal, Expr::number(1))
    };
    let changes = |before: &[Expr], after: &[Expr]| {
        is_odd(total(after).with(Arithmetic::Plus, total(before)))
    };
    if !field.moves.every_move(&field.live, changes, work)? {
        return None;
    }
    let odd = field.set(&is_odd(Expr::Var(Var::Total)), work)?;
    let ends_odd = !field.ends.and(&odd, work)?.is_empty();
    if ends_odd && !field.ends.without(&odd, work)?.is_empty() {
        return None;
    }
    let totals = values(field, &field.ends, Var::Total, work)?;
    Some(Clock::Parity { ends_odd, end: (totals.low == totals.high).then_some(totals.low) })
}
