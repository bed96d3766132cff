//! The lesson for a game that is won by reaching a target, in the form that school exams ask for:
//! who wins, how soon, and by which moves.

use super::page::Topic;
use super::rule::RuleCase;
use super::teacher::{Teacher, fits_in_table};
use crate::rules::Listing;
use crate::solve::answer::Value;
use crate::solve::moves;
use crate::{Move, Outcome, phrase};

/// The most first moves in the table that shows why no win comes sooner.
const MOST_MOVES: usize = 24;
/// The longest win that an exam asks about, counted in the winner's own moves.
const LONGEST_WIN: u64 = 3;

impl Teacher<'_> {
    /// Whether the start is like an exam's: the winner reaches the target in a few moves, and
    /// `cases` hold no simple rule that would explain it better.
    pub(super) fn is_exam(&self, cases: &[RuleCase]) -> bool {
        let (Some(class), Some(plies)) = (self.solution.value().class(), self.solution.plies)
        else {
            return false;
        };
        let winner_moves_last = (plies % 2 == 1) == class.wins;
        let is_short = plies > 1 && class.moves <= LONGEST_WIN && fits_in_table(self.start);
        self.solver.rules().has_target()
            && winner_moves_last
            && is_short
            && cases.first().is_none_or(|case| !case.rule.is_simple())
    }

    pub(super) fn exam_answer(&mut self) {
        self.backward_analysis();
        self.explain_strategy(phrase!("exam-answer-heading"));
        if let Some(class) = self.solution.value().class().filter(|class| class.moves > 1) {
            self.show_no_faster_win(class.moves);
        }
    }

    /// Shows that the winner needs `needed` moves, by a table of every first move with the best
    /// reply to it. If a limit hides part of the table, it adds nothing and returns `None`.
    fn show_no_faster_win(&mut self, needed: u64) -> Option<()> {
        let options =
            moves::options(self.solver, self.start, MOST_MOVES, Listing::Whole).ok()?.all()?;
        let rows = options.iter().map(|(played, value)| self.first_move_row(played, *value));
        let rows = rows.collect::<Option<_>>()?;
        let mover = self.mover(self.start);
        let other = self.opponent(self.start);
        let conclusion = match self.solution.outcome {
            Outcome::Win => phrase!("exam-no-faster", winner = &mover, n = needed),
            _ => phrase!("exam-delays", loser = &mover, winner = &other, n = needed),
        };
        self.start_section(Topic::Speed, phrase!("exam-sooner-heading"));
        self.add_paragraph([phrase!("exam-sooner")]);
        let header = [
            phrase!("lesson-column-plays", player = mover),
            phrase!("lesson-column-answers", player = other),
            phrase!("lesson-column-result"),
        ];
        self.add_table(header, rows);
        self.add_paragraph([conclusion]);
        Some(())
    }

    /// The row for a first move, where `value` is that of the position after it. `None` if a limit
    /// hides the result.
    fn first_move_row(&mut self, played: &Move, value: Value) -> Option<Vec<String>> {
        let mover = self.mover(self.start);
        let other = self.opponent(self.start);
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
        let reply = match reply {
            Some(reply) => self.move_step(&after, &reply),
            None => "—".into(),
        };
        Some(vec![self.move_step(self.start, played), reply, self.say(result)])
    }
}
