//! The sizes of one heap that have an outcome, as few runs with a remainder rule each, and as a formula.

use serde::Serialize;

use super::axis::{Axis, CyclicPart};
use super::formula::{Membership, among};
use crate::Int;
use crate::rules::syntax::letters;
use crate::rules::{Arithmetic, Comparison, Expr, HeapRange};
use crate::solve::answer::Outcome;
use crate::solve::methods::stretches::Piece;
use crate::solve::period::likeliest_period;

/// A list of remainders with more characters than this is searched for a shorter period within it.
const LONG_LIST: usize = 48;
const LONGEST_INNER_PERIOD: usize = 64;
/// A range that has more runs than this is not described by them.
const MOST_RUNS: usize = 1000;
/// About how long the test of a run is, without the digits of its ends.
const TEST_LENGTH: usize = 26;
/// The most exceptions to a remainder rule.
const MOST_EXCEPTIONS: usize = 8;
/// The most sizes that are looked through for exceptions.
const EXCEPTIONS_BELOW: usize = 1 << 16;

/// The sizes from `from` to `to`, or without end, that leave one of `remainders` on division by `period`.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Run {
    pub from: Int,
    pub to: Option<Int>,
    pub period: usize,
    /// Rising.
    pub remainders: Vec<usize>,
}

fn remainder(size: &Int, period: usize) -> usize {
    (size % period as i64).to_usize().unwrap_or(0)
}

impl Run {
    /// Whether a size has one of the remainders.
    pub fn has(&self, size: &Int) -> bool {
        self.remainders.binary_search(&remainder(size, self.period)).is_ok()
    }

    /// The first size that fits the remainders, going from `size` by `step`.
    fn next(&self, size: &Int, step: i64) -> Option<Int> {
        (0..self.period as i64).map(|count| size + count * step).find(|size| self.has(size))
    }

    /// The run that ends at `to` in the last of `pieces`, and goes as far down as its rule holds.
    fn ending(pieces: &[Piece], to: Option<Int>, outcome: Outcome) -> Option<Run> {
        let last = pieces.last()?;
        let has_outcome = |piece: &Piece, size: &Int| piece.label(size) == outcome as u8;
        let length = to.as_ref().and_then(|to| (to + 1 - &last.low).to_usize());
        let length = length.unwrap_or(usize::MAX).min(3 * last.word.len());
        let top = to.clone().unwrap_or_else(|| &last.low + length as i64);
        let terms: Vec<_> =
            (0..length as i64).rev().map(|back| has_outcome(last, &(&top - back))).collect();
        let period = likeliest_period(&terms).map_or(1, |guess| guess.period);
        let sizes =
            (0..period as i64).map(|back| &top - back).filter(|size| has_outcome(last, size));
        let mut remainders: Vec<usize> = sizes.map(|size| remainder(&size, period)).collect();
        remainders.sort_unstable();
        let mut run = Run { from: &top + 1, to, period, remainders };
        for piece in pieces.iter().rev() {
            // Two repeating words that agree for the sum of their periods agree everywhere (Fine and
            // Wilf).
            let sizes = (1..=(piece.word.len() + period) as i64).map(|back| &run.from - back);
            let mut sizes = sizes.take_while(|size| *size >= piece.low);
            if let Some(miss) = sizes.find(|size| run.has(size) != has_outcome(piece, size)) {
                run.from = miss + 1;
                break;
            }
            run.from = piece.low.clone();
        }
        Some(run)
    }

    /// Runs that make up all the pieces, rising. Some may have no remainders.
    pub(in crate::solve) fn all(mut pieces: &[Piece], outcome: Outcome) -> Option<Vec<Run>> {
        let mut runs = Vec::new();
        let mut to = pieces.last()?.high.clone();
        while !pieces.is_empty() {
            if runs.len() == MOST_RUNS {
                return None;
            }
            let run = Run::ending(pieces, to, outcome)?;
            pieces = &pieces[..pieces.partition_point(|piece| piece.low < run.from)];
            to = Some(&run.from - 1);
            runs.push(run);
        }
        runs.reverse();
        Some(runs)
    }

    /// The same sizes, with both ends among them. `None` if there are none.
    pub fn trimmed(&self) -> Option<Run> {
        let from = self.next(&self.from, 1)?;
        let to = self.to.as_ref().and_then(|to| self.next(to, -1));
        to.as_ref().is_none_or(|to| from <= *to).then(|| Run { from, to, ..self.clone() })
    }

