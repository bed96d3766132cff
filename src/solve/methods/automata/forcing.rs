//! The proof that the winner can force the end, in a game where play can loop.
//!
//! Outcomes that obey backward induction may still call a position lost from which play only goes
//! round. They are right if, from each lost position, every *round* of the loser's move and the winner's
//! reply can be made to come nearer to the end. What is left over is then drawn: a true win or loss has
//! its label in any outcomes that obey backward induction.

use super::compile::Compiler;
use super::dfa::{Dfa, Label};
use super::ending::{above_every_total, candidates, measure};
use super::graph::{Graph, PARAMETER};
use crate::rules::condition::{Condition, heap_names};
use crate::rules::phases::Phases;
use crate::rules::{Arithmetic, Comparison, Expr};
use crate::{Int, Outcome, Position, Work};

/// The most rounds that are worked back from the end before some measure must take over.
const MOST_ROUNDS: usize = 16;

#[derive(Clone)]
pub(in crate::solve) struct Forcing {
    /// Entry r has, for each phase, the lost positions from which the game is over within r rounds.
    settled: Vec<Vec<Dfa>>,
    /// From any other lost position, the winner can reach one of those or lower this expression in the
    /// heaps. It is never negative there.
    measure: Expr,
}

/// The rounds that begin in some lost positions.
pub(super) struct Rounds<'a> {
    pub graph: &'a dyn Graph,
    /// For each phase, the lost positions that are not yet known to lead to the end.
    pub open: &'a [Dfa],
}

impl Rounds<'_> {
    /// A measure that falls in every round that leads to an open position again.
    ///
    /// The track [`PARAMETER`] holds the measure at the start of a round. `stalling` gets the open
    /// positions whose measure is no lower, and gives the winner's positions that do no better.
    pub fn falling_measure(
        &self,
        mut stalling: impl FnMut(&[Dfa], &mut Work) -> Option<Vec<Dfa>>,
        work: &mut Work,
    ) -> Option<Expr> {
        let heap_count = self.graph.phases().heap_count();
        let heaps: Vec<Expr> = (0..heap_count).map(Expr::local).collect();
        let each = candidates(heap_count).into_iter().map(|which| measure(which, &heaps));
        let mut measures: Vec<Expr> = each.collect::<Option<_>>()?;
        let open: Vec<&Dfa> = self.open.iter().collect();
        if let Some(ceiling) = above_every_total(&open, heap_count, work) {
            let room =
                |own: &Expr| Expr::Number(ceiling.clone()).with(Arithmetic::Minus, own.clone());
            measures.extend(measures.iter().map(room).collect::<Vec<_>>());
        }
        let mut falls = |measure: &Expr| {
            let compared = |how, work: &mut Work| {
                let test = measure.clone().is(how, Expr::local(PARAMETER));
                let passing = Compiler::new(self.graph.numeration(), work).holds(&test)?;
                self.open.iter().map(|open| open.and(&passing, work)).collect::<Option<Vec<_>>>()
            };
            let stalled = stalling(&compared(Comparison::AtLeast, work)?, work)?;
            for (phase, starts) in compared(Comparison::Equal, work)?.iter().enumerate() {
                if !self.graph.before(phase, &stalled, 1, work)?.and(starts, work)?.is_empty() {
                    return Some(false);
                }
            }
            Some(true)
        };
        measures.into_iter().find(|measure| falls(measure) == Some(true))
    }
}

impl Forcing {
    /// `None` if no proof is found. The `outcomes` of each phase must obey backward induction wherever
    /// they are known.
    pub(super) fn prove(graph: &dyn Graph, outcomes: &[Dfa], work: &mut Work) -> Option<Forcing> {
        let mut lost = Vec::new();
        let mut going_on = Vec::new();
        let mut open = Vec::new();
        for (phase, outcomes) in outcomes.iter().enumerate() {
            lost.push(outcomes.only(Outcome::Loss as Label, work)?);
            going_on.push(graph.finished(phase, work)?.only(0, work)?);
            open.push(lost[phase].and(&going_on[phase], work)?);
        }
        let lost_but = |others: &[Dfa], work: &mut Work| -> Option<Vec<Dfa>> {
            lost.iter().zip(others).map(|(lost, others)| lost.without(others, work)).collect()
        };
        // The positions where the game goes on, with no move to a lost one but to these.
        let stalling = |no_nearer: &[Dfa], work: &mut Work| -> Option<Vec<Dfa>> {
            let nearer = lost_but(no_nearer, work)?;
            let stalls = |(phase, going_on): (usize, &Dfa)| {
                going_on.without(&graph.before(phase, &nearer, 1, work)?, work)
            };
            going_on.iter().enumerate().map(stalls).collect()
        };
        let mut settled = Vec::new();
        for round in 0..=MOST_ROUNDS {
            settled.push(lost_but(&open, work)?);
            if open.iter().all(Dfa::is_empty) {
                return Some(Forcing { settled, measure: Expr::number(0) });
            }
            // A try at the measures costs as much as many rounds do.
            if (round == 0 || round.is_power_of_two())
                && let Some(measure) =
                    (Rounds { graph, open: &open }).falling_measure(stalling, work)
            {
                return Some(Forcing { settled, measure });
            }
            let stalled = stalling(&open, work)?;
            for (phase, open) in open.iter_mut().enumerate() {
                *open = open.and(&graph.before(phase, &stalled, 1, work)?, work)?;
            }
        }
        None
    }

    /// The measure, if it is the whole proof: every round can be made to lower it or to end the game.
    pub fn measure_alone(&self) -> Option<&Expr> {
        (self.settled.len() == 1).then_some(&self.measure)
    }

    /// How far a lost position is from the end. A winner who always leaves the least reaches it.
    pub fn distance(&self, phases: &Phases, position: &Position) -> Option<(usize, Int)> {
        let (phase, numbers) = phases.locate(position)?;
        let lacks_it = |sets: &&Vec<Dfa>| {
            sets[phase].label(|track| &numbers[phases.all[phase].place(track)]) == 0
        };
        let rounds = self.settled.iter().take_while(lacks_it).count();
        let mut measure = Condition::new(self.measure.clone(), heap_names(position.heaps.len()));
        Some((rounds, measure.value(position).ok()??))
    }
}
