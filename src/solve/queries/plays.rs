//! Counting the complete games of a full tree, without walking it.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use crate::solve::Solver;
use crate::solve::methods::search::label::Label;
use crate::solve::methods::search::space::{Reach, Space};
use crate::solve::methods::search::store::Id;
use crate::{Budget, Int, Player, Position, Rules};

/// The count is given up beyond this many different positions.
const MOST_POSITIONS: usize = 2_000_000;

/// How many complete games each player wins, and how many are drawn.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Plays {
    pub first: Int,
    pub second: Int,
    pub draw: Int,
    /// The positions in the full tree, one more than its moves.
    #[serde(skip)]
    pub positions: Int,
}

/// `None` if play can loop, or the count is past the budget or the limit on digits.
pub(crate) fn plays(solver: &Solver, start: &Position) -> Option<Plays> {
    let rules = solver.rules();
    let budget = solver.budget();
    if solver.planner.fewest_reached(start) > MOST_POSITIONS as f64 {
        return None;
    }
    if rules.keeps_places() || rules.is_scored() {
        return plays_move_by_move(rules, start, budget);
    }
    let mut space = Space::new(rules, Label::over, budget);
    let root = space.intern(start).ok()?;
    let mut meter = budget.meter();
    count(root, start.turn(), budget, |id, children| {
        let reach = Reach { positions: MOST_POSITIONS, ..Reach::ALL };
        space.expand(id, reach, &mut meter, children).ok()?;
        children.sort_unstable();
        children.dedup();
        Some(if space.label(id).is_solved() { space.label(id) } else { space.stuck(id) })
    })
}

/// In a row, mirror moves are different games even where the search treats them as one. So are moves
/// that differ only in their points.
fn plays_move_by_move(rules: &Rules, start: &Position, budget: &Budget) -> Option<Plays> {
    let mut positions = vec![start.clone()];
    let mut ids = FxHashMap::from_iter([(rules.key(start), 0)]);
    let mut lease = budget.lease();
    let mut bytes = 0;
    count(0, start.turn(), budget, |id, children| {
        let position = positions[id as usize].clone();
        for option in rules.moves(&position, MOST_POSITIONS, budget).ok()? {
            let child = position.after(&option);
            let child_id = *ids.entry(rules.key(&child)).or_insert_with(|| {
                let heaps = child.heaps.iter().map(|heap| 32 + 2 * heap.spilled_bytes());
                bytes += 600 + heaps.sum::<usize>();
                positions.push(child);
                positions.len() as Id - 1
            });
            children.push(child_id);
            lease.cover(bytes).ok()?;
            if positions.len() > MOST_POSITIONS {
                return None;
            }
        }
        let ending = rules.ending(&position, budget).ok()?;
        Some(ending.map_or(Label::UNSOLVED, |ending| Label::over(ending.verdict)))
    })
}

/// Counts the games from `root`, where `mover` is to move. `expand` lists a position's children, and
/// gives the label that the position has if there are none.
fn count(
    root: Id,
    mover: Player,
    budget: &Budget,
    mut expand: impl FnMut(Id, &mut Vec<Id>) -> Option<Label>,
) -> Option<Plays> {
    // A count has the mover as `first`. `None` marks a position that waits for its children.
    let mut counts = FxHashMap::<Id, Option<Plays>>::default();
    let mut waiting = vec![root];
    let mut children = Vec::new();
    let mut lease = budget.lease();
    let mut digits = 0;
    while let Some(&id) = waiting.last() {
        if counts.entry(id).or_default().is_some() {
            waiting.pop();
            continue;
        }
        children.clear();
        let label = expand(id, &mut children)?;
        let depth = waiting.len();
        let mut sum = Plays { positions: Int::ONE, ..Plays::default() };
        for child in &children {
            match counts.get(child) {
                None => waiting.push(*child),
                // The child is on the path to this position, so play can loop.
                Some(None) => return None,
                Some(Some(below)) => {
                    sum.first += &below.second;
                    sum.second += &below.first;
                    sum.draw += &below.draw;
                    sum.positions += &below.positions;
                }
            }
        }
        lease.cover(counts.capacity() * 256 + waiting.len() * 4 + digits).ok()?;
        if children.is_empty() {
            match label.cmp(&Label::DRAW) {
                Ordering::Greater => sum.first = Int::ONE,
                Ordering::Equal => sum.draw = Int::ONE,
                Ordering::Less => sum.second = Int::ONE,
            }
        }
        if waiting.len() == depth {
            if sum.positions.is_too_long() {
                return None;
            }
            digits += 4 * sum.positions.spilled_bytes();
            counts.insert(id, Some(sum));
        }
    }
    let mut count = counts.remove(&root)??;
    if mover == Player::Second {
        std::mem::swap(&mut count.first, &mut count.second);
    }
    Some(count)
}
