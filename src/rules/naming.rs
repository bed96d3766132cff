//! Turns the move generator's steps, and the moves that theorems find, into [`Move`]s.
//!
//! Every `Move` is made here, from a step that some clause really gives. So it prints in that
//! clause's terms, and the printed text reads back as the same move.

use super::machine::{Aim, Halt, Probes, Scratch, Step, Trace};
use super::moves::{Gist, Notation};
use super::shape::MAX_CASES;
use super::syntax::{MoveKind, MoveRule, Op};
use crate::{Budget, Int, Limit, Move, Position, Rules};

/// What a theorem knows of a move: the heaps at the indexes `picked` become `parts`.
///
/// A theorem knows the game but not the rule text, so the clause may put the parts in another
/// order, or leave empty ones beside them. Only where clauses choose neighbours is the effect
/// exact, with `picked` in rising order.
#[derive(Clone, Copy)]
pub(crate) struct Effect<'a> {
    pub picked: &'a [usize],
    pub parts: &'a [Int],
}

impl<'a> Effect<'a> {
    pub fn step(self) -> Step<'a, Int> {
        Step {
            used: None,
            picked: self.picked,
            parts: self.parts,
            gain: None,
            trace: Trace::default(),
        }
    }

    /// The values to try for a clause's loops, to find this move without walking through them all.
    ///
    /// In the games that theorems cover, a loop variable is a part, what a heap loses, or how many
    /// times another heap goes into that loss. `touched` are the heaps at `picked`.
    fn probes(self, touched: &[Int]) -> Probes<Int> {
        let losses: Vec<Int> = touched.iter().zip(self.parts).map(|(n, part)| n - part).collect();
        let mut amounts = [self.parts, &losses, &[Int::ZERO]].concat();
        amounts.extend(losses.iter().map(Int::abs));
        if let ([a, b], [from_a, from_b]) = (touched, losses.as_slice()) {
            if !b.is_zero() {
                amounts.push(from_a / b);
            }
            if !a.is_zero() {
                amounts.push(from_b / a);
            }
        }
        let takes = vec![losses.into_iter().enumerate().collect()];
        // A game with a loop over a few constants is recognised one constant at a time, so the
        // loop's variable may mean anything. Such a short loop is walked in full.
        Probes { amounts, walked: MAX_CASES as i64, takes, only_on: None }
    }
}

impl Rules {
    /// The move that a legal `step` makes in `position`.
    pub(crate) fn named(&self, position: &Position, step: Step<Int>, budget: &Budget) -> Move {
        let mut named = Move::new(&position.heaps, step);
        named.gist = Gist::of(&position.heaps, &named, self.meaning().shares_out).map(Box::new);
        let spends = step.trace.spends;
        if step.used.is_none() && !self.visible().prev {
            named.is_lone_take = matches!(named.notation, Notation::Short { op: Op::Take, .. })
                && self.syntax().takes_from_several();
        } else if step.used.is_none()
            && matches!(named.notation, Notation::Short { .. } | Notation::Split { .. })
            && self.has_namesake(position, &named, budget, |other| other.used.is_some())
        {
            // `take 1; move n -> n-1; no repeat` has two moves that print as `take 1`, and only the
            // first bars the next `take 1`. So the other is named by the heaps that it leaves.
            named.notation = Notation::Leave(position.after(&named).heaps);
        }
        // `take 1; once: take 1..3` has two moves that print as `take 1`, and only one of them uses
        // the `once:` up. So that one is named with its prefix.
        if spends != 0
            && self.has_namesake(position, &named, budget, |other| other.trace.spends != spends)
        {
            named.once = Some(spends.ilog2() + 1);
        }
        // Likewise for `take 1 score 1; take 1,2 score 5`.
        let scores_otherwise =
            |other: Step<Int>| other.trace.spends == spends && other.points() != step.points();
        if self.is_scored() && self.has_namesake(position, &named, budget, scores_otherwise) {
            named.print_score();
        }
        named
    }

    /// Whether some legal step that passes the test `differs` has the same notation as `named`.
    fn has_namesake(
        &self,
        position: &Position,
        named: &Move,
        budget: &Budget,
        differs: impl Fn(Step<Int>) -> bool,
    ) -> bool {
        let touched: Vec<_> = named.picked.iter().map(|&at| position.heaps[at].clone()).collect();
        let mut probes = Effect { picked: &named.picked, parts: &named.parts }.probes(&touched);
        if let Notation::Short { amount, .. } | Notation::Split { amount, .. } = &named.notation {
            probes.amounts.push(amount.clone());
        }
        // The probes index the touched heaps, but this walk is over the whole position.
        for (index, _) in probes.takes.iter_mut().flatten() {
            *index = named.picked[*index];
        }
        probes.only_on = named.heap().map(|number| number - 1);
        let notation = Move::new(&position.heaps, named.step()).notation;
        let scratch = Scratch::aiming(vec![Aim::exchange(&touched, &named.parts)], probes);
        let walked = self.walk(position, scratch, budget, |step| {
            let is_alike = differs(step) && Move::new(&position.heaps, step).notation == notation;
            if is_alike { Err(Halt::Enough) } else { Ok(()) }
        });
        // A walk that reached a limit counts as a yes too, as the longer name is never wrong.
        walked.is_err()
    }

