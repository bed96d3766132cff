//! One heap's value, by a scan of its splits that watches for 32 values at once.
//!
//! A value is split into its low nibble and the byte above it. For each nibble, two tables in
//! registers hold the bytes of the two smallest values still in doubt:
//!
//! ```text
//! nibble       0     1     2    …   15
//! tables[0]   0x12  0x11  0x13  …            watches 0x120, 0x111, 0x132, …
//! tables[1]   0x15  0x14  0x17  …            watches 0x150, 0x141, 0x172, …
//! ```
//!
//! A shuffle looks up each split's nibble, and if the byte there equals the split's, that value is
//! an option and makes way for the next. The scan goes round the splits until the smallest value in
//! doubt has been watched for one whole lap. That value is the heap's.

use super::planes::BLOCK;
use super::vector::{Aligned, Cpu, Vector};
use crate::solve::octal::Game;

/// A nibble and a byte hold the values below this.
pub(super) const VALUES: usize = 1 << 12;
const WIDTH: usize = 128;
const TABLES: usize = 2;
pub(super) const BYTES_A_HEAP: usize = 5;
/// Stands for a value that is not known yet. No XOR with it is watched, and its top bit also blanks
/// the shuffle.
const MISSING: u16 = 1 << 15;

/// How many of the smallest values in doubt are in play: watched, or waiting for a slot.
const IN_PLAY: usize = 16;

#[derive(Default)]
pub(super) struct Sweep {
    /// The values so far, of which the first `known` are not [`MISSING`].
    values: Vec<u16>,
    known: usize,
    /// Each heap's nibble and byte; and the same in reversed chunks, laid out as in `scan::Mirror`.
    straight: [Vec<u8>; 2],
    mirrored: Vec<Aligned<[[u8; WIDTH]; 2]>>,
    /// The values in play: for each nibble, one bit for each byte above it.
    pending: [[u64; 4]; 16],
    /// For each value, the last scan in which a move that fills no chunk left it.
    met_at: Vec<usize>,
    scans: usize,
    /// For each nibble, the byte of a value that is watched.
    tables: [[u8; 16]; TABLES],
    /// For each value that is watched, how many chunks had been scanned when its watch began.
    since: Vec<u32>,
    /// The value in each slot of the tables, or [`VALUES`].
    watched: [[u16; 16]; TABLES],
}

impl Sweep {
    pub fn new() -> Sweep {
        Sweep { met_at: vec![0; VALUES], since: vec![0; VALUES + 1], ..Sweep::default() }
    }

    /// Takes in the values from heap `first` on, which are below [`VALUES`]. Those before must be
    /// known. Returns how many are known now.
    #[inline(always)]
    pub fn learn(&mut self, first: usize, values: &[u16]) -> usize {
        let (fresh, [nibbles, bytes]) = (&values[self.known - first..], &mut self.straight);
        self.values.splice(self.known.., fresh.iter().copied());
        nibbles.splice(self.known.., fresh.iter().map(|value| (value % 16) as u8));
        bytes.splice(self.known.., fresh.iter().map(|value| (value / 16) as u8));
        self.known += fresh.len();
        while (self.mirrored.len() + 1) * WIDTH <= (self.known / 2 + BLOCK).min(self.known - 1) {
            let last = (self.mirrored.len() + 1) * WIDTH;
            self.mirrored.push(Aligned(
                [&*nibbles, &*bytes].map(|plane| std::array::from_fn(|lane| plane[last - lane])),
            ));
        }
        self.known
    }

    #[inline(always)]
    fn flip(&mut self, value: usize) {
        self.pending[value % 16][value / 1024 % 4] ^= 1 << (value / 16 % 64);
    }

    /// Puts the nibble's smallest values in doubt into the tables.
    #[inline(always)]
    fn watch(&mut self, nibble: usize, now: u32) {
        let (mut words, before) =
            (self.pending[nibble], [self.watched[0][nibble], self.watched[1][nibble]]);
        for table in 0..TABLES {
            let mut value = VALUES;
            if let Some(word) = words.iter().position(|&word| word != 0) {
                value = (64 * word + words[word].trailing_zeros() as usize) * 16 + nibble;
                words[word] &= words[word] - 1;
            }
            if !before.contains(&(value as u16)) {
                self.since[value] = now;
            }
            (self.watched[table][nibble], self.tables[table][nibble]) =
                (value as u16, (value / 16).min(255) as u8);
        }
    }

