//! Whether the winner of a game can go wrong at all.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::rules::Listing;
use crate::solve::Solver;
use crate::solve::queries::position::known_value;
use crate::{Outcome, Position};

/// The search looks at this many moves in all.
const MOST_MOVES: usize = 20_000;
/// It looks at no more than this many moves of one position.
const MOST_OPTIONS: usize = 200;
/// The budget's steps for listing all the moves.
const MOST_STEPS: u64 = 100 * MOST_MOVES as u64;

/// Whether play from a `lost` position can give the winner a move that throws the win away.
/// `None` if none was found in a game that is too large to look through.
pub(crate) fn can_throw_away(solver: &mut Solver, lost: &Position) -> Option<bool> {
    let budget = solver.budget().with_grace().for_steps(MOST_STEPS);
    let mut waiting = VecDeque::from([(lost.clone(), Outcome::Loss)]);
    let mut seen = FxHashSet::default();
    let mut moves_left = MOST_MOVES / lost.heaps.len().max(1);
    let mut is_whole = true;
    while let Some((position, outcome)) = waiting.pop_front() {
        let moves = solver.rules().listed_moves(&position, MOST_OPTIONS, Listing::Merged, &budget);
        let moves = moves.ok()?;
        is_whole &= !moves.is_cut();
        for played in moves.found() {
            moves_left = moves_left.checked_sub(1)?;
            let left = position.after(played);
            if !seen.insert((solver.rules().key(&left), outcome)) {
                continue;
            }
            match known_value(solver, &left).outcome {
                Outcome::Unknown => is_whole = false,
                found if found == outcome.flipped() => waiting.push_back((left, found)),
                _ => return Some(true),
            }
        }
    }
    is_whole.then_some(false)
}
