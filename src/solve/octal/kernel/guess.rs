//! Guessing values in a sparse space: each heap gets its least common value that is no option.
//!
//! A common option needs a rare part, so only the few rare parts are tried. Each common heap is
//! kept as a row of bits, with one bit set: that of its value's [index](Mask::index). The rows of
//! consecutive heaps lie side by side, so one vector load tries one rare part on a block of heaps:
//!
//! ```text
//!            heap n−d    n−d+1       n−d+2        d, the offset = amount taken + rare part
//! rows     | 0100 0000 | 0001 0000 | 0000 0000 |  indexes 1 and 3, and a rare heap
//!            heap n      n+1         n+2
//! options  | 0001 0000 | 0100 0000 | 0000 0000 |  bit i moves to i ⊕ the part's index, here 2
//! ```
//!
//! The options of all the parts are ORed, and the first 0 in a heap's row is the index to guess.

use super::far::{self, FarPart};
use super::planes::MOST_ADDED;
use super::vector::{Cpu, Vector};
use crate::solve::octal::mask::Census;
use crate::solve::octal::{Game, Mask};
use crate::{Lease, Limit};

/// Rows are made of `u32` words. These are the bits in a word, and the words in a vector.
const BITS: usize = 32;
const LANES: usize = 16;
/// The words in a row, and the heaps in a block, for which `guess_blocks` is compiled.
const SHAPES: [(usize, usize); 5] = [(1, 16), (2, 16), (4, 16), (8, 8), (16, 4)];
/// The words in the largest block: four vectors, few enough to stay in registers.
const BLOCK_WORDS: usize = 4 * LANES;
/// Rows are kept for this many words back, 8 MB. A part that reaches further is loose.
const MOST_WORDS: usize = 1 << 21;
/// Dropping old rows moves all the others, so it waits for this many more than are kept.
const SPARE_ROWS: usize = 8192;
/// Merging rows costs time for every heap, so it starts only when there are this many parts.
const PARTS_BEFORE_MERGING: usize = 256;
/// Enough for a part's entries in `links` and in its list, with the room that those keep to grow.
const BYTES_A_PART: usize = 64;
/// Beyond every index, even after a XOR with one.
const NO_INDEX: usize = 1 << 30;

/// A move that leaves a heap `offset` smaller, beside a rare part whose value has this `index`.
/// A move that does not split counts as a part of index 0.
#[derive(Clone, Copy)]
struct Part {
    offset: usize,
    index: usize,
}

/// The parts that share an index, and so one permutation of the bits. Offsets are in words.
struct Group {
    index: usize,
    offsets: Vec<u32>,
    /// Offsets into the merged rows, each for all the amounts at once.
    merged: Vec<u32>,
}

/// A part is tried a block at a time, in `groups` or `far`, or heap by heap, in `loose`.
#[derive(Default)]
pub(super) struct Guesser {
    pub mask: Mask,
    pub words: usize,
    heaps_a_block: usize,
    /// Every part, with a link to the previous one of the same offset. Links count from 1; 0 is none.
    links: Vec<(Part, u32)>,
    /// For each offset up to `reach`, the link to the last part that has it and is not loose.
    last_at: Vec<u32>,
    /// The common heaps from `base` on whose index is too large for a row, with that index.
    unfit: Vec<(usize, usize)>,
    /// In Gray-code order of their indexes, so that neighbours differ in few bits.
    groups: Vec<Group>,
    /// Parts that are tried on `indexes`, a byte for each row; `None` if that is no faster.
    far: Option<Vec<FarPart>>,
    indexes: Vec<u8>,
    /// The far parts' options for the heaps just before `far_end`, and a block of padding.
    far_rows: Vec<u32>,
    far_end: usize,
    /// Parts whose index is too large for a row, or whose offset is too long.
    loose: Vec<Part>,
    /// For each index, the options that a heap with it gives to later heaps of its own block. The
    /// load for a block's heap j begins j rows early, which puts distance 0 at that heap:
    ///
    /// ```text
    /// | a block of zeros | distance 0 | distance 1 | distance 2 | … |
    ///           | j rows | heap j     | heap j+1   | … |
    /// ```
    near: Vec<u32>,
    /// The common value with each index, for even and for odd heaps.
    common: [Vec<u16>; 2],
    /// The rows of the heaps from `base` to before `end`. Those of rare and unfit heaps are empty.
    rows: Vec<u32>,
    /// For each amount that splits, how much more it takes than the least.
    lags: Vec<usize>,
    /// Row n is the OR of the rows n − lag, so that one load tries a part with every amount.
    /// Those below `merged_end` are final.
    merged: Vec<u32>,
    merged_end: usize,
    base: usize,
    end: usize,
    /// The longest offset of a part that is not loose.
    reach: usize,
    pub last_rare: usize,
}

