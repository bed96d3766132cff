//! A game under way. Nothing is kept between requests: each gives the start and the moves since.

mod stones;

use serde_json::{Value, json};

pub(crate) use self::stones::listed_moves;
use super::{History, MoveAnswer, MoveName, Request, WithHistory, exact};
use crate::budget::PAUSE;
use crate::explain::points::signed;
use crate::play::{Game, Opponent, Reply, Review};
use crate::rules::{Ending, Listing};
use crate::solve::margin::known_margin;
use crate::solve::tree::Mark;
use crate::solve::{answer, moves, position, tree};
use crate::{
    Budget, Error, Int, Listed, Move, Outcome, Player, Position, Rules, Solver, Words, phrase,
};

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

/// How good a move is.
#[derive(Clone)]
pub(crate) struct Worth {
    mark: Option<Mark>,
    /// The value of the position that the move leaves.
    left: answer::Value,
    /// The margin that it gives the player who makes it.
    margin: Option<Int>,
}

impl Worth {
    /// The worth of each of these moves in `position`, where the mover `had` this outcome.
    pub fn of_each(
        solver: &mut Solver,
        position: &Position,
        had: Outcome,
        moves: &[Move],
    ) -> Vec<Worth> {
        let options = moves::valued(solver, position, Listed::All(moves.to_vec())).into_found();
        let is_forced =
            had == Outcome::Win && tree::has_one_winning_move(solver, position, Listing::Whole);
        let has_margins = solver.rules().meaning().has_margins;
        let worth = |(played, left): (Move, answer::Value)| {
            let mark = match Mark::of(had, left.outcome) {
                Some(Mark::Winning) if is_forced => Some(Mark::Forced),
                mark => mark,
            };
            let theirs = has_margins.then(|| known_margin(solver, &position.after(&played)));
            Worth { mark, left, margin: theirs.flatten().map(|theirs| -&theirs) }
        };
        options.into_iter().map(worth).collect()
    }

    /// For the player who makes the move.
    pub fn outcome(&self) -> Outcome {
        if self.mark == Some(Mark::Free) { Outcome::Loss } else { self.left.outcome.flipped() }
    }
}

/// A move on the board. The heaps at the indexes `picked` become `parts`.
#[derive(serde::Serialize)]
pub(crate) struct Choice<'a> {
    #[serde(flatten)]
    played: MoveAnswer<'a>,
    label: String,
    picked: &'a [usize],
    parts: &'a [Int],
    mark: Option<Mark>,
    /// For the player who makes it.
    outcome: Outcome,
    plies: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    margin: Option<Int>,
    hint: String,
}

impl<'a> Choice<'a> {
    pub fn new(played: MoveAnswer<'a>, worth: Worth, rules: &Rules, words: &Words) -> Choice<'a> {
        let outcome = worth.outcome();
        let Worth { mark, left, margin } = worth;
        let plies = left.plies.map(|plies| plies + 1);
        let said = match mark {
            Some(Mark::Forced) => phrase!("board-forced"),
            Some(Mark::Winning) => phrase!("board-winning"),
            Some(Mark::Free) => phrase!("board-free"),
            Some(Mark::Mistake) if outcome == Outcome::Loss => phrase!("board-mistake"),
            Some(Mark::Mistake) => phrase!("board-mistake-draws"),
            Some(Mark::Holding) => phrase!("board-holding"),
            None => Mark::phrase(None),
        };
        let hint = match (plies, &margin) {
            (_, Some(margin)) => phrase!("board-hint-margin", mark = said, margin = signed(margin)),
            (Some(n), _) => phrase!("board-hint", mark = said, n = n),
            (None, None) => said,
        };
        Choice {
            label: words.label(rules, played.from, played.played),
            picked: &played.played.picked,
            parts: &played.played.parts,
            played,
            mark,
            outcome,
            plies,
            margin,
            hint: words.say(&hint),
        }
    }
}

/// A move that was typed, or that the computer has chosen.
#[derive(serde::Serialize)]
pub(crate) struct Played<'a> {
    #[serde(flatten)]
    name: MoveName<'a>,
    label: String,
    /// The computer reached a limit before it had proved its move best.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    guess: bool,
}

impl<'a> Played<'a> {
    pub fn new(made: MoveAnswer<'a>, guess: bool, rules: &Rules, words: &Words) -> Played<'a> {
        let MoveAnswer { from, played } = made;
        Played { name: MoveName::new(played), label: words.label(rules, from, played), guess }
    }
}

impl Play {
    /// The game at its start, in which a human plays the side `person`. `time` is for each move of the computer.
    #[cfg(feature = "cli")]
    pub fn game(&self, person: Player, time: Option<std::time::Duration>, budget: &Budget) -> Game {
        let Options { opponent, seed } = &self.options;
        let start = self.start.clone();
        Game::new(self.solver(budget), start, *opponent, person, seed.unwrap_or(0), time)
    }

