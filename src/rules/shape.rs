//! A move clause as algebra: its results as polynomials, and its conditions as inequalities.
//!
//! Clauses that are written differently but have equal shapes give the same moves, which is how a
//! known game is recognised. A shape also proves simple facts about every move of its clause, such
//! as that it takes at least one stone.

use super::polynomial::Polynomial;
use super::syntax::{
    Arithmetic, Comparison, Expr, FIRST_LOCAL, Family, Function, Item, MoveKind, MoveRule, Op,
    Replacement, Var,
};
use crate::Int;

/// A clause with more heaps, loops or results than this has no shape.
const MAX_NAMES: usize = 8;
/// The most constants in a set for [`Shape::cases`] to make a case of each.
pub(super) const MAX_CASES: usize = 32;
/// Conditions beyond this many are dropped, which leaves the shape inexact.
const MAX_CONDITIONS: usize = 32;
/// The most known facts that one proof adds up.
const PROOF_DEPTH: usize = 4;
/// The most facts that the search for one proof tries.
const PROOF_TRIES: usize = 200;

/// Whether the order of the heaps counts when two clauses are compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HeapOrder {
    /// Heaps are chosen in any order, so names and results may be permuted.
    Free,
    /// The heaps stand in a row, and a clause chooses neighbours from left to right.
    InRow,
}

/// The polynomials' variables are the clause's heaps, its loop variables and the position's totals.
#[derive(Clone, Debug, Default)]
pub(super) struct Shape {
    /// How many heaps the clause names.
    pub arity: usize,
    /// How many loop variables it has. The amount of a short clause counts as one.
    pub loops: usize,
    /// The heaps that a move leaves.
    pub results: Vec<Polynomial>,
    /// Polynomials that are at least 0 in every move of the clause.
    pub conditions: Vec<Polynomial>,
    /// Polynomials that are not 0 in any move of the clause. Of `p` and `-p`, the greater is
    /// stored.
    unequal: Vec<Polynomial>,
    /// The conditions are sufficient for a move as well as necessary: none had to be left out.
    exact: bool,
    /// The loop variables that may be negative, by slot.
    signed: Vec<usize>,
}

/// The members of a set of a few constants.
fn few_constants(set: &[Item]) -> Option<Vec<Int>> {
    let mut members = Vec::new();
    for item in set {
        let (low, high) = item.constant_ends()?;
        let count = (&high - &low + 1).to_usize().filter(|&n| n <= MAX_CASES - members.len())?;
        members.extend((0..count).map(|step| &low + step as i64));
    }
    Some(members)
}

impl Shape {
    /// The clause's shape, if its results are polynomials.
    pub fn of(rule: &MoveRule) -> Option<Shape> {
        Shape::build(rule, None)
    }

    /// If some loop runs over a few constants, one shape for each constant. Otherwise the one
    /// shape.
    pub fn cases(rule: &MoveRule) -> Option<Vec<Shape>> {
        let mut sets = rule.sets().iter().enumerate();
        match sets.find_map(|(index, set)| Some((index, few_constants(set)?))) {
            Some((index, members)) => members
                .into_iter()
                .map(|member| Shape::build(rule, Some((index, member))))
                .collect(),
            None => Some(vec![Shape::of(rule)?]),
        }
    }

