//! Take sets whose Grundy values follow a formula, at any size.

use super::{HeapValues, Options};
use crate::rules::amounts::Amounts;
use crate::rules::primes::{divisors, is_prime, is_prime_power};
use crate::rules::take_set::{Run, TakeSet};
use crate::rules::{Family, Halt};
use crate::solve::reason::Law;
use crate::{Budget, Int, Limit};

/// The nimbers of `take SET`, if they follow one of the formulas here.
pub(in crate::solve) fn formula(set: &TakeSet) -> Option<Box<dyn HeapValues>> {
    match set.only_runs() {
        Some([Run { low, high }]) => Some(Box::new(Interval {
            low: low.clone(),
            cycle: high.as_ref().map(|high| low + high),
        })),
        _ => Some(Box::new(Remainder { modulus: modulus(set)?, set: set.clone() })),
    }
}

/// `take a..b`: G(n) = ⌊(n mod (a+b)) / a⌋. With no top it is ⌊n/a⌋, and Nim is a = 1.
struct Interval {
    /// The least amount, a.
    low: Int,
    /// a + b, if there is a top.
    cycle: Option<Int>,
}

impl HeapValues for Interval {
    #[inline]
    fn value(&mut self, heap: &Int, _: &Budget) -> Result<Option<Int>, Limit> {
        let place = match &self.cycle {
            Some(cycle) => heap % cycle,
            None => heap.clone(),
        };
        Ok(Some(if self.low == 1 { place } else { place / &self.low }))
    }

    /// The sizes worth `target` form one block in each cycle, and a move reaches two cycles.
    fn options(&mut self, heap: &Int, target: &Int, found: &mut Options) -> Result<(), Halt> {
        // Nim itself, which batches ask about by the million.
        if self.cycle.is_none() && self.low == 1 {
            return if target < heap { found.put(std::slice::from_ref(target)) } else { Ok(()) };
        }
        // With no top, any cycle that is longer than the heap gives the same values.
        let cycle = self.cycle.clone().unwrap_or_else(|| heap + &self.low + 1);
        let least = (heap - (&cycle - &self.low)).max(Int::ZERO);
        let most = heap - &self.low;
        let this_cycle = heap - heap % &cycle;
        for start in [this_cycle.clone(), this_cycle - &cycle] {
            let block = &start + target * &self.low;
            let mut size = (&block + &self.low - 1).min(&start + &cycle - 1).min(most.clone());
            while size >= block && size >= least {
                found.budget.check()?;
                found.put(std::slice::from_ref(&size))?;
                size = size - 1;
            }
        }
        Ok(())
    }

    fn law(&mut self, _: &Budget) -> Law {
        Law::Steps { width: self.low.clone(), cycle: self.cycle.clone() }
    }
}

/// A set that has 1 to m−1 and no multiple of m gives G(n) = n mod m: a move reaches every lower
/// remainder and never keeps its own. That covers `odd`, `powers of 2`, `1,primes` and `1,prime powers`.
struct Remainder {
    modulus: Int,
    set: TakeSet,
}

/// The m of a [`Remainder`]: the least amount that the set lacks, if it lacks all multiples too.
fn modulus(set: &TakeSet) -> Option<Int> {
    if set.filtered {
        return None;
    }
    let first_gap = match set.only_runs() {
        Some(runs) => runs.first().filter(|run| run.low == 1)?.high.as_ref()? + 1,
        None => (1..64).map(Int::small).find(|amount| !set.lists(amount))?,
    };
    let m = &first_gap;
    let run_avoids =
        |run: &Run| run.high.as_ref().is_some_and(|high| high / m == (&run.low - 1) / m);
    let family_avoids = |family: &Family| match family {
        Family::Odd => !m.bit(0),
        Family::Primes => is_prime(m) == Some(false),
        Family::PrimePowers => is_prime_power(m) == Some(false),
        _ => false,
    };
    // If m divides some power, it divides the sixth, as m is below 2^6.
    let powers_avoid = |base: &Int| !((base % m).pow(6) % m).is_zero();
    let avoids = set.runs.iter().all(run_avoids)
        && set.families.iter().all(family_avoids)
        && set.power_bases.iter().all(powers_avoid);
    (avoids && first_gap > 1).then_some(first_gap)
}

impl HeapValues for Remainder {
    fn value(&mut self, heap: &Int, _: &Budget) -> Result<Option<Int>, Limit> {
        Ok(Some(heap % &self.modulus))
    }

    fn options(&mut self, heap: &Int, target: &Int, found: &mut Options) -> Result<(), Halt> {
        let m = &self.modulus;
        let mut meter = found.budget.meter();
        let wanted = (heap - target) % m;
        if target >= m || wanted.is_zero() {
            return Ok(());
        }
        // A run has no multiple of m, so it has each remainder at most once.
        let in_runs = self.set.runs.iter().map(|run| {
            let amount = &run.low + (&wanted - &run.low) % m;
            Amounts::range(amount.clone(), amount.min(run.high.clone().unwrap_or_default()))
        });
        let powers = self.set.power_bases.iter().map(|base| Amounts::powers(base.clone(), heap));
        let mut sources: Vec<Amounts<Int>> = in_runs.chain(powers).collect();
        for &family in &self.set.families {
            let mut members = Amounts::family(family, heap, &mut meter)?;
            // No odd number has an even remainder, and no prime above m has one that shares a factor
            // with m. A walk through all the members would then never end.
            let is_rare = if family == Family::Odd { !wanted.bit(0) } else { wanted.gcd(m) > 1 };
            if is_rare {
                members.at_most(m.clone());
            }
            // The powers of the primes that divide m can still have such a remainder.
            if is_rare && family == Family::PrimePowers {
                let primes =
                    divisors(m, &mut meter)?.into_iter().filter(|p| is_prime(p) == Some(true));
                sources.extend(primes.map(|prime| Amounts::powers(prime, heap)));
            }
            sources.push(members);
        }
        for mut amounts in sources {
            amounts.at_most(heap.clone());
            while let Some(amount) = amounts.next(&mut meter)? {
                if &amount % m == wanted {
                    found.put(&[heap - amount])?;
                }
            }
        }
        Ok(())
    }

    fn law(&mut self, _: &Budget) -> Law {
        Law::Steps { width: Int::ONE, cycle: Some(self.modulus.clone()) }
    }
}
