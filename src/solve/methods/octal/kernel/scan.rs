//! Whether one heap has an option of one value: a vector scan of its splits.

use super::vector::{Aligned, Cpu, Vector};
use crate::solve::methods::octal::Game;

/// The splits in a chunk, which are tried together.
const WIDTH: usize = 128;
/// Scans rarely go further than this, so the copy stays small.
const MOST_MIRRORED: usize = 1 << 20;

/// The values from heap 1 on, in chunks that are each reversed. A split's smaller part rises as
/// its larger part falls, so this makes the splits the XOR of two straight slices:
///
/// ```text
/// reversed[0]   G(128)        G(127)        …  G(1)
/// values        G(rest−128)   G(rest−127)   …  G(rest−1)      each column is one split
/// ```
#[derive(Default)]
pub(super) struct Mirror {
    reversed: Vec<Aligned<[u16; WIDTH]>>,
    /// While every value fits a byte, the sure values and `reversed` as bytes: twice as many to a vector.
    bytes: Vec<u8>,
    reversed_bytes: Vec<Aligned<[u8; WIDTH]>>,
}

impl Mirror {
    /// The most bytes that it takes for so many values.
    pub fn footprint(values: usize) -> usize {
        3 * values.min(MOST_MIRRORED)
    }

    /// Takes in `values`, of which the first `settled` are sure. All are below `ceiling`.
    pub fn catch_up(&mut self, values: &[u16], settled: usize, ceiling: usize) {
        // A smaller part is at most half the heap. Among guesses nearly every scan finds a witness,
        // and the fewer the values, the sooner.
        let has_guesses = settled < values.len();
        let most = if has_guesses { MOST_MIRRORED.min(2048 * ceiling) } else { MOST_MIRRORED };
        let chunks =
            values[1..settled.min(values.len() / 2 + 4 * WIDTH).min(most)].as_chunks::<WIDTH>().0;
        let fresh = chunks.iter().skip(self.reversed.len());
        self.reversed.extend(
            fresh.map(|chunk| Aligned(std::array::from_fn(|lane| chunk[WIDTH - 1 - lane]))),
        );
        if ceiling > 256 || values.len() > MOST_MIRRORED {
            (self.bytes, self.reversed_bytes) = Default::default();
            return;
        }
        if has_guesses {
            return;
        }
        self.bytes.extend(values[self.bytes.len()..].iter().map(|&value| value as u8));
        let fresh = &self.reversed[self.reversed_bytes.len()..];
        self.reversed_bytes
            .extend(fresh.iter().map(|chunk| Aligned(chunk.0.map(|value| value as u8))));
    }

    /// Whether some move on `heap` leaves parts worth `target`. `values` reaches the heap before
    /// it. Adds the number of splits tried to `work`.
    #[inline(always)]
    pub fn has_option<V: Vector>(
        &self,
        cpu: Cpu<V>,
        game: &Game,
        values: &[u16],
        heap: usize,
        target: u16,
        work: &mut usize,
    ) -> bool {
        if game.remainders(heap).any(|rest| values[rest] == target) {
            return true;
        }
        let targets = cpu.load(&[target; 32]);
        for (rest, most) in game.split_ranges(heap) {
            let chunks = self.reversed.len().min(most / WIDTH);
            // The first `wide` chunks reach heaps too recent to be among the bytes, so take 16 bits.
            let has_bytes = V::SHUFFLES && target < 256 && self.reversed_bytes.len() >= chunks;
            let wide = if has_bytes {
                rest.saturating_sub(self.bytes.len()).div_ceil(WIDTH).min(chunks)
            } else {
                chunks
            };
            let larger = values[rest - wide * WIDTH..rest].as_chunks::<WIDTH>().0;
            for (Aligned(smaller), larger) in self.reversed.iter().zip(larger.iter().rev()) {
                let mut found = cpu.zero();
                for lane in (0..WIDTH).step_by(32) {
                    found = found.or(cpu
                        .load(&smaller[lane..])
                        .xor(cpu.load(&larger[lane..]))
                        .equal(targets));
                }
                *work += WIDTH;
                if !found.is_zero() {
                    return true;
                }
            }
            if wide < chunks {
                let targets = cpu.load(&[target as u8; 64]);
                let larger =
                    self.bytes[rest - chunks * WIDTH..rest - wide * WIDTH].as_chunks::<WIDTH>().0;
                for (Aligned(smaller), larger) in
                    self.reversed_bytes[wide..].iter().zip(larger.iter().rev())
                {
                    let low = cpu.load(smaller).xor(cpu.load(larger)).equal_bytes(targets);
                    let high =
                        cpu.load(&smaller[64..]).xor(cpu.load(&larger[64..])).equal_bytes(targets);
                    *work += WIDTH / 2;
                    if !low.or(high).is_zero() {
                        return true;
                    }
                }
            }
            let smaller = &values[1 + chunks * WIDTH..=most];
            let larger = &values[rest - most..rest - chunks * WIDTH];
            if smaller
                .iter()
                .zip(larger.iter().rev())
                .fold(false, |found, (a, b)| found | (a ^ b == target))
            {
                return true;
            }
        }
        false
    }
}
