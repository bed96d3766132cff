//! A document → A4 pages, each an SVG. Blocks are cut into strips, and strips are dealt to pages.

use unicode_width::UnicodeWidthStr;

use super::Document;
use super::paper::{HEIGHT, MARGIN, PAGE_HEIGHT, PAGE_WIDTH, WIDTH, scale};
use crate::draw::font::Font;
use crate::draw::scene::{Anchor, Colour, Rect, Shape, point};
use crate::draw::style::{INK, SOFT_INK};
use crate::explain::lesson::{Block, Picture, columns};

/// A picture shrinks to this part of its size sooner than go to the next page.
const SQUEEZE: f64 = 0.85;
/// A table or list of up to this many rows stays on one page.
const MOST_KEPT: usize = 20;

const TITLE: Font = Font { size: 22.0, bold: true };
const HEADING: Font = Font { size: 16.0, bold: true };
const BODY: Font = Font { size: 13.0, bold: false };
const LEADING: f64 = 1.5;
const GAP: f64 = 9.0;
const CELL_PADDING: f64 = 8.0;
/// The width of a fixed-pitch character, as a part of the font size.
const PITCH: f64 = 0.603;
const RULE: Colour = Colour(0xb8c1cb);
const SHADE: Colour = Colour(0xeef1f5);

/// A part of a page that is never divided.
#[derive(Default)]
struct Strip {
    /// Dropped at the top of a page.
    space_above: f64,
    height: f64,
    svg: String,
    keeps_with_next: bool,
    /// The title of the page that it starts.
    starts_page: Option<String>,
    /// The scale that it may be shrunk to, where that saves a page break.
    least_scale: Option<f64>,
}

fn line(left: f64, top: f64, text: &str, font: Font) -> String {
    let at = point(left, top + font.size * LEADING / 2.0);
    Shape::text(at, Anchor::Start, text, font, INK).to_string()
}

fn bar(top: f64, width: f64, height: f64, fill: Colour) -> String {
    let rect = Rect { left: 0.0, top, width, height };
    Shape::Box { rect, radius: 0.0, fill, outline: None }.to_string()
}

/// No first or last line is left alone on a page.
fn prose(text: &str, font: Font, indent: f64) -> Vec<Strip> {
    let lines = font.wrap(text, WIDTH - indent);
    let strip = |(index, text): (usize, &String)| Strip {
        height: font.size * LEADING,
        svg: line(indent, 0.0, text, font),
        keeps_with_next: index + 1 < lines.len() && (index == 0 || index + 2 == lines.len()),
        ..Strip::default()
    };
    lines.iter().enumerate().map(strip).collect()
}

fn kept_together(mut strips: Vec<Strip>) -> Vec<Strip> {
    let kept = if strips.len() <= MOST_KEPT { strips.len().saturating_sub(1) } else { 2 };
    strips[..kept].iter_mut().for_each(|strip| strip.keeps_with_next = true);
    strips
}

fn item(text: &str) -> Vec<Strip> {
    let mut strips = prose(text, BODY, 22.0);
    strips[0].svg.insert_str(0, &line(7.0, 0.0, "•", BODY));
    strips[0].space_above = 2.0;
    strips
}

/// Narrow columns get what they need, and the others share the rest.
fn column_widths(mut widths: Vec<f64>) -> Vec<f64> {
    let mut order: Vec<usize> = (0..widths.len()).collect();
    order.sort_by(|&a, &b| widths[a].total_cmp(&widths[b]));
    let mut left = WIDTH;
    for (done, &column) in order.iter().enumerate() {
        widths[column] = widths[column].min(left / (order.len() - done) as f64);
        left -= widths[column];
    }
    widths
}

fn table(header: &[String], rows: &[Vec<String>]) -> Vec<Strip> {
    let all = || {
        let body = rows.iter().map(|row| (row.as_slice(), BODY));
        std::iter::once((header, Font { bold: true, ..BODY })).chain(body)
    };
    let needed = |column: usize| {
        let cells = all().filter_map(|(row, font)| Some(font.width(row.get(column)?)));
        cells.fold(0.0, f64::max) + 2.0 * CELL_PADDING + 1.0
    };
    let widths = column_widths((0..header.len()).map(needed).collect());
    let strip = |(row, font): (&[String], Font)| {
        let (mut text, mut left, mut height) = (String::new(), 0.0, 0.0_f64);
        for (cell, width) in row.iter().zip(&widths) {
            let mut top = 3.0;
            for part in font.wrap(cell, width - 2.0 * CELL_PADDING) {
                text += &line(left + CELL_PADDING, top, &part, font);
                top += font.size * LEADING;
            }
            (left, height) = (left + width, height.max(top + 3.0));
        }
        let shade = if font.bold { bar(0.0, left, height, SHADE) } else { String::new() };
        let svg = shade + &text + &bar(height - 0.7, left, 0.7, RULE);
        Strip { height, svg, ..Strip::default() }
    };
    kept_together(all().map(strip).collect())
}

