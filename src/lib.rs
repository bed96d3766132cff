//! Solves, draws, explains and plays Nim and its family, from rules typed in a line.

mod api;
mod budget;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod draw;
mod error;
mod explain;
mod int;
mod phrase;
mod play;
mod rules;
mod solve;
#[cfg(feature = "cli")]
mod web;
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
