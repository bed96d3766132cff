//! Looks for classes on which the outcomes depend, and on those guesses and proves in turn.

use log::debug;

use super::cheapest::Word;
use super::induction::{Induced, induce};
use super::learner::Learner;
use super::model::Model;
use super::oracle::{Oracle, least_position};
use super::proof::HeapAutomaton;
use crate::rules::classes::{Letter, SizeClasses};
use crate::rules::{Context, Halt};
use crate::solve::methods::automata::Dfa;
use crate::{Budget, Int, Outcome, Position, Rules, Work};

/// The most coarse classes.
const MOST_CLASSES: Letter = 32;
/// The search ends when so many sets of classes have fitted the small positions, and still given no proof.
const MOST_FAILURES: usize = 8;
/// Where the induction fails, so many of the position's options are compared with the guess.
const MOST_SUSPECTS: usize = 1 << 12;
/// Classes are first tried on a large heap beside up to two that are smaller than this.
const SMALL_BESIDE: Letter = 4;

/// The search for a proof, which can go on after a limit.
pub(in crate::solve) struct Quest {
    rules: Rules,
    pub start: Context,
    pub oracle: Oracle,
    /// The classes that are still to be tried, the next last. `None` before the rules have been looked at.
    untried: Option<Vec<SizeClasses>>,
    /// Positions that have shown some classes to be too coarse.
    exceptions: Vec<Position>,
    failures: usize,
}

/// Why some classes gave no proof.
enum Setback {
    /// The outcome of this position is not that of the least one with the same classes.
    Exception(Position),
    /// No guess is wrong where the induction fails, so the moves are not known well enough.
    Vague,
}

impl Quest {
    pub fn new(rules: &Rules, start: &Context, budget: &Budget) -> Quest {
        Quest {
            rules: rules.clone(),
            start: rules.visible().context(start),
            oracle: Oracle::new(rules, budget),
            untried: None,
            exceptions: Vec::new(),
            failures: 0,
        }
    }

    /// `None` at a limit, which `work` then knows, or if there is nothing left to try.
    pub fn prove(&mut self, work: &mut Work) -> Option<HeapAutomaton> {
        if self.untried.is_none() {
            // Most rules that do not suit the method show it here, before any position is solved.
            Model::new(&self.rules, &self.start, SizeClasses::COARSEST, work)?;
            let with = |count| {
                (1..count)
                    .rev()
                    .map(move |period| SizeClasses { threshold: count - period, period })
            };
            self.untried = Some((2..=MOST_CLASSES).rev().flat_map(with).collect());
        }
        while self.failures < MOST_FAILURES {
            let classes = *self.untried.as_ref()?.last()?;
            if self.seem_to_fit(classes, work)? {
                debug!(
                    "heap-automaton: sizes from {} on seem to repeat with period {}",
                    classes.threshold, classes.period
                );
                match self.learn(classes, work)? {
                    Ok(proved) => return Some(proved),
                    Err(Setback::Exception(position)) => self.exceptions.push(position),
                    Err(Setback::Vague) => {}
                }
                self.failures += 1;
            }
            self.untried.as_mut()?.pop();
        }
        None
    }

    /// Whether the position has the outcome of the least one with the same classes.
    fn fits(&mut self, classes: SizeClasses, position: &Position, work: &mut Work) -> Option<bool> {
        let word: Word = position.heaps.iter().map(|heap| classes.of(heap)).collect();
        let least = least_position(&word, &position.context);
        Some(self.oracle.outcome(&least, work)? == self.oracle.outcome(position, work)?)
    }

    fn seem_to_fit(&mut self, classes: SizeClasses, work: &mut Work) -> Option<bool> {
        let larger = classes.count()..classes.count() + classes.period;
        let small = || 0..SMALL_BESIDE.min(classes.count());
        let alone = larger.clone().map(|large| vec![large]);
        let pairs = larger.clone().flat_map(|large| {
            let others = small().chain([large - classes.period]);
            others.flat_map(move |other| [vec![large, other], vec![other, large]])
        });
        let triples = small().flat_map(|a| small().map(move |b| vec![a, classes.count(), b]));
        let start = self.start.clone();
        let samples = alone.chain(pairs).chain(triples).map(|heaps| least_position(&heaps, &start));
        for position in self.exceptions.clone().into_iter().chain(samples) {
            if !self.fits(classes, &position, work)? {
                return Some(false);
            }
        }
        Some(true)
    }

    fn learn(
        &mut self,
        classes: SizeClasses,
        work: &mut Work,
    ) -> Option<Result<HeapAutomaton, Setback>> {
        let model = Model::new(&self.rules, &self.start, classes, work)?;
        let mut learners: Vec<_> = model.phases.iter().map(|_| Learner::new(classes)).collect();
        let mut outcomes: Vec<Dfa> = Vec::new();
        for (learner, phase) in learners.iter_mut().zip(&model.phases) {
            outcomes.push(learner.guess(&mut self.teacher(&phase.context), work)?);
        }
        let mut guessed = HeapAutomaton::new(&self.rules, model, outcomes);
        while let Induced::Open { phase, word } = induce(&guessed.model, &guessed.outcomes, work)? {
            let Some(wrong) = self.wrong_guess(&guessed, phase, &word, work)? else {
                return Some(Err(Setback::Vague));
            };
            if !self.fits(classes, &wrong, work)? {
                return Some(Err(Setback::Exception(wrong)));
            }
            let phase = guessed.phase_of(&wrong)?;
            let word: Word = wrong.heaps.iter().map(|heap| classes.of(heap)).collect();
            let teacher = &mut self.teacher(&wrong.context);
            learners[phase].correct(&word, teacher, work)?;
            guessed.outcomes[phase] = learners[phase].guess(teacher, work)?;
        }
        Some(Ok(guessed))
    }

    fn teacher(
        &mut self,
        context: &Context,
    ) -> impl FnMut(&[Letter], &mut Work) -> Option<Outcome> {
        |word, work| self.oracle.outcome(&least_position(word, context), work)
    }

    /// A position whose outcome is not the guessed one: one with the fine classes of `word`, or an option of it.
    fn wrong_guess(
        &mut self,
        guessed: &HeapAutomaton,
        phase: usize,
        word: &[Letter],
        work: &mut Work,
    ) -> Option<Option<Position>> {
        let fine = guessed.model.fine;
        let least = least_position(word, &guessed.model.phases[phase].context);
        let raised = |&letter: &Letter| {
            Int::from(letter) + if fine.is_exact(letter) { 0 } else { i64::from(fine.period) }
        };
        let larger = Position { heaps: word.iter().map(raised).collect(), ..least.clone() };
        for position in [least, larger] {
            let mut suspects = vec![position.clone()];
            let listed = self.rules.each_step(&position, work.meter.budget(), |step| {
                suspects.push(position.after_step(step));
                if suspects.len() < MOST_SUSPECTS { Ok(()) } else { Err(Halt::Enough) }
            });
            listed.ok()?;
            for suspect in suspects {
                if Some(self.oracle.outcome(&suspect, work)?) != guessed.outcome(&suspect) {
                    return Some(Some(suspect));
                }
            }
        }
        Some(None)
    }
}
