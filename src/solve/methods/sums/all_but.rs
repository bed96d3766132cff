//! The proof of a saltus for a take set that has all the amounts but finitely many.
//!
//! Let a be the largest amount that the set lacks. From a heap of n, a move reaches every heap below
//! n − a, so let m be the least value that none of those has. No later value is below m. So all the
//! later values, counted from m, follow from a *state*: which values above m those heaps have, and the
//! last a values, with all that lie below m alike. If the state comes again after p heaps, with m larger
//! by s, then G(n + p) = G(n) + s for ever.

use crate::Int;
use crate::rules::take_set::{Run, TakeSet};
use crate::solve::saltus::Saltus;

pub(super) struct AllBut {
    set: TakeSet,
    /// The largest amount that the set lacks.
    pub last_barred: usize,
}

/// Its values are counted from m.
#[derive(PartialEq)]
struct State {
    /// Those of the far heaps that are above m, rising.
    far: Vec<u32>,
    /// Those of the last a heaps, or `None` for one below m.
    near: Vec<Option<u32>>,
}

impl AllBut {
    /// `None` unless the set has every large amount.
    pub fn of(set: &TakeSet) -> Option<AllBut> {
        let Run { low, high: None } = set.only_runs()?.last()? else { return None };
        Some(AllBut { set: set.clone(), last_barred: (low - 1).to_usize()? })
    }

    pub fn has(&self, amount: &Int) -> bool {
        self.set.lists(amount)
    }

    /// The m and the state of the heap that follows these `values`.
    fn state(&self, values: &[u32]) -> Option<(u32, State)> {
        let (far, near) = values.split_at(values.len().checked_sub(self.last_barred)?);
        // No heap is worth more than its size.
        let mut is_taken = vec![false; far.len() + 1];
        for &value in far {
            is_taken[value as usize] = true;
        }
        let least = is_taken.iter().position(|&is_taken| !is_taken)?;
        let above = (0..).zip(&is_taken[least..]).filter(|(_, is_taken)| **is_taken);
        let far = above.map(|(value, _)| value).collect();
        let near = near.iter().map(|value| value.checked_sub(least as u32)).collect();
        Some((least as u32, State { far, near }))
    }

    /// Whether the values are proved to go on for ever with a `saltus` that their last turn has.
    pub fn goes_on_with(&self, saltus: Saltus, values: &[u32]) -> bool {
        let earlier = self.state(&values[..values.len() - saltus.period]);
        earlier
            .is_some_and(|(least, state)| self.state(values) == Some((least + saltus.rise, state)))
    }
}