/// Moves bit i of each row to place i ⊕ `by`.
#[inline(always)]
fn permute<V: Vector, const K: usize>(block: &mut [V; K], mut by: usize) {
    while by != 0 {
        for vector in block.iter_mut() {
            *vector = vector.swapped(by.trailing_zeros());
        }
        by &= by - 1;
    }
}

/// ORs `rows` into `block`.
#[inline(always)]
fn include<V: Vector, const K: usize>(block: &mut [V; K], rows: &[u32]) {
    let rows = &rows[..LANES * K];
    for (index, vector) in block.iter_mut().enumerate() {
        *vector = vector.or(vector.cpu().load(&rows[LANES * index..]));
    }
}

/// The place of the first zero in a row, or its width if it has none.
#[inline(always)]
fn first_absent<const L: usize>(row: &[u32]) -> usize {
    if L * BITS <= u128::BITS as usize {
        return row[..L]
            .iter()
            .rfold(0u128, |all, &word| all << BITS | u128::from(word))
            .trailing_ones() as usize;
    }
    let full = row[..L].iter().take_while(|&&word| word == u32::MAX).count();
    BITS * full + row[..L].get(full).map_or(0, |word| word.trailing_ones() as usize)
}

impl Guesser {
    /// The words in a row that cost least. Narrow rows are quick, but leave more heaps unfit and
    /// more parts loose. The costs are estimates, in units of one part tried on one heap.
    pub fn best_words(mask: Mask, census: &Census, rare: u64) -> usize {
        /// The unit is for a row of this many words, and grows with the row.
        const UNIT_WORDS: f64 = 4.0;
        /// Picking and storing a guess costs as much as this many more parts.
        const OVERHEAD: f64 = 30.0;
        /// An unfit heap cuts its block short, so every part is tried again on the rest.
        const CUT_BLOCK: f64 = 4.0;
        /// It also looks at each unfit heap within reach, so this counts with their share squared.
        const UNFIT_PAIRS: f64 = 60.0;
        /// A loose part is tried without vectors.
        const LOOSE_PART: f64 = 4.0;
        let heaps = census.heaps().max(1) as f64;
        let cost = |words: usize| {
            let (mut unfit, mut loose) = (0.0, 0.0);
            for (value, counts) in (0..).zip(&census.0) {
                for parity in (0..2).filter(|_| mask.index(value) >= BITS * words) {
                    let sum = if mask.is_common(parity, value) { &mut unfit } else { &mut loose };
                    *sum += counts[parity] as f64;
                }
            }
            let share = unfit / heaps;
            let a_part = words as f64 / UNIT_WORDS + share * (CUT_BLOCK + UNFIT_PAIRS * share);
            (rare as f64 + OVERHEAD) * a_part + LOOSE_PART * loose
        };
        let widths = SHAPES.into_iter().map(|(words, _)| words);
        widths.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(1)
    }

    pub fn new(game: &Game, mask: Mask, words: usize, shuffles: bool) -> Guesser {
        let heaps_a_block = SHAPES.iter().find(|shape| shape.0 == words).map_or(1, |shape| shape.1);
        let common = [0, 1].map(|parity| {
            (0..BITS * words).map(|index| mask.common_value(parity, index) as u16).collect()
        });
        let mut guesser = Guesser {
            mask,
            words,
            heaps_a_block,
            far: (shuffles && words == far::WORDS).then(Vec::new),
            far_rows: vec![0; (far::HEAPS + heaps_a_block) * far::WORDS],
            lags: game.splits.iter().map(|k| k - game.splits[0]).collect(),
            near: vec![0; BITS * words * 2 * heaps_a_block * words],
            common,
            ..Guesser::default()
        };
        // Where the heap's parity counts, taking an odd amount turns a common value rare.
        let keeps_class = game.shortens.iter().filter(|&&k| mask.phase.is_none() || k % 2 == 0);
        keeps_class.for_each(|&offset| guesser.add_part(Part { offset, index: 0 }, None));
        guesser
    }

