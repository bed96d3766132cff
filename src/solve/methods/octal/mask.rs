//! The sparse space: a mask that sorts heaps into many common ones and few rare ones.
//!
//! In many octal games nearly every value has an odd number of certain bits set. Nearly every split
//! then has two such parts, and is worth a value with an even number of them. So the common values
//! below a heap's own come only from the few splits that have a rare part, which are quick to list,
//! and the mex is nearly always common again.

/// A heap is common if its value has an odd number of the mask's `bits`, and rare otherwise. With a
/// `phase`, the two classes swap for heaps of the other parity. Two parts of one class XOR to a
/// rare value, so a split is worth a common value only if one part is rare and one common.
///
/// ```text
/// bits    0 1 0 1 1 0
/// value   a b c d e f     common if b ⊕ d ⊕ e = 1
/// index     a b c d f     e, at the mask's lowest bit, follows from the class and the rest
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mask {
    pub bits: u32,
    /// The parity that all the splitting moves' amounts share, if the heap's parity counts.
    pub phase: Option<usize>,
}

/// A summary of the rare heaps in a sequence.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Rare {
    /// How many there are.
    pub heaps: u64,
    /// The largest rare heap.
    pub last: Option<usize>,
    /// The values that they have, rising.
    pub values: Vec<u32>,
}

/// How many heaps have each value, for even heaps and for odd ones.
#[derive(Clone, Debug, Default)]
pub(super) struct Census(pub Vec<[u64; 2]>);

impl Census {
    /// Counts `values`, the first of which is that of heap `first`.
    pub fn count<T: Copy + Into<u32>>(&mut self, values: &[T], first: usize) {
        let largest = values.iter().map(|&value| value.into()).max().unwrap_or(0) as usize;
        self.0.resize(self.0.len().max((largest + 1).next_power_of_two()), [0; 2]);
        for (heap, &value) in (first..).zip(values) {
            self.0[value.into() as usize][heap % 2] += 1;
        }
    }

    pub fn heaps(&self) -> u64 {
        self.0.iter().flatten().sum()
    }

    /// How many of the counted heaps are rare under `mask`.
    pub fn rare_heaps(&self, mask: Mask) -> u64 {
        let mut rare = 0;
        for (value, counts) in (0..).zip(&self.0) {
            for (parity, count) in counts.iter().enumerate() {
                if !mask.is_common(parity, value) {
                    rare += count;
                }
            }
        }
        rare
    }

    /// The mask with the fewest rare heaps, and their number. `splits` is [`Game::splits`].
    ///
    /// All masks are tried at once: entry m of the Walsh–Hadamard transform of the histogram is the
    /// number of rare heaps minus the number of common ones, under the mask with the bits m.
    ///
    /// [`Game::splits`]: super::Game::splits
    pub fn best_mask(&self, splits: &[usize]) -> Option<(Mask, u64)> {
        let mut phases = vec![None];
        if let Some(first) = splits.first()
            && splits.iter().all(|amount| amount % 2 == first % 2)
        {
            phases.push(Some(first % 2));
        }
        let heaps = self.heaps() as i64;
        let masks = phases.into_iter().flat_map(|phase| {
            // Heaps whose classes the phase swaps count with the other sign.
            let signed = |&[even, odd]: &[u64; 2]| match phase {
                None => even as i64 + odd as i64,
                Some(0) => even as i64 - odd as i64,
                Some(_) => odd as i64 - even as i64,
            };
            let mut surpluses: Vec<i64> = self.0.iter().map(signed).collect();
            walsh_hadamard(&mut surpluses);
            (0..)
                .zip(surpluses)
                .skip(1)
                .map(move |(bits, surplus)| (Mask { bits, phase }, (heaps + surplus) as u64 / 2))
        });
        masks.min_by_key(|&(_, rare)| rare)
    }
}

/// Replaces entry m by the sum of all entries v, each negated if v & m has an odd number of bits.
/// The length is a power of two, or 0.
fn walsh_hadamard(entries: &mut [i64]) {
    let mut half = 1;
    while half < entries.len() {
        for pair in entries.chunks_mut(2 * half) {
            let (low, high) = pair.split_at_mut(half);
            for (a, b) in low.iter_mut().zip(high) {
                (*a, *b) = (*a + *b, *a - *b);
            }
        }
        half *= 2;
    }
}

impl Mask {
    #[inline]
    pub fn is_common(self, heap: usize, value: u32) -> bool {
        let flipped = self.phase.is_some_and(|phase| heap % 2 != phase);
        ((value & self.bits).count_ones() % 2 == 1) != flipped
    }

    /// How many of `values` are common before one is rare. The first is that of heap `first`.
    pub(super) fn common_run<T: Copy + Into<u32>>(self, first: usize, values: &[T]) -> usize {
        // Whole chunks are passed first. XORing the bits together gives their parity in a form that
        // compiles to vector instructions on every target, which `count_ones` does not.
        let parity =
            |bits: u32| [16, 8, 4, 2, 1].into_iter().fold(bits, |bits, by| bits ^ bits >> by) & 1;
        let flips: [u32; 64] = std::array::from_fn(|at| self.is_common(first + at, 0).into());
        let is_all_common = |chunk: &&[T; 64]| {
            chunk
                .iter()
                .zip(flips)
                .fold(1, |all, (&value, flip)| all & (parity(value.into() & self.bits) ^ flip))
                == 1
        };
        let passed = 64 * values.as_chunks().0.iter().take_while(is_all_common).count();
        let rest =
            (passed..values.len()).take_while(|&at| self.is_common(first + at, values[at].into()));
        passed + rest.count()
    }

    /// The rare heaps among `values`, which begin at heap 0. That heap is not counted.
    pub fn rare_heaps<T: Copy + Into<u32>>(self, values: &[T]) -> Rare {
        let mut rare = Rare::default();
        let mut heap = 1;
        while heap < values.len() {
            if self.is_common(heap, values[heap].into()) {
                // Where rare heaps are dense, looking for a run would cost more than it saves.
                let is_far_from_rare = heap > rare.last.unwrap_or(0) + 64;
                heap += if is_far_from_rare { self.common_run(heap, &values[heap..]) } else { 1 };
                continue;
            }
            if let Err(at) = rare.values.binary_search(&values[heap].into()) {
                rare.values.insert(at, values[heap].into());
            }
            rare.heaps += 1;
            rare.last = Some(heap);
            heap += 1;
        }
        rare
    }

    /// The value without the mask's lowest bit. It numbers a heap's common values 0, 1, 2… in
    /// rising order, and index(a ⊕ b) = index(a) ⊕ index(b).
    #[inline]
    pub(super) fn index(self, value: u32) -> usize {
        let below = (1 << self.bits.trailing_zeros()) - 1;
        (value & below | value >> 1 & !below) as usize
    }

    /// The common value of `heap` that has this index.
    pub(super) fn common_value(self, heap: usize, index: usize) -> u32 {
        let lowest = 1 << self.bits.trailing_zeros();
        let index = index as u32;
        let value = index & (lowest - 1) | (index & !(lowest - 1)) << 1;
        if self.is_common(heap, value) { value } else { value | lowest }
    }
}
