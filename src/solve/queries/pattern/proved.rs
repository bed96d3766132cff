//! The proved outcomes of all the starts in some ranges, from whichever method has them.

use std::sync::Arc;

use super::Tested;
use super::axis::{Axis, CyclicPart};
use super::region::{Least, Region, Side};
use crate::rules::phases::Phases;
use crate::rules::{Comparison, Expr, HeapRange};
use crate::solve::Solver;
use crate::solve::answer::{Method, Outcome};
use crate::solve::methods::automata::{Compiler, Dfa, Label, Numeration};
use crate::solve::methods::proof::{Labels, Proof};
use crate::solve::methods::stretches::{Cycle, MarginStretches, Piece, Stretches};
use crate::solve::period::Period;
use crate::solve::queries::margin::outcomes_by_margins;
use crate::solve::queries::table::Starts;
use crate::solve::query::Forms;
use crate::solve::rule::Rule;
use crate::solve::value::Labelling;
use crate::{Int, Phrase, Position, Steps, Work};

/// A theorem's period is spelt out up to this length.
const LONGEST_LISTED: usize = 1 << 22;
/// Stretches become one automaton if they are no more than this.
const MOST_JOINED: usize = 32;

/// The two forms that proved outcomes take.
pub(in crate::solve) enum Outcomes {
    /// Repeating words, along the one heap that varies.
    Axis(Axis),
    /// An automaton with tracks only for the heaps that vary.
    Automaton(Dfa),
}

pub(in crate::solve) struct ProvedOutcomes {
    pub outcomes: Outcomes,
    /// What proved them, for programs and for people.
    pub method: (Method, Phrase),
    /// That proof is an automaton.
    pub is_by_automaton: bool,
    /// It leaves room for play that never ends.
    pub may_loop: bool,
}

impl Starts {
    /// The starts as one region.
    pub(in crate::solve) fn region(&self, outcomes: Dfa) -> Region {
        let side = |heap: usize| Side {
            heap,
            low: self.ranges[heap].low.clone(),
            high: self.ranges[heap].end().cloned(),
        };
        Region {
            outcomes,
            sides: self.varying().into_iter().map(side).collect(),
            weight: Some(Int::ONE),
        }
    }

    /// Tests that, of the `existing` starts in the `regions`, just the `claimed` ones have `outcome`.
    pub(in crate::solve) fn compare(
        &self,
        regions: &[Region],
        existing: &Dfa,
        claimed: &Dfa,
        outcome: Outcome,
        work: &mut Work,
    ) -> Option<Tested> {
        for region in regions {
            let wrong =
                region.with(outcome, work)?.zip(claimed, |truth, claim| truth ^ claim, work)?;
            if let Least::Member(sizes) = region.least(&wrong.and(existing, work)?, work)? {
                return Some(Tested::FailsAt(self.with_sizes(&sizes)));
            }
        }
        Some(Tested::Holds)
    }

    /// The automaton of a game's first phase, with each number that is the same in every start fixed
    /// at its value. Only the tracks of the heaps that vary are left.
    pub(in crate::solve) fn fix(&self, labels: &Dfa, work: &mut Work) -> Option<Dfa> {
        let start = self.lowest();
        let varying = self.varying();
        let numbers: Vec<_> = start.heaps.iter().map(Some).chain(start.context.amounts()).collect();
        let mut fixed = labels.clone();
        for &track in labels.tracks.iter().filter(|track| !varying.contains(track)) {
            let value = Expr::Number(numbers[track]?.clone());
            let test = Expr::local(track).is(Comparison::Equal, value);
            let has_value = Compiler::new(fixed.numeration, work).holds(&test)?;
            fixed = has_value.and(&fixed, work)?.exists(|hidden| hidden == track, work)?;
        }
        Some(fixed)
    }
}

impl ProvedOutcomes {
    fn by_theorem(outcomes: Outcomes, method: (Method, Phrase)) -> ProvedOutcomes {
        ProvedOutcomes { outcomes, method, is_by_automaton: false, may_loop: false }
    }

