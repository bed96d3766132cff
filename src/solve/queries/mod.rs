//! The questions that a solver answers.

mod best;
pub(crate) mod grundy;
mod moves;
#[cfg(feature = "cli")]
pub(crate) mod oracle;
pub(crate) mod pattern;
pub(crate) mod plays;
pub(crate) mod strategy;
pub(crate) mod table;
pub(crate) mod tree;
pub(super) mod values;
