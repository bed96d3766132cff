//! Rare parts with long offsets; `guess.rs` draws the rows, indexes and offsets. A long history of
//! 128-bit rows overflows the cache, so these parts read each heap's index, a byte, and make the
//! rows from it for 64 heaps at once.
//! A row is made in 8 runs of 16 bits, and each run takes these steps in every byte:
//!
//! ```text
//! option's index   0 r r r h b b b     bit bbb of byte h of run rrr
//! ⊕ 16 × run       0 0 0 0 h b b b     if it is in this run; if not, 16 or more
//! + 0x70           0 1 1 1 h b b b     if not, the top bit is set, and shuffles give 0
//! shuffle          1 << bbb from table h, and 0 from the other table
//! ```

use super::vector::{Cpu, Vector};

/// How many heaps are served at once, and so the least offset of a far part.
pub(super) const HEAPS: usize = 64;
/// The words in a row.
pub(super) const WORDS: usize = 4;
/// Stands for a heap that has no bit in its row. A shuffle turns such a byte into 0.
pub(super) const NO_BIT: u8 = 0x80;

pub(super) struct FarPart {
    offset: usize,
    /// For each run, the part's index ⊕ 16 × run, in all four bytes.
    keys: [u32; 8],
}

impl FarPart {
    pub fn new(offset: usize, index: usize) -> FarPart {
        let keys = std::array::from_fn(|run| (index ^ (16 * run)) as u32 * 0x0101_0101);
        FarPart { offset, keys }
    }
}

/// Fills the first [`HEAPS`] of `rows` with the options that `parts` give to the heaps that follow
/// those of `indexes`.
#[inline(always)]
pub(super) fn options<V: Vector>(cpu: Cpu<V>, parts: &[FarPart], indexes: &[u8], rows: &mut [u32]) {
    let bit_of = |from: usize| {
        std::array::from_fn::<u8, 64, _>(
            |lane| if lane % 16 / 8 == from { 1 << (lane % 8) } else { 0 },
        )
    };
    let (tables, outside) = ([cpu.load(&bit_of(0)), cpu.load(&bit_of(1))], cpu.load(&[0x70u8; 64]));
    for word in 0..WORDS {
        let mut bytes = [cpu.zero(); 4];
        for part in parts {
            let others = cpu.load(&indexes[indexes.len() - part.offset..]);
            for run in 0..2 {
                let within =
                    others.xor(cpu.load(&[part.keys[2 * word + run]; 16])).saturating_plus(outside);
                bytes[2 * run] = bytes[2 * run].or(tables[0].shuffled(within));
                bytes[2 * run + 1] = bytes[2 * run + 1].or(tables[1].shuffled(within));
            }
        }
        let [a, b, c, d]: [[u8; HEAPS]; 4] =
            [bytes[0].lanes(), bytes[1].lanes(), bytes[2].lanes(), bytes[3].lanes()];
        for (heap, row) in rows[..HEAPS * WORDS].chunks_exact_mut(WORDS).enumerate() {
            row[word] = u32::from_le_bytes([a[heap], b[heap], c[heap], d[heap]]);
        }
    }
}
