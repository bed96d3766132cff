//! The moves of one large heap as lines, zone by zone, and the order in which play passes positions.

use num_integer::Integer;

use super::line::{Bend, Horizon, LONGEST_PERIOD, Line, Zone};
use crate::rules::phases::{Case, Phase, Phases};
use crate::rules::{Comparison, Expr};
use crate::solve::scoring::Scoring;
use crate::{Int, Work};

const MOST_ZONES: usize = 256;

/// Moves to the heaps low, low + stride, …, high, in the phase `to`. A negative one is no move.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub low: Line,
    pub high: Line,
    pub stride: Int,
    pub to: usize,
    /// The index of the case that gives them.
    pub case: usize,
}

pub(super) enum Row {
    /// An end condition holds, and gives this label.
    Ended(u8),
    Moves(Vec<Run>),
}

pub(super) struct Plan {
    /// For each phase.
    pub zones: Vec<Vec<Zone<Row>>>,
    /// In a race, moves raise the heap. Then this is a heap that no move passes, and from which on
    /// no position has a move.
    pub summit: Option<Int>,
    /// The phases, each after all that it reaches by a move that leaves the large heap alone.
    pub order: Vec<usize>,
}

/// The moves of `case` whose loop is `start` more than a multiple of `stride`.
fn run(
    case: &Case,
    heap: &Line,
    (start, stride): (usize, usize),
    horizon: &mut Horizon,
) -> Result<Option<Run>, Bend> {
    // Only one local is free beside the loop, so every other index may stand for the heap.
    let mut locals = vec![heap.clone(); case.loops.start];
    locals.push(Line { per_loop: stride.into(), ..Line::new(start.into(), 0) });
    let mut least = Line::default();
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
                most = Some(horizon.extreme(most.unwrap_or(bound.clone()), bound, false)?);
            } else {
                let bound = Line::default().minus(&horizon.quotient(&rest, per_loop)?);
                least = horizon.extreme(least, bound, true)?;
            }
        }
    }
    let [leaves] = case.leaves.as_slice() else { return Err(Bend::NotLinear) };
    let left = horizon.value(&leaves[0], &locals)?;
    // A loop with no end of its own stops where the heap that it leaves would be negative.
    let most = match most {
        Some(most) => most,
        None if left.per_loop.is_negative() => {
            horizon.quotient(&left.without_loop(), &-&left.per_loop)?
        }
        None => return Err(Bend::NotLinear),
    };
    if horizon.compare(&least, Comparison::Greater, &most)? {
        return Ok(None);
    }
    let ends = [least, most].map(|j| left.without_loop().plus(&j.times(&left.per_loop)));
    let [low, high] =
        if left.per_loop.is_negative() { [ends[1].clone(), ends[0].clone()] } else { ends };
    Ok(Some(Run { low, high, stride: left.per_loop.abs().max(Int::ONE), to: case.to, case: 0 }))
}

/// Lines that are all natural exactly where the condition holds. Those without the loop are constant.
fn margins(condition: &Expr, locals: &[Line], horizon: &mut Horizon) -> Result<Vec<Line>, Bend> {
    let constant = |value: i64| Line::new(value.into(), 0);
    let verdict = |holds: bool| Ok(vec![constant(if holds { 0 } else { -1 })]);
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
        Comparison::Greater => Ok(vec![above.minus(&constant(1))]),
        Comparison::Less => Ok(vec![below.minus(&constant(1))]),
        Comparison::Equal => Ok(vec![above, below]),
        Comparison::Unequal => Err(Bend::NotLinear),
    }
}

