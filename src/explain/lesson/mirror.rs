//! Leave the heaps in equal pairs, and copy each move on the twin. It needs no values.

use super::motto::{Candidate, Motto};
use super::page::Topic;
use super::teacher::{Teacher, fits_a_cell};
use crate::solve::reason::Reason;
use crate::solve::strategy::Choice;
use crate::{Int, Move, Position, phrase};

/// The most that a move is tried with taking, to leave two equal parts.
const MOST_TAKEN: i64 = 64;

/// A win by copying.
pub(super) struct Mirror {
    /// The move that pairs the heaps up, unless they are paired already.
    opening: Option<Move>,
    motto: Motto,
}

impl Teacher<'_> {
    /// `None` if copying cannot win here. It needs heaps that play one game independently, which
    /// ends and is won by the last move. Where they are so and are paired, it is proved to win.
    pub(super) fn find_mirror(&mut self, reason: &Reason) -> Option<Mirror> {
        let rules = self.solver.rules();
        let is_normal_sum =
            rules.meaning().kind.is_sum() && matches!(reason, Reason::Sum { misere: false, .. });
        if !is_normal_sum || self.is_one_heap() {
            return None;
        }
        let budget = self.solver.budget().with_grace();
        let opening = match rules.unpaired_heaps(self.start, &budget)[..] {
            [] => None,
            ref unpaired => Some(self.pairing_move(unpaired)?),
        };
        let paired = opening.iter().fold(self.start.clone(), |start, first| start.after(first));
        if self.is_over(&paired) || !rules.unpaired_heaps(&paired, &budget).is_empty() {
            return None;
        }
        let words = match (&opening, rules.heaps_in_play(self.start, &budget).len()) {
            (None, _) => phrase!("lesson-motto-copy"),
            (Some(_), 1) => phrase!("lesson-motto-halves"),
            (Some(_), 2) => phrase!("lesson-motto-equal"),
            (Some(_), _) => phrase!("lesson-motto-pairs"),
        };
        let motto = self.first_right([Candidate::new(words, Choice::Copy, true)])?;
        Some(Mirror { opening, motto })
    }

    /// A move that does away with one odd heap, or makes two equal.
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

    pub(super) fn mirror(&mut self, Mirror { opening, motto }: Mirror) -> Motto {
        let opening = opening.as_ref();
        self.open(Topic::Pattern, phrase!("lesson-mirror-heading"));
        let paired =
            opening.map_or_else(|| self.start.clone(), |opening| self.start.after(opening));
        let copier = self.names(&paired).1;
        let left = self.heaps(&paired);
        let here = match opening {
            Some(played) => {
                phrase!("lesson-mirror-opening", played = self.quoted(played), left = left)
            }
            None => phrase!("lesson-mirror-paired"),
        };
        self.tell([here, phrase!("lesson-mirror-why", copier = copier)]);
        self.copy_one_move(opening, &paired);
        self.tell([self.verdict()]);
        motto
    }

    fn copy_one_move(&mut self, opening: Option<&Move>, paired: &Position) -> Option<()> {
        let budget = self.solver.budget().with_grace();
        let moves =
            fits_a_cell(paired).then(|| self.solver.rules().moves(paired, 2, &budget).ok())??;
        let (played, broken) = moves.last().map(|played| (played, paired.after(played)))?;
        // The heaps that the move did not touch keep their order around its parts.
        let index = *played.picked.first()?;
        let twin = (0..paired.heaps().len())
            .find(|&at| at != index && paired.heaps()[at] == paired.heaps()[index])?;
        let twin =
            if twin < index { twin } else { twin + broken.heaps().len() - paired.heaps().len() };
        let copy = self.move_leaving(&broken, twin, &played.parts)?;
        let (mover, copier) = self.names(paired);
        let played_step = self.quoted_step(paired, played);
        let copy_step = self.quoted_step(&broken, &copy);
        self.tell([phrase!(
            "lesson-mirror-example",
            mover = mover,
            played = played_step,
            copier = copier,
            copy = copy_step
        )]);
        let restored = broken.after(&copy);
        let mut told = vec![(phrase!("figure-start"), self.start)];
        told.extend(opening.map(|opening| (self.heading(self.start, opening), paired)));
        told.extend([
            (self.heading(paired, played), &broken),
            (self.heading(&broken, &copy), &restored),
        ]);
        self.show_rows(&told, false, phrase!("figure-mirror"), 0);
        Some(())
    }
}
