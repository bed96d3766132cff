//! What is legal in a set of rules, but probably not what was meant. The parser finds the
//! warnings that show in the text alone.

use super::Rules;
use super::machine::{Halt, Listing, Machine, Scratch};
use super::meaning::Meaning;
use super::position::{Context, heaps_text};
use super::syntax::{
    Comparison, Expr, MoveKind, MoveRule, Op, Replacement, Scope, Syntax, Var, Verdict, Written,
};
use crate::budget::GLANCE;
use crate::{Budget, Int, Phrase, phrase};

const MOST_WARNINGS: usize = 10;
/// A `move` is tried on heaps up to these sizes, by how many it names.
const TRIED_SIZES: [i64; 3] = [12, 5, 3];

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

    /// Where the starts are not known, as in a batch.
    const USUAL: Extent = Extent { heaps: 2, smallest: 2, largest: 1000 };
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
    fn of(rule: &MoveRule, rules: &Rules, budget: &Budget) -> Option<Trial> {
        let MoveKind::Replace(Replacement { results, .. }) = &rule.kind else { return None };
        let top = *TRIED_SIZES.get(rule.arity() - 1).filter(|_| results.len() == rule.arity())?;
        budget.check().ok()?;
        let moves = vec![MoveRule { scope: Scope::default(), ..rule.clone() }];
        let machine = Machine::<i64>::new(&Syntax { moves, ..Syntax::default() }, rules.meaning());
        let (mut trial, mut meter) = (Trial::default(), budget.meter());
        for code in 0..(top + 1).pow(results.len() as u32) {
            let digit = |place: usize| code / (top + 1).pow(place as u32) % (top + 1);
            let heaps: Vec<i64> = (0..results.len()).map(digit).collect();
            let (mut passes, mut changes, scratch) =
                (false, false, &mut Scratch::new(Listing::Whole));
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

    /// The clause with a condition that bars its passes, and no other move.
    fn mended(&self, rule: &MoveRule) -> MoveRule {
        let name = |index: usize| Expr::Var(Var::Local(index));
        let bar = match (self.passes.last().map(Vec::as_slice), &rule.kind) {
            (Some(&[last]), _) if self.changes.iter().all(|heaps| heaps[0] > last) => {
                Expr::test((&name(0), Comparison::Greater, &Expr::Number(last.into())))
            }
            (_, MoveKind::Replace(Replacement { results, .. })) => {
                let others = results.iter().enumerate().filter(|&(at, part)| *part != name(at));
                let differs = |(at, part)| Expr::test((part, Comparison::Unequal, &name(at)));
                let mut tests: Vec<Expr> = others.map(differs).collect();
                if tests.len() == 1 { tests.remove(0) } else { Expr::Or(tests) }
            }
            _ => return rule.clone(),
        };
        let mut mended = rule.clone();
        mended.require([bar]);
        mended
    }
}

impl Rules {
    pub(crate) fn warnings(&self, starts: Option<Extent>) -> Vec<Phrase> {
        let (rules, can_split) = (&self.syntax().moves, self.can_split());
        let idle = rules.iter().filter(|rule| {
            let too_few = starts.is_some_and(|starts| rule.arity() > starts.heaps);
            let is_absent =
                starts.zip(rule.scope.heap).is_some_and(|(starts, at)| at >= starts.heaps);
            is_absent || too_few && !can_split && matches!(rule.kind, MoveKind::Replace(_))
        });
        let idle = idle.map(|rule| phrase!("warning-too-few-heaps", found = rule.to_string()));
        let Meaning { misere, never_stuck, never_ends, .. } = *self.meaning();
        let has_only_wins = self.syntax().ends.iter().all(|end| end.verdict == Verdict::Win);
        let endless = match never_ends {
            true => Some(phrase!("warning-no-target")),
            false => {
                (misere && never_stuck && has_only_wins).then(|| phrase!("warning-no-last-move"))
            }
        };
        let passes = self.accidental_passes(starts.unwrap_or(Extent::USUAL));
        let all = self.slips().iter().cloned().chain(idle).chain(passes).chain(endless);
        all.take(MOST_WARNINGS).collect()
    }

    /// Clauses such as `move n -> (n+1)/2`, which leaves a heap of 1 as it is. A player who is
    /// losing passes there for ever, and the game is a draw.
    fn accidental_passes(&self, starts: Extent) -> Vec<Phrase> {
        let (syntax, budget) = (self.syntax(), Budget::default().timeout(Some(GLANCE)));
        let is_typed =
            |rule| matches!(rule, &Written::Rule(MoveRule { kind: MoveKind::Replace(_), .. }));
        if !syntax.written.iter().any(is_typed) {
            return Vec::new();
        }
        let trials =
            Vec::from_iter(syntax.moves.iter().map(|rule| (rule, Trial::of(rule, self, &budget))));
        let floors = trials.iter().filter_map(|(rule, trial)| match (&rule.kind, trial) {
            (MoveKind::Short(Op::Add | Op::Multiply, _), _) => None,
            (_, trial) => trial.as_ref().map_or(Some(0), |trial| trial.floor),
        });
        let floor = floors.fold(starts.smallest, i64::min);
        // Whether play may reach these heaps, with the game not yet over.
        let may_come = |heaps: &&Vec<i64>| {
            let goes_on = |other: i64| {
                let others = starts.heaps.saturating_sub(heaps.len()).min(8);
                let all = [heaps.to_vec(), vec![other; others]].concat();
                self.native().end(&all, &Context::START, &mut Scratch::default()) == Ok(None)
            };
            heaps.iter().all(|&heap| heap >= floor)
                && [starts.smallest, starts.largest].into_iter().any(goes_on)
        };
        let warning = |(rule, trial): &(&MoveRule, Option<Trial>)| {
            // A clause that does nothing but pass is meant to.
            let trial = trial.as_ref().filter(|trial| !trial.changes.is_empty())?;
            let passes = || trial.passes.iter().filter(may_come);
            let heaps = passes().find(|heaps| !heaps.contains(&0)).or_else(|| passes().next())?;
            let heaps = heaps_text(&Vec::from_iter(heaps.iter().map(|&heap| Int::small(heap))));
            let (found, text) = (rule.to_string(), trial.mended(rule).to_string());
            Some(phrase!("warning-pass", found = found, heaps = heaps, text = text))
        };
        trials.iter().filter_map(warning).collect()
    }
}
