//! A proof for every size, in either form, and what it says of a position.

use std::sync::Arc;

use super::automata::{Automaton, Compiler, Dfa, Ending};
use super::prover::Form;
use super::sandwich;
use super::stretches::Stretches;
use crate::rules::{Comparison, Expr, Halt, Step};
use crate::solve::answer::{Outcome, Value};
use crate::solve::method::{Judgement, MethodName};
use crate::solve::period::{Period, endings, likeliest_period};
use crate::solve::value::Labelling;
use crate::{Budget, Int, Move, Phrase, Position, Rules, Work, phrase};

/// A period is reported if it and its preperiod have no more nimbers than this.
const LONGEST_SPAN: usize = 1 << 24;
/// An automaton's period is guessed from this many nimbers.
const GUESSED_FROM: usize = 1 << 13;
/// How many winning moves are compared where play can loop. The smallest heaps come first.
const MOST_COMPARED: usize = 1 << 14;

pub(in crate::solve) enum Labels {
    Stretches(Arc<Stretches>),
    Automaton(Box<Automaton>),
}

/// With [`Labelling::Nimbers`], the labels are those of single heaps.
pub(in crate::solve) struct Proof {
    pub labelling: Labelling,
    pub labels: Labels,
    /// If the labels were proved by a sandwich: the game's own rules. The stretches then have only
    /// some of its moves.
    pub enclosed: Option<Rules>,
}

fn lone(heap: &Int) -> Position {
    Position::start(vec![heap.clone()])
}

/// What an answer calls such a proof.
pub(super) fn name(labelling: Labelling, form: Form) -> (MethodName, Phrase) {
    match (labelling, form) {
        (Labelling::Nimbers, _) => (MethodName::Grundy, phrase!("method-grundy")),
        (_, Form::Stretches) => (MethodName::Stretches, phrase!("method-stretches")),
        (_, Form::Sandwich) => (MethodName::Sandwich, phrase!("method-sandwich")),
        (_, Form::Automaton) => (MethodName::Automaton, phrase!("method-automaton")),
    }
}

impl Proof {
    pub fn name(&self) -> (MethodName, Phrase) {
        match self.labels {
            _ if self.enclosed.is_some() => name(self.labelling, Form::Sandwich),
            Labels::Stretches(_) => name(self.labelling, Form::Stretches),
            Labels::Automaton(_) => name(self.labelling, Form::Automaton),
        }
    }

    /// Whether the proof leaves room for play that never ends.
    pub fn may_loop(&self) -> bool {
        matches!(&self.labels, Labels::Automaton(own) if matches!(own.ending, Ending::Forced(_)))
    }

    /// If play can loop: how far a lost position is from the end. A winner who always leaves the least gets there.
    pub fn distance(&self, position: &Position) -> Option<(usize, Int)> {
        let Labels::Automaton(automaton) = &self.labels else { return None };
        let Ending::Forced(forcing) = &automaton.ending else { return None };
        forcing.distance(&automaton.arena.phases, position)
    }

    /// Where play can loop, a win is only reached by moves that come nearer to the end. This is the
    /// winning move that comes nearest. `None` for any other proof.
    pub fn forcing_move(&mut self, position: &Position, budget: &Budget) -> Option<Move> {
        let Labels::Automaton(automaton) = &mut self.labels else { return None };
        let Ending::Forced(forcing) = &automaton.ending else { return None };
        let forcing = forcing.clone();
        let phases = Arc::clone(&automaton.arena.phases);
        let mut nearest = None;
        let mut compared = 0;
        let mut compare = |step: Step<Int>| {
            let distance = forcing.distance(&phases, &position.after_step(step));
            if nearest.as_ref().is_none_or(|(least, _)| distance < *least) {
                nearest = Some((distance, phases.rules().named(position, step, budget)));
            }
            compared += 1;
            if compared < MOST_COMPARED { Ok(()) } else { Err(Halt::Enough) }
        };
        _ = automaton.each_move(
            position,
            Outcome::Loss as u8,
            &mut Work::new(budget),
            &mut compare,
        );
        nearest.map(|(_, played)| played)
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
        Some(match self.labelling {
            Labelling::Nimbers => {
                Judgement::of_nimber(self.sum(&position.heaps)?.into()).by_values()
            }
            labelling => Judgement::from(Value::bare(labelling.outcome(self.label(position)?))),
        })
    }

    /// The least period of the nimbers of single heaps, if the proof shows that they have one.
    pub fn period(&self, work: &mut Work) -> Option<Period> {
        if self.labelling != Labelling::Nimbers {
            return None;
        }
        let some_period = match &self.labels {
            Labels::Stretches(stretches) => stretches.period()?,
            Labels::Automaton(automaton) => {
                let values = self.first_values(GUESSED_FROM, work)?;
                let guess = likeliest_period(&values)?;
                has_period(&automaton.labels[0], &values, guess, work)?.then_some(guess)?
            }
        };
        if some_period.span() > LONGEST_SPAN {
            return None;
        }
        // Two turns of any period show the least one.
        let values = self.first_values(some_period.span() + some_period.period, work)?;
        let least = endings(&values[some_period.preperiod..]).next_back()?.period;
        Some(Period::traced_back(&values, least))
    }

    fn first_values(&self, count: usize, work: &mut Work) -> Option<Vec<u8>> {
        work.hold(6 * count)?;
        (0..count).map(|heap| work.spend(2).and_then(|()| self.value(&heap.into()))).collect()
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
        if self.labelling != Labelling::Nimbers {
            return self.each_move(position, Outcome::Loss as u8, work, visit);
        }
        let sum = self.sum(&position.heaps).ok_or(Halt::Enough)?;
        // One heap may have too many moves to go through, while only another has a winning one.
        let mut ended = Ok(());
        for index in heaps {
            let heap = &position.heaps[index];
            let target = sum ^ self.value(heap).unwrap_or(0);
            let walked = self.each_move(&lone(heap), target, work, &mut |step| {
                visit(Step { picked: &[index], ..step })
            });
            match walked {
                Err(Halt::Limit(_)) if work.check().is_ok() => ended = walked,
                _ => walked?,
            }
        }
        ended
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
            Labels::Stretches(stretches) => {
                stretches.each_move(position, label, work, visit)?;
                match &self.enclosed {
                    Some(rules) => {
                        sandwich::each_move(rules, stretches, position, label, work, visit)
                    }
                    None => Ok(()),
                }
            }
            Labels::Automaton(automaton) => automaton.each_move(position, label, work, visit),
        }
    }
}

/// Whether an automaton that reads one heap has the period that its first `values` have.
fn has_period(labels: &Dfa, values: &[u8], period: Period, work: &mut Work) -> Option<bool> {
    let beyond = period.preperiod.next_multiple_of(period.period);
    let word: Vec<_> = (beyond..beyond + period.period)
        .map(|heap| values[period.fold_usize(heap)].into())
        .collect();
    let repeated = Dfa::periodic(labels.numeration, 0, &word, work)?;
    let is_late = Expr::local(0).is(Comparison::AtLeast, Expr::number(period.preperiod));
    let late = Compiler::new(labels.numeration, work).holds(&is_late)?;
    let differs = labels.zip(&repeated, |own, repeated| (own != repeated).into(), work)?;
    Some(differs.and(&late, work)?.is_empty())
}
