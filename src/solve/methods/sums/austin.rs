//! Austin's theorem, which proves a saltus of a hexadecimal game, and the moves that then win.
//!
//! Let t be the code's last place, p ≥ t + 2, and s a power of 2. Then G(i + p) = G(i) + s for all i > e if:
//!
//! 1. that holds for e < i < e + 7p + t;
//! 2. the values up to heap e are below s, and those up to e + p are below 2s;
//! 3. each value below 2s belongs to a heap that has stones, and either three parts can be left after
//!    taking an odd amount and after an even one, or each such value has an odd heap and an even one.
//!
//! The reason is that a value is a *low* part below s and a *high* part, and a period of stones raises
//! just the high part, by 1. To hand periods from one part of a split to another keeps the XOR of the low
//! parts and the sum of the high ones. So the splits of all heaps fall into finitely many kinds. By (3),
//! two equal parts and a third reach every value that is well below the heap's own. Each kind that reaches
//! a value near it does so, if ever, within the first eight periods.

use super::Options;
use crate::Int;
use crate::rules::{Halt, OctalCode};
use crate::solve::saltus::Saltus;

#[derive(Clone, Copy)]
pub(super) struct Austin {
    /// With the least period.
    pub least: Saltus,
    /// A multiple of it that meets the conditions. It holds from heap e + 1.
    multiple: Saltus,
}

/// Whether a saltus that the `values` have to their end meets the three conditions.
fn meets_conditions(code: &OctalCode, values: &[u32], saltus: Saltus) -> bool {
    let Saltus { period, rise, from, .. } = saltus;
    let last_place = code.0.len() - 1;
    if period < last_place + 2
        || !rise.is_power_of_two()
        || values.len() < from + 8 * period + last_place
    {
        return false;
    }
    if values[..from].iter().any(|&value| value >= rise)
        || values[..saltus.span()].iter().any(|&value| value >= 2 * rise)
    {
        return false;
    }
    // For each value below 2s, the parities that its heap and an amount taken can add up to, as bits.
    let mut parities = vec![0u8; 2 * rise as usize];
    for (heap, &value) in values.iter().enumerate().skip(1).filter(|(_, value)| **value < 2 * rise)
    {
        for taken in code.places(OctalCode::SPLIT_IN_THREE) {
            parities[value as usize] |= 1 << ((heap + taken) % 2);
        }
    }
    parities.iter().all(|&both| both == 0b11)
}

/// A part of a split, less all the periods that can be taken off it.
#[derive(Clone, Copy)]
struct Stub {
    size: usize,
    value: u32,
    /// It lies past heap e, so periods may be added to it.
    can_grow: bool,
}

impl Austin {
    pub fn prove(code: &OctalCode, values: &[u32]) -> Option<Austin> {
        let multiple_of = |least: Saltus| {
            let doubled = |saltus: &Saltus| {
                Some(Saltus {
                    period: 2 * saltus.period,
                    rise: saltus.rise.checked_mul(2)?,
                    ..*saltus
                })
            };
            std::iter::successors(Some(Saltus { from: least.from.max(1), ..least }), doubled)
                .take_while(|saltus| saltus.period < values.len())
                .find(|&saltus| meets_conditions(code, values, saltus))
        };
        let least = Saltus::proved(values, |least| multiple_of(least).is_some())?;
        Some(Austin { least, multiple: multiple_of(least)? })
    }

    /// Whether each move on the heap leaves some part past heap e, as [`Self::options`] needs.
    pub fn splits_freely(&self, code: &OctalCode, heap: &Int) -> bool {
        *heap > (3 * self.multiple.from + code.0.len()) as i64
    }

