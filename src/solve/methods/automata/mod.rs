//! Games with linear rules, at every size: guess from a table an automaton that reads the heaps'
//! digits and gives the outcome, and prove the guess (after Büchi, as in the Walnut prover).
//!
//! The proof has two halves. The labels obey [`Labelling::label`] at every position, which is an
//! equality of automata. And every play ends, so no other labels obey it.

mod arena;
mod classes;
mod compile;
mod dfa;
mod digits;
mod enclosure;
mod ending;
mod guess;
mod linear;
mod numeration;
mod paths;
mod referee;
mod sample;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(in crate::solve) use self::arena::Arena;
pub(in crate::solve) use self::classes::Classes;
pub(in crate::solve) use self::compile::{Compiler, Piece};
pub(in crate::solve) use self::dfa::{Dfa, Label, Track};
pub(in crate::solve) use self::enclosure::Enclosure;
use self::guess::guess;
pub(in crate::solve) use self::linear::Form;
pub(crate) use self::numeration::Numeration;
pub(in crate::solve) use self::paths::Paths;
pub(in crate::solve) use self::referee::{Reach, Referee};
use self::sample::{Sampler, Table};
use crate::rules::phases::Phases;
use crate::rules::{Halt, Step};
use crate::solve::value::Labelling;
use crate::{Int, Limit, Position, Work};

pub(in crate::solve) const MOST_HEAPS: usize = 4;
/// The most positions in the table that a guess is made from.
const LARGEST_TABLE: usize = 1 << 22;
/// With one heap a table is thin, and past this size only shows that the states never end.
const LONGEST_SIDE: usize = 1 << 16;

/// The steps that the proof of a guess may take for each phase, however small its table.
const LEAST_FOR_A_PROOF: u64 = 1 << 18;

/// Proved labels for all positions of some phases.
pub(in crate::solve) struct Automaton {
    pub arena: Arena,
    /// One for each phase.
    pub labels: Vec<Dfa>,
    /// The results of [`Arena::aimed`] so far, by phase and label.
    aimed: FxHashMap<(usize, u8), Vec<Dfa>>,
}

/// A table to guess from.
#[derive(Clone, Copy)]
struct Stage {
    /// The table has the numbers below this, which are those of up to `depth` digits.
    side: usize,
    depth: usize,
    numeration: Numeration,
}

/// The search for an automaton: it tries ever larger tables, and each numeration on each.
pub(in crate::solve) struct Guesses {
    phases: Arc<Phases>,
    labelling: Labelling,
    /// The stages that are left, the next one last.
    stages: Vec<Stage>,
    sampler: Sampler,
    /// One for each phase.
    tables: Vec<Table>,
    /// `None` where the rules have no automata in that numeration.
    arenas: FxHashMap<Numeration, Option<Arena>>,
}

/// How many positions the tables of all the phases have.
fn table_size(phases: &Phases, side: usize) -> f64 {
    phases.all.iter().map(|phase| (side as f64).powi(phase.free.len() as i32)).sum()
}

impl Guesses {
    /// `None` unless the rules have automata in one of `numerations`, and play is proved to end.
    pub fn new(
        phases: &Arc<Phases>,
        labelling: Labelling,
        numerations: &[Numeration],
        work: &mut Work,
    ) -> Option<Guesses> {
        if phases.heap_count() > MOST_HEAPS {
            return None;
        }
        let compiles = |(at, &numeration)| Some((at, Arena::new(phases, numeration, work)?));
        let (first, arena) = numerations.iter().enumerate().find_map(compiles)?;
        // That play ends is proved first, as the search for a table would not finish otherwise.
        if !arena.always_ends(work)? {
            return None;
        }
        let mut stages = Vec::new();
        for &numeration in &numerations[first..] {
            let sides = numeration.weights().map_while(|weight| weight.to_usize());
            for (depth, side) in sides.enumerate().skip(2) {
                if side > LONGEST_SIDE || table_size(phases, side) > LARGEST_TABLE as f64 {
                    break;
                }
                stages.push(Stage { side, depth, numeration });
            }
        }
        stages.sort_by_key(|stage| stage.side);
        stages.reverse();
        Some(Guesses {
            phases: phases.clone(),
            labelling,
            stages,
            sampler: Sampler::new(phases, labelling, work.meter.budget()),
            tables: vec![Table::default(); phases.all.len()],
            arenas: FxHashMap::from_iter([(arena.numeration, Some(arena))]),
        })
    }

