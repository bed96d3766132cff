//! Judges how well a legal move fits the words that were typed.

use super::typed::Intent;
use crate::rules::{Gist, Notation, Op};
use crate::{Int, Move, Position};

/// The degrees of fit, from the worst. Only the moves with the best fit count as meanings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// The move does more than was typed, such as splitting what is left.
    Loose,
    /// Only a heap's number or an order was left open.
    Close,
    /// The words describe this move completely.
    Exact,
}

pub(super) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

/// Whether the order of a list is part of its meaning.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ListOrder {
    Matters,
    Free,
}

fn list_fit<T: Ord>(typed: &[T], real: &[T], order: ListOrder) -> Option<Fit> {
    if typed == real {
        Some(Fit::Exact)
    } else if order == ListOrder::Free && sorted(typed) == sorted(real) {
        Some(Fit::Close)
    } else {
        None
    }
}

/// Compares the numbers of two heaps. A legal move has no number where there is only one heap.
fn heap_fit(typed: Option<usize>, real: Option<usize>) -> Option<Fit> {
    match (typed, real) {
        (None, Some(_)) => Some(Fit::Close),
        _ => (typed.unwrap_or(1) == real.unwrap_or(1)).then_some(Fit::Exact),
    }
}

/// Lowers the fit of `leave`, `replace` and the like. Those words can describe any move, so they
/// fit exactly only a move that is itself printed with them.
fn described(found: Fit, is_printed_so: bool) -> Fit {
    match found {
        Fit::Exact if is_printed_so => Fit::Exact,
        Fit::Exact => Fit::Close,
        _ => Fit::Loose,
    }
}

/// For each heap that the move changes, its gain and its number, in sorted order. `None` for a
/// split or a merge.
fn changes(legal: &Move, heaps: &[Int]) -> Option<Vec<(Int, usize)>> {
    let gains =
        legal.picked.iter().zip(&legal.parts).map(|(&at, part)| (part - &heaps[at], at + 1));
    let keeps_count = legal.picked.len() == legal.parts.len();
    keeps_count.then(|| sorted(gains.filter(|(gain, _)| !gain.is_zero())))
}

/// How well `legal` fits `intent`, or `None` if the words say something that is untrue of the move.
/// In an `ordered` game, the same heaps in another order are another position.
pub(super) fn fit(
    intent: &Intent,
    legal: &Move,
    position: &Position,
    ordered: bool,
) -> Option<Fit> {
    let order = if ordered { ListOrder::Matters } else { ListOrder::Free };
    let heaps = position.heaps();
    match (intent, &legal.notation) {
        (Intent::Short { op, has_verb, amount, heap }, notation) => {
            let (real_op, real_amount, real_heap, best) = match notation {
                Notation::Short { op, amount, heap } => (*op, amount, *heap, Fit::Exact),
                Notation::Split { amount, heap, .. } => (Op::Take, amount, *heap, Fit::Loose),
                Notation::TakeBoth(amount) if heap.is_none() => {
                    (Op::Take, amount, None, Fit::Loose)
                }
                Notation::Shift { amount, from, .. } if !has_verb => {
                    (Op::Take, amount, Some(*from), Fit::Loose)
                }
                _ => return None,
            };
            if amount != real_amount {
                return None;
            }
            let found = heap_fit(*heap, real_heap)?;
            match op {
                Some(op) if *op == real_op => Some(found.min(best)),
                Some(_) => None,
                None if heap.is_some() => Some(best.min(Fit::Close)),
                None => Some(Fit::Close),
            }
        }
        (
            Intent::Split { amount, heap, parts },
            Notation::Split { amount: real_amount, heap: real_heap, parts: real_parts },
        ) => {
            if amount != real_amount {
                return None;
            }
            Some(heap_fit(*heap, *real_heap)?.min(list_fit(parts, real_parts, order)?))
        }
        (Intent::Changes(typed), _) => {
            (changes(legal, heaps)? == sorted(typed.iter().cloned())).then_some(Fit::Exact)
        }
        (
            Intent::Shift { amount, from, to },
            Notation::Shift { amount: real_amount, from: real_from, to: real_to },
        ) if amount == real_amount && from == real_from => heap_fit(*to, Some(*real_to)),
        (Intent::Share { shared, parts, .. }, _) => {
            let gains =
                intent.heaps().into_iter().zip(parts).map(|(at, part)| (part - &heaps[at - 1], at));
            let typed = sorted(gains.filter(|(gain, _)| !gain.is_zero()));
            let is_same_move =
                heaps[shared - 1] == &parts[0] + &parts[1] && changes(legal, heaps)? == typed;
            let is_printed_so = matches!(legal.gist.as_deref(), Some(Gist::Share { .. }))
                && sorted(legal.picked.iter().map(|index| index + 1)) == intent.heaps();
            is_same_move.then(|| described(Fit::Exact, is_printed_so))
        }
        (Intent::Merge(typed), Notation::Merge(real)) => list_fit(typed, real, ListOrder::Free),
        (Intent::Replace { heaps: named, parts }, notation) => {
            let picked: Vec<usize> = legal.picked.iter().map(|index| index + 1).collect();
            let same_heaps = list_fit(named, &picked, ListOrder::Free)?;
            let found = if named.len() == parts.len() && picked.len() == legal.parts.len() {
                // Each heap has a part of its own, in whatever order they are named.
                let is_same_move =
                    sorted(named.iter().zip(parts)) == sorted(picked.iter().zip(&legal.parts));
                if !is_same_move {
                    return None;
                }
                Fit::Exact
            } else {
                same_heaps.min(list_fit(parts, &legal.parts, order)?)
            };
            Some(described(found, matches!(notation, Notation::Replace { .. })))
        }
        (Intent::Pass, Notation::Pass) => Some(Fit::Exact),
        (Intent::Leave(typed), notation) => {
            let found = list_fit(typed, position.after(legal).heaps(), order)?;
            Some(described(found, matches!(notation, Notation::Leave(_))))
        }
        _ => None,
    }
}
