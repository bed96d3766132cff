//! A game won by reaching a target, answered as an exam asks: who wins, how soon, and how.

use super::page::Topic;
use super::rule::Case;
use super::teacher::{Teacher, fits_a_cell};
use crate::rules::Listing;
use crate::solve::answer::Value;
use crate::{Move, Outcome, phrase};

/// The most first moves in the table that shows why no win comes sooner.
const MOST_MOVES: usize = 24;
/// An exam asks for no longer win, in the winner's own moves.
const LONGEST_WIN: u64 = 3;

impl Teacher<'_> {
    /// Whether the winner soon reaches the target, in a game that has no simple `rule`.
    pub(super) fn is_exam(&self, rule: &[Case]) -> bool {
        let (Some(class), Some(plies)) = (self.solution.value().class(), self.solution.plies)
        else {
            return false;
        };
        let winner_moves_last = (plies % 2 == 1) == class.wins;
        let is_short = plies > 1 && class.moves <= LONGEST_WIN && fits_a_cell(self.start);
        self.solver.rules().has_target()
            && winner_moves_last
            && is_short
            && rule.first().is_none_or(|(_, rule)| !rule.is_simple())
    }

    pub(super) fn exam_answer(&mut self) {
        self.backward_analysis(true);
        self.strategy(phrase!("exam-answer-heading"));
        if let Some(class) = self.solution.value().class().filter(|class| class.moves > 1) {
            self.no_sooner(class.moves);
        }
    }

    /// Every first move, and how long the game lasts after it against the best reply.
    fn no_sooner(&mut self, needed: u64) -> Option<()> {
        let options = self.solver.options(self.start, MOST_MOVES, Listing::Whole).ok()?.all()?;
        let rows = options.iter().map(|(played, value)| self.first_move_row(played, *value));
        let rows = rows.collect::<Option<_>>()?;
        let (mover, other) = self.names(self.start);
        let conclusion = match self.solution.outcome {
            Outcome::Win => phrase!("exam-no-faster", winner = &mover, n = needed),
            _ => phrase!("exam-delays", loser = &mover, winner = &other, n = needed),
        };
        self.open(Topic::Speed, phrase!("exam-sooner-heading"));
        self.tell([phrase!("exam-sooner")]);
        let header = [
            phrase!("lesson-column-plays", player = mover),
            phrase!("lesson-column-answers", player = other),
            phrase!("lesson-column-result"),
        ];
        self.table(header, rows);
        self.tell([conclusion]);
        Some(())
    }

    /// `value` is that of the position after `played`. `None` if a limit hides the result.
    fn first_move_row(&mut self, played: &Move, value: Value) -> Option<Vec<String>> {
        let (mover, other) = self.names(self.start);
        let after = self.start.after(played);
        let result = match value.outcome {
            Outcome::Unknown => return None,
            Outcome::Draw => phrase!("lesson-cell-draw"),
            Outcome::Win => match value.class()?.moves {
                0 => phrase!("lesson-cell-wins", player = other),
                n => phrase!("exam-cell-wins", player = other, n = n),
            },
            Outcome::Loss => {
                phrase!("exam-cell-wins", player = mover, n = value.class()?.moves + 1)
            }
        };
        let reply = self.solver.best_move(&after).ok()?;
        let reply = reply.map_or("—".into(), |reply| self.step(&after, &reply));
        Some(vec![self.step(self.start, played), reply, self.text(result)])
    }
}
