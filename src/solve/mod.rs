//! Rules and a position → the outcome, with its reason as data.

pub(crate) mod answer;
pub(crate) mod certificate;
mod discovery;
mod lengths;
#[cfg(test)]
#[path = "../../tests/common/linear.rs"]
mod linear_games;
mod methods;
pub(crate) mod period;
mod queries;
pub(crate) mod reason;
mod scoring;
mod theory;

use std::cell::RefCell;

use self::answer::{Method, Outcome, Solution, Value};
use self::discovery::Discovery;
pub(crate) use self::discovery::PATIENT;
use self::lengths::Lengths;
use self::methods::search::Search;
use self::methods::search::mex::Mex;
pub(crate) use self::methods::search::{Effort, Roots};
pub(crate) use self::methods::{misere, octal, theorems};
#[cfg(feature = "cli")]
pub(crate) use self::queries::oracle;
pub(crate) use self::queries::values::NoValue;
pub(crate) use self::queries::{grundy, pattern, strategy, table, tree};
use self::reason::{Law, Reason};
use self::theory::{Judgement, Theory};
use crate::budget::PAUSE;
use crate::rules::Listing;
use crate::{Budget, Int, Limit, Listed, Position, Rules, phrase};

/// Answers questions about one game, by the best method that its rules allow. It remembers what
/// it has computed, so later questions are cheaper.
///
/// ```
/// use laststone::{Outcome, Position, Rules, Solver};
///
/// let mut solver = Solver::new(&Rules::parse("take 1,2; last loses")?);
/// let solution = solver.solve(&Position::new([5])?, 10);
/// assert_eq!(solution.outcome, Outcome::Win);
/// assert_eq!(solution.winning_moves[0].to_string(), "take 1");
/// assert_eq!(solver.outcome(&"10^100".parse()?), Outcome::Loss);
/// # Ok::<(), laststone::Error>(())
/// ```
pub struct Solver {
    rules: Rules,
    budget: Budget,
    theories: Vec<Box<dyn Theory>>,
    discovery: Discovery,
    search_only: bool,
    wants_lengths: bool,
    lengths: Lengths,
    search: Search,
    /// The search for Grundy values, once it is needed, or the limit that ended it.
    mex: Option<Result<Mex, Limit>>,
    /// What last stopped a theory.
    limit: Option<Limit>,
}

/// What to work out for a position, beside its outcome.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    /// How hard to try for the length.
    pub effort: Effort,
    pub grundy: bool,
    /// The most winning moves to list.
    pub moves: Option<usize>,
    pub listing: Listing,
}

impl Wanted {
    pub const OUTCOME: Wanted =
        Wanted { effort: Effort::Outcome, grundy: false, moves: None, listing: Listing::Merged };
}

/// How one position is answered.
enum Route {
    /// By the theory with this index.
    Theory(usize, Judgement),
    /// By the discovered proof with this index.
    Proof(usize, Judgement),
    /// By a search of a few moves, in a game that is too large for its theory.
    Glance,
    Search,
    Stopped,
}

impl Solver {
    /// A solver with 2 GiB of memory and no limit on time.
    pub fn new(rules: &Rules) -> Solver {
        Solver::with_budget(rules, Budget::default().timeout(None))
    }

    /// A solver whose questions all share `budget`. Past it, answers are [`Outcome::Unknown`].
    pub fn with_budget(rules: &Rules, budget: Budget) -> Solver {
        let mut theories = theory::theories(rules, &budget);
        let is_slow =
            |theory: &mut Box<dyn Theory>| theory.as_sum().is_some_and(|sum| sum.values.is_table());
        Solver {
            rules: rules.clone(),
            discovery: Discovery::new(rules, theories.iter_mut().any(is_slow)),
            theories,
            search_only: false,
            wants_lengths: true,
            lengths: Lengths::new(rules, &budget),
            search: Search::new(rules, &budget),
            mex: None,
            budget,
            limit: None,
        }
    }

    /// Makes the solver answer by search alone, with no theorem.
    #[must_use]
    pub fn search_only(mut self) -> Solver {
        self.search_only = true;
        self.discovery.is_off = true;
        self
    }

    /// Skips the search that finds `plies` where a theorem gave the answer.
    #[must_use]
    pub fn without_lengths(mut self) -> Solver {
        self.wants_lengths = false;
        self
    }

    /// Allows `time` from now for the questions that follow; `None` is no limit.
    pub fn set_timeout(&mut self, time: Option<std::time::Duration>) {
        self.budget = self.budget.clone().timeout(time);
        self.limit = None;
        self.search.limit.take_if(|limit| *limit == Limit::Time);
    }

    /// Lets later questions try again where a side question met a limit of its own.
    fn forget_limits(&mut self) {
        self.limit = None;
        self.search.limit.take_if(|limit| *limit != Limit::Memory);
    }

