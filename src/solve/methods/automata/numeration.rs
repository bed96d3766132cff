//! Ways to write natural numbers in digits, most significant first.

use std::fmt;

use super::surd::Surd;
use crate::Int;
use crate::rules::{Expr, Function, Item};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Numeration {
    Base(u8),
    /// Digits 0 and 1 with the weights 1, 2, 3, 5, 8, …, and no two ones in a row (Zeckendorf).
    Fibonacci,
    /// Digits 0, 1 and 2 with the weights 1, 2, 5, 12, …, where a 2 is followed by a 0.
    Pell,
}

/// As an answer names the digits.
impl fmt::Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Numeration::Base(base) => write!(f, "base {base}"),
            Numeration::Fibonacci => f.write_str("fibonacci"),
            Numeration::Pell => f.write_str("pell"),
        }
    }
}

/// The value of the digits read so far. Fibonacci and Pell digits also need the value that they would have
/// with each weight one place lower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Prefix {
    pub value: i64,
    pub lower: i64,
}

/// The tracks whose digit in this column passes `test`, with a bit for each.
pub(super) fn tracks_where(digits: &[u8], test: impl Fn(u8) -> bool) -> usize {
    digits.iter().rev().fold(0, |tracks, &digit| tracks << 1 | usize::from(test(digit)))
}

impl Numeration {
    /// The numerations that a proof may try, in the order that it tries them.
    pub const ALL: [Numeration; 8] = {
        use Numeration::{Base, Fibonacci, Pell};
        [Base(2), Base(3), Fibonacci, Base(5), Base(6), Base(7), Base(10), Pell]
    };

    /// The numerations that [fit](Self::fits) all the expressions.
    pub fn fitting<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> Vec<Numeration> {
        let exprs: Vec<_> = exprs.into_iter().collect();
        Numeration::ALL.into_iter().filter(|own| exprs.iter().all(|expr| own.fits(expr))).collect()
    }

    /// Whether an automaton in this numeration can see all the digits that `expr` asks about:
    /// binary ones for `xor`, say, and ternary ones for the powers of 3.
    pub fn fits(self, expr: &Expr) -> bool {
        use Function::{Bitand, Bitor, Bits, Digitsum, Isqrt, Popcount, Twos, Xor};
        let has_digits_of = |item: &Item| match (item, self) {
            (Item::Powers(base), Numeration::Base(own)) => {
                base.constant().is_some_and(|base| base.is_power_of(&own.into()))
            }
            _ => !matches!(item, Item::Powers(_)),
        };
        let fits = match expr {
            Expr::Call(Xor | Bitand | Bitor | Twos | Popcount | Bits, _) => {
                self == Numeration::Base(2)
            }
            Expr::Call(Digitsum, _) => self == Numeration::Base(10),
            Expr::Call(Isqrt, square) => {
                Surd::of(&square[0]).is_none_or(|root| root.numeration == self)
            }
            Expr::In(_, set) => set.iter().flat_map(Item::parts).all(has_digits_of),
            _ => true,
        };
        fits && expr.operands().into_iter().all(|operand| self.fits(operand))
    }

    /// How many different digits there are.
    pub fn radix(self) -> usize {
        match self {
            Numeration::Base(base) => base.into(),
            Numeration::Fibonacci => 2,
            Numeration::Pell => 3,
        }
    }

    /// The tracks that must have a 0 after this column of `digits`, with a bit for each.
    pub(super) fn barred_after(self, digits: &[u8]) -> usize {
        match self {
            Numeration::Base(_) => 0,
            Numeration::Fibonacci => tracks_where(digits, |digit| digit == 1),
            Numeration::Pell => tracks_where(digits, |digit| digit == 2),
        }
    }

    /// Whether numbers can end where the `barred` tracks must have a 0 next. A last Pell digit of 2
    /// would be a second way to write 10.
    pub(super) fn may_end(self, barred: usize) -> bool {
        self != Numeration::Pell || barred == 0
    }

    /// The prefix with one more digit. It is linear, so `digit` may be a weighted sum of digits.
    #[inline]
    pub(super) fn append(self, Prefix { value, lower }: Prefix, digit: i64) -> Prefix {
        match self {
            Numeration::Base(base) => Prefix { value: value * i64::from(base) + digit, lower: 0 },
            Numeration::Fibonacci => Prefix { value: value + lower + digit, lower: value + digit },
            Numeration::Pell => Prefix { value: 2 * value + lower + digit, lower: value },
        }
    }

    /// The weights of the places, lowest first, without end.
    pub(super) fn weights(self) -> impl Iterator<Item = Int> {
        let next = move |(weight, before): &(Int, Int)| match self {
            Numeration::Base(base) => Some((weight * i64::from(base), Int::ZERO)),
            Numeration::Fibonacci => Some((weight + before, weight.clone())),
            Numeration::Pell => Some((weight * 2 + before, weight.clone())),
        };
        let before_first = if self == Numeration::Pell { Int::ZERO } else { Int::ONE };
        std::iter::successors(Some((Int::ONE, before_first)), next).map(|(weight, _)| weight)
    }

    /// The digits, with no leading zero.
    pub fn digits(self, number: &Int) -> Vec<u8> {
        match self {
            _ if number.is_zero() => Vec::new(),
            Numeration::Base(2) => {
                (0..number.bits()).rev().map(|place| u8::from(number.bit(place))).collect()
            }
            Numeration::Base(base) => number.big().to_radix_be(base.into()).1,
            Numeration::Fibonacci | Numeration::Pell => {
                let weights: Vec<Int> = self.weights().take_while(|w| w <= number).collect();
                let mut rest = number.clone();
                let digit = |weight: &Int| {
                    let mut digit = 0;
                    while *weight <= rest {
                        rest = &rest - weight;
                        digit += 1;
                    }
                    digit
                };
                weights.iter().rev().map(digit).collect()
            }
        }
    }

    /// Adds leading zeros until there are `length` digits.
    pub(super) fn pad(digits: &mut Vec<u8>, length: usize) {
        digits.splice(..0, std::iter::repeat_n(0, length - digits.len()));
    }
}
