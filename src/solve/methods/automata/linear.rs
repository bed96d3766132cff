//! Linear forms in the tracks, and the automata that compare one with 0 or give its remainder.

use std::collections::BTreeMap;

use super::dfa::{Dfa, Label, Track};
use super::numeration::{Numeration, Prefix};
use crate::rules::Comparison;
use crate::{Int, Work};

/// An automaton has about as many states as its coefficients add up to.
const LARGEST_COEFFICIENT: i64 = 1 << 16;
/// A larger constant is read from a track of its own, as counting up to it would take more states.
const LARGEST_COUNTED: i64 = 64;
const CONSTANT_TRACK: Track = Track::MAX;

/// What a term takes from its track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reading {
    Value,
    DigitSum,
    /// The digit sum of a track that is known to be zeros and then ones.
    Length,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Form {
    /// No coefficient is 0.
    pub(super) terms: BTreeMap<(Track, Reading), i64>,
    pub(super) constant: Int,
}

impl Form {
    pub fn constant(constant: Int) -> Form {
        Form { constant, ..Form::default() }
    }

    pub fn track(track: Track) -> Form {
        Form::term(track, Reading::Value)
    }

    pub(super) fn term(track: Track, reading: Reading) -> Form {
        Form { terms: BTreeMap::from([((track, reading), 1)]), constant: Int::ZERO }
    }

    pub(super) fn as_constant(&self) -> Option<&Int> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub(super) fn as_track(&self) -> Option<Track> {
        self.tracks().first().copied().filter(|&track| *self == Form::track(track))
    }

    pub(super) fn tracks(&self) -> Vec<Track> {
        self.terms.keys().map(|&(track, _)| track).collect()
    }

    /// `self + factor·other`, unless a coefficient grows too large.
    pub(super) fn plus(&self, factor: impl Into<Int>, other: &Form) -> Option<Form> {
        let mut sum = self.clone();
        let factor = factor.into();
        for (&term, &coefficient) in &other.terms {
            let entry = sum.terms.entry(term).or_default();
            let exact = &factor * coefficient + *entry;
            *entry = exact.to_i64().filter(|_| exact.abs() <= LARGEST_COEFFICIENT)?;
        }
        sum.terms.retain(|_, coefficient| *coefficient != 0);
        sum.constant += &(factor * &other.constant);
        (!sum.constant.is_too_long()).then_some(sum)
    }

    pub(super) fn times(&self, factor: impl Into<Int>) -> Option<Form> {
        Form::default().plus(factor, self)
    }

    pub(super) fn offset(&self, amount: impl Into<Int>) -> Form {
        Form { terms: self.terms.clone(), constant: &self.constant + amount.into() }
    }

    /// What one column of digits, a digit for each term, adds to the values and to the digit sums.
    fn column(&self, digits: &[u8]) -> (i64, i64) {
        let each = self.terms.iter().zip(digits);
        each.fold((0, 0), |(value, sum), ((&(_, reading), coefficient), &digit)| {
            let part = coefficient * i64::from(digit);
            if reading == Reading::Value { (value + part, sum) } else { (value, sum + part) }
        })
    }

