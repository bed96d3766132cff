//! The board and the sentences of a game at a terminal.

use crate::explain::text::aligned;
use crate::play::{Game, Opponent};
use crate::rules::row::filled;
use crate::{Int, Move, Words, say};

/// Stones are drawn while no heap has more.
const MOST_STONES_DRAWN: usize = 30;
/// A longer board is cut.
const MOST_ROWS: usize = 40;
/// A long row of coins shows this many at each end.
const COINS_AT_AN_END: usize = 5;
/// In digits. The other heaps are not padded to line up with a longer one.
const WIDEST_ALIGNED: usize = 60;

/// Stones in fives, to be counted at a glance.
fn stones(count: usize) -> String {
    (0..count).map(|index| if index % 5 == 0 { "  ●" } else { " ●" }).collect()
}

impl Words {
    /// The heaps, and under them any points.
    pub(super) fn board(&self, game: &Game) -> Vec<String> {
        let position = game.position();
        let rules = game.rules();
        let mut lines = if rules.is_row_of_coins() {
            self.row_of_coins(position.heaps())
        } else {
            self.rows_of_stones(position.heaps())
        };
        if rules.is_scored() {
            lines.push(format!(
                "  {}",
                self.say(&self.points(position, |player| self.side(game, player)))
            ));
        }
        lines
    }

    /// The coins that are left, under the numbers of their heaps. A long row shows its ends.
    fn row_of_coins(&self, heaps: &[Int]) -> Vec<String> {
        let left = filled(heaps);
        let is_shown = |index: &usize| {
            index - left.start < COINS_AT_AN_END || left.end - index <= COINS_AT_AN_END
        };
        let mut numbers = vec![String::new(), say!(self, "play-board-numbers")];
        let mut coins = vec![String::new(), say!(self, "play-board-coins")];
        for index in left.clone().filter(is_shown) {
            if index > left.start && !is_shown(&(index - 1)) {
                numbers.push(String::new());
                coins.push("…".into());
            }
            numbers.push((index + 1).to_string());
            coins.push(if heaps[index].is_zero() {
                String::new()
            } else {
                format!("({})", heaps[index])
            });
        }
        if left.is_empty() { Vec::new() } else { aligned(&[numbers, coins]) }
    }

    /// A line for each heap, with its number and its size.
    fn rows_of_stones(&self, heaps: &[Int]) -> Vec<String> {
        let shown = &heaps[..heaps.len().min(MOST_ROWS)];
        let few = |heap: &Int| heap.to_usize().filter(|&count| count <= MOST_STONES_DRAWN);
        let counts: Option<Vec<usize>> = shown.iter().map(few).collect();
        let counts = counts.filter(|_| !self.is_about_a_number());
        let number_width = shown.len().to_string().len();
        let widths = shown.iter().map(|heap| heap.to_string().len());
        let width = widths.filter(|&width| width <= WIDEST_ALIGNED).max().unwrap_or(0);
        let row = |(index, heap): (usize, &Int)| {
            let label = match heaps.len() {
                1 => say!(self, "play-board-only-heap"),
                _ => say!(self, "play-board-heap", n = format!("{:>number_width$}", index + 1)),
            };
            let drawn = counts.as_ref().map(|counts| stones(counts[index])).unwrap_or_default();
            format!("  {label} {:>width$}{drawn}", heap.to_string())
        };
        let mut lines: Vec<String> = shown.iter().enumerate().map(row).collect();
        if shown.len() < heaps.len() {
            lines.push(format!("  {}", say!(self, "play-board-cut", n = heaps.len())));
        }
        lines
    }

    /// "Type a move such as …", with a move that is legal now.
    pub(super) fn how_to_move(&self, game: &Game) -> Option<String> {
        let example = self.played(game.first_moves(1).ok()?.first()?);
        Some(match game.position().heaps().len() {
            1 => say!(self, "play-example", example = example),
            _ => say!(self, "play-example-heaps", example = example),
        })
    }

    pub(super) fn play_help(&self, game: &Game) -> Vec<String> {
        let mut lines: Vec<_> = self.how_to_move(game).into_iter().collect();
        lines.push(say!(self, "play-help-short"));
        lines.extend(say!(self, "play-help-commands").lines().map(|line| format!("  {line}")));
        lines
    }

    pub(super) fn welcome(&self, game: &Game) -> Vec<String> {
        let mut lines = vec![match game.opponent {
            Opponent::Perfect => say!(self, "play-against-perfect"),
            Opponent::Easy => say!(self, "play-against-easy"),
            Opponent::Human => say!(self, "play-against-human"),
        }];
        if let Some(side) = game.computer()
            && (self.has_players() || game.rules().visible().turn)
        {
            let you = self.player(side.other());
            let computer = self.player(side);
            lines.push(say!(self, "play-sides", you = you, computer = computer));
        }
        lines.push(say!(self, "play-commands"));
        lines
    }

    pub(super) fn prompt(&self, game: &Game) -> String {
        format!("{}> ", self.side(game, game.position().turn()))
    }

    /// A move that is about to be made.
    pub(super) fn moved(&self, game: &Game, played: &Move) -> String {
        format!("{}: {}", self.side(game, game.position().turn()), self.played_for(played))
    }
}
