//! The legal moves that fit a typed one, found without listing a huge heap's moves.

use super::typed::Wish;
use crate::rules::distinct::Distinct;
use crate::rules::{Halt, Kind, Listing, MoveKind, MoveRule, Notation, Op, Probes, Scratch, Step};
use crate::solve::theorems::Theorem;
use crate::{Budget, Int, Limit, Move, Position, Rules};

/// Amounts are derived from at most this many heaps, and as many typed numbers.
const MOST_SOURCES: usize = 32;
/// A run of amounts up to this long is walked, and a longer one probed.
const WALKED_RUN: i64 = 256;
/// How many moves are walked in order, when no derived amount gave the typed move. A known game
/// needs few. In another, the solver may have walked far to the move that it advised.
const MOST_WALKED: usize = 50_000;
const MOST_WALKED_IN_OWN_GAME: usize = 1 << 22;
/// How many meanings of an ambiguous move are kept.
const MOST_MEANINGS: usize = 3;

/// How well a move fits what was typed. The best fit wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// The move does more than was typed, such as splitting what is left.
    Loose,
    /// Only a heap's number or an order was left open.
    Close,
    Exact,
}

fn sorted<T: Ord + Clone>(items: &[T]) -> Vec<T> {
    let mut items = items.to_vec();
    items.sort();
    items
}

fn list_fit<T: Ord + Clone>(typed: &[T], real: &[T], order_counts: bool) -> Option<Fit> {
    let is_shuffled = || !order_counts && sorted(typed) == sorted(real);
    if typed == real { Some(Fit::Exact) } else { is_shuffled().then_some(Fit::Close) }
}

/// `leave` and `replace` can describe any move, but fit best the one that is so named.
fn described(found: Fit, is_its_name: bool) -> Fit {
    match found {
        Fit::Exact if is_its_name => Fit::Exact,
        Fit::Exact => Fit::Close,
        _ => Fit::Loose,
    }
}

