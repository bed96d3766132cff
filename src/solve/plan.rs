//! The planner: the one place that chooses among the methods, and says how much each may spend.
//!
//! A question first asks what is [`Known`]. If that is not enough, the methods [`Race`] for it.
//!
//! All amounts are [`Steps`], so the choices are the same on every machine.

use log::debug;

use super::known::{Finding, Known};
use super::method::{Attempt, Judgement, Method, Role};
use super::methods::dense::{
    Barred, BestOptions, Bits, Dense, Grid, Labels, NimberSets, Repeats, Sweep,
};
use super::methods::intervals::Intervals;
use super::methods::many_heaps::ManyHeaps;
use super::methods::margin_prover::MarginProver;
use super::methods::misere::quotient::Quotient;
use super::methods::misere::{ByQuotient, Tame};
use super::methods::opening::AfterOpening;
use super::methods::prover::{Form, Prover};
use super::methods::search::{BreadthFirst, DepthFirst, LookAhead, Scored, SmallGame, Valued};
use super::methods::sums::{DifferentGames, Sieve, Sum};
use super::methods::theorems::Theorem;
use super::patience::{Backoff, Patience};
use super::queries::table::Starts;
use super::query::{Forms, Query, Roots, Visit, Want, briefly, bulk};
use super::race::{FIRST_ROUND, HOPELESS, Most, PRICE_OVER_SPENT, Race, Record, trace_name};
use super::series::{Series, Tried};
use super::value::{Nimber, Remoteness};
use crate::{Budget, Int, Limit, Outcome, Position, Rules, Steps};

/// Every method that can apply to the rules. Where several know an answer, it is credited to the
/// first, so those that explain most come first.
fn methods(rules: &Rules, given: Option<Quotient>, budget: &Budget) -> Vec<Box<dyn Method>> {
    if rules.is_scored() {
        return methods_for_points(rules, budget);
    }
    let theorem = Theorem::method(rules);
    // Setting up the game after the opening takes longer than a theorem takes to answer.
    let opening = if theorem.is_none() { AfterOpening::method(rules, budget) } else { None };
    let methods = [
        theorem,
        Sum::method(rules, budget),
        Sieve::method(rules),
        DifferentGames::method(rules, budget),
        Tame::method(rules).filter(|_| given.is_none()),
        ByQuotient::method(rules, given, budget),
        opening,
        Prover::for_nimbers(rules, Form::Stretches),
        Prover::for_nimbers(rules, Form::Automaton),
        Prover::for_nimbers(rules, Form::Sandwich),
        Prover::for_outcomes(rules, Form::Stretches),
        Prover::for_outcomes(rules, Form::Automaton),
        Prover::for_outcomes(rules, Form::Sandwich),
        ManyHeaps::method(rules),
        SmallGame::method(rules, budget),
        DepthFirst::<Valued<Remoteness>>::method(rules, budget),
        Dense::<Grid<Remoteness>>::method(rules),
        Dense::<Sweep<Labels<BestOptions>>>::method(rules),
        Dense::<Sweep<Repeats<Remoteness>>>::method(rules),
        Dense::<Sweep<Bits>>::method(rules),
        Dense::<Sweep<Barred>>::method(rules),
        BreadthFirst::method(rules, budget),
        LookAhead::method(rules, budget),
        DepthFirst::<Valued<Nimber>>::method(rules, budget),
        Dense::<Grid<Nimber>>::method(rules),
        Dense::<Sweep<Labels<NimberSets>>>::method(rules),
        Dense::<Sweep<Repeats<Nimber>>>::method(rules),
    ];
    methods.into_iter().flatten().collect()
}

/// The methods that see the points of a move. A game with margins is solved by those alone. In any
/// other, the points so far are one more part of a position.
fn methods_for_points(rules: &Rules, budget: &Budget) -> Vec<Box<dyn Method>> {
    let methods = if rules.meaning().has_margins {
        vec![
            MarginProver::method(rules),
            Intervals::method(rules),
            DepthFirst::<Scored>::method(rules, budget),
        ]
    } else {
        vec![
            Prover::for_outcomes(rules, Form::Stretches),
            Prover::for_outcomes(rules, Form::Automaton),
            DepthFirst::<Valued<Remoteness>>::method(rules, budget),
            BreadthFirst::method(rules, budget),
            LookAhead::method(rules, budget),
        ]
    };
    methods.into_iter().flatten().collect()
}

