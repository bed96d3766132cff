//! Warnings about rules that have one clear meaning, but probably not the intended one. The parser
//! finds those that show in the text alone.

use super::Rules;
use super::passes::Extent;
use super::points::Recall;
use super::syntax::{MoveKind, MoveRule};
use crate::{Phrase, phrase};

const MAX_WARNINGS: usize = 10;

impl Rules {
    /// The warnings about these rules, when they are played from `starts` if those are known.
    pub(crate) fn warnings(&self, starts: Option<Extent>) -> Vec<Phrase> {
        let mut warnings: Vec<Phrase> =
            self.text_warnings().iter().take(MAX_WARNINGS).cloned().collect();
        if let Some(starts) = starts {
            for rule in self.clauses_short_of_heaps(starts.heaps).take(MAX_WARNINGS) {
                warnings.push(phrase!("warning-too-few-heaps", found = rule.to_string()));
            }
        }
        if self.is_scored() && self.visible().points == Recall::Nothing {
            warnings.push(phrase!("warning-idle-points"));
        }
        if self.meaning().never_ends {
            warnings.push(phrase!("warning-no-target"));
        }
        warnings.truncate(MAX_WARNINGS);
        warnings
    }

    /// The clauses that never give a move in play from a start with `heap_count` heaps.
    fn clauses_short_of_heaps(&self, heap_count: usize) -> impl Iterator<Item = &MoveRule> {
        let can_split = self.can_split();
        self.syntax().moves.iter().filter(move |rule| {
            let is_for_absent_heap =
                rule.scope.numbered_heap().is_some_and(|index| index >= heap_count);
            let names_too_many =
                matches!(rule.kind, MoveKind::Replace(_)) && rule.arity() > heap_count;
            is_for_absent_heap || (names_too_many && !can_split)
        })
    }
}
