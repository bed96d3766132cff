//! The mirror strategy: leave the heaps in equal pairs, and then copy each of the opponent's moves
//! on the twin heap. The argument needs no Grundy values.

use super::closing::Closing;
use super::figure::Grouping;
use super::page::Topic;
use super::teacher::{Teacher, fits_in_table};
use crate::explain::advice::Said;
use crate::rules::{Comparison, Expr};
use crate::solve::reason::Reason;
use crate::solve::strategy::Target;
use crate::{Int, Move, Phrase, Position, phrase};

/// In looking for a move that leaves two equal parts, up to this many stones are taken.
const MOST_TAKEN: i64 = 64;

/// A win by copying.
pub(super) struct Mirror {
    /// The move that pairs the heaps up, unless they are paired already.
    opening: Option<Move>,
    words: Phrase,
}

impl Teacher<'_> {
    /// Looks for a win by copying.
    ///
    /// Copying is proved to win from paired heaps if they are a disjunctive sum of one finite game
    /// under normal play: every move then has a reply, so the copier moves last.
    pub(super) fn find_mirror(&mut self, reason: &Reason) -> Option<Mirror> {
        let rules = self.solver.rules();
        let is_normal_sum =
            rules.meaning().kind.is_sum() && matches!(reason, Reason::Sum { misere: false, .. });
        if !is_normal_sum || self.is_one_heap() {
            return None;
        }
        let budget = self.solver.budget().with_grace();
        let unpaired = rules.unpaired_heaps(self.start, &budget);
        let opening = if unpaired.is_empty() { None } else { Some(self.pairing_move(&unpaired)?) };
        let paired = self.after_opening(opening.as_ref());
        if self.is_over(&paired) || !rules.unpaired_heaps(&paired, &budget).is_empty() {
            return None;
        }
        let words = match (&opening, rules.heaps_in_play(self.start, &budget).len()) {
            (None, _) => phrase!("lesson-motto-copy"),
            (Some(_), 1) => phrase!("lesson-motto-halves"),
            (Some(_), 2) => phrase!("lesson-motto-equal"),
            (Some(_), _) => phrase!("lesson-motto-pairs"),
        };
        Some(Mirror { opening, words })
    }

    fn after_opening(&self, opening: Option<&Move>) -> Position {
        match opening {
            Some(played) => self.start.after(played),
            None => self.start.clone(),
        }
    }

    /// A move that pairs up the heaps with the indexes in `unpaired`. A single heap is split into
    /// equal halves or emptied, and two heaps are made equal.
    fn pairing_move(&self, unpaired: &[usize]) -> Option<Move> {
        let heaps = self.start.heaps();
        let leaving = |heap: usize, parts: &[Int]| self.move_leaving(self.start, heap, parts);
        match *unpaired {
            [only] => {
                let rests = (0..=MOST_TAKEN).map(|taken| &heaps[only] - taken);
                let mut halves =
                    rests.filter(|rest| !rest.is_negative() && !rest.bit(0)).map(|rest| rest / 2);
                let split = halves.find_map(|half| leaving(only, &[half.clone(), half]));
                split.or_else(|| leaving(only, &[Int::ZERO]))
            }
            [small, large] => leaving(large, &heaps[small..=small])
                .or_else(|| leaving(small, &heaps[large..=large])),
            _ => None,
        }
    }

    pub(super) fn explain_mirror(&mut self, mirror: Mirror) -> Closing {
        let opening = mirror.opening.as_ref();
        self.start_section(Topic::Pattern, phrase!("lesson-mirror-heading"));
        let paired = self.after_opening(opening);
        let copier = self.opponent(&paired);
        let left = self.heaps(&paired);
        let here = match opening {
            Some(played) => {
                phrase!("lesson-mirror-opening", played = self.quoted(played), left = left)
            }
            None => phrase!("lesson-mirror-paired"),
        };
        self.add_paragraph([here, phrase!("lesson-mirror-why", copier = copier)]);
        self.copy_one_move(opening, &paired);
        self.add_paragraph([self.verdict()]);
        // With more heaps than two, no guard can say "in equal pairs".
        let equal = Target::new(Expr::local(0).is(Comparison::Equal, Expr::local(1)), 2);
        let strategy = if self.start.heaps().len() == 2 {
            self.checker().leaving(self.solver, equal)
        } else {
            None
        };
        Closing { said: Said::plain(mirror.words), strategy }
    }

    /// Shows one move and its copy as an example, if the position is small enough.
    fn copy_one_move(&mut self, opening: Option<&Move>, paired: &Position) -> Option<()> {
        if !fits_in_table(paired) {
            return None;
        }
        let budget = self.solver.budget().with_grace();
        let moves = self.solver.rules().moves(paired, 2, &budget).ok()?;
        let played = moves.last()?;
        let broken = paired.after(played);
        let index = *played.picked.first()?;
        let heaps = paired.heaps();
        let mut twin = (0..heaps.len()).find(|&at| at != index && heaps[at] == heaps[index])?;
        if twin > index {
            // The move's parts take the place of its heap, which shifts the heaps after it.
            twin = twin + broken.heaps().len() - heaps.len();
        }
        let copy = self.move_leaving(&broken, twin, &played.parts)?;
        let mover = self.mover(paired);
        let copier = self.opponent(paired);
        let played_step = self.quoted_step(paired, played);
        let copy_step = self.quoted_step(&broken, &copy);
        self.add_paragraph([phrase!(
            "lesson-mirror-example",
            mover = mover,
            played = played_step,
            copier = copier,
            copy = copy_step
        )]);
        let restored = broken.after(&copy);
        let mut panels = vec![(phrase!("figure-start"), self.start)];
        if let Some(opening) = opening {
            panels.push((self.move_heading(self.start, opening), paired));
        }
        panels.extend([
            (self.move_heading(paired, played), &broken),
            (self.move_heading(&broken, &copy), &restored),
        ]);
        self.show_rows(&panels, Grouping::None, phrase!("figure-mirror"), 0);
        Some(())
    }
}
