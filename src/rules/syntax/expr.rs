//! The syntax tree of an expression.

use super::{Item, Var};
use crate::Int;

keyword_enum! {
    enum Arithmetic {
        Plus = "+",
        Minus = "-",
        Times = "*",
        Over = "/",
        Modulo = "%",
    }
}

keyword_enum! {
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

keyword_enum! {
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
    /// Whether the function takes one number. `ceil(x/y)` counts as taking two, `x` and `y`.
    pub fn is_unary(self) -> bool {
        use Function::*;
        matches!(self, Isqrt | Prime | Abs | Twos | Popcount | Bits | Digitsum)
    }

    /// Whether a call with `count` arguments is evaluated as `f(x, x)`, where `x` is the only one.
    ///
    /// All functions are implemented on two operands, and a call is a fold over its arguments. A
    /// fold over one argument would never apply the function. That is right for `max(x)`, but not
    /// for a unary function, nor for `gcd(x)`, which drops the sign.
    pub fn folds_itself(self, count: usize) -> bool {
        self.is_unary() || (self == Function::Gcd && count == 1)
    }
}

keyword_enum! {
    /// A number that is gathered from all the heaps.
    listed enum Aggregate {
        Count = "count",
        Sum = "sum",
    }
}

/// An integer expression, in which true is 1 and false is 0.
///
/// A run of operators of one precedence is one flat node. So the tree is never deeper than the text
/// is nested, and recursion over it cannot overflow the stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    Number(Int),
    Var(Var),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Power(Box<Expr>, Box<Expr>),
    /// Operations from left to right: either all `+ -` or all `* / %`.
    Chain(Box<Expr>, Vec<(Arithmetic, Expr)>),
    /// A chain of comparisons, as in Python: `1 < n <= 5`.
    Compare(Box<Expr>, Vec<(Comparison, Expr)>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Call(Function, Vec<Expr>),
    /// `x in SET`. Here a family such as `squares` has no upper end.
    In(Box<Expr>, Vec<Item>),
    /// `count(n == 0)` or `sum(n/2)`, with [`Var::Each`] for `n`. It holds no other aggregate, and is
    /// undefined if its operand is undefined for some heap.
    Aggregate(Aggregate, Box<Expr>),
}

/// The parts of a single comparison: `total == 3` is `(total, Equal, 3)`.
pub(crate) type Test<'a> = (&'a Expr, Comparison, &'a Expr);

impl Expr {
    /// The expression that makes one comparison. It is the inverse of [`Self::as_test`].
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
        let last = (0..super::LETTERS).rfind(|&index| self.uses(&|var| var == Var::Local(index)));
        last.map_or(0, |index| index + 1)
    }

    pub fn has_variables(&self) -> bool {
        self.uses(&|_| true)
    }

    /// Whether the outermost operation is a comparison, a membership test or a logical operator.
    pub fn is_logical(&self) -> bool {
        matches!(self, Expr::Compare(..) | Expr::In(..) | Expr::And(_) | Expr::Or(_) | Expr::Not(_))
    }

    /// Whether the value can only be 0 or 1, as that of `x or y` need not be.
    pub fn is_truth_value(&self) -> bool {
        match self {
            Expr::And(parts) | Expr::Or(parts) => parts.iter().all(Expr::is_truth_value),
            _ => self.is_logical(),
        }
    }

    /// Whether any variable in the expression passes `test`. An aggregate always counts as using
    /// [`Var::Each`] and [`Var::Heaps`], as even `count(1)` depends on the whole position.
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
            Expr::Aggregate(_, each) => test(Var::Each) || test(Var::Heaps) || each.uses(test),
        }
    }
}
