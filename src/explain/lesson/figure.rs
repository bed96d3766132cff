//! The figures of a lesson, as solved data. Nothing is drawn here: `document` later draws each
//! figure that turns out to be legible.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::page::Block;
use super::strategy::Replies;
use super::teacher::{Teacher, bracketed};
use crate::rules::HeapRange;
use crate::solve::table::{Chart, Starts};
use crate::solve::{pattern, position, table, tree};
use crate::{GameTree, Int, Phrase, Position, View, phrase};

/// The range for the largest size on a number line.
const LINE_END: RangeInclusive<usize> = 19..=59;
/// The range for the largest size on each axis of a grid.
const GRID_END: RangeInclusive<usize> = 10..=14;
/// The longest number line for a heap that grows up to a target.
const LONGEST_LINE: usize = 180;
/// The most heaps that are drawn piece by piece.
const MOST_ROWS: usize = 8;
/// The largest heap that is drawn piece by piece.
const LONGEST_ROW: usize = 31;

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub subject: Subject,
    pub caption: String,
    /// How many of the blocks just before the figure say the same thing. They are left out if it is
    /// drawn.
    pub replaces: usize,
}

/// What a figure shows.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    /// A game tree, at some stage of being solved.
    Tree(Arc<GameTree>, Stage),
    /// The outcomes of many starts: a grid, or number lines, each under a label.
    Charts(Vec<(String, Chart)>),
    /// A few positions, piece by piece.
    Rows(Panels),
}

/// How far the work on a tree has come. A lesson first grows the tree downwards, and then judges it
/// from the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The moves are drawn down to this ply, and nothing is judged yet.
    Grown(usize),
    /// Only the positions from this ply down are shown, and they are judged.
    Judged(usize),
}

impl Default for Stage {
    /// The finished tree.
    fn default() -> Stage {
        Stage::Judged(0)
    }
}

/// A few positions in a game, each as rows of pieces.
#[derive(Clone, Debug)]
pub(crate) struct Panels {
    pub panels: Vec<Panel>,
    pub grouping: Grouping,
}

/// How the pieces of a heap are arranged in its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grouping {
    None,
    /// In groups of 1, 2, 4, … pieces, with the count of each size of group under its column.
    Binary,
}

/// One position, under a heading.
#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub heading: String,
    pub heaps: Vec<usize>,
}

impl Teacher<'_> {
    pub(super) fn figure(&self, subject: Subject, caption: Phrase, replaces: usize) -> Figure {
        Figure { subject, caption: self.say(caption), replaces }
    }

    /// Adds a figure, for which `choices` makes the alternatives, from the best. Making them can be
    /// slow, so it is not called for a lesson without figures.
    pub(super) fn add_figure<Choices: IntoIterator<Item = Figure>>(
        &mut self,
        choices: impl FnOnce(&mut Self) -> Choices,
    ) {
        if self.illustrates {
            let choices = choices(self).into_iter().collect();
            self.add_block(Block::Figure(choices));
        }
    }

    /// Shows the winner's strategy from `start` as a tree, as far as it fits.
    ///
    /// `table` is the table of replies that the figure replaces, if there is one. A tree that is
    /// cut short replaces only a table of the first round.
    pub(super) fn show_strategy(&mut self, start: &Position, table: Option<Replies>) {
        self.add_figure(|this| {
            let mut figures = Vec::new();
            for tree in tree::small_trees(this.solver, start, View::Strategy) {
                if tree.depth() <= 1 {
                    continue;
                }
                let player = this.words.player(tree.nodes[0].winner().unwrap_or(start.turn()));
                let caption = if tree.is_cut_short() {
                    phrase!("figure-strategy-cut", player = player, n = tree.depth())
                } else {
                    phrase!("figure-strategy", player = player)
                };
                let replaces = match table {
                    None => 0,
                    Some(Replies::WholeStrategy) if tree.is_cut_short() => 0,
                    // The table and the paragraph that introduces it.
                    Some(_) => 2,
                };
                let subject = Subject::Tree(tree.into(), Stage::default());
                figures.push(this.figure(subject, caption, replaces));
            }
            figures
        });
    }

    /// Shows each position piece by piece under its heading, if all of them are small.
    pub(super) fn show_rows(
        &mut self,
        positions: &[(Phrase, &Position)],
        grouping: Grouping,
        caption: Phrase,
        replaces: usize,
    ) {
        self.add_figure(|this| {
            let mut panels = Vec::new();
            for (heading, position) in positions {
                let heaps: Vec<usize> =
                    position.heaps().iter().map(Int::to_usize).collect::<Option<_>>()?;
                if heaps.len() > MOST_ROWS || heaps.iter().any(|&size| size > LONGEST_ROW) {
                    return None;
                }
                panels.push(Panel { heading: this.say(heading.clone()), heaps });
            }
            Some(this.figure(Subject::Rows(Panels { panels, grouping }), caption, replaces))
        });
    }

    /// Charts who wins from other starts. For a single heap, the context of each of the `later`
    /// positions gets a number line of its own.
    pub(super) fn show_other_starts(&mut self, later: &[Position]) {
        self.add_figure(|this| {
            let ranges = this.charted_sizes()?;
            let later = if ranges.len() == 1 { later } else { &[] };
            let mut charts = Vec::new();
            for position in std::iter::once(this.start).chain(later) {
                let label =
                    if later.is_empty() { String::new() } else { this.line_label(position) };
                let starts =
                    Starts { context: position.context.clone(), ..Starts::new(ranges.clone()) };
                charts.push((label, table::chart(this.solver, &starts).ok()?));
            }
            let caption = if !later.is_empty() {
                phrase!("figure-lines")
            } else if !this.solver.rules().visible().only_heaps() {
                phrase!("figure-starts")
            } else if ranges.len() == 1 {
                phrase!("figure-line")
            } else {
                phrase!("figure-grid")
            };
            Some(this.figure(Subject::Charts(charts), caption, 0))
        });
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

    /// The range of each heap in a chart of other starts. A growing heap runs up to its target.
    /// Otherwise the range goes past the start only if that needs no search.
    fn charted_sizes(&mut self) -> Option<Vec<HeapRange>> {
        let heaps = self.start.heaps();
        let usual = match heaps.len() {
            1 => LINE_END,
            2 => GRID_END,
            _ => return None,
        };
        let largest = heaps.iter().max()?.to_usize().unwrap_or(usize::MAX);
        let live = pattern::live_sizes(self.solver, self.start);
        let (mut low, high) = if !self.solver.rules().meaning().never_grows {
            let last = live.as_ref()?.end()?.to_usize();
            (largest.min(1), last.filter(|&last| last <= LONGEST_LINE)?)
        } else if position::needs_search(self.solver, self.start) {
            (0, largest.min(*usual.end()))
        } else {
            (0, largest.clamp(*usual.start(), *usual.end()))
        };
        // The game's rule says nothing of the sizes at which play is already over, and a chart of
        // those could seem to contradict it.
        if let Some(first_live) = live.and_then(|sizes| sizes.low.to_usize())
            && first_live < high
        {
            low = low.max(first_live);
        }
        (low < high).then(|| vec![HeapRange { low: low.into(), high: high.into() }; heaps.len()])
    }
}
