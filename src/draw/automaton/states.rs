//! An automaton as a diagram of its states and arrows.

use super::{Arrow, Figure};
use crate::draw::layers::{Slot, place};
use crate::draw::scene::{Anchor, Point, Rect, Shape, Stroke, point};
use crate::draw::style::{INK, SMALL, SOFT_INK};

const RADIUS: f64 = 15.0;
const LINE_HEIGHT: f64 = 14.0;
const ARROW: Stroke = Stroke::solid(SOFT_INK, 1.3);

/// The states in columns from left to right. Between two such columns is one for the arrows' labels.
pub(super) struct Diagram<'a> {
    figure: &'a Figure<'a>,
    /// First one for each state, and then those that the arrows pass. A slot's row is its column here.
    slots: Vec<Slot>,
    /// For each arrow between two states, the slots that it passes, from left to right.
    routes: Vec<(&'a Arrow, Vec<usize>)>,
}

impl Arrow {
    fn label_height(&self) -> f64 {
        LINE_HEIGHT * self.label.len() as f64
    }

    fn label_width(&self) -> f64 {
        self.label.iter().map(|line| SMALL.width(line)).fold(0.0, f64::max)
    }

    /// Paints the label with its last line just above `foot`.
    fn paint_label(&self, foot: Point, shapes: &mut Vec<Shape>) {
        for (up, line) in self.label.iter().rev().enumerate() {
            let at = point(foot.x, foot.y - LINE_HEIGHT * (up as f64 + 0.6));
            shapes.push(Shape::text(at, Anchor::Middle, line, SMALL, INK));
        }
    }
}

/// The point at `distance` from `from`, on the way to `to`.
fn towards(from: Point, to: Point, distance: f64) -> Point {
    let share = distance / (to.x - from.x).hypot(to.y - from.y);
    point(from.x + share * (to.x - from.x), from.y + share * (to.y - from.y))
}

/// An arrowhead with its point at `tip`, coming from `behind`.
fn head(behind: Point, tip: Point) -> Shape {
    let base = towards(tip, behind, 8.0);
    let (across, down) = ((tip.y - base.y) * 0.4, (base.x - tip.x) * 0.4);
    let corners =
        [tip, point(base.x + across, base.y + down), point(base.x - across, base.y - down)];
    Shape::Triangle { corners, fill: ARROW.colour }
}

impl<'a> Diagram<'a> {
    /// How far a loop reaches above its state.
    const LOOP: f64 = 20.0;

