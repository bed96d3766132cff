//! Expressions along a progression of heaps, n = first + period·t for t = 0, 1, 2, …
//!
//! A linear expression is a line in t. A comparison comes out the same only until two lines cross,
//! so each one brings the *horizon* nearer: the last t up to which all that was found holds.

use num_integer::Integer;

use crate::Int;
use crate::rules::number::Fault;
use crate::rules::{Arithmetic, Comparison, Expr, Family, Function, Item, Number, Var};

/// The longest period that is followed remainder by remainder.
pub(super) const LONGEST_PERIOD: usize = 1 << 14;

/// at + slope·t + per_loop·j, where j counts through a loop.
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

    fn constant(at: impl Into<Int>) -> Line {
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
        self.plus(&other.times(&Int::small(-1)))
    }

    /// The line at j = 0.
    pub(super) fn without_loop(&self) -> Line {
        Line::new(self.at.clone(), self.slope.clone())
    }
}

/// Why an expression is no line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve) enum Bend {
    /// It has no value, up to the horizon.
    Undefined,
    /// It would be one if the loop went in strides this many times as long.
    Stride(usize),
    NotLinear,
}

impl From<Fault> for Bend {
    fn from(fault: Fault) -> Bend {
        if fault == Fault::Undefined { Bend::Undefined } else { Bend::NotLinear }
    }
}

#[derive(Clone, Debug)]
pub(in crate::solve) struct Horizon {
    /// The last t, or `None` for ever.
    pub last: Option<Int>,
    /// A period this many times as long would see further.
    pub wanted: usize,
}

impl Horizon {
    pub const FAR: Horizon = Horizon { last: None, wanted: 1 };

    pub(super) fn limit(&mut self, last: Option<Int>) {
        self.last = self.last.take().into_iter().chain(last).min();
    }

    /// Keeps to what both allow.
    pub(super) fn meet(&mut self, other: Horizon) {
        self.limit(other.last);
        self.want(other.wanted);
    }

    fn want(&mut self, factor: usize) {
        if factor <= LONGEST_PERIOD && self.wanted.lcm(&factor) <= LONGEST_PERIOD {
            self.wanted = self.wanted.lcm(&factor);
        }
    }

    /// Keeps to the t at which at + slope·t, which is natural at first, stays so.
    pub(super) fn keep_natural(&mut self, at: Int, slope: &Int) {
        if slope.is_negative() {
            self.limit(Some(at / -slope));
        }
    }

    /// Asks for a period at which `slope` is a multiple of `modulus`, and says whether it is now.
    pub(super) fn aligns(&mut self, slope: &Int, modulus: &Int) -> bool {
        let rest = slope % modulus;
        if !rest.is_zero() {
            self.want((modulus / rest.gcd(modulus)).to_usize().unwrap_or(usize::MAX));
        }
        rest.is_zero()
    }

    fn is_natural(&mut self, line: &Line) -> Result<bool, Bend> {
        line.per_loop.is_zero().then_some(()).ok_or(Bend::NotLinear)?;
        if line.at.is_negative() {
            self.keep_natural(-&line.at - 1, &-&line.slope)
        } else {
            self.keep_natural(line.at.clone(), &line.slope)
        }
        Ok(!line.at.is_negative())
    }

    pub(super) fn compare(
        &mut self,
        left: &Line,
        how: Comparison,
        right: &Line,
    ) -> Result<bool, Bend> {
        let mut at_least = |a: &Line, b: &Line| self.is_natural(&a.minus(b));
        Ok(match how {
            Comparison::AtLeast => at_least(left, right)?,
            Comparison::AtMost => at_least(right, left)?,
            Comparison::Less => !at_least(left, right)?,
            Comparison::Greater => !at_least(right, left)?,
            Comparison::Equal => at_least(left, right)? && at_least(right, left)?,
            Comparison::Unequal => !(at_least(left, right)? && at_least(right, left)?),
        })
    }

