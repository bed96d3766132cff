//! The proof that every play ends. Without it, several sets of labels can obey the same rule.
//!
//! If no move raises some measure of the heaps, an endless play lowers it only finitely often, and
//! from then on makes only moves that keep it. So the other moves are set aside, and the next
//! measure is tried on the rest, until no move is left. A measure that no move lowers serves as
//! well, once the heaps are bounded.

use super::arena::Arena;
use super::compile::Compiler;
use super::dfa::{Dfa, Track};
use crate::Work;
use crate::rules::{Comparison, Expr, Var};

/// A set of moves, with the tracks of the heaps that they leave. A split has an edge for each part.
struct Edge {
    moves: Dfa,
    after: Vec<Track>,
}

/// A measure of the heaps on these tracks. `which` is their total, the largest, the smallest, or as
/// a local the heap with that index.
fn measure(which: Var, heaps: &[Track]) -> Option<Expr> {
    match which {
        Var::Local(index) => Some(Expr::local(heaps[index])),
        aggregate => {
            let heaps: Vec<Expr> = heaps.iter().copied().map(Expr::local).collect();
            aggregate.over(&heaps)
        }
    }
}

/// The moves among `edges` after which the measure compares `how` with the one before.
fn moves_where(
    edges: &[Edge],
    which: Var,
    how: Comparison,
    heaps: &[Track],
    compiler: &mut Compiler,
) -> Option<Vec<Edge>> {
    let mut parts = Vec::new();
    for Edge { moves, after } in edges {
        let test = measure(which, after)?.is(how, measure(which, heaps)?);
        let moves = moves.and(&compiler.holds(&test)?, compiler.work)?;
        parts.push(Edge { moves, after: after.clone() });
    }
    Some(parts)
}

fn has_no_move(edges: &[Edge]) -> bool {
    edges.iter().all(|edge| edge.moves.is_empty())
}

impl Arena {
    /// Whether every play is proved to end. `Some(false)` does not prove an endless one.
    pub fn always_ends(&self, work: &mut Work) -> Option<bool> {
        let heaps: Vec<Track> = (0..self.phases.heap_count()).collect();
        let mut edges = self.recurring_moves(work)?;
        let mut measures = vec![Var::Total, Var::Largest, Var::Smallest];
        measures.extend(heaps.iter().copied().map(Var::Local));
        let mut compiler = Compiler::new(self.numeration, work);
        let mut is_bounded = false;
        'rounds: loop {
            edges.retain(|edge| !edge.moves.is_empty());
            if edges.is_empty() {
                return Some(true);
            }
            is_bounded = is_bounded || start_from_finitely_many(&edges, &heaps, compiler.work)?;
            for (index, &which) in measures.iter().enumerate() {
                let mut those = |how| moves_where(&edges, which, how, &heaps, &mut compiler);
                let is_monotone = has_no_move(&those(Comparison::Greater)?)
                    || is_bounded && has_no_move(&those(Comparison::Less)?);
                if is_monotone {
                    edges = those(Comparison::Equal)?;
                    // The moves that are left keep this measure, and either of these bounds every heap.
                    is_bounded |= matches!(which, Var::Total | Var::Largest);
                    measures.remove(index);
                    continue 'rounds;
                }
            }
            return Some(false);
        }
    }

    /// The moves that an endless play could make again and again. Those that leave their phase for
    /// good, as an opening does, are not among them.
    fn recurring_moves(&self, work: &mut Work) -> Option<Vec<Edge>> {
        let mut edges = Vec::new();
        for (stage, phase) in self.stages.iter().zip(&self.phases.all) {
            let goes_on = stage.ended.only(0, work)?;
            for relation in &stage.moves {
                if phase.is_left_for_good(&self.phases.all[relation.to]) {
                    continue;
                }
                let moves = relation.dfa.and(&goes_on, work)?;
                for left in &relation.leaves {
                    let after = left[..self.phases.heap_count()].to_vec();
                    edges.push(Edge { moves: moves.clone(), after });
                }
            }
        }
        Some(edges)
    }
}

/// Whether only finitely many tuples of heaps have a move among `edges`.
fn start_from_finitely_many(edges: &[Edge], heaps: &[Track], work: &mut Work) -> Option<bool> {
    for edge in edges {
        let starts = edge.moves.exists(|track| !heaps.contains(&track), work)?.over(heaps, work)?;
        if !starts.is_finite(work)? {
            return Some(false);
        }
    }
    Some(true)
}
