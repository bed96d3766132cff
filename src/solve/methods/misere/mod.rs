//! Misère play where heaps can split: the tame rule, and quotients (Plambeck and Siegel).

mod builder;
mod by_quotient;
mod fit;
pub(crate) mod genus;
mod monoid;
pub(crate) mod presentation;
pub(crate) mod quotient;
mod sets;
mod study;
mod tame;

pub(crate) use self::builder::Builder;
pub(in crate::solve) use self::by_quotient::ByQuotient;
pub(crate) use self::study::{Study, Subject};
pub(in crate::solve) use self::tame::Tame;
