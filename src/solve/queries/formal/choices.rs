//! Names a move for every position of some outcome, as a chain of "if this, make that move".
//!
//! A strategy for people need only be right where its own play comes. A proof by induction needs one
//! that is right everywhere. Its branches are picked greedily on small positions, and automata say exactly
//! which positions are still left.

use std::cmp::Reverse;

use super::automata::Measures;
use super::formulas::Rule;
use super::model::tidied;
use super::powers::test_for_powers;
use super::witnesses::{Sample, witnesses};
use super::{Model, Moves, Stage};
use crate::dice::Dice;
use crate::rules::{Arithmetic, Comparison, Expr};
use crate::solve::methods::automata::{Compiler, Dfa, Graph, Paths, Substitution};
use crate::{Int, Outcome, Work};

/// The most branches for one stage.
const MOST_BRANCHES: usize = 40;
/// A branch is judged on so many positions, spread over the first [`MOST_LISTED`] that are left.
const SAMPLES: usize = 48;
const MOST_LISTED: usize = 2048;
/// A rule with more characters than this is not written out again in a guard.
const LONGEST_REPEATED: usize = 40;
/// On several heaps, the most [`bends`] in the guards that look ahead. With many more, Lean gives up or
/// runs for minutes.
const MOST_BENDS: usize = 24;

/// The first branch whose guard holds is taken. The last one has no guard, unless a player may be stuck.
pub(crate) struct Choice {
    pub branches: Vec<Branch>,
    /// There may be no move, where no guard holds.
    pub may_be_stuck: bool,
}

pub(crate) struct Branch {
    /// The index of a family of moves, and a value for each of its loops.
    pub family: usize,
    pub values: Vec<Expr>,
    pub guard: Vec<Expr>,
    /// The guard also tests that the move leaves the outcome that is wanted.
    pub looks_ahead: bool,
}

/// A move, with all that must hold for it to be the right one.
struct Candidate {
    family: usize,
    values: Vec<Expr>,
    tests: Vec<Expr>,
    /// The test that it leaves the wanted outcome, if that is too long to be among the `tests`.
    leaves_goal: Option<Expr>,
    /// Where all of that holds.
    good: Dfa,
}

pub(super) struct Chooser<'a> {
    pub model: &'a Model,
    pub rule: &'a Rule,
    pub measures: &'a Measures,
    pub graph: &'a Substitution,
}

/// Some of the smallest members of a set that is not empty, spread out.
fn samples(set: &Dfa, tracks: &[usize], work: &mut Work) -> Option<Vec<Vec<Int>>> {
    let (low, high) = (Int::ZERO, set.small_member_bound()? * 4 + 40);
    let bounds: Vec<_> = tracks.iter().map(|&track| (track, &low, &high)).collect();
    let mut members: Vec<Vec<Int>> =
        Paths::new(set, &bounds, work)?.members().take(MOST_LISTED).collect();
    // An even stride could see only one remainder.
    Dice::new(0).shuffle(&mut members);
    members.truncate(SAMPLES);
    Some(members)
}

/// How many quotients, remainders and functions a linear expression has. Each gives a prover one more
/// unknown, or one more case.
fn bends(expr: &Expr) -> usize {
    let is_bent = matches!(expr, Expr::Call(..))
        || matches!(expr.as_operation(), Some((_, Arithmetic::Over | Arithmetic::Modulo, _)));
    usize::from(is_bent) + expr.operands().into_iter().map(bends).sum::<usize>()
}

