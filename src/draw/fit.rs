//! Which of several trees can be read on a page or a screen, and which way round.

use super::PictureOptions;
use super::paper::{self, LEAST_SCALE};
use crate::explain::lesson::figure::Stage;
use crate::{GameTree, Words};

/// Where a tree is cut anyway, it is cut so as to be at least this large.
const CUT_SCALE: f64 = 0.75;

/// The room for a picture on a small projector, in CSS pixels.
const SCREEN: (f64, f64) = (1200.0, 600.0);

impl GameTree {
    /// `options` for a screen. The tree stands upright, unless it overflows and sideways is much
    /// larger. A screen scrolls, so it takes a whole tree of any size; but a part of one that
    /// overflows gives `None` if the caller `has_smaller` to show.
    pub(crate) fn on_screen(
        &self,
        words: &Words,
        options: PictureOptions,
        has_smaller: bool,
    ) -> Option<PictureOptions> {
        let scaled = |options| {
            let (width, height) = self.scene(words, &options).size();
            ((SCREEN.0 / width).min(SCREEN.1 / height), options)
        };
        let upright = scaled(options);
        let is_all_drawn = self.is_whole_at(options.stage);
        let sideways = is_all_drawn.then(|| scaled(PictureOptions { sideways: true, ..options }));
        let (scale, options) =
            sideways.filter(|(scale, _)| upright.0 < (0.75 * scale).min(1.0)).unwrap_or(upright);
        (scale >= 1.0 || !has_smaller || is_all_drawn && !self.is_cut_short()).then_some(options)
    }

    /// Whether `stage` shows all of the tree. Only then is it turned sideways, as a part would
    /// take as much room there as the whole.
    pub(crate) fn is_whole_at(&self, stage: Stage) -> bool {
        [Stage::default(), Stage::Grown(self.depth())].contains(&stage)
    }

    /// The scale at which the whole tree is printed, and its height then.
    fn printed(&self, words: &Words, options: PictureOptions) -> (f64, f64) {
        let whole = PictureOptions { stage: Stage::default(), ..options };
        // A handout has the same pictures whatever the names, which only make them a little
        // smaller.
        let brief = options.bare.then(|| words.clone().with_players("1", "2"));
        let size = self.scene(brief.as_ref().unwrap_or(words), &whole).size();
        let scale = if options.bare { paper::scale(size) } else { paper::scale_alone(size) };
        (scale, scale * size.1)
    }

    /// `options`, perhaps turned sideways, if the tree can be read. It stands upright, unless
    /// sideways it is much larger, or in a handout takes far less of the page.
    fn fitted(
        &self,
        words: &Words,
        options: PictureOptions,
        may_turn: bool,
    ) -> Option<PictureOptions> {
        let least = if self.is_cut() { CUT_SCALE } else { LEAST_SCALE };
        let (scale, height) = self.printed(words, options);
        if may_turn {
            let sideways = PictureOptions { sideways: true, ..options };
            let (turned, turned_height) = self.printed(words, sideways);
            let saves_paper = options.bare && turned >= 0.8 && turned_height < 0.55 * height;
            if turned >= least && (scale < least.max(0.75 * turned) || saves_paper) {
                return Some(sideways);
            }
        }
        (scale >= least).then_some(options)
    }
}

/// The first of `trees` that can be read on a page, and the options to draw it with.
pub(crate) fn first_legible<Tree: std::borrow::Borrow<GameTree>>(
    trees: impl IntoIterator<Item = Tree>,
    words: &Words,
    options: PictureOptions,
    may_turn: bool,
) -> Option<(Tree, PictureOptions)> {
    trees
        .into_iter()
        .find_map(|tree| tree.borrow().fitted(words, options, may_turn).map(|fit| (tree, fit)))
}
