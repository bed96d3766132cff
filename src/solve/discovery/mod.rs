//! When to look for a proof for every size, by stretches or by an automaton, and what was found.
//!
//! A small game is not worth an attempt, and a larger one at most a tenth of what it would take without.
//! A proof gives no lengths, so a search that can finish is still run for them.

mod glance;
mod proof;
mod scale;

use std::cell::{Cell, RefCell};
use std::time::Duration;

use self::glance::Glances;
use self::proof::one_large;
pub(super) use self::proof::{Goal, Labels, Proof};
use self::scale::Scale;
use super::answer::Outcome;
use super::methods::automata::Numeration;
use super::methods::search::Search;
use super::theory::Judgement;
use super::{Effort, Roots, Route, Solver};
use crate::rules::{Context, MoveKind, Op};
use crate::{Budget, Limit, Position, Rules};

/// About how many of the budget's steps an attempt makes in a second.
const STEPS_A_SECOND: f64 = 2e7;
/// No attempt is made for a position in a box of at most this size.
const SMALL: f64 = 16_384.0;
/// The seconds that an attempt gets, whatever the game would take without: these go unnoticed,
pub(super) const BRIEF: f64 = 0.02;
/// and these are the most.
const THOROUGH: f64 = 2.0;
/// The seconds that an attempt gets where nothing else could answer.
pub(crate) const PATIENT: f64 = 3.0;
/// The longest to search for the lengths of a position whose outcome is proved.
const FEW_SECONDS: Duration = Duration::from_secs(6);
/// A table of a sum's heaps is used as it is if it takes no more seconds than this.
const QUICK_TABLE: f64 = 0.1;
/// A search that would take this many times the time allowed will not finish.
const HOPELESS: f64 = 100.0;
/// Where no quick end is in sight, a short proof tries as little as after this many failures.
const UNPROMISING: u32 = 4;
const MOST_PROOFS: usize = 16;

/// The positions that one failed attempt speaks for.
#[derive(PartialEq)]
struct Sort {
    heaps: usize,
    has_one_large: bool,
    context: Context,
}

/// An attempt that failed. No other is worth making up to this extent, unless it may take longer.
struct Failure {
    sort: Sort,
    up_to: f64,
    seconds: f64,
}

pub(super) struct Discovery {
    rules: Rules,
    scale: Scale,
    pub proofs: Vec<Proof>,
    failures: Vec<Failure>,
    /// The rules have a theory that answers every position, but only heap by heap.
    pub goes_first: bool,
    pub is_off: bool,
    /// The usual methods are expected to finish up to the first extent, and not from the second.
    within_reach: f64,
    out_of_reach: f64,
    /// How many short proofs have failed for positions that are out of reach.
    futile_glances: u32,
    glances: Glances,
}

impl Discovery {
    pub fn new(rules: &Rules, goes_first: bool) -> Discovery {
        Discovery {
            rules: rules.clone(),
            scale: Scale::new(rules),
            proofs: Vec::new(),
            failures: Vec::new(),
            goes_first,
            is_off: false,
            within_reach: SMALL,
            out_of_reach: f64::INFINITY,
            futile_glances: 0,
            glances: Glances::NONE,
        }
    }

    /// The numerations worth trying: the usual three, and any base that the rules divide by or whose
    /// digits they ask about.
    pub fn numerations(&self) -> Vec<Numeration> {
        let divisions = self.rules.syntax().moves.iter().filter_map(|rule| match &rule.kind {
            MoveKind::Short(Op::Divide, set) => Some(set),
            _ => None,
        });
        let divisors: Vec<_> =
            divisions.flatten().filter_map(|item| item.ends()?.0.constant()).collect();
        let fitting = Numeration::fitting(self.rules.syntax().exprs());
        let is_own =
            |base: &u8| divisors.contains(&(*base).into()) || fitting == [Numeration::Base(*base)];
        let own = [5, 6, 7, 10].into_iter().filter(is_own);
        let bases = [2, 3].into_iter().chain(own).map(Numeration::Base);
        bases.chain([Numeration::Fibonacci]).collect()
    }

    /// The index of a proof that covers the position, and what it says.
    #[inline]
    pub fn known(&self, position: &Position) -> Option<(usize, Judgement)> {
        let mut proofs = self.proofs.iter().enumerate().rev().filter(|_| !self.is_off);
        proofs.find_map(|(index, proof)| Some((index, proof.judge(position)?)))
    }