    /// `None` if no guess is proved. After a limit, another call goes on from the same table.
    pub fn prove(&mut self, work: &mut Work) -> Option<Automaton> {
        while let Some(&stage) = self.stages.last() {
            let has_no_automata = matches!(self.arenas.get(&stage.numeration), Some(None));
            if !has_no_automata {
                for (phase, table) in self.tables.iter_mut().enumerate() {
                    self.sampler.grow(table, phase, stage.side, work)?;
                }
                if let Some(automaton) = self.guess_and_prove(stage, work) {
                    return Some(automaton);
                }
                work.check().ok()?;
            }
            self.stages.pop();
        }
        None
    }

    fn guess_and_prove(&mut self, stage: Stage, work: &mut Work) -> Option<Automaton> {
        let Stage { side, depth, numeration } = stage;
        let each_phase = self.phases.all.iter().zip(&self.tables);
        let guesses =
            each_phase.map(|(phase, table)| guess(table, &phase.free, numeration, depth, work));
        let labels = guesses.collect::<Option<Vec<Dfa>>>()?;
        if !self.arenas.contains_key(&numeration) {
            let arena = Arena::new(&self.phases, numeration, work);
            work.check().ok()?;
            self.arenas.insert(numeration, arena);
        }
        // A wrong guess can be very dear to refute, so the proof has few steps. If they are too few
        // for a right guess, the next table gives the same guess with more.
        let steps = LEAST_FOR_A_PROOF * self.phases.all.len() as u64
            + 8 * table_size(&self.phases, side) as u64;
        let mut proving = Work::new(&work.meter.budget().for_steps(steps));
        let is_proved =
            |arena: &mut Arena| obeys(arena, &labels, self.labelling, &mut proving) == Some(true);
        let arena = self.arenas.get_mut(&numeration)?.take_if(is_proved)?;
        Some(Automaton { arena, labels, aimed: FxHashMap::default() })
    }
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

/// Whether every position has the label that follows from its options' labels.
fn obeys(arena: &Arena, labels: &[Dfa], labelling: Labelling, work: &mut Work) -> Option<bool> {
    // Most wrong guesses have a move between two losing positions, which is far cheaper to see.
    if arena.keeps(labels, labelling.losing().into(), work)? {
        return Some(false);
    }
    let highest = labels.iter().flat_map(Dfa::values).max()?;
    let asked: Vec<Label> = labelling.asked(highest as u8).into_iter().map(Label::from).collect();
    for (phase, claimed) in labels.iter().enumerate() {
        // Bit v says that some move leaves the label v.
        let mut reached = Dfa::constant(arena.numeration, 0);
        for &left in &asked {
            let before = arena.before(phase, labels, left, work)?;
            reached = reached.zip(&before, |bits, reaches| bits | reaches << left, work)?;
        }
        // `ended` is 0 where play goes on, and otherwise one more than the label of the ending.
        let due = |bits: Label, ended: Label| match ended {
            0 => labelling.label(|left| bits >> left & 1 == 1).map_or(-1, Label::from),
            _ => ended - 1,
        };
        let due = reached.zip(&arena.stages[phase].ended, due, work)?;
        if !due.zip(claimed, |due, claimed| (due != claimed).into(), work)?.is_empty() {
            return Some(false);
        }
    }
    Some(true)
}
