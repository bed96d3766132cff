//! Margins as a person works them out: from the end of the game, move by move.

use rustc_hash::FxHashMap;

use super::margin;
use crate::rules::Listing;
use crate::solve::queries::moves::first_moves;
use crate::solve::{Patience, Solver};
use crate::{Int, Move, Position};

/// A position with more moves than this is not worked out.
const MOST_MOVES: usize = 64;

/// One move of a [`Working`].
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub played: Move,
    /// How far its points put the mover ahead.
    pub worth: Int,
    /// The opponent's margin in what it leaves, with no points so far.
    pub left: Int,
}

impl Choice {
    pub fn margin(&self) -> Int {
        &self.worth - &self.left
    }
}

/// How the margin of a position follows from its moves. Points so far are left out.
#[derive(Clone, Debug)]
pub(crate) struct Working {
    pub position: Position,
    /// Every move, without mirror images.
    pub choices: Vec<Choice>,
}

fn afresh(position: &Position) -> Position {
    position.clone().with_points(0, 0)
}

impl Working {
    /// `None` if the moves are too many, or some margin does not come quickly.
    pub fn of(solver: &mut Solver, position: &Position) -> Option<Working> {
        let goal = solver.rules().margin_goal()?;
        let position = afresh(position);
        let mut choices = Vec::new();
        for played in first_moves(solver, &position, MOST_MOVES, Listing::Merged).ok()?.all()? {
            let left = margin(solver, &afresh(&position.after(&played)), Patience::Extra)?;
            choices.push(Choice { worth: goal.worth(played.step().points()), left, played });
        }
        Some(Working { position, choices })
    }

    /// The first of the best moves. `None` where the game is over.
    pub fn best(&self) -> Option<&Choice> {
        self.choices.iter().rev().max_by_key(|choice| choice.margin())
    }

    pub fn margin(&self) -> Int {
        self.best().map_or(Int::ZERO, Choice::margin)
    }

    /// The moves that put the mover furthest ahead at once.
    pub fn greedy(&self) -> impl Iterator<Item = &Choice> {
        let most = self.choices.iter().map(|choice| &choice.worth).max();
        self.choices.iter().filter(move |choice| Some(&choice.worth) == most)
    }

    /// The best of the greedy moves, if even that loses some of the margin.
    pub fn greedy_slip(&self) -> Option<&Choice> {
        self.greedy()
            .max_by_key(|choice| choice.margin())
            .filter(|choice| choice.margin() < self.margin())
    }
}

/// Every position that play from `start` reaches, with no points so far. They come by the most moves
/// that can still be made, so each is after all of its options. `None` if they are more than `most`.
/// Play must be known to end.
pub(crate) fn from_the_end(
    solver: &Solver,
    start: &Position,
    most: usize,
) -> Option<Vec<Position>> {
    let mut heights = FxHashMap::default();
    let mut positions = Vec::new();
    height(solver, &afresh(start), most, &mut heights, &mut positions)?;
    positions.sort_by_key(|(height, _)| *height);
    Some(positions.into_iter().map(|(_, position)| position).collect())
}

/// The most moves that can be made from `position`. `room` also bounds the depth of the recursion.
fn height(
    solver: &Solver,
    position: &Position,
    room: usize,
    heights: &mut FxHashMap<Position, usize>,
    positions: &mut Vec<(usize, Position)>,
) -> Option<usize> {
    let key = solver.rules().key(position);
    if let Some(&known) = heights.get(&key) {
        return Some(known);
    }
    if positions.len() >= room {
        return None;
    }
    let mut own = 0;
    for played in first_moves(solver, position, MOST_MOVES, Listing::Merged).ok()?.all()? {
        own = own.max(
            1 + height(solver, &afresh(&position.after(&played)), room - 1, heights, positions)?,
        );
    }
    heights.insert(key, own);
    positions.push((own, position.clone()));
    Some(own)
}
