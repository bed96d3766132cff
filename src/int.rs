//! Exact integers that stay in a machine word for as long as they can.

use std::borrow::Cow;
use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, BitAnd, BitOr, BitXor, BitXorAssign, Div, Mul, Neg, Rem, Sub};

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_traits::ToPrimitive;

/// The most decimal digits in a number, typed or computed.
pub(crate) const MAX_DIGITS: usize = 10_000;
/// The bit length of 10^`MAX_DIGITS`.
pub(crate) const MAX_BITS: u64 = 33_220;
/// The largest integer that every JSON reader holds exactly, as some read all numbers as doubles.
const MAX_JSON: u64 = (1 << 53) - 1;

/// An exact integer of any size. `/` rounds down and `%` takes the divisor's sign; like the
/// built-in integers, both panic on a zero divisor. It converts to and from the `BigInt` of
/// `num-bigint` 0.4.
///
/// ```
/// use laststone::Int;
/// let heap: Int = "10^30".parse()?;
/// assert_eq!((heap % 7).to_u64(), Some(1));
/// # Ok::<(), laststone::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Int(Repr);

/// `Big` never holds a value that fits `Small`, so the derived equality is right.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64),
    Big(Box<BigInt>),
}

impl Int {
    pub(crate) const ZERO: Int = Int::small(0);
    pub(crate) const ONE: Int = Int::small(1);

    pub(crate) const fn small(value: i64) -> Int {
        Int(Repr::Small(value))
    }

    /// The value as a `BigInt`. This allocates if the value is small.
    pub(crate) fn big(&self) -> Cow<'_, BigInt> {
        match &self.0 {
            Repr::Small(small) => Cow::Owned(BigInt::from(*small)),
            Repr::Big(big) => Cow::Borrowed(big),
        }
    }

    /// The slow path of `cmp`. It is a function of its own so that the comparison of two machine
    /// words stays small enough to be inlined.
    #[cold]
    fn cmp_big(&self, other: &Int) -> Ordering {
        self.big().cmp(&other.big())
    }

    /// Writes the decimal digits, a few times as fast as `write!` does.
    #[inline]
    pub(crate) fn write_to(&self, out: &mut impl std::io::Write) -> std::io::Result<()> {
        match &self.0 {
            Repr::Small(small) => out.write_all(itoa::Buffer::new().format(*small).as_bytes()),
            Repr::Big(big) => write!(out, "{big}"),
        }
    }

    /// The value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match &self.0 {
            Repr::Small(small) => u64::try_from(*small).ok(),
            Repr::Big(big) => big.to_u64(),
        }
    }

    #[inline]
    pub(crate) fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Small(small) => Some(small),
            Repr::Big(_) => None,
        }
    }

    #[inline]
    pub(crate) fn to_usize(&self) -> Option<usize> {
        usize::try_from(self.to_i64()?).ok()
    }

    #[inline]
    pub(crate) fn is_zero(&self) -> bool {
        matches!(self.0, Repr::Small(0))
    }

    #[inline]
    pub(crate) fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(small) => *small < 0,
            Repr::Big(big) => big.sign() == Sign::Minus,
        }
    }

    /// The number of binary digits in the absolute value.
    pub(crate) fn bits(&self) -> u64 {
        match &self.0 {
            Repr::Small(small) => u64::from(64 - small.unsigned_abs().leading_zeros()),
            Repr::Big(big) => big.bits(),
        }
    }

    /// One binary digit, in two's complement.
    #[inline]
    pub(crate) fn bit(&self, place: u64) -> bool {
        match &self.0 {
            Repr::Small(small) => (small >> place.min(63)) & 1 == 1,
            Repr::Big(big) => big.bit(place),
        }
    }

    pub(crate) fn power_of_two(exponent: u64) -> Int {
        match exponent {
            0..63 => Int::small(1 << exponent),
            _ => Int::from(BigInt::from(1) << exponent),
        }
    }

    /// `self >> count`
    pub(crate) fn shifted_down(&self, count: u64) -> Int {
        match &self.0 {
            Repr::Small(small) => Int::small(small >> count.min(63)),
            Repr::Big(big) => Int::from(big.as_ref() >> count),
        }
    }

    pub(crate) fn pow(&self, exponent: u32) -> Int {
        match self.to_i64().and_then(|small| small.checked_pow(exponent)) {
            Some(small) => Int::small(small),
            None => Int::from(self.big().pow(exponent)),
        }
    }

    /// The square root, rounded down. The value must not be negative.
    pub(crate) fn isqrt(&self) -> Int {
        match &self.0 {
            Repr::Small(small) => Int::small(small.isqrt()),
            Repr::Big(big) => Int::from(big.sqrt()),
        }
    }

    /// Whether the value is 1, `base`, its square, and so on. For a base below 2, only 1 counts.
    pub(crate) fn is_power_of(&self, base: &Int) -> bool {
        let mut power = Int::ONE;
        while power < *self && *base > 1 {
            power = power * base;
        }
        power == *self
    }

    pub(crate) fn gcd(&self, other: &Int) -> Int {
        Int::from(self.big().gcd(&other.big()))
    }

    pub(crate) fn abs(&self) -> Int {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// Whether the value has more than [`MAX_DIGITS`] decimal digits.
    #[inline]
    pub(crate) fn is_too_long(&self) -> bool {
        let Repr::Big(big) = &self.0 else { return false };
        match big.bits().cmp(&MAX_BITS) {
            Ordering::Less => false,
            Ordering::Equal => self.abs() >= Int::small(10).pow(MAX_DIGITS as u32),
            Ordering::Greater => true,
        }
    }

    /// Reads a run of ASCII digits.
    pub(crate) fn from_digits(digits: &str) -> Option<Int> {
        match digits.parse() {
            Ok(small) => Some(Int::small(small)),
            Err(_) => digits.parse::<BigInt>().ok().map(Int::from),
        }
    }

    /// An estimate of the bytes that the value has allocated: 0 for one that fits a machine word.
    pub(crate) fn spilled_bytes(&self) -> usize {
        match &self.0 {
            Repr::Small(_) => 0,
            Repr::Big(big) => 80 + big.bits() as usize / 8,
        }
    }
}

