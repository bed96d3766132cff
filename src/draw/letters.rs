//! Checks that a format can print the names and the title that the user chose.

use super::{print, tikz};
use crate::format::Format;
use crate::{Error, Words};

impl Words {
    /// Fails if the fonts of `format` lack a letter of the players' names or of the title.
    pub(crate) fn suit(&self, format: Format) -> Result<(), Error> {
        let lacks = match format {
            Format::Png | Format::Pdf => print::lacks,
            Format::Tex => tikz::lacks,
            _ => return Ok(()),
        };
        super::font::check_letters(&self.chosen_text(), format, lacks)
    }
}
