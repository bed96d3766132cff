//! A position's moves, judged: the winning ones, those to show, and blunders.

use super::best::best_move;
use super::position::{known_value, needs_search, side_value_in, solve};
use crate::rules::distinct::Distinct;
use crate::rules::{Halt, Listing, Scratch, Step};
use crate::solve::answer::Value;
use crate::solve::known::{Finding, distinct, found_moves};
use crate::solve::method::Role;
use crate::solve::methods::search::Looks;
use crate::solve::query::Want;
use crate::solve::{Patience, Roots, Series, Solver, Visit, Wanted};
use crate::{Budget, Int, Limit, Listed, Move, Outcome, Position, Rules};

/// A searched position's moves are judged up to this many. A win proved early can have more.
const MOST_JUDGED: usize = 1 << 20;
/// A theorem can find moves faster than they are printed, so a list that may be longer than this
/// gets only a share of the time.
const LONG_LIST: usize = 1000;
const LONG_LIST_SHARE: f64 = 0.3;

/// Visits the moves, and halts with `Enough` if they are more than [`MOST_JUDGED`].
fn each_judged(
    rules: &Rules,
    position: &Position,
    listing: Listing,
    budget: &Budget,
    mut visit: impl FnMut(Step<Int>) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut left = MOST_JUDGED;
    rules.walk(position, Scratch::new(listing), budget, |step| {
        left -= 1;
        if left == 0 { Err(Halt::Enough) } else { visit(step) }
    })
}

/// The winning moves of a won position, fastest first where lengths are known, and up to one more
/// than `most`.
pub(super) fn winning_moves(
    solver: &mut Solver,
    position: &Position,
    finding: &Finding,
    most: usize,
    wanted: Wanted,
    series: &Series,
) -> Listed<Move> {
    let length_role = solver.planner.length_role(finding);
    // A search that has found the length has also been through every move. A look ahead has not.
    if length_role.is_none_or(|role| role == Role::LookAhead) {
        let outcome_alone = Finding { length_by: None, grundy: None, ..*finding };
        if let Some((method, rules, budget)) = solver.planner.credited(&outcome_alone)
            && method.role().finds_moves()
        {
            let budget = budget.with_grace();
            let budget = if most > LONG_LIST { budget.part(LONG_LIST_SHARE) } else { budget };
            let found = found_moves(method, rules, position, most, wanted.listing, &budget);
            return match finding.value.plies {
                Some(plies) => fastest_first(solver, position, plies, found, series),
                None => found,
            };
        }
    }
    let mut judged = judge_moves(solver, position, wanted.listing);
    for want in [Want::Outcome, Want::Length] {
        // Where the position has a length, its winning moves should have theirs, to be sorted by.
        // After a look ahead the fastest is enough, as the others may be far harder.
        let needs_lengths = match length_role {
            Some(Role::LookAhead) => !judged.has_win_in(finding.value.plies),
            Some(_) => true,
            None => false,
        };
        let open = match want {
            Want::Outcome => judged.first_unknown.take(),
            _ => judged.first_without_length.take().filter(|_| needs_lengths),
        };
        let Some(open) = open else { continue };
        let rules = solver.rules().clone();
        let budget = solver.budget().with_grace();
        let options = |visit: Visit| {
            let mut visited = Ok(());
            // A list that is cut short is as good as a whole one here, unlike a visit that halts.
            _ = each_judged(&rules, position, Listing::Merged, &budget, |step| {
                visited = visit(&position.after_step(step));
                visited
            });
            visited
        };
        let patience =
            if want == Want::Outcome { wanted.patience_for_moves } else { Patience::Extra };
        solver.planner.ask(&open, want, patience, &mut series.extra(Roots::Many(&options)));
        judged = judge_moves(solver, position, wanted.listing);
    }
    judged.wins.sort_by_key(|(plies, _)| plies.unwrap_or(u64::MAX));
    let mut listed = distinct(solver.rules(), position, wanted.listing);
    let moves = judged.wins.into_iter().map(|(_, won)| won).filter(|won| listed.is_new(won.step()));
    let moves = Listed::at_most(moves.take(most.saturating_add(1)).collect(), most);
    if judged.is_whole { moves } else { Listed::Cut(moves.into_found()) }
}

/// Sorts the moves that a method has found from a position that is won in so many `plies`.
fn fastest_first(
    solver: &mut Solver,
    position: &Position,
    plies: u64,
    mut wins: Listed<Move>,
    series: &Series,
) -> Listed<Move> {
    if let Listed::All(moves) = &wins {
        let options: Vec<Position> = moves.iter().map(|won| position.after(won)).collect();
        let lengths: Vec<_> =
            options.iter().map(|option| known_value(solver, option).plies).collect();
        // The position's length may have come with another's, and without those of its options.
        if !lengths.contains(&plies.checked_sub(1))
            && let Some(open) = lengths.iter().position(Option::is_none)
        {
            let walk = |visit: Visit| options.iter().try_for_each(visit);
            let mut series = series.extra(Roots::Many(&walk));
            solver.planner.ask(&options[open], Want::Length, Patience::Extra, &mut series);
        }
    }
    let (Listed::All(moves) | Listed::Cut(moves)) = &mut wins;
    moves.sort_by_cached_key(|won| {
        known_value(solver, &position.after(won)).plies.unwrap_or(u64::MAX)
    });
    wins
}

/// What the work so far says of a position's moves.
struct JudgedMoves {
    /// Each with the length of what it leaves.
    wins: Vec<(Option<u64>, Move)>,
    /// Every move was looked at, and has an outcome.
    is_whole: bool,
    first_unknown: Option<Position>,
    /// Among the lost options.
    first_without_length: Option<Position>,
}

