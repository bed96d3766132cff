//! The planner: the one place that chooses among the methods, and says how much each may spend.
//!
//! A question first asks what is [`Known`]. If that is not enough, the query goes to the methods in
//! *rounds*, each with twice the steps of the last. Methods keep their work between rounds, so the
//! whole costs a small multiple of what the best method alone would, and nobody has to guess which
//! that is. A method that names its price saves most of that multiple: it waits while the others
//! are still cheap beside it, and is then *paid*: it gets enough steps to finish in one turn.
//!
//! An *extra* is a part of an answer that nobody asked for by name, such as the length.
//!
//! All amounts are [`Steps`], so the choices are the same on every machine.

use log::debug;

use super::known::{Finding, Known};
use super::method::{Attempt, Method, MethodName, Quote, Role};
use super::methods::dense::{Bits, Cells, Dense, Grid};
use super::methods::misere::quotient::Quotient;
use super::methods::misere::{ByQuotient, Tame};
use super::methods::opening::AfterOpening;
use super::methods::prover::{Form, Prover};
use super::methods::search::{BreadthFirst, DepthFirst, LookAhead, SmallGame};
use super::methods::sums::{DifferentGames, Sieve, Sum};
use super::methods::theorems::Theorem;
use super::queries::table::Starts;
use super::query::{Forms, Query, Roots, Visit, Want, briefly, bulk};
use super::value::{Nimber, Remoteness};
use crate::{Budget, Int, Limit, Outcome, Position, Rules, Steps};

/// Every method that can apply to the rules. Where several know an answer, it is credited to the
/// first, so those that explain most come first.
fn methods(rules: &Rules, given: Option<Quotient>, budget: &Budget) -> Vec<Box<dyn Method>> {
    let methods = [
        Theorem::method(rules),
        Sum::method(rules, budget),
        Sieve::method(rules, budget),
        DifferentGames::method(rules, budget),
        Tame::method(rules).filter(|_| given.is_none()),
        ByQuotient::method(rules, given, budget),
        AfterOpening::method(rules, budget),
        Prover::for_nimbers(rules, Form::Stretches),
        Prover::for_nimbers(rules, Form::Automaton),
        Prover::for_outcomes(rules, Form::Stretches),
        Prover::for_outcomes(rules, Form::Automaton),
        SmallGame::method(rules, budget),
        DepthFirst::<Remoteness>::method(rules, budget),
        Dense::<Grid<Remoteness>>::method(rules),
        Dense::<Cells<Remoteness>>::method(rules),
        Dense::<Bits>::method(rules),
        BreadthFirst::method(rules, budget),
        LookAhead::method(rules, budget),
        DepthFirst::<Nimber>::method(rules, budget),
        Dense::<Grid<Nimber>>::method(rules),
        Dense::<Cells<Nimber>>::method(rules),
    ];
    methods.into_iter().flatten().collect()
}

/// By method: whether its answers get a search of about a second for their length. A theorem or a
/// sum answers a row in nanoseconds, and such a search would slow a batch a millionfold, so it gets
/// only the lengths of small games. That is also what a new method gets.
fn deserve_a_search(methods: &[Box<dyn Method>]) -> Vec<bool> {
    use MethodName::{Automaton, Opening, Search, Stretches};
    let names = methods.iter().map(|method| method.name().0);
    names.map(|name| matches!(name, Search | Stretches | Automaton | Opening)).collect()
}

/// What each method gets in the first round: a millisecond or two.
const FIRST_ROUND: Steps = 1 << 16;
/// A method's price is paid once it is at most this many times what has been spent in vain.
const PRICE_OVER_SPENT: Steps = 16;
/// Until then its turn is a round divided by this, in case the price is far too high.
const ROUND_OVER_WAITING: Steps = 64;
/// A look ahead needs few steps where it succeeds at all. It gets half a round up to these steps,
/// and then a round divided by the next number.
const USUAL_LOOK_AHEAD: Steps = 1 << 19;
const ROUND_OVER_LOOK_AHEAD: Steps = 8;
/// No turn is shorter than this.
const SHORTEST_TURN: Steps = 1 << 12;
/// Hours of work. A higher price is only paid for an outcome, as there is no answer without one.
const HOPELESS: Steps = 1 << 40;
/// What it takes to visit one start of a table, and to read its answer.
const A_VISIT: Steps = 8;
/// Of the time that is left, solving many positions may take this share. The rest is for reading
/// their answers out.
const SHARE_FOR_MANY: f64 = 0.9;
/// Likewise for the attempt at a rule, which is followed by the search for a formula.
const SHARE_FOR_A_RULE: f64 = 0.75;
/// Likewise for an extra, which is followed by others.
const SHARE_FOR_AN_EXTRA: f64 = 0.5;
/// Positions are solved in tiers of rising [`bulk`]. Each tier has this many more binary digits.
const DIGITS_A_TIER: u32 = 4;

