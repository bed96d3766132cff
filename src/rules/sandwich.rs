//! Two linear games that enclose one whose amounts have no formula, such as `take primes`.
//!
//! The game with *fewer* moves keeps only the first members of each such set. The game with *more*
//! adds every larger amount whose remainder a member can have.

use num_integer::Integer;

use super::compiled::Rules;
use super::syntax::Arithmetic::{Modulo, Plus, Times};
use super::syntax::Comparison::{AtMost, Equal, Greater, Less};
use super::syntax::{Expr, Family, Item, MoveKind, MoveRule, Op, Replacement, Var};
use crate::Int;

/// In a short clause.
const HEAP: Expr = Expr::Var(Var::Local(0));
const AMOUNT: Expr = Expr::Var(Var::Local(1));

impl Item {
    /// Whether the entry is one of the sets that are replaced here. The squares and the Fibonacci
    /// numbers are not: they hold a multiple of every number, so their remainders prove nothing.
    pub fn is_enclosed(&self) -> bool {
        use Family::{Digits, PrimePowers, Primes};
        match self {
            Item::Family(family) => {
                family.is_of_divisors() || matches!(family, Primes | PrimePowers | Digits)
            }
            Item::Powers(base) => base.constant().is_some_and(|base| base > 1),
            _ => false,
        }
    }
}

fn divides_heap(divisor: usize) -> Expr {
    HEAP.with(Modulo, Expr::number(divisor)).is(Equal, Expr::number(0))
}

/// A short clause with one enclosed set.
struct Enclosed<'a> {
    rule: MoveRule,
    op: Op,
    item: &'a Item,
    /// How many members are kept as they are.
    listed: usize,
}

impl Enclosed<'_> {
    fn clause(&self, item: Item, conditions: Vec<Expr>) -> MoveRule {
        let mut clause =
            MoveRule { kind: MoveKind::Short(self.op, vec![item]), ..self.rule.clone() };
        clause.require(conditions);
        clause
    }

    /// The first numbers that are members, at some size of the heap.
    fn first_members(&self) -> Vec<Int> {
        let numbers = (1..).map(Int::small);
        match self.item {
            Item::Powers(base) => {
                let base = base.constant().unwrap_or(Int::ONE);
                (0..self.listed).map(|exponent| base.pow(exponent as u32)).collect()
            }
            Item::Family(Family::Digits) => Vec::new(),
            Item::Family(Family::OddDivisors) => numbers.step_by(2).take(self.listed).collect(),
            Item::Family(family) if family.is_fixed() => numbers
                .filter(|number| family.has(number) == Some(true))
                .take(self.listed)
                .collect(),
            _ => numbers.take(self.listed).collect(),
        }
    }

    fn fewer(&self) -> Vec<MoveRule> {
        let family = if let Item::Family(family) = self.item { Some(*family) } else { None };
        let mut clauses = Vec::new();
        for member in self.first_members() {
            let how = if family == Some(Family::ProperDivisors) { Less } else { AtMost };
            let mut conditions = vec![AMOUNT.is(how, HEAP)];
            if family.is_some_and(Family::is_of_divisors) {
                conditions.extend(member.to_usize().map(divides_heap));
            }
            clauses.push(self.clause(Item::One(Expr::Number(member)), conditions));
        }
        match family {
            Some(Family::Divisors) => clauses.push(self.clause(Item::One(HEAP), Vec::new())),
            Some(Family::OddDivisors) => {
                clauses.push(self.clause(Item::One(HEAP), vec![divides_heap(2).negated()]));
            }
            Some(Family::Digits) => {
                let last_digit = HEAP.with(Modulo, Expr::number(10));
                clauses.push(self.clause(Item::One(last_digit), Vec::new()));
            }
            _ => {}
        }
        clauses
    }

    /// The moves that may be in the game though [`Self::fewer`] lacks them, with a clause for each
    /// remainder. A loop over the quotient is far cheaper to solve than a test of each amount.
    fn others(&self, modulus: usize) -> Vec<MoveRule> {
        let Some(last) = self.first_members().pop() else {
            let digits = Item::Range(Expr::number(1), Expr::number(9));
            return vec![self.clause(digits, vec![HEAP.is(Greater, Expr::number(9))])];
        };
        let is_of_divisors = matches!(self.item, Item::Family(family) if family.is_of_divisors());
        let mut clauses = Vec::new();
        for remainder in self.item.remainders(&(&last + 1), modulus) {
            let quotient = Expr::local(1);
            let amount =
                Expr::number(modulus).with(Times, quotient).with(Plus, Expr::number(remainder));
            let mut conditions = vec![amount.clone().is(Greater, Expr::Number(last.clone()))];
            if is_of_divisors {
                // The heap itself is among the fewer moves, and no other divisor is over half of it.
                conditions.push(amount.clone().with(Times, Expr::number(2)).is(AtMost, HEAP));
                conditions.push(divides_heap(remainder.gcd(&modulus)));
            } else {
                conditions.push(amount.clone().is(AtMost, HEAP));
            }
            let with_amount =
                |var| if var == Var::Local(1) { amount.clone() } else { Expr::Var(var) };
            conditions.extend(self.rule.guard.iter().map(|guard| guard.substituted(&with_amount)));
            let kind = MoveKind::Replace(Replacement {
                names: self.rule.names(),
                results: vec![HEAP.with(self.op.arithmetic(), amount)],
                loops: vec![vec![Item::Range(Expr::number(0), HEAP)]],
            });
            let mut clause = MoveRule::bare(kind, self.rule.scope);
            clause.require(conditions);
            clauses.push(clause);
        }
        clauses
    }
}

