//! The points that a move gives.

use super::{FIRST_LOCAL, PositionFormula};
use crate::rules::number::{Fault, Number};
use crate::rules::syntax::{MoveKind, MoveRule, Var};

/// The compiled score of a clause.
pub(super) struct Score<N> {
    formula: PositionFormula<N>,
    /// The walk leaves no `n` and `k` in the slots. So they are set for each heap that the move takes
    /// from, and the results are added up.
    is_per_heap: bool,
    uses_index: bool,
}

impl<N: Number> Score<N> {
    pub fn of(rule: &MoveRule) -> Option<Score<N>> {
        let score = rule.score.as_ref()?;
        let mut formula = PositionFormula::new(score);
        if rule.kind != MoveKind::Pass {
            // The locals are the clause's own names, and no letters.
            formula.heaps_named = 0;
        }
        Some(Score {
            formula,
            is_per_heap: rule.takes_from_several() || matches!(rule.kind, MoveKind::Octal(_)),
            uses_index: score.uses(&|var| matches!(var, Var::Index(_))),
        })
    }

    /// The points for the move in which the heaps at `picked` become `parts`. `None` if they are
    /// undefined, which makes the move illegal.
    #[inline(never)]
    pub fn gain(
        &self,
        heaps: &[N],
        picked: &[usize],
        parts: &[N],
        slots: &mut [N],
    ) -> Result<Option<N>, Fault> {
        if !self.is_per_heap {
            return self.formula.value(heaps, slots);
        }
        let mut sum = N::of(0);
        // An octal move may leave several parts of its one heap.
        for (&index, parts) in picked.iter().zip(parts.chunks(parts.len() / picked.len())) {
            let heap = &heaps[index];
            slots[FIRST_LOCAL] = heap.clone();
            slots[FIRST_LOCAL + 1] =
                parts.iter().try_fold(heap.clone(), |rest, part| rest.minus(part))?;
            if self.uses_index {
                slots[Var::Index(0).slot()] = N::of(index as i64 + 1);
            }
            let Some(points) = self.formula.value(heaps, slots)? else { return Ok(None) };
            sum = sum.plus(&points)?;
        }
        Ok(Some(sum))
    }
}
