//! The rule to remember that ends a lesson.
//!
//! A plausible rule can be wrong at the very end of a game, so none is printed on trust. It is either
//! a strategy that has passed the check of `check --strategy`, or a theorem's own way to say "leave
//! a lost position".

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::rule::RuleCase;
use super::teacher::{Teacher, fits_in_table};
use crate::explain::advice::Said;
use crate::rules::{Comparison, Expr, Listing};
use crate::solve::Patience;
use crate::solve::pattern::{Described, Membership, among};
use crate::solve::reason::MOST_LISTED;
use crate::solve::strategy::{self, Advice, Checker, Strategy, Target};
use crate::solve::table::Starts;
use crate::{Int, Outcome, Phrase, Position, join, phrase};

/// A strategy that names its moves is taught only if its text is no longer than this.
const LONGEST_STRATEGY: usize = 100;
/// The most positions that a closing rule lists.
const MOST_POSITIONS: usize = 12;
/// The most moves that are followed from each of those positions.
const MOST_REPLIES: usize = 16;

pub(super) struct Closing {
    pub said: Said,
    /// What the words say, as a strategy that is right from the start. `None` if no rule text can
    /// say it.
    pub strategy: Option<Strategy>,
}

/// The test that the heaps are these, in some order unless they keep their places.
fn is_position(heaps: &[Int], keeps_places: bool) -> Expr {
    let is_order = |heaps: &[Int]| {
        let is_size = |(heap, size): (usize, &Int)| {
            Expr::local(heap).is(Comparison::Equal, Expr::Number(size.clone()))
        };
        Expr::all(heaps.iter().enumerate().map(is_size).collect())
    };
    if keeps_places {
        is_order(heaps)
    } else {
        Expr::any(strategy::orders(heaps).iter().map(|order| is_order(order)).collect())
    }
}

