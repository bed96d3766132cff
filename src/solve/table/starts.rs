//! A box of start positions.

use super::histogram::Histogram;
use crate::rules::heaps::parse_ranges;
use crate::rules::{Context, Extent, HeapRange};
use crate::{Budget, Error, Int, Limit, Position, phrase};

/// A box of start positions: each heap runs through a range. It is read from a text such as
/// `7 1..69`.
#[derive(Clone, Debug)]
pub struct Starts {
    pub(crate) ranges: Vec<HeapRange>,
    /// Keeps only the positions whose heaps do not decrease.
    pub sorted: bool,
    pub(crate) context: Context,
}

impl std::str::FromStr for Starts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Starts, Error> {
        parse_ranges(&[text]).map(Starts::new)
    }
}

/// Walks the starts in order, the last heap fastest.
pub(crate) struct Cursor<'a> {
    starts: &'a Starts,
    /// The most that each heap can be.
    highs: Vec<Int>,
    position: Position,
    started: bool,
}

impl Starts {
    /// Each heap runs from its size in `low` to its size in `high`. The turn and the last moves
    /// are those of `low`.
    ///
    /// # Errors
    /// The two do not have the same number of heaps, at least one, or a heap is smaller in `high`.
    pub fn between(low: &Position, high: &Position) -> Result<Starts, Error> {
        let pairs = low.heaps.iter().cloned().zip(high.heaps.iter().cloned());
        let ranges: Vec<_> = pairs.map(|(low, high)| HeapRange { low, high }).collect();
        let falls = ranges.iter().any(|range| range.low > range.high);
        if falls || ranges.is_empty() || low.heaps.len() != high.heaps.len() {
            let (low, high) = (low.to_string(), high.to_string());
            return Err(Error::new(phrase!("error-no-box", low = low, high = high)));
        }
        Ok(Starts { context: low.context.clone(), ..Starts::new(ranges) })
    }

    pub(crate) fn new(ranges: Vec<HeapRange>) -> Starts {
        Starts { ranges, sorted: false, context: Context::START }
    }

    pub(crate) fn extent(&self) -> Extent {
        Extent::of(self.ranges.iter().map(|range| (&range.low, &range.high)))
    }

    /// The indexes of the heaps that take more than one size.
    pub(crate) fn varying(&self) -> Vec<usize> {
        (0..self.ranges.len())
            .filter(|&index| self.ranges[index].low != self.ranges[index].high)
            .collect()
    }

    /// Every heap at the top of its range.
    pub(crate) fn highest(&self) -> Position {
        let heaps = self.ranges.iter().map(|range| range.high.clone()).collect();
        Position { heaps, context: self.context.clone() }
    }

    pub(crate) fn count(&self, budget: &Budget) -> Result<Int, Limit> {
        if !self.sorted {
            let times = |count: Int, range: &HeapRange| {
                Some(count * range.len()).filter(|n| !n.is_too_long())
            };
            return self.ranges.iter().try_fold(Int::ONE, times).ok_or(Limit::Digits);
        }
        let all_alike = |range: &HeapRange| Ok(Histogram::zeros(range.len()));
        super::count::with_sum(self, &Int::ZERO, all_alike, budget)
    }

    pub(crate) fn cursor(&self) -> Cursor<'_> {
        let mut highs = self.highest().heaps;
        if self.sorted {
            (1..highs.len()).rev().for_each(|index| {
                highs[index - 1] = highs[index - 1].clone().min(highs[index].clone())
            });
        }
        Cursor { starts: self, highs, position: self.highest(), started: false }
    }
}

impl Cursor<'_> {
    #[inline]
    pub fn advance(&mut self) -> Option<&Position> {
        let heaps = &mut self.position.heaps;
        let mut reset_from = 0;
        if std::mem::replace(&mut self.started, true) {
            let raised = heaps.iter().zip(&self.highs).rposition(|(heap, high)| heap < high)?;
            heaps[raised] += &Int::ONE;
            reset_from = raised + 1;
        }
        for index in reset_from..heaps.len() {
            let low = &self.starts.ranges[index].low;
            heaps[index] =
                if self.starts.sorted && index > 0 { low.max(&heaps[index - 1]) } else { low }
                    .clone();
            if heaps[index] > self.highs[index] {
                self.highs.clear();
                return None;
            }
        }
        Some(&self.position)
    }
}
