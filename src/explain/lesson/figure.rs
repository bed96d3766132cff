//! The pictures that a lesson asks for, as solved data. `document` draws those that can be read.

use std::sync::Arc;

use super::page::Block;
use super::teacher::Teacher;
use crate::rules::HeapRange;
use crate::solve::table::{Chart, Starts};
use crate::{GameTree, Phrase, Position, View, phrase};

/// The least and the most of the largest size on a number line, and on a grid.
const LINE: (usize, usize) = (19, 59);
const GRID: (usize, usize) = (10, 14);
/// The longest number line, where it runs up to a target.
const LONGEST_LINE: usize = 180;
/// The most heaps, and the largest, that are drawn piece by piece.
const MOST_ROWS: usize = 8;
const LONGEST_ROW: usize = 31;

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub subject: Subject,
    pub caption: String,
    /// How many of the blocks before it say the same, and are left out if it is drawn.
    pub replaces: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Tree(Arc<GameTree>, Stage),
    /// A grid, or number lines under their labels.
    Charts(Vec<(String, Chart)>),
    Rows(Panels),
}

/// How far the work on a tree has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// So many moves are written down, and none is judged.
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
    /// Each row is split into groups of 1, 2, 4, … pieces, which are counted under it.
    pub is_grouped: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub heading: String,
    pub heaps: Vec<usize>,
}

impl Teacher<'_> {
    pub(super) fn figure(&self, subject: Subject, caption: Phrase, replaces: usize) -> Figure {
        Figure { subject, caption: self.text(caption), replaces }
    }

    /// Asks for the first of some figures that can be read. A lesson in words alone makes none.
    pub(super) fn show<Choices: IntoIterator<Item = Figure>>(
        &mut self,
        choices: impl FnOnce(&mut Self) -> Choices,
    ) {
        if self.illustrates {
            let choices: Vec<_> = choices(self).into_iter().collect();
            self.add(Block::Figure(choices));
        }
    }

    /// The winner's strategy from `start`, as far as it fits. It replaces the `told` blocks of a
    /// table if it has all of that: the whole strategy, or else the first round.
    pub(super) fn show_strategy(&mut self, start: &Position, told: usize, is_told_whole: bool) {
        self.show(|this| {
            let trees = this.solver.small_trees(start, View::Strategy).into_iter();
            trees
                .filter(|tree| tree.depth() > 1)
                .map(|tree| {
                    let player = this.words.player(tree.nodes[0].winner().unwrap_or(start.turn()));
                    let (caption, replaces) = if tree.is_cut_short() {
                        (
                            phrase!("figure-strategy-cut", player = player, n = tree.depth()),
                            if is_told_whole { 0 } else { told },
                        )
                    } else {
                        (phrase!("figure-strategy", player = player), told)
                    };
                    this.figure(Subject::Tree(tree.into(), Stage::default()), caption, replaces)
                })
                .collect::<Vec<_>>()
        });
    }

    /// Each position under its heading, if all are small.
    pub(super) fn show_rows(
        &mut self,
        told: &[(Phrase, &Position)],
        is_grouped: bool,
        caption: Phrase,
        replaces: usize,
    ) {
        self.show(|this| {
            let panel = |(heading, position): &(Phrase, &Position)| {
                let heaps = position
                    .heaps()
                    .iter()
                    .map(|heap| heap.to_usize().filter(|&size| size <= LONGEST_ROW));
                let heaps: Vec<usize> =
                    heaps.collect::<Option<_>>().filter(|_| position.heaps().len() <= MOST_ROWS)?;
                Some(Panel { heading: this.text(heading.clone()), heaps })
            };
            let panels = told.iter().map(panel).collect::<Option<_>>()?;
            Some(this.figure(Subject::Rows(Panels { panels, is_grouped }), caption, replaces))
        });
    }

    /// Who wins from other starts, and on a line of its own for each of the `later` positions, in
    /// the circumstances of that position.
    pub(super) fn show_other_starts(&mut self, later: &[Position]) {
        self.show(|this| {
            let ranges = this.charted_sizes()?;
            let start = this.start;
            let later = if ranges.len() == 1 { later } else { &[] };
            let chart = |position: &Position| {
                let label = match this.notes(position) {
                    _ if later.is_empty() => String::new(),
                    notes if position == start => {
                        this.text(phrase!("figure-line-start", notes = bracketed(&notes)))
                    }
                    notes if notes.is_empty() => this.text(phrase!("figure-line-later")),
                    notes => this.text(phrase!("figure-line-when", notes = notes)),
                };
                let starts =
                    Starts { context: position.context.clone(), ..Starts::new(ranges.clone()) };
                Some((label, this.solver.chart(&starts).ok()?))
            };
            let charts = [start].into_iter().chain(later).map(chart).collect::<Option<_>>()?;
            let caption = match ranges.len() {
                1 if !later.is_empty() => phrase!("figure-lines"),
                _ if !this.solver.rules().visible().only_heaps() => phrase!("figure-starts"),
                1 => phrase!("figure-line"),
                _ => phrase!("figure-grid"),
            };
            Some(this.figure(Subject::Charts(charts), caption, 0))
        });
    }

    /// The sizes go past the start where a theorem makes that cheap, or up to a target.
    fn charted_sizes(&mut self) -> Option<Vec<HeapRange>> {
        let heaps = self.start.heaps();
        let (least, most) = *[LINE, GRID].get(heaps.len().checked_sub(1)?)?;
        let largest = heaps.iter().max()?.to_usize().unwrap_or(usize::MAX);
        let live = self.solver.live_sizes(self.start);
        let (low, high) = if !self.solver.rules().meaning().never_grows {
            let last = live.as_ref()?.end()?.to_usize();
            (largest.min(1), last.filter(|&last| last <= LONGEST_LINE)?)
        } else if self.solver.needs_search(self.start) {
            (0, largest.min(most))
        } else {
            (0, largest.clamp(least, most))
        };
        // Below the rule's own sizes, a line would seem to contradict it.
        let live = live.and_then(|sizes| sizes.low.to_usize());
        let low = live.filter(|&live| live < high).map_or(low, |live| live.max(low));
        (low < high).then(|| vec![HeapRange { low: low.into(), high: high.into() }; heaps.len()])
    }
}

/// Notes, to follow a word.
pub(super) fn bracketed(notes: &str) -> String {
    if notes.is_empty() { String::new() } else { format!(" ({notes})") }
}
