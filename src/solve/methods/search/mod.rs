//! Search: the route that works for any rules. It gives outcomes and exact lengths.

pub(in crate::solve) mod descent;
pub(in crate::solve) mod label;
mod layout;
pub(in crate::solve) mod mex;
mod retrograde;
mod short;
pub(in crate::solve) mod space;
pub(in crate::solve) mod store;

use self::descent::{Descent, Stop};
use self::retrograde::Retrograde;
use self::short::{PATIENCE, ShortProofs};
use self::space::{Reach, Space};
use super::dense::{Dense, Hull};
use crate::solve::answer::Value;
use crate::{Budget, Limit, Meter, Position, Rules};

/// How many positions a descent adds for one root before a short proof is looked for instead.
const DESCENT_TRIAL: usize = 1 << 18;
/// A dense table that takes no more seconds than this is made with no look for a short proof. One
/// that takes up to the second number is still made for an extra, such as a length.
const QUICK_TABLE: f64 = 0.2;
const TABLE_FOR_AN_EXTRA: f64 = 2.0;

/// Hands each of some positions to a visitor, afresh at every call. The visitor may call it too.
pub(crate) type Roots<'a> =
    &'a dyn Fn(&mut dyn FnMut(&Position) -> Result<(), Limit>) -> Result<(), Limit>;

/// What a search is for, and so how long it goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    /// The outcome alone.
    Outcome,
    /// The main question is answered, and this one may be left open.
    Aside,
    /// The outcome, and the length unless that takes much longer.
    Full,
    /// The length, whatever it takes.
    Length,
}

impl Effort {
    /// Whether the value is all that is asked for.
    fn is_met(self, value: Value) -> bool {
        value.is_exact() || self == Effort::Outcome && value != Value::UNKNOWN
    }
}

enum Engine {
    Descent(Descent),
    Retrograde(Retrograde),
}

pub(in crate::solve) struct Search {
    rules: Rules,
    engine: Engine,
    pub dense: Dense,
    /// Roots, and their moves, that were settled where a descent would run too deep.
    short_proofs: ShortProofs,
    /// Memory has run out before, so later questions get only a short try.
    exhausted: bool,
    pub limit: Option<Limit>,
}

impl Search {
    pub fn new(rules: &Rules, budget: &Budget) -> Search {
        let engine = if rules.meaning().seems_bounded {
            Engine::Descent(Descent::new(rules, budget))
        } else {
            Engine::Retrograde(Retrograde::new(rules, budget))
        };
        let dense = Dense::new(rules);
        let short_proofs = ShortProofs::new(rules);
        Search { rules: rules.clone(), engine, dense, short_proofs, exhausted: false, limit: None }
    }

    fn space(&mut self) -> &mut Space {
        match &mut self.engine {
            Engine::Descent(descent) => &mut descent.space,
            Engine::Retrograde(retrograde) => &mut retrograde.space,
        }
    }

    /// How many positions have been met.
    pub fn positions(&mut self) -> usize {
        self.space().len() - 1 + self.dense.positions()
    }

    /// Whether the game has been found too large to be searched whole.
    pub fn has_short_proofs(&self) -> bool {
        !self.short_proofs.is_empty()
    }

    /// What is known, with no more searching.
    #[inline]
    pub fn known(&mut self, position: &Position) -> Value {
        let value = self.dense.known(position).unwrap_or_else(|| self.space().value(position));
        if value.is_exact() {
            return value;
        }
        Some(self.short_proofs.known(position))
            .filter(|&short| short != Value::UNKNOWN)
            .unwrap_or(value)
    }

    /// The position's value, searched for unless an earlier search stopped at a limit on it.
    pub fn value(&mut self, position: &Position, effort: Effort, budget: &Budget) -> Value {
        let known = self.known(position);
        if effort.is_met(known) || self.limit.is_some() && self.space().find(position).is_some() {
            return known;
        }
        self.solve(&|visit| visit(position), effort, budget);
        self.known(position)
    }

    /// Solves all the roots in one search, as far as the budget goes.
    pub fn solve(&mut self, roots: Roots, effort: Effort, budget: &Budget) {
        if self.limit == Some(Limit::Memory) {
            let short_proofs =
                std::mem::replace(&mut self.short_proofs, ShortProofs::new(&self.rules));
            *self = Search { exhausted: true, short_proofs, ..Search::new(&self.rules, budget) };
        }
        log::debug!("search for {effort:?}");
        self.limit = match self.descend(roots, effort, budget).err() {
            Some(Stop::Limit(limit @ (Limit::Time | Limit::Memory | Limit::Cancelled))) => {
                Some(limit)
            }
            Some(_) => {
                self.engine = Engine::Retrograde(Retrograde::new(&self.rules, budget));
                None
            }
            None => None,
        };
        if let Engine::Retrograde(retrograde) = &mut self.engine {
            let is_open = |root: &Position| self.dense.known(root).is_none();
            let open: Roots =
                &|visit| roots(&mut |root| if is_open(root) { visit(root) } else { Ok(()) });
            let is_brief = self.exhausted || effort == Effort::Aside;
            let patience = if is_brief { retrograde.side_question() } else { usize::MAX };
            self.limit = retrograde.solve(open, effort, patience, budget).err();
        }
    }