/// Division that rounds down, or `None` on overflow or a zero divisor.
#[inline]
pub(crate) fn floor_div(a: i64, b: i64) -> Option<i64> {
    let quotient = a.checked_div(b)?;
    Some(quotient - i64::from((a ^ b) < 0 && quotient * b != a))
}

/// The remainder with the divisor's sign, or `None` on overflow or a zero divisor.
#[inline]
pub(crate) fn floor_mod(a: i64, b: i64) -> Option<i64> {
    let rest = a.checked_rem(b)?;
    Some(if rest != 0 && (rest ^ b) < 0 { rest + b } else { rest })
}

/// Implements a binary operator for owned and borrowed `Int`s, and with an `i64` on the right.
/// `$small` is the checked operation on machine words, and `$big` takes over where that fails.
macro_rules! operator {
    ($name:ident, $method:ident, $small:expr, $big:expr) => {
        impl $name<&Int> for &Int {
            type Output = Int;
            #[inline]
            fn $method(self, other: &Int) -> Int {
                #[cold]
                fn on_big_ints(a: &Int, b: &Int) -> Int {
                    Int::from($big(a.big().as_ref(), b.big().as_ref()))
                }
                if let (Repr::Small(a), Repr::Small(b)) = (&self.0, &other.0)
                    && let Some(result) = $small(*a, *b)
                {
                    return Int::small(result);
                }
                on_big_ints(self, other)
            }
        }
        operator!(@forward $name, $method, Int, Int, |a, b| (&a, &b));
        operator!(@forward $name, $method, Int, &Int, |a, b| (&a, b));
        operator!(@forward $name, $method, &Int, Int, |a, b| (a, &b));
        operator!(@forward $name, $method, Int, i64, |a, b| (&a, &Int::small(b)));
        operator!(@forward $name, $method, &Int, i64, |a, b| (a, &Int::small(b)));
    };
    (@forward $name:ident, $method:ident, $left:ty, $right:ty, |$a:ident, $b:ident| ($x:expr, $y:expr)) => {
        impl $name<$right> for $left {
            type Output = Int;
            #[inline]
            fn $method(self, $b: $right) -> Int {
                let $a = self;
                <&Int as $name<&Int>>::$method($x, $y)
            }
        }
    };
}

operator!(Add, add, i64::checked_add, Add::add);
operator!(Sub, sub, i64::checked_sub, Sub::sub);
operator!(Mul, mul, i64::checked_mul, Mul::mul);
operator!(Div, div, floor_div, Integer::div_floor);
operator!(Rem, rem, floor_mod, Integer::mod_floor);
operator!(BitAnd, bitand, |a: i64, b: i64| Some(a & b), BitAnd::bitand);
operator!(BitOr, bitor, |a: i64, b: i64| Some(a | b), BitOr::bitor);
operator!(BitXor, bitxor, |a: i64, b: i64| Some(a ^ b), BitXor::bitxor);

impl AddAssign<&Int> for Int {
    #[inline]
    fn add_assign(&mut self, other: &Int) {
        *self = &*self + other;
    }
}

