//! A game's moves and end conditions as automata, and what lies one move before a set of positions.

use std::sync::Arc;

use super::compile::Compiler;
use super::dfa::{Dfa, Label, Track};
use super::numeration::Numeration;
use super::paths::Paths;
use crate::rules::phases::{Case, Phases};
use crate::rules::{Comparison, Expr, Halt, Step, Var};
use crate::solve::scoring::Scoring;
use crate::{Int, Limit, Position, Work};

/// Tracks from here on hold the numbers that a move leaves. Those below are a case's locals.
const FIRST_LEFT: Track = 1 << 8;

/// A set of moves from one phase to another.
#[derive(Clone)]
pub(super) struct Relation {
    /// It has a track for each number that the move looks at, and for each new one that it leaves.
    pub dfa: Dfa,
    pub to: usize,
    /// As [`Case::leaves`], by their tracks.
    pub leaves: Vec<Vec<Track>>,
}

/// One phase.
pub(super) struct Stage {
    /// 0 where the game goes on, and else one more than its label.
    pub ended: Dfa,
    /// One for each case. Like `moves`, they take no notice of `ended`.
    cases: Vec<Relation>,
    /// The same moves, with the cases that change the same numbers joined.
    pub moves: Vec<Relation>,
}

pub(in crate::solve) struct Arena {
    pub phases: Arc<Phases>,
    pub numeration: Numeration,
    pub(super) stages: Vec<Stage>,
}

impl Relation {
    fn new(case: &Case, compiler: &mut Compiler) -> Option<Relation> {
        let mut conditions = case.conditions.clone();
        let mut leaves = Vec::new();
        for numbers in &case.leaves {
            let first = FIRST_LEFT + leaves.len() * numbers.len();
            let track = |(index, number): (usize, &Expr)| match number {
                Expr::Var(Var::Local(kept)) if !case.loops.contains(kept) => *kept,
                _ => {
                    conditions
                        .push(Expr::local(first + index).is(Comparison::Equal, number.clone()));
                    first + index
                }
            };
            leaves.push(numbers.iter().enumerate().map(track).collect());
        }
        // The alphabet is radix^tracks, so each loop is hidden as soon as its conditions are joined.
        let mut sets =
            conditions.iter().map(|c| compiler.holds(c)).collect::<Option<Vec<Dfa>>>()?;
        let all = |sets: Vec<Dfa>, compiler: &mut Compiler| {
            sets.iter().try_fold(compiler.constant(1), |all, set| all.and(set, compiler.work))
        };
        for track in case.loops.clone().rev() {
            let with;
            (with, sets) = sets.into_iter().partition(|set| set.tracks.contains(&track));
            sets.push(all(with, compiler)?.exists(|hidden| hidden == track, compiler.work)?);
        }
        Some(Relation { dfa: all(sets, compiler)?, to: case.to, leaves })
    }
}

impl Arena {
    /// `None` if some rule is beyond automata in this numeration.
    pub fn new(phases: &Arc<Phases>, numeration: Numeration, work: &mut Work) -> Option<Arena> {
        let compiler = &mut Compiler::new(numeration, work);
        let mut stages = Vec::new();
        for phase in &phases.all {
            let ended =
                phase.ends.iter().try_fold(compiler.constant(0), |earlier, (verdict, test)| {
                    let label = 1 + Label::from(Scoring::ended(*verdict));
                    let join = |earlier, holds| if earlier == 0 { holds * label } else { earlier };
                    earlier.zip(&compiler.holds(test)?, join, compiler.work)
                })?;
            let cases = phase.cases.iter().map(|case| Relation::new(case, compiler));
            let cases = cases.collect::<Option<Vec<_>>>()?;
            let mut moves = Vec::<Relation>::new();
            for case in &cases {
                match moves
                    .iter_mut()
                    .find(|alike| (alike.to, &alike.leaves) == (case.to, &case.leaves))
                {
                    Some(alike) => alike.dfa = alike.dfa.or(&case.dfa, compiler.work)?,
                    None => moves.push(case.clone()),
                }
            }
            stages.push(Stage { ended, cases, moves });
        }
        Some(Arena { phases: phases.clone(), numeration, stages })
    }

    /// The moves that leave `label`, where `labels` has an automaton for each phase. The parts of a
    /// split have the XOR of their labels.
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
            let source = |track| tracks[phase.place(track)];
            left = left.zip(&labels[moves.to].reading(source, work)?, |a, b| a ^ b, work)?;
        }
        moves.dfa.and(&left.only(label, work)?, work)
    }

    /// The positions of `phase` with a move that leaves `label`, or that would have one if the game
    /// had not ended.
    pub(super) fn before(
        &self,
        phase: usize,
        labels: &[Dfa],
        label: Label,
        work: &mut Work,
    ) -> Option<Dfa> {
        self.stages[phase].moves.iter().try_fold(Dfa::constant(self.numeration, 0), |any, moves| {
            let found = self.leaving(moves, labels, label, work)?;
            any.or(&found.exists(|track| track >= FIRST_LEFT, work)?, work)
        })
    }

    /// Whether some move leads from a position with `label` to another.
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

    /// Visits the moves among `aimed` that start from `position`.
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
