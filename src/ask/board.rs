//! A game under way. Nothing is kept between requests: each gives the start and the moves since.

use serde_json::json;

use super::{Asked, Refusal, Reply};
use crate::json::moves::{MoveAnswer, MoveName};
use crate::phrase::phrase;
use crate::play::typed::{Reader, Typed};
use crate::play::{Clock, Game, Narrator, Opponent, Review};
use crate::rules::machine::Listing;
use crate::solve::Effort;
use crate::solve::tree::Mark;
use crate::{Int, Move, Outcome, Player, Position, Solver, Words};

const MOST_MOVES_SHOWN: usize = 300;
/// The board must stay quick, so each of its questions takes at most this long.
const THINKING: std::time::Duration = std::time::Duration::from_secs(2);

/// A move on the board. The heaps at the indexes `picked` become `parts`.
#[derive(serde::Serialize)]
struct Choice<'a> {
    #[serde(flatten)]
    played: MoveAnswer<'a>,
    label: String,
    picked: &'a [usize],
    parts: &'a [Int],
    mark: Option<Mark>,
    plies: Option<u64>,
    hint: String,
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

fn read_move(game: &Game, reader: &Reader, typed: &str, words: &Words) -> Result<Move, Refusal> {
    match reader.read(typed)? {
        Typed::Move(wish) => Ok(game.find(&wish, words)?),
        _ => Err(phrase!("error-no-move", found = typed).into()),
    }
}

impl Asked {
    /// The game after the moves of `path`.
    fn game(&self, opponent: Opponent) -> Result<Game, Refusal> {
        let (solver, start) = (self.request.solver(&self.budget)?, self.request.start()?);
        // The same seed must not give the easy opponent the same luck at every move.
        let seed = self.request.seed.wrapping_add(self.request.path.len() as u64);
        let clock =
            Clock::fixed(self.budget.time_left().map_or(THINKING, |left| left.min(THINKING)));
        let mut game = Game::new(solver, start, opponent, Player::First, seed, clock);
        let reader = Reader::new(&self.words);
        for text in &self.request.path {
            self.budget.check()?;
            game.play(read_move(&game, &reader, text, &self.words)?);
        }
        Ok(game)
    }

    pub(super) fn solver_and_position(&self) -> Result<(Solver, Position), Refusal> {
        let solver = self.request.solver(&self.budget)?;
        match self.request.path.is_empty() {
            true => Ok((solver, self.request.start()?)),
            false => Ok((solver, self.game(Opponent::Human)?.position().clone())),
        }
    }

    fn move_reply(&self, played: &Move, guess: bool) -> Result<Reply, Refusal> {
        self.json(&Played { name: MoveName::new(played), label: self.words.played(played), guess })
    }

    pub(super) fn typed_move(&self) -> Result<Reply, Refusal> {
        let (game, reader) = (self.game(Opponent::Human)?, Reader::new(&self.words));
        self.move_reply(&read_move(&game, &reader, &self.request.typed, &self.words)?, false)
    }

    pub(super) fn reply(&self) -> Result<Reply, Refusal> {
        let (played, guess) =
            self.game(self.request.opponent)?.reply()?.ok_or(phrase!("error-request-over"))?;
        self.move_reply(&played, guess)
    }

    pub(super) fn position(&self) -> Result<Reply, Refusal> {
        let (words, mut game) = (&self.words, self.game(Opponent::Human)?);
        let (position, ending) = (game.position().clone(), game.ending()?);
        let mut solver = self.request.solver(&self.budget.at_most(THINKING))?;
        let value = solver.value(&position, Effort::Full);
        let (moves, more_moves) =
            solver.shown_moves(&position, MOST_MOVES_SHOWN, Listing::Whole)?;
        let options = solver.valued(&position, moves);
        let is_forced = value.outcome == Outcome::Win && solver.has_one_winning_move(&position);
        let shown = options.iter().map(|(played, left)| {
            let mark = Mark::of(value.outcome, left.outcome);
            let mark =
                if is_forced && mark == Some(Mark::Winning) { Some(Mark::Forced) } else { mark };
            let plies = left.plies.map(|plies| plies + 1);
            let hint = plies.map_or(Mark::phrase(mark), |n| {
                phrase!("board-hint", mark = Mark::phrase(mark), n = n)
            });
            Choice {
                played: MoveAnswer { from: &position, played },
                label: words.played(played),
                picked: &played.picked,
                parts: &played.parts,
                mark,
                plies,
                hint: words.say(&hint),
            }
        });
        let narrator = Narrator { words: words.clone(), has_names: self.request.has_players() };
        let review = ending.map(|ending| {
            let review = game.review(ending);
            let ply = if let Review::Thrown(mistake) = &review { Some(mistake.ply) } else { None };
            let lines = narrator
                .review(&game, ending, &review, |played, heaps| format!("{played} ({heaps})"));
            json!({"ply": ply, "text": lines.join("\n")})
        });
        self.json(&json!({
            "heaps": position.heaps(),
            "turn": position.turn(),
            "players": [words.player(Player::First), words.player(Player::Second)],
            "over": ending.is_some(),
            "winner": ending.and_then(|ending| game.winner(ending)),
            "outcome": value.outcome,
            "plies": value.plies,
            "verdict": ending.map_or_else(|| words.verdict(&position, value), |ending| narrator.result(&game, ending)),
            "review": review,
            "moves": shown.collect::<Vec<_>>(),
            "more_moves": more_moves,
        }))
    }
}
