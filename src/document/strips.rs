//! Blocks → strips: the lines, rows and pictures that a page or a slide never divides.

use unicode_width::UnicodeWidthStr;

use crate::draw::font::Font;
use crate::draw::paper::{self, LEAST_SCALE};
use crate::draw::scene::{Anchor, Colour, Rect, Shape, Stroke, point};
use crate::explain::lesson::{Block, Picture, columns};

/// A table or list of up to this many rows stays on one page.
const MOST_KEPT: usize = 12;
/// So does a last section of up to this height.
const LONGEST_CLOSING: f64 = 340.0;

const TITLE: Font = Font { size: 21.0, bold: true };
const HEADING: Font = Font { size: 15.0, bold: true };
const BODY: Font = Font { size: 13.0, bold: false };
pub(super) const CAPTION: Font = Font { size: 11.0, bold: false };
/// A table that is too wide is set in the first of these sizes at which it fits, or else the last.
const TABLE_SIZES: [f64; 4] = [13.0, 12.0, 11.0, 10.0];
const LEADING: f64 = 1.42;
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
    /// Dropped at the top of a page.
    pub space_above: f64,
    pub height: f64,
    pub svg: String,
    pub keeps_with_next: bool,
    /// For a row: the head of its table, which is repeated on a new page.
    pub head: Option<Box<Strip>>,
    /// For a picture: the scale at which it is drawn here. It may shrink further, about its middle.
    pub drawn_at: Option<f64>,
}

impl Strip {
    /// How much it shrinks for its picture to be at `scale`, or as near that as can still be read.
    pub fn shrinking(&self, scale: f64) -> f64 {
        self.drawn_at.map_or(1.0, |drawn_at| (scale.max(LEAST_SCALE) / drawn_at).min(1.0))
    }

    /// The strip as part of an SVG, in a column of `width` that begins at `left`.
    pub fn placed(&self, left: f64, top: f64, width: f64, shrinking: f64) -> String {
        let left = left + width * (1.0 - shrinking) / 2.0;
        format!(
            "<g transform=\"translate({left:.1} {top:.1}) scale({shrinking:.4})\">{}</g>\n",
            self.svg
        )
    }
}

fn line(left: f64, top: f64, text: &str, font: Font) -> String {
    let at = point(left, top + font.size * LEADING / 2.0);
    Shape::text(at, Anchor::Start, text, font, INK).to_string()
}

