//! Why a typed move cannot be made.

use super::find::meanings;
use super::typed::{Asked, Wish};
use crate::budget::MOMENT;
use crate::rules::{MoveKind, MoveRule, Op, Scope, Var};
use crate::{Budget, Int, Phrase, Position, Rules, join, phrase};

/// Why no legal move fits what was `asked`, which is not [`malformed`]. That none does is proved, so
/// a search that is cut short here only makes the reason a more general one.
pub(super) fn cause(rules: &Rules, position: &Position, asked: &Asked, budget: &Budget) -> Phrase {
    let budget = &budget.at_most(MOMENT);
    let wish = &asked.wish;
    let is_legal_as = |once| has_move(rules, position, wish, once, budget);
    if let Some(cause) = impossible(rules, wish, position.heaps()) {
        return cause;
    }
    // Unless the words alone are proved illegal, the fault may lie in what was added to them.
    if asked.arrow.is_some() && is_legal_as(asked.once) != Some(false) {
        return phrase!("play-wrong-arrow");
    }
    if asked.once.is_some() && is_legal_as(None) != Some(false) {
        return phrase!("play-not-once");
    }
    barred_heap(rules, position, wish)
        .or_else(|| repeated(rules, position, wish))
        .or_else(|| withheld(rules, position, wish, budget))
        .unwrap_or_else(|| not_offered(rules, position, wish))
}

/// Whether some legal move fits `wish`. `None` if the budget ran out first.
fn has_move(
    rules: &Rules,
    position: &Position,
    wish: &Wish,
    once: Option<u32>,
    budget: &Budget,
) -> Option<bool> {
    let asked = Asked { wish: wish.clone(), once, arrow: None };
    Some(!meanings(rules, position, &asked, budget).ok()?.found().is_empty())
}

/// What is wrong under any rules, whatever the heaps hold.
pub(super) fn malformed(wish: &Wish, heap_count: usize) -> Option<Phrase> {
    let mut named = wish.heaps();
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
    let is_zero = match wish {
        Wish::Short { amount, .. } | Wish::Shift { amount, .. } => amount.is_zero(),
        Wish::Changes(changes) => changes.iter().any(|(gain, _)| gain.is_zero()),
        _ => false,
    };
    is_zero.then(|| phrase!("play-zero"))
}

/// Whether a clause may have moves that are typed with `op`.
fn may_offer(rule: &MoveRule, op: Op) -> bool {
    match rule.kind {
        MoveKind::Short(own, _) => own == op,
        MoveKind::Replace(_) => matches!(op, Op::Take | Op::Add),
        MoveKind::Octal(_) | MoveKind::Moore(_) => op == Op::Take,
        MoveKind::Pass => false,
    }
}

/// What the stones themselves do not allow.
fn impossible(rules: &Rules, wish: &Wish, heaps: &[Int]) -> Option<Phrase> {
    let too_many = |amount: &Int, heap: Option<usize>| {
        let size = heap.map_or(heaps.iter().max(), |heap| heaps.get(heap - 1))?;
        let stones = phrase!("stones", n = size);
        (amount > size).then(|| match heap {
            _ if heaps.len() == 1 => phrase!("play-too-many", stones = stones),
            Some(heap) if size.is_zero() => phrase!("play-empty-heap", heap = heap),
            Some(heap) => phrase!("play-too-many-in", heap = heap, stones = stones),
            None => phrase!("play-too-many-anywhere", stones = stones),
        })
    };
    let clauses = &rules.syntax().moves;
    let is_other_op =
        |rule: &MoveRule| matches!(rule.kind, MoveKind::Short(op, _) if op != Op::Take);
    let takes = |op: &Option<Op>| {
        clauses.iter().any(|rule| may_offer(rule, Op::Take))
            && op.map_or(!clauses.iter().any(is_other_op), |op| op == Op::Take)
    };
    match wish {
        Wish::Short { op, amount, heap, .. } if takes(op) => too_many(amount, *heap),
        Wish::Short { op: Some(Op::Multiply | Op::Divide), amount, heap, .. } => {
            let is_empty = heap.map_or(heaps, |at| &heaps[at - 1..at]).iter().all(Int::is_zero);
            (*amount == 1 || is_empty).then(|| phrase!("play-no-change"))
        }
        Wish::Changes(all) => all.iter().find_map(|(gain, heap)| too_many(&-gain, Some(*heap))),
        Wish::Share { shared, parts: [a, b], .. } => {
            let size = &heaps[shared - 1];
            (a + b != *size).then(|| phrase!("play-wrong-sum", sum = a + b, rest = size))
        }
        Wish::Shift { amount, from, .. } => too_many(amount, Some(*from)),
        Wish::Split { amount, heap, parts } => too_many(amount, *heap).or_else(|| {
            let rest = &heaps[heap.or((heaps.len() == 1).then_some(1))? - 1] - amount;
            let sum = parts.iter().fold(Int::ZERO, |sum, part| sum + part);
            (sum != rest).then(|| phrase!("play-wrong-sum", sum = sum, rest = rest))
        }),
        _ => None,
    }
}

