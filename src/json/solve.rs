//! The question of `solve`, and its answer.

use serde::Serialize;

use super::moves::MoveAnswer;
use super::table::Field;
use crate::rules::machine::Listing;
use crate::solve::Wanted;
use crate::solve::answer::Class;
use crate::{Error, Int, Limit, Method, Outcome, Position, Rules, Solution, Solver, Words};

const USUAL_FIELDS: [Field; 4] = [Field::Outcome, Field::Plies, Field::Class, Field::Grundy];
/// How many winning moves are listed unless `--moves` says: usually, and under `--all-moves`.
pub(crate) const USUAL_MOVES: usize = 100;
const ALL_MOVES: usize = 100_000;

/// What `--fields`, `--moves` and `--all-moves` ask about each position.
pub(crate) struct SolveQuestion {
    pub fields: Vec<Field>,
    pub wanted: Wanted,
}

impl SolveQuestion {
    pub fn read(
        names: &[String],
        most_moves: Option<usize>,
        all_moves: bool,
        words: &Words,
    ) -> Result<SolveQuestion, Error> {
        let is_moves = |name: &String| {
            ["moves", "winning_moves"].iter().any(|known| name.trim().eq_ignore_ascii_case(known))
        };
        let fields = match names {
            [] => USUAL_FIELDS.to_vec(),
            _ => Field::parse_all(names.iter().filter(|name| !is_moves(name)), &["moves"], words)?,
        };
        let (needs, has_moves) = (Field::needs(&fields), names.iter().any(is_moves));
        let (listing, usual) =
            if all_moves { (Listing::Whole, ALL_MOVES) } else { (Listing::Merged, USUAL_MOVES) };
        let wanted = Wanted {
            // A blunder is looked for only in a game that is small enough to have a length.
            plies: needs.plies || needs.blunder,
            grundy: needs.grundy,
            moves: (names.is_empty() || has_moves || all_moves)
                .then(|| most_moves.unwrap_or(usual)),
            listing,
        };
        Ok(SolveQuestion { fields, wanted })
    }

    /// The solution, and whether there is a blunder if that is asked and known.
    pub fn solve(&self, solver: &mut Solver, position: &Position) -> (Solution, Option<bool>) {
        let solution = solver.solve_for(position, self.wanted);
        let asks_blunder = self.fields.contains(&Field::Blunder);
        let blunder = asks_blunder.then(|| solver.has_blunder(position, solution.value()));
        (solution, blunder.flatten())
    }
}

/// A field that was not asked for is `None`, and is left out. One that does not apply is `null`.
#[derive(Serialize)]
pub(crate) struct SolveAnswer<'a> {
    rules: String,
    heaps: &'a [Int],
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    class: Option<Option<Class>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blunder: Option<Option<bool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grundy: Option<Option<&'a Int>>,
    method: Option<Method>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winning_moves: Option<Vec<MoveAnswer<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    more_moves: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
}

impl<'a> SolveAnswer<'a> {
    /// With the usual fields.
    pub fn new(rules: &Rules, from: &'a Position, solution: &'a Solution) -> SolveAnswer<'a> {
        let moves = solution.winning_moves.iter().map(|played| MoveAnswer { from, played });
        SolveAnswer {
            rules: rules.to_string(),
            heaps: from.heaps(),
            outcome: Some(solution.outcome),
            plies: Some(solution.plies),
            class: Some(solution.value().class()),
            blunder: None,
            grundy: Some(solution.grundy.as_ref()),
            method: solution.method,
            winning_moves: Some(moves.collect()),
            more_moves: Some(solution.more_moves),
            limit: solution.limit,
        }
    }

    /// With the fields of `question` instead.
    pub fn asked_by(self, question: &SolveQuestion, blunder: Option<bool>) -> SolveAnswer<'a> {
        let (has, has_moves) = (|f| question.fields.contains(&f), question.wanted.moves.is_some());
        SolveAnswer {
            outcome: self.outcome.filter(|_| has(Field::Outcome)),
            plies: self.plies.filter(|_| has(Field::Plies)),
            class: self.class.filter(|_| has(Field::Class)),
            blunder: has(Field::Blunder).then_some(blunder),
            grundy: self.grundy.filter(|_| has(Field::Grundy)),
            winning_moves: self.winning_moves.filter(|_| has_moves),
            more_moves: self.more_moves.filter(|_| has_moves),
            ..self
        }
    }
}
