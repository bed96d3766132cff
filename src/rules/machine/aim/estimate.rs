//! Bounds the value of an expression while the loops of its clause run over intervals.

use super::interval::{End, Interval};
use crate::Int;
use crate::rules::compile::Code;
use crate::rules::number::{Fault, Number};
use crate::rules::syntax::{Arithmetic, Comparison, Expr, Function, Var};

/// An affine form: a multiple of each loop variable, plus some number in `rest`.
///
/// This is more exact than one interval. The multiples can cancel, as `i` does in `i + (n-k-i)`,
/// and an equation can be solved for a loop variable.
#[derive(Clone, Debug)]
pub(super) struct Estimate {
    /// The factor of each loop variable, outermost first.
    pub slopes: Vec<Int>,
    pub rest: Interval,
}

impl Estimate {
    /// The value, if the form shows that it is the same for all values of the loops.
    pub fn constant(&self) -> Option<&Int> {
        if self.slopes.iter().all(Int::is_zero) { self.rest.only() } else { None }
    }

    /// The form's values while the loops run over `ranges`.
    pub fn interval(&self, ranges: &[Interval]) -> Interval {
        let terms = self.slopes.iter().zip(ranges).filter(|(slope, _)| !slope.is_zero());
        terms.fold(self.rest.clone(), |sum, (slope, range)| {
            sum.plus(&range.times(&Interval::point(slope.clone())))
        })
    }

