//! Staircase Nim. Only the steps at an odd distance from the bottom count, and they play as Nim.

use super::kit::*;

pub(super) fn recognise(clauses: &Clauses) -> Option<Theorem> {
    let (to_left, moves) = if clauses.are(&[&["ordered; move a,b -> a+k,b-k for k in 1..b"]]) {
        (true, phrase!("moves-staircase-left"))
    } else if clauses.are(&[&["ordered; move a,b -> a-k,b+k for k in 1..a"]]) {
        (false, phrase!("moves-staircase-right"))
    } else {
        return None;
    };
    Some(Theorem::new(Staircase { to_left }, Some(moves)))
}

pub(super) struct Staircase {
    pub to_left: bool,
}

impl Staircase {
    /// The index of the heap `distance` steps above the bottom.
    fn index(&self, heaps: &[Int], distance: usize) -> usize {
        if self.to_left { distance } else { heaps.len() - 1 - distance }
    }

    /// The indexes of the steps that count, rising.
    pub fn counted(&self, heaps: &[Int]) -> impl Iterator<Item = usize> + use<> {
        let first = if self.to_left { 1 } else { heaps.len() % 2 };
        (first..heaps.len()).step_by(2)
    }

    pub fn sum(&self, heaps: &[Int]) -> Int {
        self.counted(heaps).fold(Int::ZERO, |sum, index| sum ^ &heaps[index])
    }

    /// The winning moves as (from, to, amount). Each lowers a counted step onto the one below, or
    /// raises it from the one above.
    pub fn shifts(&self, heaps: &[Int]) -> impl Iterator<Item = (usize, usize, Int)> {
        let sum = self.sum(heaps);
        (1..heaps.len()).step_by(2).filter_map(move |distance| {
            let heap = &heaps[self.index(heaps, distance)];
            let excess = heap - (heap ^ &sum);
            let upper = Some(distance + usize::from(excess.is_negative()));
            let upper = upper.filter(|&upper| upper < heaps.len() && !excess.is_zero())?;
            let from = self.index(heaps, upper);
            let to = self.index(heaps, upper - 1);
            (excess.abs() <= heaps[from]).then(|| (from, to, excess.abs()))
        })
    }
}

impl Theory for Staircase {
    fn method(&self) -> (Method, Phrase) {
        (Method::Staircase, phrase!("method-staircase"))
    }

    fn judge(&mut self, position: &Position, _: bool, _: &Budget) -> Judged {
        Ok(Some(Judgement::of(self.sum(&position.heaps).is_zero())))
    }

    fn winning_moves(&mut self, position: &Position, found: &mut Sink) -> Result<(), Halt> {
        let heaps = &position.heaps;
        self.shifts(heaps).try_for_each(|(from, to, amount)| {
            let lowered = &heaps[from] - &amount;
            let raised = &heaps[to] + &amount;
            if from < to {
                found.put(&[from, to], &[lowered, raised])
            } else {
                found.put(&[to, from], &[raised, lowered])
            }
        })
    }

    fn rule(&mut self, starts: &Starts, _: &Budget) -> Option<Rule> {
        let counted = || self.counted(&starts.lowest().heaps);
        let rule = Rule::new(starts, |names| is_balanced(counted().map(|step| &names[step])));
        let is_long = rule.formula.is_none();
        Some(if is_long {
            rule.saying(phrase!("rule-staircase", numbers = listed(counted().map(|step| step + 1))))
        } else {
            rule
        })
    }

    fn reason(&mut self, position: &Position, _: &Budget) -> Result<Reason, Limit> {
        let heaps = &position.heaps;
        let bottom = if self.to_left { 1 } else { heaps.len() };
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
