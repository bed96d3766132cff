//! The reasons that the key gives for its answers. A method here returns `None` if a limit leaves
//! part of its reason unproved.

use super::exercises::ExerciseMaker;
use crate::explain::points::sum;
use crate::rules::Listing;
use crate::solve::argument::Argument;
use crate::solve::margin::{Choice, Working};
use crate::solve::moves;
use crate::solve::pattern::LiveRule;
use crate::{Move, Outcome, Position, join, phrase, say};

/// How many of the loser's moves are answered one by one.
const MOST_REPLIES: usize = 16;

impl ExerciseMaker<'_> {
    /// Whether the game has ended at `position`. `None` if the budget runs out first.
    pub fn is_over(&self, position: &Position) -> Option<bool> {
        let ending = self.solver.rules().ending(position, self.solver.budget()).ok()?;
        Some(ending.is_some())
    }

    /// The argument, if it covers this position.
    pub fn argument_for(&self, position: &Position) -> Option<&Argument> {
        self.argument.filter(|argument| argument.covers(position))
    }

    /// The move that the argument names in a won position, or else the fastest.
    fn named_win(&mut self, won: &Position) -> Option<Move> {
        let has_memory = !self.solver.rules().visible().only_heaps();
        let argument = self.argument.filter(|argument| argument.covers(won) && !has_memory);
        let strategy = argument
            .and_then(Argument::invariant)
            .and_then(|invariant| invariant.restoring.as_ref());
        let named = strategy.and_then(|strategy| strategy.choice(self.solver, won));
        named.or_else(|| self.solver.solve(won, 1).winning_moves.pop())
    }

    /// The position after a best move. `None` if the game is over, or its outcome is unknown.
    pub fn after_best(&mut self, position: &Position) -> Option<Position> {
        if self.is_over(position)? {
            return None;
        }
        let best = match self.solver.outcome(position) {
            Outcome::Unknown => None,
            Outcome::Win => self.named_win(position),
            _ => self.solver.best_move(position).ok()?,
        };
        Some(position.after(&best?))
    }

    /// A line of play, as in `7 → 6 → 4`. Spending a `once:` clause does not show in the heaps, so
    /// it gets a note.
    pub fn line(&self, positions: &[&Position]) -> String {
        let step = |(at, position): (usize, &&Position)| {
            let heaps = self.words.heaps_and_points(self.solver.rules(), position);
            if at > 0 && positions[at - 1].context.spent != position.context.spent {
                format!("{heaps} ({})", say!(self.words, "lesson-note-spent"))
            } else {
                heaps
            }
        };
        join(positions.iter().enumerate().map(step), " → ")
    }

    /// A move and the heaps that it leaves, as in `take 1 → 6`.
    pub fn move_to(&self, position: &Position, played: &Move) -> String {
        format!("{} → {}", self.words.played(played), self.line(&[&position.after(played)]))
    }

    /// The lines of play from a lost position: each of the loser's moves, with the winner's reply.
    pub fn replies(&mut self, lost: &Position) -> Option<String> {
        let moves = moves::first_moves(self.solver, lost, MOST_REPLIES, Listing::Whole).ok()?;
        let mut lines = Vec::new();
        for played in moves.found() {
            let next = lost.after(played);
            lines.push(if self.is_over(&next)? {
                say!(self.words, "worksheet-line-over", line = self.line(&[&next]))
            } else {
                let reply = self.after_best(&next)?;
                self.line(&[&next, &reply])
            });
        }
        let lines = lines.join("; ");
        Some(if moves.is_cut() {
            say!(self.words, "worksheet-lines-more", lines = lines)
        } else {
            lines
        })
    }

    /// Why `start` has this outcome.
    pub fn why(&mut self, start: &Position, outcome: Outcome) -> Option<String> {
        match outcome {
            Outcome::Win => {
                let played = self.named_win(start)?;
                let first =
                    say!(self.words, "worksheet-why-win", played = self.move_to(start, &played));
                Some(format!("{first} {}", self.why_move_wins(start, &played)?))
            }
            Outcome::Loss => self.why_lost(start),
            _ => {
                let held = self.after_best(start)?;
                Some(say!(self.words, "worksheet-why-draw", line = self.line(&[start, &held])))
            }
        }
    }

    /// What each move of a start scores, less the margin that it leaves.
    pub fn why_margin(&mut self, start: &Position) -> Option<String> {
        let working = Working::of(self.solver, start)?;
        let said =
            |choice: &Choice| format!("{}: {}", self.words.played(&choice.played), sum(choice));
        let sums =
            phrase!("worksheet-why-margin", sums = join(working.choices.iter().map(said), "; "));
        let to_come = working.best().map(Choice::margin).unwrap_or_default();
        let with_lead = self.words.with_lead(self.solver.rules(), start, &to_come);
        Some(self.words.paragraph([sums].into_iter().chain(with_lead)))
    }

    pub fn why_move_wins(&mut self, start: &Position, played: &Move) -> Option<String> {
        if self.solver.rules().meaning().has_margins {
            return self.why_margin(start);
        }
        let left = start.after(played);
        if self.is_over(&left)? {
            return Some(say!(self.words, "worksheet-why-at-once"));
        }
        self.why_lost(&left)
    }

    /// The game's own rule, if it has one that covers this position.
    pub fn rule_for(&self, position: &Position) -> Option<&LiveRule> {
        self.rule.as_ref().filter(|rule| rule.covers(position.heaps()))
    }

    /// The clause that says when the player to move loses, by the rule that covers this position.
    pub fn rule_clause(&self, position: &Position) -> Option<String> {
        self.words.losing_clause(&self.rule_for(position)?.described)
    }

    /// Why a position is lost, by an argument, a theorem or a rule. `None` if there is none, or the
    /// game is over.
    pub fn why_by_rule(&mut self, lost: &Position) -> Option<String> {
        if self.is_over(lost)? {
            return None;
        }
        self.words.why_lost(self.solver, self.argument, lost).or_else(|| {
            let rule = &self.rule_for(lost)?.described;
            Some(match (&rule.loses, &rule.theorem) {
                (Some(formula), None) => self.words.fitting(formula, lost),
                _ => say!(
                    self.words,
                    "worksheet-why-rule",
                    heaps = self.words.heaps(lost.heaps()),
                    when = self.rule_clause(lost)?
                ),
            })
        })
    }

    /// Why a position is lost: by a rule if possible, and otherwise by answering every move.
    fn why_lost(&mut self, lost: &Position) -> Option<String> {
        if let Some(by_rule) = self.why_by_rule(lost) {
            return Some(by_rule);
        }
        let heaps = self.line(&[lost]);
        let mover = self.words.player(lost.turn());
        let lines = self.replies(lost)?;
        Some(say!(self.words, "worksheet-why-lost", heaps = heaps, mover = mover, lines = lines))
    }
}
