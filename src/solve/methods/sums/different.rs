//! A sum of different games, as in `heap 1: nim; heap 2: kayles` or `take index`. Each heap is
//! valued by a planner for its own game.

use rustc_hash::FxHashMap;

use super::{Tally, balance, balance_formula, name};
use crate::rules::{Halt, Kind, Listing, Step};
use crate::solve::finder::{Found, Sink};
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Method, MethodName, Quote};
use crate::solve::plan::Planner;
use crate::solve::queries::table::Starts;
use crate::solve::query::{Query, Want};
use crate::solve::reason::{Law, MOST_LISTED, Reason};
use crate::solve::rule::Rule;
use crate::{Budget, Int, Lease, Limit, Phrase, Position, Rules};

/// The most planners that are kept.
const MOST_KEPT: usize = 1 << 12;
/// About what a planner takes beside its own tables.
const BYTES_A_PLANNER: usize = 24 << 10;
/// About what a value that has been worked out takes.
const BYTES_A_VALUE: usize = 128;

/// Which of the games a heap plays: the index that it had at the start, or `None` for the one game
/// of all the heaps that the rules do not single out.
type GameId = Option<usize>;

pub(in crate::solve) struct DifferentGames {
    rules: Rules,
    planners: FxHashMap<GameId, Planner>,
    /// The values that took work, as their planner may be gone when they are needed.
    worked_out: FxHashMap<(GameId, Int), Int>,
    lease: Lease,
    /// How many of the present query's roots have their values.
    done: usize,
}

impl DifferentGames {
    pub fn method(rules: &Rules, budget: &Budget) -> Option<Box<dyn Method>> {
        if rules.meaning().kind != Kind::SumOfDifferentGames {
            return None;
        }
        Some(Box::new(DifferentGames {
            rules: rules.clone(),
            planners: FxHashMap::default(),
            worked_out: FxHashMap::default(),
            lease: budget.lease(),
            done: 0,
        }))
    }

    fn game_of(&self, origin: usize) -> GameId {
        let syntax = self.rules.syntax();
        let is_named = syntax.moves.iter().any(|rule| rule.scope.numbered_heap() == Some(origin));
        (is_named || syntax.uses_index()).then_some(origin)
    }

    /// The planner for the heap that began at `origin`. `None` if its values say nothing: in misère
    /// play only those of fixed take sets do.
    fn planner(&mut self, origin: usize, budget: &Budget) -> Result<Option<&mut Planner>, Limit> {
        let game = self.game_of(origin);
        if !self.planners.contains_key(&game) {
            budget.check()?;
            if self.planners.len() == MOST_KEPT {
                self.planners.clear();
            }
            let kept = self.worked_out.len() * BYTES_A_VALUE;
            self.lease.cover((self.planners.len() + 1) * BYTES_A_PLANNER + kept)?;
        }
        let planner = self.planners.entry(game).or_insert_with(|| {
            let planner = Planner::new(&self.rules.of_heap(origin), None, budget.clone());
            planner.only(|role| !role.is_search())
        });
        let is_take_set = matches!(planner.rules().meaning().kind, Kind::Subtraction(_));
        Ok((is_take_set || !self.rules.meaning().misere).then_some(planner))
    }

    fn known_value(
        &mut self,
        origin: usize,
        heap: &Int,
        budget: &Budget,
    ) -> Result<Option<Int>, Limit> {
        if let Some(value) = self.worked_out.get(&(self.game_of(origin), heap.clone())) {
            return Ok(Some(value.clone()));
        }
        let Some(planner) = self.planner(origin, budget)? else { return Ok(None) };
        match planner.known().0.valuing(heap, budget) {
            Some(values) => values.value(heap, budget),
            None => Ok(None),
        }
    }

    /// The planner, once it has the heap's value. It halts with `Enough` if there is none.
    fn valued(
        &mut self,
        origin: usize,
        heap: &Int,
        budget: &Budget,
    ) -> Result<(&mut Planner, Int), Halt> {
        let planner = self.planner(origin, budget)?.ok_or(Halt::Enough)?;
        let finding =
            planner.ask_within(&Position::start(vec![heap.clone()]), Want::HeapValues, budget)?;
        let value = finding.grundy.filter(|_| finding.is_by_values).ok_or(Halt::Enough)?;
        Ok((planner, value))
    }

    fn work_out(&mut self, position: &Position, budget: &Budget) -> Result<(), Halt> {
        for (index, heap) in position.heaps.iter().enumerate() {
            let origin = position.context.tags.origin(index);
            if self.known_value(origin, heap, budget)?.is_none() {
                let (_, value) = self.valued(origin, heap, budget)?;
                self.worked_out.insert((self.game_of(origin), heap.clone()), value);
            }
        }
        Ok(())
    }

