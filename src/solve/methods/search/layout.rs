//! A position as a list of numbers, which is its key in the hash table.

use super::store::packed_falling;
use crate::Int;
use crate::rules::points::Points;
use crate::rules::tags::Tags;
use crate::rules::visible::{PartKind, PartReader, PartWriter, Parts, Visible};
use crate::rules::{Context, Number, Op, Step};

/// How a position becomes numbers: the visible [`Parts`] of its context, then its heaps.
///
/// ```text
/// [flags] [the amount of each last move…] [both players' points] [a tag for each heap…] heaps…
/// flags: a few bits for each choice, and for the operation of each last move
/// points: 2p for p ≥ 0, and −2p−1 below, as a key has no negative number
/// tag, from bit 0: whether the heap is barred, its origin
/// ```
#[derive(Clone, Copy)]
pub(super) struct KeyLayout {
    parts: Parts<Slot>,
    /// The rules see only the heaps, so the key has no context at all.
    is_bare: bool,
    has_flags: bool,
    /// How many numbers come before the tags.
    header: usize,
}

/// Where one part lies in a key.
#[derive(Clone, Copy)]
struct Slot {
    /// The lowest of the part's bits in the flags.
    shift: u8,
    /// How many bits the part has there.
    width: u8,
    /// For a last move or the points, the index of its first number among the amounts.
    amount: u8,
}

impl KeyLayout {
    pub fn new(visible: Visible) -> KeyLayout {
        let mut bits = 0;
        let mut amounts = 0;
        let parts = Parts::new(visible, |kind| {
            let values = match kind {
                PartKind::Choice { count } => count,
                PartKind::LastMove if visible.operations => Op::ALL.len(),
                PartKind::LastMove | PartKind::Points | PartKind::Tags => 1,
            };
            let width = values.next_power_of_two().ilog2() as u8;
            let slot = Slot { shift: bits, width, amount: amounts };
            bits += width;
            amounts += match kind {
                PartKind::LastMove => 1,
                PartKind::Points => 2,
                PartKind::Choice { .. } | PartKind::Tags => 0,
            };
            slot
        });
        let has_flags = bits > 0;
        let header = usize::from(has_flags) + usize::from(amounts);
        KeyLayout { parts, is_bare: visible.only_heaps(), has_flags, header }
    }

    /// Starts `numbers` afresh with the context of a position that has so many `heaps`.
    #[inline]
    pub fn write<N: Number>(&self, context: &Context<N>, heaps: usize, numbers: &mut Vec<N>) {
        numbers.clear();
        if self.is_bare {
            return;
        }
        if self.has_flags {
            numbers.push(N::of(0));
        }
        let mut writer = Writer { visible: self.parts.visible(), heaps, flags: 0, numbers };
        self.parts.write(context, &mut writer);
        if self.has_flags {
            writer.numbers[0] = N::of(writer.flags as i64);
        }
    }

    /// The context and the heaps that `numbers` stand for.
    #[inline]
    pub fn read<'a, N: Number>(&self, numbers: &'a [N]) -> (Context<N>, &'a [N]) {
        if self.is_bare {
            return (Context::BLANK, numbers);
        }
        let visible = self.parts.visible();
        let (header, rest) = numbers.split_at(self.header);
        let (flags, amounts) = header.split_at(usize::from(self.has_flags));
        let flags = flags.first().and_then(N::to_word).unwrap_or(0) as usize;
        let (tags, heaps) = rest.split_at(if visible.has_tags() { rest.len() / 2 } else { 0 });
        (self.parts.read(&Reader { visible, flags, amounts, tags }), heaps)
    }

    /// Puts the heaps, which follow the context in `numbers`, into their canonical order.
    #[inline]
    pub fn normalise<N: Number>(&self, numbers: &mut Vec<N>) {
        let visible = self.parts.visible();
        if visible.has_tags() && !visible.order {
            self.normalise_tagged(numbers);
        } else {
            visible.normalise(numbers, self.header);
        }
    }

    /// Sorts the heaps together with their tags, as heaps with equal tags differ only in size.
    fn normalise_tagged<N: Number>(&self, numbers: &mut Vec<N>) {
        let keeps_empty = self.parts.visible().empty_heaps;
        let rest = numbers.split_off(self.header);
        let (tags, heaps) = rest.split_at(rest.len() / 2);
        let mut pairs: Vec<_> =
            tags.iter().zip(heaps).filter(|(_, heap)| keeps_empty || !heap.is(0)).collect();
        pairs.sort_unstable();
        numbers.extend(pairs.iter().map(|&(tag, _)| tag.clone()));
        numbers.extend(pairs.iter().map(|&(_, heap)| heap.clone()));
    }

    /// The heaps padded with zeros, if [`Self::quick_key`] can serve their position.
    pub fn padded<N: Number, const W: usize>(&self, heaps: &[N]) -> Option<[i64; W]> {
        if !self.is_bare || self.parts.visible().order || heaps.len() > W {
            return None;
        }
        let mut padded = [0; W];
        for (word, heap) in padded.iter_mut().zip(heaps) {
            *word = heap.to_word()?;
        }
        Some(padded)
    }

    /// The key after a move, by a shortcut for the commonest case: up to `W` unordered heaps with no
    /// context, whose `count` stays the same. A sorting network has no branch to mispredict.
    #[inline]
    pub fn quick_key<N: Number, const W: usize>(
        &self,
        padded: &[i64; W],
        count: usize,
        step: Step<N>,
    ) -> Option<u64> {
        if step.parts.len() != step.picked.len() {
            return None;
        }
        let mut heaps = *padded;
        for (&index, part) in step.picked.iter().zip(step.parts) {
            heaps[index % W] = part.to_word()?;
        }
        for next in 1..W {
            for at in (0..next).rev() {
                (heaps[at], heaps[at + 1]) =
                    (heaps[at].max(heaps[at + 1]), heaps[at].min(heaps[at + 1]));
            }
        }
        let count = if self.parts.visible().empty_heaps {
            count
        } else {
            heaps.iter().filter(|&&heap| heap > 0).count()
        };
        packed_falling(&heaps, count)
    }
}

