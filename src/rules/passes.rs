//! Finds passes that the user may not have meant.
//!
//! A `move` can leave its heaps as they are, as `move n -> (n+1)/2` does at 1. A player who is
//! losing passes there for ever, which turns losses into draws. So such rules are refused unless
//! they say `allow passes`. The passes are found by trying each `move` on small heaps.

use super::machine::{Halt, Listing, Machine, Scratch};
use super::meaning::Meaning;
use super::position::Context;
use super::syntax::{
    Comparison, Expr, MoveKind, MoveRule, Op, Replacement, Scope, Syntax, Var, Written,
};
use crate::{Budget, Int};

/// The largest heap that is tried, for a `move` that names one, two or three heaps.
const TRIED_SIZES: [i64; 3] = [12, 5, 3];
/// The budget for trying all the clauses.
const MAX_STEPS: u64 = 1 << 21;

/// A summary of the starts that the rules will be played from.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// The number of heaps.
    pub heaps: usize,
    smallest: i64,
    largest: i64,
}

impl Extent {
    /// `bounds` has the least and the greatest size of each heap.
    pub fn of<'a>(bounds: impl Iterator<Item = (&'a Int, &'a Int)>) -> Extent {
        let size = |heap: &Int| heap.to_i64().unwrap_or(i64::MAX).min(1 << 58);
        let mut extent = Extent { heaps: 0, smallest: i64::MAX, largest: 0 };
        for (low, high) in bounds {
            extent.heaps += 1;
            extent.smallest = extent.smallest.min(size(low));
            extent.largest = extent.largest.max(size(high));
        }
        extent
    }

    /// Whether some heap may be empty.
    pub fn has_empty_heap(self) -> bool {
        self.smallest == 0
    }

    /// The start from which play reaches the fewest passes. A pass that is reached even from here
    /// is reported as soon as the text is read.
    pub(super) const ONE_LARGE_HEAP: Extent = Extent { heaps: 1, smallest: 1000, largest: 1000 };
}

/// What a `move` clause does to small heaps.
#[derive(Default)]
struct SmallMoves {
    /// The positions that the clause can leave as they are.
    passes: Vec<Vec<i64>>,
    /// The positions that the clause can change.
    changes: Vec<Vec<i64>>,
    /// The smallest size that the clause lowers a heap to.
    floor: Option<i64>,
}

impl SmallMoves {
    /// Tries the clause on every small position. `None` if the budget runs out, or unless the
    /// clause replaces up to three heaps by as many.
    fn of(rule: &MoveRule, meaning: &Meaning, budget: &Budget) -> Option<SmallMoves> {
        let MoveKind::Replace(Replacement { results, .. }) = &rule.kind else { return None };
        if results.len() != rule.arity() {
            return None;
        }
        let top = *TRIED_SIZES.get(rule.arity() - 1)?;
        budget.check().ok()?;
        // A clause for an end of the row never begins at an empty heap.
        let heap = rule.scope.heap.filter(|_| rule.scope.is_at_an_end());
        let moves = vec![MoveRule { scope: Scope { heap, ..Scope::ALWAYS }, ..rule.clone() }];
        let machine = Machine::<i64>::new(&Syntax { moves, ..Syntax::default() }, meaning);
        let mut tried = SmallMoves::default();
        let mut meter = budget.meter();
        let mut scratch = Scratch::new(Listing::Whole);
        // The digits of `code`, in base `top + 1`, are the heaps.
        for code in 0..(top + 1).pow(results.len() as u32) {
            let digit = |place: usize| code / (top + 1).pow(place as u32) % (top + 1);
            let heaps: Vec<i64> = (0..results.len()).map(digit).collect();
            let mut passes = false;
            let mut changes = false;
            let walked =
                machine.each_move(&heaps, &Context::START, &mut scratch, &mut meter, |step| {
                    let sizes = || step.picked.iter().map(|&at| heaps[at]).zip(step.parts);
                    let is_pass = sizes().all(|(old, &new)| new == old);
                    passes |= is_pass;
                    changes |= !is_pass;
                    let lowered = sizes().filter(|&(old, &new)| new < old).map(|(_, &new)| new);
                    tried.floor = lowered.chain(tried.floor).min();
                    Ok(())
                });
            if let Err(Halt::Limit(_)) = walked {
                return None;
            }
            if passes {
                tried.passes.push(heaps.clone());
            }
            if changes {
                tried.changes.push(heaps);
            }
        }
        Some(tried)
    }