    /// Finds the moves that leave parts worth `target`, kind by kind.
    pub fn options(
        &self,
        code: &OctalCode,
        values: &[u32],
        heap: &Int,
        target: &Int,
        found: &mut Options,
    ) -> Result<(), Halt> {
        let Saltus { period, rise, from, .. } = self.multiple;
        let stub = |size: usize| Stub { size, value: values[size], can_grow: size >= from };
        let sizes = 1..self.multiple.span();
        let low_target = (target % i64::from(rise)).to_u64();
        let high_target = target / i64::from(rise);
        let mut meter = found.budget.meter();
        for (taken, &digit) in code.0.iter().enumerate() {
            let rest = heap - taken as i64;
            let remainder = ((&rest - from as i64) % period as i64).to_usize().unwrap_or(0);
            // The last part can grow, and its stub follows from the others'.
            let mut try_kind = |others: &[Stub]| {
                meter.spend(1)?;
                let stones: usize = others.iter().map(|part| part.size).sum();
                let last = stub(from + (remainder + period - stones % period) % period);
                let low = others.iter().fold(last.value, |sum, part| sum ^ part.value) % rise;
                if low_target != Some(low.into()) {
                    return Ok(());
                }
                let periods = (&rest - (stones + last.size) as i64) / period as i64;
                self.share_out(&[others, &[last]].concat(), periods, &high_target, found)
            };
            if digit & OctalCode::SHORTEN != 0 {
                try_kind(&[])?;
            }
            if digit & OctalCode::SPLIT != 0 {
                sizes.clone().try_for_each(|first| try_kind(&[stub(first)]))?;
            }
            if digit & OctalCode::SPLIT_IN_THREE != 0 {
                for first in sizes.clone() {
                    (first..sizes.end)
                        .try_for_each(|second| try_kind(&[stub(first), stub(second)]))?;
                }
            }
        }
        Ok(())
    }

    /// Finds each way to add so many `periods` to the `stubs` that gives their high parts the XOR `target`.
    ///
    /// A sum is the XOR plus twice the carries. So at each binary place, it is known how many of the high
    /// parts have a 1: the digit of the target, and two more for a carry. Only which of them is open.
    fn share_out(
        &self,
        stubs: &[Stub],
        periods: Int,
        target: &Int,
        found: &mut Options,
    ) -> Result<(), Halt> {
        let Saltus { period, rise, .. } = self.multiple;
        let least_high = |stub: &Stub| i64::from(stub.value / rise);
        let excess = periods + stubs.iter().map(least_high).sum::<i64>() - target;
        if excess.is_negative() || excess.bit(0) {
            return Ok(());
        }
        let carries = excess / 2;
        let growing: Vec<usize> = (0..stubs.len()).filter(|&part| stubs[part].can_grow).collect();
        let ones_at = |place| usize::from(target.bit(place)) + 2 * usize::from(carries.bit(place));
        let places: Vec<(u64, usize)> = (0..target.bits().max(carries.bits()))
            .map(|place| (place, ones_at(place)))
            .filter(|&(_, ones)| ones > 0)
            .collect();
        if places.iter().any(|&(_, ones)| ones > growing.len()) {
            return Ok(());
        }
        // At each place, the ones go to some growing parts in a row, counted round. The rows begin at
        // different parts, so that each part has a high place at first, and none falls below its stub.
        let mut turns = vec![0; places.len()];
        let mut meter = found.budget.meter();
        loop {
            let mut highs = vec![Int::ZERO; stubs.len()];
            for (index, (&(place, ones), turn)) in places.iter().zip(&turns).enumerate() {
                meter.spend(1 + target.spilled_bytes() / 64)?;
                for step in 0..ones {
                    highs[growing[(index + turn + step) % growing.len()]] +=
                        &Int::power_of_two(place);
                }
            }
            if stubs.iter().zip(&highs).all(|(stub, high)| *high >= least_high(stub)) {
                let size = |(stub, high): (&Stub, Int)| {
                    (high - least_high(stub)) * period as i64 + stub.size as i64
                };
                let mut parts: Vec<Int> = stubs.iter().zip(highs).map(size).collect();
                parts.sort();
                found.put(&parts)?;
            }
            let has_next =
                |&at: &usize| places[at].1 < growing.len() && turns[at] + 1 < growing.len();
            let Some(next) = (0..places.len()).find(has_next) else { return Ok(()) };
            turns[next] += 1;
            turns[..next].fill(0);
        }
    }
}
