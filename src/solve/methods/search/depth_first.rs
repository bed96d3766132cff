//! The search that works for any rules under which play ends: depth first, with a hash table.

use std::marker::PhantomData;

use super::descent::{Descent, Graph, Stop};
use super::estimate::Estimate;
use super::label::Label;
use super::space::{Reach, Space};
use super::store::Id;
use crate::rules::Halt;
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Method, MethodName, Quote, Role};
use crate::solve::query::{Query, Roots, Want};
use crate::solve::reason::Reason;
use crate::solve::value::Valuation;
use crate::{Budget, Limit, Meter, Phrase, Position, Rules};

/// No stored position takes fewer bytes.
const LEAST_BYTES: f64 = 16.0;
/// What it takes to store a position and to begin the list of its moves.
const STEPS_A_POSITION: f64 = 10.0;
/// A large hash table misses the processor's cache, so a step here takes as long as several in an array.
const PRICE_OF_A_STEP: f64 = 4.0;

/// A [`Space`] whose labels are values of kind `V`.
pub(in crate::solve) struct Valued<V> {
    pub space: Space,
    /// A descent stops with `TooFar` beyond this.
    pub reach: Reach,
    stuck: Label,
    kind: PhantomData<V>,
}

impl<V: Valuation> Descent<Valued<V>> {
    pub fn of(rules: &Rules, budget: &Budget) -> Self {
        let graph = Valued {
            space: Space::new(rules, V::finished, budget),
            reach: Reach { until_win: V::STOPS_AT_A_WIN, ..Reach::ALL },
            stuck: V::finished(rules.last_move_verdict()),
            kind: PhantomData,
        };
        Descent::new(graph, budget)
    }

    pub fn solve_position(&mut self, root: &Position, meter: &mut Meter) -> Result<Label, Stop> {
        let id = self.graph.space.intern(root)?;
        self.solve(&id, meter)
    }
}

impl<V: Valuation> Graph for Valued<V> {
    type Node = Id;
    type Options = V::Options;

    #[inline]
    fn label(&self, &id: &Id) -> Label {
        self.space.label(id)
    }

    #[inline]
    fn set_label(&mut self, &id: &Id, label: Label) {
        self.space.set_label(id, label);
    }

    fn expand(
        &mut self,
        &id: &Id,
        waiting: &mut Vec<Id>,
        meter: &mut Meter,
    ) -> Result<V::Options, Stop> {
        let start = waiting.len();
        self.space.expand(id, self.reach, meter, waiting)?;
        let mut options = V::Options::default();
        let mut kept = start;
        for index in start..waiting.len() {
            let option = waiting[index];
            match self.space.label(option) {
                label if label.is_solved() => V::add(&mut options, label),
                // Seen only when its turn came, a loop could hide behind an endless line of play.
                Label::OPEN => return Err(Stop::Loop),
                Label::VAST => return Err(Stop::TooFar),
                _ => {
                    waiting[kept] = option;
                    kept += 1;
                }
            }
        }
        waiting.truncate(kept);
        Ok(options)
    }

    #[inline]
    fn add(options: &mut V::Options, option: Label) {
        V::add(options, option);
    }

    #[inline]
    fn settle(&mut self, _: &Id, options: &V::Options, _: &mut Meter) -> Result<Label, Stop> {
        Ok(V::settle(options, self.stuck))
    }
}

pub(in crate::solve) struct DepthFirst<V: Valuation> {
    rules: Rules,
    descent: Descent<Valued<V>>,
    /// How many of the present query's roots are solved.
    done: usize,
    /// Play has been seen to loop, or to reach numbers that cannot be worked with.
    is_blocked: bool,
    /// Some root of the present query has no nimber, as play from it can loop.
    has_endless_root: bool,
}

impl<V: Valuation> DepthFirst<V> {
    pub fn method(rules: &Rules, budget: &Budget) -> Option<Box<dyn Method>> {
        let descent = Descent::of(rules, budget);
        // Depth first, `add 1` would be followed for 10^18 moves before a win in two is seen.
        let is_blocked = !rules.meaning().seems_bounded;
        Some(Box::new(DepthFirst::<V> {
            rules: rules.clone(),
            descent,
            done: 0,
            is_blocked,
            has_endless_root: false,
        }))
    }
}

impl<V: Valuation> Method for DepthFirst<V> {
    fn name(&self) -> (MethodName, Phrase) {
        super::name()
    }

    fn trace_name(&self) -> Option<&'static str> {
        Some("depth-first search")
    }

    fn role(&self) -> Role {
        Role::Search
    }

    #[inline]
    fn judge(&mut self, position: &Position, _: &Budget) -> Judged {
        Ok(self.descent.graph.space.find(position).and_then(V::judgement))
    }

    fn quote(&mut self, query: &Query, _: &mut Known, budget: &Budget) -> Result<Quote, Limit> {
        // A breadth-first search can take over what is blocked here, but it finds no nimbers.
        if !V::gives(query.want) || self.is_blocked && query.want != Want::Nimber {
            return Ok(Quote::NotApplicable);
        }
        // Of several roots, the smaller may be within reach, and their outcomes are worth a try.
        let is_all_or_nothing = matches!(query.roots, Roots::One(_)) || query.want != Want::Outcome;
        let room = budget.free_memory() + self.descent.graph.space.bytes();
        if is_all_or_nothing && query.fewest_reached * LEAST_BYTES > room as f64 {
            return Err(Limit::Memory);
        }
        self.done = 0;
        self.has_endless_root = false;
        let mut price = query.fewest_reached * STEPS_A_POSITION;
        // In a race to a target, the lowest start is the hardest.
        let lowest = query.roots.region().map(|starts| starts.lowest());
        for corner in lowest.iter().chain([query.largest]) {
            let estimate = Estimate::of(&self.rules, corner, budget)?;
            price = price.max(estimate.positions * (STEPS_A_POSITION + estimate.listing_steps));
        }
        Ok(Quote::About((price * PRICE_OF_A_STEP) as u64))
    }

    fn attempt(
        &mut self,
        query: &Query,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Attempt, Limit> {
        let mut meter = budget.meter();
        let walked = known.each_open(query, &mut self.done, budget, &mut |root, _| match self
            .descent
            .solve_position(root, &mut meter)
        {
            Ok(_) => Ok(()),
            Err(Stop::Limit(limit)) => Err(Halt::Limit(limit)),
            // No other method finds nimbers here, and the other roots may have theirs.
            Err(Stop::Loop | Stop::TooFar) if query.want == Want::Nimber => {
                let space = &mut self.descent.graph.space;
                let id = space.intern(root)?;
                space.set_label(id, Label::VAST);
                self.has_endless_root = true;
                Ok(())
            }
            Err(Stop::Loop | Stop::TooFar) => Err(Halt::Enough),
        });
        match walked {
            Ok(()) if self.has_endless_root => Ok(Attempt::GaveUp),
            Ok(()) => Ok(Attempt::Solved),
            Err(Halt::Limit(limit @ (Limit::Time | Limit::Memory | Limit::Cancelled))) => {
                Err(limit)
            }
            Err(Halt::Limit(limit)) if query.want == Want::Nimber => Err(limit),
            Err(_) => {
                self.is_blocked = true;
                Ok(Attempt::GaveUp)
            }
        }
    }

    fn forget(&mut self, budget: &Budget) {
        self.descent = Descent::of(&self.rules, budget);
    }

    fn reason(&mut self, _: &Position, _: &Budget) -> Result<Reason, Limit> {
        Ok(Reason::Search { positions: self.descent.graph.space.positions() })
    }
}
