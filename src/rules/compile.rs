//! Compiles an expression to a closure, which reads its variables from a slice of slots.
//!
//! The code is generic over the number type, and is built once for machine words and once for exact
//! integers. `Var::slot` says where each variable is kept.

use smallvec::SmallVec;

use super::number::{Fault, Number};
use super::primes::{is_prime, is_prime_power};
use super::syntax::Arithmetic::{Minus, Plus};
use super::syntax::{Aggregate, Comparison, Expr, FIRST_LOCAL, Family, Item, Var};
use crate::Int;

type Closure<N> = Box<dyn Fn(&[N]) -> Result<N, Fault> + Send + Sync>;

/// A compiled expression. The commonest forms have variants of their own, which are evaluated
/// inline and so cost no call. Each `usize` is a slot.
pub(crate) enum Code<N> {
    Constant(N),
    Slot(usize),
    /// `a + k`
    Sum(usize, usize),
    /// `a - k`
    Difference(usize, usize),
    /// `n + 1` or `n - 1`
    Offset(usize, N),
    /// `n > 5`
    CompareWithConstant(usize, Comparison, N),
    /// `a < b`
    CompareSlots(usize, Comparison, usize),
    /// Any other expression.
    Closure(Closure<N>),
}

impl<N: Number> Code<N> {
    #[inline(always)]
    pub fn value(&self, slots: &[N]) -> Result<N, Fault> {
        match self {
            Code::Constant(value) => Ok(value.clone()),
            Code::Slot(slot) => Ok(slots[*slot].clone()),
            Code::Sum(a, b) => slots[*a].plus(&slots[*b]),
            Code::Difference(a, b) => slots[*a].minus(&slots[*b]),
            Code::Offset(slot, by) => slots[*slot].plus(by),
            Code::CompareWithConstant(slot, how, value) => {
                Ok(N::of(how.holds(&slots[*slot], value).into()))
            }
            Code::CompareSlots(a, how, b) => Ok(N::of(how.holds(&slots[*a], &slots[*b]).into())),
            Code::Closure(closure) => closure(slots),
        }
    }

    /// The value, or `None` where it is undefined.
    #[inline(always)]
    pub fn defined(&self, slots: &[N]) -> Result<Option<N>, Fault> {
        match self.value(slots) {
            Err(Fault::Undefined) => Ok(None),
            result => result.map(Some),
        }
    }

    /// Evaluates the expression as a condition. An undefined condition does not hold.
    #[inline]
    pub fn holds(&self, slots: &[N]) -> Result<bool, Fault> {
        Ok(self.defined(slots)?.is_some_and(|value| !value.is(0)))
    }

    /// The variant for one operation or comparison on variables and constants, if `expr` is that.
    fn single_operation(expr: &Expr) -> Option<Code<N>> {
        if let Some((Expr::Var(left), op, right)) = expr.as_operation() {
            return match (op, right) {
                (Plus, Expr::Var(right)) => Some(Code::Sum(left.slot(), right.slot())),
                (Minus, Expr::Var(right)) => Some(Code::Difference(left.slot(), right.slot())),
                (Plus | Minus, Expr::Number(number)) => {
                    let by = number.to_i64().filter(|&by| by >= 0)?;
                    Some(Code::Offset(left.slot(), N::of(if op == Plus { by } else { -by })))
                }
                _ => None,
            };
        }
        match expr.as_test()? {
            (Expr::Var(left), how, Expr::Var(right)) => {
                Some(Code::CompareSlots(left.slot(), how, right.slot()))
            }
            (Expr::Var(left), how, Expr::Number(number)) => {
                Some(Code::CompareWithConstant(left.slot(), how, N::from_int(number).ok()?))
            }
            _ => None,
        }
    }

