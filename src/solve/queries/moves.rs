//! A position's moves, judged: the winning ones, those to show, and blunders.

use crate::rules::distinct::Distinct;
use crate::rules::{Halt, Listing, Scratch, Step};
use crate::solve::answer::Value;
use crate::solve::methods::search::Effort;
use crate::solve::theory::{Found, Sink, heaps_to_move_on};
use crate::solve::{Route, Solver, Wanted};
use crate::{Budget, Int, Limit, Listed, Move, Outcome, Position, Rules};

/// A searched position's moves are judged up to this many. A win proved early can have more.
const MOST_JUDGED: usize = 1 << 20;
/// A theorem can find moves faster than they are printed, so a list that may be longer than this
/// gets only a share of the time.
const LONG_LIST: usize = 1000;
const LONG_LIST_SHARE: f64 = 0.3;

/// Visits the first [`MOST_JUDGED`] moves, and says whether they were all.
fn each_judged(
    rules: &Rules,
    position: &Position,
    listing: Listing,
    budget: &Budget,
    mut visit: impl FnMut(Step<Int>) -> Result<(), Halt>,
) -> Result<bool, Limit> {
    let mut left = MOST_JUDGED;
    Halt::finish(rules.walk(position, Scratch::new(listing), budget, |step| {
        left -= 1;
        if left == 0 { Err(Halt::Enough) } else { visit(step) }
    }))?;
    Ok(left > 0)
}

/// When two winning moves are listed as one.
fn distinct<'a>(rules: &'a Rules, position: &'a Position, listing: Listing) -> Distinct<'a> {
    match listing {
        Listing::Merged => Distinct::heaps(rules, position),
        Listing::Whole => Distinct::moves(rules, position),
    }
}

impl Solver {
    /// The winning moves that a theory or a discovered proof finds, up to one more than `most`.
    pub(in crate::solve) fn wins_by_theory(
        &mut self,
        route: &Route,
        position: &Position,
        most: usize,
        listing: Listing,
    ) -> Listed<Move> {
        let rules = &self.rules;
        let budget = self.listing_budget(most);
        // In a row, a mirror image leaves another position, so even a merged list needs it.
        let sought = if rules.keeps_places() { Listing::Whole } else { listing };
        let mut effects = distinct(rules, position, sought);
        let mut listed = distinct(rules, position, listing);
        let mut moves = Vec::new();
        let mut lease = budget.lease();
        let mut bytes = 0;
        // It says whether the list has room for more.
        let mut keep = |found: Move, other_bytes: usize| {
            bytes += found.footprint();
            lease.cover_answer(bytes + other_bytes)?;
            moves.push(found);
            Ok::<bool, Halt>(moves.len() <= most)
        };
        let mut all_named = true;
        let mut has_room = true;
        let is_walked = match *route {
            Route::Theory(at, _) => {
                self.theories[at].as_sum().is_some_and(|sum| sum.values.walks_moves())
            }
            _ => false,
        };
        let take = &mut |found: Found| {
            match found {
                Found::Move(step) if listed.is_new(step) => {
                    has_room = keep(rules.named(position, step, &budget), listed.row_bytes())?;
                }
                Found::Effect(effect) if effects.is_new(effect.step()) => {
                    let mut is_named = false;
                    Halt::finish(rules.each_move_with(
                        position,
                        effect,
                        is_walked,
                        &budget,
                        |found| {
                            is_named = true;
                            // In a merged list each effect gives one move, so that move is new as well.
                            if sought == Listing::Merged || listed.is_new(found.step()) {
                                has_room = keep(found, effects.row_bytes() + listed.row_bytes())?;
                            }
                            if sought == Listing::Whole && has_room {
                                Ok(())
                            } else {
                                Err(Halt::Enough)
                            }
                        },
                    ))?;
                    all_named &= is_named;
                }
                Found::Move(_) | Found::Effect(_) => {}
            }
            if has_room { Ok(()) } else { Err(Halt::Enough) }
        };
        let found = match *route {
            Route::Theory(index, _) => self.theories[index]
                .winning_moves(position, &mut Sink { listing: sought, budget: &budget, take }),
            Route::Proof(index, _) => {
                let heaps = heaps_to_move_on(&position.heaps, sought);
                self.discovery.proofs[index]
                    .winning_moves(position, heaps, &budget, &mut |step| take(Found::Move(step)))
            }
            Route::Glance | Route::Search | Route::Stopped => Err(Halt::Enough),
        };
        debug_assert!(all_named, "{rules} has no move that its theorem found at {position}");
        if found.is_ok() && all_named { Listed::All(moves) } else { Listed::Cut(moves) }
    }

    fn listing_budget(&self, most: usize) -> Budget {
        let budget = self.budget.with_grace();
        if most > LONG_LIST { budget.part(LONG_LIST_SHARE) } else { budget }
    }