    /// A guard that rules out the clause's passes, and no other move.
    fn guard_against_passes(&self, replacement: &Replacement) -> Expr {
        // If the clause passes on the smallest heaps and changes the others, `n > 1` is the
        // simplest guard.
        if let Some(&[last]) = self.passes.last().map(Vec::as_slice)
            && last < TRIED_SIZES[0]
            && self.changes.iter().all(|heaps| heaps[0] > last)
        {
            return Expr::local(0).is(Comparison::Greater, Expr::number(last));
        }
        // Otherwise, some result must differ from its heap.
        let results = replacement.results.iter().enumerate();
        let mut tests: Vec<Expr> = results
            .filter(|&(at, result)| *result != Expr::Var(Var::Local(at)))
            .map(|(at, result)| result.clone().is(Comparison::Unequal, Expr::local(at)))
            .collect();
        if tests.len() == 1 { tests.remove(0) } else { Expr::Or(tests) }
    }
}

/// The passes of rules that do not say `allow passes`.
#[derive(Default)]
pub(super) struct Passes {
    /// Each clause that can pass, with its index.
    clauses: Vec<(usize, SmallMoves)>,
    /// The smallest size that any move lowers a heap to. Play never reaches a pass on smaller
    /// heaps, unless it starts there.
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
        let budget = Budget::default().for_steps(MAX_STEPS);
        for (index, rule) in syntax.moves.iter().enumerate() {
            if matches!(rule.kind, MoveKind::Short(Op::Add | Op::Multiply, _) | MoveKind::Pass) {
                continue;
            }
            let Some(tried) = SmallMoves::of(rule, meaning, &budget) else {
                // Nothing is known of this clause, so it may empty a heap.
                passes.floor = Some(0);
                continue;
            };
            passes.floor = passes.floor.into_iter().chain(tried.floor).min();
            // A clause that does nothing but pass was written for that purpose.
            if !tried.passes.is_empty() && !tried.changes.is_empty() {
                passes.clauses.push((index, tried));
            }
        }
        passes
    }

    pub fn is_empty(&self) -> bool {
        self.clauses.is_empty()
    }

    /// A pass that play from `starts` may reach: the index of its clause, and the heaps that it is
    /// on.
    pub fn met(&self, machine: &Machine<i64>, starts: Extent) -> Option<(usize, &[i64])> {
        let floor = self.floor.map_or(starts.smallest, |floor| floor.min(starts.smallest));
        let may_be_reached = |heaps: &&Vec<i64>| {
            // A pass is harmless where the game is already over. Up to 8 other heaps of the size
            // `other` stand in for the rest of the position.
            let goes_on = |other: i64| {
                let others = starts.heaps.saturating_sub(heaps.len()).min(8);
                let all = [heaps.to_vec(), vec![other; others]].concat();
                machine.end(&all, &Context::START, &mut Scratch::default()) == Ok(None)
            };
            heaps.iter().all(|&heap| heap >= floor)
                && [starts.smallest, starts.largest].into_iter().any(goes_on)
        };
        self.clauses.iter().find_map(|(index, tried)| {
            let passes = || tried.passes.iter().filter(may_be_reached);
            // An example without an empty heap is easier to understand.
            let heaps = passes().find(|heaps| !heaps.contains(&0)).or_else(|| passes().next())?;
            Some((*index, heaps.as_slice()))
        })
    }

    /// The rules with a guard on each clause that rules out its passes.
    pub fn barred(&self, syntax: &Syntax) -> Syntax {
        let mut moves = syntax.moves.clone();
        for (index, tried) in &self.clauses {
            if let MoveKind::Replace(replacement) = &syntax.moves[*index].kind {
                moves[*index].require([tried.guard_against_passes(replacement)]);
            }
        }
        syntax.with_moves(moves)
    }
}