    /// The outcomes of each of the `phases`, where these are for `all` the starts of the first.
    pub fn of_phases(
        &self,
        solver: &mut Solver,
        all: &Starts,
        phases: &Phases,
        numeration: Numeration,
        work: &mut Work,
    ) -> Option<Vec<Dfa>> {
        if solver.rules().visible().only_heaps() {
            return Some(vec![self.automaton(all, numeration, work)?; phases.all.len()]);
        }
        let mut outcomes = Vec::new();
        for index in 0..phases.all.len() {
            let position = phases.least_position(index);
            let (mut known, ..) = solver.planner.known();
            let of_phase = |proof: &mut Proof| proof.outcomes_like(&position, numeration, work);
            outcomes.push(known.proofs().find_map(of_phase)?);
        }
        Some(outcomes)
    }

    /// The numeration that sets within the regions must have, given the ones that they may have.
    pub fn numeration(&self, possible: &[Numeration]) -> Option<Numeration> {
        match &self.outcomes {
            Outcomes::Axis(_) => possible.first().copied(),
            Outcomes::Automaton(dfa) => {
                possible.contains(&dfa.numeration).then_some(dfa.numeration)
            }
        }
    }

    /// The outcomes as one automaton, for all the `starts` that they were proved for.
    pub fn automaton(
        &self,
        starts: &Starts,
        numeration: Numeration,
        work: &mut Work,
    ) -> Option<Dfa> {
        match &self.outcomes {
            Outcomes::Axis(Axis { heap, piece, .. }) => {
                joined(piece, *heap, &starts.ranges[*heap], numeration, work)
            }
            Outcomes::Automaton(dfa) => (dfa.numeration == numeration).then(|| dfa.clone()),
        }
    }

    /// Regions that make up the starts, sorted or not, for questions that depend only on `exprs`.
    pub fn regions(
        &self,
        starts: &Starts,
        exprs: Option<&[Expr]>,
        numeration: Numeration,
        work: &mut Work,
    ) -> Option<Vec<Region>> {
        match &self.outcomes {
            Outcomes::Axis(axis) => {
                axis.regions(&starts.ranges[axis.heap], exprs, numeration, work)
            }
            Outcomes::Automaton(dfa) => Some(vec![starts.region(dfa.clone())]),
        }
    }

    /// Tests that `claim` holds at exactly the starts with `outcome`. A counterexample is one with
    /// the fewest stones.
    /// `None` if automata cannot tell.
    pub fn test(
        &self,
        starts: &Starts,
        claim: &Expr,
        outcome: Outcome,
        work: &mut Work,
    ) -> Option<Tested> {
        self.test_where(starts, &starts.order(), claim, outcome, work)
    }

    /// As [`Self::test`], for just the starts that pass `exists`, a test of the heaps that vary.
    pub fn test_where(
        &self,
        starts: &Starts,
        exists: &Expr,
        claim: &Expr,
        outcome: Outcome,
        work: &mut Work,
    ) -> Option<Tested> {
        let exprs = [starts.spelt(claim), exists.clone()];
        let numeration = self.numeration(&Numeration::fitting(&exprs))?;
        let mut compiler = Compiler::new(numeration, work);
        let claimed = compiler.holds(&exprs[0])?;
        let existing = compiler.holds(&exprs[1])?;
        let regions = self.regions(starts, Some(&exprs), numeration, work)?;
        starts.compare(&regions, &existing, &claimed, outcome, work)
    }
}

/// The labels of the sizes in `range` as one automaton that reads `heap`. `piece` gives the piece
/// that starts at a size.
fn joined(
    piece: &dyn Fn(&Int) -> Option<Piece>,
    heap: usize,
    range: &HeapRange,
    numeration: Numeration,
    work: &mut Work,
) -> Option<Dfa> {
    let mut labels = Dfa::constant(numeration, 0);
    let mut next = Some(range.low.clone());
    for _ in 0..MOST_JOINED {
        let Some(low) = next.filter(|low| *low <= range.high) else { return Some(labels) };
        let piece = piece(&low)?;
        let is_past = Compiler::new(numeration, work)
            .holds(&Expr::local(heap).is(Comparison::AtLeast, Expr::Number(low)))?;
        let own = is_past.and(&piece.automaton(numeration, heap, work)?, work)?;
        labels = is_past.only(0, work)?.and(&labels, work)?.or(&own, work)?;
        next = piece.high.map(|high| high + 1);
    }
    None
}

