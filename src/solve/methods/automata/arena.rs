//! A game's moves and end conditions as automata, and what lies one move before a set of positions.

use std::sync::Arc;

use super::compile::Compiler;
use super::dfa::{Dfa, Label, Track};
use super::graph::{Edge, FIRST_LEFT, Graph, ended, joined, tests};
use super::numeration::Numeration;
use super::paths::Paths;
use crate::rules::phases::{Case, Phase, Phases};
use crate::rules::{Expr, Halt, Step};
use crate::{Int, Limit, Position, Work};

/// A set of moves from one phase to another.
#[derive(Clone)]
pub(super) struct Relation {
    /// The set of the moves. It has a track for each number that a move looks at, and for each new
    /// number that it leaves.
    pub dfa: Dfa,
    /// The phase that the moves lead to.
    pub to: usize,
    /// [`Case::leaves`], with each number as its track. A number that the move does not change
    /// keeps the track that it had.
    pub leaves: Vec<Vec<Track>>,
}

/// The automata of one phase.
pub(super) struct Stage {
    /// As [`Graph::ended`].
    pub ended: Dfa,
    /// One for each case. Like `moves`, they take no notice of `ended`.
    pub cases: Vec<Relation>,
    /// The same moves, with the cases that change the same numbers joined.
    pub moves: Vec<Relation>,
}

/// A game's graph, with a [`Stage`] for each phase.
pub(in crate::solve) struct Arena {
    pub phases: Arc<Phases>,
    pub numeration: Numeration,
    pub(super) stages: Vec<Stage>,
}

impl Relation {
    pub fn new(case: &Case, compiler: &mut Compiler) -> Option<Relation> {
        let (sets, leaves) = tests(case, compiler)?;
        let dfa = joined(sets, case.loops.clone().collect(), compiler)?;
        Some(Relation { dfa, to: case.to, leaves })
    }
}

impl Stage {
    fn new(phase: &Phase, compiler: &mut Compiler) -> Option<Stage> {
        let ended = ended(phase, compiler)?;
        let cases: Vec<Relation> =
            phase.cases.iter().map(|case| Relation::new(case, compiler)).collect::<Option<_>>()?;
        let mut moves: Vec<Relation> = Vec::new();
        for case in &cases {
            match moves.iter_mut().find(|alike| alike.to == case.to && alike.leaves == case.leaves)
            {
                Some(alike) => alike.dfa = alike.dfa.or(&case.dfa, compiler.work)?,
                None => moves.push(case.clone()),
            }
        }
        Some(Stage { ended, cases, moves })
    }
}

impl Arena {
    /// `None` if some rule is beyond automata in this numeration.
    pub fn new(phases: &Arc<Phases>, numeration: Numeration, work: &mut Work) -> Option<Arena> {
        let mut compiler = Compiler::new(numeration, work);
        let stages = phases.all.iter().map(|phase| Stage::new(phase, &mut compiler));
        Some(Arena { phases: phases.clone(), numeration, stages: stages.collect::<Option<_>>()? })
    }

    /// Those of `moves` that lead to a position with `label`. `labels` has an automaton for each
    /// phase, and the label of a split is the XOR of its parts' labels.
    fn leaving(
        &self,
        moves: &Relation,
        labels: &[Dfa],
        label: Label,
        work: &mut Work,
    ) -> Option<Dfa> {
        let phase = &self.phases.all[moves.to];
        let mut left = Dfa::constant(self.numeration, 0);
        for tracks in &moves.leaves {
            // A track beyond the position's own is a parameter, which the move leaves alone.
            let source = |track| tracks.get(phase.place(track)).copied().unwrap_or(track);
            left = left.zip(&labels[moves.to].reading(source, work)?, |a, b| a ^ b, work)?;
        }
        moves.dfa.and(&left.only(label, work)?, work)
    }

    /// As [`Graph::before`], for just these moves.
    pub(super) fn before_by(
        &self,
        moves: &[Relation],
        labels: &[Dfa],
        label: Label,
        work: &mut Work,
    ) -> Option<Dfa> {
        let mut any = Dfa::constant(self.numeration, 0);
        for moves in moves {
            let found = self.leaving(moves, labels, label, work)?;
            any = any.or(&found.exists(|track| track >= FIRST_LEFT, work)?, work)?;
        }
        Some(any)
    }

    /// Whether some move leads from a position with `label` to another with `label`.
    pub(super) fn keeps(&self, labels: &[Dfa], label: Label, work: &mut Work) -> Option<bool> {
        for (stage, own) in self.stages.iter().zip(labels) {
            let from = own.only(label, work)?.and(&stage.ended.only(0, work)?, work)?;
            for moves in &stage.moves {
                if !self.leaving(moves, labels, label, work)?.and(&from, work)?.is_empty() {
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    /// For each case of `phase`, its moves that leave `label`.
    pub(super) fn aimed(
        &self,
        phase: usize,
        labels: &[Dfa],
        label: Label,
        work: &mut Work,
    ) -> Option<Vec<Dfa>> {
        self.stages[phase]
            .cases
            .iter()
            .map(|case| self.leaving(case, labels, label, work))
            .collect()
    }

    /// Visits the moves that start from `position` and are in `aimed`, which has a set for each
    /// case of its phase, as [`Self::aimed`] gives.
    pub(super) fn each_move(
        &self,
        position: &Position,
        aimed: &[Dfa],
        work: &mut Work,
        visit: &mut dyn FnMut(Step<Int>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let Some((phase, numbers)) = self.phases.locate(position) else { return Ok(()) };
        let stage = &self.stages[phase];
        let phase = &self.phases.all[phase];
        if stage.ended.label(|track| &numbers[phase.place(track)]) != 0 {
            return Ok(());
        }
        let bounds: Vec<_> =
            phase.free.iter().zip(&numbers).map(|(&track, n)| (track, n, n)).collect();
        for ((case, relation), moves) in phase.cases.iter().zip(&stage.cases).zip(aimed) {
            let paths = Paths::new(moves, &bounds, work).ok_or(Limit::Time)?;
            for member in paths.members() {
                work.meter.spend(64)?;
                let number =
                    |track: &Track| member[paths.tracks.partition_point(|t| t < track)].clone();
                let leaves: Vec<_> =
                    relation.leaves.iter().map(|t| t.iter().map(number).collect()).collect();
                self.phases.play(position, case, &leaves, &mut *visit)?;
            }
        }
        Ok(())
    }
}

impl Graph for Arena {
    fn phases(&self) -> &Phases {
        &self.phases
    }

    fn numeration(&self) -> Numeration {
        self.numeration
    }

    fn ended(&self, phase: usize) -> &Dfa {
        &self.stages[phase].ended
    }

    fn before(&self, phase: usize, labels: &[Dfa], label: Label, work: &mut Work) -> Option<Dfa> {
        self.before_by(&self.stages[phase].moves, labels, label, work)
    }

    fn edges(&self, phase: usize, _: &mut Work) -> Option<Vec<Edge>> {
        let mut edges = Vec::new();
        for Relation { dfa, to, leaves } in &self.stages[phase].moves {
            for left in leaves {
                let heaps = left[..self.phases.heap_count()].iter().copied().map(Expr::local);
                edges.push(Edge { moves: dfa.clone(), to: *to, after: heaps.collect() });
            }
        }
        Some(edges)
    }
}
