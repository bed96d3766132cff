//! The search that all the proofs here end in: for the word with the fewest stones that leads to some state.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use rustc_hash::FxHashSet;

use crate::Work;
use crate::rules::classes::{Letter, SizeClasses};

/// The classes of a position's heaps, from the left.
pub(super) type Word = Vec<Letter>;

/// Fewer stones count before fewer heaps.
const COST_OF_A_STONE: u128 = 1 << 32;

/// An automaton that may have several states after a letter, or none.
pub(super) trait Walk {
    type State;

    fn after(&self, state: &Self::State, letter: Letter, next: &mut Vec<Self::State>);

    /// Records the state. Returns whether it can lead to anything that those before it cannot.
    fn is_new(&mut self, state: &Self::State, work: &mut Work) -> Option<bool>;

    fn is_goal(&self, state: &Self::State) -> bool;
}

/// A [`Walk`] of two closures, in which any state that differs from the earlier ones is new.
pub(super) struct Plain<S, A, G> {
    after: A,
    is_goal: G,
    seen: FxHashSet<S>,
}

impl<S, A: Fn(&S, Letter, &mut Vec<S>), G: Fn(&S) -> bool> Plain<S, A, G> {
    pub fn new(after: A, is_goal: G) -> Self {
        Plain { after, is_goal, seen: FxHashSet::default() }
    }
}

impl<S: Copy + Eq + Hash, A: Fn(&S, Letter, &mut Vec<S>), G: Fn(&S) -> bool> Walk
    for Plain<S, A, G>
{
    type State = S;

    fn after(&self, state: &S, letter: Letter, next: &mut Vec<S>) {
        (self.after)(state, letter, next);
    }

    fn is_new(&mut self, state: &S, _: &mut Work) -> Option<bool> {
        Some(self.seen.insert(*state))
    }

    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }
}

/// How a search ended, unless it was at a limit.
pub(super) enum Searched {
    Found(Word),
    /// No word at all leads to a goal.
    Exhausted,
}

/// The letters that a word may have, each with its fewest stones, by which they rise.
pub(super) struct Alphabet(pub Vec<(Letter, u64)>);

impl Alphabet {
    pub fn whole(classes: SizeClasses) -> Alphabet {
        Alphabet(classes.letters().map(|letter| (letter, letter.into())).collect())
    }

    /// Dijkstra's search. The queue has one entry for each state: its cheapest letter that is still to be read.
    pub fn cheapest_word<W: Walk>(
        &self,
        mut walk: W,
        starts: Vec<W::State>,
        work: &mut Work,
    ) -> Option<Searched> {
        /// A state, with the index of the one before it and the letter between them.
        struct Reached<S> {
            state: S,
            cost: u128,
            from: Option<(usize, Letter)>,
        }
        let entry = |reached: &[Reached<W::State>], index: usize, place: usize| {
            let (_, stones) = self.0.get(place)?;
            let cost = reached[index].cost + u128::from(*stones) * COST_OF_A_STONE + 1;
            Some(Reverse((cost, index, place)))
        };
        let mut reached = Vec::new();
        let mut queue = BinaryHeap::new();
        let (mut next, mut cost, mut from) = (starts, 0, None);
        loop {
            work.spend(4 + 2 * next.len())?;
            for state in next.drain(..) {
                if !walk.is_new(&state, work)? {
                    continue;
                }
                if walk.is_goal(&state) {
                    let back = |&(index, _): &(usize, Letter)| {
                        reached.get(index).and_then(|earlier: &Reached<_>| earlier.from)
                    };
                    let mut word: Word =
                        std::iter::successors(from, back).map(|(_, letter)| letter).collect();
                    word.reverse();
                    return Some(Searched::Found(word));
                }
                reached.push(Reached { state, cost, from });
                queue.extend(entry(&reached, reached.len() - 1, 0));
                work.hold(reached.len() * 512)?;
            }
            let Some(Reverse((lowest, index, place))) = queue.pop() else {
                return Some(Searched::Exhausted);
            };
            queue.extend(entry(&reached, index, place + 1));
            let (letter, _) = self.0[place];
            walk.after(&reached[index].state, letter, &mut next);
            (cost, from) = (lowest, Some((index, letter)));
        }
    }
}
