//! The words for a game of fixed length.

use crate::explain::Words;
use crate::rules::{HeapRange, Var};
use crate::solve::argument::{Clock, FixedLength};
use crate::{Int, Phrase, Position, join, phrase};

/// The lengths of more heaps than this are not written out as a sum.
const MOST_TERMS: usize = 8;

fn parity(is_odd: bool) -> &'static str {
    if is_odd { "odd" } else { "even" }
}

impl Words {
    /// Says what every move does, where the game ends, and who gains by which length.
    pub(crate) fn fixed_length(&self, length: &FixedLength) -> Vec<Phrase> {
        let mut sentences = vec![match &length.clock {
            Clock::Steps { measure, step, ends } => self.steps(*measure, step, ends),
            Clock::Parity { end: Some(end), .. } => phrase!("argued-parity-to", end = end),
            Clock::Parity { ends_odd, .. } => phrase!("argued-parity", parity = parity(*ends_odd)),
            Clock::Splits => phrase!("argued-splits"),
            Clock::Merges => phrase!("argued-merges"),
        }];
        let what = if matches!(length.clock, Clock::Parity { .. }) { "parity" } else { "number" };
        sentences.push(phrase!("argued-length", what = what));
        sentences.push(phrase!("argued-length-wins", parity = parity(length.last_move_wins)));
        sentences.extend(length.sizes.scope().filter(|_| length.heap_count != Some(1)));
        sentences
    }

    fn steps(&self, measure: Option<Var>, step: &Int, ends: &HeapRange) -> Phrase {
        let what = match measure {
            None => "each",
            Some(Var::Smallest) => "smallest",
            Some(_) => "total",
        };
        let way = if step.is_negative() { "down" } else { "up" };
        let end = if step.is_negative() { &ends.high } else { &ends.low };
        let bound = if ends.low == ends.high { "exact" } else { way };
        phrase!("argued-steps", what = what, way = way, step = step.abs(), bound = bound, end = end)
    }

    /// Counts the moves from one position, and says who makes the last.
    pub(crate) fn length_from(&self, length: &FixedLength, position: &Position) -> Vec<Phrase> {
        let lengths = length.lengths(position);
        let moves = lengths.iter().fold(Int::ZERO, |sum, length| sum + length);
        let total = position.stones();
        let mut is_odd = moves.bit(0);
        let count = match &length.clock {
            Clock::Parity { ends_odd, .. } => {
                is_odd = total.bit(0) != *ends_odd;
                phrase!(
                    "argued-count-parity",
                    total = &total,
                    now = parity(total.bit(0)),
                    parity = parity(is_odd)
                )
            }
            Clock::Splits => {
                phrase!("argued-count-splits", from = &total - &moves, to = total, n = moves)
            }
            _ if (2..=MOST_TERMS).contains(&lengths.len()) => {
                phrase!("argued-count-sum", terms = join(&lengths, " + "), n = moves)
            }
            _ => phrase!("argued-count", heaps = self.heaps(position.heaps()), n = moves),
        };
        let last = self.player(if is_odd { position.turn() } else { position.turn().other() });
        vec![
            count,
            phrase!(
                "argued-last-move",
                player = last,
                result = if length.last_move_wins { "win" } else { "lose" }
            ),
        ]
    }
}