fn fit(wish: &Wish, legal: &Move, position: &Position, ordered: bool) -> Option<Fit> {
    let heap_fit = |typed: &Option<usize>, real: &Option<usize>| match (typed, real) {
        (None, Some(_)) => Some(Fit::Close),
        _ => (typed.unwrap_or(1) == real.unwrap_or(1)).then_some(Fit::Exact),
    };
    let exact = |holds: bool| holds.then_some(Fit::Exact);
    match (wish, &legal.notation) {
        (Wish::Short { op, amount, heap }, notation) => {
            let (real_op, real_amount, real_heap, best) = match notation {
                Notation::Short { op, amount, heap } => (*op, amount, *heap, Fit::Exact),
                Notation::Split { amount, heap, .. } => (Op::Take, amount, *heap, Fit::Loose),
                Notation::TakeBoth(amount) if heap.is_none() => {
                    (Op::Take, amount, None, Fit::Loose)
                }
                Notation::Shift { amount, from, .. } if op.is_none() => {
                    (Op::Take, amount, Some(*from), Fit::Loose)
                }
                _ => return None,
            };
            let found = heap_fit(heap, &real_heap).filter(|_| amount == real_amount)?;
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
            let found = heap_fit(heap, at).filter(|_| amount == k)?;
            Some(found.min(list_fit(parts, p, ordered)?))
        }
        (Wish::TakeBoth(typed), Notation::TakeBoth(real)) => exact(typed == real),
        (Wish::TakeBoth(typed), Notation::TakeMany(takes)) => {
            (takes.len() == 2 && takes.iter().all(|take| take.0 == *typed)).then_some(Fit::Close)
        }
        (Wish::TakeMany(typed), Notation::TakeBoth(real)) => {
            exact(sorted(typed) == [(real.clone(), 1), (real.clone(), 2)])
        }
        (Wish::TakeMany(typed), Notation::TakeMany(real)) => exact(sorted(typed) == sorted(real)),
        (Wish::Shift { amount, from, to }, Notation::Shift { amount: k, from: f, to: t }) => {
            heap_fit(to, &Some(*t)).filter(|_| amount == k && from == f)
        }
        (Wish::Merge(typed), Notation::Merge(real)) => list_fit(typed, real, false),
        (Wish::Replace { heaps, parts }, notation) => {
            let picked = Vec::from_iter(legal.picked.iter().map(|index| index + 1));
            let found =
                list_fit(heaps, &picked, false)?.min(list_fit(parts, &legal.parts, ordered)?);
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

/// The amounts and parts in the typed move.
fn typed_numbers(wish: &Wish, heaps: &[Int]) -> Vec<Int> {
    match wish {
        Wish::Short { amount, .. } | Wish::TakeBoth(amount) | Wish::Shift { amount, .. } => {
            vec![amount.clone()]
        }
        Wish::Split { amount, parts, .. } => parts.iter().chain([amount]).cloned().collect(),
        Wish::TakeMany(takes) => takes.iter().map(|(amount, _)| amount.clone()).collect(),
        Wish::Merge(_) | Wish::Pass => Vec::new(),
        Wish::Replace { heaps: named, parts } => {
            let sizes = || named.iter().map(|heap| &heaps[heap - 1]);
            let taken = parts.iter().fold(sizes().fold(Int::ZERO, |sum, n| sum + n), |t, n| t - n);
            let changes = sizes().zip(parts).map(|(old, new)| old - new).chain([taken]);
            changes.map(|change| change.abs()).chain(parts.iter().cloned()).collect()
        }
        Wish::Leave(after) => {
            let changed = heaps.iter().zip(after).filter(|(old, new)| old != new);
            let numbers = changed.flat_map(|(old, new)| [(old - new).abs(), new.clone()]);
            numbers.chain(after.iter().skip(heaps.len()).cloned()).collect()
        }
    }
}

/// The moves of Moore's Nim that the typed one could mean: the heaps' indexes and their losses.
fn takes(wish: &Wish, heaps: &[Int]) -> Vec<Vec<(usize, Int)>> {
    let from_both = |amount: &Int| vec![(0, amount.clone()), (1, amount.clone())];
    match wish {
        Wish::Short { amount, .. } => {
            let from_one = (0..heaps.len()).map(|index| vec![(index, amount.clone())]);
            from_one.chain([from_both(amount)]).collect()
        }
        Wish::TakeBoth(amount) => vec![from_both(amount)],
        Wish::TakeMany(takes) => {
            vec![takes.iter().map(|(k, heap)| (heap - 1, k.clone())).collect()]
        }
        Wish::Leave(after) => {
            let losses = heaps.iter().zip(after).map(|(old, new)| old - new).enumerate();
            vec![losses.filter(|(_, lost)| !lost.is_zero()).collect()]
        }
        Wish::Replace { heaps: named, parts } => {
            vec![
                named.iter().zip(parts).map(|(at, part)| (at - 1, &heaps[at - 1] - part)).collect(),
            ]
        }
        Wish::Split { .. } | Wish::Shift { .. } | Wish::Merge(_) | Wish::Pass => Vec::new(),
    }
}

/// The values that a loop's variable is likely to have in the typed move.
fn amounts(wish: &Wish, heaps: &[Int], has_formulas: bool) -> Vec<Int> {
    let mut probes = typed_numbers(wish, heaps);
    // A take that leaves the split open must show as ambiguous, however long the heap.
    probes.extend([1, 2].map(Int::small));
    if !has_formulas {
        return probes;
    }
    let named = wish.heaps().into_iter().filter_map(|heap| heaps.get(heap.checked_sub(1)?));
    let sources: Vec<&Int> = named.chain(heaps).take(MOST_SOURCES).collect();
    let mut derived = vec![Int::ZERO];
    for number in probes.iter().take(MOST_SOURCES) {
        derived.extend([number.isqrt(), number + 1, number - 1, -number]);
        derived.extend((2..=10).map(|factor| number / factor));
        for &heap in &sources {
            derived.extend([(heap - number).abs(), heap + number]);
            derived.extend((!heap.is_zero()).then(|| number / heap));
            derived.extend((!heap.is_zero()).then(|| number / heap + 1));
            derived.extend((!number.is_zero()).then(|| heap / number));
        }
    }
    derived.sort();
    derived.dedup();
    probes.extend(derived);
    probes
}

/// The best fits so far, no two of which leave the same position.
struct Meanings<'a> {
    rules: &'a Rules,
    position: &'a Position,
    wish: &'a Wish,
    once: Option<u32>,
    budget: &'a Budget,
    best: Option<Fit>,
    distinct: Distinct<'a>,
    moves: Vec<Move>,
}

impl Meanings<'_> {
    fn consider(&mut self, step: Step<Int>) -> Result<(), Halt> {
        let legal = self.rules.named(self.position, step, self.budget);
        let found = fit(self.wish, &legal, self.position, self.rules.keeps_places());
        let found = match (self.once, legal.once) {
            (Some(number), _) => found.filter(|_| {
                step.trace.spends.checked_ilog2() == number.checked_sub(1) && number > 0
            }),
            (None, Some(_)) => found.map(|_| Fit::Loose),
            (None, None) => found,
        };
        if found > self.best {
            self.best = found;
            self.distinct = Distinct::positions(self.rules, self.position);
            self.moves.clear();
        }
        let has_room = self.moves.len() < MOST_MEANINGS;
        if found.is_some() && found == self.best && has_room && self.distinct.is_new(step) {
            self.moves.push(legal);
        }
        if found == Some(Fit::Exact) { Err(Halt::Enough) } else { Ok(()) }
    }
}

/// The different moves that `wish` could mean: none, one, or the first few.
/// The heaps that it names must exist. With `once`, the move is of that `once:` clause, from 1.
pub(super) fn meanings(
    rules: &Rules,
    position: &Position,
    wish: &Wish,
    once: Option<u32>,
    budget: &Budget,
) -> Result<Vec<Move>, Limit> {
    let (heaps, clauses) = (position.heaps(), &rules.syntax().moves);
    let has_loop =
        |rule: &MoveRule| matches!(&rule.kind, MoveKind::Replace(with) if !with.loops.is_empty());
    let has_formulas = clauses.iter().any(has_loop);
    let distinct = Distinct::positions(rules, position);
    let mut found =
        Meanings { rules, position, wish, once, budget, best: None, distinct, moves: Vec::new() };
    let scratch = Scratch::probing(Probes {
        amounts: amounts(wish, heaps, has_formulas),
        walked: WALKED_RUN,
        takes: if rules.syntax().has_moore() { takes(wish, heaps) } else { Vec::new() },
        only_on: wish.heaps().first().map(|heap| heap - 1),
    });
    Halt::finish(rules.walk(position, scratch, budget, |step| found.consider(step)))?;

    if found.moves.is_empty() && has_formulas {
        let is_own = matches!(
            rules.meaning().kind,
            Kind::Independent | Kind::Mixed | Kind::Linked | Kind::Other
        ) && Theorem::of(rules).is_none();
        let mut left = if is_own { MOST_WALKED_IN_OWN_GAME } else { MOST_WALKED };
        Halt::finish(rules.walk(position, Scratch::new(Listing::Whole), budget, |step| {
            left -= 1;
            if left == 0 { Err(Halt::Enough) } else { found.consider(step) }
        }))?;
    }
    Ok(found.moves)
}
