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
pub(in crate::solve) use self::ladder::Ladder;
pub(crate) use self::study::{Study, Subject};
pub(in crate::solve) use self::tame::Tame;
