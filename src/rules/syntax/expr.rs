//! Expressions.

use super::{Item, Var};
use crate::Int;

worded! {
    enum Arithmetic {
        Plus = "+",
        Minus = "-",
        Times = "*",
        Over = "/",
        Modulo = "%",
    }
}

worded! {
    enum Comparison {
        Equal = "==",
        Unequal = "!=",
        Less = "<",
        AtMost = "<=",
        Greater = ">",
        AtLeast = ">=",
    }
}

impl Comparison {
    pub fn holds<N: Ord>(self, left: &N, right: &N) -> bool {
        match self {
            Comparison::Equal => left == right,
            Comparison::Unequal => left != right,
            Comparison::Less => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Greater => left > right,
            Comparison::AtLeast => left >= right,
        }
    }
}

worded! {
    listed enum Function {
        Min = "min",
        Max = "max",
        Gcd = "gcd",
        Xor = "xor",
        Isqrt = "isqrt",
        Prime = "prime",
        Abs = "abs",
        Ceil = "ceil",
        Bitand = "bitand",
        Bitor = "bitor",
        Twos = "twos",
        Popcount = "popcount",
        Bits = "bits",
        Digitsum = "digitsum",
    }
}

impl Function {
    /// Whether it is a function of one number. `ceil` keeps the two sides of its division.
    pub fn is_unary(self) -> bool {
        use Function::*;
        matches!(self, Isqrt | Prime | Abs | Twos | Popcount | Bits | Digitsum)
    }

    /// A call folds its later arguments into the first. This says whether one with `count` arguments
    /// folds the first into itself instead, which for `gcd` drops the sign.
    pub fn folds_itself(self, count: usize) -> bool {
        self.is_unary() || self == Function::Gcd && count == 1
    }
}

/// Runs of one precedence are flat, so the tree is never deeper than the text is nested.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    Number(Int),
    Var(Var),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Power(Box<Expr>, Box<Expr>),
    /// Left to right; either all `+ -` or all `* / %`.
    Chain(Box<Expr>, Vec<(Arithmetic, Expr)>),
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Call(Function, Vec<Expr>),
    /// `x in SET`. Here the set's words have no upper end.
    In(Box<Expr>, Vec<Item>),
}

/// `subject how value`, such as `total == 3`.
pub(crate) type Test<'a> = (&'a Expr, Comparison, &'a Expr);

impl Expr {
    pub fn test((subject, how, value): Test) -> Expr {
        Expr::Compare(Box::new(subject.clone()), vec![(how, value.clone())])
    }

    /// The parts of an expression that is one comparison.
    pub fn as_test(&self) -> Option<Test<'_>> {
        let Expr::Compare(subject, rest) = self else { return None };
        if let [(how, value)] = rest.as_slice() { Some((subject, *how, value)) } else { None }
    }

    /// The parts of an expression that is one operation, such as `a-k`.
    pub fn as_operation(&self) -> Option<(&Expr, Arithmetic, &Expr)> {
        let Expr::Chain(left, rest) = self else { return None };
        if let [(op, right)] = rest.as_slice() { Some((left, *op, right)) } else { None }
    }

    /// How many heaps a condition on the whole position needs: 2 if its last letter is `b`.
    pub fn heaps_named(&self) -> usize {
        let is_named = |&count: &usize| self.uses(&|var| var == Var::Local(count - 1));
        (1..=super::LETTERS).rfind(is_named).unwrap_or(0)
    }

    /// Whether any variable in the expression passes `test`.
    pub fn uses(&self, test: &impl Fn(Var) -> bool) -> bool {
        match self {
            Expr::Number(_) => false,
            Expr::Var(var) => test(*var),
            Expr::Negate(inner) | Expr::Not(inner) => inner.uses(test),
            Expr::Power(base, exponent) => base.uses(test) || exponent.uses(test),
            Expr::Chain(first, rest) => first.uses(test) || rest.iter().any(|(_, e)| e.uses(test)),
            Expr::Compare(first, rest) => {
                first.uses(test) || rest.iter().any(|(_, e)| e.uses(test))
            }
            Expr::And(parts) | Expr::Or(parts) | Expr::Call(_, parts) => {
                parts.iter().any(|part| part.uses(test))
            }
            Expr::In(member, set) => {
                member.uses(test) || set.iter().flat_map(Item::exprs).any(|e| e.uses(test))
            }
        }
    }
}