impl Proof {
    /// `None` if the proof does not cover the starts, or is an automaton in another numeration.
    fn outcomes(
        &self,
        starts: &Starts,
        numerations: &[Numeration],
        work: &mut Work,
    ) -> Option<Outcomes> {
        let varying = starts.varying();
        let start = starts.lowest();
        let is_sum = self.labelling == Labelling::Nimbers;
        // In a sum, the nimber of the heaps that do not vary.
        let others = if is_sum { self.fixed_sum(starts)? } else { 0 };
        let labelling = self.labelling;
        let outcome = move |label: u8| labelling.outcome(label ^ others) as u8;
        let (phases, numeration) = match &self.labels {
            Labels::Stretches(stretches) => (&stretches.phases, *numerations.first()?),
            Labels::Automaton(automaton) => (&automaton.arena.phases, automaton.arena.numeration),
        };
        if !numerations.contains(&numeration) {
            return None;
        }
        if !is_sum {
            let (phase, _) = phases.locate(&start)?;
            if phase != 0 {
                return None;
            }
        }
        let labels = match (&self.labels, varying.as_slice()) {
            (Labels::Stretches(stretches), &[heap]) => {
                let is_covered = match starts.ranges[heap].end() {
                    Some(high) => stretches.covers(high),
                    None => stretches.is_whole(),
                };
                if !is_covered || !is_sum && phases.all[0].free != [heap] {
                    return None;
                }
                return Some(Outcomes::Axis(stretched_axis(stretches, heap, outcome)));
            }
            _ if is_sum => self.nim_sum(starts, numeration, work)?,
            (Labels::Automaton(automaton), _) => starts.fix(&automaton.labels[0], work)?,
            (Labels::Stretches(_), _) => return None,
        };
        labels.map(|label| outcome(label as u8).into(), work).map(Outcomes::Automaton)
    }

    /// The outcomes of all the positions that differ from this one only in their sizes and in free
    /// amounts, with a track for each of those.
    fn outcomes_like(
        &self,
        position: &Position,
        numeration: Numeration,
        work: &mut Work,
    ) -> Option<Dfa> {
        match &self.labels {
            _ if self.labelling == Labelling::Nimbers => None,
            Labels::Stretches(stretches) if position.heaps.len() == 1 && stretches.is_whole() => {
                let (phase, _) = stretches.phases.locate(position)?;
                let sizes = HeapRange::open(Int::ZERO);
                joined(&|low| stretches.piece(phase, low), 0, &sizes, numeration, work)
            }
            Labels::Automaton(automaton) if automaton.arena.numeration == numeration => {
                let (phase, _) = automaton.arena.phases.locate(position)?;
                Some(automaton.labels[phase].clone())
            }
            _ => None,
        }
    }

    /// The nimbers of the starts, in one of `numerations`, if this is a proof of those.
    pub(in crate::solve) fn nimbers(
        &self,
        starts: &Starts,
        numerations: &[Numeration],
        work: &mut Work,
    ) -> Option<Dfa> {
        let numeration = match &self.labels {
            _ if self.labelling != Labelling::Nimbers => return None,
            Labels::Stretches(_) => numerations.first(),
            Labels::Automaton(own) => {
                numerations.iter().find(|&&other| other == own.arena.numeration)
            }
        };
        let others = Label::from(self.fixed_sum(starts)?);
        self.nim_sum(starts, *numeration?, work)?.map(|sum| sum ^ others, work)
    }

    /// The XOR of the nimbers of the heaps that do not vary.
    fn fixed_sum(&self, starts: &Starts) -> Option<u8> {
        let mut fixed = starts.ranges.iter().filter(|range| range.low == range.high);
        fixed.try_fold(0, |sum, range| Some(sum ^ self.value(&range.low)?))
    }

    /// The XOR of the nimbers of the heaps that vary, as an automaton.
    fn nim_sum(&self, starts: &Starts, numeration: Numeration, work: &mut Work) -> Option<Dfa> {
        let mut sum = Dfa::constant(numeration, 0);
        for heap in starts.varying() {
            let nimbers = match &self.labels {
                Labels::Stretches(stretches) => joined(
                    &|low| stretches.piece(0, low),
                    heap,
                    &starts.ranges[heap],
                    numeration,
                    work,
                )?,
                Labels::Automaton(automaton) => automaton.labels[0].reading(|_| heap, work)?,
            };
            sum = sum.zip(&nimbers, |a, b| a ^ b, work)?;
        }
        Some(sum)
    }
}

