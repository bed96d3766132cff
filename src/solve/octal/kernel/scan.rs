//! Whether one heap has an option of one value: a vector scan of its splits.

use super::vector::Vector;
use crate::solve::octal::Game;

const WIDTH: usize = 128;
/// Scans rarely go further than this, so the copy stays small.
pub(super) const MOST_MIRRORED: usize = 1 << 20;

/// The values from heap 1 on, in chunks that are each reversed. A split's smaller part rises as
/// its larger part falls, so this makes the splits the XOR of two straight slices.
#[derive(Default)]
pub(super) struct Mirror(Vec<[u16; WIDTH]>);

impl Mirror {
    /// Takes in values that are sure.
    pub fn catch_up(&mut self, values: &[u16]) {
        let chunks = values[1..values.len().min(MOST_MIRRORED)].as_chunks::<WIDTH>().0;
        let fresh = chunks.iter().skip(self.0.len());
        self.0.extend(fresh.map(|chunk| std::array::from_fn(|lane| chunk[WIDTH - 1 - lane])));
    }

    /// Whether some move on `heap` leaves parts worth `target`. `values` reaches the heap before
    /// it. Adds the number of splits tried to `work`.
    #[inline(always)]
    pub fn has_option<V: Vector>(
        &self,
        game: &Game,
        values: &[u16],
        heap: usize,
        target: u16,
        work: &mut usize,
    ) -> bool {
        if game.remainders(heap).any(|rest| values[rest] == target) {
            return true;
        }
        let targets = V::load(&[target; 32]);
        for (rest, most) in game.split_ranges(heap) {
            let chunks = self.0.len().min(most / WIDTH);
            let larger = values[rest - chunks * WIDTH..rest].as_chunks::<WIDTH>().0;
            for (smaller, larger) in self.0.iter().zip(larger.iter().rev()) {
                let mut found = V::zero();
                for lane in (0..WIDTH).step_by(32) {
                    found = found
                        .or(V::load(&smaller[lane..]).xor(V::load(&larger[lane..])).equal(targets));
                }
                *work += WIDTH;
                if !found.is_zero() {
                    return true;
                }
            }
            let (smaller, larger) =
                (&values[1 + chunks * WIDTH..=most], &values[rest - most..rest - chunks * WIDTH]);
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
