//! A `move` that can leave its heaps as they are, as `move n -> (n+1)/2` does at 1. A player who is
//! losing passes there for ever, so it matters whether that is meant.

use super::machine::{Halt, Listing, Machine, Scratch};
use super::meaning::Meaning;
use super::position::Context;
use super::syntax::{
    Comparison, Expr, MoveKind, MoveRule, Op, Replacement, Scope, Syntax, Var, Written,
};
use crate::{Budget, Int};

/// A `move` is tried on heaps up to these sizes, by how many it names.
const TRIED_SIZES: [i64; 3] = [12, 5, 3];
/// For all the clauses together.
const MOST_STEPS: u64 = 1 << 21;

/// What is known of the starts that the rules are for.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub heaps: usize,
    smallest: i64,
    largest: i64,
}

impl Extent {
    /// `bounds` has the least and the greatest size of each heap.
    pub fn of<'a>(bounds: impl Iterator<Item = (&'a Int, &'a Int)>) -> Extent {
        let size = |heap: &Int| heap.to_i64().unwrap_or(i64::MAX).min(1 << 58);
        let none = Extent { heaps: 0, smallest: i64::MAX, largest: 0 };
        bounds.fold(none, |all, (low, high)| Extent {
            heaps: all.heaps + 1,
            smallest: all.smallest.min(size(low)),
            largest: all.largest.max(size(high)),
        })
    }

    /// The start that meets the fewest passes. Those that it meets are a fault of the text alone.
    pub(super) const ONE_LARGE_HEAP: Extent = Extent { heaps: 1, smallest: 1000, largest: 1000 };
}

/// What a `move` clause does to small heaps.
#[derive(Default)]
struct Trial {
    /// The heaps that it can leave as they are.
    passes: Vec<Vec<i64>>,
    /// The heaps that it can change.
    changes: Vec<Vec<i64>>,
    /// The least that it lowers a heap to.
    floor: Option<i64>,
}

impl Trial {
    /// `None` unless the clause replaces a few heaps by as many.
    fn of(rule: &MoveRule, meaning: &Meaning, budget: &Budget) -> Option<Trial> {
        let MoveKind::Replace(Replacement { results, .. }) = &rule.kind else { return None };
        let top = *TRIED_SIZES.get(rule.arity() - 1).filter(|_| results.len() == rule.arity())?;
        budget.check().ok()?;
        let moves = vec![MoveRule { scope: Scope::default(), ..rule.clone() }];
        let machine = Machine::<i64>::new(&Syntax { moves, ..Syntax::default() }, meaning);
        let mut trial = Trial::default();
        let mut meter = budget.meter();
        let scratch = &mut Scratch::new(Listing::Whole);
        for code in 0..(top + 1).pow(results.len() as u32) {
            let digit = |place: usize| code / (top + 1).pow(place as u32) % (top + 1);
            let heaps: Vec<i64> = (0..results.len()).map(digit).collect();
            let mut passes = false;
            let mut changes = false;
            let walked = machine.each_move(&heaps, &Context::START, scratch, &mut meter, |step| {
                let sizes = || step.picked.iter().map(|&at| heaps[at]).zip(step.parts);
                let is_pass = sizes().all(|(old, &new)| new == old);
                passes |= is_pass;
                changes |= !is_pass;
                let lowered = sizes().filter(|&(old, &new)| new < old).map(|(_, &new)| new);
                trial.floor = lowered.chain(trial.floor).min();
                Ok(())
            });
            if let Err(Halt::Limit(_)) = walked {
                return None;
            }
            trial.passes.extend(passes.then(|| heaps.clone()));
            trial.changes.extend(changes.then_some(heaps));
        }
        Some(trial)
    }

    /// The condition that bars the passes of its clause, and no other move.
    fn bar(&self, replacement: &Replacement) -> Expr {
        if let Some(&[last]) = self.passes.last().map(Vec::as_slice)
            && last < TRIED_SIZES[0]
            && self.changes.iter().all(|heaps| heaps[0] > last)
        {
            return Expr::local(0).is(Comparison::Greater, Expr::number(last));
        }
        let results = replacement.results.iter().enumerate();
        let mut tests: Vec<Expr> = results
            .filter(|&(at, result)| *result != Expr::Var(Var::Local(at)))
            .map(|(at, result)| result.clone().is(Comparison::Unequal, Expr::local(at)))
            .collect();
        if tests.len() == 1 { tests.remove(0) } else { Expr::Or(tests) }
    }
}

/// The passes that the rules have, and do not say that they mean.
#[derive(Default)]
pub(super) struct Passes {
    /// Each clause that has some, by its index.
    clauses: Vec<(usize, Trial)>,
    /// The least that any move lowers a heap to.
    floor: Option<i64>,
}

impl Passes {
    pub fn of(syntax: &Syntax, meaning: &Meaning) -> Passes {
        let is_typed =
            |rule| matches!(rule, &Written::Rule(MoveRule { kind: MoveKind::Replace(_), .. }));
        let mut passes = Passes::default();
        if syntax.allows_passes || !syntax.written.iter().any(is_typed) {
            return passes;
        }
        let budget = Budget::default().for_steps(MOST_STEPS);
        for (index, rule) in syntax.moves.iter().enumerate() {
            if matches!(rule.kind, MoveKind::Short(Op::Add | Op::Multiply, _) | MoveKind::Pass) {
                continue;
            }
            let Some(trial) = Trial::of(rule, meaning, &budget) else {
                passes.floor = Some(0);
                continue;
            };
            passes.floor = passes.floor.into_iter().chain(trial.floor).min();
            // A clause that does nothing but pass is meant to.
            if !trial.passes.is_empty() && !trial.changes.is_empty() {
                passes.clauses.push((index, trial));
            }
        }
        passes
    }

    pub fn is_empty(&self) -> bool {
        self.clauses.is_empty()
    }

    /// A pass that play from `starts` may come to: the index of its clause, and the heaps.
    pub fn met(&self, machine: &Machine<i64>, starts: Extent) -> Option<(usize, &[i64])> {
        let floor = self.floor.map_or(starts.smallest, |floor| floor.min(starts.smallest));
        let may_come = |heaps: &&Vec<i64>| {
            let goes_on = |other: i64| {
                let others = starts.heaps.saturating_sub(heaps.len()).min(8);
                let all = [heaps.to_vec(), vec![other; others]].concat();
                machine.end(&all, &Context::START, &mut Scratch::default()) == Ok(None)
            };
            heaps.iter().all(|&heap| heap >= floor)
                && [starts.smallest, starts.largest].into_iter().any(goes_on)
        };
        self.clauses.iter().find_map(|(index, trial)| {
            let passes = || trial.passes.iter().filter(may_come);
            let heaps = passes().find(|heaps| !heaps.contains(&0)).or_else(|| passes().next())?;
            Some((*index, heaps.as_slice()))
        })
    }

    /// The rules with a condition on each clause that bars its passes.
    pub fn barred(&self, syntax: &Syntax) -> Syntax {
        let mut moves = syntax.moves.clone();
        for (index, trial) in &self.clauses {
            if let MoveKind::Replace(replacement) = &syntax.moves[*index].kind {
                moves[*index].require([trial.bar(replacement)]);
            }
        }
        syntax.with_moves(moves)
    }
}