    /// A board at the start, on which the computer moves as it does after so many `plies`. A board
    /// must stay quick, so it never thinks for long.
    pub fn board(self, solver: Solver, plies: usize) -> Board {
        let Options { opponent, seed } = self.options;
        // The same seed must not give the easy opponent the same luck at every move.
        let seed = seed.unwrap_or(0).wrapping_add(plies as u64);
        let time = solver.budget().at_most(PAUSE).time_left();
        let game = Game::new(solver, self.start.clone(), opponent, Player::First, seed, time);
        Board { game, request: self }
    }

    /// The game after the moves of `path`.
    pub fn after(self, path: &[String], budget: &Budget) -> Result<Board, Error> {
        let solver = self.solver(budget);
        let mut board = self.board(solver, path.len());
        board.follow(path, budget)?;
        Ok(board)
    }
}

/// The questions about a game under way.
pub(crate) struct Board {
    request: Play,
    pub game: Game,
}

impl Board {
    /// Plays the moves that have these texts.
    pub fn follow(&mut self, path: &[String], budget: &Budget) -> Result<(), Error> {
        for text in path {
            budget.check()?;
            self.game.play(self.game.read(text, &self.request.words)?);
        }
        Ok(())
    }

    /// The move that a person's text means.
    pub fn typed_move(&self, text: &str) -> Result<Value, Error> {
        Ok(self.named(&self.game.read(text, &self.request.words)?, false))
    }

    fn named(&self, played: &Move, is_guess: bool) -> Value {
        let made = MoveAnswer { from: self.game.position(), played };
        json!(Played::new(made, is_guess, self.game.rules(), &self.request.words))
    }

    /// The computer's move.
    pub fn choose(&mut self) -> Result<Reply, Error> {
        self.game.reply()?.ok_or_else(|| Error::new(phrase!("error-request-over")))
    }

    /// The computer's move, in JSON.
    pub fn reply(&mut self) -> Result<Value, Error> {
        let Reply { played, is_guess } = self.choose()?;
        Ok(self.named(&played, is_guess))
    }

    /// The [standing](Self::standing), and how good each move is.
    pub fn position(mut self, in_order: bool, budget: &Budget) -> Result<Value, Error> {
        let position = self.game.position().clone();
        let mut solver = self.request.solver(&budget.at_most(PAUSE));
        let value = position::value(&mut solver, &position);
        let moves = listed_moves(&mut solver, &position, in_order)?;
        let worths = Worth::of_each(&mut solver, &position, value.outcome, moves.found());
        let mut body = self.standing(value, known_margin(&mut solver, &position))?;
        let choice = |(played, worth)| {
            Choice::new(
                MoveAnswer { from: &position, played },
                worth,
                self.game.rules(),
                &self.request.words,
            )
        };
        body["moves"] = json!(moves.found().iter().zip(worths).map(choice).collect::<Vec<_>>());
        body["more_moves"] = json!(moves.is_cut());
        Ok(body)
    }

    /// Who wins from the position, which has this `value` and `margin`, and once the game is over,
    /// where it was decided.
    pub fn standing(&mut self, value: answer::Value, margin: Option<Int>) -> Result<Value, Error> {
        let words = &self.request.words;
        let game = &mut self.game;
        // The request does not say which side is the computer, so the players go by name.
        game.opponent = Opponent::Human;
        let position = game.position().clone();
        let ending = game.ending()?;
        let review = ending.map(|ending| review(game, ending, words));
        let verdict = match (ending, &margin) {
            (Some(ending), _) => words.result(game, ending),
            (None, Some(margin)) => words.say(&words.margin(game.rules(), &position, margin)),
            (None, None) => words.verdict(&position, value),
        };
        let mut body = json!({
            "heaps": position.heaps(),
            "turn": position.turn(),
            "players": [words.player(Player::First), words.player(Player::Second)],
            "over": ending.is_some(),
            "winner": ending.and_then(|ending| game.winner(ending)),
            "outcome": value.outcome,
            "plies": value.plies,
            "verdict": verdict,
            "why_over": ending.map(|ending| words.why_over(game, ending)),
            "review": review,
            "in_rows": game.rules().takes_from_rows(),
        });
        if game.rules().is_scored() {
            body["scores"] =
                json!([Player::First, Player::Second].map(|player| position.points_of(player)));
            body["margin"] = json!(margin);
            body["as_coins"] = json!(game.rules().is_row_of_coins());
        }
        let history = History::of(game.rules(), &position);
        Ok(json!(WithHistory { body, history: history.as_ref() }))
    }
}

/// Where a finished game was decided: the `ply` of the move that threw it away, if any, and a `text`.
fn review(game: &mut Game, ending: Ending, words: &Words) -> Value {
    let review = game.review(ending);
    let ply = if let Review::Thrown(mistake) = &review { Some(mistake.ply) } else { None };
    let mut lines =
        words.review(game, ending, &review, |played, heaps| format!("{played} ({heaps})"));
    lines.extend(words.best_result(game));
    json!({"ply": ply, "text": lines.join("\n")})
}
