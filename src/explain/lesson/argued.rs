//! The lesson for a game with one of the arguments of `solve::argument`. It works back from the end,
//! names the rule, says why it holds, and applies it to the start.

use super::closing::Closing;
use super::page::{Block, Topic};
use super::teacher::Teacher;
use crate::explain::advice::Said;
use crate::explain::argument::Detail;
use crate::explain::moves::short_move;
use crate::explain::text::first_of;
use crate::rules::placed::Placed;
use crate::rules::{Arithmetic, Expr, HeapRange, Op};
use crate::solve::argument::{Argument, Finish, FixedLength, Intervals, Invariant, Rounds, Why};
use crate::solve::strategy::{Advice, Strategy};
use crate::{Int, Outcome, Phrase, phrase};

/// The most sizes that a closing rule lists for the rounds to pass through.
const MOST_PASSED: usize = 11;

impl Teacher<'_> {
    /// `has_worked_back` says that a tree has already shown the small positions.
    pub(super) fn explain_argument(&mut self, argument: &Argument, has_worked_back: bool) {
        match argument {
            Argument::FixedLength(length) => self.explain_length(length),
            Argument::Intervals(intervals) => self.explain_intervals(argument, intervals),
            Argument::Keeping(invariant) => {
                if !has_worked_back {
                    self.work_back_to(invariant);
                }
                self.start_section(Topic::Pattern, phrase!("lesson-pattern-heading"));
                self.add_block(Block::paragraph(self.words.invariant(invariant)));
                self.show_other_starts(&self.later_contexts());
                self.add_argument(argument);
                self.add_paragraph([self.start_by_rule()]);
            }
        }
    }

    pub(super) fn add_argument(&mut self, argument: &Argument) {
        for block in self.words.argued(self.solver.rules(), argument, Detail::Full) {
            self.add_block(block);
        }
    }

    fn explain_length(&mut self, length: &FixedLength) {
        self.start_section(Topic::Pattern, phrase!("lesson-length-heading"));
        self.add_paragraph(self.words.fixed_length(length));
        self.show_one_game();
        self.add_paragraph(self.words.length_from(length, self.start));
        let winner = if self.solution.outcome == Outcome::Win {
            self.mover(self.start)
        } else {
            self.opponent(self.start)
        };
        self.add_paragraph([self.verdict(), phrase!("lesson-cannot-err", winner = winner)]);
    }

    fn explain_intervals(&mut self, argument: &Argument, intervals: &Intervals) {
        self.start_section(Topic::Search, phrase!("lesson-search-heading"));
        self.add_argument(argument);
        self.show_runs(intervals);
        let (size, mover) = (self.heaps(self.start), self.mover(self.start));
        self.add_paragraph([match self.solution.outcome {
            Outcome::Loss => phrase!("lesson-size-lost", n = size, mover = mover),
            _ => phrase!("lesson-size-won", n = size, mover = mover),
        }]);
    }

    /// Settles enough of the positions near the end for the rule to show.
    fn work_back_to(&mut self, invariant: &Invariant) {
        match &invariant.why {
            Why::Rounds(rounds) if rounds.stages.len() > 2 => {
                self.start_section(Topic::Search, phrase!("lesson-search-heading"));
                for block in self.words.stages(&rounds.stages) {
                    self.add_block(block);
                }
            }
            _ => {
                // The rule may leave out the sizes that win at once, and the work begins with those.
                let mut sizes = invariant.sizes.clone();
                if let Finish::Target(quick) = &invariant.finish {
                    sizes = HeapRange {
                        low: sizes.low.min(quick.low.clone()),
                        high: sizes.high.max(quick.high.clone()),
                    };
                }
                self.work_back(&sizes);
            }
        }
    }

    /// The closing rule that goes with an argument and its `strategy`.
    pub(super) fn closing_by_argument(
        &mut self,
        argument: &Argument,
        strategy: Option<Strategy>,
    ) -> Option<Closing> {
        if let Some(Invariant { why: Why::Rounds(rounds), sizes, .. }) = argument.invariant()
            && let Some(words) = self.rounds_to_remember(rounds, sizes, strategy.as_ref())
        {
            return Some(Closing { said: Said::plain(words), strategy });
        }
        if let Some(idea) = self.words.idea(argument) {
            return Some(Closing { said: Said::plain(idea), strategy });
        }
        let strategy = strategy?;
        let rules = self.solver.rules().clone();
        let invariant = argument.invariant()?;
        // To leave the rule may be wrong for the last move, where the moves that are named are not.
        let is_one_clause = strategy.only_clause().is_some();
        let has_exceptions = |aim: &Strategy| matches!(&aim.advice, Advice::Leave(target) if target.finishes || target.is_careful);
        let aim = self.checker().leaving(self.solver, invariant.target());
        let Some(aim) = aim.filter(|aim| !(is_one_clause && has_exceptions(aim))) else {
            return Some(self.closing_of(strategy));
        };
        // Several cases are too many to remember, and "just enough to leave…" only repeats the aim.
        let is_worth_naming = |clause: &Placed| {
            let dividend = clause
                .amount()
                .and_then(Expr::as_operation)
                .filter(|(_, op, _)| *op == Arithmetic::Modulo);
            dividend.is_none_or(|(dividend, ..)| matches!(dividend, Expr::Var(_)))
        };
        if !strategy.only_clause().is_some_and(is_worth_naming) {
            return Some(self.closing_of(aim));
        }
        let aim = self.words.advice(&rules, &aim);
        let Said { advice, legend } = self.words.advice(&rules, &strategy);
        let advice = phrase!("lesson-motto-by", aim = aim.advice, advice = advice);
        let legend = if legend.is_empty() { aim.legend } else { legend };
        Some(Closing { said: Said { advice, legend }, strategy: Some(strategy) })
    }

    /// "Take 1, then make each round up to 3". `None` if a limit hides the first move.
    fn rounds_to_remember(
        &mut self,
        rounds: &Rounds,
        live: &HeapRange,
        strategy: Option<&Strategy>,
    ) -> Option<Phrase> {
        let Rounds { op, size, detour, .. } = rounds;
        let mut left = self.start.stones();
        let mut first = phrase!("lesson-motto-second");
        if self.solution.outcome == Outcome::Win {
            let played = strategy.and_then(|strategy| strategy.choice(self.solver, self.start));
            let played = played.or_else(|| self.solution.winning_moves.first().cloned())?;
            let after = self.start.after(&played);
            if self.is_over(&after) {
                return None;
            }
            left = after.stones();
            first = short_move(*op, played.amount()?, None);
        }
        let mut words = phrase!("lesson-motto-rounds", first = first, n = size);
        if let Some(detour) = detour {
            return Some(phrase!(
                "lesson-motto-detour",
                motto = words,
                amount = &detour.amount,
                answer = &detour.answer,
                n = size
            ));
        }
        let step = if *op == Op::Add { size.clone() } else { -size };
        let passed = std::iter::successors(Some(left), |size| Some(size + &step))
            .take_while(|size| live.has(size));
        let passed: Vec<Int> = passed.take(MOST_PASSED + 1).collect();
        if passed.len() > 1 {
            let most = if passed.len() > MOST_PASSED { 4 } else { MOST_PASSED };
            words = phrase!(
                "lesson-motto-through",
                motto = words,
                sizes = first_of(passed.into_iter(), most, ", ")
            );
        }
        Some(words)
    }
}
