//! Colours, lines and fonts. No two meanings differ by colour alone.

use super::font::Font;
use super::scene::{Colour, Rect, Shape, Stroke};
use crate::solve::tree::Mark;
use crate::{Outcome, Player};

pub(super) const PAPER: Colour = Colour(0xffffff);
pub(super) const INK: Colour = Colour(0x1f2933);
pub(super) const SOFT_INK: Colour = Colour(0x52606d);

pub(super) const TITLE: Font = Font { size: 19.0, bold: true };
pub(super) const PROSE: Font = Font { size: 13.0, bold: false };
pub(super) const STRONG: Font = Font { size: 13.0, bold: true };
pub(super) const SMALL: Font = Font { size: 11.5, bold: false };
pub(super) const TINY: Font = Font { size: 10.0, bold: false };
pub(super) const TAG: Font = Font { size: 10.5, bold: true };

pub(super) const FAINT: Stroke = Stroke::solid(Colour(0xbcbcbc), 0.7);
/// A move that is not judged.
pub(super) const PLAIN_MOVE: Stroke = Stroke::solid(SOFT_INK, 1.4);
/// In the minimax style, a move that keeps a win or a draw.
pub(super) const BEST_MOVE: Stroke = Stroke::solid(INK, 3.4);
/// In the alpha-beta style, the move at which the search is cut off, and those below it.
pub(super) const CUT_OFF: Stroke =
    Stroke { colour: Colour(0xb45309), width: 2.4, dash: Some((5.0, 3.0)) };
pub(super) const UNSEEN: Stroke =
    Stroke { colour: Colour(0xa0a0a0), width: 1.6, dash: Some((2.0, 2.4)) };
const THIN: Stroke = Stroke::solid(SOFT_INK, 1.1);

/// How a position looks.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub fill: Colour,
    pub outline: Stroke,
    pub ink: Colour,
}

impl Face {
    /// A position that is not judged.
    pub const PLAIN: Face = Face { fill: PAPER, outline: THIN, ink: INK };
    /// In the minimax style, the end of a game.
    pub const LEAF: Face = Face { fill: Colour(0xd9dfe6), ..Face::PLAIN };
    /// In the alpha-beta style, a position that the search never sees.
    pub const PRUNED: Face = Face { outline: UNSEEN, ink: SOFT_INK, ..Face::PLAIN };

    /// By the outcome for the player to move, alike in every picture. Red always stands for
    /// winning, and the fills differ in lightness, for photocopies.
    pub fn of(outcome: Outcome) -> Face {
        match outcome {
            Outcome::Win => Face { fill: Colour(0xfbd7d4), ..Face::PLAIN },
            Outcome::Loss => Face { fill: Colour(0x3e4c59), outline: THIN, ink: PAPER },
            Outcome::Draw => Face {
                fill: Colour(0x8fbbf0),
                outline: Stroke::solid(Colour(0x1f6fd1), 2.2),
                ink: INK,
            },
            Outcome::Unknown => {
                Face { outline: Stroke { dash: Some((1.4, 2.6)), ..THIN }, ..Face::PLAIN }
            }
        }
    }

    pub fn shape(self, rect: Rect, radius: f64) -> Shape {
        Shape::outlined(rect, radius, (self.fill, self.outline))
    }
}

/// The space around a picture. A bare one stands on a page that has margins of its own.
pub(super) fn margin(bare: bool) -> f64 {
    if bare { 4.0 } else { 24.0 }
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
