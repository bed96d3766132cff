//! A position as a list of numbers.

use super::store::packed_falling;
use crate::rules::syntax::{Onces, Player};
use crate::rules::tags::Tags;
use crate::rules::visible::Visible;
use crate::rules::{Context, Number, Op, Step};

/// How a position becomes numbers: the visible parts of its context, then its heaps.
///
/// ```text
/// [flags] [prev's amount] [own_prev's amount] [a tag for each heap…] heaps…
/// flags, from bit 0: turn, opening, 2 bits of prev's operation, 2 bits of own_prev's, a bit for each `once:`
/// tag, from bit 0: whether the heap is barred, its origin
/// ```
#[derive(Clone, Copy)]
pub(super) struct Layout(pub Visible);

impl Layout {
    fn has_flags(self) -> bool {
        self.0.turn || self.0.opening || self.0.operations || self.0.onces != 0
    }

    fn header(self) -> usize {
        usize::from(self.has_flags()) + usize::from(self.0.prev) + usize::from(self.0.own_prev)
    }

    /// Starts `numbers` afresh with the context of a position that has `count` heaps.
    #[inline]
    pub fn write<N: Number>(self, context: &Context<N>, count: usize, numbers: &mut Vec<N>) {
        let Context { turn, opening, prev, own_prev, spent, tags } = self.0.context(context);
        let op = |last: &Option<(Op, N)>| last.as_ref().map_or(0, |(op, _)| *op as i64);
        let amount = |last: Option<(Op, N)>| last.map_or(N::of(0), |(_, k)| k);
        let flags = turn as i64
            | i64::from(opening) << 1
            | op(&prev) << 2
            | op(&own_prev) << 4
            | i64::from(spent) << 6;
        numbers.clear();
        numbers.extend(self.has_flags().then(|| N::of(flags)));
        numbers.extend(self.0.prev.then(|| amount(prev)));
        numbers.extend(self.0.own_prev.then(|| amount(own_prev)));
        if self.0.has_tags() {
            let origin = |index| if self.0.origins { tags.origin(index) as i64 } else { 0 };
            let is_barred = |index| self.0.bars && tags.is_barred(index);
            numbers.extend((0..count).map(|at| N::of(origin(at) << 1 | i64::from(is_barred(at)))));
        }
    }

    /// Puts the heaps, which follow the context in `numbers`, into their one form.
    #[inline]
    pub fn normalise<N: Number>(self, numbers: &mut Vec<N>) {
        if self.0.has_tags() && !self.0.order {
            self.normalise_tagged(numbers)
        } else {
            self.0.normalise(numbers, self.header())
        }
    }

    /// Heaps with equal tags are alike but for their sizes.
    fn normalise_tagged<N: Number>(self, numbers: &mut Vec<N>) {
        let rest = numbers.split_off(self.header());
        let (tags, heaps) = rest.split_at(rest.len() / 2);
        let counts = |(_, heap): &(&N, &N)| self.0.empty_heaps || !heap.is(0);
        let mut pairs: Vec<_> = tags.iter().zip(heaps).filter(counts).collect();
        pairs.sort_unstable();
        numbers.extend(
            pairs.iter().map(|pair| pair.0).chain(pairs.iter().map(|pair| pair.1)).cloned(),
        );
    }

    /// The context, and the index of the first heap.
    pub fn read<N: Number>(self, numbers: &[N]) -> (Context<N>, usize) {
        let mut header = numbers.iter();
        let mut next = |kept: bool| if kept { header.next() } else { None };
        let flags = next(self.has_flags()).and_then(N::to_word).unwrap_or(0) as usize;
        let mut last = |kept, shift: usize| {
            next(kept).filter(|k| !k.is(0)).map(|k| (Op::ALL[flags >> shift & 3], k.clone()))
        };
        let prev = last(self.0.prev, 2);
        let own_prev = last(self.0.own_prev, 4);
        let turn = if flags & 1 == 0 { Player::First } else { Player::Second };
        let opening = flags & 2 != 0;
        let spent = (flags >> 6) as Onces;
        let count = if self.0.has_tags() { (numbers.len() - self.header()) / 2 } else { 0 };
        let tags =
            if count == 0 { Tags::NONE } else { self.tags(&numbers[self.header()..][..count]) };
        (Context { turn, opening, prev, own_prev, spent, tags }, self.header() + count)
    }

    fn tags<N: Number>(self, numbers: &[N]) -> Tags {
        let words = numbers.iter().map(|tag| tag.to_word().unwrap_or(0) as usize).enumerate();
        Tags::new(words.map(|(at, tag)| (if self.0.origins { tag >> 1 } else { at }, tag & 1 == 1)))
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
            Some([0; W]).filter(|_| !self.0.order && self.0.only_heaps() && heaps.len() <= W)?;
        for (word, heap) in padded.iter_mut().zip(heaps) {
            *word = heap.to_word()?;
        }
        Some(padded)
    }
}
