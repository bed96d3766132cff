//! The variables that are computed from all the heaps, such as `total` and `largest`.
//!
//! Each costs a pass over the position, so they are computed only for rules that use them.

use super::number::{Fault, Number};
use super::syntax::{Function, Var};

/// Which of the variables to compute.
#[derive(Clone, Copy, Debug)]
pub(super) struct Totals {
    /// `total`, `largest`, `smallest` and `heaps`.
    sums: bool,
    product: bool,
    nimsum: bool,
    /// The heaps themselves, for `count` and `sum`.
    pub lists_heaps: bool,
}

impl Totals {
    /// All but `product`, which soon overflows.
    pub const SUMS: Totals = Totals { sums: true, product: false, nimsum: true, lists_heaps: true };

    /// The variables for which `uses` is true.
    pub fn used(uses: impl Fn(Var) -> bool) -> Totals {
        let sums = [Var::Total, Var::Only, Var::Largest, Var::Smallest, Var::Heaps];
        Totals {
            sums: sums.into_iter().any(&uses),
            product: uses(Var::Product),
            nimsum: uses(Var::Nimsum),
            lists_heaps: uses(Var::Each),
        }
    }

    /// Computes the variables from `heaps`, and stores each in its slot. The heaps themselves are
    /// appended, so the `slots` must not have those of an earlier position.
    #[inline]
    pub fn load<N: Number>(self, heaps: &[N], slots: &mut Vec<N>) -> Result<(), Fault> {
        if self.sums {
            slots[Var::Total.slot()] =
                heaps.iter().try_fold(N::of(0), |sum, heap| sum.plus(heap))?;
            slots[Var::Largest.slot()] = heaps.iter().max().cloned().unwrap_or(N::of(0));
            slots[Var::Smallest.slot()] = heaps.iter().min().cloned().unwrap_or(N::of(0));
            slots[Var::Heaps.slot()] = N::of(heaps.len() as i64);
        }
        if self.product {
            // If a heap is empty, the product starts at 0, so that the other heaps cannot overflow.
            let has_empty_heap = heaps.iter().any(|heap| heap.is(0));
            let first = N::of(if has_empty_heap { 0 } else { 1 });
            slots[Var::Product.slot()] =
                heaps.iter().try_fold(first, |all, heap| all.times(heap))?;
        }
        if self.nimsum {
            slots[Var::Nimsum.slot()] =
                heaps.iter().try_fold(N::of(0), |sum, heap| sum.call(Function::Xor, heap))?;
        }
        if self.lists_heaps {
            slots.extend_from_slice(heaps);
        }
        Ok(())
    }
}
