//! Describes the answers of `check`, for a claim and for a strategy.

use super::{Words, say};
use crate::solve::check::{Checked, Counterexample, Subject, Values};
use crate::solve::strategy::{Failure, Flaw};
use crate::{Move, Outcome, Rules};

/// Of a long way to a fault, only so many moves are shown after its start and before the fault.
const MOVES_AT_EACH_END: usize = 6;

impl Words {
    /// The lines that `laststone check` prints: the claim, and that it holds or where it fails.
    pub(crate) fn check(&self, rules: &Rules, check: &Checked) -> Vec<String> {
        let mut claim = match &check.subject {
            Subject::Loses(loses) => say!(self, "check-claim", condition = loses.text()),
            Subject::Grundy(value) => say!(self, "check-claim-grundy", value = value.text()),
            Subject::Same(other) => say!(self, "check-claim-same", rules = other.to_string()),
            Subject::Strategy(strategy) => return self.strategy_check(rules, check, strategy),
        };
        if let Some(within) = &check.question.within {
            claim = say!(self, "check-claim-where", claim = claim, condition = within.text());
        }
        let Some(found) = &check.counterexample else {
            return match check.limit {
                _ if let Some(standing) = self.for_many_heaps(check) => vec![claim, standing],
                None if check.is_endless => vec![claim, say!(self, "check-proved")],
                None => vec![claim, say!(self, "check-holds", n = &check.checked)],
                Some(_) => vec![claim, say!(self, "check-open", n = &check.checked)],
            };
        };
        let heaps = self.heaps(found.position.heaps());
        let place = if found.is_smallest {
            say!(self, "check-fails", heaps = heaps)
        } else if check.counted.is_some() {
            say!(self, "check-fails-at", heaps = heaps)
        } else {
            say!(self, "check-fails-somewhere", heaps = heaps)
        };
        vec![claim, place, self.truth(found)]
    }

    /// How far a claim about any number of heaps is proved, where no counterexample was found.
    fn for_many_heaps(&self, check: &Checked) -> Option<String> {
        match (check.limit, check.counted.as_ref()?.proved_to) {
            (None, _) if check.is_endless => Some(say!(self, "check-many-proved")),
            (Some(_), Some(heaps)) => Some(say!(self, "check-many-open", n = heaps)),
            _ => None,
        }
    }

    /// What is so at a counterexample, beside what was claimed.
    fn truth(&self, found: &Counterexample) -> String {
        let Counterexample { position, outcome, refutation, is_over, values, other, .. } = found;
        if let Some(other) = other {
            return say!(self, "check-differs", here = outcome.word(), there = other.word());
        }
        if let Some(Values { truth, claimed }) = values {
            return match (claimed, truth) {
                (None, _) => say!(self, "check-no-value"),
                (Some(claimed), None) => say!(self, "check-not-value", claimed = claimed),
                (Some(claimed), Some(value)) => {
                    say!(self, "check-other-value", claimed = claimed, value = value)
                }
            };
        }
        let move_and_result =
            |played| (self.played(played), self.heaps(position.after(played).heaps()));
        match (outcome, refutation.as_ref().map(move_and_result)) {
            (Outcome::Win, Some((played, to))) => {
                say!(self, "check-wins", played = played, to = to)
            }
            (Outcome::Draw, Some((played, to))) => {
                say!(self, "check-draws", played = played, to = to)
            }
            (Outcome::Win, None) if *is_over => say!(self, "check-wins-over"),
            (Outcome::Draw, None) if *is_over => say!(self, "check-draws-over"),
            (Outcome::Loss, _) => say!(self, "check-loses"),
            _ => say!(self, "check-no-move"),
        }
    }

    fn strategy_check(&self, rules: &Rules, check: &Checked, strategy: &Rules) -> Vec<String> {
        let mut lines = vec![say!(self, "check-strategy", text = strategy.to_string())];
        let Some(Counterexample { position, outcome, is_smallest, failure: Some(failure), .. }) =
            &check.counterexample
        else {
            lines.push(match check.limit {
                _ if let Some(standing) = self.for_many_heaps(check) => standing,
                None if check.is_endless => say!(self, "check-strategy-proved"),
                None => say!(self, "check-strategy-holds", n = &check.checked),
                Some(_) => say!(self, "check-strategy-open", n = &check.checked),
            });
            return lines;
        };
        let Failure { fault, sequel, better } = failure.as_ref();
        let mut heaps = self.heaps(position.heaps());
        let mut notes = self.remembered(rules, position);
        if notes.is_empty() {
            notes = self.remembered(strategy, position);
        }
        heaps.extend(notes.iter().map(|note| format!(" ({})", self.say(note))));
        let which = if *is_smallest { "smallest" } else { "some" };
        lines.push(say!(
            self,
            "check-strategy-fails",
            which = which,
            heaps = heaps,
            had = outcome.word()
        ));
        let left = |played: &Move| self.heaps(position.after(played).heaps());
        lines.push(match &fault.flaw {
            Flaw::NoMove => say!(self, "check-strategy-no-move"),
            Flaw::Illegal(played) => {
                say!(self, "check-strategy-illegal", played = self.played(played))
            }
            Flaw::Mistake(played, result) => {
                say!(
                    self,
                    "check-strategy-mistake",
                    played = self.played(played),
                    left = left(played),
                    result = result.word()
                )
            }
            Flaw::Endless(_) => say!(self, "check-strategy-endless"),
        });
        lines.extend(better.iter().map(|played| {
            say!(self, "check-strategy-better", played = self.played(played), left = left(played))
        }));

        let (start, moves) = failure.line();
        if !moves.is_empty() {
            lines.push(say!(self, "check-strategy-line", start = self.heaps(start.heaps())));
        }
        let mut at = start.clone();
        for (ply, played) in moves.iter().enumerate() {
            at = at.after(played);
            if (MOVES_AT_EACH_END..moves.len().saturating_sub(sequel.len() + MOVES_AT_EACH_END))
                .contains(&ply)
            {
                lines.extend((ply == MOVES_AT_EACH_END).then(|| "• …".to_owned()));
                continue;
            }
            // The strategy makes the first move of the sequel.
            let who = if (ply + moves.len() - sequel.len()).is_multiple_of(2) {
                "strategy"
            } else {
                "opponent"
            };
            lines.push(say!(
                self,
                "check-strategy-move",
                who = who,
                played = self.played(played),
                left = self.heaps(at.heaps())
            ));
        }
        lines
    }
}