    /// The clause's shape. `fixed` may give the loop with some index a constant value.
    fn build(rule: &MoveRule, fixed: Option<(usize, Int)>) -> Option<Shape> {
        // A shape says what the moves are. Who has them, and when, is for the caller to check.
        let MoveRule { kind, guard, score, scope: _ } = rule;
        let arity = rule.arity();
        let sets = rule.sets();
        if arity > MAX_NAMES || sets.len() > MAX_NAMES {
            return None;
        }
        let mut shape = Shape { arity, exact: score.is_none(), ..Shape::default() };
        let mut locals: Vec<_> = (0..arity).map(Shape::heap).collect();
        for index in 0..sets.len() {
            locals.push(match &fixed {
                Some((at, value)) if *at == index => Polynomial::constant(value.clone()),
                _ => {
                    let slot = FIRST_LOCAL + arity + shape.loops;
                    shape.loops += 1;
                    shape.signed.push(slot);
                    Polynomial::variable(slot)
                }
            });
        }
        shape.results = match kind {
            MoveKind::Short(op, _) => {
                let n = &locals[0];
                let k = &locals[1];
                shape.conditions.push(k.offset(-1));
                // An empty heap cannot be multiplied, which the conditions do not say.
                shape.exact &= *op != Op::Multiply;
                vec![match op {
                    Op::Take => n.minus(k),
                    Op::Add => n.plus(k),
                    Op::Multiply => n.times(k),
                    Op::Divide => return None,
                }]
            }
            MoveKind::Replace(Replacement { names: _, results, loops: _ }) => {
                if results.len() > MAX_NAMES {
                    return None;
                }
                results
                    .iter()
                    .map(|result| Polynomial::of(result, &locals))
                    .collect::<Option<_>>()?
            }
            MoveKind::Octal(_) | MoveKind::Moore(_) | MoveKind::Several(_) | MoveKind::Pass => {
                return None;
            }
        };
        // No move may leave a negative heap.
        shape.conditions.extend(shape.results.clone());
        for (index, set) in sets.iter().enumerate() {
            if fixed.as_ref().is_none_or(|(at, _)| *at != index) {
                shape.require_member(&locals[arity + index], set, &locals);
            }
        }
        if let Some(guard) = guard {
            shape.require(guard, &locals);
        }
        shape.exact &= shape.conditions.len() <= MAX_CONDITIONS;
        shape.conditions.truncate(MAX_CONDITIONS);
        Some(shape.with_signs())
    }

    /// Takes out of `signed` the loop variables that the conditions keep from being negative.
    fn with_signs(self) -> Shape {
        let signed = self.signed.iter().filter(|&&k| !self.implies(&Polynomial::variable(k)));
        Shape { signed: signed.copied().collect(), ..self }
    }

    /// Adds the conditions under which `k` is in `set`, or as many of them as are inequalities.
    fn require_member(&mut self, k: &Polynomial, set: &[Item], locals: &[Polynomial]) {
        let heap = &locals[0];
        match set {
            [item] if let Some((low, high)) = item.ends() => {
                match Polynomial::of(low, locals) {
                    Some(low) => self.conditions.push(k.minus(&low)),
                    None => self.exact = false,
                }
                self.require_at_most(k, high, locals);
            }
            [Item::Family(Family::Any)] => self.conditions.extend([k.offset(-1), heap.minus(k)]),
            [Item::Family(Family::ProperDivisors)] => {
                // A proper divisor is at most half the heap.
                self.conditions.extend([k.offset(-1), heap.minus(k).minus(k)]);
                self.exact = false;
            }
            _ => {
                let is_positive = |item: &Item| match item {
                    Item::One(low) | Item::Range(low, _) => low.constant().is_some_and(|v| v > 0),
                    Item::Family(_) | Item::Powers(_) => true,
                    Item::Except(..) => false,
                };
                if set.iter().flat_map(Item::included).all(is_positive) {
                    self.conditions.push(k.offset(-1));
                }
                self.exact = false;
            }
        }
    }

    /// Adds the condition `small <= large`, or marks the shape inexact if it cannot.
    fn require_at_most(&mut self, small: &Polynomial, large: &Expr, locals: &[Polynomial]) {
        if let Some(large) = Polynomial::of(large, locals) {
            self.conditions.push(large.minus(small));
            return;
        }
        match large {
            Expr::Call(Function::Min, parts) => {
                for part in parts {
                    self.require_at_most(small, part, locals);
                }
            }
            // A maximum is a choice, which inequalities cannot state. So it must be known to hold.
            Expr::Call(Function::Max, parts) => {
                let parts: Option<Vec<_>> =
                    parts.iter().map(|part| Polynomial::of(part, locals)).collect();
                let is_implied = parts
                    .is_some_and(|parts| parts.iter().any(|part| self.implies(&part.minus(small))));
                self.exact &= is_implied;
            }
            // x ≤ ⌊p/q⌋ is x·q ≤ p, where q is positive.
            _ if let Some((p, Arithmetic::Over, q)) = large.as_operation()
                && let Some(p) = Polynomial::of(p, locals)
                && let Some(q) = Polynomial::of(q, locals)
                && self.implies(&q) =>
            {
                self.conditions.extend([q.offset(-1), p.minus(&small.times(&q))]);
            }
            _ => self.exact = false,
        }
    }

