//! Doubts about move clauses, most of all those that add no move. In `nim; take 1 to 3` the second
//! clause is meant to limit the first, but clauses only ever add moves.

use super::sample::Sample;
use crate::rules::Rules;
use crate::rules::machine::Machine;
use crate::rules::parser::{Doubt, Reading, Remarks, Source};
use crate::rules::position::Context;
use crate::rules::syntax::{
    Arithmetic, Comparison, Expr, Item, MoveKind, MoveRule, Op, Scope, Syntax, Var, WhichHeap,
    Written,
};
use crate::{Phrase, phrase};

/// A clause is not tried if it needs more heaps than this, as `heap 5: take 1` does.
const MAX_TRIED_HEAPS: usize = 4;

/// The first doubt about the moves of `rules`, which were read from `text`.
pub(super) fn doubt(text: &str, rules: &Rules, remarks: &Remarks) -> Option<Doubt> {
    let sources = &remarks.moves;
    let is_informal = |source: &Source| source.is_in_words || source.is_named;
    if !sources.iter().any(is_informal) || sources.iter().all(|source| source.is_named) {
        return None;
    }
    let sample = Sample::new(rules)?;
    let syntax = rules.syntax();
    // A named game's clauses share one `once:`, so they cannot be spelt out.
    let shares_once =
        |pair: &[MoveRule]| pair[0].scope.once.is_some_and(|once| pair[1].scope.once == Some(once));
    if syntax.moves.windows(2).any(shares_once) {
        return None;
    }
    let machines = syntax.moves.iter().map(|rule| sample.machine_of(rule)).collect();
    let mut check = MoveCheck { text, syntax, sources, machines, sample };
    if let Some(doubt) = check.no_first_move() {
        return Some(doubt);
    }
    let covers: Vec<_> = (0..syntax.moves.len()).map(|index| check.covers(index)).collect();
    check
        .idle_clause(&covers)
        .or_else(|| check.overlaps_named_game(&covers))
        .or_else(|| check.may_replace_shared_move())
        .or_else(|| check.bound_in_own_clause())
}

/// "No repeating a move" bars amounts, so it has no effect if no clause has any, as a `move` has
/// not.
pub(super) fn idle_no_repeat(text: &str, syntax: &Syntax, remarks: &Remarks) -> Option<Doubt> {
    let span = remarks.no_repeat.as_ref().filter(|source| source.is_in_words)?.span.clone();
    let has_amount =
        |rule: &MoveRule| matches!(rule.kind, MoveKind::Short(..) | MoveKind::Octal(_));
    if syntax.moves.iter().any(has_amount) {
        return None;
    }
    let without = Syntax { no_repeat: false, no_repeat_own: false, ..syntax.clone() };
    let cause = phrase!("doubt-no-amounts", found = &text[span.clone()]);
    Some(Doubt { cause, span, readings: vec![Reading::Rules(without)] })
}

/// Whether the doubt may be due only to the value of a named number, as with `m=3` in
/// `take 1 to 5; take m`. That is no excuse beside `nim`, where no value would give a new move.
pub(super) fn may_come_from_a_value(doubt: &Doubt, syntax: &Syntax) -> bool {
    ["doubt-no-new-move", "doubt-no-move", "doubt-instead"].contains(&doubt.cause.id)
        && !syntax.written.contains(&Written::Named("nim", Scope::ALWAYS))
}

/// How many heaps a position needs for the clause to show all that it does. `None` if it depends on
/// more than a sample can vary.
fn heaps_needed(rule: &MoveRule) -> Option<usize> {
    let needed = match rule.kind {
        MoveKind::Pass if rule.guard.is_some() => return None,
        _ if rule.uses(&|var| !matches!(var, Var::Local(_) | Var::Prev)) => return None,
        MoveKind::Moore(_) | MoveKind::Several(_) => 2,
        _ if rule.arity() > 2 => return None,
        _ => rule.arity().max(1),
    };
    let needed = match rule.scope.heap {
        Some(WhichHeap::Numbered(index)) => (index + 1).max(2),
        Some(WhichHeap::Leftmost | WhichHeap::Rightmost) => 2,
        None => needed,
    };
    (needed <= MAX_TRIED_HEAPS).then_some(needed)
}

