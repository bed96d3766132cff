//! The section on what to play: the first move, and a table of the winner's reply to each move of
//! the loser.

use std::collections::VecDeque;

use super::page::{Lesson, Topic};
use super::teacher::{Teacher, fits_in_table};
use crate::rules::Listing;
use crate::solve::reason::MOST_LISTED;
use crate::solve::{moves, position, strategy};
use crate::{Listed, Move, Outcome, Phrase, Position, phrase};

/// The most rows of a table that holds a whole strategy.
const MOST_ROWS: usize = 16;
/// How many replies are shown where the loser has too many moves to list.
const SAMPLE: usize = 5;

/// How much of the strategy a table of replies holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Replies {
    WholeStrategy,
    FirstRound,
}

/// The loser's moves from one lost position, each with the winner's reply.
struct Round {
    /// The rows of the table.
    rows: Vec<Vec<String>>,
    /// The lost positions that the replies leave, unless they end the game.
    next: Vec<Position>,
    /// Whether the rows have all of the loser's moves, and not only a sample.
    is_complete: bool,
}

impl Teacher<'_> {
    pub(super) fn explain_strategy(&mut self, heading: Phrase) {
        self.start_section(Topic::Strategy, heading);
        let start = self.start;
        let mover = self.mover(self.start);
        let other = self.opponent(self.start);
        let first =
            if self.solution.outcome == Outcome::Win { self.winning_move(start) } else { None };
        match (self.solution.outcome, first) {
            (Outcome::Win, Some(first)) => self.explain_first_move(&first),
            (Outcome::Win, None) => {
                self.add_paragraph([self.verdict(), phrase!("lesson-win-no-move", mover = mover)])
            }
            (Outcome::Loss, _) => {
                let hope = match strategy::can_throw_away(self.solver, start) {
                    Some(true) => phrase!("lesson-lost", mover = mover, other = &other),
                    Some(false) => phrase!("lesson-cannot-err", winner = &other),
                    None => phrase!("lesson-lost-bare", other = &other),
                };
                let mut sentences = vec![self.verdict(), hope];
                sentences.extend(self.speed(other));
                self.add_paragraph(sentences);
                self.illustrated_replies(start);
            }
            _ => {
                self.explain_draw();
                self.show_strategy(start, None);
            }
        }
    }

    fn explain_first_move(&mut self, first: &Move) {
        let mover = self.mover(self.start);
        let after = self.start.after(first);
        let played = self.quoted(first);
        let mut sentences = vec![self.verdict()];
        if after.heaps().len() <= MOST_LISTED {
            let left = self.heaps(&after);
            sentences.push(phrase!("lesson-begin", mover = &mover, played = played, left = left));
        } else {
            sentences.push(phrase!("lesson-begin-bare", mover = &mover, played = played));
        }
        let is_over = self.is_over(&after);
        if is_over {
            sentences.push(phrase!("lesson-begin-ends"));
        }
        if self.solution.winning_moves.len() == 1 && !self.solution.more_moves {
            // Moves that leave the same heaps in another order are listed as one.
            let may_have_twins = after.heaps().len() > 1 && !self.solver.rules().keeps_places();
            sentences.push(if may_have_twins {
                phrase!("lesson-begin-only-heaps")
            } else {
                phrase!("lesson-begin-only")
            });
        }
        sentences.extend(self.other_wins(first));
        if is_over {
            self.add_paragraph(sentences);
            return;
        }
        if !self.is_slower(first) {
            sentences.extend(self.speed(mover.clone()));
        }
        match strategy::can_throw_away(self.solver, &after) {
            Some(true) if !self.solver.rules().visible().turn => {
                sentences.push(phrase!("lesson-second"));
            }
            Some(false) => sentences.push(phrase!("lesson-cannot-err-later", winner = mover)),
            _ => {}
        }
        self.add_paragraph(sentences);
        self.illustrated_replies(&after);
    }

    /// Whether a winning first move is proved to take longer than the fastest.
    fn is_slower(&mut self, played: &Move) -> bool {
        self.solution.plies.is_some_and(|fastest| {
            let left = position::side_value(self.solver, &self.start.after(played));
            left.plies.is_some_and(|plies| plies >= fastest)
        })
    }

    /// The sentences that name the other winning first moves, with the slower ones apart.
    fn other_wins(&mut self, first: &Move) -> Vec<Phrase> {
        let rules = self.solver.rules().clone();
        let left = |played: &Move| rules.key(&self.start.after(played));
        let others = self.solution.winning_moves.iter().filter(|other| left(other) != left(first));
        let others: Vec<&Move> = others.take(Lesson::MOVES_NAMED - 1).collect();
        let (slower, equal): (Vec<&Move>, Vec<&Move>) =
            others.into_iter().partition(|played| self.plan.is_none() && self.is_slower(played));
        let one_of = |moves: &[&Move]| self.words.one_of(moves.iter().map(|m| self.quoted(m)));
        let mut sentences = Vec::new();
        if !equal.is_empty() {
            sentences.push(phrase!("lesson-begin-others", others = one_of(&equal)));
        }
        if !slower.is_empty() {
            sentences.push(phrase!("lesson-begin-slower", others = one_of(&slower)));
        }
        sentences
    }

    fn illustrated_replies(&mut self, lost: &Position) {
        let table = self.add_replies(lost);
        self.show_strategy(self.start, table);
    }

    /// The sentence on how many moves the winner needs, if that is known. A strategy that is simple
    /// to say may take longer, so it gets none.
    fn speed(&self, winner: String) -> Option<Phrase> {
        let class =
            self.solution.value().class().filter(|class| class.moves > 0 && self.plan.is_none())?;
        let moves_last = (self.solution.plies? % 2 == 1) == class.wins;
        Some(if moves_last {
            phrase!("lesson-speed", winner = winner, n = class.moves)
        } else {
            phrase!("lesson-speed-waiting", winner = winner, n = class.moves)
        })
    }

    /// Adds the table of the winner's replies from a lost position. It has the whole strategy if
    /// that is short, and otherwise the first round. Returns `None` if it adds no table.
    pub(super) fn add_replies(&mut self, lost: &Position) -> Option<Replies> {
        if !fits_in_table(lost) {
            return None;
        }
        let first = self.round(lost)?;
        let loser = self.mover(lost);
        let winner = self.opponent(lost);
        let whole = self.whole_strategy(&first);
        let extent = if whole.is_some() { Replies::WholeStrategy } else { Replies::FirstRound };
        let (caption, rows) = match whole {
            Some(rows) => (phrase!("lesson-replies-whole"), rows),
            None if first.is_complete => (phrase!("lesson-replies-round"), first.rows),
            None => (phrase!("lesson-replies-some"), first.rows),
        };
        let mut sentences = vec![caption];
        if !self.has_shown_arrows() {
            sentences.push(phrase!("lesson-replies-arrow"));
        }
        self.add_paragraph(sentences);
        let header = [
            phrase!("lesson-column-position"),
            phrase!("lesson-column-plays", player = loser),
            phrase!("lesson-column-answers", player = winner),
        ];
        self.add_table(header, rows);
        Some(extent)
    }

    /// The rows for the `first` round and all that can follow it, breadth first. `None` if they are
    /// too many.
    fn whole_strategy(&mut self, first: &Round) -> Option<Vec<Vec<String>>> {
        if !first.is_complete {
            return None;
        }
        let mut rows = first.rows.clone();
        let mut seen = Vec::new();
        let mut waiting = VecDeque::from(first.next.clone());
        while let Some(lost) = waiting.pop_front() {
            let label = self.label(&lost);
            if !seen.contains(&label) {
                seen.push(label);
                let round = self.round(&lost).filter(|round| round.is_complete)?;
                rows.extend(round.rows);
                waiting.extend(round.next);
                if rows.len() > MOST_ROWS {
                    return None;
                }
            }
        }
        Some(rows)
    }

    /// The round that begins at `lost`. `None` if a limit hides a reply.
    fn round(&mut self, lost: &Position) -> Option<Round> {
        let (moves, is_complete) =
            match moves::first_moves(self.solver, lost, MOST_ROWS, Listing::Whole) {
                Ok(Listed::All(moves)) => (moves, true),
                Ok(Listed::Cut(moves)) => (moves.into_iter().take(SAMPLE).collect(), false),
                Err(_) => return None,
            };
        let mut round = Round { rows: Vec::new(), next: Vec::new(), is_complete };
        for played in &moves {
            let won = lost.after(played);
            let reply = if self.is_over(&won) {
                self.say(phrase!("lesson-cell-already-won"))
            } else {
                let reply = self.winning_move(&won)?;
                let after = won.after(&reply);
                let step = self.move_step(&won, &reply);
                if self.is_over(&after) {
                    self.say(phrase!("lesson-cell-and-wins", step = step))
                } else {
                    round.next.push(after);
                    step
                }
            };
            let label = if round.rows.is_empty() { self.label(lost) } else { String::new() };
            round.rows.push(vec![label, self.move_step(lost, played), reply]);
        }
        Some(round)
    }

    fn explain_draw(&mut self) {
        let mover = self.mover(self.start);
        let mut sentences = vec![self.verdict(), phrase!("lesson-draw")];
        if let Ok(Some(best)) = self.solver.best_move(self.start) {
            let played = self.quoted(&best);
            sentences.push(phrase!("lesson-draw-hold", mover = mover, played = played));
        }
        let ends = &self.solver.rules().syntax().ends;
        let ends_in_draw = ends.iter().any(|end| Outcome::after(end.verdict) == Outcome::Draw);
        if !ends_in_draw {
            sentences.push(phrase!("lesson-draw-endless"));
        }
        self.add_paragraph(sentences);
    }
}
