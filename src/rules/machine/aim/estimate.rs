//! What an expression can be, while the loops of its clause run over ranges.

use super::span::{End, Span};
use crate::Int;
use crate::rules::compile::Code;
use crate::rules::number::{Fault, Number};
use crate::rules::syntax::{Arithmetic, Comparison, Expr, Function, Var};

/// A multiple of each loop's value, plus a number in `rest`. Keeping the multiples apart lets them
/// cancel, as `i` does in `i + (n-k-i)`, and lets an equation be solved for a loop.
#[derive(Clone, Debug)]
pub(super) struct Estimate {
    pub slopes: Vec<Int>,
    pub rest: Span,
}

impl Estimate {
    /// Its value, if that is plainly the same all over the ranges.
    pub fn constant(&self) -> Option<&Int> {
        self.rest.only().filter(|_| self.slopes.iter().all(Int::is_zero))
    }

    /// Its values while the loops run over `ranges`.
    pub fn span(&self, ranges: &[Span]) -> Span {
        let terms = self.slopes.iter().zip(ranges).filter(|(slope, _)| !slope.is_zero());
        terms.fold(self.rest.clone(), |sum, (slope, range)| {
            sum.plus(&range.times(&Span::point(slope.clone())))
        })
    }

    fn scaled(&self, factor: &Int) -> Estimate {
        Estimate {
            slopes: self.slopes.iter().map(|slope| slope * factor).collect(),
            rest: self.rest.times(&Span::point(factor.clone())),
        }
    }

    fn plus(&self, other: &Estimate) -> Estimate {
        Estimate {
            slopes: self.slopes.iter().zip(&other.slopes).map(|(a, b)| a + b).collect(),
            rest: self.rest.plus(&other.rest),
        }
    }

    fn minus(&self, other: &Estimate) -> Estimate {
        self.plus(&other.scaled(&Int::small(-1)))
    }
}

pub(super) struct Estimator<'a> {
    /// The values of the variables. That of a loop counts only if its range is a single number.
    pub slots: &'a [Int],
    /// The index, among the clause's names, of the first loop.
    pub first_loop: usize,
    pub ranges: &'a [Span],
}

