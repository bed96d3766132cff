//! Values that the solver's own methods give, asked for heap by heap.

use crate::rules::HeapRange;
use crate::solve::method::Attempt;
use crate::solve::methods::automata::Numeration;
use crate::solve::patience::{Patience, worth_sparing};
use crate::solve::period::Period;
use crate::solve::plan::Planner;
use crate::solve::queries::table::Starts;
use crate::solve::query::Forms;
use crate::solve::reason::Law;
use crate::solve::saltus::Saltus;
use crate::{Budget, Error, Int, Lease, Limit, Rules, Steps, Work, phrase};

pub(super) struct Tabulated {
    planner: Planner,
    pub values: Vec<u32>,
    /// Set only once `values` cover its span.
    pub period: Option<Period>,
    /// Likewise.
    pub proved_saltus: Option<Saltus>,
    lease: Lease,
}

impl Tabulated {
    /// `None` if no method has values for single heaps.
    pub fn new(rules: &Rules, budget: &Budget) -> Option<Tabulated> {
        let mut planner = Planner::new(rules, None, budget.clone());
        planner.known().0.sum()?;
        let lease = budget.lease();
        Some(Tabulated { planner, values: Vec::new(), period: None, proved_saltus: None, lease })
    }

    pub fn law(&mut self, budget: &Budget) -> Law {
        self.planner.known().0.law(budget).unwrap_or(Law::Computed)
    }

    /// Whether a period or a saltus is proved at once, or the table may yet prove one.
    pub fn may_settle(&mut self, budget: &Budget) -> bool {
        matches!(self.law(budget), Law::Rising(_))
            || self.planner.known().0.sum().is_some_and(|table| table.may_find_period())
            || self.proved_period(Patience::Instant.steps(), budget).is_some()
    }

    /// The period, if the table shows one, or a proof for every size does that takes so many `steps`.
    fn proved_period(&mut self, steps: Steps, budget: &Budget) -> Option<Period> {
        if let Law::Periodic(period) = self.law(budget) {
            return Some(period);
        }
        if self.planner.known().0.sum()?.may_find_period() {
            return None;
        }
        if self.planner.known().0.proofs().next().is_none() {
            let every_heap = Starts::new(vec![HeapRange::open(Int::ZERO)]);
            let forms = Forms {
                numerations: &Numeration::ALL,
                is_rule_for_nimbers: true,
                ..Forms::default()
            };
            self.planner.replace_budget(budget.clone());
            self.planner.prove_rule(&every_heap, forms, steps);
        }
        let mut work = Work::new(&budget.for_steps(steps.max(Patience::Extra.steps())));
        self.planner.known().0.proofs().find_map(|proof| proof.period(&mut work))
    }

    pub fn extend(&mut self, length: usize, budget: &Budget) -> Result<(), Error> {
        let filling = budget.for_steps(Steps::MAX);
        while self.period.is_none() && self.values.len() < length {
            self.fill(length.min(2 * self.values.len() + 64), &filling)?;
            if let Law::Rising(saltus) = self.law(budget) {
                self.fill(saltus.span(), budget)?;
                self.proved_saltus = Some(saltus);
                break;
            }
            if let Some(period) =
                self.proved_period(worth_sparing(filling.steps_used(), budget), budget)
            {
                self.fill(period.span(), budget)?;
                self.period = Some(period);
            }
        }
        Ok(())
    }

    /// The saltus among the first `length` values, if there is memory to look for one.
    pub fn saltus(&self, length: usize) -> Option<Saltus> {
        let mut room = self.planner.budget().lease();
        room.cover_answer(length * Saltus::BYTES_A_VALUE).ok()?;
        Saltus::observed(&self.values[..length])
    }

    /// `None` if play from the heap is not proved to end.
    fn value(&mut self, heap: &Int, budget: &Budget) -> Result<Option<Int>, Limit> {
        let (mut known, ..) = self.planner.known();
        if let Some(values) = known.valuing(heap, budget) {
            return values.value(heap, budget);
        }
        // Every heap is wanted, so nothing can be quicker than the table.
        let Some(table) = known.sum() else { return Ok(None) };
        if table.add(heap, budget)? == Attempt::Solved {
            table.value(heap, budget)
        } else {
            budget.check().map(|()| None)
        }
    }

    fn fill(&mut self, length: usize, budget: &Budget) -> Result<(), Error> {
        let mut meter = budget.meter();
        for heap in self.values.len()..length {
            let value = self.value(&heap.into(), budget)?;
            let Some(value) = value else {
                budget.check()?;
                let error = Error::new(phrase!("error-grundy-endless", heap = heap));
                return Err(error.hint(phrase!("hint-grundy-table")));
            };
            self.lease.cover(4 * (heap + 1))?;
            self.values.push(value.to_u64().and_then(|v| v.try_into().ok()).ok_or(Limit::Memory)?);
            budget.report(heap as u64 + 1);
            meter.spend(4)?;
        }
        Ok(())
    }
}
