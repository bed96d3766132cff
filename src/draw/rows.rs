//! Draws heaps as rows of pieces, in a strip of panels that shows a few moves of a game.

use super::coins;
use super::scene::{Anchor, Point, Rect, Scene, Shape, point};
use super::style::{self, BoxStyle, INK, PAPER, SMALL, SOFT_INK, STRONG};
use crate::explain::lesson::figure::{Grouping, Panel, Panels};
use crate::{Outcome, Pieces, Words, join, say};

/// The most width for a strip. More panels go on a new line.
const WIDTH: f64 = 680.0;
const NARROWEST_PANEL: f64 = 150.0;
/// From the centre of one piece to the next.
const PITCH: f64 = 11.0;
/// The height of a heap's row.
const ROW_HEIGHT: f64 = 24.0;
/// The height of a line of a heading.
const LINE_HEIGHT: f64 = 15.0;
/// The space inside a panel's border, and between panels.
const PADDING: f64 = 8.0;
/// The room for a heap's size, left of its row.
const NUMBER_WIDTH: f64 = 24.0;
/// The space between two columns of groups.
const GROUP_GAP: f64 = 6.0;

/// What all the panels of a strip share, so that they line up.
struct PanelTemplate<'a> {
    words: &'a Words,
    /// The number of pieces in a group of each column, from the largest. It is empty if the pieces
    /// are not grouped.
    groups: Vec<usize>,
    has_coins: bool,
    size: Point,
    heading_height: f64,
}

fn values(panel: &Panel) -> Vec<String> {
    panel.heaps.iter().map(usize::to_string).collect()
}

fn group_width(count: usize) -> f64 {
    count as f64 * PITCH + 6.0
}

fn paint_pieces(pieces: Pieces, count: usize, at: Point, shapes: &mut Vec<Shape>) {
    for place in 0..count {
        pieces.paint(point(at.x + 3.0 + (place as f64 + 0.5) * PITCH, at.y), INK, shapes);
    }
}

impl PanelTemplate<'_> {
    /// The y of the middle of a heap's row, in the panel at `rect`.
    fn row_y(&self, rect: Rect, row: usize) -> f64 {
        rect.top + self.heading_height + (row as f64 + 0.5) * ROW_HEIGHT
    }

    fn paint(&self, panel: &Panel, corner: Point, shapes: &mut Vec<Shape>) {
        let rect = Rect { left: corner.x, top: corner.y, width: self.size.x, height: self.size.y };
        shapes.push(Shape::outlined(rect, 8.0, PAPER, style::FAINT));
        let left = corner.x + PADDING;
        let heading = SMALL.wrap(&panel.heading, self.size.x - 2.0 * PADDING);
        for (index, line) in heading.iter().enumerate() {
            let y = corner.y + PADDING + (index as f64 + 0.5) * LINE_HEIGHT;
            shapes.push(Shape::text(point(left, y), Anchor::Start, line, SMALL, INK));
        }
        if self.has_coins {
            return coins::paint(&values(panel), point(left, self.row_y(rect, 0)), shapes);
        }
        for (row, &heap) in panel.heaps.iter().enumerate() {
            let y = self.row_y(rect, row);
            let at = point(left + NUMBER_WIDTH / 2.0 - 3.0, y);
            shapes.push(Shape::text(at, Anchor::Middle, &heap.to_string(), STRONG, INK));
            if self.groups.is_empty() {
                paint_pieces(self.words.pieces(), heap, point(left + NUMBER_WIDTH, y), shapes);
            }
        }
        if !self.groups.is_empty() {
            self.paint_groups(panel, rect, shapes);
        }
    }

    /// Paints the pieces in a column for each power of two, with the count of groups under each.
    fn paint_groups(&self, panel: &Panel, rect: Rect, shapes: &mut Vec<Shape>) {
        let left = rect.left + PADDING;
        let mut x = left + NUMBER_WIDTH;
        for &group in &self.groups {
            let width = group_width(group);
            let cell = |y: f64| Rect { left: x, top: y - 10.0, width, height: 20.0 };
            let mut count = 0;
            for (row, heap) in panel.heaps.iter().enumerate() {
                if heap & group != 0 {
                    let y = self.row_y(rect, row);
                    shapes.push(BoxStyle::PLAIN.shape(cell(y), 6.0));
                    paint_pieces(self.words.pieces(), group, point(x, y), shapes);
                    count += 1;
                }
            }
            let total = cell(rect.bottom() - PADDING - 10.0);
            if count % 2 == 1 {
                // An odd count means that the player to move wins, so it has the colour of a win.
                shapes.push(BoxStyle::of(Outcome::Win).shape(total, 10.0));
            }
            let count = count.to_string();
            shapes.push(Shape::text(total.centre(), Anchor::Middle, &count, STRONG, INK));
            x += width + GROUP_GAP;
        }
        let rule_top = rect.bottom() - PADDING - ROW_HEIGHT;
        let rule_width = x - GROUP_GAP - left - NUMBER_WIDTH;
        shapes.push(Shape::bar(left + NUMBER_WIDTH, rule_top, rule_width, 0.8, SOFT_INK));
    }
}

