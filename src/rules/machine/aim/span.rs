//! Arithmetic on ranges of whole numbers. Each result holds every value that the operation can
//! give on members of its operands, and perhaps more.

use crate::Int;
use crate::int::MAX_BITS;
use crate::rules::number::Number;
use crate::rules::syntax::Function;

/// One end of a span. An end that is unknown, or too long to work out, is infinite.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum End {
    Below,
    At(Int),
    Above,
}

const ZERO: End = End::At(Int::ZERO);
const ONE: End = End::At(Int::ONE);

impl End {
    pub fn finite(&self) -> Option<&Int> {
        if let End::At(value) = self { Some(value) } else { None }
    }

    /// Applies a function that does not fall, and keeps an infinite end infinite.
    fn map(&self, rising: impl Fn(&Int) -> Int) -> End {
        self.finite().map_or_else(|| self.clone(), |value| End::At(rising(value)))
    }

    fn negated(&self) -> End {
        match self {
            End::Below => End::Above,
            End::At(value) => End::At(-value),
            End::Above => End::Below,
        }
    }

    /// Both are low ends or both high ends, so opposite infinities never meet.
    fn plus(&self, other: &End) -> End {
        match other {
            End::At(value) => self.map(|own| own + value),
            infinite => infinite.clone(),
        }
    }

    fn times(&self, other: &End) -> End {
        match (self, other) {
            (End::At(a), End::At(b)) => End::At(a * b),
            _ if *self == ZERO || *other == ZERO => ZERO,
            _ if (*self > ZERO) == (*other > ZERO) => End::Above,
            _ => End::Below,
        }
    }

    /// Division that rounds down. The divisor is positive.
    fn over(&self, divisor: &End) -> End {
        match divisor {
            End::At(divisor) => self.map(|own| own / divisor),
            _ => self.map(|own| Int::small(if own.is_negative() { -1 } else { 0 })),
        }
    }
}

/// The whole numbers from `low` to `high`. `low` is never `Above`, nor `high` `Below`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub low: End,
    pub high: End,
}

impl Span {
    pub const ALL: Span = Span { low: End::Below, high: End::Above };
    pub const NOT_NEGATIVE: Span = Span { low: ZERO, high: End::Above };
    pub const ZERO_OR_ONE: Span = Span { low: ZERO, high: ONE };
    const POSITIVE: Span = Span { low: ONE, high: End::Above };

    pub fn new(low: Int, high: Int) -> Span {
        Span { low: End::At(low), high: End::At(high) }
    }

    pub fn point(value: Int) -> Span {
        Span::new(value.clone(), value)
    }

    /// Its member, if it has only one.
    pub fn only(&self) -> Option<&Int> {
        self.low.finite().filter(|_| self.low == self.high)
    }

    /// The numbers in both, or `None` if there are none.
    pub fn meet(&self, other: &Span) -> Option<Span> {
        let low = (&self.low).max(&other.low);
        let high = (&self.high).min(&other.high);
        (low <= high).then(|| Span { low: low.clone(), high: high.clone() })
    }

