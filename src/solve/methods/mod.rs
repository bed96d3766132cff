//! The ways to solve a game.

pub(super) mod automata;
pub(super) mod dense;
pub(super) mod intervals;
pub(super) mod many_heaps;
pub(super) mod margin_prover;
pub(crate) mod misere;
pub(crate) mod octal;
pub(super) mod opening;
pub(super) mod proof;
pub(super) mod prover;
pub(super) mod sandwich;
pub(super) mod search;
pub(super) mod stretches;
pub(super) mod sums;
pub(crate) mod theorems;
