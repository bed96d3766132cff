//! Lays a document out as 16:9 slides, each an SVG. A step of the document takes one slide, or more
//! if its words do not fit beside its picture.

use super::pages::{Placed, footer, page_svg, paginate};
use super::strips::{self, Strip};
use super::{Document, Step};
use crate::explain::lesson::{Block, Picture};

const SLIDE_WIDTH: f64 = 768.0;
const SLIDE_HEIGHT: f64 = 432.0;
/// A slide is laid out small, with the fonts of a page, and then enlarged by this factor. So its
/// text comes out large.
pub(super) const ENLARGEMENT: f64 = 5.0 / 3.0;
const MARGIN: f64 = 26.0;
/// The width inside the margins.
const WIDTH: f64 = SLIDE_WIDTH - 2.0 * MARGIN;
/// The height inside the margins, less a little room above the footer.
const HEIGHT: f64 = SLIDE_HEIGHT - 2.0 * MARGIN - 4.0;
/// How far the heading is moved up into the margin, to cancel the space that it has above it.
const HEADING_LIFT: f64 = 14.0;
/// The width of the column of words beside a tall picture.
const COLUMN_WIDTH: f64 = 236.0;
/// The space between that column and the picture.
const GUTTER: f64 = 14.0;
/// The room for a picture's caption.
const CAPTION_HEIGHT: f64 = 34.0;
/// Words share a slide with a picture only if it keeps this part of the size that it has alone.
const LEAST_SHARED_SCALE: f64 = 0.68;

fn height(strips: &[Strip]) -> f64 {
    strips.iter().map(|strip| strip.space_above + strip.height).sum()
}

/// The SVG of the strips, one under another from `top` down.
fn column(strips: &[Strip], left: f64, top: f64, width: f64) -> String {
    let mut svg = String::new();
    let mut bottom = top;
    for strip in strips {
        bottom += strip.space_above + strip.height;
        svg += &strip.svg_at(left, bottom - strip.height, width, 1.0);
    }
    svg
}

/// The body of a slide with the words above the picture or beside it, whichever leaves the picture
/// larger. `None` if the words would make it too small.
fn illustrated(heading: &[Strip], words: &[Block], picture: &Picture) -> Option<String> {
    let top = MARGIN - HEADING_LIFT + height(heading);
    let room = HEIGHT + HEADING_LIFT - height(heading);
    let (picture_width, picture_height) = picture.size;
    let scale_within = |width: f64, height: f64| {
        (width / picture_width).min((height - CAPTION_HEIGHT) / picture_height).min(1.0)
    };

    let words_above = strips::lay_out(words, WIDTH);
    let scale_below = scale_within(WIDTH, room - height(&words_above) - 8.0);

    let words_beside = strips::lay_out(words, COLUMN_WIDTH);
    let width_beside = WIDTH - COLUMN_WIDTH - GUTTER;
    let is_wide = |block: &Block| matches!(block, Block::Table { .. } | Block::Columns { .. });
    let fits_column = height(&words_beside) <= room && !words.iter().any(is_wide);
    let scale_beside = if fits_column { scale_within(width_beside, room) } else { 0.0 };

    let least_scale = LEAST_SHARED_SCALE * scale_within(WIDTH, room);
    if !words.is_empty() && scale_below.max(scale_beside) < least_scale {
        return None;
    }
    if scale_below >= scale_beside {
        let drawn = strips::picture(picture, scale_below, WIDTH);
        let drawn = column(&drawn, MARGIN, top + height(&words_above) + 8.0, WIDTH);
        Some(column(&words_above, MARGIN, top, WIDTH) + &drawn)
    } else {
        let drawn = strips::picture(picture, scale_beside, width_beside);
        let drawn = column(&drawn, MARGIN + COLUMN_WIDTH + GUTTER, top + 4.0, width_beside);
        Some(column(&words_beside, MARGIN, top, COLUMN_WIDTH) + &drawn)
    }
}

/// The bodies of the slides that hold `words` and no picture.
fn plain(heading: &[Strip], words: &[Block]) -> Vec<String> {
    let strips = strips::lay_out(words, WIDTH);
    let start = MARGIN - 6.0 + height(heading);
    let mut bodies = Vec::new();
    for page in paginate(&strips, MARGIN + HEIGHT - start, 1.0) {
        if page.is_empty() {
            continue;
        }
        let mut body = String::new();
        for Placed { strip, top, .. } in page {
            body += &strip.svg_at(MARGIN, start + top, WIDTH, 1.0);
        }
        bodies.push(body);
    }
    bodies
}

/// The bodies of one step's slides. The picture shares its slide with as many of the last blocks as
/// fit, and the others get slides before it.
fn bodies(heading: &[Strip], step: &Step) -> Vec<String> {
    if let Some(picture) = step.picture {
        for split in 0..=step.blocks.len() {
            let (before, shared) = step.blocks.split_at(split);
            if let Some(last) = illustrated(heading, shared, picture) {
                let mut bodies = plain(heading, before);
                bodies.push(last);
                return bodies;
            }
        }
    }
    plain(heading, &step.blocks)
}

/// The SVG of each slide.
pub(super) fn compose(document: &Document) -> Vec<String> {
    let mut contents = Vec::new();
    for (index, step) in document.steps().iter().enumerate() {
        let mut blocks = Vec::new();
        if index == 0 {
            blocks.push(Block::Page(document.title.clone()));
        }
        blocks.push(Block::Heading(step.heading.into()));
        let heading = strips::lay_out(&blocks, WIDTH);
        let heading_svg = column(&heading, MARGIN, MARGIN - HEADING_LIFT, WIDTH);
        for body in bodies(&heading, step) {
            contents.push(heading_svg.clone() + &body);
        }
    }
    let mut slides = Vec::new();
    for (index, content) in contents.iter().enumerate() {
        let footer = footer(&document.title, index, contents.len());
        slides.push(page_svg((SLIDE_WIDTH, SLIDE_HEIGHT), MARGIN, content, &footer));
    }
    slides
}
