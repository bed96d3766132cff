//! Iteration over the members of one entry of a set, such as `1..n/2` or `squares`.

use std::ops::RangeInclusive;

use super::compile::Code;
use super::number::{Fault, Number};
use super::primes::divisors;
use super::step::Halt;
use super::syntax::{Family, Item};
use crate::{Int, Meter};

/// The numbers from `next` to `last` that fit a pattern, in rising order. The ends can be narrowed
/// at any time, and the members outside them are then skipped without being produced.
#[derive(Clone, Debug)]
pub(crate) struct Amounts<N> {
    next: N,
    last: N,
    pattern: Pattern<N>,
}

#[derive(Clone, Debug)]
enum Pattern<N> {
    All,
    Parity {
        odd: bool,
    },
    Squares,
    /// The numbers that pass the family's test, which is tried on each in turn.
    Tested(Family),
    /// `term` is the next Fibonacci number to try.
    Fibonacci {
        term: N,
        previous: N,
    },
    /// `power` is the next power to try.
    Powers {
        power: N,
        base: N,
    },
    /// The members in falling order, so that the next one can be popped.
    Listed(Vec<N>),
    /// The members of `kept` that are in none of `barred`.
    Except {
        kept: Vec<Amounts<N>>,
        barred: Vec<Amounts<N>>,
    },
}

impl<N: Number> Amounts<N> {
    pub fn range(low: N, high: N) -> Amounts<N> {
        Amounts { next: low, last: high, pattern: Pattern::All }
    }

    pub fn empty() -> Amounts<N> {
        Amounts::range(N::of(1), N::of(0))
    }

    /// The members of `item`, with its variables read from `slots`. A family stops at `heap`, and
    /// an entry with an undefined expression is empty.
    #[inline]
    pub fn of(
        item: &Item<Code<N>>,
        slots: &[N],
        heap: &N,
        meter: &mut Meter,
    ) -> Result<Amounts<N>, Halt> {
        Ok(match item {
            Item::One(amount) => match amount.defined(slots)? {
                Some(amount) => Amounts::range(amount.clone(), amount),
                None => Amounts::empty(),
            },
            Item::Range(low, high) => match (low.defined(slots)?, high.defined(slots)?) {
                (Some(low), Some(high)) => Amounts::range(low, high),
                _ => Amounts::empty(),
            },
            Item::Family(family) => Amounts::family(*family, heap, meter)?,
            Item::Powers(base) => match base.defined(slots)? {
                Some(base) => Amounts::powers(base, heap),
                None => Amounts::empty(),
            },
            Item::Except(kept, barred) => Amounts::except(kept, barred, slots, heap, meter)?,
        })
    }

    fn except(
        kept: &[Item<Code<N>>],
        barred: &[Item<Code<N>>],
        slots: &[N],
        heap: &N,
        meter: &mut Meter,
    ) -> Result<Amounts<N>, Halt> {
        let mut members = |item| Amounts::of(item, slots, heap, meter);
        let kept: Vec<_> = kept.iter().map(&mut members).collect::<Result<_, _>>()?;
        let barred: Vec<_> = barred.iter().map(members).collect::<Result<_, _>>()?;
        let next = kept.iter().map(|entry| &entry.next).min().cloned().unwrap_or_default();
        let last = kept.iter().map(|entry| &entry.last).max().cloned().unwrap_or_default();
        Ok(Amounts { next, last, pattern: Pattern::Except { kept, barred } })
    }

    /// The powers of `base` from 1 up to `heap`. A base below 2 gives only 1.
    pub fn powers(base: N, heap: &N) -> Amounts<N> {
        let last = if base > N::of(1) { heap.clone() } else { heap.clone().min(N::of(1)) };
        Amounts { next: N::of(1), last, pattern: Pattern::Powers { power: N::of(1), base } }
    }

    /// The family's members from 1 up to `heap`.
    pub fn family(family: Family, heap: &N, meter: &mut Meter) -> Result<Amounts<N>, Halt> {
        let pattern = match family {
            Family::Any => Pattern::All,
            Family::Odd | Family::Even => Pattern::Parity { odd: family == Family::Odd },
            Family::Squares => Pattern::Squares,
            Family::Primes | Family::PrimePowers => Pattern::Tested(family),
            Family::Fibonacci => Pattern::Fibonacci { term: N::of(1), previous: N::of(1) },
            _ if heap.is(0) => Pattern::Listed(Vec::new()),
            Family::All => Pattern::Listed(vec![heap.clone()]),
            Family::Digits => {
                let (_sign, digits) = heap.to_int().big().to_radix_le(10);
                let falling = (1..=9).rev().filter(|digit| digits.contains(digit));
                Pattern::Listed(falling.map(|digit| N::of(digit.into())).collect())
            }
            Family::Divisors | Family::ProperDivisors | Family::OddDivisors => {
                let all = divisors(&heap.to_int(), meter)?;
                let falling = all.iter().rev().skip(usize::from(family == Family::ProperDivisors));
                let fits = |divisor: &&Int| family != Family::OddDivisors || divisor.bit(0);
                Pattern::Listed(falling.filter(fits).map(N::from_int).collect::<Result<_, _>>()?)
            }
        };
        Ok(Amounts { next: N::of(1), last: heap.clone(), pattern })
    }