impl BitXorAssign<&Int> for Int {
    #[inline]
    fn bitxor_assign(&mut self, other: &Int) {
        *self = &*self ^ other;
    }
}

impl Neg for &Int {
    type Output = Int;
    fn neg(self) -> Int {
        Int::ZERO - self
    }
}

impl Default for Int {
    fn default() -> Int {
        Int::ZERO
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Int {
        match value.to_i64() {
            Some(small) => Int::small(small),
            None => Int(Repr::Big(Box::new(value))),
        }
    }
}

impl From<&Int> for BigInt {
    fn from(value: &Int) -> BigInt {
        value.big().into_owned()
    }
}

impl From<Int> for BigInt {
    fn from(value: Int) -> BigInt {
        (&value).into()
    }
}

impl From<BigUint> for Int {
    fn from(value: BigUint) -> Int {
        BigInt::from(value).into()
    }
}

macro_rules! from_primitive {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Int {
            #[inline]
            fn from(value: $primitive) -> Int {
                i64::try_from(value).map_or_else(|_| BigInt::from(value).into(), Int::small)
            }
        }
    )*};
}

from_primitive!(u8, u16, u32, u64, u128, usize, i32, i64, i128);

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Int) -> Ordering {
        match (&self.0, &other.0) {
            (Repr::Small(a), Repr::Small(b)) => a.cmp(b),
            _ => self.cmp_big(other),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Int) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq<i64> for Int {
    #[inline]
    fn eq(&self, other: &i64) -> bool {
        self.to_i64() == Some(*other)
    }
}

impl PartialOrd<i64> for Int {
    #[inline]
    fn partial_cmp(&self, other: &i64) -> Option<Ordering> {
        Some(match self.to_i64() {
            Some(small) => small.cmp(other),
            None => self.cmp(&Int::small(*other)),
        })
    }
}

macro_rules! format_as {
    ($($style:ident => $inner:ident),*) => {$(
        impl fmt::$style for Int {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match &self.0 {
                    Repr::Small(small) => fmt::$inner::fmt(small, f),
                    Repr::Big(big) => fmt::$inner::fmt(big.as_ref(), f),
                }
            }
        }
    )*};
}

format_as!(Display => Display, Debug => Display, Binary => Binary);

/// A number up to 2^53−1, and a decimal string above that.
impl serde::Serialize for Int {
    #[inline]
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_i64() {
            Some(small) if small.unsigned_abs() <= MAX_JSON => serializer.serialize_i64(small),
            _ if IS_TAGGED.get() => {
                serializer.collect_map([("$int", format!("{:x}", *self.big()))])
            }
            _ => serializer.collect_str(self),
        }
    }
}

thread_local! {
    /// Whether this thread is inside `Int::tagged`. Serde has no other way to pass an option down.
    static IS_TAGGED: Cell<bool> = const { Cell::new(false) };
}

impl Int {
    /// Runs `work`, in which a number too large for JSON serialises as `{"$int": "HEX"}`. A reader
    /// can tell that form from a text, which it cannot do with the usual string of digits.
    #[cfg(feature = "cli")]
    pub(crate) fn tagged<T>(work: impl FnOnce() -> T) -> T {
        IS_TAGGED.set(true);
        let done = work();
        IS_TAGGED.set(false);
        done
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn word_arithmetic_agrees_with_big_arithmetic_at_the_edges() {
        let edges = [i64::MIN, i64::MIN + 1, -7, -1, 0, 1, 2, 7, i64::MAX];
        for (a, b) in edges.iter().flat_map(|&a| edges.map(|b| (a, b))) {
            let x = BigInt::from(a);
            let y = BigInt::from(b);
            assert_eq!(Int::from(a) + b, Int::from(&x + &y));
            assert_eq!(Int::from(a) - b, Int::from(&x - &y));
            assert_eq!(Int::from(a) * b, Int::from(&x * &y));
            if b != 0 {
                assert_eq!(Int::from(a) / b, Int::from(x.div_floor(&y)));
                assert_eq!(Int::from(a) % b, Int::from(x.mod_floor(&y)));
            }
        }
    }

    #[test]
    fn the_digit_limit_is_exact() {
        let first_too_long = Int::small(10).pow(MAX_DIGITS as u32);
        assert!(first_too_long.is_too_long());
        assert!(!(first_too_long - 1).is_too_long());
    }

    #[test]
    fn json_switches_to_text_above_two_to_the_53() {
        let pair = [Int::from(MAX_JSON), Int::from(MAX_JSON + 1)];
        let json = serde_json::to_string(&pair).unwrap();
        assert_eq!(json, r#"[9007199254740991,"9007199254740992"]"#);
    }
}
