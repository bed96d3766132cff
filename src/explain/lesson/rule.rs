//! A game's own rule, found and proved for every size, with the reason that it works.

use super::Motto;
use super::page::{Block, Topic};
use super::teacher::Teacher;
use crate::rules::HeapRange;
use crate::solve::pattern::Described;
use crate::solve::reason::Reason;
use crate::solve::table::Starts;
use crate::{Int, Outcome, phrase};

/// The seconds that a lesson spends on finding the rule, and those if it has nothing else to tell.
const RULE_SECONDS: f64 = 0.1;
const ONLY_RULE_SECONDS: f64 = 1.0;
/// A longer list of stretches would bury the lesson.
const MOST_STRETCHES: usize = 16;

impl Teacher<'_> {
    /// The proved rule for all starts with as many heaps as this one, if it can be said.
    pub(super) fn find_rule(&mut self, reason: &Reason) -> Option<Described> {
        let ranges = vec![HeapRange::open(Int::ZERO); self.start.heaps().len()];
        let starts = Starts { context: self.start.context.clone(), ..Starts::new(ranges) };
        let seconds =
            if matches!(reason, Reason::Pattern) { ONLY_RULE_SECONDS } else { RULE_SECONDS };
        let rule = self.solver.proved_rule(&starts, seconds)?;
        let is_short =
            rule.stretches().map_or(rule.loses.is_some(), |(_, runs)| runs.len() <= MOST_STRETCHES);
        is_short.then_some(rule)
    }

    pub(super) fn rule(&mut self, rule: &Described) -> Option<Motto> {
        self.open(Topic::Pattern, phrase!("lesson-pattern-heading"));
        let (statement, list) = self.words.statement(rule);
        let remarks = self.words.remarks(rule).join(" ");
        if list.is_empty() {
            self.add(Block::paragraph(format!("{statement} {remarks}").trim_end().to_owned()));
        } else {
            self.add(Block::paragraph(statement));
            self.add(Block::List { items: list });
            if !remarks.is_empty() {
                self.add(Block::paragraph(remarks));
            }
        }
        // Where the rules see more than the heaps, the rule is about starts, and a move leaves none.
        if !self.solver.rules().visible().only_heaps() {
            self.tell([phrase!("lesson-rule-starts"), self.here()]);
            return None;
        }
        let is_plain =
            rule.loses.as_ref().is_none_or(|formula| Described::verdict(formula).is_none());
        if is_plain {
            let restore = if rule.draws.is_some() {
                phrase!("lesson-rule-restore-won")
            } else {
                phrase!("lesson-rule-restore")
            };
            self.tell([phrase!("lesson-rule-why"), restore, phrase!("lesson-rule-ends")]);
        }
        let mut sentences = vec![self.here()];
        if let Some(first) = self.solution.winning_moves.first() {
            let (played, left) = (self.quoted(first), self.heaps(&self.start.after(first)));
            sentences.push(phrase!("lesson-rule-move", played = played, left = left));
        }
        self.tell(sentences);
        (is_plain && self.solution.outcome != Outcome::Draw).then(|| {
            match self.words.losing_clause(rule) {
                Some(when) => Motto::Plain(phrase!("lesson-motto-rule", when = when)),
                None => Motto::Technical(phrase!("lesson-motto-sizes")),
            }
        })
    }

    fn here(&self) -> crate::Phrase {
        let (mover, heaps) = (self.names(self.start).0, self.heaps(self.start));
        match self.solution.outcome {
            Outcome::Loss => phrase!("lesson-rule-fits", heaps = heaps, mover = mover),
            Outcome::Win => phrase!("lesson-rule-breaks", heaps = heaps, mover = mover),
            _ => phrase!("lesson-rule-drawn", heaps = heaps),
        }
    }

    /// For a game that is proved at every size, but has no rule to tell.
    pub(super) fn machine_proof(&mut self) {
        self.backward_analysis();
        self.tell([phrase!("lesson-rule-long")]);
    }
}
