//! Shows that play ends, by measures of a position that cannot fall for ever.

use std::collections::BTreeSet;

use super::sizes::Letter;

/// The total, the number of heaps, the number that have stones, and the total less that number.
const MEASURES: usize = 4;

/// What a move does to one measure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trend {
    MayRise,
    NeverRises,
    Falls,
}

impl Trend {
    fn of(least_fall: Option<i64>) -> Trend {
        match least_fall {
            Some(1..) => Trend::Falls,
            Some(0) => Trend::NeverRises,
            _ => Trend::MayRise,
        }
    }
}

/// What some moves do to each measure.
#[derive(Default)]
pub(crate) struct Trends(BTreeSet<[Trend; MEASURES]>);

impl Trends {
    /// Adds a move that turns the heaps `picked` into `parts`, and takes at least so many stones.
    pub(super) fn add(&mut self, picked: &[Letter], parts: &[Letter], fewest_taken: Option<i64>) {
        let filled =
            |letters: &[Letter]| letters.iter().filter(|&&letter| letter > 0).count() as i64;
        let emptied = filled(picked) - filled(parts);
        let gone = picked.len() as i64 - parts.len() as i64;
        let beyond_first = fewest_taken.and_then(|taken| taken.checked_sub(emptied));
        self.0.insert([fewest_taken, Some(gone), Some(emptied), beyond_first].map(Trend::of));
    }

    /// Whether no play can go on for ever by these moves.
    ///
    /// If no move raises a measure, those that lower it come only finitely often. They can then be left aside,
    /// and another measure be tried on the rest.
    pub fn play_ends(&self) -> bool {
        let mut left: Vec<_> = self.0.iter().collect();
        loop {
            let is_of_use = |&measure: &usize| {
                left.iter().all(|trends| trends[measure] != Trend::MayRise)
                    && left.iter().any(|trends| trends[measure] == Trend::Falls)
            };
            let Some(measure) = (0..MEASURES).find(is_of_use) else { return left.is_empty() };
            left.retain(|trends| trends[measure] != Trend::Falls);
        }
    }
}
