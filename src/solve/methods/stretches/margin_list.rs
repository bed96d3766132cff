//! The margins of one large heap by place, as stretches in which each remainder has a line.

use num_integer::Integer;

use super::Cycle;
use super::line::{Horizon, Line, NoLine};
use crate::Int;
use crate::rules::Comparison;

/// The places from `first` up to the next stretch.
#[derive(Clone)]
pub(super) struct Stretch {
    pub first: Int,
    /// For each remainder r and then each phase: the margin at the place first + r + period·t.
    pub lines: Vec<Line>,
    /// If not, the margins were worked out one by one, and the stretch ends after one turn.
    pub repeats: bool,
}

#[derive(Clone)]
pub(super) struct MarginList {
    /// The number of phases.
    pub width: usize,
    /// The first begins at place 0.
    pub stretches: Vec<Stretch>,
    /// From its first place on, at which a stretch begins, the stretches come again and again.
    pub cycle: Option<Cycle>,
}

/// A stretch as it lies around some place, which may be many turns into the cycle.
pub(super) struct Span<'a> {
    stretch: &'a Stretch,
    width: usize,
    /// The places that it covers here.
    pub first: Int,
    pub end: Option<Int>,
}

/// The places low, low + stride, …, high of one phase, each numbered by its j from 0. The ends are
/// lines in t, and places below 0 do not count.
pub(super) struct Window<'a> {
    pub low: Line,
    pub high: Line,
    pub stride: &'a Int,
    pub phase: usize,
}

/// A member of a [`Window`].
#[derive(Clone)]
pub(super) struct Member {
    pub j: Line,
    pub margin: Line,
}

/// Every `step`-th member of a [`Window`] from `first` to `last`. Their margins lie on a line.
pub(super) struct Run {
    pub first: Member,
    /// `None` if it is the first.
    pub last: Option<Member>,
    pub step: usize,
}

impl Span<'_> {
    pub fn period(&self) -> usize {
        self.stretch.lines.len() / self.width
    }

    /// The margin at a place that stays within the span.
    pub fn margin(&self, phase: usize, place: &Line, horizon: &mut Horizon) -> Line {
        let period = Int::from(self.period());
        let offset = &place.at - &self.first;
        let line =
            &self.stretch.lines[(&offset % &period).to_usize().unwrap_or(0) * self.width + phase];
        let keeps_line =
            place.slope.is_zero() || self.stretch.repeats && horizon.aligns(&place.slope, &period);
        if !keeps_line {
            horizon.limit(Some(Int::ZERO));
        }
        if line.slope.is_zero() {
            return line.clone();
        }
        Line::new(
            &line.at + &line.slope * (offset / &period),
            &line.slope * (&place.slope / &period),
        )
    }

    /// Visits the members of `window` with a j from `least` to `most`, which must lie in the span.
    fn each_run(
        &self,
        window: &Window,
        [least, most]: [Line; 2],
        horizon: &mut Horizon,
        visit: &mut dyn FnMut(Run, &mut Horizon) -> Result<(), NoLine>,
    ) -> Result<(), NoLine> {
        let period = self.period();
        let step = period / period.gcd(&(window.stride % period as i64).to_usize().unwrap_or(0));
        let member = |j: Line, horizon: &mut Horizon| {
            let place = window.low.plus(&j.times(window.stride));
            Member { margin: self.margin(window.phase, &place, horizon), j }
        };
        for offset in 0..step {
            let j = least.plus(&Line::constant(offset));
            if horizon.compare(&j, Comparison::Greater, &most)? {
                break;
            }
            let rest = most.minus(&j);
            let has_more = self.stretch.repeats
                && horizon.compare(&rest, Comparison::AtLeast, &Line::constant(step))?;
            let mut last = None;
            if has_more {
                let steps = horizon.quotient(&rest, &step.into())?;
                last = Some(member(j.plus(&steps.times(&step.into())), horizon));
            }
            let first = member(j, horizon);
            visit(Run { first, last, step }, horizon)?;
        }
        Ok(())
    }
}

impl MarginList {
    /// The span that has `place`, which is not negative.
    pub fn span(&self, place: &Int) -> Span<'_> {
        let shift = match &self.cycle {
            Some(Cycle { first, period }) if place >= first => (place - first) / period * period,
            _ => Int::ZERO,
        };
        let next = self.stretches.partition_point(|stretch| &stretch.first + &shift <= *place);
        let stretch = &self.stretches[next - 1];
        let mut end = self.stretches.get(next).map(|next| next.first.clone());
        if let Some(cycle) = &self.cycle {
            end.get_or_insert(&cycle.first + &cycle.period);
        }
        Span {
            stretch,
            width: self.width,
            first: &stretch.first + &shift,
            end: end.map(|end| end + &shift),
        }
    }

    pub fn at(&self, phase: usize, place: &Int) -> Int {
        self.span(place)
            .margin(phase, &Line::constant(place.clone()), &mut Horizon::HERE.clone())
            .at
    }

    /// Visits runs that have every member of the window between them, up to the horizon.
    pub fn each_run(
        &self,
        window: &Window,
        horizon: &mut Horizon,
        visit: &mut dyn FnMut(Run, &mut Horizon) -> Result<(), NoLine>,
    ) -> Result<(), NoLine> {
        let Window { low, high, stride, .. } = window;
        if horizon.compare(high, Comparison::Less, &Line::default())? {
            return Ok(());
        }
        // The j of the first member that is at or after a place.
        let first_from = |place: &Int, horizon: &mut Horizon| {
            Ok::<_, NoLine>(
                horizon.quotient(&low.minus(&Line::constant(place.clone())), stride)?.negated(),
            )
        };
        let mut span = self.span(&low.at.clone().max(Int::ZERO));
        let is_cut = horizon.compare(low, Comparison::Less, &Line::constant(span.first.clone()))?;
        let mut least = if is_cut { first_from(&span.first, horizon)? } else { Line::default() };
        while let Some(end) = span.end.clone()
            && horizon.compare(high, Comparison::AtLeast, &Line::constant(end.clone()))?
        {
            // The low end must not leave the span, or some j would be negative.
            horizon.compare(low, Comparison::Less, &Line::constant(end.clone()))?;
            let next = first_from(&end, horizon)?;
            span.each_run(window, [least, next.minus(&Line::constant(1))], horizon, visit)?;
            least = next;
            span = self.span(&end);
        }
        let most = horizon.quotient(&high.minus(low), stride)?;
        span.each_run(window, [least, most], horizon, visit)
    }

    /// Whether the margins at `length` places from `a` are those from `b`. It counts its `steps`.
    pub fn agree(&self, a: &Int, b: &Int, length: &Int, steps: &mut usize) -> bool {
        let mut done = Int::ZERO;
        while done < *length {
            let places = [a + &done, b + &done];
            let spans = places.each_ref().map(|place| self.span(place));
            let rests = spans
                .iter()
                .zip(&places)
                .filter_map(|(span, place)| Some(span.end.as_ref()? - place));
            let shared = rests.fold(length - &done, Int::min);
            // Two lines that meet twice are the same.
            let enough = 2 * spans[0].period().lcm(&spans[1].period());
            for offset in 0..shared.to_usize().map_or(enough, |shared| shared.min(enough)) {
                *steps += 8 * self.width;
                let at = |phase, side: usize| self.at(phase, &(&places[side] + offset as i64));
                if (0..self.width).any(|phase| at(phase, 0) != at(phase, 1)) {
                    return false;
                }
            }
            done += &shared;
        }
        true
    }
}
