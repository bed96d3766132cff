//! Nim itself, told with groups of 1, 2, 4, … pieces: the balance, and the misère endgame.

use super::page::Topic;
use super::teacher::{Teacher, fits_a_cell};
use crate::{Int, Move, Phrase, Position, phrase};

/// How many moves are tried for an example of breaking the balance.
const MOST_TRIED: usize = 64;

fn big_heaps(position: &Position) -> usize {
    position.heaps().iter().filter(|heap| **heap > 1).count()
}

impl Teacher<'_> {
    pub(super) fn nim(&mut self, sum: &Int, misere: bool) -> Phrase {
        let start = self.start;
        let big = big_heaps(self.start);
        // In the endgame the balance no longer matters.
        if !misere || big > 1 {
            self.balance(sum, misere);
        }
        if !misere {
            self.tell([phrase!("lesson-nim-end"), self.conclusion()]);
            return phrase!("lesson-motto-nim");
        }
        self.open(Topic::Endgame, phrase!("lesson-endgame-heading"));
        self.tell([phrase!("lesson-nim-endgame")]);
        let singles = start.heaps().iter().filter(|heap| **heap == 1).count();
        let worked = self.work_endgame().is_some();
        self.tell(match big {
            0 => vec![phrase!("lesson-nim-singles", n = singles), self.conclusion()],
            1 => vec![phrase!("lesson-endgame-now", mover = self.names(start).0)],
            _ if worked => vec![phrase!("lesson-nim-endgame-reached"), self.conclusion()],
            n => vec![
                phrase!("lesson-endgame-later", n = n),
                phrase!("lesson-nim-endgame-reached"),
                self.conclusion(),
            ],
        });
        if big > 1 { phrase!("lesson-motto-nim-misere") } else { phrase!("lesson-motto-singles") }
    }

    fn balance(&mut self, sum: &Int, misere: bool) {
        let start = self.start;
        self.open(Topic::Columns, phrase!("lesson-nim-heading"));
        let here = if sum.is_zero() {
            phrase!("lesson-nim-balanced")
        } else {
            phrase!("lesson-nim-unbalanced", sum = sum)
        };
        self.tell([phrase!("lesson-nim-groups"), here]);
        self.nim_columns(start.heaps(), start.heaps(), sum);
        let opening = self.solution.winning_moves.first().map(|first| (first, start.after(first)));
        let mut told = vec![(phrase!("figure-start"), start)];
        told.extend(opening.iter().map(|(first, left)| (self.heading(start, first), left)));
        self.show_rows(&told, true, phrase!("figure-groups"), 1);
        if let Some((first, left)) = opening.as_ref().filter(|_| fits_a_cell(start)) {
            self.tell([phrase!(
                "lesson-nim-opening",
                played = self.quoted(first),
                left = self.heaps(left)
            )]);
        }
        self.tell([phrase!("lesson-nim-why")]);
        self.break_and_restore(opening.as_ref().map_or(start, |(_, left)| left), misere);
    }

    fn winning_move(&mut self, position: &Position) -> Option<Move> {
        self.solver.solve(position, 1).winning_moves.pop()
    }

    fn break_and_restore(&mut self, balanced: &Position, misere: bool) -> Option<()> {
        let budget = self.solver.budget().with_grace();
        let moves = fits_a_cell(balanced)
            .then(|| self.solver.rules().moves(balanced, MOST_TRIED, &budget).ok())??;
        let answered =
            moves.iter().filter(|played| !misere || big_heaps(&balanced.after(played)) > 1);
        let answered: Vec<_> = answered
            .filter_map(|played| Some((played, self.winning_move(&balanced.after(played))?)))
            .collect();
        // A reply that merely copies would teach the wrong rule.
        let (played, reply) = answered
            .iter()
            .find(|(played, reply)| played.amount() != reply.amount())
            .or(answered.first())?;
        let broken = balanced.after(played);
        let (mover, other) = self.names(balanced);
        let played_step = self.quoted_step(balanced, played);
        let reply_step = self.quoted_step(&broken, reply);
        self.tell([phrase!(
            "lesson-nim-example",
            mover = mover,
            played = played_step,
            other = other,
            reply = reply_step
        )]);
        let told = [
            (phrase!("figure-balanced"), balanced),
            (self.heading(balanced, played), &broken),
            (self.heading(&broken, reply), &broken.after(reply)),
        ];
        self.show_rows(&told, true, phrase!("figure-restore"), 0);
        Some(())
    }

    /// Plays on until the winner faces one big heap, and shows what to do there. The loser cuts
    /// the largest heap down to 1 each time, so that it comes soon.
    fn work_endgame(&mut self) -> Option<()> {
        if !fits_a_cell(self.start) || big_heaps(self.start) == 0 {
            return None;
        }
        let mut position = self.start.clone();
        let mut line = vec![self.heaps(self.start)];
        while big_heaps(&position) > 1 {
            let largest =
                (0..position.heaps().len()).max_by_key(|&index| &position.heaps()[index])?;
            let played = self
                .winning_move(&position)
                .or_else(|| self.move_leaving(&position, largest, &[Int::ONE]))?;
            position = position.after(&played);
            line.push(self.heaps(&position));
        }
        let played = self.winning_move(&position)?;
        let left = position.after(&played);
        let (mover, other) = self.names(&position);
        let singles = left.heaps().iter().filter(|heap| !heap.is_zero()).count();
        let arrival =
            (line.len() > 1).then(|| phrase!("lesson-nim-arrival", line = line.join(" → ")));
        let step = self.quoted_step(&position, &played);
        let finish =
            phrase!("lesson-nim-finish", mover = mover, played = step, n = singles, other = other);
        self.tell(arrival.into_iter().chain([finish]));
        let told =
            [(phrase!("figure-one-big"), &position), (self.heading(&position, &played), &left)];
        self.show_rows(&told, false, phrase!("figure-endgame"), 0);
        Some(())
    }
}
