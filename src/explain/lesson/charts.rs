//! The figures that show who wins from other positions, with the start and the first move marked.

use super::figure::{Cell, Grouping, NumberLine, Spot, Subject};
use super::teacher::{Teacher, bracketed};
use crate::rules::HeapRange;
use crate::solve::argument::Intervals;
use crate::solve::table::Starts;
use crate::solve::{pattern, position, table};
use crate::{Int, Outcome, Position, phrase};

/// A number line has at least so many sizes, unless they would need a search.
const SHORTEST_LINE: i64 = 20;
/// A longer line is cut down to the sizes near the end, and those near the start.
const LONGEST_LINE: i64 = 180;
/// How many sizes each of those parts has, if they are short numbers and if they are long.
const PART: [i64; 2] = [18, 6];
/// The largest size on the axes of a grid is at least the first, and the second if the start is
/// beyond the third.
const GRID_END: [usize; 3] = [10, 14, 30];
/// The most runs of sizes on a line. With more, those between the end and the start are left out.
const MOST_RUNS: usize = 16;
/// How many moves of a game of fixed length are shown.
const PLIES_SHOWN: usize = 2;

impl Teacher<'_> {
    /// The start, and what the winning first move leaves.
    fn spots(&mut self) -> Vec<(Spot, Position)> {
        let mut spots = vec![(Spot::Start, self.start.clone())];
        if self.solution.outcome == Outcome::Win {
            spots.extend(
                self.winning_move(self.start)
                    .map(|played| (Spot::FirstMove, self.start.after(&played))),
            );
        }
        spots
    }

    /// Charts who wins from other starts. For a single heap, the context of each of the `later`
    /// positions gets a number line of its own.
    pub(super) fn show_other_starts(&mut self, later: &[Position]) {
        self.add_figure(|this| {
            let sees_more = !this.solver.rules().visible().only_heaps();
            let (subject, caption) = match this.start.heaps().len() {
                1 if !later.is_empty() => (this.number_lines(later)?, phrase!("figure-lines")),
                1 => (this.number_lines(later)?, phrase!("figure-line")),
                2 => (this.grid()?, phrase!("figure-grid")),
                _ => return None,
            };
            let is_of_starts = sees_more && (later.is_empty() || this.start.heaps().len() > 1);
            Some(this.figure(
                subject,
                if is_of_starts { phrase!("figure-starts") } else { caption },
                0,
            ))
        });
    }

    /// The spots that belong in a picture of the positions with the context of `like`.
    fn spots_like(&mut self, like: &Position) -> Vec<(Spot, Vec<Int>)> {
        let visible = self.solver.rules().visible();
        let is_like = |position: &Position| {
            position.heaps().len() == like.heaps().len()
                && visible.context(&position.context) == visible.context(&like.context)
        };
        self.spots()
            .into_iter()
            .filter(|(_, position)| is_like(position))
            .map(|(spot, position)| (spot, position.heaps))
            .collect()
    }

    fn grid(&mut self) -> Option<Subject> {
        if !self.solver.rules().meaning().never_grows {
            return None;
        }
        let [least, usual, most] = GRID_END;
        let largest =
            self.start.heaps().iter().max()?.to_usize().filter(|&largest| largest <= most);
        let high = match largest {
            Some(largest) if position::needs_search(self.solver, self.start) => largest,
            Some(largest) => largest.max(least),
            None => usual,
        };
        // The game's rule says nothing of an empty heap if play never comes to one.
        let low = pattern::bounds(self.solver, std::slice::from_ref(self.start)).sizes.low;
        let ranges = vec![HeapRange { low, high: high.into() }; 2];
        let starts = Starts { context: self.start.context.clone(), ..Starts::new(ranges) };
        let chart =
            table::chart(self.solver, &starts).ok().filter(|chart| chart.axes.len() == 2)?;
        Some(Subject::Chart(chart.into(), self.spots_like(self.start)))
    }

    /// The runs of sizes that a number line shows: from the target to the start, or the two ends of
    /// that if it is long.
    fn charted_sizes(&mut self) -> Option<Vec<HeapRange>> {
        let start = self.start.stones();
        let live = pattern::live_sizes(self.solver, self.start)?;
        let falls = self.solver.rules().meaning().never_grows;
        let (low, high) = if !falls {
            (start.clone().min(Int::ONE).max(live.low.clone()), live.end()? + 1)
        } else if position::needs_search(self.solver, self.start) {
            ((live.low - 1).max(Int::ZERO), start.clone())
        } else {
            let low = (live.low - 1).max(Int::ZERO);
            (low.clone(), start.clone().max(low + SHORTEST_LINE - 1))
        };
        if &high - &low <= LONGEST_LINE {
            return Some(vec![HeapRange { low, high }]);
        }
        let part = |size: &Int| PART[usize::from(*size >= 10_000)] - 1;
        let around = |size: &Int| {
            let from = if falls { size - part(size) } else { size.clone() }.max(low.clone());
            HeapRange { high: (&from + part(size)).min(high.clone()), low: from }
        };
        let end = if falls {
            HeapRange { high: &low + part(&low), low: low.clone() }
        } else {
            HeapRange { low: &high - part(&high), high: high.clone() }
        };
        let mut parts = vec![end];
        for (_, position) in self.spots() {
            if !parts.iter().any(|part| part.has(&position.stones())) {
                parts.push(around(&position.stones()));
            }
        }
        parts.sort_by(|a, b| a.low.cmp(&b.low));
        Some(parts)
    }

    fn number_lines(&mut self, later: &[Position]) -> Option<Subject> {
        let parts = self.charted_sizes()?;
        let mut lines = Vec::new();
        for like in std::iter::once(self.start).chain(later) {
            let spots = self.spots_like(like);
            let mut label = if later.is_empty() { String::new() } else { self.line_label(like) };
            for part in &parts {
                let sizes = std::iter::successors(Some(part.low.clone()), |size| Some(size + 1))
                    .take_while(|size| part.has(size));
                let cell = |size: Int| {
                    let position =
                        Position { heaps: vec![size.clone()], context: like.context.clone() };
                    let (outcome, is_over) =
                        (self.solver.outcome(&position), self.is_over(&position));
                    Cell::new(HeapRange { low: size.clone(), high: size }, outcome, is_over, &spots)
                };
                let cells = sizes.map(cell).collect();
                lines.push(NumberLine {
                    label: std::mem::take(&mut label),
                    cells,
                    follows_a_gap: part != &parts[0],
                });
            }
        }
        Some(Subject::Lines(lines))
    }

    /// The label of the number line for the context of `position`.
    fn line_label(&self, position: &Position) -> String {
        let notes = self.notes(position);
        self.say(if position == self.start {
            phrase!("figure-line-start", notes = bracketed(&notes))
        } else if notes.is_empty() {
            phrase!("figure-line-later")
        } else {
            phrase!("figure-line-when", notes = notes)
        })
    }

    /// A number line on which each run of sizes is one cell.
    pub(super) fn show_runs(&mut self, intervals: &Intervals) {
        self.add_figure(|this| {
            let start = this.start.stones();
            let spots = this.spots_like(this.start);
            let mut runs = intervals.runs_to(&start);
            let kept = MOST_RUNS / 2;
            let near_start =
                if runs.len() > MOST_RUNS { runs.split_off(runs.len() - 2) } else { Vec::new() };
            runs.truncate(if near_start.is_empty() { MOST_RUNS } else { kept });
            let cells = |runs: Vec<(HeapRange, Outcome)>| -> Vec<Cell> {
                runs.into_iter()
                    .map(|(sizes, outcome)| Cell::new(sizes, outcome, false, &spots))
                    .collect()
            };
            let mut near_end = cells(runs);
            let falls = this.solver.rules().meaning().never_grows;
            let beyond = if falls {
                &near_end.first()?.sizes.low - 1
            } else {
                near_end.first()?.sizes.end()? + 1
            };
            if !beyond.is_negative() {
                let outcome = this.solver.outcome(&Position::start(vec![beyond.clone()]));
                near_end.insert(
                    0,
                    Cell::new(
                        HeapRange { low: beyond.clone(), high: beyond },
                        outcome,
                        true,
                        &spots,
                    ),
                );
            }
            let mut parts = vec![near_end, cells(near_start)];
            parts.retain(|cells| !cells.is_empty());
            if !falls {
                parts.reverse();
                parts.iter_mut().for_each(|cells| cells.reverse());
            }
            let line = |(index, cells)| NumberLine {
                label: String::new(),
                cells,
                follows_a_gap: index > 0,
            };
            let lines = parts.into_iter().enumerate().map(line).collect();
            Some(this.figure(Subject::Lines(lines), phrase!("figure-runs"), 0))
        });
    }

    /// Shows the first moves of some game, where any would do.
    pub(super) fn show_one_game(&mut self) {
        if self.start.heaps().len() == 1 && self.solver.rules().keeps_heap_count() {
            return self.show_other_starts(&[]);
        }
        let budget = self.solver.budget().with_grace();
        let mut panels = vec![(phrase!("figure-start"), self.start.clone())];
        while let Some((_, last)) = panels.last().filter(|_| panels.len() <= PLIES_SHOWN) {
            let moves = self.solver.rules().moves(last, 9, &budget).unwrap_or_default();
            let Some(played) = moves.get(moves.len() / 2) else { break };
            panels.push((self.move_heading(last, played), last.after(played)));
        }
        let panels: Vec<_> =
            panels.iter().map(|(heading, position)| (heading.clone(), position)).collect();
        self.show_rows(&panels, Grouping::None, phrase!("figure-any-game"), 0);
    }
}
