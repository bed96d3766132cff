//! Says what a `move` clause does to its heaps, where that is plainer than its algebra: "split a heap
//! in two", "take 1 from each of two heaps".

use super::Words;
use crate::rules::simplify::Sum;
use crate::rules::{Arithmetic, Expr, Item, Op, Replacement, Var};
use crate::{Phrase, phrase};

/// What a move adds to a heap or takes from it, if that does not depend on any heap.
pub(super) fn change(heap: usize, result: &Expr, heap_count: usize) -> Option<(Op, Expr)> {
    let gain = Sum::of(&result.clone().with(Arithmetic::Minus, Expr::local(heap)));
    let loss = Sum::of(&Expr::local(heap).with(Arithmetic::Minus, result.clone()));
    let (op, amount) = match (gain.is_positive(), loss.is_positive()) {
        (true, false) => (Op::Add, gain.expr()),
        (false, true) => (Op::Take, loss.expr()),
        _ => return None,
    };
    let is_loop = |var| matches!(var, Var::Local(local) if local >= heap_count);
    (!amount.uses(&|var| !is_loop(var))).then_some((op, amount))
}

/// Whether the `parts` always add up to the `whole`.
pub(super) fn make_up(parts: [&Expr; 2], whole: &Expr) -> bool {
    let [first, second] = parts.map(Expr::clone);
    let rest = first.with(Arithmetic::Plus, second).with(Arithmetic::Minus, whole.clone());
    rest.simplified() == Expr::number(0)
}

/// Whether the clause can split its heap into any two that are not empty.
fn splits_freely(Replacement { results, loops, .. }: &Replacement) -> bool {
    let ([first, second], [set]) = (&results[..], &loops[..]) else { return false };
    let [Item::Range(low, high)] = &set[..] else { return false };
    let size = Expr::local(0);
    let tops = [
        size.clone().with(Arithmetic::Minus, Expr::number(1)),
        size.clone().with(Arithmetic::Over, Expr::number(2)),
    ];
    make_up([first, second], &size)
        && results.contains(&Expr::local(1))
        && *low == Expr::number(1)
        && tops.contains(high)
}

/// The changes to the two heaps of a clause, where its amounts cannot be negative.
fn changes(replacement: &Replacement) -> Option<[(Op, Expr); 2]> {
    let ([first, second], 2) = (&replacement.results[..], replacement.arity()) else { return None };
    let is_natural = |item: &Item| {
        item.ends().is_none_or(|(low, _)| low.constant().is_some_and(|low| !low.is_negative()))
    };
    if !replacement.loops.iter().flatten().all(is_natural) {
        return None;
    }
    Some([change(0, first, 2)?, change(1, second, 2)?])
}

impl Words {
    /// The action of a clause that can be said with no name for a heap or a loop.
    pub(super) fn effect_without_names(&self, replacement: &Replacement) -> Option<Phrase> {
        if replacement.arity() == 1 {
            return splits_freely(replacement).then(|| phrase!("action-split"));
        }
        if replacement.arity() != 2 || !replacement.loops.is_empty() {
            return None;
        }
        if let [whole] = &replacement.results[..] {
            return make_up([&Expr::local(0), &Expr::local(1)], whole)
                .then(|| phrase!("action-merge"));
        }
        let [first, second] = changes(replacement)?;
        let stones = |amount: &Expr| self.stones(&[Item::One(amount.clone())], &[]);
        if first == second {
            return Some(phrase!("action-each", op = first.0.word(), stones = stones(&first.1)));
        }
        let part = |(op, amount): &(Op, Expr), which: &str| {
            phrase!(
                "action-change",
                op = op.word(),
                stones = stones(amount),
                which = which,
                name = ""
            )
        };
        Some(phrase!("list-and", rest = part(&first, "one"), last = part(&second, "another")))
    }

    /// The action of a clause whose heaps must be named, as its loops or its guard speak of them.
    pub(super) fn effect_with_names(&self, replacement: &Replacement) -> Option<Phrase> {
        let Replacement { names, results, .. } = replacement;
        if let ([first, second], 1) = (&results[..], replacement.arity()) {
            let parts = self.all_of(results.iter().map(|part| part.text(names)));
            return make_up([first, second], &Expr::local(0))
                .then(|| phrase!("action-split-into", name = &names[0], parts = parts));
        }
        let [first, second] = changes(replacement)?;
        let part = |(op, amount): (Op, Expr), name: &String| {
            phrase!(
                "action-change",
                op = op.word(),
                stones = self.stones(&[Item::One(amount)], names),
                which = "named",
                name = name
            )
        };
        Some(phrase!("list-and", rest = part(first, &names[0]), last = part(second, &names[1])))
    }
}
