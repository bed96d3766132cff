//! Games whose losing positions are told by remainders, where remainders alone show that no move
//! leads from one of them to another.
//!
//! Only the remainders of the amounts are used, as in a sandwich. So the argument holds for sets such
//! as `primes` too.

use std::collections::{BTreeMap, BTreeSet};

use super::field::Field;
use super::{Invariant, Why};
use crate::rules::condition::{Formula, Heaps};
use crate::rules::placed::Placed;
use crate::rules::remainders::may_divide;
use crate::rules::simplify::Sum;
use crate::rules::{Arithmetic, Expr, Item, MoveRule, Op, Var};
use crate::solve::Solver;
use crate::solve::queries::pattern::{Membership, among};
use crate::solve::queries::strategy::{Advice, Strategy};
use crate::{Int, Move, Position, Rules, Work};

/// A lone heap's period is looked for in so many sizes.
const MOST_SAMPLED: usize = 2400;
/// For two, three and four heaps: the side of the box in which a period is looked for.
const SAMPLED_SIDES: [usize; 3] = [24, 9, 6];
/// The most losing classes, as each is a row for the reader to check: where a class is one
/// remainder, and where it is one for each heap.
const MOST_CLASSES: [usize; 2] = [16, 2];
/// The largest modulus for which every remainder gets its move.
const MOST_ANSWERS: usize = 24;

/// What the remainders are taken of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Heaps,
    Total,
    /// The first of two heaps less the second.
    Difference,
}

/// One remainder, or for [`Measure::Heaps`] one for each heap.
pub(crate) type Class = Vec<usize>;

#[derive(Clone, Debug)]
pub(crate) struct Remainders {
    pub modulus: usize,
    pub measure: Measure,
    /// The classes that lose, rising.
    pub losing: Vec<Class>,
    /// For each of those, every class that a move can leave and perhaps more. None of them loses.
    pub left: Vec<Vec<Class>>,
    /// Where every move takes from one heap, or every move adds to one: the entries of the sets,
    /// each with the remainders that it can have in a lost position. It is empty if a guard matters
    /// to the argument.
    pub amounts: Vec<(Item, Vec<usize>)>,
    /// For a lone heap: each remainder that wins, with a move that is right at every such size and
    /// the remainder that it leaves. It is empty if the move depends on more than the remainder.
    pub answers: Vec<(usize, Move, usize)>,
}

impl Measure {
    fn class(self, heaps: &[i64], modulus: usize) -> Class {
        let remainder = |number: i64| number.rem_euclid(modulus as i64) as usize;
        match self {
            Measure::Heaps => heaps.iter().copied().map(remainder).collect(),
            Measure::Total => vec![remainder(heaps.iter().sum())],
            Measure::Difference => vec![remainder(heaps[0] - heaps[1])],
        }
    }
}

impl Remainders {
    pub fn class(&self, position: &Position) -> Class {
        let remainder = |heap: &Int| (heap % self.modulus as i64).to_i64().unwrap_or(0);
        self.measure.class(&position.heaps.iter().map(remainder).collect::<Vec<_>>(), self.modulus)
    }

    pub(super) fn rule(&self, heap_count: usize) -> Expr {
        let is_among = |number: Expr, rests: Vec<usize>| {
            let remainder = number.with(Arithmetic::Modulo, Expr::number(self.modulus));
            among(remainder, rests.into_iter().map(Int::from).collect(), Membership::In)
        };
        let number = match self.measure {
            Measure::Heaps if heap_count > 1 => {
                let is_class = |class: &Class| {
                    Expr::all(
                        class
                            .iter()
                            .enumerate()
                            .map(|(heap, &rest)| is_among(Expr::local(heap), vec![rest]))
                            .collect(),
                    )
                };
                return Expr::any(self.losing.iter().map(is_class).collect());
            }
            Measure::Difference if self.losing == [[0]] => {
                let remainder =
                    |heap| Expr::local(heap).with(Arithmetic::Modulo, Expr::number(self.modulus));
                return remainder(0).is(crate::rules::Comparison::Equal, remainder(1));
            }
            Measure::Heaps => Expr::local(0),
            Measure::Total => Expr::Var(Var::Total),
            Measure::Difference => Expr::local(0).with(Arithmetic::Minus, Expr::local(1)),
        };
        is_among(number, self.losing.concat())
    }
}

/// Every list of `count` numbers from `numbers`.
fn tuples(numbers: std::ops::Range<i64>, count: usize) -> Vec<Vec<i64>> {
    let mut tuples = vec![Vec::new()];
    for _ in 0..count {
        let longer = |shorter: &Vec<i64>| {
            numbers.clone().map(|number| [shorter, &[number][..]].concat()).collect::<Vec<_>>()
        };
        tuples = tuples.iter().flat_map(longer).collect();
    }
    tuples
}

