//! How a position's label follows from the labels of the positions that its moves leave. The
//! methods for every size prove that their labels obey this rule everywhere.

use super::answer::Outcome;
use crate::rules::Verdict;

/// Larger Grundy values are taken to grow without bound.
pub(super) const MOST_VALUES: u8 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scoring {
    /// A label is an [`Outcome`], by its index. A player with no move gets `stuck`.
    Outcomes { stuck: Outcome },
    /// A label is a Grundy value.
    Grundy,
}

impl Scoring {
    /// The label of a game that an end condition has ended.
    pub fn ended(verdict: Verdict) -> u8 {
        Outcome::after(verdict) as u8
    }

    /// The label of a position at which no end condition holds. `reaches` says whether some move
    /// leaves a given label, and is asked no more than is needed.
    pub fn label(self, mut reaches: impl FnMut(u8) -> bool) -> Option<u8> {
        let Scoring::Outcomes { stuck } = self else {
            return (0..MOST_VALUES).find(|&value| !reaches(value));
        };
        let outcome = if reaches(Outcome::Loss as u8) {
            Outcome::Win
        } else if reaches(Outcome::Draw as u8) {
            Outcome::Draw
        } else if stuck == Outcome::Loss || reaches(Outcome::Win as u8) {
            Outcome::Loss
        } else {
            stuck
        };
        Some(outcome as u8)
    }

    /// All that [`Self::label`] may ask about on its way to a label of at most `highest`.
    pub fn asked(self, highest: u8) -> Vec<u8> {
        match self {
            Scoring::Outcomes { stuck: Outcome::Loss } => {
                vec![Outcome::Loss as u8, Outcome::Draw as u8]
            }
            Scoring::Outcomes { .. } => {
                [Outcome::Loss, Outcome::Draw, Outcome::Win].map(|o| o as u8).into()
            }
            Scoring::Grundy => (0..=highest).collect(),
        }
    }

    /// The label of a position that the mover loses.
    pub fn losing(self) -> u8 {
        if self == Scoring::Grundy { 0 } else { Outcome::Loss as u8 }
    }

    pub fn outcome(self, label: u8) -> Outcome {
        match self {
            Scoring::Outcomes { .. } => Outcome::ALL[usize::from(label)],
            Scoring::Grundy if label == 0 => Outcome::Loss,
            Scoring::Grundy => Outcome::Win,
        }
    }
}
