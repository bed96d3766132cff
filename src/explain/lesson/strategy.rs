//! What to play: the first move, and the reply to each move of the loser.

use super::page::{Lesson, Topic};
use super::teacher::{Teacher, fits_a_cell};
use crate::solve::reason::MOST_LISTED;
use crate::{Move, Outcome, Phrase, Position, phrase};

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
        let (start, (mover, other)) = (self.start, self.names(self.start));
        match (self.solution.outcome, self.solution.winning_moves.first()) {
            (Outcome::Win, Some(first)) => self.winning_start(first),
            (Outcome::Win, None) => self.tell([phrase!("lesson-win-no-move", mover = mover)]),
            (Outcome::Loss, _) => {
                let hope = phrase!("lesson-lost", mover = mover, other = &other);
                self.tell([hope].into_iter().chain(self.speed(other)));
                self.replies(start);
            }
            _ => self.holding(),
        }
    }

    fn winning_start(&mut self, first: &Move) {
        let (mover, after) = (self.names(self.start).0, self.start.after(first));
        let (played, left) = (self.quoted(first), self.heaps(&after));
        let mut sentences = vec![match after.heaps().len() {
            ..=MOST_LISTED => phrase!("lesson-begin", mover = &mover, played = played, left = left),
            _ => phrase!("lesson-begin-bare", mover = &mover, played = played),
        }];
        let is_over = self.is_over(&after);
        sentences.extend(is_over.then(|| phrase!("lesson-begin-ends")));
        let is_ordered = self.solver.rules().keeps_places();
        sentences.extend(match (&self.solution.winning_moves[1..], self.solution.more_moves) {
            ([], false) if after.heaps().len() > 1 && !is_ordered => {
                Some(phrase!("lesson-begin-only-heaps"))
            }
            ([], false) => Some(phrase!("lesson-begin-only")),
            ([], true) => None,
            (others, _) => {
                let others =
                    others.iter().take(Lesson::MOVES_NAMED - 1).map(|other| self.quoted(other));
                Some(phrase!("lesson-begin-others", others = self.words.one_of(others)))
            }
        });
        if self.start.heaps().len() > 1 {
            sentences.push(phrase!("solution-heap-numbers"));
        }
        if is_over {
            return self.tell(sentences);
        }
        self.tell(sentences.into_iter().chain(self.speed(mover)));
        self.replies(&after);
        if !self.solver.rules().visible().turn {
            self.tell([phrase!("lesson-second")]);
        }
    }

    /// How many moves the winner needs, where that is known.
    fn speed(&self, winner: String) -> Option<Phrase> {
        let class = self.solution.value().class().filter(|class| class.moves > 0)?;
        let moves_last = (self.solution.plies? % 2 == 1) == class.wins;
        Some(match moves_last {
            true => phrase!("lesson-speed", winner = winner, n = class.moves),
            false => phrase!("lesson-speed-waiting", winner = winner, n = class.moves),
        })
    }

    /// The whole strategy from a lost position if it is short, and else its first round.
    fn replies(&mut self, lost: &Position) {
        if !fits_a_cell(lost) {
            return;
        }
        let Some(first) = self.round(lost) else { return };
        let (loser, winner) = self.names(lost);
        let (caption, rows) = match self.whole_strategy(&first) {
            Some(rows) => (phrase!("lesson-replies-whole"), rows),
            None if first.is_complete => (phrase!("lesson-replies-round"), first.rows),
            None => (phrase!("lesson-replies-some"), first.rows),
        };
        self.tell([caption]);
        let header = [
            phrase!("lesson-column-position"),
            phrase!("lesson-column-plays", player = loser),
            phrase!("lesson-column-answers", player = winner),
        ];
        self.table(header, rows);
    }

    fn whole_strategy(&mut self, first: &Round) -> Option<Vec<Vec<String>>> {
        first.is_complete.then_some(())?;
        let (mut rows, mut seen) = (first.rows.clone(), Vec::new());
        let mut waiting = std::collections::VecDeque::from(first.next.clone());
        while let Some(lost) = waiting.pop_front() {
            let label = self.label(&lost);
            if !seen.contains(&label) {
                seen.push(label);
                let round = self.round(&lost).filter(|round| round.is_complete)?;
                rows.extend(round.rows);
                waiting.extend(round.next);
                (rows.len() <= MOST_ROWS).then_some(())?;
            }
        }
        Some(rows)
    }

    fn label(&self, position: &Position) -> String {
        self.heaps(position) + &self.circumstances(position)
    }

    /// `None` if a limit hides a reply.
    fn round(&mut self, lost: &Position) -> Option<Round> {
        let budget = self.solver.budget().with_grace();
        let mut moves = self.solver.rules().moves(lost, MOST_ROWS + 1, &budget).ok()?;
        let is_complete = moves.len() <= MOST_ROWS;
        moves.truncate(if is_complete { MOST_ROWS } else { SAMPLE });
        let mut round = Round { rows: Vec::new(), next: Vec::new(), is_complete };
        for played in &moves {
            let won = lost.after(played);
            let reply = if self.is_over(&won) {
                self.text(phrase!("lesson-cell-already-won"))
            } else {
                let reply = self.solver.solve(&won, 1).winning_moves.into_iter().next()?;
                let (after, step) = (won.after(&reply), self.step(&won, &reply));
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
        let (left, played) = (self.heaps(&from.after(played)), self.words.played(played));
        self.text(phrase!("lesson-cell-step", played = played, left = left))
    }

    fn holding(&mut self) {
        let mover = self.names(self.start).0;
        let mut sentences = vec![phrase!("lesson-draw")];
        if let Ok(Some(best)) = self.solver.best_move(self.start)
            && self.solver.outcome(&self.start.after(&best)) == Outcome::Draw
        {
            let played = self.quoted(&best);
            sentences.push(phrase!("lesson-draw-hold", mover = mover, played = played));
        }
        let ends = &self.solver.rules().syntax().ends;
        let by_rule = ends.iter().any(|end| Outcome::after(end.verdict) == Outcome::Draw);
        sentences.extend((!by_rule).then(|| phrase!("lesson-draw-endless")));
        self.tell(sentences);
    }
}
