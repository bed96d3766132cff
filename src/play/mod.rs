//! A game under way: its history, its opponents, and the moves that people type. It does no I/O.

mod find;
mod refusal;
#[cfg(test)]
mod tests;
pub(crate) mod typed;
mod words;

use std::time::Duration;

use self::typed::Wish;
pub(crate) use self::words::Narrator;
use crate::phrase::Phrase;
use crate::rules::Ending;
use crate::rules::machine::Listing;
use crate::rules::syntax::Verdict;
use crate::solve::tree::Mark;
use crate::{Budget, Int, Limit, Move, Outcome, Player, Position, Rules, Solver, Words};

/// The easy opponent's careless moves are drawn from the first this many.
const MOST_DRAWN_FROM: usize = 1000;
const MOST_WINS_COMPARED: usize = 16;
/// Checking a move is never given less, however little time there is for thinking.
const LEAST_CHECKING_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Opponent {
    /// Wins fastest and loses slowest.
    #[default]
    Perfect,
    /// Makes two moves in three at random.
    Easy,
    Human,
}

/// The time allowed for each move of the computer, and for each hint.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub usual: Duration,
    /// Once a position has proved out of reach, as the next one most likely is too.
    pub hurried: Duration,
}

impl Clock {
    pub fn fixed(time: Duration) -> Clock {
        Clock { usual: time, hurried: time }
    }

    /// At most `time`, and far less where waiting is unlikely to prove anything.
    pub fn brisk(rules: &Rules, time: Duration) -> Clock {
        let hurried = time.min(Duration::from_secs(1));
        let usual = match rules.meaning() {
            meaning if meaning.seems_bounded => time,
            meaning if meaning.can_grow_for_ever && rules.syntax().ends.is_empty() => hurried,
            _ => time.min(Duration::from_secs(10)),
        };
        Clock { usual, hurried }
    }
}

/// The best move found, and what is proved for the player who would make it.
pub(crate) struct Advice {
    pub best: Move,
    pub outcome: Outcome,
}

/// A move that threw a win or a draw away.
pub(crate) struct Mistake {
    /// Counted from 1, over both players' moves.
    pub ply: usize,
    pub from: Position,
    pub played: Move,
    /// What the mover had.
    pub had: Outcome,
    pub better: Option<Move>,
}

/// Where a finished game was decided.
pub(crate) enum Review {
    /// The last mistake of a player who did not win.
    Thrown(Box<Mistake>),
    /// The result is that of best play from the start.
    Inevitable,
    Unknown,
}

/// As [`Solver::best_move`]. Where a theorem proves a win but gives no lengths, it hurries by
/// leaving the fewest stones.
fn best_move(solver: &mut Solver, position: &Position) -> Result<Option<Move>, Limit> {
    let solution = solver.solve(position, MOST_WINS_COMPARED);
    let stones_left = |winning: &Move| {
        position.after(winning).heaps().iter().fold(Int::ZERO, |sum, heap| sum + heap)
    };
    let mut wins = solution.winning_moves.into_iter();
    let fastest = if solution.plies.is_some() { wins.next() } else { wins.min_by_key(stones_left) };
    fastest.map_or_else(|| solver.best_move(position), |fastest| Ok(Some(fastest)))
}

pub(crate) struct Game {
    solver: Solver,
    clock: Clock,
    is_hurried: bool,
    opponent: Opponent,
    /// The side of the person, when the opponent is the computer.
    person: Player,
    random: fastrand::Rng,
    start: Position,
    /// Earlier positions are replayed from these, as a position can be far larger than a move.
    history: Vec<Move>,
    position: Position,
}

impl Game {
    pub fn new(
        solver: Solver,
        start: Position,
        opponent: Opponent,
        person: Player,
        seed: u64,
        clock: Clock,
    ) -> Game {
        Game {
            solver,
            clock,
            is_hurried: false,
            opponent,
            person,
            random: fastrand::Rng::with_seed(seed),
            position: start.clone(),
            start,
            history: Vec::new(),
        }
    }

