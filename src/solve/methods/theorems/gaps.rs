//! Heaps that must stay in order: a move lowers a heap, but not below its left neighbour.
//!
//! The move narrows the gap on the heap's left and widens the one on its right. So the gaps are
//! the steps of staircase Nim, with the floor on the right. That needs the heaps to be in order
//! at the start.

use super::kit::*;
use super::staircase::{Bottom, Shift, Staircase};

const STAIRS: Staircase = Staircase { bottom: Bottom::Right };

pub(super) fn recognise(clauses: &Clauses) -> Option<Theorem> {
    let lower = [
        "ordered; move a,b -> a,b-k for k in 1..b-a",
        "ordered; move a,b -> a,j for j in a..b-1",
        "ordered; move a,b -> a,a+j for j in 0..b-a-1",
    ];
    clauses.are(&[&lower]).then(|| Theorem::new(Gaps, Some(phrase!("moves-gaps"))))
}

struct Gaps;

/// Step i is heap i+1 less heap i. The last step is the floor.
fn stairs(position: &Position) -> Vec<Int> {
    position.heaps.windows(2).map(|pair| &pair[1] - &pair[0]).chain([Int::ZERO]).collect()
}

impl Method for Gaps {
    fn name(&self) -> (MethodName, Phrase) {
        (MethodName::Theorem("gaps"), phrase!("method-gaps"))
    }

    fn judge(&mut self, position: &Position, _: &Budget) -> Judged {
        if !position.heaps.is_sorted() {
            return Ok(None);
        }
        Ok(Some(Judgement::of(STAIRS.sum(&stairs(position)).is_zero())))
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let heaps = &position.heaps;
        // Gap i lies between the heaps i and i + 1, so a shift out of it lowers heap i + 1.
        for Shift { from: left, to: right, amount } in STAIRS.shifts(&stairs(position)) {
            found.put(&[left, right], &[heaps[left].clone(), &heaps[right] - amount])?;
        }
        Ok(())
    }

    fn rule(&mut self, starts: &Starts, _: &Budget) -> Option<Rule> {
        let are_in_order =
            starts.sorted || starts.ranges.windows(2).all(|pair| pair[0].high <= pair[1].low);
        let counted = STAIRS.counted(&starts.lowest().heaps);
        let loses = |names: &[String]| {
            is_balanced(counted.map(|gap| format!("{}-{}", names[gap + 1], names[gap])))
        };
        are_in_order.then(|| Rule::new(starts, loses).saying(phrase!("rule-gaps")))
    }

    fn reason(&mut self, position: &Position, _: &Budget) -> Result<Reason, Limit> {
        let stairs = stairs(position);
        let counted: Vec<_> = STAIRS.counted(&stairs).map(|step| stairs[step].clone()).collect();
        let gaps = listed(&stairs[..stairs.len() - 1]);
        let counts = listed(&counted);
        let steps = vec![
            Step::Say(vec![phrase!("lesson-gaps", gaps = gaps, counted = counts)]),
            Step::Say(vec![phrase!("lesson-gaps-why")]),
            Step::Nim(counted),
        ];
        Ok(Reason::theorem(phrase!("lesson-gaps-heading"), steps, phrase!("lesson-motto-gaps")))
    }

    /// From left to right, each heap can lose its gap a stone at a time.
    fn fewest_reached(&self, position: &Position) -> f64 {
        stairs(position).iter().filter(|gap| !gap.is_negative()).map(size).sum()
    }
}
