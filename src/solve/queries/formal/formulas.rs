//! A proof by linear formulas: one for the lost positions of each stage, and a strategy that names its
//! moves. Each of its steps is then a statement of linear arithmetic with no quantifier.

use super::automata::Measures;
use super::choices::{Choice, Chooser};
use super::powers::{Powers, test_for_powers};
use super::{Model, Obstacle, Statement};
use crate::rules::Expr;
use crate::rules::phases::{Free, Phases};
use crate::solve::methods::automata::{
    Compiler, Dfa, Ending, Graph, Induced, Induction, Label, Numeration, Substitution,
};
use crate::solve::queries::check::Question;
use crate::solve::queries::pattern::{Described, Draws, describe_in};
use crate::solve::queries::table::Starts;
use crate::solve::{Patience, Solver};
use crate::{Outcome, Work};

pub(crate) struct FormulaProof {
    pub model: Model,
    pub rule: Rule,
    pub measures: Measures,
    /// For each stage, a move from a won position to a lost one.
    pub winning: Vec<Choice>,
    /// If there are draws: a move from a drawn position to another.
    pub drawing: Option<Vec<Choice>>,
    /// If a player with no move wins: any move from a lost position.
    pub losing: Option<Vec<Choice>>,
    pub powers: Vec<Powers>,
    /// As [`Model::start`].
    pub start: Vec<Expr>,
    /// The tests that make a start, and the formula for those that lose.
    pub starts: Vec<Expr>,
    pub loses: Expr,
}

/// The outcomes of every position that play can reach.
pub(crate) struct Rule {
    /// The rule is for the positions whose heaps pass these tests. No move leads from those to another.
    pub domain: Vec<Expr>,
    /// For each stage.
    pub lost: Vec<Expr>,
    /// For each stage, if any has a draw.
    pub drawn: Option<Vec<Expr>>,
}

impl Rule {
    /// The condition that a position of the `stage` has this outcome.
    pub(super) fn has(&self, outcome: Outcome, stage: usize) -> Expr {
        let drawn = self.drawn.as_ref().map_or(Expr::number(0), |drawn| drawn[stage].clone());
        match outcome {
            Outcome::Loss => self.lost[stage].clone(),
            Outcome::Draw => drawn,
            _ if self.drawn.is_none() => self.lost[stage].negated(),
            _ => Expr::all(vec![self.lost[stage].negated(), drawn.negated()]),
        }
    }

    fn outcomes(&self, stage: usize, compiler: &mut Compiler) -> Option<Dfa> {
        let lost = compiler.holds(&self.has(Outcome::Loss, stage))?;
        let drawn = compiler.holds(&self.has(Outcome::Draw, stage))?;
        let outcome = |is_lost, is_drawn| match (is_lost, is_drawn) {
            (1, _) => Outcome::Loss as Label,
            (_, 1) => Outcome::Draw as Label,
            _ => Outcome::Win as Label,
        };
        lost.zip(&drawn, outcome, compiler.work)
    }

    /// The formula for the starts as the rule of every stage, if it is true throughout the `domain`, which
    /// play cannot leave.
    fn of_claim(
        graph: &Substitution,
        loses: &Expr,
        domain: &[Expr],
        work: &mut Work,
    ) -> Option<(Rule, Ending)> {
        let stages = graph.phases().all.len();
        let mut compiler = Compiler::new(graph.numeration(), work);
        let (within, lost) = (compiler.all(domain)?, compiler.holds(loses)?);
        for stage in 0..stages {
            let leaving = graph.before(stage, &vec![within.clone(); stages], 0, work)?;
            let going = graph.ended(stage).only(0, work)?.and(&within, work)?;
            if !going.and(&leaving, work)?.is_empty() {
                return None;
            }
        }
        let Induced::Proved((outcomes, ending)) =
            Induction::new(graph, &within, work)?.losses(&lost, work)?
        else {
            return None;
        };
        // The induction takes finished games as they are, so those may still differ from the formula.
        let rule = Rule { domain: domain.to_vec(), lost: vec![loses.clone(); stages], drawn: None };
        let stated = rule.outcomes(0, &mut Compiler::new(graph.numeration(), work))?;
        for proved in &outcomes {
            let differing = proved.zip(&stated, |one, other| (one != other).into(), work)?;
            if !differing.and(&within, work)?.is_empty() {
                return None;
            }
        }
        Some((rule, ending))
    }

    /// The rule that `pattern` finds for each stage.
    fn found(solver: &mut Solver, phases: &Phases, model: &Model) -> Result<Rule, Obstacle> {
        let mut lost = Vec::new();
        let mut drawn = Vec::new();
        for (index, stage) in model.stages.iter().enumerate() {
            if stage.numbers.len() > model.heap_count {
                return Err(Obstacle::NoFormulaLater);
            }
            let all =
                Question { starts: Starts::like(&phases.least_position(index)), within: None };
            let described = in_linear_terms(solver, &all.starts)?;
            let loses =
                described.loses.filter(|_| described.proved).ok_or(Obstacle::NoFormulaLater)?;
            lost.push(model.test(&all.spelt(&loses), 0)?);
            drawn.push(match described.draws {
                Draws::Never => None,
                Draws::When(draws) => Some(model.test(&all.spelt(&draws), 0)?),
                Draws::Sometimes => return Err(Obstacle::NoFormulaLater),
            });
        }
        let or_never = |draws: &Option<Expr>| draws.clone().unwrap_or(Expr::number(0));
        let drawn = drawn.iter().any(Option::is_some).then(|| drawn.iter().map(or_never).collect());
        Ok(Rule { domain: Vec::new(), lost, drawn })
    }
}

