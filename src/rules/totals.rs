//! The variables that are computed from all the heaps: `total`, `largest`, `smallest` and
//! `product`.
//!
//! Each costs a pass over the position, so they are computed only for rules that use them.

use super::number::{Fault, Number};
use super::syntax::Var;

/// Which of the variables to compute.
#[derive(Clone, Copy, Debug)]
pub(super) struct Totals {
    /// `total`, `largest` and `smallest`.
    sums: bool,
    product: bool,
}

impl Totals {
    /// All but `product`.
    pub const SUMS: Totals = Totals { sums: true, product: false };

    /// The variables for which `uses` is true.
    pub fn used(uses: impl Fn(Var) -> bool) -> Totals {
        let sums = [Var::Total, Var::Only, Var::Largest, Var::Smallest].into_iter().any(&uses);
        Totals { sums, product: uses(Var::Product) }
    }

    /// Computes the variables from `heaps`, and stores each in its slot.
    #[inline]
    pub fn load<N: Number>(self, heaps: &[N], slots: &mut [N]) -> Result<(), Fault> {
        if self.sums {
            slots[Var::Total.slot()] =
                heaps.iter().try_fold(N::of(0), |sum, heap| sum.plus(heap))?;
            slots[Var::Largest.slot()] = heaps.iter().max().cloned().unwrap_or(N::of(0));
            slots[Var::Smallest.slot()] = heaps.iter().min().cloned().unwrap_or(N::of(0));
        }
        if self.product {
            // If a heap is empty, the product starts at 0, so that the other heaps cannot overflow.
            let has_empty_heap = heaps.iter().any(|heap| heap.is(0));
            let first = N::of(if has_empty_heap { 0 } else { 1 });
            slots[Var::Product.slot()] =
                heaps.iter().try_fold(first, |all, heap| all.times(heap))?;
        }
        Ok(())
    }
}
