//! Misère play where heaps can split: the tame rule, and quotients (Plambeck and Siegel).

mod builder;
mod fit;
pub(crate) mod genus;
mod ladder;
mod monoid;
pub(crate) mod presentation;
pub(crate) mod quotient;
mod sets;
mod study;
mod tame;

pub(crate) use self::builder::Builder;
pub(super) use self::ladder::Ladder;
pub(crate) use self::study::{Study, Subject};
pub(super) use self::tame::Tame;

/// The index of the first heap of each size. Its twins have the same moves.
fn first_of_each_size(heaps: &[crate::Int]) -> impl Iterator<Item = usize> {
    let mut seen = rustc_hash::FxHashSet::default();
    (0..heaps.len()).filter(move |&index| seen.insert(&heaps[index]))
}
