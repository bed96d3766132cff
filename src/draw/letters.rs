//! Names and titles with letters that a format cannot print.

use super::{print, tikz};
use crate::format::Format;
use crate::{Phrase, Words, phrase};

impl Words {
    /// Leaves out of the names and the title what `format` has no font for, and gives the warning.
    pub(crate) fn suit(&mut self, format: Format) -> Option<Phrase> {
        let letters = self.drop_letters(match format {
            Format::Png | Format::Pdf => print::lacks,
            Format::Tex => tikz::lacks,
            _ => return None,
        });
        (!letters.is_empty())
            .then(|| phrase!("warning-letters", format = format.ending(), letters = letters))
    }
}