    fn scaled(&self, factor: &Int) -> Estimate {
        Estimate {
            slopes: self.slopes.iter().map(|slope| slope * factor).collect(),
            rest: self.rest.times(&Interval::point(factor.clone())),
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

/// Evaluates expressions on a range for each loop variable.
pub(super) struct Estimator<'a> {
    /// The values of the variables. A loop variable's slot is read only if its range is one number.
    pub slots: &'a [Int],
    /// The index, among the clause's names, of the first loop.
    pub first_loop: usize,
    pub ranges: &'a [Interval],
}

impl Estimator<'_> {
    /// The depth, from 0, of the loop whose variable `var` is, if it can still have several values.
    fn open_loop(&self, var: Var) -> Option<usize> {
        let Var::Local(index) = var else { return None };
        index.checked_sub(self.first_loop).filter(|&depth| self.ranges[depth].only().is_none())
    }

    pub fn varies(&self, expr: &Expr) -> bool {
        expr.uses(&|var| self.open_loop(var).is_some())
    }

    /// `None` if the expression is undefined all over the ranges.
    pub fn interval(&self, expr: &Expr) -> Option<Interval> {
        Some(self.estimate(expr)?.interval(self.ranges))
    }

    /// Whether the condition may hold somewhere in the ranges.
    pub fn may_hold(&self, condition: &Expr) -> bool {
        self.interval(condition).is_some_and(|interval| interval.only() != Some(&Int::ZERO))
    }

    /// The estimate that knows only that the value lies in `rest`.
    fn within(&self, rest: Interval) -> Estimate {
        Estimate { slopes: vec![Int::ZERO; self.ranges.len()], rest }
    }

    /// The estimate for the result of an exact evaluation.
    fn exactly(&self, value: Result<Int, Fault>) -> Option<Estimate> {
        match value {
            Ok(value) => Some(self.within(Interval::point(value))),
            Err(Fault::Undefined) => None,
            Err(Fault::Overflow | Fault::Primes) => Some(self.within(Interval::ALL)),
        }
    }

    /// `None` if the expression is undefined all over the ranges.
    pub fn estimate(&self, expr: &Expr) -> Option<Estimate> {
        let interval = match expr {
            Expr::Number(number) => Interval::point(number.clone()),
            Expr::Var(var) => match self.open_loop(*var) {
                Some(depth) => {
                    let mut value = self.within(Interval::point(Int::ZERO));
                    value.slopes[depth] = Int::ONE;
                    return Some(value);
                }
                None => Interval::point(self.slots[var.slot()].clone()),
            },
            Expr::Negate(inner) => return Some(self.estimate(inner)?.scaled(&Int::small(-1))),
            Expr::Chain(first, rest) => {
                return rest.iter().try_fold(self.estimate(first)?, |left, (op, right)| {
                    self.apply(&left, *op, &self.estimate(right)?)
                });
            }
            Expr::Power(base, exponent) => {
                let base = self.interval(base)?;
                let exponent = self.interval(exponent)?;
                match (base.only(), exponent.only()) {
                    (Some(base), Some(exponent)) if let Ok(power) = base.power(exponent) => {
                        Interval::point(power)
                    }
                    _ => base.power(&exponent)?,
                }
            }
            Expr::Call(function, arguments) => return self.call(*function, arguments),
            _ if !self.varies(expr) => return self.exactly(Code::new(expr).value(self.slots)),
            Expr::Not(inner) => truth(is_zero(&self.interval(inner)?)),
            Expr::Compare(first, rest) => truth(self.compare(first, rest)),
            Expr::In(..) => Interval::ZERO_OR_ONE,
            Expr::Aggregate(..) => Interval::ALL,
            Expr::And(parts) if !parts.iter().all(|part| self.may_hold(part)) => truth(Some(false)),
            // As in Python, the result is one of the operands.
            Expr::And(parts) | Expr::Or(parts) => {
                parts.iter().filter_map(|part| self.interval(part)).reduce(Interval::hull)?
            }
        };
        Some(self.within(interval))
    }

    fn apply(&self, left: &Estimate, op: Arithmetic, right: &Estimate) -> Option<Estimate> {
        if let (Some(left), Some(right)) = (left.constant(), right.constant()) {
            return self.exactly(left.apply(op, right));
        }
        Some(match op {
            Arithmetic::Plus => left.plus(right),
            Arithmetic::Minus => left.minus(right),
            Arithmetic::Times => match (left.constant(), right.constant()) {
                (Some(factor), _) if !is_steep(right) => right.scaled(factor),
                (_, Some(factor)) if !is_steep(left) => left.scaled(factor),
                _ => self.within(left.interval(self.ranges).times(&right.interval(self.ranges))),
            },
            Arithmetic::Over => {
                self.within(left.interval(self.ranges).over(&right.interval(self.ranges))?)
            }
            Arithmetic::Modulo => {
                let top = left.interval(self.ranges);
                let bottom = right.interval(self.ranges);
                // While the quotient stays the same, the remainder is a plain difference.
                match top.over(&bottom)?.only() {
                    Some(quotient) => left.minus(&right.scaled(quotient)),
                    None => self.within(bottom.remainders()),
                }
            }
        })
    }

    fn call(&self, function: Function, arguments: &[Expr]) -> Option<Estimate> {
        let fold = |so_far: &Interval, next: &Interval| match (so_far.only(), next.only()) {
            (Some(so_far), Some(next)) => Some(self.exactly(so_far.call(function, next))?.rest),
            _ => so_far.call(function, next),
        };
        let mut value = self.interval(&arguments[0])?;
        if function.folds_itself(arguments.len()) {
            value = fold(&value, &value)?;
        }
        for argument in &arguments[1..] {
            value = fold(&value, &self.interval(argument)?)?;
        }
        Some(self.within(value))
    }

    /// Whether a chain of comparisons holds, if that is the same wherever it is defined.
    fn compare(&self, first: &Expr, rest: &[(Comparison, Expr)]) -> Option<bool> {
        let mut left = self.estimate(first)?;
        let mut verdict = Some(true);
        for (how, right) in rest {
            let right = self.estimate(right)?;
            let gap = left.minus(&right).interval(self.ranges);
            let zero = End::Finite(Int::ZERO);
            // The result of a comparison with 0 changes only at 0, so three points cover the whole
            // gap.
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

/// Whether a slope has so many digits that it should not be multiplied any further.
fn is_steep(estimate: &Estimate) -> bool {
    estimate.slopes.iter().any(Int::is_too_long)
}

/// `Some(true)` if the interval is only 0, `Some(false)` if it lacks 0, and `None` otherwise.
fn is_zero(interval: &Interval) -> Option<bool> {
    let zero = Interval::point(Int::ZERO);
    if *interval == zero {
        Some(true)
    } else if interval.intersection(&zero).is_none() {
        Some(false)
    } else {
        None
    }
}

/// The values of a condition that is known to hold, known to fail, or neither.
fn truth(known: Option<bool>) -> Interval {
    match known {
        Some(holds) => Interval::point(Int::small(holds.into())),
        None => Interval::ZERO_OR_ONE,
    }
}
