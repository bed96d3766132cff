//! Expressions → closures over a row of variable slots, built once for each number type.

use super::number::{Fault, Number};
use super::primes::{is_prime, is_prime_power};
use super::syntax::Arithmetic::{Minus, Plus};
use super::syntax::{Comparison, Expr, Family, Item};
use crate::Int;

type Closure<N> = Box<dyn Fn(&[N]) -> Result<N, Fault> + Send + Sync>;

/// A compiled expression. Constants and variables, which most operands are, cost no call.
pub(crate) enum Code<N> {
    Constant(N),
    Slot(usize),
    Sum(usize, usize),
    Difference(usize, usize),
    Offset(usize, N),
    Test(usize, Comparison, N),
    Order(usize, Comparison, usize),
    Run(Closure<N>),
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
            Code::Test(slot, how, value) => Ok(N::of(how.holds(&slots[*slot], value).into())),
            Code::Order(a, how, b) => Ok(N::of(how.holds(&slots[*a], &slots[*b]).into())),
            Code::Run(closure) => closure(slots),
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

    /// As a condition: an undefined one does not hold.
    #[inline]
    pub fn holds(&self, slots: &[N]) -> Result<bool, Fault> {
        Ok(self.defined(slots)?.is_some_and(|value| !value.is(0)))
    }

    pub fn new(expr: &Expr) -> Code<N> {
        // The commonest results of a `move`, such as `a-k`, and the commonest tests cost no call.
        match expr.as_operation() {
            Some((Expr::Var(a), Plus, Expr::Var(b))) => return Code::Sum(a.slot(), b.slot()),
            Some((Expr::Var(a), Minus, Expr::Var(b))) => {
                return Code::Difference(a.slot(), b.slot());
            }
            Some((Expr::Var(a), op @ (Plus | Minus), Expr::Number(by)))
                if let Some(by) = by.to_i64()
                    && by >= 0 =>
            {
                return Code::Offset(a.slot(), N::of(if op == Plus { by } else { -by }));
            }
            _ => {}
        }
        match expr.as_test() {
            Some((Expr::Var(a), how, Expr::Var(b))) => return Code::Order(a.slot(), how, b.slot()),
            Some((Expr::Var(a), how, Expr::Number(value)))
                if let Ok(value) = N::from_int(value) =>
            {
                return Code::Test(a.slot(), how, value);
            }
            _ => {}
        }
        let run = |closure: Closure<N>| {
            if expr.uses(&|_| true) {
                Code::Run(closure)
            } else {
                match closure(&[]) {
                    Ok(value) => Code::Constant(value),
                    Err(fault) => Code::Run(Box::new(move |_| Err(fault))),
                }
            }
        };
        match expr {
            Expr::Var(var) => Code::Slot(var.slot()),
            Expr::Number(number) => {
                let value = N::from_int(number);
                run(Box::new(move |_| value.clone()))
            }
            Expr::Negate(inner) => {
                let inner = Code::new(inner);
                run(Box::new(move |slots| N::of(0).minus(&inner.value(slots)?)))
            }
            Expr::Not(inner) => {
                let inner = Code::<N>::new(inner);
                run(Box::new(move |slots| Ok(N::of(inner.value(slots)?.is(0).into()))))
            }
            Expr::Power(base, exponent) => {
                let base = Code::<N>::new(base);
                let exponent = Code::new(exponent);
                run(Box::new(move |slots| base.value(slots)?.power(&exponent.value(slots)?)))
            }
            Expr::Chain(first, rest) => {
                let first = Code::<N>::new(first);
                let rest = Code::operands(rest);
                run(Box::new(move |slots| {
                    rest.iter().try_fold(first.value(slots)?, |left, (op, right)| {
                        left.apply(*op, &right.value(slots)?)
                    })
                }))
            }
            Expr::Compare(first, rest) => {
                let first = Code::<N>::new(first);
                let rest = Code::operands(rest);
                run(Box::new(move |slots| {
                    let mut left = first.value(slots)?;
                    for (comparison, right) in &rest {
                        let right = right.value(slots)?;
                        if !comparison.holds(&left, &right) {
                            return Ok(N::of(0));
                        }
                        left = right;
                    }
                    Ok(N::of(1))
                }))
            }
            // As in Python, the result is the operand that decided it.
            Expr::And(parts) | Expr::Or(parts) => {
                let stops_at_zero = matches!(expr, Expr::And(_));
                let parts: Vec<Code<N>> = parts.iter().map(Code::new).collect();
                run(Box::new(move |slots| {
                    let mut value = N::of(0);
                    for part in &parts {
                        value = part.value(slots)?;
                        if value.is(0) == stops_at_zero {
                            break;
                        }
                    }
                    Ok(value)
                }))
            }
            &Expr::Call(function, ref arguments) => {
                let arguments: Vec<Code<N>> = arguments.iter().map(Code::new).collect();
                run(Box::new(move |slots| {
                    let first = arguments[0].value(slots)?;
                    if function.folds_itself(arguments.len()) {
                        return first.call(function, &first);
                    }
                    let mut rest = arguments[1..].iter();
                    rest.try_fold(first, |so_far, next| so_far.call(function, &next.value(slots)?))
                }))
            }
            Expr::In(member, set) => {
                let member = Code::<N>::new(member);
                let set = Code::<N>::set(set);
                run(Box::new(move |slots| {
                    Ok(N::of(Code::is_among(&member.value(slots)?, &set, slots)?.into()))
                }))
            }
        }
    }

