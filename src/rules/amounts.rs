//! The members of one entry of a set, produced one at a time.

use std::ops::RangeInclusive;

use super::compile::Code;
use super::number::{Fault, Number};
use super::primes::divisors;
use super::step::Halt;
use super::syntax::{Family, Item};
use crate::{Int, Meter};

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
    /// Those that pass the family's test, which is tried on each number in turn.
    Tested(Family),
    /// The next to try, and the one before it.
    Fibonacci(N, N),
    /// The next power to try, and the base.
    Powers(N, N),
    /// In falling order.
    Listed(Vec<N>),
    /// The members of the first entries that are in none of the second.
    Except(Vec<Amounts<N>>, Vec<Amounts<N>>),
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
            Item::Except(kept, barred) => Amounts::except([kept, barred], slots, heap)?,
        })
    }

    fn except(sides: [&[Item<Code<N>>]; 2], slots: &[N], heap: &N) -> Result<Amounts<N>, Fault> {
        let [kept, barred] = sides.map(|side| {
            side.iter().map(|item| Amounts::of(item, slots, heap)).collect::<Result<Vec<_>, _>>()
        });
        let kept = kept?;
        let barred = barred?;
        let next = kept.iter().map(|entry| &entry.next).min().cloned().unwrap_or_default();
        let last = kept.iter().map(|entry| &entry.last).max().cloned().unwrap_or_default();
        Ok(Amounts { next, last, pattern: Pattern::Except(kept, barred) })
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
            Family::Primes | Family::PrimePowers => Pattern::Tested(family),
            Family::Fibonacci => Pattern::Fibonacci(N::of(1), N::of(1)),
            _ if heap.is(0) => Pattern::Listed(Vec::new()),
            Family::All => Pattern::Listed(vec![heap.clone()]),
            Family::Digits => {
                let digits = heap.to_int().big().to_radix_le(10).1;
                let falling = (1..=9).rev().filter(|digit| digits.contains(digit));
                Pattern::Listed(falling.map(|digit| N::of(digit.into())).collect())
            }
            Family::Divisors | Family::ProperDivisors | Family::OddDivisors => {
                let all = divisors(&heap.to_int()).ok_or(Fault::Primes)?;
                let falling = all.iter().rev().skip(usize::from(family == Family::ProperDivisors));
                let fits = |divisor: &&Int| family != Family::OddDivisors || divisor.bit(0);
                Pattern::Listed(falling.filter(fits).map(N::from_int).collect::<Result<_, _>>()?)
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
            Pattern::Tested(family) => {
                let mut candidate = from;
                let last = self.last.to_int();
                while candidate <= last && !family.has(&candidate).ok_or(Fault::Primes)? {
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
            Pattern::Fibonacci(term, before) => {
                while *term < self.next {
                    let Ok(higher) = term.plus(before) else { return Ok(None) };
                    *before = std::mem::replace(term, higher);
                }
                Some(term.clone())
            }
            Pattern::Listed(members) => {
                while members.pop_if(|member| *member < self.next).is_some() {}
                members.last().cloned()
            }
            Pattern::Except(kept, barred) => {
                Amounts::first_unbarred(kept, barred, self.next.clone()..=self.last.clone(), meter)?
            }
        })
    }

    /// The least member from `low` on, which stays the next one.
    fn first_from(&mut self, low: &N, meter: &mut Meter) -> Result<Option<N>, Halt> {
        self.at_least(low.clone());
        let last = self.last.clone();
        let member = self.next(meter)?;
        (self.next, self.last) = member.clone().map_or((N::of(1), N::of(0)), |next| (next, last));
        Ok(member)
    }

    fn first_unbarred(
        kept: &mut [Amounts<N>],
        barred: &mut [Amounts<N>],
        within: RangeInclusive<N>,
        meter: &mut Meter,
    ) -> Result<Option<N>, Halt> {
        let mut low = within.start().clone();
        loop {
            let firsts =
                kept.iter_mut().filter_map(|entry| entry.first_from(&low, meter).transpose());
            let least = firsts.collect::<Result<Vec<N>, Halt>>()?.into_iter().min();
            let Some(candidate) = least.filter(|least| within.contains(least)) else {
                return Ok(None);
            };
            // A barred range is passed in one step, however long it is.
            let mut barred_to = None;
            for entry in barred.iter_mut() {
                if entry.first_from(&candidate, meter)?.as_ref() == Some(&candidate) {
                    let is_range = matches!(entry.pattern, Pattern::All);
                    barred_to = barred_to
                        .max(Some(if is_range { &entry.last } else { &candidate }.clone()));
                }
            }
            match barred_to.map(|end| end.plus(&N::of(1))) {
                None => return Ok(Some(candidate)),
                Some(Ok(past)) => low = past,
                Some(Err(_)) => return Ok(None),
            }
        }
    }
}
