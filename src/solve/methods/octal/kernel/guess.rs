//! Guessing values in a sparse space: each heap gets its least common value that is no option.
//!
//! A common option needs a rare part, so only the few rare parts are tried. A common value goes by
//! its [index](Mask::index), and a part turns the heap at its offset into an option by XOR. Most
//! offsets are long, and [`far`](super::far) tries those on many heaps at once. The short ones reach
//! heaps that have only just been guessed, so each guess marks the options that it gives to those.

use super::LARGEST_VALUE;
use super::far::{BytePlanes, FarParts, NO_INDEX};
use super::vector::{Aligned, Cpu, Vector};
use crate::solve::methods::octal::mask::Census;
use crate::solve::methods::octal::{Game, Mask};
use crate::{Lease, Limit};

/// The heaps that the longest offsets are tried on at once, and those for the middling ones.
const TILE: usize = 256;
const STRIP: usize = 64;
/// So many guesses mark their options together, as the next guess must wait for each marking.
const GROUP: usize = 2;
const LARGEST_INDEX: usize = LARGEST_VALUE as usize / 2;
/// Enough for a part's entries in the lists, with the room that those keep to grow.
const BYTES_A_PART: usize = 64;

/// A move that leaves a heap `offset` smaller, beside a rare part whose value has this `index`.
/// A move that does not split counts as a part of index 0.
#[derive(Clone, Copy)]
struct Part {
    offset: usize,
    index: u16,
}

impl Part {
    /// What it gives to the heap after `indexes`.
    #[inline(always)]
    fn option(self, indexes: &[u16]) -> u16 {
        indexes[indexes.len() - self.offset] ^ self.index
    }
}

/// The parts whose offsets lie within a [`STRIP`], and whose indexes have these `high` bits. For the
/// low three bits of a heap's index, `gives` has the options of the heaps after it, as a plane:
///
/// ```text
/// | a strip of zeros | distance 0 | distance 1 | distance 2 | … |
///         | j bytes  | heap j     | heap j+1   | … |       the load for a strip's heap j
/// ```
struct Near {
    high: usize,
    gives: [[u8; 2 * STRIP]; 8],
}

/// A plane of options for a tile.
type Options = Aligned<[u8; TILE]>;

#[derive(Default)]
pub(super) struct Guesser {
    pub mask: Mask,
    pub last_rare: usize,
    /// The far parts give the options below 8 times this. For a larger guess every part is tried.
    pub planes_asked: usize,
    all: Vec<Part>,
    /// The splits again, by whether their offsets span a [`TILE`].
    far: FarParts,
    middling: FarParts,
    near: Vec<Near>,
    /// Those that are tried heap by heap: the splits within a [`GROUP`], and the moves that do not split.
    next: Vec<Part>,
    /// The longest offset.
    reach: usize,
    /// The index of each heap from `base` on. They may reach `room` heaps before the oldest must go.
    indexes: Vec<u16>,
    base: usize,
    room: usize,
    /// The same as planes, unless none are asked or they do not fit.
    planes: Option<BytePlanes>,
    /// The common value with each index, for even and for odd heaps.
    common: Vec<[u16; 2]>,
    splits: Vec<usize>,
}

impl Guesser {
    /// How many planes cost least. Each takes time for every heap, and spares the heaps whose guess
    /// lies in it a pass through all the parts. The costs are in cycles, for each rare heap.
    pub fn best_planes(game: &Game, mask: Mask, census: &Census, rare: u64) -> usize {
        let a_plane = 0.03 * rare as f64 + 2.0;
        let a_pass = 2.5 * (rare as usize * game.splits.len()) as f64 + 60.0;
        let mut shares = vec![0.0; census.0.len().div_ceil(8)];
        for (value, counts) in (0..).zip(&census.0) {
            shares[mask.index(value) / 8] +=
                (counts[0] + counts[1]) as f64 / census.heaps().max(1) as f64;
        }
        let costs = shares.iter().scan(0.0, |cost, share| {
            *cost += a_plane - share * a_pass;
            Some(*cost)
        });
        [0.0]
            .into_iter()
            .chain(costs)
            .enumerate()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(0, |(count, _)| count)
    }

    pub fn new(game: &Game, mask: Mask) -> Guesser {
        // Where the heap's parity counts, taking an odd amount turns a common value rare.
        let keeps_class = game.shortens.iter().filter(|&&k| mask.phase.is_none() || k % 2 == 0);
        let next: Vec<_> = keeps_class.map(|&offset| Part { offset, index: 0 }).collect();
        let reach = game.last_place();
        let splits = game.splits.clone();
        Guesser {
            mask,
            all: next.clone(),
            next,
            reach,
            splits,
            indexes: vec![NO_INDEX],
            ..Guesser::default()
        }
    }

