//! The lesson for a game that no theorem covers: backward analysis from the ends of the game, and
//! what it left unknown.

use std::collections::BTreeSet;

use super::page::Topic;
use super::teacher::{Teacher, fits_in_table};
use crate::rules::Listing;
use crate::solve::{moves, position};
use crate::{Int, Outcome, Position, phrase};

/// The most rows in the table of first moves.
const MOST_OPTIONS: usize = 12;
/// The most heap sizes that are sorted into won and lost.
const MOST_SIZES: usize = 300;

impl Teacher<'_> {
    /// Explains backward analysis, and shows what each first move leads to.
    pub(super) fn explain_search(&mut self) {
        self.backward_analysis();
        // In a lost position the table of replies says all this, and more.
        if self.solution.outcome != Outcome::Loss {
            self.add_first_moves();
        }
    }

    pub(super) fn backward_analysis(&mut self) {
        self.start_section(Topic::Search, phrase!("lesson-search-heading"));
        self.backward_rules(self.solution.outcome == Outcome::Draw);
        self.list_sizes();
        self.show_other_starts(&self.later_contexts());
    }

    /// States how a position's outcome follows from the outcomes of its options.
    pub(super) fn backward_rules(&mut self, has_draws: bool) {
        self.add_paragraph([phrase!("lesson-search")]);
        let mut cases = vec![phrase!("lesson-search-won"), phrase!("lesson-search-lost")];
        if has_draws {
            cases.push(phrase!("lesson-search-drawn"));
        }
        self.add_list(cases);
    }

    /// The lesson for a start whose outcome was not proved within the budget.
    pub(super) fn explain_unknown(&mut self) {
        self.start_section(Topic::Limit, phrase!("lesson-unknown-heading"));
        let mut sentences = vec![self.verdict(), phrase!("lesson-unknown")];
        if self.solver.rules().meaning().can_grow_for_ever {
            sentences.push(phrase!("lesson-unknown-growth"));
        }
        self.add_paragraph(sentences);
        if position::needs_search(self.solver, self.start) {
            self.add_first_moves();
        }
    }

    /// Every size that the heap can have before the game ends, and `with_ends` also after. `None` if
    /// a position is more than the size of one heap, or if there are too many sizes.
    pub(super) fn reachable_sizes(&self, with_ends: bool) -> Option<BTreeSet<Int>> {
        let rules = self.solver.rules();
        let budget = self.solver.budget().with_grace();
        if !rules.visible().only_heaps() {
            return None;
        }
        let reachable = rules.reachable(std::slice::from_ref(self.start), &budget).all()?;
        if reachable.iter().any(|position| position.heaps().len() != 1) {
            return None;
        }
        let kept = reachable.iter().filter(|position| with_ends || !self.is_over(position));
        let sizes: BTreeSet<Int> = kept.map(|position| position.heaps()[0].clone()).collect();
        (sizes.len() <= MOST_SIZES).then_some(sizes)
    }

    /// Lists the reachable sizes by their outcome, unless one of them is unknown.
    fn list_sizes(&mut self) {
        let Some(sizes) = self.reachable_sizes(false).filter(|sizes| sizes.len() > 1) else {
            return;
        };
        let mut won_at_once = Vec::new();
        let mut won_later = Vec::new();
        let mut lost = Vec::new();
        let mut drawn = Vec::new();
        for size in sizes {
            let value = position::side_value(self.solver, &Position::start(vec![size.clone()]));
            match (value.outcome, value.plies) {
                (Outcome::Win, Some(1)) => won_at_once.push(size),
                (Outcome::Win, Some(_)) => won_later.push(size),
                (Outcome::Loss, _) => lost.push(size),
                (Outcome::Draw, _) => drawn.push(size),
                _ => return,
            }
        }
        let mut items = Vec::new();
        if !won_at_once.is_empty() {
            items.push(phrase!("lesson-sizes-at-once", sizes = self.number_ranges(&won_at_once)));
        }
        if !won_later.is_empty() {
            items.push(phrase!("lesson-sizes-later", sizes = self.number_ranges(&won_later)));
        }
        if !lost.is_empty() {
            items.push(phrase!("lesson-sizes-lost", sizes = self.number_ranges(&lost)));
        }
        if !drawn.is_empty() {
            items.push(phrase!("lesson-sizes-drawn", sizes = self.number_ranges(&drawn)));
        }
        self.add_paragraph([phrase!("lesson-sizes")]);
        self.add_list(items);
    }

    /// A table of the first moves, with who wins after each.
    pub(super) fn add_first_moves(&mut self) {
        if !fits_in_table(self.start) {
            return;
        }
        let shown = moves::shown_moves(self.solver, self.start, MOST_OPTIONS, Listing::Whole);
        let Ok(moves) = shown else { return };
        let options = moves::valued(self.solver, self.start, moves);
        if options.found().iter().all(|(_, value)| value.outcome == Outcome::Unknown) {
            return;
        }
        let mover = self.mover(self.start);
        let other = self.opponent(self.start);
        let rows = options.found().iter().map(|(played, value)| {
            let result = match value.outcome {
                Outcome::Win => phrase!("lesson-cell-wins", player = &other),
                Outcome::Loss => phrase!("lesson-cell-wins", player = &mover),
                Outcome::Draw => phrase!("lesson-cell-draw"),
                Outcome::Unknown => phrase!("lesson-cell-unknown"),
            };
            vec![self.move_step(self.start, played), self.say(result)]
        });
        let rows = rows.collect();
        self.add_paragraph([if options.is_cut() {
            phrase!("lesson-options-some")
        } else {
            phrase!("lesson-options")
        }]);
        let plays = phrase!("lesson-column-plays", player = mover);
        self.add_table([plays, phrase!("lesson-column-result")], rows);
    }
}
