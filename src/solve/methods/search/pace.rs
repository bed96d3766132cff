//! Guesses at whether a game is over soon, from one line of play. They only tell how much a look
//! ahead is worth, and no answer rests on them.

use super::estimate::size;
use super::look_ahead::DEEPEST_GUIDED;
use super::looks::STEPS_A_POSITION;
use crate::rules::{Halt, Listing};
use crate::solve::known::Known;
use crate::{Budget, Int, Limit, Outcome, Position, Rules, Steps};

/// The pace of a game is judged in spells of so many plies.
const SPELL: u64 = 8;
/// How many moves of a position are compared for that.
const SAMPLE: usize = 16;

/// Whether the number of stones hardly changes in a spell, even where both players hurry.
pub(super) fn seems_slow(rules: &Rules, start: &Position, budget: &Budget) -> Result<bool, Limit> {
    let mut position = start.clone();
    for _ in 0..SPELL {
        let Ok(moves) = rules.moves(&position, SAMPLE, budget) else {
            return budget.check().map(|()| false);
        };
        let options = moves.iter().map(|played| position.after(played));
        match options.max_by_key(|option| change(start, option)) {
            // In a longer list, a later move may be fast.
            Some(next) if moves.len() < SAMPLE => position = next,
            _ => return Ok(false),
        }
    }
    Ok(!is_fast(start, &position))
}

/// By how much the number of stones differs.
fn change(before: &Position, after: &Position) -> Int {
    (after.stones() - before.stones()).abs()
}

/// Whether a spell has changed the stones by a quarter, or left so few that any pace will do.
fn is_fast(before: &Position, after: &Position) -> bool {
    change(before, after) * 4 >= before.stones() || after.stones() <= DEEPEST_GUIDED as i64
}

/// Whether a game whose outcomes are `known` seems short: along one line of good play, in which the
/// loser delays and the winner hurries, it ends or the number of stones keeps changing fast.
pub(super) fn seems_short(
    rules: &Rules,
    start: &Position,
    known: &mut Known,
    budget: &Budget,
) -> Result<bool, Limit> {
    /// A look must follow each of the loser's moves, so it cannot get through more than these.
    const MOST_DELAYS: usize = 1 << 12;
    let mut position = start.clone();
    let mut milestone = start.clone();
    // By how many the fast spells outnumber the slow ones.
    let mut lead = 0;
    for ply in 1..=DEEPEST_GUIDED {
        let is_won = known.outcome(&position, budget) == Outcome::Win;
        let wins =
            is_won.then(|| known.winning_moves(rules, &position, SAMPLE, Listing::Merged, budget));
        let moves = match wins.flatten() {
            Some(wins) => wins.into_found(),
            None => rules.moves(&position, SAMPLE, budget)?,
        };
        budget.charge(STEPS_A_POSITION * moves.len() as Steps);
        if !is_won && moves.len() == SAMPLE {
            let mut count = 0;
            rules.each_step(&position, budget, |_| {
                count += 1;
                if count < MOST_DELAYS { Ok(()) } else { Err(Halt::Enough) }
            })?;
            if count == MOST_DELAYS {
                return Ok(false);
            }
        }
        let change = |option: &Position| change(&position, option);
        let options = moves.iter().map(|played| position.after(played));
        let next = if is_won { options.max_by_key(change) } else { options.min_by_key(change) };
        let Some(next) = next else { return budget.check().map(|()| true) };
        position = next;
        if ply % SPELL == 0 {
            lead += if is_fast(&milestone, &position) { 1 } else { -1 };
            if lead < 0 {
                return Ok(false);
            }
            milestone = position.clone();
        }
    }
    // Few stones always keep the pace, however slowly they go.
    Ok(size(&start.stones()) > (DEEPEST_GUIDED * DEEPEST_GUIDED) as f64)
}