    /// The set where `self how 0`. `None` if no automaton can tell.
    pub(super) fn test(
        &self,
        how: Comparison,
        numeration: Numeration,
        work: &mut Work,
    ) -> Option<Dfa> {
        if let Some(constant) = self.as_constant() {
            return Some(Dfa::constant(numeration, how.holds(constant, &Int::ZERO).into()));
        }
        if self.terms.keys().any(|&(_, reading)| reading != Reading::Value) {
            return self.test_digit_sums(how, numeration, work);
        }
        let size = self.constant.abs();
        let Some(reach) = size.to_i64().filter(|&size| size <= LARGEST_COUNTED) else {
            let sign = if self.constant.is_negative() { -1 } else { 1 };
            let form = self.offset(-&self.constant).plus(sign, &Form::track(CONSTANT_TRACK))?;
            let both = form.test(how, numeration, work)?;
            let both = both.and(&Dfa::number(numeration, CONSTANT_TRACK, &size, work)?, work)?;
            return both.exists(|track| track == CONSTANT_TRACK, work);
        };
        // No column adds or takes more than `swing` for each unit of the radix. So a prefix of at
        // least `far` only grows, and stays beyond the constant's reach. All such are one state.
        let swing: i64 = self.terms.values().map(|coefficient| coefficient.abs()).sum();
        let far = match numeration {
            Numeration::Base(_) => Prefix { value: swing.max(reach) + 1, lower: 0 },
            Numeration::Fibonacci => Prefix { value: 2 * swing + reach + 1, lower: swing },
        };
        let step = |&prefix: &Prefix, digits: &[u8]| {
            let next = numeration.append(prefix, self.column(digits).0);
            let is_far =
                |sign: &i64| sign * next.value >= far.value && sign * next.lower >= far.lower;
            let far = |sign: i64| Prefix { value: sign * far.value, lower: sign * far.lower };
            [1, -1].into_iter().find(is_far).map_or(next, far)
        };
        let label =
            |prefix: &Prefix| how.holds(&(&self.constant + prefix.value), &Int::ZERO).into();
        Dfa::new(numeration, &self.tracks(), Prefix::default(), step, label, work)
    }

    /// A running sum that never turns back need only be counted until it passes the constant. That
    /// is so if all coefficients have one sign, and for the difference of two lengths.
    fn test_digit_sums(
        &self,
        how: Comparison,
        numeration: Numeration,
        work: &mut Work,
    ) -> Option<Dfa> {
        let terms: Vec<_> = self.terms.iter().map(|(&(_, reading), &c)| (reading, c)).collect();
        let is_monotone = match terms[..] {
            [(Reading::Length, a), (Reading::Length, b)] if a == -b => true,
            _ => terms
                .iter()
                .all(|&(reading, c)| reading != Reading::Value && (c > 0) == (terms[0].1 > 0)),
        };
        let far = (self.constant.abs() + 1).to_i64().filter(|&far| is_monotone && far < 1 << 32)?;
        let step = |sum: &i64, digits: &[u8]| (sum + self.column(digits).1).clamp(-far, far);
        let label = |&sum: &i64| how.holds(&(&self.constant + sum), &Int::ZERO).into();
        Dfa::new(numeration, &self.tracks(), 0, step, label, work)
    }

    /// The automaton whose label is `self % modulus`, for a positive modulus.
    pub(super) fn remainder(
        &self,
        modulus: &Int,
        numeration: Numeration,
        work: &mut Work,
    ) -> Option<Dfa> {
        let constant = (&self.constant % modulus).to_i64()?;
        let m = modulus.to_i64().filter(|&m| m <= LARGEST_COEFFICIENT)?;
        let step = |&(prefix, sum): &(Prefix, i64), digits: &[u8]| {
            let (values, sums) = self.column(digits);
            let Prefix { value, lower } = numeration.append(prefix, values);
            (
                Prefix { value: value.rem_euclid(m), lower: lower.rem_euclid(m) },
                (sum + sums).rem_euclid(m),
            )
        };
        let label = |(prefix, sum): &(Prefix, i64)| ((prefix.value + sum + constant) % m) as Label;
        Dfa::new(numeration, &self.tracks(), Default::default(), step, label, work)
    }
}

impl Dfa {
    /// The set that has only `number`. A state is how many of its digits were read.
    fn number(numeration: Numeration, track: Track, number: &Int, work: &mut Work) -> Option<Dfa> {
        let wanted = numeration.digits(number);
        let step = |&read: &Option<usize>, digits: &[u8]| match read? {
            0 if digits[0] == 0 => Some(0),
            read => (wanted.get(read) == Some(&digits[0])).then_some(read + 1),
        };
        let label = |&read: &Option<usize>| (read == Some(wanted.len())).into();
        Dfa::new(numeration, &[track], Some(0), step, label, work)
    }

    /// The automaton that labels n with `word[n % word.len()]`.
    pub fn periodic(
        numeration: Numeration,
        track: Track,
        word: &[Label],
        work: &mut Work,
    ) -> Option<Dfa> {
        let remainder = Form::track(track).remainder(&word.len().into(), numeration, work)?;
        remainder.map(|rest| word[rest as usize], work)
    }
}
