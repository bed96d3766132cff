//! Grundy values of a hexadecimal game, in which a move may leave three heaps.
//!
//! Guy and Smith's theorem carries over. Let t be the most that a move takes, and e ≥ 1. If
//! G(n+p) = G(n) for e ≤ n < 3e + 2p + t, it holds for every later n too: the largest part that
//! a move on n+p leaves is at least e+p, so p stones can be taken off it, and put back.
//!
//! Many such games have a saltus instead, which `austin` proves.

use super::austin::Austin;
use super::{HeapValues, Options};
use crate::rules::{Halt, OctalCode};
use crate::solve::method::{Attempt, Quote};
use crate::solve::period::{Criterion, Period, place, proved_period};
use crate::solve::queries::grundy::length_to;
use crate::solve::reason::Law;
use crate::solve::saltus::Saltus;
use crate::{Budget, Int, Lease, Limit, Meter};

/// How many values are worth computing only to show a period.
const LOOKED_AT_FOR_A_PERIOD: usize = 1 << 8;
/// A saltus is looked for each time that so many more values are known.
const BETWEEN_LOOKS: usize = 32;

pub(in crate::solve) struct Hexadecimal {
    code: OctalCode,
    values: Vec<u32>,
    /// For each number of stones, the nimbers of its splits into two heaps, with none twice.
    pairs: Vec<Box<[u32]>>,
    /// A power of 2 above every value, and so above every XOR of values.
    ceiling: usize,
    period: Option<Period>,
    rising: Option<Austin>,
    bytes: usize,
    lease: Lease,
}

impl Hexadecimal {
    pub fn new(code: &OctalCode, budget: &Budget) -> Hexadecimal {
        Hexadecimal {
            code: code.clone(),
            values: Vec::new(),
            pairs: Vec::new(),
            ceiling: 1,
            period: None,
            rising: None,
            bytes: 0,
            lease: budget.lease(),
        }
    }

    fn saltus(&self) -> Option<Saltus> {
        Some(self.rising?.least)
    }

    fn get(&self, heap: &Int) -> Option<Int> {
        match self.saltus() {
            Some(saltus) => Some(saltus.value(&self.values, heap)),
            None => self.values.get(place(self.period, heap)?).map(|&value| value.into()),
        }
    }

    /// Computes the value of the next heap.
    fn push(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let Hexadecimal { code, values, pairs, .. } = &*self;
        let heap = values.len();
        let mut seen = vec![false; self.ceiling + 1];
        let splits = (1..=heap / 2).map(|part| values[part] ^ values[heap - part]);
        let own: Box<[u32]> =
            splits.filter(|&nimber| !std::mem::replace(&mut seen[nimber as usize], true)).collect();
        let as_two = |stones: usize| pairs.get(stones).unwrap_or(&own);
        seen.fill(false);
        meter.spend(1 + (heap + self.ceiling) / 16)?;
        for (&digit, rest) in code.0.iter().zip((0..=heap).rev()) {
            let no_split = if rest == 0 { OctalCode::WHOLE } else { OctalCode::SHORTEN };
            if digit & no_split != 0 {
                seen[values[rest] as usize] = true;
            }
            // A first part of 0 stones stands for a split in two. In a split in three, the first
            // part is the smallest.
            let least = usize::from(digit & OctalCode::SPLIT == 0);
            let most = if digit & OctalCode::SPLIT_IN_THREE == 0 { 0 } else { rest / 3 };
            for first in least..=most {
                let value = values.get(first).unwrap_or(&0);
                let others = as_two(rest - first);
                for nimber in others {
                    seen[(value ^ nimber) as usize] = true;
                }
                meter.spend(1 + others.len() / 32)?;
            }
        }
        let value = seen.iter().take_while(|&&seen| seen).count();
        self.lease.cover(self.bytes + size_of_val(&*own) + 64)?;
        self.bytes += size_of_val(&*own) + 64;
        self.ceiling = self.ceiling.max((value + 1).next_power_of_two());
        self.values.push(value as u32);
        self.pairs.push(own);
        Ok(())
    }

