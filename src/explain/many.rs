//! Puts into words a rule for any number of heaps.

use super::advice::Said;
use super::formula::Speaker;
use super::lesson::Block;
use super::pattern::Told;
use super::{Words, say};
use crate::rules::Expr;
use crate::rules::classes::{Letter, SizeClasses};
use crate::solve::pattern::Described;
use crate::solve::pattern::many::{Counted, Guess, StateTable};
use crate::{Outcome, Phrase, Position, Rules, phrase};

/// A table with more rows or columns is left to the JSON.
const MOST_STATES: usize = 40;
const MOST_CLASSES: usize = 10;

impl Described {
    /// The formula for the losing starts, in the form that reads best aloud.
    pub(super) fn spoken_loses(&self) -> Option<Expr> {
        let loses = self.loses.as_ref()?;
        Some(match &self.counted {
            Some(counted) => loses.with_extremes_counted(&counted.starts.sizes.low),
            None => loses.clone(),
        })
    }
}

impl Counted {
    /// The sentences that say for how many heaps a `rule` is proved, and what is only observed.
    pub(super) fn standing(&self, rule: &Described) -> Vec<Phrase> {
        let observed = || {
            let highest = rule.seen_to.as_ref()?;
            Some(phrase!("many-observed", heaps = highest.len(), size = highest.first()?))
        };
        match (rule.proved, &rule.loses, self.proved_to) {
            (true, None, _) if rule.theorem.is_none() => {
                let counts = if rule.is_partial { "some" } else { "any" };
                vec![phrase!("many-no-formula", counts = counts)]
            }
            (true, ..) if rule.is_partial => vec![phrase!("rule-within")],
            (true, ..) => vec![phrase!("many-proved")],
            (false, Some(_), Some(heaps)) => {
                let mut sentences = vec![phrase!("many-proved-to", n = heaps)];
                sentences.extend(observed());
                sentences.extend(rule.draws.exist().then(|| phrase!("many-draws-observed")));
                sentences
            }
            (false, Some(_), None) => {
                [phrase!("many-unproved")].into_iter().chain(observed()).collect()
            }
            (false, None, _) if rule.seen_to.is_some() => vec![phrase!("many-none-seen")],
            (false, None, _) => vec![phrase!("rule-none")],
        }
    }
}

/// The heading of a class's column: `1`, or `2, 4, …`.
fn class_heading(classes: SizeClasses, letter: Letter) -> String {
    if classes.is_exact(letter) {
        letter.to_string()
    } else {
        format!("{letter}, {}, …", usize::from(letter) + usize::from(classes.period))
    }
}

impl Words {
    /// How to find the outcome by the table, where a rule has no formula. Empty if it is too large.
    pub(crate) fn table_of_states(&self, rule: &Described) -> Vec<Block> {
        let Some(StateTable { classes, letters, transitions, outputs }) = rule.state_table() else {
            return Vec::new();
        };
        if rule.loses.is_some() || outputs.len() > MOST_STATES || letters.len() > MOST_CLASSES {
            return Vec::new();
        }
        let mut header = vec![say!(self, "many-state")];
        header.extend(letters.iter().map(|&letter| class_heading(*classes, letter)));
        header.push(say!(self, "many-at-the-end"));
        let row = |(state, (next, outcome)): (usize, (&Vec<usize>, &Outcome))| {
            let states =
                [state].into_iter().chain(next.iter().copied()).map(|state| state.to_string());
            states.chain([say!(self, "many-mover", result = outcome.word())]).collect()
        };
        let rows = transitions.iter().zip(outputs).enumerate().map(row).collect();
        vec![Block::paragraph(say!(self, "many-table")), Block::Table { header, rows }]
    }

    /// "Always move so that afterwards …", for a rule that `pattern::many::aim` has given.
    pub(crate) fn aiming_at(&self, aim: &Described) -> Option<Said> {
        let advice = phrase!("advice-leave", when = self.losing_clause(aim)?);
        let mut speaker = Speaker::new(self, &[]);
        if aim.theorem.is_none() {
            speaker.clause(&aim.spoken_loses()?);
        }
        Some(Said { advice, legend: speaker.legend() })
    }

    /// Says how to win with any number of heaps, which is to leave the `aim`.
    pub(crate) fn told_of_many(
        &self,
        rules: &Rules,
        rule: &Described,
        aim: Option<&Described>,
    ) -> Told {
        let kind = rule.kind(rules);
        let is_by_machine = rule.proved && kind.is_none();
        let strategy = aim.and_then(|aim| rules.leaving_any_count(aim.loses.as_ref()?));
        Told {
            strategy: strategy.as_ref().map(Rules::to_string),
            advice: aim.and_then(|aim| self.aiming_at(aim)).map(|said| said.sentences(self)),
            kind,
            reason: is_by_machine
                .then(|| Block::paragraph(say!(self, "argued-by-machine")))
                .into_iter()
                .collect(),
        }
    }

    /// The lines that follow an unknown outcome.
    pub(crate) fn guess(&self, start: &Position, Guess { outcome, loses }: &Guess) -> Vec<String> {
        let mover = self.player(start.turn());
        vec![
            say!(self, "many-guess", mover = mover, result = outcome.word()),
            say!(self, "rule-formula", text = loses.text(&[])),
        ]
    }
}