    /// Who wins. This is the fastest question, as it needs no moves and no length.
    #[inline]
    pub fn outcome(&mut self, position: &Position) -> Outcome {
        match self.route(position, false) {
            Route::Theory(_, judgement) | Route::Proof(_, judgement) => judgement.outcome,
            route => self.value_by(&route, position, Effort::Outcome).outcome,
        }
    }

    /// Who wins, how fast, and up to `most_moves` of the winning moves.
    pub fn solve(&mut self, position: &Position, most_moves: usize) -> Solution {
        let effort = Effort::Full;
        let moves = Some(most_moves);
        self.solve_for(position, Wanted { effort, grundy: true, moves, ..Wanted::OUTCOME })
    }

    /// As [`Self::solve`]. What is not wanted is there only if it costs nothing.
    pub(crate) fn solve_for(&mut self, position: &Position, wanted: Wanted) -> Solution {
        let wants_length = wanted.effort != Effort::Outcome;
        let route = if wants_length {
            self.route_with_length(position, wanted.grundy, wanted.effort)
        } else {
            self.route(position, wanted.grundy)
        };
        let value = match &route {
            Route::Theory(_, judgement) | Route::Proof(_, judgement) if !wants_length => {
                Value::bare(judgement.outcome)
            }
            _ => self.value_by(&route, position, wanted.effort),
        };
        let wins = match (value.outcome, wanted.moves, &route) {
            (Outcome::Win, Some(most), Route::Theory(..) | Route::Proof(..))
                if value.plies.is_none() =>
            {
                self.wins_by_theory(&route, position, most, wanted.listing)
            }
            (Outcome::Win, Some(most), _) => {
                self.wins_by_values(&route, position, most, wanted.listing)
            }
            (Outcome::Loss | Outcome::Draw, ..) => Listed::All(Vec::new()),
            (Outcome::Win | Outcome::Unknown, ..) => Listed::Cut(Vec::new()),
        };
        let (grundy, named) = match route {
            Route::Theory(index, judgement) => (judgement.grundy, self.theories[index].method()),
            Route::Proof(index, judgement) => {
                (judgement.grundy, self.discovery.proofs[index].method())
            }
            _ => {
                // After a short proof, a table of values would take far longer than the answer did.
                let is_slow = self.discovery.goes_first && self.search.has_short_proofs();
                let is_valued = wanted.grundy && self.search_only && value.is_exact() && !is_slow;
                let grundy = if is_valued { self.grundy(position) } else { None };
                (grundy, (Method::Search, phrase!("method-search")))
            }
        };
        let (method, proof) = (value.outcome != Outcome::Unknown).then_some(named).unzip();
        log::debug!("solved by {method:?}");
        let mut solution = Solution {
            outcome: value.outcome,
            plies: value.plies,
            grundy,
            method,
            proof,
            more_moves: wins.is_cut(),
            winning_moves: wins.into_found(),
            limit: method.is_none().then(|| self.limit()),
        };
        solution.keep_moves(wanted.moves.unwrap_or(0));
        solution
    }

