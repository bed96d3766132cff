//! Counting the complete games of a full tree, without walking it.

use rustc_hash::FxHashMap;

use crate::solve::Solver;
use crate::solve::methods::search::label::Label;
use crate::solve::methods::search::space::{Reach, Space};
use crate::solve::methods::search::store::Id;
use crate::{Int, Player, Position};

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
pub(crate) fn plays(solver: &mut Solver, start: &Position) -> Option<Plays> {
    let rules = solver.rules();
    let budget = solver.budget();
    if solver.planner.fewest_reached(start) > MOST_POSITIONS as f64 {
        return None;
    }
    if rules.keeps_places() {
        return plays_in_a_row(solver, start);
    }
    let mut space = Space::new(rules, Label::over, budget);
    let root = space.intern(start).ok()?;
    let mut meter = budget.meter();
    count(solver, root, start.turn(), |id, children| {
        let reach = Reach { positions: MOST_POSITIONS, ..Reach::ALL };
        space.expand(id, reach, &mut meter, children).ok()?;
        children.sort_unstable();
        children.dedup();
        Some(if space.label(id).is_solved() { space.label(id) } else { space.stuck() })
    })
}

/// In a row, mirror moves are different games even where the search treats them as one.
fn plays_in_a_row(solver: &Solver, start: &Position) -> Option<Plays> {
    let rules = solver.rules();
    let budget = solver.budget();
    let mut positions = vec![start.clone()];
    let mut ids = FxHashMap::from_iter([(rules.visible().in_place(start), 0)]);
    let mut lease = budget.lease();
    let mut bytes = 0;
    count(solver, 0, start.turn(), |id, children| {
        let position = positions[id as usize].clone();
        for option in rules.moves(&position, MOST_POSITIONS, budget).ok()? {
            let child = position.after(&option);
            children.push(*ids.entry(rules.visible().in_place(&child)).or_insert_with(|| {
                bytes +=
                    600 + child.heaps.iter().map(|h| 32 + 2 * h.spilled_bytes()).sum::<usize>();
                positions.push(child);
                positions.len() as Id - 1
            }));
            lease.cover(bytes).ok().filter(|()| positions.len() <= MOST_POSITIONS)?;
        }
        let ending = rules.ending(&position, budget).ok()?;
        Some(ending.map_or(Label::UNSOLVED, |ending| Label::over(ending.verdict)))
    })
}

/// `expand` lists a position's children, and gives its label in case there are none.
fn count(
    solver: &Solver,
    root: Id,
    mover: Player,
    mut expand: impl FnMut(Id, &mut Vec<Id>) -> Option<Label>,
) -> Option<Plays> {
    // A count has the mover as `first`. `None` marks a position that waits for its children.
    let mut counts = FxHashMap::<Id, Option<Plays>>::default();
    let mut waiting = vec![root];
    let mut children = Vec::new();
    let mut lease = solver.budget().lease();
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
            *match label {
                Label::DRAW => &mut sum.draw,
                won if won > Label::DRAW => &mut sum.first,
                _ => &mut sum.second,
            } = Int::ONE;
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
