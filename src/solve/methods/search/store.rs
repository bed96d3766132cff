//! A compact set of positions, each a short list of numbers, with a label for each.

use std::hash::BuildHasher;

use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::label::Label;
use crate::rules::Number;
use crate::{Budget, Int, Lease, Limit};

/// A position's place in the store.
pub(in crate::solve) type Id = u32;
/// No position has this id. It stands for "somewhere not yet explored".
pub(super) const UNEXPLORED: Id = 0;
/// Ids stay small enough for a search to use their top bit as a mark.
const MAX_POSITIONS: usize = 1 << 30;

/// Most positions fit their key:
///
/// ```text
/// 0 | 0…0 1 | number | … | number | width (6 bits)     each number is `width` bits
/// 1 | offset in `spilled`                              length (4 bytes), then LEB128 numbers
/// ```
const SPILLED: u64 = 1 << 63;
/// The bits that a key has for its numbers.
const PACKED_BITS: usize = 56;

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Node {
    key: u64,
    label: Label,
}

pub(super) struct Store {
    nodes: Vec<Node>,
    /// Open addressing over ids, with 0 for a free slot.
    slots: Vec<Id>,
    /// The positions that are too long for a key, one after another.
    spilled: Vec<u8>,
    /// The bytes of the last such position that was looked up.
    encoded: Vec<u8>,
    lease: Lease,
}

/// The result of looking for a position.
struct Lookup {
    /// The slot where the position is, or where it would go.
    slot: usize,
    /// `None` if the position is too long for a key. Its bytes are then in `Store::encoded`.
    key: Option<u64>,
}

/// The key that holds `numbers`, if they fit in one.
#[inline]
pub(super) fn packed<N: Number>(numbers: &[N]) -> Option<u64> {
    let mut all_bits = 1;
    for number in numbers {
        all_bits |= number.to_word()? as u64;
    }
    let width = all_bits.ilog2() + 1;
    if numbers.len() * width as usize > PACKED_BITS {
        return None;
    }
    let digits = numbers.iter().fold(1, |key, n| key << width | n.to_word().unwrap_or(0) as u64);
    Some(digits << 6 | u64::from(width))
}

/// [`packed`] for the first `count` of `numbers`, which are in falling order. The rest must be 0.
#[inline]
pub(super) fn packed_falling<const W: usize>(numbers: &[i64; W], count: usize) -> Option<u64> {
    let width = (numbers[0] as u64 | 1).ilog2() + 1;
    if W * width as usize > PACKED_BITS {
        return packed(&numbers[..count]);
    }
    let digits = numbers.iter().fold(1, |key, &number| key << width | number as u64);
    Some(digits >> ((W - count) as u32 * width) << 6 | u64::from(width))
}

/// Appends the number in LEB128: 7 bits a byte, lowest first, with the top bit set in all bytes but
/// the last.
fn encode(number: &impl Number, bytes: &mut Vec<u8>) {
    match number.to_word() {
        Some(mut word) => {
            while word >= 128 {
                bytes.push(word as u8 | 128);
                word >>= 7;
            }
            bytes.push(word as u8);
        }
        None => {
            let digits = number.to_int().big().magnitude().to_radix_le(128);
            bytes.extend(digits.iter().map(|digit| digit | 128));
            if let Some(last) = bytes.last_mut() {
                *last &= 127;
            }
        }
    }
}

fn decode<N: Number>(bytes: &[u8]) -> Option<N> {
    if bytes.len() <= 9 {
        return Some(N::of(bytes.iter().rfold(0, |word, byte| word << 7 | i64::from(byte & 127))));
    }
    let digits: Vec<u8> = bytes.iter().map(|byte| byte & 127).collect();
    N::from_int(&Int::from(BigUint::from_radix_le(&digits, 128)?)).ok()
}

impl Store {
    pub fn new(budget: &Budget) -> Store {
        let nodes = vec![Node { key: 0, label: Label::UNSOLVED }];
        let lease = budget.lease();
        Store { nodes, slots: vec![0; 256], spilled: Vec::new(), encoded: Vec::new(), lease }
    }

