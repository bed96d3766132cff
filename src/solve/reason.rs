//! Why a position has its outcome, as data for `explain` to put into words.

use std::sync::Arc;

use super::misere::quotient::{Element, Quotient};
use super::period::Period;
use crate::{Int, Limit};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// Each heap has a Grundy value, and `sum` is their XOR. The mover loses when it is 0; but if
    /// `misere` and no value is above 1, when it is 1.
    Sum {
        law: Law,
        values: Vec<Int>,
        sum: Int,
        misere: bool,
    },
    /// Every heap is tame, with these normal-play `values`, whose XOR is `sum`. A heap is `firm` if
    /// its misère value is the same, and otherwise fickle: worth 0 or 1, swapped in misère play.
    /// The mover loses at a sum of 1 if all heaps are fickle, and at 0 if some heap is firm.
    Tame {
        values: Vec<Int>,
        firm: Vec<bool>,
        sum: Int,
    },
    /// The mover loses if `product`, of the heaps' `elements`, is in the quotient's P-portion.
    Quotient {
        quotient: Arc<Quotient>,
        elements: Vec<Element>,
        product: Element,
    },
    /// The one heap's losing sizes were sieved: a size loses if no move leads to a losing size.
    Sieve,
    /// The losing pair with these heaps' `difference` is (`lower`, `lower` + `difference`),
    /// where `lower` = ⌊difference·φ⌋.
    Wythoff {
        smaller: Int,
        difference: Int,
        lower: Int,
    },
    /// The heap is the sum of `terms`, Fibonacci numbers that are not neighbours, largest first.
    /// The mover wins if the smallest is at most `quota`, the most that may be taken.
    Fibonacci {
        terms: Vec<Int>,
        quota: Int,
    },
    /// `columns[i]` heaps have a 1 in binary place i. The mover loses if `most` + 1 divides each.
    Moore {
        most: usize,
        columns: Vec<usize>,
    },
    /// The mover loses if `sum`, the XOR of the heaps at the indexes `counted`, is 0.
    Staircase {
        counted: Vec<usize>,
        sum: Int,
    },
    /// The mover loses if `smaller` is 0, or 1 < `larger`/`smaller` < φ.
    Euclid {
        larger: Int,
        smaller: Int,
    },
    /// This many positions were looked at, working back from the ends of the game.
    Search {
        positions: usize,
    },
    Unknown(Limit),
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
    /// Computed values, with no law known.
    Computed,
}

impl Law {
    /// Whether every heap is worth its size.
    pub fn is_nim(&self) -> bool {
        matches!(self, Law::Steps { width, cycle: None } if *width == 1)
    }
}
