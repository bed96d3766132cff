//! A sum of different games, as in `heap 1: nim; heap 2: kayles` or `take index`. Each heap is
//! valued by a solver for its own game.

use rustc_hash::FxHashMap;

use super::{Tally, balance, balance_formula, method};
use crate::rules::{Halt, Kind, Step};
use crate::solve::answer::Method;
use crate::solve::queries::table::Starts;
use crate::solve::reason::{Law, MOST_LISTED, Reason};
use crate::solve::theory::{Found, Judged, Rule, Sink, Theory};
use crate::{Budget, Int, Lease, Limit, Phrase, Position, Rules, Solver};

/// The most solvers that are kept, and about what each takes beside its own tables.
const MOST_KEPT: usize = 1 << 12;
const BYTES_A_SOLVER: usize = 16 << 10;

pub(in crate::solve) struct Mixed {
    rules: Rules,
    /// By the index at the start of a heap that plays the game.
    solvers: FxHashMap<usize, Solver>,
    lease: Lease,
}

impl Mixed {
    pub fn new(rules: &Rules, budget: &Budget) -> Mixed {
        Mixed { rules: rules.clone(), solvers: FxHashMap::default(), lease: budget.lease() }
    }

    /// The solver for the heap that began at `origin`.
    fn solver(&mut self, origin: usize, budget: &Budget) -> Result<&mut Solver, Limit> {
        let syntax = self.rules.syntax();
        let is_named = syntax.moves.iter().any(|rule| rule.scope.heap == Some(origin));
        // The heaps that the rules do not single out all play one game.
        let key = if is_named || syntax.uses_index() { origin } else { usize::MAX };
        if !self.solvers.contains_key(&key) {
            budget.check()?;
            if self.solvers.len() == MOST_KEPT {
                self.solvers.clear();
            }
            self.lease.cover((self.solvers.len() + 1) * BYTES_A_SOLVER)?;
        }
        let new = || Solver::with_budget(&self.rules.of_heap(origin), budget.clone());
        let solver = self.solvers.entry(key).or_insert_with(new);
        solver.budget = budget.clone();
        Ok(solver)
    }

    /// `None` if some heap has no value. In misère play only fixed take sets obey the rule of values.
    fn values(&mut self, position: &Position, budget: &Budget) -> Result<Option<Vec<Int>>, Limit> {
        let misere = self.rules.meaning().misere;
        let value = |(index, heap)| {
            let solver = self.solver(position.context.tags.origin(index), budget)?;
            let is_tame = matches!(solver.rules.meaning().kind, Kind::Subtraction(_));
            if misere && !is_tame { Ok(None) } else { solver.heap_value(heap) }
        };
        position.heaps.iter().enumerate().map(value).collect()
    }
}

fn tally(values: &[Int]) -> Tally {
    let mut tally = Tally::default();
    values.iter().for_each(|value| tally.add(value));
    tally
}

impl Theory for Mixed {
    fn method(&self) -> (Method, Phrase) {
        method(self.rules.meaning().misere)
    }

    fn judge(&mut self, position: &Position, _: bool, budget: &Budget) -> Judged {
        let misere = self.rules.meaning().misere;
        Ok(self.values(position, budget)?.map(|values| tally(&values).judgement(misere)))
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let budget = found.budget;
        let misere = self.rules.meaning().misere;
        let values = self.values(position, budget)?.unwrap_or_default();
        let whole = tally(&values);
        let trace = self.rules.visible().trace(0);
        for (index, (heap, value)) in position.heaps.iter().zip(&values).enumerate() {
            let solver = self.solver(position.context.tags.origin(index), budget)?;
            solver.heap_moves(heap, &whole.target(value, misere), budget, &mut |step| {
                (found.take)(Found::Move(Step { picked: &[index], trace, ..step }))
            })?;
        }
        Ok(())
    }

    fn rule(&mut self, starts: &Starts, budget: &Budget) -> Option<Rule> {
        let misere = self.rules.meaning().misere;
        self.values(&starts.lowest(), budget).ok()??;
        let law = |index| self.solver(starts.context.tags.origin(index), budget).ok()?.law();
        let laws = (0..starts.ranges.len()).map(law).collect::<Option<Vec<Law>>>()?;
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
