//! Interval arithmetic on integers. Each result holds every value that the operation can give on
//! members of its operands, and perhaps more.

use crate::Int;
use crate::int::MAX_BITS;
use crate::rules::number::Number;
use crate::rules::syntax::Function;

/// One end of an interval. An end that is unknown, or too long to compute, is infinite.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum End {
    MinusInfinity,
    Finite(Int),
    PlusInfinity,
}

const ZERO: End = End::Finite(Int::ZERO);
const ONE: End = End::Finite(Int::ONE);

impl End {
    pub fn finite(&self) -> Option<&Int> {
        match self {
            End::Finite(value) => Some(value),
            End::MinusInfinity | End::PlusInfinity => None,
        }
    }

    /// Applies a non-decreasing function. An infinite end stays as it is.
    fn map(&self, rising: impl Fn(&Int) -> Int) -> End {
        match self {
            End::Finite(value) => End::Finite(rising(value)),
            infinite => infinite.clone(),
        }
    }

    fn negated(&self) -> End {
        match self {
            End::MinusInfinity => End::PlusInfinity,
            End::Finite(value) => End::Finite(-value),
            End::PlusInfinity => End::MinusInfinity,
        }
    }

    /// The operands are both low ends or both high ends, so opposite infinities never meet.
    fn plus(&self, other: &End) -> End {
        match other {
            End::Finite(value) => self.map(|own| own + value),
            infinite => infinite.clone(),
        }
    }

    fn times(&self, other: &End) -> End {
        match (self, other) {
            (End::Finite(a), End::Finite(b)) => End::Finite(a * b),
            _ if *self == ZERO || *other == ZERO => ZERO,
            _ if (*self > ZERO) == (*other > ZERO) => End::PlusInfinity,
            _ => End::MinusInfinity,
        }
    }

    /// Division that rounds down. The divisor is positive.
    fn over(&self, divisor: &End) -> End {
        match divisor {
            End::Finite(divisor) => self.map(|own| own / divisor),
            _ => self.map(|own| Int::small(if own.is_negative() { -1 } else { 0 })),
        }
    }
}

/// The integers from `low` to `high`. `low` is never +∞, and `high` is never −∞.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Interval {
    pub low: End,
    pub high: End,
}

impl Interval {
    pub const ALL: Interval = Interval { low: End::MinusInfinity, high: End::PlusInfinity };
    pub const NOT_NEGATIVE: Interval = Interval { low: ZERO, high: End::PlusInfinity };
    pub const ZERO_OR_ONE: Interval = Interval { low: ZERO, high: ONE };
    const POSITIVE: Interval = Interval { low: ONE, high: End::PlusInfinity };

    pub fn new(low: Int, high: Int) -> Interval {
        Interval { low: End::Finite(low), high: End::Finite(high) }
    }

    pub fn point(value: Int) -> Interval {
        Interval::new(value.clone(), value)
    }

    /// The interval's member, if it has only one.
    pub fn only(&self) -> Option<&Int> {
        if self.low == self.high { self.low.finite() } else { None }
    }

    /// The numbers in both, or `None` if there are none.
    pub fn intersection(&self, other: &Interval) -> Option<Interval> {
        let low = (&self.low).max(&other.low);
        let high = (&self.high).min(&other.high);
        (low <= high).then(|| Interval { low: low.clone(), high: high.clone() })
    }

