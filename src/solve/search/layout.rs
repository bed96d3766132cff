//! A position as a list of numbers.

use super::store::packed_falling;
use crate::rules::syntax::Player;
use crate::rules::visible::Visible;
use crate::rules::{Context, Number, Op, Step};

/// How a position becomes numbers: the visible parts of its context, then its heaps.
///
/// ```text
/// [flags] [prev's amount] [own_prev's amount] heaps…
/// flags, from bit 0: turn, opening, 2 bits of prev's operation, 2 bits of own_prev's
/// ```
#[derive(Clone, Copy)]
pub(super) struct Layout(pub Visible);

impl Layout {
    fn has_flags(self) -> bool {
        self.0.turn || self.0.opening || self.0.operations
    }

    pub fn header(self) -> usize {
        usize::from(self.has_flags()) + usize::from(self.0.prev) + usize::from(self.0.own_prev)
    }

    /// Starts `numbers` afresh with the context.
    #[inline]
    pub fn write<N: Number>(self, context: &Context<N>, numbers: &mut Vec<N>) {
        let Context { turn, opening, prev, own_prev } = self.0.context(context);
        let op = |last: &Option<(Op, N)>| last.as_ref().map_or(0, |(op, _)| *op as i64);
        let amount = |last: Option<(Op, N)>| last.map_or(N::of(0), |(_, k)| k);
        let flags = turn as i64 | i64::from(opening) << 1 | op(&prev) << 2 | op(&own_prev) << 4;
        numbers.clear();
        numbers.extend(self.has_flags().then(|| N::of(flags)));
        numbers.extend(self.0.prev.then(|| amount(prev)));
        numbers.extend(self.0.own_prev.then(|| amount(own_prev)));
    }

    /// Puts the heaps, which follow the context in `numbers`, into their one form.
    #[inline]
    pub fn normalise<N: Number>(self, numbers: &mut Vec<N>) {
        self.0.normalise(numbers, self.header());
    }

    pub fn read<N: Number>(self, numbers: &[N]) -> (Context<N>, usize) {
        let mut header = numbers.iter();
        let mut next = |kept: bool| if kept { header.next() } else { None };
        let flags = next(self.has_flags()).and_then(N::to_word).unwrap_or(0) as usize;
        let mut last = |kept, shift: usize| {
            next(kept).filter(|k| !k.is(0)).map(|k| (Op::ALL[flags >> shift & 3], k.clone()))
        };
        let (prev, own_prev) = (last(self.0.prev, 2), last(self.0.own_prev, 4));
        let turn = if flags & 1 == 0 { Player::First } else { Player::Second };
        (Context { turn, opening: flags & 2 != 0, prev, own_prev }, self.header())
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
            if self.0.empty_heaps { count } else { heaps.iter().filter(|&&heap| heap > 0).count() };
        packed_falling(&heaps, count)
    }

    /// The heaps padded with zeros, if [`Self::quick_key`] serves this layout.
    pub fn padded<N: Number, const W: usize>(self, heaps: &[N]) -> Option<[i64; W]> {
        let mut padded =
            Some([0; W]).filter(|_| !self.0.order && self.header() == 0 && heaps.len() <= W)?;
        for (word, heap) in padded.iter_mut().zip(heaps) {
            *word = heap.to_word()?;
        }
        Some(padded)
    }
}
