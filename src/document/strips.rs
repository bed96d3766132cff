//! Typesets blocks as strips. A strip is a line of text, a row of a table or a picture: a piece
//! that is never divided between two pages.

use unicode_width::UnicodeWidthStr;

use crate::draw::font::Font;
use crate::draw::paper::{self, LEAST_SCALE};
use crate::draw::scene::{Anchor, Colour, Rect, Shape, Stroke, point};
use crate::explain::lesson::{Block, Picture, columns};

/// A table or list of up to this many rows stays on one page.
const MOST_KEPT: usize = 12;
/// A lesson's last section stays on one page if it is at most this high.
const LONGEST_CLOSING: f64 = 340.0;

const TITLE: Font = Font { size: 21.0, bold: true };
const HEADING: Font = Font { size: 15.0, bold: true };
const BODY: Font = Font { size: 13.0, bold: false };
pub(super) const CAPTION: Font = Font { size: 11.0, bold: false };
/// A table that is too wide is set in the first of these sizes at which it fits, or else the last.
const TABLE_SIZES: [f64; 4] = [13.0, 12.0, 11.0, 10.0];
/// The height of a line, as a multiple of the font size.
const LEADING: f64 = 1.42;
/// The usual space between two blocks.
const GAP: f64 = 7.0;
/// The width of a fixed-pitch character, as a part of the font size.
const PITCH: f64 = 0.603;
// The text has no hue, so that a handout in black and white has none.
const INK: Colour = Colour(0x222222);
pub(super) const SOFT_INK: Colour = Colour(0x555555);
const RULE: Colour = Colour(0xbbbbbb);
const SHADE: Colour = Colour(0xf0f0f0);

#[derive(Clone, Default)]
pub(super) struct Strip {
    /// The space above the strip, which is dropped at the top of a page.
    pub space_above: f64,
    pub height: f64,
    /// The strip's shapes, with its top left corner at the origin.
    pub svg: String,
    /// Whether a page should not end after this strip.
    pub keeps_with_next: bool,
    /// For a row of a table, the header to repeat above it if it begins a page.
    pub head: Option<Box<Strip>>,
    /// For a picture, the scale at which `svg` has it. It may still shrink further.
    pub drawn_at: Option<f64>,
}

impl Strip {
    /// The factor that brings the strip's picture down to `scale`, or as near to that as stays
    /// legible. It is 1 for any other strip.
    pub fn shrinking(&self, scale: f64) -> f64 {
        match self.drawn_at {
            Some(drawn_at) => (scale.max(LEAST_SCALE) / drawn_at).min(1.0),
            None => 1.0,
        }
    }

    /// The strip as part of an SVG, in a column of `width` that begins at `left`. A shrunken strip
    /// stays centred in the column.
    pub fn svg_at(&self, left: f64, top: f64, width: f64, shrinking: f64) -> String {
        let left = left + width * (1.0 - shrinking) / 2.0;
        format!(
            "<g transform=\"translate({left:.1} {top:.1}) scale({shrinking:.4})\">{}</g>\n",
            self.svg
        )
    }
}

/// The SVG of one line of text.
fn line(left: f64, top: f64, text: &str, font: Font) -> String {
    let at = point(left, top + font.size * LEADING / 2.0);
    Shape::text(at, Anchor::Start, text, font, INK).to_string()
}

/// The lines of a paragraph. Neither the first nor the last is left alone on a page.
fn prose(text: &str, font: Font, indent: f64, width: f64) -> Vec<Strip> {
    let lines = font.wrap(text, width - indent);
    let mut strips = Vec::new();
    for (index, text) in lines.iter().enumerate() {
        let lines_after = lines.len() - 1 - index;
        strips.push(Strip {
            height: font.size * LEADING,
            svg: line(indent, 0.0, text, font),
            keeps_with_next: lines_after == 1 || (index == 0 && lines_after > 0),
            ..Strip::default()
        });
    }
    strips
}

/// Keeps a short run of strips on one page. Of a long one, it keeps only the first three together.
fn kept_together(mut strips: Vec<Strip>) -> Vec<Strip> {
    let kept = if strips.len() <= MOST_KEPT { strips.len().saturating_sub(1) } else { 2 };
    for strip in &mut strips[..kept] {
        strip.keeps_with_next = true;
    }
    strips
}

/// A paragraph with its `mark` in the margin.
fn item(mark: &str, text: &str, width: f64) -> Vec<Strip> {
    let bold = Font { bold: true, ..BODY };
    let mut strips = prose(text, BODY, (bold.width(mark) + 6.0).max(22.0), width);
    strips[0].svg.insert_str(0, &line(0.0, 0.0, mark, bold));
    strips[0].space_above = 1.0;
    strips
}