/// The losing classes, if the outcomes in the `sample` depend on nothing but the class.
fn losing_classes(
    sample: &[(Vec<i64>, bool)],
    measure: Measure,
    modulus: usize,
) -> Option<Vec<Class>> {
    let mut loses_in = BTreeMap::new();
    for (heaps, loses) in sample {
        if loses_in.insert(measure.class(heaps, modulus), loses).is_some_and(|other| other != loses)
        {
            return None;
        }
    }
    Some(loses_in.into_iter().filter(|(_, loses)| **loses).map(|(class, _)| class).collect())
}

/// The remainders that are proved to tell who loses, with the least modulus. Nothing is said yet of
/// the moves.
pub(super) fn rule(solver: &mut Solver, field: &Field, work: &mut Work) -> Option<Remainders> {
    let is_lone = field.heap_count == 1;
    let side = if is_lone { MOST_SAMPLED } else { SAMPLED_SIDES[field.heap_count - 2] };
    let side = field.sizes.len().to_usize().map_or(side, |length| length.min(side));
    let low = field.sizes.low.to_i64().filter(|&low| low < 1 << 60)?;
    let positions = tuples(low..low + side as i64, field.heap_count);
    let losses = field.losses(
        solver,
        positions.iter().map(|heaps| heaps.iter().copied().map(Int::small).collect()),
        work,
    );
    let longest = if is_lone { losses.len() } else { side } / 2;
    let sample: Vec<(Vec<i64>, bool)> = positions.into_iter().zip(losses).collect();

    let mut candidates = Vec::new();
    if is_lone {
        let repeats =
            |&period: &usize| sample.iter().zip(&sample[period..]).all(|(a, b)| a.1 == b.1);
        candidates.extend((2..=longest).find(repeats).map(|period| (Measure::Heaps, period)));
    } else {
        let measures = [Measure::Total, Measure::Difference, Measure::Heaps];
        let measures = measures
            .into_iter()
            .filter(|&measure| measure != Measure::Difference || field.heap_count == 2);
        candidates.extend(
            measures.flat_map(|measure| (2..=longest).map(move |modulus| (measure, modulus))),
        );
    }
    let (measure, modulus, losing) = candidates.into_iter().find_map(|(measure, modulus)| {
        Some((measure, modulus, losing_classes(&sample, measure, modulus)?))
    })?;
    let is_short =
        losing.len() <= MOST_CLASSES[usize::from(losing.iter().any(|class| class.len() > 1))];
    let found = Remainders {
        modulus,
        measure,
        losing,
        left: Vec::new(),
        amounts: Vec::new(),
        answers: Vec::new(),
    };
    let has_both = sample.iter().any(|(_, loses)| !loses) && !found.losing.is_empty();
    (is_short && has_both && field.has_rule(solver, &found.rule(field.heap_count), work))
        .then_some(found)
}

/// Whether the value's remainder follows from the variables' remainders.
fn keeps_remainders(expr: &Expr) -> bool {
    let is_plain = |term: &Expr| match term.as_operation() {
        Some((left, Arithmetic::Times, right)) => keeps_remainders(left) && keeps_remainders(right),
        _ => matches!(term, Expr::Var(Var::Local(_) | Var::Total)),
    };
    Sum::of(expr).terms.iter().all(|(_, term)| is_plain(term))
}

/// Whether the value itself follows from the variables' remainders on division by `modulus`.
fn is_periodic(expr: &Expr, modulus: usize) -> bool {
    if let Some((number, Arithmetic::Modulo, divisor)) = expr.as_operation()
        && let Some(divisor) = divisor.constant().and_then(|divisor| divisor.to_usize())
        && modulus.is_multiple_of(divisor)
        && keeps_remainders(number)
    {
        return true;
    }
    !matches!(expr, Expr::Var(_))
        && expr.operands().into_iter().all(|operand| is_periodic(operand, modulus))
}

/// The remainders that an amount from `item` can have, where the heap has the remainder `heap`.
fn amount_remainders(item: &Item, op: Option<Op>, heap: usize, modulus: usize) -> Vec<usize> {
    let least = Int::small(op.map_or(i64::MIN, Op::least_amount));
    let mut remainders = item.remainders(&least, modulus);
    if matches!(item, Item::Family(family) if family.is_of_divisors()) {
        remainders.retain(|&divisor| may_divide(divisor, heap, modulus));
    }
    remainders
}

