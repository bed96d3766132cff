//! Sees whether the losing starts are those of Wythoff's game, perhaps moved by a few stones.
//!
//! Many games that take from two heaps have such pairs, and a list of the first ones would hide that.

use super::Tested;
use super::proved::{Outcomes, ProvedOutcomes};
use crate::rules::Expr;
use crate::rules::condition::{formula, heap_names};
use crate::solve::methods::automata::{Dfa, Label, Numeration};
use crate::solve::queries::table::Starts;
use crate::solve::theorems::times_golden;
use crate::{Int, Outcome, Work};

/// The most stones by which a heap is moved.
const FARTHEST: i64 = 32;
/// The most pairs that may break the rule.
const MOST_EXCEPTIONS: usize = 6;
/// A shift is first tried on so many pairs, well past any exceptions.
const TRIED_ON: std::ops::Range<i64> = 1000..1016;

/// The losing starts are (x + `lower`, y + `upper`) in either order, for Wythoff's pairs x ≤ y.
#[derive(Clone, Debug)]
pub(crate) struct Shift {
    pub lower: i64,
    pub upper: i64,
    /// The losing starts that are no such pair, with the smaller heap first.
    pub extra: Vec<[Int; 2]>,
    /// The pairs that do not lose, likewise.
    pub missing: Vec<[Int; 2]>,
}

impl Shift {
    fn is_likely(&self, outcomes: &Dfa) -> bool {
        TRIED_ON.into_iter().all(|difference| {
            let smaller = times_golden(&difference.into());
            let pair = [&smaller + self.lower, smaller + difference + self.upper];
            outcomes.label(|heap| &pair[heap]) == Outcome::Loss as Label
        })
    }

    /// The pair with the difference d has the smaller heap ⌊dφ⌋ = ⌊(d + √(5d²))/2⌋.
    fn formula(&self) -> Option<Expr> {
        let plus = |amount: i64| if amount == 0 { String::new() } else { format!("{amount:+}") };
        let gap = self.upper - self.lower;
        let difference = format!("abs(a-b){}", plus(-gap));
        let squared = if gap == 0 { "a-b" } else { &difference };
        let mut text =
            format!("smallest == ({difference}+isqrt(5*({squared})^2))/2{}", plus(self.lower));
        if gap > 0 {
            text += &format!(" and abs(a-b) >= {gap}");
        }
        for [smaller, larger] in &self.missing {
            text += &format!(" and (smallest != {smaller} or largest != {larger})");
        }
        for [smaller, larger] in &self.extra {
            text += &format!(" or smallest == {smaller} and largest == {larger}");
        }
        formula(&text, &heap_names(2))
    }

    /// Adds exceptions until the formula is proved, unless it needs too many.
    fn proved(
        mut self,
        proved: &ProvedOutcomes,
        outcomes: &Dfa,
        starts: &Starts,
        work: &mut Work,
    ) -> Option<(Shift, Expr)> {
        for _ in 0..=MOST_EXCEPTIONS {
            let formula = self.formula()?;
            let Tested::FailsAt(start) = proved.test(starts, &formula, Outcome::Loss, work)? else {
                return Some((self, formula));
            };
            let is_lost = outcomes.label(|heap| &start.heaps[heap]) == Outcome::Loss as Label;
            let mut pair: [Int; 2] = start.heaps.try_into().ok()?;
            pair.sort();
            if is_lost { &mut self.extra } else { &mut self.missing }.push(pair);
        }
        None
    }
}

/// The shift, and the formula that says it. Both are proved for all the `starts`.
pub(super) fn shifted(
    proved: &ProvedOutcomes,
    starts: &Starts,
    work: &mut Work,
) -> Option<(Shift, Expr)> {
    let Outcomes::Automaton(outcomes) = &proved.outcomes else { return None };
    if outcomes.numeration != Numeration::Fibonacci
        || starts.ranges.len() != 2
        || starts.varying().len() != 2
    {
        return None;
    }
    let amounts = || -FARTHEST..=FARTHEST;
    let pairs = amounts().flat_map(|lower| amounts().map(move |upper| (lower, upper)));
    let shifts =
        pairs.map(|(lower, upper)| Shift { lower, upper, extra: Vec::new(), missing: Vec::new() });
    // Wythoff's pairs nearly repeat, so other shifts than the true one can fit a few of them.
    let mut likely: Vec<Shift> = shifts.filter(|shift| shift.is_likely(outcomes)).collect();
    likely.sort_by_key(|shift| shift.lower.abs() + shift.upper.abs());
    likely.into_iter().find_map(|shift| shift.proved(proved, outcomes, starts, work))
}
