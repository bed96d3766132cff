//! Converts SVG to PDF, with selectable text.

use krilla::Document;
use krilla::geom::Size;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};

use super::fonts::{typeset, unprintable};
use crate::format::Format;
use crate::{Budget, Error};

const POINTS_PER_PIXEL: f32 = 0.75;
/// The longest side that viewers accept, in points. A larger picture is scaled down to it.
const LONGEST_SIDE: f32 = 14_400.0;
/// The memory for a page, as SVG and as the PDF writer keeps it, for each byte of that SVG.
const BYTES_PER_SVG_BYTE: usize = 4;

/// One page for each SVG, of that SVG's size times `scale`.
pub(crate) fn pdf(pages: &[String], scale: f64, budget: &Budget) -> Result<Vec<u8>, Error> {
    // Allow a moment even if the solver has used all the time, so that its results get printed.
    let budget = budget.at_least(crate::budget::MOMENT);
    let _pages_lease =
        budget.reserve(pages.iter().map(|svg| svg.len() * BYTES_PER_SVG_BYTE).sum())?;
    let mut document = Document::new();
    for svg in pages {
        budget.check()?;
        let (drawing, _drawing_lease) = typeset(svg, Format::Pdf, &budget)?;
        let width = drawing.size().width();
        let height = drawing.size().height();
        let scale = (scale as f32 * POINTS_PER_PIXEL).min(LONGEST_SIDE / width.max(height));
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
