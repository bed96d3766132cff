//! Search: the route that works for any rules. It gives outcomes and exact lengths.

pub(super) mod descent;
pub(super) mod label;
mod layout;
pub(super) mod mex;
mod retrograde;
pub(super) mod space;
pub(super) mod store;

use rustc_hash::FxHashMap;

use self::descent::{Descent, Stop};
use self::retrograde::Retrograde;
use self::space::{Reach, Space};
use super::answer::Value;
use crate::{Budget, Limit, Position, Rules};

/// How many positions a descent adds for one root before a short proof is looked for instead.
const DESCENT_TRIAL: usize = 1 << 18;
/// How many moves are listed when looking for a short proof.
const SHORT_PROOF: usize = 1 << 18;
/// How many moves are listed for a side question in a game that may grow without end.
const SIDE_QUESTION: usize = 1 << 20;

/// Hands each of some positions to a visitor, afresh at every call.
pub(crate) type Roots<'a> =
    &'a dyn Fn(&mut dyn FnMut(&Position) -> Result<(), Limit>) -> Result<(), Limit>;

/// How hard to try where play may grow without end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Full,
    /// The main question is answered, and this one may be left open.
    Aside,
}

enum Engine {
    Descent(Descent),
    Retrograde(Retrograde),
}

pub(super) struct Search {
    rules: Rules,
    engine: Engine,
    /// Roots, and their moves, that a short breadth-first proof settled where a descent would run too deep.
    short_proofs: FxHashMap<Position, Value>,
    /// Memory has run out before, so later questions get only a short try.
    exhausted: bool,
    pub limit: Option<Limit>,
}

impl Search {
    pub fn new(rules: &Rules, budget: &Budget) -> Search {
        let engine = match rules.meaning().seems_bounded {
            true => Engine::Descent(Descent::new(rules, budget)),
            false => Engine::Retrograde(Retrograde::new(rules, budget)),
        };
        let short_proofs = FxHashMap::default();
        Search { rules: rules.clone(), engine, short_proofs, exhausted: false, limit: None }
    }

    fn space(&mut self) -> &mut Space {
        match &mut self.engine {
            Engine::Descent(descent) => &mut descent.space,
            Engine::Retrograde(retrograde) => &mut retrograde.space,
        }
    }

    /// How many positions have been met.
    pub fn positions(&mut self) -> usize {
        self.space().len() - 1
    }

    /// What is known, with no more searching.
    pub fn known(&mut self, position: &Position) -> Value {
        let value = self.space().value(position);
        if value.is_exact() || self.short_proofs.is_empty() {
            return value;
        }
        self.short_proofs.get(&self.rules.visible().canonical(position)).copied().unwrap_or(value)
    }

    /// The position's value, searched for unless an earlier search stopped at a limit on it.
    pub fn value(&mut self, position: &Position, effort: Effort, budget: &Budget) -> Value {
        let known = self.known(position);
        if known.is_exact() || self.limit.is_some() && self.space().find(position).is_some() {
            return known;
        }
        self.solve(&|visit| visit(position), effort, budget);
        self.known(position)
    }

    /// Solves all the roots in one search, as far as the budget goes.
    pub fn solve(&mut self, roots: Roots, effort: Effort, budget: &Budget) {
        if self.limit == Some(Limit::Memory) {
            let short_proofs = std::mem::take(&mut self.short_proofs);
            *self = Search { exhausted: true, short_proofs, ..Search::new(&self.rules, budget) };
        }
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
            let is_brief =
                self.exhausted || effort == Effort::Aside && !self.rules.meaning().seems_bounded;
            let patience = if is_brief { SIDE_QUESTION } else { usize::MAX };
            self.limit = retrograde.solve(roots, patience, budget).err();
        }
    }

    /// The value as far as a short breadth-first proof shows it. It tries less hard for each of
    /// `failures`.
    pub fn glance(&mut self, position: &Position, failures: u32, budget: &Budget) -> Value {
        let patience = SHORT_PROOF >> (2 * failures.min(5));
        short_proof(&self.rules, position, patience, &mut self.short_proofs, budget)
    }

    fn descend(&mut self, roots: Roots, effort: Effort, budget: &Budget) -> Result<(), Stop> {
        let Engine::Descent(descent) = &mut self.engine else { return Ok(()) };
        let (rules, mut meter) = (&self.rules, budget.meter());
        // Once the game is known to be vast, a side question is not worth the whole budget.
        let is_brief = self.exhausted || effort == Effort::Aside && !self.short_proofs.is_empty();
        let mut solve = |position: &Position| {
            meter.spend(position.heaps.len() * 4)?;
            let root = descent.space.intern(position)?;
            let whole = Reach { until_win: true, ..Reach::ALL };
            let trial = Reach { positions: descent.space.len() + DESCENT_TRIAL, ..whole };
            match descent.solve(root, trial, &mut meter) {
                Err(Stop::TooFar) => {}
                solved => return solved.map(drop),
            }
            // Depth first, `add 1` would be followed for 10^18 moves before a win in two is seen.
            let value = short_proof(rules, position, SHORT_PROOF, &mut self.short_proofs, budget);
            match value.is_exact() {
                true => Ok(()),
                false if is_brief => Err(Stop::Limit(Limit::Memory)),
                false => descent.solve(root, whole, &mut meter).map(drop),
            }
        };
        let mut stop = Ok(());
        let listed = roots(&mut |position| {
            stop = solve(position);
            stop.map_err(|_| Limit::Cancelled)
        });
        stop.and(listed.map_err(Stop::Limit))
    }
}

/// Lists about `patience` moves, nearest first, and keeps what they prove of the position and its
/// options.
fn short_proof(
    rules: &Rules,
    position: &Position,
    patience: usize,
    proved: &mut FxHashMap<Position, Value>,
    budget: &Budget,
) -> Value {
    let mut shallow = Retrograde::new(rules, budget);
    _ = shallow.solve(&|visit| visit(position), patience, budget);
    let value = shallow.space.value(position);
    if value != Value::UNKNOWN {
        let moves = rules.moves(position, patience, budget).unwrap_or_default();
        let children = moves.iter().map(|played| position.after(played));
        for known in children.chain([position.clone()]) {
            let value = shallow.space.value(&known);
            if value != Value::UNKNOWN {
                proved.insert(rules.visible().canonical(&known), value);
            }
        }
    }
    value
}
