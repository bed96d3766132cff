//! Integer polynomials in a clause's variables: a normal form in which equal expressions look
//! equal.

use std::collections::BTreeMap;

use super::number::{Fault, Number};
use super::syntax::{Arithmetic, Expr, Var};
use crate::Int;

/// An expression with more terms is not analysed, only evaluated.
const MAX_TERMS: usize = 16;
/// An expression of a higher degree is not analysed, only evaluated.
const MAX_DEGREE: usize = 4;

/// A map from each monomial to its coefficient, which is never zero. A monomial is the sorted slots
/// of its variables, with repeats for powers. The constant term has none.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Polynomial(BTreeMap<Vec<usize>, Int>);

/// `slope·x + rest`, where neither part depends on the variable x.
pub(super) struct Linear {
    pub slope: Polynomial,
    pub rest: Polynomial,
}

impl Polynomial {
    pub fn constant(value: Int) -> Polynomial {
        Polynomial::from_terms([(Vec::new(), value)])
    }

    pub fn variable(slot: usize) -> Polynomial {
        Polynomial::from_terms([(vec![slot], Int::ONE)])
    }

    fn from_terms(terms: impl IntoIterator<Item = (Vec<usize>, Int)>) -> Polynomial {
        let mut sum = BTreeMap::<_, Int>::new();
        for (mut slots, coefficient) in terms {
            slots.sort_unstable();
            *sum.entry(slots).or_default() += &coefficient;
        }
        sum.retain(|_, coefficient| !coefficient.is_zero());
        Polynomial(sum)
    }

    /// The expression with `locals` put for its local variables, if that is a small polynomial.
    pub fn of(expr: &Expr, locals: &[Polynomial]) -> Option<Polynomial> {
        match expr {
            Expr::Var(Var::Local(index)) => locals.get(*index).cloned(),
            Expr::Var(Var::Index(_) | Var::Let(_)) => None,
            Expr::Var(global) => Some(Polynomial::variable(global.slot())),
            Expr::Negate(inner) => Some(Polynomial::of(inner, locals)?.negated()),
            Expr::Chain(first, rest) if expr.has_variables() => {
                rest.iter().try_fold(Polynomial::of(first, locals)?, |left, (op, right)| {
                    let right = Polynomial::of(right, locals)?;
                    let result = match op {
                        Arithmetic::Plus => left.plus(&right),
                        Arithmetic::Minus => left.minus(&right),
                        Arithmetic::Times => left.times(&right),
                        Arithmetic::Over | Arithmetic::Modulo => return None,
                    };
                    result.is_small().then_some(result)
                })
            }
            _ => expr.constant().map(Polynomial::constant),
        }
    }

    fn is_small(&self) -> bool {
        self.0.len() <= MAX_TERMS
            && self
                .terms()
                .all(|(slots, coefficient)| slots.len() <= MAX_DEGREE && !coefficient.is_too_long())
    }

    /// Each monomial with its coefficient.
    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (&[usize], &Int)> {
        self.0.iter().map(|(slots, coefficient)| (slots.as_slice(), coefficient))
    }

    pub fn coefficient(&self, slots: &[usize]) -> Option<&Int> {
        self.0.get(slots)
    }

    pub fn as_constant(&self) -> Option<Int> {
        let is_constant = self.0.keys().all(Vec::is_empty);
        is_constant.then(|| self.coefficient(&[]).cloned().unwrap_or_default())
    }

    pub fn plus(&self, other: &Polynomial) -> Polynomial {
        Polynomial::from_terms(self.0.clone().into_iter().chain(other.0.clone()))
    }

    pub fn minus(&self, other: &Polynomial) -> Polynomial {
        self.plus(&other.negated())
    }

    /// `self + amount`
    pub fn offset(&self, amount: i64) -> Polynomial {
        self.plus(&Polynomial::constant(Int::small(amount)))
    }

    pub fn negated(&self) -> Polynomial {
        Polynomial::from_terms(self.terms().map(|(slots, c)| (slots.to_vec(), -c)))
    }

    pub fn times(&self, other: &Polynomial) -> Polynomial {
        Polynomial::from_terms(self.terms().flat_map(|(left, a)| {
            other.terms().map(move |(right, b)| ([left, right].concat(), a * b))
        }))
    }

    /// The polynomial with each variable moved to the slot that `rename` gives.
    pub fn renamed(&self, rename: impl Fn(usize) -> usize) -> Polynomial {
        let renamed = |slots: &[usize]| slots.iter().map(|&slot| rename(slot)).collect();
        Polynomial::from_terms(self.terms().map(|(slots, c)| (renamed(slots), c.clone())))
    }

    /// The polynomial as a linear function of the variable in slot `x`. `None` if that variable
    /// does not appear, or appears to a higher power.
    pub fn linear_in(&self, x: usize) -> Option<Linear> {
        let mut slope = Vec::new();
        let mut rest = Vec::new();
        for (slots, coefficient) in self.terms() {
            let others: Vec<usize> = slots.iter().copied().filter(|&slot| slot != x).collect();
            match slots.len() - others.len() {
                0 => rest.push((others, coefficient.clone())),
                1 => slope.push((others, coefficient.clone())),
                _ => return None,
            }
        }
        if slope.is_empty() {
            return None;
        }
        Some(Linear { slope: Polynomial::from_terms(slope), rest: Polynomial::from_terms(rest) })
    }

    /// Evaluates the polynomial. `values` is indexed by slot.
    pub fn value<N: Number>(&self, values: &[N]) -> Result<N, Fault> {
        let mut sum = N::of(0);
        for (slots, coefficient) in self.terms() {
            let mut term = N::from_int(coefficient)?;
            for &slot in slots {
                term = term.times(&values[slot])?;
            }
            sum = sum.plus(&term)?;
        }
        Ok(sum)
    }
}
