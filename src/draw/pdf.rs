//! SVG → PDF, with selectable text.

use krilla::Document;
use krilla::geom::Size;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};

use super::fonts::{typeset, unprintable};
use crate::Error;

const POINTS_PER_PIXEL: f32 = 0.75;
/// The longest side that viewers accept, in points. A larger picture is scaled down to it.
const LONGEST_SIDE: f32 = 14_400.0;

/// One page for each SVG, of that SVG's size.
pub(crate) fn pdf(pages: &[String]) -> Result<Vec<u8>, Error> {
    let mut document = Document::new();
    for svg in pages {
        let drawing = typeset(svg)?;
        let (width, height) = (drawing.size().width(), drawing.size().height());
        let scale = POINTS_PER_PIXEL.min(LONGEST_SIDE / width.max(height));
        let size = Size::from_wh(width * scale, height * scale)
            .ok_or_else(|| unprintable(format!("{width} × {height}")))?;
        let mut page = document.start_page_with(PageSettings::new(size));
        let mut surface = page.surface();
        surface.draw_svg(&drawing, size, SvgSettings::default());
        surface.finish();
        page.finish();
    }
    document.finish().map_err(|error| unprintable(format!("{error:?}")))
}
