//! The outcomes of the smallest starts, which a formula is fitted to.

use std::convert::Infallible;

use super::Claim;
use super::axis::Axis;
use super::proved::{Outcomes, ProvedOutcomes};
use crate::rules::condition::Condition;
use crate::solve::Patience;
use crate::solve::Solver;
use crate::solve::answer::Outcome;
use crate::solve::methods::stretches::Piece;
use crate::solve::period::{Period, endings};
use crate::solve::queries::table::{Starts, TableQuestion, visit};
use crate::{Int, Position, Steps, Work};

/// How many starts are looked at where all are proved, and the most where they must be solved.
const BESIDE_A_PROOF: usize = 1 << 11;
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
        let mut lengths = [0; 2];
        for (start, found) in self.rows() {
            let digits = start.heaps.iter().map(|heap| 1 + heap.bits().div_ceil(3) as usize);
            lengths[usize::from(found == outcome)] += digits.sum::<usize>();
        }
        lengths[0].min(lengths[1])
    }

    /// Tests that `claim` holds at exactly the sampled starts with `outcome`. `None` at a limit.
    pub fn test(&self, claim: &mut Condition, outcome: Outcome, work: &mut Work) -> Option<Claim> {
        for (start, found) in self.rows() {
            work.spend(8 * claim.steps())?;
            if claim.holds(&start).ok()? != (found == outcome) {
                return Some(Claim::FailsAt(start));
            }
        }
        Some(Claim::Holds)
    }

    /// The outcomes along the one heap that varies. Unless they are all, a period that their later
    /// half shows four times is taken to go on.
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
    fn outcomes(&self, starts: &Starts) -> Option<Vec<u8>> {
        let mut cursor = starts.cursor();
        let mut outcomes = Vec::new();
        let mut piece = None::<Piece>;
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
    /// The largest corner of the starts that is solved with that `patience`.
    pub fn of(
        solver: &mut Solver,
        starts: &Starts,
        proved: Option<&ProvedOutcomes>,
        is_proved: bool,
        patience: Patience,
    ) -> Sample {
        if let Some(proved) = proved {
            let corner = starts.corner(BESIDE_A_PROOF);
            let outcomes = proved.outcomes(&corner).unwrap_or_default();
            return Sample::new(starts, corner, outcomes);
        }
        let most = if is_proved { BESIDE_A_PROOF } else { MOST_SOLVED };
        let counts = std::iter::successors(Some(1 << 8), |count| Some(count * 4));
        let corners = counts.take_while(|&count| count <= most).map(|count| starts.corner(count));
        let few_steps = patience.steps() / 8;
        let corner = Sample::of_last_solved(solver, starts, corners, few_steps);
        let count = starts.count(solver.budget()).ok().and_then(|count| count.to_usize());
        if corner.is_whole || count.is_none_or(|count| count > MOST_WHOLE) {
            return corner;
        }
        // To solve every start is a proof, so that is worth more where there is none yet.
        let steps =
            if is_proved { few_steps } else { 2 * patience.steps_for_a_proof(solver.budget()) };
        let whole = Sample::of_last_solved(solver, starts, [starts.clone()], steps);
        if whole.is_whole { whole } else { corner }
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
