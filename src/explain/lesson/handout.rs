//! A lesson, with the trees and the chart that may illustrate it.

use std::ops::RangeInclusive;

use super::page::{Lesson, Topic};
use crate::rules::HeapRange;
use crate::solve::table::{Chart, Starts};
use crate::{GameTree, Outcome, Position, Solution, Solver, TreeOptions, View, Words};

/// No tree of more positions fits a page.
const MOST_NODES: usize = 80;
/// A strategy that does not fit is cut after one of these numbers of moves.
const CUTS: RangeInclusive<usize> = 2..=7;
/// The least and the most of the largest size on a number line, and on a grid.
const LINE: (usize, usize) = (19, 59);
const GRID: (usize, usize) = (10, 18);

/// Only a layout shows whether a tree can be read on a page, so this holds every candidate. One
/// that has too many positions, or that no section would show, is missing.
#[derive(Clone, Debug)]
pub(crate) struct Handout {
    pub lesson: Lesson,
    pub outcome: Outcome,
    pub full: Option<GameTree>,
    pub graph: Option<GameTree>,
    pub strategy: Option<GameTree>,
    /// The first moves of the strategy, from the shallowest cut to the deepest.
    pub openings: Vec<GameTree>,
    /// Who wins from other starts.
    pub chart: Option<Chart>,
}

impl Handout {
    /// `solution` and `lesson` came from `solver` for `start`.
    pub fn new(
        solver: &mut Solver,
        words: &Words,
        start: &Position,
        solution: &Solution,
        lesson: &Lesson,
    ) -> Handout {
        let lesson =
            Lesson::exam_answer(solver, words, start, solution).unwrap_or_else(|| lesson.clone());
        let (outcome, has_trees) = (solution.outcome, lesson.has(Topic::Strategy));
        let mut tree = |view, depth| {
            let options = TreeOptions { view, depth, max_nodes: MOST_NODES };
            let tree = has_trees.then(|| solver.tree(start, &options));
            tree.filter(|tree| tree.nodes.iter().all(|node| !node.cut || Some(node.ply) == depth))
        };
        let strategy = tree(View::Strategy, None);
        // The full tree holds the strategy, so it is too large whenever that is.
        let full = strategy.as_ref().and_then(|_| tree(View::Full, None));
        // A cut comes after a move of the winner, so that no reply is left unanswered.
        let parity = usize::from(outcome != Outcome::Loss);
        let depth = strategy.as_ref().map_or(usize::MAX, GameTree::depth);
        let cuts = CUTS.filter(|&cut| cut % 2 == parity && cut < depth);
        let openings = cuts.map_while(|cut| tree(View::Strategy, Some(cut))).collect();
        let graph = tree(View::Graph, None);
        let has_chart = has_trees || lesson.has(Topic::Pattern) || lesson.has(Topic::Search);
        let chart = has_chart.then(|| chart(solver, start)).flatten();
        Handout { lesson, outcome, full, graph, strategy, openings, chart }
    }
}

/// The sizes charted go past the start where a theorem makes that cheap, or up to a target.
fn chart(solver: &mut Solver, start: &Position) -> Option<Chart> {
    let heaps = start.heaps();
    let (least, most) = *[LINE, GRID].get(heaps.len().checked_sub(1)?)?;
    let largest = heaps.iter().max()?.to_usize().unwrap_or(usize::MAX);
    let (rules, budget) = (solver.rules(), solver.budget().with_grace());
    let (low, high) = if !rules.meaning().never_grows {
        let is_over = |&size: &usize| {
            matches!(rules.ending(&Position::start(vec![size.into()]), &budget), Ok(Some(_)))
        };
        let target = (largest..=3 * most).find(is_over).filter(|_| heaps.len() == 1)?;
        (largest.min(1), target.checked_sub(1)?)
    } else if solver.needs_search(start) {
        (0, largest.min(most))
    } else {
        (0, largest.clamp(least, most))
    };
    let range = (low < high).then(|| HeapRange { low: low.into(), high: high.into() })?;
    solver.chart(&Starts::new(vec![range; heaps.len()])).ok()
}
