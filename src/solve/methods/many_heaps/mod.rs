//! Any number of heaps that are not independent, by an automaton that reads the heaps one by one.
//!
//! A position is a word: each heap is a letter, which is its size if that is small and else its remainder
//! (`rules::classes`). In `take 1; win if smallest == 0` the letters are 0, 1, even and odd, and four states
//! remember all that matters: a 0, a 1, and the parity of the total.
//!
//! - `quest` tries ever more classes. On each set, `learner` guesses the automaton from the `oracle`'s search.
//! - `model` and `edits` put the rules themselves as automata, and `induction` proves the guess against those,
//!   or finds a position that corrects it. Only these three, and `rules::classes`, are trusted.
//! - `proof` judges positions by the result, `claim` formulas, and `moves` finds the winning moves.

mod amounts;
mod cheapest;
mod claim;
mod edits;
mod induction;
mod learner;
mod model;
mod moves;
mod oracle;
mod proof;
mod quest;

pub(in crate::solve) use self::oracle::Oracle;
pub(in crate::solve) use self::proof::HeapAutomaton;
pub(in crate::solve) use self::quest::Quest;
use super::automata::MOST_HEAPS;
use crate::rules::{Context, Halt};
use crate::solve::answer::Value;
use crate::solve::finder::Sink;
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Judgement, Method, MethodName, Quote, Role, Stall};
use crate::solve::patience::Patience;
use crate::solve::query::{Query, Roots, Want, bulk};
use crate::solve::race::FIRST_ROUND;
use crate::solve::reason::Reason;
use crate::{Budget, Limit, Phrase, Position, Rules, Steps, Work, phrase};

/// The method is given up once so many turns and last moves of a start have led to no proof.
const MOST_FAILURES: usize = 2;

pub(in crate::solve) fn name() -> (MethodName, Phrase) {
    (MethodName::HeapAutomaton, phrase!("method-heap-automaton"))
}

/// A class is read ten times as fast as the digits of a large heap, so for many such rows this method is
/// worth a try even where those would do.
fn is_batch_of_large_heaps(query: &Query) -> bool {
    let heaps = &query.largest.heaps;
    matches!(query.roots, Roots::Many(_)) && heaps.len() > 1 && bulk(heaps) > 1 << 16
}

pub(in crate::solve) struct ManyHeaps {
    rules: Rules,
    proofs: Vec<HeapAutomaton>,
    quest: Option<Quest>,
    stall: Stall,
    /// The contexts from which no proof was found.
    failed: Vec<Context>,
}

impl ManyHeaps {
    pub fn method(rules: &Rules) -> Option<Box<dyn Method>> {
        // The nimbers of single heaps say more of a sum, and are found sooner.
        if rules.meaning().kind.is_sum() && !rules.meaning().misere {
            return None;
        }
        Some(Box::new(ManyHeaps {
            rules: rules.clone(),
            proofs: Vec::new(),
            quest: None,
            stall: Stall::default(),
            failed: Vec::new(),
        }))
    }

    fn proof_of(&self, position: &Position) -> Option<&HeapAutomaton> {
        self.proofs.iter().find(|proof| proof.phase_of(position).is_some())
    }

    /// Goes on towards a proof that covers `root`.
    fn cover(&mut self, root: &Position, budget: &Budget) -> Result<Attempt, Limit> {
        let start = self.rules.visible().context(&root.context);
        if self.proof_of(root).is_some() {
            return Ok(Attempt::Solved);
        }
        if self.failed.contains(&start) || self.failed.len() == MOST_FAILURES {
            return Ok(Attempt::GaveUp);
        }
        self.quest.take_if(|quest| quest.start != start);
        let quest = self.quest.get_or_insert_with(|| Quest::new(&self.rules, &start, budget));
        let ended = self.stall.attempt(budget, || {
            let mut work = Work::new(budget);
            let Some(proof) = quest.prove(&mut work) else {
                work.check()?;
                self.failed.push(start);
                return Ok(Attempt::GaveUp);
            };
            self.proofs.push(proof);
            Ok(Attempt::Solved)
        });
        if matches!(ended, Ok(Attempt::Solved | Attempt::GaveUp)) {
            self.quest = None;
        }
        ended
    }
}

impl Method for ManyHeaps {
    fn name(&self) -> (MethodName, Phrase) {
        name()
    }

    fn role(&self) -> Role {
        Role::Discovery
    }

    fn deserves_a_search(&self) -> bool {
        true
    }

    #[inline]
    fn judge(&mut self, position: &Position, _: &Budget) -> Judged {
        let outcome = self.proofs.iter().find_map(|proof| proof.outcome(position));
        Ok(outcome.map(|outcome| Judgement::from(Value::bare(outcome))))
    }

    fn quote(&mut self, query: &Query, _: &mut Known, _: &Budget) -> Result<Quote, Limit> {
        // An automaton on the digits of a few heaps proves more games, and gives lessons and strategies.
        let is_for_digits =
            query.largest.heaps.len() <= MOST_HEAPS && self.rules.keeps_heap_count();
        Ok(match query.want {
            Want::Outcome if !is_for_digits || is_batch_of_large_heaps(query) => Quote::Unknown,
            // A row that is not the largest may have more heaps.
            Want::Outcome if matches!(query.roots, Roots::Many(_)) => Quote::LongShot,
            _ => Quote::NotApplicable,
        })
    }

    fn head_start(&self, query: &Query) -> Option<Steps> {
        // A theorem for a sum is quicker still.
        if self.rules.meaning().kind.is_sum() {
            return None;
        }
        if query.largest.is_long() {
            return Some(Patience::Brief.steps());
        }
        is_batch_of_large_heaps(query).then_some(FIRST_ROUND)
    }

    fn attempt(
        &mut self,
        query: &Query,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Attempt, Limit> {
        let mut ended = self.cover(query.largest, budget)?;
        // Only the turn and the last moves of a root matter, and in a region those are all the same.
        if ended == Attempt::Solved
            && query.roots.region().is_none()
            && !self.rules.visible().only_heaps()
        {
            Halt::finish(known.each_open(query, &mut 0, budget, &mut |root, _| {
                ended = self.cover(root, budget)?;
                if ended == Attempt::Solved { Ok(()) } else { Err(Halt::Enough) }
            }))?;
        }
        Ok(ended)
    }

    fn forget(&mut self, _: &Budget) {
        self.quest = None;
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        self.proof_of(position).ok_or(Halt::Enough)?.winning_moves(position, found)
    }

    fn reason(&mut self, _: &Position, _: &Budget) -> Result<Reason, Limit> {
        Ok(Reason::Pattern)
    }
}
