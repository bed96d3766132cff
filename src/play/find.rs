//! The legal moves that fit a typed one, found without listing a huge heap's moves.
//!
//! The words say what the move does to the heaps, and the rules are solved for that. Nothing is
//! guessed and no count of tries is capped, so a move that is not found is illegal. A search that
//! meets a limit of the budget is an error.

use super::fit::{Fit, fit, sorted};
use super::typed::{Arrow, Asked, Wish};
use crate::rules::distinct::Distinct;
use crate::rules::machine::Aim;
use crate::rules::{Halt, Probes, Scratch, Step};
use crate::{Budget, Int, Limit, Listed, Move, Position, Rules};

/// How many meanings of an ambiguous move are kept.
const MOST_MEANINGS: usize = 3;

/// The heaps that a move replaces, by their indexes, and what it leaves in their place.
struct Replacement {
    places: Vec<usize>,
    parts: Vec<Int>,
}

impl Replacement {
    fn of_all(heaps: &[Int], after: &[Int]) -> Replacement {
        Replacement { places: (0..heaps.len()).collect(), parts: after.to_vec() }
    }

    /// `None` if the words leave a heap or a part open.
    fn of(asked: &Asked, heaps: &[Int]) -> Option<Replacement> {
        if let Some(Arrow::Heaps(after)) = &asked.arrow {
            return Some(Replacement::of_all(heaps, after));
        }
        let places: Vec<usize> = asked.wish.heaps().iter().map(|number| number - 1).collect();
        let parts = match &asked.wish {
            Wish::Leave(after) => return Some(Replacement::of_all(heaps, after)),
            Wish::Changes(changes) => {
                changes.iter().map(|(gain, at)| &heaps[at - 1] + gain).collect()
            }
            Wish::Share { parts, .. } => parts.to_vec(),
            Wish::Merge(_) => vec![sum(places.iter().map(|&at| &heaps[at]))],
            Wish::Replace { parts, .. } => parts.clone(),
            Wish::Pass => Vec::new(),
            Wish::Short { .. } | Wish::Split { .. } | Wish::Shift { .. } => return None,
        };
        Some(Replacement { places, parts })
    }

    fn aim(&self, heaps: &[Int]) -> Aim {
        let before: Vec<Int> = self.places.iter().map(|&at| heaps[at].clone()).collect();
        Aim::exchange(&before, &self.parts)
    }

    /// The moves of Moore's Nim that leave these parts: each in its own place, or in any order.
    fn takes(&self, heaps: &[Int]) -> Vec<Vec<(usize, Int)>> {
        let losses = self.places.iter().zip(&self.parts).map(|(&at, part)| (at, &heaps[at] - part));
        let mut takes = vec![losses.filter(|(_, lost)| !lost.is_zero()).collect()];
        if let Aim::Exchange { removed, added } = self.aim(heaps) {
            // If each heap that goes can shrink to one that comes, the smallest can to the smallest.
            let mut by_size = sorted(self.places.iter().map(|&at| (&heaps[at], at))).into_iter();
            let shrinks = removed.iter().zip(&added).filter_map(|(old, new)| {
                by_size.find(|(size, _)| *size == old).map(|(_, at)| (at, old - new))
            });
            takes.push(shrinks.collect());
        }
        takes
    }
}

fn sum<'a>(numbers: impl IntoIterator<Item = &'a Int>) -> Int {
    numbers.into_iter().fold(Int::ZERO, |sum, number| sum + number)
}

/// What the move may do to the heaps, for words that leave a heap or a part open.
fn open_aims(wish: &Wish) -> Vec<Aim> {
    match wish {
        Wish::Short { amount, .. } => vec![
            Aim::Gains(vec![-amount]),
            Aim::Gains(vec![amount.clone()]),
            Aim::Gains(vec![-amount, -amount]),
            Aim::Gains(vec![-amount, amount.clone()]),
            Aim::Split(amount.clone()),
        ],
        Wish::Split { amount, parts, .. } => vec![Aim::exchange(&[sum(parts) + amount], parts)],
        Wish::Shift { amount, .. } => vec![Aim::Gains(vec![-amount, amount.clone()])],
        _ => Vec::new(),
    }
}

/// Where a walk must look to meet every move that can fit.
fn where_to_look(rules: &Rules, heaps: &[Int], asked: &Asked) -> Scratch<Int> {
    let replacement = Replacement::of(asked, heaps);
    let aims = match &replacement {
        Some(replacement) => vec![replacement.aim(heaps)],
        None => open_aims(&asked.wish),
    };
    // An octal take that leaves its split open must show as ambiguous, however long the heap.
    let mut amounts = vec![Int::ONE, Int::small(2)];
    for aim in &aims {
        if let Aim::Exchange { added, .. } = aim {
            amounts.extend_from_slice(added);
        }
    }
    let mut takes = Vec::new();
    if let Wish::Short { amount, .. } = &asked.wish {
        amounts.push(amount.clone());
        if rules.syntax().has_moore() {
            takes.extend((0..heaps.len()).map(|index| vec![(index, amount.clone())]));
            takes.push(vec![(0, amount.clone()), (1, amount.clone())]);
        }
    }
    if let Some(replacement) = replacement.filter(|_| rules.syntax().has_moore()) {
        takes.extend(replacement.takes(heaps));
    }
    let only_on = match asked.wish {
        // Either of its two heaps may stay as it is.
        Wish::Share { .. } => None,
        _ => asked.wish.heaps().first().map(|number| number - 1),
    };
    Scratch::aiming(aims, Probes { amounts, walked: 0, takes, only_on })
}

/// The best fits so far, no two of which leave the same position.
struct Meanings<'a> {
    rules: &'a Rules,
    position: &'a Position,
    asked: &'a Asked,
    budget: &'a Budget,
    best: Option<Fit>,
    distinct: Distinct<'a>,
    moves: Vec<Move>,
}

impl Meanings<'_> {
    fn consider(&mut self, step: Step<Int>) -> Result<(), Halt> {
        if let Some(Arrow::Heaps(after)) = &self.asked.arrow
            && self.position.after_step(step).heaps() != after
        {
            return Ok(());
        }
        let legal = self.rules.named(self.position, step, self.budget);
        let found = fit(&self.asked.wish, &legal, self.position, self.rules.keeps_places());
        let found = match (self.asked.once, legal.once) {
            (Some(number), _) => found.filter(|_| {
                step.trace.spends.checked_ilog2() == number.checked_sub(1) && number > 0
            }),
            (None, Some(_)) => found.map(|_| Fit::Loose),
            (None, None) => found,
        };
        if found > self.best {
            self.best = found;
            self.distinct = Distinct::positions(self.rules, self.position);
            self.moves.clear();
        }
        let has_room = self.moves.len() <= MOST_MEANINGS;
        if found.is_some() && found == self.best && has_room && self.distinct.is_new(step) {
            self.moves.push(legal);
        }
        if found == Some(Fit::Exact) { Err(Halt::Enough) } else { Ok(()) }
    }
}

/// The different moves that `asked` could mean, or the first few. The heaps that it names must exist.
pub(super) fn meanings(
    rules: &Rules,
    position: &Position,
    asked: &Asked,
    budget: &Budget,
) -> Result<Listed<Move>, Limit> {
    let distinct = Distinct::positions(rules, position);
    let mut found =
        Meanings { rules, position, asked, budget, best: None, distinct, moves: Vec::new() };
    let scratch = where_to_look(rules, position.heaps(), asked);
    Halt::finish(rules.walk(position, scratch, budget, |step| found.consider(step)))?;
    Ok(Listed::at_most(found.moves, MOST_MEANINGS))
}
