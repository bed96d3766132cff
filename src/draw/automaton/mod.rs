//! Draws an automaton: as a diagram of its states if they are few, and otherwise as a table.

mod states;
mod table;

use std::fmt::Write;
use std::ops::Range;

use self::states::Diagram;
use super::diagram::dot_text;
use super::paragraphs::Paragraphs;
use super::scene::{Anchor, Rect, Scene, Shape, point};
use super::style::{BoxStyle, INK, MARGIN, PROSE, SOFT_INK, STRONG, TITLE};
use crate::rules::Expr;
use crate::rules::condition::heap_names;
use crate::solve::pattern::Automaton;
use crate::solve::table::Starts;
use crate::{Error, Outcome, Rules, Words, join, phrase, say};

/// With more arrows than this, a table is easier to follow.
const MOST_ARROWS: usize = 48;
/// Likewise if an arrow has more letters than this.
const MOST_ON_AN_ARROW: usize = 10;
/// The most cells in a table.
const MOST_CELLS: usize = 6000;

/// All the letters that lead from one state to another.
struct Arrow {
    from: usize,
    to: usize,
    /// The lines of its label.
    label: Vec<String>,
}

/// An automaton as it is shown.
pub(crate) struct Figure<'a> {
    automaton: &'a Automaton,
    /// The states that are drawn.
    states: Range<usize>,
    arrows: Vec<Arrow>,
    title: String,
    notes: Vec<String>,
}

fn letter_text(digits: &[u8]) -> String {
    if let [only] = digits { only.to_string() } else { format!("({})", join(digits, ",")) }
}

/// What the ranges ask of the heaps, as in "a ≥ 1, b = 3". `None` if they ask nothing.
fn limits(starts: &Starts) -> Option<String> {
    let names = heap_names(starts.ranges.len());
    let unbroken = |test: &Expr| test.text(&names).replace(' ', "\u{a0}");
    let tests = join(starts.tests().iter().map(unbroken), ", ");
    (!tests.is_empty()).then(|| tests.replace(">=", "≥").replace("<=", "≤").replace("==", "="))
}

impl Automaton {
    fn style(&self, state: usize) -> BoxStyle {
        BoxStyle::of(self.outputs[state].unwrap_or(Outcome::Unknown))
    }
}