impl Estimator<'_> {
    /// The number, from 0, of the loop that `var` is, if it can still have several values.
    fn open_loop(&self, var: Var) -> Option<usize> {
        let Var::Local(index) = var else { return None };
        index.checked_sub(self.first_loop).filter(|&depth| self.ranges[depth].only().is_none())
    }

    pub fn varies(&self, expr: &Expr) -> bool {
        expr.uses(&|var| self.open_loop(var).is_some())
    }

    /// `None` if the expression is undefined all over the ranges.
    pub fn span(&self, expr: &Expr) -> Option<Span> {
        Some(self.estimate(expr)?.span(self.ranges))
    }

    /// Whether the condition may hold somewhere in the ranges.
    pub fn may_hold(&self, condition: &Expr) -> bool {
        self.span(condition).is_some_and(|span| span.only() != Some(&Int::ZERO))
    }

    fn within(&self, rest: Span) -> Estimate {
        Estimate { slopes: vec![Int::ZERO; self.ranges.len()], rest }
    }

    fn exactly(&self, value: Result<Int, Fault>) -> Option<Estimate> {
        match value {
            Ok(value) => Some(self.within(Span::point(value))),
            Err(Fault::Undefined) => None,
            Err(Fault::Overflow | Fault::Primes) => Some(self.within(Span::ALL)),
        }
    }

    /// `None` if the expression is undefined all over the ranges.
    pub fn estimate(&self, expr: &Expr) -> Option<Estimate> {
        let span = match expr {
            Expr::Number(number) => Span::point(number.clone()),
            Expr::Var(var) => match self.open_loop(*var) {
                Some(depth) => {
                    let mut value = self.within(Span::point(Int::ZERO));
                    value.slopes[depth] = Int::ONE;
                    return Some(value);
                }
                None => Span::point(self.slots[var.slot()].clone()),
            },
            Expr::Negate(inner) => return Some(self.estimate(inner)?.scaled(&Int::small(-1))),
            Expr::Chain(first, rest) => {
                return rest.iter().try_fold(self.estimate(first)?, |left, (op, right)| {
                    self.apply(&left, *op, &self.estimate(right)?)
                });
            }
            Expr::Power(base, exponent) => {
                let base = self.span(base)?;
                let exponent = self.span(exponent)?;
                match (base.only(), exponent.only()) {
                    (Some(base), Some(exponent)) if let Ok(power) = base.power(exponent) => {
                        Span::point(power)
                    }
                    _ => base.power(&exponent)?,
                }
            }
            Expr::Call(function, arguments) => return self.call(*function, arguments),
            _ if !self.varies(expr) => return self.exactly(Code::new(expr).value(self.slots)),
            Expr::Not(inner) => truth(is_zero(&self.span(inner)?)),
            Expr::Compare(first, rest) => truth(self.compare(first, rest)),
            Expr::In(..) => Span::ZERO_OR_ONE,
            Expr::And(parts) if !parts.iter().all(|part| self.may_hold(part)) => truth(Some(false)),
            // As in Python, the result is one of the operands.
            Expr::And(parts) | Expr::Or(parts) => {
                parts.iter().filter_map(|part| self.span(part)).reduce(Span::hull)?
            }
        };
        Some(self.within(span))
    }

    fn apply(&self, left: &Estimate, op: Arithmetic, right: &Estimate) -> Option<Estimate> {
        if let (Some(left), Some(right)) = (left.constant(), right.constant()) {
            return self.exactly(left.apply(op, right));
        }
        let spans = || (left.span(self.ranges), right.span(self.ranges));
        Some(match op {
            Arithmetic::Plus => left.plus(right),
            Arithmetic::Minus => left.minus(right),
            Arithmetic::Times => match (left.constant(), right.constant()) {
                (Some(factor), _) if !is_steep(right) => right.scaled(factor),
                (_, Some(factor)) if !is_steep(left) => left.scaled(factor),
                _ => self.within(left.span(self.ranges).times(&right.span(self.ranges))),
            },
            Arithmetic::Over => self.within(left.span(self.ranges).over(&right.span(self.ranges))?),
            Arithmetic::Modulo => {
                let (top, bottom) = spans();
                // While the quotient stays the same, the remainder is a plain difference.
                match top.over(&bottom)?.only() {
                    Some(quotient) => left.minus(&right.scaled(quotient)),
                    None => self.within(bottom.remainders()),
                }
            }
        })
    }

    fn call(&self, function: Function, arguments: &[Expr]) -> Option<Estimate> {
        let fold = |so_far: &Span, next: &Span| match (so_far.only(), next.only()) {
            (Some(so_far), Some(next)) => Some(self.exactly(so_far.call(function, next))?.rest),
            _ => so_far.call(function, next),
        };
        let mut value = self.span(&arguments[0])?;
        if function.folds_itself(arguments.len()) {
            value = fold(&value, &value)?;
        }
        for argument in &arguments[1..] {
            value = fold(&value, &self.span(argument)?)?;
        }
        Some(self.within(value))
    }

    /// Whether a chain of comparisons holds, if that is the same wherever it is defined.
    fn compare(&self, first: &Expr, rest: &[(Comparison, Expr)]) -> Option<bool> {
        let mut left = self.estimate(first)?;
        let mut verdict = Some(true);
        for (how, right) in rest {
            let right = self.estimate(right)?;
            let gap = left.minus(&right).span(self.ranges);
            let zero = End::At(Int::ZERO);
            // A comparison with 0 changes only at 0, so these stand for all of the gap.
            let nearest_to_zero = zero.clone().clamp(gap.low.clone(), gap.high.clone());
            let results = [gap.low, nearest_to_zero, gap.high].map(|end| how.holds(&end, &zero));
            if !results.contains(&true) {
                return Some(false);
            }
            if results.contains(&false) {
                verdict = None;
            }
            left = right;
        }
        verdict
    }
}

/// Whether a slope is so long that it should not be multiplied any further.
fn is_steep(estimate: &Estimate) -> bool {
    estimate.slopes.iter().any(Int::is_too_long)
}

/// Whether the span's members are 0, if that is the same for all.
fn is_zero(span: &Span) -> Option<bool> {
    let zero = Span::point(Int::ZERO);
    match span.meet(&zero) {
        None => Some(false),
        Some(_) => (*span == zero).then_some(true),
    }
}

fn truth(known: Option<bool>) -> Span {
    known.map_or(Span::ZERO_OR_ONE, |holds| Span::point(Int::small(holds.into())))
}
