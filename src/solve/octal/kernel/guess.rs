//! Guessing values in a sparse space: each heap gets its least common value that is no option.
//!
//! A common option needs a rare part, so only the few rare parts are tried. Each common heap is
//! kept as a row of bits with its value's index set. The rows of consecutive heaps lie side by side,
//! so one vector load tries one rare part on several heaps:
//!
//! ```text
//! rows:  … | heap n−d | heap n−d+1 | heap n−d+2 | …      d = amount taken + rare part
//! block:   | heap n   | heap n+1   | heap n+2   | …      OR, then XOR the bits' places by G(part)
//! ```

use super::far::{self, FarPart};
use super::vector::{Cpu, Vector};
use crate::Limit;
use crate::budget::Lease;
use crate::solve::octal::mask::Census;
use crate::solve::octal::{Game, Mask};

/// The words in a row, and the heaps in a block, that have a kernel.
const SHAPES: [(usize, usize); 5] = [(1, 16), (2, 16), (4, 16), (8, 8), (16, 4)];
/// Rows are kept for this many words back; a part that reaches further is tried heap by heap.
const MOST_WORDS: usize = 1 << 21;

/// Beyond every index, even after a XOR with one.
const NO_INDEX: usize = 1 << 30;

/// A move that leaves a rare part whose value has this `index`, or no second part, beside a heap `offset` smaller.
#[derive(Clone, Copy)]
struct Part {
    offset: usize,
    index: usize,
}

/// The parts whose values have one index, by their offsets in words.
struct Group {
    index: usize,
    offsets: Vec<u32>,
    /// Those that read the merged rows, for all the amounts at once.
    merged: Vec<u32>,
}

pub(super) struct Guesser {
    pub mask: Mask,
    pub words: usize,
    heaps_a_block: usize,
    /// Each part, and one more than the place here of the previous one with its offset, or 0.
    parts: Vec<(Part, u32)>,
    /// For each offset up to `reach`, one more than the place of the last part that has it, or 0.
    last_at: Vec<u32>,
    /// The common heaps from `base` on whose index fits no row, with that index.
    unfit: Vec<(usize, usize)>,
    /// In Gray-code order of their indexes, so that neighbours differ in few bits.
    groups: Vec<Group>,
    /// Parts that are tried on `indexes`, a byte for each row; `None` if that is no faster.
    far: Option<Vec<FarPart>>,
    indexes: Vec<u8>,
    /// What the far parts give to the heaps before `far_end`, and a spare block.
    far_rows: Vec<u32>,
    far_end: usize,
    /// Parts that fit no group: their value is too large for a row, or their offset too long.
    loose: Vec<Part>,
    /// For each index, what a heap with it gives to the rows after it: a block of zeros, then a
    /// block of rows from distance 0.
    near: Vec<u32>,
    /// The common value with each index, for even and for odd heaps.
    common: [Vec<u16>; 2],
    /// The rows of the heaps from `base` to before `end`. A rare heap's row is empty, and so is
    /// that of a heap whose index does not fit.
    rows: Vec<u32>,
    /// With several amounts that split, how much more than the least each takes. A merged row is
    /// the OR of the rows that far back, and serves them all. Those below `merged_end` are final.
    lags: Vec<usize>,
    merged: Vec<u32>,
    merged_end: usize,
    base: usize,
    end: usize,
    reach: usize,
    pub last_rare: usize,
    lease: Lease,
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

#[inline(always)]
fn include<V: Vector, const K: usize>(block: &mut [V; K], rows: &[u32]) {
    let rows = &rows[..16 * K];
    for (index, vector) in block.iter_mut().enumerate() {
        *vector = vector.or(vector.cpu().load(&rows[16 * index..]));
    }
}

/// The place of the first zero in a row, or its width if it has none.
#[inline(always)]
fn first_absent<const L: usize>(row: &[u32]) -> usize {
    if L <= 4 {
        return row[..L]
            .iter()
            .rfold(0u128, |all, &word| all << 32 | u128::from(word))
            .trailing_ones() as usize;
    }
    let full = row[..L].iter().take_while(|&&word| word == u32::MAX).count();
    32 * full + row[..L].get(full).map_or(0, |word| word.trailing_ones() as usize)
}

impl Guesser {
    /// The words in a row that cost least, given how many heaps and parts would not fit.
    pub fn best_words(mask: Mask, census: &Census, rare: u64) -> usize {
        let heaps = (0..census.0.len()).map(|value| census.of(value)).sum::<u64>().max(1) as f64;
        let cost = |words: usize| {
            let beyond =
                (0..census.0.len()).filter(|&value| mask.index(value as u32) >= 32 * words);
            let (mut heaps_beyond, mut parts_beyond) = (0.0, 0.0);
            for (value, parity) in beyond.flat_map(|value| [(value, 0), (value, 1)]) {
                let count = census.0[value][parity] as f64;
                *if mask.is_common(parity, value as u32) {
                    &mut heaps_beyond
                } else {
                    &mut parts_beyond
                } += count;
            }
            // A heap that does not fit cuts a block short, and looks at the others within reach.
            let share = heaps_beyond / heaps;
            (rare as f64 + 30.0) * (words as f64 / 4.0 + share * (4.0 + 60.0 * share))
                + 4.0 * parts_beyond
        };
        SHAPES
            .map(|(words, _)| words)
            .into_iter()
            .min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
            .unwrap_or(1)
    }

