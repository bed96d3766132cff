//! A game in progress, with its history and its computer opponent. It does no input or output.
//!
//! A move that a person types goes through these files in turn. `typed` parses the text, `find`
//! looks for the legal moves that it could mean, and `fit` ranks those. If there is none, `refusal`
//! works out why. `checked` puts the steps together.

pub(crate) mod checked;
#[cfg(feature = "cli")]
pub(crate) mod coach;
mod find;
mod fit;
mod refusal;
#[cfg(test)]
mod tests;
pub(crate) mod typed;
mod words;

use std::time::Duration;

use crate::budget::{MOMENT, PAUSE, USUAL_TIME};
use crate::rules::{Ending, Verdict};
use crate::solve::margin::known_margin;
use crate::solve::tree::Mark;
use crate::{Budget, Error, Int, Limit, Move, Outcome, Player, Position, Rules, Solver, Words};

/// The easy opponent picks its random moves from this many of the first legal ones.
const MOST_DRAWN_FROM: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Opponent {
    /// The computer, which wins fastest and loses slowest
    #[default]
    Perfect,
    /// The computer, which makes two moves in three at random
    Easy,
    /// A second person
    #[cfg_attr(feature = "cli", value(alias = "person", alias = "friend"))]
    Human,
}

/// The best move found, and the outcome that is proved for the player who would make it.
pub(crate) struct Advice {
    pub best: Move,
    pub outcome: Outcome,
    /// The margin that it keeps, where there is one.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the coach says it"))]
    pub margin: Option<Int>,
}

/// The computer's move.
pub(crate) struct Reply {
    pub played: Move,
    /// A limit was reached before the computer could tell whether the move is good.
    pub is_guess: bool,
}

/// A move that threw a win or a draw away.
pub(crate) struct Mistake {
    /// The number of the move, counted from 1 over both players' moves.
    pub ply: usize,
    /// The position in which the move was made.
    pub from: Position,
    pub played: Move,
    /// The outcome that the mover could have forced.
    pub had: Outcome,
    /// A move that would have kept that outcome, if one was found in time.
    pub better: Option<Move>,
}

/// Where a finished game was decided.
pub(crate) enum Review {
    /// The last mistake of a player who did not win.
    Thrown(Box<Mistake>),
    /// The result is that of best play from the start.
    Inevitable,
    /// A limit kept some move from being judged.
    Unknown,
}

/// Who has won a game that came to `position` and has ended so, or `None` for a draw.
pub(crate) fn winner(position: &Position, ending: Ending) -> Option<Player> {
    match ending.verdict {
        Verdict::Win => Some(position.turn().other()),
        Verdict::Lose => Some(position.turn()),
        Verdict::Draw | Verdict::ByPoints => None,
    }
}