/// The clause `wide`, restricted to where `narrow` does not apply. This is the reading in which
/// `narrow` says all that may be done there. `None` if nothing of `wide` is left, or if the
/// restriction cannot be written.
fn limited(mut wide: MoveRule, narrow: &MoveRule) -> Option<MoveRule> {
    if narrow.scope.once.is_some() {
        let (MoveKind::Short(_, set), [barred]) = (&mut wide.kind, narrow.sets()) else {
            return None;
        };
        *set = vec![Item::Except(set.clone(), barred.clone())];
    } else if let (None, Some(side)) = (wide.scope.side, narrow.scope.side) {
        wide.scope.side = Some(side.other());
    } else if !matches!(wide.kind, MoveKind::Short(..)) {
        return None;
    } else if let (None, Some(heap)) = (wide.scope.heap, narrow.scope.numbered_heap()) {
        wide.require([Expr::Var(Var::Index(0)).is(Comparison::Unequal, Expr::number(heap + 1))]);
    } else {
        let guard = narrow.guard.as_ref()?;
        if guard.uses(&|var| matches!(var, Var::Local(1..))) {
            return None;
        }
        wide.require([guard.negated()]);
    }
    Some(wide)
}

/// The search for doubts about the move clauses of one text.
struct MoveCheck<'a> {
    text: &'a str,
    syntax: &'a Syntax,
    sources: &'a [Source],
    /// One for each clause.
    machines: Vec<Machine<i64>>,
    sample: Sample<'a>,
}

