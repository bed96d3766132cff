//! The variables that take a pass over all the heaps, which is skipped where none is used.

use super::number::{Fault, Number};
use super::syntax::Var;

/// Which of them are used.
#[derive(Clone, Copy, Debug)]
pub(super) struct Totals {
    sums: bool,
    product: bool,
}

impl Totals {
    /// `total`, `largest` and `smallest`.
    pub const SUMS: Totals = Totals { sums: true, product: false };

    pub fn used(uses: impl Fn(Var) -> bool) -> Totals {
        let sums = [Var::Total, Var::Only, Var::Largest, Var::Smallest].into_iter().any(&uses);
        Totals { sums, product: uses(Var::Product) }
    }

    #[inline]
    pub fn load<N: Number>(self, heaps: &[N], slots: &mut [N]) -> Result<(), Fault> {
        if self.sums {
            slots[Var::Total.slot()] =
                heaps.iter().try_fold(N::of(0), |sum, heap| sum.plus(heap))?;
            slots[Var::Largest.slot()] = heaps.iter().max().cloned().unwrap_or(N::of(0));
            slots[Var::Smallest.slot()] = heaps.iter().min().cloned().unwrap_or(N::of(0));
        }
        if self.product {
            // An empty heap goes first, so that the others cannot overflow.
            let first = N::of((!heaps.iter().any(|heap| heap.is(0))).into());
            slots[Var::Product.slot()] =
                heaps.iter().try_fold(first, |all, heap| all.times(heap))?;
        }
        Ok(())
    }
}
