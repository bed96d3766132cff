//! The induction that proves a repeating word, whatever its letters are.

use num_integer::Integer;

use super::line::{Horizon, LONGEST_PERIOD, earlier};
use super::moves::LinearMoves;
use crate::Int;

/// Whether a word has the right letter at a place. If so, it is also right at every `pace`-th place
/// after it, up to the horizon, provided that it is right at all earlier places. `None` at a limit.
pub(super) type IsRight<'a> = &'a mut dyn FnMut(&Int, usize, &mut Horizon) -> Option<bool>;

/// How far one check of the last word has proved it.
struct Checked {
    /// The first place at which the word is not proved, or `None` if it holds for ever.
    end: Option<Int>,
    /// A check at this many times the pace would have seen further.
    period_factor: usize,
}

/// Whether to look for a word in so many letters. That is done four times as their number doubles.
pub(super) fn is_time_to_guess(letters: usize) -> bool {
    letters >= 8 && letters.trailing_zeros() + 2 >= letters.ilog2()
}

/// A word that holds for fewer places is taken to be part of a longer one, as W is in the run WW of
/// the word LWW. The more `stretches` there are, the likelier it is that a longer word was missed.
pub(super) fn shortest_jump(stretches: usize) -> i64 {
    256 + 4 * stretches as i64
}

impl LinearMoves {
    /// Proves a word with this `period` further and further, from the place `proved`. Says whether it
    /// holds through the place `goal`, or to the last place. If not, `proved` is the first place at
    /// which it fails. It is `None` if the word holds for ever.
    pub fn jump_past(
        &self,
        proved: &mut Option<Int>,
        goal: &Int,
        period: usize,
        is_right: IsRight,
    ) -> Option<bool> {
        let mut multiple = 1;
        while let Some(start) = proved.clone()
            && start <= *goal
            && !self.flip(&start).is_negative()
        {
            let pace = self.period_at(&self.flip(&start))?.lcm(&period) * multiple;
            let Checked { end, period_factor } = self.check(&start, pace, is_right)?;
            if end.as_ref() == Some(&start) {
                return Some(false);
            }
            let is_affordable = pace * period_factor <= LONGEST_PERIOD.max(pace);
            multiple =
                if period_factor > 1 && is_affordable { multiple * period_factor } else { 1 };
            *proved = end;
        }
        Some(true)
    }

    /// Checks the word at the `pace` places from `start` on. Each of them stands for every
    /// `pace`-th place after it, up to its horizon.
    fn check(&self, start: &Int, pace: usize, is_right: IsRight) -> Option<Checked> {
        let zone_period = self.period_at(&self.flip(start))?;
        let mut end = None;
        let mut period_factor = 1;
        for place in (0..pace).map(|offset| start + offset as i64) {
            let heap = self.flip(&place);
            // The pace may not fit the period of a new zone.
            if heap.is_negative() || self.period_at(&heap) != Some(zone_period) {
                return Some(Checked { end: Some(place), period_factor });
            }
            let mut horizon = Horizon { last: None, period_factor };
            if !is_right(&place, pace, &mut horizon)? {
                return Some(Checked { end: Some(place), period_factor: 1 });
            }
            let beyond = horizon.last.map(|last| place + (last + 1) * pace as i64);
            end = earlier(end, beyond);
            period_factor = horizon.period_factor;
        }
        Some(Checked { end, period_factor })
    }

    /// The latest of the `breaks` from which the letters must go on just as they do from the place
    /// `end`. `agree` says whether so many letters from two places are the same.
    ///
    /// If all the moves from a place on change the heap by constants up to some reach, then that
    /// many letters before the place fix all the letters after it. The two places must also have
    /// the same moves, so they are a multiple of the zones' period apart.
    pub fn break_like(
        &self,
        breaks: &[Int],
        end: &Int,
        mut agree: impl FnMut(&Int, &Int, &Int) -> bool,
    ) -> Option<Int> {
        let reach = self.steady_reach(&self.flip(end))?;
        let mut candidates = breaks.iter().rev().take_while(|&place| *place >= reach);
        let like = candidates.find(|&place| {
            let heap = self.flip(place);
            let is_in_step = |period: usize| ((end - place) % period as i64).is_zero();
            agree(&(place - &reach), &(end - &reach), &reach)
                && self.steady_reach(&heap).is_some()
                && self.period_at(&heap).is_some_and(is_in_step)
        });
        like.cloned()
    }
}
