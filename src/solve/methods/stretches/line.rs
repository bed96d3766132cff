//! Expressions along a progression of heaps, n = first + period·t for t = 0, 1, 2, …
//!
//! A linear expression in n is a [`Line`] in t, so one evaluation serves many heaps. But a
//! comparison comes out the same only until its two lines cross, and a quotient stays on its line
//! only until the remainder wraps round. So each such step lowers the [`Horizon`]: the last t up to
//! which everything found so far holds.

use num_integer::Integer;

use crate::Int;
use crate::rules::number::Fault;
use crate::rules::{Arithmetic, Comparison, Expr, Family, Function, Item, Number, Var};

/// The longest period that is followed remainder by remainder.
pub(super) const LONGEST_PERIOD: usize = 1 << 14;

/// The number at + slope·t + per_loop·j, where j counts through the loop of a move, if it has one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::solve) struct Line {
    pub at: Int,
    pub slope: Int,
    pub(super) per_loop: Int,
}

impl Line {
    pub fn new(at: Int, slope: impl Into<Int>) -> Line {
        Line { at, slope: slope.into(), per_loop: Int::ZERO }
    }

    pub(super) fn constant(at: impl Into<Int>) -> Line {
        Line::new(at.into(), 0)
    }

    fn as_constant(&self) -> Option<&Int> {
        (self.slope.is_zero() && self.per_loop.is_zero()).then_some(&self.at)
    }

    pub(super) fn plus(&self, other: &Line) -> Line {
        let per_loop = &self.per_loop + &other.per_loop;
        Line { at: &self.at + &other.at, slope: &self.slope + &other.slope, per_loop }
    }

    pub(super) fn times(&self, factor: &Int) -> Line {
        Line {
            at: &self.at * factor,
            slope: &self.slope * factor,
            per_loop: &self.per_loop * factor,
        }
    }

    pub(super) fn minus(&self, other: &Line) -> Line {
        self.plus(&other.negated())
    }

    pub(super) fn negated(&self) -> Line {
        self.times(&Int::small(-1))
    }

    /// The line with another put for j.
    pub(super) fn at_loop(&self, j: &Line) -> Line {
        self.without_loop().plus(&j.times(&self.per_loop))
    }

    /// The line at j = 0.
    pub(super) fn without_loop(&self) -> Line {
        Line::new(self.at.clone(), self.slope.clone())
    }
}

/// The earlier of two ends, where `None` is no end.
pub(super) fn earlier(a: Option<Int>, b: Option<Int>) -> Option<Int> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.min(b)),
        (a, b) => a.or(b),
    }
}

/// Why an expression is no line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve) enum NoLine {
    /// It has no value, up to the horizon.
    Undefined,
    /// It would be one if the loop went in strides this many times as long.
    Stride(usize),
    /// No line describes it, or its numbers are too long.
    NotLinear,
}

impl From<Fault> for NoLine {
    fn from(fault: Fault) -> NoLine {
        if fault == Fault::Undefined { NoLine::Undefined } else { NoLine::NotLinear }
    }
}

/// How far along a progression the results so far hold. Expressions are evaluated by its methods,
/// as they lower it.
#[derive(Clone, Debug)]
pub(in crate::solve) struct Horizon {
    /// The last t, or `None` for ever.
    pub last: Option<Int>,
    /// A progression whose period is this many times as long would have a later horizon.
    pub period_factor: usize,
}

impl Horizon {
    /// Where an evaluation begins: nothing limits t yet.
    pub const FAR: Horizon = Horizon { last: None, period_factor: 1 };
    /// For an evaluation at t = 0 alone.
    pub(super) const HERE: Horizon = Horizon { last: Some(Int::ZERO), period_factor: 1 };

    /// Lowers the horizon to `last`, if that is earlier.
    pub(super) fn limit(&mut self, last: Option<Int>) {
        self.last = earlier(self.last.take(), last);
    }

    /// Lowers the horizon to `other`, and takes over the period that it asks for.
    pub(super) fn meet(&mut self, other: Horizon) {
        self.limit(other.last);
        self.ask_for_period(other.period_factor);
    }

    /// Asks for a period that is a multiple of `factor` times the present one, unless that is too
    /// long.
    fn ask_for_period(&mut self, factor: usize) {
        if factor <= LONGEST_PERIOD && self.period_factor.lcm(&factor) <= LONGEST_PERIOD {
            self.period_factor = self.period_factor.lcm(&factor);
        }
    }

    /// Lowers the horizon to the last t with at + slope·t ≥ 0. That must hold at t = 0.
    pub(super) fn keep_nonnegative(&mut self, at: Int, slope: &Int) {
        if slope.is_negative() {
            self.limit(Some(at / -slope));
        }
    }

    /// Whether `slope` is a multiple of `modulus`. If not, it asks for a period at which it would
    /// be.
    pub(super) fn aligns(&mut self, slope: &Int, modulus: &Int) -> bool {
        let rest = slope % modulus;
        if !rest.is_zero() {
            self.ask_for_period((modulus / rest.gcd(modulus)).to_usize().unwrap_or(usize::MAX));
        }
        rest.is_zero()
    }