    /// The least value in doubt that the known heaps do not give to `heap`, unless they give all. The
    /// heap is at most a [`BLOCK`] beyond them.
    #[inline(always)]
    pub fn least_absent<V: Vector>(
        &mut self,
        cpu: Cpu<V>,
        game: &Game,
        heap: usize,
        doubts: impl Iterator<Item = u16>,
    ) -> Option<u16> {
        self.values.resize(heap, MISSING);
        self.straight.iter_mut().for_each(|plane| plane.resize(heap, (MISSING >> 8) as u8));
        self.scans += 1;
        let mut meet =
            |value: u16| self.met_at.get_mut(usize::from(value)).map(|scan| *scan = self.scans);
        let (values, mut lap) = (&self.values, 0);
        game.remainders(heap).for_each(|rest| _ = meet(values[rest]));
        for (rest, most) in game.split_ranges(heap) {
            lap += (most / WIDTH) as u32;
            let (smaller, larger) =
                (&values[most / WIDTH * WIDTH + 1..=most], &values[rest - most..][..most % WIDTH]);
            smaller.iter().zip(larger.iter().rev()).for_each(|(a, b)| _ = meet(a ^ b));
        }
        (self.pending, self.watched, self.tables) =
            (Default::default(), [[VALUES as u16; 16]; TABLES], [[255; 16]; TABLES]);
        let mut doubts = doubts.map(usize::from).take_while(|&value| value < VALUES);
        let (mut now, mut in_play, mut least) = (0, 0, VALUES);
        loop {
            for (rest, most) in game.split_ranges(heap) {
                let mut chunk = 0;
                loop {
                    // If the smallest is the answer, finding larger ones among the options is wasted
                    // work. So more come into play only once it has been found.
                    if least == VALUES {
                        while in_play < IN_PLAY
                            && let Some(value) = doubts.next()
                        {
                            if self.met_at[value] != self.scans {
                                self.flip(value);
                                self.watch(value % 16, now);
                                in_play += 1;
                            }
                        }
                        least = usize::from(self.watched[0].into_iter().fold(u16::MAX, u16::min));
                    }
                    let left = (self.since[least] + lap).saturating_sub(now) as usize;
                    if left == 0 || least == VALUES {
                        return (least < VALUES).then_some(least as u16);
                    }
                    let end = (most / WIDTH).min(chunk + left);
                    if chunk == end {
                        break;
                    }
                    let (scanned, mut met) = self.scan(cpu, rest, chunk, end);
                    (chunk, now) = (chunk + scanned, now + scanned as u32);
                    while met != 0 {
                        let part = chunk * WIDTH - met.trailing_zeros() as usize;
                        let value = usize::from(self.values[part] ^ self.values[rest - part]);
                        met &= met - 1;
                        if self.watched.iter().any(|slots| usize::from(slots[value % 16]) == value)
                        {
                            self.flip(value);
                            self.watch(value % 16, now);
                            in_play -= 1;
                            least = if value == least { VALUES } else { least };
                        }
                    }
                }
            }
        }
    }

    /// Scans chunks from `first` until one has a watched value. Returns how many it scanned, and
    /// the lanes of the last that have one.
    #[inline(always)]
    fn scan<V: Vector>(&self, cpu: Cpu<V>, rest: usize, first: usize, end: usize) -> (usize, u128) {
        let tables = [
            cpu.load([self.tables[0]; 4].as_flattened()),
            cpu.load([self.tables[1]; 4].as_flattened()),
        ];
        let span = rest - end * WIDTH..rest - first * WIDTH;
        let nibbles = self.straight[0][span.clone()].as_chunks::<WIDTH>().0;
        let bytes = self.straight[1][span].as_chunks::<WIDTH>().0;
        let larger = nibbles.iter().zip(bytes).rev();
        for (scanned, (Aligned(smaller), (nibbles, bytes))) in
            (1..).zip(self.mirrored[first..end].iter().zip(larger))
        {
            let mut met = [cpu.zero(); 2];
            for (lane, met) in [0, 64].into_iter().zip(&mut met) {
                let nibble = cpu.load(&smaller[0][lane..]).xor(cpu.load(&nibbles[lane..]));
                let byte = cpu.load(&smaller[1][lane..]).xor(cpu.load(&bytes[lane..]));
                for table in tables {
                    *met = met.or(table.shuffled(nibble).equal_bytes(byte));
                }
            }
            if !met[0].or(met[1]).is_zero() {
                return (
                    scanned,
                    u128::from(met[0].top_bits()) | u128::from(met[1].top_bits()) << 64,
                );
            }
        }
        (end - first, 0)
    }
}
