//! Fibonacci Nim on one heap (Whinihan), and Schwenk's extension to any factor c: a move takes at
//! most c times the last one.
//!
//! The terms are H(1) = 1 and H(k+1) = H(k) + H(j), for the least j with c·H(j) ≥ H(k). Write the
//! heap as a sum of terms, always using the largest that fits. The mover wins if they may take the
//! smallest term of that sum. For c = 2 the terms are the Fibonacci numbers.

use super::kit::*;
use crate::{Lease, Meter};

/// The most terms that a lesson writes out in a row.
const MOST_TERMS: usize = 10;
/// Past this many progressions, only those that are needed to compute later ones are stored.
const PROGRESSIONS_STORED: usize = 1 << 18;

pub(super) fn recognise(clauses: &Clauses) -> Option<Theorem> {
    let factor = clauses.largest_factor();
    if !clauses.are(&[&["opening: take 1..n-1"], &[&format!("take 1..{factor}*prev")]]) {
        return None;
    }
    let moves = if factor == 2 {
        phrase!("moves-fibonacci")
    } else {
        phrase!("moves-schwenk", factor = &factor)
    };
    let first = Progression { first: Int::ONE, step: Int::ONE, source: 0 };
    let method = Schwenk { factor, progressions: vec![first.clone()], latest: first, lease: None };
    Some(Theorem::new(method, Some(moves)))
}

/// Consecutive terms that grow by the same `step`. Progression j has those that grow by H(j): the
/// terms above c·H(j−1), up to c·H(j). A large factor has far fewer progressions than terms.
/// For c = 3 they are
///
/// ```text
/// terms  1 2 3 | 4 6 | 8 | 11 | 15 | 21 | …
/// step   1     | 2   | 3 | 4  | 6  | 8  | …
/// ```
#[derive(Clone)]
struct Progression {
    first: Int,
    step: Int,
    /// The index of the progression that has `step` as a term, or of an earlier one. It gives
    /// the amount by which the next step is larger.
    source: usize,
}

struct Schwenk {
    factor: Int,
    /// The first progressions, in order.
    progressions: Vec<Progression>,
    /// The last progression that was found beyond them, as the next heap is often close.
    latest: Progression,
    lease: Option<Lease>,
}

/// The Fibonacci numbers, no two of them neighbours, that add up to `heap`; largest first. Two
/// neighbours give the number before them, so no table is needed.
fn zeckendorf(heap: &Int) -> Vec<Int> {
    let mut term = Int::ONE;
    let mut next = Int::small(2);
    while next <= *heap {
        (next, term) = (&term + &next, next);
    }
    let mut rest = heap.clone();
    let mut terms = Vec::new();
    while rest > 0 {
        if term <= rest {
            rest = rest - &term;
            terms.push(term.clone());
        }
        (term, next) = (&next - &term, term);
    }
    terms
}

impl Schwenk {
    /// The progression after the given one. Those up to the term `step` must be stored.
    #[inline]
    fn after(&self, Progression { first, step, source }: &Progression) -> Progression {
        let is_passed = self.progressions.get(source + 1).is_some_and(|next| next.first <= *step);
        let source = source + usize::from(is_passed);
        let first = &self.factor * step + (first - 1) % step + 1;
        Progression { first, step: step + &self.progressions[source].step, source }
    }

    fn last_stored(&self) -> &Progression {
        &self.progressions[self.progressions.len() - 1]
    }

    /// The last progression that begins at or below `heap`, which is at least 1.
    fn progression_at(&mut self, heap: &Int, budget: &Budget) -> Result<&Progression, Limit> {
        if *heap >= self.last_stored().first {
            let mut meter = budget.meter();
            self.store_towards(heap, &mut meter, budget)?;
            if *heap >= self.last_stored().first {
                return self.walk_to(heap, &mut meter);
            }
        }
        let next = self.progressions.partition_point(|progression| progression.first <= *heap);
        Ok(&self.progressions[next - 1])
    }

    /// Stores the progressions up to `heap`. If those are too many, it stores enough for
    /// [`Self::after`] to find the rest.
    fn store_towards(
        &mut self,
        heap: &Int,
        meter: &mut Meter,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let cost = 1 + heap.spilled_bytes();
        // A term is at most twice the one before, so no step up to the heap is larger than this.
        let largest_step = heap * 2 / &self.factor;
        let must_store = |stored: usize, last: &Progression| {
            last.first <= *heap && (stored < PROGRESSIONS_STORED || last.first <= largest_step)
        };
        while must_store(self.progressions.len(), self.last_stored()) {
            meter.spend(cost)?;
            // A vector that grows is copied into one of twice the size.
            let each = 3 * size_of::<Progression>() + 2 * self.last_stored().first.spilled_bytes();
            self.lease
                .get_or_insert_with(|| budget.lease())
                .cover(self.progressions.len() * each)?;
            self.progressions.push(self.after(self.last_stored()));
        }
        Ok(())
    }

    /// [`Self::progression_at`] for a heap beyond the stored progressions.
    fn walk_to(&mut self, heap: &Int, meter: &mut Meter) -> Result<&Progression, Limit> {
        let cost = 1 + heap.spilled_bytes();
        if self.latest.first < self.last_stored().first || self.latest.first > *heap {
            self.latest = self.last_stored().clone();
        }
        loop {
            meter.spend(cost)?;
            let next = self.after(&self.latest);
            if next.first > *heap {
                return Ok(&self.latest);
            }
            self.latest = next;
        }
    }