    /// The greater of two lines, or the lesser.
    pub(super) fn extreme(&mut self, a: Line, b: Line, is_max: bool) -> Result<Line, Bend> {
        Ok(if self.compare(&a, Comparison::AtLeast, &b)? == is_max { a } else { b })
    }

    /// `top / divisor`, rounded down.
    pub(super) fn quotient(&mut self, top: &Line, divisor: &Int) -> Result<Line, Bend> {
        if divisor.is_negative() {
            return self.quotient(&top.times(&Int::small(-1)), &-divisor);
        }
        let at = top.at.over(divisor)?;
        if !(&top.per_loop % divisor).is_zero() {
            let factor = (divisor / top.per_loop.gcd(divisor)).to_usize();
            return Err(factor.map_or(Bend::NotLinear, Bend::Stride));
        }
        let per_loop = &top.per_loop / divisor;
        let slope = &top.slope / divisor;
        // What the slope leaves over gathers, until it makes one more unit.
        if !self.aligns(&top.slope, divisor) {
            self.keep_natural(divisor - 1 - &top.at % divisor, &-&(&top.slope % divisor));
        }
        Ok(Line { at, slope, per_loop })
    }

    fn arithmetic(&mut self, left: &Line, op: Arithmetic, right: &Line) -> Result<Line, Bend> {
        let line = match (op, left.as_constant(), right.as_constant()) {
            (Arithmetic::Plus, ..) => left.plus(right),
            (Arithmetic::Minus, ..) => left.minus(right),
            (Arithmetic::Times, Some(factor), _) => right.times(factor),
            (Arithmetic::Times, _, Some(factor)) => left.times(factor),
            (Arithmetic::Over, _, Some(divisor)) => self.quotient(left, divisor)?,
            (Arithmetic::Modulo, _, Some(divisor)) => {
                left.minus(&self.quotient(left, divisor)?.times(divisor))
            }
            _ => return Err(Bend::NotLinear),
        };
        if line.at.is_too_long() || line.slope.is_too_long() {
            Err(Bend::NotLinear)
        } else {
            Ok(line)
        }
    }

    fn is_true(&mut self, value: &Line) -> Result<bool, Bend> {
        self.compare(value, Comparison::Unequal, &Line::default())
    }

    /// As a condition: an undefined one does not hold.
    pub fn holds(&mut self, condition: &Expr, locals: &[Line]) -> Result<bool, Bend> {
        match self.value(condition, locals) {
            Err(Bend::Undefined) => Ok(false),
            value => self.is_true(&value?),
        }
    }

    /// The expression's line, given those of its locals.
    pub fn value(&mut self, expr: &Expr, locals: &[Line]) -> Result<Line, Bend> {
        let truth = |holds: bool| Line::constant(u8::from(holds));
        Ok(match expr {
            Expr::Number(number) => Line::constant(number.clone()),
            Expr::Var(Var::Local(index)) => locals.get(*index).ok_or(Bend::NotLinear)?.clone(),
            Expr::Var(_) => return Err(Bend::NotLinear),
            Expr::Negate(inner) => Line::default().minus(&self.value(inner, locals)?),
            Expr::Not(inner) => {
                let inner = self.value(inner, locals)?;
                truth(!self.is_true(&inner)?)
            }
            Expr::Power(base, exponent) => {
                let base = self.value(base, locals)?;
                let exponent = self.value(exponent, locals)?;
                let (base, exponent) =
                    base.as_constant().zip(exponent.as_constant()).ok_or(Bend::NotLinear)?;
                Line::constant(base.power(exponent)?)
            }
            Expr::Chain(first, rest) => {
                rest.iter().try_fold(self.value(first, locals)?, |left, (op, right)| {
                    let right = self.value(right, locals)?;
                    self.arithmetic(&left, *op, &right)
                })?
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
                let mut value = Line::default();
                for part in parts {
                    value = self.value(part, locals)?;
                    if self.is_true(&value)? == matches!(expr, Expr::Or(_)) {
                        break;
                    }
                }
                value
            }
            Expr::Call(function, arguments) => {
                let first = self.value(&arguments[0], locals)?;
                if function.folds_itself(arguments.len()) {
                    return self.call(*function, first.clone(), first);
                }
                arguments[1..].iter().try_fold(first, |left, right| {
                    let right = self.value(right, locals)?;
                    self.call(*function, left, right)
                })?
            }
            Expr::In(member, set) => {
                let member = self.value(member, locals)?;
                for item in set {
                    match self.is_in(&member, item, locals) {
                        Ok(false) | Err(Bend::Undefined) => {}
                        found => return found.map(truth),
                    }
                }
                truth(false)
            }
        })
    }

