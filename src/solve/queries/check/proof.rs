//! Settling a claim for all the starts at once: by the game's own proved rule, or by induction on the
//! claim itself. Each function gives `None` if it cannot tell.

use super::{Claim, Question};
use crate::rules::condition::{Condition, formula, heap_names};
use crate::rules::phases::{Free, Phases};
use crate::rules::{Arithmetic, Comparison, Expr};
use crate::solve::answer::Outcome;
use crate::solve::methods::automata::{
    Compiler, Dfa, Induced, Induction, Label, Numeration, Substitution,
};
use crate::solve::queries::grundy::Values;
use crate::solve::queries::nimber::nimber;
use crate::solve::queries::pattern::{Least, Outcomes, ProvedOutcomes, Tested, stated_rule};
use crate::solve::queries::position::law;
use crate::solve::queries::table::Starts;
use crate::solve::query::Forms;
use crate::solve::{Patience, Roots, Series, Solver};
use crate::{Position, Rules, Steps, Work, join};

/// The starts that are claimed to lose.
enum Losses {
    Formula(Expr),
    /// It reads the heaps that vary.
    Set(Dfa),
}

fn work_for(solver: &Solver, steps: Steps) -> Work {
    Work::new(&solver.budget().part(0.5).for_steps(steps))
}

/// Each form in which the losing starts of the solver's game are proved.
fn losses_of(solver: &mut Solver, starts: &Starts, steps: Steps) -> Vec<Losses> {
    let stated = stated_rule(solver, starts).and_then(|(rule, _)| rule.formula);
    let mut forms: Vec<Losses> = stated.map(Losses::Formula).into_iter().collect();
    match ProvedOutcomes::prove(solver, starts, &Numeration::ALL, steps)
        .map(|proved| proved.outcomes)
    {
        Some(Outcomes::Axis(axis)) => {
            let formulas = axis.formulas(&starts.ranges[axis.heap], Outcome::Loss);
            forms.extend(formulas.into_iter().flatten().map(Losses::Formula));
        }
        Some(Outcomes::Automaton(dfa)) => {
            forms.extend(
                dfa.only(Outcome::Loss as Label, &mut work_for(solver, steps)).map(Losses::Set),
            );
        }
        None => {}
    }
    forms
}

/// Tests each game against what is proved of the other in so many `steps`.
fn either_way(
    [one, other]: [&mut Solver; 2],
    starts: &Starts,
    steps: Steps,
    test: impl Fn(&mut Solver, &Losses) -> Option<Tested>,
) -> Option<Tested> {
    other.planner.replace_budget(one.budget().clone());
    let tested = losses_of(other, starts, steps).iter().find_map(|losses| test(one, losses));
    tested.or_else(|| losses_of(one, starts, steps).iter().find_map(|losses| test(other, losses)))
}

/// Compares the claim with a rule for every size, which is looked for with so many `steps`.
pub(super) fn by_rule(
    solver: &mut Solver,
    question: &Question,
    claim: &mut Claim,
    steps: Steps,
) -> Option<Tested> {
    let test = |solver: &mut Solver, losses: &Losses| match losses {
        Losses::Formula(loses) => formula_by_rule(solver, question, loses, steps),
        Losses::Set(loses) => set_by_rule(solver, question, loses, steps),
    };
    match claim {
        Claim::Loses(loses) => formula_by_rule(solver, question, loses.expr(), steps),
        Claim::Grundy(value) => values_by_law(solver, question, value.expr(), steps)
            .or_else(|| values_by_proof(solver, question, value.expr(), steps))
            .or_else(|| values_by_repetition(solver, question, value, steps)),
        Claim::Same(other) if other.rules().syntax() == solver.rules().syntax() => {
            Some(Tested::Holds)
        }
        Claim::Same(other) => either_way([solver, other], &question.starts, steps, test),
    }
}

fn formula_by_rule(
    solver: &mut Solver,
    question: &Question,
    claim: &Expr,
    steps: Steps,
) -> Option<Tested> {
    let starts = &question.starts;
    let is_claim = |formula: &Expr| starts.spelt(formula) == starts.spelt(claim);
    if let Some((rule, _)) = stated_rule(solver, starts)
        && rule.formula.as_ref().is_some_and(is_claim)
    {
        return Some(Tested::Holds);
    }
    let exists = question.exists();
    let proved =
        ProvedOutcomes::prove(solver, starts, &Numeration::fitting([claim, &exists]), steps)?;
    let work = &mut work_for(solver, steps);
    if let Some(tested) = proved.test_where(starts, &exists, claim, Outcome::Loss, work) {
        return Some(tested);
    }
    // What is true of all the starts is true of those that exist, whether automata can tell those or not.
    if question.within.is_some()
        && proved.test(starts, claim, Outcome::Loss, work) == Some(Tested::Holds)
    {
        return Some(Tested::Holds);
    }
    // The claim's period may be too long for any automaton, and yet be the very one that was proved.
    let Outcomes::Axis(axis) = &proved.outcomes else { return None };
    let formulas = axis.formulas(&starts.ranges[axis.heap], Outcome::Loss)?;
    formulas.iter().any(is_claim).then_some(Tested::Holds)
}