impl<'a> Figure<'a> {
    /// The states after which the mover wins whatever follows are left out, as papers leave them out. Where
    /// the heaps are several, most arrows would lead there.
    pub fn new(
        automaton: &'a Automaton,
        rules: &Rules,
        starts: &Starts,
        words: &Words,
    ) -> Figure<'a> {
        let states = 0..automaton.undecided;
        let mut arrows = Vec::new();
        for from in states.clone() {
            for to in states.clone() {
                let steps = automaton.letters.iter().zip(&automaton.transitions[from]);
                let mut label: Vec<String> = steps
                    .filter(|(_, next)| **next == to)
                    .map(|(digits, _)| letter_text(digits))
                    .collect();
                if automaton.heaps.len() == 1 && !label.is_empty() {
                    label = vec![join(label, ", ")];
                }
                arrows.extend((!label.is_empty()).then_some(Arrow { from, to, label }));
            }
        }
        let heaps = if let [only] = &automaton.heaps[..] {
            only.clone()
        } else {
            format!("({})", join(&automaton.heaps, ","))
        };
        let digits = match automaton.digits.to_string().split_once(' ') {
            Some((_, base)) => say!(words, "automaton-base", base = base),
            None => say!(words, "automaton-digits", kind = automaton.digits.to_string()),
        };
        let mut notes = vec![say!(words, "automaton-reading", heaps = heaps, digits = digits)];
        let is_any_left_out = automaton.outputs[states.end..].iter().any(Option::is_some);
        notes.extend(is_any_left_out.then(|| say!(words, "automaton-others")));
        notes.extend(limits(starts).map(|tests| say!(words, "automaton-starts", tests = tests)));
        notes.extend(words.circumstances(rules, &starts.lowest()));
        let title = words
            .title()
            .unwrap_or_else(|| say!(words, "automaton-title", rules = rules.to_string()));
        Figure { automaton, states, arrows, title, notes }
    }

    /// Each kind of state that is drawn, with what it means.
    fn legend(&self, words: &Words) -> Vec<(BoxStyle, String)> {
        let kinds = [Some(Outcome::Loss), Some(Outcome::Win), Some(Outcome::Draw), None];
        let example =
            |kind| self.states.clone().find(|&state| self.automaton.outputs[state] == kind);
        let entry = |kind: Option<Outcome>| {
            let meaning = say!(
                words,
                "automaton-state",
                outcome = kind.map_or("none", |outcome| outcome.word())
            );
            Some((self.automaton.style(example(kind)?), meaning))
        };
        kinds.into_iter().filter_map(entry).collect()
    }

    pub fn to_dot(&self, words: &Words) -> String {
        let has = |outcome| self.automaton.outputs.contains(&Some(outcome));
        let mut heading = vec![self.title.clone()];
        heading.extend(self.notes.iter().cloned());
        heading.extend(has(Outcome::Loss).then(|| say!(words, "automaton-double")));
        heading.extend(has(Outcome::Draw).then(|| say!(words, "automaton-square")));
        let heading = heading.iter().flat_map(|text| PROSE.wrap(text, 600.0));
        let heading = join(heading.map(|line| dot_text(&line)), r"\n");
        let font = r#"fontname="DejaVu Sans""#;
        let mut dot = String::from("digraph automaton {\n");
        _ = writeln!(dot, r#"  graph [label="{heading}", labelloc=t, rankdir=LR, {font}];"#);
        _ = writeln!(dot, "  node [{font}, style=filled];\n  edge [{font}, fontsize=10];");
        _ = writeln!(dot, "  start [shape=point, style=invis];\n  start -> 0;");
        for state in self.states.clone() {
            let BoxStyle { fill, ink, .. } = self.automaton.style(state);
            let shape = match self.automaton.outputs[state] {
                Some(Outcome::Loss) => "doublecircle",
                Some(Outcome::Draw) => "square",
                _ => "circle",
            };
            _ = writeln!(
                dot,
                r#"  {state} [shape={shape}, fillcolor="{fill}", fontcolor="{ink}"];"#
            );
        }
        for Arrow { from, to, label } in &self.arrows {
            _ = writeln!(dot, r#"  {from} -> {to} [label="{}"];"#, join(label, r"\n"));
        }
        dot + "}\n"
    }

    /// It fails if even a table would be too large to print.
    pub fn scene(&self, words: &Words) -> Result<Scene, Error> {
        let is_small = self.arrows.len() <= MOST_ARROWS
            && self.arrows.iter().all(|arrow| arrow.label.len() <= MOST_ON_AN_ARROW);
        let mut shapes = Vec::new();
        let mut notes = self.notes.clone();
        let body = if is_small {
            Diagram::new(self).paint(&mut shapes)
        } else if self.states.len() * self.automaton.letters.len() <= MOST_CELLS {
            notes.push(say!(words, "automaton-table"));
            self.paint_table(&mut shapes)
        } else {
            let error = Error::new(phrase!("error-automaton-large", n = self.states.len()));
            return Err(error.hint(phrase!("hint-automaton-large")));
        };

        let width = body.width.max(520.0);
        let mut above = Paragraphs::new(width);
        above.add(&self.title, TITLE, INK);
        let top = body.top - above.height - 8.0;
        above.paint(point(body.left, top), &mut shapes);
        let mut y = body.bottom() + 26.0;
        let mut x = body.left;
        for (style, meaning) in self.legend(words) {
            let room = 48.0 + PROSE.width(&meaning);
            if x + room > body.left + width + 24.0 {
                (x, y) = (body.left, y + 24.0);
            }
            shapes
                .push(style.shape(Rect { left: x, top: y - 8.0, width: 16.0, height: 16.0 }, 8.0));
            shapes.push(Shape::text(point(x + 24.0, y), Anchor::Start, &meaning, PROSE, INK));
            x += room;
        }
        let mut below = Paragraphs::new(width);
        below.add(&join(&notes, " "), PROSE, SOFT_INK);
        below.paint(point(body.left, y + 18.0), &mut shapes);
        let frame = Rect { left: body.left, top, width, height: y + 18.0 + below.height - top };
        Ok(Scene {
            frame: frame.grown(MARGIN),
            title: self.title.clone(),
            description: join(notes, " "),
            shapes,
        })
    }

    fn paint_state(&self, state: usize, rect: Rect, shapes: &mut Vec<Shape>) {
        let style = self.automaton.style(state);
        shapes.push(style.shape(rect, rect.height / 2.0));
        shapes.push(Shape::text(
            rect.centre(),
            Anchor::Middle,
            &state.to_string(),
            STRONG,
            style.ink,
        ));
    }
}