    /// The code for `expr`, which `closure` evaluates. Without variables, that is done once, here.
    fn folded(expr: &Expr, closure: Closure<N>) -> Code<N> {
        if expr.has_variables() {
            return Code::Closure(closure);
        }
        match closure(&[]) {
            Ok(value) => Code::Constant(value),
            Err(fault) => Code::Closure(Box::new(move |_| Err(fault))),
        }
    }

    pub fn new(expr: &Expr) -> Code<N> {
        if let Some(code) = Code::single_operation(expr) {
            return code;
        }
        let closure: Closure<N> = match expr {
            Expr::Var(var) => return Code::Slot(var.slot()),
            Expr::Number(number) => {
                let value = N::from_int(number);
                Box::new(move |_| value.clone())
            }
            Expr::Negate(inner) => {
                let inner = Code::new(inner);
                Box::new(move |slots| N::of(0).minus(&inner.value(slots)?))
            }
            Expr::Not(inner) => {
                let inner = Code::<N>::new(inner);
                Box::new(move |slots| Ok(N::of(inner.value(slots)?.is(0).into())))
            }
            Expr::Power(base, exponent) => {
                let base = Code::<N>::new(base);
                let exponent = Code::new(exponent);
                Box::new(move |slots| base.value(slots)?.power(&exponent.value(slots)?))
            }
            Expr::Chain(first, rest) => {
                let first = Code::<N>::new(first);
                let rest = Code::operands(rest);
                Box::new(move |slots| {
                    rest.iter().try_fold(first.value(slots)?, |left, (op, right)| {
                        left.apply(*op, &right.value(slots)?)
                    })
                })
            }
            Expr::Compare(first, rest) => {
                let first = Code::<N>::new(first);
                let rest = Code::operands(rest);
                Box::new(move |slots| {
                    let mut left = first.value(slots)?;
                    for (comparison, right) in &rest {
                        let right = right.value(slots)?;
                        if !comparison.holds(&left, &right) {
                            return Ok(N::of(0));
                        }
                        left = right;
                    }
                    Ok(N::of(1))
                })
            }
            // As in Python, the result is the operand that decided it.
            Expr::And(parts) | Expr::Or(parts) => {
                let stops_at_zero = matches!(expr, Expr::And(_));
                let parts: Vec<Code<N>> = parts.iter().map(Code::new).collect();
                Box::new(move |slots| {
                    let mut value = N::of(0);
                    for part in &parts {
                        value = part.value(slots)?;
                        if value.is(0) == stops_at_zero {
                            break;
                        }
                    }
                    Ok(value)
                })
            }
            Expr::Call(function, arguments) => {
                let function = *function;
                let arguments: Vec<Code<N>> = arguments.iter().map(Code::new).collect();
                Box::new(move |slots| {
                    let first = arguments[0].value(slots)?;
                    if function.folds_itself(arguments.len()) {
                        return first.call(function, &first);
                    }
                    let mut rest = arguments[1..].iter();
                    rest.try_fold(first, |so_far, next| so_far.call(function, &next.value(slots)?))
                })
            }
            Expr::In(member, set) => {
                let member = Code::<N>::new(member);
                let set = Code::<N>::set(set);
                Box::new(move |slots| {
                    Ok(N::of(Code::is_among(&member.value(slots)?, &set, slots)?.into()))
                })
            }
            Expr::Aggregate(aggregate, each) => {
                let aggregate = *aggregate;
                let each = Code::<N>::new(each);
                Box::new(move |slots| each.over_heaps(aggregate, slots))
            }
        };
        Code::folded(expr, closure)
    }

    /// Evaluates the code for each of the heaps that end the `slots`, and adds the results up.
    fn over_heaps(&self, aggregate: Aggregate, slots: &[N]) -> Result<N, Fault> {
        let count = slots[Var::Heaps.slot()].to_word().unwrap_or(0) as usize;
        let (variables, heaps) = slots.split_at(slots.len().saturating_sub(count).max(FIRST_LOCAL));
        let mut variables: SmallVec<[N; 16]> = variables.iter().cloned().collect();
        let mut sum = N::of(0);
        for heap in heaps {
            variables[Var::Each.slot()] = heap.clone();
            let value = self.value(&variables)?;
            sum = match aggregate {
                Aggregate::Count => sum.plus(&N::of((!value.is(0)).into()))?,
                Aggregate::Sum => sum.plus(&value)?,
            };
        }
        Ok(sum)
    }

