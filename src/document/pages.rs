//! Lays a document out on A4 pages, each an SVG, for printing on both sides.

use super::Document;
use super::strips::{self, CAPTION, SOFT_INK, Strip};
use crate::draw::paper::{HEIGHT, MARGIN, PAGE_HEIGHT, PAGE_WIDTH, WIDTH};
use crate::draw::scene::{Anchor, Shape, point};
use crate::explain::lesson::Block;

/// The scales at which pictures are tried. The first one that needs the fewest pages is used.
const ZOOMS: [f64; 4] = [1.0, 0.9, 0.83, 0.76];
/// A picture may shrink by this further factor, if that keeps it from going to the next page.
const SQUEEZE: f64 = 0.9;
/// The most lines that are added to each answer, to fill a worksheet's paper.
const MOST_SPARE_LINES: usize = 3;

/// A strip at its place on a page.
pub(super) struct Placed<'a> {
    pub strip: &'a Strip,
    pub top: f64,
    /// The factor by which the strip is scaled down.
    pub shrinking: f64,
}

type Page<'a> = Vec<Placed<'a>>;

/// Distributes strips over pages of `height`, with their pictures at `zoom`. A group of strips that
/// keep together shares a page, unless no page could hold it.
pub(super) fn paginate(strips: &[Strip], height: f64, zoom: f64) -> Vec<Page<'_>> {
    let mut pages = Vec::new();
    let mut page = Page::new();
    let mut used = 0.0;
    for group in strips.chunk_by(|above, _| above.keeps_with_next) {
        let height_at = |zoom| -> f64 {
            group.iter().map(|strip| strip.space_above + strip.height * strip.shrinking(zoom)).sum()
        };
        let fitting_zoom =
            [zoom, SQUEEZE * zoom].into_iter().find(|&zoom| used + height_at(zoom) <= height);
        let needs_new_page = fitting_zoom.is_none() && height_at(zoom) <= height;
        for (index, strip) in group.iter().enumerate() {
            let shrinking = strip.shrinking(fitting_zoom.unwrap_or(zoom));
            let is_full = used + strip.space_above + strip.height * shrinking > height + 0.01;
            if used > 0.0 && (is_full || (index == 0 && needs_new_page)) {
                pages.push(std::mem::take(&mut page));
                used = 0.0;
                if let Some(head) = &strip.head {
                    page.push(Placed { strip: head, top: 0.0, shrinking: 1.0 });
                    used = head.height;
                }
            }
            let top = if used > 0.0 { used + strip.space_above } else { 0.0 };
            used = top + strip.height * shrinking;
            page.push(Placed { strip, top, shrinking });
        }
    }
    pages.push(page);
    pages
}

/// The pages at the largest zoom that needs no more of them than any other.
fn fewest_pages(strips: &[Strip]) -> Vec<Page<'_>> {
    ZOOMS
        .into_iter()
        .map(|zoom| paginate(strips, HEIGHT, zoom))
        .min_by_key(Vec::len)
        .unwrap_or_default()
}

fn is_pupils_sheet(part: &[Block]) -> bool {
    part.iter().any(|block| matches!(block, Block::AnswerLines(_)))
}

/// The strips of a part of the document. Each answer gets as many more lines as there is room for
/// without another sheet of paper.
fn with_spare_lines(part: &[Block]) -> Vec<Strip> {
    let plain = strips::lay_out(part, WIDTH);
    if !is_pupils_sheet(part) {
        return plain;
    }
    let sheets_needed = fewest_pages(&plain).len().div_ceil(2);
    for spare in (1..=MOST_SPARE_LINES).rev() {
        let mut blocks = part.to_vec();
        for block in &mut blocks {
            if let Block::AnswerLines(count) = block {
                *count += spare;
            }
        }
        let strips = strips::lay_out(&blocks, WIDTH);
        if paginate(&strips, HEIGHT, 1.0).len().div_ceil(2) == sheets_needed {
            return strips;
        }
    }
    plain
}

/// The SVG of a page of this size, with a line of text in its bottom margin.
pub(super) fn page_svg(
    (width, height): (f64, f64),
    margin: f64,
    body: &str,
    footer: &str,
) -> String {
    let at = point(width / 2.0, height - 0.7 * margin);
    let footer = Shape::text(at, Anchor::Middle, footer, CAPTION, SOFT_INK);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{body}{footer}</svg>"#
    )
}

/// A footer such as "Title · 1 / 2", by which loose sheets can be sorted. A long title is cut to
/// its first line.
pub(super) fn footer(title: &str, index: usize, count: usize) -> String {
    let title = &CAPTION.wrap(title, 0.8 * WIDTH)[0];
    format!("{title} · {} / {count}", index + 1)
}

/// The SVG of each page. Every [`Block::Page`] begins a part, whose pages are numbered on their
/// own.
pub(super) fn compose(document: &Document) -> Vec<String> {
    let mut blocks = vec![Block::Page(document.title.clone())];
    blocks.extend_from_slice(&document.blocks);
    let parts: Vec<_> = blocks.chunk_by(|_, next| !matches!(next, Block::Page(_))).collect();
    let size = (PAGE_WIDTH, PAGE_HEIGHT);
    let mut svgs = Vec::new();
    for part in &parts {
        let Block::Page(title) = &part[0] else { continue };
        let strips = with_spare_lines(part);
        let pages = fewest_pages(&strips);
        for (index, page) in pages.iter().enumerate() {
            let mut body = String::new();
            for Placed { strip, top, shrinking } in page {
                body += &strip.svg_at(MARGIN, MARGIN + top, WIDTH, *shrinking);
            }
            svgs.push(page_svg(size, MARGIN, &body, &footer(title, index, pages.len())));
        }
        // Add a blank side, so that nothing else is printed on the back of a pupil's sheet.
        if pages.len() % 2 == 1 && is_pupils_sheet(part) && parts.len() > 1 {
            svgs.push(page_svg(size, MARGIN, "", ""));
        }
    }
    svgs
}
