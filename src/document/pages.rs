//! A document → A4 pages, each an SVG, for printing on both sides.

use super::Document;
use super::strips::{self, CAPTION, SOFT_INK, Strip};
use crate::draw::paper::{HEIGHT, MARGIN, PAGE_HEIGHT, PAGE_WIDTH, WIDTH};
use crate::draw::scene::{Anchor, Shape, point};
use crate::explain::lesson::Block;

/// The scales that pictures are tried at. The first that needs the fewest pages is taken.
const ZOOMS: [f64; 4] = [1.0, 0.9, 0.83, 0.76];
/// One picture shrinks this much further sooner than go to the next page.
const SQUEEZE: f64 = 0.9;
const MOST_SPARE_LINES: usize = 3;

/// The strips of one page, each with its top and how much it shrinks.
type Dealt<'a> = Vec<(&'a Strip, f64, f64)>;

/// Deals strips to pages of `height`, with their pictures at `zoom`. Strips that keep together
/// share a page, unless no page could hold them.
pub(super) fn deal(strips: &[Strip], height: f64, zoom: f64) -> Vec<Dealt<'_>> {
    let mut pages = vec![Dealt::new()];
    let mut used = 0.0;
    for group in strips.chunk_by(|above, _| above.keeps_with_next) {
        let needs = |zoom| {
            group
                .iter()
                .map(|strip| strip.space_above + strip.height * strip.shrinking(zoom))
                .sum::<f64>()
        };
        let fitting = [zoom, SQUEEZE * zoom].into_iter().find(|&zoom| used + needs(zoom) <= height);
        let mut turns = fitting.is_none() && needs(zoom) <= height;
        for strip in group {
            let shrinking = strip.shrinking(fitting.unwrap_or(zoom));
            let is_full = used + strip.space_above + strip.height * shrinking > height + 0.01;
            if (std::mem::take(&mut turns) || is_full) && used > 0.0 {
                pages.push(Dealt::from_iter(strip.head.as_deref().map(|head| (head, 0.0, 1.0))));
                used = strip.head.as_ref().map_or(0.0, |head| head.height);
            }
            let top = if used > 0.0 { used + strip.space_above } else { 0.0 };
            used = top + strip.height * shrinking;
            pages.last_mut().into_iter().for_each(|page| page.push((strip, top, shrinking)));
        }
    }
    pages
}

fn tightest(strips: &[Strip]) -> Vec<Dealt<'_>> {
    ZOOMS
        .into_iter()
        .map(|zoom| deal(strips, HEIGHT, zoom))
        .min_by_key(Vec::len)
        .unwrap_or_default()
}

fn is_pupils(part: &[Block]) -> bool {
    part.iter().any(|block| matches!(block, Block::AnswerLines(_)))
}

/// The strips of a part, with as many more lines for each answer as its sheets of paper have room
/// for.
fn roomy(part: &[Block]) -> Vec<Strip> {
    let plain = strips::of(part, WIDTH);
    if !is_pupils(part) {
        return plain;
    }
    let needed = tightest(&plain).len().div_ceil(2);
    let with = |more: usize| {
        let widen = |block: &Block| match block {
            Block::AnswerLines(count) => Block::AnswerLines(count + more),
            other => other.clone(),
        };
        strips::of(&part.iter().map(widen).collect::<Vec<_>>(), WIDTH)
    };
    let tries = (1..=MOST_SPARE_LINES).rev();
    tries
        .map(with)
        .find(|strips| deal(strips, HEIGHT, 1.0).len().div_ceil(2) == needed)
        .unwrap_or(plain)
}

/// A page of this size, with a line at its foot.
pub(super) fn page((width, height): (f64, f64), margin: f64, body: &str, foot: &str) -> String {
    let foot = Shape::text(
        point(width / 2.0, height - 0.7 * margin),
        Anchor::Middle,
        foot,
        CAPTION,
        SOFT_INK,
    );
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{body}{foot}</svg>"#
    )
}

/// "Title · 1 / 2": loose sheets must find their pupil.
pub(super) fn foot(title: &str, index: usize, count: usize) -> String {
    format!("{} · {} / {count}", CAPTION.wrap(title, 0.8 * WIDTH).swap_remove(0), index + 1)
}

pub(super) fn compose(document: &Document) -> Vec<String> {
    let blocks = [&[Block::Page(document.title.clone())], &document.blocks[..]].concat();
    let parts: Vec<_> = blocks.chunk_by(|_, next| !matches!(next, Block::Page(_))).collect();
    let mut pages = Vec::new();
    for part in &parts {
        let Block::Page(title) = &part[0] else { continue };
        let strips = roomy(part);
        let dealt = tightest(&strips);
        let count = dealt.len();
        for (index, placed) in dealt.iter().enumerate() {
            let body = placed.iter().map(|(strip, top, shrinking)| {
                strip.placed(MARGIN, MARGIN + top, WIDTH, *shrinking)
            });
            pages.push(page(
                (PAGE_WIDTH, PAGE_HEIGHT),
                MARGIN,
                &body.collect::<String>(),
                &foot(title, index, count),
            ));
        }
        // No pupil starts on the back of another's sheet.
        if count % 2 == 1 && is_pupils(part) && parts.len() > 1 {
            pages.push(page((PAGE_WIDTH, PAGE_HEIGHT), MARGIN, "", ""));
        }
    }
    pages
}
