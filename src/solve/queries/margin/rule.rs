//! What is proved about the margins of all the sizes of one heap.

use crate::rules::HeapRange;
use crate::solve::methods::stretches::Piece;
use crate::solve::queries::pattern::{Axis, CyclicPart};
use crate::solve::queries::table::Starts;
use crate::solve::query::Forms;
use crate::solve::{Patience, Solver};
use crate::{Int, Outcome};

/// A rule is followed back by at most this many sizes.
const MOST_TRACED_BACK: usize = 1 << 16;

/// How the margins go on as one heap grows: at n = period·q + r, it is `values[r] + rises[r]·q`.
#[derive(Clone, Debug)]
pub(crate) struct MarginRule {
    /// The sizes for which it is proved. They have no end, unless moves raise the heap.
    pub sizes: HeapRange,
    pub period: Int,
    /// Both lists are empty if the period is too long for them. The margins then do not rise.
    pub values: Vec<Int>,
    pub rises: Vec<Int>,
}

/// The rule for the margins of the `starts`, if one heap varies in them and a rule comes with so much
/// `patience`. It may also be for sizes beyond their range, but does not begin there.
pub(crate) fn margin_rule(
    solver: &mut Solver,
    starts: &Starts,
    patience: Patience,
) -> Option<MarginRule> {
    solver.rules().margin_goal()?;
    let &[heap] = starts.varying().as_slice() else { return None };
    let mut all = starts.clone();
    all.ranges[heap] = HeapRange::open(Int::ZERO);
    solver.planner.prove_rule(&all, Forms::default(), patience.steps());
    let proof = solver.planner.known().0.margin_proof(&all)?;
    let (mut sizes, period, has_lines) = proof.last_period()?;
    if !has_lines {
        return Some(MarginRule { sizes, period, values: Vec::new(), rises: Vec::new() });
    }
    let at = |size: &Int| proof.margin(&all.with_sizes(std::slice::from_ref(size)));
    let first = sizes.low.clone();
    let length = period.to_usize()?;
    if sizes.len() < 4 * length as i64 {
        return None;
    }
    // What holds at two turns of the lines holds at all of them.
    let is_period = |period: &usize| {
        let step = *period as i64;
        (0..2 * length as i64).all(|offset| {
            let turns = [0, step, 2 * step].map(|shift| at(&(&first + offset + shift)));
            matches!(turns, [Some(a), Some(b), Some(c)] if &b - &a == &c - &b)
        })
    };
    let period = (1..length)
        .filter(|&period| length.is_multiple_of(period))
        .find(is_period)
        .unwrap_or(length);
    let step = period as i64;
    let mut values = Vec::new();
    let mut rises = Vec::new();
    for remainder in 0..step {
        let size = &first + (Int::from(remainder) - &first) % step;
        let rise = at(&(&size + step))? - at(&size)?;
        values.push(at(&size)? - &rise * (&size / step));
        rises.push(rise);
    }
    // The proof may have noticed the rule later than it begins.
    for _ in 0..MOST_TRACED_BACK {
        let size = &sizes.low - 1;
        let remainder = (&size % step).to_usize()?;
        if size.is_negative()
            || at(&size)? != &values[remainder] + &rises[remainder] * (&size / step)
        {
            break;
        }
        sizes.low = size;
    }
    (sizes.low <= starts.ranges[heap].high).then_some(MarginRule {
        sizes,
        period: step.into(),
        values,
        rises,
    })
}

/// The outcomes along the one heap that varies in `starts`, if their margins are proved.
pub(in crate::solve) fn outcomes_by_margins(solver: &mut Solver, starts: &Starts) -> Option<Axis> {
    let proof = solver.planner.known().0.margin_proof(starts)?;
    let cycle =
        proof.last_period().filter(|(.., has_lines)| !has_lines).map(|(sizes, period, _)| {
            CyclicPart { last: sizes.end().cloned(), first: sizes.low, period }
        });
    let heap = starts.varying()[0];
    let starts = starts.clone();
    let piece = move |low: &Int| {
        let at = |size: &Int| proof.margin(&starts.with_sizes(std::slice::from_ref(size)));
        let (mut high, period) = proof.stretch_from(low);
        let mut word = Vec::new();
        for size in (0..period).map(|offset| low + offset as i64) {
            let is_within = |size: &Int| high.as_ref().is_none_or(|high| size <= high);
            if !is_within(&size) {
                break;
            }
            let margin = at(&size)?;
            word.push(Outcome::of_margin(&margin) as u8);
            let next = &size + period as i64;
            let rise = if is_within(&next) { at(&next)? - &margin } else { Int::ZERO };
            // The piece ends where this remainder's line reaches 0, or leaves it.
            if !rise.is_zero() && &margin * &rise <= 0 {
                let turns = ((margin.abs() + rise.abs() - 1) / rise.abs()).max(Int::ONE);
                let last = size + turns * period as i64 - 1;
                high = Some(high.map_or(last.clone(), |high| high.min(last)));
            }
        }
        Some(Piece { low: low.clone(), high, word })
    };
    Some(Axis { heap, piece: Box::new(piece), cycle })
}
