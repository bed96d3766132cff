//! The answer of `worksheet`.

use serde::Serialize;

use crate::json::moves::{MadeMove, MoveAnswer};
use crate::json::tree::TreeAnswer;
use crate::worksheet::{Detail, Exercise, Kind, Worksheet};
use crate::{Int, Limit, Outcome};

#[derive(Serialize)]
pub(crate) struct WorksheetAnswer<'a> {
    rules: String,
    seed: Int,
    sheets: Vec<SheetAnswer<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
}

#[derive(Serialize)]
struct SheetAnswer<'a> {
    variant: usize,
    exercises: Vec<ExerciseAnswer<'a>>,
}

#[derive(Serialize)]
struct ExerciseAnswer<'a> {
    kind: Kind,
    heaps: &'a [Int],
    outcome: Outcome,
    question: &'a str,
    answer: &'a str,
    reason: &'a str,
    #[serde(flatten)]
    detail: Option<DetailAnswer<'a>>,
}

/// Heaps and moves are numbered from 1, as on the sheet.
#[derive(Serialize)]
#[serde(untagged)]
enum DetailAnswer<'a> {
    Moves { winning_moves: Vec<MoveAnswer<'a>> },
    Sizes { heap: usize, up_to: &'a Int, sizes: &'a [Int] },
    Game { game: Vec<MadeMove<'a>>, mistake: usize },
    Tree { tree: TreeAnswer<'a> },
}

impl<'a> ExerciseAnswer<'a> {
    fn new(exercise: &'a Exercise) -> ExerciseAnswer<'a> {
        let Exercise { kind, start, outcome, question, answer, reason, detail } = exercise;
        let detail = match detail {
            Detail::None => None,
            Detail::Moves(moves) => {
                let moves = moves.iter().map(|played| MoveAnswer { from: start, played });
                Some(DetailAnswer::Moves { winning_moves: moves.collect() })
            }
            Detail::Sizes { index, high, sizes } => {
                Some(DetailAnswer::Sizes { heap: index + 1, up_to: high, sizes })
            }
            Detail::Game { moves, mistake } => {
                let game = moves.iter().map(|(played, left)| MadeMove::new(played, left));
                Some(DetailAnswer::Game { game: game.collect(), mistake: mistake + 1 })
            }
            Detail::Tree(tree) => Some(DetailAnswer::Tree { tree: TreeAnswer::new(tree) }),
        };
        ExerciseAnswer {
            kind: *kind,
            heaps: start.heaps(),
            outcome: *outcome,
            question,
            answer,
            reason,
            detail,
        }
    }
}

impl<'a> WorksheetAnswer<'a> {
    pub fn new(worksheet: &'a Worksheet) -> WorksheetAnswer<'a> {
        let sheets = worksheet.sheets.iter().enumerate().map(|(index, sheet)| SheetAnswer {
            variant: index + 1,
            exercises: sheet.iter().map(ExerciseAnswer::new).collect(),
        });
        WorksheetAnswer {
            rules: worksheet.rules.to_string(),
            seed: worksheet.seed.into(),
            sheets: sheets.collect(),
            limit: worksheet.limit,
        }
    }
}
