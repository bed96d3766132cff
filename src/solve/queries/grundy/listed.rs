//! Values that the solver's own methods give, asked for heap by heap.

use super::Saltus;
use crate::solve::period::Period;
use crate::solve::reason::Law;
use crate::solve::theory::{Theory, theories};
use crate::{Budget, Error, Lease, Limit, Rules, phrase};

pub(super) struct Listed {
    theory: Box<dyn Theory>,
    pub values: Vec<u32>,
    /// Set only once `values` cover its span.
    pub period: Option<Period>,
    lease: Lease,
    /// The pool of `lease`, for work on the values once they are known.
    budget: Budget,
}

impl Listed {
    pub fn new(rules: &Rules, budget: &Budget) -> Option<Listed> {
        let mut theories = theories(rules, budget).into_iter();
        let theory = theories.find_map(|mut theory| theory.as_sum().is_some().then_some(theory))?;
        Some(Listed {
            theory,
            values: Vec::new(),
            period: None,
            lease: budget.lease(),
            budget: budget.clone(),
        })
    }

    pub fn law(&mut self, budget: &Budget) -> Law {
        self.theory.as_sum().map_or(Law::Computed, |sum| sum.values.law(budget))
    }

    pub fn extend(&mut self, length: usize, budget: &Budget) -> Result<(), Error> {
        while self.period.is_none() && self.values.len() < length {
            self.fill(length.min(2 * self.values.len() + 64), budget)?;
            if let Law::Periodic(period) = self.law(budget) {
                self.fill(period.span(), budget)?;
                self.period = Some(period);
            }
        }
        Ok(())
    }

    /// The saltus among the first `length` values, if there is memory to look for one.
    pub fn saltus(&self, length: usize) -> Option<Saltus> {
        let mut room = self.budget.lease();
        room.cover_answer(length * Saltus::BYTES_A_VALUE).ok()?;
        Saltus::observed(&self.values[..length])
    }

    fn fill(&mut self, length: usize, budget: &Budget) -> Result<(), Error> {
        let mut meter = budget.meter();
        for heap in self.values.len()..length {
            let sum = self.theory.as_sum();
            let value = sum.map_or(Ok(None), |sum| sum.values.value(&heap.into(), budget))?;
            let Some(value) = value else {
                budget.check()?;
                let error = Error::new(phrase!("error-grundy-endless", heap = heap));
                return Err(error.hint(phrase!("hint-grundy-table")));
            };
            self.lease.cover(4 * (heap + 1))?;
            self.values.push(value.to_u64().and_then(|v| v.try_into().ok()).ok_or(Limit::Memory)?);
            budget.report(heap as u64 + 1);
            // A method that is asked for one heap at a time may never read the clock itself.
            meter.spend(64 + heap / 64)?;
        }
        Ok(())
    }
}