struct Writer<'a, N> {
    visible: Visible,
    heaps: usize,
    flags: usize,
    numbers: &'a mut Vec<N>,
}

impl<N: Number> PartWriter<N, Slot> for Writer<'_, N> {
    #[inline(always)]
    fn choice(&mut self, slot: Slot, value: usize) {
        self.flags |= value << slot.shift;
    }

    #[inline(always)]
    fn last_move(&mut self, slot: Slot, last: Option<(Op, &N)>) {
        match last {
            Some((op, amount)) => {
                self.choice(slot, op as usize);
                self.numbers.push(amount.clone());
            }
            None => self.numbers.push(N::of(0)),
        }
    }

    /// Points that are visible are only ever written as exact integers, which they always fit.
    #[inline(never)]
    fn points(&mut self, _: Slot, points: &Points) {
        for points in points.both() {
            let natural = if points.is_negative() { points * -2 - 1 } else { points * 2 };
            self.numbers.extend(N::from_int(&natural));
        }
    }

    #[inline(always)]
    fn tags(&mut self, _: Slot, tags: &Tags) {
        let Visible { origins, bars, .. } = self.visible;
        self.numbers.extend((0..self.heaps).map(|heap| {
            let origin = if origins { tags.origin(heap) as i64 } else { 0 };
            N::of(origin << 1 | i64::from(bars && tags.is_barred(heap)))
        }));
    }
}

struct Reader<'a, N> {
    visible: Visible,
    flags: usize,
    amounts: &'a [N],
    tags: &'a [N],
}

impl<N: Number> PartReader<N, Slot> for Reader<'_, N> {
    #[inline(always)]
    fn choice(&self, slot: Slot) -> usize {
        self.flags >> slot.shift & ((1 << slot.width) - 1)
    }

    #[inline(always)]
    fn last_move(&self, slot: Slot) -> Option<(Op, N)> {
        let amount = &self.amounts[usize::from(slot.amount)];
        if amount.is(0) { None } else { Some((Op::ALL[self.choice(slot)], amount.clone())) }
    }

    #[inline(never)]
    fn points(&self, slot: Slot) -> Points {
        Points::new([0, 1].map(|player| {
            let natural: Int = self.amounts[usize::from(slot.amount) + player].to_int();
            if (&natural % 2).is_zero() { natural / 2 } else { (natural + 1) / -2 }
        }))
    }

    #[inline(always)]
    fn tags(&self, _: Slot) -> Tags {
        let has_origins = self.visible.origins;
        Tags::new(self.tags.iter().enumerate().map(move |(heap, tag)| {
            let tag = tag.to_word().unwrap_or(0) as usize;
            let origin = if has_origins { tag >> 1 } else { heap };
            (origin, tag & 1 == 1)
        }))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::rules::{Listing, Scratch};
    use crate::solve::methods::dense::tests::plays_with_memory;
    use crate::{Budget, Position};

    #[test]
    fn keys_hold_just_what_the_rules_see_and_follow_moves() {
        for (rules, positions) in plays_with_memory() {
            let visible = rules.visible();
            let layout = KeyLayout::new(visible);
            let key = |position: &Position| {
                let mut numbers = Vec::new();
                layout.write(&position.context, position.heaps.len(), &mut numbers);
                numbers.extend_from_slice(&position.heaps);
                numbers
            };
            let mut keys = HashMap::new();
            for position in &positions {
                let numbers = key(position);
                let (context, heaps) = layout.read(&numbers);
                let read = Position { heaps: heaps.to_vec(), context };
                // Positions that the rules tell apart thus have different keys.
                assert_eq!(read, visible.in_place(position), "{rules}");
                let earlier = keys.entry(read.clone()).or_insert_with(|| numbers.clone());
                assert_eq!(*earlier, numbers, "{rules} at {position:?}");

                let scratch = Scratch::new(Listing::Whole);
                let walked = rules.walk(position, scratch, &Budget::default(), |step| {
                    let expected = key(&position.after_step(step));
                    assert_eq!(key(&read.after_step(step)), expected, "{rules} at {position:?}");
                    Ok(())
                });
                assert_eq!(walked, Ok(()));
            }
        }
    }
}
