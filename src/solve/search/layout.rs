//! A position as a list of numbers.

use super::store::packed_falling;
use crate::Rules;
use crate::rules::machine::Step;
use crate::rules::number::Number;
use crate::rules::position::Context;
use crate::rules::syntax::{Op, Player};

/// How a position becomes numbers: the parts of its context that the rules can see, then its
/// heaps, sorted unless they stand in a row. It is `Rules::canonical`, without allocating.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    sided: bool,
    has_opening: bool,
    prev: bool,
    /// The last moves' operations matter, beside their amounts.
    ops: bool,
    own_prev: bool,
    sorts: bool,
    drops_empty: bool,
}

impl Layout {
    pub fn of(rules: &Rules) -> Layout {
        let (meaning, syntax) = (rules.meaning(), rules.syntax());
        Layout {
            sided: meaning.sided,
            has_opening: meaning.has_opening,
            prev: meaning.remembers_prev,
            ops: syntax.no_repeat || syntax.no_repeat_own,
            own_prev: syntax.no_repeat_own,
            sorts: !meaning.in_row,
            drops_empty: meaning.empty_is_inert,
        }
    }

    fn has_flags(self) -> bool {
        self.sided || self.has_opening || self.ops
    }

    pub fn header(self) -> usize {
        usize::from(self.has_flags()) + usize::from(self.prev) + usize::from(self.own_prev)
    }

    /// Starts `numbers` afresh with the context.
    #[inline]
    pub fn write<N: Number>(self, context: &Context<N>, numbers: &mut Vec<N>) {
        let op = |last: &Option<(Op, N)>, kept: bool| {
            last.as_ref().filter(|_| kept).map_or(0, |l| l.0 as i64)
        };
        let amount = |last: &Option<(Op, N)>| last.as_ref().map_or(N::of(0), |(_, k)| k.clone());
        let flags = i64::from(self.sided && context.turn == Player::Second)
            | i64::from(self.has_opening && context.opening) << 1
            | op(&context.prev, self.ops) << 2
            | op(&context.own_prev, self.own_prev) << 4;
        numbers.clear();
        numbers.extend(self.has_flags().then(|| N::of(flags)));
        numbers.extend(self.prev.then(|| amount(&context.prev)));
        numbers.extend(self.own_prev.then(|| amount(&context.own_prev)));
    }

    pub fn read<N: Number>(self, numbers: &[N]) -> (Context<N>, usize) {
        let mut header = numbers.iter();
        let mut next = |kept: bool| if kept { header.next() } else { None };
        let flags = next(self.has_flags()).and_then(N::to_word).unwrap_or(0) as usize;
        let mut last = |kept, shift: usize| {
            next(kept).filter(|k| !k.is(0)).map(|k| (Op::ALL[flags >> shift & 3], k.clone()))
        };
        let (prev, own_prev) = (last(self.prev, 2), last(self.own_prev, 4));
        let turn = if flags & 1 == 0 { Player::First } else { Player::Second };
        (Context { turn, opening: flags & 2 != 0, prev, own_prev }, self.header())
    }

    /// Puts the heaps, which follow the context in `numbers`, into their one form.
    #[inline]
    pub fn normalise<N: Number>(self, numbers: &mut Vec<N>) {
        if !self.sorts {
            return;
        }
        // Falling order leaves the empty heaps at the end.
        let header = self.header();
        let heaps = &mut numbers[header..];
        if heaps.len() > 16 {
            heaps.sort_by(|a, b| b.cmp(a));
        } else {
            for next in 1..heaps.len() {
                let mut at = next;
                while at > 0 && heaps[at - 1] < heaps[at] {
                    heaps.swap(at - 1, at);
                    at -= 1;
                }
            }
        }
        while self.drops_empty && numbers.len() > header && numbers[numbers.len() - 1].is(0) {
            numbers.pop();
        }
    }

    /// The key after a move, by a shortcut for the commonest case: up to `W` unordered heaps with no
    /// context, whose number does not grow. A sorting network has no branch to mispredict.
    #[inline]
    pub fn quick_key<N: Number, const W: usize>(
        self,
        heaps: &[i64; W],
        count: usize,
        step: Step<N>,
    ) -> Option<u64> {
        if step.parts.len() != step.picked.len() {
            return None;
        }
        let mut heaps = *heaps;
        for (&index, part) in step.picked.iter().zip(step.parts) {
            heaps[index % W] = part.to_word()?;
        }
        for next in 1..W {
            for at in (0..next).rev() {
                (heaps[at], heaps[at + 1]) =
                    (heaps[at].max(heaps[at + 1]), heaps[at].min(heaps[at + 1]));
            }
        }
        let count =
            if self.drops_empty { heaps.iter().filter(|&&heap| heap > 0).count() } else { count };
        packed_falling(&heaps, count)
    }

    /// The heaps padded with zeros, if [`Self::quick_key`] serves this layout.
    pub fn padded<N: Number, const W: usize>(self, heaps: &[N]) -> Option<[i64; W]> {
        let mut padded =
            Some([0; W]).filter(|_| self.sorts && self.header() == 0 && heaps.len() <= W)?;
        for (word, heap) in padded.iter_mut().zip(heaps) {
            *word = heap.to_word()?;
        }
        Some(padded)
    }
}
