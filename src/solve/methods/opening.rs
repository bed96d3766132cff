//! Games with an `opening:` whose later moves a theorem settles. An opening position is won if one
//! of its moves leaves a position that is lost in the later game.

use rustc_hash::FxHashMap;

use crate::rules::{Halt, Scratch};
use crate::solve::answer::{Outcome, Value};
use crate::solve::finder::{Found, Sink};
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Judgement, Method, MethodName, Quote, Role};
use crate::solve::patience::Patience;
use crate::solve::plan::Planner;
use crate::solve::query::{Query, Want};
use crate::solve::reason::{Derivation, Reason, Step};
use crate::{Budget, Lease, Limit, Phrase, Position, Rules, phrase};

pub(in crate::solve) struct AfterOpening {
    rules: Rules,
    /// For the rules without their opening. It has no search, as the planner around it has one.
    later: Planner,
    /// The opening positions that are solved.
    solved: FxHashMap<Position, Outcome>,
    bytes: usize,
    lease: Lease,
    /// How many of the present query's roots have been seen to.
    done: usize,
}

impl AfterOpening {
    pub fn method(rules: &Rules, budget: &Budget) -> Option<Box<dyn Method>> {
        let later = Planner::new(&rules.after_opening()?, None, budget.clone());
        if !later.has_role(Role::Theorem) {
            return None;
        }
        Some(Box::new(AfterOpening {
            rules: rules.clone(),
            later: later.only(|role| !role.is_search()),
            solved: FxHashMap::default(),
            bytes: 0,
            lease: budget.lease(),
            done: 0,
        }))
    }

    /// It halts with `Enough` if the later game's methods do not apply.
    fn later_outcome(
        later: &mut Planner,
        position: &Position,
        budget: &Budget,
    ) -> Result<Outcome, Halt> {
        match later.ask_within(position, Want::Outcome, budget)?.value.outcome {
            Outcome::Unknown => Err(Halt::Enough),
            outcome => Ok(outcome),
        }
    }

    fn solve(&mut self, root: &Position, budget: &Budget) -> Result<(), Halt> {
        if !root.context.opening {
            return AfterOpening::later_outcome(&mut self.later, root, budget).map(drop);
        }
        if self.solved.contains_key(root) {
            return Ok(());
        }
        let mut outcome = match self.rules.ending(root, budget)? {
            Some(ending) => Outcome::after(ending.verdict),
            None => Outcome::Loss,
        };
        let mut meter = budget.meter();
        let mut has_won = false;
        let walked = self.rules.walk(root, Scratch::default(), budget, |step| {
            meter.spend(2 + root.heaps.len() / 2)?;
            match AfterOpening::later_outcome(&mut self.later, &root.after_step(step), budget)? {
                Outcome::Loss => has_won = true,
                Outcome::Draw => outcome = Outcome::Draw,
                Outcome::Win | Outcome::Unknown => {}
            }
            if has_won { Err(Halt::Enough) } else { Ok(()) }
        });
        if has_won {
            outcome = Outcome::Win;
        } else {
            walked?;
        }
        self.bytes += 256 + root.heap_bytes();
        self.lease.cover_answer(self.bytes)?;
        self.solved.insert(root.clone(), outcome);
        Ok(())
    }
}

impl Method for AfterOpening {
    fn name(&self) -> (MethodName, Phrase) {
        (MethodName::Opening, phrase!("method-opening"))
    }

    /// An opening may have more moves than can be tried.
    fn role(&self) -> Role {
        Role::Discovery
    }

    fn deserves_a_search(&self) -> bool {
        true
    }

    fn judge(&mut self, position: &Position, budget: &Budget) -> Judged {
        let outcome = if position.context.opening {
            self.solved.get(position).copied().unwrap_or(Outcome::Unknown)
        } else {
            self.later.known().0.outcome(position, budget)
        };
        Ok(Judgement::of_value(Value::bare(outcome)))
    }

    fn quote(&mut self, query: &Query, _: &mut Known, _: &Budget) -> Result<Quote, Limit> {
        self.done = 0;
        Ok(if query.want == Want::Outcome { Quote::Unknown } else { Quote::NotApplicable })
    }

    fn attempt(
        &mut self,
        query: &Query,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Attempt, Limit> {
        let mut done = self.done;
        let walked =
            known.each_open(query, &mut done, budget, &mut |root, _| self.solve(root, budget));
        self.done = done;
        Attempt::of_walk(walked)
    }

    fn forget(&mut self, budget: &Budget) {
        self.solved = FxHashMap::default();
        self.bytes = 0;
        self.lease = budget.lease();
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let budget = found.budget;
        if !position.context.opening {
            let (mut known, ..) = self.later.known();
            return known
                .finder(position, budget)
                .ok_or(Halt::Enough)?
                .winning_moves(position, found);
        }
        // The outcome is proved, and the list must not take much longer than that did.
        let budget = budget.for_steps(Patience::Extra.steps());
        let mut meter = budget.meter();
        self.rules.walk(position, Scratch::new(found.listing), &budget, |step| {
            meter.spend(2 + position.heaps.len() / 2)?;
            let left =
                AfterOpening::later_outcome(&mut self.later, &position.after_step(step), &budget)?;
            if left == Outcome::Loss { (found.take)(Found::Move(step)) } else { Ok(()) }
        })
    }

    fn reason(&mut self, position: &Position, _: &Budget) -> Result<Reason, Limit> {
        let later = phrase!("lesson-opening-later", rules = self.later.rules().to_string());
        let here = if position.context.opening {
            vec![phrase!("lesson-opening-moves")]
        } else {
            vec![phrase!("lesson-opening-over")]
        };
        let steps = vec![Step::Say(vec![later]), Step::Conclude(here)];
        let argument = Derivation::new(
            phrase!("lesson-opening-heading"),
            steps,
            phrase!("lesson-motto-opening"),
        );
        Ok(Reason::Theorem(Derivation { lacks_rule: true, ..argument }))
    }
}
