//! Estimates how expensive rules are to evaluate.
//!
//! The budget reads the clock once in a fixed number of steps. Rules that are slow to evaluate must
//! count more steps for each move, or a timeout would be noticed late.

use super::syntax::{Expr, Family, Function, Item, MoveRule, Syntax};
use crate::budget::Weight;

/// How many operations on machine words count as one step of the budget.
const OPERATIONS_PER_STEP: usize = 64;

/// Costs, in operations on machine words.
#[derive(Clone, Copy)]
struct Tariff {
    /// That of a power, a gcd, a primality test or a factoring.
    hard: usize,
}

impl Tariff {
    /// On numbers that fit a word, most such tests end after a few divisions.
    const USUAL: Tariff = Tariff { hard: OPERATIONS_PER_STEP };
    /// Some of them take milliseconds.
    const WORST: Tariff = Tariff { hard: 64 * OPERATIONS_PER_STEP };

    fn cost(self, expr: &Expr) -> usize {
        1 + match expr {
            Expr::Number(number) => number.spilled_bytes(),
            Expr::Var(_) => 0,
            // The move generator multiplies an aggregate's cost by the number of heaps.
            Expr::Negate(inner) | Expr::Not(inner) | Expr::Aggregate(_, inner) => self.cost(inner),
            Expr::Power(base, exponent) => self.hard + self.cost(base) + self.cost(exponent),
            Expr::Chain(first, rest) => self.cost(first) + self.total(rest.iter().map(|(_, e)| e)),
            Expr::Compare(first, rest) => {
                self.cost(first) + self.total(rest.iter().map(|(_, e)| e))
            }
            Expr::Call(Function::Gcd | Function::Prime | Function::Digitsum, parts) => {
                self.hard + self.total(parts)
            }
            Expr::In(member, set) => {
                let items = set.iter().flat_map(Item::parts);
                let named_sets = items.filter(|item| item.ends().is_none()).count();
                let listed = self.total(set.iter().flat_map(Item::exprs));
                named_sets * self.hard + self.cost(member) + listed
            }
            Expr::And(parts) | Expr::Or(parts) | Expr::Call(_, parts) => self.total(parts),
        }
    }

    fn total<'a>(self, parts: impl IntoIterator<Item = &'a Expr>) -> usize {
        parts.into_iter().map(|part| self.cost(part)).sum()
    }

    fn steps_a_move(self, syntax: &Syntax) -> usize {
        let items = syntax.moves.iter().flat_map(MoveRule::sets).flatten().flat_map(Item::parts);
        let families = items.map(|item| match item {
            Item::Family(Family::Any | Family::Odd | Family::Even | Family::Squares) => 1,
            Item::Family(_) => self.hard,
            Item::One(_) | Item::Range(..) | Item::Powers(_) | Item::Except(..) => 0,
        });
        1 + (families.sum::<usize>() + self.total(syntax.exprs())) / OPERATIONS_PER_STEP
    }
}

impl Expr {
    /// A rough upper bound on the steps that one evaluation takes.
    pub fn steps(&self) -> usize {
        1 + Tariff::WORST.cost(self) / OPERATIONS_PER_STEP
    }
}

impl Syntax {
    /// The steps that it takes to find one move, on heaps that fit a word.
    pub(super) fn weight(&self) -> Weight {
        Weight { usual: Tariff::USUAL.steps_a_move(self), worst: Tariff::WORST.steps_a_move(self) }
    }
}
