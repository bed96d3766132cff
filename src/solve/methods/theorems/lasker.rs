//! Lasker's Nim: G(n) = n, except that 4k+3 and 4k+4 swap.

use super::kit::*;

pub(super) fn recognise(clauses: &Clauses) -> Option<Theorem> {
    let split = ["move n -> i,n-i for i in 1..n-1", "move n -> i,n-i for i in 1..n/2", "4.0"];
    let is_it = clauses.are(&[&split, TAKE_ANY]);
    is_it.then(|| Theorem::new(Sum::new(Box::new(Lasker), false), Some(phrase!("moves-lasker"))))
}

struct Lasker;

/// It is its own inverse.
fn swap(n: &Int) -> Int {
    match (n.bit(1), n.bit(0)) {
        (true, true) => n + 1,
        (false, false) if !n.is_zero() => n - 1,
        _ => n.clone(),
    }
}

impl HeapValues for Lasker {
    fn value(&mut self, heap: &Int, _: &Budget) -> Result<Option<Int>, Limit> {
        Ok(Some(swap(heap)))
    }

    /// A split has values x and y with x ⊕ y = `target` and x + y within 2 of the heap. Their sum
    /// fixes the digits that they share, and they divide the target's digits between them. Only
    /// the lowest two digits decide whether the sizes add up.
    fn options(&mut self, heap: &Int, target: &Int, found: &mut Options) -> Result<(), Halt> {
        if swap(target) < *heap {
            found.put(&[swap(target)])?;
        }
        let high_places: Vec<u64> = (2..target.bits()).filter(|&place| target.bit(place)).collect();
        for (sum, low) in
            (-2..=2).flat_map(|gap| (0..4).map(move |low| (heap + gap, Int::small(low))))
        {
            let shared = (&sum - target) / 2;
            let mut x = &shared + low;
            if shared.is_negative() || &x + (&x ^ target) != sum {
                continue;
            }
            loop {
                found.budget.check()?;
                let mut parts = [swap(&x), swap(&(&x ^ target))];
                parts.sort();
                if parts[0] > 0 {
                    if &parts[0] + &parts[1] != *heap {
                        break;
                    }
                    found.put(&parts)?;
                }
                // Count on through the subsets of the target's high digits.
                let stays_one = |&place: &u64| {
                    x ^= &Int::power_of_two(place);
                    x.bit(place) != shared.bit(place)
                };
                if !high_places.iter().any(stays_one) {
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
