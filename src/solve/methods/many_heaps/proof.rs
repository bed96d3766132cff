//! The outcomes of any number of heaps.

use super::model::Model;
use crate::rules::classes::SizeClasses;
use crate::solve::methods::automata::Dfa;
use crate::{Outcome, Position, Rules};

/// Outside this module, the outcomes are proved.
pub(in crate::solve) struct HeapAutomaton {
    pub(super) rules: Rules,
    pub(super) model: Model,
    /// For each phase. They read coarse classes.
    pub(super) outcomes: Vec<Dfa>,
}

impl HeapAutomaton {
    pub(super) fn new(rules: &Rules, model: Model, outcomes: Vec<Dfa>) -> HeapAutomaton {
        HeapAutomaton { rules: rules.clone(), model, outcomes }
    }

    pub(super) fn phase_of(&self, position: &Position) -> Option<usize> {
        let context = self.rules.visible().context(&position.context);
        self.model.phases.iter().position(|phase| phase.context == context)
    }

    /// `None` if play from the start cannot lead to the position's turn and last moves.
    #[inline]
    pub fn outcome(&self, position: &Position) -> Option<Outcome> {
        let outcomes = &self.outcomes[self.phase_of(position)?];
        let letters = position.heaps.iter().map(|heap| self.model.coarse.of(heap));
        Some(outcomes.outcome(outcomes.after(0, letters)))
    }

    /// The classes, and the automaton that reads those of a start.
    pub fn of_starts(&self) -> (SizeClasses, &Dfa) {
        (self.model.coarse, &self.outcomes[0])
    }
}