/// `no repeat heap`.
fn barred_heap(rules: &Rules, position: &Position, wish: &Wish) -> Option<Phrase> {
    let named = match wish {
        Wish::Short { .. } | Wish::Split { .. } if position.heaps().len() == 1 => vec![1],
        _ => wish.heaps(),
    };
    let is_barred =
        |heap: &usize| rules.visible().bars && position.context.tags.is_barred(heap - 1);
    named.into_iter().find(is_barred).map(|heap| phrase!("play-repeat-heap", heap = heap))
}

/// `no repeat` and `no repeat own`.
fn repeated(rules: &Rules, position: &Position, wish: &Wish) -> Option<Phrase> {
    let (op, amount) = match wish {
        Wish::Short { op, amount, .. } => (*op, amount),
        Wish::Split { amount, .. } => (Some(Op::Take), amount),
        _ => return None,
    };
    let repeats = |last: &Option<(Op, Int)>| {
        last.as_ref().is_some_and(|(used, k)| k == amount && op.is_none_or(|op| op == *used))
    };
    if rules.syntax().no_repeat && repeats(&position.context.prev) {
        return Some(phrase!("play-repeat", k = amount));
    }
    (rules.syntax().no_repeat_own && repeats(&position.context.own_prev))
        .then(|| phrase!("play-repeat-own", k = amount))
}

/// Why a clause with this scope does not apply now.
fn out_of_scope(rules: &Rules, position: &Position, scope: Scope) -> Option<Phrase> {
    let is_opening = position.context.opening && rules.visible().opening;
    match scope {
        Scope { side: Some(side), .. } if side != position.turn() => {
            Some(phrase!("play-not-yours"))
        }
        _ if scope.spends() & position.context.spent != 0 => Some(phrase!("play-spent")),
        Scope { opening: true, .. } if !is_opening => Some(phrase!("play-opening-only")),
        Scope { opening: false, .. } if is_opening => Some(phrase!("play-not-in-opening")),
        _ => None,
    }
}

/// Looks for a clause that would give the move, but for its condition or its scope.
fn withheld(rules: &Rules, position: &Position, wish: &Wish, budget: &Budget) -> Option<Phrase> {
    let gives_move = |rule: &MoveRule| {
        let bare = MoveRule {
            kind: rule.kind.clone(),
            guard: None,
            scope: Scope { heap: rule.scope.heap, ..Scope::ALWAYS },
        };
        let text = format!("{bare}{}", if rules.syntax().ordered { "; ordered" } else { "" });
        Rules::literal(&text)
            .is_ok_and(|relaxed| has_move(&relaxed, position, wish, None, budget) == Some(true))
    };
    let clauses = || rules.syntax().moves.iter();
    let scoped = |rule: &MoveRule| out_of_scope(rules, position, rule.scope);
    let guarded = clauses().filter(|rule| scoped(rule).is_none()).find_map(|rule| {
        let condition = rule.guard.as_ref().filter(|_| gives_move(rule))?.text(&rule.names());
        Some(phrase!("play-condition-fails", condition = condition, rule = rule.to_string()))
    });
    // After the opening, the amounts allowed now say more than those that were allowed then.
    let amounts_differ = |rule: &MoveRule| match rule.kind {
        MoveKind::Short(op, _) if rule.scope.side.is_none() && rule.scope.once.is_none() => {
            clauses().any(|other| scoped(other).is_none() && may_offer(other, op))
        }
        _ => false,
    };
    let others = || clauses().filter(|rule| !amounts_differ(rule));
    guarded.or_else(|| others().find_map(|rule| scoped(rule).filter(|_| gives_move(rule))))
}

/// No clause has the move: quotes those that apply.
fn not_offered(rules: &Rules, position: &Position, wish: &Wish) -> Phrase {
    let in_scope = |rule: &&MoveRule| out_of_scope(rules, position, rule.scope).is_none();
    let clauses: Vec<&MoveRule> = rules.syntax().moves.iter().filter(in_scope).collect();
    let mut quoted = join(&clauses, "; ");
    if clauses.iter().any(|rule| rule.uses(&|var| var == Var::Prev)) {
        let prev = position.context.prev.as_ref().map_or(Int::ZERO, |(_, amount)| amount.clone());
        quoted = format!("{quoted} (prev = {prev})");
    }
    let named = wish.heaps();
    let most_heaps = clauses.iter().map(|rule| rule.arity()).max().unwrap_or(1);
    match wish {
        Wish::Short { op, amount, .. }
            if op.is_none_or(|op| clauses.iter().any(|rule| may_offer(rule, op))) =>
        {
            phrase!("play-not-in-set", k = amount, rules = quoted)
        }
        _ if named.len() > most_heaps => phrase!("play-too-many-heaps", n = most_heaps),
        _ if rules.meaning().chooses_neighbours
            && named.len() == 2
            && named[0].abs_diff(named[1]) > 1 =>
        {
            phrase!("play-not-neighbours")
        }
        _ => phrase!("play-no-such-move", rules = quoted),
    }
}