    /// Whether the line is at least 0. The horizon is lowered to where that changes.
    fn is_nonnegative(&mut self, line: &Line) -> Result<bool, NoLine> {
        if !line.per_loop.is_zero() {
            return Err(NoLine::NotLinear);
        }
        if line.at.is_negative() {
            self.keep_nonnegative(-&line.at - 1, &-&line.slope);
        } else {
            self.keep_nonnegative(line.at.clone(), &line.slope);
        }
        Ok(!line.at.is_negative())
    }

    pub(super) fn compare(
        &mut self,
        left: &Line,
        how: Comparison,
        right: &Line,
    ) -> Result<bool, NoLine> {
        let mut at_least = |a: &Line, b: &Line| self.is_nonnegative(&a.minus(b));
        Ok(match how {
            Comparison::AtLeast => at_least(left, right)?,
            Comparison::AtMost => at_least(right, left)?,
            Comparison::Less => !at_least(left, right)?,
            Comparison::Greater => !at_least(right, left)?,
            Comparison::Equal => at_least(left, right)? && at_least(right, left)?,
            Comparison::Unequal => !(at_least(left, right)? && at_least(right, left)?),
        })
    }

    pub(super) fn max(&mut self, a: Line, b: Line) -> Result<Line, NoLine> {
        Ok(if self.compare(&a, Comparison::AtLeast, &b)? { a } else { b })
    }

    pub(super) fn min(&mut self, a: Line, b: Line) -> Result<Line, NoLine> {
        Ok(if self.compare(&a, Comparison::AtLeast, &b)? { b } else { a })
    }

    /// `top / divisor`, rounded down.
    pub(super) fn quotient(&mut self, top: &Line, divisor: &Int) -> Result<Line, NoLine> {
        if divisor.is_negative() {
            return self.quotient(&top.negated(), &-divisor);
        }
        let at = top.at.over(divisor)?;
        if !(&top.per_loop % divisor).is_zero() {
            let factor = (divisor / top.per_loop.gcd(divisor)).to_usize();
            return Err(factor.map_or(NoLine::NotLinear, NoLine::Stride));
        }
        let per_loop = &top.per_loop / divisor;
        let slope = &top.slope / divisor;
        // If the divisor does not divide the slope, the remainder grows with t. The line holds
        // until the remainder reaches the divisor.
        if !self.aligns(&top.slope, divisor) {
            self.keep_nonnegative(divisor - 1 - &top.at % divisor, &-&(&top.slope % divisor));
        }
        Ok(Line { at, slope, per_loop })
    }

    fn arithmetic(&mut self, left: &Line, op: Arithmetic, right: &Line) -> Result<Line, NoLine> {
        let line = match (op, left.as_constant(), right.as_constant()) {
            (Arithmetic::Plus, ..) => left.plus(right),
            (Arithmetic::Minus, ..) => left.minus(right),
            (Arithmetic::Times, Some(factor), _) => right.times(factor),
            (Arithmetic::Times, _, Some(factor)) => left.times(factor),
            (Arithmetic::Over, _, Some(divisor)) => self.quotient(left, divisor)?,
            (Arithmetic::Modulo, _, Some(divisor)) => {
                left.minus(&self.quotient(left, divisor)?.times(divisor))
            }
            _ => return Err(NoLine::NotLinear),
        };
        if line.at.is_too_long() || line.slope.is_too_long() {
            Err(NoLine::NotLinear)
        } else {
            Ok(line)
        }
    }

    fn is_true(&mut self, value: &Line) -> Result<bool, NoLine> {
        self.compare(value, Comparison::Unequal, &Line::default())
    }

    /// Whether the condition holds up to the horizon. One that is undefined does not.
    pub fn holds(&mut self, condition: &Expr, locals: &[Line]) -> Result<bool, NoLine> {
        match self.value(condition, locals) {
            Err(NoLine::Undefined) => Ok(false),
            value => self.is_true(&value?),
        }
    }

