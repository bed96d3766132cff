//! What has one meaning in a set of rules, but is of no use. The parser finds the warnings that
//! show in the text alone.

use super::Rules;
use super::passes::Extent;
use super::syntax::MoveKind;
use crate::{Phrase, phrase};

const MOST_WARNINGS: usize = 10;

impl Rules {
    pub(crate) fn warnings(&self, starts: Option<Extent>) -> Vec<Phrase> {
        let rules = &self.syntax().moves;
        let can_split = self.can_split();
        let idle = rules.iter().filter(|rule| {
            let too_few = starts.is_some_and(|starts| rule.arity() > starts.heaps);
            let is_absent =
                starts.zip(rule.scope.heap).is_some_and(|(starts, at)| at >= starts.heaps);
            is_absent || too_few && !can_split && matches!(rule.kind, MoveKind::Replace(_))
        });
        let idle = idle.map(|rule| phrase!("warning-too-few-heaps", found = rule.to_string()));
        let endless = self.meaning().never_ends.then(|| phrase!("warning-no-target"));
        self.slips().iter().cloned().chain(idle).chain(endless).take(MOST_WARNINGS).collect()
    }
}
