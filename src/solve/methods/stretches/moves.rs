//! The moves of one large heap as lines, zone by zone, and the direction in which play runs.

use num_integer::Integer;

use super::line::{Horizon, LONGEST_PERIOD, Line, NoLine, Zone};
use crate::rules::phases::{Phase, Phases};
use crate::rules::{Comparison, Expr};
use crate::solve::value::Labelling;
use crate::{Int, Work};

const MOST_ZONES: usize = 256;

/// The moves to the heaps low, low + stride, …, high, in the phase `to`. Negative heaps among them
/// are no moves.
#[derive(Clone, Debug)]
pub(super) struct Progression {
    pub low: Line,
    pub high: Line,
    pub stride: Int,
    /// The points of the move to `low`, and how many more each next one gives.
    pub gain: Line,
    pub gain_step: Int,
    pub to: usize,
    /// The index of the case that gives them.
    pub case: usize,
}

/// What can happen at the heaps of a zone that have one remainder.
pub(super) enum Row {
    /// An end condition holds, and gives this label.
    Ended(u8),
    Moves(Vec<Progression>),
}

/// A game's moves at every size of its large heap.
pub(super) struct LinearMoves {
    /// The zones of each phase.
    pub zones: Vec<Vec<Zone<Row>>>,
    /// `None` if moves lower the heap. If they raise it, as in a race, this is a heap that no move
    /// passes, and from which on no position has a move.
    pub summit: Option<Int>,
    /// The phases, each after all those that it reaches by a move that leaves the large heap alone.
    /// At one heap, their labels can be found in this order.
    pub order: Vec<usize>,
}

/// Some of the values of a case's loop: start, start + stride, and so on.
#[derive(Clone, Copy)]
struct LoopClass {
    start: usize,
    stride: usize,
}

/// The moves of the case with this `index` whose loop takes the values start + stride·j, if there
/// are any. The conditions bound j, and the two bounds give the ends of the progression.
fn progression(
    phase: &Phase,
    index: usize,
    heap: &Line,
    LoopClass { start, stride }: LoopClass,
    horizon: &mut Horizon,
) -> Result<Option<Progression>, NoLine> {
    let case = &phase.cases[index];
    // Only one local is free beside the loop, so every other index may stand for the heap.
    let mut locals = vec![heap.clone(); case.loops.start];
    locals.push(Line { per_loop: stride.into(), ..Line::constant(start) });
    let mut least = Line::default();
    // A case with no loop is one move, at j = 0.
    let mut most = case.loops.is_empty().then(Line::default);
    for condition in &case.conditions {
        for margin in margins(condition, &locals, horizon)? {
            // rest + per_loop·j ≥ 0 bounds j on one side.
            let rest = margin.without_loop();
            let per_loop = &margin.per_loop;
            if per_loop.is_zero() {
                if rest.at.is_negative() {
                    return Ok(None);
                }
            } else if per_loop.is_negative() {
                let bound = horizon.quotient(&rest, &-per_loop)?;
                most = Some(match most {
                    Some(most) => horizon.min(most, bound)?,
                    None => bound,
                });
            } else {
                let bound = horizon.quotient(&rest, per_loop)?.negated();
                least = horizon.max(least, bound)?;
            }
        }
    }
    let [leaves] = case.leaves.as_slice() else { return Err(NoLine::NotLinear) };
    let left = horizon.value(&leaves[0], &locals)?;
    // A loop with no end of its own stops where the heap that it leaves would be negative.
    let most = match most {
        Some(most) => most,
        None if left.per_loop.is_negative() => {
            horizon.quotient(&left.without_loop(), &-&left.per_loop)?
        }
        None => return Err(NoLine::NotLinear),
    };
    if horizon.compare(&least, Comparison::Greater, &most)? {
        return Ok(None);
    }
    let gain = match &case.gain {
        Some(gain) => horizon.value(gain, &locals)?,
        None => Line::default(),
    };
    // Moves that leave the same heap for different points are no progression.
    if left.per_loop.is_zero() && !gain.per_loop.is_zero() {
        return Err(NoLine::NotLinear);
    }
    let (at_low, at_high, gain_step) = if left.per_loop.is_negative() {
        (&most, &least, -&gain.per_loop)
    } else {
        (&least, &most, gain.per_loop.clone())
    };
    Ok(Some(Progression {
        low: left.at_loop(at_low),
        high: left.at_loop(at_high),
        stride: left.per_loop.abs().max(Int::ONE),
        gain: gain.at_loop(at_low),
        gain_step,
        to: case.to,
        case: index,
    }))
}