    /// The terms of the heap's sum, largest first, and the most that may be taken.
    fn terms_and_quota(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> Result<(Vec<Int>, Int), Limit> {
        let mut rest = position.heaps.iter().max().cloned().unwrap_or_default();
        let quota = match &position.context.prev {
            _ if position.context.opening => (&rest - 1).max(Int::ZERO),
            Some((_, amount)) => amount * &self.factor,
            None => Int::ZERO,
        };
        if self.factor == 2 {
            return Ok((zeckendorf(&rest), quota));
        }
        let mut terms = Vec::new();
        while rest > 0 {
            let Progression { first, step, .. } = self.progression_at(&rest, budget)?;
            let left = (&rest - first) % step;
            terms.push(&rest - &left);
            rest = left;
        }
        Ok((terms, quota))
    }

    /// The terms that follow 1, 2, …, c+1, for a lesson to show.
    fn sample(&mut self, budget: &Budget) -> Result<String, Limit> {
        let mut term = &self.factor + 1;
        let mut terms = Vec::new();
        while terms.len() < MOST_TERMS {
            term = &self.progression_at(&term, budget)?.step + &term;
            terms.push(term.clone());
        }
        Ok(listed(terms))
    }
}

impl Method for Schwenk {
    fn name(&self) -> (MethodName, Phrase) {
        if self.factor == 2 {
            (MethodName::Fibonacci, phrase!("method-fibonacci"))
        } else {
            (MethodName::Theorem("schwenk"), phrase!("method-schwenk"))
        }
    }

    fn judge(&mut self, position: &Position, budget: &Budget) -> Judged {
        charge(position, budget)?;
        if few_heaps(position, 1).is_none() {
            return Ok(None);
        }
        let (terms, quota) = self.terms_and_quota(position, budget)?;
        Ok(Some(Judgement::of(terms.last().is_none_or(|least| *least > quota))))
    }

    /// A move wins if the smallest term of what it leaves is more than c times the amount taken. So
    /// the amount is the sum of some of the heap's smallest terms.
    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let Some(&[index]) = few_heaps(position, 1).as_deref() else { return Ok(()) };
        let (mut terms, quota) = self.terms_and_quota(position, found.budget)?;
        let mut take = Int::ZERO;
        while let Some(term) = terms.pop() {
            take += &term;
            if take <= quota && terms.last().is_none_or(|least| *least > &take * &self.factor) {
                found.put(&[index], &[&position.heaps[index] - &take])?;
            }
        }
        Ok(())
    }

    fn rule(&mut self, starts: &Starts, _: &Budget) -> Option<Rule> {
        if starts.ranges.len() != 1 {
            return None;
        }
        Some(match (starts.context.opening, self.factor == 2) {
            // Gessel's test for a Fibonacci number.
            (true, true) => {
                Rule::new(starts, |_| "5*n^2+4 in squares or 5*n^2-4 in squares".into())
                    .saying(phrase!("rule-fibonacci"))
            }
            (true, false) => Rule::default().saying(phrase!("rule-schwenk", factor = &self.factor)),
            (false, _) => Rule::default(),
        })
    }

    fn reason(&mut self, position: &Position, budget: &Budget) -> Result<Reason, Limit> {
        let (terms, quota) = self.terms_and_quota(position, budget)?;
        let heap = terms.iter().fold(Int::ZERO, |sum, term| sum + term);
        let least = terms.last().unwrap_or(&heap);
        let factor = self.factor.clone();
        let [heading, rule, why, whole, motto] = if factor == 2 {
            [
                phrase!("lesson-fibonacci-heading"),
                phrase!("lesson-fibonacci"),
                phrase!("lesson-fibonacci-why"),
                phrase!("lesson-fibonacci-whole", n = &heap),
                phrase!("lesson-motto-fibonacci"),
            ]
        } else {
            [
                phrase!("lesson-schwenk-heading"),
                phrase!(
                    "lesson-schwenk",
                    factor = &factor,
                    last = &factor + 1,
                    more = self.sample(budget)?
                ),
                phrase!("lesson-schwenk-why", factor = &factor),
                phrase!("lesson-schwenk-whole", n = &heap),
                phrase!("lesson-motto-schwenk"),
            ]
        };
        let parts = match terms.as_slice() {
            [first, ..] if terms.len() > MOST_TERMS => format!("{first} + … + {least}"),
            _ => join(&terms, " + "),
        };
        let split = match terms.len() {
            1 => whole,
            _ => phrase!("lesson-fibonacci-sum", n = &heap, parts = parts),
        };
        let here = phrase!("lesson-fibonacci-here", least = least, quota = (&quota).min(&heap));
        let steps =
            vec![Step::Say(vec![rule]), Step::Say(vec![why]), Step::Conclude(vec![split, here])];
        Ok(Reason::theorem(heading, steps, motto))
    }

    /// If a stone can be taken now, one can be taken at every later move.
    fn fewest_reached(&self, position: &Position) -> f64 {
        let can_take = position.context.opening || position.context.prev.is_some();
        if can_take { largest(position) } else { 0.0 }
    }
}
