//! Some moves of one state. A move is put into JSON only when the host asks, as most are never read.

use std::sync::OnceLock;

use serde::Serialize;

use super::shelf::Ended;
use super::{Fallible, State, tagged_json};
use crate::api::board::{Choice, Played, Worth};
use crate::api::{History, MoveAnswer, WithHistory};
use crate::{Budget, Int, Limit, Listed, Move, Outcome};

/// Where some moves come from, which decides their fields.
#[derive(Clone, Copy)]
pub(super) enum Source {
    /// They are as the winning moves of `solve`.
    Rules,
    /// They are as a board lists them, each with its worth.
    Board,
    /// A person typed the move, or the computer replied with it.
    Chosen { is_guess: bool },
}

/// Legal moves. Each method that takes an `index` needs it to be below [`Self::count`].
pub struct Moves {
    from: State,
    moves: Listed<Move>,
    source: Source,
    /// The worth of each move, once that of any is asked for.
    worths: OnceLock<Vec<Worth>>,
}

#[derive(Serialize)]
struct Made<'a> {
    #[serde(flatten)]
    played: Played<'a>,
    to: &'a [Int],
}

impl Moves {
    pub(super) fn new(from: &State, moves: Listed<Move>, source: Source) -> Moves {
        Moves { from: from.clone(), moves, source, worths: OnceLock::new() }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.moves.found().len()
    }

    /// Whether the state has more.
    pub fn is_cut(&self) -> bool {
        self.moves.is_cut()
    }

    /// The move's name.
    pub fn text(&self, index: usize) -> String {
        self.moves.found()[index].to_string()
    }

    /// The move alone, with the fields of one that a person has played.
    pub fn chosen(&self, index: usize) -> Moves {
        let played = Listed::All(vec![self.moves.found()[index].clone()]);
        Moves::new(&self.from, played, Source::Chosen { is_guess: false })
    }

    /// The state that the move leads to from `state`, or `None` if it was listed for another.
    pub fn after(&self, index: usize, state: &State) -> Option<State> {
        if *state != self.from {
            return None;
        }
        let position = state.position.after(&self.moves.found()[index]);
        Some(State { setup: state.setup.clone(), position })
    }

    /// The state that the move leads to from the one that it was listed for.
    pub fn left(&self, index: usize) -> State {
        let State { setup, position } = &self.from;
        State { setup: setup.clone(), position: position.after(&self.moves.found()[index]) }
    }

    fn worth(&self, index: usize, budget: &Budget) -> Fallible<Worth> {
        if let Some(worths) = self.worths.get() {
            return Ok(worths[index].clone());
        }
        let worths = self.from.with_solver(budget, |solver| {
            let position = &self.from.position;
            let had = solver.outcome(position);
            let limit = (had == Outcome::Unknown).then(|| solver.limit());
            Ok(Ended { found: Worth::of_each(solver, position, had, self.moves.found()), limit })
        })?;
        // What a cancelled call left unknown must not be remembered.
        if budget.check() == Err(Limit::Cancelled) {
            return Ok(worths[index].clone());
        }
        Ok(self.worths.get_or_init(|| worths)[index].clone())
    }

    /// Who wins after a move that a board lists, for the player who makes it.
    pub fn outcome(&self, index: usize, budget: &Budget) -> Fallible<Option<&'static str>> {
        match self.source {
            Source::Board => Ok(Some(self.worth(index, budget)?.outcome().word())),
            Source::Rules | Source::Chosen { .. } => Ok(None),
        }
    }

    /// The move's fields.
    pub fn json(&self, index: usize, budget: &Budget) -> Fallible<String> {
        let State { setup, position: from } = &self.from;
        let played = &self.moves.found()[index];
        let json = match self.source {
            Source::Rules => {
                let history = History::of(setup.rules(), &from.after(played));
                let body = MoveAnswer { from, played };
                tagged_json(&WithHistory { body, history: history.as_ref() })
            }
            Source::Board => {
                let worth = self.worth(index, budget)?;
                tagged_json(&Choice::new(
                    MoveAnswer { from, played },
                    worth,
                    setup.rules(),
                    setup.words(),
                ))
            }
            Source::Chosen { is_guess } => {
                let left = from.after(played);
                let played = Played::new(
                    MoveAnswer { from, played },
                    is_guess,
                    setup.rules(),
                    setup.words(),
                );
                tagged_json(&Made { played, to: left.heaps() })
            }
        };
        setup.saying(|| json)
    }
}
