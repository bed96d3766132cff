//! The game of Euclid (Cole and Davie): take a multiple of the smaller heap from the larger. The
//! mover loses if a heap is empty, or if the larger heap over the smaller lies strictly between 1
//! and the golden ratio φ.

use super::kit::*;

pub(super) fn recognise(clauses: &Clauses) -> Option<Theorem> {
    let take_multiple =
        ["move a,b -> a-k*b,b for k in 1..a/b", "move a,b -> a-k*b,b for k in 1..a/b if a >= b"];
    clauses.are(&[&take_multiple]).then(|| Theorem::new(Euclid, Some(phrase!("moves-euclid"))))
}

struct Euclid;

fn loses(a: &Int, b: &Int) -> bool {
    let smaller = a.min(b);
    let larger = a.max(b);
    smaller.is_zero() || smaller < larger && *larger <= times_golden(smaller)
}

impl Method for Euclid {
    fn name(&self) -> (MethodName, Phrase) {
        (MethodName::Euclid, phrase!("method-euclid"))
    }

    fn judge(&mut self, position: &Position, budget: &Budget) -> Judged {
        charge(position, budget)?;
        Ok(pair(position).map(|[(a, _), (b, _)]| Judgement::of(loses(&a, &b))))
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let Some([(smaller, i), (larger, j)]) = pair(position) else { return Ok(()) };
        if smaller.is_zero() {
            return Ok(());
        }
        // Only the two largest multiples can win. Any other leaves a ratio of 2 or more.
        let rest = &larger % &smaller;
        for left in [rest.clone(), rest + &smaller] {
            if left < larger && loses(&left, &smaller) {
                found.put(&[j, i], &[left, smaller.clone()])?;
            }
        }
        Ok(())
    }

    fn rule(&mut self, starts: &Starts, _: &Budget) -> Option<Rule> {
        // The ratio r is below φ when r² < r + 1.
        let loses = |_: &_| "smallest == 0 or a != b and largest^2 < smallest*total".into();
        (starts.ranges.len() == 2).then(|| Rule::new(starts, loses).saying(phrase!("rule-euclid")))
    }

    fn reason(&mut self, position: &Position, _: &Budget) -> Result<Reason, Limit> {
        let [(smaller, _), (larger, _)] = pair(position).unwrap_or_default();
        let here = if larger == smaller {
            phrase!("lesson-euclid-equal")
        } else if loses(&smaller, &larger) {
            phrase!("lesson-euclid-below", larger = larger, smaller = smaller)
        } else {
            phrase!("lesson-euclid-above", larger = larger, smaller = smaller)
        };
        let steps = vec![
            Step::Say(vec![phrase!("lesson-euclid")]),
            Step::Say(vec![phrase!("lesson-euclid-why")]),
            Step::Conclude(vec![here]),
        ];
        Ok(Reason::theorem(phrase!("lesson-euclid-heading"), steps, phrase!("lesson-motto-euclid")))
    }
}
