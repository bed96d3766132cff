//! The first moves of a tree that is already solved.

use rustc_hash::FxHashMap;

use super::{Edge, GameTree, Mark};

impl GameTree {
    /// The tree cut to at most `most` moves, as growing would cut it: below the start a position
    /// shows all its moves or none, and the start keeps its best ones.
    pub(crate) fn excerpt(&self, most: usize) -> GameTree {
        let moves = self.moves_by_node();
        let mut kept: Vec<&Edge> = self.edges.iter().collect();
        if moves[0].len() > most {
            kept.truncate(moves[0].len());
            kept.sort_by_key(|edge| {
                !matches!(edge.mark, Some(Mark::Forced | Mark::Winning | Mark::Holding))
            });
            kept.truncate(most);
        } else if let Some(first_left_out) = self.edges.get(most) {
            kept.truncate(moves[first_left_out.from].start);
        }

        // The kept nodes by their old indexes, and the new index of each.
        let mut old_ids = vec![0];
        let mut new_ids = FxHashMap::from_iter([(0, 0)]);
        let mut edges = Vec::new();
        for edge in kept {
            let to = *new_ids.entry(edge.to).or_insert_with(|| {
                old_ids.push(edge.to);
                old_ids.len() - 1
            });
            edges.push(Edge { from: new_ids[&edge.from], to, ..edge.clone() });
        }
        let mut excerpt = GameTree {
            rules: self.rules.clone(),
            nodes: old_ids.iter().map(|&id| self.nodes[id].clone()).collect(),
            edges,
            plays: self.plays.clone(),
            ..*self
        };
        for (id, shown) in excerpt.moves_by_node().into_iter().enumerate() {
            let node = &mut excerpt.nodes[id];
            node.cut |= shown.len() < moves[old_ids[id]].len();
            node.merges &= !shown.is_empty();
        }
        excerpt
    }
}
