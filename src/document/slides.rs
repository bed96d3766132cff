//! A document → 16:9 slides, each an SVG, a step a slide.

use super::pages::{deal, foot, page};
use super::strips::{self, Strip};
use super::{Document, Step};
use crate::explain::lesson::{Block, Picture};

/// A slide is laid out this small, so that a page's type is large on it, and is then enlarged.
const SIZE: (f64, f64) = (768.0, 432.0);
pub(super) const ENLARGEMENT: f64 = 5.0 / 3.0;
const MARGIN: f64 = 26.0;
const WIDTH: f64 = SIZE.0 - 2.0 * MARGIN;
const HEIGHT: f64 = SIZE.1 - 2.0 * MARGIN - 4.0;
/// The column of words beside a tall picture.
const COLUMN: f64 = 236.0;
const GUTTER: f64 = 14.0;
/// The room for a caption.
const CAPTION: f64 = 34.0;

fn height(strips: &[Strip]) -> f64 {
    strips.iter().map(|strip| strip.space_above + strip.height).sum()
}

fn column(strips: &[Strip], left: f64, mut top: f64, width: f64) -> String {
    let placed = strips.iter().map(|strip| {
        top += strip.space_above + strip.height;
        strip.placed(left, top - strip.height, width, 1.0)
    });
    placed.collect()
}

/// The words above the picture or beside it, whichever leaves it larger. `None` if they leave it
/// much smaller than it would be alone.
fn illustrated(heading: &[Strip], words: &[Block], picture: &Picture) -> Option<String> {
    let top = MARGIN - 14.0 + height(heading);
    let room = HEIGHT + 14.0 - height(heading);
    let scale = |width: f64, room: f64| {
        (width / picture.size.0).min((room - CAPTION) / picture.size.1).min(1.0)
    };
    let above = strips::of(words, WIDTH);
    let beside = strips::of(words, COLUMN);
    let rest = WIDTH - COLUMN - GUTTER;
    let below = scale(WIDTH, room - height(&above) - 8.0);
    let is_narrow = |block: &Block| !matches!(block, Block::Table { .. } | Block::Columns { .. });
    let aside = if height(&beside) <= room && words.iter().all(is_narrow) {
        scale(rest, room)
    } else {
        0.0
    };
    if !words.is_empty() && below.max(aside) < 0.68 * scale(WIDTH, room) {
        return None;
    }
    let body = if below >= aside {
        let drawn = strips::picture(picture, below, WIDTH);
        column(&above, MARGIN, top, WIDTH)
            + &column(&drawn, MARGIN, top + height(&above) + 8.0, WIDTH)
    } else {
        let drawn = strips::picture(picture, aside, rest);
        column(&beside, MARGIN, top, COLUMN)
            + &column(&drawn, MARGIN + COLUMN + GUTTER, top + 4.0, rest)
    };
    Some(body)
}

/// The slides of one step, without their heading. Words that do not fit beside the picture go
/// first.
fn bodies(heading: &[Strip], Step { blocks, picture, .. }: &Step) -> Vec<String> {
    let with_picture = picture.and_then(|picture| {
        (0..=blocks.len())
            .find_map(|first| Some((first, illustrated(heading, &blocks[first..], picture)?)))
    });
    let (first, last) = with_picture.unzip();
    let alone = strips::of(&blocks[..first.unwrap_or(blocks.len())], WIDTH);
    let top = MARGIN - 6.0 + height(heading);
    let dealt =
        deal(&alone, MARGIN + HEIGHT - top, 1.0).into_iter().filter(|placed| !placed.is_empty());
    let plain = dealt.map(|placed| {
        placed.iter().map(|(strip, down, _)| strip.placed(MARGIN, top + down, WIDTH, 1.0)).collect()
    });
    plain.chain(last).collect()
}

pub(super) fn compose(document: &Document) -> Vec<String> {
    let mut slides = Vec::new();
    for (index, step) in document.steps().iter().enumerate() {
        let title = (index == 0).then(|| Block::Page(document.title.clone()));
        let heading = strips::of(
            &title.into_iter().chain([Block::Heading(step.heading.into())]).collect::<Vec<_>>(),
            WIDTH,
        );
        let head = column(&heading, MARGIN, MARGIN - 14.0, WIDTH);
        slides.extend(bodies(&heading, step).into_iter().map(|body| head.clone() + &body));
    }
    let slide = |(index, body): (usize, &String)| {
        page(SIZE, MARGIN, body, &foot(&document.title, index, slides.len()))
    };
    slides.iter().enumerate().map(slide).collect()
}
