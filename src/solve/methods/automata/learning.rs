//! The search for an automaton: it tries ever larger tables, and each numeration on each.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::arena::Arena;
use super::dfa::{Dfa, Label};
use super::ending::{Ending, falling_measures};
use super::forcing::Forcing;
use super::graph::Graph;
use super::guess::guess;
use super::numeration::Numeration;
use super::sample::{Sampler, Table};
use super::{Automaton, MOST_HEAPS};
use crate::rules::Expr;
use crate::rules::phases::Phases;
use crate::solve::value::Labelling;
use crate::{Steps, Work};

/// The most positions in the table that a guess is made from.
const LARGEST_TABLE: usize = 1 << 22;
/// The same where play can loop. Each such table is made afresh, and keeps its moves.
const LARGEST_SKETCH: usize = 1 << 14;
/// The steps that one such table may take.
const MOST_FOR_A_SKETCH: Steps = 1 << 23;
/// Where play can loop, the first guess is that all longer play is drawn.
const SHORT_PLAY: u64 = 16;
/// With one heap a table is thin, and past this size only shows that the states never end.
const LONGEST_SIDE: usize = 1 << 16;

/// The steps that the proof of a guess may take for each phase, however small its table.
const LEAST_FOR_A_PROOF: u64 = 1 << 18;

/// A table to guess from.
#[derive(Clone, Copy)]
struct Stage {
    /// The table has the numbers below this, which are those of up to `depth` digits.
    side: usize,
    depth: usize,
    numeration: Numeration,
}

/// What is known of the length of play, which decides how the tables are made.
enum Play {
    /// It always ends, by these [`falling_measures`].
    Ends(Vec<Expr>, Box<Sampler>),
    /// It may go on for ever. The guess from [`SHORT_PLAY`] is still to be made in this numeration, if
    /// there is one.
    MayLoop(Option<Numeration>),
}

pub(in crate::solve) struct Guesses {
    phases: Arc<Phases>,
    labelling: Labelling,
    /// The stages that are left, the next one last.
    stages: Vec<Stage>,
    play: Play,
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
    /// `None` unless the rules have automata in one of `numerations`. For nimbers, play must also be
    /// proved to end.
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
        let measures = falling_measures(&arena, work);
        work.check().ok()?;
        let (play, largest) = match measures {
            Some(measures) => {
                let sampler = Sampler::new(phases, labelling, work.meter.budget());
                (Play::Ends(measures, Box::new(sampler)), LARGEST_TABLE)
            }
            None if labelling == Labelling::Nimbers => return None,
            None => (Play::MayLoop(Some(arena.numeration)), LARGEST_SKETCH),
        };
        let mut stages = Vec::new();
        for &numeration in &numerations[first..] {
            let sides = numeration.weights().map_while(|weight| weight.to_usize());
            for (depth, side) in sides.enumerate().skip(2) {
                if side > LONGEST_SIDE || table_size(phases, side) > largest as f64 {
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
            play,
            tables: vec![Table::default(); phases.all.len()],
            arenas: FxHashMap::from_iter([(arena.numeration, Some(arena))]),
        })
    }

    /// `None` if no guess is proved. After a limit, another call goes on from the same table.
    pub fn prove(&mut self, work: &mut Work) -> Option<Automaton> {
        if let Play::MayLoop(Some(numeration)) = self.play {
            if let Some(automaton) = self.prove_play_short(numeration, work) {
                return Some(automaton);
            }
            work.check().ok()?;
            self.play = Play::MayLoop(None);
        }
        while let Some(&stage) = self.stages.last() {
            let has_no_automata = matches!(self.arenas.get(&stage.numeration), Some(None));
            if !has_no_automata {
                self.fill_tables(stage.side, work)?;
                if let Some(automaton) = self.guess_and_prove(stage, work) {
                    return Some(automaton);
                }
                work.check().ok()?;
            }
            self.stages.pop();
        }
        None
    }

    fn fill_tables(&mut self, side: usize, work: &mut Work) -> Option<()> {
        let sketching = &mut Work::new(&work.meter.budget().for_steps(MOST_FOR_A_SKETCH));
        for (phase, table) in self.tables.iter_mut().enumerate() {
            match &mut self.play {
                Play::Ends(_, sampler) => sampler.grow(table, phase, side, work)?,
                Play::MayLoop(_) => *table = Table::sketched(&self.phases, phase, side, sketching)?,
            }
        }
        Some(())
    }

    /// A guess that needs no table, and so reaches a target of any size.
    fn prove_play_short(&mut self, numeration: Numeration, work: &mut Work) -> Option<Automaton> {
        let steps = 4 * LEAST_FOR_A_PROOF * self.phases.all.len() as u64;
        let guessing = &mut Work::new(&work.meter.budget().for_steps(steps));
        let labels =
            self.arenas.get(&numeration)?.as_ref()?.outcomes_within(SHORT_PLAY, guessing)?;
        self.proved(labels, steps, work)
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
        self.proved(labels, steps, work)
    }

    /// The `labels` as a proof, if so many `steps` show that they are right.
    fn proved(&mut self, labels: Vec<Dfa>, steps: Steps, work: &Work) -> Option<Automaton> {
        let allowing = |steps| Work::new(&work.meter.budget().for_steps(steps));
        let slot = self.arenas.get_mut(&labels[0].numeration)?;
        let arena = slot.as_ref()?;
        if !obeys(arena, &labels, self.labelling, &mut allowing(steps))? {
            return None;
        }
        let ending = match &self.play {
            Play::Ends(measures, _) => Ending::Always(measures.clone()),
            Play::MayLoop(_) => {
                Ending::Forced(Forcing::prove(arena, &labels, &mut allowing(8 * steps))?)
            }
        };
        Some(Automaton { arena: slot.take()?, labels, ending, aimed: FxHashMap::default() })
    }
}

/// Whether every position has the label that follows from its options' labels.
pub(super) fn obeys(
    arena: &Arena,
    labels: &[Dfa],
    labelling: Labelling,
    work: &mut Work,
) -> Option<bool> {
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
        if !due.equals(claimed, work)? {
            return Some(false);
        }
    }
    Some(true)
}
