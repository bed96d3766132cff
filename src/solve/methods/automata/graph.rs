//! What a proof needs of a game's moves, and the parts from which both kinds of graph build them.

use super::compile::Compiler;
use super::dfa::{Dfa, Label, Track};
use super::numeration::Numeration;
use crate::Work;
use crate::rules::phases::{Case, Phase, Phases};
use crate::rules::{Comparison, Expr, Var};
use crate::solve::value::Labelling;

/// Tracks from here on hold the numbers that a move leaves. Those below are a case's locals.
pub(super) const FIRST_LEFT: Track = 1 << 8;
/// A track for a number that is no part of the position, and that no move changes.
pub(super) const PARAMETER: Track = FIRST_LEFT - 1;

/// A set of moves, with the heaps that they leave. A split has an edge for each part.
pub(in crate::solve) struct Edge {
    pub moves: Dfa,
    /// The phase that they lead to.
    pub to: usize,
    /// In terms of the tracks of `moves`.
    pub after: Vec<Expr>,
}

/// A game's positions and moves. Track i is the local i of a phase.
pub(in crate::solve) trait Graph {
    fn phases(&self) -> &Phases;

    fn numeration(&self) -> Numeration;

    /// The label is 0 where no end condition holds. Elsewhere it is 1 plus the label that the first
    /// such condition gives the position.
    fn ended(&self, phase: usize) -> &Dfa;

    /// The positions of `phase` with a move that leaves `label`, or that would have one if the game
    /// had not ended. `labels` has an automaton for each phase.
    fn before(&self, phase: usize, labels: &[Dfa], label: Label, work: &mut Work) -> Option<Dfa>;

    /// All the moves of `phase`, whether the game has ended or not.
    fn edges(&self, phase: usize, work: &mut Work) -> Option<Vec<Edge>>;

    /// The label is 0 where play goes on. Where the game is over, by a condition or for want of a
    /// move, it is 1 plus the mover's outcome.
    fn finished(&self, phase: usize, work: &mut Work) -> Option<Dfa> {
        let anywhere = vec![Dfa::constant(self.numeration(), 1); self.phases().all.len()];
        let can_move = self.before(phase, &anywhere, 1, work)?;
        let stuck = 1 + Label::from(Labelling::ended(self.phases().rules().last_move_verdict()));
        let label = |ended, can_move| if ended == 0 && can_move == 0 { stuck } else { ended };
        self.ended(phase).zip(&can_move, label, work)
    }
}

/// As [`Graph::ended`].
pub(super) fn ended(phase: &Phase, compiler: &mut Compiler) -> Option<Dfa> {
    let mut ended = compiler.constant(0);
    for (verdict, condition) in &phase.ends {
        let label = 1 + Label::from(Labelling::ended(*verdict));
        let join = |earlier, holds| if earlier == 0 { holds * label } else { earlier };
        ended = ended.zip(&compiler.holds(condition)?, join, compiler.work)?;
    }
    Some(ended)
}

/// The sets that a move of `case` is in, and [`Case::leaves`] with each number as its track. A number
/// that the move does not change keeps the track that it had.
pub(super) fn tests(case: &Case, compiler: &mut Compiler) -> Option<(Vec<Dfa>, Vec<Vec<Track>>)> {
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
    let sets = conditions.iter().map(|condition| compiler.holds(condition));
    Some((sets.collect::<Option<_>>()?, leaves))
}

/// The intersection of the `sets`, for some numbers on the `hidden` tracks.
///
/// The alphabet has radix^tracks letters. To keep it small, the tracks are hidden one by one, and
/// each time only the sets that read that track are joined. The one that joins fewest goes first.
pub(super) fn joined(
    mut sets: Vec<Dfa>,
    mut hidden: Vec<Track>,
    compiler: &mut Compiler,
) -> Option<Dfa> {
    let width = |sets: &[Dfa], track: Track| {
        let reading = sets.iter().filter(|set| set.tracks.contains(&track));
        let mut tracks: Vec<Track> = reading.flat_map(|set| set.tracks.clone()).collect();
        tracks.sort_unstable();
        tracks.dedup();
        tracks.len()
    };
    while let Some(next) = (0..hidden.len()).rev().min_by_key(|&at| width(&sets, hidden[at])) {
        let track = hidden.remove(next);
        let reading: Vec<Dfa> = sets.extract_if(.., |set| set.tracks.contains(&track)).collect();
        sets.push(intersection(&reading, compiler)?.exists(|other| other == track, compiler.work)?);
    }
    intersection(&sets, compiler)
}

fn intersection(sets: &[Dfa], compiler: &mut Compiler) -> Option<Dfa> {
    sets.iter().try_fold(compiler.constant(1), |all, set| all.and(set, compiler.work))
}