    /// The legal move that leaves the same position as `step` would, if there is one. The step may
    /// come from other rules, such as a strategy's, so its points do not count.
    pub(crate) fn move_like(
        &self,
        position: &Position,
        step: Step<Int>,
        budget: &Budget,
    ) -> Result<Option<Move>, Limit> {
        let step = Step { trace: self.visible().trace(step.trace.spends), ..step };
        let step = Step { gain: None, ..step };
        let wanted = position.after_step(step);
        let key = self.key(&wanted);
        let touched: Vec<_> = step.picked.iter().map(|&at| position.heaps[at].clone()).collect();
        let mut probes = Effect { picked: step.picked, parts: step.parts }.probes(&touched);
        probes.amounts.extend(step.used.map(|(_, amount)| amount.clone()));
        // The probes index the touched heaps, but this walk is over the whole position.
        for takes in &mut probes.takes {
            takes.retain(|(_, lost)| !lost.is_zero());
            for (index, _) in takes {
                *index = step.picked[*index];
            }
        }
        let scratch = Scratch::aiming(vec![Aim::exchange(&touched, step.parts)], probes);
        let mut found = None;
        let mut has_one_in_place = false;
        Halt::finish(self.walk(position, scratch, budget, |legal| {
            let left = position.after_step(Step { gain: None, ..legal });
            if self.key(&left) != key {
                return Ok(());
            }
            // A move that leaves the heaps in another order serves only if none leaves this one, and
            // likewise a move by another operation.
            let is_in_place = left.heaps == wanted.heaps;
            let is_by_another =
                legal.used.zip(step.used).is_some_and(|((op, _), (own, _))| op != own);
            if is_in_place || !has_one_in_place {
                found = Some(self.named(position, legal, budget));
            }
            has_one_in_place |= is_in_place;
            if is_in_place && !is_by_another { Err(Halt::Enough) } else { Ok(()) }
        }))?;
        Ok(found)
    }

    /// Visits the legal moves that have `effect` on the heaps that it picks.
    ///
    /// The caller must know that such a move exists, and that it depends on those heaps alone. Only
    /// a few likely amounts are tried.
    pub(crate) fn each_move_with(
        &self,
        position: &Position,
        effect: Effect,
        budget: &Budget,
        mut visit: impl FnMut(Move) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let only_takes = |rule: &MoveRule| matches!(rule.kind, MoveKind::Short(Op::Take, _));
        // A fast path for batches, which ask millions of times: if every clause is a `take`, the
        // effect says what the move is.
        if let ([index], [left]) = (effect.picked, effect.parts)
            && self.syntax().moves.iter().all(only_takes)
        {
            let used = Some((Op::Take, &(&position.heaps[*index] - left)));
            return visit(Move::new(&position.heaps, Step { used, ..effect.step() }));
        }
        self.search_moves_with(position, effect, budget, visit)
    }

    /// A legal move that has `effect`, if there is one among those that a few probes find.
    pub(crate) fn move_with(
        &self,
        position: &Position,
        effect: Effect,
        budget: &Budget,
    ) -> Option<Move> {
        let mut found = None;
        // The walk ends at the first move or at a limit. Either way, `found` is the answer.
        _ = self.search_moves_with(position, effect, budget, |played| {
            found = Some(played);
            Err(Halt::Enough)
        });
        found
    }

    /// The general case of [`Self::each_move_with`]: generates moves on the picked heaps alone, and
    /// visits those that leave the wanted parts.
    fn search_moves_with(
        &self,
        position: &Position,
        effect: Effect,
        budget: &Budget,
        mut visit: impl FnMut(Move) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let heaps = effect.picked.iter().map(|&index| position.heaps[index].clone()).collect();
        let touched = Position { heaps, context: position.context.clone() };
        let scratch = Scratch::probing(effect.probes(&touched.heaps));
        let normalise = |heaps: &mut Vec<Int>| {
            if !self.visible().order {
                heaps.retain(|heap| !heap.is_zero());
                heaps.sort();
            }
        };
        let mut wanted = effect.parts.to_vec();
        let mut left = Vec::new();
        normalise(&mut wanted);
        self.walk(&touched, scratch, budget, |step| {
            left.clear();
            step.apply(&touched.heaps, &mut left);
            normalise(&mut left);
            if left != wanted {
                return Ok(());
            }
            let picked: Vec<usize> = step.picked.iter().map(|&at| effect.picked[at]).collect();
            visit(self.named(position, Step { picked: &picked, ..step }, budget))
        })
    }
}