    pub fn rules(&self) -> &Rules {
        self.solver.rules()
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn opponent(&self) -> Opponent {
        self.opponent
    }

    /// How many moves stand.
    pub fn plies(&self) -> usize {
        self.history.len()
    }

    /// The computer's side, if it plays.
    pub fn computer(&self) -> Option<Player> {
        (self.opponent != Opponent::Human).then(|| self.person.other())
    }

    pub fn is_computers_turn(&self) -> bool {
        self.computer() == Some(self.position.turn())
    }

    fn checking_budget(&self) -> Budget {
        self.solver.budget().clone().timeout(Some(self.clock.usual.max(LEAST_CHECKING_TIME)))
    }

    fn start_clock(&mut self) {
        let Clock { usual, hurried } = self.clock;
        self.solver.set_timeout(Some(if self.is_hurried { hurried } else { usual }));
    }

    /// How the game has ended, if it is over.
    pub fn ending(&self) -> Result<Option<Ending>, Limit> {
        self.rules().ending(&self.position, &self.checking_budget())
    }

    /// `None` is a draw.
    pub fn winner(&self, ending: Ending) -> Option<Player> {
        match ending.verdict {
            Verdict::Win => Some(self.position.turn().other()),
            Verdict::Lose => Some(self.position.turn()),
            Verdict::Draw => None,
        }
    }

    /// The first `most` legal moves, without mirror images.
    pub fn first_moves(&self, most: usize) -> Result<Vec<Move>, Limit> {
        self.rules().moves(&self.position, most, &self.checking_budget())
    }

    /// Up to `most` of all that the player may do, and whether there is more.
    pub fn choices(&mut self, most: usize) -> Result<(Vec<Move>, bool), Limit> {
        // The solver only puts a long list in order, which is not worth a wait.
        self.solver.set_timeout(Some(LEAST_CHECKING_TIME));
        self.solver.shown_moves(&self.position, most, Listing::Whole)
    }

    /// The legal move that `wish` means, or why there is none.
    pub fn find(&self, wish: &Wish, words: &Words) -> Result<Move, Phrase> {
        refusal::check(self.rules(), &self.position, wish, words, &self.checking_budget())
    }

    /// Makes a move that was found for the present position.
    pub fn play(&mut self, chosen: Move) {
        self.position = self.position.after(&chosen);
        self.history.push(chosen);
    }

    /// Takes back a person's last move, with the computer's reply. Returns how many moves went.
    pub fn undo(&mut self) -> usize {
        let count = if self.computer().is_none() || self.is_computers_turn() { 1 } else { 2 };
        let Some(kept) = self.history.len().checked_sub(count) else { return 0 };
        self.history.truncate(kept);
        self.position = self.history.iter().fold(self.start.clone(), |at, next| at.after(next));
        count
    }

    /// What a perfect player would do; `None` if the game is over.
    pub fn advice(&mut self) -> Result<Option<Advice>, Limit> {
        self.start_clock();
        let best = best_move(&mut self.solver, &self.position);
        let outcome = self.solver.outcome(&self.position);
        self.is_hurried = outcome == Outcome::Unknown;
        let Some(best) = best.or_else(|_| self.first_moves(1).map(|mut any| any.pop()))? else {
            return Ok(None);
        };
        // A limit can fall between proving a win and finding its move.
        let is_kept = outcome == Outcome::Loss
            || self.solver.outcome(&self.position.after(&best)).flipped() == outcome;
        Ok(Some(Advice { best, outcome: if is_kept { outcome } else { Outcome::Unknown } }))
    }

    /// The computer's move, and whether it is a guess, made because a limit was reached.
    pub fn reply(&mut self) -> Result<Option<(Move, bool)>, Limit> {
        if self.opponent == Opponent::Easy && self.random.u32(..3) > 0 {
            let moves = self.first_moves(MOST_DRAWN_FROM).unwrap_or_default();
            // Drawn as 32 bits, so that a seed gives the same game on every machine.
            if let Some(index) = (!moves.is_empty()).then(|| self.random.u32(..moves.len() as u32))
            {
                return Ok(Some((moves[index as usize].clone(), false)));
            }
        }
        Ok(self.advice()?.map(|advice| (advice.best, advice.outcome == Outcome::Unknown)))
    }

    /// Looks back over a game that has ended with `ending`.
    pub fn review(&mut self, ending: Ending) -> Review {
        let winner = self.winner(ending);
        self.start_clock();
        let mut from = self.start.clone();
        let mut had = self.solver.outcome(&from);
        let (mut last, mut is_proved) = (None, true);
        for (index, played) in self.history.iter().enumerate() {
            let to = from.after(played);
            let left = self.solver.outcome(&to);
            if Some(from.turn()) != winner {
                let mark = Mark::of(had, left);
                is_proved &= mark.is_some();
                if mark == Some(Mark::Mistake) {
                    let (ply, played) = (index + 1, played.clone());
                    last = Some(Mistake { ply, from, played, had, better: None });
                }
            }
            (from, had) = (to, left);
        }
        let Some(mut mistake) = last else {
            return if is_proved { Review::Inevitable } else { Review::Unknown };
        };
        self.start_clock();
        let best = best_move(&mut self.solver, &mistake.from).ok().flatten();
        mistake.better = best
            .filter(|best| self.solver.outcome(&mistake.from.after(best)).flipped() == mistake.had);
        Review::Thrown(Box::new(mistake))
    }
}