    pub fn new(game: &Game, mask: Mask, words: usize, shuffles: bool, lease: Lease) -> Guesser {
        let heaps_a_block = SHAPES.iter().find(|shape| shape.0 == words).map_or(1, |shape| shape.1);
        let common = [0, 1].map(|parity| {
            (0..32 * words).map(|index| mask.common_value(parity, index) as u16).collect()
        });
        let near = vec![0; 32 * words * 2 * heaps_a_block * words];
        let (parts, last_at, unfit, groups, loose, rows) = Default::default();
        let mut guesser = Guesser {
            mask,
            words,
            heaps_a_block,
            parts,
            last_at,
            unfit,
            groups,
            far: (shuffles && words == far::WORDS).then(Vec::new),
            indexes: Vec::new(),
            far_rows: vec![0; (far::HEAPS + heaps_a_block) * far::WORDS],
            far_end: 0,
            lags: game.splits.iter().map(|k| k - game.splits[0]).collect(),
            merged: Vec::new(),
            merged_end: 0,
            loose,
            near,
            common,
            rows,
            base: 0,
            end: 0,
            reach: 0,
            last_rare: 0,
            lease,
        };
        // Where the heap's parity counts, taking an odd amount turns a common value rare.
        let keeps_class = game.shortens.iter().filter(|&&k| mask.phase.is_none() || k % 2 == 0);
        keeps_class.for_each(|&offset| guesser.add_part(Part { offset, index: 0 }, None));
        guesser
    }

    /// `merged_place` says which of the amounts it is, if the merged rows serve it.
    fn add_part(&mut self, part: Part, merged_place: Option<usize>) {
        self.parts.push((part, 0));
        let (index, words, heaps) = (part.index, self.words, self.heaps_a_block);
        if index >= 32 * words || part.offset * words > MOST_WORDS {
            return self.loose.push(part);
        }
        self.reach = self.reach.max(part.offset);
        self.last_at.resize(self.reach + 1, 0);
        let count = self.parts.len();
        self.parts[count - 1].1 = std::mem::replace(&mut self.last_at[part.offset], count as u32);
        if let Some(parts) = self.far.as_mut().filter(|_| part.offset >= far::HEAPS) {
            return parts.push(FarPart::new(part.offset, index));
        }
        let gray_rank = |index: usize| (0..16).fold(0, |rank, shift| rank ^ index >> shift);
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
        for source in (0..32 * words).filter(|_| part.offset < heaps) {
            let row = (source * 2 * heaps + heaps + part.offset) * words;
            self.near[row + (source ^ index) / 32] |= 1 << ((source ^ index) % 32);
        }
    }

