//! One step of backward induction, for all positions at once.
//!
//! Play ends, so the guessed outcomes are the true ones if they obey the rules everywhere: a finished game
//! has the outcome of its end, no *possible* move does better than the guess, and some *sure* move does as
//! well. Each of the three fails on a regular set of words, and a search shows that set to be empty.

use rustc_hash::FxHashMap;

use super::cheapest::{Alphabet, Plain, Searched, Walk, Word};
use super::edits::{Edits, Run, Runs};
use super::model::{Model, Moves, Situation};
use crate::rules::classes::Letter;
use crate::solve::methods::automata::Dfa;
use crate::{Outcome, Work};

pub(super) enum Induced {
    Proved,
    /// The guess for a position of these fine classes does not follow from those for its options.
    Open {
        phase: usize,
        word: Word,
    },
}

/// The guesses in one phase.
#[derive(Clone, Copy)]
struct Check<'a> {
    model: &'a Model,
    outcomes: &'a [Dfa],
    phase: usize,
}

/// The states of the two automata that read the position itself.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Place {
    guess: usize,
    situation: usize,
}

/// Tests the guessed `outcomes`, which are an automaton for each phase. `None` at a limit.
pub(super) fn induce(model: &Model, outcomes: &[Dfa], work: &mut Work) -> Option<Induced> {
    for phase in 0..model.phases.len() {
        let check = Check { model, outcomes, phase };
        let mut searched = check.wrong_end(work)?;
        for (index, moves) in model.phases[phase].moves.iter().enumerate() {
            if matches!(searched, Searched::Exhausted) {
                searched = check.better_move(index, moves, work)?;
            }
            if matches!(searched, Searched::Exhausted) {
                searched = check.missing_move(index, moves, work)?;
            }
        }
        if let Searched::Found(word) = searched {
            return Some(Induced::Open { phase, word });
        }
    }
    Some(Induced::Proved)
}

impl<'a> Check<'a> {
    fn runs(self, edits: &'a Edits) -> Runs<'a> {
        Runs { edits, outcomes: self.outcomes, coarse: self.model.coarse }
    }

    fn after(self, place: Place, letter: Letter) -> Place {
        let coarse = self.model.coarse.of_small(letter.into());
        Place {
            guess: self.outcomes[self.phase].after(place.guess, [coarse]),
            situation: self.model.phases[self.phase].after(place.situation, [letter]),
        }
    }

    fn at(self, place: Place) -> (Situation, Outcome) {
        let situation = self.model.phases[self.phase].situation(place.situation);
        (situation, self.outcomes[self.phase].outcome(place.guess))
    }

    /// A finished game with the wrong outcome.
    fn wrong_end(self, work: &mut Work) -> Option<Searched> {
        let walk = Plain::new(
            |place: &Place, letter, next: &mut Vec<_>| next.push(self.after(*place, letter)),
            |place: &Place| matches!(self.at(*place), (Situation::Over(truth), guess) if truth != guess),
        );
        Alphabet::whole(self.model.fine).cheapest_word(walk, vec![Place::default()], work)
    }

    /// A position with a possible move that does better than the guess. One move is followed at a time.
    fn better_move(self, index: usize, moves: &Moves, work: &mut Work) -> Option<Searched> {
        let runs = self.runs(&moves.possible);
        let after = |&(place, run): &(Place, Run), letter, next: &mut Vec<_>| {
            let place = self.after(place, letter);
            next.extend(runs.after(run, letter).map(|run| (place, run)));
        };
        let does_better = |&(place, run): &(Place, Run)| {
            let (situation, guess) = self.at(place);
            situation == Situation::InPlay(index)
                && matches!(
                    (guess, runs.leaves(run)),
                    (Outcome::Loss | Outcome::Draw, Some(Outcome::Loss))
                        | (Outcome::Loss, Some(Outcome::Draw))
                )
        };
        let starts = runs.starts().map(|run| (Place::default(), run)).collect();
        Alphabet::whole(self.model.fine).cheapest_word(Plain::new(after, does_better), starts, work)
    }

    /// A position in which no sure move does as well as the guess. All the moves are followed together.
    fn missing_move(self, index: usize, moves: &'a Moves, work: &mut Work) -> Option<Searched> {
        let (sure, possible) = (self.runs(&moves.sure), self.runs(&moves.possible));
        let mut runs: Vec<Run> = sure.starts().collect();
        runs.sort_unstable();
        runs.dedup();
        // Where being stuck wins, a guessed win needs a move only if some move is possible.
        let stuck_wins = self.model.stuck == Outcome::Win;
        let others = possible.starts().filter(|_| stuck_wins).map(Some).chain([None]);
        let start = |other| Subset { place: Place::default(), sure: runs.clone(), other };
        let starts = others.map(start).collect();
        let walk = Missing { check: self, index, sure, possible, least: FxHashMap::default() };
        Alphabet::whole(self.model.fine).cheapest_word(walk, starts, work)
    }
}

/// A state of the subset construction.
struct Subset {
    place: Place,
    /// Sorted.
    sure: Vec<Run>,
    /// One possible move, which shows that the player need not be stuck.
    other: Option<Run>,
}

struct Missing<'a> {
    check: Check<'a>,
    index: usize,
    sure: Runs<'a>,
    possible: Runs<'a>,
    /// The sets so far. One with more moves than an earlier one cannot lack a move where that does not, so
    /// only an antichain is kept, and not the exponentially many unions of its members.
    least: FxHashMap<(Place, Option<Run>), Vec<Vec<Run>>>,
}

impl Walk for Missing<'_> {
    type State = Subset;

    fn after(&self, state: &Subset, letter: Letter, next: &mut Vec<Subset>) {
        let place = self.check.after(state.place, letter);
        let mut sure: Vec<Run> =
            state.sure.iter().flat_map(|&run| self.sure.after(run, letter)).collect();
        sure.sort_unstable();
        sure.dedup();
        let Some(other) = state.other else {
            return next.push(Subset { place, sure, other: None });
        };
        let others = self.possible.after(other, letter).map(|run| Some(run.forgetful()));
        next.extend(others.map(|other| Subset { place, sure: sure.clone(), other }));
    }

    fn is_new(&mut self, state: &Subset, work: &mut Work) -> Option<bool> {
        let earlier = self.least.entry((state.place, state.other)).or_default();
        work.spend(2 * state.sure.len() + earlier.len())?;
        let is_within =
            |set: &Vec<Run>| set.iter().all(|run| state.sure.binary_search(run).is_ok());
        let is_new = !earlier.iter().any(is_within);
        if is_new {
            earlier.push(state.sure.clone());
        }
        Some(is_new)
    }

    fn is_goal(&self, state: &Subset) -> bool {
        let (situation, guess) = self.check.at(state.place);
        let can_leave =
            |outcome| state.sure.iter().any(|&run| self.sure.leaves(run) == Some(outcome));
        if situation != Situation::InPlay(self.index) || can_leave(guess.flipped()) {
            return false;
        }
        match guess {
            _ if guess != self.check.model.stuck => true,
            Outcome::Win => state.other.is_some_and(|run| self.possible.leaves(run).is_some()),
            // If there are moves after all, `better_move` has shown that they lose.
            _ => false,
        }
    }
}