    pub fn new(figure: &'a Figure<'a>) -> Diagram<'a> {
        let Figure { states, arrows, .. } = figure;
        let mut slots: Vec<Slot> = Vec::new();
        // The states are numbered breadth first. Each stands right of the first that leads to it, and in
        // no column with one that it shares an arrow with.
        for state in states.clone() {
            let others = arrows
                .iter()
                .filter(|arrow| arrow.from.max(arrow.to) == state && arrow.from != arrow.to);
            let taken: Vec<usize> =
                others.map(|arrow| slots[arrow.from.min(arrow.to)].row).collect();
            let parent = arrows.iter().find(|arrow| arrow.to == state && arrow.from < state);
            let mut row = parent.map_or(0, |arrow| slots[arrow.from].row + 2);
            while taken.contains(&row) {
                row += 2;
            }
            let above = figure.loop_at(state).map_or(0.0, |own| Self::LOOP + own.label_height());
            slots.push(Slot { row, width: 2.0 * (RADIUS + above.max(4.0)) });
        }
        let mut routes = Vec::new();
        for arrow in arrows.iter().filter(|arrow| arrow.from != arrow.to) {
            let mut ends = [arrow.from, arrow.to];
            ends.sort_by_key(|&slot| slots[slot].row);
            let rows = slots[ends[0]].row + 1..slots[ends[1]].row;
            let mut route = vec![ends[0]];
            for row in rows.clone() {
                // The middle one of the columns for labels, which are every other one.
                let is_labelled = row == rows.start + rows.len() / 4 * 2;
                route.push(slots.len());
                slots.push(Slot {
                    row,
                    width: if is_labelled { arrow.label_height() + 2.0 } else { 0.0 },
                });
            }
            route.push(ends[1]);
            routes.push((arrow, route));
        }
        Diagram { figure, slots, routes }
    }

    /// Returns the room that it takes.
    pub fn paint(&self, shapes: &mut Vec<Shape>) -> Rect {
        let Diagram { figure, slots, routes } = self;
        let chains: Vec<Vec<usize>> = routes.iter().map(|(_, route)| route.clone()).collect();
        let ys = place(slots, &chains);
        let label_width = figure.arrows.iter().map(Arrow::label_width).fold(8.0, f64::max);
        let pitch = RADIUS + 34.0 + label_width / 2.0;
        let centre = |slot: usize| point(pitch * slots[slot].row as f64, ys[slot]);

        for (arrow, route) in routes {
            // The line runs level through each slot that it passes, and under its label.
            let mut levels = Vec::new();
            for &slot in &route[1..route.len() - 1] {
                let foot = point(centre(slot).x, ys[slot] + slots[slot].width / 2.0);
                let reach = if slots[slot].width > 0.0 { arrow.label_width() / 2.0 } else { 0.0 };
                levels.push([point(foot.x - reach, foot.y), point(foot.x + reach, foot.y)]);
                if slots[slot].width > 0.0 {
                    arrow.paint_label(foot, shapes);
                }
            }
            let (left, right) = (centre(route[0]), centre(route[route.len() - 1]));
            let (first, last) = (levels[0][0], levels[levels.len() - 1][1]);
            let leaving = point((left.x + 2.0 * first.x) / 3.0, first.y);
            let arriving = point((right.x + 2.0 * last.x) / 3.0, last.y);
            let (start, end) =
                (towards(left, leaving, RADIUS + 1.0), towards(right, arriving, RADIUS + 1.0));
            let mut pieces = vec![[leaving, leaving, first]];
            for (index, &[from, to]) in levels.iter().enumerate() {
                pieces.push([from, to, to]);
                if let Some(&[next, _]) = levels.get(index + 1) {
                    let middle = (to.x + next.x) / 2.0;
                    pieces.push([point(middle, to.y), point(middle, next.y), next]);
                }
            }
            pieces.push([arriving, arriving, end]);
            shapes.push(Shape::Line { start, pieces, stroke: ARROW });
            shapes.push(if route[0] == arrow.from {
                head(arriving, end)
            } else {
                head(leaving, start)
            });
        }

        for state in figure.states.clone() {
            let Point { x, y } = centre(state);
            if let Some(own) = figure.loop_at(state) {
                let (rim, top) = (y - RADIUS + 1.5, y - RADIUS - Self::LOOP * 1.3);
                let (turn, end) = (point(x + 16.0, top), point(x + 6.0, rim));
                shapes.push(Shape::Line {
                    start: point(x - 6.0, rim),
                    pieces: vec![[point(x - 16.0, top), turn, end]],
                    stroke: ARROW,
                });
                shapes.push(head(point(x + 9.0, top + 12.0), end));
                own.paint_label(point(x, y - RADIUS - Self::LOOP), shapes);
            }
            figure.paint_state(
                state,
                Rect { left: x, top: y, width: 0.0, height: 0.0 }.grown(RADIUS),
                shapes,
            );
        }
        let (entry, tip) = (point(-RADIUS - 28.0, ys[0]), point(-RADIUS - 1.0, ys[0]));
        shapes.extend([Shape::straight(entry, tip, ARROW), head(entry, tip)]);

        let top =
            slots.iter().zip(&ys).map(|(slot, y)| y - slot.width / 2.0).fold(f64::MAX, f64::min);
        let reach_down = |(slot, y): (&Slot, &f64)| {
            y + if slot.row % 2 == 0 { RADIUS.min(slot.width) } else { slot.width / 2.0 }
        };
        let bottom = slots.iter().zip(&ys).map(reach_down).fold(f64::MIN, f64::max);
        let right = (0..slots.len()).map(|slot| centre(slot).x).fold(0.0, f64::max)
            + RADIUS
            + label_width / 2.0;
        Rect { left: entry.x, top, width: right - entry.x, height: bottom - top }
    }
}

impl Figure<'_> {
    fn loop_at(&self, state: usize) -> Option<&Arrow> {
        self.arrows.iter().find(|arrow| arrow.from == state && arrow.to == state)
    }
}
