//! What a move clause does, as algebra: its results as polynomials and its conditions as
//! inequalities. Clauses that are written differently but have one shape give the same moves.

use super::polynomial::Polynomial;
use super::syntax::{
    Arithmetic, Comparison, Expr, FIRST_LOCAL, Family, Function, Item, MoveKind, MoveRule, Op,
    Replacement, Var,
};
use crate::Int;

/// Clauses with more names, or sets with more members, are not taken apart.
const MAX_NAMES: usize = 8;
pub(super) const MAX_CASES: usize = 32;
const MAX_CONDITIONS: usize = 32;
/// The most known facts that one proof adds up.
const PROOF_DEPTH: usize = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Shape {
    pub arity: usize,
    pub loops: usize,
    pub results: Vec<Polynomial>,
    /// Each is at least 0 in every move of the clause.
    pub conditions: Vec<Polynomial>,
    /// Each is not 0 in every move of the clause; its sign is normalised.
    unequal: Vec<Polynomial>,
    /// The conditions are also enough: nothing was left out.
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
        Shape::with(rule, None)
    }

    /// One shape for each member, where a loop runs over a few constants; else the one shape.
    pub fn cases(rule: &MoveRule) -> Option<Vec<Shape>> {
        let mut sets = rule.sets().iter().enumerate();
        match sets.find_map(|(index, set)| Some((index, few_constants(set)?))) {
            Some((index, members)) => {
                members.into_iter().map(|member| Shape::with(rule, Some((index, member)))).collect()
            }
            None => Some(vec![Shape::of(rule)?]),
        }
    }

    /// `fixed` gives one loop, by its index, a constant value.
    fn with(rule: &MoveRule, fixed: Option<(usize, Int)>) -> Option<Shape> {
        // A shape says what the moves are. Who has them, and when, is for the caller to check.
        let MoveRule { kind, guard, scope: _ } = rule;
        let arity = rule.arity();
        let sets = rule.sets();
        if arity > MAX_NAMES || sets.len() > MAX_NAMES {
            return None;
        }
        let mut shape = Shape { arity, exact: true, ..Shape::default() };
        let mut locals: Vec<_> = (0..arity).map(Shape::heap).collect();
        for (index, _) in sets.iter().enumerate() {
            locals.push(match &fixed {
                Some((at, value)) if *at == index => Polynomial::constant(value.clone()),
                _ => {
                    shape.signed.push(FIRST_LOCAL + arity + shape.loops);
                    shape.loops += 1;
                    Polynomial::variable(FIRST_LOCAL + arity + shape.loops - 1)
                }
            });
        }
        shape.results = match kind {
            MoveKind::Short(op, _) => {
                let n = &locals[0];
                let k = &locals[1];
                shape.conditions.push(k.offset(-1));
                shape.exact &= *op != Op::Multiply;
                vec![match op {
                    Op::Take => n.minus(k),
                    Op::Add => n.plus(k),
                    Op::Multiply => n.times(k),
                    Op::Divide => return None,
                }]
            }
            MoveKind::Replace(Replacement { names: _, results, loops: _ }) => {
                let results = results.iter().map(|e| Polynomial::of(e, &locals));
                results.collect::<Option<_>>().filter(|all: &Vec<_>| all.len() <= MAX_NAMES)?
            }
            MoveKind::Octal(_) | MoveKind::Moore(_) | MoveKind::Pass => return None,
        };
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

    fn require_member(&mut self, k: &Polynomial, set: &[Item], locals: &[Polynomial]) {
        let (low, high) = match set {
            [item] if let Some(ends) = item.ends() => ends,
            [Item::Family(Family::Any)] => {
                return self.conditions.extend([k.offset(-1), locals[0].minus(k)]);
            }
            [Item::Family(Family::ProperDivisors)] => {
                self.exact = false;
                return self.conditions.extend([k.offset(-1), locals[0].minus(k).minus(k)]);
            }
            _ => {
                let is_positive = |item: &Item| match item {
                    Item::One(low) | Item::Range(low, _) => low.constant().is_some_and(|v| v > 0),
                    Item::Family(_) | Item::Powers(_) => true,
                    Item::Except(..) => false,
                };
                let mut kept = set.iter().flat_map(|item| item.sides().0);
                self.conditions.extend(kept.all(is_positive).then(|| k.offset(-1)));
                return self.exact = false;
            }
        };
        match Polynomial::of(low, locals) {
            Some(low) => self.conditions.push(k.minus(&low)),
            None => self.exact = false,
        }
        self.require_at_most(k, high, locals);
    }

    fn require_at_most(&mut self, small: &Polynomial, large: &Expr, locals: &[Polynomial]) {
        if let Some(large) = Polynomial::of(large, locals) {
            return self.conditions.push(large.minus(small));
        }
        match large {
            Expr::Call(Function::Min, parts) => {
                return parts.iter().for_each(|part| self.require_at_most(small, part, locals));
            }
            Expr::Call(Function::Max, parts) => {
                let parts: Option<Vec<_>> =
                    parts.iter().map(|e| Polynomial::of(e, locals)).collect();
                if parts.is_some_and(|all| all.iter().any(|part| self.implies(&part.minus(small))))
                {
                    return;
                }
            }
            // x ≤ ⌊p/q⌋ is x·q ≤ p, where q is positive.
            _ if let Some((p, Arithmetic::Over, q)) = large.as_operation()
                && let [Some(p), Some(q)] = [p, q].map(|e| Polynomial::of(e, locals))
                && self.implies(&q) =>
            {
                return self.conditions.extend([q.offset(-1), p.minus(&small.times(&q))]);
            }
            _ => {}
        }
        self.exact = false;
    }

    fn require(&mut self, guard: &Expr, locals: &[Polynomial]) {
        match guard {
            Expr::And(parts) => parts.iter().for_each(|part| self.require(part, locals)),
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
                (Some(a), Some(b)) => match [a.minus(&b), b.minus(&a)] {
                    [gap, _] | [_, gap] if self.implies(&gap) => {
                        self.conditions.push(gap.offset(-1))
                    }
                    [gap, negated] => self.unequal.push(gap.max(negated)),
                },
                _ => self.exact = false,
            },
        }
    }

    /// Whether `claim` ≥ 0 is proved for every move: it is a sum of known facts and of terms that
    /// cannot be negative. False only means that no such proof was found.
    pub fn implies(&self, claim: &Polynomial) -> bool {
        let heaps = (0..self.arity).map(Shape::heap);
        let [total, largest] = [Var::Total, Var::Largest].map(|v| Polynomial::variable(v.slot()));
        let mut facts = self.conditions.clone();
        facts.push(heaps.clone().fold(total, |rest, heap| rest.minus(&heap)));
        facts.extend(heaps.map(|heap| largest.minus(&heap)));
        self.proves(claim, &facts, PROOF_DEPTH, &mut 200)
    }

    fn proves(
        &self,
        claim: &Polynomial,
        facts: &[Polynomial],
        depth: usize,
        tries: &mut usize,
    ) -> bool {
        let doubtful = |(slots, coefficient): &(&[usize], &Int)| {
            coefficient.is_negative() || slots.iter().any(|slot| self.signed.contains(slot))
        };
        let Some((slots, coefficient)) = claim.terms().rfind(doubtful) else { return true };
        let helps = |fact: &&Polynomial| {
            fact.coefficient(slots).is_some_and(|c| c.is_negative() == coefficient.is_negative())
        };
        depth > 0
            && facts.iter().filter(helps).any(|fact| {
                *tries = tries.saturating_sub(1);
                *tries > 0 && self.proves(&claim.minus(fact), facts, depth - 1, tries)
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

    /// Whether the loops alone say what each heap loses, and the heaps need only have that much.
    pub fn subtracts_vectors(&self) -> bool {
        let loops = FIRST_LOCAL + self.arity..FIRST_LOCAL + self.arity + self.loops;
        let is_of_loops = |polynomial: &Polynomial| {
            polynomial.terms().flat_map(|(slots, _)| slots).all(|slot| loops.contains(slot))
        };
        let (given, others): (Vec<_>, Vec<_>) =
            self.conditions.iter().cloned().partition(is_of_loops);
        let conditions = [given, self.results.clone()].concat();
        let affordable =
            Shape { conditions, signed: loops.clone().collect(), ..self.clone() }.with_signs();
        let mut taken = self.results.iter().enumerate().map(|(i, left)| Shape::heap(i).minus(left));
        self.exact
            && self.results.len() == self.arity
            && taken.all(|taken| is_of_loops(&taken))
            && self.unequal.iter().all(is_of_loops)
            && others.iter().all(|condition| affordable.implies(condition))
    }

    /// The shape with local `i` renamed to local `order[i]`.
    fn renamed(&self, order: &[usize]) -> Shape {
        let rename =
            |slot: usize| slot.checked_sub(FIRST_LOCAL).map_or(slot, |i| FIRST_LOCAL + order[i]);
        let all = |list: &[Polynomial]| list.iter().map(|p| p.renamed(rename)).collect::<Vec<_>>();
        Shape {
            results: all(&self.results),
            conditions: all(&self.conditions),
            unequal: all(&self.unequal).into_iter().map(|gap| gap.negated().max(gap)).collect(),
            signed: self.signed.iter().copied().map(rename).collect(),
            ..*self
        }
    }

    fn equals(&self, other: &Shape, in_row: bool) -> bool {
        let sorted = |list: &[Polynomial]| {
            let mut list = list.to_vec();
            list.sort();
            list
        };
        self.exact
            && other.exact
            && (self.results == other.results
                || !in_row && sorted(&self.results) == sorted(&other.results))
            && sorted(&self.unequal) == sorted(&other.unequal)
            && self.conditions.iter().all(|condition| other.implies(condition))
            && other.conditions.iter().all(|condition| self.implies(condition))
    }

    /// Whether the clauses are proved to give the same moves, whatever their letters. In a row,
    /// the order of the heaps counts too.
    pub fn same_moves(&self, other: &Shape, in_row: bool) -> bool {
        let size = |shape: &Shape| (shape.arity, shape.loops, shape.results.len());
        if size(self) != size(other) {
            return false;
        }
        let heap_orders =
            if in_row { vec![(0..self.arity).collect()] } else { permutations(self.arity) };
        heap_orders.iter().any(|heaps| {
            permutations(self.loops).iter().any(|loops| {
                let loops = loops.iter().map(|index| self.arity + index);
                let order: Vec<usize> = heaps.iter().copied().chain(loops).collect();
                self.renamed(&order).equals(other, in_row)
            })
        })
    }

    /// Whether it is proved not to matter in which order the heaps are chosen.
    pub fn is_symmetric(&self) -> bool {
        let count = self.arity + self.loops;
        (1..self.arity).all(|index| {
            let mut order: Vec<usize> = (0..count).collect();
            order.swap(index - 1, index);
            self.renamed(&order).equals(self, false)
        })
    }
}

fn permutations(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |shorter, new| {
        let inserted = |order: &Vec<usize>, at| [&order[..at], &[new], &order[at..]].concat();
        shorter.iter().flat_map(|order| (0..=new).map(move |at| inserted(order, at))).collect()
    })
}
