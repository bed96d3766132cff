//! The outcomes of the smallest starts, which a formula is fitted to.

use std::convert::Infallible;

use super::Tested;
use super::axis::Axis;
use super::proved::{Outcomes, ProvedOutcomes};
use crate::rules::condition::Condition;
use crate::solve::answer::Outcome;
use crate::solve::methods::stretches::Piece;
use crate::solve::period::{Period, endings};
use crate::solve::queries::table::{Starts, TableQuestion, visit};
use crate::solve::{Patience, Solver};
use crate::{Int, Position, Steps, Work};

/// How many starts are looked at where all the outcomes are proved.
const BESIDE_A_PROOF: usize = 1 << 11;
/// The most starts in a corner that is solved where there is no proof.
const MOST_SOLVED: usize = 1 << 16;
/// Ranges with no more starts than this are solved whole, if there is time.
const MOST_WHOLE: usize = 1 << 20;
/// Fewer starts than this say nothing about the rest.
const FEWEST_TELLING: usize = 200;

#[derive(Default)]
pub(super) struct Sample {
    /// A corner of the ranges.
    starts: Option<Starts>,
    /// In the order of the starts. None is unknown.
    outcomes: Vec<u8>,
    /// The corner is all of the ranges.
    pub is_whole: bool,
}

impl Sample {
    fn new(starts: &Starts, corner: Starts, outcomes: Vec<u8>) -> Sample {
        Sample { is_whole: corner.ranges == starts.ranges, starts: Some(corner), outcomes }
    }

    pub fn is_telling(&self) -> bool {
        self.outcomes.len() >= FEWEST_TELLING
    }

    pub fn highest(&self) -> Option<Vec<Int>> {
        Some(self.starts.as_ref()?.highest().heaps)
    }

    fn rows(&self) -> impl Iterator<Item = (Position, Outcome)> {
        let mut cursor = self.starts.as_ref().map(Starts::cursor);
        self.outcomes.iter().map_while(move |&at| {
            Some((cursor.as_mut()?.advance()?.clone(), Outcome::ALL[usize::from(at)]))
        })
    }

    /// The rows of a corner that has about `count`.
    pub fn corner(&self, count: usize) -> impl Iterator<Item = (Position, Outcome)> {
        let highs = self
            .starts
            .as_ref()
            .map(|starts| starts.corner(count).highest().heaps)
            .unwrap_or_default();
        self.rows().filter(move |(start, _)| {
            start.heaps.iter().zip(&highs).all(|(heap, high)| heap <= high)
        })
    }

    /// About how long a plain list of the starts with `outcome` is, or of the others if they are fewer.
    pub fn listed_length(&self, outcome: Outcome) -> usize {
        let mut with = 0;
        let mut without = 0;
        for (start, found) in self.rows() {
            let digits = start.heaps.iter().map(|heap| 1 + heap.bits().div_ceil(3) as usize);
            let length: usize = digits.sum();
            if found == outcome {
                with += length;
            } else {
                without += length;
            }
        }
        with.min(without)
    }

    /// Tests that `claim` holds at exactly the sampled starts with `outcome`. `None` at a limit.
    pub fn test(&self, claim: &mut Condition, outcome: Outcome, work: &mut Work) -> Option<Tested> {
        for (start, found) in self.rows() {
            work.spend(8 * claim.steps())?;
            if claim.holds(&start).ok()? != (found == outcome) {
                return Some(Tested::FailsAt(start));
            }
        }
        Some(Tested::Holds)
    }

    /// The outcomes along the one heap that varies. If the sample is not whole, its later half must
    /// show some period four times, and that period is taken to go on.
    pub fn axis(&self, heap: usize) -> Option<Axis> {
        let starts = self.starts.as_ref().filter(|starts| !starts.sorted)?;
        let later = &self.outcomes[self.outcomes.len() / 2..];
        let period = endings(later).next_back()?.period;
        if !self.is_whole && 4 * period > later.len() {
            return None;
        }
        let period = (!self.is_whole).then(|| Period::traced_back(&self.outcomes, period));
        Some(Axis::listed(heap, starts.ranges[heap].low.clone(), self.outcomes.clone(), period))
    }
}

