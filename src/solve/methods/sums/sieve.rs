//! The losing sizes of one heap under an endless take set. Losing sizes are rare, so marking
//! forward from them is far cheaper than Grundy values, and takes one bit a size.

use super::listed_options;
use super::take_table::{AMOUNTS_A_STEP, amounts_up_to, count_amounts};
use crate::rules::{Halt, Kind};
use crate::solve::finder::Sink;
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Judgement, Method, MethodName, Quote, few_heaps};
use crate::solve::methods::search::estimate::size;
use crate::solve::query::{Query, Want};
use crate::solve::reason::Reason;
use crate::{Budget, Int, Lease, Limit, Phrase, Position, Rules, phrase};

/// For a price, one size in this many is taken to lose.
const SIZES_A_LOSS: f64 = 64.0;
/// This many sizes that win are passed in one step.
const SIZES_A_STEP: f64 = 16.0;

pub(in crate::solve) struct Sieve {
    rules: Rules,
    /// Bit n says that a heap of n is won.
    won: Vec<u64>,
    lease: Lease,
}

impl Sieve {
    pub fn method(rules: &Rules, budget: &Budget) -> Option<Box<dyn Method>> {
        match &rules.meaning().kind {
            Kind::Subtraction(set) if set.bound().is_none() => Some(Box::new(Sieve {
                rules: rules.clone(),
                won: Vec::new(),
                lease: budget.lease(),
            })),
            _ => None,
        }
    }

    #[inline]
    fn loses(&self, heap: &Int) -> Option<bool> {
        let size = heap.to_usize()?;
        Some(self.won.get(size / 64)? >> (size % 64) & 1 == 0)
    }

    fn sieve(&mut self, words: usize, budget: &Budget) -> Result<(), Limit> {
        self.lease.cover((words + self.won.len()) * 8)?;
        let length = words * 64;
        let runs = amounts_up_to(&self.rules, length, budget)?;
        let mut working = budget.lease();
        let mut meter = budget.meter();
        working.cover(8 * runs.iter().map(|run| run.end() - run.start() + 4).sum::<usize>())?;
        let amounts: Vec<usize> = runs.into_iter().flatten().collect();
        let mut won = vec![0u64; words];
        if self.rules.meaning().misere {
            // With no move left, the mover has won.
            (0..amounts.first().map_or(length, |&least| least))
                .for_each(|n| won[n / 64] |= 1 << (n % 64));
        }
        let mut usable = amounts.len();
        for size in 0..length {
            if won[size / 64] >> (size % 64) & 1 == 0 {
                usable = amounts[..usable].partition_point(|amount| size + amount < length);
                for larger in amounts[..usable].iter().map(|amount| size + amount) {
                    won[larger / 64] |= 1 << (larger % 64);
                }
                if let Err(limit) = meter.spend(1 + usable / AMOUNTS_A_STEP) {
                    // The sizes so far are settled, as no later loss can mark them.
                    won.truncate(size / 64);
                    if won.len() > self.won.len() {
                        self.won = won;
                    }
                    return Err(limit);
                }
            }
        }
        self.won = won;
        Ok(())
    }
}

/// The position's heap, if no other has stones.
#[inline]
fn only_heap(position: &Position) -> Option<&Int> {
    if let [heap] = position.heaps.as_slice() {
        return Some(heap);
    }
    few_heaps(position, 1).map(|_| position.largest_heap())
}

impl Method for Sieve {
    fn name(&self) -> (MethodName, Phrase) {
        (MethodName::Sieve, phrase!("method-sieve"))
    }

    fn judge(&mut self, position: &Position, _: &Budget) -> Judged {
        let Some(loses) = only_heap(position).and_then(|heap| self.loses(heap)) else {
            return Ok(None);
        };
        let has_nimber = loses && !self.rules.meaning().misere;
        Ok(Some(Judgement { grundy: has_nimber.then_some(Int::ZERO), ..Judgement::of(loses) }))
    }

    fn quote(&mut self, query: &Query, _: &mut Known, budget: &Budget) -> Result<Quote, Limit> {
        let Some(heap) = only_heap(query.largest).filter(|_| query.want == Want::Outcome) else {
            return Ok(Quote::NotApplicable);
        };
        if size(heap) / 8.0 > budget.free_memory() as f64 {
            return Err(Limit::Memory);
        }
        let marks = count_amounts(&self.rules, heap, budget)? / SIZES_A_LOSS;
        let price = size(heap) * (1.0 / SIZES_A_STEP + marks / AMOUNTS_A_STEP as f64);
        Ok(Quote::AtOnce(price as u64))
    }

    fn attempt(&mut self, query: &Query, _: &mut Known, budget: &Budget) -> Result<Attempt, Limit> {
        let heap = query.largest.largest_heap();
        if self.loses(heap).is_none() {
            let words = heap.to_usize().ok_or(Limit::Memory)? / 64 + 1;
            self.sieve(words.max(self.won.len() * 3 / 2), budget)?;
        }
        if query.roots.region().is_some() {
            return Ok(Attempt::Solved);
        }
        let has_one_heap = &mut |root: &Position| only_heap(root).map(drop).ok_or(Halt::Enough);
        Attempt::of_walk(query.roots.each(has_one_heap))
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let Some(&[index]) = few_heaps(position, 1).as_deref() else { return Ok(()) };
        let wanted = |parts: &[Int]| self.loses(&parts[0]) == Some(true);
        listed_options(&self.rules, &position.heaps[index], wanted, &mut found.on(index))
    }

    fn reason(&mut self, _: &Position, _: &Budget) -> Result<Reason, Limit> {
        Ok(Reason::Sieve)
    }
}
