//! Staircase Nim. Only the steps at an odd distance from the bottom count, and they play as Nim.

use crate::rules::machine::Halt;
use crate::solve::answer::Method;
use crate::solve::reason::Reason;
use crate::solve::theory::{Judgement, Sink, Theory};
use crate::{Budget, Int, Limit, Position};

pub(crate) struct Staircase {
    pub to_left: bool,
}

impl Staircase {
    /// The index of the heap `distance` steps above the bottom.
    fn index(&self, heaps: &[Int], distance: usize) -> usize {
        if self.to_left { distance } else { heaps.len() - 1 - distance }
    }

    fn counted(&self, heaps: &[Int]) -> impl Iterator<Item = usize> {
        (1..heaps.len()).step_by(2).map(move |distance| self.index(heaps, distance))
    }

    fn sum(&self, heaps: &[Int]) -> Int {
        self.counted(heaps).fold(Int::ZERO, |sum, index| sum ^ &heaps[index])
    }
}

impl Theory for Staircase {
    fn judge(
        &mut self,
        position: &Position,
        _: bool,
        _: &Budget,
    ) -> Result<Option<Judgement>, Limit> {
        Ok(Some(Judgement::by(Method::Staircase, self.sum(&position.heaps).is_zero())))
    }

    /// A counted step is lowered onto the one below, or raised from the one above.
    fn winning_moves(
        &mut self,
        position: &Position,
        _: &Budget,
        found: &mut Sink,
    ) -> Result<(), Halt> {
        let heaps = &position.heaps;
        let sum = self.sum(heaps);
        for distance in (1..heaps.len()).step_by(2).filter(|_| !sum.is_zero()) {
            let heap = &heaps[self.index(heaps, distance)];
            let excess = heap - (heap ^ &sum);
            let upper = distance + usize::from(excess.is_negative());
            if upper < heaps.len() {
                let (from, to, amount) =
                    (self.index(heaps, upper), self.index(heaps, upper - 1), excess.abs());
                if amount <= heaps[from] {
                    let (lowered, raised) = (&heaps[from] - &amount, &heaps[to] + &amount);
                    match from < to {
                        true => found.put(&[from, to], &[lowered, raised]),
                        false => found.put(&[to, from], &[raised, lowered]),
                    }?;
                }
            }
        }
        Ok(())
    }

    fn reason(&mut self, position: &Position, _: &Budget) -> Result<Reason, Limit> {
        let mut counted: Vec<usize> = self.counted(&position.heaps).collect();
        counted.sort_unstable();
        Ok(Reason::Staircase { counted, sum: self.sum(&position.heaps) })
    }
}
