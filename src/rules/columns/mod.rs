//! Evaluates an expression on a whole block of positions at once, as a column store does.
//!
//! The tree is walked once for a thousand positions, so walking it costs next to nothing, and each
//! operation is a plain loop or less. The values are those of `compile.rs`, which tests compare.
//! Only locals may be variables.

mod column;
mod guard;
mod lanes;
mod memo;
#[cfg(test)]
mod tests;

use std::rc::Rc;

pub(crate) use self::column::Column;
pub(crate) use self::guard::Guard;
pub(crate) use self::lanes::{LANES, Lanes, WORDS};
use self::memo::Memo;
pub(crate) use self::memo::Stairs;
use super::amounts::Amounts;
use super::number::{Fault, Number, call_on_words};
use super::primes::prime_bits;
use super::step::Halt;
use super::syntax::{Arithmetic, Comparison, Expr, Family, Function, Item, Var};
use crate::{Budget, Int, Lease, Meter};

/// Larger numbers are tested for being prime one by one.
const LARGEST_SIEVED: i64 = 1 << 28;
/// A set is listed for a column if it has at most this many members between the column's bounds.
const MOST_LISTED: usize = 64;
/// So many lanes take a step, in an operation that is done lane by lane.
const LANES_A_STEP: usize = 8;

/// Evaluates expressions, and keeps the primes that they have needed.
pub(crate) struct Evaluator {
    /// The value of each local. All have the same length.
    pub locals: Vec<Column>,
    pub meter: Meter,
    memo: Rc<Memo>,
    primes: Vec<u64>,
    lease: Lease,
}

impl Evaluator {
    pub fn new(budget: &Budget) -> Evaluator {
        let meter = budget.meter();
        Evaluator {
            locals: Vec::new(),
            meter,
            memo: Rc::default(),
            primes: Vec::new(),
            lease: budget.lease(),
        }
    }

