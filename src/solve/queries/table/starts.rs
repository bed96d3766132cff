//! A box of start positions.

use super::histogram::Histogram;
use crate::rules::heaps::parse_ranges;
use crate::rules::{Comparison, Context, Expr, Extent, HeapRange, Var};
use crate::{Budget, Error, Int, Limit, Position, phrase};

/// A box of start positions: each heap runs through a range. It is read from a text such as
/// `7 1..69`. A range may be open, as in `25..`.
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
    /// The only starts to walk, as [`Starts::with_sizes`] takes them.
    listed: Option<std::slice::Iter<'a, Vec<Int>>>,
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
            let low = low.to_string();
            let high = high.to_string();
            return Err(Error::new(phrase!("error-no-box", low = low, high = high)));
        }
        Ok(Starts { context: low.context.clone(), ..Starts::new(ranges) })
    }

    pub(crate) fn new(ranges: Vec<HeapRange>) -> Starts {
        Starts { ranges, sorted: false, context: Context::START }
    }

    pub(crate) fn only(start: &Position) -> Starts {
        let range = |heap: &Int| HeapRange { low: heap.clone(), high: heap.clone() };
        Starts {
            context: start.context.clone(),
            ..Starts::new(start.heaps.iter().map(range).collect())
        }
    }

    /// Every size of each heap of `position`, after the same moves.
    pub(crate) fn like(position: &Position) -> Starts {
        let ranges = vec![HeapRange::open(Int::ZERO); position.heaps.len()];
        Starts { context: position.context.clone(), ..Starts::new(ranges) }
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

    /// The heap that varies, if there is just one and it runs through all of its range.
    pub(super) fn only_varying(&self) -> Option<usize> {
        let &[heap] = self.varying().as_slice() else { return None };
        (!self.sorted).then_some(heap)
    }

    pub(crate) fn is_open(&self) -> bool {
        self.ranges.iter().any(|range| range.end().is_none())
    }

    /// The same starts. If they are sorted, an open range ends where a later one does.
    pub(crate) fn closed(&self) -> Starts {
        let mut closed = self.clone();
        if !self.sorted {
            return closed;
        }
        let mut end: Option<Int> = None;
        for range in closed.ranges.iter_mut().rev() {
            match (range.end(), &end) {
                (Some(high), _) => end = Some(high.clone()),
                (None, Some(end)) => range.high = end.max(&range.low).clone(),
                (None, None) => {}
            }
        }
        closed
    }

    /// Every heap at the bottom of its range.
    pub(crate) fn lowest(&self) -> Position {
        let heaps = self.ranges.iter().map(|range| range.low.clone()).collect();
        Position { heaps, context: self.context.clone() }
    }

    /// The start in which the heaps that vary have these sizes.
    pub(crate) fn with_sizes(&self, sizes: &[Int]) -> Position {
        let mut start = self.lowest();
        for (heap, size) in self.varying().into_iter().zip(sizes) {
            start.heaps[heap].clone_from(size);
        }
        start
    }

    /// The lowest starts, about `count` of them, with as many sizes of each heap.
    pub(crate) fn corner(&self, count: usize) -> Starts {
        let mut lengths: Vec<_> =
            self.ranges.iter().map(|range| range.len().to_usize().unwrap_or(usize::MAX)).collect();
        lengths.sort_unstable();
        // What a short range does not use of its share goes to the longer ones.
        let mut room = count as f64;
        let mut side = 1.0;
        for (done, &length) in lengths.iter().enumerate() {
            side = room.powf(1.0 / (lengths.len() - done) as f64).round().max(1.0);
            room /= side.min(length as f64);
        }
        let cut = |range: &HeapRange| HeapRange {
            low: range.low.clone(),
            high: (&range.low + (side as i64 - 1)).min(range.high.clone()),
        };
        Starts {
            ranges: self.ranges.iter().map(cut).collect(),
            sorted: self.sorted,
            context: self.context.clone(),
        }
    }

    /// Each heap as the local with its index if it varies, and else as a number.
    fn heaps(&self) -> Vec<Expr> {
        let heap = |(index, range): (usize, &HeapRange)| {
            if range.low == range.high {
                Expr::Number(range.low.clone())
            } else {
                Expr::local(index)
            }
        };
        self.ranges.iter().enumerate().map(heap).collect()
    }

    /// An expression in the heaps, in terms of those that vary and nothing else.
    pub(crate) fn spelt(&self, expr: &Expr) -> Expr {
        let heaps = self.heaps();
        let named = expr.substituted(&|var| match var {
            // A lone heap has two names.
            Var::Local(index) => heaps[index % heaps.len()].clone(),
            Var::Prev => Expr::Number(self.context.amounts()[0].cloned().unwrap_or_default()),
            other => Expr::Var(other),
        });
        named.over(&heaps)
    }

    /// The condition that [`Self::sorted`] sets, in the same terms as [`Self::spelt`] gives.
    pub(crate) fn order(&self) -> Expr {
        let heaps = self.heaps();
        let mut tests = vec![Expr::number(1)];
        if self.sorted {
            for pair in heaps.windows(2) {
                tests.push(Expr::test((&pair[0], Comparison::AtMost, &pair[1])));
            }
        }
        Expr::And(tests)
    }

    /// The tests that make up the ranges and the order, with every heap as its local. Those that all
    /// heaps pass are left out.
    pub(crate) fn tests(&self) -> Vec<Expr> {
        let mut tests = Vec::new();
        for (heap, range) in self.ranges.iter().enumerate() {
            let bound = |how, end: &Int| Expr::local(heap).is(how, Expr::Number(end.clone()));
            if range.low == range.high {
                tests.push(bound(Comparison::Equal, &range.low));
                continue;
            }
            tests.extend((range.low > 0).then(|| bound(Comparison::AtLeast, &range.low)));
            tests.extend(range.end().map(|high| bound(Comparison::AtMost, high)));
        }
        for heap in (1..self.ranges.len()).filter(|_| self.sorted) {
            tests.push(Expr::local(heap - 1).is(Comparison::AtMost, Expr::local(heap)));
        }
        tests
    }

    /// Every heap at the top of its range.
    pub(crate) fn highest(&self) -> Position {
        let heaps = self.ranges.iter().map(|range| range.high.clone()).collect();
        Position { heaps, context: self.context.clone() }
    }

    pub(crate) fn count(&self, budget: &Budget) -> Result<Int, Limit> {
        if !self.sorted {
            let mut count = Int::ONE;
            for range in &self.ranges {
                count = count * range.len();
                if count.is_too_long() {
                    return Err(Limit::Digits);
                }
            }
            return Ok(count);
        }
        // If every heap is given the nimber 0, every start has the sum 0.
        let all_alike = |range: &HeapRange| Ok(Histogram::zeros(range.len()));
        super::count::with_sum(self, &Int::ZERO, all_alike, budget)
    }

    pub(crate) fn cursor(&self) -> Cursor<'_> {
        let mut highs = self.highest().heaps;
        if self.sorted {
            for index in (1..highs.len()).rev() {
                if highs[index - 1] > highs[index] {
                    highs[index - 1] = highs[index].clone();
                }
            }
        }
        Cursor { starts: self, highs, position: self.highest(), started: false, listed: None }
    }

    pub(super) fn cursor_over<'a>(&'a self, listed: Option<&'a [Vec<Int>]>) -> Cursor<'a> {
        Cursor { listed: listed.map(<[_]>::iter), ..self.cursor() }
    }
}

impl Cursor<'_> {
    /// The start that the cursor last advanced to.
    pub fn position(&self) -> &Position {
        &self.position
    }

    #[inline]
    pub fn advance(&mut self) -> Option<&Position> {
        if let Some(listed) = &mut self.listed {
            self.position = self.starts.with_sizes(listed.next()?);
            return Some(&self.position);
        }
        let heaps = &mut self.position.heaps;
        let mut reset_from = 0;
        if self.started {
            let raised = heaps.iter().zip(&self.highs).rposition(|(heap, high)| heap < high)?;
            heaps[raised] += &Int::ONE;
            reset_from = raised + 1;
        }
        self.started = true;
        for index in reset_from..heaps.len() {
            let low = &self.starts.ranges[index].low;
            let least =
                if self.starts.sorted && index > 0 { low.max(&heaps[index - 1]) } else { low };
            heaps[index] = least.clone();
            if heaps[index] > self.highs[index] {
                // There is no start at all. With no highs, later calls find no heap to raise.
                self.highs.clear();
                return None;
            }
        }
        Some(&self.position)
    }
}
