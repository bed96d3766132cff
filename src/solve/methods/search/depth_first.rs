//! The search that works for any rules under which play ends: depth first, with a hash table.

use super::descent::{Descent, Stop};
use super::estimate::Estimate;
use super::label::Label;
use super::valued::Searchable;
use crate::rules::Halt;
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Method, MethodName, Quote, Role};
use crate::solve::query::{Query, Roots, Want};
use crate::solve::reason::Reason;
use crate::{Budget, Int, Limit, Phrase, Position, Rules};

/// No stored position takes fewer bytes.
const LEAST_BYTES: f64 = 16.0;
/// What it takes to store a position and to begin the list of its moves.
const STEPS_A_POSITION: f64 = 10.0;
/// A large hash table misses the processor's cache, so a step here takes as long as several in an array.
const PRICE_OF_A_STEP: f64 = 4.0;

pub(in crate::solve) struct DepthFirst<G: Searchable> {
    rules: Rules,
    descent: Descent<G>,
    /// How many of the present query's roots are solved.
    done: usize,
    /// Play has been seen to loop, or to reach numbers that cannot be worked with.
    is_blocked: bool,
    /// Some root of the present query has no value, as play from it can loop.
    has_endless_root: bool,
}

impl<G: Searchable> DepthFirst<G> {
    pub fn method(rules: &Rules, budget: &Budget) -> Option<Box<dyn Method>> {
        let descent = Descent::of(rules, budget);
        // Depth first, `add 1` would be followed for 10^18 moves before a win in two is seen.
        let is_blocked = !rules.meaning().seems_bounded;
        Some(Box::new(DepthFirst::<G> {
            rules: rules.clone(),
            descent,
            done: 0,
            is_blocked,
            has_endless_root: false,
        }))
    }
}

impl<G: Searchable> Method for DepthFirst<G> {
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
        Ok(self.descent.graph.judge(position))
    }

    fn margin(&mut self, position: &Position) -> Option<Int> {
        self.descent.graph.margin(position)
    }

    fn quote(&mut self, query: &Query, _: &mut Known, budget: &Budget) -> Result<Quote, Limit> {
        if !G::gives(query.want) || self.is_blocked && G::after_a_loop().is_none() {
            return Ok(Quote::NotApplicable);
        }
        // A game that cannot end once it is under way may still have no opening move.
        if let Some(Err(limit)) = G::after_a_loop()
            && self.rules.meaning().never_ends
            && !self.rules.visible().opening
        {
            return Err(limit);
        }
        // Of several roots, the smaller may be within reach, and their outcomes are worth a try.
        let is_all_or_nothing = matches!(query.roots, Roots::One(_)) || query.want != Want::Outcome;
        let room = budget.free_memory() + self.descent.graph.space().bytes();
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
            // No other method finds these values here, and the other roots may have theirs.
            Err(Stop::Loop | Stop::TooFar) if G::after_a_loop().is_some() => {
                let space = self.descent.graph.space();
                let id = space.intern(root)?;
                space.set_label(id, Label::VAST);
                self.has_endless_root = true;
                Ok(())
            }
            Err(Stop::Loop | Stop::TooFar) => Err(Halt::Enough),
        });
        match walked {
            Ok(())
                if self.has_endless_root
                    && let Some(ended) = G::after_a_loop() =>
            {
                ended
            }
            Ok(()) => Ok(Attempt::Solved),
            Err(Halt::Limit(limit @ (Limit::Time | Limit::Memory | Limit::Cancelled))) => {
                Err(limit)
            }
            Err(Halt::Limit(limit)) if G::after_a_loop().is_some() => Err(limit),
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
        Ok(Reason::Search { positions: self.descent.graph.space().positions() })
    }
}
