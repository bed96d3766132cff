//! Expressions → closures over a row of variable slots, built once for each number type.

use super::number::{Fault, Number};
use super::syntax::{Arithmetic, Expr, Function, Item};
use crate::Int;

type Closure<N> = Box<dyn Fn(&[N]) -> Result<N, Fault> + Send + Sync>;

/// A compiled expression. Constants and variables, which most operands are, cost no call.
pub(crate) enum Code<N> {
    Constant(N),
    Slot(usize),
    Sum(usize, usize),
    Difference(usize, usize),
    Run(Closure<N>),
}

impl<N: Number> Code<N> {
    #[inline]
    pub fn value(&self, slots: &[N]) -> Result<N, Fault> {
        match self {
            Code::Constant(value) => Ok(value.clone()),
            Code::Slot(slot) => Ok(slots[*slot].clone()),
            Code::Sum(a, b) => slots[*a].plus(&slots[*b]),
            Code::Difference(a, b) => slots[*a].minus(&slots[*b]),
            Code::Run(closure) => closure(slots),
        }
    }

    /// The value, or `None` where it is undefined.
    #[inline]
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
        // The commonest results of a `move`, such as `a-k`, cost no call.
        if let Some((Expr::Var(a), op, Expr::Var(b))) = expr.as_operation() {
            match op {
                Arithmetic::Plus => return Code::Sum(a.slot(), b.slot()),
                Arithmetic::Minus => return Code::Difference(a.slot(), b.slot()),
                _ => {}
            }
        }
        let run = |closure: Closure<N>| match expr.uses(&|_| true) {
            true => Code::Run(closure),
            false => match closure(&[]) {
                Ok(value) => Code::Constant(value),
                Err(fault) => Code::Run(Box::new(move |_| Err(fault))),
            },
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
                let (base, exponent) = (Code::<N>::new(base), Code::new(exponent));
                run(Box::new(move |slots| base.value(slots)?.power(&exponent.value(slots)?)))
            }
            Expr::Chain(first, rest) => {
                let (first, rest) = (Code::<N>::new(first), Code::operands(rest));
                run(Box::new(move |slots| {
                    rest.iter().try_fold(first.value(slots)?, |left, (op, right)| {
                        left.apply(*op, &right.value(slots)?)
                    })
                }))
            }
            Expr::Compare(first, rest) => {
                let (first, rest) = (Code::<N>::new(first), Code::operands(rest));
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
                    if arguments.len() == 1 && function != Function::Xor {
                        return first.call(function, &first);
                    }
                    let mut rest = arguments[1..].iter();
                    rest.try_fold(first, |so_far, next| so_far.call(function, &next.value(slots)?))
                }))
            }
        }
    }

    fn operands<Op: Copy>(rest: &[(Op, Expr)]) -> Vec<(Op, Code<N>)> {
        rest.iter().map(|(op, operand)| (*op, Code::new(operand))).collect()
    }

    pub fn set(items: &[Item]) -> Vec<Item<Code<N>>> {
        let compile = |item: &Item| match item {
            Item::One(amount) => Item::One(Code::new(amount)),
            Item::Range(low, high) => Item::Range(Code::new(low), Code::new(high)),
            Item::Family(family) => Item::Family(*family),
            Item::Powers(base) => Item::Powers(Code::new(base)),
        };
        items.iter().map(compile).collect()
    }
}

impl Expr {
    /// The result of evaluating an expression that has no variables.
    pub(super) fn evaluate_constant(&self) -> Option<Result<Int, Fault>> {
        (!self.uses(&|_| true)).then(|| Code::new(self).value(&[]))
    }

    /// The value, if it is defined and the same everywhere.
    pub fn constant(&self) -> Option<Int> {
        self.evaluate_constant()?.ok()
    }
}

impl Item {
    /// The [`ends`](Self::ends), if both are constants.
    pub(super) fn constant_ends(&self) -> Option<(Int, Int)> {
        self.ends().and_then(|(low, high)| Some((low.constant()?, high.constant()?)))
    }
}
