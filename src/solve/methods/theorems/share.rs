//! Take at most a share of the heap, `take 1..n/K` (Levine). G(n) = n/K if K divides n, and
//! otherwise G(n) = G(n − n/K − 1), where `/` rounds down.
//!
//! The proof is by induction: the heaps from n − n/K to n have each value from 0 to n/K once. So
//! at most one move on a heap leaves a given value.

use rustc_hash::FxHashMap;

use super::kit::*;

/// A value takes about K steps, so from this K on, values are remembered.
const LEAST_REMEMBERING_DIVISOR: i64 = 1 << 10;
/// The most values that are remembered at once.
const MOST_REMEMBERED: usize = 1 << 10;

pub(super) fn recognise(clauses: &Clauses) -> Option<Theorem> {
    let divisor = clauses.largest_factor();
    if divisor <= 1 {
        return None;
    }
    let by_take = format!("take 1..n/{divisor}");
    let by_rest = format!("move n -> i for i in 0..n-1 if {divisor}*(n-i) <= n");
    if !clauses.are(&[&[&by_take, &by_rest]]) {
        return None;
    }
    let share = Share { divisor, known: FxHashMap::default() };
    Some(Theorem::new(Sum::new(Box::new(share), false), None))
}

struct Share {
    divisor: Int,
    known: FxHashMap<Int, Int>,
}

impl HeapValues for Share {
    /// Follows the recurrence down from the heap, which is `share`·K + `rest`. Each step takes
    /// `share` + 1 stones until `rest` is used up, so all those equal steps are taken at once. If
    /// they use it up exactly, K divides the heap that is left.
    fn value(&mut self, heap: &Int, budget: &Budget) -> Result<Option<Int>, Limit> {
        if let Some(value) = self.known.get(heap) {
            return Ok(Some(value.clone()));
        }
        let divisor = &self.divisor;
        let mut meter = budget.meter();
        let cost = 1 + heap.spilled_bytes();
        let mut share = heap / divisor;
        let mut rest = heap % divisor;
        loop {
            meter.spend(cost)?;
            let overshoot = -&rest % (&share + 1);
            if overshoot.is_zero() {
                break;
            }
            // The overshoot is borrowed from the share, in units of K. The first case only saves a
            // division.
            let borrowed =
                if overshoot <= *divisor { Int::ONE } else { (&overshoot - 1) / divisor + 1 };
            rest = &borrowed * divisor - overshoot;
            share = share - borrowed;
        }
        if *divisor >= LEAST_REMEMBERING_DIVISOR {
            if self.known.len() == MOST_REMEMBERED {
                self.known.clear();
            }
            self.known.insert(heap.clone(), share.clone());
        }
        Ok(Some(share))
    }

    /// Follows the recurrence upwards. The least heap with the value `target` is `target`·K, and
    /// the next after a heap m is m + m/(K−1) + 1. Equal steps are again taken at once, up to the
    /// least size that a move can leave.
    fn options(&mut self, heap: &Int, target: &Int, found: &mut Options) -> Result<(), Halt> {
        let mut meter = found.budget.meter();
        let cost = 1 + heap.spilled_bytes();
        let least = heap - heap / &self.divisor;
        let block = &self.divisor - 1;
        let mut size = target * &self.divisor;
        while size < least {
            meter.spend(cost)?;
            let step = &size / &block + 1;
            let end = (&step * &block).min(least.clone());
            size = (size - &end) % step + end;
        }
        if size < *heap { found.put(&[size]) } else { Ok(()) }
    }

    fn fewest_reached(&self, position: &Position) -> f64 {
        largest(position) - size(&self.divisor)
    }

    fn statement(&self) -> Vec<Phrase> {
        let divisor = &self.divisor;
        let twice = &self.divisor * 2;
        vec![
            phrase!("lesson-share", divisor = divisor),
            phrase!("lesson-share-example", twice = &twice, next = &twice + 1, left = &twice - 2),
            phrase!("lesson-share-why", divisor = divisor),
        ]
    }
}