    /// Judges by a quotient of these rules that is already verified, as far as it reaches.
    pub(crate) fn use_quotient(&mut self, quotient: misere::quotient::Quotient) {
        // A fixed take set needs none: its own rule is quicker.
        if let Some(game) = octal::Game::of(&self.rules).filter(|_| self.rules.meaning().misere) {
            self.theories = vec![Box::new(misere::Ladder::new(game, Some(quotient), &self.budget))];
        }
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The limit behind the last unknown answer.
    pub(crate) fn limit(&self) -> Limit {
        self.limit.or(self.search.limit).or(self.budget.check().err()).unwrap_or(Limit::Memory)
    }

    /// The outcome and, where known, the length.
    pub(crate) fn value(&mut self, position: &Position, effort: Effort) -> Value {
        let route = self.route_with_length(position, false, effort);
        self.value_by(&route, position, effort)
    }

    /// As [`Self::value`], but it starts no search: [`Self::prepare`] has done what could be done.
    pub(crate) fn prepared_value(&mut self, position: &Position) -> Value {
        match self.route(position, false) {
            Route::Search => self.search.known(position),
            route => self.value_by(&route, position, Effort::Aside),
        }
    }

    /// What the work so far says of the position. It tries no search and no new proof, and so can
    /// be asked about each of a great many moves.
    pub(crate) fn known_value(&mut self, position: &Position) -> Value {
        let searched = self.lengths.known(position).unwrap_or_else(|| self.search.known(position));
        if searched != Value::UNKNOWN || self.search_only {
            return searched;
        }
        let proved = self.discovery.known(position).map(|(_, judgement)| judgement).or_else(|| {
            let budget = &self.budget;
            self.theories
                .iter_mut()
                .find_map(|theory| theory.judge(position, false, budget).ok()?)
        });
        proved.map_or(Value::UNKNOWN, |judgement| Value::bare(judgement.outcome))
    }

    /// Solves in one shared search those of `roots` that no theory answers.
    pub(crate) fn prepare(&mut self, roots: Roots, effort: Effort) {
        let Solver { theories, discovery, search_only, search, budget, .. } = self;
        let theories = RefCell::new(if *search_only { &mut [] } else { &mut theories[..] });
        let is_open = |position: &Position| {
            let mut theories = theories.borrow_mut();
            theories.iter_mut().all(|t| matches!(t.judge(position, false, budget), Ok(None)))
        };
        if discovery.has_proof() && !discovery.goes_first {
            let open: Roots =
                &|visit| roots(&mut |root| if is_open(root) { visit(root) } else { Ok(()) });
            return discovery.search_beside(search, open, effort, budget);
        }
        let is_open =
            |position: &Position| discovery.known(position).is_none() && is_open(position);
        search.solve(
            &|visit| roots(&mut |root| if is_open(root) { visit(root) } else { Ok(()) }),
            effort,
            budget,
        );
    }

    /// [`Self::prepare`] for a side question, which is left open once a search has met a limit.
    fn prepare_aside(&mut self, roots: Roots) {
        if self.search.limit.is_none() {
            self.prepare(roots, Effort::Aside);
        }
    }

    /// Whether the position is left to search.
    pub(crate) fn needs_search(&mut self, position: &Position) -> bool {
        matches!(self.route(position, false), Route::Search)
    }

    /// The Grundy value, where normal play of a sum gives one.
    pub(crate) fn grundy(&mut self, position: &Position) -> Option<Int> {
        if self.discovery.goes_first
            && let Some(Route::Proof(_, judgement)) = self.discovered(position)
        {
            return judgement.grundy;
        }
        let budget = &self.budget;
        let mut judgements =
            self.theories.iter_mut().map(|theory| theory.judge(position, true, budget));
        judgements.find(|judged| !matches!(judged, Ok(None)))?.ok()??.grundy
    }

    /// The law of single heaps' Grundy values, where a position is judged by them.
    pub(crate) fn law(&mut self) -> Option<Law> {
        let sum = self.theories.iter_mut().find_map(|theory| theory.as_sum())?;
        Some(sum.values.law(&self.budget)).filter(|_| !self.search_only)
    }

    /// Why the position has its outcome.
    pub(crate) fn reason(&mut self, position: &Position) -> Reason {
        match self.route(position, true) {
            Route::Theory(index, _) => self.theories[index]
                .reason(position, &self.budget.with_grace())
                .unwrap_or_else(Reason::Unknown),
            Route::Proof(index, judgement) => {
                self.discovery.proofs[index].reason(position, judgement)
            }
            route if self.value_by(&route, position, Effort::Full) == Value::UNKNOWN => {
                Reason::Unknown(self.limit())
            }
            _ => Reason::Search { positions: self.search.positions() },
        }
    }

    /// A number of positions that can surely be reached, found without a search.
    fn fewest_reached(&self, position: &Position) -> f64 {
        let by_theories = self.theories.iter().map(|theory| theory.fewest_reached(position));
        by_theories.fold(self.lengths.fewest_reached(position), f64::max)
    }

    #[inline]
    fn route(&mut self, position: &Position, valued: bool) -> Route {
        if self.search_only {
            return Route::Search;
        }
        if self.discovery.goes_first
            && let Some(route) = self.ahead_of_table(position, valued)
        {
            return route;
        }
        for (index, theory) in self.theories.iter_mut().enumerate() {
            match theory.judge(position, valued, &self.budget) {
                Ok(Some(judgement)) => return Route::Theory(index, judgement),
                Ok(None) => {}
                Err(limit) => {
                    self.limit = Some(limit);
                    return self.glanced(position, PAUSE).unwrap_or(Route::Stopped);
                }
            }
        }
        if self.discovery.goes_first {
            Route::Search
        } else {
            self.discovered(position).unwrap_or(Route::Search)
        }
    }

    fn value_by(&mut self, route: &Route, position: &Position, effort: Effort) -> Value {
        match route {
            // A search has had its chance at the length.
            Route::Proof(_, judgement) if !self.discovery.goes_first => {
                Value::bare(judgement.outcome)
            }
            Route::Theory(_, judgement) | Route::Proof(_, judgement) => {
                let is_tried =
                    self.wants_lengths && self.fewest_reached(position) <= Lengths::MOST_REACHED;
                let plies =
                    if is_tried { self.lengths.plies(position, &self.budget) } else { None };
                Value { outcome: judgement.outcome, plies }
            }
            Route::Search => self.search.value(position, effort, &self.budget),
            Route::Glance if effort == Effort::Outcome || !self.wants_lengths => {
                self.search.known(position)
            }
            Route::Glance => self.glanced_length(position),
            Route::Stopped => Value::UNKNOWN,
        }
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("rules", &self.rules).finish_non_exhaustive()
    }
}