    /// Adds the conditions of a guard. Only comparisons that `and` joins can be stated.
    fn require(&mut self, guard: &Expr, locals: &[Polynomial]) {
        match guard {
            Expr::And(parts) => {
                for part in parts {
                    self.require(part, locals);
                }
            }
            Expr::Compare(first, rest) => {
                let lefts = std::iter::once(first.as_ref()).chain(rest.iter().map(|(_, e)| e));
                for (left, (comparison, right)) in lefts.zip(rest) {
                    self.require_comparison(left, *comparison, right, locals);
                }
            }
            _ => self.exact = false,
        }
    }

    fn require_comparison(&mut self, a: &Expr, how: Comparison, b: &Expr, locals: &[Polynomial]) {
        // Requires `small + gap <= large`.
        let mut ordered = |small, gap, large| match Polynomial::of(small, locals) {
            Some(small) => self.require_at_most(&small.offset(gap), large, locals),
            None => self.exact = false,
        };
        match how {
            Comparison::Less => ordered(a, 1, b),
            Comparison::AtMost => ordered(a, 0, b),
            Comparison::Greater => ordered(b, 1, a),
            Comparison::AtLeast => ordered(b, 0, a),
            Comparison::Equal => {
                ordered(a, 0, b);
                ordered(b, 0, a);
            }
            Comparison::Unequal => match (Polynomial::of(a, locals), Polynomial::of(b, locals)) {
                (Some(a), Some(b)) => self.require_nonzero(a.minus(&b)),
                _ => self.exact = false,
            },
        }
    }

    /// Adds the condition `gap != 0`. Where the sign of `gap` is known, that is an inequality.
    fn require_nonzero(&mut self, gap: Polynomial) {
        let negated = gap.negated();
        if self.implies(&gap) {
            self.conditions.push(gap.offset(-1));
        } else if self.implies(&negated) {
            self.conditions.push(negated.offset(-1));
        } else {
            self.unequal.push(gap.max(negated));
        }
    }

    /// Whether `claim` ≥ 0 is proved for every move: it is a sum of known facts and of terms that
    /// cannot be negative. False only means that no such proof was found.
    pub fn implies(&self, claim: &Polynomial) -> bool {
        let heaps = (0..self.arity).map(Shape::heap);
        let total = Polynomial::variable(Var::Total.slot());
        let largest = Polynomial::variable(Var::Largest.slot());
        // Beside the conditions, `total` covers all the named heaps, and `largest` covers each.
        let mut facts = self.conditions.clone();
        facts.push(heaps.clone().fold(total, |rest, heap| rest.minus(&heap)));
        facts.extend(heaps.map(|heap| largest.minus(&heap)));
        let mut tries_left = PROOF_TRIES;
        self.proves(claim, &facts, PROOF_DEPTH, &mut tries_left)
    }

    /// Whether `claim` ≥ 1 is proved for every move.
    pub fn implies_positive(&self, claim: &Polynomial) -> bool {
        self.implies(&claim.offset(-1))
    }