/// How long someone is willing to wait for a part of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Patience {
    /// Not long enough to notice.
    Instant,
    /// About a tenth of a second.
    Brief,
    /// For a part that was not asked for by name: about a second, or as long as the outcome took.
    Extra,
    /// As long as the budget allows. An attempt at a rule may never succeed, so it gives up after
    /// a few seconds, unless the caller chose the time.
    Full,
}

impl Patience {
    /// The steps for work that may be in vain, such as the search for a formula. Even full patience
    /// has an end there.
    pub(super) fn steps(self) -> Steps {
        match self {
            Patience::Instant => 1 << 19,
            Patience::Brief => 1 << 22,
            Patience::Extra => 1 << 25,
            Patience::Full => 1 << 26,
        }
    }

    /// The steps for an attempt at a proof for every size.
    pub(super) fn steps_for_a_proof(self, budget: &Budget) -> Steps {
        if self == Patience::Full && budget.is_time_chosen() { HOPELESS } else { self.steps() }
    }
}

pub(super) fn price_of_visits(count: &Int) -> Steps {
    count.to_u64().unwrap_or(Steps::MAX).saturating_mul(A_VISIT)
}

/// The steps that an attempt to spare work is worth, where that work would take `price`.
pub(super) fn worth_sparing(price: Steps, budget: &Budget) -> Steps {
    let most = Patience::Full.steps_for_a_proof(budget);
    (price / PRICE_OVER_SPENT).clamp(Patience::Instant.steps(), most)
}

/// What one query may spend.
#[derive(Clone, Copy)]
struct Most {
    /// The highest price that is paid.
    price: Steps,
    /// The steps for the methods that have named no price, or are not paid it.
    trying: Steps,
}

impl Most {
    fn all(steps: Steps) -> Most {
        Most { price: steps, trying: steps }
    }

    fn less(self, steps: Steps) -> Most {
        Most { price: self.price.saturating_sub(steps), trying: self.trying.saturating_sub(steps) }
    }
}

/// Questions about some positions that share their work. The first position to need something
/// starts one query for them all, and a query that has failed is not made again.
pub(crate) struct Series<'a> {
    roots: Roots<'a>,
    /// By [`Want`]: how its query ended, if one was made, and with what patience.
    tried: [Option<(Attempt, Patience)>; Want::COUNT],
    /// What the outcomes have taken, which is what an extra may take too.
    outcome_steps: Steps,
    /// The trace has a line for an answer that was known at once. A million rows get just that one.
    is_traced: bool,
}

impl<'a> Series<'a> {
    pub fn new(roots: Roots<'a>) -> Series<'a> {
        Series { roots, tried: [None; Want::COUNT], outcome_steps: 0, is_traced: false }
    }

    /// A series for roots that an extra needs, such as a position's options. Their queries may take
    /// as long as this series' outcomes did.
    pub(super) fn extra<'b>(&self, roots: Roots<'b>) -> Series<'b> {
        Series { outcome_steps: self.outcome_steps, is_traced: true, ..Series::new(roots) }
    }

    /// Counts the visit to so many starts as a part of finding their outcomes.
    pub(super) fn with_visits(self, count: &Int) -> Series<'a> {
        Series { outcome_steps: price_of_visits(count).min(HOPELESS), ..self }
    }

    /// Whether the query for `want` ended as no method could do it, and not at a limit.
    #[inline]
    pub(super) fn has_given_up(&self, want: Want) -> bool {
        matches!(self.tried[want as usize], Some((Attempt::GaveUp, _)))
    }
}

