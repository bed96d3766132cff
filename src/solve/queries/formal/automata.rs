//! A proof by one automaton for the outcomes of every position that play can reach.

use super::{Model, Obstacle, Statement};
use crate::Work;
use crate::rules::phases::{Free, Phases};
use crate::rules::{Comparison, Expr};
use crate::solve::methods::automata::{
    Compiler, Dfa, Ending, Graph, Induced, Induction, Numeration, Substitution,
};
use crate::solve::queries::pattern::{Automaton, ProvedOutcomes};
use crate::solve::queries::table::Starts;
use crate::solve::{Patience, Solver};

pub(crate) struct AutomatonProof {
    pub model: Model,
    /// It reads the locals in `reads`, and then the index of the stage if there are several. It may call
    /// a position unknown that the proof does not need.
    pub automaton: Automaton,
    pub reads: Vec<usize>,
    pub measures: Measures,
    /// As [`Model::start`].
    pub start: Vec<Expr>,
    /// The tests that make a start, and the formula for those that lose, if all of that is linear.
    pub claim: Option<(Vec<Expr>, Expr)>,
}

/// Why the winner's play comes to an end. The expressions are in the heaps.
pub(crate) enum Measures {
    /// Each move lowers the stage's rank, or else lowers one of these from a value above 0 and keeps those
    /// before it.
    EachMove(Vec<Expr>),
    /// From a lost position, the winner can make each round lower this, or end the game.
    EachRound(Expr),
}

impl Measures {
    pub(super) fn of(ending: &Ending) -> Result<Measures, Obstacle> {
        match ending {
            Ending::Always(measures) => {
                Ok(Measures::EachMove(measures.iter().map(Expr::simplified).collect()))
            }
            Ending::Forced(forcing) => Ok(Measures::EachRound(
                forcing.measure_alone().ok_or(Obstacle::NoMeasure)?.simplified(),
            )),
        }
    }
}

/// The outcomes of each phase, with the reason that play ends, from the game's own rule.
fn by_rule(
    solver: &mut Solver,
    statement: &Statement,
    work: &mut Work,
) -> Option<(Vec<Dfa>, Ending)> {
    let all = Starts::like(&statement.question.starts.lowest());
    let numerations = Numeration::fitting(solver.rules().syntax().exprs());
    let proved = ProvedOutcomes::prove(
        solver,
        &all,
        &numerations,
        Patience::Full.steps_for_a_proof(solver.budget()),
    )?;
    let numeration = proved.numeration(&numerations)?;
    let phases = Phases::new(solver.rules(), &all.lowest(), Free::All, work)?;
    let outcomes = proved.of_phases(solver, &all, &phases, numeration, work)?;
    let ending = Ending::prove(&Substitution::new(phases, numeration, work)?, &outcomes, work)?;
    Some((outcomes, ending))
}

/// The same from the statement's formula.
fn by_induction(
    solver: &Solver,
    statement: &Statement,
    work: &mut Work,
) -> Option<(Vec<Dfa>, Ending)> {
    let Statement { question, loses, .. } = statement;
    let loses = question.spelt(loses.as_ref()?);
    let (graph, starts) =
        question.graph(solver.rules(), Free::All, &Numeration::fitting([&loses]), work)?;
    let loses = Compiler::new(graph.numeration(), work).holds(&loses)?;
    match Induction::new(&graph, &starts, work)?.losses(&loses, work)? {
        Induced::Proved(proof) => Some(proof),
        Induced::FalseAt(_) => None,
    }
}

/// The `outcomes` of all the phases in one automaton, with the phase's index on a last track.
fn with_phase(outcomes: &[Dfa], reads: &[usize], work: &mut Work) -> Option<Dfa> {
    if let [only] = outcomes {
        return only.over(reads, work);
    }
    let track = reads.last()? + 1;
    let mut compiler = Compiler::new(outcomes[0].numeration, work);
    let mut all = compiler.constant(0);
    for (phase, own) in outcomes.iter().enumerate() {
        let is_phase =
            compiler.holds(&Expr::local(track).is(Comparison::Equal, Expr::number(phase)))?;
        all = all.or(&is_phase.and(own, compiler.work)?, compiler.work)?;
    }
    all.over(reads, work)
}

impl AutomatonProof {
    pub fn new(solver: &mut Solver, statement: &Statement) -> Result<AutomatonProof, Obstacle> {
        let Statement { question, loses, .. } = statement;
        let work = &mut Work::new(solver.budget());
        let phases = Phases::keeping_loops(solver.rules(), &question.starts.lowest(), work);
        let model = Model::new(&phases.ok_or_else(|| work.blame(Obstacle::Heaps))?)?;
        let proof =
            by_induction(solver, statement, work).or_else(|| by_rule(solver, statement, work));
        let (outcomes, ending) = proof.ok_or_else(|| work.blame(Obstacle::NoAutomaton))?;

        let mut reads: Vec<usize> =
            model.stages.iter().flat_map(|stage| stage.numbers.clone()).collect();
        reads.sort_unstable();
        reads.dedup();
        let whole =
            with_phase(&outcomes, &reads, work).ok_or_else(|| work.blame(Obstacle::TooLong))?;
        let names = model.names(0);
        let mut heaps: Vec<String> = reads.iter().map(|&local| names[local].clone()).collect();
        heaps.extend((outcomes.len() > 1).then(|| "phase".to_owned()));

        let linear = |condition: &Expr| model.test(condition, 0).ok();
        let starts = question.tests().iter().map(linear).collect::<Option<Vec<_>>>();
        let claim = starts.zip(loses.as_ref().and_then(|loses| linear(&question.spelt(loses))));
        Ok(AutomatonProof {
            automaton: Automaton::new(&whole, heaps),
            measures: Measures::of(&ending)?,
            start: model.start(&question.starts.context),
            model,
            reads,
            claim,
        })
    }
}
