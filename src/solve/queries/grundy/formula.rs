//! Values that follow a formula: their largest and their checksum, without visiting them.

use std::convert::Infallible;

use super::checksum::{Checksum, Digest};
use crate::Int;
use crate::solve::period::Period;
use crate::solve::saltus::Saltus;

/// The checksum reads values modulo this.
const MODULUS: usize = 1 << 16;

/// The laws of the same names in [`crate::solve::reason::Law`].
pub(super) enum Formula {
    Steps {
        width: Int,
        cycle: Option<Int>,
    },
    Lasker,
    /// With the `first` values, which fill the span of the saltus.
    Rising {
        saltus: Saltus,
        first: Vec<u32>,
    },
}

impl Formula {
    /// The least period, which holds from heap 0. Without one, the values grow without bound.
    pub fn cycle(&self) -> Option<&Int> {
        match self {
            Formula::Steps { cycle, .. } => cycle.as_ref(),
            Formula::Lasker | Formula::Rising { .. } => None,
        }
    }

    /// The saltus of values that grow, if its period fits a machine word.
    pub fn saltus(&self) -> Option<Saltus> {
        let (period, rise, from) = match self {
            Formula::Steps { cycle: Some(_), .. } => return None,
            Formula::Steps { width, cycle: None } => (width.to_usize()?, 1, 0),
            Formula::Lasker => (4, 4, 1),
            Formula::Rising { saltus, .. } => return Some(*saltus),
        };
        Some(Saltus { period, rise, from, broken_at: None, proved: true })
    }

    pub fn value(&self, heap: &Int) -> Int {
        match self {
            Formula::Steps { width, cycle: Some(cycle) } => heap % cycle / width,
            Formula::Steps { width, cycle: None } => heap / width,
            Formula::Lasker if heap % 4 == 3 => heap + 1,
            Formula::Lasker if heap % 4 == 0 && !heap.is_zero() => heap - 1,
            Formula::Lasker => heap.clone(),
            Formula::Rising { saltus, first } => saltus.value(first, heap),
        }
    }

    /// The first heap with the largest value up to heap `last`.
    pub fn peak(&self, last: &Int) -> Int {
        match self {
            Formula::Steps { width, cycle } => {
                let top = match cycle {
                    Some(cycle) => (cycle - 1).min(last.clone()),
                    None => last.clone(),
                };
                top / width * width
            }
            Formula::Lasker => self.value(last).min(last.clone()),
            Formula::Rising { saltus, .. } => {
                // Any other heap is worth less than the one a period later.
                let last_turn = (0..saltus.period as i64).map(|back| last - back);
                let heaps = (0..saltus.from).map(Int::from).chain(last_turn);
                let heaps = heaps.filter(|heap| !heap.is_negative() && heap <= last);
                heaps.min_by_key(|heap| (-&self.value(heap), heap.clone())).unwrap_or_default()
            }
        }
    }

    pub fn checksum(&self, length: &Int) -> Checksum {
        match self {
            Formula::Steps { width, cycle: None } => stairs(width, length),
            Formula::Steps { width, cycle: Some(cycle) } => {
                stairs(width, cycle).times(&(length / cycle)) + stairs(width, &(length % cycle))
            }
            Formula::Lasker => {
                let at = |heap: usize| self.value(&heap.into()).to_u64().unwrap_or(0) as u32;
                let first = |count| -> Result<Checksum, Infallible> {
                    let values: Vec<u32> = (0..count).map(at).collect();
                    Ok(Digest::of(&values).checksum())
                };
                let Ok(checksum) =
                    Checksum::periodic(length, Period { preperiod: 1, period: MODULUS }, first);
                checksum
            }
            Formula::Rising { saltus, first } => rising(*saltus, first, length),
        }
    }
}

/// The checksum of the first `length` values of ⌊n / `width`⌋.
fn stairs(width: &Int, length: &Int) -> Checksum {
    let step = |value: usize| Checksum::one(value as u32);
    // The checksum of the lowest `steps` steps. After `MODULUS` of them, the values repeat.
    let flight = |steps| (0..steps).fold(Checksum::default(), |sum, v| sum + step(v).times(width));
    let steps = length / width;
    let top = (&steps % MODULUS as i64).to_usize().unwrap_or(0);
    flight(MODULUS).times(&(steps / MODULUS as i64))
        + flight(top)
        + step(top).times(&(length % width))
}

/// The checksum of the first `length` values, which begin with `first` and go on with the `saltus`.
fn rising(saltus: Saltus, first: &[u32], length: &Int) -> Checksum {
    let of = |values: &[u32]| Digest::of(values).checksum();
    if let Some(values) = length.to_usize().and_then(|length| first.get(..length)) {
        return of(values);
    }
    let (start, turn) = first.split_at(saltus.from);
    // The checksum of some `count` values of the first turn, as they are so many `turns` later.
    let later = |own: Checksum, count: usize, turns: usize| {
        own.raised_by(Checksum::one(saltus.rise.wrapping_mul(turns as u32)).times(&count.into()))
    };
    let whole = of(turn);
    // After `MODULUS` turns, the values repeat.
    let flight =
        |turns| (0..turns).fold(Checksum::default(), |sum, at| sum + later(whole, turn.len(), at));
    let rest = length - saltus.from as i64;
    let turns = &rest / saltus.period as i64;
    let top = (&turns % MODULUS as i64).to_usize().unwrap_or(0);
    let left = (rest % saltus.period as i64).to_usize().unwrap_or(0);
    of(start)
        + flight(MODULUS).times(&(turns / MODULUS as i64))
        + flight(top)
        + later(of(&turn[..left]), left, top)
}
