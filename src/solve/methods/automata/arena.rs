//! A game's moves and end conditions as automata, and what lies one move before a set of positions.

use std::sync::Arc;

use super::compile::Compiler;
use super::dfa::{Dfa, Label, Track};
use super::numeration::Numeration;
use super::paths::Paths;
use crate::rules::phases::{Case, Phase, Phases};
use crate::rules::{Comparison, Expr, Halt, Step, Var};
use crate::solve::value::Labelling;
use crate::{Int, Limit, Position, Work};

/// Tracks from here on hold the numbers that a move leaves. Those below are a case's locals.
pub(super) const FIRST_LEFT: Track = 1 << 8;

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
    /// The label is 0 where no end condition holds. Elsewhere it is 1 plus the label that the first
    /// such condition gives the position.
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
        let mut conditions = case.conditions.clone();
        let mut leaves = Vec::new();
        for numbers in &case.leaves {
            let first = FIRST_LEFT + leaves.len() * numbers.len();
            let mut tracks = Vec::new();
            for (track, number) in (first..).zip(numbers) {
                if let Expr::Var(Var::Local(kept)) = number
                    && !case.loops.contains(kept)
                {
                    tracks.push(*kept);
                } else {
                    conditions.push(Expr::local(track).is(Comparison::Equal, number.clone()));
                    tracks.push(track);
                }
            }
            leaves.push(tracks);
        }
        let mut sets: Vec<Dfa> =
            conditions.iter().map(|c| compiler.holds(c)).collect::<Option<_>>()?;
        // The alphabet has radix^tracks letters. To keep it small, each loop is hidden as soon as
        // the conditions that read it are joined.
        for track in case.loops.clone().rev() {
            let reading: Vec<Dfa> =
                sets.extract_if(.., |set| set.tracks.contains(&track)).collect();
            let joined = intersection(&reading, compiler)?;
            sets.push(joined.exists(|hidden| hidden == track, compiler.work)?);
        }
        Some(Relation { dfa: intersection(&sets, compiler)?, to: case.to, leaves })
    }
}

fn intersection(sets: &[Dfa], compiler: &mut Compiler) -> Option<Dfa> {
    sets.iter().try_fold(compiler.constant(1), |all, set| all.and(set, compiler.work))
}

impl Stage {
    fn new(phase: &Phase, compiler: &mut Compiler) -> Option<Stage> {
        let mut ended = compiler.constant(0);
        for (verdict, condition) in &phase.ends {
            let label = 1 + Label::from(Labelling::ended(*verdict));
            let join = |earlier, holds| if earlier == 0 { holds * label } else { earlier };
            ended = ended.zip(&compiler.holds(condition)?, join, compiler.work)?;
        }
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

    /// The positions of `phase` with a move that leaves `label`, or that would have one if the game
    /// had not ended.
    pub(super) fn before(
        &self,
        phase: usize,
        labels: &[Dfa],
        label: Label,
        work: &mut Work,
    ) -> Option<Dfa> {
        self.before_by(&self.stages[phase].moves, labels, label, work)
    }

    /// As [`Self::before`], for just these moves.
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

    /// The label is 0 where play goes on. Where the game is over, by a condition or for want of a
    /// move, it is 1 plus the mover's outcome.
    pub fn finished(&self, phase: usize, work: &mut Work) -> Option<Dfa> {
        let anywhere = vec![Dfa::constant(self.numeration, 1); self.stages.len()];
        let can_move = self.before(phase, &anywhere, 1, work)?;
        let stuck = 1 + Label::from(Labelling::ended(self.phases.rules().last_move_verdict()));
        let label = |ended, can_move| if ended == 0 && can_move == 0 { stuck } else { ended };
        self.stages[phase].ended.zip(&can_move, label, work)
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