/// Lines that are all at least 0 exactly where the condition holds. A condition that does not
/// depend on the loop is decided here, and gives the constant 0 or −1.
fn margins(condition: &Expr, locals: &[Line], horizon: &mut Horizon) -> Result<Vec<Line>, NoLine> {
    let verdict = |holds: bool| Ok(vec![Line::constant(if holds { 0 } else { -1 })]);
    let Some((left, how, right)) = condition.as_test() else {
        return verdict(horizon.holds(condition, locals)?);
    };
    let left = horizon.value(left, locals)?;
    let right = horizon.value(right, locals)?;
    let above = left.minus(&right);
    let below = right.minus(&left);
    match how {
        _ if above.per_loop.is_zero() => verdict(horizon.compare(&left, how, &right)?),
        Comparison::AtLeast => Ok(vec![above]),
        Comparison::AtMost => Ok(vec![below]),
        Comparison::Greater => Ok(vec![above.minus(&Line::constant(1))]),
        Comparison::Less => Ok(vec![below.minus(&Line::constant(1))]),
        Comparison::Equal => Ok(vec![above, below]),
        Comparison::Unequal => Err(NoLine::NotLinear),
    }
}

/// The row of the heaps on the line `heap`. `None` if the rules are not linear there, or at a
/// limit.
fn row(phase: &Phase, heap: &Line, horizon: &mut Horizon, work: &mut Work) -> Option<Row> {
    for (verdict, condition) in &phase.ends {
        work.spend(16 * condition.steps())?;
        if horizon.holds(condition, &vec![heap.clone(); phase.free[0] + 1]).ok()? {
            return Some(Row::Ended(Labelling::ended(*verdict)));
        }
    }
    let mut progressions = Vec::new();
    for (index, case) in phase.cases.iter().enumerate() {
        if case.loops.len() > 1 {
            return None;
        }
        let mut classes = vec![LoopClass { start: 0, stride: 1 }];
        while let Some(class) = classes.pop() {
            work.spend(16 + 16 * case.conditions.iter().map(Expr::steps).sum::<usize>())?;
            match progression(phase, index, heap, class, horizon) {
                Ok(Some(found)) => progressions.push(found),
                Ok(None) | Err(NoLine::Undefined) => {}
                // A remainder or quotient of the loop's value is linear on each finer class.
                Err(NoLine::Stride(factor))
                    if class.stride.saturating_mul(factor) <= LONGEST_PERIOD =>
                {
                    classes.extend((0..factor).rev().map(|step| LoopClass {
                        start: class.start + step * class.stride,
                        stride: class.stride * factor,
                    }));
                }
                Err(_) => return None,
            }
        }
    }
    Some(Row::Moves(progressions))
}

/// The nodes, each after all those that it `needs`. `None` if they need each other in a cycle.
fn topological_order(needs: &[Vec<usize>]) -> Option<Vec<usize>> {
    let mut order = Vec::new();
    let mut is_placed = vec![false; needs.len()];
    while order.len() < needs.len() {
        let before = order.len();
        for node in (0..needs.len()).rev() {
            if !is_placed[node] && needs[node].iter().all(|&other| is_placed[other]) {
                is_placed[node] = true;
                order.push(node);
            }
        }
        if order.len() <= before {
            return None;
        }
    }
    Some(order)
}

impl LinearMoves {
    /// `None` unless each phase has one free number, its rules are linear, and play runs one way.
    pub fn new(phases: &Phases, work: &mut Work) -> Option<LinearMoves> {
        if !phases.all.iter().all(|phase| phase.free.len() == 1) {
            return None;
        }
        let mut falls = false;
        let mut rises = false;
        let mut needs = vec![Vec::new(); phases.all.len()];
        let mut zones = Vec::new();
        let mut size = 0;
        for (phase, needs) in phases.all.iter().zip(&mut needs) {
            zones.push(Zone::all(MOST_ZONES, |heap, horizon| {
                let row = row(phase, heap, horizon, work)?;
                for moves in row.progressions() {
                    let mut is = |end: &Line, how| horizon.compare(end, how, heap).ok();
                    let all_fall = is(&moves.high, Comparison::Less)?;
                    let all_rise = is(&moves.low, Comparison::Greater)?;
                    falls |= is(&moves.low, Comparison::Less)?;
                    rises |= is(&moves.high, Comparison::Greater)?;
                    // A move that may leave the heap as it is needs the other phase's label first.
                    if !all_fall && !all_rise && !needs.contains(&moves.to) {
                        needs.push(moves.to);
                    }
                }
                size += size_of::<Row>() + size_of_val(row.progressions());
                work.hold(size)?;
                Some(row)
            })?);
        }
        if falls && rises {
            return None;
        }
        let summit = if rises { Some(summit(&zones)?) } else { None };
        Some(LinearMoves { zones, summit, order: topological_order(&needs)? })
    }

    /// The zone of a heap, and the first heap of the next one.
    pub fn zone(&self, phase: usize, heap: &Int) -> (&Zone<Row>, Option<&Int>) {
        let zones = &self.zones[phase];
        let next = zones.partition_point(|zone| zone.first <= *heap);
        (&zones[next - 1], zones.get(next).map(|zone| &zone.first))
    }

