//! A game under way. Nothing is kept between requests: each gives the start and the moves since.

use serde_json::json;

use super::{Asked, Refusal, Reply};
use crate::phrase::phrase;
use crate::play::typed::{Reader, Typed};
use crate::play::{Clock, Game, Narrator, Opponent, Review};
use crate::solve::Effort;
use crate::solve::answer::Value;
use crate::solve::tree::Mark;
use crate::{Move, Outcome, Player, Position, Solver, Words};

const MOST_MOVES_SHOWN: usize = 300;
/// The board must stay quick, so each of its questions takes at most this long.
const THINKING: std::time::Duration = std::time::Duration::from_secs(2);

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
        let mut game =
            Game::new(solver, start, opponent, Player::First, seed, Clock::fixed(THINKING));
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

    fn move_reply(&self, played: &Move) -> Result<Reply, Refusal> {
        self.json(&json!({"text": played.to_string(), "label": self.words.played(played)}))
    }

    pub(super) fn typed_move(&self) -> Result<Reply, Refusal> {
        let game = self.game(Opponent::Human)?;
        self.move_reply(&read_move(
            &game,
            &Reader::new(&self.words),
            &self.request.typed,
            &self.words,
        )?)
    }

    pub(super) fn reply(&self) -> Result<Reply, Refusal> {
        let (played, _) =
            self.game(self.request.opponent)?.reply()?.ok_or(phrase!("error-request-over"))?;
        self.move_reply(&played)
    }

    pub(super) fn position(&self) -> Result<Reply, Refusal> {
        let (words, mut game) = (&self.words, self.game(Opponent::Human)?);
        let (position, ending) = (game.position().clone(), game.ending()?);
        let mut solver = self.request.solver(&self.budget.at_most(THINKING))?;
        let value = solver.value(&position, Effort::Full);
        let moves = solver.rules().moves(&position, MOST_MOVES_SHOWN + 1, &self.budget)?;
        let more_moves = moves.len() > MOST_MOVES_SHOWN;
        let mut options = solver.options(&position, MOST_MOVES_SHOWN)?;
        // Mirror moves are one option to the solver, but a player may reach for either heap.
        let twins = solver.rules().twin_moves(&position, &options, MOST_MOVES_SHOWN);
        let wins = options
            .iter()
            .filter(|(_, left)| matches!(left.outcome, Outcome::Loss | Outcome::Unknown));
        let is_forced = wins.count() == 1 && !more_moves;
        options.extend(twins);
        let shown = |(played, left): &(Move, Value)| {
            let mark = Mark::of(value.outcome, left.outcome);
            let mark =
                if is_forced && mark == Some(Mark::Winning) { Some(Mark::Forced) } else { mark };
            let plies = left.plies.map(|plies| plies + 1);
            let hint = plies.map_or(Mark::phrase(mark), |n| {
                phrase!("board-hint", mark = Mark::phrase(mark), n = n)
            });
            json!({
                "text": played.to_string(), "label": words.played(played), "to": position.after(played).heaps(),
                "picked": played.picked, "parts": played.parts, "mark": mark, "plies": plies, "hint": words.say(&hint),
            })
        };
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
            "moves": options.iter().map(shown).collect::<Vec<_>>(),
            "more_moves": more_moves,
        }))
    }
}
