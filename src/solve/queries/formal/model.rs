//! A game on a fixed number of heaps, as a few families of moves in linear arithmetic.

use super::Obstacle;
use crate::rules::condition::heap_names;
use crate::rules::phases::{Case, Phase, Phases};
use crate::rules::simplify::Sum;
use crate::rules::{Arithmetic, Comparison, Context, Expr, Syntax, Verdict};
use crate::{Int, Rules};

/// A game with more families of moves would make a file that nobody could read.
const MOST_FAMILIES: usize = 600;

pub(crate) struct Model {
    pub rules: Rules,
    pub heap_count: usize,
    /// The start's is the first.
    pub stages: Vec<Stage>,
}

/// A phase of the game. All its expressions are [`Expr::linear`], in the phase's locals.
pub(crate) struct Stage {
    /// What the rules remember. An amount is `None` if it is one of the `numbers`.
    pub context: Context<Option<Int>>,
    /// The locals that make up a position: the heaps, and any last amounts that take many values.
    pub numbers: Vec<usize>,
    /// How many moves are left that can be made only once: the opening, and the `once:` clauses.
    pub rank: usize,
    pub ends: Vec<(Verdict, Expr)>,
    pub families: Vec<Moves>,
}

/// There is a move for each choice of numbers for the `loops` that meets the `conditions`. Those say that
/// no loop and no heap is negative.
pub(crate) struct Moves {
    /// The clause that gives them, as the rules print it.
    pub clause: String,
    pub loops: Vec<usize>,
    pub conditions: Vec<Expr>,
    /// The index of the stage that they lead to, and its `numbers` after a move.
    pub to: usize,
    pub leaves: Vec<Expr>,
}

/// An inequality as a sum that is at least 0.
fn as_bound(test: &Expr) -> Option<Sum> {
    let (more, less, gap) = match test.as_test()? {
        (left, Comparison::AtLeast, right) | (right, Comparison::AtMost, left) => (left, right, 0),
        (left, Comparison::Greater, right) | (right, Comparison::Less, left) => (left, right, 1),
        _ => return None,
    };
    let difference = Sum::of(&more.clone().with(Arithmetic::Minus, less.clone()));
    Some(Sum { constant: difference.constant - gap, ..difference })
}

/// Whether a test plainly holds wherever no variable is negative, as `b+k >= 0` and `n/2 >= 0` do.
fn is_true_of_naturals(test: &Expr) -> bool {
    as_bound(test).is_some_and(|bound| bound.expr().is_natural())
}

/// Whether one test plainly follows from another, as `k >= 0` does from `k >= 1`.
fn follows(weaker: &Expr, stronger: &Expr) -> bool {
    let has_less_room = |(weaker, stronger): (Sum, Sum)| {
        weaker.terms.len() == stronger.terms.len()
            && weaker.terms.iter().all(|term| stronger.terms.contains(term))
            && weaker.constant >= stronger.constant
    };
    weaker == stronger || as_bound(weaker).zip(as_bound(stronger)).is_some_and(has_less_room)
}

/// The `tests` as a person would write them: none twice, and `k <= n` for `n-k >= 0`.
pub(super) fn tidied(tests: Vec<Expr>) -> Vec<Expr> {
    let mut kept: Vec<Expr> = Vec::new();
    for test in tests.iter().flat_map(Expr::conjuncts) {
        let test = match as_bound(&test) {
            Some(bound) => {
                let (added, subtracted) = bound.sides();
                subtracted.expr().is(Comparison::AtMost, added.expr())
            }
            None => test.simplified(),
        };
        let is_true = test.constant().is_some_and(|holds| !holds.is_zero());
        if !is_true && !kept.iter().any(|other| follows(&test, other)) {
            kept.retain(|other| !follows(other, &test));
            kept.push(test);
        }
    }
    kept
}

impl Model {
    pub(super) fn new(phases: &Phases) -> Result<Model, Obstacle> {
        let mut model = Model {
            rules: phases.rules().clone(),
            heap_count: phases.heap_count(),
            stages: Vec::new(),
        };
        for phase in &phases.all {
            model.stages.push(model.stage(phase)?);
            if model.stages.iter().map(|stage| stage.families.len()).sum::<usize>() > MOST_FAMILIES
            {
                return Err(Obstacle::TooLong);
            }
        }
        Ok(model)
    }

