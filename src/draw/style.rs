//! Colours, lines and fonts. No two meanings differ by colour alone.

use super::font::Font;
use super::scene::{Colour, Stroke};
use crate::solve::tree::Mark;
use crate::{Outcome, Player};

pub(super) const PAPER: Colour = Colour(0xffffff);
pub(crate) const INK: Colour = Colour(0x1f2933);
pub(crate) const SOFT_INK: Colour = Colour(0x52606d);
pub(super) const STONE: Colour = Colour(0x3e4c59);

pub(super) const TITLE: Font = Font { size: 19.0, bold: true };
pub(super) const PROSE: Font = Font { size: 13.0, bold: false };
pub(super) const STRONG: Font = Font { size: 13.0, bold: true };
pub(super) const SMALL: Font = Font { size: 11.5, bold: false };
pub(super) const TAG: Font = Font { size: 10.5, bold: true };

pub(super) const FAINT: Stroke = Stroke::solid(Colour(0xbcbcbc), 0.7);
/// A move that is not judged.
pub(super) const PLAIN_MOVE: Stroke = Stroke::solid(SOFT_INK, 1.4);
/// In the minimax style, a move that keeps a win or a draw.
pub(super) const BEST_MOVE: Stroke = Stroke::solid(INK, 3.4);
/// The fill and outline of a position that is not judged.
pub(super) const PLAIN_CARD: (Colour, Stroke) = (PAPER, Stroke::solid(SOFT_INK, 1.1));

/// The space around a picture. A bare one stands on a page that has margins of its own.
pub(super) fn margin(bare: bool) -> f64 {
    if bare { 4.0 } else { 24.0 }
}

/// The fill, outline and text of a start in a chart. They differ in lightness, for photocopies.
pub(super) fn cell(outcome: Outcome) -> (Colour, Stroke, Colour) {
    match outcome {
        Outcome::Win => (Colour(0xf1faf3), Stroke::solid(Colour(0xa3b8aa), 0.7), INK),
        Outcome::Loss => (Colour(0xa8141f), Stroke::solid(Colour(0x6e0d14), 0.7), PAPER),
        Outcome::Draw => (Colour(0x8fbbf0), Stroke::solid(Colour(0x1f6fd1), 1.2), INK),
        Outcome::Unknown => (PAPER, card(outcome).1, INK),
    }
}

pub(super) fn move_line(mark: Option<Mark>) -> Stroke {
    let (colour, width, dash) = match mark {
        Some(Mark::Forced) => (0xd1242f, 4.2, None),
        Some(Mark::Winning) => (0xd1242f, 1.1, None),
        Some(Mark::Free) => (0x2f9e55, 2.3, None),
        Some(Mark::Holding) => (0x1f6fd1, 2.6, Some((10.0, 2.5))),
        Some(Mark::Mistake) => (0x7b8794, 1.4, Some((4.0, 3.5))),
        None => (0x52606d, 1.4, Some((1.4, 2.6))),
    };
    Stroke { colour: Colour(colour), width, dash }
}

/// The fill and outline of a position, by its outcome for the player to move.
pub(super) fn card(outcome: Outcome) -> (Colour, Stroke) {
    let thin = Stroke::solid(SOFT_INK, 1.1);
    match outcome {
        Outcome::Win => (PAPER, thin),
        Outcome::Loss => (Colour(0xd9dfe6), thin),
        Outcome::Draw => (Colour(0xeaf3ff), Stroke::solid(Colour(0x1f6fd1), 2.2)),
        Outcome::Unknown => (PAPER, Stroke { dash: Some((1.4, 2.6)), ..thin }),
    }
}

/// The band behind a player's turn, and the colour of their name on it.
pub(super) fn turn(player: Player) -> (Colour, Colour) {
    match player {
        Player::First => (Colour(0xfff7e6), Colour(0x8a5200)),
        Player::Second => (Colour(0xf4f1fc), Colour(0x54399c)),
    }
}

/// The fill and text of a tag that names a winner, or names none.
pub(super) fn tag(winner: Option<Player>) -> (Colour, Colour) {
    match winner {
        Some(Player::First) => (Colour(0xffcf5c), INK),
        Some(Player::Second) => (Colour(0x54399c), PAPER),
        None => (SOFT_INK, PAPER),
    }
}
