//! The positions whose remoteness is small, by backward induction on whole sets.
//!
//! Round r finds the positions that end after r plies of best play. That needs no guess, and play
//! from the other positions need not end.

use super::arena::Arena;
use super::dfa::{Dfa, Label};
use super::graph::Graph;
use crate::Work;
use crate::solve::answer::{Outcome, Value};

/// The outcome and remoteness of each position from which best play is short.
pub(in crate::solve) struct Classes {
    /// The label is 2·plies + 1 for a loss, 2·plies + 2 for a win, and 0 for any other position.
    pub values: Dfa,
    /// The positions with a move that lets the opponent win at once.
    pub blunders: Dfa,
}

/// The label in [`Classes::values`].
fn code(outcome: Outcome, plies: Label) -> Label {
    match outcome {
        Outcome::Loss => 2 * plies + 1,
        Outcome::Win => 2 * plies + 2,
        Outcome::Draw | Outcome::Unknown => 0,
    }
}

impl Classes {
    /// The value that a label of [`Self::values`] stands for.
    pub fn value(label: Label) -> Value {
        if label <= 0 {
            return Value::UNKNOWN;
        }
        let outcome = if label % 2 == 0 { Outcome::Win } else { Outcome::Loss };
        Value { outcome, plies: Some((label - 1) as u64 / 2) }
    }
}

/// For each phase, the set of the positions whose label passes `test`.
fn sets_where(labels: &[Dfa], test: impl Fn(Label) -> bool, work: &mut Work) -> Option<Vec<Dfa>> {
    labels.iter().map(|dfa| dfa.map(|label| test(label).into(), work)).collect()
}

impl Arena {
    /// The classes of the first phase, as far as `most` plies.
    pub fn classes(&self, most: u64, work: &mut Work) -> Option<Classes> {
        let mut values = self.short_values(most, work)?;
        let can_blunder = self.before(0, &values, code(Outcome::Win, 1), work)?;
        let blunders = self.finished(0, work)?.only(0, work)?.and(&can_blunder, work)?;
        Some(Classes { values: values.swap_remove(0), blunders })
    }

    /// The outcomes of each phase, if all play that lasts for more than `most` plies is drawn.
    pub(super) fn outcomes_within(&self, most: u64, work: &mut Work) -> Option<Vec<Dfa>> {
        let outcome = |label| match Classes::value(label).outcome {
            Outcome::Unknown => Outcome::Draw as Label,
            decided => decided as Label,
        };
        self.short_values(most, work)?.iter().map(|values| values.map(outcome, work)).collect()
    }

    /// [`Classes::values`] for each phase.
    fn short_values(&self, most: u64, work: &mut Work) -> Option<Vec<Dfa>> {
        let mut values = Vec::new();
        let mut goes_on = Vec::new();
        for phase in 0..self.stages.len() {
            let finished = self.finished(phase, work)?;
            let value = |finished: Label| match finished {
                0 => 0,
                _ => code(Outcome::ALL[finished as usize - 1], 0),
            };
            values.push(finished.map(value, work)?);
            goes_on.push(finished.only(0, work)?);
        }
        for plies in 1..=Label::try_from(most.max(1)).ok()? {
            let lost = sets_where(&values, |label| label % 2 == 1, work)?;
            let not_won = sets_where(&values, |label| label == 0 || label % 2 == 1, work)?;
            let mut has_grown = false;
            for (phase, values) in values.iter_mut().enumerate() {
                let can_win = self.before(phase, &lost, 1, work)?;
                let can_avoid_loss = self.before(phase, &not_won, 1, work)?;
                let new = |can_win, can_avoid_loss| match (can_win, can_avoid_loss) {
                    (1, _) => code(Outcome::Win, plies),
                    (_, 0) => code(Outcome::Loss, plies),
                    _ => 0,
                };
                let new = goes_on[phase].and(&can_win.zip(&can_avoid_loss, new, work)?, work)?;
                *values = values.zip(&new, |old, new| if old == 0 { new } else { old }, work)?;
                has_grown |= values.labels.iter().any(|&label| label > 2 * plies);
            }
            if !has_grown {
                break;
            }
        }
        Some(values)
    }
}
