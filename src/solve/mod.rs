//! Rules and a position → the outcome, with its reason as data.
//!
//! [`methods`] has the ways to solve a game, each behind the trait in [`method`]. [`plan`] chooses
//! among them. [`queries`] has the questions, which are functions that ask the planner.

pub(crate) mod answer;
pub(crate) mod certificate;
mod finder;
mod known;
#[cfg(test)]
#[path = "../../tests/common/linear.rs"]
mod linear_games;
mod method;
mod methods;
mod patience;
pub(crate) mod period;
mod plan;
mod queries;
mod query;
mod race;
pub(crate) mod reason;
mod rule;
pub(crate) mod saltus;
mod series;
#[cfg(test)]
mod tests;
mod value;

use self::answer::{Outcome, Solution};
pub(crate) use self::methods::automata::MOST_HEAPS as MOST_HEAPS_BY_DIGITS;
pub(crate) use self::methods::{misere, octal, theorems};
pub(crate) use self::patience::Patience;
use self::plan::Planner;
pub(crate) use self::queries::gaps::Gaps;
pub(crate) use self::queries::nimber::NoValue;
use self::queries::pattern::many::Observed;
pub(crate) use self::queries::position::Wanted;
use self::queries::tree::{GameTree, TreeOptions};
pub(crate) use self::queries::{
    argument, best, check, formal, grundy, margin, moves, nimber, pattern, position, strategy,
    table, tree,
};
#[cfg(feature = "cli")]
pub(crate) use self::queries::{grade, oracle, puzzles};
pub(crate) use self::query::{Roots, Visit};
pub(crate) use self::series::Series;
use crate::{Budget, Limit, Move, Position, Rules};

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
    planner: Planner,
    /// The patience for a length that nobody has asked for by name.
    unasked_length: Option<Patience>,
    /// [`Series::latest`], kept between calls for a caller who asks about many positions in a loop.
    latest: Option<usize>,
    observed: Observed,
}

impl Solver {
    /// A solver with 2 GiB of memory and no limit on time.
    pub fn new(rules: &Rules) -> Solver {
        Solver::with_budget(rules, Budget::default().timeout(None).as_cap())
    }

    /// A solver whose questions all share `budget`. Past it, answers are [`Outcome::Unknown`].
    pub fn with_budget(rules: &Rules, budget: Budget) -> Solver {
        Solver::with_quotient(rules, None, budget)
    }

    /// It judges by a `quotient` of these rules that is already verified, as far as that reaches.
    pub(crate) fn with_quotient(
        rules: &Rules,
        quotient: Option<misere::quotient::Quotient>,
        budget: Budget,
    ) -> Solver {
        let planner = Planner::new(rules, quotient, budget);
        Solver {
            planner,
            unasked_length: Some(Patience::Extra),
            latest: None,
            observed: Observed::default(),
        }
    }

    /// Makes the solver answer by search alone, with no theorem.
    #[must_use]
    pub fn search_only(self) -> Solver {
        Solver { planner: self.planner.only(|role| role.is_search()), latest: None, ..self }
    }

    /// Skips the search that finds `plies` where a theorem gave the answer.
    #[must_use]
    pub fn without_lengths(self) -> Solver {
        Solver { unasked_length: None, ..self }
    }

    /// Allows `time` from now for the questions that follow; `None` is no limit.
    pub fn set_timeout(&mut self, time: Option<std::time::Duration>) {
        self.planner.replace_budget(self.budget().clone().timeout(time).as_cap());
    }

    /// Gives later questions `budget`, which must allow as much memory as the first did. What the
    /// solver already holds counts against it.
    #[cfg(feature = "cli")]
    pub(crate) fn renew(&mut self, budget: &Budget) {
        self.planner.replace_budget(budget.in_pool_of(self.budget()));
    }

    /// Who wins. This is the fastest question, as it needs no moves and no length.
    #[inline]
    pub fn outcome(&mut self, position: &Position) -> Outcome {
        let mut series = Series { latest: self.latest, ..Series::new(Roots::One(position)) };
        let outcome = position::outcome(self, position, &mut series);
        self.latest = series.latest;
        outcome
    }

    /// Who wins, how fast, and up to `most_moves` of the winning moves. All but the outcome get
    /// about a second each, or as long as the outcome took.
    pub fn solve(&mut self, position: &Position, most_moves: usize) -> Solution {
        position::solve(self, position, Wanted { moves: Some(most_moves), ..Wanted::USUAL })
    }

    /// The move of a perfect player; `None` if the game is over. It keeps a win or a draw and, where
    /// lengths are known, wins fastest or loses slowest. Where the outcome is unknown, it is a move
    /// that is not proved to lose.
    ///
    /// # Errors
    /// A limit was reached before such a move was found.
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>, Limit> {
        best::best_move(self, position)
    }

    /// The tree of the game from `start`.
    pub fn tree(&mut self, start: &Position, options: &TreeOptions) -> GameTree {
        tree::counted_tree(self, start, options)
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.planner.rules()
    }

    pub(crate) fn budget(&self) -> &Budget {
        self.planner.budget()
    }

    /// Whether more than plain search is allowed.
    fn may_prove(&self) -> bool {
        self.planner.has_role(method::Role::Discovery)
    }

    /// The limit behind the last unknown answer.
    pub(crate) fn limit(&self) -> Limit {
        self.planner.limit()
    }

    /// Asks side questions that have only `budget` between them.
    fn within<T>(&mut self, budget: Budget, questions: impl FnOnce(&mut Solver) -> T) -> T {
        let whole = self.planner.replace_budget(budget);
        let answers = questions(self);
        self.planner.replace_budget(whole);
        answers
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("rules", self.rules()).finish_non_exhaustive()
    }
}
