//! The colours, lines and fonts of all pictures. No two meanings differ by colour alone, so that a
//! picture survives a photocopier.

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

/// The border of a panel or a band.
pub(super) const FAINT: Stroke = Stroke::solid(Colour(0xbcbcbc), 0.7);
pub(super) const COIN: Colour = Colour(0xfbe7a1);
pub(super) const COIN_RIM: Stroke = Stroke::solid(Colour(0x8a6d1a), 1.0);
/// A move that is not judged.
pub(super) const PLAIN_MOVE: Stroke = Stroke::solid(SOFT_INK, 1.4);
/// In the minimax style, a move that keeps a win or a draw.
pub(super) const BEST_MOVE: Stroke = Stroke::solid(INK, 3.4);
/// In the alpha-beta style, a move at which the search is cut off.
pub(super) const CUT_OFF: Stroke =
    Stroke { colour: Colour(0xb45309), width: 2.4, dash: Some((5.0, 3.0)) };
/// In the alpha-beta style, everything below a cut-off.
pub(super) const UNSEEN: Stroke =
    Stroke { colour: Colour(0xa0a0a0), width: 1.6, dash: Some((2.0, 2.4)) };
const THIN: Stroke = Stroke::solid(SOFT_INK, 1.1);

/// The colours of a position's card, or of its cell in a chart.
#[derive(Clone, Copy)]
pub(super) struct BoxStyle {
    pub fill: Colour,
    pub outline: Stroke,
    /// The colour of the text and the pieces.
    pub ink: Colour,
}

impl BoxStyle {
    /// A position that is not judged.
    pub const PLAIN: BoxStyle = BoxStyle { fill: PAPER, outline: THIN, ink: INK };
    /// In the minimax style, the end of a game.
    pub const LEAF: BoxStyle = BoxStyle { fill: Colour(0xd9dfe6), ..BoxStyle::PLAIN };
    /// In the alpha-beta style, a position that the search never sees.
    pub const PRUNED: BoxStyle = BoxStyle { outline: UNSEEN, ink: SOFT_INK, ..BoxStyle::PLAIN };

    /// The style for an outcome of the player to move, which is the same in every picture. Red
    /// always stands for winning, and the fills differ in lightness as well as in hue.
    pub fn of(outcome: Outcome) -> BoxStyle {
        match outcome {
            Outcome::Win => BoxStyle { fill: Colour(0xfbd7d4), ..BoxStyle::PLAIN },
            Outcome::Loss => BoxStyle { fill: Colour(0x3e4c59), outline: THIN, ink: PAPER },
            Outcome::Draw => BoxStyle {
                fill: Colour(0x8fbbf0),
                outline: Stroke::solid(Colour(0x1f6fd1), 2.2),
                ink: INK,
            },
            Outcome::Unknown => {
                BoxStyle { outline: Stroke { dash: Some((1.4, 2.6)), ..THIN }, ..BoxStyle::PLAIN }
            }
        }
    }

    pub fn shape(self, rect: Rect, radius: f64) -> Shape {
        Shape::outlined(rect, radius, self.fill, self.outline)
    }
}

/// The space around a picture that stands alone.
pub(super) const MARGIN: f64 = 24.0;
/// The space around a picture in a handout, whose page has margins of its own.
pub(super) const BARE_MARGIN: f64 = 4.0;

/// The line for a move with this mark, or for one whose quality is unknown.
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

/// A background, and the colour of the text on it.
pub(super) struct Colours {
    pub fill: Colour,
    pub ink: Colour,
}

/// The colours of the band behind a player's turn.
pub(super) fn turn(player: Player) -> Colours {
    match player {
        Player::First => Colours { fill: Colour(0xfff7e6), ink: Colour(0x8a5200) },
        Player::Second => Colours { fill: Colour(0xf4f1fc), ink: Colour(0x54399c) },
    }
}

/// The colours of a tag that names this winner, or none.
pub(super) fn tag(winner: Option<Player>) -> Colours {
    match winner {
        Some(Player::First) => Colours { fill: Colour(0xffcf5c), ink: INK },
        Some(Player::Second) => Colours { fill: Colour(0x54399c), ink: PAPER },
        None => Colours { fill: SOFT_INK, ink: PAPER },
    }
}
