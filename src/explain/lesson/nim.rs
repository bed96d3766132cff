//! The lesson for Nim itself.
//!
//! It avoids binary numbers at first. Each heap is laid out in groups of 1, 2, 4, … pieces, and a
//! position is balanced if there is an even number of groups of each size, which is to say that its
//! nim-sum is 0. Misère Nim adds an endgame, once at most one heap has more than one piece.

use super::figure::Grouping;
use super::page::Topic;
use super::teacher::{Teacher, fits_in_table};
use crate::{Int, Phrase, Position, phrase};

/// How many moves are tried for an example of breaking the balance.
const MOST_TRIED: usize = 64;

/// How many heaps have more than one piece.
fn big_heaps(position: &Position) -> usize {
    position.heaps().iter().filter(|heap| **heap > 1).count()
}

impl Teacher<'_> {
    /// `sum` is the nim-sum of the start. Returns the words of the motto.
    pub(super) fn explain_nim(&mut self, sum: &Int, misere: bool) -> Phrase {
        let start = self.start;
        let big = big_heaps(self.start);
        // In the endgame the balance no longer matters.
        if !misere || big > 1 {
            self.explain_balance(sum, misere);
        }
        if !misere {
            self.add_paragraph([phrase!("lesson-nim-end"), self.conclusion()]);
            return phrase!("lesson-motto-nim");
        }
        self.start_section(Topic::Endgame, phrase!("lesson-endgame-heading"));
        self.add_paragraph([phrase!("lesson-nim-endgame")]);
        let singles = start.heaps().iter().filter(|heap| **heap == 1).count();
        let has_example = self.show_endgame().is_some();
        self.add_paragraph(match big {
            0 => vec![phrase!("lesson-nim-singles", n = singles), self.conclusion()],
            1 => vec![phrase!("lesson-endgame-now", mover = self.mover(start))],
            _ if has_example => vec![phrase!("lesson-nim-endgame-reached"), self.conclusion()],
            n => vec![
                phrase!("lesson-endgame-later", n = n),
                phrase!("lesson-nim-endgame-reached"),
                self.conclusion(),
            ],
        });
        if big > 1 { phrase!("lesson-motto-nim-misere") } else { phrase!("lesson-motto-singles") }
    }

    /// Explains the groups and the balance, and shows the first move that restores it.
    fn explain_balance(&mut self, sum: &Int, misere: bool) {
        let start = self.start;
        self.start_section(Topic::Columns, phrase!("lesson-nim-heading"));
        let here = if sum.is_zero() {
            phrase!("lesson-nim-balanced")
        } else {
            phrase!("lesson-nim-unbalanced", sum = sum)
        };
        self.add_paragraph([phrase!("lesson-nim-groups"), here]);
        self.add_nim_columns(start.heaps(), start.heaps(), sum);
        let opening = self.solution.winning_moves.first().map(|first| (first, start.after(first)));
        let mut panels = vec![(phrase!("figure-start"), start)];
        if let Some((first, left)) = &opening {
            panels.push((self.move_heading(start, first), left));
        }
        self.show_rows(&panels, Grouping::Binary, phrase!("figure-groups"), 1);
        if let Some((first, left)) = &opening
            && fits_in_table(start)
        {
            let played = self.quoted(first);
            let left = self.heaps(left);
            self.add_paragraph([phrase!("lesson-nim-opening", played = played, left = left)]);
        }
        self.add_paragraph([phrase!("lesson-nim-why")]);
        let balanced = opening.as_ref().map_or(start, |(_, left)| left);
        self.break_and_restore(balanced, misere);
    }

    /// Shows a move that breaks the balance and the reply that restores it, if the position is
    /// small enough.
    fn break_and_restore(&mut self, balanced: &Position, misere: bool) -> Option<()> {
        if !fits_in_table(balanced) {
            return None;
        }
        let budget = self.solver.budget().with_grace();
        let moves = self.solver.rules().moves(balanced, MOST_TRIED, &budget).ok()?;
        let mut answered = Vec::new();
        for played in &moves {
            let broken = balanced.after(played);
            // In the misère endgame, the winning reply does not restore the balance.
            if misere && big_heaps(&broken) <= 1 {
                continue;
            }
            if let Some(reply) = self.winning_move(&broken) {
                answered.push((played, reply));
            }
        }
        // A reply that takes the same amount would suggest that copying is the rule.
        let (played, reply) = answered
            .iter()
            .find(|(played, reply)| played.amount() != reply.amount())
            .or(answered.first())?;
        let broken = balanced.after(played);
        let mover = self.mover(balanced);
        let other = self.opponent(balanced);
        let played_step = self.quoted_step(balanced, played);
        let reply_step = self.quoted_step(&broken, reply);
        self.add_paragraph([phrase!(
            "lesson-nim-example",
            mover = mover,
            played = played_step,
            other = other,
            reply = reply_step
        )]);
        let panels = [
            (phrase!("figure-balanced"), balanced),
            (self.move_heading(balanced, played), &broken),
            (self.move_heading(&broken, reply), &broken.after(reply)),
        ];
        self.show_rows(&panels, Grouping::Binary, phrase!("figure-restore"), 0);
        Some(())
    }

    /// Plays on until the winner faces one big heap, and shows what to do there. To get there soon,
    /// the loser always cuts the largest heap down to 1. Returns `None` if it shows nothing.
    fn show_endgame(&mut self) -> Option<()> {
        if !fits_in_table(self.start) || big_heaps(self.start) == 0 {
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
        let mover = self.mover(&position);
        let other = self.opponent(&position);
        let singles = left.heaps().iter().filter(|heap| !heap.is_zero()).count();
        let mut sentences = Vec::new();
        if line.len() > 1 {
            sentences.push(phrase!("lesson-nim-arrival", line = line.join(" → ")));
        }
        let step = self.quoted_step(&position, &played);
        sentences.push(phrase!(
            "lesson-nim-finish",
            mover = mover,
            played = step,
            n = singles,
            other = other
        ));
        self.add_paragraph(sentences);
        let panels = [
            (phrase!("figure-one-big"), &position),
            (self.move_heading(&position, &played), &left),
        ];
        self.show_rows(&panels, Grouping::None, phrase!("figure-endgame"), 0);
        Some(())
    }
}