    /// The heap after the last that it knows.
    fn end(&self) -> usize {
        self.base + self.indexes.len()
    }

    fn add_rare(&mut self, heap: usize, index: usize) {
        let parts = self.splits.iter().map(|k| Part { offset: k + heap, index: index as u16 });
        let offset = self.splits[0] + heap;
        if offset < TILE { &mut self.middling } else { &mut self.far }.add(offset, index);
        self.next.extend(parts.clone().filter(|part| part.offset < GROUP));
        for Part { offset, .. } in
            parts.clone().filter(|part| (GROUP..STRIP).contains(&part.offset))
        {
            let at =
                self.near.iter().position(|near| near.high == index / 8).unwrap_or_else(|| {
                    self.near.push(Near { high: index / 8, gives: [[0; 2 * STRIP]; 8] });
                    self.near.len() - 1
                });
            (0..8).for_each(|low| {
                self.near[at].gives[low][STRIP + offset] |= 1 << (low ^ (index % 8))
            });
        }
        self.all.extend(parts);
        self.last_rare = heap;
        self.reach = self.reach.max(heap + self.splits[self.splits.len() - 1]);
    }

    /// Takes in the values that it has not guessed itself, and makes room to guess so many `more`.
    pub fn catch_up(
        &mut self,
        values: &[u16],
        more: usize,
        lease: &mut Lease,
    ) -> Result<(), Limit> {
        for (heap, &value) in values.iter().enumerate().skip(self.end().max(self.last_rare + 1)) {
            if !self.mask.is_common(heap, value.into()) {
                self.add_rare(heap, self.mask.index(value.into()));
            }
        }
        let oldest = values.len().saturating_sub(self.reach);
        if oldest < self.base || values.len() + more + TILE > self.base + self.room {
            // Offsets are kept in 32 bits.
            let room = (2 * self.reach + 4 * more).min(u32::MAX as usize);
            let lists = self.all.len() * BYTES_A_PART + 2 * room;
            let planes = 2 * self.planes_asked * BytePlanes::stride(room);
            lease.cover(lists).and(if room < u32::MAX as usize {
                Ok(())
            } else {
                Err(Limit::Memory)
            })?;
            let has_planes =
                planes > 0 && planes < lease.room() / 8 && lease.cover(lists + planes).is_ok();
            let old = self.planes.take().unwrap_or_default();
            (self.base, self.room, self.planes) =
                (oldest, room, has_planes.then(|| old.emptied(&self.splits, room)));
            self.indexes.clear();
        }
        let mask = self.mask;
        let start = self.indexes.len();
        let index = |heap: usize| {
            if heap > 0 && mask.is_common(heap, values[heap].into()) {
                mask.index(values[heap].into()) as u16
            } else {
                NO_INDEX
            }
        };
        self.indexes.extend((self.end()..values.len()).map(index));
        self.planes.iter_mut().for_each(|planes| planes.add(start, &self.indexes[start..]));
        Ok(())
    }

    /// Forgets the guesses from heap `end` on.
    pub fn truncate(&mut self, end: usize) {
        if end < self.base {
            // Nothing of use is left, so the next catching up begins afresh.
            self.base = end;
            self.room = 0;
            self.indexes.clear();
        } else if end < self.end() {
            self.planes
                .iter_mut()
                .for_each(|planes| planes.truncate(&self.indexes, end - self.base));
            self.indexes.truncate(end - self.base);
        }
    }

    /// Fills `guesses` with values for the next heaps, to before `end`. It stops at one that would be
    /// above [`LARGEST_VALUE`]. The last rare heap must be further back than any move takes.
    #[inline(always)]
    pub fn guess<V: Vector>(&mut self, cpu: Cpu<V>, end: usize, guesses: &mut Vec<u16>) {
        let asked = self.planes.as_ref().map_or(0, |_| self.planes_asked);
        // Four planes are read at a time, so some empty ones follow.
        let mut options = vec![Aligned([0; TILE]); asked + 4];
        let mut seen = Vec::new();
        guesses.clear();
        for first in (self.end()..end).step_by(TILE) {
            let place = first - self.base;
            let is_short = end - first <= 2 * STRIP;
            options.fill(Aligned([0; TILE]));
            if let Some(planes) = self.planes.as_ref().filter(|_| !is_short) {
                planes.include::<V, { TILE / 64 }, TILE>(
                    cpu,
                    &self.far,
                    place,
                    &mut options[..asked],
                    0,
                );
            }
            for lane in (0..TILE.min(end - first)).step_by(STRIP) {
                // The strip's own heaps are not in the planes yet, so only earlier ones count here.
                for parts in [&self.middling, &self.far].into_iter().take(1 + usize::from(is_short))
                {
                    if let Some(planes) = &self.planes {
                        planes.include::<V, 1, TILE>(
                            cpu,
                            parts,
                            place + lane,
                            &mut options[..asked],
                            lane,
                        );
                    }
                }
                if !self.guess_strip(
                    cpu,
                    &mut options,
                    lane,
                    STRIP.min(end - first - lane),
                    guesses,
                    &mut seen,
                ) {
                    return;
                }
            }
        }
    }