pub(super) struct Planner {
    rules: Rules,
    budget: Budget,
    methods: Vec<Box<dyn Method>>,
    /// By method: whether its answers get a search for their length.
    is_searched: Vec<bool>,
    /// The index of the method that knew the last outcome. In a series, it mostly knows the next too.
    latest: usize,
    /// The methods that may not be used. They still tell how large a game is.
    barred: Vec<Box<dyn Method>>,
    /// The indexes of the methods that have run out of memory, and hold it for the answers in it.
    full: Vec<usize>,
    /// The last query about one position that ran out of memory. It would do so again.
    too_large: Option<(Position, Want)>,
    /// How many extras have used up their steps. Each halves the steps of the next, or else the
    /// many small questions of a lesson about a vast game would take a second each.
    failed_extras: u32,
    /// What ended the last query that had full patience, unless it was solved.
    limit: Option<Limit>,
}

impl Planner {
    /// `given` is a misère quotient of the rules that is already verified.
    pub fn new(rules: &Rules, given: Option<Quotient>, budget: Budget) -> Planner {
        let methods = methods(rules, given, &budget);
        Planner {
            is_searched: deserve_a_search(&methods),
            latest: 0,
            methods,
            rules: rules.clone(),
            budget,
            barred: Vec::new(),
            full: Vec::new(),
            too_large: None,
            failed_extras: 0,
            limit: None,
        }
    }

