//! Games with no theorem: what the search showed, and what it left open.

use std::collections::BTreeSet;

use super::page::Topic;
use super::teacher::{Teacher, fits_a_cell};
use crate::rules::Listing;
use crate::solve::Effort;
use crate::{Int, Outcome, Position, phrase};

/// The most first moves in a table.
const MOST_OPTIONS: usize = 12;
/// The most heap sizes that are sorted into won and lost.
const MOST_SIZES: usize = 300;

impl Teacher<'_> {
    /// `tells_sizes` unless a rule is to follow, which says the same.
    pub(super) fn search(&mut self, tells_sizes: bool) {
        self.backward_analysis(tells_sizes);
        // In a lost position the table of replies says all this, and more.
        if self.solution.outcome != Outcome::Loss {
            self.first_moves();
        }
    }

    pub(super) fn backward_analysis(&mut self, tells_sizes: bool) {
        self.open(Topic::Search, phrase!("lesson-search-heading"));
        self.backward_rules(self.solution.outcome == Outcome::Draw);
        if tells_sizes {
            self.sizes();
            self.show_other_starts(&self.later_circumstances());
        }
    }

    pub(super) fn backward_rules(&mut self, has_draws: bool) {
        self.tell([phrase!("lesson-search")]);
        let cases = [phrase!("lesson-search-won"), phrase!("lesson-search-lost")];
        self.list(cases.into_iter().chain(has_draws.then(|| phrase!("lesson-search-drawn"))));
    }

    pub(super) fn unknown(&mut self) {
        self.open(Topic::Limit, phrase!("lesson-unknown-heading"));
        let grows = self.solver.rules().meaning().can_grow_for_ever;
        let growth = grows.then(|| phrase!("lesson-unknown-growth"));
        self.tell([self.verdict(), phrase!("lesson-unknown")].into_iter().chain(growth));
        if self.solver.needs_search(self.start) {
            self.first_moves();
        }
    }

    /// Every size that the heap can have before the end, where the size is the whole position.
    pub(super) fn reachable_sizes(&self) -> Option<BTreeSet<Int>> {
        let rules = self.solver.rules();
        let budget = self.solver.budget().with_grace();
        if !rules.visible().only_heaps() {
            return None;
        }
        let met = rules.reachable(std::slice::from_ref(self.start), &budget).all()?;
        if met.iter().any(|position| position.heaps().len() != 1) {
            return None;
        }
        let open = met.iter().filter(|position| !self.is_over(position));
        Some(open.map(|position| position.heaps()[0].clone()).collect::<BTreeSet<_>>())
            .filter(|sizes| sizes.len() <= MOST_SIZES)
    }

    fn sizes(&mut self) {
        let Some(sizes) = self.reachable_sizes().filter(|sizes| sizes.len() > 1) else { return };
        let mut groups: [Vec<Int>; 4] = Default::default();
        for size in sizes {
            let value = self.solver.value(&Position::start(vec![size.clone()]), Effort::Aside);
            let group = match (value.outcome, value.plies) {
                (Outcome::Win, Some(1)) => 0,
                (Outcome::Win, Some(_)) => 1,
                (Outcome::Loss, _) => 2,
                (Outcome::Draw, _) => 3,
                _ => return,
            };
            groups[group].push(size);
        }
        let [at_once, later, lost, drawn] = groups.each_ref().map(|sizes| self.ranges(sizes));
        let items = [
            phrase!("lesson-sizes-at-once", sizes = at_once),
            phrase!("lesson-sizes-later", sizes = later),
            phrase!("lesson-sizes-lost", sizes = lost),
            phrase!("lesson-sizes-drawn", sizes = drawn),
        ];
        self.tell([phrase!("lesson-sizes")]);
        self.list(items.into_iter().zip(groups).filter(|(_, all)| !all.is_empty()).map(|i| i.0));
    }

    fn first_moves(&mut self) {
        if !fits_a_cell(self.start) {
            return;
        }
        let shown = self.solver.shown_moves(self.start, MOST_OPTIONS, Listing::Whole);
        let Ok(moves) = shown else { return };
        let options = self.solver.valued(self.start, moves);
        if options.found().iter().all(|(_, value)| value.outcome == Outcome::Unknown) {
            return;
        }
        let (mover, other) = self.names(self.start);
        let rows = options.found().iter().map(|(played, value)| {
            let result = match value.outcome {
                Outcome::Win => phrase!("lesson-cell-wins", player = &other),
                Outcome::Loss => phrase!("lesson-cell-wins", player = &mover),
                Outcome::Draw => phrase!("lesson-cell-draw"),
                Outcome::Unknown => phrase!("lesson-cell-unknown"),
            };
            vec![self.step(self.start, played), self.text(result)]
        });
        let rows = rows.collect();
        self.tell([if options.is_cut() {
            phrase!("lesson-options-some")
        } else {
            phrase!("lesson-options")
        }]);
        let plays = phrase!("lesson-column-plays", player = mover);
        self.table([plays, phrase!("lesson-column-result")], rows);
    }
}
