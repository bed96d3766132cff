//! Fletcher's checksum modulo 2^16, in a form that joins and repeats, so that a period reaches any heap.

use std::num::Wrapping;
use std::ops::{Add, Range};

use crate::Int;
use crate::solve::period::Period;

/// For each value, a += value and then b += a.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Checksum {
    length: Wrapping<u16>,
    a: Wrapping<u16>,
    b: Wrapping<u16>,
}

impl Add for Checksum {
    type Output = Checksum;

    /// The checksum of one run of values followed by another.
    #[inline]
    fn add(self, next: Checksum) -> Checksum {
        let b = self.b + next.length * self.a + next.b;
        Checksum { length: self.length + next.length, a: self.a + next.a, b }
    }
}

impl Checksum {
    #[inline]
    pub(super) fn one(value: u32) -> Checksum {
        Checksum { length: Wrapping(1), a: Wrapping(value as u16), b: Wrapping(value as u16) }
    }

    pub(super) fn of(heaps: Range<usize>, at: impl Fn(usize) -> u32) -> Checksum {
        heaps.fold(Checksum::default(), |sum, heap| sum + Checksum::one(at(heap)))
    }

    /// Any run, 2^17 times over, sums to zero, so only the low bits of `count` matter.
    pub(super) fn times(self, count: &Int) -> Checksum {
        (0..17).rev().fold(Checksum::default(), |sum, place| {
            if count.bit(place) { sum + sum + self } else { sum + sum }
        })
    }

    /// The checksum of the first `length` values, given those within the period's span.
    pub(super) fn periodic(length: &Int, period: Period, at: impl Fn(usize) -> u32) -> Checksum {
        if let Some(length) = length.to_usize().filter(|&length| length <= period.span()) {
            return Checksum::of(0..length, at);
        }
        let (start, end) = (period.preperiod, period.fold(length));
        let part = Checksum::of(start..end, &at);
        let turn = part + Checksum::of(end..period.span(), &at);
        let turns = (length - start as i64) / period.period as i64;
        Checksum::of(0..start, &at) + turn.times(&turns) + part
    }
}

impl std::fmt::Display for Checksum {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:04X}{:04X}", self.b.0, self.a.0)
    }
}