    /// A depth-first search for a proof: takes a term of `claim` that may be negative, and
    /// subtracts a fact that has the same term with the same sign, until no such term is left.
    fn proves(
        &self,
        claim: &Polynomial,
        facts: &[Polynomial],
        depth: usize,
        tries_left: &mut usize,
    ) -> bool {
        let may_be_negative = |(slots, coefficient): &(&[usize], &Int)| {
            coefficient.is_negative() || slots.iter().any(|slot| self.signed.contains(slot))
        };
        let Some((slots, coefficient)) = claim.terms().rfind(may_be_negative) else { return true };
        let helps = |fact: &&Polynomial| {
            fact.coefficient(slots).is_some_and(|c| c.is_negative() == coefficient.is_negative())
        };
        depth > 0
            && facts.iter().filter(helps).any(|fact| {
                *tries_left = tries_left.saturating_sub(1);
                *tries_left > 0 && self.proves(&claim.minus(fact), facts, depth - 1, tries_left)
            })
    }

    /// The heap with the given index among the clause's names.
    pub fn heap(index: usize) -> Polynomial {
        Polynomial::variable(FIRST_LOCAL + index)
    }

    /// How many stones a move takes off the table.
    pub fn stones_taken(&self) -> Polynomial {
        let before =
            (0..self.arity).fold(Polynomial::default(), |sum, i| sum.plus(&Shape::heap(i)));
        self.results.iter().fold(before, |rest, result| rest.minus(result))
    }

    /// The shape with local `i` renamed to local `order[i]`.
    fn renamed(&self, order: &[usize]) -> Shape {
        let rename = |slot: usize| match slot.checked_sub(FIRST_LOCAL) {
            Some(local) => FIRST_LOCAL + order[local],
            None => slot,
        };
        let all = |list: &[Polynomial]| list.iter().map(|p| p.renamed(rename)).collect::<Vec<_>>();
        Shape {
            results: all(&self.results),
            conditions: all(&self.conditions),
            unequal: all(&self.unequal).into_iter().map(|gap| gap.negated().max(gap)).collect(),
            signed: self.signed.iter().copied().map(rename).collect(),
            ..*self
        }
    }

    /// Whether both shapes are exact, have the same results, and imply each other's conditions.
    fn equals(&self, other: &Shape, heap_order: HeapOrder) -> bool {
        let sorted = |list: &[Polynomial]| {
            let mut list = list.to_vec();
            list.sort();
            list
        };
        self.exact
            && other.exact
            && (self.results == other.results
                || (heap_order == HeapOrder::Free
                    && sorted(&self.results) == sorted(&other.results)))
            && sorted(&self.unequal) == sorted(&other.unequal)
            && self.conditions.iter().all(|condition| other.implies(condition))
            && other.conditions.iter().all(|condition| self.implies(condition))
    }

    /// Whether the two clauses are proved to give the same moves, under some renaming of variables.
    pub fn same_moves(&self, other: &Shape, heap_order: HeapOrder) -> bool {
        let size = |shape: &Shape| (shape.arity, shape.loops, shape.results.len());
        if size(self) != size(other) {
            return false;
        }
        let heap_renamings = match heap_order {
            HeapOrder::Free => permutations(self.arity),
            HeapOrder::InRow => vec![(0..self.arity).collect()],
        };
        heap_renamings.iter().any(|heaps| {
            permutations(self.loops).iter().any(|loops| {
                let loops = loops.iter().map(|index| self.arity + index);
                let order: Vec<usize> = heaps.iter().copied().chain(loops).collect();
                self.renamed(&order).equals(other, heap_order)
            })
        })
    }

    /// Whether it is proved not to matter in which order the heaps are chosen.
    pub fn is_symmetric(&self) -> bool {
        let count = self.arity + self.loops;
        (1..self.arity).all(|index| {
            let mut order: Vec<usize> = (0..count).collect();
            order.swap(index - 1, index);
            self.renamed(&order).equals(self, HeapOrder::Free)
        })
    }
}

/// Every order of the numbers `0..count`.
fn permutations(count: usize) -> Vec<Vec<usize>> {
    let mut orders = vec![Vec::new()];
    for new in 0..count {
        for shorter in std::mem::take(&mut orders) {
            for index in 0..=new {
                let mut order = shorter.clone();
                order.insert(index, new);
                orders.push(order);
            }
        }
    }
    orders
}
