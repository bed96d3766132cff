//! The positions that end within a few moves. They need no guess, and play need not end.

use super::arena::Arena;
use super::dfa::{Dfa, Label};
use crate::Work;
use crate::solve::answer::{Outcome, Value};
use crate::solve::scoring::Scoring;

/// Each position's [`Value`] if best play is short, as a label.
pub(in crate::solve) struct Classes {
    /// 0 for any other position. Else 2·plies + 1 for a loss, and 2·plies + 2 for a win.
    pub values: Dfa,
    /// The positions with a move that lets the opponent win at once.
    pub blunders: Dfa,
}

fn code(outcome: Outcome, plies: Label) -> Label {
    match outcome {
        Outcome::Loss => 2 * plies + 1,
        Outcome::Win => 2 * plies + 2,
        Outcome::Draw | Outcome::Unknown => 0,
    }
}

impl Classes {
    pub fn value(label: Label) -> Value {
        let outcome = if label % 2 == 0 { Outcome::Win } else { Outcome::Loss };
        u64::try_from(label - 1).map_or(Value::UNKNOWN, |at| Value { outcome, plies: Some(at / 2) })
    }
}

impl Arena {
    /// The classes of the first phase, as far as `most` plies.
    pub fn classes(&self, most: u64, work: &mut Work) -> Option<Classes> {
        let each = |labels: &[Dfa], test: &dyn Fn(Label) -> bool, work: &mut Work| {
            labels
                .iter()
                .map(|dfa| dfa.map(|label| test(label).into(), work))
                .collect::<Option<Vec<_>>>()
        };
        let anywhere = vec![Dfa::constant(self.numeration, 1); self.stages.len()];
        let stuck = code(
            Outcome::ALL[usize::from(Scoring::ended(self.phases.rules().last_move_verdict()))],
            0,
        );
        let mut values = Vec::new();
        let mut goes_on = Vec::new();
        for (phase, stage) in self.stages.iter().enumerate() {
            let can_move = self.before(phase, &anywhere, 1, work)?;
            let value = |ended: Label, can_move| match ended {
                0 if can_move == 1 => 0,
                0 => stuck,
                _ => code(Outcome::ALL[ended as usize - 1], 0),
            };
            values.push(stage.ended.zip(&can_move, value, work)?);
            goes_on.push(stage.ended.only(0, work)?.and(&can_move, work)?);
        }
        for plies in 1..=Label::try_from(most.max(1)).ok()? {
            let lost = each(&values, &|label| label % 2 == 1, work)?;
            let not_won = each(&values, &|label| label == 0 || label % 2 == 1, work)?;
            for (phase, values) in values.iter_mut().enumerate() {
                let wins = self.before(phase, &lost, 1, work)?;
                let holds = self.before(phase, &not_won, 1, work)?;
                let new = |wins, holds| match (wins, holds) {
                    (1, _) => code(Outcome::Win, plies),
                    (_, 0) => code(Outcome::Loss, plies),
                    _ => 0,
                };
                let new = goes_on[phase].and(&wins.zip(&holds, new, work)?, work)?;
                *values = values.zip(&new, |old, new| if old == 0 { new } else { old }, work)?;
            }
        }
        let blunders =
            goes_on[0].and(&self.before(0, &values, code(Outcome::Win, 1), work)?, work)?;
        Some(Classes { values: values.swap_remove(0), blunders })
    }
}