fn aligned(lines: &[String]) -> Vec<Strip> {
    let columns = lines.iter().map(|line| line.width()).max().unwrap_or(0);
    let font = Font { size: BODY.size.min(WIDTH / (PITCH * columns as f64)), bold: false };
    let strip = |text: &String| {
        let text = line(0.0, 0.0, text, font);
        let svg = format!(r#"<g font-family="monospace" xml:space="preserve">{text}</g>"#);
        Strip { height: font.size * 1.3, svg, ..Strip::default() }
    };
    kept_together(lines.iter().map(strip).collect())
}

fn picture(Picture { svg, size, .. }: &Picture) -> Strip {
    let (scale, (width, height)) = (scale(*size), size);
    let left = (WIDTH - scale * width) / 2.0;
    Strip {
        height: scale * height,
        svg: format!(r#"<g transform="translate({left:.1}) scale({scale:.4})">{svg}</g>"#),
        least_scale: Some((SQUEEZE / scale).min(1.0)),
        ..Strip::default()
    }
}

fn answer_line() -> Strip {
    Strip { height: 28.0, svg: bar(27.0, WIDTH, 0.7, RULE), ..Strip::default() }
}

fn strips(block: &Block, next: Option<&Block>) -> Vec<Strip> {
    let mut strips = match block {
        Block::Page(title) => prose(title, TITLE, 0.0),
        Block::Heading(text) => prose(text, HEADING, 0.0),
        Block::Paragraph { text } => prose(text, BODY, 0.0),
        Block::List { items } => items.iter().flat_map(|text| item(text)).collect(),
        Block::Table { header, rows } => table(header, rows),
        Block::Columns { places, rows, totals } => aligned(&columns(places, rows, totals)),
        Block::Picture(drawn) => vec![picture(drawn)],
        Block::AnswerLines(count) => kept_together((0..*count).map(|_| answer_line()).collect()),
    };
    let introduces = match (block, next) {
        (Block::Page(_) | Block::Heading(_), _) => true,
        (_, None | Some(Block::Page(_) | Block::Heading(_) | Block::Paragraph { .. })) => false,
        (Block::Paragraph { .. }, _) | (_, Some(Block::AnswerLines(_))) => true,
        _ => false,
    };
    strips.iter_mut().rev().take(MOST_KEPT).for_each(|strip| strip.keeps_with_next |= introduces);
    if let Some(first) = strips.first_mut() {
        first.space_above = if matches!(block, Block::Heading(_)) { 2.2 * GAP } else { GAP };
        if let Block::Page(title) = block {
            first.starts_page = Some(title.clone());
        }
    }
    strips
}

struct Page {
    /// The last title up to here, for the foot: loose sheets must find their pupil.
    title: String,
    body: String,
}

/// The pages so far, and the height used on the last.
struct Pages {
    pages: Vec<Page>,
    used: f64,
}

impl Pages {
    /// Starts a page, under a new `title` or else the last one.
    fn turn(&mut self, title: Option<&String>) {
        let title = title.or(self.pages.last().map(|page| &page.title)).cloned();
        self.pages.push(Page { title: title.unwrap_or_default(), body: String::new() });
        self.used = 0.0;
    }

    /// Places strips on one page, unless no page could hold them.
    fn place(&mut self, group: &[Strip]) {
        let full: f64 = group.iter().map(|strip| strip.space_above + strip.height).sum();
        let last = &group[group.len() - 1];
        let spare = last.height * (1.0 - last.least_scale.unwrap_or(1.0));
        let title = group[0].starts_page.as_ref();
        if title.is_some() || self.used > 0.0 && self.used + full - spare > HEIGHT {
            self.turn(title);
        }
        for strip in group {
            let least = strip.height * strip.least_scale.unwrap_or(1.0);
            if self.used > 0.0 && self.used + strip.space_above + least > HEIGHT {
                self.turn(None);
            }
            let top = if self.used > 0.0 { self.used + strip.space_above } else { 0.0 };
            let scale = ((HEIGHT - top) / strip.height).min(1.0);
            let (x, y) = (MARGIN + WIDTH * (1.0 - scale) / 2.0, MARGIN + top);
            let place = format!("translate({x:.1} {y:.1}) scale({scale:.4})");
            if let Some(Page { body, .. }) = self.pages.last_mut() {
                body.push_str(&format!("<g transform=\"{place}\">{}</g>\n", strip.svg));
            }
            self.used = top + scale * strip.height;
        }
    }
}

/// Roughly the memory that a block takes while it is laid out: so much for each shape, cell or line.
pub(super) fn bytes(block: &Block) -> usize {
    512 * match block {
        Block::Picture(picture) => picture.svg.lines().count(),
        Block::Table { header, rows } => header.len() * (rows.len() + 1),
        _ => block.lines(64).len(),
    }
}

pub(super) fn compose(document: &Document) -> Vec<String> {
    let blocks = &document.blocks;
    let mut all = match blocks.first() {
        Some(Block::Page(_)) => Vec::new(),
        next => strips(&Block::Page(document.title.clone()), next),
    };
    all.extend(blocks.iter().enumerate().flat_map(|(at, block)| strips(block, blocks.get(at + 1))));
    let mut pages = Pages { pages: Vec::new(), used: 0.0 };
    all.chunk_by(|a, b| a.keeps_with_next && b.starts_page.is_none())
        .for_each(|group| pages.place(group));
    let pages = pages.pages;
    let page = |(index, Page { title, body }): (usize, &Page)| {
        let font = Font { size: 11.0, ..BODY };
        let title = font.wrap(title, 0.8 * WIDTH).swap_remove(0);
        let number = format!("{title} · {} / {}", index + 1, pages.len());
        let at = point(PAGE_WIDTH / 2.0, PAGE_HEIGHT - 0.8 * MARGIN);
        let number = Shape::text(at, Anchor::Middle, &number, font, SOFT_INK);
        let size = format!(r#"width="{PAGE_WIDTH}" height="{PAGE_HEIGHT}""#);
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}{number}</svg>"#)
    };
    pages.iter().enumerate().map(page).collect()
}
