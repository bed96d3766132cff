//! Games with linear rules, at every size: guess from a table an automaton that reads the heaps'
//! digits and gives the outcome, and prove the guess (after Büchi, as in the Walnut prover).
//!
//! The proof has two halves. The labels obey [`Labelling::label`] at every position, which is an
//! equality of automata. And every play ends, or the winner can make it end, so no other labels
//! obey it. `learning` guesses the labels, and in `induction` a user's claim is the guess.

mod arena;
mod classes;
mod compile;
mod dfa;
mod digits;
mod enclosure;
mod ending;
mod forcing;
mod graph;
mod guess;
mod induction;
mod learning;
mod linear;
mod numeration;
mod paths;
mod referee;
mod sample;
mod substitution;
mod surd;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;

pub(in crate::solve) use self::arena::Arena;
pub(in crate::solve) use self::classes::Classes;
pub(in crate::solve) use self::compile::{Compiler, Piece};
pub(in crate::solve) use self::dfa::{Dfa, Label, Track};
pub(in crate::solve) use self::enclosure::Enclosure;
pub(in crate::solve) use self::ending::Ending;
pub(in crate::solve) use self::graph::Graph;
pub(in crate::solve) use self::induction::{Induced, Induction};
pub(in crate::solve) use self::learning::Guesses;
pub(in crate::solve) use self::linear::Form;
pub(crate) use self::numeration::Numeration;
pub(in crate::solve) use self::paths::Paths;
pub(in crate::solve) use self::referee::{Reach, Referee};
pub(in crate::solve) use self::substitution::Substitution;
use crate::rules::{Halt, Step};
use crate::{Int, Limit, Position, Work};

/// The most heaps for which an automaton is guessed from a table.
pub(crate) const MOST_HEAPS: usize = 4;

/// Proved labels for all positions of some phases.
pub(in crate::solve) struct Automaton {
    pub arena: Arena,
    /// One for each phase.
    pub labels: Vec<Dfa>,
    pub ending: Ending,
    /// The results of [`Arena::aimed`] so far, by phase and label.
    aimed: FxHashMap<(usize, u8), Vec<Dfa>>,
}

impl Automaton {
    /// `None` if the position is in none of the phases.
    pub fn label(&self, position: &Position) -> Option<u8> {
        let (phase, numbers) = self.arena.phases.locate(position)?;
        let number = |track| &numbers[self.arena.phases.all[phase].place(track)];
        Some(self.labels[phase].label(number) as u8)
    }

    /// Visits the moves that leave `label`, without walking through the others.
    pub fn each_move(
        &mut self,
        position: &Position,
        label: u8,
        work: &mut Work,
        visit: &mut dyn FnMut(Step<Int>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let Some((phase, _)) = self.arena.phases.locate(position) else { return Ok(()) };
        if !self.aimed.contains_key(&(phase, label)) {
            let aimed = self.arena.aimed(phase, &self.labels, label.into(), work);
            self.aimed.insert((phase, label), aimed.ok_or(Limit::Time)?);
        }
        self.arena.each_move(position, &self.aimed[&(phase, label)], work, visit)
    }
}
