//! Games that are won by making every round the same size.
//!
//! A round is a move of the opponent and the reply to it. If a move takes or adds from 1 to m
//! stones, then the reply can always bring the round to m + 1. So the winner steps from one losing
//! size to the next.

use super::leave::EXAMPLES;
use super::motto::{Candidate, Motto};
use super::rule::RuleCase;
use super::teacher::Teacher;
use crate::explain::moves::short_move;
use crate::rules::{HeapRange, Item, Listing, MoveRule, Op};
use crate::solve::moves;
use crate::solve::pattern::{Described, LiveRule};
use crate::solve::strategy::Choice;
use crate::{Int, Move, Outcome, Phrase, Position, join, phrase};

/// The largest round that is checked move by move.
const MOST_AMOUNTS: usize = 200;

/// A game in which every move can be answered so as to complete a round.
pub(super) struct Rounds {
    /// Whether moves take or add.
    pub op: Op,
    /// How much a move and its reply change the heap by together.
    pub size: Int,
    pub motto: Motto,
}

impl Teacher<'_> {
    /// Recognises a game that is won by rounds, from its clauses and its rule.
    pub(super) fn find_rounds(&mut self, cases: &[RuleCase]) -> Option<Rounds> {
        let [RuleCase { rule, .. }] = cases else { return None };
        let rules = self.solver.rules().clone();
        let op = rules.only_operation().filter(|op| matches!(op, Op::Take | Op::Add))?;
        let amounts = rules.syntax().moves.iter().flat_map(MoveRule::sets).flatten();
        let mut runs = amounts.map(Item::constant_ends).collect::<Option<Vec<_>>>()?;
        runs.sort();
        // The amounts must be 1, 2, …, m with no gap, and a round is then m + 1.
        let mut size = Int::ONE;
        for (low, high) in runs {
            if low > size {
                return None;
            }
            size = size.max(high + 1);
        }
        if size <= 2 || size > MOST_AMOUNTS as i64 || !rules.visible().only_heaps() {
            return None;
        }
        // A reply can reach no losing size but the next one. So a winning reply completes the
        // round, unless it wins by ending the game beyond the rule's bounds. If no guard can bar
        // the reply that completes the round, only the last round is in doubt, and that is checked
        // below.
        let has_guards = rules.syntax().moves.iter().any(|rule| rule.guard.is_some());
        let is_proved = !(has_guards && rule.bounds.has_edges);
        if !self.completes_last_round(rule, op, &size)? {
            return None;
        }
        let mut candidate = self.rounds_motto(op, &size, is_proved)?;
        if let Some(sizes) = self.sizes_left(op, &size, rule.sizes()?) {
            candidate.words =
                phrase!("lesson-motto-through", motto = candidate.words, sizes = sizes);
        }
        Some(Rounds { op, size, motto: self.first_verified([candidate])? })
    }

    /// Whether, from the losing size that is nearest the end, completing the round always wins.
    fn completes_last_round(&mut self, rule: &LiveRule, op: Op, round: &Int) -> Option<bool> {
        let rest = &rule.only_remainder(round)?;
        let sizes = rule.sizes()?;
        let last_size = if op == Op::Add {
            let high = sizes.end()?;
            high - (high - rest) % round
        } else {
            &sizes.low + (rest - &sizes.low) % round
        };
        let last = Position::start(vec![last_size]);
        let moves =
            moves::first_moves(self.solver, &last, MOST_AMOUNTS, Listing::Merged).ok()?.all()?;
        let is_answered = |played: &Move| {
            let won = last.after(played);
            let missing = played.amount().map(|amount| round - amount);
            let wins = self.solver.solve(&won, MOST_AMOUNTS).winning_moves;
            self.is_over(&won) || wins.iter().any(|reply| reply.amount() == missing.as_ref())
        };
        Some(moves.iter().all(is_answered))
    }

    /// The first position that the winner leaves to the loser. `None` if a limit has hidden the
    /// first move.
    fn first_lost(&self) -> Option<Position> {
        match self.solution.outcome {
            Outcome::Loss => Some(self.start.clone()),
            _ => Some(self.start.after(self.solution.winning_moves.first()?)),
        }
    }

    /// The sizes that the rounds pass through before the game is over, or the first few of many.
    /// `None` if they are too few to be worth a list.
    fn sizes_left(&self, op: Op, round: &Int, live: &HeapRange) -> Option<String> {
        let step = if op == Op::Add { round.clone() } else { -round };
        let sizes: Vec<Int> =
            std::iter::successors(Some(self.first_lost()?.stones()), |size| Some(size + &step))
                .take_while(|size| live.low <= *size && *size <= live.high)
                .take(Described::FIRST_LOSSES)
                .collect();
        match sizes.len() {
            0 | 1 => None,
            Described::FIRST_LOSSES => Some(join(&sizes[..EXAMPLES], ", ") + ", …"),
            _ => Some(join(&sizes, ", ")),
        }
    }

    /// Explains why a player who can take or add from `low` to `high` decides the size of every
    /// round. `end` is the sentence about the last round.
    pub(super) fn explain_rounds(&mut self, op: Op, low: &Int, high: &Int, end: Phrase) {
        let how = if low == high {
            phrase!("lesson-rounds-fixed", n = low + high)
        } else {
            phrase!("lesson-rounds", op = op.word(), n = low + high, low = low, high = high)
        };
        self.add_paragraph([how, phrase!("lesson-rounds-keep"), end]);
    }

    /// The motto: make the first move, and then complete every round. `None` if a limit has hidden
    /// the first move.
    pub(super) fn rounds_motto(&self, op: Op, round: &Int, is_proved: bool) -> Option<Candidate> {
        let change = (self.first_lost()?.stones() - self.start.stones()).abs();
        let opening = (!change.is_zero()).then_some(change);
        let first = match &opening {
            Some(amount) => short_move(op, amount, None),
            None => phrase!("lesson-motto-second"),
        };
        let words = phrase!("lesson-motto-rounds", first = first, op = op.word(), n = round);
        Some(Candidate::new(words, Choice::Rounds { opening, size: round.clone() }, is_proved))
    }
}