pub(crate) struct Game {
    solver: Solver,
    /// The time for each move of the computer and each hint, if the person has chosen one.
    time: Option<Duration>,
    /// The solver could not settle the last position. The next one is most likely out of reach too,
    /// so it gets little time.
    is_hurried: bool,
    pub opponent: Opponent,
    /// The side of the person, when the opponent is the computer.
    person: Player,
    random: fastrand::Rng,
    start: Position,
    /// The moves so far. Earlier positions are replayed from these, as a position can be far larger
    /// than a move.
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
        time: Option<Duration>,
    ) -> Game {
        let random = fastrand::Rng::with_seed(seed);
        let position = start.clone();
        let history = Vec::new();
        Game { solver, time, is_hurried: false, opponent, person, random, start, history, position }
    }

    pub fn rules(&self) -> &Rules {
        self.solver.rules()
    }

    /// The limit behind the last move that was a guess.
    #[cfg(feature = "cli")]
    pub fn limit(&self) -> Limit {
        self.solver.limit()
    }

    /// Gives the solver back, with all that it has learnt.
    #[cfg(feature = "cli")]
    pub fn into_solver(self) -> Solver {
        self.solver
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many moves have been made, and not taken back.
    pub fn plies(&self) -> usize {
        self.history.len()
    }

    /// The computer's side, if it plays.
    pub fn computer(&self) -> Option<Player> {
        (self.opponent != Opponent::Human).then(|| self.person.other())
    }

    /// The time for one move or hint. Unless the person has chosen a time, it is short in games
    /// where waiting is unlikely to prove anything.
    fn usual_time(&self) -> Duration {
        if let Some(time) = self.time {
            return time;
        }
        let meaning = self.rules().meaning();
        if meaning.seems_bounded {
            USUAL_TIME
        } else if meaning.can_grow_for_ever && self.rules().syntax().ends.is_empty() {
            MOMENT
        } else {
            5 * PAUSE
        }
    }

    /// A fresh budget for applying the rules, which must not depend on what the solver has left.
    fn checking_budget(&self) -> Budget {
        self.solver.budget().clone().timeout(Some(self.usual_time().max(MOMENT)))
    }

    fn start_clock(&mut self) {
        let is_hurried = self.is_hurried && self.time.is_none();
        self.solver.set_timeout(Some(if is_hurried { MOMENT } else { self.usual_time() }));
    }

    /// How the game has ended, if it is over.
    pub fn ending(&self) -> Result<Option<Ending>, Limit> {
        self.rules().ending(&self.position, &self.checking_budget())
    }

    /// Who has won by `ending`, or `None` for a draw.
    pub fn winner(&self, ending: Ending) -> Option<Player> {
        winner(&self.position, ending)
    }

    /// The first `most` legal moves, without mirror images.
    pub fn first_moves(&self, most: usize) -> Result<Vec<Move>, Limit> {
        self.rules().moves(&self.position, most, &self.checking_budget())
    }

    /// The legal move that `text` means.
    pub fn read(&self, text: &str, words: &Words) -> Result<Move, Error> {
        self.rules().read_move(&self.position, text, words, &self.checking_budget())
    }

    /// Makes a move that was found for the present position.
    pub fn play(&mut self, chosen: Move) {
        self.position = self.position.after(&chosen);
        self.history.push(chosen);
    }

    /// What a perfect player would do; `None` if the game is over.
    pub fn advice(&mut self) -> Result<Option<Advice>, Limit> {
        self.start_clock();
        // The outcome comes first. If it is proved, then the move is chosen with that proof at
        // hand, and so lives up to it.
        let outcome = self.solver.outcome(&self.position);
        let margin = known_margin(&mut self.solver, &self.position);
        let best = self.solver.best_move(&self.position);
        self.is_hurried = outcome == Outcome::Unknown;
        match best {
            Ok(best) => Ok(best.map(|best| Advice { best, outcome, margin })),
            // The time can run out after a win or a draw is proved, but before its move is found.
            // Any legal move will have to do, with no promise.
            Err(_) => {
                let any = self.first_moves(1)?.pop();
                Ok(any.map(|best| Advice { best, outcome: Outcome::Unknown, margin: None }))
            }
        }
    }

    /// The computer's move, or `None` if the game is over.
    pub fn reply(&mut self) -> Result<Option<Reply>, Limit> {
        if self.opponent == Opponent::Easy && self.random.u32(..3) > 0 {
            let moves = self.first_moves(MOST_DRAWN_FROM).unwrap_or_default();
            // The index is drawn as a `u32` and not a `usize`, so that a seed gives the same game
            // on every machine.
            if !moves.is_empty() {
                let index = self.random.u32(..moves.len() as u32);
                return Ok(Some(Reply { played: moves[index as usize].clone(), is_guess: false }));
            }
        }
        let Some(Advice { best, outcome, .. }) = self.advice()? else { return Ok(None) };
        Ok(Some(Reply { played: best, is_guess: outcome == Outcome::Unknown }))
    }

    /// The start, and its margin if it has one and that is known.
    pub fn start_margin(&mut self) -> Option<(&Position, Int)> {
        self.solver.rules().margin_goal()?;
        self.start_clock();
        self.solver.outcome(&self.start);
        Some((&self.start, known_margin(&mut self.solver, &self.start)?))
    }

    /// Looks back over a game that has ended with `ending`, for the move that decided it.
    pub fn review(&mut self, ending: Ending) -> Review {
        let winner = self.winner(ending);
        self.start_clock();
        let mut from = self.start.clone();
        let mut had = self.solver.outcome(&from);
        let mut last_mistake = None;
        let mut is_proved = true;
        for (index, played) in self.history.iter().enumerate() {
            let to = from.after(played);
            let left = self.solver.outcome(&to);
            if Some(from.turn()) != winner {
                let mark = Mark::of(had, left);
                is_proved &= mark.is_some();
                if mark == Some(Mark::Mistake) {
                    let ply = index + 1;
                    let played = played.clone();
                    last_mistake = Some(Mistake { ply, from, played, had, better: None });
                }
            }
            from = to;
            had = left;
        }
        let Some(mut mistake) = last_mistake else {
            return if is_proved { Review::Inevitable } else { Review::Unknown };
        };
        self.start_clock();
        if let Ok(Some(best)) = self.solver.best_move(&mistake.from)
            && self.solver.outcome(&mistake.from.after(&best)).flipped() == mistake.had
        {
            mistake.better = Some(best);
        }
        Review::Thrown(Box::new(mistake))
    }
}

/// What only a game at a terminal needs. A board on a page replays its moves instead.
#[cfg(any(feature = "cli", test))]
impl Game {
    pub fn is_computers_turn(&self) -> bool {
        self.computer() == Some(self.position.turn())
    }

    /// Up to `most` of the legal moves, including mirror images.
    pub fn choices(&mut self, most: usize) -> Result<crate::Listed<Move>, Limit> {
        // The solver only puts a long list in order, which is not worth a wait.
        self.solver.set_timeout(Some(MOMENT));
        crate::solve::moves::shown_moves(
            &mut self.solver,
            &self.position,
            most,
            crate::rules::machine::Listing::Whole,
        )
    }

    /// Takes back a person's last move, with the computer's reply. Returns how many moves were
    /// taken back.
    #[cfg(feature = "cli")]
    pub fn undo(&mut self) -> usize {
        let count = if self.computer().is_none() || self.is_computers_turn() { 1 } else { 2 };
        let Some(kept) = self.history.len().checked_sub(count) else { return 0 };
        self.history.truncate(kept);
        self.position = self.history.iter().fold(self.start.clone(), |at, next| at.after(next));
        count
    }
}
