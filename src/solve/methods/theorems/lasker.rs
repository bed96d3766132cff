//! Lasker's Nim, in which a move takes any number of stones or splits a heap in two. G(n) = n,
//! except that 4k+3 and 4k+4 swap.

use super::kit::*;

pub(super) fn recognise(clauses: &Clauses) -> Option<Theorem> {
    let split = ["move n -> i,n-i for i in 1..n-1", "move n -> i,n-i for i in 1..n/2", "4.0"];
    if !clauses.are(&[&split, TAKE_ANY]) {
        return None;
    }
    Some(Theorem::new(Sum::new(Box::new(Lasker), false), Some(phrase!("moves-lasker"))))
}

struct Lasker;

/// The value of a heap of n. The function is its own inverse, so it is also the heap whose value is
/// n.
fn swapped(n: &Int) -> Int {
    match (n.bit(1), n.bit(0)) {
        (true, true) => n + 1,
        (false, false) if !n.is_zero() => n - 1,
        _ => n.clone(),
    }
}

/// Counts in binary through the subsets of `places` at which `x` differs from `start`. After the
/// last subset, `x` is back at the first, and the result is false.
fn next_subset(x: &mut Int, start: &Int, places: &[u64]) -> bool {
    for &place in places {
        *x ^= &Int::power_of_two(place);
        if x.bit(place) != start.bit(place) {
            return true;
        }
    }
    false
}

impl HeapValues for Lasker {
    fn value(&mut self, heap: &Int, _: &Budget) -> Result<Option<Int>, Limit> {
        Ok(Some(swapped(heap)))
    }

    /// The parts of a split have values x and y with x ⊕ y = `target`. Each value is within 1 of
    /// its part, so x + y is within 2 of the heap.
    ///
    /// For each such sum, x + y = (x ⊕ y) + 2·(x & y) fixes the binary digits that x and y share,
    /// and the target's digits are divided between them in any way. Only the lowest two digits
    /// decide whether the sizes add up to the heap. So those are tried, and if they fit, every
    /// division of the higher digits is an option.
    fn options(&mut self, heap: &Int, target: &Int, found: &mut Options) -> Result<(), Halt> {
        if swapped(target) < *heap {
            found.put(&[swapped(target)])?;
        }
        let high_places: Vec<u64> = (2..target.bits()).filter(|&place| target.bit(place)).collect();
        let lows = |gap: i64| (0..4).map(move |low| (heap + gap, Int::small(low)));
        for (sum, low) in (-2..=2).flat_map(lows) {
            let shared = (&sum - target) / 2;
            let mut x = &shared + low;
            if shared.is_negative() || &x + (&x ^ target) != sum {
                continue;
            }
            loop {
                found.budget.check()?;
                let mut parts = [swapped(&x), swapped(&(&x ^ target))];
                parts.sort();
                if parts[0] > 0 {
                    if &parts[0] + &parts[1] != *heap {
                        break;
                    }
                    found.put(&parts)?;
                }
                if !next_subset(&mut x, &shared, &high_places) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn law(&mut self, _: &Budget) -> Law {
        Law::Lasker
    }

    fn statement(&self) -> Vec<Phrase> {
        vec![phrase!("lesson-values-splits"), phrase!("lesson-values-lasker")]
    }

    fn fewest_reached(&self, position: &Position) -> f64 {
        partitions(largest(position), 0.0).max(by_taking(position, &Int::ONE))
    }
}