    /// Guesses `count` heaps, whose `options` from earlier strips begin at `lane`. False if it stops.
    #[inline(always)]
    fn guess_strip<V: Vector>(
        &mut self,
        cpu: Cpu<V>,
        options: &mut [Options],
        lane: usize,
        count: usize,
        guesses: &mut Vec<u16>,
        seen: &mut Vec<u8>,
    ) -> bool {
        let asked = options.len() - 4;
        let start = self.indexes.len();
        let full = full_planes(&options[..asked], lane);
        self.indexes.resize(start + count, NO_INDEX);
        let Guesser { indexes, all, next, near, .. } = self;
        let mut largest = 0;
        for row in 0..count {
            let index = match first_absent(
                options,
                lane + row,
                full[row].into(),
                next,
                &indexes[..start + row],
            ) {
                index if index < 8 * asked => index,
                _ => by_every_part(all, &indexes[..start + row], seen),
            };
            indexes[start + row] = index as u16;
            largest = largest.max(index);
            if row % GROUP < GROUP - 1 {
                continue;
            }
            for row in row + 1 - GROUP..=row {
                let index = usize::from(indexes[start + row]);
                for Near { high, gives } in near.iter() {
                    if let Some(Aligned(plane)) = options[..asked].get_mut((index / 8) ^ high) {
                        let marked =
                            cpu.load(&plane[lane..]).or(cpu.load(&gives[index % 8][STRIP - row..]));
                        plane[lane..][..STRIP].copy_from_slice(&marked.lanes::<u8, 64>());
                    }
                }
            }
        }
        let common = |index| [0, 1].map(|parity| self.mask.common_value(parity, index) as u16);
        self.common.extend((self.common.len()..=largest.min(LARGEST_INDEX)).map(common));
        let fitting = self.indexes[start..]
            .iter()
            .take_while(|&&index| usize::from(index) <= LARGEST_INDEX)
            .count();
        self.indexes.truncate(start + fitting);
        let heaps = (self.base + start..).zip(&self.indexes[start..]);
        guesses.extend(heaps.map(|(heap, &index)| self.common[usize::from(index)][heap % 2]));
        self.planes.iter_mut().for_each(|planes| planes.add(start, &self.indexes[start..]));
        fitting == count
    }
}

/// The least index from `plane` on that is neither among the `options` at this `lane`, nor given by
/// the `next` parts to the heap after `indexes`.
#[inline(always)]
fn first_absent(
    options: &[Options],
    lane: usize,
    mut plane: usize,
    next: &[Part],
    indexes: &[u16],
) -> usize {
    while let Some(planes) = options.get(plane..plane + 4) {
        let mut bits = u32::from_le_bytes(std::array::from_fn(|at| planes[at].0[lane % TILE]));
        for part in next {
            bits |=
                1u32.unbounded_shl(u32::from(part.option(indexes)).wrapping_sub(8 * plane as u32));
        }
        if bits != u32::MAX {
            return 8 * plane + bits.trailing_ones() as usize;
        }
        plane += 4;
    }
    usize::MAX
}

/// The least index that no part gives to the heap after `indexes`, or one above [`LARGEST_INDEX`].
/// `seen` is scratch space.
#[inline(never)]
fn by_every_part(parts: &[Part], indexes: &[u16], seen: &mut Vec<u8>) -> usize {
    seen.resize(1 << u16::BITS, 0);
    let Some(seen) = seen.first_chunk_mut::<{ 1 << u16::BITS }>() else { return usize::MAX };
    let mut all = 0;
    for option in parts.iter().map(|part| usize::from(part.option(indexes))) {
        seen[option] = 1;
        all |= option;
    }
    let used = &mut seen[..all % usize::from(NO_INDEX) + 2];
    let full = 32 * used.as_chunks::<32>().0.iter().take_while(|&&chunk| chunk == [1; 32]).count();
    let index = full + used[full..].iter().take_while(|&&seen| seen == 1).count();
    used.fill(0);
    index.min(LARGEST_INDEX + 1)
}

/// For each heap of the strip at `lane`, how many of the first planes are full.
#[inline(always)]
fn full_planes(options: &[Options], lane: usize) -> [u8; STRIP] {
    let mut counts = [0; STRIP];
    for (number, Aligned(plane)) in (0..u8::MAX).zip(options) {
        for (count, &bits) in counts.iter_mut().zip(&plane[lane..][..STRIP]) {
            *count += u8::from((*count == number) & (bits == u8::MAX));
        }
    }
    counts
}
