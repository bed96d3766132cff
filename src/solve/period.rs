//! Periods of sequences.

/// From `preperiod` on, each term equals the one `period` places later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub preperiod: usize,
    pub period: usize,
}

impl Period {
    /// `period`, with the least preperiod that `terms` bear out.
    pub fn traced_back<T: PartialEq>(terms: &[T], period: usize) -> Period {
        let mismatch = terms.iter().zip(&terms[period..]).rposition(|(early, late)| early != late);
        Period { preperiod: mismatch.map_or(0, |at| at + 1), period }
    }

    /// The number of terms that fix all the others.
    pub fn span(self) -> usize {
        self.preperiod + self.period
    }

    /// The index below [`Self::span`] that has the same term as index `n`.
    #[inline]
    pub fn fold(self, n: &crate::Int) -> usize {
        match n.to_usize() {
            Some(small) if small < self.span() => small,
            _ => {
                let turn = (n - self.preperiod as i64) % self.period as i64;
                self.preperiod + turn.to_usize().unwrap_or(0)
            }
        }
    }
}

/// The index at which a sequence keeps term `n`, with its `period` if one is known.
#[inline]
pub(super) fn place(period: Option<Period>, n: &crate::Int) -> Option<usize> {
    period.map_or_else(|| n.to_usize(), |period| Some(period.fold(n)))
}

/// Entry i is the longest proper border of the last i+1 terms (Knuth, Morris and Pratt), so the
/// least period of those terms is i + 1 − entry.
pub(crate) fn suffix_borders<T: PartialEq>(terms: &[T]) -> Vec<u32> {
    let mut borders = vec![0; terms.len()];
    for (length, term) in terms.iter().rev().enumerate().skip(1) {
        borders[length] = extend(terms, &borders, borders[length - 1], term);
    }
    borders
}

/// The period of the last terms that explains most of them, beyond the two turns that it takes to
/// see it.
pub(super) fn ending_period<T: PartialEq>(terms: &[T]) -> Option<usize> {
    let endings = suffix_borders(terms)
        .into_iter()
        .zip(1..)
        .map(|(border, length)| (length, length - border as usize));
    let repeating = endings.filter(|(length, period)| *length > 2 * period);
    repeating.max_by_key(|(length, period)| length - 2 * period).map(|(_, period)| period)
}

fn extend<T: PartialEq>(terms: &[T], borders: &[u32], mut matched: u32, term: &T) -> u32 {
    let from_end = |count: u32| &terms[terms.len() - 1 - count as usize];
    while matched > 0 && from_end(matched) != term {
        matched = borders[matched as usize - 1];
    }
    matched + u32::from(from_end(matched) == term)
}

/// The least shift at which the last `window` terms, at least one, have come before.
pub(crate) fn recurrence<T: PartialEq>(terms: &[T], window: usize) -> Option<usize> {
    let pattern = &terms[terms.len().checked_sub(window)?..];
    let borders = suffix_borders(pattern);
    let mut matched = 0;
    let read = terms.iter().rev().skip(1).position(|term| {
        matched = extend(pattern, &borders, matched, term);
        matched as usize == window
    })?;
    Some(read + 2 - window)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recurrence_agrees_with_trying_every_shift() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let terms: Vec<u8> = (0..random.usize(1..24)).map(|_| random.u8(0..2)).collect();
            let len = terms.len();
            let window = random.usize(1..=terms.len().min(6));
            let recurs =
                |shift: &usize| terms[len - window..] == terms[len - window - shift..len - shift];
            assert_eq!(recurrence(&terms, window), (1..=len - window).find(recurs));
        }
    }
}