    fn is_among(member: &N, set: &[Item<Code<N>>], slots: &[N]) -> Result<bool, Fault> {
        for item in set {
            if Code::is_in(member, item, slots)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// As in a set of amounts, an undefined entry has no members.
    fn is_in(member: &N, item: &Item<Code<N>>, slots: &[N]) -> Result<bool, Fault> {
        Ok(match item {
            Item::One(only) => only.defined(slots)?.as_ref() == Some(member),
            Item::Range(low, high) => match (low.defined(slots)?, high.defined(slots)?) {
                (Some(low), Some(high)) => low <= *member && *member <= high,
                _ => false,
            },
            Item::Family(family) => family.has(&member.to_int()).ok_or(Fault::Primes)?,
            Item::Powers(base) => {
                base.defined(slots)?.is_some_and(|base| member.to_int().is_power_of(&base.to_int()))
            }
            Item::Except(kept, barred) => {
                Code::is_among(member, kept, slots)? && !Code::is_among(member, barred, slots)?
            }
        })
    }

    fn operands<Op: Copy>(rest: &[(Op, Expr)]) -> Vec<(Op, Code<N>)> {
        rest.iter().map(|(op, operand)| (*op, Code::new(operand))).collect()
    }

    /// Compiles the expressions in each entry of a set.
    pub fn set(items: &[Item]) -> Vec<Item<Code<N>>> {
        items.iter().map(|item| item.map(&Code::new)).collect()
    }
}

impl Expr {
    /// The result of evaluating the expression, or `None` if it has variables.
    pub fn evaluate_constant(&self) -> Option<Result<Int, Fault>> {
        match self {
            Expr::Number(number) => Some(Int::from_int(number)),
            _ if self.has_variables() => None,
            _ => Some(Code::new(self).value(&[])),
        }
    }

    /// The value, if the expression has no variables and is defined.
    pub fn constant(&self) -> Option<Int> {
        self.evaluate_constant()?.ok()
    }

    /// The largest absolute value among the constants in the expression.
    pub fn largest_number(&self) -> Int {
        match self.constant() {
            Some(value) => value.abs(),
            None => self.operands().into_iter().map(Expr::largest_number).max().unwrap_or_default(),
        }
    }
}

impl Item {
    /// The [`ends`](Self::ends), if both are constants.
    pub(crate) fn constant_ends(&self) -> Option<(Int, Int)> {
        let (low, high) = self.ends()?;
        Some((low.constant()?, high.constant()?))
    }
}

impl Family {
    /// Whether `number` is in the family, which must be [fixed](Self::is_fixed). `None` if a
    /// primality test cannot tell.
    pub fn has(self, number: &Int) -> Option<bool> {
        match self {
            _ if *number < 1 => Some(false),
            Family::Any => Some(true),
            Family::Odd => Some(number.bit(0)),
            Family::Even => Some(!number.bit(0)),
            Family::Squares => Some(number.isqrt().pow(2) == *number),
            Family::Primes => is_prime(number),
            Family::PrimePowers => is_prime_power(number),
            // Gessel's test: 5n² + 4 or 5n² − 4 is a square.
            Family::Fibonacci => {
                let is_square = |near: Int| near.isqrt().pow(2) == near;
                let five_squares = number * number * 5;
                Some(is_square(&five_squares + 4) || is_square(five_squares - 4))
            }
            Family::Divisors | Family::ProperDivisors | Family::OddDivisors => Some(false),
            Family::Digits | Family::All => Some(false),
        }
    }
}
