//! A proof by either method for every size, and the attempt to find one.

use std::sync::Arc;

use crate::rules::phases::{Free, Phases};
use crate::rules::{Halt, Step};
use crate::solve::answer::{Method, Outcome};
use crate::solve::methods::automata::{Automaton, Numeration};
use crate::solve::methods::stretches::Stretches;
use crate::solve::reason::{Law, Reason};
use crate::solve::scoring::Scoring;
use crate::solve::theory::Judgement;
use crate::{Budget, Int, Phrase, Position, Rules, Work, phrase};

/// What each method gets in the first round of an attempt: about a millisecond.
const FIRST_ROUND: u64 = 1 << 14;
/// A heap beside the large one may be part of a phase up to this size.
const SMALL_HEAP: i64 = 1 << 10;

pub(in crate::solve) enum Labels {
    Stretches(Arc<Stretches>),
    Automaton(Box<Automaton>),
}

/// With [`Scoring::Grundy`], the labels are those of single heaps.
pub(in crate::solve) struct Proof {
    pub scoring: Scoring,
    pub labels: Labels,
}

#[derive(Clone, Copy)]
enum Way {
    Stretches,
    Automaton,
}

/// What a proof is wanted for.
pub(in crate::solve) struct Goal<'a> {
    /// It must cover this position.
    pub start: &'a Position,
    /// The one heap that may be large, if the others are small and stay as in `start`.
    pub large: Option<usize>,
    /// It must cover all sizes of that heap, or of all heaps.
    pub is_endless: bool,
    pub numerations: &'a [Numeration],
}

/// The index of the largest heap, if all others are small.
pub(super) fn one_large(heaps: &[Int]) -> Option<usize> {
    let largest = (0..heaps.len()).max_by_key(|&index| &heaps[index])?;
    (0..heaps.len())
        .all(|index| index == largest || Goal::is_small(&heaps[index]))
        .then_some(largest)
}

fn lone(heap: &Int) -> Position {
    Position::start(vec![heap.clone()])
}

impl Goal<'_> {
    pub fn is_small(heap: &Int) -> bool {
        *heap <= SMALL_HEAP
    }

    fn by_stretches(
        &self,
        phases: &Arc<Phases>,
        scoring: Scoring,
        work: &mut Work,
    ) -> Option<Labels> {
        let mut stretches = Stretches::new(phases, scoring, work)?;
        let heap =
            if self.is_endless { stretches.far() } else { self.start.heaps.iter().max()?.clone() };
        stretches.extend(&heap, work)?;
        (stretches.is_whole() || !self.is_endless).then(|| Labels::Stretches(Arc::new(stretches)))
    }

    fn by_automaton(
        &self,
        phases: &Arc<Phases>,
        scoring: Scoring,
        work: &mut Work,
    ) -> Option<Labels> {
        Some(Labels::Automaton(Box::new(Automaton::prove(
            phases,
            scoring,
            self.numerations,
            work,
        )?)))
    }

    /// Nothing tells beforehand which method will fit, so they take turns, with ever more steps.
    /// `Err` says whether more than `steps` could help.
    pub fn attempt(&self, rules: &Rules, steps: u64, budget: &Budget) -> Result<Proof, bool> {
        let outcomes = Scoring::Outcomes { stuck: Outcome::after(rules.last_move_verdict()) };
        let has_values = rules.meaning().kind.is_sum() && !rules.meaning().misere;
        let methods = [
            has_values.then_some((Free::Summand, Way::Stretches)),
            has_values.then_some((Free::Summand, Way::Automaton)),
            self.large.map(|large| (Free::One(large), Way::Stretches)),
            Some((Free::All, Way::Automaton)),
        ];
        let mut methods: Vec<_> = methods.into_iter().flatten().collect();
        let mut round = FIRST_ROUND;
        let mut left = steps;
        while !methods.is_empty() && left > 0 && budget.check().is_ok() {
            // A round starts afresh, so the last takes all that is left.
            let share = left.div_ceil(methods.len() as u64);
            round = if methods.len() == 1 || share < 2 * round { share } else { round };
            for (free, way) in std::mem::take(&mut methods) {
                let budget = budget.for_steps(round);
                let work = &mut Work::new(&budget);
                let (start, scoring) = match free {
                    Free::Summand => (&lone(&Int::ZERO), Scoring::Grundy),
                    _ => (self.start, outcomes),
                };
                let labels = Phases::new(rules, start, free, work).map(Arc::new).and_then(
                    |phases| match way {
                        Way::Stretches => self.by_stretches(&phases, scoring, work),
                        Way::Automaton => self.by_automaton(&phases, scoring, work),
                    },
                );
                if let Some(labels) = labels {
                    return Ok(Proof { scoring, labels });
                }
                if budget.check().is_err() {
                    methods.push((free, way));
                }
                left = left.saturating_sub(round);
            }
            round *= 4;
        }
        Err(!methods.is_empty())
    }
}