    /// One more than the highest id.
    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * size_of::<Node>()
            + self.slots.len() * size_of::<Id>()
            + self.spilled.len()
    }

    pub fn spilled_bytes(&self) -> usize {
        self.spilled.len()
    }

    #[inline]
    pub fn label(&self, id: Id) -> Label {
        self.nodes[id as usize].label
    }

    #[inline]
    pub fn set_label(&mut self, id: Id, label: Label) {
        self.nodes[id as usize].label = label;
    }

    fn spilled_at(&self, key: u64) -> &[u8] {
        let (length, rest) = self.spilled[(key ^ SPILLED) as usize..].split_at(4);
        &rest[..u32::from_le_bytes([length[0], length[1], length[2], length[3]]) as usize]
    }

    /// The first slot to try for a hash.
    #[inline]
    fn home(&self, hash: u64) -> usize {
        let mixed = (hash ^ hash >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mixed >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    /// The first slot from the home of `hash` that is free or whose key passes `is_sought`.
    #[inline]
    fn probe(&self, hash: u64, is_sought: impl Fn(u64) -> bool) -> usize {
        let mut slot = self.home(hash);
        while self.slots[slot] != 0 && !is_sought(self.nodes[self.slots[slot] as usize].key) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[inline]
    fn locate<N: Number>(&mut self, numbers: &[N]) -> Lookup {
        if let Some(key) = packed(numbers) {
            return Lookup { slot: self.probe(key, |other| other == key), key: Some(key) };
        }
        self.encoded.clear();
        for number in numbers {
            encode(number, &mut self.encoded);
        }
        let is_sought = |key| key >= SPILLED && self.spilled_at(key) == self.encoded;
        let hash = FxBuildHasher.hash_one(&self.encoded[..]);
        Lookup { slot: self.probe(hash, is_sought), key: None }
    }

    pub fn find<N: Number>(&mut self, numbers: &[N]) -> Option<Id> {
        let slot = self.locate(numbers).slot;
        match self.slots[slot] {
            0 => None,
            id => Some(id),
        }
    }

    /// The id of `numbers`, none of them negative, which are added if they are new.
    #[inline]
    pub fn intern<N: Number>(&mut self, numbers: &[N]) -> Result<Id, Limit> {
        let Lookup { slot, key } = self.locate(numbers);
        match self.slots[slot] {
            0 => self.insert(slot, key),
            id => Ok(id),
        }
    }

    /// Interns packed keys and appends their ids. Reading ahead without a branch lets the cache
    /// misses of all the keys overlap.
    pub fn intern_packed(&mut self, keys: &[u64], ids: &mut Vec<Id>) -> Result<(), Limit> {
        let start = ids.len();
        ids.extend(keys.iter().map(|&key| self.slots[self.home(key)]));
        // An id stays only if its node has the key. The braces copy the key out of its packed node.
        for (id, &key) in ids[start..].iter_mut().zip(keys) {
            *id *= Id::from({ self.nodes[*id as usize].key } == key);
        }
        for (at, &key) in (start..).zip(keys) {
            if ids[at] == 0 {
                let slot = self.probe(key, |other| other == key);
                ids[at] = match self.slots[slot] {
                    0 => self.insert(slot, Some(key)).inspect_err(|_| ids.truncate(at))?,
                    id => id,
                };
            }
        }
        Ok(())
    }

    fn insert(&mut self, slot: usize, key: Option<u64>) -> Result<Id, Limit> {
        if self.nodes.len() == MAX_POSITIONS {
            return Err(Limit::Memory);
        }
        let is_crowded = self.nodes.len() * 2 >= self.slots.len();
        // The allocator may keep the old slots resident, so the doubled ones count in full.
        let more_slots = if is_crowded { 2 * self.slots.len() * size_of::<Id>() } else { 0 };
        self.lease.cover(self.bytes() + more_slots + self.encoded.len())?;
        let key = key.unwrap_or_else(|| {
            let offset = self.spilled.len() as u64;
            self.spilled.extend((self.encoded.len() as u32).to_le_bytes());
            self.spilled.extend(&self.encoded);
            SPILLED | offset
        });
        let id = self.nodes.len() as Id;
        self.nodes.push(Node { key, label: Label::UNSOLVED });
        self.slots[slot] = id;
        if is_crowded {
            self.double_slots();
        }
        Ok(id)
    }

    #[cold]
    fn double_slots(&mut self) {
        // The old table goes first, so that the two are never held at once.
        let count = std::mem::take(&mut self.slots).len() * 2;
        self.slots = vec![0; count];
        for id in 1..self.nodes.len() {
            let key = self.nodes[id].key;
            let hash =
                if key < SPILLED { key } else { FxBuildHasher.hash_one(self.spilled_at(key)) };
            let slot = self.probe(hash, |_| false);
            self.slots[slot] = id as Id;
        }
    }

    /// Replaces `numbers` with those of `id`, unless one of them does not fit the type.
    pub fn read<N: Number>(&self, id: Id, numbers: &mut Vec<N>) -> Option<()> {
        let key = self.nodes[id as usize].key;
        numbers.clear();
        if key >= SPILLED {
            for bytes in self.spilled_at(key).split_inclusive(|&byte| byte < 128) {
                numbers.push(decode(bytes)?);
            }
        } else {
            let width = key as u32 & 63;
            let digits = key >> 6;
            let number =
                |index: u32| N::of((digits >> (index * width) & ((1 << width) - 1)) as i64);
            numbers.extend((0..digits.ilog2() / width).rev().map(number));
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn the_store_agrees_with_a_plain_map_and_reads_back() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut store = Store::new(&Budget::default());
        let mut plain = HashMap::new();
        let mut read = Vec::new();
        for _ in 0..20_000 {
            let bits = [2, 7, 28, 56, 63, 64, 90][random.usize(..7)];
            let number = |r: &mut fastrand::Rng| Int::power_of_two(bits) - r.i64(0..4);
            let numbers: Vec<Int> = (0..random.usize(0..9)).map(|_| number(&mut random)).collect();
            let next = plain.len() as Id + 1;
            let id = *plain.entry(numbers.clone()).or_insert(next);
            assert_eq!(store.intern(&numbers), Ok(id));
            store.read(id, &mut read).unwrap();
            assert_eq!(numbers, read as Vec<Int>);
            read = Vec::new();
            if let Some(words) = numbers.iter().map(Int::to_i64).collect::<Option<Vec<i64>>>() {
                assert_eq!(store.find(&words), Some(id));
            }
        }
    }
}