    fn call(&mut self, function: Function, a: Line, b: Line) -> Result<Line, Bend> {
        let negated = |line: &Line| Line::default().minus(line);
        match (function, a.as_constant(), b.as_constant()) {
            (_, Some(a), Some(b)) => Ok(Line::constant(a.call(function, b)?)),
            (Function::Min | Function::Max, ..) => self.extreme(a, b, function == Function::Max),
            (Function::Abs, ..) => self.extreme(negated(&a), a, true),
            (Function::Ceil, _, Some(divisor)) => {
                Ok(negated(&self.quotient(&negated(&a), divisor)?))
            }
            _ => Err(Bend::NotLinear),
        }
    }

    fn is_in(&mut self, member: &Line, item: &Item, locals: &[Line]) -> Result<bool, Bend> {
        if let Some((low, high)) = item.ends() {
            let low = self.value(low, locals)?;
            let high = self.value(high, locals)?;
            return Ok(
                self.is_natural(&member.minus(&low))? && self.is_natural(&high.minus(member))?
            );
        }
        match (item, member.as_constant()) {
            (Item::Family(family), Some(number)) => family.has(number).ok_or(Bend::NotLinear),
            (Item::Family(family @ (Family::Any | Family::Odd | Family::Even)), _) => {
                let parity = self.arithmetic(member, Arithmetic::Modulo, &Line::constant(2))?;
                let fits =
                    *family == Family::Any || self.is_true(&parity)? == (*family == Family::Odd);
                Ok(fits && self.compare(member, Comparison::Greater, &Line::default())?)
            }
            (Item::Powers(base), Some(number)) => {
                Ok(number
                    .is_power_of(self.value(base, locals)?.as_constant().ok_or(Bend::NotLinear)?))
            }
            _ => Err(Bend::NotLinear),
        }
    }
}

/// Heaps from `first` up to the next zone, over which something depends only on the remainder.
pub(in crate::solve) struct Zone<T> {
    pub first: Int,
    /// Entry r is for the heaps first + r + period·t, where the period is the number of entries.
    pub rows: Vec<T>,
}

impl<T> Zone<T> {
    /// Cuts all the natural numbers into at most `most` zones. `row` gets the heap as a line.
    pub fn all(
        most: usize,
        mut row: impl FnMut(&Line, &mut Horizon) -> Option<T>,
    ) -> Option<Vec<Zone<T>>> {
        let mut zones = Vec::new();
        let mut first = Int::ZERO;
        let mut period = 1;
        while zones.len() < most {
            let mut rows = Vec::new();
            let mut wanted = 1;
            let mut end = None::<Int>;
            for rest in 0..period {
                let heap = &first + rest as i64;
                let mut horizon = Horizon { last: None, wanted };
                rows.push(row(&Line::new(heap.clone(), period), &mut horizon)?);
                let beyond = horizon.last.map(|last| heap + (last + 1) * period as i64);
                wanted = horizon.wanted;
                end = end.into_iter().chain(beyond).min();
            }
            if wanted > 1 && period * wanted <= LONGEST_PERIOD {
                period *= wanted;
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