    /// If the merged rows serve the part, `merged_place` is its amount's place among those that
    /// split. The first then stands for them all.
    fn add_part(&mut self, part: Part, merged_place: Option<usize>) {
        self.links.push((part, 0));
        let (index, words, heaps) = (part.index, self.words, self.heaps_a_block);
        if index >= BITS * words || part.offset > MOST_WORDS / words {
            return self.loose.push(part);
        }
        self.reach = self.reach.max(part.offset);
        self.last_at.resize(self.reach + 1, 0);
        let count = self.links.len();
        self.links[count - 1].1 = std::mem::replace(&mut self.last_at[part.offset], count as u32);
        if let Some(parts) = self.far.as_mut().filter(|_| part.offset >= far::HEAPS) {
            return parts.push(FarPart::new(part.offset, index));
        }
        let gray_rank = |index: usize| (0..u16::BITS).fold(0, |rank, shift| rank ^ index >> shift);
        let at = self
            .groups
            .binary_search_by_key(&gray_rank(index), |group| gray_rank(group.index))
            .unwrap_or_else(|at| {
                self.groups.insert(at, Group { index, offsets: Vec::new(), merged: Vec::new() });
                at
            });
        match merged_place {
            None => self.groups[at].offsets.push((part.offset * words) as u32),
            Some(0) => self.groups[at].merged.push((part.offset * words) as u32),
            Some(_) => {}
        }
        for source in (0..BITS * words).filter(|_| part.offset < heaps) {
            let row = (source * 2 * heaps + heaps + part.offset) * words;
            self.near[row + (source ^ index) / BITS] |= 1 << ((source ^ index) % BITS);
        }
    }

    /// Takes in the values that it has not guessed itself.
    pub fn catch_up(
        &mut self,
        game: &Game,
        values: &[u16],
        lease: &mut Lease,
    ) -> Result<(), Limit> {
        for (heap, &value) in values.iter().enumerate().skip(self.end.max(1)) {
            if !self.mask.is_common(heap, value.into()) {
                self.last_rare = heap;
                let merges = self.lags.len() > 1
                    && self.far.is_none()
                    && self.links.len() > PARTS_BEFORE_MERGING
                    && heap + game.last_place() <= MOST_WORDS / self.words;
                for (place, k) in game.splits.iter().enumerate() {
                    let part = Part { offset: k + heap, index: self.mask.index(value.into()) };
                    self.add_part(part, merges.then_some(place));
                }
            }
        }
        let oldest = values.len().saturating_sub(self.reach);
        if oldest < self.base || oldest > self.end {
            (self.base, self.end) = (oldest, oldest);
            self.resize(oldest);
            self.unfit.clear();
        }
        // Guessing adds rows without asking, so this covers a few stretches more. Each heap has a
        // row, a merged row, and about a word of `indexes` and `last_at`.
        let room = (values.len() - self.base).max(2 * self.reach) + 4 * MOST_ADDED;
        let rows = room * (2 * self.words + 1) * size_of::<u32>();
        lease.cover(self.links.len().saturating_mul(BYTES_A_PART).saturating_add(rows))?;
        self.resize(values.len());
        for (heap, &value) in values.iter().enumerate().skip(self.end.max(1)) {
            self.record(heap, value.into());
        }
        self.end = values.len();
        Ok(())
    }

    #[inline(always)]
    fn record(&mut self, heap: usize, value: u32) {
        let index = self.mask.index(value);
        match self.mask.is_common(heap, value) {
            true if index < BITS * self.words => {
                self.rows[(heap - self.base) * self.words + index / BITS] = 1 << (index % BITS);
                self.indexes[heap - self.base] = index as u8;
            }
            true => self.unfit.push((heap, index)),
            false => {}
        }
    }