/// A motto, in bold on a shaded box.
fn framed(text: &str, width: f64) -> Strip {
    let font = Font { bold: true, ..BODY };
    let lines = font.wrap(text, width - 4.0 * GAP);
    let height = lines.len() as f64 * font.size * LEADING + 2.0 * GAP;
    let frame = Rect { left: 0.0, top: 0.0, width, height };
    let mut svg = Shape::outlined(frame, 6.0, SHADE, Stroke::solid(INK, 1.0)).to_string();
    for (index, text) in lines.iter().enumerate() {
        svg += &line(2.0 * GAP, GAP + index as f64 * font.size * LEADING, text, font);
    }
    Strip { height, svg, ..Strip::default() }
}

/// Shares `room` among columns that would like these `widths`. Narrow columns get what they need,
/// and the others share the rest equally.
fn share_widths(mut widths: Vec<f64>, mut room: f64) -> Vec<f64> {
    let mut order: Vec<usize> = (0..widths.len()).collect();
    order.sort_by(|&a, &b| widths[a].total_cmp(&widths[b]));
    for (done, &column) in order.iter().enumerate() {
        widths[column] = widths[column].min(room / (order.len() - done) as f64);
        room -= widths[column];
    }
    widths
}

/// The space on each side of a cell's text, at this font size.
fn cell_padding(size: f64) -> f64 {
    size - 6.0
}

/// The width that each column needs for no cell to wrap, at this font size.
fn natural_widths(header: &[String], rows: &[Vec<String>], size: f64) -> Vec<f64> {
    let mut widths = Vec::new();
    for (column, heading) in header.iter().enumerate() {
        let widest = rows
            .iter()
            .filter_map(|row| row.get(column))
            .map(|cell| Font { size, bold: false }.width(cell))
            .fold(Font { size, bold: true }.width(heading), f64::max);
        widths.push(widest + 2.0 * cell_padding(size) + 1.0);
    }
    widths
}

/// One row of a table, with a line under it. A row in bold is the header, and is shaded.
fn table_row(cells: &[String], widths: &[f64], font: Font) -> Strip {
    let padding = cell_padding(font.size);
    let mut text = String::new();
    let mut left = 0.0;
    let mut height = 0.0_f64;
    for (cell, width) in cells.iter().zip(widths) {
        let mut top = 2.0;
        for part in font.wrap(cell, width - 2.0 * padding) {
            text += &line(left + padding, top, &part, font);
            top += font.size * LEADING;
        }
        left += width;
        height = height.max(top + 2.0);
    }
    let shade = if font.bold {
        Shape::bar(0.0, 0.0, left, height, SHADE).to_string()
    } else {
        String::new()
    };
    let rule = Shape::bar(0.0, height - 0.7, left, 0.7, RULE);
    Strip { height, svg: format!("{shade}{text}{rule}"), ..Strip::default() }
}

fn table(header: &[String], rows: &[Vec<String>], width: f64) -> Vec<Strip> {
    let [.., smallest] = TABLE_SIZES;
    let fits = |&size: &f64| natural_widths(header, rows, size).iter().sum::<f64>() <= width;
    let size = TABLE_SIZES.into_iter().find(fits).unwrap_or(smallest);
    let widths = share_widths(natural_widths(header, rows, size), width);
    let font = Font { size, bold: false };

    let head = table_row(header, &widths, Font { size, bold: true });
    let mut strips = vec![head.clone()];
    let mut label = "";
    for row in rows {
        // An empty first cell continues the row above. If such a row begins a page, the repeated
        // header fills that cell in.
        let mut repeated_head = head.clone();
        match row.first() {
            Some(first) if !first.is_empty() => label = first,
            _ => repeated_head.svg += &line(cell_padding(size), head.height + 2.0, label, font),
        }
        strips.push(Strip { head: Some(Box::new(repeated_head)), ..table_row(row, &widths, font) });
    }
    kept_together(strips)
}

