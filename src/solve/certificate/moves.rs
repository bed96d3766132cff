//! A game's moves, read from its rules without any of the builder's code.

use crate::rules::take_set::TakeSet;
use crate::rules::{Kind, OctalCode};
use crate::{Error, Rules, phrase};

/// The largest amount of a take set that is written out as an octal code.
const MOST_TAKEN: usize = 4096;

/// An octal game, or Grundy's game.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Moves {
    pub code: OctalCode,
    /// The parts of a split must differ, as in Grundy's game.
    pub unequal: bool,
}

/// A finite subtraction game as an octal code, with the digit 3 at each amount.
fn code_of(set: &TakeSet) -> Option<OctalCode> {
    set.only_runs()?;
    let most = set.bound()?.to_usize().filter(|&most| most <= MOST_TAKEN)?;
    let digit = |amount: usize| if amount > 0 && set.lists(&amount.into()) { 3 } else { 0 };
    Some(OctalCode::new((0..=most).map(digit).collect()))
}

impl Moves {
    pub fn of(rules: &Rules) -> Result<Moves, Error> {
        let kind = &rules.meaning().kind;
        let code = match kind {
            Kind::Octal(code) => Some(OctalCode::new(code.0.clone())),
            Kind::UnequalSplits => Some(OctalCode(vec![OctalCode::SPLIT])),
            Kind::Subtraction(set) => code_of(set),
            _ => None,
        };
        let code = code.ok_or_else(|| {
            Error::new(phrase!("error-quotient-rules", most = MOST_TAKEN))
                .hint(phrase!("hint-grundy-table"))
        })?;
        Ok(Moves { code, unequal: *kind == Kind::UnequalSplits })
    }

    /// The most that a move takes.
    pub fn last_place(&self) -> usize {
        self.code.0.len() - 1
    }

    /// The two heaps that each move on `heap` leaves; 0 is no heap.
    pub fn options(&self, heap: usize) -> impl Iterator<Item = [usize; 2]> + '_ {
        let digits = self.code.0.iter().zip((0..=heap).rev()).filter(|(digit, _)| **digit != 0);
        digits.flat_map(|(&digit, rest)| {
            let unsplit = if rest == 0 { OctalCode::WHOLE } else { OctalCode::SHORTEN };
            // A smaller part of 0 stands for the move that does not split.
            let least = usize::from(digit & unsplit == 0);
            let most = if digit & OctalCode::SPLIT == 0 { 0 } else { rest / 2 };
            let parts = (least..=most).map(move |part| [part, rest - part]);
            parts.filter(|[left, right]| !self.unequal || left != right)
        })
    }
}
