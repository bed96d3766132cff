//! What a theorem is written with. Each one imports all of it.

use std::fmt::Display;

pub(super) use crate::phrase::{Phrase, join, phrase};
pub(super) use crate::rules::clauses::{Clauses, TAKE_ANY};
pub(super) use crate::rules::machine::Halt;
pub(super) use crate::solve::finder::{Options, Sink};
pub(super) use crate::solve::method::{Judged, Judgement, Method, MethodName, few_heaps};
pub(super) use crate::solve::methods::search::estimate::size;
pub(super) use crate::solve::methods::search::small::{by_taking, largest, partitions};
pub(super) use crate::solve::methods::sums::{HeapValues, Sum};
pub(super) use crate::solve::queries::table::Starts;
pub(super) use crate::solve::reason::{Derivation, Law, MOST_LISTED, Reason, Step};
pub(super) use crate::solve::rule::{Rule, is_balanced};
pub(super) use crate::{Budget, Int, Limit, Position};

pub(crate) struct Theorem {
    /// Its answers hold only in normal play, where the last move wins.
    pub(in crate::solve) method: Box<dyn Method>,
    /// The game's moves in words, if they are better said whole than clause by clause.
    pub moves: Option<Phrase>,
}

impl Theorem {
    pub(super) fn new(method: impl Method + 'static, moves: Option<Phrase>) -> Theorem {
        Theorem { method: Box::new(method), moves }
    }
}

/// Charges for arithmetic on the heaps. Beyond a machine word, the cost grows with the square of a
/// heap's length.
#[inline]
pub(super) fn charge(position: &Position, budget: &Budget) -> Result<(), Limit> {
    for heap in &position.heaps {
        if heap.to_i64().is_none() {
            budget.meter().spend((heap.bits() as usize / 4).pow(2))?;
        }
    }
    Ok(())
}

/// The sizes and indexes of a position's two heaps, smaller first, if no third has stones.
/// A heap that is empty or missing has size 0, and an index that must not be used.
pub(super) fn pair(position: &Position) -> Option<[(Int, usize); 2]> {
    let indexes = few_heaps(position, 2)?;
    let mut pair = [0, 1].map(|which| match indexes.get(which) {
        Some(&index) => (position.heaps[index].clone(), index),
        None => (Int::ZERO, 0),
    });
    pair.sort();
    Some(pair)
}

/// Numbers for a sentence. An ellipsis stands for the rest of a long list.
pub(super) fn listed(numbers: impl IntoIterator<Item = impl Display>) -> String {
    let mut numbers = numbers.into_iter();
    let shown = join(numbers.by_ref().take(MOST_LISTED), ", ");
    if numbers.next().is_some() { shown + ", …" } else { shown }
}

/// ⌊n·φ⌋ for the golden ratio φ = (1 + √5)/2, exactly.
pub(in crate::solve) fn times_golden(n: &Int) -> Int {
    (n + (n * n * 5).isqrt()) / 2
}