    /// Keeps or adds empty rows, up to heap `end`.
    fn resize(&mut self, end: usize) {
        self.rows.resize((end - self.base) * self.words, 0);
        self.indexes.resize(end - self.base, far::NO_BIT);
        self.merged_end = self.merged_end.min(self.end).max(self.base);
    }

    /// Brings the merged rows up to the end of the block that begins at the next heap.
    #[inline(always)]
    fn merge(&mut self) {
        let [from, to] = [self.merged_end, self.end + self.heaps_a_block]
            .map(|heap| (heap - self.base) * self.words);
        self.merged.truncate(from);
        self.merged.resize(to, 0);
        for lag in self.lags.iter().map(|lag| lag * self.words).filter(|&lag| lag < to) {
            let rows = &self.rows[from.max(lag) - lag..];
            self.merged[from.max(lag)..]
                .iter_mut()
                .zip(rows)
                .for_each(|(merged, row)| *merged |= row);
        }
        self.merged_end = self.end;
    }

    /// Forgets the guesses from heap `end` on.
    pub fn truncate(&mut self, end: usize) {
        self.end = self.end.min(end);
        self.unfit.truncate(self.unfit.partition_point(|&(heap, _)| heap < end));
        self.resize(self.end.max(self.base));
    }

    /// Fills `guesses` with values for the heaps from the end of `values` to before `end`.
    /// The last rare heap must be further back than any move takes.
    #[inline(always)]
    pub fn guess<V: Vector>(
        &mut self,
        cpu: Cpu<V>,
        values: &[u16],
        end: usize,
        guesses: &mut Vec<u16>,
    ) {
        // Rows that no part reaches are dropped in bulk.
        let spare = (self.end - self.base).saturating_sub(self.reach);
        if spare > self.reach + SPARE_ROWS {
            self.rows.drain(..spare * self.words);
            self.indexes.drain(..spare);
            self.merged.drain(..self.merged.len().min(spare * self.words));
            self.base += spare;
            self.unfit.retain(|&(heap, _)| heap >= self.base);
        }
        self.resize(end + self.heaps_a_block);
        self.far_end = 0;
        guesses.clear();
        while self.end < end {
            let is_stuck = match self.words {
                1 => self.guess_blocks::<V, 1, 1>(cpu, values, end, guesses),
                2 => self.guess_blocks::<V, 2, 2>(cpu, values, end, guesses),
                4 => self.guess_blocks::<V, 4, 4>(cpu, values, end, guesses),
                8 => self.guess_blocks::<V, 8, 4>(cpu, values, end, guesses),
                _ => self.guess_blocks::<V, 16, 4>(cpu, values, end, guesses),
            };
            if is_stuck {
                let guess = self.guess_beyond_row(values, guesses);
                guesses.push(guess);
                self.record(self.end, guess.into());
                self.end += 1;
            }
        }
        self.truncate(end);
    }

    /// The index of a heap's value, or [`NO_INDEX`] if the heap is rare or not yet guessed.
    #[inline(always)]
    fn index_of(&self, heap: usize, values: &[u16], guesses: &[u16]) -> usize {
        match values.get(heap).or_else(|| guesses.get(heap - values.len())) {
            Some(&value) if self.mask.is_common(heap, value.into()) => {
                self.mask.index(value.into())
            }
            _ => NO_INDEX,
        }
    }

    /// The guess for a heap whose row of options is full. Only a loose part or an unfit heap can give
    /// an index beyond the row. A guess above 16 bits becomes `u16::MAX`, which the engine refuses.
    #[inline(always)]
    fn guess_beyond_row(&self, values: &[u16], guesses: &[u16]) -> u16 {
        let (heap, width) = (self.end, BITS * self.words);
        let mut seen = vec![false; self.links.len() + 1];
        let mut mark = |index: usize| {
            seen.get_mut(index.wrapping_sub(width)).into_iter().for_each(|seen| *seen = true)
        };
        for part in &self.loose {
            mark(self.index_of(heap - part.offset, values, guesses) ^ part.index);
        }
        for &(other, index) in
            self.unfit.iter().rev().take_while(|(other, _)| heap - other <= self.reach)
        {
            // Several parts can share an offset: one for each amount, and a move with no split.
            let mut link = self.last_at[heap - other];
            while let Some((part, earlier)) = link.checked_sub(1).map(|at| self.links[at as usize])
            {
                mark(index ^ part.index);
                link = earlier;
            }
        }
        let index = width + seen.iter().take_while(|&&seen| seen).count();
        self.mask.common_value(heap, index).min(u16::MAX.into()) as u16
    }