fn is_linear(formula: &Expr) -> bool {
    formula.linear().is_ok() && test_for_powers(formula).is_none()
}

/// The rule for the `starts`. Its shortest formula may not be linear where a longer one is.
fn in_linear_terms(solver: &mut Solver, starts: &Starts) -> Result<Described, Obstacle> {
    let described = describe_in(is_linear, solver, starts, Patience::Full);
    solver.budget().check().map_err(Obstacle::Limit)?;
    Ok(described)
}

/// Fails at a test for powers, which only automata can follow.
fn without_powers<'a>(
    model: &Model,
    exprs: impl IntoIterator<Item = &'a Expr>,
    loops: usize,
) -> Result<(), Obstacle> {
    let powers = exprs.into_iter().find_map(test_for_powers);
    powers.map_or(Ok(()), |part| Err(model.not_linear(part, loops)))
}

impl FormulaProof {
    pub fn new(solver: &mut Solver, statement: &Statement) -> Result<FormulaProof, Obstacle> {
        let question = &statement.question;
        let work = &mut Work::new(solver.budget());
        let phases = Phases::keeping_loops(solver.rules(), &question.starts.lowest(), work);
        let phases = phases.ok_or_else(|| work.blame(Obstacle::Heaps))?;
        let model = Model::new(&phases)?;
        for stage in &model.stages {
            without_powers(&model, stage.ends.iter().map(|(_, condition)| condition), 0)?;
            for moves in &stage.families {
                without_powers(
                    &model,
                    moves.linear_conditions().chain(&moves.leaves),
                    moves.loops.len(),
                )?;
            }
        }
        let mut loses = statement.loses.clone().ok_or(Obstacle::NoFormula)?;
        if !statement.is_claimed && !is_linear(&loses) {
            let described = in_linear_terms(solver, &question.starts)?;
            loses = described.loses.filter(|_| described.proved).unwrap_or(loses);
        }
        let loses = model.test(&question.spelt(&loses), 0)?;
        let starts = question.tests().into_iter().map(|test| model.test(&test, 0));
        let starts: Vec<Expr> = starts.collect::<Result<_, _>>()?;
        without_powers(&model, starts.iter().chain([&loses]), 0)?;

        // Where a game takes powers, they are why a step fails.
        let unless_powers = |obstacle| {
            without_powers(&model, model.exprs(), model.most_loops()).err().unwrap_or(obstacle)
        };
        let graph = question.graph(solver.rules(), Free::All, &Numeration::ALL, work);
        let (graph, _) = graph.ok_or_else(|| work.blame(unless_powers(Obstacle::TooLong)))?;
        let claimed = Rule::of_claim(&graph, &loses, &[], work)
            .or_else(|| Rule::of_claim(&graph, &loses, &starts, work));
        let (rule, ending) = match claimed {
            Some(proved) => proved,
            None => {
                let rule = Rule::found(solver, &phases, &model)?;
                without_powers(&model, rule.lost.iter().chain(rule.drawn.iter().flatten()), 0)?;
                let mut compiler = Compiler::new(graph.numeration(), work);
                let outcomes =
                    (0..model.stages.len()).map(|stage| rule.outcomes(stage, &mut compiler));
                let outcomes: Option<Vec<Dfa>> = outcomes.collect();
                let ending = outcomes.and_then(|outcomes| Ending::prove(&graph, &outcomes, work));
                (rule, ending.ok_or_else(|| work.blame(Obstacle::NoMeasure))?)
            }
        };
        let measures = Measures::of(&ending)?;

        let chooser = Chooser { model: &model, rule: &rule, measures: &measures, graph: &graph };
        let mut choices = |from| {
            chooser
                .choices(from, work)
                .ok_or_else(|| work.blame(unless_powers(Obstacle::NoStrategy)))
        };
        let winning = choices(Outcome::Win)?;
        if !chooser.is_within_reach(&winning) {
            return Err(Obstacle::TooManyCases);
        }
        let drawing = rule.drawn.as_ref().map(|_| choices(Outcome::Draw)).transpose()?;
        let losing = model.is_misere().then(|| choices(Outcome::Loss)).transpose()?;
        if chooser.ends_the_game(&winning, work) != Some(true) {
            return Err(work.blame(Obstacle::NoMeasure));
        }
        let all_choices = [Some(&winning), drawing.as_ref(), losing.as_ref()];
        let all_choices: Vec<&[Choice]> =
            all_choices.into_iter().flatten().map(Vec::as_slice).collect();
        let powers = Powers::needed(&model, &rule, &all_choices, graph.numeration(), work);
        let powers = powers.ok_or_else(|| work.blame(unless_powers(Obstacle::NoStrategy)))?;
        let start = model.start(&question.starts.context);
        Ok(FormulaProof {
            model,
            rule,
            measures,
            winning,
            drawing,
            losing,
            powers,
            start,
            starts,
            loses,
        })
    }
}
