//! What to play: the first move, and the reply to each move of the loser.

use super::page::{Lesson, Topic};
use super::teacher::{Teacher, fits_a_cell};
use crate::rules::Listing;
use crate::solve::Effort;
use crate::solve::reason::MOST_LISTED;
use crate::{Listed, Move, Outcome, Phrase, Position, phrase};

/// The most rows of a table that holds a whole strategy.
const MOST_ROWS: usize = 16;
/// How many replies are shown where the loser has too many moves to list.
const SAMPLE: usize = 5;

/// The winner's replies in one lost position.
struct Round {
    rows: Vec<Vec<String>>,
    /// The lost positions that they leave, where the game goes on.
    next: Vec<Position>,
    is_complete: bool,
}

impl Teacher<'_> {
    pub(super) fn strategy(&mut self, heading: Phrase) {
        self.open(Topic::Strategy, heading);
        let start = self.start;
        let (mover, other) = self.names(self.start);
        match (self.solution.outcome, self.solution.winning_moves.first()) {
            (Outcome::Win, Some(first)) => self.winning_start(first),
            (Outcome::Win, None) => {
                self.tell([self.verdict(), phrase!("lesson-win-no-move", mover = mover)])
            }
            (Outcome::Loss, _) => {
                let hope = match self.solver.can_throw_away(start) {
                    Some(true) => phrase!("lesson-lost", mover = mover, other = &other),
                    Some(false) => phrase!("lesson-cannot-err", winner = &other),
                    None => phrase!("lesson-lost-bare", other = &other),
                };
                self.tell([self.verdict(), hope].into_iter().chain(self.speed(other)));
                self.illustrated_replies(start);
            }
            _ => {
                self.holding();
                self.show_strategy(start, 0, false);
            }
        }
    }

    fn winning_start(&mut self, first: &Move) {
        let mover = self.names(self.start).0;
        let after = self.start.after(first);
        let played = self.quoted(first);
        let left = self.heaps(&after);
        let mut sentences = vec![
            self.verdict(),
            match after.heaps().len() {
                ..=MOST_LISTED => {
                    phrase!("lesson-begin", mover = &mover, played = played, left = left)
                }
                _ => phrase!("lesson-begin-bare", mover = &mover, played = played),
            },
        ];
        let is_over = self.is_over(&after);
        sentences.extend(is_over.then(|| phrase!("lesson-begin-ends")));
        let is_ordered = self.solver.rules().keeps_places();
        sentences.extend(match (&self.solution.winning_moves[1..], self.solution.more_moves) {
            ([], false) if after.heaps().len() > 1 && !is_ordered => {
                Some(phrase!("lesson-begin-only-heaps"))
            }
            ([], false) => Some(phrase!("lesson-begin-only")),
            _ => None,
        });
        sentences.extend(self.other_wins());
        if is_over {
            return self.tell(sentences);
        }
        if !self.is_slower(first) {
            sentences.extend(self.speed(mover.clone()));
        }
        match self.solver.can_throw_away(&after) {
            Some(true) if !self.solver.rules().visible().turn => {
                sentences.push(phrase!("lesson-second"));
            }
            Some(false) => sentences.push(phrase!("lesson-cannot-err-later", winner = mover)),
            _ => {}
        }
        self.tell(sentences);
        self.illustrated_replies(&after);
    }

    /// Whether a winning first move is proved to take longer than the fastest.
    fn is_slower(&mut self, played: &Move) -> bool {
        self.solution.plies.is_some_and(|fastest| {
            let left = self.solver.value(&self.start.after(played), Effort::Aside);
            left.plies.is_some_and(|plies| plies >= fastest)
        })
    }

    /// The other winning first moves. A slower one is said to be so.
    fn other_wins(&mut self) -> Vec<Phrase> {
        let others = self.solution.winning_moves.iter().take(Lesson::MOVES_NAMED).skip(1);
        let (slower, equal): (Vec<&Move>, Vec<&Move>) =
            others.partition(|played| self.is_slower(played));
        let named = |moves: Vec<&Move>| {
            Some(self.words.one_of(moves.iter().map(|other| self.quoted(other))))
                .filter(|_| !moves.is_empty())
        };
        let equal = named(equal).map(|others| phrase!("lesson-begin-others", others = others));
        equal
            .into_iter()
            .chain(named(slower).map(|others| phrase!("lesson-begin-slower", others = others)))
            .collect()
    }

    fn illustrated_replies(&mut self, lost: &Position) {
        let is_whole = self.replies(lost);
        self.show_strategy(
            self.start,
            if is_whole.is_some() { 2 } else { 0 },
            is_whole == Some(true),
        );
    }

    /// How many moves the winner needs, where that is known.
    fn speed(&self, winner: String) -> Option<Phrase> {
        let class = self.solution.value().class().filter(|class| class.moves > 0)?;
        let moves_last = (self.solution.plies? % 2 == 1) == class.wins;
        Some(if moves_last {
            phrase!("lesson-speed", winner = winner, n = class.moves)
        } else {
            phrase!("lesson-speed-waiting", winner = winner, n = class.moves)
        })
    }

    /// The whole strategy from a lost position if it is short, and else its first round.
    /// It says whether the table is whole, if there is one.
    pub(super) fn replies(&mut self, lost: &Position) -> Option<bool> {
        let first = fits_a_cell(lost).then(|| self.round(lost))??;
        let (loser, winner) = self.names(lost);
        let whole = self.whole_strategy(&first);
        let is_whole = whole.is_some();
        let (caption, rows) = match whole {
            Some(rows) => (phrase!("lesson-replies-whole"), rows),
            None if first.is_complete => (phrase!("lesson-replies-round"), first.rows),
            None => (phrase!("lesson-replies-some"), first.rows),
        };
        let arrow = (!self.has_arrows()).then(|| phrase!("lesson-replies-arrow"));
        self.tell([caption].into_iter().chain(arrow));
        let header = [
            phrase!("lesson-column-position"),
            phrase!("lesson-column-plays", player = loser),
            phrase!("lesson-column-answers", player = winner),
        ];
        self.table(header, rows);
        Some(is_whole)
    }

    fn whole_strategy(&mut self, first: &Round) -> Option<Vec<Vec<String>>> {
        if !first.is_complete {
            return None;
        }
        let mut rows = first.rows.clone();
        let mut seen = Vec::new();
        let mut waiting = std::collections::VecDeque::from(first.next.clone());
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

    /// `None` if a limit hides a reply.
    fn round(&mut self, lost: &Position) -> Option<Round> {
        let (moves, is_complete) = match self.solver.first_moves(lost, MOST_ROWS, Listing::Whole) {
            Ok(Listed::All(moves)) => (moves, true),
            Ok(Listed::Cut(moves)) => (moves.into_iter().take(SAMPLE).collect(), false),
            Err(_) => return None,
        };
        let mut round = Round { rows: Vec::new(), next: Vec::new(), is_complete };
        for played in &moves {
            let won = lost.after(played);
            let reply = if self.is_over(&won) {
                self.text(phrase!("lesson-cell-already-won"))
            } else {
                let reply = self.solver.solve(&won, 1).winning_moves.into_iter().next()?;
                let after = won.after(&reply);
                let step = self.step(&won, &reply);
                if self.is_over(&after) {
                    self.text(phrase!("lesson-cell-and-wins", step = step))
                } else {
                    round.next.push(after);
                    step
                }
            };
            let label = if round.rows.is_empty() { self.label(lost) } else { String::new() };
            round.rows.push(vec![label, self.step(lost, played), reply]);
        }
        Some(round)
    }

    /// "take 1 → 4"
    pub(super) fn step(&self, from: &Position, played: &Move) -> String {
        let left = self.heaps(&from.after(played));
        let played = self.words.played(played);
        self.text(phrase!("lesson-cell-step", played = played, left = left))
    }

    /// The same in a sentence, with the move in quotation marks.
    pub(super) fn quoted_step(&self, from: &Position, played: &Move) -> String {
        self.text(phrase!(
            "lesson-cell-step",
            played = self.quoted(played),
            left = self.heaps(&from.after(played))
        ))
    }

    fn holding(&mut self) {
        let mover = self.names(self.start).0;
        let mut sentences = vec![self.verdict(), phrase!("lesson-draw")];
        if let Ok(Some(best)) = self.solver.best_move(self.start) {
            let played = self.quoted(&best);
            sentences.push(phrase!("lesson-draw-hold", mover = mover, played = played));
        }
        let ends = &self.solver.rules().syntax().ends;
        let by_rule = ends.iter().any(|end| Outcome::after(end.verdict) == Outcome::Draw);
        sentences.extend((!by_rule).then(|| phrase!("lesson-draw-endless")));
        self.tell(sentences);
    }
}