    fn is_among(member: &N, set: &[Item<Code<N>>], slots: &[N]) -> Result<bool, Fault> {
        let mut answers = set.iter().map(|item| Code::is_in(member, item, slots));
        answers.find(|answer| *answer != Ok(false)).unwrap_or(Ok(false))
    }

    /// As in a set of amounts, an undefined entry has no members.
    fn is_in(member: &N, item: &Item<Code<N>>, slots: &[N]) -> Result<bool, Fault> {
        Ok(match item {
            Item::One(only) => only.defined(slots)?.as_ref() == Some(member),
            Item::Range(low, high) => {
                let ends = low.defined(slots)?.zip(high.defined(slots)?);
                ends.is_some_and(|(low, high)| low <= *member && *member <= high)
            }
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

    pub fn set(items: &[Item]) -> Vec<Item<Code<N>>> {
        items.iter().map(|item| item.map(&Code::new)).collect()
    }
}

impl Expr {
    /// The result of evaluating an expression that has no variables.
    pub fn evaluate_constant(&self) -> Option<Result<Int, Fault>> {
        match self {
            Expr::Number(number) => Some(Int::from_int(number)),
            _ => (!self.uses(&|_| true)).then(|| Code::new(self).value(&[])),
        }
    }

    /// The value, if it is defined and the same everywhere.
    pub fn constant(&self) -> Option<Int> {
        self.evaluate_constant()?.ok()
    }

    /// The largest of the constants in the expression, whatever its sign.
    pub fn largest_number(&self) -> Int {
        let inside = || self.operands().into_iter().map(Expr::largest_number).max();
        self.constant().map(|value| value.abs()).or_else(inside).unwrap_or_default()
    }
}

impl Item {
    /// The [`ends`](Self::ends), if both are constants.
    pub(crate) fn constant_ends(&self) -> Option<(Int, Int)> {
        self.ends().and_then(|(low, high)| Some((low.constant()?, high.constant()?)))
    }
}

impl Family {
    /// Whether a set that is the same for every heap has `number`. `None` if a primality test
    /// cannot tell.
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
                Some([4, -4].into_iter().any(|gap| is_square(number * number * 5 + gap)))
            }
            Family::Divisors | Family::ProperDivisors | Family::OddDivisors => Some(false),
            Family::Digits | Family::All => Some(false),
        }
    }
}