impl JudgedMoves {
    /// Whether some move is known to win in just so many `plies`, counting itself.
    fn has_win_in(&self, plies: Option<u64>) -> bool {
        self.wins.iter().any(|(left, _)| left.map(|left| left + 1) == plies)
    }
}

fn judge_moves(solver: &mut Solver, position: &Position, listing: Listing) -> JudgedMoves {
    let (mut known, rules, budget) = solver.planner.known();
    let budget = budget.with_grace();
    let mut wins = Vec::new();
    let mut first_unknown = None;
    let mut first_without_length = None;
    let mut lease = budget.lease();
    let mut bytes = 0;
    let walked = each_judged(rules, position, listing, &budget, |step| {
        let option = position.after_step(step);
        match known.outcome(&option, &budget) {
            Outcome::Win | Outcome::Draw => {}
            Outcome::Unknown => _ = first_unknown.get_or_insert(option),
            Outcome::Loss => {
                let plies = known.value(&option, &budget).plies;
                if plies.is_none() {
                    first_without_length.get_or_insert(option);
                }
                let winning = rules.named(position, step, &budget);
                bytes += winning.footprint();
                lease.cover_answer(bytes)?;
                wins.push((plies, winning));
            }
        }
        Ok(())
    });
    let is_whole = walked.is_ok() && first_unknown.is_none();
    JudgedMoves { wins, is_whole, first_unknown, first_without_length }
}

/// The legal moves, or the first `most` of them.
pub(crate) fn first_moves(
    solver: &Solver,
    position: &Position,
    most: usize,
    listing: Listing,
) -> Result<Listed<Move>, Limit> {
    solver.rules().listed_moves(position, most, listing, &solver.budget().with_grace())
}

/// Up to `most` legal moves to show. Where not all fit, the winning ones come first, or one that
/// holds a draw: the first `most` may all be mistakes.
pub(crate) fn shown_moves(
    solver: &mut Solver,
    position: &Position,
    most: usize,
    listing: Listing,
) -> Result<Listed<Move>, Limit> {
    match first_moves(solver, position, most, listing)? {
        Listed::Cut(first) => Ok(Listed::Cut(best_first(solver, position, first, listing))),
        all => Ok(all),
    }
}

/// As many moves as `first`, which is a list that was cut short. The winning ones come first, or one
/// that holds a draw.
pub(crate) fn best_first(
    solver: &mut Solver,
    position: &Position,
    first: Vec<Move>,
    listing: Listing,
) -> Vec<Move> {
    let most = first.len();
    let solution =
        solve(solver, position, Wanted { moves: Some(most), listing, ..Wanted::OUTCOME });
    let best = match solution.outcome {
        Outcome::Draw => best_move(solver, position).ok().flatten().into_iter().collect(),
        _ => solution.winning_moves,
    };
    if best.is_empty() {
        return first;
    }
    let mut shown = Distinct::legal(solver.rules(), position, listing);
    let moves = best.into_iter().chain(first).filter(|played| shown.is_new(played.step()));
    moves.take(most).collect()
}

/// The legal moves or the first `most`, each with the value of what it leaves, for the opponent.
pub(crate) fn options(
    solver: &mut Solver,
    position: &Position,
    most: usize,
    listing: Listing,
) -> Result<Listed<(Move, Value)>, Limit> {
    let moves = first_moves(solver, position, most, listing)?;
    Ok(valued(solver, position, moves))
}

/// Each move with the value of what it leaves, for the opponent.
pub(crate) fn valued(
    solver: &mut Solver,
    position: &Position,
    moves: Listed<Move>,
) -> Listed<(Move, Value)> {
    let walk =
        |visit: Visit| moves.found().iter().try_for_each(|played| visit(&position.after(played)));
    let mut series = Series::new(Roots::Many(&walk));
    let value_after = |played| side_value_in(solver, &position.after(played), &mut series);
    let values: Vec<Value> = moves.found().iter().map(value_after).collect();
    let mut values = values.into_iter();
    moves.map(|played| (played, values.next().unwrap_or(Value::UNKNOWN)))
}

/// Whether other moves than the `merged` winning ones may win, by leaving the same heaps.
pub(crate) fn may_have_twins(solver: &mut Solver, position: &Position, merged: &[Move]) -> bool {
    // A search would judge each move of a long position, also on every one of its equal heaps.
    if merged.len() > LONG_LIST || position.is_long() && needs_search(solver, position) {
        return true;
    }
    let wanted = Wanted { moves: Some(merged.len()), listing: Listing::Whole, ..Wanted::OUTCOME };
    solve(solver, position, wanted).more_moves
}

/// Whether some move leaves the opponent a win in one ply. `None` at a limit.
pub(crate) fn has_blunder(
    solver: &mut Solver,
    position: &Position,
    budget: &Budget,
) -> Option<bool> {
    const WON_AT_ONCE: Value = Value { outcome: Outcome::Win, plies: Some(1) };
    let (mut known, rules, _) = solver.planner.known();
    let mut looks = None;
    let mut found = false;
    let listed = rules.each_step(position, budget, |step| {
        let option = position.after_step(step);
        found = match known.value(&option, budget) {
            value if value.is_exact() || value.outcome == Outcome::Loss => value == WON_AT_ONCE,
            _ => {
                let looks = looks.get_or_insert_with(|| Looks::new(rules, budget));
                looks.trim(budget);
                looks.length_within(&option, 1, &mut known, budget)? == Some(WON_AT_ONCE)
            }
        };
        if found { Err(Halt::Enough) } else { Ok(()) }
    });
    listed.ok().map(|()| found)
}
