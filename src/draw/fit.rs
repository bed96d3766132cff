//! Decides whether a tree is legible on a page or a screen, and whether to turn it sideways.

use std::borrow::Borrow;

use super::PictureOptions;
use super::paper::{self, LEAST_SCALE};
use crate::explain::lesson::figure::Stage;
use crate::{GameTree, Words};

/// The least scale for a tree that is cut anyway. If it would be smaller, it is better cut further.
const CUT_SCALE: f64 = 0.75;

/// A tree is turned sideways if its upright scale is less than this part of its sideways one.
const TURNING_RATIO: f64 = 0.75;

/// The width for a picture on a small projector, in CSS pixels.
const SCREEN_WIDTH: f64 = 1200.0;
/// The height for a picture on a small projector, in CSS pixels.
const SCREEN_HEIGHT: f64 = 600.0;

/// How large a tree comes out on paper.
struct Printed {
    scale: f64,
    /// The height at that scale.
    height: f64,
}

impl GameTree {
    /// Adapts `options` to a screen. The tree stands upright, unless it overflows and is much
    /// larger sideways.
    ///
    /// A screen scrolls, so a complete tree of any size is accepted. But a partial one that
    /// overflows gives `None` if the caller `has_smaller` to show in its place.
    pub(crate) fn on_screen(
        &self,
        words: &Words,
        mut options: PictureOptions,
        has_smaller: bool,
    ) -> Option<PictureOptions> {
        let scale_with = |options| {
            let (width, height) = self.scene(words, &options).size();
            (SCREEN_WIDTH / width).min(SCREEN_HEIGHT / height)
        };
        let mut scale = scale_with(options);
        let is_all_drawn = self.is_whole_at(options.stage);
        if is_all_drawn {
            let sideways = PictureOptions { sideways: true, ..options };
            let sideways_scale = scale_with(sideways);
            if scale < (TURNING_RATIO * sideways_scale).min(1.0) {
                options = sideways;
                scale = sideways_scale;
            }
        }
        let is_complete = is_all_drawn && !self.is_cut_short();
        (scale >= 1.0 || is_complete || !has_smaller).then_some(options)
    }

    /// Whether `stage` shows all of the tree. Only then may it be turned sideways, as a part would
    /// take as much room that way as the whole.
    pub(crate) fn is_whole_at(&self, stage: Stage) -> bool {
        [Stage::default(), Stage::Grown(self.depth())].contains(&stage)
    }

    /// Measures the whole tree on paper, whatever stage `options` ask for.
    fn printed(&self, words: &Words, options: PictureOptions) -> Printed {
        let whole = PictureOptions { stage: Stage::default(), ..options };
        let size = if options.bare {
            // Measure with short names, so that the players' names do not change which pictures a
            // handout has. Longer ones only make them a little smaller.
            self.scene(&words.clone().with_players("1", "2"), &whole).size()
        } else {
            self.scene(words, &whole).size()
        };
        let scale = if options.bare { paper::scale(size) } else { paper::scale_alone(size) };
        let (_, height) = size;
        Printed { scale, height: scale * height }
    }

    /// Adapts `options` to a page, or gives `None` if the tree would not be legible. The tree
    /// stands upright, unless sideways it is much larger, or takes far less of a handout's page.
    fn fitted(
        &self,
        words: &Words,
        options: PictureOptions,
        may_turn: bool,
    ) -> Option<PictureOptions> {
        let least = if self.is_cut() { CUT_SCALE } else { LEAST_SCALE };
        let upright = self.printed(words, options);
        if may_turn {
            let sideways = PictureOptions { sideways: true, ..options };
            let turned = self.printed(words, sideways);
            let is_much_larger = upright.scale < least.max(TURNING_RATIO * turned.scale);
            let saves_paper =
                options.bare && turned.scale >= 0.8 && turned.height < 0.55 * upright.height;
            if turned.scale >= least && (is_much_larger || saves_paper) {
                return Some(sideways);
            }
        }
        (upright.scale >= least).then_some(options)
    }
}

/// The first of `trees` that can be read on a page, and the options to draw it with.
pub(crate) fn first_legible<Tree: Borrow<GameTree>>(
    trees: impl IntoIterator<Item = Tree>,
    words: &Words,
    options: PictureOptions,
    may_turn: bool,
) -> Option<(Tree, PictureOptions)> {
    for tree in trees {
        if let Some(fitted) = tree.borrow().fitted(words, options, may_turn) {
            return Some((tree, fitted));
        }
    }
    None
}
