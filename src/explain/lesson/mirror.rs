//! Leave the heaps in equal pairs, and copy each move on the twin. It needs no values.

use super::page::Topic;
use super::teacher::{Teacher, fits_a_cell};
use crate::solve::reason::Reason;
use crate::{Int, Move, Phrase, Position, phrase};

/// The most that a move is tried with taking, to leave two equal parts.
const MOST_TAKEN: i64 = 64;

/// The indexes of the heaps that have stones and no twin, smallest first.
fn unpaired(heaps: &[Int]) -> Vec<usize> {
    let mut order = Vec::from_iter((0..heaps.len()).filter(|&index| !heaps[index].is_zero()));
    order.sort_by_key(|&index| &heaps[index]);
    let equals = order.chunk_by(|&a, &b| heaps[a] == heaps[b]);
    equals.filter(|equal| equal.len() % 2 == 1).map(|equal| equal[0]).collect()
}

impl Teacher<'_> {
    /// The move that pairs the heaps up, or none if they are paired already. `None` if copying
    /// cannot win here: it needs heaps that play one game independently, and that the last move wins.
    pub(super) fn find_mirror(&self, reason: &Reason) -> Option<Option<Move>> {
        let is_sum = self.solver.rules().meaning().kind.is_sum();
        (is_sum && matches!(reason, Reason::Sum { misere: false, .. }) && !self.is_one_heap())
            .then_some(())?;
        let heaps = self.start.heaps();
        let opening = match unpaired(heaps)[..] {
            [] => return Some(None),
            [only] => {
                let rests = (0..=MOST_TAKEN).map(|taken| &heaps[only] - taken);
                let mut halves =
                    rests.filter(|rest| !rest.is_negative() && !rest.bit(0)).map(|rest| rest / 2);
                let split = halves
                    .find_map(|half| self.move_leaving(self.start, only, &[half.clone(), half]));
                split.or_else(|| self.move_leaving(self.start, only, &[Int::ZERO]))
            }
            [small, large] => self.move_leaving(self.start, large, &heaps[small..=small]),
            _ => None,
        };
        opening.filter(|opening| !self.is_over(&self.start.after(opening))).map(Some)
    }

    pub(super) fn mirror(&mut self, opening: Option<&Move>) -> Phrase {
        self.open(Topic::Pattern, phrase!("lesson-mirror-heading"));
        let paired =
            opening.map_or_else(|| self.start.clone(), |opening| self.start.after(opening));
        let (copier, left) = (self.names(&paired).1, self.heaps(&paired));
        let here = match opening {
            Some(played) => {
                phrase!("lesson-mirror-opening", played = self.quoted(played), left = left)
            }
            None => phrase!("lesson-mirror-paired"),
        };
        self.tell([here, phrase!("lesson-mirror-why", copier = copier)]);
        self.copy_one_move(opening, &paired);
        self.tell([self.verdict()]);
        let filled = self.start.heaps().iter().filter(|heap| !heap.is_zero()).count();
        match opening {
            Some(_) if filled == 1 => phrase!("lesson-motto-halves"),
            Some(_) if filled == 2 => phrase!("lesson-motto-equal"),
            Some(_) => phrase!("lesson-motto-pairs"),
            None => phrase!("lesson-motto-copy"),
        }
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
        let (played_step, copy_step) =
            (self.quoted_step(paired, played), self.quoted_step(&broken, &copy));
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