/// Of the time that is left, solving many positions may take this share. The rest is for reading
/// their answers out.
const SHARE_FOR_MANY: f64 = 0.9;
/// Likewise for the attempt at a rule, which is followed by the search for a formula.
const SHARE_FOR_A_RULE: f64 = 0.75;
/// Likewise for an extra, which is followed by others.
const SHARE_FOR_AN_EXTRA: f64 = 0.5;
/// Positions are solved in tiers of rising [`bulk`]. Each tier has this many more binary digits.
const DIGITS_A_TIER: u32 = 4;

pub(super) struct Planner {
    rules: Rules,
    budget: Budget,
    methods: Vec<Box<dyn Method>>,
    /// The methods that may not be used. They still tell how large a game is.
    barred: Vec<Box<dyn Method>>,
    record: Record,
    /// The last query about one position that ran out of memory. It would do so again.
    too_large: Option<(Position, Want)>,
    extras: Backoff,
    /// What ended the last query that had full patience, unless it was solved. A length is never
    /// what makes an answer unknown, so its queries do not count.
    limit: Option<Limit>,
}

impl Planner {
    /// `given` is a misère quotient of the rules that is already verified.
    pub fn new(rules: &Rules, given: Option<Quotient>, budget: Budget) -> Planner {
        Planner {
            methods: methods(rules, given, &budget),
            rules: rules.clone(),
            budget,
            barred: Vec::new(),
            record: Record::default(),
            too_large: None,
            extras: Backoff::default(),
            limit: None,
        }
    }

    /// Bars every method whose role is not `allowed`.
    pub fn only(mut self, allowed: impl Fn(Role) -> bool) -> Planner {
        self.barred.extend(self.methods.extract_if(.., |method| !allowed(method.role())));
        self.record = Record::default();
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
        self.extras = Backoff::default();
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
        let index =
            finding.length_by.filter(|_| self.methods[first].deserves_a_search()).unwrap_or(first);
        Some((self.methods[index].as_mut(), &self.rules, &self.budget))
    }

    /// Who wins from `position`, one of the series.
    #[inline(always)]
    pub fn outcome(&mut self, position: &Position, series: &mut Series) -> Outcome {
        match self.judge_by_latest(position, series) {
            Some(judgement) => judgement.value.outcome,
            None => self.insist(position, Want::Outcome, series).value.outcome,
        }
    }

    /// Who wins from a position beside those of the series, such as an option of one.
    #[cfg(feature = "cli")]
    #[inline(always)]
    pub fn outcome_beside(&mut self, position: &Position, series: &Series) -> Outcome {
        match self.judge_by_latest(position, series) {
            Some(judgement) => judgement.value.outcome,
            None => self.outcome(position, &mut Series::new(Roots::One(position))),
        }
    }

    /// The role of the method that gave the series' last outcome.
    #[cfg(feature = "cli")]
    pub fn latest_role(&self, series: &Series) -> Option<Role> {
        Some(self.methods[series.latest?].role())
    }

    /// The nimber of `position`, one of the series, whatever it takes.
    #[inline(always)]
    pub fn nimber(&mut self, position: &Position, series: &mut Series) -> Option<Int> {
        match self.judge_by_latest(position, series) {
            Some(Judgement { grundy: Some(nimber), .. }) => Some(nimber),
            _ => self.insist(position, Want::Nimber, series).grundy,
        }
    }

    /// For a row of a batch, this is much quicker than putting a [`Finding`] together.
    #[inline(always)]
    fn judge_by_latest(&mut self, position: &Position, series: &Series) -> Option<Judgement> {
        self.methods[series.latest?].judge(position, &self.budget).ok()?
    }

