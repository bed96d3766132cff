//! Labels along a line of places, as a list of stretches that each repeat one word.
//!
//! ```text
//! place     0 1 2 3 4 5 6 7 8 …  900 901 902 …
//! stretch   [W L W][L W W L W W …][W   L   W …
//! word       W L W  L W W          W   L
//! ```
//!
//! A letter of a word has one label for each phase.

use super::line::{Horizon, Line};
use crate::Int;

pub(super) struct Stretch {
    pub first: Int,
    /// Its letters, one after another.
    pub word: Vec<u8>,
}

/// From the place `first` on, the list repeats every `period` places.
#[derive(Clone, Debug)]
pub(in crate::solve) struct Cycle {
    pub first: Int,
    pub period: Int,
}

/// Places below 0 have no label.
pub(super) struct List {
    /// The labels in a letter.
    pub width: usize,
    /// The first starts at 0. The last is read as going on for ever, whether that is proved or not.
    pub stretches: Vec<Stretch>,
    pub cycle: Option<Cycle>,
}

/// The places around one place that a single word covers.
pub(super) struct Span<'a> {
    pub first: Int,
    /// The first place after it.
    pub end: Option<Int>,
    word: &'a [u8],
    width: usize,
    /// A place that has the word's first letter.
    anchor: Int,
}

impl Span<'_> {
    pub fn period(&self) -> usize {
        self.word.len() / self.width
    }

    #[inline]
    pub fn letter(&self, place: &Int) -> &[u8] {
        let index = ((place - &self.anchor) % self.period() as i64).to_usize().unwrap_or(0);
        &self.word[index * self.width..][..self.width]
    }

    /// Whether the word comes twice more after this place, so that it pays to follow its period.
    fn goes_on_after(&self, place: &Int) -> bool {
        self.end.as_ref().is_none_or(|end| end - place > 2 * self.period() as i64)
    }

    /// Keeps to the t at which the place at + slope·t stays in the span.
    fn keeps(&self, at: &Int, slope: &Int, horizon: &mut Horizon) {
        horizon.keep_natural(at - &self.first, slope);
        if let Some(end) = &self.end {
            horizon.keep_natural(end - 1 - at, &-slope);
        }
    }
}

/// The places low, low + stride, …, high in one phase, which move along lines.
pub(super) struct Window<'a> {
    pub low: Line,
    pub high: Line,
    pub stride: &'a Int,
    pub phase: usize,
    /// The index of the case whose moves lead there.
    pub case: usize,
}

