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
    Dfa::new(
        BINARY,
        tracks,
        true,
        |&passed, digits| passed && test(digits),
        |&passed| passed.into(),
        work,
    )
}

/// `mask` has a one for each binary digit of `number`.
pub(super) fn length_mask(number: Track, mask: Track, work: &mut Work) -> Option<Dfa> {
    let step = |&has_begun: &Option<bool>, digits: &[u8]| {
        Some(has_begun? || digits[0] == 1).filter(|&has_begun| has_begun == (digits[1] == 1))
    };
    Dfa::new(BINARY, &[number, mask], Some(false), step, |state| state.is_some().into(), work)
}

/// `mask` has a one for each binary zero that ends `number`, and none if that is 0.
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

/// The powers of `base`, if that is a power of the numeration's: a one, then whole groups of zeros.
pub(super) fn powers(
    numeration: Numeration,
    track: Track,
    base: &Int,
    work: &mut Work,
) -> Option<Dfa> {
    let Numeration::Base(radix) = numeration else { return None };
    let group =
        numeration.digits(base).len().checked_sub(1).filter(|_| base.is_power_of(&radix.into()))?;
    // `Ok` counts the zeros after the one. `Err` says whether the one may still come.
    let step = |&state: &Result<usize, bool>, digits: &[u8]| match (state, digits[0]) {
        (Err(true), 0) => Err(true),
        (Err(true), 1) => Ok(0),
        (Ok(zeros), 0) if group > 0 => Ok((zeros + 1) % group),
        _ => Err(false),
    };
    Dfa::new(numeration, &[track], Err(true), step, |&state| (state == Ok(0)).into(), work)
}
