//! Grundy sequences of octal games and Grundy's game, and their proved periods.

mod game;
mod mask;
mod proof;

pub(crate) use self::game::Game;
use self::mask::Census;
pub(crate) use self::mask::Mask;
pub(crate) use self::proof::proof_length;
use super::period::Period;
use crate::budget::Lease;
use crate::{Budget, Int, Limit};

/// The instructions that the kernels run on. All give the same values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Path {
    /// The definition itself.
    Scalar,
    /// Whatever vectors the build's target has: SSE2 on x86-64, NEON on Arm.
    Portable,
    Avx2,
    Avx512,
}

impl Path {
    /// The paths that this processor has, the fastest last.
    pub fn available() -> Vec<Path> {
        vec![Path::Scalar]
    }

    pub fn name(self) -> &'static str {
        ["scalar", "portable", "avx2", "avx512"][self as usize]
    }
}

/// The values of heaps 0, 1, 2 and so on, as far as they have been computed.
pub(crate) struct Sequence {
    game: Game,
    values: Vec<u32>,
    period: Option<Period>,
    lease: Lease,
}

impl Sequence {
    /// `path` is one of [`Path::available`], or `None` for the fastest.
    pub fn new(game: Game, _path: Option<Path>, budget: &Budget) -> Sequence {
        Sequence { game, values: vec![0], period: None, lease: budget.lease() }
    }

    /// Appends values that an earlier run of the same game computed. They are trusted.
    pub fn restore(&mut self, next_values: &[u32]) -> Result<(), Limit> {
        self.lease.cover(4 * (self.len() + next_values.len()))?;
        self.values.extend(next_values);
        Ok(())
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many values are held, from heap 0. Once a period is proved it is [`proof_length`].
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// The least period and preperiod, once they are proved.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The value of a heap below [`Self::len`].
    #[inline]
    pub fn at(&self, heap: usize) -> u32 {
        self.values[heap]
    }

    /// The value of any heap that is held, or that the period reaches.
    pub fn get(&self, heap: &Int) -> Option<u32> {
        let index =
            self.period.map_or_else(|| heap.to_usize(), |period| Some(period.fold(heap)))?;
        (index < self.len()).then(|| self.at(index))
    }

    /// Computes until `length` values are held or a period is proved, and reports the count to the
    /// budget as it goes. After a limit, every value that is held is right.
    pub fn extend(&mut self, length: usize, budget: &Budget) -> Result<(), Limit> {
        let mut seen = vec![false; 4096];
        while self.period.is_none() && self.len() < length {
            budget.check()?;
            self.values.push(self.game.next_value(&self.values, &mut seen));
            budget.report(self.len() as u64);
            if self.game.can_prove_period() {
                self.period = proof::proved_period(&self.values, self.game.last_place());
            }
        }
        Ok(())
    }

    /// The mask with the fewest rare heaps among the first `length` held, and their number.
    pub fn best_mask(&self, length: usize) -> Option<(Mask, u64)> {
        let mut census = Census::default();
        census.count(&self.values[1..length], 1);
        census.best_mask(&self.game.splits)
    }
}
