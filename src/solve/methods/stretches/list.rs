//! Labels along a line of places, as a list of stretches that each repeat one word.
//!
//! ```text
//! place     0 1 2 3 4 5 6 7 8 …  900 901 902 …
//! stretch   [W L W][L W W L W W …][W   L   W …
//! word       W L W  L W W          W   L
//! ```
//!
//! A letter of a word has one label for each phase.

use num_integer::Integer;

use super::line::{Horizon, Line, earlier};
use crate::Int;

pub(super) struct Stretch {
    /// The place at which it begins. It ends where the next stretch begins.
    pub first: Int,
    /// The letters that it repeats, one after another.
    pub word: Vec<u8>,
}

/// From the place `first` on, the list repeats every `period` places.
#[derive(Clone, Debug)]
pub(in crate::solve) struct Cycle {
    pub first: Int,
    pub period: Int,
}

/// The label of each phase at each place from 0 on.
pub(super) struct Labels {
    /// How many labels a letter has, which is the number of phases.
    pub width: usize,
    /// The first begins at place 0. The last is read as going on for ever, whether that is proved
    /// or not.
    pub stretches: Vec<Stretch>,
    /// Set if whole stretches repeat, with a period too long to be written as one word.
    pub cycle: Option<Cycle>,
}

/// A range of places over which one word repeats: a stretch, or a later copy of it in a cycle.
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

    /// Lowers the horizon to the last t at which the place at + slope·t is in the span.
    fn keep_within(&self, at: &Int, slope: &Int, horizon: &mut Horizon) {
        horizon.keep_nonnegative(at - &self.first, slope);
        if let Some(end) = &self.end {
            horizon.keep_nonnegative(end - 1 - at, &-slope);
        }
    }
}

/// Some of a position's options: the places low, low + stride, …, high in one phase. The ends are
/// lines in t, as the position moves along a progression.
pub(super) struct OptionWindow<'a> {
    pub low: Line,
    pub high: Line,
    pub stride: &'a Int,
    pub phase: usize,
    /// The index of the case whose moves lead there.
    pub case: usize,
}

/// A label in a phase, which is looked for among the places.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub phase: usize,
    pub label: u8,
}