    /// Keeps a proof for `goal` if one is found in `seconds`. `Err` says whether more could help.
    pub fn attempt(&mut self, goal: &Goal, seconds: f64, budget: &Budget) -> Result<&Proof, bool> {
        let proof = goal.attempt(&self.rules, (seconds * STEPS_A_SECOND) as u64, budget);
        let found = proof.as_ref().map(|proof| proof.method().0);
        log::debug!("proof for every size, {seconds} s: {found:?}");
        let proof = proof?;
        if self.proofs.len() == MOST_PROOFS {
            self.proofs.remove(0);
        }
        self.proofs.push(proof);
        Ok(&self.proofs[self.proofs.len() - 1])
    }

    /// The budget for as many steps as take about `seconds`.
    pub fn allowing(seconds: f64, budget: &Budget) -> Budget {
        budget.for_steps((seconds * STEPS_A_SECOND) as u64)
    }

    /// Whether a short proof gives the position's length, however vast the game.
    fn glance(&mut self, position: &Position, search: &mut Search, budget: &Budget) -> bool {
        let loses = |position: &Position| Some(self.known(position)?.1.outcome == Outcome::Loss);
        let is_promising =
            self.scale.may_end_soon(position, loses, &Discovery::allowing(BRIEF, budget));
        let (seconds, failures) = if is_promising {
            (THOROUGH, self.futile_glances)
        } else {
            (BRIEF, self.futile_glances.max(UNPROMISING))
        };
        let budget = &Discovery::allowing(seconds, budget);
        let is_exact = search.glance(position, Effort::Full, failures, budget).is_exact();
        self.futile_glances += u32::from(is_promising && !is_exact);
        is_exact
    }

    /// The seconds that an attempt is worth, where the usual methods would take `usual`: half
    /// of a tenth of that, as both times are guesses.
    pub fn worth(usual: f64) -> f64 {
        (usual / 20.0).clamp(BRIEF, THOROUGH)
    }

    pub fn seconds(&self, position: &Position, budget: &Budget) -> f64 {
        self.scale.seconds(position, &Discovery::allowing(BRIEF, &budget.with_grace()))
    }

    /// Whether the usual methods can be expected to finish in a few seconds.
    fn is_within_reach(&mut self, position: &Position, budget: &Budget) -> bool {
        let extent = self.scale.extent(position);
        if extent > self.within_reach && extent < self.out_of_reach {
            // A guess takes time, so each one also speaks for positions of about that extent.
            if self.seconds(position, budget) <= FEW_SECONDS.as_secs_f64() {
                self.within_reach = extent * 1.25
            } else {
                self.out_of_reach = extent / 1.25
            }
        }
        extent < self.out_of_reach
    }

    /// Whether a proof covers a position that is out of the usual methods' reach.
    pub fn stands_alone(&mut self, position: &Position, budget: &Budget) -> bool {
        self.has_proof()
            && !self.is_within_reach(position, budget)
            && self.known(position).is_some()
    }

    /// Whether every move raises a heap.
    pub fn is_race(&self) -> bool {
        self.scale.only_raises
    }

    pub fn has_proof(&self) -> bool {
        !self.is_off && !self.proofs.is_empty()
    }

    /// Searches the `roots` that are within reach, for no longer than lengths are worth, and then any
    /// that no proof covers.
    pub fn search_beside(
        &mut self,
        search: &mut Search,
        roots: Roots,
        effort: Effort,
        budget: &Budget,
    ) {
        let this = RefCell::new(self);
        let last_extent = Cell::new(0.0);
        let are_all_covered = Cell::new(true);
        let within_reach: Roots = &|visit| {
            roots(&mut |root| {
                let mut this = this.borrow_mut();
                if !this.is_within_reach(root, budget) {
                    are_all_covered.set(are_all_covered.get() && this.known(root).is_some());
                    return Ok(());
                }
                last_extent.set(this.scale.extent(root));
                drop(this);
                visit(root)
            })
        };
        search.solve(within_reach, effort, &budget.part(0.8).at_most(FEW_SECONDS));
        let this = this.into_inner();
        let stopped = search.limit.take();
        if stopped.is_some() {
            this.out_of_reach = this.out_of_reach.min(last_extent.get() / 1.25).max(SMALL);
        }
        if stopped == Some(Limit::Memory) {
            *search = Search::new(&this.rules, budget);
        }
        if stopped.is_some() || !are_all_covered.get() {
            let others: Roots = &|visit| {
                roots(&mut |root| this.known(root).map_or_else(|| visit(root), |_| Ok(())))
            };
            search.solve(others, effort, budget);
        }
    }