    /// The moves to positions that search shows to lose, fastest first and up to `most`.
    /// Where a theory has judged the position, the values come from the search for lengths.
    pub(in crate::solve) fn wins_by_values(
        &mut self,
        route: &Route,
        position: &Position,
        most: usize,
        listing: Listing,
    ) -> Listed<Move> {
        let rules = &self.rules;
        let budget = &self.budget;
        let searched = matches!(route, Route::Search | Route::Glance);
        let children = |visit: &mut dyn FnMut(&Position) -> Result<(), Limit>| {
            let visit = |step: Step<Int>| Ok(visit(&position.after_step(step))?);
            each_judged(rules, position, Listing::Merged, budget, visit).map(drop)
        };
        match route {
            Route::Glance => self.search.glance_at_all(&children, &budget.with_grace()),
            Route::Search
                if self.search.limit.is_none()
                    && !self.discovery.stands_alone(position, budget) =>
            {
                self.search.solve(&children, Effort::Aside, budget);
            }
            _ => {}
        }
        let budget = &budget.with_grace();
        let mut found = Vec::new();
        let mut lease = budget.lease();
        let mut bytes = 0;
        let mut all_known = true;
        let judged = each_judged(rules, position, listing, budget, |step| {
            let child = position.after_step(step);
            let value =
                if searched { Some(self.search.known(&child)) } else { self.lengths.known(&child) };
            let proved =
                || self.discovery.known(&child).map(|(_, judged)| Value::bare(judged.outcome));
            let value = value.filter(|&value| value != Value::UNKNOWN).or_else(proved);
            let Value { outcome, plies } = value.unwrap_or(Value::UNKNOWN);
            all_known &= outcome != Outcome::Unknown;
            if outcome == Outcome::Loss {
                let winning = rules.named(position, step, budget);
                bytes += winning.footprint();
                lease.cover_answer(bytes)?;
                found.push((plies.unwrap_or(u64::MAX), winning));
            }
            Ok(())
        });
        found.sort_by_key(|(plies, _)| *plies);
        let mut listed = distinct(rules, position, listing);
        let moves = found.into_iter().map(|(_, found)| found).filter(|m| listed.is_new(m.step()));
        match Listed::at_most(moves.take(most.saturating_add(1)).collect(), most) {
            listed if judged == Ok(true) && all_known => listed,
            listed => Listed::Cut(listed.into_found()),
        }
    }

    /// The legal moves, or the first `most` of them.
    pub(crate) fn first_moves(
        &self,
        position: &Position,
        most: usize,
        listing: Listing,
    ) -> Result<Listed<Move>, Limit> {
        self.rules.listed_moves(position, most, listing, &self.budget.with_grace())
    }

    /// Up to `most` legal moves to show. Where not all fit, the winning ones come first, or one
    /// that holds a draw: the first `most` may all be mistakes.
    pub(crate) fn shown_moves(
        &mut self,
        position: &Position,
        most: usize,
        listing: Listing,
    ) -> Result<Listed<Move>, Limit> {
        let first = match self.first_moves(position, most, listing)? {
            Listed::Cut(first) => first,
            all => return Ok(all),
        };
        let wanted = Wanted { moves: Some(most), listing, ..Wanted::OUTCOME };
        let solution = self.solve_for(position, wanted);
        let best = match solution.outcome {
            Outcome::Draw => self.best_move(position).ok().flatten().into_iter().collect(),
            _ => solution.winning_moves,
        };
        let mut shown = Distinct::legal(&self.rules, position, listing);
        let moves = best.into_iter().chain(first).filter(|played| shown.is_new(played.step()));
        Ok(Listed::Cut(moves.take(most).collect()))
    }

    /// The legal moves or the first `most`, each with the value of what it leaves, for the opponent.
    pub(crate) fn options(
        &mut self,
        position: &Position,
        most: usize,
        listing: Listing,
    ) -> Result<Listed<(Move, Value)>, Limit> {
        let moves = self.first_moves(position, most, listing)?;
        Ok(self.valued(position, moves))
    }

    /// Each move with the value of what it leaves, for the opponent.
    pub(crate) fn valued(
        &mut self,
        position: &Position,
        moves: Listed<Move>,
    ) -> Listed<(Move, Value)> {
        self.prepare_aside(&|visit| {
            moves.found().iter().try_for_each(|played| visit(&position.after(played)))
        });
        moves.map(|played| {
            let value = self.prepared_value(&position.after(&played));
            (played, value)
        })
    }

    /// Whether other moves than the `merged` winning ones may win, by leaving the same heaps.
    pub(crate) fn may_have_twins(&mut self, position: &Position, merged: &[Move]) -> bool {
        if merged.len() > LONG_LIST {
            return true;
        }
        let wanted =
            Wanted { moves: Some(merged.len()), listing: Listing::Whole, ..Wanted::OUTCOME };
        self.solve_for(position, wanted).more_moves
    }

    /// Whether some move leaves the opponent a win in one ply. `value` is the position's own; where
    /// it has no length, the game may be too large to tell.
    pub(crate) fn has_blunder(
        &mut self,
        position: &Position,
        value: Value,
        budget: &Budget,
    ) -> Option<bool> {
        if !value.is_exact() {
            return None;
        }
        let rules = &self.rules;
        let mut found = false;
        let listed = rules.each_step(position, budget, |step| {
            let child = position.after_step(step);
            found = match self.lengths.known(&child).unwrap_or_else(|| self.search.known(&child)) {
                known if known.is_exact() => {
                    known == Value { outcome: Outcome::Win, plies: Some(1) }
                }
                _ => rules.winning_end(&child, usize::MAX, budget)?.is_some(),
            };
            if found { Err(Halt::Enough) } else { Ok(()) }
        });
        listed.ok().map(|()| found)
    }
}
