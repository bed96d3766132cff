//! The figures of a lesson, as solved data. Nothing is drawn here: `document` later draws each
//! figure that turns out to be legible.

use std::sync::Arc;

use super::page::Block;
use super::strategy::Replies;
use super::teacher::Teacher;
use crate::rules::HeapRange;
use crate::solve::table::Chart;
use crate::solve::tree;
use crate::{GameTree, Int, Outcome, Phrase, Position, View, phrase};

/// The most heaps that are drawn piece by piece.
const MOST_ROWS: usize = 8;
/// The largest heap that is drawn piece by piece.
const LONGEST_ROW: usize = 31;

/// Whether a row of coins with these values is small enough to be drawn.
pub(crate) fn fits_as_coins(values: &[Int]) -> bool {
    values.len() <= 12 && values.iter().all(|value| *value <= 9999)
}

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
    /// The outcomes of many starts, with some of them marked.
    Chart(Box<Chart>, Vec<(Spot, Vec<Int>)>),
    /// The outcomes of a lone heap.
    Lines(Vec<NumberLine>),
    /// A few positions, piece by piece.
    Rows(Panels),
}

/// A position that a picture points out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    Start,
    /// What the winning first move leaves.
    FirstMove,
}

#[derive(Clone, Debug)]
pub(crate) struct NumberLine {
    /// What stands above it, unless this is empty.
    pub label: String,
    pub cells: Vec<Cell>,
    /// It goes on from the line before, but leaves out some sizes.
    pub follows_a_gap: bool,
}

/// A size on a number line, or a run of sizes with one outcome.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub sizes: HeapRange,
    pub outcome: Outcome,
    pub is_over: bool,
    pub spot: Option<Spot>,
}

impl Cell {
    pub fn new(
        sizes: HeapRange,
        outcome: Outcome,
        is_over: bool,
        spots: &[(Spot, Vec<Int>)],
    ) -> Cell {
        let spot = spots.iter().find(|(_, heaps)| sizes.has(&heaps[0])).map(|(spot, _)| *spot);
        Cell { sizes, outcome, is_over, spot }
    }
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
    /// Each heap is one coin with its size on it, and they all share a row.
    Coins,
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
                if tree.depth() <= 1 || !this.follows_plan(&tree) {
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

    /// Whether the winner's moves in a tree of the fastest strategy are those that the lesson teaches.
    fn follows_plan(&mut self, tree: &GameTree) -> bool {
        let rules = self.solver.rules().clone();
        let mut wins =
            tree.edges.iter().filter(|edge| tree.nodes[edge.from].value.outcome == Outcome::Win);
        self.plan.is_none()
            || wins.all(|edge| {
                let from = &tree.nodes[edge.from].position;
                self.winning_move(from).is_some_and(|played| {
                    rules.key(&from.after(&played)) == rules.key(&tree.nodes[edge.to].position)
                })
            })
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
                let fits = match grouping {
                    Grouping::Coins => fits_as_coins(position.heaps()),
                    _ => heaps.len() <= MOST_ROWS && heaps.iter().all(|&size| size <= LONGEST_ROW),
                };
                if !fits {
                    return None;
                }
                panels.push(Panel { heading: this.say(heading.clone()), heaps });
            }
            Some(this.figure(Subject::Rows(Panels { panels, grouping }), caption, replaces))
        });
    }
}
