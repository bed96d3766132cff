//! The hint for contest input that was given without `--cases`.

use crate::{Int, Phrase, phrase};

/// Whether rows that are read as positions look like contest input after all.
#[derive(Default)]
pub(super) struct Likeness {
    rows: u64,
    /// Some row does not begin with the count of its other numbers.
    has_uncounted_row: bool,
    /// The first row, if it is one number and so may be a count.
    count: Option<u64>,
    /// The fewest and the most numbers in a row after that.
    narrowest: usize,
    widest: usize,
    /// Read as `--cases counted`: the cases begun, and the heaps that the last still lacks.
    begun: u64,
    missing: u64,
}

impl Likeness {
    /// A bad row has no numbers.
    #[inline]
    pub fn add(&mut self, row: &[Int]) {
        // In most files the first row is no count and has none, so no later row needs a look.
        if self.count.is_some() || !self.has_uncounted_row {
            self.examine(row);
        }
    }

    fn examine(&mut self, row: &[Int]) {
        self.rows += 1;
        self.has_uncounted_row = self.has_uncounted_row
            || row.first().and_then(Int::to_usize) != row.len().checked_sub(1)
            || row.is_empty();
        if self.rows == 1 {
            self.count = row.first().and_then(Int::to_u64).filter(|&n| n > 0 && row.len() == 1);
            self.narrowest = usize::MAX;
        } else if self.count.is_some() {
            self.follow(row);
        }
    }

    fn follow(&mut self, row: &[Int]) {
        (self.narrowest, self.widest) = (self.narrowest.min(row.len()), self.widest.max(row.len()));
        for number in row {
            self.begun += u64::from(self.missing == 0);
            self.missing = self.missing.checked_sub(1).or(number.to_u64()).unwrap_or(u64::MAX);
        }
    }

    pub fn note(&self) -> Option<Phrase> {
        let Likeness { narrowest, widest, begun, missing, .. } = *self;
        let Some(count) = self.count else {
            return (self.rows > 1 && !self.has_uncounted_row).then(|| phrase!("batch-own-counts"));
        };
        let rest = self.rows - 1;
        if (begun, missing) == (count, 0) {
            Some(phrase!("batch-counted"))
        } else if rest == count && narrowest == widest && widest > 0 {
            Some(phrase!("batch-count-of", n = widest))
        } else if rest == count || rest == count.saturating_mul(2) && widest > 1 {
            Some(phrase!("batch-count", hint = phrase!("hint-cases")))
        } else {
            (rest == 1 && widest as u64 == count).then(|| phrase!("batch-heap-count"))
        }
    }
}
