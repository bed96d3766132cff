//! Game trees → pictures, and text for a terminal.
//!
//! A picture is made in three steps, so that each can vary without the others: `layout` places
//! every position and move, `paint` turns that into a `scene` of plain shapes, and `svg` or
//! `tikz` writes it.

mod captions;
mod card;
mod chart;
mod diagram;
pub(crate) mod font;
#[cfg(feature = "cli")]
mod fonts;
#[cfg(feature = "cli")]
mod format;
mod layers;
mod layout;
mod legend;
mod options;
mod paint;
#[cfg(feature = "cli")]
pub(crate) mod pdf;
pub(crate) mod plot;
#[cfg(feature = "cli")]
pub(crate) mod png;
mod prose;
pub(crate) mod scene;
pub(crate) mod style;
mod svg;
pub(crate) mod text;
mod tidy;
mod tikz;

use self::captions::Captions;
#[cfg(feature = "cli")]
pub(crate) use self::format::PictureFormat;
use self::layout::Layout;
pub(crate) use self::options::{PictureOptions, Style};
pub(crate) use self::scene::Scene;
use crate::{GameTree, Words};

impl GameTree {
    /// The tree as a picture, with the rules above it and a legend below.
    ///
    /// ```
    /// use laststone::{Position, Rules, Solver, TreeOptions, Words};
    ///
    /// let mut solver = Solver::new(&Rules::parse("take 1,2; last loses")?);
    /// let tree = solver.tree(&Position::new([5])?, &TreeOptions::default());
    /// let svg = tree.to_svg(&Words::default().with_players("Dog", "Elephant"));
    /// assert!(svg.starts_with("<svg") && svg.contains("Elephant"));
    /// # Ok::<(), laststone::Error>(())
    /// ```
    pub fn to_svg(&self, words: &Words) -> String {
        self.scene(words, &PictureOptions::default()).to_svg()
    }

    pub(crate) fn scene(&self, words: &Words, options: &PictureOptions) -> Scene {
        let captions = Captions::new(self, words).with_options(options);
        let mut scene = paint::paint(&captions, &Layout::new(&captions));
        if options.style != Style::Colour {
            scene.remove_colour();
        }
        scene
    }
}
