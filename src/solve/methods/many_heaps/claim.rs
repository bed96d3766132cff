//! Compares a formula with proved outcomes, for any number of heaps. The formula becomes an automaton too, and
//! the two read the same words.

use super::cheapest::{Alphabet, Plain, Searched};
use super::model::tallying;
use super::proof::HeapAutomaton;
use crate::rules::classes::{Letter, Resolution, SizeClasses, Tallies, Tally};
use crate::rules::{Expr, HeapRange};
use crate::solve::methods::automata::Label;
use crate::solve::queries::pattern::Tested;
use crate::solve::queries::pattern::many::ManyStarts;
use crate::{Int, Outcome, Position, Work};

/// The heaps are counted up to this many. Beyond that every count is let in, which is safe, as a proof for more
/// starts is one for these.
const MOST_COUNTED: usize = 256;
/// From this least size on, one heap more outweighs any choice of classes.
const VAST: u64 = 1 << 40;
/// What the formula's automaton says where no claim is made. Elsewhere it says 1 or 0.
const UNCLAIMED: Label = 2;

/// The states of the two automata, and the number of heaps so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Reading {
    truth: usize,
    claimed: usize,
    heaps: usize,
}

/// The classes that have one of the `sizes`.
fn alphabet(classes: SizeClasses, sizes: &HeapRange) -> Alphabet {
    let low = sizes.low.to_u64().map_or(VAST, |low| low.min(VAST));
    let stones =
        |letter| Some((letter, low + (classes.first_in(letter, sizes)? - &sizes.low).to_u64()?));
    let mut letters: Vec<_> = classes.letters().filter_map(stones).collect();
    letters.sort_by_key(|(_, stones)| *stones);
    Alphabet(letters)
}

impl HeapAutomaton {
    /// Tests that, of the `starts` that pass `within`, `claim` holds at just those with the `outcome`. A
    /// counterexample has the fewest stones. `None` if automata cannot tell.
    pub fn test(
        &self,
        starts: &ManyStarts,
        within: &Expr,
        claim: &Expr,
        outcome: Outcome,
        work: &mut Work,
    ) -> Option<Tested> {
        let ManyStarts { sizes, counts, context } = starts;
        let (coarse, truth) = self.of_starts();
        let prev = context.prev_amount()?;
        let classes = coarse.refined(Resolution::of_sizes([claim, within]))?;
        let tallies = Tallies::new(&[claim, within], classes)?;
        let label = |tally: &[Tally]| {
            let holds = |condition| tallies.truth(condition, &tally[0], prev);
            Some(if holds(within)? { holds(claim)?.into() } else { UNCLAIMED })
        };
        let claimed = tallying(&[&tallies], classes, label, work)?;

        let counted = |count: &Int| count.to_usize().filter(|&count| count <= MOST_COUNTED);
        let fewest = counted(&counts.low).unwrap_or(MOST_COUNTED);
        let most = counted(&counts.high);
        let after = |reading: &Reading, letter: Letter, next: &mut Vec<Reading>| {
            if most != Some(reading.heaps) {
                next.push(Reading {
                    truth: truth.after(reading.truth, [coarse.of_small(letter.into())]),
                    claimed: claimed.after(reading.claimed, [letter]),
                    heaps: (reading.heaps + 1).min(most.unwrap_or(fewest)),
                });
            }
        };
        let is_wrong = |reading: &Reading| {
            let falsehood = Label::from(truth.outcome(reading.truth) != outcome);
            reading.heaps >= fewest && claimed.output(reading.claimed) == falsehood
        };
        let (walk, start) = (Plain::new(after, is_wrong), vec![Reading::default()]);
        let Searched::Found(word) = alphabet(classes, sizes).cheapest_word(walk, start, work)?
        else {
            return Some(Tested::Holds);
        };
        let heaps = word
            .into_iter()
            .map(|letter| classes.first_in(letter, sizes))
            .collect::<Option<_>>()?;
        let position = Position { heaps, context: context.clone() };
        starts.has(&position).then_some(Tested::FailsAt(position))
    }
}