    /// Asks with full patience, and notes which method has answered.
    #[inline(never)]
    fn insist(&mut self, position: &Position, want: Want, series: &mut Series) -> Finding {
        let finding = self.ask(position, want, Patience::Full, series);
        series.latest = finding.outcome_by.or(series.latest);
        finding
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
            let valued = self.ask(position, Want::HeapValues, patience, series);
            let earlier = std::mem::replace(finding, valued);
            finding.add_length(&earlier);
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
        let is_searched = self.methods[first].deserves_a_search();
        let may_be_small =
            |method: &dyn Method| method.fewest_reached(position) <= SmallGame::MOST_REACHED;
        if !is_searched && self.methods.iter().map(Box::as_ref).all(may_be_small) {
            let mut alone = series.extra(Roots::One(position));
            finding.add_length(&self.ask(position, Want::LengthIfSmall, patience, &mut alone));
        }
        // With more time the values might have come, and they get no search. So this one is left
        // out too, or else less time would give more.
        let is_pressed_for_time = series.limit_on(Want::HeapValues) == Some(Limit::Time);
        let is_due = is_searched && !is_pressed_for_time && !position.is_long()
            || patience == Patience::Full;
        if is_due && !finding.value.is_exact() {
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
        if finding.outcome_by.is_some_and(|first| self.methods[first].deserves_a_search()) {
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
            Some(Tried { ended: Ok(Attempt::Solved), .. }) => Roots::One(position),
            Some(earlier) if earlier.patience >= patience => return None,
            _ => series.roots,
        };
        let most = self.most_steps(want, patience, series);
        let share = if patience == Patience::Full { 1.0 } else { SHARE_FOR_AN_EXTRA };
        let allowance = self.budget.part(share).for_steps(Steps::MAX);
        let ended = self.solve_roots(want, roots, most, &allowance);
        if want == Want::Outcome {
            series.outcome_steps = series.outcome_steps.saturating_add(allowance.steps_used());
        }
        let is_solved = ended == Ok(Attempt::Solved);
        match patience {
            Patience::Extra if !is_solved && allowance.steps_used() >= most.trying => {
                self.extras.note_failure();
            }
            Patience::Full if want != Want::Length => self.limit = ended.err(),
            _ => {}
        }
        let finding = self.find(position, want);
        let is_missed = is_solved && !want.is_met(&finding);
        let is_alone = matches!(roots, Roots::One(_));
        if is_alone {
            self.free_memory();
        }
        let ended = if is_missed && is_alone { Ok(Attempt::GaveUp) } else { ended };
        series.tried[want as usize] = Some(Tried { patience, ended });
        if is_missed && !is_alone {
            return self.work_for(position, want, patience, series);
        }
        Some(finding)
    }

    fn most_steps(&self, want: Want, patience: Patience, series: &Series) -> Most {
        let extra = |patience: Patience| {
            self.extras.steps(patience).max(Patience::Instant.steps()).max(series.outcome_steps)
        };
        match patience {
            // Rules for every size answer at once where no search could find the length.
            Patience::Full if want == Want::Length => Most::all(HOPELESS),
            Patience::Full => Most::all(Steps::MAX),
            // A whole second is only given where a price says that it will be enough.
            Patience::Extra => {
                Most { price: extra(Patience::Extra), trying: extra(Patience::Brief) }
            }
            Patience::Instant | Patience::Brief => Most::all(patience.steps()),
        }
    }

    fn free_memory(&mut self) {
        for index in self.record.full.drain(..) {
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
        let mut known = Known::all(&mut self.methods);
        // After a limit here, the roots that were not seen are simply left open.
        _ = walk(&mut |root| {
            let so_far = &mut largest[tier_of(root) as usize];
            let is_larger =
                so_far.as_ref().is_none_or(|old| old.largest_heap() < root.largest_heap());
            if is_larger && !known.meets(root, want, &self.budget) {
                *so_far = Some(root.clone());
            }
            Ok(())
        });
        let mut ended = Ok(Attempt::Solved);
        let mut left = most;
        for largest in largest.iter().flatten() {
            let tier = |visit: Visit| {
                walk(&mut |root| {
                    if tier_of(root) == tier_of(largest) { visit(root) } else { Ok(()) }
                })
            };
            // Each turn walks through the roots, so a few are not picked out of very many each time.
            let few = Roots::Many(&tier).collect_if_few();
            let each_of_few = |visit: Visit| few.iter().flatten().try_for_each(visit);
            let roots = if few.is_some() { Roots::Many(&each_of_few) } else { Roots::Many(&tier) };
            let budget = counter.part(SHARE_FOR_MANY).for_steps(Steps::MAX);
            let tier_ended = self.solve_tier(want, roots, largest, left, &budget);
            if tier_ended == Ok(Attempt::Solved) {
                left = left.after_gain(budget.steps_used());
            } else {
                left = left.after_loss(budget.steps_used());
                ended = ended.and(tier_ended);
            }
            // The later tiers are harder still.
            if ended != Ok(Attempt::Solved) && left.trying == 0 {
                break;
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
        Race::new(&mut self.methods, &mut self.record, query, most, alternative, budget).run()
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
