//! Finds the legal moves that a typed one could mean, without listing all the moves of a huge heap.
//!
//! The typed words say what the move does to the heaps. That effect becomes an [`Aim`], and the
//! loops of each clause are solved for it. Nothing is guessed and the number of tries has no cap,
//! so a move that is not found is illegal. If the budget runs out first, the result is an error and
//! not a refusal.

use super::fit::{Fit, fit, sorted};
use super::typed::{Arrow, Intent, TypedMove};
use crate::rules::distinct::Distinct;
use crate::rules::machine::Aim;
use crate::rules::{Halt, Probes, Scratch, Step};
use crate::{Budget, Int, Limit, Listed, Move, Position, Rules};

/// How many meanings of an ambiguous move are kept, to be offered to the user.
const MOST_MEANINGS: usize = 3;

/// The exact effect of a move: which heaps go, and what comes in their place.
struct HeapChange {
    /// The heaps that go, counted from 0.
    indexes: Vec<usize>,
    /// The sizes of the heaps that come.
    parts: Vec<Int>,
}

impl HeapChange {
    /// The replacement of the whole position by `after`.
    fn of_all(heaps: &[Int], after: &[Int]) -> HeapChange {
        HeapChange { indexes: (0..heaps.len()).collect(), parts: after.to_vec() }
    }

    /// The effect of a typed move. `None` if its words may leave a heap or a part open.
    fn of(typed: &TypedMove, heaps: &[Int]) -> Option<HeapChange> {
        if let Some(Arrow::Heaps(after)) = &typed.arrow {
            return Some(HeapChange::of_all(heaps, after));
        }
        let indexes: Vec<usize> = typed.intent.heaps().iter().map(|number| number - 1).collect();
        let parts = match &typed.intent {
            Intent::Leave(after) => return Some(HeapChange::of_all(heaps, after)),
            Intent::Changes(changes) => {
                changes.iter().map(|(gain, at)| &heaps[at - 1] + gain).collect()
            }
            Intent::Share { parts, .. } => parts.to_vec(),
            Intent::Merge(_) => vec![sum(indexes.iter().map(|&at| &heaps[at]))],
            Intent::Replace { parts, .. } => parts.clone(),
            Intent::Pass => Vec::new(),
            Intent::Short { .. } | Intent::Split { .. } | Intent::Shift { .. } => return None,
        };
        Some(HeapChange { indexes, parts })
    }

    fn aim(&self, heaps: &[Int]) -> Aim {
        let before: Vec<Int> = self.indexes.iter().map(|&at| heaps[at].clone()).collect();
        Aim::exchange(&before, &self.parts)
    }

    /// The takes from several heaps that could leave these parts, each as the indexes of heaps with
    /// what they lose. One leaves each part in its own place, and the others allow any order: with the
    /// fewest heaps changed, and with the smallest amounts.
    fn takes(&self, heaps: &[Int]) -> Vec<Vec<(usize, Int)>> {
        let losses =
            self.indexes.iter().zip(&self.parts).map(|(&at, part)| (at, &heaps[at] - part));
        let mut takes = vec![losses.filter(|(_, lost)| !lost.is_zero()).collect()];
        if let Aim::Exchange { removed, added } = self.aim(heaps) {
            // If the heaps that go can be matched with smaller ones that come, then matching both
            // in rising order works too.
            let mut by_size = sorted(self.indexes.iter().map(|&at| (&heaps[at], at))).into_iter();
            let mut losses = Vec::new();
            for (old, new) in removed.iter().zip(&added) {
                if let Some((_, index)) = by_size.find(|(size, _)| *size == old) {
                    losses.push((index, old - new));
                }
            }
            takes.push(losses);
        }
        let by_size = sorted(self.indexes.iter().map(|&at| (&heaps[at], at)));
        let losses = by_size
            .into_iter()
            .zip(sorted(self.parts.iter()))
            .map(|((old, at), new)| (at, old - new));
        takes.push(losses.filter(|(_, lost)| !lost.is_zero()).collect());
        takes
    }
}

fn sum<'a>(numbers: impl IntoIterator<Item = &'a Int>) -> Int {
    numbers.into_iter().fold(Int::ZERO, |sum, number| sum + number)
}

