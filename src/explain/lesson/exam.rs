//! A game won by reaching a target, answered as an exam asks: who wins, how soon, and how.

use super::page::{Lesson, Topic};
use super::teacher::{Teacher, fits_a_cell};
use crate::explain::Words;
use crate::solve::answer::Value;
use crate::{Move, Outcome, Position, Solution, Solver, phrase};

/// The most first moves in the table that shows why no win comes sooner.
const MOST_MOVES: usize = 24;

impl Lesson {
    /// `None` unless the game is won by reaching a target, in a known number of moves.
    pub fn exam_answer(
        solver: &mut Solver,
        words: &Words,
        start: &Position,
        solution: &Solution,
    ) -> Option<Lesson> {
        let rules = solver.rules();
        let has_target = !rules.syntax().ends.is_empty() && !rules.meaning().ends_with_last_stone;
        let class = solution.value().class().filter(|class| has_target && class.moves > 0)?;
        let winner_moves_last = (solution.plies? % 2 == 1) == class.wins;
        if !winner_moves_last || !fits_a_cell(start) {
            return None;
        }
        let mut teacher = Teacher { solver, words, start, solution, sections: Vec::new() };
        teacher.introduce();
        teacher.strategy(phrase!("exam-answer-heading"));
        if class.moves > 1 {
            teacher.no_sooner(class.moves);
        }
        teacher.backward_analysis();
        Some(Lesson { sections: teacher.sections })
    }
}

impl Teacher<'_> {
    /// Every first move, and how long the game lasts after it against the best reply.
    fn no_sooner(&mut self, needed: u64) -> Option<()> {
        let options = self.solver.options(self.start, MOST_MOVES + 1).ok()?;
        (options.len() <= MOST_MOVES).then_some(())?;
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
        let ((mover, other), after) = (self.names(self.start), self.start.after(played));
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
