//! The answer of `solve`, for people.

use unicode_width::UnicodeWidthStr;

use super::{Words, say};
use crate::solve::answer::Value;
use crate::solve::tree::Mark;
use crate::{Outcome, Phrase, Position, Solution, phrase};

impl Mark {
    /// The name of a mark, or of a move that is not proved to have one.
    pub(crate) fn phrase(mark: Option<Mark>) -> Phrase {
        match mark {
            Some(Mark::Forced) => phrase!("mark-forced"),
            Some(Mark::Winning) => phrase!("mark-winning"),
            Some(Mark::Free) => phrase!("mark-free"),
            Some(Mark::Holding) => phrase!("mark-holding"),
            Some(Mark::Mistake) => phrase!("mark-mistake"),
            None => phrase!("mark-unknown"),
        }
    }
}

/// Rows of cells as lines, each column as wide as its widest cell.
pub(crate) fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max()
    };
    let widths: Vec<usize> = (0..columns).filter_map(widest).collect();
    let line = |row: &Vec<String>| {
        let pad = |cell: &String, width| format!("{cell}{}", " ".repeat(width + 2 - cell.width()));
        let cells = row.iter().zip(&widths).map(|(cell, &width)| pad(cell, width));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

impl Words {
    /// Who is to move, and who wins.
    pub(crate) fn verdict(&self, position: &Position, value: Value) -> String {
        let mover = self.player(position.turn());
        let other = self.player(position.turn().other());
        match (value.outcome, value.plies) {
            (Outcome::Win, Some(0)) => say!(self, "verdict-over", winner = mover),
            (Outcome::Loss, Some(0)) => say!(self, "verdict-over", winner = other),
            (Outcome::Win, _) => say!(self, "verdict-win", mover = mover),
            (Outcome::Loss, _) => say!(self, "verdict-loss", mover = mover, other = other),
            (Outcome::Draw, _) => say!(self, "verdict-draw", mover = mover),
            (Outcome::Unknown, _) => say!(self, "verdict-unknown"),
        }
    }

    /// Who wins, and how fast.
    pub(crate) fn solution(&self, position: &Position, solution: &Solution) -> Vec<String> {
        let mut lines =
            vec![self.say(&self.start(position)), self.verdict(position, solution.value())];
        if let (Some(plies @ 1..), Some(class)) = (solution.plies, solution.value().class()) {
            lines.push(say!(self, "solution-length", n = plies, class = class.to_string()));
        }
        lines
    }

    /// The winning moves, a few hundred lines at a time, as there may be millions. With
    /// `has_twins`, one may stand for others that leave the same heaps.
    pub(crate) fn winning_moves(
        &self,
        position: &Position,
        solution: &Solution,
        has_twins: bool,
    ) -> impl Iterator<Item = String> {
        let moves = &solution.winning_moves;
        let heading = match (moves.len(), solution.more_moves) {
            (0, true) if solution.outcome == Outcome::Win => Some(say!(self, "solution-no-move")),
            (0, _) => None,
            (_, false) if has_twins => Some(say!(self, "solution-merged-moves")),
            (1, false) => Some(say!(self, "solution-only-move")),
            (_, false) => Some(say!(self, "solution-moves")),
            (_, true) => Some(say!(self, "solution-some-moves")),
        };
        let row = |played| {
            let left = self.heaps(position.after(played).heaps());
            vec![String::new(), self.played(played), format!("→  {left}")]
        };
        let rows = moves
            .chunks(500)
            .flat_map(move |some| aligned(&some.iter().map(row).collect::<Vec<_>>()));
        let are_numbered = heading.is_some() && position.heaps().len() > 1;
        let key = are_numbered.then(|| say!(self, "solution-heap-numbers"));
        heading.into_iter().flat_map(|heading| [String::new(), heading]).chain(rows).chain(key)
    }

    /// What proved the solution.
    pub(crate) fn proof(&self, solution: &Solution) -> Vec<String> {
        let Some(method) = solution.proof.clone() else { return Vec::new() };
        let grundy = solution.grundy.iter().map(|g| say!(self, "solution-grundy", value = g));
        let method = say!(self, "solution-method", method = method);
        [String::new()].into_iter().chain(grundy).chain([method]).collect()
    }
}