pub(crate) fn scene(strip: &Panels, words: &Words) -> Scene {
    let panels = &strip.panels;
    let is_grouped = strip.grouping == Grouping::Binary;
    let largest = panels.iter().flat_map(|panel| &panel.heaps).copied().max().unwrap_or(0).max(1);
    let mut groups = Vec::new();
    let mut pieces_width = group_width(largest);
    if is_grouped {
        groups = (0..=largest.ilog2()).rev().map(|place| 1 << place).collect();
        pieces_width = groups.iter().map(|&group| group_width(group) + GROUP_GAP).sum();
    }
    let has_coins = strip.grouping == Grouping::Coins;
    if has_coins {
        let widest = panels.iter().map(|panel| coins::width(&values(panel))).fold(0.0, f64::max);
        pieces_width = widest - NUMBER_WIDTH;
    }

    let needed = (NUMBER_WIDTH + pieces_width + 2.0 * PADDING).max(NARROWEST_PANEL);
    let most_across = (((WIDTH + PADDING) / (needed + PADDING)) as usize).clamp(1, panels.len());
    // Share the panels out evenly among as few lines as will hold them.
    let across = panels.len().div_ceil(panels.len().div_ceil(most_across));
    let width = ((WIDTH + PADDING) / across as f64 - PADDING).min(needed + 80.0);
    let lines = panels.iter().map(|panel| SMALL.wrap(&panel.heading, width - 2.0 * PADDING).len());
    let heading_height = lines.max().unwrap_or(0) as f64 * LINE_HEIGHT + PADDING + 4.0;
    let rows =
        panels.iter().map(|panel| panel.heaps.len() + usize::from(is_grouped)).max().unwrap_or(0);
    let rows = if has_coins { 1 } else { rows };
    let size = point(width, heading_height + rows as f64 * ROW_HEIGHT + PADDING + 2.0);
    let template = PanelTemplate { words, groups, has_coins, size, heading_height };

    let mut shapes = Vec::new();
    let corner = |column: usize, line: usize| {
        point(column as f64 * (size.x + PADDING), line as f64 * (size.y + PADDING))
    };
    for (at, panel) in panels.iter().enumerate() {
        template.paint(panel, corner(at % across, at / across), &mut shapes);
    }
    let far = corner(across, panels.len().div_ceil(across));
    let content = Rect { left: 0.0, top: 0.0, width: far.x - PADDING, height: far.y - PADDING };
    let summaries =
        panels.iter().map(|panel| format!("{}: {}", panel.heading, join(&panel.heaps, ", ")));
    let title = say!(words, "rows-title");
    let description = join(summaries, "; ");
    Scene { frame: content.grown(style::BARE_MARGIN), title, description, shapes }
}
