//! The automaton of a proof for any number of heaps, as a table that a reader can follow.

use crate::rules::HeapRange;
use crate::rules::classes::{Letter, SizeClasses};
use crate::solve::methods::automata::{Dfa, Numeration};
use crate::solve::methods::many_heaps::HeapAutomaton;
use crate::{Int, Outcome, Work};

#[derive(Clone, Debug)]
pub(crate) struct StateTable {
    pub classes: SizeClasses,
    /// The classes that the starts' heaps can have, each as its least size.
    pub letters: Vec<Letter>,
    /// For each state, the one after each of the `letters`. The state before any heap is 0.
    pub transitions: Vec<Vec<usize>>,
    /// The outcome if the heaps end in each state.
    pub outputs: Vec<Outcome>,
}

impl StateTable {
    /// It has only the states that heaps of these `sizes` need.
    pub(super) fn of(
        proof: &HeapAutomaton,
        sizes: &HeapRange,
        work: &mut Work,
    ) -> Option<StateTable> {
        let (classes, whole) = proof.of_starts();
        let is_met = |&letter: &Letter| classes.first_in(letter, sizes).is_some();
        let letters: Vec<Letter> = classes.letters().filter(is_met).collect();
        let step =
            |&state: &usize, column: &[u8]| whole.after(state, [letters[usize::from(column[0])]]);
        let columns = letters.len() as u8;
        let own =
            Dfa::new(Numeration::Base(columns), &[0], 0, step, |&state| whole.output(state), work)?;
        let row = |state| (0..columns).map(|column| own.after(state, [column])).collect();
        let transitions = (0..own.states()).map(row).collect();
        let outputs = (0..own.states()).map(|state| own.outcome(state)).collect();
        Some(StateTable { classes, letters, transitions, outputs })
    }

    /// The state in which the heaps end. They must be of the table's sizes.
    pub fn state_after(&self, heaps: &[Int]) -> usize {
        let column = |heap| self.letters.partition_point(|&letter| letter < self.classes.of(heap));
        heaps.iter().fold(0, |state, heap| self.transitions[state][column(heap)])
    }
}
