//! Solves, draws, explains and plays Nim and its family, from rules typed in a line.

mod budget;
mod draw;
mod error;
mod explain;
mod int;
mod phrase;
mod rules;
mod solve;

#[cfg(feature = "cli")]
mod ask;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod document;
#[cfg(feature = "cli")]
mod json;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod server;
#[cfg(feature = "cli")]
mod worksheet;

pub use crate::budget::{Budget, Limit};
pub use crate::error::Error;
pub use crate::explain::{Language, Words};
pub use crate::int::Int;
pub use crate::rules::Rules;
pub use crate::rules::moves::Move;
pub use crate::rules::position::Position;
pub use crate::rules::syntax::Player;
pub use crate::solve::Solver;
pub use crate::solve::answer::{Method, Outcome, Solution};
pub use crate::solve::tree::{GameTree, TreeOptions, View};