impl Teacher<'_> {
    pub(super) fn checker(&self) -> Checker {
        Checker::new(&Starts::only(self.start), Patience::Brief)
    }

    /// The closing rule of a theorem, whose `words` tell the lost positions.
    pub(super) fn closing_by_theorem(&mut self, words: Phrase) -> Closing {
        Closing {
            said: Said::plain(words),
            strategy: Strategy::by_theorem(self.solver, self.start),
        }
    }

    /// The simplest closing rule that the game's own rule gives. Its `cases` are the start's, and then
    /// those for the contexts that the winner's moves leave.
    pub(super) fn closing_by_rule(&mut self, cases: &[RuleCase]) -> Option<Closing> {
        let rule = &cases.first()?.rule;
        let Described { loses, period, .. } = &rule.described;
        let left = &cases.last()?.rule;
        let leaving = |this: &mut Self| {
            let Described { loses, draws, names, .. } = &left.described;
            let mut formula = loses.clone().filter(|formula| Described::verdict(formula).is_none());
            if this.solution.outcome == Outcome::Draw {
                formula = Some(Expr::any(
                    [draws.formula()?.clone()].into_iter().chain(formula).collect(),
                ));
            }
            let strategy =
                this.checker().leaving(this.solver, Target::new(formula?, names.len()))?;
            Some(this.closing_of(strategy))
        };
        if left.is_simple()
            && let Some(closing) = leaving(self)
        {
            return Some(closing);
        }
        let starts = rule.bounds.starts_like(self.start);
        let found = strategy::find(self.solver, &starts, loses.as_ref(), *period, Patience::Brief);
        let named = found.and_then(|found| self.for_the_winner(found));
        if let Some(simple) = named.as_ref().filter(|found| found.only_clause().is_some()) {
            return Some(self.closing_of(simple.clone()));
        }
        let by_aim =
            if self.solution.outcome == Outcome::Draw { None } else { self.sizes_to_leave() };
        by_aim.or_else(|| leaving(self)).or_else(|| Some(self.closing_of(named?)))
    }

    /// The strategy without its clauses for the other player, if it is then short enough to teach.
    fn for_the_winner(&mut self, strategy: Strategy) -> Option<Strategy> {
        let Advice::Moves(mut clauses) = strategy.advice else { return None };
        let mover = self.start.turn();
        let ours = if self.solution.outcome == Outcome::Loss { mover.other() } else { mover };
        clauses.retain(|clause| clause.scope.side.is_none_or(|side| side == ours));
        for clause in &mut clauses {
            clause.scope.side = None;
        }
        let own = Strategy::of_moves(self.solver.rules(), clauses)?;
        (own.rules.to_string().len() <= LONGEST_STRATEGY
            && self.checker().is_right(self.solver, &own.rules))
        .then_some(own)
    }

    /// A right strategy in its own words.
    pub(super) fn closing_of(&self, strategy: Strategy) -> Closing {
        let mut said = self.words.advice(self.solver.rules(), &strategy);
        if let Advice::Moves(clauses) = &strategy.advice {
            let turns =
                if clauses.iter().any(|clause| clause.scope.opening) { "named" } else { "each" };
            said.advice = phrase!("lesson-motto-moves", turns = turns, advice = said.advice);
        }
        if self.solution.outcome == Outcome::Draw {
            said.advice = phrase!("lesson-motto-hold", advice = said.advice);
        }
        Closing { said, strategy: Some(strategy) }
    }

    /// The closing rule for a lesson whose argument gave none. `always_ends` says that play is proved
    /// to be finite.
    pub(super) fn closing_by_search(&mut self, always_ends: bool) -> Closing {
        // These only define perfect play, so they are right in every game.
        let in_general = |words| Closing { said: Said::plain(words), strategy: None };
        if self.solution.outcome == Outcome::Draw {
            return in_general(phrase!("lesson-motto-draw"));
        }
        let wins_at_once = self.solution.outcome == Outcome::Win && self.solution.plies == Some(1);
        let listed = self.sizes_to_leave().or_else(|| self.positions_to_leave());
        listed.or_else(|| self.moves_to_make()).unwrap_or_else(|| {
            in_general(if wins_at_once {
                phrase!("advice-finish")
            } else if always_ends {
                phrase!("lesson-motto-search")
            } else {
                phrase!("lesson-motto-nearest")
            })
        })
    }

    /// A short strategy that is fitted to the positions that play can reach, if those are few.
    fn moves_to_make(&mut self) -> Option<Closing> {
        let budget = self.solver.budget().with_grace();
        self.solver.rules().reachable(std::slice::from_ref(self.start), &budget).all()?;
        let found =
            strategy::find(self.solver, &Starts::only(self.start), None, None, Patience::Instant)?;
        let short = self.for_the_winner(found)?;
        Some(self.closing_of(short))
    }

    /// The losing sizes that play can reach, if those are few.
    pub(super) fn sizes_to_leave(&mut self) -> Option<Closing> {
        let mut lost = self.losing_among(self.reachable_sizes(true)?)?;
        // A target that can be jumped has many sizes, and "win at once" says them all.
        lost.retain(|size| !self.meets_an_end(&Position::start(vec![size.clone()])));
        if lost.is_empty() {
            return None;
        }
        let target = Target::new(among(Expr::local(0), lost.clone(), Membership::In), 1);
        let is_long = lost.len() > MOST_LISTED && self.solver.rules().syntax().ends.is_empty();
        if is_long {
            lost.retain(|size| !self.is_over(&Position::start(vec![size.clone()])));
        }
        if !(1..=MOST_LISTED).contains(&lost.len()) {
            return None;
        }
        let words = self.words.leaving_sizes(&self.number_ranges(&lost));
        self.closing_by_list(
            target,
            if is_long { phrase!("advice-or-finish", advice = words) } else { words },
        )
    }

    /// The lost positions that the fastest win goes through, if those are few.
    fn positions_to_leave(&mut self) -> Option<Closing> {
        let lost = self.lost_on_the_way()?;
        let keeps_places = self.solver.rules().keeps_places();
        let heap_count = self.start.heaps().len();
        let labels = join(lost.iter().map(|position| self.heaps(position)), "; ");
        let mut words = phrase!("lesson-motto-positions", n = lost.len(), positions = labels);
        if !keeps_places && heap_count > 1 {
            words = phrase!("lesson-motto-any-order", motto = words);
        }
        let rule = Expr::any(
            lost.iter().map(|position| is_position(position.heaps(), keeps_places)).collect(),
        );
        self.closing_by_list(Target::new(rule, heap_count), words)
    }

    fn meets_an_end(&self, position: &Position) -> bool {
        let ending = self.solver.rules().ending(position, &self.solver.budget().with_grace());
        matches!(ending, Ok(Some(ending)) if ending.condition.is_some())
    }

    fn closing_by_list(&mut self, target: Target, words: Phrase) -> Option<Closing> {
        let strategy = self.checker().leaving(self.solver, target)?;
        let Advice::Leave(target) = &strategy.advice else { return None };
        Some(Closing {
            said: Said::plain(self.words.with_exceptions(words, target)),
            strategy: Some(strategy),
        })
    }

    /// The positions that the winner leaves by always making the fastest move, whatever the loser
    /// does, but for those in which an end condition holds. `None` if there are none, or too many.
    fn lost_on_the_way(&mut self) -> Option<Vec<Position>> {
        let rules = self.solver.rules().clone();
        let is_listable = rules.visible().only_heaps()
            && rules.keeps_heap_count()
            && self.start.heaps().len() <= 3;
        if !is_listable || !fits_in_table(self.start) {
            return None;
        }
        let budget = self.solver.budget().with_grace();
        let options = |lost: &Position| {
            let moves = rules.listed_moves(lost, MOST_REPLIES, Listing::Merged, &budget).ok()?;
            moves.map(|played| lost.after(&played)).all()
        };
        let mut won: VecDeque<Position> = match self.solution.outcome {
            Outcome::Loss => options(self.start)?.into(),
            _ => [self.start.clone()].into(),
        };
        let mut lost = Vec::new();
        let mut seen = FxHashSet::default();
        while let Some(position) = won.pop_front() {
            let Some(best) = self.solver.best_move(&position).ok()? else { continue };
            let left = position.after(&best);
            if !self.meets_an_end(&left) && seen.insert(rules.key(&left)) {
                if lost.len() == MOST_POSITIONS {
                    return None;
                }
                won.extend(options(&left)?);
                lost.push(left);
            }
        }
        (!lost.is_empty()).then_some(lost)
    }
}
