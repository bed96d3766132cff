//! Names and titles with letters that a format cannot print.

use super::{print, tikz};
use crate::format::Format;
use crate::{Error, Words};

impl Words {
    /// Refuses names and a title that `format` has no font for.
    pub(crate) fn suit(&self, format: Format) -> Result<(), Error> {
        let lacks = match format {
            Format::Png | Format::Pdf => print::lacks,
            Format::Tex => tikz::lacks,
            _ => return Ok(()),
        };
        super::font::check_letters(&self.chosen_text(), format, lacks)
    }
}