    fn proved_period(&self) -> Option<Period> {
        let most_taken = self.code.0.len() - 1;
        proved_period(&self.values, Criterion::GuySmith { most_parts: 3, most_taken })
    }

    /// Calls `try_size` on the sizes from `low` to `high` of one part, and says whether any call found
    /// a move. The moves repeat with the period, so the scan ends after a whole period without one.
    fn scan(
        &self,
        low: &Int,
        high: &Int,
        mut try_size: impl FnMut(&Int) -> Result<bool, Halt>,
    ) -> Result<bool, Halt> {
        let one_period_after = |from: &Int| {
            self.period
                .map(|period| from.clone().max(period.preperiod.into()) + period.period as i64)
        };
        let mut size = low.clone();
        let mut end = one_period_after(low);
        let mut has_any = false;
        while size <= *high && end.as_ref().is_none_or(|end| size < *end) {
            let is_found = try_size(&size)?;
            size += &Int::ONE;
            if is_found {
                has_any = true;
                end = one_period_after(&size);
            }
        }
        Ok(has_any)
    }
}

impl HeapValues for Hexadecimal {
    fn value(&mut self, heap: &Int, _: &Budget) -> Result<Option<Int>, Limit> {
        Ok(self.get(heap))
    }

    fn quote(&mut self, _: &Int, _: f64, _: &Budget) -> Result<Quote, Limit> {
        Ok(Quote::Unknown)
    }

    fn may_find_period(&self) -> bool {
        self.period.is_none() && self.rising.is_none()
    }

    fn add(&mut self, heap: &Int, budget: &Budget) -> Result<Attempt, Limit> {
        let needed = length_to(Some(heap));
        let mut meter = budget.meter();
        while self.may_find_period() && self.values.len() < needed {
            self.push(&mut meter)?;
            // The test for a period costs no more than a heap does, so it follows each one.
            self.period = self.proved_period();
            if self.values.len().is_multiple_of(BETWEEN_LOOKS) {
                self.rising = Austin::prove(&self.code, &self.values);
            }
        }
        Ok(Attempt::Solved)
    }

    fn options(&mut self, heap: &Int, target: &Int, found: &mut Options) -> Result<(), Halt> {
        if let Some(rising) = self.rising.filter(|rising| rising.splits_freely(&self.code, heap)) {
            return rising.options(&self.code, &self.values, heap, target, found);
        }
        let mut meter = found.budget.meter();
        let mut try_parts = |parts: &[Int]| {
            meter.spend(8 + heap.spilled_bytes())?;
            let sum = parts.iter().try_fold(Int::ZERO, |sum, part| Some(sum ^ self.get(part)?));
            let is_wanted = sum.as_ref() == Some(target);
            if is_wanted { found.put(parts).map(|()| true) } else { Ok(false) }
        };
        let rests = (0..).map(|taken| heap - taken).take_while(|rest| !rest.is_negative());
        for (&digit, rest) in self.code.0.iter().zip(rests) {
            let no_split = if rest.is_zero() { OctalCode::WHOLE } else { OctalCode::SHORTEN };
            if digit & no_split != 0 {
                try_parts(std::slice::from_ref(&rest))?;
            }
            if digit & OctalCode::SPLIT != 0 {
                self.scan(&Int::ONE, &(&rest / 2), |first| {
                    try_parts(&[first.clone(), &rest - first])
                })?;
            }
            if digit & OctalCode::SPLIT_IN_THREE != 0 {
                self.scan(&Int::ONE, &(&rest / 3), |first| {
                    let others = &rest - first;
                    self.scan(first, &(&others / 2), |second| {
                        try_parts(&[first.clone(), second.clone(), &others - second])
                    })
                })?;
            }
        }
        Ok(())
    }

    fn law(&mut self, budget: &Budget) -> Law {
        // Reaching a limit here only means that no period is shown.
        _ = self.add(&LOOKED_AT_FOR_A_PERIOD.into(), &budget.part(0.25));
        Law::of_table(self.period, self.saltus())
    }
}
