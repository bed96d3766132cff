//! The remainders that the members of a set can leave. A set such as `primes` has no formula, but
//! its remainders are often all that a proof needs to know of it.

use num_integer::Integer;

use super::primes::is_prime;
use super::syntax::{Family, Item};
use crate::Int;

/// The remainders of `first`, `first·base`, `first·base²` and so on. They run into a cycle.
fn of_powers(first: &Int, base: &Int, modulus: usize) -> Vec<usize> {
    let remainder = |number: &Int| (number % modulus as i64).to_usize().unwrap_or(0);
    let base = remainder(base);
    let mut is_met = vec![false; modulus];
    let mut power = remainder(first);
    while !is_met[power] {
        is_met[power] = true;
        power = power * base % modulus;
    }
    (0..modulus).filter(|&rest| is_met[rest]).collect()
}

/// The least of `base`, `base²` and so on that is at least `least`. The base must be at least 2.
fn power_from(base: &Int, least: &Int) -> Int {
    let mut power = base.clone();
    while power < *least {
        power = power * base;
    }
    power
}

/// A prime either divides the modulus, or has no factor in common with it. So do its powers.
fn of_primes(family: Family, least: &Int, modulus: usize) -> Vec<usize> {
    let mut remainders: Vec<usize> = (0..modulus).filter(|rest| rest.gcd(&modulus) == 1).collect();
    for factor in (2..=modulus).filter(|&factor| modulus.is_multiple_of(factor)) {
        let prime = Int::from(factor);
        if is_prime(&prime) != Some(true) {
            continue;
        }
        if family == Family::PrimePowers {
            remainders.extend(of_powers(&power_from(&prime, least), &prime, modulus));
        } else if prime >= *least {
            remainders.push(factor % modulus);
        }
    }
    remainders
}

impl Family {
    pub fn is_of_divisors(self) -> bool {
        matches!(self, Family::Divisors | Family::ProperDivisors | Family::OddDivisors)
    }
}

impl Item {
    /// Every remainder on division by `modulus` that a member of at least `least` can leave, and
    /// perhaps more. They rise.
    ///
    /// The divisors of a heap are narrowed further by [`may_divide`].
    pub fn remainders(&self, least: &Int, modulus: usize) -> Vec<usize> {
        let all = 0..modulus;
        let of_run = |low: Int, high: Int| {
            let low = low.max(least.clone());
            let count = (&high + 1 - &low).clamp(Int::ZERO, modulus.into()).to_i64().unwrap_or(0);
            (0..count).filter_map(|step| ((&low + step) % modulus as i64).to_usize()).collect()
        };
        let of_parity = |parity| {
            all.clone().filter(|rest| !modulus.is_multiple_of(2) || rest % 2 == parity).collect()
        };
        let mut remainders: Vec<usize> = match self {
            _ if let Some((low, high)) = self.constant_ends() => of_run(low, high),
            Item::Family(Family::Odd | Family::OddDivisors) => of_parity(1),
            Item::Family(Family::Even) => of_parity(0),
            Item::Family(Family::Digits) => of_run(Int::ONE, Int::small(9)),
            Item::Family(Family::Squares) => all.map(|root| root * root % modulus).collect(),
            Item::Family(family @ (Family::Primes | Family::PrimePowers)) => {
                of_primes(*family, least, modulus)
            }
            Item::Powers(base) if let Some(base) = base.constant().filter(|base| *base > 1) => {
                let first = if *least <= 1 { Int::ONE } else { power_from(&base, least) };
                of_powers(&first, &base, modulus)
            }
            Item::Except(kept, _) => {
                kept.iter().flat_map(|item| item.remainders(least, modulus)).collect()
            }
            _ => all.collect(),
        };
        remainders.sort_unstable();
        remainders.dedup();
        remainders
    }
}

/// Whether a number that leaves `divisor` on division by `modulus` can divide one that leaves
/// `heap`. Whatever divides both a divisor and the modulus also divides the heap.
pub(crate) fn may_divide(divisor: usize, heap: usize, modulus: usize) -> bool {
    heap.is_multiple_of(divisor.gcd(&modulus))
}
