//! When two moves count as one: they leave the same position up to order.

use rustc_hash::FxHashSet;

use super::machine::Step;
use super::position::{Context, Position};
use super::syntax::{Op, Player};
use super::{Kind, Rules};
use crate::{Int, Move};

/// The heaps that a move removes and those that it adds, and the last move where rules see it.
/// It is as short as the move, however long the position.
type Signature = (Vec<(usize, Int)>, Vec<Int>, Option<(Op, Int)>);

/// Tells a new move from one that was seen before in the same position.
pub(crate) struct Distinct<'a> {
    rules: &'a Rules,
    heaps: &'a [Int],
    by_last_move: bool,
    seen: FxHashSet<Signature>,
}

impl<'a> Distinct<'a> {
    /// Moves differ if the game can go on differently after them.
    pub fn positions(rules: &'a Rules, heaps: &'a [Int]) -> Distinct<'a> {
        Distinct { by_last_move: rules.meaning().remembers_prev, ..Distinct::heaps(rules, heaps) }
    }

    /// Moves differ if they leave different heaps.
    pub fn heaps(rules: &'a Rules, heaps: &'a [Int]) -> Distinct<'a> {
        Distinct { rules, heaps, by_last_move: false, seen: FxHashSet::default() }
    }

    pub fn is_new(&mut self, step: Step<Int>) -> bool {
        let used = step.used.filter(|_| self.by_last_move).map(|(op, k)| (op, k.clone()));
        if self.rules.syntax().ordered {
            if step.picked.len() != step.parts.len() {
                let mut after = Vec::new();
                step.apply(self.heaps, &mut after);
                return self.seen.insert((Vec::new(), after, used));
            }
            let changes = step.picked.iter().copied().zip(step.parts.iter().cloned());
            let changes = changes.filter(|(index, part)| self.heaps[*index] != *part);
            return self.seen.insert((changes.collect(), Vec::new(), used));
        }
        let counts = |heap: &&Int| !(heap.is_zero() && self.rules.meaning().empty_is_inert);
        let mut added: Vec<Int> = step.parts.iter().filter(counts).cloned().collect();
        added.sort();
        let mut removed = Vec::new();
        for heap in step.picked.iter().map(|&index| &self.heaps[index]).filter(counts) {
            match added.binary_search(heap) {
                Ok(at) => _ = added.remove(at),
                Err(_) => removed.push((0, heap.clone())),
            }
        }
        removed.sort();
        self.seen.insert((removed, added, used))
    }
}

/// If `played` touches one heap, the indexes of all the heaps of that size.
fn equal_heaps<'a>(heaps: &'a [Int], played: &Move) -> impl Iterator<Item = usize> + use<'a> {
    let size = if let [index] = played.picked[..] { Some(&heaps[index]) } else { None };
    size.into_iter()
        .flat_map(move |size| (0..heaps.len()).filter(move |&index| heaps[index] == *size))
}

impl Move {
    /// The same operation, turning the heap at `index` into `parts`.
    fn made_on(&self, heaps: &[Int], index: usize, parts: &[Int]) -> Move {
        Move::new(heaps, Step { picked: &[index], parts, ..self.step() })
    }
}

impl Rules {
    /// In a row, the moves that a theorem counts as `played`, but that leave another row: the same on
    /// an equal heap, and an octal split the other way round.
    pub(crate) fn twins_in_row<'a>(
        &self,
        heaps: &'a [Int],
        played: &'a Move,
    ) -> impl Iterator<Item = Move> + 'a {
        let mirrors = matches!(self.meaning().kind, Kind::Octal(_) | Kind::Lasker);
        let in_row = self.syntax().ordered.then(|| equal_heaps(heaps, played));
        in_row.into_iter().flatten().flat_map(move |index| {
            let reversed = mirrors.then(|| played.parts.iter().rev().cloned().collect());
            let orders = std::iter::once(played.parts.clone()).chain(reversed);
            orders.map(move |parts: Vec<Int>| played.made_on(heaps, index, &parts))
        })
    }

    /// Up to `most` of the moves that [`Rules::moves`] leaves out because they do to one heap what a
    /// `listed` move does to its equal, each with that move's tag.
    pub(crate) fn twin_moves<T: Copy>(
        &self,
        position: &Position,
        listed: &[(Move, T)],
        most: usize,
    ) -> Vec<(Move, T)> {
        let heaps = &position.heaps;
        let unordered = listed.iter().filter(|_| !self.syntax().ordered);
        let twins = unordered.flat_map(|(played, tag)| {
            let others = equal_heaps(heaps, played).filter(|&index| [index] != played.picked[..]);
            others.map(|index| (played.made_on(heaps, index, &played.parts), *tag))
        });
        twins.take(most).collect()
    }

    /// The position without all that the rules cannot see, so that equal games are equal values.
    pub(crate) fn canonical(&self, position: &Position) -> Position {
        let mut canonical = self.in_place(position);
        if !self.meaning().in_row {
            canonical.heaps.retain(|heap| !(heap.is_zero() && self.meaning().empty_is_inert));
            canonical.heaps.sort();
        }
        canonical
    }

    /// As [`Self::canonical`], but with every heap where it stands.
    pub(crate) fn in_place(&self, position: &Position) -> Position {
        let (meaning, syntax, context) = (self.meaning(), self.syntax(), &position.context);
        let bars = syntax.no_repeat || syntax.no_repeat_own;
        let prev = context.prev.clone().filter(|_| meaning.remembers_prev);
        let context = Context {
            turn: if meaning.sided { context.turn } else { Player::First },
            opening: meaning.has_opening && context.opening,
            prev: prev.map(|(op, amount)| (if bars { op } else { Op::Take }, amount)),
            own_prev: context.own_prev.clone().filter(|_| syntax.no_repeat_own),
        };
        Position { heaps: position.heaps.clone(), context }
    }
}