    /// The least span that holds both.
    pub fn hull(self, other: Span) -> Span {
        Span { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn around(ends: [End; 4]) -> Span {
        let [low, .., high] = sorted(ends);
        Span { low, high }
    }

    fn map(&self, rising: impl Fn(&Int) -> Int) -> Span {
        Span { low: self.low.map(&rising), high: self.high.map(&rising) }
    }

    pub fn negated(&self) -> Span {
        Span { low: self.high.negated(), high: self.low.negated() }
    }

    pub fn plus(&self, other: &Span) -> Span {
        Span { low: self.low.plus(&other.low), high: self.high.plus(&other.high) }
    }

    pub fn times(&self, other: &Span) -> Span {
        let product = Span::around(self.corners(other, End::times));
        // A long product of long numbers would grow without limit.
        let is_too_long = |end: &End| end.finite().is_some_and(Int::is_too_long);
        Span {
            low: if is_too_long(&product.low) { shortened(product.low) } else { product.low },
            high: if is_too_long(&product.high) {
                shortened(product.high.negated()).negated()
            } else {
                product.high
            },
        }
    }

    fn corners(&self, other: &Span, apply: fn(&End, &End) -> End) -> [End; 4] {
        [
            apply(&self.low, &other.low),
            apply(&self.low, &other.high),
            apply(&self.high, &other.low),
            apply(&self.high, &other.high),
        ]
    }

    /// Division that rounds down. `None` if the divisor can only be 0.
    pub fn over(&self, divisor: &Span) -> Option<Span> {
        let by_positive = |top: &Span, bottom: &Span| {
            Some(Span::around(top.corners(&bottom.meet(&Span::POSITIVE)?, End::over)))
        };
        let sides = [by_positive(self, divisor), by_positive(&self.negated(), &divisor.negated())];
        sides.into_iter().flatten().reduce(Span::hull)
    }

    /// The remainders of division by this span, which have the divisor's sign.
    pub fn remainders(&self) -> Span {
        Span {
            low: self.low.map(|low| low + 1).min(ZERO),
            high: self.high.map(|high| high - 1).max(ZERO),
        }
    }

    /// The k for which `factor * k` is in this span. `factor` is not 0.
    pub fn solved(&self, factor: &Int) -> Span {
        if factor.is_negative() {
            return self.negated().solved(&-factor);
        }
        Span {
            low: self.low.map(|low| rounded_up(low, factor)),
            high: self.high.map(|high| high / factor),
        }
    }

    /// `None` if the exponent can only be negative.
    pub fn power(&self, exponent: &Span) -> Option<Span> {
        let exponent = exponent.meet(&Span::NOT_NEGATIVE)?;
        // The power of two ends that are not negative, unless it is too long.
        let power = |base: &End, exponent: &End| base.finite()?.power(exponent.finite()?).ok();
        let largest_base = self.abs().high.max(ONE);
        let high = power(&largest_base, &exponent.high).map_or(End::Above, End::At);
        let low = if self.low > ZERO {
            End::At(power(&self.low, &exponent.low).unwrap_or_else(long_number))
        } else if self.low == ZERO {
            ZERO
        } else {
            high.negated()
        };
        Some(Span { low, high })
    }

    fn abs(&self) -> Span {
        let low = self.low.clone().max(self.high.negated()).max(ZERO);
        Span { low, high: self.high.clone().max(self.low.negated()) }
    }

    /// As [`Number::call`]. `None` if no member gives a value.
    pub fn call(&self, function: Function, other: &Span) -> Option<Span> {
        let Span { low, high } = self.clone();
        let bits = || self.abs().map(|value| value.bits().into());
        Some(match function {
            Function::Min => {
                Span { low: low.min(other.low.clone()), high: high.min(other.high.clone()) }
            }
            Function::Max => {
                Span { low: low.max(other.low.clone()), high: high.max(other.high.clone()) }
            }
            Function::Abs => self.abs(),
            Function::Isqrt => self.meet(&Span::NOT_NEGATIVE)?.map(Int::isqrt),
            Function::Ceil => self.negated().over(other)?.negated(),
            Function::Bits => bits(),
            Function::Twos | Function::Popcount => Span { low: ZERO, high: bits().high },
            // A decimal digit takes more than three bits, and is at most 9.
            Function::Digitsum => Span { low: ZERO, high: bits().high.map(|bits| bits * 3 + 9) },
            Function::Gcd => Span { low: ZERO, high: self.abs().high.max(other.abs().high) },
            Function::Prime => Span::ZERO_OR_ONE,
            Function::Xor | Function::Bitand | Function::Bitor => {
                self.bitwise(function, other).unwrap_or(Span::ALL)
            }
        })
    }

    /// The high bits in which all members of each span agree give those of the result.
    fn bitwise(&self, function: Function, other: &Span) -> Option<Span> {
        let open_bits = |span: &Span| {
            let low = span.low.finite().filter(|low| !low.is_negative())?;
            Some((low ^ span.high.finite()?).bits())
        };
        let block = Int::power_of_two(open_bits(self)?.max(open_bits(other)?));
        let sample = self.low.finite()?.call(function, other.low.finite()?).ok()?;
        let first = &sample - &sample % &block;
        Some(Span::new(first.clone(), first + block - 1))
    }
}

fn sorted(mut ends: [End; 4]) -> [End; 4] {
    ends.sort();
    ends
}

fn rounded_up(top: &Int, bottom: &Int) -> Int {
    -&(-top / bottom)
}

/// A number below every one that is too long.
fn long_number() -> Int {
    Int::power_of_two(MAX_BITS - 1)
}

/// A shorter low end in place of one that is too long.
fn shortened(low: End) -> End {
    if low < ZERO { End::Below } else { End::At(long_number()) }
}
