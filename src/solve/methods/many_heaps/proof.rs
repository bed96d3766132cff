//! The outcomes of any number of heaps, and what follows from them.

use super::cheapest::{Alphabet, Plain, Searched};
use super::model::{Model, tallying};
use crate::rules::classes::{Resolution, SizeClasses, Tallies, Tally};
use crate::rules::{Expr, HeapRange};
use crate::solve::methods::automata::Dfa;
use crate::{Int, Outcome, Position, Rules, Work};

/// A search for a counterexample counts the heaps up to this many.
const MOST_COUNTED: usize = 256;

/// Outside this module, the outcomes are proved.
pub(in crate::solve) struct HeapAutomaton {
    pub(super) rules: Rules,
    pub(super) model: Model,
    /// For each phase. They read coarse classes.
    pub(super) outcomes: Vec<Dfa>,
}

impl HeapAutomaton {
    pub(super) fn new(rules: &Rules, model: Model, outcomes: Vec<Dfa>) -> HeapAutomaton {
        HeapAutomaton { rules: rules.clone(), model, outcomes }
    }

    pub(super) fn phase_of(&self, position: &Position) -> Option<usize> {
        let context = self.rules.visible().context(&position.context);
        self.model.phases.iter().position(|phase| phase.context == context)
    }

    /// `None` if play from the start cannot lead to the position's turn and last moves.
    #[inline]
    pub fn outcome(&self, position: &Position) -> Option<Outcome> {
        let outcomes = &self.outcomes[self.phase_of(position)?];
        let letters = position.heaps.iter().map(|heap| self.model.coarse.of(heap));
        Some(outcomes.outcome(outcomes.after(0, letters)))
    }

    /// The classes, and the automaton that reads those of a start.
    pub fn of_starts(&self) -> (SizeClasses, &Dfa) {
        (self.model.coarse, &self.outcomes[0])
    }

    /// Looks for the start with the fewest stones that passes `within`, and at which `claim` is wrong about
    /// whether it has the `outcome`. A start has heaps of the `sizes`, and one of the `counts` of them.
    /// The inner `None` proves that there is no such start, and the outer one says that this cannot tell.
    pub fn counterexample(
        &self,
        (sizes, counts): (&HeapRange, &HeapRange),
        within: &Expr,
        (claim, outcome): (&Expr, Outcome),
        work: &mut Work,
    ) -> Option<Option<Position>> {
        let (coarse, truth) = self.of_starts();
        let context = &self.model.phases[0].context;
        let prev = context.prev_amount()?;
        let classes = coarse.refined(Resolution::of_sizes([claim, within]))?;
        let tallies = Tallies::new(&[claim, within], classes)?;
        let said = |tally: &[Tally]| {
            let holds = |condition| tallies.truth(condition, &tally[0], prev);
            Some(if holds(within)? { holds(claim)?.into() } else { 2 })
        };
        let said = tallying(&[&tallies], classes, said, work)?;

        let size = |letter| classes.first_in(letter, sizes);
        let stones = |letter| Some((letter, size(letter)?.to_u64().unwrap_or(u64::MAX)));
        let mut letters: Vec<_> = classes.letters().filter_map(stones).collect();
        letters.sort_by_key(|(_, stones)| *stones);
        // Beyond the cap, every count is let in. That is safe, as a proof for more starts is one for these.
        let capped = |count: &Int| count.to_usize().filter(|&count| count <= MOST_COUNTED);
        let fewest = capped(&counts.low).unwrap_or(MOST_COUNTED);
        let most = capped(&counts.high);
        let after = |&(true_state, said_state, count): &(usize, usize, usize),
                     letter: u8,
                     next: &mut Vec<_>| {
            if most != Some(count) {
                let true_state = truth.after(true_state, [coarse.of_small(letter.into())]);
                let count = (count + 1).min(most.unwrap_or(fewest));
                next.push((true_state, said.after(said_state, [letter]), count));
            }
        };
        let is_wrong = |&(true_state, said_state, count): &(usize, usize, usize)| {
            let denial = i32::from(truth.outcome(true_state) != outcome);
            count >= fewest && said.output(said_state) == denial
        };
        let walk = Plain::new(after, is_wrong);
        let Searched::Found(word) = Alphabet(letters).cheapest_word(walk, vec![(0, 0, 0)], work)?
        else {
            return Some(None);
        };
        let heaps: Vec<Int> = word.into_iter().map(size).collect::<Option<_>>()?;
        counts.has(&heaps.len().into()).then(|| Some(Position { heaps, context: context.clone() }))
    }
}
