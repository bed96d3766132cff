//! How well a legal move fits the words that were typed.

use super::typed::Wish;
use crate::rules::{Gist, Notation, Op};
use crate::{Int, Move, Position};

/// The best fit wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// The move does more than was typed, such as splitting what is left.
    Loose,
    /// Only a heap's number or an order was left open.
    Close,
    Exact,
}

pub(super) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

fn list_fit<T: Ord>(typed: &[T], real: &[T], order_counts: bool) -> Option<Fit> {
    let is_shuffled = || !order_counts && sorted(typed) == sorted(real);
    if typed == real { Some(Fit::Exact) } else { is_shuffled().then_some(Fit::Close) }
}

fn heap_fit(typed: Option<usize>, real: Option<usize>) -> Option<Fit> {
    match (typed, real) {
        (None, Some(_)) => Some(Fit::Close),
        _ => (typed.unwrap_or(1) == real.unwrap_or(1)).then_some(Fit::Exact),
    }
}

/// `leave` and `replace` can describe any move, but fit best the one that is so named.
fn described(found: Fit, is_its_name: bool) -> Fit {
    match found {
        Fit::Exact if is_its_name => Fit::Exact,
        Fit::Exact => Fit::Close,
        _ => Fit::Loose,
    }
}

/// What each heap that the move changes gains, with its number. `None` for a split or a merge.
fn changes(legal: &Move, heaps: &[Int]) -> Option<Vec<(Int, usize)>> {
    let gains =
        legal.picked.iter().zip(&legal.parts).map(|(&at, part)| (part - &heaps[at], at + 1));
    let keeps_count = legal.picked.len() == legal.parts.len();
    keeps_count.then(|| sorted(gains.filter(|(gain, _)| !gain.is_zero())))
}

/// `None` if the words say something that is not so of the move. If the game is `ordered`, the same
/// heaps in another order are another position.
pub(super) fn fit(wish: &Wish, legal: &Move, position: &Position, ordered: bool) -> Option<Fit> {
    let heaps = position.heaps();
    match (wish, &legal.notation) {
        (Wish::Short { op, has_verb, amount, heap }, notation) => {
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
            let found = heap_fit(*heap, real_heap).filter(|_| amount == real_amount)?;
            match op {
                Some(op) => (*op == real_op).then_some(found.min(best)),
                None if heap.is_some() => Some(best.min(Fit::Close)),
                None => Some(Fit::Close),
            }
        }
        (
            Wish::Split { amount, heap, parts },
            Notation::Split { amount: k, heap: at, parts: p },
        ) => {
            let found = heap_fit(*heap, *at).filter(|_| amount == k)?;
            Some(found.min(list_fit(parts, p, ordered)?))
        }
        (Wish::Changes(typed), _) => {
            (changes(legal, heaps)? == sorted(typed.iter().cloned())).then_some(Fit::Exact)
        }
        (Wish::Shift { amount, from, to }, Notation::Shift { amount: k, from: f, to: t }) => {
            heap_fit(*to, Some(*t)).filter(|_| amount == k && from == f)
        }
        (Wish::Share { shared, parts, .. }, _) => {
            let gains =
                wish.heaps().into_iter().zip(parts).map(|(at, part)| (part - &heaps[at - 1], at));
            let typed = sorted(gains.filter(|(gain, _)| !gain.is_zero()));
            let is_it =
                heaps[shared - 1] == &parts[0] + &parts[1] && changes(legal, heaps)? == typed;
            let is_its_name = matches!(legal.gist.as_deref(), Some(Gist::Share { .. }))
                && sorted(legal.picked.iter().map(|index| index + 1)) == wish.heaps();
            is_it.then(|| described(Fit::Exact, is_its_name))
        }
        (Wish::Merge(typed), Notation::Merge(real)) => list_fit(typed, real, false),
        (Wish::Replace { heaps: named, parts }, notation) => {
            let picked: Vec<usize> = legal.picked.iter().map(|index| index + 1).collect();
            let same_heaps = list_fit(named, &picked, false)?;
            let found = if named.len() == parts.len() && picked.len() == legal.parts.len() {
                // Each heap has a part of its own, in whatever order they are named.
                let is_it =
                    sorted(named.iter().zip(parts)) == sorted(picked.iter().zip(&legal.parts));
                is_it.then_some(Fit::Exact)?
            } else {
                same_heaps.min(list_fit(parts, &legal.parts, ordered)?)
            };
            Some(described(found, matches!(notation, Notation::Replace { .. })))
        }
        (Wish::Pass, Notation::Pass) => Some(Fit::Exact),
        (Wish::Leave(typed), notation) => {
            let found = list_fit(typed, position.after(legal).heaps(), ordered)?;
            Some(described(found, matches!(notation, Notation::Leave(_))))
        }
        _ => None,
    }
}
