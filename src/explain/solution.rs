//! Describes the answer of `solve`: who wins, how fast, by which moves, and what proved it.

use super::text::aligned;
use super::{Words, say};
use crate::solve::answer::Value;
use crate::solve::tree::Mark;
use crate::{Limit, Move, Outcome, Phrase, Position, Rules, Solution, phrase};

/// Winning moves are aligned this many at a time, as there may be millions.
const MOVES_PER_CHUNK: usize = 500;

impl Mark {
    /// The name of a move's mark. `None` stands for a move whose quality is unknown.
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
    pub(crate) fn solution(
        &self,
        rules: &Rules,
        position: &Position,
        solution: &Solution,
    ) -> Vec<String> {
        let mut lines = vec![self.say(&self.start(position))];
        lines.extend(self.points_so_far(position).map(|points| self.say(&points)));
        lines.push(match solution.limit {
            Some(Limit::Endless) => say!(self, "verdict-endless"),
            _ => self.verdict(position, solution.value()),
        });
        if let Some(margin) = &solution.margin {
            lines.push(self.say(&self.margin(rules, position, margin)));
        }
        if let Some(plies) = solution.plies
            && plies > 0
            && let Some(class) = solution.value().class()
        {
            lines.push(say!(self, "solution-length", n = plies, class = class.to_string()));
        }
        lines
    }

    /// The lines that list the best moves and the winning ones, made lazily. `has_twins` says that a listed move may
    /// stand for others that leave the same heaps.
    pub(crate) fn winning_moves<'a>(
        &'a self,
        position: &'a Position,
        solution: &'a Solution,
        has_twins: bool,
    ) -> impl Iterator<Item = String> + use<'a> {
        let moves = &solution.winning_moves;
        let heading = match (moves.len(), solution.more_moves) {
            (0, true) if solution.outcome == Outcome::Win => Some(say!(self, "solution-no-move")),
            (0, _) => None,
            (_, false) if has_twins => Some(say!(self, "solution-merged-moves")),
            (1, false) => Some(say!(self, "solution-only-move")),
            (_, false) => Some(say!(self, "solution-moves")),
            (_, true) => Some(say!(self, "solution-some-moves")),
        };
        // Where every winning move keeps the margin, one list says both.
        let best = &solution.best_moves;
        let is_repeated = best == moves && !solution.more_best_moves && !solution.more_moves;
        let best_heading = match (best.len(), solution.more_best_moves) {
            (0, _) => None,
            _ if is_repeated => None,
            (_, true) => Some(say!(self, "solution-some-best-moves")),
            (n, false) => Some(say!(self, "solution-best-moves", n = n)),
        };
        let names_heaps =
            (heading.is_some() || best_heading.is_some()) && position.heaps().len() > 1;
        let footnote = names_heaps.then(|| say!(self, "solution-heap-numbers"));
        let best = self.list_of_moves(position, best_heading, best);
        best.chain(self.list_of_moves(position, heading, moves)).chain(footnote)
    }

    /// A blank line, the heading and the moves; or nothing, if there is no heading.
    fn list_of_moves<'a>(
        &'a self,
        position: &'a Position,
        heading: Option<String>,
        moves: &'a [Move],
    ) -> impl Iterator<Item = String> + use<'a> {
        let moves = if heading.is_some() { moves } else { &[] };
        let rows = moves.chunks(MOVES_PER_CHUNK).flat_map(move |chunk| {
            let rows: Vec<_> = chunk.iter().map(|played| self.move_row(position, played)).collect();
            aligned(&rows)
        });
        heading.into_iter().flat_map(|heading| [String::new(), heading]).chain(rows)
    }

    /// The cells of a move in an indented list: its name, what it leaves, and any points.
    pub(crate) fn move_row(&self, position: &Position, played: &Move) -> Vec<String> {
        let left = self.heaps(position.after(played).heaps());
        let mut cells = vec![String::new(), self.played(played), format!("→  {left}")];
        cells.extend(played.score().map(|gain| say!(self, "points-gained", n = gain)));
        cells
    }

    /// The lines that give the Grundy value and name the method, after a blank one.
    pub(crate) fn proof(&self, solution: &Solution) -> Vec<String> {
        let Some(method) = solution.proof.clone() else { return Vec::new() };
        let mut lines = vec![String::new()];
        if let Some(value) = &solution.grundy {
            lines.push(say!(self, "solution-grundy", value = value));
        }
        lines.push(say!(self, "solution-method", method = method));
        lines
    }
}