    /// Bars every method whose role is not `allowed`.
    pub fn only(mut self, allowed: impl Fn(Role) -> bool) -> Planner {
        self.barred.extend(self.methods.extract_if(.., |method| !allowed(method.role())));
        self.is_searched = deserve_a_search(&self.methods);
        self.full.clear();
        self
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Gives later questions another budget, and forgets all that has failed. Returns the old one.
    pub fn replace_budget(&mut self, budget: Budget) -> Budget {
        self.too_large = None;
        self.failed_extras = 0;
        self.limit = None;
        std::mem::replace(&mut self.budget, budget)
    }

    /// The limit behind the last unknown answer.
    pub fn limit(&self) -> Limit {
        self.limit.or(self.budget.check().err()).unwrap_or(Limit::Memory)
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.methods.iter().any(|method| method.role() == role)
    }

    /// The role of the method that knows the finding's length.
    pub fn length_role(&self, finding: &Finding) -> Option<Role> {
        Some(self.methods[finding.length_by?].role())
    }

    /// What the methods know, with the rules and the budget to ask them by.
    #[inline]
    pub fn known(&mut self) -> (Known<'_>, &Rules, &Budget) {
        (Known::all(&mut self.methods), &self.rules, &self.budget)
    }

    #[inline(always)]
    pub fn find(&mut self, position: &Position, want: Want) -> Finding {
        Known::all(&mut self.methods).find(position, want, &self.budget)
    }

    /// A number of positions that can surely be reached.
    pub fn fewest_reached(&self, position: &Position) -> f64 {
        let methods = self.methods.iter().chain(&self.barred);
        methods.map(|method| method.fewest_reached(position)).fold(0.0, f64::max)
    }

    /// The method that an answer is credited to, with the rules and the budget to ask it by.
    #[inline]
    pub fn credited(&mut self, finding: &Finding) -> Option<(&mut dyn Method, &Rules, &Budget)> {
        let first = finding.outcome_by?;
        let index = finding.length_by.filter(|_| self.is_searched[first]).unwrap_or(first);
        Some((self.methods[index].as_mut(), &self.rules, &self.budget))
    }

    /// Who wins from `position`, one of the series. A batch asks this for each row, so it does not
    /// put a [`Finding`] together.
    #[inline(always)]
    pub fn outcome(&mut self, position: &Position, series: &mut Series) -> Outcome {
        if series.is_traced
            && let Some(method) = self.methods.get_mut(self.latest)
            && let Ok(Some(judgement)) = method.judge(position, &self.budget)
        {
            return judgement.value.outcome;
        }
        self.ask_outcome(position, series)
    }

    #[inline(never)]
    fn ask_outcome(&mut self, position: &Position, series: &mut Series) -> Outcome {
        let finding = self.ask(position, Want::Outcome, Patience::Full, series);
        self.latest = finding.outcome_by.unwrap_or(self.latest);
        finding.value.outcome
    }

    /// What is known of `position`, one of the series, after the work that `want` needs.
    #[inline(always)]
    pub fn ask(
        &mut self,
        position: &Position,
        want: Want,
        patience: Patience,
        series: &mut Series,
    ) -> Finding {
        let finding = self.find(position, want);
        if !want.is_met(&finding) {
            return self.work_for(position, want, patience, series).unwrap_or(finding);
        }
        if !series.is_traced {
            series.is_traced = true;
            if log::log_enabled!(log::Level::Debug) {
                self.trace_known(position, want, &finding);
            }
        }
        finding
    }

    /// Adds the values of the heaps to a finding, if the game is a sum and they come quickly.
    #[inline]
    pub fn add_values(&mut self, position: &Position, finding: &mut Finding, series: &mut Series) {
        if !finding.is_by_values && !series.has_given_up(Want::HeapValues) {
            // In misère play no value is shown. They only make for a better explanation.
            let patience =
                if self.rules.meaning().misere { Patience::Brief } else { Patience::Extra };
            *finding = self.ask(position, Want::HeapValues, patience, series);
        }
    }

    /// Adds the length to a finding that has the outcome.
    #[inline]
    pub fn add_length(
        &mut self,
        position: &Position,
        finding: &mut Finding,
        patience: Patience,
        series: &mut Series,
    ) {
        let Some(first) = finding.outcome_by.filter(|_| !finding.value.is_exact()) else { return };
        let is_searched = self.is_searched[first];
        let may_be_small =
            |method: &dyn Method| method.fewest_reached(position) <= SmallGame::MOST_REACHED;
        if !is_searched && self.methods.iter().map(Box::as_ref).all(may_be_small) {
            let mut alone = series.extra(Roots::One(position));
            finding.add_length(&self.ask(position, Want::LengthIfSmall, patience, &mut alone));
        }
        if !finding.value.is_exact() && (is_searched || patience == Patience::Full) {
            finding.add_length(&self.ask(position, Want::Length, patience, series));
        }
    }

    /// Adds the length only if the search that finds it would be credited with the answer. A lesson
    /// then argues by the method that `solve` names.
    pub fn add_length_if_credited(
        &mut self,
        position: &Position,
        finding: &mut Finding,
        series: &mut Series,
    ) {
        if finding.outcome_by.is_some_and(|first| self.is_searched[first]) {
            self.add_length(position, finding, Patience::Extra, series);
        }
    }

    /// The finding after any work that the series has not yet tried. `None` if it has tried all.
    #[cold]
    fn work_for(
        &mut self,
        position: &Position,
        want: Want,
        patience: Patience,
        series: &mut Series,
    ) -> Option<Finding> {
        if series.tried.iter().all(Option::is_none) && series.outcome_steps == 0 {
            self.free_memory();
        }
        let roots = match series.tried[want as usize] {
            // A prover sees only to a region's two corners, so it may report a region as solved and
            // still not know this start.
            Some((Attempt::Solved, _)) => Roots::One(position),
            Some((_, earlier)) if earlier >= patience => return None,
            _ => series.roots,
        };
        let most = self.most_steps(want, patience, series);
        let share = if patience == Patience::Full { 1.0 } else { SHARE_FOR_AN_EXTRA };
        let allowance = self.budget.part(share).for_steps(Steps::MAX);
        let ended = self.solve_roots(want, roots, most, &allowance);
        if want == Want::Outcome {
            series.outcome_steps = series.outcome_steps.saturating_add(allowance.steps_used());
        }
        match patience {
            Patience::Extra
                if ended != Ok(Attempt::Solved) && allowance.steps_used() >= most.trying =>
            {
                self.failed_extras += 1
            }
            // Every price was hopeless, and a search that long would run out of memory.
            Patience::Full if ended == Ok(Attempt::NeedsMore) => self.limit = Some(Limit::Memory),
            Patience::Full => self.limit = ended.err(),
            _ => {}
        }
        let finding = self.find(position, want);
        let mut ended = ended.unwrap_or(Attempt::NeedsMore);
        let is_missed = ended == Attempt::Solved && !want.is_met(&finding);
        if let Roots::One(_) = roots {
            self.free_memory();
            if is_missed {
                ended = Attempt::GaveUp;
            }
        }
        series.tried[want as usize] = Some((ended, patience));
        if is_missed && ended == Attempt::Solved {
            return self.work_for(position, want, patience, series);
        }
        Some(finding)
    }

    fn most_steps(&self, want: Want, patience: Patience, series: &Series) -> Most {
        let extra = |patience: Patience| {
            let steps = patience.steps().unbounded_shr(self.failed_extras);
            steps.max(Patience::Instant.steps()).max(series.outcome_steps)
        };
        match patience {
            Patience::Full if want == Want::Outcome => Most::all(Steps::MAX),
            Patience::Full => Most::all(HOPELESS),
            // A whole second is only given where a price says that it will be enough.
            Patience::Extra => {
                Most { price: extra(Patience::Extra), trying: extra(Patience::Brief) }
            }
            Patience::Instant | Patience::Brief => Most::all(patience.steps()),
        }
    }

    fn free_memory(&mut self) {
        for index in self.full.drain(..) {
            self.methods[index].forget(&self.budget);
        }
    }

    /// Solves the roots with `most` steps in all, which `counter` counts. Many positions go tier by
    /// tier, so that a hard one does not keep easy ones from their answers.
    fn solve_roots(
        &mut self,
        want: Want,
        roots: Roots,
        most: Most,
        counter: &Budget,
    ) -> Result<Attempt, Limit> {
        let walk = match roots {
            Roots::One(position) => {
                if self.too_large.as_ref().is_some_and(|(at, of)| (at, *of) == (position, want)) {
                    return Err(Limit::Memory);
                }
                let ended = self.solve_tier(want, roots, position, most, counter);
                if ended == Err(Limit::Memory) {
                    self.too_large = Some((position.clone(), want));
                }
                return ended;
            }
            Roots::Region(starts, _) => {
                let budget = counter.part(SHARE_FOR_MANY);
                return self.solve_tier(want, roots, &starts.highest(), most, &budget);
            }
            Roots::Many(walk) => walk,
        };
        let tier_of = |root: &Position| bulk(&root.heaps).max(1).ilog2() / DIGITS_A_TIER;
        let mut largest = [const { None::<Position> }; (u64::BITS / DIGITS_A_TIER) as usize];
        // After a limit here, the roots that were not seen are simply left open.
        _ = walk(&mut |root| {
            let so_far = &mut largest[tier_of(root) as usize];
            let is_larger =
                so_far.as_ref().is_none_or(|old| old.largest_heap() < root.largest_heap());
            if is_larger && !want.is_met(&self.find(root, want)) {
                *so_far = Some(root.clone());
            }
            Ok(())
        });
        let mut ended = Ok(Attempt::Solved);
        for largest in largest.iter().flatten() {
            let tier = |visit: Visit| {
                walk(&mut |root| {
                    if tier_of(root) == tier_of(largest) { visit(root) } else { Ok(()) }
                })
            };
            let left = most.less(counter.steps_used());
            let budget = counter.part(SHARE_FOR_MANY);
            let tier_ended = self.solve_tier(want, Roots::Many(&tier), largest, left, &budget);
            if ended.is_ok() && tier_ended != Ok(Attempt::Solved) {
                ended = tier_ended;
            }
        }
        ended
    }

    fn solve_tier(
        &mut self,
        want: Want,
        roots: Roots,
        largest: &Position,
        most: Most,
        budget: &Budget,
    ) -> Result<Attempt, Limit> {
        let query = self.query(want, roots, largest);
        if budget.check() != Err(Limit::Time) {
            return self.rounds(&query, most, None, budget);
        }
        // What is easy is still answered after the time is up.
        match self.rounds(&query, Most::all(FIRST_ROUND), None, &self.budget.with_grace()) {
            Ok(Attempt::Solved) => Ok(Attempt::Solved),
            _ => Err(Limit::Time),
        }
    }

    fn query<'a>(&self, want: Want, roots: Roots<'a>, largest: &'a Position) -> Query<'a> {
        let fewest_reached = self.fewest_reached(largest);
        Query { want, forms: Forms::default(), roots, largest, fewest_reached }
    }

    /// For a method that has a planner of its own: the finding after as much work as `budget` allows.
    pub fn ask_within(
        &mut self,
        position: &Position,
        want: Want,
        budget: &Budget,
    ) -> Result<Finding, Limit> {
        let finding = Known::all(&mut self.methods).find(position, want, budget);
        if want.is_met(&finding) {
            return Ok(finding);
        }
        let query = self.query(want, Roots::One(position), position);
        let ended = self.rounds(&query, Most::all(Steps::MAX), None, budget);
        self.free_memory();
        ended?;
        Ok(Known::all(&mut self.methods).find(position, want, budget))
    }

    /// Looks for a rule for all the starts, in one of the `forms` and with so many `steps`. Returns
    /// whether a method now has one.
    pub fn prove_rule(&mut self, starts: &Starts, forms: Forms, steps: Steps) -> bool {
        let budget = self.budget.part(SHARE_FOR_A_RULE);
        self.solve_all(starts, forms, Most::all(steps), None, &budget)
    }

    /// Looks for the outcomes of all the starts in one of the `forms`, as far as that is cheaper than
    /// the `visits` to each start. Returns whether a method now has them.
    pub fn spare_visits(&mut self, starts: &Starts, forms: Forms, visits: Steps) -> bool {
        let trying = (visits / PRICE_OVER_SPENT).max(Patience::Instant.steps());
        let budget = self.budget.part(SHARE_FOR_MANY);
        self.solve_all(starts, forms, Most { price: visits, trying }, Some(visits), &budget)
    }

    fn solve_all(
        &mut self,
        starts: &Starts,
        forms: Forms,
        most: Most,
        alternative: Option<Steps>,
        budget: &Budget,
    ) -> bool {
        let highest = starts.highest();
        let corners = |visit: Visit| visit(&starts.lowest()).and_then(|()| visit(&highest));
        let roots = Roots::Region(starts, &corners);
        let query = Query { forms, ..self.query(Want::AllStarts, roots, &highest) };
        self.rounds(&query, most, alternative, budget) == Ok(Attempt::Solved)
    }

    /// Offers the query to the methods until one solves it, or about `most` steps are spent.
    /// `alternative` is a price at which the caller can do without.
    fn rounds(
        &mut self,
        query: &Query,
        most: Most,
        alternative: Option<Steps>,
        budget: &Budget,
    ) -> Result<Attempt, Limit> {
        let roles = self.methods.iter().map(|method| method.role()).enumerate();
        let mut entrants: Vec<_> =
            roles.map(|(index, role)| Entrant { index, role, quote: None }).collect();
        entrants.sort_by_key(|entrant| entrant.role);
        let race = Race {
            methods: &mut self.methods,
            full: &mut self.full,
            query,
            entrants,
            budget: budget.for_steps(Steps::MAX),
            most,
            alternative,
            paid: 0,
            limit: None,
        };
        race.run()
    }

    #[cold]
    fn trace_known(&mut self, position: &Position, want: Want, finding: &Finding) {
        if let Some((method, ..)) = self.credited(finding) {
            debug!(
                "{}: {want} of {}, given no steps: known",
                trace_name(method),
                briefly(position)
            );
        }
    }
}

/// A method that is still in the race for a query.
#[derive(Clone, Copy)]
struct Entrant {
    index: usize,
    role: Role,
    /// `None` until it has given one. A price that has been paid becomes [`Quote::Unknown`].
    quote: Option<Quote>,
}

impl Entrant {
    fn price(&self) -> Option<Steps> {
        match self.quote? {
            Quote::About(price) | Quote::AtOnce(price) => Some(price),
            Quote::NotApplicable | Quote::Unknown => None,
        }
    }
}

/// The rounds of one query.
struct Race<'a> {
    methods: &'a mut [Box<dyn Method>],
    full: &'a mut Vec<usize>,
    query: &'a Query<'a>,
    /// In the order of their roles.
    entrants: Vec<Entrant>,
    /// It counts the steps of all the methods.
    budget: Budget,
    most: Most,
    alternative: Option<Steps>,
    /// The steps of the turns that were paid, and still failed.
    paid: Steps,
    /// The first limit that a method met by itself.
    limit: Option<Limit>,
}

