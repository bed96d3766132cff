//! The method that proves the margins of one large heap for every size.

use std::sync::Arc;

use super::prover::{MOST_FAILURES, SMALL_HEAP, keep};
use super::stretches::MarginStretches;
use crate::rules::phases::{Free, Phases};
use crate::rules::{Goal, Halt};
use crate::solve::finder::{Found, Sink};
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Judgement, Method, MethodName, Quote, Role};
use crate::solve::query::{Query, Want};
use crate::solve::reason::Reason;
use crate::{Budget, Int, Limit, Phrase, Position, Rules, Work, phrase};

pub(in crate::solve) struct MarginProver {
    rules: Rules,
    goal: Goal,
    proofs: Vec<Arc<MarginStretches>>,
    /// Starts with their large heap emptied, and that heap's index, for which no proof was found.
    failed: Vec<(Position, usize)>,
    /// How many of the present query's roots have been seen to, and how many of those got no proof.
    done: usize,
    failures: usize,
}

impl MarginProver {
    pub fn method(rules: &Rules) -> Option<Box<dyn Method>> {
        Some(Box::new(MarginProver {
            rules: rules.clone(),
            goal: rules.margin_goal().filter(|_| rules.keeps_heap_count())?,
            proofs: Vec::new(),
            failed: Vec::new(),
            done: 0,
            failures: 0,
        }))
    }

    /// Proves the margins of `start` as the heap at `index` grows up to `reach`, or without end. Returns
    /// whether it could.
    fn prove(
        &mut self,
        start: &Position,
        index: usize,
        reach: Option<&Int>,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        let mut scope = (self.rules.visible().without_points().in_place(start), index);
        scope.0.heaps[index] = Int::ZERO;
        let begun = self.proofs.iter().position(|proof| proof.is_for(start, index));
        if begun.is_some_and(|at| self.proofs[at].covers(reach)) {
            return Ok(true);
        }
        if *scope.0.largest_heap() > SMALL_HEAP || self.failed.contains(&scope) {
            return Ok(false);
        }
        let work = &mut Work::new(budget);
        let proof = match begun {
            Some(at) => Some(self.proofs.remove(at)),
            None => Phases::for_margins(&self.rules, &scope.0, Free::One(index), work)
                .and_then(|phases| MarginStretches::new(phases, self.goal, work))
                .map(Arc::new),
        };
        if let Some(mut proof) = proof {
            let is_proved = Arc::make_mut(&mut proof).extend(reach, work).is_some();
            keep(&mut self.proofs, proof);
            if is_proved {
                return Ok(true);
            }
        }
        work.check()?;
        // Margins with no period may still be proved up to any size.
        if reach.is_some() {
            keep(&mut self.failed, scope);
        }
        Ok(false)
    }

    /// Proves the margin of `root`. It halts when the attempt is to end.
    fn cover(&mut self, root: &Position, budget: &Budget) -> Result<(), Halt> {
        let large =
            (0..root.heaps.len()).max_by_key(|&index| &root.heaps[index]).ok_or(Halt::Enough)?;
        if self.margin(root).is_none()
            && !self.prove(root, large, Some(&root.heaps[large]), budget)?
        {
            self.failures += 1;
        }
        if self.failures < MOST_FAILURES { Ok(()) } else { Err(Halt::Enough) }
    }
}

impl Method for MarginProver {
    fn name(&self) -> (MethodName, Phrase) {
        MarginStretches::name()
    }

    fn role(&self) -> Role {
        Role::Discovery
    }

    fn judge(&mut self, position: &Position, _: &Budget) -> Judged {
        Ok(self.margin(position).as_ref().map(Judgement::of_margin))
    }

    fn margin(&mut self, position: &Position) -> Option<Int> {
        self.proofs.iter().rev().find_map(|proof| proof.margin(position))
    }

    fn quote(&mut self, query: &Query, _: &mut Known, _: &Budget) -> Result<Quote, Limit> {
        self.done = 0;
        self.failures = 0;
        let applies = matches!(query.want, Want::Outcome | Want::AllStarts);
        Ok(if applies { Quote::Unknown } else { Quote::NotApplicable })
    }

    fn attempt(
        &mut self,
        query: &Query,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Attempt, Limit> {
        if let Some(starts) = query.roots.region() {
            let &[index] = starts.varying().as_slice() else { return Ok(Attempt::GaveUp) };
            let is_proved =
                self.prove(&starts.lowest(), index, starts.ranges[index].end(), budget)?;
            return Ok(if is_proved { Attempt::Solved } else { Attempt::GaveUp });
        }
        let mut done = self.done;
        let walked =
            known.each_open(query, &mut done, budget, &mut |root, _| self.cover(root, budget));
        self.done = done;
        Halt::finish(walked)?;
        Ok(if self.failures == 0 { Attempt::Solved } else { Attempt::GaveUp })
    }

    fn forget(&mut self, _: &Budget) {
        self.proofs.retain(|proof| proof.covers(None));
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let mut proofs = self.proofs.iter().rev();
        let proof = proofs.find(|proof| proof.margin(position).is_some()).ok_or(Halt::Enough)?;
        let work = &mut Work::new(found.budget);
        proof.winning_moves(position, work, &mut |step| (found.take)(Found::Move(step)))
    }

    fn reason(&mut self, _: &Position, _: &Budget) -> Result<Reason, Limit> {
        Ok(Reason::Pattern)
    }

    fn margin_proofs(&self) -> &[Arc<MarginStretches>] {
        &self.proofs
    }
}

impl MarginStretches {
    /// What an answer calls such a proof.
    pub fn name() -> (MethodName, Phrase) {
        (MethodName::Stretches, phrase!("method-margin-stretches"))
    }
}