fn set_by_rule(
    solver: &mut Solver,
    question: &Question,
    loses: &Dfa,
    steps: Steps,
) -> Option<Tested> {
    let starts = &question.starts;
    let proved = ProvedOutcomes::prove(solver, starts, &[loses.numeration], steps)?;
    let work = &mut work_for(solver, steps);
    let (_, existing) = question.as_set(loses.numeration, work)?;
    let regions = proved.regions(starts, None, loses.numeration, work)?;
    starts.compare(&regions, &existing, loses, Outcome::Loss, work)
}

/// The test of a claim that is `wrong` at the members of a set, which reads the heaps that vary.
fn tested_by(question: &Question, wrong: &Dfa, work: &mut Work) -> Option<Tested> {
    let (region, existing) = question.as_set(wrong.numeration, work)?;
    Some(match region.least(&wrong.and(&existing, work)?, work)? {
        Least::Member(sizes) => Tested::FailsAt(question.starts.with_sizes(&sizes)),
        Least::Empty => Tested::Holds,
    })
}

/// Compares the claimed `value` with a theorem's formula for the nimbers.
fn values_by_law(
    solver: &mut Solver,
    question: &Question,
    value: &Expr,
    steps: Steps,
) -> Option<Tested> {
    let starts = &question.starts;
    let law = law(solver)?;
    let names = heap_names(starts.ranges.len());
    let each_heap = (0..starts.ranges.len()).map(|heap| law.formula(names.get(heap)?));
    let text = match &each_heap.collect::<Option<Vec<String>>>()?[..] {
        [only] => only.clone(),
        several => format!("xor({})", join(several, ",")),
    };
    let (truth, value) = (starts.spelt(&formula(&text, &names)?), starts.spelt(value));
    if truth == value {
        return Some(Tested::Holds);
    }
    let differs = truth.is(Comparison::Unequal, value);
    let numeration = *Numeration::fitting([&differs, &question.exists()]).first()?;
    let work = &mut work_for(solver, steps);
    tested_by(question, &Compiler::new(numeration, work).holds(&differs)?, work)
}

/// Compares the claimed `value` with nimbers that are few, and proved by stretches or an automaton.
fn values_by_proof(
    solver: &mut Solver,
    question: &Question,
    value: &Expr,
    steps: Steps,
) -> Option<Tested> {
    let starts = &question.starts;
    let value = starts.spelt(value);
    let numerations = Numeration::fitting([&value, &question.exists()]);
    let forms = Forms { numerations: &numerations, is_rule_for_nimbers: true, ..Forms::default() };
    solver.planner.prove_rule(&Starts::like(&Position::start(vec![0.into()])), forms, steps);
    let work = &mut work_for(solver, steps);
    let (mut known, ..) = solver.planner.known();
    let nimbers = known.proofs().find_map(|proof| proof.nimbers(starts, &numerations, work))?;
    let mut wrong = Dfa::constant(nimbers.numeration, 0);
    for nimber in nimbers.values() {
        let differs = value.clone().is(Comparison::Unequal, Expr::number(nimber));
        let differing = Compiler::new(nimbers.numeration, work).holds(&differs)?;
        wrong = wrong.or(&nimbers.only(nimber, work)?.and(&differing, work)?, work)?;
    }
    tested_by(question, &wrong, work)
}

