//! Works back through the positions nearest to the end, so that the reader can see a rule emerge
//! before it is named.

use super::page::Topic;
use super::teacher::{Teacher, distinct};
use crate::explain::text::first_of;
use crate::rules::{HeapRange, Listing};
use crate::solve::table::Starts;
use crate::solve::{moves, position};
use crate::{Int, Outcome, Position, phrase};

/// The table goes on until it has shown so many losses, and has at least the first of these numbers
/// of rows. It never has more than the second.
const LOSSES_SHOWN: usize = 3;
const ROWS: (usize, usize) = (6, 14);
/// Up to so many sizes from which a move wins at once share one row.
const MOST_QUICK: usize = 2000;
/// With several heaps, the lost positions are sought among so many, and so many are named.
const POSITIONS_TRIED: usize = 64;
const POSITIONS_NAMED: usize = 8;
/// The most results of one position's moves that are listed.
const MOST_OPTIONS: usize = 64;

impl Teacher<'_> {
    /// Adds the section for positions like the start, whose heaps are among `sizes`.
    pub(super) fn work_back(&mut self, sizes: &HeapRange) {
        self.start_section(Topic::Search, phrase!("lesson-search-heading"));
        self.add_paragraph([phrase!("lesson-back-rule")]);
        if self.start.heaps().len() == 1 {
            self.size_by_size(sizes);
        } else {
            self.first_losses(sizes);
        }
    }

    fn like_start(&self, heaps: Vec<Int>) -> Position {
        Position { heaps, context: self.start.context.clone() }
    }

    fn size_by_size(&mut self, sizes: &HeapRange) {
        let grows = !self.solver.rules().meaning().never_grows;
        let (first, step) = match sizes.end() {
            Some(high) if grows => (high.clone(), -1),
            _ => (sizes.low.clone(), 1),
        };
        let from_the_end =
            (0..).map(|count: i64| &first + count * step).take_while(|size| sizes.has(size));
        let wins_at_once = |size: &Int| {
            let value = position::side_value(self.solver, &Position::start(vec![size.clone()]));
            (value.outcome, value.plies) == (Outcome::Win, Some(1))
        };
        let mut quick: Vec<Int> =
            from_the_end.clone().take(MOST_QUICK).take_while(wins_at_once).collect();
        let mut rows = Vec::new();
        if quick.len() < ROWS.0 {
            quick.clear();
        } else {
            quick.sort();
            let wins = self.say(phrase!("lesson-cell-result", outcome = Outcome::Win.word()));
            rows.push(vec![
                self.number_ranges(&quick),
                wins,
                self.say(phrase!("lesson-cell-at-once")),
            ]);
        }
        let mut losses = 0;
        for size in from_the_end.skip(quick.len()).take(ROWS.1) {
            let position = self.like_start(vec![size.clone()]);
            let Some(row) = self.settled(&position) else { break };
            rows.push(row);
            losses += usize::from(self.solver.outcome(&position) == Outcome::Loss);
            if losses >= LOSSES_SHOWN && rows.len() >= ROWS.0 {
                break;
            }
        }
        let header = [
            phrase!("lesson-column-position"),
            phrase!("lesson-column-mover"),
            phrase!("lesson-column-because"),
        ];
        self.add_table(header, rows);
    }

    /// The row of a position: its outcome, and how that follows from those nearer the end.
    fn settled(&mut self, position: &Position) -> Option<Vec<String>> {
        let outcome = self.solver.outcome(position);
        let because = match outcome {
            Outcome::Unknown => return None,
            _ if self.is_over(position) => self.say(phrase!("lesson-cell-over")),
            Outcome::Win => {
                let played = self.winning_move(position)?;
                self.move_step(position, &played)
            }
            Outcome::Draw => {
                let played = self.solver.best_move(position).ok()??;
                self.move_step(position, &played)
            }
            Outcome::Loss => {
                let moves =
                    moves::first_moves(self.solver, position, MOST_OPTIONS, Listing::Merged)
                        .ok()?
                        .all()?;
                let mut left = distinct(moves.iter().map(|played| position.after(played).stones()));
                left.sort();
                self.say(phrase!("lesson-cell-leaves", left = self.number_choices(&left)))
            }
        };
        Some(vec![
            self.heaps(position),
            self.say(phrase!("lesson-cell-result", outcome = outcome.word())),
            because,
        ])
    }

    fn first_losses(&mut self, sizes: &HeapRange) {
        let ranges = vec![sizes.clone(); self.start.heaps().len()];
        let sorted = !self.solver.rules().keeps_places();
        let corner = Starts { sorted, ..Starts::new(ranges) }.corner(POSITIONS_TRIED);
        let mut cursor = corner.cursor();
        let mut lost = Vec::new();
        while let Some(start) = cursor.advance() {
            let position = self.like_start(start.heaps.clone());
            if self.solver.outcome(&position) == Outcome::Loss {
                lost.push(position);
            }
        }
        lost.sort_by_cached_key(|position| {
            (position.heaps().iter().max().cloned(), position.stones())
        });
        if !lost.is_empty() {
            let positions =
                first_of(lost.iter().map(|position| self.heaps(position)), POSITIONS_NAMED, ", ");
            self.add_paragraph([phrase!("lesson-first-losses", positions = positions)]);
        }
    }
}