/// The outcomes along `heap`, given the `outcome` that each of the stretches' labels stands for.
fn stretched_axis(
    stretches: &Arc<Stretches>,
    heap: usize,
    outcome: impl Fn(u8) -> u8 + 'static,
) -> Axis {
    let cycle = stretches.cycle();
    let cycle = cycle.map(|(Cycle { first, period }, last)| CyclicPart { first, period, last });
    let stretches = Arc::clone(stretches);
    let piece = move |low: &Int| {
        let piece = stretches.piece(0, low)?;
        Some(Piece { word: piece.word.iter().map(|&label| outcome(label)).collect(), ..piece })
    };
    Axis { heap, piece: Box::new(piece), cycle }
}

/// What a method states about all the starts, and its name.
pub(in crate::solve) fn stated_rule(
    solver: &mut Solver,
    starts: &Starts,
) -> Option<(Rule, (Method, Phrase))> {
    let (mut known, _, budget) = solver.planner.known();
    known.rule(starts, budget)
}

/// The outcomes along the one heap that varies, given a period that they are proved to have.
pub(in crate::solve) fn periodic_axis(
    solver: &mut Solver,
    starts: &Starts,
    period: Period,
) -> Option<Axis> {
    let &[heap] = starts.varying().as_slice() else { return None };
    if period.span() > LONGEST_LISTED {
        return None;
    }
    let mut meter = solver.budget().with_grace().meter();
    let mut start = starts.lowest();
    let mut outcomes = Vec::with_capacity(period.span());
    for size in 0..period.span() {
        meter.spend(starts.ranges.len()).ok()?;
        start.heaps[heap] = size.into();
        match solver.outcome(&start) {
            Outcome::Unknown => return None,
            outcome => outcomes.push(outcome as u8),
        }
    }
    Some(Axis::listed(heap, Int::ZERO, outcomes, Some(period)))
}

/// The outcomes that a formula for the losing starts gives, if one of `numerations` can read it.
pub(super) fn compiled(
    formula: &Expr,
    starts: &Starts,
    numerations: &[Numeration],
    work: &mut Work,
) -> Option<Dfa> {
    let formula = starts.spelt(formula);
    let loses = numerations
        .iter()
        .find_map(|&numeration| Compiler::new(numeration, work).holds(&formula))?;
    let outcome = |loses| if loses == 1 { Outcome::Loss } else { Outcome::Win };
    loses.map(|loses| outcome(loses) as Label, work)
}

impl ProvedOutcomes {
    /// The outcomes as an axis, or as an automaton in one of `numerations`, from a rule or a proof
    /// that a method already has.
    pub fn known(
        solver: &mut Solver,
        starts: &Starts,
        numerations: &[Numeration],
    ) -> Option<ProvedOutcomes> {
        if starts.varying().is_empty() {
            return None;
        }
        let mut work = Work::new(&solver.budget().part(0.5));
        if let Some((Rule { formula, period, .. }, method)) = stated_rule(solver, starts) {
            if let Some(period) = period
                && let Some(axis) = periodic_axis(solver, starts, period)
            {
                return Some(ProvedOutcomes::by_theorem(Outcomes::Axis(axis), method));
            }
            if let Some(loses) = formula
                && let Some(dfa) = compiled(&loses, starts, numerations, &mut work)
            {
                return Some(ProvedOutcomes::by_theorem(Outcomes::Automaton(dfa), method));
            }
        }
        if let Some(axis) = outcomes_by_margins(solver, starts) {
            return Some(ProvedOutcomes::by_theorem(Outcomes::Axis(axis), MarginStretches::name()));
        }
        let (mut known, ..) = solver.planner.known();
        known.proofs().find_map(|proof| {
            Some(ProvedOutcomes {
                outcomes: proof.outcomes(starts, numerations, &mut work)?,
                method: proof.name(),
                is_by_automaton: matches!(proof.labels, Labels::Automaton(_)),
                may_loop: proof.may_loop(),
            })
        })
    }

    /// As [`Self::known`], but a proof is looked for if there is none, for so many `steps`.
    pub fn prove(
        solver: &mut Solver,
        starts: &Starts,
        numerations: &[Numeration],
        steps: Steps,
    ) -> Option<ProvedOutcomes> {
        if let Some(proved) = ProvedOutcomes::known(solver, starts, numerations) {
            return Some(proved);
        }
        let forms = Forms { numerations, ..Forms::default() };
        if starts.varying().is_empty() || !solver.planner.prove_rule(starts, forms, steps) {
            return None;
        }
        ProvedOutcomes::known(solver, starts, numerations)
    }
}