impl List {
    /// `place` must not be negative.
    #[inline]
    pub fn span(&self, place: &Int) -> Span<'_> {
        let cycle = self.cycle.as_ref().filter(|cycle| *place >= cycle.first);
        let shift = cycle.map_or(Int::ZERO, |c| (place - &c.first) / &c.period * &c.period);
        let folded = place - &shift;
        let next = self.stretches.partition_point(|stretch| stretch.first <= folded);
        let Stretch { first, word } = &self.stretches[next - 1];
        let ends = [
            self.stretches.get(next).map(|next| next.first.clone()),
            cycle.map(|c| &c.first + &c.period),
        ];
        let end = match (&self.cycle, cycle) {
            (Some(later), None) => ends.into_iter().flatten().chain([later.first.clone()]).min(),
            _ => ends.into_iter().flatten().min(),
        };
        Span {
            first: cycle.map_or(first, |cycle| first.max(&cycle.first)) + &shift,
            end: end.map(|end| end + &shift),
            anchor: first + shift,
            word,
            width: self.width,
        }
    }

    /// The first of the places from, from + step, … that has `label` in `phase`, going no further
    /// than `to`. The step may be negative. `steps` counts the work.
    pub fn find(
        &self,
        from: &Int,
        step: &Int,
        to: Option<&Int>,
        (phase, label): (usize, u8),
        steps: &mut usize,
    ) -> Option<Int> {
        let is_rising = !step.is_negative();
        let mut place = if is_rising && from.is_negative() { from % step } else { from.clone() };
        let is_within = |place: &Int| {
            !place.is_negative()
                && to.is_none_or(|to| if is_rising { place <= to } else { place >= to })
        };
        while is_within(&place) {
            let span = self.span(&place);
            let room = if is_rising {
                span.end.as_ref().map(|end| end - 1 - &place)
            } else {
                Some(&place - &span.first)
            };
            let members = room.map(|room| room / step.abs() + 1);
            // After one period the letters only repeat.
            let mut member = place.clone();
            for _ in
                0..members.as_ref().and_then(Int::to_usize).unwrap_or(usize::MAX).min(span.period())
            {
                *steps += 1;
                if !is_within(&member) || span.letter(&member)[phase] == label {
                    return Some(member).filter(is_within);
                }
                member += step;
            }
            place = place + members? * step;
        }
        None
    }

    /// Whether some place of the window has `label`. The horizon keeps to the t where that stays so.
    pub fn has(
        &self,
        window: &Window,
        label: u8,
        horizon: &mut Horizon,
        steps: &mut usize,
    ) -> bool {
        let Window { low, high, stride, phase, .. } = window;
        let wanted = (*phase, label);
        let back = -*stride;
        let found = self.find(&high.at, &back, Some(&low.at), wanted, steps);
        if horizon.last.as_ref().is_some_and(Int::is_zero) {
            return found.is_some();
        }
        if high.at.is_negative() {
            horizon.keep_natural(-&high.at - 1, &-&high.slope);
            return false;
        }
        // A window that slides along one span by whole periods always sees the same.
        let span = self.span(&high.at);
        if low.slope == high.slope && low.at >= span.first {
            if low.slope.is_zero()
                || span.goes_on_after(&high.at) && horizon.aligns(&low.slope, &span.period().into())
            {
                span.keeps(&low.at, &low.slope, horizon);
                span.keeps(&high.at, &high.slope, horizon);
            } else {
                horizon.limit(Some(Int::ZERO));
            }
            return found.is_some();
        }
        // Otherwise the argument is about the places in step with the window's, wherever its ends are.
        if !horizon.aligns(&low.slope, stride) {
            horizon.limit(Some(Int::ZERO));
        } else if let Some(witness) = &found {
            horizon.limit(self.outlasts(window, witness));
        } else {
            if high.slope > 0
                && let Some(next) = self.find(&(&high.at + *stride), stride, None, wanted, steps)
            {
                horizon.keep_natural(next - 1 - &high.at, &-&high.slope);
            }
            if low.slope < 0
                && let Some(next) = self.find(&(&low.at + &back), &back, None, wanted, steps)
            {
                horizon.keep_natural(&low.at - next - 1, &low.slope);
            }
        }
        found.is_some()
    }

    /// The last t at which the window still has the place `witness`, or a twin of it that follows the
    /// window's high end by whole periods. `None` is for ever.
    fn outlasts(&self, Window { low, high, stride, .. }: &Window, witness: &Int) -> Option<Int> {
        let span = self.span(witness);
        let beat = *stride * span.period() as i64;
        let lasts = [Int::ZERO, &high.slope / &beat * &beat].map(|pace| {
            let mut horizon = Horizon::FAR;
            span.keeps(witness, &pace, &mut horizon);
            horizon.keep_natural(witness - &low.at, &(&pace - &low.slope));
            horizon.keep_natural(&high.at - witness, &(&high.slope - &pace));
            horizon.last
        });
        let [fixed, following] = lasts;
        Some(fixed?.max(following?))
    }

    /// Whether the `length` letters from `a` on are those from `b` on.
    pub fn agree(&self, a: &Int, b: &Int, length: &Int, steps: &mut usize) -> bool {
        let mut done = Int::ZERO;
        while done < *length {
            let places = [a, b].map(|start| start + &done);
            let [left, right] = [0, 1].map(|side| self.span(&places[side]));
            let rooms = [&left, &right]
                .into_iter()
                .zip(&places)
                .filter_map(|(span, at)| Some(span.end.as_ref()? - at));
            let shared = rooms.fold(length - &done, Int::min);
            // Two repeating words that agree for the sum of their periods always do (Fine and Wilf).
            let tested =
                shared.to_usize().unwrap_or(usize::MAX).min(left.period() + right.period());
            for offset in (0..tested).map(Int::from) {
                *steps += 1;
                if left.letter(&(&places[0] + &offset)) != right.letter(&(&places[1] + &offset)) {
                    return false;
                }
            }
            done += &shared;
        }
        true
    }
}
