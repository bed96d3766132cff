//! Staircase Nim. Only the steps at an odd distance from the bottom count, and they play as Nim.
//!
//! Stones that are moved onto such a step can be moved on at once to the next, which does not
//! count. So that kind of move never helps the player who is losing.

use super::kit::*;

pub(super) fn recognise(clauses: &Clauses) -> Option<Theorem> {
    let (bottom, moves) = if clauses.are(&[&["ordered; move a,b -> a+k,b-k for k in 1..b"]]) {
        (Bottom::Left, phrase!("moves-staircase-left"))
    } else if clauses.are(&[&["ordered; move a,b -> a-k,b+k for k in 1..a"]]) {
        (Bottom::Right, phrase!("moves-staircase-right"))
    } else {
        return None;
    };
    Some(Theorem::new(Staircase { bottom }, Some(moves)))
}

/// The end of the row that the stones move towards.
#[derive(Clone, Copy)]
pub(super) enum Bottom {
    Left,
    Right,
}

pub(super) struct Staircase {
    pub bottom: Bottom,
}

/// A move of `amount` stones between the heaps with these indexes.
pub(super) struct Shift {
    pub from: usize,
    pub to: usize,
    pub amount: Int,
}

impl Staircase {
    /// The index of the heap `distance` steps above the bottom.
    fn index(&self, heaps: &[Int], distance: usize) -> usize {
        match self.bottom {
            Bottom::Left => distance,
            Bottom::Right => heaps.len() - 1 - distance,
        }
    }

    /// The indexes of the steps that count, rising.
    pub fn counted(&self, heaps: &[Int]) -> impl Iterator<Item = usize> + use<> {
        let first = match self.bottom {
            Bottom::Left => 1,
            Bottom::Right => heaps.len() % 2,
        };
        (first..heaps.len()).step_by(2)
    }

    /// The nim-sum of the steps that count.
    pub fn sum(&self, heaps: &[Int]) -> Int {
        self.counted(heaps).fold(Int::ZERO, |sum, index| sum ^ &heaps[index])
    }

    /// The winning moves. Each gives one counted step the size that makes the nim-sum 0, by lowering
    /// stones to the step below, or by bringing them down from the step above if that has enough.
    pub fn shifts(&self, heaps: &[Int]) -> impl Iterator<Item = Shift> {
        let sum = self.sum(heaps);
        (1..heaps.len()).step_by(2).filter_map(move |distance| {
            let heap = &heaps[self.index(heaps, distance)];
            let excess = heap - (heap ^ &sum);
            let upper = if excess.is_negative() { distance + 1 } else { distance };
            if excess.is_zero() || upper >= heaps.len() {
                return None;
            }
            let from = self.index(heaps, upper);
            let to = self.index(heaps, upper - 1);
            let amount = excess.abs();
            (amount <= heaps[from]).then_some(Shift { from, to, amount })
        })
    }
}

impl Method for Staircase {
    fn name(&self) -> (MethodName, Phrase) {
        (MethodName::Staircase, phrase!("method-staircase"))
    }

    fn judge(&mut self, position: &Position, _: &Budget) -> Judged {
        Ok(Some(Judgement::of(self.sum(&position.heaps).is_zero())))
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let heaps = &position.heaps;
        for Shift { from, to, amount } in self.shifts(heaps) {
            let lowered = &heaps[from] - &amount;
            let raised = &heaps[to] + &amount;
            if from < to {
                found.put(&[from, to], &[lowered, raised])?;
            } else {
                found.put(&[to, from], &[raised, lowered])?;
            }
        }
        Ok(())
    }

    fn rule(&mut self, starts: &Starts, _: &Budget) -> Option<Rule> {
        let counted = || self.counted(&starts.lowest().heaps);
        let rule = Rule::new(starts, |names| is_balanced(counted().map(|step| &names[step])));
        if rule.formula.is_some() {
            return Some(rule);
        }
        // There are too many heaps for a formula, so the rule is given in words.
        let numbers = listed(counted().map(|step| step + 1));
        Some(rule.saying(phrase!("rule-staircase", numbers = numbers)))
    }

    fn reason(&mut self, position: &Position, _: &Budget) -> Result<Reason, Limit> {
        let heaps = &position.heaps;
        let bottom = match self.bottom {
            Bottom::Left => 1,
            Bottom::Right => heaps.len(),
        };
        let numbers = listed(self.counted(heaps).map(|index| index + 1));
        let steps = vec![
            Step::Say(vec![phrase!("lesson-staircase", bottom = bottom, numbers = numbers)]),
            Step::Say(vec![phrase!("lesson-staircase-why")]),
            Step::Nim(self.counted(heaps).map(|index| heaps[index].clone()).collect()),
        ];
        let motto = phrase!("lesson-motto-staircase");
        Ok(Reason::theorem(phrase!("lesson-staircase-heading"), steps, motto))
    }

    /// The stones can go down one at a time, a step a move.
    fn fewest_reached(&self, position: &Position) -> f64 {
        let heaps = &position.heaps;
        (0..heaps.len()).map(|height| size(&heaps[self.index(heaps, height)]) * height as f64).sum()
    }
}