/// Every effect that a move may have, where its words leave a heap or a part open.
fn possible_aims(intent: &Intent) -> Vec<Aim> {
    match intent {
        Intent::Short { amount, .. } => vec![
            Aim::Gains(vec![-amount]),
            Aim::Gains(vec![amount.clone()]),
            Aim::Gains(vec![-amount, -amount]),
            Aim::Gains(vec![-amount, amount.clone()]),
            Aim::Split(amount.clone()),
        ],
        Intent::Split { amount, parts, .. } => vec![Aim::exchange(&[sum(parts) + amount], parts)],
        Intent::Shift { amount, .. } => vec![Aim::Gains(vec![-amount, amount.clone()])],
        _ => Vec::new(),
    }
}

/// Sets up a walk over the rules' moves that skips most of them, but meets every one that could
/// fit.
fn where_to_look(rules: &Rules, heaps: &[Int], typed: &TypedMove) -> Scratch<Int> {
    let replacement = HeapChange::of(typed, heaps);
    let aims = match &replacement {
        Some(replacement) => vec![replacement.aim(heaps)],
        None => possible_aims(&typed.intent),
    };
    // An octal move is tried only with these sizes for a part. With both 1 and 2 among them, a take
    // that leaves its split open shows up as ambiguous, however large the heap is.
    let mut amounts = vec![Int::ONE, Int::small(2)];
    for aim in &aims {
        if let Aim::Exchange { added, .. } = aim {
            amounts.extend_from_slice(added);
        }
    }
    let mut takes = Vec::new();
    if let Intent::Short { amount, .. } = &typed.intent {
        amounts.push(amount.clone());
        if rules.syntax().takes_from_several() {
            takes.extend((0..heaps.len()).map(|index| vec![(index, amount.clone())]));
            takes.push(vec![(0, amount.clone()), (1, amount.clone())]);
        }
    }
    if let Some(replacement) = replacement
        && rules.syntax().takes_from_several()
    {
        takes.extend(replacement.takes(heaps));
    }
    let only_on = match typed.intent {
        // Either heap of a share may stay as it is, so the move may be one on the other.
        Intent::Share { .. } => None,
        _ => typed.intent.heaps().first().map(|number| number - 1),
    };
    Scratch::aiming(aims, Probes { amounts, walked: 0, takes, only_on })
}

/// Collects the legal moves that fit a typed one best.
struct Meanings<'a> {
    rules: &'a Rules,
    position: &'a Position,
    typed: &'a TypedMove,
    budget: &'a Budget,
    /// How well `moves` fit.
    best: Option<Fit>,
    /// Keeps out a move that leaves the same position as one in `moves`.
    distinct: Distinct<'a>,
    moves: Vec<Move>,
}

impl Meanings<'_> {
    /// Compares one legal move with the typed one. An exact fit ends the walk.
    fn consider(&mut self, step: Step<Int>) -> Result<(), Halt> {
        if let Some(Arrow::Heaps(after)) = &self.typed.arrow
            && self.position.after_step(step).heaps() != after
        {
            return Ok(());
        }
        if self.typed.score.as_ref().is_some_and(|score| score != step.points()) {
            return Ok(());
        }
        let legal = self.rules.named(self.position, step, self.budget);
        let found = fit(&self.typed.intent, &legal, self.position, self.rules.keeps_places());
        let found = match self.typed.once {
            // The user named a `once:` clause, so the move must spend that one.
            Some(number) => {
                let spent_index = step.trace.spends.checked_ilog2();
                if number > 0 && spent_index == Some(number - 1) { found } else { None }
            }
            // A move that spends a clause unasked is the last resort.
            None if legal.once.is_some() && found.is_some() => Some(Fit::Loose),
            // Other moves have the same words, so these do not say which is meant.
            None if legal.printed_score().is_some() && self.typed.score.is_none() => {
                found.min(Some(Fit::Close))
            }
            None => found,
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

/// The different legal moves that `typed` could mean, or the first few of them. Every heap that it
/// names must exist.
pub(super) fn meanings(
    rules: &Rules,
    position: &Position,
    typed: &TypedMove,
    budget: &Budget,
) -> Result<Listed<Move>, Limit> {
    let distinct = Distinct::positions(rules, position);
    let mut found =
        Meanings { rules, position, typed, budget, best: None, distinct, moves: Vec::new() };
    let scratch = where_to_look(rules, position.heaps(), typed);
    Halt::finish(rules.walk(position, scratch, budget, |step| found.consider(step)))?;
    Ok(Listed::at_most(found.moves, MOST_MEANINGS))
}