/// No first or last line is left alone on a page.
fn prose(text: &str, font: Font, indent: f64, width: f64) -> Vec<Strip> {
    let lines = font.wrap(text, width - indent);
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

/// A paragraph with its `mark` in the margin.
fn item(mark: &str, text: &str, width: f64) -> Vec<Strip> {
    let bold = Font { bold: true, ..BODY };
    let mut strips = prose(text, BODY, (bold.width(mark) + 6.0).max(22.0), width);
    strips[0].svg.insert_str(0, &line(0.0, 0.0, mark, bold));
    strips[0].space_above = 1.0;
    strips
}

fn framed(text: &str, width: f64) -> Strip {
    let font = Font { bold: true, ..BODY };
    let lines = font.wrap(text, width - 4.0 * GAP);
    let height = lines.len() as f64 * font.size * LEADING + 2.0 * GAP;
    let frame = Shape::outlined(
        Rect { left: 0.0, top: 0.0, width, height },
        6.0,
        SHADE,
        Stroke::solid(INK, 1.0),
    );
    let lines = lines
        .iter()
        .enumerate()
        .map(|(at, text)| line(2.0 * GAP, GAP + at as f64 * font.size * LEADING, text, font));
    Strip { height, svg: frame.to_string() + &lines.collect::<String>(), ..Strip::default() }
}

/// Narrow columns get what they need, and the others share the rest.
fn column_widths(mut widths: Vec<f64>, mut left: f64) -> Vec<f64> {
    let mut order: Vec<usize> = (0..widths.len()).collect();
    order.sort_by(|&a, &b| widths[a].total_cmp(&widths[b]));
    for (done, &column) in order.iter().enumerate() {
        widths[column] = widths[column].min(left / (order.len() - done) as f64);
        left -= widths[column];
    }
    widths
}

fn table(header: &[String], rows: &[Vec<String>], width: f64) -> Vec<Strip> {
    let all = |size| {
        let body = rows.iter().map(move |row| (row.as_slice(), Font { size, bold: false }));
        std::iter::once((header, Font { size, bold: true })).chain(body)
    };
    let padding = |size: f64| size - 6.0;
    let needed = |size: f64| {
        (0..header.len()).map(move |column| {
            let cells = all(size).filter_map(|(row, font)| Some(font.width(row.get(column)?)));
            cells.fold(0.0, f64::max) + 2.0 * padding(size) + 1.0
        })
    };
    let [.., smallest] = TABLE_SIZES;
    let size = TABLE_SIZES
        .into_iter()
        .find(|&size| needed(size).sum::<f64>() <= width)
        .unwrap_or(smallest);
    let widths = column_widths(needed(size).collect(), width);
    let strip = |(row, font): (&[String], Font)| {
        let mut text = String::new();
        let mut left = 0.0;
        let mut height = 0.0_f64;
        for (cell, width) in row.iter().zip(&widths) {
            let mut top = 2.0;
            for part in font.wrap(cell, width - 2.0 * padding(size)) {
                text += &line(left + padding(size), top, &part, font);
                top += font.size * LEADING;
            }
            left += width;
            height = height.max(top + 2.0);
        }
        let shade = font.bold.then(|| Shape::bar(0.0, 0.0, left, height, SHADE).to_string());
        let rule = Shape::bar(0.0, height - 0.7, left, 0.7, RULE);
        let svg = format!("{}{text}{rule}", shade.unwrap_or_default());
        Strip { height, svg, ..Strip::default() }
    };
    let mut strips: Vec<_> = all(size).map(strip).collect();
    // An empty first cell continues the row above, so a repeated head brings that row's label.
    let head = strips[0].clone();
    let mut label = "";
    for (strip, first) in strips[1..].iter_mut().zip(rows.iter().filter_map(|row| row.first())) {
        let brought = if first.is_empty() {
            line(padding(size), head.height + 2.0, label, Font { size, bold: false })
        } else {
            String::new()
        };
        label = if first.is_empty() { label } else { first };
        strip.head = Some(Box::new(Strip { svg: head.svg.clone() + &brought, ..head.clone() }));
    }
    kept_together(strips)
}

fn aligned(lines: &[String], width: f64) -> Vec<Strip> {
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
pub(super) fn picture(
    Picture { svg, size, caption, .. }: &Picture,
    scale: f64,
    width: f64,
) -> Vec<Strip> {
    let left = (width - scale * size.0) / 2.0;
    let svg = format!(r#"<g transform="translate({left:.1}) scale({scale:.4})">{svg}</g>"#);
    let drawing = Strip { height: scale * size.1, svg, drawn_at: Some(scale), ..Strip::default() };
    let height = CAPTION.size * LEADING;
    let lines = caption.iter().flat_map(|caption| CAPTION.wrap(caption, width)).map(|text| {
        let svg =
            Shape::text(point(width / 2.0, height / 2.0), Anchor::Middle, &text, CAPTION, SOFT_INK)
                .to_string();
        Strip { height, svg, ..Strip::default() }
    });
    kept_together([drawing].into_iter().chain(lines).collect())
}

fn answer_line(width: f64) -> Strip {
    Strip {
        height: 26.0,
        svg: Shape::bar(0.0, 25.0, width, 0.7, RULE).to_string(),
        ..Strip::default()
    }
}

/// The strips of `blocks`, in a column of `width`. A block stays with what it introduces.
pub(super) fn of(blocks: &[Block], width: f64) -> Vec<Strip> {
    let each = |(at, block): (usize, &Block)| {
        let mut strips = match block {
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
                aligned(&columns(places, rows, totals), width)
            }
            Block::Picture(drawn) => picture(drawn, paper::scale(drawn.size), width),
            Block::AnswerLines(count) => {
                kept_together((0..*count).map(|_| answer_line(width)).collect())
            }
            Block::Figure(_) => Vec::new(),
        };
        let introduces = match (block, blocks.get(at + 1)) {
            (Block::Page(_) | Block::Heading(_), _) | (_, Some(Block::AnswerLines(_))) => true,
            (
                _,
                None | Some(Block::Heading(_) | Block::Paragraph { .. } | Block::Numbered { .. }),
            ) => false,
            (Block::Paragraph { .. } | Block::Numbered { .. }, _)
            | (Block::List { .. }, Some(Block::Picture(_))) => true,
            _ => false,
        };
        strips
            .iter_mut()
            .rev()
            .take(MOST_KEPT)
            .for_each(|strip| strip.keeps_with_next |= introduces);
        if let Some(first) = strips.first_mut() {
            first.space_above = match block {
                Block::Heading(_) | Block::Motto { .. } | Block::Numbered { .. } => 2.0 * GAP,
                Block::AnswerLines(_) => 0.0,
                _ if matches!(blocks[..at].last(), Some(Block::Picture(_))) => 1.6 * GAP,
                _ => GAP,
            };
        }
        strips
    };
    let last = blocks.iter().rposition(|block| matches!(block, Block::Heading(_))).unwrap_or(0);
    let mut closing: Vec<_> = blocks.iter().enumerate().skip(last).flat_map(each).collect();
    // The rule that ends a lesson stays with its short argument.
    let is_short = closing.iter().map(|strip| strip.height).sum::<f64>() <= LONGEST_CLOSING;
    if is_short && matches!(blocks.last(), Some(Block::Motto { .. })) {
        closing.iter_mut().for_each(|strip| strip.keeps_with_next = true);
    }
    blocks.iter().enumerate().take(last).flat_map(each).chain(closing).collect()
}

/// Roughly the memory that a block takes while it is laid out: so much for each shape, cell or
/// line.
pub(super) fn bytes(block: &Block) -> usize {
    512 * match block {
        Block::Picture(picture) => picture.svg.lines().count(),
        Block::Table { header, rows } => header.len() * (rows.len() + 1),
        _ => block.lines(64).len(),
    }
}
