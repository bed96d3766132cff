//! Linear forms in the tracks, and the automata that compare one with 0 or give its remainder.

use std::collections::BTreeMap;

use super::dfa::{Dfa, Label, Track};
use super::numeration::{Numeration, Prefix};
use crate::rules::Comparison;
use crate::{Int, Work};

/// A form's automaton has about as many states as its coefficients add up to, so they are bounded.
const LARGEST_COEFFICIENT: i64 = 1 << 16;
/// A larger constant is read from a track of its own, as counting up to it would take more states.
const LARGEST_COUNTED: i64 = 64;
/// The track of such a constant.
const CONSTANT_TRACK: Track = Track::MAX;

/// What a term takes from its track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reading {
    Value,
    DigitSum,
    /// The digit sum of a track that is known to be zeros and then ones.
    Length,
}

/// A constant plus a sum of terms, each a coefficient times what it reads from a track.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Form {
    /// The coefficient of each term. No coefficient is 0.
    pub(super) terms: BTreeMap<(Track, Reading), i64>,
    pub(super) constant: Int,
}

/// What one column of digits adds to a form.
#[derive(Default)]
struct Column {
    /// By the terms that read values. It is still to be multiplied by the column's weight.
    values: i64,
    /// By the terms that read digit sums.
    digit_sums: i64,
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

    /// The track, if the form is just that track's value.
    pub(super) fn as_track(&self) -> Option<Track> {
        let track = *self.tracks().first()?;
        (*self == Form::track(track)).then_some(track)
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
            if exact.abs() > LARGEST_COEFFICIENT {
                return None;
            }
            *entry = exact.to_i64()?;
        }
        sum.terms.retain(|_, coefficient| *coefficient != 0);
        sum.constant += &(factor * &other.constant);
        (!sum.constant.is_too_long()).then_some(sum)
    }

    pub(super) fn times(&self, factor: impl Into<Int>) -> Option<Form> {
        Form::default().plus(factor, self)
    }

    /// −1 − `self`, which is natural exactly where `self` is negative.
    pub(super) fn complement(&self) -> Option<Form> {
        Some(self.times(-1)?.offset(-1))
    }

    pub(super) fn offset(&self, amount: impl Into<Int>) -> Form {
        Form { terms: self.terms.clone(), constant: &self.constant + amount.into() }
    }

    /// `digits` has a digit for each term.
    fn column(&self, digits: &[u8]) -> Column {
        let mut column = Column::default();
        for ((&(_, reading), coefficient), &digit) in self.terms.iter().zip(digits) {
            let part = coefficient * i64::from(digit);
            match reading {
                Reading::Value => column.values += part,
                Reading::DigitSum | Reading::Length => column.digit_sums += part,
            }
        }
        column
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
        match self.constant.abs().to_i64() {
            Some(reach) if reach <= LARGEST_COUNTED => {
                self.test_values(how, reach, numeration, work)
            }
            _ => self.test_with_constant_track(how, numeration, work),
        }
    }

    /// Reads a large constant from a track of its own, which is then pinned to it and hidden.
    fn test_with_constant_track(
        &self,
        how: Comparison,
        numeration: Numeration,
        work: &mut Work,
    ) -> Option<Dfa> {
        let sign = if self.constant.is_negative() { -1 } else { 1 };
        let form = self.offset(-&self.constant).plus(sign, &Form::track(CONSTANT_TRACK))?;
        let holds = form.test(how, numeration, work)?;
        let is_constant = Dfa::number(numeration, CONSTANT_TRACK, &self.constant.abs(), work)?;
        holds.and(&is_constant, work)?.exists(|track| track == CONSTANT_TRACK, work)
    }

    /// A state is the sum of the terms over the digits so far. `reach` is the size of the constant.
    fn test_values(
        &self,
        how: Comparison,
        reach: i64,
        numeration: Numeration,
        work: &mut Work,
    ) -> Option<Dfa> {
        // A column changes the sum by at most `swing` for each unit of its largest digit. So a sum
        // of at least `far` only grows with more digits, and the constant can never outweigh it.
        // All such sums are one state, and so are their negatives.
        let swing: i64 = self.terms.values().map(|coefficient| coefficient.abs()).sum();
        let far = match numeration {
            Numeration::Base(_) => Prefix { value: swing.max(reach) + 1, lower: 0 },
            Numeration::Fibonacci => Prefix { value: 2 * swing + reach + 1, lower: swing },
            Numeration::Pell => Prefix { value: 2 * swing + reach + 1, lower: 0 },
        };
        let step = |&prefix: &Prefix, digits: &[u8]| {
            let next = numeration.append(prefix, self.column(digits).values);
            if next.value >= far.value && next.lower >= far.lower {
                far
            } else if next.value <= -far.value && next.lower <= -far.lower {
                Prefix { value: -far.value, lower: -far.lower }
            } else {
                next
            }
        };
        let label =
            |prefix: &Prefix| how.holds(&(&self.constant + prefix.value), &Int::ZERO).into();
        Dfa::new(numeration, &self.tracks(), Prefix::default(), step, label, work)
    }

    /// [`Self::test`] for a form that reads digit sums.
    ///
    /// A digit sum has no bound, so finitely many states can compare it only if the running sum
    /// never turns back: then it need only be counted until it passes the constant. That is so if
    /// all the coefficients have one sign, and for the difference of two lengths.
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
        let far = (self.constant.abs() + 1).to_i64()?;
        if !is_monotone || far >= 1 << 32 {
            return None;
        }
        let step =
            |sum: &i64, digits: &[u8]| (sum + self.column(digits).digit_sums).clamp(-far, far);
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
            let Column { values, digit_sums } = self.column(digits);
            let Prefix { value, lower } = numeration.append(prefix, values);
            let prefix = Prefix { value: value.rem_euclid(m), lower: lower.rem_euclid(m) };
            (prefix, (sum + digit_sums).rem_euclid(m))
        };
        let label = |(prefix, sum): &(Prefix, i64)| ((prefix.value + sum + constant) % m) as Label;
        Dfa::new(numeration, &self.tracks(), (Prefix::default(), 0), step, label, work)
    }
}

impl Dfa {
    /// The set that has only `number`. A state is how many of its digits have been read, or `None`
    /// after a wrong one.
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
