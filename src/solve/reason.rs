//! Why a position has its outcome, as data for `explain` to put into words.

use std::sync::Arc;

use super::methods::misere::quotient::{Element, Quotient};
use super::period::Period;
use super::saltus::Saltus;
use crate::{Int, Limit, Phrase};

/// The most entries of a list within a sentence.
pub(crate) const MOST_LISTED: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// Each heap has a Grundy value, and `sum` is their XOR. The mover loses when it is 0; but if
    /// `misere` and no value is above 1, when it is 1.
    Sum {
        law: Law,
        /// What a theorem says of the values, if one gave them.
        statement: Vec<Phrase>,
        values: Vec<Int>,
        sum: Int,
        misere: bool,
    },
    /// Every heap is tame, with these normal-play `values`, whose XOR is `sum`. A heap is `firm` if
    /// its misère value is the same, and otherwise fickle: worth 0 or 1, swapped in misère play.
    /// The mover loses at a sum of 1 if all heaps are fickle, and at 0 if some heap is firm.
    Tame { values: Vec<Int>, firm: Vec<bool>, sum: Int },
    /// The mover loses if `product`, of the heaps' `elements`, is in the quotient's P-portion.
    Quotient { quotient: Arc<Quotient>, elements: Vec<Element>, product: Element },
    /// The one heap's losing sizes were sieved: a size loses if no move leads to a losing size.
    Sieve,
    /// A closed-form theorem applies.
    Theorem(Derivation),
    /// The game's own pattern was found, and proved for every size.
    Pattern,
    /// This many positions were looked at, working back from the ends of the game.
    Search { positions: usize },
    /// There is no reason, as this limit came before the outcome.
    Unknown(Limit),
}

/// A theorem applied to one position. A lesson can tell it without knowing the theorem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Derivation {
    pub heading: Phrase,
    pub steps: Vec<Step>,
    /// The strategy in a few words, to be remembered.
    pub motto: Phrase,
    /// Why a lost position is lost, in one sentence for a worksheet's key.
    pub summary: Option<Phrase>,
    /// It does not say which positions are lost, so a lesson should add the game's own rule.
    pub lacks_rule: bool,
}

/// One step of a [`Derivation`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// A paragraph.
    Say(Vec<Phrase>),
    /// A paragraph to which the lesson adds who wins.
    Conclude(Vec<Phrase>),
    /// The heaps in binary, with each column's count of ones modulo this number.
    Columns(u64),
    /// The argument for Nim on heaps of these sizes, down to who wins.
    Nim(Vec<Int>),
}

impl Derivation {
    pub(super) fn new(heading: Phrase, steps: Vec<Step>, motto: Phrase) -> Derivation {
        Derivation { heading, steps, motto, summary: None, lacks_rule: false }
    }
}

impl Reason {
    pub(super) fn theorem(heading: Phrase, steps: Vec<Step>, motto: Phrase) -> Reason {
        Reason::Theorem(Derivation::new(heading, steps, motto))
    }
}

/// What is proved about the Grundy value G(n) of a single heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Law {
    /// G(n) = (n mod `cycle`) / `width`, rounded down; without a cycle, n / `width`.
    /// Nim has width 1 and no cycle, and `take 1..m` width 1 and cycle m+1.
    Steps { width: Int, cycle: Option<Int> },
    /// G(n) = n, except that 4k+3 and 4k+4 swap.
    Lasker,
    /// Computed values, which are proved to repeat.
    Periodic(Period),
    /// Computed values, which are proved to repeat while they rise.
    Rising(Saltus),
    /// Each heap has a game of its own, with these rules. Only the first few are named.
    ByHeap(Vec<String>),
    /// Values that are only known heap by heap.
    Computed,
}

impl Law {
    /// The law of computed values, by what they are proved to have.
    pub(super) fn of_table(period: Option<Period>, saltus: Option<Saltus>) -> Law {
        period.map(Law::Periodic).or(saltus.map(Law::Rising)).unwrap_or(Law::Computed)
    }

    /// Whether every heap is worth its size.
    pub fn is_nim(&self) -> bool {
        matches!(self, Law::Steps { width, cycle: None } if *width == 1)
    }
}
