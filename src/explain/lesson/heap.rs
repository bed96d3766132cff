//! The lesson for a single heap whose losing sizes follow no rule that is known: they are sieved out
//! one by one.

use super::page::Topic;
use super::teacher::Teacher;
use crate::rules::HeapRange;
use crate::{Int, Outcome, Position, phrase};

/// Heaps are tried one by one up to this size.
const MOST_TRIED: usize = 1000;

impl Teacher<'_> {
    /// Whether the whole game is played on one heap, so that sums and values are beside the point.
    pub(super) fn is_one_heap(&self) -> bool {
        let rules = self.solver.rules();
        rules.meaning().kind.is_sum()
            && !rules.can_split()
            && rules.heaps_in_play(self.start, &self.solver.budget().with_grace()).len() == 1
    }

    /// Explains the sieve, by which a size loses if no move leads to a losing size, and lists the
    /// sizes that it finds.
    pub(super) fn explain_sieve(&mut self) {
        // The sieve works upwards from the smallest sizes, which is the wrong way round for a heap
        // that grows.
        if !self.solver.rules().meaning().never_grows {
            self.explain_search();
            return;
        }
        if self.start.heaps().len() == 1 {
            self.work_back(&HeapRange::open(Int::ZERO));
        }
        self.start_section(Topic::Pattern, phrase!("lesson-sieve-heading"));
        let heap = self.start.stones();
        let top = heap.to_usize().map_or(MOST_TRIED, |heap| heap.min(MOST_TRIED));
        let sizes = self.losing_among((0..=top).map(Int::from)).unwrap_or_default();
        let mut sentences = vec![phrase!("lesson-sieve")];
        if !sizes.is_empty() {
            sentences.push(phrase!(
                "lesson-sieve-sizes",
                top = top,
                sizes = self.number_ranges(&sizes)
            ));
        }
        let mover = self.mover(self.start);
        sentences.push(match self.solution.outcome {
            Outcome::Loss => phrase!("lesson-size-lost", n = heap, mover = mover),
            _ => phrase!("lesson-size-won", n = heap, mover = mover),
        });
        self.add_paragraph(sentences);
        self.show_other_starts(&[]);
    }

    /// Those of `sizes` at which a single heap loses. `None` if a limit leaves one of them unknown.
    pub(super) fn losing_among(
        &mut self,
        sizes: impl IntoIterator<Item = Int>,
    ) -> Option<Vec<Int>> {
        let mut lost = Vec::new();
        for size in sizes {
            match self.solver.outcome(&Position::start(vec![size.clone()])) {
                Outcome::Unknown => return None,
                Outcome::Loss => lost.push(size),
                Outcome::Win | Outcome::Draw => {}
            }
        }
        Some(lost)
    }
}
