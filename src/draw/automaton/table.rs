//! An automaton as a table of its transitions.

use super::{Figure, letter_text};
use crate::draw::scene::{Anchor, Rect, Shape, point};
use crate::draw::style::{FAINT, INK, SMALL, SOFT_INK};

const ROW_HEIGHT: f64 = 22.0;
/// A long table goes on in another block to the right after so many rows.
const MOST_ROWS: usize = 40;

impl Figure<'_> {
    /// A row for each state and a column for each letter. Returns the room that it takes.
    pub(super) fn paint_table(&self, shapes: &mut Vec<Shape>) -> Rect {
        const HEAD: f64 = 44.0;
        let letters: Vec<String> =
            self.automaton.letters.iter().map(|digits| letter_text(digits)).collect();
        let cell = SMALL.width(&letters[0]).max(22.0) + 10.0;
        let block_width = HEAD + cell * letters.len() as f64;
        let blocks = self
            .states
            .len()
            .div_ceil(MOST_ROWS)
            .max((self.states.len() / 12).min((600.0 / block_width) as usize));
        let rows = self.states.len().div_ceil(blocks);
        let mut right = 0.0;
        for block in 0..self.states.len().div_ceil(rows) {
            let left = block as f64 * (block_width + 24.0);
            let column = |letter: usize| left + HEAD + cell * (letter as f64 + 0.5);
            right = left + block_width;
            for (letter, text) in letters.iter().enumerate() {
                shapes.push(Shape::text(
                    point(column(letter), ROW_HEIGHT / 2.0),
                    Anchor::Middle,
                    text,
                    SMALL,
                    SOFT_INK,
                ));
            }
            for (row, state) in self.states.clone().skip(block * rows).take(rows).enumerate() {
                let top = ROW_HEIGHT * (row + 1) as f64;
                shapes.push(Shape::straight(point(left, top), point(right, top), FAINT));
                self.paint_state(
                    state,
                    Rect { left, top: top + 2.0, width: HEAD - 6.0, height: ROW_HEIGHT - 4.0 },
                    shapes,
                );
                for (letter, to) in self.automaton.transitions[state].iter().enumerate() {
                    if self.states.contains(to) {
                        let at = point(column(letter), top + ROW_HEIGHT / 2.0);
                        shapes.push(Shape::text(at, Anchor::Middle, &to.to_string(), SMALL, INK));
                    }
                }
            }
        }
        Rect { left: 0.0, top: 0.0, width: right, height: ROW_HEIGHT * (rows + 1) as f64 }
    }
}
