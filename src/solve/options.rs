//! A position's moves, judged: the winning ones, the best one, and blunders.

use super::answer::{Outcome, Value};
use super::search::Effort;
use super::{Route, Solver};
use crate::rules::distinct::Distinct;
use crate::rules::machine::{Halt, Scratch, Step};
use crate::rules::syntax::Verdict;
use crate::{Budget, Int, Limit, Move, Position, Rules};

/// A searched position's moves are judged up to this many. A win proved early can have more.
const MOST_JUDGED: usize = 1 << 20;
/// How many moves are compared where no winning move settles the choice.
const MOST_COMPARED: usize = 10_000;

/// Visits the first [`MOST_JUDGED`] moves, and says whether they were all.
fn each_judged(
    rules: &Rules,
    position: &Position,
    budget: &Budget,
    mut visit: impl FnMut(Step<Int>) -> Result<(), Halt>,
) -> Result<bool, Limit> {
    let mut left = MOST_JUDGED;
    rules.each_step(position, budget, |step| {
        left -= 1;
        if left == 0 { Err(Halt::Enough) } else { visit(step) }
    })?;
    Ok(left > 0)
}

impl Solver {
    /// Up to `most` winning moves of a won position, and whether there may be more.
    pub(super) fn winning_moves(
        &mut self,
        route: &Route,
        value: Value,
        position: &Position,
        most: usize,
    ) -> (Vec<Move>, bool) {
        let mut distinct = Distinct::heaps(&self.rules, &position.heaps);
        let (mut found, mut lease, mut bytes) = (Vec::new(), self.budget.lease(), 0);
        let mut keep = |candidate: Move, plies: Option<u64>| {
            bytes += candidate.footprint();
            lease.cover_answer(bytes)?;
            found.push((plies.unwrap_or(u64::MAX), candidate));
            Ok::<usize, Halt>(found.len())
        };
        let complete = match route {
            &Route::Theory(index, _) if value.plies.is_none() => {
                let theory = &mut self.theories[index];
                let listed =
                    theory.winning_moves(position, &self.budget.with_grace(), &mut |candidate| {
                        let twins = self.rules.twins_in_row(&position.heaps, &candidate);
                        for candidate in std::iter::once(candidate.clone()).chain(twins) {
                            if distinct.is_new(candidate.step()) && keep(candidate, None)? > most {
                                return Err(Halt::Enough);
                            }
                        }
                        Ok(())
                    });
                distinct = Distinct::heaps(&self.rules, &position.heaps);
                listed.is_ok()
            }
            _ => {
                let (rules, budget) = (&self.rules, &self.budget);
                let searched = matches!(route, Route::Search);
                if searched && self.search.limit.is_none() {
                    let children = |visit: &mut dyn FnMut(&Position) -> Result<(), Limit>| {
                        each_judged(rules, position, budget, |step| {
                            Ok(visit(&position.after_step(step))?)
                        })
                        .map(drop)
                    };
                    self.search.solve(&children, Effort::Aside, budget);
                }
                let mut all_known = true;
                let listed = each_judged(rules, position, &budget.with_grace(), |step| {
                    let child = position.after_step(step);
                    let value = if searched {
                        Some(self.search.known(&child))
                    } else {
                        self.lengths.known(&child)
                    };
                    match value.unwrap_or(Value::UNKNOWN) {
                        Value { outcome: Outcome::Loss, plies } => {
                            _ = keep(Move::new(&position.heaps, step), plies)?
                        }
                        Value { outcome, .. } => all_known &= outcome != Outcome::Unknown,
                    }
                    Ok(())
                });
                listed == Ok(true) && all_known
            }
        };
        found.sort_by_key(|(plies, _)| *plies);
        let mut moves =
            found.into_iter().map(|(_, found)| found).filter(|found| distinct.is_new(found.step()));
        let listed = moves.by_ref().take(most).collect();
        (listed, moves.next().is_some() || !complete)
    }

    /// The first `most` moves, each with the value of what it leaves, for the opponent.
    pub(crate) fn options(
        &mut self,
        position: &Position,
        most: usize,
    ) -> Result<Vec<(Move, Value)>, Limit> {
        let moves = self.rules.moves(position, most, &self.budget.with_grace())?;
        if self.search.limit.is_none() {
            self.prepare(
                &|visit| moves.iter().try_for_each(|m| visit(&position.after(m))),
                Effort::Aside,
            );
        }
        Ok(moves
            .into_iter()
            .map(|option| {
                let value = self.prepared_value(&position.after(&option));
                (option, value)
            })
            .collect())
    }

    /// The move of a perfect player, who wins fastest, loses slowest and holds a draw; `None` if
    /// the game is over. Where the outcome is unknown, it is a move that is not proved to lose.
    ///
    /// # Errors
    /// A limit was reached before any move was found.
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>, Limit> {
        let solution = self.solve(position, 1);
        if let Some(winning) = solution.winning_moves.into_iter().next() {
            return Ok(Some(winning));
        }
        // With no lengths to compare, the first move is the smallest, which keeps the game long.
        let is_blind = solution.outcome == Outcome::Loss && solution.plies.is_none();
        let options = self.options(position, if is_blind { 1 } else { MOST_COMPARED })?;
        let worth = |(_, value): &(Move, Value)| match value.outcome {
            Outcome::Win => (0, value.plies.unwrap_or(u64::MAX)),
            Outcome::Unknown => (1, 0),
            Outcome::Draw => (2, 0),
            Outcome::Loss => (3, u64::MAX - value.plies.unwrap_or(u64::MAX)),
        };
        Ok(options.into_iter().rev().max_by_key(worth).map(|(best, _)| best))
    }

    /// Whether some move leaves the opponent a win in one ply. `value` is the position's own; where
    /// it has no length, the game may be too large to tell.
    pub(crate) fn has_blunder(&mut self, position: &Position, value: Value) -> Option<bool> {
        if !value.is_exact() {
            return None;
        }
        let (rules, budget) = (self.rules.clone(), self.budget.clone());
        let mut found = false;
        let listed = rules.each_step(position, &budget, |step| {
            let child = position.after_step(step);
            found = match self.lengths.known(&child).unwrap_or_else(|| self.search.known(&child)) {
                known if known.is_exact() => {
                    known == Value { outcome: Outcome::Win, plies: Some(1) }
                }
                _ => wins_at_once(&rules, &child, &budget)?,
            };
            if found { Err(Halt::Enough) } else { Ok(()) }
        });
        listed.ok().map(|()| found)
    }
}

fn wins_at_once(rules: &Rules, position: &Position, budget: &Budget) -> Result<bool, Limit> {
    let (mut wins, mut scratch) = (false, Scratch::default());
    rules.each_step(position, budget, |step| {
        let child = position.after_step(step);
        wins = match rules.exact().end(&child.heaps, &child.context, &mut scratch)? {
            Some((_, verdict)) => verdict == Verdict::Win,
            None => {
                rules.last_move_verdict() == Verdict::Win && rules.ending(&child, budget)?.is_some()
            }
        };
        if wins { Err(Halt::Enough) } else { Ok(()) }
    })?;
    Ok(wins)
}
