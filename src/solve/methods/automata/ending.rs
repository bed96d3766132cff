//! The proof that every play ends. Without it, several sets of labels can obey the same rule.
//!
//! If no move raises some measure of the heaps, an endless play lowers it only finitely often, and
//! from then on makes only moves that keep it. So the other moves are set aside, and the next
//! measure is tried on the rest, until no move is left. A measure that no move lowers serves as
//! well, once the heaps are bounded.

use super::compile::Compiler;
use super::dfa::{Dfa, Track};
use super::forcing::Forcing;
use super::graph::{Edge, Graph};
use crate::rules::{Arithmetic, Comparison, Expr, Var};
use crate::{Int, Work};

/// Why the labels that obey backward induction are the true ones.
pub(in crate::solve) enum Ending {
    /// Every play ends, by these [`falling_measures`].
    Always(Vec<Expr>),
    /// Play can loop, but the winner need not let it.
    Forced(Forcing),
}

impl Ending {
    /// `None` if neither is proved. The `outcomes` of each phase must obey backward induction.
    pub fn prove(graph: &dyn Graph, outcomes: &[Dfa], work: &mut Work) -> Option<Ending> {
        match falling_measures(graph, work) {
            Some(measures) => Some(Ending::Always(measures)),
            None => Forcing::prove(graph, outcomes, work).map(Ending::Forced),
        }
    }
}

/// The measures that are tried on so many heaps: their total, the largest, the smallest, and as a
/// local each heap.
pub(super) fn candidates(heap_count: usize) -> Vec<Var> {
    if heap_count == 1 {
        return vec![Var::Total];
    }
    let each_heap = (0..heap_count).map(Var::Local);
    [Var::Total, Var::Largest, Var::Smallest].into_iter().chain(each_heap).collect()
}

/// One of the [`candidates`], of these heaps.
pub(super) fn measure(which: Var, heaps: &[Expr]) -> Option<Expr> {
    match which {
        Var::Local(index) => Some(heaps[index].clone()),
        aggregate => aggregate.over(heaps),
    }
}

/// The moves among `edges` after which the measure compares `how` with the one before.
fn moves_where(
    edges: &[Edge],
    which: Var,
    how: Comparison,
    heaps: &[Expr],
    compiler: &mut Compiler,
) -> Option<Vec<Edge>> {
    let mut parts = Vec::new();
    for Edge { moves, to, after } in edges {
        let test = measure(which, after)?.is(how, measure(which, heaps)?);
        let moves = moves.and(&compiler.holds(&test)?, compiler.work)?;
        parts.push(Edge { moves, to: *to, after: after.clone() });
    }
    Some(parts)
}

fn has_no_move(edges: &[Edge]) -> bool {
    edges.iter().all(|edge| edge.moves.is_empty())
}

/// Proves that every play ends, by expressions in the heaps. Each move lowers one of them from a
/// value above 0, and keeps those before it. Moves that leave their phase for good, as an opening
/// does, are exempt.
///
/// `None` does not prove that some play is endless.
pub(super) fn falling_measures(graph: &dyn Graph, work: &mut Work) -> Option<Vec<Expr>> {
    let heap_count = graph.phases().heap_count();
    let heaps: Vec<Expr> = (0..heap_count).map(Expr::local).collect();
    let mut edges = recurring_moves(graph, work)?;
    let mut untried = candidates(heap_count);
    let mut compiler = Compiler::new(graph.numeration(), work);
    let mut measures = Vec::new();
    // What the moves that are left keep, and is above every measure before such a move.
    let mut ceiling: Option<Expr> = None;
    'rounds: loop {
        edges.retain(|edge| !edge.moves.is_empty());
        if edges.is_empty() {
            return Some(measures);
        }
        if ceiling.is_none() {
            let starts: Vec<&Dfa> = edges.iter().map(|edge| &edge.moves).collect();
            ceiling = above_every_total(&starts, heap_count, compiler.work).map(Expr::Number);
        }
        for (index, &which) in untried.iter().enumerate() {
            let mut those = |how| moves_where(&edges, which, how, &heaps, &mut compiler);
            let own = measure(which, &heaps)?;
            if has_no_move(&those(Comparison::Greater)?) {
                measures.push(own.clone());
            } else if let Some(ceiling) = &ceiling
                && has_no_move(&those(Comparison::Less)?)
            {
                measures.push(ceiling.clone().with(Arithmetic::Minus, own.clone()));
            } else {
                continue;
            }
            edges = those(Comparison::Equal)?;
            if ceiling.is_none() && matches!(which, Var::Total | Var::Largest) {
                let times = if which == Var::Total { 1 } else { heap_count };
                let most = Expr::number(times).with(Arithmetic::Times, own);
                ceiling = Some(most.with(Arithmetic::Plus, Expr::number(1)));
            }
            untried.remove(index);
            continue 'rounds;
        }
        return None;
    }
}

/// The moves that an endless play could make again and again.
fn recurring_moves(graph: &dyn Graph, work: &mut Work) -> Option<Vec<Edge>> {
    let phases = &graph.phases().all;
    let mut edges = Vec::new();
    for (index, phase) in phases.iter().enumerate() {
        let goes_on = graph.ended(index).only(0, work)?;
        for edge in graph.edges(index, work)? {
            if !phase.is_left_for_good(&phases[edge.to]) {
                edges.push(Edge { moves: edge.moves.and(&goes_on, work)?, ..edge });
            }
        }
    }
    Some(edges)
}

/// A number above the total of the heaps in any member of the `sets`. `None` if there is none.
pub(super) fn above_every_total(sets: &[&Dfa], heap_count: usize, work: &mut Work) -> Option<Int> {
    let heaps: Vec<Track> = (0..heap_count).collect();
    let mut most = Int::ZERO;
    for set in sets.iter().filter(|set| !set.is_empty()) {
        let members = set.exists(|track| track >= heap_count, work)?.over(&heaps, work)?;
        if !members.is_finite(work)? {
            return None;
        }
        let mut total = Int::ZERO;
        for &heap in &heaps {
            total += &members.hull(heap, work)?.high;
        }
        most = most.max(total);
    }
    Some(most + 1)
}
