//! The losing sizes of one heap under an endless take set. Losing sizes are rare, so marking
//! forward from them is far cheaper than Grundy values, and takes one bit a size.

use super::listed_options;
use super::take_table::amounts_up_to;
use crate::rules::Halt;
use crate::solve::answer::Method;
use crate::solve::reason::Reason;
use crate::solve::theory::{Judged, Judgement, Sink, Theory, few_heaps};
use crate::{Budget, Int, Lease, Limit, Phrase, Position, Rules, phrase};

/// Up to this size the Grundy value is cheap enough to compute when it is asked for.
const VALUED_UP_TO: i64 = 1 << 20;

pub(in crate::solve) struct Sieve {
    rules: Rules,
    /// Bit n says that a heap of n is won.
    won: Vec<u64>,
    lease: Lease,
}

impl Sieve {
    pub fn new(rules: &Rules, budget: &Budget) -> Sieve {
        Sieve { rules: rules.clone(), won: Vec::new(), lease: budget.lease() }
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
                meter.spend(usable)?;
            }
        }
        self.won = won;
        Ok(())
    }
}

impl Theory for Sieve {
    fn method(&self) -> (Method, Phrase) {
        (Method::Sieve, phrase!("method-sieve"))
    }

    fn judge(&mut self, position: &Position, valued: bool, budget: &Budget) -> Judged {
        let heap = match position.heaps.as_slice() {
            [heap] => heap,
            heaps => match few_heaps(position, 1).as_deref() {
                Some(&[index]) => &heaps[index],
                _ => return Ok(None),
            },
        };
        if valued && *heap <= VALUED_UP_TO {
            return Ok(None);
        }
        if self.loses(heap).is_none() {
            let words = heap.to_usize().ok_or(Limit::Memory)? / 64 + 1;
            self.sieve(words.max(self.won.len() * 3 / 2), budget)?;
        }
        Ok(self.loses(heap).map(|loses| Judgement {
            grundy: (loses && !self.rules.meaning().misere).then_some(Int::ZERO),
            ..Judgement::of(loses)
        }))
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
