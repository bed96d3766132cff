//! The starts that a claim is about.

use crate::rules::Expr;
use crate::rules::condition::Condition;
use crate::solve::Patience;
use crate::solve::methods::automata::{Compiler, Dfa, Numeration};
use crate::solve::queries::pattern::{Product, Region};
use crate::solve::queries::table::Starts;
use crate::{Budget, Int, Work};

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub starts: Starts,
    /// Only the starts at which this condition holds exist.
    pub within: Option<Condition>,
}

impl Question {
    /// The condition for a start within the ranges to exist, in terms of the heaps that vary.
    pub(super) fn exists(&self) -> Expr {
        let within = self.within.iter().map(|within| self.starts.spelt(within.expr()));
        Expr::And(within.chain([self.starts.order()]).collect())
    }

    /// An expression in the heaps, with each heap as its local whether it varies or not.
    pub(in crate::solve) fn spelt(&self, expr: &Expr) -> Expr {
        Starts::like(&self.starts.lowest()).spelt(expr)
    }

    /// All that makes some heaps a start, as [`Self::spelt`] gives it.
    pub(in crate::solve) fn tests(&self) -> Vec<Expr> {
        let within = self.within.iter().map(|within| self.spelt(within.expr()));
        self.starts.tests().into_iter().chain(within).collect()
    }

    /// The ranges, and the set of the starts that exist. `None` if automata cannot tell those.
    pub(super) fn as_set(&self, numeration: Numeration, work: &mut Work) -> Option<(Region, Dfa)> {
        let existing = Compiler::new(numeration, work).holds(&self.exists())?;
        Some((self.starts.region(existing.clone()), existing))
    }

    fn numeration(&self) -> Option<Numeration> {
        Numeration::fitting([&self.exists()]).first().copied()
    }

    /// The same starts, in ranges that are no wider than the condition needs. So an open range may close.
    pub(super) fn narrowed(&self, budget: &Budget) -> Question {
        let work = &mut Work::new(&budget.for_steps(Patience::Brief.steps()));
        let starts = self.within.as_ref().and_then(|_| self.hull(work));
        Question {
            starts: starts.unwrap_or_else(|| self.starts.clone()),
            within: self.within.clone(),
        }
    }

    fn hull(&self, work: &mut Work) -> Option<Starts> {
        let (region, existing) = self.as_set(self.numeration()?, work)?;
        let existing = region.confined(&existing, work)?;
        if existing.is_empty() {
            return Some(self.starts.corner(1));
        }
        let mut hull = self.starts.clone();
        for heap in self.starts.varying() {
            hull.ranges[heap] = existing.hull(heap, work)?;
        }
        Some(hull)
    }

    /// How many starts exist. `None` if they have no end, or cannot be counted.
    pub(super) fn count(&self, budget: &Budget) -> Option<Int> {
        if self.starts.is_open() {
            return None;
        }
        if self.within.is_none() {
            return self.starts.count(budget).ok();
        }
        let work = &mut Work::new(&budget.with_grace());
        let (region, existing) = self.as_set(self.numeration()?, work)?;
        let one = Product::one(&Compiler::new(existing.numeration, work));
        region.sum(&existing, &one, work)
    }
}
