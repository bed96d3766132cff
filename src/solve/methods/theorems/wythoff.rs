//! Wythoff's game: take from one heap, or the same amount from both. The P-positions are the pairs
//! (⌊dφ⌋, ⌊dφ⌋ + d) for d = 0, 1, 2, …, where φ is the golden ratio. By Beatty's theorem, every
//! number is in exactly one of them.

use super::kit::*;
use crate::rules::position::heaps_text;

pub(super) fn recognise(clauses: &Clauses) -> Option<Theorem> {
    let take_equally =
        ["move a,b -> a-k,b-k for k in 1..a", "move a,b -> a-k,b-k for k in 1..a if a <= b"];
    clauses
        .are(&[&take_equally, TAKE_ANY])
        .then(|| Theorem::new(Wythoff, Some(phrase!("moves-wythoff"))))
}

struct Wythoff;

/// The other member of the losing pair that `heap` is in.
fn partner(heap: &Int) -> Int {
    // ⌊heap/φ⌋, as 1/φ = φ − 1.
    let below = times_golden(heap) - heap;
    // The heap is either the lower member of the pair with d = `below` + 1, or the upper member of
    // the pair whose lower one is `below`.
    let is_lower = times_golden(&(&below + 1)) == *heap;
    if is_lower { heap + below + 1 } else { below }
}

impl Method for Wythoff {
    fn name(&self) -> (MethodName, Phrase) {
        (MethodName::Wythoff, phrase!("method-wythoff"))
    }

    fn judge(&mut self, position: &Position, budget: &Budget) -> Judged {
        charge(position, budget)?;
        Ok(pair(position).map(|[(a, _), (b, _)]| Judgement::of(times_golden(&(b - &a)) == a)))
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let Some([(a, i), (b, j)]) = pair(position) else { return Ok(()) };
        // Taking from one heap wins if it leaves the partner of the other.
        for (kept, heap, index) in [(&a, &b, j), (&b, &a, i)] {
            let target = partner(kept);
            if target < *heap {
                found.put(&[index], &[target])?;
            }
        }
        // Taking from both keeps the difference, and only one P-position has that difference.
        let difference = &b - &a;
        let lower = times_golden(&difference);
        if lower < a {
            found.put(&[i, j], &[lower.clone(), lower + difference])?;
        }
        Ok(())
    }

    fn rule(&mut self, starts: &Starts, _: &Budget) -> Option<Rule> {
        // ⌊dφ⌋ = ⌊(d + √(5d²))/2⌋ for the difference d.
        let loses = |_: &_| "smallest == (abs(a-b)+isqrt(5*(a-b)^2))/2".into();
        (starts.ranges.len() == 2).then(|| Rule::new(starts, loses).saying(phrase!("rule-wythoff")))
    }

    fn reason(&mut self, position: &Position, _: &Budget) -> Result<Reason, Limit> {
        let [(smaller, _), (larger, _)] = pair(position).unwrap_or_default();
        let difference = larger - &smaller;
        let lower = times_golden(&difference);
        let pair = heaps_text(&[lower.clone(), &lower + &difference]);
        let here = phrase!("lesson-wythoff-here", difference = &difference, pair = pair);
        let verdict = if smaller == lower {
            phrase!("lesson-wythoff-same")
        } else {
            phrase!("lesson-wythoff-other")
        };
        Ok(Reason::Theorem(Derivation {
            heading: phrase!("lesson-wythoff-heading"),
            steps: vec![
                Step::Say(vec![phrase!("lesson-wythoff"), phrase!("lesson-wythoff-golden")]),
                Step::Say(vec![phrase!("lesson-wythoff-why")]),
                Step::Conclude(vec![here, verdict]),
            ],
            motto: phrase!("lesson-motto-wythoff"),
            summary: Some(phrase!("worksheet-why-wythoff", n = difference)),
            lacks_rule: false,
        }))
    }

    fn fewest_reached(&self, position: &Position) -> f64 {
        by_taking(position, &Int::ONE)
    }
}