    fn sort(&self, position: &Position) -> Sort {
        let heaps = &position.heaps;
        let context = self.rules.visible().context(&position.context);
        Sort { heaps: heaps.len(), has_one_large: one_large(heaps).is_some(), context }
    }

    #[inline]
    fn is_worth_an_attempt(&self, position: &Position, seconds: f64) -> bool {
        let extent = self.scale.extent(position);
        if extent <= SMALL {
            return false;
        }
        let sort = self.sort(position);
        !self.failures.iter().any(|failed| {
            extent <= failed.up_to && seconds <= failed.seconds && failed.sort == sort
        })
    }
}

impl Solver {
    /// The route by a proof for every size, if there is one or one is found, and it is the best.
    #[inline]
    pub(super) fn discovered(&mut self, position: &Position) -> Option<Route> {
        if self.discovery.is_off { None } else { self.route_by_proof(position, THOROUGH) }
    }

    /// An attempt that is made gets at `most` so many seconds.
    fn route_by_proof(&mut self, position: &Position, most: f64) -> Option<Route> {
        let goes_first = self.discovery.goes_first;
        let is_searched = |search: &mut Search| {
            if self.discovery.has_proof() {
                search.known(position).is_exact()
            } else {
                search.dense.known(position).is_some()
            }
        };
        if !goes_first && is_searched(&mut self.search) {
            return None;
        }
        let (index, judgement) = match self.discovery.known(position) {
            None if self.discovery.is_worth_an_attempt(position, most) => {
                self.discover(position, most)
            }
            known => known,
        }?;
        let table_says_more = goes_first
            && judgement.grundy.is_none()
            && self.discovery.is_within_reach(position, &self.budget);
        (!table_says_more).then_some(Route::Proof(index, judgement))
    }

    #[cold]
    fn discover(&mut self, position: &Position, most: f64) -> Option<(usize, Judgement)> {
        let Solver { discovery, search, budget, .. } = self;
        let usual = discovery.seconds(position, budget);
        let numerations = discovery.numerations();
        let large = one_large(&position.heaps);
        let goal = Goal { start: position, large, is_endless: false, numerations: &numerations };
        // Time that no search could use is not worth keeping for one.
        let is_hopeless =
            budget.time_left().is_some_and(|left| usual > HOPELESS * left.as_secs_f64());
        let mut worth = Discovery::worth(usual).min(most);
        let share = budget.part(if is_hopeless { 0.7 } else { 0.1 });
        let is_skipped = discovery.goes_first && usual <= QUICK_TABLE;
        let mut found =
            if is_skipped { Err(true) } else { discovery.attempt(&goal, BRIEF, &share).map(drop) };
        if found == Err(true) && worth > BRIEF && !discovery.goes_first {
            let plan = search.dense.plan_for(position, Effort::Full, budget);
            worth = plan.map_or(worth, |plan| worth.min(Discovery::worth(plan.seconds)));
            // However vast the game, this position may be settled in a few moves.
            if worth == THOROUGH && discovery.glance(position, search, budget) {
                return None;
            }
        }
        if found == Err(true) && worth > BRIEF {
            found = discovery.attempt(&goal, worth, &share).map(drop);
        }
        if let Err(could_more_help) = found {
            let is_final = !could_more_help || worth == most && !is_skipped;
            let up_to =
                if is_final { f64::INFINITY } else { 2.0 * discovery.scale.extent(position) };
            let sort = discovery.sort(position);
            let seconds = if could_more_help { most } else { THOROUGH };
            discovery.failures.retain(|failed| failed.sort != sort || failed.seconds != seconds);
            discovery.failures.push(Failure { sort, up_to, seconds });
        }
        discovery.known(position)
    }

    /// As `route`, but where a proof has the outcome, a search gets its chance to add the length.
    pub(super) fn route_with_length(
        &mut self,
        position: &Position,
        valued: bool,
        effort: Effort,
    ) -> Route {
        let route = self.route(position, valued);
        if !matches!(route, Route::Proof(..)) || self.discovery.goes_first || !self.wants_lengths {
            return route;
        }
        if !self.discovery.stands_alone(position, &self.budget) {
            self.prepare(&|visit| visit(position), effort);
        } else if effort >= Effort::Full {
            self.discovery.glance(position, &mut self.search, &self.budget);
        }
        self.route(position, valued)
    }
}
