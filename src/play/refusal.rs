//! Works out why a typed move is illegal, so that the refusal can name the rule that it breaks.

use super::find::meanings;
use super::typed::{Intent, TypedMove};
use crate::budget::MOMENT;
use crate::rules::{MoveKind, MoveRule, Op, Scope, Var};
use crate::{Budget, Int, Phrase, Position, Rules, join, phrase};

/// The most specific reason that no legal move fits `typed`, which must not be [`malformed`].
///
/// The caller has already proved that the move is illegal. So if a search runs out of time here,
/// the reason only becomes a more general one.
pub(super) fn cause(
    rules: &Rules,
    position: &Position,
    typed: &TypedMove,
    budget: &Budget,
) -> Phrase {
    let budget = &budget.at_most(MOMENT);
    let intent = &typed.intent;
    let may_be_legal = |once| legality(rules, position, intent, once, budget) != Legality::Illegal;
    if let Some(cause) = impossible(rules, intent, position.heaps()) {
        return cause;
    }
    // If the move may be legal without its arrow, or without its `once`, then blame that part.
    if typed.arrow.is_some() && may_be_legal(typed.once) {
        return phrase!("play-wrong-arrow");
    }
    if typed.once.is_some() && may_be_legal(None) {
        return phrase!("play-not-once");
    }
    barred_heap(rules, position, intent)
        .or_else(|| not_at_the_end(rules, position, intent))
        .or_else(|| repeated(rules, position, intent))
        .or_else(|| blocked_clause(rules, position, intent, budget))
        .unwrap_or_else(|| not_offered(rules, position, intent))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Legality {
    Legal,
    Illegal,
    /// The budget ran out first.
    Unknown,
}

/// Whether some legal move fits `intent`.
fn legality(
    rules: &Rules,
    position: &Position,
    intent: &Intent,
    once: Option<u32>,
    budget: &Budget,
) -> Legality {
    let typed = TypedMove { intent: intent.clone(), once, score: None, arrow: None };
    match meanings(rules, position, &typed, budget) {
        Ok(moves) if moves.found().is_empty() => Legality::Illegal,
        Ok(_) => Legality::Legal,
        Err(_) => Legality::Unknown,
    }
}

/// A fault that no rules would allow: a heap that does not exist, a heap named twice, or an amount
/// of 0.
pub(super) fn malformed(intent: &Intent, heap_count: usize) -> Option<Phrase> {
    let mut named = intent.heaps();
    named.sort_unstable();
    if named.iter().any(|heap| !(1..=heap_count).contains(heap)) {
        return Some(match heap_count {
            1 => phrase!("play-only-one-heap"),
            _ => phrase!("play-no-such-heap", n = heap_count),
        });
    }
    if let Some(pair) = named.windows(2).find(|pair| pair[0] == pair[1]) {
        return Some(phrase!("play-heap-twice", heap = pair[0]));
    }
    let is_zero = match intent {
        Intent::Short { amount, .. } | Intent::Shift { amount, .. } => amount.is_zero(),
        Intent::Changes(changes) => changes.iter().any(|(gain, _)| gain.is_zero()),
        _ => false,
    };
    is_zero.then(|| phrase!("play-zero"))
}

/// Whether a clause may have moves that are typed with `op`.
fn may_offer(rule: &MoveRule, op: Op) -> bool {
    match rule.kind {
        MoveKind::Short(own, _) => own == op,
        MoveKind::Replace(_) => matches!(op, Op::Take | Op::Add),
        MoveKind::Octal(_) | MoveKind::Moore(_) | MoveKind::Several(_) => op == Op::Take,
        MoveKind::Pass => false,
    }
}

/// The refusal for taking `amount` from a heap that has fewer stones. If no `heap` is named, even
/// the largest must be too small.
fn too_few_stones(heaps: &[Int], amount: &Int, heap: Option<usize>) -> Option<Phrase> {
    let size = match heap {
        Some(number) => heaps.get(number - 1)?,
        None => heaps.iter().max()?,
    };
    if amount <= size {
        return None;
    }
    let stones = phrase!("stones", n = size);
    Some(match heap {
        _ if heaps.len() == 1 => phrase!("play-too-many", stones = stones),
        Some(heap) if size.is_zero() => phrase!("play-empty-heap", heap = heap),
        Some(heap) => phrase!("play-too-many-in", heap = heap, stones = stones),
        None => phrase!("play-too-many-anywhere", stones = stones),
    })
}

/// Whether a short move that was typed with `op`, or with no operation, can only mean taking.
fn means_taking(rules: &Rules, op: Option<Op>) -> bool {
    let clauses = &rules.syntax().moves;
    if !clauses.iter().any(|rule| may_offer(rule, Op::Take)) {
        return false;
    }
    let has_other_op =
        |rule: &MoveRule| matches!(rule.kind, MoveKind::Short(op, _) if op != Op::Take);
    match op {
        Some(op) => op == Op::Take,
        None => !clauses.iter().any(has_other_op),
    }
}

/// A fault of arithmetic: the heaps have too few stones, the parts do not add up, or the move
/// changes nothing.
fn impossible(rules: &Rules, intent: &Intent, heaps: &[Int]) -> Option<Phrase> {
    match intent {
        Intent::Short { op, amount, heap, .. } if means_taking(rules, *op) => {
            too_few_stones(heaps, amount, *heap)
        }
        Intent::Short { op: Some(Op::Multiply | Op::Divide), amount, heap, .. } => {
            let is_empty = match heap {
                Some(number) => heaps[number - 1].is_zero(),
                None => heaps.iter().all(Int::is_zero),
            };
            (*amount == 1 || is_empty).then(|| phrase!("play-no-change"))
        }
        Intent::Changes(changes) => {
            changes.iter().find_map(|(gain, heap)| too_few_stones(heaps, &-gain, Some(*heap)))
        }
        Intent::Share { shared, parts: [a, b], .. } => {
            let size = &heaps[shared - 1];
            (a + b != *size).then(|| phrase!("play-wrong-sum", sum = a + b, rest = size))
        }
        Intent::Shift { amount, from, .. } => too_few_stones(heaps, amount, Some(*from)),
        Intent::Split { amount, heap, parts } => {
            if let Some(cause) = too_few_stones(heaps, amount, *heap) {
                return Some(cause);
            }
            let size = match (heap, heaps) {
                (Some(number), _) => &heaps[number - 1],
                (None, [only]) => only,
                (None, _) => return None,
            };
            let rest = size - amount;
            let sum = parts.iter().fold(Int::ZERO, |sum, part| sum + part);
            (sum != rest).then(|| phrase!("play-wrong-sum", sum = sum, rest = rest))
        }
        _ => None,
    }
}

/// The refusal for a move on a heap that `no repeat heap` bars.
fn barred_heap(rules: &Rules, position: &Position, intent: &Intent) -> Option<Phrase> {
    let named = match intent {
        Intent::Short { .. } | Intent::Split { .. } if position.heaps().len() == 1 => vec![1],
        _ => intent.heaps(),
    };
    let is_barred =
        |heap: &usize| rules.visible().bars && position.context.tags.is_barred(heap - 1);
    named.into_iter().find(is_barred).map(|heap| phrase!("play-repeat-heap", heap = heap))
}

/// The refusal for a move on an inner heap, when each clause in scope is only for a heap at an end.
fn not_at_the_end(rules: &Rules, position: &Position, intent: &Intent) -> Option<Phrase> {
    let mut open = Vec::new();
    for rule in &rules.syntax().moves {
        if out_of_scope(rules, position, rule.scope).is_none() && rule.kind != MoveKind::Pass {
            let has_stones = position.heaps().iter().map(|heap| !heap.is_zero());
            open.push(rule.scope.heap?.end_among(has_stones)? + 1);
        }
    }
    open.sort_unstable();
    open.dedup();
    let named = intent.heaps();
    let is_inner = !named.is_empty() && named.iter().all(|heap| !open.contains(heap));
    (is_inner && !open.is_empty())
        .then(|| phrase!("play-not-at-the-end", heaps = join(&open, ", ")))
}

/// The refusal for a move that `no repeat` or `no repeat own` bars.
fn repeated(rules: &Rules, position: &Position, intent: &Intent) -> Option<Phrase> {
    let (op, amount) = match intent {
        Intent::Short { op, amount, .. } => (*op, amount),
        Intent::Split { amount, .. } => (Some(Op::Take), amount),
        _ => return None,
    };
    let repeats = |last: &Option<(Op, Int)>| {
        last.as_ref().is_some_and(|(used, k)| k == amount && op.is_none_or(|op| op == *used))
    };
    if rules.syntax().no_repeat && repeats(&position.context.prev) {
        return Some(phrase!("play-repeat", k = amount));
    }
    if rules.syntax().no_repeat_own && repeats(&position.context.own_prev) {
        return Some(phrase!("play-repeat-own", k = amount));
    }
    None
}

/// Why a clause with this scope does not apply at `position`, or `None` if it does.
fn out_of_scope(rules: &Rules, position: &Position, scope: Scope) -> Option<Phrase> {
    let is_opening = position.context.opening && rules.visible().opening;
    if scope.side.is_some_and(|side| side != position.turn()) {
        Some(phrase!("play-not-yours"))
    } else if scope.spends() & position.context.spent != 0 {
        Some(phrase!("play-spent"))
    } else if scope.opening && !is_opening {
        Some(phrase!("play-opening-only"))
    } else if !scope.opening && is_opening {
        Some(phrase!("play-not-in-opening"))
    } else {
        None
    }
}

/// Looks for a clause that would give the move if it had no guard and no scope, and says which of
/// the two is in the way.
fn blocked_clause(
    rules: &Rules,
    position: &Position,
    intent: &Intent,
    budget: &Budget,
) -> Option<Phrase> {
    let gives_move = |rule: &MoveRule| {
        let bare =
            MoveRule::bare(rule.kind.clone(), Scope { heap: rule.scope.heap, ..Scope::ALWAYS });
        let text = format!("{bare}{}", if rules.syntax().ordered { "; ordered" } else { "" });
        Rules::literal(&text).is_ok_and(|relaxed| {
            legality(&relaxed, position, intent, None, budget) == Legality::Legal
        })
    };
    let clauses = &rules.syntax().moves;
    let is_in_scope = |rule: &MoveRule| out_of_scope(rules, position, rule.scope).is_none();
    for rule in clauses {
        if let Some(guard) = &rule.guard
            && is_in_scope(rule)
            && gives_move(rule)
        {
            let text = guard.text(&rule.names());
            return Some(phrase!(
                "play-condition-fails",
                condition = text,
                rule = rule.to_string()
            ));
        }
    }
    // If the opening and the later turns differ only in their amounts, it helps more to quote the
    // amounts that are allowed now. `not_offered` does that.
    let only_amounts_differ = |rule: &MoveRule| match rule.kind {
        MoveKind::Short(op, _) if rule.scope.side.is_none() && rule.scope.once.is_none() => {
            clauses.iter().any(|other| is_in_scope(other) && may_offer(other, op))
        }
        _ => false,
    };
    for rule in clauses {
        if let Some(cause) = out_of_scope(rules, position, rule.scope)
            && !only_amounts_differ(rule)
            && gives_move(rule)
        {
            return Some(cause);
        }
    }
    None
}

/// The refusal of last resort: no clause has the move. It usually quotes the clauses that apply.
fn not_offered(rules: &Rules, position: &Position, intent: &Intent) -> Phrase {
    let in_scope = |rule: &&MoveRule| out_of_scope(rules, position, rule.scope).is_none();
    let clauses: Vec<&MoveRule> = rules.syntax().moves.iter().filter(in_scope).collect();
    let mut quoted = join(&clauses, "; ");
    if clauses.iter().any(|rule| rule.uses(&|var| var == Var::Prev)) {
        let prev = position.context.prev.as_ref().map_or(Int::ZERO, |(_, amount)| amount.clone());
        quoted = format!("{quoted} (prev = {prev})");
    }
    let named = intent.heaps();
    let most_heaps = clauses.iter().map(|rule| rule.arity()).max().unwrap_or(1);
    if matches!(intent, Intent::Short { op: None | Some(Op::Take), .. }) && rules.is_either_coin() {
        return phrase!("play-not-at-an-end");
    }
    if let Intent::Short { op, amount, .. } = intent
        && op.is_none_or(|op| clauses.iter().any(|rule| may_offer(rule, op)))
    {
        return phrase!("play-not-in-set", k = amount, rules = quoted);
    }
    if named.len() > most_heaps {
        return phrase!("play-too-many-heaps", n = most_heaps);
    }
    if let [first, second] = named[..]
        && rules.meaning().chooses_neighbours
        && first.abs_diff(second) > 1
    {
        return phrase!("play-not-neighbours");
    }
    phrase!("play-no-such-move", rules = quoted)
}