impl Rules {
    /// The entries of the rules' sets that a sandwich replaces.
    pub(crate) fn enclosed_items(&self) -> impl Iterator<Item = &Item> {
        let items = self.syntax().moves.iter().flat_map(MoveRule::sets).flatten();
        items.flat_map(Item::included).filter(|item| item.is_enclosed())
    }

    /// Whether the only enclosed set is that of all the digits, with no guard. Any heap but 0 has a
    /// digit, so the game then has a move wherever the one with more moves has.
    pub(crate) fn only_lacks_digits(&self) -> bool {
        self.syntax().moves.iter().all(|rule| {
            let is_plain =
                |item: &Item| *item == Item::Family(Family::Digits) && rule.guard.is_none();
            rule.sets()
                .iter()
                .flatten()
                .all(|item| is_plain(item) || !item.included().iter().any(Item::is_enclosed))
        })
    }

    /// A game whose moves are some of this one's. It keeps `listed` members of each enclosed set.
    pub(crate) fn with_fewer_moves(&self, listed: usize) -> Option<Rules> {
        self.enclosing(listed, |set| set.fewer())
    }

    /// A game that has all of this one's moves. Past the first `listed` members of an enclosed set,
    /// it knows only their remainders on division by `modulus`.
    pub(crate) fn with_more_moves(&self, listed: usize, modulus: usize) -> Option<Rules> {
        self.enclosing(listed, |set| [set.fewer(), set.others(modulus)].concat())
    }

    /// `None` unless the rules see only the heaps, and each enclosed set is taken or added.
    fn enclosing(
        &self,
        listed: usize,
        replace: impl Fn(&Enclosed) -> Vec<MoveRule>,
    ) -> Option<Rules> {
        if !self.visible().only_heaps() {
            return None;
        }
        let mut moves = Vec::new();
        for rule in &self.syntax().moves {
            let mut items = rule.sets().iter().flatten().flat_map(Item::included);
            if !items.any(Item::is_enclosed) {
                moves.push(rule.clone());
                continue;
            }
            let MoveKind::Short(op @ (Op::Take | Op::Add), set) = &rule.kind else { return None };
            let mut rule = rule.clone();
            let barred: Vec<Item> = set.iter().flat_map(Item::excluded).cloned().collect();
            if barred.iter().any(|item| item.constant_ends().is_none()) {
                return None;
            }
            if !barred.is_empty() {
                rule.require([Expr::Not(Box::new(Expr::In(Box::new(AMOUNT), barred)))]);
            }
            for item in set.iter().flat_map(Item::included) {
                let part = Enclosed { rule: rule.clone(), op: *op, item, listed };
                if item.is_enclosed() {
                    moves.extend(replace(&part));
                } else {
                    moves.push(part.clause(item.clone(), Vec::new()));
                }
            }
        }
        Some(Rules::of_syntax(self.syntax().with_moves(moves)))
    }
}
