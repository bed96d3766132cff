//! The questions that a solver answers. Each is a function that asks the planner.

pub(crate) mod argument;
pub(crate) mod best;
pub(crate) mod check;
pub(crate) mod formal;
pub(crate) mod gaps;
#[cfg(feature = "cli")]
pub(crate) mod grade;
pub(crate) mod grundy;
pub(crate) mod margin;
pub(crate) mod moves;
pub(crate) mod nimber;
#[cfg(feature = "cli")]
pub(crate) mod oracle;
pub(crate) mod pattern;
pub(crate) mod plays;
pub(crate) mod position;
#[cfg(feature = "cli")]
pub(crate) mod puzzles;
pub(crate) mod strategy;
pub(crate) mod table;
pub(crate) mod tree;
