//! A game under way. Nothing is kept between requests: each gives the start and the moves since.

mod stones;

use std::time::Duration;

use serde_json::{Value, json};

use super::{History, MoveAnswer, MoveName, Request, WithHistory, exact};
use crate::budget::PAUSE;
use crate::play::{Game, Opponent, Review};
use crate::rules::{Ending, Listing};
use crate::solve::tree::Mark;
use crate::solve::{answer, moves, position, tree};
use crate::{Budget, Error, Int, Move, Outcome, Player, Position, Words, phrase};

/// A game to be played from a position.
pub(crate) type Play = Request<Position, Options>;

#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default)]
pub(crate) struct Options {
    /// Who plays against you
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t, ignore_case = true))]
    opponent: Opponent,
    /// Makes the easy opponent play the same way again
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "exact::seed")]
    pub seed: Option<u64>,
}

/// A move on the board. The heaps at the indexes `picked` become `parts`.
#[derive(serde::Serialize)]
struct Choice<'a> {
    #[serde(flatten)]
    played: MoveAnswer<'a>,
    label: String,
    picked: &'a [usize],
    parts: &'a [Int],
    mark: Option<Mark>,
    /// For the player who makes it.
    outcome: Outcome,
    plies: Option<u64>,
    hint: String,
}

impl<'a> Choice<'a> {
    /// `left` is the value of the position that the move leaves.
    fn new(
        played: MoveAnswer<'a>,
        mark: Option<Mark>,
        left: &answer::Value,
        words: &Words,
    ) -> Choice<'a> {
        let plies = left.plies.map(|plies| plies + 1);
        let outcome = if mark == Some(Mark::Free) { Outcome::Loss } else { left.outcome.flipped() };
        let said = match mark {
            Some(Mark::Forced) => phrase!("board-forced"),
            Some(Mark::Winning) => phrase!("board-winning"),
            Some(Mark::Free) => phrase!("board-free"),
            Some(Mark::Mistake) if outcome == Outcome::Loss => phrase!("board-mistake"),
            Some(Mark::Mistake) => phrase!("board-mistake-draws"),
            Some(Mark::Holding) => phrase!("board-holding"),
            None => Mark::phrase(None),
        };
        let hint = match plies {
            Some(n) => phrase!("board-hint", mark = said, n = n),
            None => said,
        };
        Choice {
            label: words.played(played.played),
            picked: &played.played.picked,
            parts: &played.played.parts,
            played,
            mark,
            outcome,
            plies,
            hint: words.say(&hint),
        }
    }
}

#[derive(serde::Serialize)]
struct Played<'a> {
    #[serde(flatten)]
    name: MoveName<'a>,
    label: String,
    /// The computer reached a limit before it had proved its move best.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    guess: bool,
}

impl Play {
    /// The game at its start, in which a human plays the side `person`. `time` is for each move of the computer.
    pub fn game(&self, person: Player, time: Option<Duration>, budget: &Budget) -> Game {
        let Options { opponent, seed } = &self.options;
        let start = self.start.clone();
        Game::new(self.solver(budget), start, *opponent, person, seed.unwrap_or(0), time)
    }

    /// The game after the moves of `path`. A board must stay quick, so it never thinks for long.
    pub fn after(mut self, path: &[String], budget: &Budget) -> Result<Board, Error> {
        // The same seed must not give the easy opponent the same luck at every move.
        self.options.seed = Some(self.options.seed.unwrap_or(0).wrapping_add(path.len() as u64));
        let mut game = self.game(Player::First, budget.at_most(PAUSE).time_left(), budget);
        for text in path {
            budget.check()?;
            game.play(game.read(text, &self.words)?);
        }
        Ok(Board { game, request: self })
    }
}

/// The questions about a game under way. Each answer is JSON.
pub(crate) struct Board {
    request: Play,
    pub game: Game,
}

impl Board {
    fn named(&self, played: &Move, guess: bool) -> Value {
        json!(Played {
            name: MoveName::new(played),
            label: self.request.words.played(played),
            guess
        })
    }

    /// The move that a person's text means.
    pub fn typed_move(&self, text: &str) -> Result<Value, Error> {
        Ok(self.named(&self.game.read(text, &self.request.words)?, false))
    }

    /// The computer's move.
    pub fn reply(&mut self) -> Result<Value, Error> {
        let over = || Error::new(phrase!("error-request-over"));
        let reply = self.game.reply()?.ok_or_else(over)?;
        Ok(self.named(&reply.played, reply.is_guess))
    }

    /// Who wins, how good each move is, and once the game is over, where it was decided.
    pub fn position(self, in_order: bool, budget: &Budget) -> Result<Value, Error> {
        let words = &self.request.words;
        let mut game = self.game;
        // The request does not say which side is the computer, so the players go by name.
        game.opponent = Opponent::Human;
        let position = game.position().clone();
        let ending = game.ending()?;
        let mut solver = self.request.solver(&budget.at_most(PAUSE));
        let value = position::value(&mut solver, &position);
        let moves = stones::listed_moves(&mut solver, &position, in_order)?;
        let more_moves = moves.is_cut();
        let options = moves::valued(&mut solver, &position, moves).into_found();
        let is_forced = value.outcome == Outcome::Win
            && tree::has_one_winning_move(&mut solver, &position, Listing::Whole);
        let mut choices = Vec::new();
        for (played, left) in &options {
            let mark = match Mark::of(value.outcome, left.outcome) {
                Some(Mark::Winning) if is_forced => Some(Mark::Forced),
                mark => mark,
            };
            choices.push(Choice::new(MoveAnswer { from: &position, played }, mark, left, words));
        }
        let review = ending.map(|ending| review(&mut game, ending, words));
        let verdict = match ending {
            Some(ending) => words.result(&game, ending),
            None => words.verdict(&position, value),
        };
        let body = json!({
            "heaps": position.heaps(),
            "turn": position.turn(),
            "players": [words.player(Player::First), words.player(Player::Second)],
            "over": ending.is_some(),
            "winner": ending.and_then(|ending| game.winner(ending)),
            "outcome": value.outcome,
            "plies": value.plies,
            "verdict": verdict,
            "why_over": ending.map(|ending| words.why_over(&game, ending)),
            "review": review,
            "in_rows": game.rules().takes_from_rows(),
            "moves": choices,
            "more_moves": more_moves,
        });
        let history = History::of(game.rules(), &position);
        Ok(json!(WithHistory { body, history: history.as_ref() }))
    }
}

/// Where a finished game was decided: the `ply` of the move that threw it away, if any, and a `text`.
fn review(game: &mut Game, ending: Ending, words: &Words) -> Value {
    let review = game.review(ending);
    let ply = if let Review::Thrown(mistake) = &review { Some(mistake.ply) } else { None };
    let lines = words.review(game, ending, &review, |played, heaps| format!("{played} ({heaps})"));
    json!({"ply": ply, "text": lines.join("\n")})
}
