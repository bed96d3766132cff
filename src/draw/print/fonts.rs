//! Parses our SVG with only the embedded fonts, so that the result is the same on every machine.

use std::sync::{Arc, LazyLock};

use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{Options, Tree};
use ttf_parser::Face;

use crate::draw::font::check_letters;
use crate::format::Format;
use crate::{Budget, Error, Lease, phrase};

const FAMILY: &str = "DejaVu Sans";
/// Typesetting turns every letter into an outline, which takes about this many times the SVG's
/// bytes.
const BYTES_PER_SVG_BYTE: usize = 40;

static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    for font in [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans_mono::regular()] {
        fonts.load_font_source(Source::Binary(Arc::new(font)));
    }
    fonts.set_serif_family(FAMILY);
    fonts.set_sans_serif_family(FAMILY);
    fonts.set_monospace_family("DejaVu Sans Mono");
    Arc::new(fonts)
});

/// Whether the letter would be printed as an empty box.
pub(crate) fn lacks(letter: char) -> bool {
    static FACES: LazyLock<Vec<Face>> = LazyLock::new(|| {
        [dejavu::sans::regular(), dejavu::sans::bold()]
            .into_iter()
            .flat_map(|font| Face::parse(font, 0))
            .collect()
    });
    !letter.is_ascii() && FACES.iter().all(|face| face.glyph_index(letter).is_none())
}

/// Parses `svg` and sets its text in the embedded fonts. Returns the drawing and the lease on its
/// memory. If the fonts lack a letter, the error names the `format` that was asked for.
pub(super) fn typeset(svg: &str, format: Format, budget: &Budget) -> Result<(Tree, Lease), Error> {
    check_letters(svg, format, lacks)?;
    let lease = budget.reserve(svg.len() * BYTES_PER_SVG_BYTE)?;
    let options =
        Options { font_family: FAMILY.into(), fontdb: FONTS.clone(), ..Options::default() };
    Ok((Tree::from_str(svg, &options).map_err(unprintable)?, lease))
}

pub(super) fn unprintable(cause: impl ToString) -> Error {
    Error::new(phrase!("error-unprintable", cause = cause.to_string()))
}