    /// Drops the members below `low`.
    #[inline]
    pub fn at_least(&mut self, low: N) {
        if low > self.next {
            self.next = low;
        }
    }

    /// Drops the members above `high`.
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
            if let Some(member) = one.next(meter)? {
                kept.push(member);
            }
        }
        kept.sort_by(|a, b| b.cmp(a));
        kept.dedup();
        self.pattern = Pattern::Listed(kept);
        Ok(())
    }

    /// Takes the least member that is left.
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
            Err(_) => self.exhaust(),
        }
        Ok(Some(member))
    }

    /// Drops all the members that are left.
    #[inline]
    fn exhaust(&mut self) {
        self.next = N::of(1);
        self.last = N::of(0);
    }

    /// The first number from `next` on that fits the pattern. It may lie beyond `last`. One that
    /// overflows certainly does, so it is returned as `None`.
    fn seek(&mut self, meter: &mut Meter) -> Result<Option<N>, Halt> {
        let from = self.next.to_int();
        Ok(match &mut self.pattern {
            Pattern::All => Some(self.next.clone()),
            Pattern::Parity { odd } => {
                let step = i64::from(from.bit(0) != *odd);
                self.next.plus(&N::of(step)).ok()
            }
            Pattern::Squares => {
                let root = (from - 1).isqrt() + 1;
                N::from_int(&(&root * &root)).ok()
            }
            Pattern::Tested(family) => {
                let mut candidate = from;
                let last = self.last.to_int();
                while candidate <= last && !family.has(&candidate).ok_or(Fault::Primes)? {
                    meter.spend(1)?;
                    candidate = candidate + 1;
                }
                N::from_int(&candidate).ok()
            }
            Pattern::Powers { power, base } => {
                while *power < self.next {
                    let Ok(higher) = power.times(base) else { return Ok(None) };
                    *power = higher;
                }
                Some(power.clone())
            }
            Pattern::Fibonacci { term, previous } => {
                while *term < self.next {
                    let Ok(higher) = term.plus(previous) else { return Ok(None) };
                    *previous = std::mem::replace(term, higher);
                }
                Some(term.clone())
            }
            Pattern::Listed(members) => {
                while members.pop_if(|member| *member < self.next).is_some() {}
                members.last().cloned()
            }
            Pattern::Except { kept, barred } => {
                Amounts::first_unbarred(kept, barred, self.next.clone()..=self.last.clone(), meter)?
            }
        })
    }

    /// The least member from `low` on. Unlike [`Self::next`], this does not take the member.
    fn peek_from(&mut self, low: &N, meter: &mut Meter) -> Result<Option<N>, Halt> {
        self.at_least(low.clone());
        let last = self.last.clone();
        let member = self.next(meter)?;
        match &member {
            Some(member) => {
                self.next = member.clone();
                self.last = last;
            }
            None => self.exhaust(),
        }
        Ok(member)
    }

    /// The least number `within` the range that is in some entry of `kept` and in none of `barred`.
    fn first_unbarred(
        kept: &mut [Amounts<N>],
        barred: &mut [Amounts<N>],
        within: RangeInclusive<N>,
        meter: &mut Meter,
    ) -> Result<Option<N>, Halt> {
        let mut low = within.start().clone();
        loop {
            let mut least = None;
            for entry in kept.iter_mut() {
                if let Some(first) = entry.peek_from(&low, meter)?
                    && least.as_ref().is_none_or(|least| first < *least)
                {
                    least = Some(first);
                }
            }
            let Some(candidate) = least.filter(|least| within.contains(least)) else {
                return Ok(None);
            };
            // A barred range is passed in one step, however long it is.
            let mut barred_to = None;
            for entry in barred.iter_mut() {
                if entry.peek_from(&candidate, meter)?.as_ref() == Some(&candidate) {
                    let is_range = matches!(entry.pattern, Pattern::All);
                    let end = if is_range { &entry.last } else { &candidate };
                    barred_to = barred_to.max(Some(end.clone()));
                }
            }
            let Some(barred_to) = barred_to else { return Ok(Some(candidate)) };
            let Ok(past_barred) = barred_to.plus(&N::of(1)) else { return Ok(None) };
            low = past_barred;
        }
    }
}