    /// Makes a dense table for all the starts in the hull, if one suits. True if that leaves none
    /// of them to be searched.
    pub fn tabulate(&mut self, hull: &Hull, effort: Effort, budget: &Budget) -> bool {
        let plan = self.dense.plan_all(hull, effort, budget);
        let made =
            plan.map_or(Ok(self.dense.holds(hull, effort)), |plan| self.dense.build(plan, budget));
        self.limit = made.err();
        // A grid's sweep leaves out the opening.
        made.is_err() || made == Ok(true) && !self.rules.visible().opening
    }

    /// The value as far as a short proof shows it. It tries less hard for each of
    /// `failures`.
    pub fn glance(
        &mut self,
        position: &Position,
        effort: Effort,
        failures: u32,
        budget: &Budget,
    ) -> Value {
        let known = self.known(position);
        let patience = PATIENCE >> (2 * failures.min(5));
        if !effort.is_met(known) {
            self.short_proofs.prove(position, effort, patience, budget);
        }
        self.known(position)
    }

    /// Keeps the outcomes that one short proof shows of the roots.
    pub fn glance_at_all(&mut self, roots: Roots, budget: &Budget) {
        self.short_proofs.prove_all(roots, budget);
    }

    fn descend(&mut self, roots: Roots, effort: Effort, budget: &Budget) -> Result<(), Stop> {
        if matches!(self.engine, Engine::Retrograde(_)) {
            return Ok(());
        }
        // Once the game is known to be vast, a side question is not worth the whole budget.
        let is_brief = self.exhausted || effort == Effort::Aside && self.has_short_proofs();
        let mut meter = budget.meter();
        let mut stop = Ok(());
        let listed = roots(&mut |root| {
            stop = self.descend_from(root, roots, effort, is_brief, &mut meter);
            stop.map_err(|_| Limit::Cancelled)
        });
        stop.and(listed.map_err(Stop::Limit))
    }

    /// Tries the methods for one of the `roots`, those that may end soonest first.
    fn descend_from(
        &mut self,
        position: &Position,
        roots: Roots,
        effort: Effort,
        is_brief: bool,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let Search { engine: Engine::Descent(descent), dense, short_proofs, .. } = self else {
            return Ok(());
        };
        meter.spend(position.heaps.len() * 4)?;
        if dense.solve(position, effort, meter)? {
            return Ok(());
        }
        let root = descent.space.intern(position)?;
        if descent.space.label(root).is_solved() {
            return Ok(());
        }
        let budget = &meter.budget().clone();
        let whole = Reach { until_win: true, ..Reach::ALL };
        let mut plan = dense.plan_for(position, effort, budget);
        if !plan.as_ref().is_some_and(|plan| plan.fills_box) {
            let spilled = descent.space.spilled_bytes() + 16 * DESCENT_TRIAL;
            let trial = Reach { positions: descent.space.len() + DESCENT_TRIAL, spilled, ..whole };
            match descent.solve(root, trial, meter) {
                Err(Stop::TooFar) => {}
                solved => return solved.map(drop),
            }
        }
        // Depth first, `add 1` would be followed for 10^18 moves before a win in two is seen.
        let value = match &plan {
            Some(plan) if plan.seconds <= QUICK_TABLE => Value::UNKNOWN,
            _ => short_proofs.prove(position, effort, PATIENCE, budget),
        };
        if effort.is_met(value) {
            return Ok(());
        }
        let lacks_an_extra = value != Value::UNKNOWN && effort != Effort::Length;
        plan.take_if(|plan| (is_brief || lacks_an_extra) && plan.seconds > TABLE_FOR_AN_EXTRA);
        if let Some(plan) = plan.map(|plan| dense.widened(plan, roots, budget))
            && dense.build(plan, budget)?
            && dense.solve(position, effort, meter)?
        {
            return Ok(());
        }
        if lacks_an_extra {
            Ok(())
        } else if is_brief {
            Err(Stop::Limit(Limit::Memory))
        } else {
            descent.solve(root, whole, meter).map(drop)
        }
    }
}
