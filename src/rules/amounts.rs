//! The members of one entry of a set, produced one at a time.

use super::compile::Code;
use super::number::{Fault, Number};
use super::primes::{divisors, is_prime};
use super::step::Halt;
use super::syntax::{Family, Item};
use crate::Meter;

/// The members from `next` to `last` that fit a pattern, in rising order.
#[derive(Clone, Debug)]
pub(crate) struct Amounts<N> {
    next: N,
    last: N,
    pattern: Pattern<N>,
}

#[derive(Clone, Debug)]
enum Pattern<N> {
    All,
    /// Those that are odd if true, and even if not.
    Parity(bool),
    Squares,
    Primes,
    /// The next power to try, and the base.
    Powers(N, N),
    /// In falling order.
    Listed(Vec<N>),
}

impl<N: Number> Amounts<N> {
    pub fn range(low: N, high: N) -> Amounts<N> {
        Amounts { next: low, last: high, pattern: Pattern::All }
    }

    /// The entry's members where the variables are `slots`. Named sets stop at `heap`.
    #[inline]
    pub fn of(item: &Item<Code<N>>, slots: &[N], heap: &N) -> Result<Amounts<N>, Fault> {
        let none = || Amounts::range(N::of(1), N::of(0));
        Ok(match item {
            Item::One(amount) => {
                amount.defined(slots)?.map_or_else(none, |k| Amounts::range(k.clone(), k))
            }
            Item::Range(low, high) => match (low.defined(slots)?, high.defined(slots)?) {
                (Some(low), Some(high)) => Amounts::range(low, high),
                _ => none(),
            },
            Item::Family(family) => Amounts::family(*family, heap)?,
            Item::Powers(base) => {
                base.defined(slots)?.map_or_else(none, |b| Amounts::powers(b, heap))
            }
        })
    }

    pub fn powers(base: N, heap: &N) -> Amounts<N> {
        let last = if base > N::of(1) { heap.clone() } else { heap.clone().min(N::of(1)) };
        Amounts { next: N::of(1), last, pattern: Pattern::Powers(N::of(1), base) }
    }

    pub fn family(family: Family, heap: &N) -> Result<Amounts<N>, Fault> {
        let pattern = match family {
            Family::Any => Pattern::All,
            Family::Odd | Family::Even => Pattern::Parity(family == Family::Odd),
            Family::Squares => Pattern::Squares,
            Family::Primes => Pattern::Primes,
            _ if heap.is(0) => Pattern::Listed(Vec::new()),
            Family::Divisors | Family::ProperDivisors => {
                let all = divisors(&heap.to_int()).ok_or(Fault::Primes)?;
                let falling = all.iter().rev().skip(usize::from(family == Family::ProperDivisors));
                Pattern::Listed(falling.map(N::from_int).collect::<Result<_, _>>()?)
            }
        };
        Ok(Amounts { next: N::of(1), last: heap.clone(), pattern })
    }

    #[inline]
    pub fn at_least(&mut self, low: N) {
        if low > self.next {
            self.next = low;
        }
    }

    #[inline]
    pub fn at_most(&mut self, high: N) {
        if high < self.last {
            self.last = high;
        }
    }

    /// Whether the ends are more than `count` apart.
    #[inline]
    pub fn spans_over(&self, count: i64) -> bool {
        self.next.plus(&N::of(count)).is_ok_and(|far| far < self.last)
    }

    /// Keeps only the members among `wanted`, without walking through the rest.
    pub fn keep_only(&mut self, wanted: &[N], meter: &mut Meter) -> Result<(), Halt> {
        let mut kept = Vec::new();
        for value in wanted {
            let mut one = self.clone();
            one.at_least(value.clone());
            one.at_most(value.clone());
            kept.extend(one.next(meter)?);
        }
        kept.sort_by(|a, b| b.cmp(a));
        kept.dedup();
        self.pattern = Pattern::Listed(kept);
        Ok(())
    }

    #[inline]
    pub fn next(&mut self, meter: &mut Meter) -> Result<Option<N>, Halt> {
        if self.next > self.last {
            return Ok(None);
        }
        meter.spend(self.next.weight())?;
        let member = match self.pattern {
            Pattern::All => self.next.clone(),
            _ => match self.seek(meter)? {
                Some(member) if member <= self.last => member,
                _ => return Ok(None),
            },
        };
        match member.plus(&N::of(1)) {
            Ok(next) => self.next = next,
            Err(_) => (self.next, self.last) = (N::of(1), N::of(0)),
        }
        Ok(Some(member))
    }

    /// The first member from `next` on. One that overflows is past `last`, so it is `None`.
    fn seek(&mut self, meter: &mut Meter) -> Result<Option<N>, Halt> {
        let from = self.next.to_int();
        Ok(match &mut self.pattern {
            Pattern::All => Some(self.next.clone()),
            Pattern::Parity(odd) => self.next.plus(&N::of((from.bit(0) != *odd).into())).ok(),
            Pattern::Squares => {
                let root = (from - 1).isqrt() + 1;
                N::from_int(&(&root * &root)).ok()
            }
            Pattern::Primes => {
                let (mut candidate, last) = (from, self.last.to_int());
                while candidate <= last && !is_prime(&candidate).ok_or(Fault::Primes)? {
                    meter.spend(8)?;
                    candidate = candidate + 1;
                }
                N::from_int(&candidate).ok()
            }
            Pattern::Powers(power, base) => {
                while *power < self.next {
                    let Ok(higher) = power.times(base) else { return Ok(None) };
                    *power = higher;
                }
                Some(power.clone())
            }
            Pattern::Listed(members) => {
                std::iter::from_fn(|| members.pop()).find(|member| *member >= self.next)
            }
        })
    }
}