    /// The shortest test of the remainder of `size`. `None` if every remainder passes.
    fn remainder_test(&self, size: &Expr) -> Option<Expr> {
        let rest = size.clone().with(Arithmetic::Modulo, Expr::number(self.period));
        let mut passes = vec![false; self.period];
        for &remainder in &self.remainders {
            passes[remainder] = true;
        }
        let plain = listing(&rest, &passes)?;
        let length = |test: &Expr| test.text(&letters()).len();
        let inner_periods = (2..=(self.period / 4).min(LONGEST_INNER_PERIOD))
            .filter(|_| length(&plain) > LONG_LIST);
        let shortest = inner_periods
            .filter_map(|period| progressions(&rest, &passes, period))
            .min_by_key(length);
        Some(shortest.filter(|shortest| 2 * length(shortest) <= length(&plain)).unwrap_or(plain))
    }

    /// The test of `size` for a trimmed run, among sizes that are all from `low` to `high`.
    pub fn test(&self, size: &Expr, low: &Int, high: Option<&Int>) -> Expr {
        // An end is only tested if some size beyond it has one of the remainders.
        let from = self.next(low, 1).is_some_and(|first| first < self.from).then_some(&self.from);
        let to = self
            .to
            .as_ref()
            .filter(|to| high.is_none_or(|high| self.next(high, -1).as_ref() > Some(to)));
        Expr::all(between(size, from, to).into_iter().chain(self.remainder_test(size)).collect())
    }

    /// A trimmed run's sizes, if a list of them is shorter than its test.
    fn few_sizes(&self) -> Option<Vec<Int>> {
        let digits = self.from.to_string().len() + 1;
        let few = if self.period == 1 { 3 } else { 2 + TEST_LENGTH / digits / 2 };
        let later = |size: &Int| {
            self.next(&(size + 1), 1).filter(|next| self.to.as_ref().is_none_or(|to| next <= to))
        };
        let sizes: Vec<Int> =
            std::iter::successors(Some(self.from.clone()), later).take(few + 1).collect();
        (sizes.len() <= few).then_some(sizes)
    }
}

/// The test that `number` is an index at which `passes` is true, by the shorter list. `None` if it is
/// true at all of them.
fn listing(number: &Expr, passes: &[bool]) -> Option<Expr> {
    let (inside, outside): (Vec<usize>, Vec<usize>) =
        (0..passes.len()).partition(|&index| passes[index]);
    let (listed, membership) = match outside.len() {
        0 => return None,
        count if count < inside.len() => (outside, Membership::NotIn),
        _ => (inside, Membership::In),
    };
    Some(among(number.clone(), listed.into_iter().map(Int::from).collect(), membership))
}

/// The same test, for indexes that mostly repeat with a shorter `period`: `n%1001%2 == 0 and
/// n%1001 != 1000`.
fn progressions(number: &Expr, passes: &[bool], period: usize) -> Option<Expr> {
    let mostly_passes = |first: usize| {
        let class = passes[first..].iter().step_by(period);
        2 * class.clone().filter(|&&passes| passes).count() > class.count()
    };
    let usual: Vec<bool> = (0..period).map(mostly_passes).collect();
    let exceptions = |passing: bool| -> Vec<Int> {
        let is_exception =
            |&index: &usize| passes[index] == passing && usual[index % period] != passing;
        (0..passes.len()).filter(is_exception).map(Int::from).collect()
    };
    if !usual.contains(&true) {
        return None;
    }
    let mut test = listing(&number.clone().with(Arithmetic::Modulo, Expr::number(period)), &usual)?;
    if let missing @ [_, ..] = &exceptions(false)[..] {
        test = Expr::all(vec![test, among(number.clone(), missing.to_vec(), Membership::NotIn)]);
    }
    if let extra @ [_, ..] = &exceptions(true)[..] {
        test = Expr::any(vec![test, among(number.clone(), extra.to_vec(), Membership::In)]);
    }
    Some(test)
}

/// The test that `size` lies between the ends that are given. `None` if neither is.
fn between(size: &Expr, from: Option<&Int>, to: Option<&Int>) -> Option<Expr> {
    let from = from.cloned().map(Expr::Number);
    let to = to.cloned().map(Expr::Number);
    Some(match (from, to) {
        (Some(from), Some(to)) => Expr::Compare(
            Box::new(from),
            vec![(Comparison::AtMost, size.clone()), (Comparison::AtMost, to)],
        ),
        (Some(from), None) => size.clone().is(Comparison::AtLeast, from),
        (None, to) => size.clone().is(Comparison::AtMost, to?),
    })
}