    fn stage(&self, phase: &Phase) -> Result<Stage, Obstacle> {
        let context = phase.context().clone();
        let visible = self.rules.visible();
        let onces_left = (visible.onces & !context.spent).count_ones() as usize;
        let mut ends = Vec::new();
        for (verdict, condition) in &phase.ends {
            ends.push((*verdict, self.test(condition, 0)?));
        }
        let mut families: Vec<Moves> = Vec::new();
        for case in &phase.cases {
            let moves = self.moves(case)?;
            let is_same = |other: &Moves| {
                (other.to, &other.leaves, &other.loops) == (moves.to, &moves.leaves, &moves.loops)
                    && other.conditions.iter().all(|test| moves.conditions.contains(test))
            };
            if !families.iter().any(is_same) {
                families.push(moves);
            }
        }
        Ok(Stage {
            rank: usize::from(visible.opening && context.opening) + onces_left,
            context,
            numbers: phase.free.clone(),
            ends,
            families,
        })
    }

    fn moves(&self, case: &Case) -> Result<Moves, Obstacle> {
        let loops: Vec<usize> = case.loops.clone().collect();
        let is_natural =
            |&local: &usize| Expr::local(local).is(Comparison::AtLeast, Expr::number(0));
        let needed = case.requirements().into_iter().filter(|test| !is_true_of_naturals(test));
        let tests = loops.iter().map(is_natural).chain(needed).collect();
        let conditions = tidied(tests).into_iter().map(|test| self.test(&test, loops.len()));
        let leaves = case.leaves[0].iter().map(|number| {
            number.simplified().linear().map_err(|part| self.not_linear(&part, loops.len()))
        });
        let rule = self.rules.syntax().moves[case.clause].clone();
        Ok(Moves {
            clause: Syntax::default().with_moves(vec![rule]).to_string(),
            conditions: conditions.collect::<Result<_, _>>()?,
            to: case.to,
            leaves: leaves.collect::<Result<_, _>>()?,
            loops,
        })
    }

    /// Whether a player with no move has won.
    pub fn is_misere(&self) -> bool {
        self.rules.last_move_verdict() == Verdict::Lose
    }

    pub(super) fn most_loops(&self) -> usize {
        let families = self.stages.iter().flat_map(|stage| &stage.families);
        families.map(|moves| moves.loops.len()).max().unwrap_or(0)
    }

    /// Every expression in the end conditions and the moves.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let ends = self.stages.iter().flat_map(|stage| &stage.ends).map(|(_, condition)| condition);
        let families = self.stages.iter().flat_map(|stage| &stage.families);
        ends.chain(families.flat_map(|moves| moves.conditions.iter().chain(&moves.leaves)))
    }

    /// The numbers of a start: its heaps as locals, and the last amounts of the `context` where those count.
    pub(super) fn start(&self, context: &Context) -> Vec<Expr> {
        let number = |&local: &usize| match local.checked_sub(self.heap_count) {
            Some(last) => Expr::Number(context.amounts()[last].cloned().unwrap_or_default()),
            None => Expr::local(local),
        };
        self.stages[0].numbers.iter().map(number).collect()
    }

    /// The names of the locals of a family with so many loops.
    pub fn names(&self, loops: usize) -> Vec<String> {
        let mut names = heap_names(self.heap_count);
        names.extend(["prev", "own"].map(String::from));
        match loops {
            1 => names.push("k".into()),
            0..=3 => names.extend(["i", "j", "k"].map(String::from)),
            _ => names.extend((1..=loops).map(|number| format!("k{number}"))),
        }
        names
    }

    pub fn not_linear(&self, part: &Expr, loops: usize) -> Obstacle {
        Obstacle::NotLinear(part.text(&self.names(loops)))
    }

    /// A condition on the locals of a family with so many `loops`, in linear terms.
    pub(super) fn test(&self, condition: &Expr, loops: usize) -> Result<Expr, Obstacle> {
        condition.simplified().linear_test().map_err(|part| self.not_linear(&part, loops))
    }
}

impl Stage {
    /// The condition that some end condition holds.
    pub fn is_over(&self) -> Expr {
        Expr::any(self.ends.iter().map(|(_, condition)| condition.clone()).collect())
    }

    /// The condition that the first end condition to hold has this `verdict` on the last move.
    pub fn ends_with(&self, verdict: Verdict) -> Expr {
        let mut earlier = Vec::new();
        let mut ways = Vec::new();
        for (own, condition) in &self.ends {
            if *own == verdict {
                ways.push(Expr::all([&earlier[..], std::slice::from_ref(condition)].concat()));
            } else {
                earlier.push(condition.negated());
            }
        }
        Expr::any(ways)
    }

    /// An expression in this stage's numbers, where they are these `values`.
    pub fn at(&self, values: &[Expr], expr: &Expr) -> Expr {
        expr.with_locals(&self.numbers, values)
    }
}