impl Remainders {
    /// The classes that `clause` may leave from heaps with these remainders. `None` if its results
    /// depend on more than remainders.
    fn left_by(
        &self,
        clause: &Placed,
        heaps: &[i64],
        heeds_guard: bool,
        work: &mut Work,
    ) -> Option<BTreeSet<Class>> {
        if clause.loops.len() > 1 || !clause.results.iter().all(keeps_remainders) {
            return None;
        }
        let first = heaps[clause.picked[0]] as usize;
        let mut amounts: BTreeSet<usize> = BTreeSet::new();
        for item in clause.loops.iter().flatten() {
            amounts.extend(amount_remainders(item, clause.op, first, self.modulus));
        }
        if clause.loops.is_empty() {
            amounts.insert(0);
        }
        work.spend(16 + self.modulus / 8 + 4 * amounts.len())?;
        let is_heeded = |condition: &&Expr| heeds_guard && is_periodic(condition, self.modulus);
        let conditions: Vec<Formula> =
            clause.conditions.iter().filter(is_heeded).map(Formula::new).collect();
        let results: Vec<Formula> = clause.results.iter().map(Formula::new).collect();
        let mut values =
            Heaps::new(&Position::start(heaps.iter().copied().map(Int::small).collect()))?;
        let mut left = BTreeSet::new();
        for amount in amounts {
            values.set_amount(amount as i64);
            if conditions.iter().all(|condition| condition.at(&values) != Some(0)) {
                let results: Vec<i64> =
                    results.iter().map(|result| result.at(&values)).collect::<Option<_>>()?;
                left.insert(self.measure.class(&results, self.modulus));
            }
        }
        Some(left)
    }

    /// For each losing class, the classes that a move may leave. `None` if one of those loses too.
    fn table(
        &self,
        clauses: &[Placed],
        heap_count: usize,
        heeds_guards: bool,
        work: &mut Work,
    ) -> Option<Vec<Vec<Class>>> {
        let mut left = vec![BTreeSet::new(); self.losing.len()];
        for heaps in tuples(0..self.modulus as i64, heap_count) {
            let Ok(index) = self.losing.binary_search(&self.measure.class(&heaps, self.modulus))
            else {
                continue;
            };
            for clause in clauses {
                left[index].extend(self.left_by(clause, &heaps, heeds_guards, work)?);
            }
        }
        let keeps_rule = left.iter().flatten().any(|class| self.losing.contains(class));
        (!keeps_rule)
            .then(|| left.into_iter().map(|classes| classes.into_iter().collect()).collect())
    }

    /// What a right strategy does with each remainder of a lone heap. Its clauses must depend on
    /// nothing else, so a move that it offers at the least size is offered at all the others.
    pub(super) fn answers_by(
        &self,
        solver: &mut Solver,
        field: &Field,
        strategy: &Strategy,
    ) -> Option<Vec<(usize, Move, usize)>> {
        let Advice::Moves(clauses) = &strategy.advice else { return None };
        let is_by_remainder = |clause: &Placed| {
            let Some(amount) = clause.amount() else { return false };
            let value = |var| if var == Var::Local(1) { amount.clone() } else { Expr::Var(var) };
            let mut exprs = clause
                .conditions
                .iter()
                .map(|test| test.substituted(&value))
                .chain([amount.clone()]);
            matches!(clause.op, Some(Op::Take | Op::Add))
                && exprs.all(|expr| is_periodic(&expr, self.modulus))
        };
        if field.heap_count > 1
            || self.modulus > MOST_ANSWERS
            || !clauses.iter().all(is_by_remainder)
        {
            return None;
        }
        let mut answers = Vec::new();
        for rest in (0..self.modulus).filter(|&rest| !self.losing.contains(&vec![rest])) {
            let least =
                &field.sizes.low + (Int::from(rest) - &field.sizes.low) % self.modulus as i64;
            let position = field.position(vec![least]);
            let played = strategy.choice(solver, &position)?;
            let left = Some(self.class(&position.after(&played)))
                .filter(|left| self.losing.contains(left))?;
            answers.push((rest, played, left[0]));
        }
        Some(answers)
    }
}

/// The argument for a rule by `remainders`.
pub(super) fn find(
    rules: &Rules,
    field: &Field,
    mut remainders: Remainders,
    work: &mut Work,
) -> Option<Invariant> {
    let clauses = rules.placed_everywhere(field.heap_count)?;
    let unguarded = remainders.table(&clauses, field.heap_count, false, work);
    let op = rules.only_operation().filter(|op| matches!(op, Op::Take | Op::Add));
    if unguarded.is_some() && op.is_some() {
        let modulus = remainders.modulus;
        let heaps = if remainders.measure == Measure::Heaps {
            remainders.losing.concat()
        } else {
            (0..modulus).collect()
        };
        for item in rules.syntax().moves.iter().flat_map(MoveRule::sets).flatten() {
            let each = heaps.iter().flat_map(|&heap| amount_remainders(item, op, heap, modulus));
            let possible: BTreeSet<usize> = each.collect();
            remainders.amounts.push((item.clone(), possible.into_iter().collect()));
        }
    }
    remainders.left =
        unguarded.or_else(|| remainders.table(&clauses, field.heap_count, true, work))?;
    field.invariant(rules, remainders.rule(field.heap_count), Why::Remainders(remainders), work)
}
