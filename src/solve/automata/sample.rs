//! The true labels of small positions, by search, for a guess to be made from.

use std::sync::Arc;

use super::dfa::{Dfa, Label};
use crate::rules::phases::Phases;
use crate::solve::scoring::{MOST_VALUES, Scoring};
use crate::solve::search::descent::Descent;
use crate::solve::search::space::Reach;
use crate::solve::sum::{HeapValues, Memo};
use crate::{Budget, Int, Work};

/// A small position that reaches more than this is no use for a table.
const MOST_POSITIONS: usize = 1 << 22;
/// How many positions of each phase are tried before a guess is put to the proof.
const SPOT_CHECKS: usize = 200;

enum Source {
    Outcomes(Box<Descent>),
    Values(Memo),
}

pub(super) struct Sampler {
    phases: Arc<Phases>,
    source: Source,
}

impl Sampler {
    pub fn new(phases: &Arc<Phases>, scoring: Scoring, budget: &Budget) -> Sampler {
        let source = match scoring {
            Scoring::Outcomes { .. } => {
                Source::Outcomes(Box::new(Descent::new(phases.rules(), budget)))
            }
            Scoring::Grundy => Source::Values(Memo::new(phases.rules(), budget)),
        };
        Sampler { phases: phases.clone(), source }
    }

    fn label(&mut self, phase: usize, numbers: &[Int], work: &mut Work) -> Option<u8> {
        work.spend(8)?;
        match &mut self.source {
            Source::Outcomes(descent) => {
                let root = descent.space.intern(&self.phases.position(phase, numbers)).ok()?;
                let reach = Reach { positions: MOST_POSITIONS, until_win: true, ..Reach::ALL };
                Some(descent.solve(root, reach, &mut work.meter).ok()?.value().outcome as u8)
            }
            Source::Values(memo) => {
                let value = memo.value(&numbers[0], work.meter.budget()).ok()??;
                u8::try_from(value.to_u64()?).ok().filter(|&value| value < MOST_VALUES)
            }
        }
    }

    /// The labels of all the positions of a phase whose free numbers are below `side`, with the
    /// last number running fastest.
    pub fn table(&mut self, phase: usize, side: usize, work: &mut Work) -> Option<Vec<u8>> {
        let count = self.phases.all[phase].free.len() as u32;
        let numbers =
            |at: usize| (0..count).rev().map(move |place| Int::from(at / side.pow(place) % side));
        (0..side.pow(count))
            .map(|at| self.label(phase, &Vec::from_iter(numbers(at)), work))
            .collect()
    }

    /// Whether a guess from the table below `side` holds at some positions a little beyond it. A
    /// wrong guess can be very dear to refute by automata.
    pub fn bears_out(&mut self, guess: &[Dfa], side: usize, work: &mut Work) -> Option<bool> {
        let (mut random, phases) = (fastrand::Rng::with_seed(0), self.phases.clone());
        for (index, (phase, guess)) in phases.all.iter().zip(guess).enumerate() {
            let beyond = side + side / phase.free.len() + 1;
            for _ in 0..SPOT_CHECKS.min(beyond.saturating_pow(phase.free.len() as u32)) {
                let numbers = Vec::from_iter(
                    phase.free.iter().map(|_| Int::from(random.u32(..beyond as u32))),
                );
                let guessed = guess.label(|track| &numbers[phase.place(track)]);
                if Label::from(self.label(index, &numbers, work)?) != guessed {
                    return Some(false);
                }
            }
        }
        Some(true)
    }
}