/// Tests such that a size from `low` to `high` passes one of them just if it is in a run. The sizes
/// of short runs share one list, which stands where the first of them would.
fn tests(runs: &[Run], size: &Expr, low: &Int, high: Option<&Int>) -> Vec<Expr> {
    let mut listed = Vec::new();
    let mut tests = Vec::new();
    let mut place = None;
    for run in runs.iter().filter_map(Run::trimmed) {
        match run.few_sizes() {
            Some(sizes) => {
                place.get_or_insert(tests.len());
                listed.extend(sizes);
            }
            None => tests.push(run.test(size, low, high)),
        }
    }
    if let Some(place) = place {
        tests.insert(place, among(size.clone(), listed, Membership::In));
    }
    tests
}

/// The last run's remainder rule for all sizes, with the exceptions to it, if they are few.
fn with_exceptions(runs: &[Run], size: &Expr) -> Option<Expr> {
    let (last, earlier) = runs.split_last()?;
    let count = (&last.from - &earlier.first()?.from)
        .to_usize()
        .filter(|&count| count <= EXCEPTIONS_BELOW)?;
    let mut extra = Vec::new();
    let mut missing = Vec::new();
    for size in (0..count as i64).map(|step| &earlier[0].from + step) {
        let own = &earlier[earlier.partition_point(|run| run.from <= size) - 1];
        match (own.has(&size), last.has(&size)) {
            (true, false) => extra.push(size),
            (false, true) => missing.push(size),
            _ => {}
        }
    }
    if extra.len() + missing.len() > MOST_EXCEPTIONS || last.remainders.is_empty() {
        return None;
    }
    let mut needed: Vec<Expr> = last.remainder_test(size).into_iter().collect();
    if !missing.is_empty() {
        needed.push(among(size.clone(), missing, Membership::NotIn));
    }
    let mut alternatives = vec![Expr::all(needed)];
    if !extra.is_empty() {
        alternatives.push(among(size.clone(), extra, Membership::In));
    }
    Some(Expr::any(alternatives))
}

impl Axis {
    /// The run that goes on for ever, among the sizes from `low` on. `None` if the pieces repeat in
    /// a cycle.
    pub fn last_run(&self, low: &Int, outcome: Outcome) -> Option<Run> {
        if self.cyclic_part(low, None).is_some() {
            return None;
        }
        Run::ending(&self.pieces(low, None)?, None, outcome)
    }

    /// The runs that make up a range in which the pieces do not repeat in a cycle.
    pub fn runs(&self, range: &HeapRange, outcome: Outcome) -> Option<Vec<Run>> {
        if self.cyclic_part(&range.low, range.end()).is_some() {
            return None;
        }
        Run::all(&self.pieces(&range.low, range.end())?, outcome)
    }

    /// Formulas that hold, within `range`, exactly where the outcome is this one.
    pub fn formulas(&self, range: &HeapRange, outcome: Outcome) -> Option<Vec<Expr>> {
        let size = Expr::local(self.heap);
        let low = &range.low;
        let high = range.end();
        let Some(CyclicPart { first, period, last }) = self.cyclic_part(low, high) else {
            let runs = self.runs(range, outcome)?;
            let mut formulas = vec![Expr::any(tests(&runs, &size, low, high))];
            formulas.extend(with_exceptions(&runs, &size));
            return Some(formulas);
        };
        let outside = |from: &Int, to: Option<&Int>| {
            let pieces = self.pieces(from, to)?;
            if pieces.is_empty() {
                return Some(Vec::new());
            }
            Some(tests(&Run::all(&pieces, outcome)?, &size, low, high))
        };
        // One turn of the cycle, as the remainders on division by its period.
        let start = (&first / &period + 1) * &period;
        let mut turn = self.pieces(&start, Some(&(&start + &period - 1)))?;
        for piece in &mut turn {
            piece.low = &piece.low - &start;
            piece.high = piece.high.as_ref().map(|high| high - &start);
        }
        let rest = size.clone().with(Arithmetic::Modulo, Expr::Number(period.clone()));
        let in_turn =
            Expr::any(tests(&Run::all(&turn, outcome)?, &rest, &Int::ZERO, Some(&(period - 1))));
        // The cycle's ends are only tested where they are not the range's own.
        let from = (first > *low).then_some(&first);
        let to = last.as_ref().filter(|&last| Some(last) != high);
        let within = between(&size, from, to);

        let mut alternatives = outside(low, Some(&(&first - 1)))?;
        alternatives.push(Expr::all(within.into_iter().chain([in_turn]).collect()));
        if let Some(last) = last {
            alternatives.extend(outside(&(last + 1), high)?);
        }
        Some(vec![Expr::any(alternatives)])
    }
}
