//! Ways to write natural numbers in digits, most significant first.

use crate::Int;
use crate::rules::{Expr, Function, Item};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Numeration {
    Base(u8),
    /// Digits 0 and 1 with the weights 1, 2, 3, 5, 8, …, and no two ones in a row (Zeckendorf).
    Fibonacci,
}

/// The value of the digits read so far. Fibonacci digits also need the value that they would have
/// with each weight one place lower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Prefix {
    pub value: i64,
    pub lower: i64,
}

impl Numeration {
    /// The numerations that a proof may try, in the order that it tries them.
    pub const ALL: [Numeration; 7] = {
        use Numeration::{Base, Fibonacci};
        [Base(2), Base(3), Fibonacci, Base(5), Base(6), Base(7), Base(10)]
    };

    /// The numerations that [fit](Self::fits) all the expressions.
    pub fn fitting<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> Vec<Numeration> {
        let exprs: Vec<_> = exprs.into_iter().collect();
        Numeration::ALL.into_iter().filter(|own| exprs.iter().all(|expr| own.fits(expr))).collect()
    }

    /// Whether an automaton in this numeration can see all the digits that `expr` asks about:
    /// binary ones for `xor`, say, and ternary ones for the powers of 3.
    pub fn fits(self, expr: &Expr) -> bool {
        use Function::{Bitand, Bitor, Bits, Digitsum, Popcount, Twos, Xor};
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
        }
    }

    /// The prefix with one more digit. It is linear, so `digit` may be a weighted sum of digits.
    #[inline]
    pub(super) fn append(self, Prefix { value, lower }: Prefix, digit: i64) -> Prefix {
        match self {
            Numeration::Base(base) => Prefix { value: value * i64::from(base) + digit, lower: 0 },
            Numeration::Fibonacci => Prefix { value: value + lower + digit, lower: value + digit },
        }
    }

    /// The weights of the places, lowest first, without end.
    pub(super) fn weights(self) -> impl Iterator<Item = Int> {
        let next = move |(weight, before): &(Int, Int)| match self {
            Numeration::Base(base) => Some((weight * i64::from(base), Int::ZERO)),
            Numeration::Fibonacci => Some((weight + before, weight.clone())),
        };
        std::iter::successors(Some((Int::ONE, Int::ONE)), next).map(|(weight, _)| weight)
    }

    /// The digits, with no leading zero.
    pub(super) fn digits(self, number: &Int) -> Vec<u8> {
        match self {
            _ if number.is_zero() => Vec::new(),
            Numeration::Base(2) => {
                (0..number.bits()).rev().map(|place| u8::from(number.bit(place))).collect()
            }
            Numeration::Base(base) => number.big().to_radix_be(base.into()).1,
            Numeration::Fibonacci => {
                let weights: Vec<Int> = self.weights().take_while(|w| w <= number).collect();
                let mut rest = number.clone();
                let digit = |weight: &Int| {
                    let fits = *weight <= rest;
                    if fits {
                        rest = &rest - weight;
                    }
                    u8::from(fits)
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
