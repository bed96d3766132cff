//! Puts an [`Argument`] into words. Lessons, keys, `pattern` and `play` all say it from here.
//!
//! Every sentence rests on something that `solve::argument` has checked.

mod intervals;
mod keeping;
mod length;
mod remainders;

use super::formula::Speaker;
use super::lesson::Block;
use super::{Words, say};
use crate::rules::condition::heap_names;
use crate::rules::{Expr, HeapRange};
use crate::solve::argument::{Argument, Copying, Invariant, Why};
use crate::solve::position;
use crate::solve::reason::{Derivation, Reason};
use crate::{Phrase, Position, Rules, Solver, join, phrase};

/// How much is said.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// The reader has just been given the strategy, so it is not repeated.
    AfterStrategy,
    /// Only the tables that the argument could not do without.
    Brief,
    /// Also those that show what its sentences say.
    Full,
}

/// A run of sizes, as "7" or "56–111".
fn run(sizes: &HeapRange) -> String {
    match sizes.end() {
        Some(high) if *high == sizes.low => high.to_string(),
        Some(high) => format!("{}–{high}", sizes.low),
        None => format!("{}, {}, …", sizes.low, &sizes.low + 1),
    }
}

impl Words {
    /// The argument, without the statement of its rule.
    pub(crate) fn argued(&self, rules: &Rules, argument: &Argument, detail: Detail) -> Vec<Block> {
        match argument {
            Argument::FixedLength(length) => {
                vec![Block::paragraph(self.paragraph(self.fixed_length(length)))]
            }
            Argument::Intervals(intervals) => self.intervals(intervals),
            Argument::Keeping(invariant) => self.keeping(rules, invariant, detail),
        }
    }

    /// The clause that completes "the player to move loses exactly when …".
    fn when(&self, rule: &Expr, heap_count: usize) -> String {
        Speaker::new(self, &heap_names(heap_count)).clause(rule)
    }

    /// The sentences that state an invariant's rule, and the sizes that it is for.
    pub(crate) fn invariant(&self, invariant: &Invariant) -> String {
        let names = heap_names(invariant.heap_count);
        let mut speaker = Speaker::new(self, &names);
        let mut sentences = vec![phrase!("rule-loses", when = speaker.clause(&invariant.rule))];
        sentences.extend(speaker.legend());
        sentences.extend(invariant.sizes.scope());
        sentences
            .extend(invariant.has_memory.then(|| phrase!("lesson-rule-starts", what = "moves")));
        self.paragraph(sentences)
    }

    /// The advice that an argument gives by itself, where that is simpler than to name the moves.
    pub(crate) fn idea(&self, argument: &Argument) -> Option<Phrase> {
        match argument {
            Argument::FixedLength(_) => Some(phrase!("advice-count")),
            Argument::Intervals(intervals) => Some(self.leaving_runs(intervals)),
            Argument::Keeping(invariant) => match invariant.why {
                Why::Copy(Copying::Mirror) => Some(phrase!("advice-mirror")),
                Why::Copy(Copying::Repeat { is_by_ones: true }) => {
                    Some(phrase!("advice-even-and-repeat", n = invariant.heap_count))
                }
                Why::Copy(_) => Some(phrase!(
                    "advice-repeat",
                    when = self.when(&invariant.rule, invariant.heap_count)
                )),
                _ => None,
            },
        }
    }

    /// Why a position in which the game goes on is lost, in a sentence or two: by the `argument` if
    /// that covers it, or else by a theorem. `None` if there is neither.
    pub(crate) fn why_lost(
        &self,
        solver: &mut Solver,
        argument: Option<&Argument>,
        lost: &Position,
    ) -> Option<String> {
        let heaps = self.heaps(lost.heaps());
        match argument.filter(|argument| argument.covers(lost)) {
            Some(Argument::FixedLength(length)) => {
                return Some(self.paragraph(self.length_from(length, lost)));
            }
            Some(Argument::Intervals(intervals)) => {
                return self.lost_run(intervals, &lost.heaps()[0]);
            }
            Some(Argument::Keeping(invariant)) if invariant.holds_at(lost) => {
                return Some(self.fitting(&invariant.rule, lost));
            }
            _ => {}
        }
        match position::reason(solver, lost) {
            Reason::Sum { values, sum, misere: false, .. } if values.len() > 1 && sum.is_zero() => {
                let sum = join(&values, " ⊕ ");
                Some(if values == lost.heaps() {
                    say!(self, "worksheet-why-nim", heaps = heaps, sum = sum)
                } else {
                    say!(self, "worksheet-why-sum", heaps = heaps, sum = sum)
                })
            }
            Reason::Theorem(Derivation { summary: Some(summary), .. }) => {
                Some(say!(self, "worksheet-why-theorem", heaps = heaps, summary = summary))
            }
            _ => None,
        }
    }

    /// Says that a position is lost as it fits the `rule`, with the division if that is the test.
    pub(crate) fn fitting(&self, rule: &Expr, lost: &Position) -> String {
        let when = self.when(rule, lost.heaps().len());
        let tested = rule.operands().into_iter().next().and_then(super::formula::as_remainder);
        match (lost.heaps(), tested) {
            ([heap], Some((Expr::Var(_), modulus)))
                if !matches!(rule, Expr::And(_) | Expr::Or(_)) =>
            {
                let (times, rest) = (heap / &modulus, heap % &modulus);
                say!(
                    self,
                    "worksheet-why-remainder",
                    when = when,
                    n = heap,
                    times = times,
                    modulus = modulus,
                    rest = rest
                )
            }
            (heaps, _) => say!(self, "worksheet-why-rule", heaps = self.heaps(heaps), when = when),
        }
    }
}