    /// Does some `work` with other values for the locals.
    pub fn with_locals<T>(&mut self, locals: Vec<Column>, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.locals, locals);
        let result = work(self);
        self.locals = own;
        result
    }

    #[inline]
    pub fn constant(&self, value: i64) -> Result<Column, Fault> {
        Column::constant(value, self.locals[0].len())
    }

    /// Those of the lanes `within` where all the conditions hold.
    #[inline]
    pub fn all_hold(&mut self, conditions: &[Expr], mut within: Lanes) -> Result<Lanes, Halt> {
        for condition in conditions {
            if within.is_empty() {
                break;
            }
            within = self.truth(condition, &mut within)?;
        }
        Ok(within)
    }

    /// The value in the lanes `within`. Those in which it is undefined are taken out of `within`.
    /// What the other lanes hold means nothing.
    #[inline(always)]
    pub fn value(&mut self, expr: &Expr, within: &mut Lanes) -> Result<Column, Halt> {
        match expr {
            Expr::Number(number) => Ok(self.constant(i64::from_int(number)?)?),
            Expr::Var(Var::Local(index)) => Ok(self.locals[*index].clone()),
            _ => self.operation(expr, within),
        }
    }

    /// The least of `first` and the `others`, as [`Self::value`] gives those.
    #[inline]
    pub fn least(
        &mut self,
        first: Column,
        others: &[Expr],
        within: &mut Lanes,
    ) -> Result<Column, Halt> {
        others
            .iter()
            .try_fold(first, |least, other| Ok(least.min(&self.value(other, within)?, &self.memo)?))
    }

    /// As [`Self::least`], but the greatest.
    #[inline]
    pub fn greatest(
        &mut self,
        first: Column,
        others: &[Expr],
        within: &mut Lanes,
    ) -> Result<Column, Halt> {
        others
            .iter()
            .try_fold(first, |most, other| Ok(most.max(&self.value(other, within)?, &self.memo)?))
    }

    /// As [`Self::value`], for an expression that is no number and no local.
    fn operation(&mut self, expr: &Expr, within: &mut Lanes) -> Result<Column, Halt> {
        Ok(match expr {
            Expr::Number(_) | Expr::Var(_) | Expr::Aggregate(..) => return Err(Halt::Enough),
            Expr::Negate(inner) => self.value(inner, within)?.scaled(-1)?,
            Expr::Power(base, exponent) => {
                let base = self.value(base, within)?;
                let exponent = self.value(exponent, within)?;
                if exponent.as_constant() == Some(2) {
                    base.times(&base)?
                } else {
                    self.lane_by_lane(&base, &exponent, within, |a, b| a.power(&b))?
                }
            }
            Expr::Chain(first, rest) => {
                let mut left = self.value(first, within)?;
                for (op, right) in rest {
                    let right = self.value(right, within)?;
                    left = self.apply(&left, *op, &right, within)?;
                }
                left
            }
            Expr::Call(function, arguments) => {
                let mut so_far = self.value(&arguments[0], within)?;
                if function.folds_itself(arguments.len()) {
                    so_far = self.call(*function, &so_far, &so_far, within)?;
                }
                for argument in &arguments[1..] {
                    let next = self.value(argument, within)?;
                    so_far = self.call(*function, &so_far, &next, within)?;
                }
                so_far
            }
            // As in Python, the result is the operand that decided it.
            Expr::And(parts) | Expr::Or(parts) => {
                let mut result = self.constant(0)?;
                let mut undecided = *within;
                for part in parts {
                    let asked = undecided;
                    let value = self.value(part, &mut undecided)?;
                    *within -= asked - undecided;
                    result = result.with(&undecided, &value)?;
                    if matches!(expr, Expr::And(_)) {
                        undecided -= value.zeros();
                    } else {
                        undecided &= value.zeros();
                    }
                }
                result
            }
            Expr::Not(_) | Expr::Compare(..) | Expr::In(..) => {
                let holds = self.truth(expr, within)?;
                self.as_number(&holds)?
            }
        })
    }

    fn as_number(&self, holds: &Lanes) -> Result<Column, Fault> {
        self.constant(0)?.with(holds, &self.constant(1)?)
    }

    /// As [`Self::value`], but it gives the lanes in which the value is not 0.
    fn truth(&mut self, expr: &Expr, within: &mut Lanes) -> Result<Lanes, Halt> {
        Ok(match expr {
            Expr::Not(inner) => {
                let holds = self.truth(inner, within)?;
                *within - holds
            }
            Expr::Compare(first, rest) => {
                let mut left = self.value(first, within)?;
                let mut holds = *within;
                for (how, right) in rest {
                    let asked = holds;
                    let right = self.value(right, &mut holds)?;
                    *within -= asked - holds;
                    holds = left.compare(*how, &right, &holds)?;
                    left = right;
                }
                holds
            }
            Expr::And(parts) | Expr::Or(parts) => {
                let is_and = matches!(expr, Expr::And(_));
                let mut undecided = *within;
                for part in parts {
                    if undecided.is_empty() {
                        break;
                    }
                    let asked = undecided;
                    let holds = self.truth(part, &mut undecided)?;
                    *within -= asked - undecided;
                    undecided = if is_and { holds } else { undecided - holds };
                }
                if is_and { undecided } else { *within - undecided }
            }
            Expr::In(member, set) => {
                let member = self.value(member, within)?;
                self.among(&member, set, *within)?
            }
            _ => {
                let zeros = self.value(expr, within)?.zeros();
                *within - zeros
            }
        })
    }

    #[inline]
    fn apply(
        &mut self,
        left: &Column,
        op: Arithmetic,
        right: &Column,
        within: &mut Lanes,
    ) -> Result<Column, Halt> {
        let divisor = right.as_constant().filter(|&divisor| divisor > 0);
        Ok(match (op, divisor) {
            (Arithmetic::Plus, _) => left.plus(right)?,
            (Arithmetic::Minus, _) => left.minus(right)?,
            (Arithmetic::Times, _) => left.times(right)?,
            (Arithmetic::Over, Some(divisor)) => left.over(divisor, &self.memo)?,
            (Arithmetic::Modulo, Some(divisor)) => left.modulo(divisor, &self.memo)?,
            (_, None) => self.lane_by_lane(left, right, within, |a, b| a.apply(op, &b))?,
        })
    }

    fn call(
        &mut self,
        function: Function,
        left: &Column,
        right: &Column,
        within: &mut Lanes,
    ) -> Result<Column, Halt> {
        Ok(match function {
            Function::Min => left.min(right, &self.memo)?,
            Function::Max => left.max(right, &self.memo)?,
            Function::Abs => left.max(&left.scaled(-1)?, &self.memo)?,
            Function::Ceil => {
                self.apply(&left.scaled(-1)?, Arithmetic::Over, right, within)?.scaled(-1)?
            }
            Function::Isqrt => {
                *within &= left.at_least(0);
                left.map_rising(|value| value.max(0).isqrt())?
            }
            Function::Prime => {
                let primes = self.in_family(left, Family::Primes, *within)?;
                self.as_number(&primes)?
            }
            // These are so quick that it does not pay to skip the lanes that are not asked about.
            Function::Digitsum | Function::Twos | Function::Popcount | Function::Bits
                if left.least() >= 0 && left.as_constant().is_none() =>
            {
                Column::of(left.map(|value| call_on_words(function, value, 0).unwrap_or(0)))?
            }
            _ => self.lane_by_lane(left, right, within, |a, b| a.call(function, &b))?,
        })
    }

    /// Does an operation in each of the lanes `within`, and in no other, where it might overflow.
    #[inline(always)]
    fn lane_by_lane(
        &mut self,
        left: &Column,
        right: &Column,
        within: &mut Lanes,
        operation: impl Fn(i64, i64) -> Result<i64, Fault>,
    ) -> Result<Column, Halt> {
        if let (Some(left), Some(right)) = (left.as_constant(), right.as_constant())
            && let Ok(value) = operation(left, right)
        {
            return Ok(self.constant(value)?);
        }
        self.meter.spend(within.count() / LANES_A_STEP)?;
        let mut values = vec![0; left.len()];
        let mut failure = None;
        *within = within.filter(|lane| {
            let result = operation(left.at(lane), right.at(lane));
            match result {
                Ok(value) => values[lane] = value,
                Err(Fault::Undefined) => {}
                Err(fault) => failure = Some(fault),
            }
            result.is_ok()
        });
        Ok(failure.map_or_else(|| Column::of(values), Err)?)
    }

    /// Those of the lanes `within` where `member` is in the set. An undefined entry has no members.
    fn among(&mut self, member: &Column, set: &[Item], within: Lanes) -> Result<Lanes, Halt> {
        let mut found = Lanes::NONE;
        for item in set {
            let mut rest = within - found;
            found |= match item {
                Item::One(only) => {
                    let only = self.value(only, &mut rest)?;
                    member.compare(Comparison::Equal, &only, &rest)?
                }
                Item::Range(low, high) => {
                    let low = self.value(low, &mut rest)?;
                    let high = self.value(high, &mut rest)?;
                    let from_low = member.compare(Comparison::AtLeast, &low, &rest)?;
                    member.compare(Comparison::AtMost, &high, &from_low)?
                }
                Item::Family(family) => self.in_family(member, *family, rest)?,
                Item::Powers(base) => {
                    let base = self.value(base, &mut rest)?;
                    let powers =
                        base.as_constant().map(|base| Amounts::powers(base, &member.most()));
                    self.by_list_or_test(member, powers, rest, |lane| {
                        Some(member.at(lane).to_int().is_power_of(&base.at(lane).to_int()))
                    })?
                }
                Item::Except(kept, barred) => {
                    let kept = self.among(member, kept, rest)?;
                    kept - self.among(member, barred, kept)?
                }
            };
        }
        Ok(found)
    }

    fn in_family(&mut self, member: &Column, family: Family, within: Lanes) -> Result<Lanes, Halt> {
        let positive = within & member.at_least(1);
        let members = match family {
            Family::Any => return Ok(positive),
            Family::Odd => return Ok(positive - member.modulo(2, &self.memo)?.zeros()),
            Family::Even => return Ok(positive & member.modulo(2, &self.memo)?.zeros()),
            Family::Primes if member.most() <= LARGEST_SIEVED => {
                let words = member.most().max(0) as usize / 64 + 1;
                if words > self.primes.len() {
                    // The sieve begins afresh, so it grows by a good deal.
                    let words = words.max(2 * self.primes.len());
                    self.lease.cover_answer(words * size_of::<u64>())?;
                    self.primes = prime_bits(words, &mut self.meter)?;
                }
                return Ok(positive.filter(|lane| {
                    let number = member.at(lane) as usize;
                    self.primes[number / 64] >> (number % 64) & 1 == 1
                }));
            }
            Family::Squares | Family::Fibonacci => {
                Some(Amounts::family(family, &member.most(), &mut self.meter)?)
            }
            _ => None,
        };
        self.by_list_or_test(member, members, positive, |lane| {
            family.has(&Int::small(member.at(lane)))
        })
    }

    /// Looks `member` up among the `members` of a set, if they are given and few are in its reach.
    /// Otherwise each lane is tested.
    fn by_list_or_test(
        &mut self,
        member: &Column,
        members: Option<Amounts<i64>>,
        within: Lanes,
        test: impl Fn(usize) -> Option<bool>,
    ) -> Result<Lanes, Halt> {
        if let Some(mut members) = members {
            members.at_least(member.least());
            let mut listed = Vec::new();
            while listed.len() <= MOST_LISTED
                && let Some(next) = members.next(&mut self.meter)?
            {
                listed.push(next);
            }
            match listed.len() {
                0 => return Ok(Lanes::NONE),
                1..=MOST_LISTED => {
                    return Ok(within.filter(|lane| listed.binary_search(&member.at(lane)).is_ok()));
                }
                _ => {}
            }
        }
        self.meter.spend(within.count())?;
        let mut is_unsure = false;
        let found = within.filter(|lane| {
            let verdict = test(lane);
            is_unsure |= verdict.is_none();
            verdict == Some(true)
        });
        if is_unsure { Err(Fault::Primes.into()) } else { Ok(found) }
    }
}