    /// The expression's line, given those of its locals.
    pub fn value(&mut self, expr: &Expr, locals: &[Line]) -> Result<Line, NoLine> {
        let truth = |holds: bool| Line::constant(u8::from(holds));
        Ok(match expr {
            Expr::Number(number) => Line::constant(number.clone()),
            Expr::Var(Var::Local(index)) => locals.get(*index).ok_or(NoLine::NotLinear)?.clone(),
            Expr::Var(_) | Expr::Aggregate(..) => return Err(NoLine::NotLinear),
            Expr::Negate(inner) => self.value(inner, locals)?.negated(),
            Expr::Not(inner) => {
                let inner = self.value(inner, locals)?;
                truth(!self.is_true(&inner)?)
            }
            Expr::Power(base, exponent) => {
                let base = self.value(base, locals)?;
                let exponent = self.value(exponent, locals)?;
                match (base.as_constant(), exponent.as_constant()) {
                    (Some(base), Some(exponent)) => Line::constant(base.power(exponent)?),
                    _ => return Err(NoLine::NotLinear),
                }
            }
            Expr::Chain(first, rest) => {
                let mut left = self.value(first, locals)?;
                for (op, right) in rest {
                    let right = self.value(right, locals)?;
                    left = self.arithmetic(&left, *op, &right)?;
                }
                left
            }
            Expr::Compare(first, rest) => {
                let mut left = self.value(first, locals)?;
                for (how, right) in rest {
                    let right = self.value(right, locals)?;
                    if !self.compare(&left, *how, &right)? {
                        return Ok(truth(false));
                    }
                    left = right;
                }
                truth(true)
            }
            Expr::And(parts) | Expr::Or(parts) => {
                // The value is that of the first operand that decides it.
                let stops_at = matches!(expr, Expr::Or(_));
                let mut value = Line::default();
                for part in parts {
                    value = self.value(part, locals)?;
                    if self.is_true(&value)? == stops_at {
                        break;
                    }
                }
                value
            }
            Expr::Call(function, arguments) => {
                let mut left = self.value(&arguments[0], locals)?;
                if function.folds_itself(arguments.len()) {
                    return self.call(*function, left.clone(), left);
                }
                for right in &arguments[1..] {
                    let right = self.value(right, locals)?;
                    left = self.call(*function, left, right)?;
                }
                left
            }
            Expr::In(member, set) => {
                let member = self.value(member, locals)?;
                for item in set {
                    match self.is_in(&member, item, locals) {
                        Ok(false) | Err(NoLine::Undefined) => {}
                        found => return found.map(truth),
                    }
                }
                truth(false)
            }
        })
    }

    fn call(&mut self, function: Function, a: Line, b: Line) -> Result<Line, NoLine> {
        match (function, a.as_constant(), b.as_constant()) {
            (_, Some(a), Some(b)) => Ok(Line::constant(a.call(function, b)?)),
            (Function::Min, ..) => self.min(a, b),
            (Function::Max, ..) => self.max(a, b),
            (Function::Abs, ..) => self.max(a.negated(), a),
            (Function::Ceil, _, Some(divisor)) => {
                Ok(self.quotient(&a.negated(), divisor)?.negated())
            }
            _ => Err(NoLine::NotLinear),
        }
    }

    fn is_in(&mut self, member: &Line, item: &Item, locals: &[Line]) -> Result<bool, NoLine> {
        if let Some((low, high)) = item.ends() {
            let low = self.value(low, locals)?;
            let high = self.value(high, locals)?;
            return Ok(self.is_nonnegative(&member.minus(&low))?
                && self.is_nonnegative(&high.minus(member))?);
        }
        match (item, member.as_constant()) {
            (Item::Family(family), Some(number)) => family.has(number).ok_or(NoLine::NotLinear),
            (Item::Family(family @ (Family::Any | Family::Odd | Family::Even)), _) => {
                let parity = self.arithmetic(member, Arithmetic::Modulo, &Line::constant(2))?;
                let fits =
                    *family == Family::Any || self.is_true(&parity)? == (*family == Family::Odd);
                Ok(fits && self.compare(member, Comparison::Greater, &Line::default())?)
            }
            (Item::Powers(base), Some(number)) => {
                let base = self.value(base, locals)?;
                Ok(number.is_power_of(base.as_constant().ok_or(NoLine::NotLinear)?))
            }
            _ => Err(NoLine::NotLinear),
        }
    }
}

/// The heaps from `first` up to the next zone. Within it, one row describes all the heaps that have
/// the same remainder modulo the zone's period.
pub(in crate::solve) struct Zone<T> {
    pub first: Int,
    /// Entry r is for the heaps first + r + period·t, where the period is the number of entries.
    pub rows: Vec<T>,
}

impl<T> Zone<T> {
    /// Cuts all the natural numbers into zones. `None` if more than `most` are needed, or `row`
    /// fails.
    ///
    /// `row` describes a progression of heaps, which it gets as a line, and lowers the horizon to
    /// where its description ends. A zone ends at the earliest of its rows' horizons. If a row asks
    /// for a longer period, the zone is tried again with that one.
    pub fn all(
        most: usize,
        mut row: impl FnMut(&Line, &mut Horizon) -> Option<T>,
    ) -> Option<Vec<Zone<T>>> {
        let mut zones = Vec::new();
        let mut first = Int::ZERO;
        let mut period = 1;
        while zones.len() < most {
            let mut rows = Vec::new();
            let mut period_factor = 1;
            let mut end = None;
            for rest in 0..period {
                let heap = &first + rest as i64;
                let mut horizon = Horizon { last: None, period_factor };
                rows.push(row(&Line::new(heap.clone(), period), &mut horizon)?);
                let beyond = horizon.last.map(|last| heap + (last + 1) * period as i64);
                period_factor = horizon.period_factor;
                end = earlier(end, beyond);
            }
            if period_factor > 1 && period * period_factor <= LONGEST_PERIOD {
                period *= period_factor;
                continue;
            }
            zones.push(Zone { first, rows });
            let Some(end) = end else { return Some(zones) };
            first = end;
            period = 1;
        }
        None
    }
}