    /// Guesses up to `end`, with rows of `L` words and blocks of `K` vectors. Returns true if it
    /// stopped early, at a heap whose row of options is full.
    #[inline(always)]
    fn guess_blocks<V: Vector, const L: usize, const K: usize>(
        &mut self,
        cpu: Cpu<V>,
        values: &[u16],
        end: usize,
        guesses: &mut Vec<u16>,
    ) -> bool {
        let (width, merges) = (LANES * K, self.groups.iter().any(|group| !group.merged.is_empty()));
        while self.end < end {
            if merges {
                self.merge();
            }
            let (first, origin) = (self.end, (self.end - self.base) * L);
            // The block's own rows are still empty, so only earlier heaps count here.
            // Bit i of `block` stands for index i ⊕ `frame`, so a group's rows go in unpermuted.
            let (mut block, mut frame) = ([cpu.zero(); K], 0);
            let history = &self.rows[..origin + width];
            assert!(self.reach * L <= origin);
            for group in &self.groups {
                permute(&mut block, frame ^ group.index);
                frame = group.index;
                let mut rows = [cpu.zero(); K];
                for &offset in &group.offsets {
                    // SAFETY: no offset is above `reach` rows, which the assertion puts in `history`.
                    #[expect(unsafe_code, reason = "a bounds check here costs as much as the load")]
                    let earlier = unsafe {
                        history.get_unchecked(origin - offset as usize..).get_unchecked(..width)
                    };
                    include(&mut rows, earlier);
                }
                for &offset in &group.merged {
                    include(&mut rows, &self.merged[origin - offset as usize..]);
                }
                block = std::array::from_fn(
                    #[inline(always)]
                    |index| block[index].or(rows[index]),
                );
            }
            permute(&mut block, frame);
            if !self.loose.is_empty() {
                include(&mut block, &self.loose_options(first, values, guesses));
            }
            let mut heaps = (width / L).min(end - first);
            if L == far::WORDS
                && let Some(parts) = &self.far
            {
                if first >= self.far_end {
                    let indexes = &self.indexes[..first - self.base];
                    far::options(cpu, parts, indexes, &mut self.far_rows);
                    self.far_end = first + far::HEAPS;
                }
                include(&mut block, &self.far_rows[(first + far::HEAPS - self.far_end) * L..]);
                heaps = heaps.min(self.far_end - first);
            }
            // Each guess adds options to the heaps after it, so they are taken in order.
            for lane in 0..heaps {
                let index = first_absent::<L>(
                    &block[lane * L / LANES].lanes::<u32, LANES>()[lane * L % LANES..],
                );
                if index >= BITS * L {
                    self.end = first + lane;
                    return true;
                }
                guesses.push(self.common[(first + lane) % 2][index]);
                self.rows[origin + lane * L + index / BITS] = 1 << (index % BITS);
                if L == far::WORDS {
                    self.indexes[first + lane - self.base] = index as u8;
                }
                include(&mut block, &self.near[(2 * index + 1) * width - lane * L..]);
            }
            self.end = first + heaps;
        }
        false
    }

    /// The loose parts' options for the block at heap `first`. They can skip the block's own heaps:
    /// a loose part that near has an index beyond the row, and so has its XOR with one that fits.
    #[inline(always)]
    fn loose_options(&self, first: usize, values: &[u16], guesses: &[u16]) -> [u32; BLOCK_WORDS] {
        let mut block = [0; BLOCK_WORDS];
        for (lane, row) in block.chunks_exact_mut(self.words).take(self.heaps_a_block).enumerate() {
            for part in &self.loose {
                let index = self.index_of(first + lane - part.offset, values, guesses) ^ part.index;
                row.get_mut(index / BITS).into_iter().for_each(|word| *word |= 1 << (index % BITS));
            }
        }
        block
    }
}