    /// Takes in the values that it has not guessed itself.
    pub fn catch_up(&mut self, game: &Game, values: &[u16]) -> Result<(), Limit> {
        for (heap, &value) in values.iter().enumerate().skip(self.end.max(1)) {
            if !self.mask.is_common(heap, value.into()) {
                self.last_rare = heap;
                // Merging costs as much as a few parts, so the first ones do without.
                let merges = self.lags.len() > 1
                    && self.far.is_none()
                    && self.parts.len() > 256
                    && (heap + game.last_place()) * self.words <= MOST_WORDS;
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
        let room = (values.len() - self.base).max(2 * self.reach) + 4 * super::planes::MOST_ADDED;
        self.lease.cover(room * (2 * self.words + 1) * 4 + self.parts.len() * 64)?;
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
            true if index < 32 * self.words => {
                self.rows[(heap - self.base) * self.words + index / 32] = 1 << (index % 32);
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
        if spare > self.reach + 8192 {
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

    /// The guess for a heap whose row is full. Only a loose part or a heap that fits no row can give
    /// a larger index. A guess too large to store is cut off, and the caller refuses it.
    #[inline(always)]
    fn guess_beyond_row(&self, values: &[u16], guesses: &[u16]) -> u16 {
        let (heap, width) = (self.end, 32 * self.words);
        let mut seen = vec![false; self.parts.len() + 1];
        let mut mark = |index: usize| {
            seen.get_mut(index.wrapping_sub(width)).into_iter().for_each(|seen| *seen = true)
        };
        for part in &self.loose {
            mark(self.index_of(heap - part.offset, values, guesses) ^ part.index);
        }
        for &(other, index) in
            self.unfit.iter().rev().take_while(|(other, _)| heap - other <= self.reach)
        {
            // Each offset is one rare part for each amount, and perhaps a move with no split.
            let mut link = self.last_at[heap - other];
            while let Some((part, earlier)) = link.checked_sub(1).map(|at| self.parts[at as usize])
            {
                mark(index ^ part.index);
                link = earlier;
            }
        }
        let index = width + seen.iter().take_while(|&&seen| seen).count();
        self.mask.common_value(heap, index).min(u16::MAX.into()) as u16
    }

    /// Rows have `L` words and a block `K` vectors. It goes on until `end`, or until a heap's row is full, when it returns true.
    #[inline(always)]
    fn guess_blocks<V: Vector, const L: usize, const K: usize>(
        &mut self,
        cpu: Cpu<V>,
        values: &[u16],
        end: usize,
        guesses: &mut Vec<u16>,
    ) -> bool {
        let (width, merges) = (16 * K, self.groups.iter().any(|group| !group.merged.is_empty()));
        while self.end < end {
            if merges {
                self.merge();
            }
            let (first, origin) = (self.end, (self.end - self.base) * L);
            // The block's own rows are still empty, so only earlier heaps count here.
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
                    far::options(
                        cpu,
                        parts,
                        &self.indexes[..first - self.base],
                        &mut self.far_rows,
                    );
                    self.far_end = first + far::HEAPS;
                }
                include(&mut block, &self.far_rows[(first + far::HEAPS - self.far_end) * L..]);
                heaps = heaps.min(self.far_end - first);
            }
            for lane in 0..heaps {
                let index =
                    first_absent::<L>(&block[lane * L / 16].lanes::<u32, 16>()[lane * L % 16..]);
                if index >= 32 * L {
                    self.end = first + lane;
                    return true;
                }
                guesses.push(self.common[(first + lane) % 2][index]);
                self.rows[origin + lane * L + index / 32] = 1 << (index % 32);
                if L == far::WORDS {
                    self.indexes[first + lane - self.base] = index as u8;
                }
                include(&mut block, &self.near[(2 * index + 1) * width - lane * L..]);
            }
            self.end = first + heaps;
        }
        false
    }

    /// A loose part within the block has a large value, so with a heap of the block, whose value
    /// fits a row, it gives nothing that fits one.
    #[inline(always)]
    fn loose_options(&self, first: usize, values: &[u16], guesses: &[u16]) -> [u32; 64] {
        let mut block = [0; 64];
        for (lane, row) in block.chunks_exact_mut(self.words).take(self.heaps_a_block).enumerate() {
            for part in &self.loose {
                let index = self.index_of(first + lane - part.offset, values, guesses) ^ part.index;
                row.get_mut(index / 32).into_iter().for_each(|word| *word |= 1 << (index % 32));
            }
        }
        block
    }
}
