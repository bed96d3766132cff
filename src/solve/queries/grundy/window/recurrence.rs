//! Watching for a window that has come before, by Rabin and Karp's rolling hash.
//!
//! This is the criterion `period::Criterion::Window`. But the values pass by and are not stored, so
//! the present window can only be compared with those that the marks have kept.

use std::num::Wrapping;

use super::Mark;

/// The base of a rolling hash modulo 2^64. Equal hashes are checked, so a collision only costs time.
const BASE: Wrapping<u64> = Wrapping(0x9E37_79B9_7F4A_7C15);
/// A table indexed by this many top bits of a hash rules out nearly every window, before the marks
/// are searched.
const SIEVE_BITS: u32 = 14;

pub(super) type Hash = Wrapping<u64>;

pub(super) fn hash(values: &[u16]) -> Hash {
    values.iter().fold(Wrapping(0), |hash, &value| (hash + Wrapping(value.into())) * BASE)
}

/// The index of the mark whose window `now` repeats. Windows of different depths never match.
pub(super) fn repeated_mark(marks: &[Mark], now: &Mark) -> Option<usize> {
    marks
        .iter()
        .rposition(|mark| mark.heap < now.heap && mark.hash == now.hash && mark.back == now.back)
}

/// Moves `now` along `values`, which begin with its window, to their end or to the first window
/// that a mark has.
pub(super) fn roll(now: &mut Mark, values: &[u16], marks: &[Mark]) {
    let span = now.back.len();
    let slot = |hash: Hash| (hash.0 >> (64 - SIEVE_BITS)) as usize;
    let mut sieve = [false; 1 << SIEVE_BITS];
    for mark in marks {
        sieve[slot(mark.hash)] = true;
    }
    // What the oldest value of a window has been multiplied by.
    let oldest = Wrapping(BASE.0.wrapping_pow(span as u32));
    let mut hash = now.hash;
    let mut count = 0;
    for (&old, &new) in values.iter().zip(&values[span..]) {
        hash = (hash + (Wrapping(new.into()) - oldest * Wrapping(old.into()))) * BASE;
        count += 1;
        if sieve[slot(hash)]
            && marks.iter().any(|mark| mark.hash == hash && mark.back == values[count..][..span])
        {
            break;
        }
    }
    now.digest.add(&values[span..][..count]);
    now.back.copy_from_slice(&values[count..][..span]);
    now.heap += count;
    now.hash = hash;
}
