//! The exercises that ask about a run of starts: which lose, and which are won on the second move.

use super::exercises::ExerciseMaker;
use super::{Detail, Exercise, Kind};
use crate::rules::HeapRange;
use crate::solve::answer::Value;
use crate::solve::pattern::LiveRule;
use crate::solve::position;
use crate::solve::table::Starts;
use crate::{Int, Outcome, Position, join, say};

/// The fewest sizes of a heap that a question spans.
const FEWEST_SIZES: usize = 4;
/// How many sizes the question about losing starts spans, unless the period needs more.
const LOSING_SPAN: u64 = 10;
/// How many sizes the question about the second move spans. No question spans more.
const EXAM_SPAN: u64 = 30;
/// The most sizes in an answer about the second move. More would take too long to justify.
const MOST_EXAM_SIZES: usize = 4;

/// Starts that differ only in the heap at `index`, which rises by one from each to the next. The
/// game is over in none of them.
struct RunOfStarts {
    index: usize,
    starts: Vec<Position>,
}

impl ExerciseMaker<'_> {
    /// A run for an exercise of this kind. It lies within the ranges, and has `start` at a random
    /// place in it.
    fn run_through(&mut self, start: &Position, kind: Kind) -> Option<RunOfStarts> {
        // A pupil can see a pattern only in two periods of it.
        let period =
            self.rule.as_ref().and_then(LiveRule::modulus).and_then(|period| period.to_u64());
        let two_periods = period.map_or(0, |period| period.saturating_mul(2));
        let span = if kind == Kind::SecondMove {
            EXAM_SPAN
        } else {
            two_periods.clamp(LOSING_SPAN, EXAM_SPAN)
        };
        let is_wide = |&index: &usize| self.ranges[index].len() >= FEWEST_SIZES as i64;
        let wide: Vec<usize> = (0..self.ranges.len()).filter(is_wide).collect();
        let index = self.rng.choice(wide)?;
        let range = &self.ranges[index];
        let low = &start.heaps[index] - &Int::from(self.rng.below(span));
        let low = low.min(&range.high - &Int::from(span - 1)).max(range.low.clone());
        let sizes = (0..span).map(|step| &low + &Int::from(step));
        let with_size = |size| {
            let mut other = start.clone();
            other.heaps[index] = size;
            other
        };
        let starts: Vec<_> = sizes.take_while(|size| *size <= range.high).map(with_size).collect();
        // Showing that a start is not won in two moves takes only those two, so the rest of its
        // game need not be easy to justify.
        let is_unfit = |other: &Position| {
            self.is_over(other) != Some(false)
                || (kind != Kind::SecondMove && !self.can_be_justified(other))
        };
        let mut stretches = starts.split(is_unfit);
        let starts = stretches.find(|stretch| stretch.contains(start))?.to_vec();
        (starts.len() >= FEWEST_SIZES).then_some(RunOfStarts { index, starts })
    }

    /// The exercise whose answer is the starts in `found`, out of `run`.
    fn sizes_exercise(
        &mut self,
        kind: Kind,
        run: &RunOfStarts,
        found: &[&Position],
        reason: String,
    ) -> Exercise {
        let words = self.words;
        let index = run.index;
        let start = run.starts[0].clone();
        let low = &start.heaps[index];
        let high = &run.starts[run.starts.len() - 1].heaps[index];
        let mut asked = Starts::only(&start);
        asked.ranges[index] = HeapRange { low: low.clone(), high: high.clone() };
        let opening = words.starts(&asked);
        let mover = words.player(start.turn());
        let sizes: Vec<Int> = found.iter().map(|start| start.heaps[index].clone()).collect();
        Exercise {
            kind,
            outcome: self.solver.outcome(&start),
            start,
            question: match kind {
                Kind::SecondMove => {
                    say!(words, "worksheet-ask-second", start = opening, mover = mover)
                }
                _ => say!(words, "worksheet-ask-losing", start = opening, mover = mover),
            },
            answer: format!("S = {}.", join(&sizes, ", ")),
            brief: format!("S\u{a0}=\u{a0}{}", join(&sizes, ", ")),
            reason,
            detail: Detail::Sizes { index, high: high.clone(), sizes },
        }
    }

    /// Asks which starts in a run around the lost `start` are lost.
    pub(super) fn losing_starts(&mut self, start: &Position) -> Option<Exercise> {
        let run = self.run_through(start, Kind::LosingStarts)?;
        let mut lost = Vec::new();
        let mut best_lines = Vec::new();
        for other in &run.starts {
            match self.solver.outcome(other) {
                Outcome::Loss => lost.push(other),
                Outcome::Unknown => return None,
                _ => {
                    let left = self.after_best(other)?;
                    best_lines.push(self.line(&[other, &left]));
                }
            }
        }
        // If every start loses, there is nothing to find.
        if best_lines.is_empty() {
            return None;
        }
        let is_covered = run.starts.iter().all(|other| self.rule_for(other).is_some());
        let reason = if is_covered && let Some(when) = self.rule_clause(start) {
            say!(self.words, "worksheet-why-losing-rule", when = when)
        } else {
            say!(self.words, "worksheet-why-losing", lines = best_lines.join("; "))
        };
        Some(self.sizes_exercise(Kind::LosingStarts, &run, &lost, reason))
    }

    /// Asks which starts in a run around `start` are won on the second move, and no sooner.
    pub(super) fn second_move(&mut self, start: &Position) -> Option<Exercise> {
        // In misère play, nobody wins by a move of their own.
        if self.solver.rules().meaning().misere {
            return None;
        }
        // Among several heaps that only shrink, the answer is nearly always just the least size.
        let has_target = !self.solver.rules().syntax().ends.is_empty();
        if self.is_strict && !has_target && start.heaps.len() != 1 {
            return None;
        }
        let on_second_move = Value { outcome: Outcome::Win, plies: Some(3) };
        if position::value(self.solver, start) != on_second_move {
            return None;
        }
        let run = self.run_through(start, Kind::SecondMove)?;
        let mut found = Vec::new();
        for other in &run.starts {
            let value = position::value(self.solver, other);
            if value == on_second_move {
                found.push(other);
            } else if value.outcome != Outcome::Loss
                && (!value.is_exact() || value.plies == Some(4))
            {
                // Either the remoteness is unknown, or the opponent loses by their own second move.
                // A pupil could count that as a win on the second move or not, so the question
                // would be ambiguous.
                return None;
            }
        }
        if found.len() > MOST_EXAM_SIZES {
            return None;
        }
        let mut reasons = vec![say!(self.words, "worksheet-why-second")];
        for other in &found {
            let left = self.after_best(other)?;
            let size = &other.heaps[run.index];
            let first = self.line(&[other, &left]);
            let words = self.words;
            if let Some(by_rule) = self.why_by_rule(&left) {
                reasons.push(say!(words, "worksheet-why-second-rule", size = size, first = first));
                reasons.push(by_rule);
            } else {
                let lines = self.replies(&left)?;
                reasons.push(say!(
                    words,
                    "worksheet-why-second-size",
                    size = size,
                    first = first,
                    lines = lines
                ));
            }
        }
        Some(self.sizes_exercise(Kind::SecondMove, &run, &found, reasons.join(" ")))
    }
}