impl ProvedOutcomes {
    /// The outcome of each of the starts, in order.
    fn each(&self, starts: &Starts) -> Option<Vec<u8>> {
        let mut cursor = starts.cursor();
        let mut outcomes = Vec::new();
        // The piece of the last start, which most of the next ones are in too.
        let mut piece: Option<Piece> = None;
        while let Some(Position { heaps, .. }) = cursor.advance() {
            outcomes.push(match &self.outcomes {
                Outcomes::Automaton(dfa) => dfa.label(|heap| &heaps[heap]) as u8,
                Outcomes::Axis(axis) => {
                    let size = &heaps[axis.heap];
                    let same = piece
                        .take()
                        .filter(|piece| piece.high.as_ref().is_none_or(|high| size <= high));
                    piece.insert(same.or_else(|| (axis.piece)(size))?).label(size)
                }
            });
        }
        Some(outcomes)
    }
}

impl Sample {
    /// A corner of the starts, read off a proof.
    pub fn of_proved(proved: &ProvedOutcomes, starts: &Starts) -> Sample {
        let corner = starts.corner(BESIDE_A_PROOF);
        let outcomes = proved.each(&corner).unwrap_or_default();
        Sample::new(starts, corner, outcomes)
    }

    /// A small corner of the starts, whose rule a theorem states. It is all of them if that is cheap.
    pub fn beside_a_theorem(solver: &mut Solver, starts: &Starts, patience: Patience) -> Sample {
        let corner = Sample::of_corner(solver, starts, BESIDE_A_PROOF, patience);
        corner.or_whole(solver, starts, patience.steps() / 8)
    }

    /// The largest corner of the starts that is solved with that `patience`. To solve every start is
    /// a proof, so that attempt gets many more steps.
    pub fn without_a_proof(solver: &mut Solver, starts: &Starts, patience: Patience) -> Sample {
        let corner = Sample::of_corner(solver, starts, MOST_SOLVED, patience);
        let steps = 2 * patience.steps_for_a_proof(solver.budget());
        corner.or_whole(solver, starts, steps)
    }

    /// The largest corner, of up to about `most` starts, that is solved in a few steps.
    fn of_corner(solver: &mut Solver, starts: &Starts, most: usize, patience: Patience) -> Sample {
        let counts = std::iter::successors(Some(1 << 8), |count| Some(count * 4));
        let corners = counts.take_while(|&count| count <= most).map(|count| starts.corner(count));
        Sample::of_last_solved(solver, starts, corners, patience.steps() / 8)
    }

    /// A sample of all the starts in place of this one, if so many `steps` solve them.
    fn or_whole(self, solver: &mut Solver, starts: &Starts, steps: Steps) -> Sample {
        let count = starts.count(solver.budget()).ok().and_then(|count| count.to_usize());
        if self.is_whole || count.is_none_or(|count| count > MOST_WHOLE) {
            return self;
        }
        let whole = Sample::of_last_solved(solver, starts, [starts.clone()], steps);
        if whole.is_whole { whole } else { self }
    }

    /// The last of the growing `corners` of `starts` that is solved, with so many `steps` for all.
    fn of_last_solved(
        solver: &mut Solver,
        starts: &Starts,
        corners: impl IntoIterator<Item = Starts>,
        steps: Steps,
    ) -> Sample {
        solver.within(solver.budget().part(0.5).for_steps(steps), |solver| {
            let mut sample = Sample::default();
            for corner in corners {
                let mut outcomes = Vec::new();
                let Ok(summary) = visit(solver, &TableQuestion::outcomes(&corner), |row| {
                    outcomes.push(row.value.outcome as u8);
                    Ok::<(), Infallible>(())
                });
                if summary.limit.is_some() {
                    break;
                }
                sample = Sample::new(starts, corner, outcomes);
                if sample.is_whole {
                    break;
                }
            }
            sample
        })
    }
}
