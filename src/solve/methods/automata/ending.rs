//! The proof that every play ends. Without it, several labellings can obey the scoring rule.
//!
//! If no move raises some measure of the heaps, an endless play lowers it only finitely often, and
//! from then on makes only moves that keep it. So the other moves are set aside, and the next
//! measure is tried on the rest, until no move is left. A measure that no move lowers serves as
//! well, once the heaps are bounded.

use super::arena::{Arena, Relation};
use super::compile::Compiler;
use super::dfa::{Dfa, Track};
use crate::Work;
use crate::rules::{Comparison, Expr, Var};

/// Moves, with the tracks of the heaps that they leave.
struct Edge {
    moves: Dfa,
    after: Vec<Track>,
}

/// One of the totals, or one heap as a local.
fn measure(which: Var, heaps: &[Track]) -> Option<Expr> {
    match which {
        Var::Local(index) => Some(Expr::local(heaps[index])),
        total => total.over(&heaps.iter().copied().map(Expr::local).collect::<Vec<_>>()),
    }
}

impl Arena {
    /// Whether that is proved.
    pub fn always_ends(&self, work: &mut Work) -> Option<bool> {
        let heaps: Vec<Track> = (0..self.phases.heap_count()).collect();
        let mut edges = Vec::new();
        for (stage, phase) in self.stages.iter().zip(&self.phases.all) {
            let goes_on = stage.ended.only(0, work)?;
            let may_recur = |moves: &&Relation| !phase.is_left_for_good(&self.phases.all[moves.to]);
            for relation in stage.moves.iter().filter(may_recur) {
                let moves = relation.dfa.and(&goes_on, work)?;
                let edge = |left: &Vec<Track>| Edge {
                    moves: moves.clone(),
                    after: left[..heaps.len()].to_vec(),
                };
                edges.extend(relation.leaves.iter().map(edge));
            }
        }
        let totals = [Var::Total, Var::Largest, Var::Smallest];
        let mut measures: Vec<_> =
            totals.into_iter().chain(heaps.iter().copied().map(Var::Local)).collect();
        let compiler = &mut Compiler::new(self.numeration, work);
        let mut is_bounded = false;
        'next: loop {
            edges.retain(|edge| !edge.moves.is_empty());
            if edges.is_empty() {
                return Some(true);
            }
            is_bounded = is_bounded || start_from_finitely_many(&edges, &heaps, compiler.work)?;
            for (index, &which) in measures.iter().enumerate() {
                let mut those = |how: Comparison| {
                    let part = |Edge { moves, after }: &Edge| {
                        let test = measure(which, after)?.is(how, measure(which, &heaps)?);
                        let moves = moves.and(&compiler.holds(&test)?, compiler.work)?;
                        Some(Edge { moves, after: after.clone() })
                    };
                    edges.iter().map(part).collect::<Option<Vec<Edge>>>()
                };
                let are_none = |edges: Vec<Edge>| edges.iter().all(|edge| edge.moves.is_empty());
                if are_none(those(Comparison::Greater)?)
                    || is_bounded && are_none(those(Comparison::Less)?)
                {
                    edges = those(Comparison::Equal)?;
                    is_bounded |= matches!(which, Var::Total | Var::Largest);
                    measures.remove(index);
                    continue 'next;
                }
            }
            return Some(false);
        }
    }
}

fn start_from_finitely_many(edges: &[Edge], heaps: &[Track], work: &mut Work) -> Option<bool> {
    for edge in edges {
        let starts = edge.moves.exists(|track| !heaps.contains(&track), work)?.over(heaps, work)?;
        if starts.overhang(&[], work)?.is_none() {
            return Some(false);
        }
    }
    Some(true)
}
