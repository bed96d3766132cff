//! The exercises that ask about a run of starts: which lose, and which are won on the second move.

use super::setter::Setter;
use super::{Detail, Exercise, Kind};
use crate::rules::HeapRange;
use crate::solve::Effort;
use crate::solve::answer::Value;
use crate::solve::pattern::LiveRule;
use crate::solve::table::Starts;
use crate::{Int, Outcome, Position, join, say};

/// How many sizes of a heap one question spans.
const FEWEST_SIZES: usize = 4;
const LOSING_SPAN: u64 = 10;
const EXAM_SPAN: u64 = 30;
/// An exam answer with more sizes is too long to justify.
const MOST_EXAM_SIZES: usize = 4;

/// Starts that differ only in the heap at `index`, which rises by one. None is over.
struct Run {
    index: usize,
    starts: Vec<Position>,
}

impl Setter<'_> {
    /// Some starts from the ranges for an exercise of this kind, with `start` at a random place among them.
    fn run_through(&mut self, start: &Position, kind: Kind) -> Option<Run> {
        // A pattern shows only if it comes twice.
        let period = self
            .rule
            .as_ref()
            .and_then(LiveRule::remainders)
            .and_then(|(period, _)| period.to_u64());
        let twice = period.map_or(0, |period| period.saturating_mul(2));
        let span =
            if kind == Kind::SecondMove { EXAM_SPAN } else { twice.clamp(LOSING_SPAN, EXAM_SPAN) };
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
        // That a size is not won in two moves needs no look at the rest of its game.
        let mut is_unfit = |other: &Position| {
            self.is_over(other) != Some(false)
                || kind != Kind::SecondMove && !self.can_be_justified(other)
        };
        let mut stretches = starts.split(&mut is_unfit);
        let starts = stretches.find(|stretch| stretch.contains(start))?.to_vec();
        (starts.len() >= FEWEST_SIZES).then_some(Run { index, starts })
    }

    /// The exercise whose answer is the starts in `found`, out of `run`.
    fn sizes(&mut self, kind: Kind, run: &Run, found: &[&Position], reason: String) -> Exercise {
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

    pub(super) fn losing_starts(&mut self, start: &Position) -> Option<Exercise> {
        let run = self.run_through(start, Kind::LosingStarts)?;
        let mut lost = Vec::new();
        let mut escapes = Vec::new();
        for other in &run.starts {
            match self.solver.outcome(other) {
                Outcome::Loss => lost.push(other),
                Outcome::Unknown => return None,
                _ => {
                    let left = self.after_best(other)?;
                    escapes.push(self.line(&[other, &left]));
                }
            }
        }
        escapes.first()?;
        let is_covered = run.starts.iter().all(|other| self.rule_for(other).is_some());
        let reason = match self.rule_clause(start).filter(|_| is_covered) {
            Some(when) => say!(self.words, "worksheet-why-losing-rule", when = when),
            None => say!(self.words, "worksheet-why-losing", lines = escapes.join("; ")),
        };
        Some(self.sizes(Kind::LosingStarts, &run, &lost, reason))
    }

    pub(super) fn second_move(&mut self, start: &Position) -> Option<Exercise> {
        // Where the last move loses, nobody wins by a move of their own.
        if self.solver.rules().meaning().misere {
            return None;
        }
        // Among several heaps that only shrink, the answer is all but always the least size.
        let has_target = !self.solver.rules().syntax().ends.is_empty();
        if self.is_strict && !has_target && start.heaps.len() != 1 {
            return None;
        }
        let on_second_move = Value { outcome: Outcome::Win, plies: Some(3) };
        if self.solver.value(start, Effort::Full) != on_second_move {
            return None;
        }
        let run = self.run_through(start, Kind::SecondMove)?;
        let mut found = Vec::new();
        for other in &run.starts {
            let value = self.solver.value(other, Effort::Full);
            if value == on_second_move {
                found.push(other);
            } else if value.outcome != Outcome::Loss
                && (!value.is_exact() || value.plies == Some(4))
            {
                // The length is unknown, or the opponent's second move ends the game: is that one?
                return None;
            }
        }
        if found.len() > MOST_EXAM_SIZES {
            return None;
        }
        let mut reasons = vec![say!(self.words, "worksheet-why-second")];
        for other in &found {
            let left = self.after_best(other)?;
            if let Some(by_rule) = self.why_by_rule(&left) {
                let size = &other.heaps[run.index];
                let first = self.line(&[other, &left]);
                reasons.extend([
                    say!(self.words, "worksheet-why-second-rule", size = size, first = first),
                    by_rule,
                ]);
                continue;
            }
            reasons.push(say!(
                self.words,
                "worksheet-why-second-size",
                size = &other.heaps[run.index],
                first = self.line(&[other, &left]),
                lines = self.replies(&left)?
            ));
        }
        Some(self.sizes(Kind::SecondMove, &run, &found, reasons.join(" ")))
    }
}