/// Compares the claimed `value` of one heap with nimbers that have a proved period or saltus. The claim is
/// right if it fits them to the end of one turn, and repeats as they do from there on.
pub(super) fn values_by_repetition(
    solver: &Solver,
    question: &Question,
    value: &mut Condition,
    steps: Steps,
) -> Option<Tested> {
    let Question { starts, within: None } = question else { return None };
    let [range] = &starts.ranges[..] else { return None };
    if !solver.may_prove() {
        return None;
    }
    let work = &mut work_for(solver, steps);
    let (saltus, truth) = Values::settled(solver.rules(), work.meter.budget())?;
    let first = range.low.clone().max(saltus.from.into());
    let turn_end = &first + saltus.period as i64;
    let mut heap = range.low.clone();
    while heap < turn_end && range.end().is_none_or(|high| heap <= *high) {
        work.spend(value.steps())?;
        let start = starts.with_sizes(std::slice::from_ref(&heap));
        if value.value(&start).ok()? != Some(saltus.value(&truth, &heap)) {
            return Some(Tested::FailsAt(start));
        }
        heap = heap + 1;
    }
    let here = starts.spelt(value.expr());
    let back = Expr::local(0).with(Arithmetic::Minus, Expr::number(saltus.period));
    let expected =
        here.with_locals(&[0], &[back]).with(Arithmetic::Plus, Expr::number(saltus.rise));
    let is_later = Expr::local(0).is(Comparison::AtLeast, Expr::Number(turn_end));
    let breaks = Expr::all(vec![is_later, here.is(Comparison::Unequal, expected)]);
    let numeration = *Numeration::fitting([&breaks]).first()?;
    tested_by(question, &Compiler::new(numeration, work).holds(&breaks)?, work)
}

impl Question {
    /// The game's graph for an induction on the starts, in one of `numerations`, and the starts as a set.
    pub(in crate::solve) fn graph(
        &self,
        rules: &Rules,
        free: Free,
        numerations: &[Numeration],
        work: &mut Work,
    ) -> Option<(Substitution, Dfa)> {
        let tests = self.tests();
        let fitting = Numeration::fitting(rules.syntax().exprs().chain(&tests));
        let numeration = *numerations.iter().find(|numeration| fitting.contains(numeration))?;
        let phases = Phases::new(rules, &self.starts.lowest(), free, work)?;
        let starts = Compiler::new(numeration, work).all(&tests)?;
        Some((Substitution::new(phases, numeration, work)?, starts))
    }

    /// What an induction has shown of the starts.
    fn tested<Proof>(&self, induced: Induced<Proof>) -> Tested {
        match induced {
            Induced::Proved(_) => Tested::Holds,
            Induced::FalseAt(heaps) => Tested::FailsAt(Position { heaps, ..self.starts.lowest() }),
        }
    }
}

/// Takes the claim as the guess, for so many `steps`.
pub(super) fn by_induction(
    solver: &mut Solver,
    question: &Question,
    claim: &mut Claim,
    steps: Steps,
) -> Option<Tested> {
    let test =
        |solver: &mut Solver, losses: &Losses| losses_by_induction(solver, question, losses, steps);
    match claim {
        Claim::Loses(loses) => test(solver, &Losses::Formula(loses.expr().clone())),
        Claim::Grundy(value) => values_by_induction(solver, question, value.expr(), steps),
        Claim::Same(other) => {
            either_way([solver, other], &question.starts, Patience::Brief.steps(), test)
        }
    }
}

fn losses_by_induction(
    solver: &mut Solver,
    question: &Question,
    losses: &Losses,
    steps: Steps,
) -> Option<Tested> {
    if !solver.may_prove() {
        return None;
    }
    let work = &mut work_for(solver, steps);
    let numerations = match losses {
        Losses::Formula(loses) => Numeration::fitting([loses]),
        Losses::Set(loses) => vec![loses.numeration],
    };
    let (graph, starts) = question.graph(solver.rules(), Free::All, &numerations, work)?;
    let loses = match losses {
        Losses::Formula(loses) => {
            Compiler::new(starts.numeration, work).holds(&question.spelt(loses))?
        }
        Losses::Set(loses) => loses.clone(),
    };
    let induced = Induction::new(&graph, &starts, work)?.losses(&loses, work)?;
    Some(question.tested(induced))
}

fn values_by_induction(
    solver: &mut Solver,
    question: &Question,
    value: &Expr,
    steps: Steps,
) -> Option<Tested> {
    if !solver.may_prove() {
        return None;
    }
    let work = &mut work_for(solver, steps);
    let rules = solver.rules();
    let is_summand =
        rules.can_split() && rules.meaning().kind.is_sum() && question.starts.ranges.len() == 1;
    let free = if is_summand { Free::Summand } else { Free::All };
    let (graph, starts) = question.graph(rules, free, &Numeration::fitting([value]), work)?;
    let induction = Induction::new(&graph, &starts, work)?;
    let induced =
        solver.within(work.meter.budget().for_steps(Patience::Extra.steps()), |solver| {
            let mut look_up = |position: &Position| {
                nimber(solver, position, &mut Series::new(Roots::One(position))).ok()
            };
            induction.nimbers(&question.spelt(value), &mut look_up, work)
        })?;
    Some(question.tested(induced))
}