/// Ends the race, with what [`Planner::rounds`] returns.
type Finish = std::ops::ControlFlow<Result<Attempt, Limit>>;

impl Race<'_> {
    fn run(mut self) -> Result<Attempt, Limit> {
        let mut round = FIRST_ROUND;
        loop {
            if let Finish::Break(ended) = self.round(round) {
                return ended;
            }
            round = round.saturating_mul(2);
        }
    }

    fn round(&mut self, round: Steps) -> Finish {
        for index in self.indexes() {
            if self.entrant(index).is_some_and(|entrant| entrant.quote.is_none()) {
                self.take_quote(index, round)?;
            }
        }
        self.pay_prices_up_to(round)?;
        for index in self.indexes() {
            let Some(entrant) = self.entrant(index) else { continue };
            let is_alone = self.running().count() == 1 && self.alternative.is_none();
            let steps = match entrant.quote {
                Some(Quote::Unknown) if is_alone => Steps::MAX,
                Some(Quote::Unknown) if entrant.role == Role::LookAhead => {
                    (round / 2).min(USUAL_LOOK_AHEAD).max(round / ROUND_OVER_LOOK_AHEAD)
                }
                // These share one round, so that a further prover does not slow the searches.
                Some(Quote::Unknown) if entrant.role == Role::Discovery => {
                    let provers = self.running().filter(|other| other.role == Role::Discovery);
                    (round / provers.count() as Steps).max(FIRST_ROUND)
                }
                Some(Quote::Unknown) => round,
                // A look ahead may find a win among the first few of very many moves.
                Some(Quote::About(price))
                    if price > self.most.price && entrant.role != Role::LookAhead =>
                {
                    continue;
                }
                Some(Quote::About(_)) => round.min(self.budget.steps_used()) / ROUND_OVER_WAITING,
                _ => continue,
            };
            self.take_turn(index, steps.min(self.steps_left()).max(SHORTEST_TURN))?;
            // A price that was too low must not make the next one due before the provers have had turns.
            let spent = self.budget.steps_used().saturating_sub(self.paid);
            self.pay_prices_up_to(spent.saturating_mul(PRICE_OVER_SPENT))?;
        }
        // With nothing else left to try, there is no reason to wait.
        let left = self.steps_left().min(self.budget.steps_left());
        let is_spent = left <= round / ROUND_OVER_WAITING || round == Steps::MAX;
        while is_spent || self.running().all(|entrant| entrant.price().is_some()) {
            self.pay_lowest_price()?;
        }
        Finish::Continue(())
    }

    /// What is left for trying.
    fn steps_left(&self) -> Steps {
        self.most.trying.saturating_sub(self.budget.steps_used())
    }

    fn indexes(&self) -> Vec<usize> {
        self.entrants.iter().map(|entrant| entrant.index).collect()
    }

    /// The entrants that may run now. A search waits while a theorem applies, and a fallback waits
    /// while either does.
    fn running(&self) -> impl Iterator<Item = &Entrant> {
        let best = self.entrants.first().map(|entrant| entrant.role);
        let may_run =
            move |entrant: &&Entrant| Some(entrant.role) == best || entrant.role > Role::Fallback;
        self.entrants.iter().filter(may_run)
    }

    fn entrant(&self, index: usize) -> Option<Entrant> {
        self.running().find(|entrant| entrant.index == index).copied()
    }

    fn set_quote(&mut self, index: usize, quote: Quote) {
        if quote == Quote::NotApplicable {
            self.entrants.retain(|entrant| entrant.index != index);
        } else if let Some(entrant) =
            self.entrants.iter_mut().find(|entrant| entrant.index == index)
        {
            entrant.quote = Some(quote);
        }
    }

    fn lowest_price(&self) -> Option<(Steps, Entrant)> {
        let priced = self.running().filter_map(|entrant| Some((entrant.price()?, *entrant)));
        priced.min_by_key(|(price, _)| *price)
    }

    fn pay_prices_up_to(&mut self, highest: Steps) -> Finish {
        let is_due = |price: Steps| price <= highest;
        while self
            .lowest_price()
            .is_some_and(|(price, _)| is_due(price) && price <= self.most.price)
        {
            self.pay_lowest_price()?;
        }
        // A method that has not named its price yet may be far cheaper than the alternative.
        let all_quoted = self.running().all(|entrant| entrant.quote.is_some());
        if all_quoted && self.alternative.is_some_and(is_due) {
            return Finish::Break(Ok(Attempt::NeedsMore));
        }
        Finish::Continue(())
    }

    /// Lets the cheapest method run to its end, or ends the race if none is worth its price.
    fn pay_lowest_price(&mut self) -> Finish {
        let lowest = self.lowest_price().filter(|(price, _)| *price <= self.most.price);
        let Some((price, entrant)) = lowest else {
            if self.most.trying >= HOPELESS {
                let count = self.entrants.len();
                self.doubt_prices()?;
                // Those that waited for a method that has given up are still to be asked.
                if self.entrants.len() < count {
                    return Finish::Continue(());
                }
            }
            let ended = if self.entrants.is_empty() { Attempt::GaveUp } else { Attempt::NeedsMore };
            return Finish::Break(self.limit.map_or(Ok(ended), Err));
        };
        let before = self.budget.steps_used();
        if entrant.quote == Some(Quote::AtOnce(price)) {
            // All is lost unless it ends, so a price that was somewhat too low is forgiven.
            self.take_turn(entrant.index, self.most.price.saturating_mul(2))?;
            self.set_quote(entrant.index, Quote::NotApplicable);
        } else {
            let steps = price.saturating_mul(2).min(self.most.price).max(FIRST_ROUND);
            self.set_quote(entrant.index, Quote::Unknown);
            self.take_turn(entrant.index, steps)?;
        }
        self.paid += self.budget.steps_used() - before;
        Finish::Continue(())
    }

    /// A price is only a guess, so what was asked for by name is not left out without a brief try.
    fn doubt_prices(&mut self) -> Finish {
        for index in self.indexes() {
            if let Some(Entrant { quote: Some(Quote::About(_)), .. }) = self.entrant(index) {
                self.take_turn(index, Patience::Brief.steps())?;
            }
        }
        Finish::Continue(())
    }

    fn take_quote(&mut self, index: usize, steps: Steps) -> Finish {
        let budget = self.budget.for_steps(steps);
        let (method, mut known) = Known::beside(self.methods, index);
        match method.quote(self.query, &mut known, &budget) {
            Ok(quote) => {
                if let Quote::About(price) | Quote::AtOnce(price) = quote {
                    debug!(
                        "{}: {}, asked its price: {price} steps",
                        trace_name(method),
                        self.query
                    );
                }
                self.set_quote(index, quote);
                Finish::Continue(())
            }
            Err(limit) => self.settle(index, steps, &budget, Err(limit)),
        }
    }

    fn take_turn(&mut self, index: usize, steps: Steps) -> Finish {
        let budget = self.budget.for_steps(steps);
        let (method, mut known) = Known::beside(self.methods, index);
        let ended = method.attempt(self.query, &mut known, &budget);
        self.settle(index, steps, &budget, ended)
    }

    /// Acts on the end of a turn, which had `steps` in the budget `turn`.
    fn settle(
        &mut self,
        index: usize,
        steps: Steps,
        turn: &Budget,
        ended: Result<Attempt, Limit>,
    ) -> Finish {
        let outer = self.budget.check();
        let ended = match ended {
            Err(Limit::Time) if outer.is_ok() => Ok(Attempt::NeedsMore),
            other => other,
        };
        debug!(
            "{}: {}, given {}: {} after {} steps",
            trace_name(self.methods[index].as_ref()),
            self.query,
            if steps >= HOPELESS { "no limit".to_owned() } else { format!("{steps} steps") },
            ended.map_or_else(|limit| limit.to_string(), |attempt| attempt.to_string()),
            turn.steps_used(),
        );
        match ended {
            Ok(Attempt::Solved) => return Finish::Break(ended),
            Ok(Attempt::NeedsMore) => {}
            Ok(Attempt::GaveUp) => self.set_quote(index, Quote::NotApplicable),
            Err(limit) => {
                self.limit.get_or_insert(limit);
                if limit == Limit::Memory {
                    self.full.push(index);
                }
                // The searches that wait for this method need more than it does, so they go too.
                let role = self.methods[index].role();
                self.entrants.retain(|entrant| {
                    let waits = role < entrant.role && entrant.role <= Role::Fallback;
                    entrant.index != index && !waits
                });
            }
        }
        match outer {
            Ok(()) => Finish::Continue(()),
            Err(limit) => Finish::Break(Err(limit)),
        }
    }
}

fn trace_name(method: &dyn Method) -> &'static str {
    method.trace_name().unwrap_or_else(|| method.name().0.word())
}