    /// The smallest interval that contains both.
    pub fn hull(self, other: Interval) -> Interval {
        Interval { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn around(mut ends: [End; 4]) -> Interval {
        ends.sort();
        let [low, _, _, high] = ends;
        Interval { low, high }
    }

    /// The image under a non-decreasing function.
    fn map(&self, rising: impl Fn(&Int) -> Int) -> Interval {
        Interval { low: self.low.map(&rising), high: self.high.map(&rising) }
    }

    pub fn negated(&self) -> Interval {
        Interval { low: self.high.negated(), high: self.low.negated() }
    }

    pub fn plus(&self, other: &Interval) -> Interval {
        Interval { low: self.low.plus(&other.low), high: self.high.plus(&other.high) }
    }

    pub fn times(&self, other: &Interval) -> Interval {
        let Interval { mut low, mut high } = Interval::around(self.corners(other, End::times));
        // Repeated products would grow without limit, so an end that is too long is widened.
        let is_too_long = |end: &End| end.finite().is_some_and(Int::is_too_long);
        if is_too_long(&low) {
            low = shortened(low);
        }
        if is_too_long(&high) {
            high = shortened(high.negated()).negated();
        }
        Interval { low, high }
    }

    /// `apply` on each pair of ends. The extremes of a product or a quotient are among these four.
    fn corners(&self, other: &Interval, apply: fn(&End, &End) -> End) -> [End; 4] {
        [
            apply(&self.low, &other.low),
            apply(&self.low, &other.high),
            apply(&self.high, &other.low),
            apply(&self.high, &other.high),
        ]
    }

    /// Division that rounds down. `None` if the divisor can only be 0.
    pub fn over(&self, divisor: &Interval) -> Option<Interval> {
        let by_positive = |top: &Interval, bottom: &Interval| {
            Some(Interval::around(
                top.corners(&bottom.intersection(&Interval::POSITIVE)?, End::over),
            ))
        };
        let sides = [by_positive(self, divisor), by_positive(&self.negated(), &divisor.negated())];
        sides.into_iter().flatten().reduce(Interval::hull)
    }

    /// The remainders of division by a member of this interval, which have the divisor's sign.
    pub fn remainders(&self) -> Interval {
        Interval {
            low: self.low.map(|low| low + 1).min(ZERO),
            high: self.high.map(|high| high - 1).max(ZERO),
        }
    }

    /// The k for which `factor * k` is in this interval. `factor` is not 0.
    pub fn solved(&self, factor: &Int) -> Interval {
        if factor.is_negative() {
            return self.negated().solved(&-factor);
        }
        Interval {
            low: self.low.map(|low| rounded_up(low, factor)),
            high: self.high.map(|high| high / factor),
        }
    }

    /// `None` if the exponent can only be negative.
    pub fn power(&self, exponent: &Interval) -> Option<Interval> {
        let exponent = exponent.intersection(&Interval::NOT_NEGATIVE)?;
        // The power of two ends that are not negative, unless it is too long.
        let power = |base: &End, exponent: &End| base.finite()?.power(exponent.finite()?).ok();
        let largest_base = self.abs().high.max(ONE);
        let high = power(&largest_base, &exponent.high).map_or(End::PlusInfinity, End::Finite);
        let low = if self.low > ZERO {
            End::Finite(power(&self.low, &exponent.low).unwrap_or_else(long_number))
        } else if self.low == ZERO {
            ZERO
        } else {
            high.negated()
        };
        Some(Interval { low, high })
    }

    fn abs(&self) -> Interval {
        let low = self.low.clone().max(self.high.negated()).max(ZERO);
        Interval { low, high: self.high.clone().max(self.low.negated()) }
    }

    /// As [`Number::call`]. `None` if no member gives a value.
    pub fn call(&self, function: Function, other: &Interval) -> Option<Interval> {
        let Interval { low, high } = self.clone();
        let bits = || self.abs().map(|value| value.bits().into());
        Some(match function {
            Function::Min => {
                Interval { low: low.min(other.low.clone()), high: high.min(other.high.clone()) }
            }
            Function::Max => {
                Interval { low: low.max(other.low.clone()), high: high.max(other.high.clone()) }
            }
            Function::Abs => self.abs(),
            Function::Isqrt => self.intersection(&Interval::NOT_NEGATIVE)?.map(Int::isqrt),
            Function::Ceil => self.negated().over(other)?.negated(),
            Function::Bits => bits(),
            Function::Twos | Function::Popcount => Interval { low: ZERO, high: bits().high },
            // A decimal digit takes more than three bits, and is at most 9.
            Function::Digitsum => {
                Interval { low: ZERO, high: bits().high.map(|bits| bits * 3 + 9) }
            }
            Function::Gcd => Interval { low: ZERO, high: self.abs().high.max(other.abs().high) },
            Function::Prime => Interval::ZERO_OR_ONE,
            Function::Xor | Function::Bitand | Function::Bitor => {
                self.bitwise(function, other).unwrap_or(Interval::ALL)
            }
        })
    }

    /// Bounds a bitwise function: the high bits on which all members of each operand agree decide
    /// the high bits of the result. `None` if an operand is unbounded or can be negative.
    fn bitwise(&self, function: Function, other: &Interval) -> Option<Interval> {
        let open_bits = |interval: &Interval| {
            let low = interval.low.finite().filter(|low| !low.is_negative())?;
            Some((low ^ interval.high.finite()?).bits())
        };
        let block = Int::power_of_two(open_bits(self)?.max(open_bits(other)?));
        let sample = self.low.finite()?.call(function, other.low.finite()?).ok()?;
        let first = &sample - &sample % &block;
        Some(Interval::new(first.clone(), first + block - 1))
    }
}

fn rounded_up(top: &Int, bottom: &Int) -> Int {
    -&(-top / bottom)
}

/// A huge number that is still below every number with too many digits.
fn long_number() -> Int {
    Int::power_of_two(MAX_BITS - 1)
}

/// A lower bound that is short enough to keep, in place of a `low` that is too long.
fn shortened(low: End) -> End {
    if low < ZERO { End::MinusInfinity } else { End::Finite(long_number()) }
}
