//! Fibonacci Nim on one heap (Whinihan), and Schwenk's extension to any factor c: a move takes at
//! most c times the last one.
//!
//! The terms are H(1) = 1 and H(k+1) = H(k) + H(j), for the least j with c·H(j) ≥ H(k). Write the
//! heap as a sum of terms, always using the largest that fits. The mover wins if they may take the
//! smallest term of that sum. For c = 2 the terms are the Fibonacci numbers.

use super::kit::*;
use crate::Lease;

/// The most terms that a lesson writes out in a row.
const MOST_TERMS: usize = 10;
/// Past this many runs, only those that are needed to compute later ones are stored.
const RUNS_STORED: usize = 1 << 18;

pub(super) fn recognise(clauses: &Clauses) -> Option<Theorem> {
    let factor = clauses.largest_factor();
    clauses.are(&[&["opening: take 1..n-1"], &[&format!("take 1..{factor}*prev")]]).then(|| {
        let moves = if factor == 2 {
            phrase!("moves-fibonacci")
        } else {
            phrase!("moves-schwenk", factor = &factor)
        };
        let run = Run { first: Int::ONE, step: Int::ONE, source: 0 };
        let theory = Schwenk { factor, runs: vec![run.clone()], latest: run, lease: None };
        Theorem::new(theory, Some(moves))
    })
}

/// Run j has the terms that grow by H(j): those above c·H(j−1), up to c·H(j). A large factor has
/// far fewer runs than terms. For c = 3 the runs are
///
/// ```text
/// terms  1 2 3 | 4 6 | 8 | 11 | 15 | 21 | …
/// step   1     | 2   | 3 | 4  | 6  | 8  | …
/// ```
#[derive(Clone)]
struct Run {
    first: Int,
    step: Int,
    /// The index of a run that is no later than the one which has `step` as a term.
    source: usize,
}

struct Schwenk {
    factor: Int,
    /// The first runs, in order.
    runs: Vec<Run>,
    /// The last run that was found beyond them, as the next heap is often close.
    latest: Run,
    lease: Option<Lease>,
}

/// The Fibonacci numbers, no two of them neighbours, that add up to `heap`; largest first.
/// Two of them give the one before, so nothing is stored.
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
    /// The next run. The runs up to `run.step` must be stored.
    #[inline]
    fn after(&self, Run { first, step, source }: &Run) -> Run {
        let is_passed = self.runs.get(source + 1).is_some_and(|next| next.first <= *step);
        let source = source + usize::from(is_passed);
        let first = &self.factor * step + (first - 1) % step + 1;
        Run { first, step: step + &self.runs[source].step, source }
    }

    fn last_stored(&self) -> &Run {
        &self.runs[self.runs.len() - 1]
    }

    /// The last run that begins at or below `heap`, which is at least 1.
    fn run_of(&mut self, heap: &Int, budget: &Budget) -> Result<&Run, Limit> {
        if *heap >= self.last_stored().first {
            let mut meter = budget.meter();
            let cost = 1 + heap.spilled_bytes();
            // A term is at most twice the one before, so no step up to the heap is larger.
            let largest_step = heap * 2 / &self.factor;
            let must_store = |runs: usize, last: &Run| {
                last.first <= *heap && (runs < RUNS_STORED || last.first <= largest_step)
            };
            while must_store(self.runs.len(), self.last_stored()) {
                meter.spend(cost)?;
                // A vector that grows is copied into one of twice the size.
                let each = 3 * size_of::<Run>() + 2 * self.last_stored().first.spilled_bytes();
                self.lease.get_or_insert_with(|| budget.lease()).cover(self.runs.len() * each)?;
                self.runs.push(self.after(self.last_stored()));
            }
            if *heap >= self.last_stored().first {
                if !(&self.last_stored().first..=heap).contains(&&self.latest.first) {
                    self.latest = self.last_stored().clone();
                }
                loop {
                    meter.spend(cost)?;
                    match self.after(&self.latest) {
                        next if next.first <= *heap => self.latest = next,
                        _ => return Ok(&self.latest),
                    }
                }
            }
        }
        Ok(&self.runs[self.runs.partition_point(|run| run.first <= *heap) - 1])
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
            let Run { first, step, .. } = self.run_of(&rest, budget)?;
            let left = (&rest - first) % step;
            terms.push(&rest - &left);
            rest = left;
        }
        Ok((terms, quota))
    }

    /// The terms that follow 1, 2, …, c+1.
    fn sample(&mut self, budget: &Budget) -> Result<String, Limit> {
        let mut term = &self.factor + 1;
        let mut terms = Vec::new();
        while terms.len() < MOST_TERMS {
            term = &self.run_of(&term, budget)?.step + &term;
            terms.push(term.clone());
        }
        Ok(listed(terms))
    }
}

impl Theory for Schwenk {
    fn method(&self) -> (Method, Phrase) {
        if self.factor == 2 {
            (Method::Fibonacci, phrase!("method-fibonacci"))
        } else {
            (Method::Theorem("schwenk"), phrase!("method-schwenk"))
        }
    }

    fn judge(&mut self, position: &Position, _: bool, budget: &Budget) -> Judged {
        charge(position, budget)?;
        let Some(_) = few_heaps(position, 1) else { return Ok(None) };
        let (terms, quota) = self.terms_and_quota(position, budget)?;
        Ok(Some(Judgement::of(terms.last().is_none_or(|least| *least > quota))))
    }

    /// What is left must have no term up to c times the take, so the take is a tail of the sum.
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
        let [heading, rule, why, whole, motto] = match self.factor.clone() {
            factor if factor == 2 => [
                phrase!("lesson-fibonacci-heading"),
                phrase!("lesson-fibonacci"),
                phrase!("lesson-fibonacci-why"),
                phrase!("lesson-fibonacci-whole", n = &heap),
                phrase!("lesson-motto-fibonacci"),
            ],
            factor => [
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
            ],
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