impl Proof {
    pub fn method(&self) -> (Method, Phrase) {
        match (self.scoring, &self.labels) {
            (Scoring::Grundy, _) => (Method::Grundy, phrase!("method-grundy")),
            (_, Labels::Stretches(_)) => (Method::Stretches, phrase!("method-stretches")),
            (_, Labels::Automaton(_)) => (Method::Automaton, phrase!("method-automaton")),
        }
    }

    fn label(&self, position: &Position) -> Option<u8> {
        match &self.labels {
            Labels::Stretches(stretches) => stretches.label(position),
            Labels::Automaton(automaton) => automaton.label(position),
        }
    }

    /// The Grundy value of one heap, if the labels are such values.
    pub fn value(&self, heap: &Int) -> Option<u8> {
        match &self.labels {
            Labels::Stretches(stretches) => stretches.label_at(0, heap),
            Labels::Automaton(automaton) => Some(automaton.labels[0].label(|_| heap) as u8),
        }
    }

    fn sum(&self, heaps: &[Int]) -> Option<u8> {
        heaps.iter().try_fold(0, |sum, heap| Some(sum ^ self.value(heap)?))
    }

    /// `None` if the proof does not cover the position.
    pub fn judge(&self, position: &Position) -> Option<Judgement> {
        let is_sum = self.scoring == Scoring::Grundy;
        let label = if is_sum { self.sum(&position.heaps) } else { self.label(position) }?;
        Some(Judgement {
            outcome: self.scoring.outcome(label),
            grundy: is_sum.then(|| label.into()),
        })
    }

    /// `judgement` is the position's own.
    pub fn reason(&self, position: &Position, judgement: Judgement) -> Reason {
        let Some(sum) = judgement.grundy.filter(|_| position.heaps.len() > 1) else {
            return Reason::Pattern;
        };
        let values = position.heaps.iter().filter_map(|heap| self.value(heap)).map(Int::from);
        Reason::Sum {
            law: Law::Computed,
            statement: vec![phrase!("lesson-values-found")],
            values: values.collect(),
            sum,
            misere: false,
        }
    }

    /// Visits every winning move of a covered position, perhaps more than once. Of the heaps of a
    /// sum, only those with these indexes are moved on.
    pub fn winning_moves(
        &mut self,
        position: &Position,
        heaps: impl Iterator<Item = usize>,
        budget: &Budget,
        visit: &mut dyn FnMut(Step<Int>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let work = &mut Work::new(budget);
        let Some(sum) =
            (self.scoring == Scoring::Grundy).then(|| self.sum(&position.heaps)).flatten()
        else {
            return self.each_move(position, Outcome::Loss as u8, work, visit);
        };
        for index in heaps {
            let heap = &position.heaps[index];
            let target = sum ^ self.value(heap).unwrap_or(0);
            self.each_move(&lone(heap), target, work, &mut |step| {
                visit(Step { picked: &[index], ..step })
            })?;
        }
        Ok(())
    }

    /// Visits the moves that leave `label`.
    pub fn each_move(
        &mut self,
        position: &Position,
        label: u8,
        work: &mut Work,
        visit: &mut dyn FnMut(Step<Int>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        match &mut self.labels {
            Labels::Stretches(stretches) => stretches.each_move(position, label, work, visit),
            Labels::Automaton(automaton) => automaton.each_move(position, label, work, visit),
        }
    }
}