    /// Turns a heap into its place, or a place into its heap.
    pub fn flip(&self, number: &Int) -> Int {
        match &self.summit {
            Some(summit) => summit - number,
            None => number.clone(),
        }
    }

    /// The row of a position that moves `pace` places for each unit of t. The pace must be a multiple
    /// of the zone's period, and the horizon is lowered to the end of the zone.
    pub fn follow(
        &self,
        phase: usize,
        heap: &Int,
        pace: usize,
        horizon: &mut Horizon,
    ) -> Followed<'_> {
        let (zone, next_zone) = self.zone(phase, heap);
        let period = zone.rows.len() as i64;
        let heap_pace = if self.summit.is_some() { -(pace as i64) } else { pace as i64 };
        let offset = heap - &zone.first;
        horizon.keep_nonnegative(offset.clone(), &heap_pace.into());
        if let Some(next_zone) = next_zone {
            horizon.keep_nonnegative(next_zone - 1 - heap, &(-heap_pace).into());
        }
        let turns = &offset / period;
        let row = &zone.rows[(offset % period).to_usize().unwrap_or(0)];
        Followed { moves: self, row, turns, turns_a_pace: heap_pace / period }
    }

    /// A heap far beyond the rules' constants. Values that do not repeat for ever by then are
    /// unlikely to do so later.
    pub fn far(&self) -> Int {
        let firsts = self.zones.iter().flatten().map(|zone| zone.first.clone());
        let last = firsts.max().unwrap_or_default();
        (self.steady_reach(&last).unwrap_or(Int::ONE) + last) * Int::power_of_two(40)
    }

    /// The least common period of all the phases' zones at this heap, unless it is too long.
    pub fn period_at(&self, heap: &Int) -> Option<usize> {
        let mut period = 1;
        for phase in 0..self.zones.len() {
            let (zone, _) = self.zone(phase, heap);
            period = zone.rows.len().lcm(&period);
            if period > LONGEST_PERIOD {
                return None;
            }
        }
        Some(period)
    }

    /// The most that a move changes the heap by, if every move changes it by a constant and scores a constant, at this
    /// heap and at all those further from the end of play.
    pub fn steady_reach(&self, heap: &Int) -> Option<Int> {
        let mut reach = Int::ONE;
        for phase in 0..self.zones.len() {
            let (Zone { first, rows }, next) = self.zone(phase, heap);
            let is_outermost = if self.summit.is_some() { first.is_zero() } else { next.is_none() };
            if !is_outermost {
                return None;
            }
            for (rest, row) in rows.iter().enumerate() {
                if row.progressions().iter().any(|moves| !moves.gain.slope.is_zero()) {
                    return None;
                }
                for end in row.progressions().iter().flat_map(|moves| [&moves.low, &moves.high]) {
                    if end.slope != rows.len() as i64 {
                        return None;
                    }
                    reach = reach.max((&end.at - first - rest as i64).abs());
                }
            }
        }
        Some(reach)
    }
}

/// A row, for a position that moves along a progression.
pub(super) struct Followed<'a> {
    moves: &'a LinearMoves,
    pub row: &'a Row,
    /// How many periods into its zone the position is at t = 0, and how many more for each unit of t.
    turns: Int,
    turns_a_pace: i64,
}

impl Followed<'_> {
    /// One of the row's lines, which go by turns of the zone's period, as a line in t.
    pub fn line(&self, line: &Line) -> Line {
        Line::new(&line.at + &line.slope * &self.turns, &line.slope * self.turns_a_pace)
    }

    /// The earliest and the latest place that the moves lead to.
    pub fn places(&self, moves: &Progression) -> [Line; 2] {
        let heaps = [self.line(&moves.low), self.line(&moves.high)];
        let Some(summit) = &self.moves.summit else { return heaps };
        let [low, high] = heaps;
        [high, low].map(|heap| Line::constant(summit.clone()).minus(&heap))
    }
}

impl Row {
    pub fn progressions(&self) -> &[Progression] {
        match self {
            Row::Ended(_) => &[],
            Row::Moves(progressions) => progressions,
        }
    }
}

/// The [summit](LinearMoves::summit) of a game whose moves raise the heap. `None` if there are
/// moves from ever larger heaps.
fn summit(zones: &[Vec<Zone<Row>>]) -> Option<Int> {
    let mut summit = Int::ZERO;
    for zones in zones {
        let last = zones.last()?;
        if last.rows.iter().any(|row| !row.progressions().is_empty()) {
            return None;
        }
        summit = summit.max(last.first.clone());
        for [zone, next] in zones.array_windows() {
            let steps = (&next.first - &zone.first) / zone.rows.len() as i64;
            for Progression { high, .. } in zone.rows.iter().flat_map(Row::progressions) {
                summit = summit.max(&high.at + high.slope.abs() * &steps);
            }
        }
    }
    Some(summit)
}
