//! A box of start positions.

use super::histogram::Histogram;
use crate::rules::heaps::HeapRange;
use crate::rules::position::Context;
use crate::rules::warnings::Extent;
use crate::{Budget, Int, Limit, Position};

#[derive(Clone, Debug)]
pub(crate) struct Starts {
    pub ranges: Vec<HeapRange>,
    /// Keep only the positions whose heaps do not decrease.
    pub sorted: bool,
    pub context: Context,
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
    pub fn new(ranges: Vec<HeapRange>) -> Starts {
        Starts { ranges, sorted: false, context: Context::START }
    }

    pub fn extent(&self) -> Extent {
        Extent::of(self.ranges.iter().map(|range| (&range.low, &range.high)))
    }

    /// The indexes of the heaps that take more than one size.
    pub fn varying(&self) -> Vec<usize> {
        (0..self.ranges.len())
            .filter(|&index| self.ranges[index].low != self.ranges[index].high)
            .collect()
    }

    /// Every heap at the top of its range.
    pub fn highest(&self) -> Position {
        let heaps = self.ranges.iter().map(|range| range.high.clone()).collect();
        Position { heaps, context: self.context.clone() }
    }

    pub fn count(&self, budget: &Budget) -> Result<Int, Limit> {
        if !self.sorted {
            let times = |count: Int, range: &HeapRange| {
                Some(count * range.len()).filter(|n| !n.is_too_long())
            };
            return self.ranges.iter().try_fold(Int::ONE, times).ok_or(Limit::Digits);
        }
        let all_alike = |range: &HeapRange| Ok(Histogram::single(Int::ZERO, range.len()));
        super::count::with_sum(self, &Int::ZERO, all_alike, budget)
    }

    pub fn cursor(&self) -> Cursor<'_> {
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