fn row(phase: &Phase, heap: &Line, horizon: &mut Horizon, work: &mut Work) -> Option<Row> {
    for (verdict, condition) in &phase.ends {
        work.spend(16 * condition.steps())?;
        if horizon.holds(condition, &vec![heap.clone(); phase.free[0] + 1]).ok()? {
            return Some(Row::Ended(Scoring::ended(*verdict)));
        }
    }
    let mut runs = Vec::new();
    for (index, case) in phase.cases.iter().enumerate() {
        if case.loops.len() > 1 {
            return None;
        }
        let mut strides = vec![(0, 1)];
        while let Some((start, stride)) = strides.pop() {
            work.spend(16 + 16 * case.conditions.iter().map(Expr::steps).sum::<usize>())?;
            match run(case, heap, (start, stride), horizon) {
                Ok(found) => runs.extend(found.map(|run| Run { case: index, ..run })),
                Err(Bend::Undefined) => {}
                Err(Bend::Stride(factor)) if stride.saturating_mul(factor) <= LONGEST_PERIOD => {
                    strides.extend(
                        (0..factor).rev().map(|step| (start + step * stride, stride * factor)),
                    );
                }
                Err(_) => return None,
            }
        }
    }
    Some(Row::Moves(runs))
}

/// The nodes, each after all those that it `needs`. `None` if they need each other in a cycle.
fn sorted(needs: &[Vec<usize>]) -> Option<Vec<usize>> {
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

impl Plan {
    /// `None` unless each phase has one free number, its rules are linear, and play runs one way.
    pub fn new(phases: &Phases, work: &mut Work) -> Option<Plan> {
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
                for run in row.runs() {
                    let mut is = |end: &Line, how| horizon.compare(end, how, heap).ok();
                    let is_below = is(&run.high, Comparison::Less)?;
                    let is_above = is(&run.low, Comparison::Greater)?;
                    falls |= is(&run.low, Comparison::Less)?;
                    rises |= is(&run.high, Comparison::Greater)?;
                    needs.extend(
                        (!is_below && !is_above && !needs.contains(&run.to)).then_some(run.to),
                    );
                }
                size += size_of::<Row>() + size_of_val(row.runs());
                work.hold(size).map(|()| row)
            })?);
        }
        if falls && rises {
            return None;
        }
        let summit = if rises { Some(summit(&zones)?) } else { None };
        Some(Plan { zones, summit, order: sorted(&needs)? })
    }

    /// The zone of a heap, and the first heap of the next one.
    pub fn zone(&self, phase: usize, heap: &Int) -> (&Zone<Row>, Option<&Int>) {
        let zones = &self.zones[phase];
        let next = zones.partition_point(|zone| zone.first <= *heap);
        (&zones[next - 1], zones.get(next).map(|zone| &zone.first))
    }

    /// The least common period of the zones that have this heap.
    pub fn period_at(&self, heap: &Int) -> Option<usize> {
        let mut periods = (0..self.zones.len()).map(|phase| self.zone(phase, heap).0.rows.len());
        periods.try_fold(1, |all: usize, period| {
            Some(all.lcm(&period)).filter(|&all| all <= LONGEST_PERIOD)
        })
    }

    /// If from this heap to the far end of play all moves are by constants: the longest of them.
    pub fn steady_reach(&self, heap: &Int) -> Option<Int> {
        let mut reach = Int::ONE;
        for phase in 0..self.zones.len() {
            let (Zone { first, rows }, next) = self.zone(phase, heap);
            if !(if self.summit.is_some() { first.is_zero() } else { next.is_none() }) {
                return None;
            }
            for (rest, row) in rows.iter().enumerate() {
                for end in row.runs().iter().flat_map(|run| [&run.low, &run.high]) {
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

impl Row {
    pub fn runs(&self) -> &[Run] {
        match self {
            Row::Ended(_) => &[],
            Row::Moves(runs) => runs,
        }
    }
}

/// `None` if moves go on from ever larger heaps.
fn summit(zones: &[Vec<Zone<Row>>]) -> Option<Int> {
    let mut summit = Int::ZERO;
    for zones in zones {
        let last = zones.last().filter(|last| last.rows.iter().all(|row| row.runs().is_empty()))?;
        summit = summit.max(last.first.clone());
        for [zone, next] in zones.array_windows() {
            let steps = (&next.first - &zone.first) / zone.rows.len() as i64;
            let highs = zone.rows.iter().flat_map(Row::runs).map(|run| &run.high);
            summit =
                highs.fold(summit, |most, high| most.max(&high.at + high.slope.abs() * &steps));
        }
    }
    Some(summit)
}
