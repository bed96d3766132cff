//! Proofs as data, complete enough for another program to check them: `formulas` for a proof assistant,
//! and `automata` for a prover that has those. Both are about a [`Model`] of the game.

mod automata;
mod choices;
mod formulas;
mod model;
mod powers;
mod witnesses;

pub(crate) use self::automata::{AutomatonProof, Measures};
pub(crate) use self::choices::{Branch, Choice};
pub(crate) use self::formulas::FormulaProof;
pub(crate) use self::model::{Model, Moves, Stage};
pub(crate) use self::powers::Powers;
use super::check::Question;
use crate::rules::Expr;
pub(crate) use crate::solve::methods::automata::Numeration;
use crate::{Int, Limit, Work};

/// What is to be proved: that the mover loses at exactly those starts where the formula holds.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub question: Question,
    /// An automaton can stand for a rule that has no formula.
    pub loses: Option<Expr>,
    /// The formula is the user's, so no other may take its place.
    pub is_claimed: bool,
}

/// Why a proof cannot be written out.
#[derive(Clone, Debug)]
pub(crate) enum Obstacle {
    /// The rules cannot be unfolded for a fixed number of heaps.
    Heaps,
    TooLong,
    /// The other prover cannot read this number.
    TooLarge(Int),
    /// This is a part of the rules, or of a formula.
    NotLinear(String),
    NoFormula,
    /// The starts have a formula, but not all the positions that play reaches from them.
    NoFormulaLater,
    NoStrategy,
    /// The strategy has more than a proof assistant would get through.
    TooManyCases,
    /// Play can loop, and no one measure shows that the winner ends it.
    NoMeasure,
    NoAutomaton,
    Limit(Limit),
}

impl Work {
    /// The `obstacle` for a step that gave nothing, unless a limit was the cause.
    fn blame(&self, obstacle: Obstacle) -> Obstacle {
        self.check().err().map_or(obstacle, Obstacle::Limit)
    }
}