impl MoveCheck<'_> {
    fn text_of(&self, index: usize) -> &str {
        &self.text[self.sources[index].span.clone()]
    }

    /// A doubt that points at the clause at `index`.
    fn doubt(&self, index: usize, cause: Phrase, readings: Vec<Reading>) -> Doubt {
        Doubt { cause, span: self.sources[index].span.clone(), readings }
    }

    fn reading(&self, moves: Vec<MoveRule>) -> Reading {
        Reading::Rules(self.syntax.with_moves(moves))
    }

    /// `take up to twice the previous move` allows nothing until a move has been made.
    fn no_first_move(&mut self) -> Option<Doubt> {
        let moves = &self.syntax.moves;
        let index = (0..moves.len()).find(|&index| {
            self.sources[index].is_in_words && moves[index].uses(&|var| var == Var::Prev)
        })?;
        for (rule, machine) in moves.iter().zip(&self.machines) {
            for heaps in self.sample.positions(heaps_needed(rule)?) {
                if !self.sample.moves(machine, &heaps, &Context::START, None)?.effects.is_empty() {
                    return None;
                }
            }
        }
        let MoveKind::Short(op, _) = moves[index].kind else { return None };
        let opened_by = |amounts: Item| {
            let kind = MoveKind::Short(op, vec![amounts]);
            let scope = Scope { opening: true, ..Scope::ALWAYS };
            let opening =
                MoveRule { score: moves[index].score.clone(), ..MoveRule::bare(kind, scope) };
            self.reading([opening].into_iter().chain(moves.iter().cloned()).collect())
        };
        let mut readings = Vec::new();
        if op == Op::Take {
            let all_but_one = Expr::local(0).with(Arithmetic::Minus, Expr::number(1));
            readings.push(opened_by(Item::Range(Expr::number(1), all_but_one)));
        }
        readings.push(opened_by(Item::One(Expr::number(op.least_amount()))));
        readings.push(Reading::AsRead);
        let cause = phrase!("doubt-no-first-move", found = self.text_of(index));
        Some(self.doubt(index, cause, readings))
    }

    /// If the other clauses together give every sampled move of the clause at `index`: the indexes
    /// of those that give at least one. The list is empty if the clause has no moves at all.
    fn covers(&mut self, index: usize) -> Option<Vec<usize>> {
        let moves = &self.syntax.moves;
        if moves[index].takes_from_several() {
            return None;
        }
        let others: Vec<usize> = (0..moves.len())
            .filter(|&other| other != index && moves[other].scope.once.is_none())
            .filter(|&other| heaps_needed(&moves[other]).is_some())
            .collect();
        let needed = heaps_needed(&moves[index])?;
        let count =
            others.iter().filter_map(|&other| heaps_needed(&moves[other])).fold(needed, usize::max);
        let contexts = self.sample.contexts();
        let mut covers = Vec::new();
        for heaps in self.sample.positions(count) {
            for context in &contexts {
                let mut own = self.sample.moves(&self.machines[index], &heaps, context, None)?;
                for &other in &others {
                    if own.effects.is_empty() {
                        break;
                    }
                    let machine = &self.machines[other];
                    let theirs = self.sample.moves(machine, &heaps, context, Some(&own))?;
                    if !own.effects.is_disjoint(&theirs.effects) && !covers.contains(&other) {
                        covers.push(other);
                    }
                    own.effects.retain(|effect| !theirs.effects.contains(effect));
                }
                if !own.effects.is_empty() {
                    return None;
                }
            }
        }
        Some(covers)
    }

    /// Whether the clause at `index`, which adds nothing to the one at `wide`, was probably written
    /// to limit it. Moves that are joined by "or" are plain alternatives, and may overlap.
    fn is_meant_to_limit(&self, index: usize, wide: usize) -> bool {
        let own = &self.sources[index];
        let other = &self.sources[wide];
        if own.choice.is_some() && own.choice == other.choice && !other.is_named {
            return false;
        }
        let rule = &self.syntax.moves[index];
        let is_plain = matches!(rule.kind, MoveKind::Short(Op::Take | Op::Add, _))
            && rule.guard.is_none()
            && rule.scope == Scope::ALWAYS;
        own.is_in_words || (is_plain && (other.is_named || other.is_in_words))
    }

    /// A clause that gives no move, or none that a wider clause does not give too. `all_covers` has
    /// the result of [`Self::covers`] for each clause.
    fn idle_clause(&self, all_covers: &[Option<Vec<usize>>]) -> Option<Doubt> {
        let moves = &self.syntax.moves;
        let mut narrowed: Vec<Option<MoveRule>> = moves.iter().cloned().map(Some).collect();
        let mut idle = Vec::new();
        for (index, covers) in all_covers.iter().enumerate() {
            let Some(covers) = covers else { continue };
            if self.sources[index].is_named {
                continue;
            }
            if covers.is_empty() && self.sources[index].is_in_words {
                let cause = phrase!("doubt-no-move", found = self.text_of(index));
                return Some(self.doubt(index, cause, vec![Reading::AsRead]));
            }
            // Two clauses that give the same moves say one thing twice, which is harmless.
            for &wide in covers.iter().filter(|&&wide| all_covers[wide].is_none()) {
                if self.is_meant_to_limit(index, wide) {
                    narrowed[wide] =
                        narrowed[wide].take().and_then(|rule| limited(rule, &moves[index]));
                    idle.push((index, wide));
                }
            }
        }
        let &(index, wide) = idle.first()?;
        let needed = (0..moves.len()).filter(|&at| idle.iter().all(|&(index, _)| index != at));
        let readings = vec![
            self.reading(narrowed.into_iter().flatten().collect()),
            self.reading(needed.map(|at| moves[at].clone()).collect()),
        ];
        let cause =
            phrase!("doubt-no-new-move", found = self.text_of(index), other = self.text_of(wide));
        Some(self.doubt(index, cause, readings))
    }

    /// In `race 100; add 2 to 12` the amounts may be meant in place of the named game's. The sign
    /// is that the two clauses share some moves, though each has others too.
    fn overlaps_named_game(&mut self, covers: &[Option<Vec<usize>>]) -> Option<Doubt> {
        let moves = &self.syntax.moves;
        let sources = self.sources;
        let is_plain = |&at: &usize| {
            covers[at].is_none() && moves[at].guard.is_none() && moves[at].scope == Scope::ALWAYS
        };
        let index = (0..moves.len()).filter(is_plain).find(|&at| {
            let source = &sources[at];
            source.is_in_words && !source.is_named && source.choice.is_none()
        })?;
        let MoveKind::Short(op @ (Op::Take | Op::Add), _) = moves[index].kind else { return None };
        let heaps = [1000];
        let context = Context { opening: false, prev: Some((op, 3)), ..Context::START };
        let own = self.sample.moves(&self.machines[index], &heaps, &context, None)?;
        for named in (0..moves.len()).filter(is_plain).filter(|&at| sources[at].is_named) {
            let theirs = self.sample.moves(&self.machines[named], &heaps, &context, Some(&own))?;
            if !own.effects.is_disjoint(&theirs.effects) {
                let mut instead = moves.clone();
                instead.remove(named);
                let cause = phrase!(
                    "doubt-instead",
                    found = self.text_of(index),
                    other = self.text_of(named)
                );
                let readings = vec![self.reading(instead), Reading::AsRead];
                return Some(self.doubt(index, cause, readings));
            }
        }
        None
    }

    /// In `take 1 or 2; second player takes 3 or 4` the player's own amounts may be all that they
    /// have.
    fn may_replace_shared_move(&self) -> Option<Doubt> {
        let moves = &self.syntax.moves;
        let is_own = |&at: &usize| {
            let side = moves[at].scope.side;
            self.sources[at].may_replace
                && side.is_some()
                && moves[at].scope == Scope { side, ..Scope::ALWAYS }
        };
        let index = (0..moves.len()).find(is_own)?;
        let MoveKind::Short(op, _) = moves[index].kind else { return None };
        let shared = moves.iter().position(|rule| {
            rule.scope == Scope::ALWAYS && matches!(rule.kind, MoveKind::Short(own, _) if own == op)
        })?;
        let mut instead = moves.clone();
        instead[shared] = limited(moves[shared].clone(), &moves[index])?;
        let cause =
            phrase!("doubt-instead", found = self.text_of(index), other = self.text_of(shared));
        let readings = vec![self.reading(instead), Reading::AsRead];
        Some(self.doubt(index, cause, readings))
    }

    /// In `take an odd number; take at most 5` the bound may be one on the other clause.
    fn bound_in_own_clause(&self) -> Option<Doubt> {
        let moves = &self.syntax.moves;
        let is_apart =
            |&at: &usize| self.sources[at].choice.is_none() && !self.sources[at].is_named;
        let index = (0..moves.len()).filter(is_apart).rfind(|&at| self.sources[at].is_bound)?;
        let MoveKind::Short(op, bound) = &moves[index].kind else { return None };
        let is_bounded = |&at: &usize| {
            let MoveKind::Short(own_op, set) = &moves[at].kind else { return false };
            at != index
                && own_op == op
                && moves[at].scope == moves[index].scope
                && moves[at].guard.is_none()
                && !matches!(set[..], [Item::One(_)])
        };
        let wide = (0..moves.len()).filter(is_apart).find(is_bounded)?;
        let (low, _) = bound.first()?.ends()?;
        let (_, high) = bound.last()?.ends()?;
        let amount = Expr::local(1);
        let mut within = moves.clone();
        if *low != Expr::number(1) {
            within[wide].require([amount.clone().is(Comparison::AtLeast, low.clone())]);
        }
        if *high != Expr::local(0) {
            within[wide].require([amount.is(Comparison::AtMost, high.clone())]);
        }
        within.remove(index);
        let cause = phrase!("doubt-bound", found = self.text_of(index), other = self.text_of(wide));
        let readings = vec![self.reading(within), Reading::AsRead];
        Some(self.doubt(index, cause, readings))
    }
}
