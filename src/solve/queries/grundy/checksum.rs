//! Fletcher's checksum modulo 2^16.
//!
//! The checksum of two runs of values in a row follows from the checksum of each. So that of a
//! repeated run is found by doubling, and a period gives the checksum up to any heap.

use std::num::Wrapping;
use std::ops::Add;

use crate::Int;
use crate::solve::period::Period;

/// The checksum of a run of values. For each value in turn, a += value and then b += a.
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

    /// The checksum of `count` copies of the run. That of 2^17 copies of any run is zero, so only
    /// the low 17 bits of `count` matter.
    pub(super) fn times(self, count: &Int) -> Checksum {
        (0..17).rev().fold(Checksum::default(), |sum, place| {
            if count.bit(place) { sum + sum + self } else { sum + sum }
        })
    }

    /// The checksum of this run with another of the same length added to it, value by value.
    pub(super) fn raised_by(self, other: Checksum) -> Checksum {
        Checksum { length: self.length, a: self.a + other.a, b: self.b + other.b }
    }

    /// The checksum of the rest of this run, after the beginning whose checksum is `earlier`.
    fn since(self, earlier: Checksum) -> Checksum {
        let length = self.length - earlier.length;
        Checksum { length, a: self.a - earlier.a, b: self.b - earlier.b - length * earlier.a }
    }

    /// The checksum of the first `length` values of a sequence with this `period`. `first(n)` gives
    /// the checksum of the first n values, and is asked only within the period's span.
    pub(super) fn periodic<E>(
        length: &Int,
        period: Period,
        first: impl Fn(usize) -> Result<Checksum, E>,
    ) -> Result<Checksum, E> {
        if let Some(length) = length.to_usize().filter(|&length| length <= period.span()) {
            return first(length);
        }
        let start = first(period.preperiod)?;
        let turns = (length - period.preperiod as i64) / period.period as i64;
        let whole_turns = first(period.span())?.since(start).times(&turns);
        let last_part = first(period.fold(length))?.since(start);
        Ok(start + whole_turns + last_part)
    }
}

/// The largest value and the checksum of the first `length` values. More values can be added to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Digest {
    pub length: usize,
    pub max: u32,
    /// The first heap that is worth `max`.
    pub max_at: usize,
    /// The two sums of the checksum.
    pub sums: [u16; 2],
}

impl Digest {
    pub fn of<T: Copy + Ord + Into<u32>>(values: &[T]) -> Digest {
        let mut digest = Digest::default();
        digest.add(values);
        digest
    }

    pub fn add<T: Copy + Ord + Into<u32>>(&mut self, values: &[T]) {
        if let Some(max) = values.iter().copied().max().filter(|&max| max.into() > self.max) {
            let at = values.iter().take_while(|&&value| value != max).count();
            self.max = max.into();
            self.max_at = self.length + at;
        }
        // A value ends up in b once for itself and once for each value after it. Summing that way
        // has no chain from one value to the next, so it compiles to vector instructions.
        let mut next = Checksum::default();
        let mut later = Wrapping(values.len() as u16);
        for value in values.iter().map(|&value| Wrapping(value.into() as u16)) {
            next.a += value;
            next.b += later * value;
            later -= 1;
        }
        let all = self.checksum() + Checksum { length: Wrapping(values.len() as u16), ..next };
        self.length += values.len();
        self.sums = [all.a.0, all.b.0];
    }

    pub fn checksum(self) -> Checksum {
        Checksum {
            length: Wrapping(self.length as u16),
            a: Wrapping(self.sums[0]),
            b: Wrapping(self.sums[1]),
        }
    }
}

impl std::fmt::Display for Checksum {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:04X}{:04X}", self.b.0, self.a.0)
    }
}