impl Labels {
    /// The span that has `place`, which must not be negative.
    #[inline]
    pub fn span(&self, place: &Int) -> Span<'_> {
        let cycle = self.cycle.as_ref().filter(|cycle| *place >= cycle.first);
        let shift = cycle.map_or(Int::ZERO, |c| (place - &c.first) / &c.period * &c.period);
        let folded = place - &shift;
        let next = self.stretches.partition_point(|stretch| stretch.first <= folded);
        let Stretch { first, word } = &self.stretches[next - 1];
        // The span also ends where the cycle begins, and where each of its turns ends.
        let cycle_end = match cycle {
            Some(cycle) => Some(&cycle.first + &cycle.period),
            None => self.cycle.as_ref().map(|later| later.first.clone()),
        };
        let end = earlier(self.stretches.get(next).map(|next| next.first.clone()), cycle_end);
        Span {
            first: cycle.map_or(first, |cycle| first.max(&cycle.first)) + &shift,
            end: end.map(|end| end + &shift),
            anchor: first + shift,
            word,
            width: self.width,
        }
    }

    /// The first of the places from, from + step, … that has the `target`, going no further than
    /// `to`. The step may be negative. `steps` counts the work.
    pub fn find(
        &self,
        from: &Int,
        step: &Int,
        to: Option<&Int>,
        target: Target,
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
            // Once the steps add up to whole periods of the word, the letters only repeat.
            let period = span.period();
            let shared = (step % period as i64).to_usize().map_or(1, |rest| rest.gcd(&period));
            let tried =
                members.as_ref().and_then(Int::to_usize).unwrap_or(usize::MAX).min(period / shared);
            let mut member = place.clone();
            for _ in 0..tried {
                *steps += 1;
                if !is_within(&member) {
                    return None;
                }
                if span.letter(&member)[target.phase] == target.label {
                    return Some(member);
                }
                member += step;
            }
            place = place + members? * step;
        }
        None
    }

    /// Whether some place of the window has `label` at t = 0. The horizon is lowered to a t up to
    /// which the answer is sure to stay the same.
    pub fn has(
        &self,
        window: &OptionWindow,
        label: u8,
        horizon: &mut Horizon,
        steps: &mut usize,
    ) -> bool {
        let OptionWindow { low, high, stride, phase, .. } = window;
        let target = Target { phase: *phase, label };
        let back = -*stride;
        let found = self.find(&high.at, &back, Some(&low.at), target, steps);
        if horizon.last.as_ref().is_some_and(Int::is_zero) {
            return found.is_some();
        }
        // A window below place 0 has no moves, until it rises to 0.
        if high.at.is_negative() {
            horizon.keep_nonnegative(-&high.at - 1, &-&high.slope);
            return false;
        }
        // A window that slides along one span by whole periods always sees the same labels.
        let span = self.span(&high.at);
        if low.slope == high.slope && low.at >= span.first {
            if low.slope.is_zero()
                || span.goes_on_after(&high.at) && horizon.aligns(&low.slope, &span.period().into())
            {
                span.keep_within(&low.at, &low.slope, horizon);
                span.keep_within(&high.at, &high.slope, horizon);
            } else {
                horizon.limit(Some(Int::ZERO));
            }
            return found.is_some();
        }
        // Otherwise the window must move by whole strides, so that its places stay among the same
        // ones. A label that it has then stays until the window loses the place that has it. A
        // label that it lacks stays away until one of its ends reaches the next such place.
        if !horizon.aligns(&low.slope, stride) {
            horizon.limit(Some(Int::ZERO));
        } else if let Some(witness) = &found {
            horizon.limit(self.last_with_witness(window, witness));
        } else {
            if high.slope > 0
                && let Some(next) = self.find(&(&high.at + *stride), stride, None, target, steps)
            {
                horizon.keep_nonnegative(next - 1 - &high.at, &-&high.slope);
            }
            if low.slope < 0
                && let Some(next) = self.find(&(&low.at + &back), &back, None, target, steps)
            {
                horizon.keep_nonnegative(&low.at - next - 1, &low.slope);
            }
        }
        found.is_some()
    }

    /// The last t at which the window still has the place `witness`, or a place with the same letter
    /// that follows the window's high end by whole periods. `None` is for ever.
    fn last_with_witness(&self, window: &OptionWindow, witness: &Int) -> Option<Int> {
        let OptionWindow { low, high, stride, .. } = window;
        let span = self.span(witness);
        let last_at_pace = |pace: &Int| {
            let mut horizon = Horizon::FAR;
            span.keep_within(witness, pace, &mut horizon);
            horizon.keep_nonnegative(witness - &low.at, &(pace - &low.slope));
            horizon.keep_nonnegative(&high.at - witness, &(&high.slope - pace));
            horizon.last
        };
        // A step of this length keeps both the letter and the place in the window's stride.
        let step = *stride * span.period() as i64;
        let fixed = last_at_pace(&Int::ZERO)?;
        let following = last_at_pace(&(&high.slope / &step * &step))?;
        Some(fixed.max(following))
    }

    /// Whether the `length` letters from `a` on are those from `b` on.
    pub fn agree(&self, a: &Int, b: &Int, length: &Int, steps: &mut usize) -> bool {
        let mut done = Int::ZERO;
        while done < *length {
            let left_place = a + &done;
            let right_place = b + &done;
            let left = self.span(&left_place);
            let right = self.span(&right_place);
            // How many letters follow in both spans.
            let mut shared = length - &done;
            if let Some(end) = &left.end {
                shared = shared.min(end - &left_place);
            }
            if let Some(end) = &right.end {
                shared = shared.min(end - &right_place);
            }
            // Two repeating words that agree for the sum of their periods always do (Fine and Wilf).
            let tested =
                shared.to_usize().unwrap_or(usize::MAX).min(left.period() + right.period());
            for offset in (0..tested).map(Int::from) {
                *steps += 1;
                if left.letter(&(&left_place + &offset)) != right.letter(&(&right_place + &offset))
                {
                    return false;
                }
            }
            done += &shared;
        }
        true
    }
}