impl Chooser<'_> {
    /// For each stage, the move for the positions with the outcome `from` in which no end condition holds.
    pub fn choices(&self, from: Outcome, work: &mut Work) -> Option<Vec<Choice>> {
        (0..self.model.stages.len()).map(|stage| self.choice(stage, from, work)).collect()
    }

    fn length(&self, expr: &Expr) -> usize {
        expr.text(&self.model.names(0)).len()
    }

    /// An expression in the heaps, as it is after one of the `moves`.
    fn after(&self, moves: &Moves, expr: &Expr) -> Expr {
        self.model.stages[moves.to].at(&moves.leaves, expr)
    }

    /// The test that one of the `moves` is as good as any from a position with the outcome `from`.
    fn goal(&self, moves: &Moves, from: Outcome) -> Expr {
        match from {
            Outcome::Loss => Expr::number(1),
            _ => self.after(moves, &self.rule.has(from.flipped(), moves.to)),
        }
    }

    /// The test that one of the `moves` ends the game or lowers the measure of a round.
    fn advances(&self, moves: &Moves, measure: &Expr) -> Expr {
        let is_over = self.after(moves, &self.model.stages[moves.to].is_over());
        Expr::any(vec![is_over, self.after(moves, measure).is(Comparison::Less, measure.clone())])
    }

    fn choice(&self, index: usize, from: Outcome, work: &mut Work) -> Option<Choice> {
        let stage = &self.model.stages[index];
        let tests = [self.rule.has(from, index), stage.is_over().negated()];
        let due = Compiler::new(self.graph.numeration(), work)
            .all(tests.iter().chain(&self.rule.domain))?;
        let due = due.over(&stage.numbers, work)?;
        let movable = self.graph.finished(index, work)?.only(0, work)?.and(&due, work)?;
        // Where play can loop, the moves that come nearer to the end are preferred.
        let mut preferred = match self.measures {
            Measures::EachRound(measure) if from == Outcome::Win => Some(measure),
            _ => None,
        };
        let mut candidates: Vec<Candidate> = Vec::new();
        let mut left = movable.clone();
        while !left.is_empty() {
            if candidates.len() == MOST_BRANCHES {
                return None;
            }
            match self.best(index, from, preferred, &left, work) {
                Some(best) => {
                    left = left.without(&best.good, work)?;
                    candidates.push(best);
                }
                None => _ = preferred.take()?,
            }
        }
        // Later branches may serve all that an earlier one did.
        for at in
            (0..candidates.len()).rev().filter(|_| matches!(self.measures, Measures::EachMove(_)))
        {
            let mut others = candidates.iter().enumerate().filter(|(other, _)| *other != at);
            if others
                .try_fold(movable.clone(), |left, (_, other)| left.without(&other.good, work))?
                .is_empty()
            {
                candidates.remove(at);
            }
        }
        let mut left = due;
        let mut branches = Vec::new();
        for candidate in candidates {
            let rest = left.without(&candidate.good, work)?;
            branches.push(candidate.guarded(&rest, work)?);
            left = rest;
        }
        Some(Choice { branches, may_be_stuck: !left.is_empty() })
    }

    /// The move that is right for the most positions that are `left`. With a `measure`, it must lower that.
    fn best(
        &self,
        index: usize,
        from: Outcome,
        measure: Option<&Expr>,
        left: &Dfa,
        work: &mut Work,
    ) -> Option<Candidate> {
        let stage = &self.model.stages[index];
        let sample =
            Sample { locals: &stage.numbers, positions: samples(left, &stage.numbers, work)? };
        let mut best = None;
        let mut highest = (0, Reverse(0));
        for (family, moves) in stage.families.iter().enumerate() {
            let mut tests = moves.conditions.clone();
            tests.extend(measure.map(|measure| self.advances(moves, measure)));
            let goal = self.goal(moves, from);
            let is_good = Expr::all([&tests[..], std::slice::from_ref(&goal)].concat());
            for values in witnesses(&is_good, &moves.loops, &sample, self.graph.numeration(), work)?
            {
                let with_values = is_good.with_locals(&moves.loops, &values).simplified();
                // The proof can only see that a constant is a power.
                if test_for_powers(&with_values).is_some() {
                    continue;
                }
                let served = sample.count(&with_values, work)?;
                let score =
                    (served, Reverse(values.iter().map(|value| self.length(value)).sum::<usize>()));
                if score > highest {
                    highest = score;
                    best = Some((family, values, tests.clone(), goal.clone()));
                }
            }
        }
        let (family, values, mut tests, goal) = best?;
        let loops = &stage.families[family].loops;
        let is_long =
            self.length(&goal.with_locals(loops, &values).simplified()) > LONGEST_REPEATED;
        let leaves_goal = is_long.then(|| goal.with_locals(loops, &values));
        if !is_long {
            tests.push(goal);
        }
        let tests = tidied(tests.iter().map(|test| test.with_locals(loops, &values)).collect());
        let tests: Vec<Expr> =
            tests.iter().map(|test| test.linear_test().ok()).collect::<Option<_>>()?;
        let good =
            Compiler::new(self.graph.numeration(), work).all(tests.iter().chain(&leaves_goal))?;
        Some(Candidate { family, values, tests, leaves_goal, good })
    }

    /// Whether a prover is likely to finish with these `choices`. To see that the last branch is right, it must
    /// try each way in which the earlier guards can fail together. Thresholds on one heap exclude each other,
    /// but on several heaps the ways multiply.
    pub fn is_within_reach(&self, choices: &[Choice]) -> bool {
        let is_small = |(stage, choice): (&Stage, &Choice)| {
            let ahead = choice.branches.iter().filter(|branch| branch.looks_ahead);
            let guards = ahead.map(|Branch { family, values, .. }| {
                let moves = &stage.families[*family];
                self.goal(moves, Outcome::Win).with_locals(&moves.loops, values)
            });
            guards.map(|guard| bends(&guard)).sum::<usize>() <= MOST_BENDS
        };
        self.model.heap_count == 1 || self.model.stages.iter().zip(choices).all(is_small)
    }

    /// Whether to follow the `winning` moves brings the game to an end.
    pub fn ends_the_game(&self, winning: &[Choice], work: &mut Work) -> Option<bool> {
        let Measures::EachRound(measure) = self.measures else { return Some(true) };
        let mut compiler = Compiler::new(self.graph.numeration(), work);
        for (index, stage) in self.model.stages.iter().enumerate() {
            for moves in &stage.families {
                let next = &self.model.stages[moves.to];
                // The tests of a round that has not taken any of the branches so far.
                let mut round = [&self.rule.domain[..], &moves.conditions].concat();
                round.extend([self.rule.has(Outcome::Loss, index), stage.is_over().negated()]);
                round.push(self.after(moves, &next.is_over()).negated());
                for Branch { family, values, guard, looks_ahead } in &winning[moves.to].branches {
                    let reply = &next.families[*family];
                    let in_reply =
                        |expr: &Expr| self.after(moves, &expr.with_locals(&reply.loops, values));
                    let ahead = looks_ahead.then(|| self.goal(reply, Outcome::Win));
                    let is_taken =
                        in_reply(&Expr::all(guard.iter().cloned().chain(ahead).collect()));
                    let goes_on =
                        self.after(reply, &self.model.stages[reply.to].is_over()).negated();
                    let stalls = in_reply(&self.after(reply, measure))
                        .is(Comparison::AtLeast, measure.clone());
                    if !compiler
                        .all(round.iter().chain([&is_taken, &in_reply(&goes_on), &stalls]))?
                        .is_empty()
                    {
                        return Some(false);
                    }
                    round.push(is_taken.negated());
                }
            }
        }
        Some(winning.iter().all(|choice| !choice.may_be_stuck))
    }
}

impl Candidate {
    /// The branch with as few of its tests as keep out the positions that must go `past` it.
    fn guarded(self, past: &Dfa, work: &mut Work) -> Option<Branch> {
        let Candidate { family, values, tests, leaves_goal, .. } = self;
        let mut compiler = Compiler::new(past.numeration, work);
        let sets = tests.iter().chain(&leaves_goal).map(|test| compiler.holds(test));
        let sets: Vec<Dfa> = sets.collect::<Option<_>>()?;
        let mut kept: Vec<usize> = (0..sets.len()).collect();
        // The test of the outcome comes last, and is the one that is best done without.
        for test in (0..sets.len()).rev() {
            let mut others = kept.iter().filter(|&&other| other != test);
            if others
                .try_fold(past.clone(), |passing, &other| passing.and(&sets[other], work))?
                .is_empty()
            {
                kept.retain(|&other| other != test);
            } else if test == tests.len() {
                // A guard that looks ahead also says that the move is legal. Without that it could ask
                // about a negative heap, where two spellings of the rule need not agree.
                break;
            }
        }
        let guard = kept.iter().filter_map(|&test| tests.get(test).cloned()).collect();
        Some(Branch { family, values, guard, looks_ahead: kept.contains(&tests.len()) })
    }
}