    /// `None` if some heap's value is not known.
    fn values(&mut self, position: &Position, budget: &Budget) -> Result<Option<Vec<Int>>, Limit> {
        let value =
            |(index, heap)| self.known_value(position.context.tags.origin(index), heap, budget);
        position.heaps.iter().enumerate().map(value).collect()
    }
}

fn tally(values: &[Int]) -> Tally {
    let mut tally = Tally::default();
    for value in values {
        tally.add(value);
    }
    tally
}

impl Method for DifferentGames {
    fn name(&self) -> (MethodName, Phrase) {
        name(self.rules.meaning().misere)
    }

    fn judge(&mut self, position: &Position, budget: &Budget) -> Judged {
        let misere = self.rules.meaning().misere;
        Ok(self.values(position, budget)?.map(|values| tally(&values).judgement(misere)))
    }

    fn quote(&mut self, query: &Query, _: &mut Known, _: &Budget) -> Result<Quote, Limit> {
        self.done = 0;
        let applies = matches!(query.want, Want::Outcome | Want::HeapValues | Want::Nimber);
        Ok(if applies { Quote::Unknown } else { Quote::NotApplicable })
    }

    fn attempt(
        &mut self,
        query: &Query,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Attempt, Limit> {
        // A table that has the largest heaps most often has the others too.
        let mut walked = self.work_out(query.largest, budget);
        if walked.is_ok() && query.roots.region().is_none() {
            let mut done = self.done;
            walked = known
                .each_open(query, &mut done, budget, &mut |root, _| self.work_out(root, budget));
            self.done = done;
        }
        Attempt::of_walk(walked)
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let budget = found.budget;
        let misere = self.rules.meaning().misere;
        let values = self.values(position, budget)?.unwrap_or_default();
        let whole = tally(&values);
        let trace = self.rules.visible().trace(0);
        for (index, (heap, value)) in position.heaps.iter().zip(&values).enumerate() {
            let (planner, _) = self.valued(position.context.tags.origin(index), heap, budget)?;
            let (mut known, rules, _) = planner.known();
            let own = known.valuing(heap, budget).ok_or(Halt::Enough)?;
            let lone = Position::start(vec![heap.clone()]);
            let mut put = |step: Step<Int>| {
                (found.take)(Found::Move(Step { picked: &[index], trace, ..step }))
            };
            // Only the heap's own rules can name a move on it alone.
            let take = &mut |option: Found| match option {
                Found::Move(step) => put(step),
                Found::Effect(effect) => {
                    rules.each_move_with(&lone, effect, budget, |named| put(named.step()))
                }
            };
            let mut sink = Sink { listing: Listing::Whole, budget, take };
            own.options(heap, &whole.target(value, misere), &mut sink.on(0))?;
        }
        Ok(())
    }

    fn rule(&mut self, starts: &Starts, budget: &Budget) -> Option<Rule> {
        let misere = self.rules.meaning().misere;
        let law = |index| {
            self.planner(starts.context.tags.origin(index), budget).ok()??.known().0.law(budget)
        };
        let laws = (0..starts.ranges.len()).map(law).collect::<Option<Vec<Law>>>()?;
        // A heap that stays as it is must have a value too.
        self.work_out(&starts.lowest(), budget).ok()?;
        let varying = starts.varying();
        if !varying.iter().all(|&heap| laws[heap] != Law::Computed) {
            return None;
        }
        let period = match varying.as_slice() {
            &[heap] if let Law::Periodic(period) = laws[heap] => Some(period),
            _ => None,
        };
        let formulas = |names: &[String]| -> Option<Vec<String>> {
            laws.iter().zip(names).map(|(law, name)| law.formula(name)).collect()
        };
        // An empty text is no formula.
        let loses = |names: &[String]| {
            formulas(names).map_or(String::new(), |all| balance_formula(&all, misere))
        };
        Some(Rule { period, ..Rule::new(starts, loses) }.saying(balance(misere)))
    }

    fn reason(&mut self, position: &Position, budget: &Budget) -> Result<Reason, Limit> {
        let values = self.values(position, budget)?.unwrap_or_default();
        let game = |index| self.rules.of_heap(position.context.tags.origin(index)).to_string();
        let law = Law::ByHeap((0..values.len().min(MOST_LISTED)).map(game).collect());
        let sum = tally(&values).sum;
        let misere = self.rules.meaning().misere;
        Ok(Reason::Sum { law, statement: Vec::new(), values, sum, misere })
    }
}
