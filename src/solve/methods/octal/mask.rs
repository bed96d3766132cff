//! The sparse space: a mask that sorts heaps into many common ones and few rare ones.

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

/// The rare heaps of some values.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Rare {
    pub heaps: u64,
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

    pub fn rare_heaps(&self, mask: Mask) -> u64 {
        let counts = (0..)
            .zip(&self.0)
            .flat_map(|(value, counts)| [0, 1].map(|parity| (parity, value, counts[parity])));
        counts
            .filter(|&(parity, value, _)| !mask.is_common(parity, value))
            .map(|(.., count)| count)
            .sum()
    }

    /// The mask with the fewest rare heaps, and their number. Entry m of the Walsh–Hadamard
    /// transform of a histogram is the number of rare heaps minus that of common ones, under mask m.
    pub fn best_mask(&self, splits: &[usize]) -> Option<(Mask, u64)> {
        let shared =
            splits.first().map(|k| k % 2).filter(|&phase| splits.iter().all(|k| k % 2 == phase));
        let heaps = self.heaps();
        let masks = [None].into_iter().chain(shared.map(Some)).flat_map(|phase| {
            let sign =
                |parity: usize| if phase.is_some_and(|phase| phase != parity) { -1 } else { 1 };
            let signed = |&[even, odd]: &[u64; 2]| even as i64 * sign(0) + odd as i64 * sign(1);
            let mut sums: Vec<i64> = self.0.iter().map(signed).collect();
            for half in (0..sums.len().max(1).ilog2()).map(|level| 1 << level) {
                for (low, high) in sums.chunks_mut(2 * half).map(|pair| pair.split_at_mut(half)) {
                    low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
                }
            }
            let rare = move |sum: i64| (heaps as i64 + sum) as u64 / 2;
            (0..).zip(sums).skip(1).map(move |(bits, sum)| (Mask { bits, phase }, rare(sum)))
        });
        masks.min_by_key(|&(_, rare)| rare)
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
        // Folding the bits together is a form of the count that compiles to vectors anywhere.
        let is_odd =
            |bits: u32| [16, 8, 4, 2, 1].into_iter().fold(bits, |bits, by| bits ^ bits >> by) & 1;
        let flips: [u32; 64] = std::array::from_fn(|at| self.is_common(first + at, 0).into());
        let is_common = |chunk: &&[T; 64]| {
            chunk
                .iter()
                .zip(flips)
                .fold(1, |all, (&value, flip)| all & (is_odd(value.into() & self.bits) ^ flip))
                == 1
        };
        let passed = 64 * values.as_chunks().0.iter().take_while(is_common).count();
        passed
            + (passed..values.len())
                .take_while(|&at| self.is_common(first + at, values[at].into()))
                .count()
    }

    /// Those among `values`, from heap 1 on.
    pub fn rare_heaps<T: Copy + Into<u32>>(self, values: &[T]) -> Rare {
        let mut rare = Rare::default();
        let mut heap = 1;
        while heap < values.len() {
            if self.is_common(heap, values[heap].into()) {
                // Where rare heaps are dense, looking for a run would cost more than it saves.
                let is_calm = heap > rare.last.unwrap_or(0) + 64;
                heap += if is_calm { self.common_run(heap, &values[heap..]) } else { 1 };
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
