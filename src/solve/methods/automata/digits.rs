//! The relations that look at the digits themselves. Each exists only in its own base.

use super::dfa::{Dfa, Track};
use super::numeration::Numeration;
use crate::{Int, Work};

const BINARY: Numeration = Numeration::Base(2);

/// The set of the binary numbers on `tracks` whose columns all pass `test`.
pub(super) fn columnwise(
    tracks: &[Track],
    test: impl Fn(&[u8]) -> bool,
    work: &mut Work,
) -> Option<Dfa> {
    let step = |&has_passed: &bool, digits: &[u8]| has_passed && test(digits);
    Dfa::new(BINARY, tracks, true, step, |&has_passed| has_passed.into(), work)
}

/// The pairs in which `mask` has a one for each binary digit of `number`, as 111 for 101.
pub(super) fn length_mask(number: Track, mask: Track, work: &mut Work) -> Option<Dfa> {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum After {
        LeadingZeros,
        Digits,
        Mismatch,
    }
    let step = |&state: &After, digits: &[u8]| match (state, digits) {
        (After::LeadingZeros, [0, 0]) => After::LeadingZeros,
        (After::LeadingZeros, [1, 1]) | (After::Digits, [_, 1]) => After::Digits,
        _ => After::Mismatch,
    };
    let label = |&state: &After| (state != After::Mismatch).into();
    Dfa::new(BINARY, &[number, mask], After::LeadingZeros, step, label, work)
}

/// The pairs in which `mask` has a one for each binary zero that ends `number`, as 11 for 10100.
/// For the number 0, the mask is 0.
pub(super) fn twos_mask(number: Track, mask: Track, work: &mut Work) -> Option<Dfa> {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum After {
        Nothing,
        One,
        /// A zero outside the mask, so a one must follow.
        Zero,
        Mask,
        Mismatch,
    }
    let step = |&state: &After, digits: &[u8]| match (state, digits) {
        (After::Nothing, [0, 0]) => After::Nothing,
        (After::Nothing | After::One | After::Zero, [1, 0]) => After::One,
        (After::One | After::Zero, [0, 0]) => After::Zero,
        (After::One | After::Mask, [0, 1]) => After::Mask,
        _ => After::Mismatch,
    };
    let label = |state: &After| (!matches!(state, After::Zero | After::Mismatch)).into();
    Dfa::new(BINARY, &[number, mask], After::Nothing, step, label, work)
}

/// The pairs in which `longer` has the digits of `number`, and then a 0.
pub(super) fn shifted(
    numeration: Numeration,
    number: Track,
    longer: Track,
    work: &mut Work,
) -> Option<Dfa> {
    // A state is the digit that `number` must have next, or `None` after a wrong one.
    let step = |&due: &Option<u8>, digits: &[u8]| (due? == digits[0]).then_some(digits[1]);
    Dfa::new(numeration, &[number, longer], Some(0), step, |&due| (due == Some(0)).into(), work)
}

/// The powers of `base`, if that is a power of the numeration's: a one, then whole groups of zeros.
pub(super) fn powers(
    numeration: Numeration,
    track: Track,
    base: &Int,
    work: &mut Work,
) -> Option<Dfa> {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum After {
        LeadingZeros,
        /// The one, and then this many zeros beyond whole groups.
        One(usize),
        Mismatch,
    }
    let Numeration::Base(radix) = numeration else { return None };
    if !base.is_power_of(&radix.into()) {
        return None;
    }
    let group = numeration.digits(base).len().checked_sub(1)?;
    let step = |&state: &After, digits: &[u8]| match (state, digits[0]) {
        (After::LeadingZeros, 0) => After::LeadingZeros,
        (After::LeadingZeros, 1) => After::One(0),
        (After::One(zeros), 0) if group > 0 => After::One((zeros + 1) % group),
        _ => After::Mismatch,
    };
    let label = |&state: &After| (state == After::One(0)).into();
    Dfa::new(numeration, &[track], After::LeadingZeros, step, label, work)
}