/// Lines in a fixed-pitch font, which shrinks if they would be too wide.
fn monospaced(lines: &[String], width: f64) -> Vec<Strip> {
    let columns = lines.iter().map(|line| line.width()).max().unwrap_or(0);
    let font = Font { size: BODY.size.min(width / (PITCH * columns as f64)), bold: false };
    let strip = |text: &String| {
        let text = line(0.0, 0.0, text, font);
        let svg = format!(r#"<g font-family="monospace" xml:space="preserve">{text}</g>"#);
        Strip { height: font.size * 1.3, svg, ..Strip::default() }
    };
    kept_together(lines.iter().map(strip).collect())
}

/// The picture at `scale`, in the middle of its column, and the lines of its caption.
pub(super) fn picture(picture: &Picture, scale: f64, width: f64) -> Vec<Strip> {
    let Picture { svg, size: (picture_width, picture_height), caption, .. } = picture;
    let left = (width - scale * picture_width) / 2.0;
    let mut strips = vec![Strip {
        height: scale * picture_height,
        svg: format!(r#"<g transform="translate({left:.1}) scale({scale:.4})">{svg}</g>"#),
        drawn_at: Some(scale),
        ..Strip::default()
    }];
    if let Some(caption) = caption {
        let height = CAPTION.size * LEADING;
        let middle = point(width / 2.0, height / 2.0);
        for text in CAPTION.wrap(caption, width) {
            let svg = Shape::text(middle, Anchor::Middle, &text, CAPTION, SOFT_INK).to_string();
            strips.push(Strip { height, svg, ..Strip::default() });
        }
    }
    kept_together(strips)
}

fn answer_line(width: f64) -> Strip {
    Strip {
        height: 26.0,
        svg: Shape::bar(0.0, 25.0, width, 0.7, RULE).to_string(),
        ..Strip::default()
    }
}

/// The strips of one block, before its neighbours are taken into account.
fn block_strips(block: &Block, width: f64) -> Vec<Strip> {
    match block {
        Block::Page(title) => prose(title, TITLE, 0.0, width),
        Block::Heading(text) => prose(text, HEADING, 0.0, width),
        Block::Paragraph { text } => prose(text, BODY, 0.0, width),
        Block::Motto { text } => vec![framed(text, width)],
        Block::Numbered { number, text } => item(&format!("{number}."), text, width),
        Block::List { items } => {
            kept_together(items.iter().flat_map(|text| item(" •", text, width)).collect())
        }
        Block::Table { header, rows } => table(header, rows, width),
        Block::Columns { places, rows, totals } => {
            monospaced(&columns(places, rows, totals), width)
        }
        Block::Picture(drawn) => picture(drawn, paper::scale(drawn.size), width),
        Block::AnswerLines(count) => kept_together(vec![answer_line(width); *count]),
        Block::Figure(_) => Vec::new(),
    }
}

/// Whether `block` introduces the `next` one, and so belongs on the same page.
fn introduces(block: &Block, next: Option<&Block>) -> bool {
    if matches!(block, Block::Page(_) | Block::Heading(_)) {
        return true;
    }
    let is_text = matches!(block, Block::Paragraph { .. } | Block::Numbered { .. });
    match next {
        None | Some(Block::Heading(_) | Block::Paragraph { .. } | Block::Numbered { .. }) => false,
        Some(Block::AnswerLines(_)) => true,
        Some(Block::Picture(_)) => is_text || matches!(block, Block::List { .. }),
        Some(_) => is_text,
    }
}

fn space_between(previous: Option<&Block>, block: &Block) -> f64 {
    match (previous, block) {
        (_, Block::Heading(_) | Block::Motto { .. } | Block::Numbered { .. }) => 2.0 * GAP,
        (_, Block::AnswerLines(_)) => 0.0,
        (Some(Block::Picture(_)), _) => 1.6 * GAP,
        _ => GAP,
    }
}

/// The strips of `blocks`, in a column of `width`.
pub(super) fn lay_out(blocks: &[Block], width: f64) -> Vec<Strip> {
    let mut all = Vec::new();
    let mut last_section = 0;
    for (index, block) in blocks.iter().enumerate() {
        if matches!(block, Block::Heading(_)) {
            last_section = all.len();
        }
        let mut strips = block_strips(block, width);
        if let Some(first) = strips.first_mut() {
            first.space_above = space_between(blocks[..index].last(), block);
        }
        if introduces(block, blocks.get(index + 1)) {
            for strip in strips.iter_mut().rev().take(MOST_KEPT) {
                strip.keeps_with_next = true;
            }
        }
        all.extend(strips);
    }
    // The motto that ends a lesson stays with its argument, if that is short.
    let closing = &mut all[last_section..];
    let is_short = closing.iter().map(|strip| strip.height).sum::<f64>() <= LONGEST_CLOSING;
    if is_short && matches!(blocks.last(), Some(Block::Motto { .. })) {
        for strip in closing {
            strip.keeps_with_next = true;
        }
    }
    all
}

/// A rough estimate of the memory that a block takes while it is laid out.
pub(super) fn bytes(block: &Block) -> usize {
    const BYTES_PER_ITEM: usize = 512;
    // An item is a shape, a cell or a line of text.
    let items = match block {
        Block::Picture(picture) => picture.svg.lines().count(),
        Block::Table { header, rows } => header.len() * (rows.len() + 1),
        _ => block.lines(64).len(),
    };
    BYTES_PER_ITEM * items
}
