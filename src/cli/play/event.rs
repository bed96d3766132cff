//! The events of `play`, one a line.

use serde::Serialize;

use crate::api::MoveAnswer;
use crate::play::coach::Stage;
use crate::play::{Game, Mistake, Opponent};
use crate::{Int, Outcome, Player, Position};

/// Each player's points.
#[derive(Serialize)]
pub(super) struct Points {
    first: Int,
    second: Int,
}

/// `None` in a game with no scores.
pub(super) fn points(game: &Game, position: &Position) -> Option<Points> {
    let of = |player| position.points_of(player).clone();
    game.rules()
        .is_scored()
        .then(|| Points { first: of(Player::First), second: of(Player::Second) })
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum Event<'a> {
    /// The first line.
    Start {
        rules: String,
        heaps: &'a [Int],
        turn: Player,
        opponent: Opponent,
        computer: Option<Player>,
    },
    /// Either player has moved.
    Move {
        ply: usize,
        player: Player,
        #[serde(flatten)]
        played: MoveAnswer<'a>,
        /// The computer reached a limit before it had proved its move best.
        guess: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        points: Option<Points>,
    },
    /// The line was refused, and the same player is asked again.
    Illegal { input: &'a str, message: String },
    /// The answer to `hint`. A program gets the move at every stage.
    Hint {
        outcome: Outcome,
        #[serde(flatten)]
        best: MoveAnswer<'a>,
        stage: Stage,
        message: &'a str,
    },
    /// The answer to `why`.
    Why { message: String },
    /// The answer to `moves`.
    Moves { moves: Vec<MoveAnswer<'a>>, more_moves: bool },
    /// So many moves were taken back.
    Undo {
        undone: usize,
        heaps: &'a [Int],
        turn: Player,
        #[serde(skip_serializing_if = "Option::is_none")]
        points: Option<Points>,
    },
    /// The answer to `help`.
    Help { message: String },
    /// `winner` is `null` for a draw.
    End {
        winner: Option<Player>,
        plies: usize,
        reason: String,
        mistake: Option<MistakeAnswer<'a>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        points: Option<Points>,
    },
    /// The game was left unfinished.
    Quit { heaps: &'a [Int], turn: Player },
}

#[derive(Serialize)]
pub(super) struct MistakeAnswer<'a> {
    ply: usize,
    player: Player,
    heaps: &'a [Int],
    had: Outcome,
    played: MoveAnswer<'a>,
    better: Option<MoveAnswer<'a>>,
}

impl<'a> MistakeAnswer<'a> {
    pub fn new(mistake: &'a Mistake) -> MistakeAnswer<'a> {
        let from = &mistake.from;
        MistakeAnswer {
            ply: mistake.ply,
            player: from.turn(),
            heaps: from.heaps(),
            had: mistake.had,
            played: MoveAnswer { from, played: &mistake.played },
            better: mistake.better.as_ref().map(|played| MoveAnswer { from, played }),
        }
    }
}
