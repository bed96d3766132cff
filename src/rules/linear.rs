//! Rewrites an expression with just the operations that every prover of linear arithmetic has.

use super::simplify::Sum;
use super::syntax::Arithmetic::{Minus, Modulo, Over, Plus, Times};
use super::syntax::Comparison::{AtLeast, AtMost, Equal, Unequal};
use super::syntax::{Arithmetic, Expr, Family, Function, Item};

/// The rewritten expression, or else a part of it that is not linear.
type Linear = Result<Expr, Expr>;

fn negative(number: Expr) -> Expr {
    Expr::Negate(Box::new(number))
}

/// `left op right`, for operands that are rewritten already. `None` if that is not linear.
fn operation(left: Expr, op: Arithmetic, right: Expr) -> Option<Expr> {
    match (op, right.constant()) {
        (Plus | Minus, _) | (Times, Some(_)) => Some(left.with(op, right)),
        (Times, None) => left.constant().map(|_| left.with(op, right)),
        (Over | Modulo, Some(divisor)) if divisor > 0 => Some(left.with(op, right)),
        (Over | Modulo, Some(divisor)) if divisor.is_negative() => {
            let mirrored = negative(left).with(op, Expr::Number(-&divisor));
            Some(if op == Over { mirrored } else { negative(mirrored) })
        }
        (Over | Modulo, _) => None,
    }
}

impl Expr {
    /// The same number, made of sums, `min`, `max`, `abs`, multiples, quotients and remainders by a positive
    /// constant, and conditions as [`Self::linear_test`] gives them. Each chain has one operation.
    pub fn linear(&self) -> Linear {
        if let Some(value) = self.constant() {
            return Ok(Expr::Number(value));
        }
        let each = |parts: &[Expr]| parts.iter().map(Expr::linear).collect::<Result<Vec<_>, _>>();
        let rewritten = match self {
            Expr::Var(_) => Some(self.clone()),
            Expr::Negate(inner) => Some(negative(inner.linear()?)),
            Expr::Chain(first, rest) => {
                let mut left = Some(first.linear()?);
                for (op, right) in rest {
                    let right = right.linear()?;
                    left = left.and_then(|left| operation(left, *op, right));
                }
                left
            }
            Expr::Call(function @ (Function::Min | Function::Max | Function::Abs), parts) => {
                Some(Expr::Call(*function, each(parts)?))
            }
            Expr::Call(Function::Ceil, parts) => {
                operation(negative(parts[0].linear()?), Over, parts[1].linear()?).map(negative)
            }
            // As a number, `x or y` is one of its operands.
            Expr::And(parts) | Expr::Or(parts) if !parts.iter().all(Expr::is_truth_value) => None,
            _ if self.is_logical() => Some(self.linear_test()?),
            _ => None,
        };
        rewritten.ok_or_else(|| self.clone())
    }

    /// Whether a linear number is plainly never negative, as long as no variable is.
    pub fn is_natural(&self) -> bool {
        let is_natural_term = |term: &Expr| match (term, term.as_operation()) {
            (_, Some((dividend, op, divisor))) => {
                divisor.constant().is_some_and(|divisor| divisor > 0)
                    && (op == Modulo || dividend.is_natural())
            }
            (Expr::Call(Function::Min, operands), _) => operands.iter().all(Expr::is_natural),
            (Expr::Call(Function::Max, operands), _) => operands.iter().any(Expr::is_natural),
            _ => {
                matches!(term, Expr::Var(_) | Expr::Call(Function::Abs, _)) || term.is_truth_value()
            }
        };
        let sum = Sum::of(self);
        sum.is_positive() && sum.terms.iter().all(|(_, term)| is_natural_term(term))
    }

    /// The same condition, made of `and`, `or`, `not` and single comparisons of [`Self::linear`] numbers.
    /// True and false are 1 and 0. A test for the powers of a constant is kept.
    pub fn linear_test(&self) -> Linear {
        if let Some(value) = self.constant() {
            return Ok(Expr::number(u8::from(!value.is_zero())));
        }
        let each =
            |parts: &[Expr]| parts.iter().map(Expr::linear_test).collect::<Result<Vec<_>, _>>();
        Ok(match self {
            Expr::And(parts) => Expr::all(each(parts)?),
            Expr::Or(parts) => Expr::any(each(parts)?),
            Expr::Not(inner) => inner.linear_test()?.negated(),
            Expr::Compare(..) => match self.as_test() {
                Some((left, how, right)) => left.linear()?.is(how, right.linear()?),
                None => Expr::all(each(&self.conjuncts())?),
            },
            Expr::In(member, set) => {
                let tests =
                    set.iter().map(|item| member.is_in(item).ok_or_else(|| self.clone())?);
                Expr::any(tests.collect::<Result<_, _>>()?)
            }
            _ => self.linear()?.is(Unequal, Expr::number(0)),
        })
    }

    /// `None` if no linear test says that this is a member of `item`.
    fn is_in(&self, item: &Item) -> Option<Linear> {
        let is = |how, other: &Expr| Expr::test((self, how, other));
        let positive = is(AtLeast, &Expr::number(1));
        let parity =
            |rest| self.clone().with(Modulo, Expr::number(2)).is(Equal, Expr::number(rest));
        let among = |set: &[Item]| Expr::In(Box::new(self.clone()), set.to_vec());
        let test = match item {
            Item::One(only) => is(Equal, only),
            Item::Range(low, high) => {
                Expr::And(vec![Expr::test((low, AtMost, self)), is(AtMost, high)])
            }
            Item::Family(Family::Any) => positive,
            Item::Family(Family::Odd) => Expr::And(vec![positive, parity(1)]),
            Item::Family(Family::Even) => Expr::And(vec![positive, parity(0)]),
            Item::Family(_) => return None,
            Item::Except(kept, barred) => Expr::And(vec![among(kept), among(barred).negated()]),
            Item::Powers(base) => {
                let powers = Item::Powers(Expr::Number(base.constant().filter(|base| *base > 1)?));
                return Some(self.linear().map(|member| Expr::In(Box::new(member), vec![powers])));
            }
        };
        Some(test.linear_test())
    }

    /// The first part of the expression that passes `test`, the whole before its operands.
    pub fn find(&self, test: &impl Fn(&Expr) -> bool) -> Option<&Expr> {
        if test(self) {
            return Some(self);
        }
        self.operands().into_iter().find_map(|operand| operand.find(test))
    }
}
