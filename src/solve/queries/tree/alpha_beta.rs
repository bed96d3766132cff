//! The alpha-beta search that a textbook would run on a tree, trying moves from the left.

use super::{GameTree, Node, View};
use crate::{Outcome, Player};

/// What the search does at one node. Scores are for the player who starts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Searched {
    /// A cut-off above it kept the search away.
    pub pruned: bool,
    /// Some of its moves were tried.
    pub is_inner: bool,
    /// The bounds as the search leaves the node. `None` is infinite.
    pub alpha: Option<i8>,
    pub beta: Option<i8>,
    /// What the search returns, and whether the true score is known to be no less, and no more.
    pub value: i8,
    pub is_least: bool,
    pub is_most: bool,
}

impl Node {
    /// 1 if `player` wins, −1 if the other does, 0 for a draw, and `None` if that is unknown.
    pub(crate) fn score(&self, player: Player) -> Option<i8> {
        match self.winner() {
            Some(winner) => Some(if winner == player { 1 } else { -1 }),
            None => (self.value.outcome == Outcome::Draw).then_some(0),
        }
    }
}

impl Searched {
    /// The tree leaves some of the node's moves out. One of them may be better for the mover than
    /// those that were tried, unless the solver's `score` for the node rules that out.
    fn allow_for_unseen(&mut self, score: Option<i8>, maximises: bool) {
        if maximises {
            self.is_most &= score.is_some_and(|score| score <= self.value);
        } else {
            self.is_least &= score.is_some_and(|score| score >= self.value);
        }
    }

    /// Takes in what a move led to. It says whether the other moves are cut off.
    fn absorb(&mut self, child: Searched, maximises: bool) -> bool {
        if !std::mem::replace(&mut self.is_inner, true) {
            self.value = child.value;
            self.is_least = child.is_least;
            self.is_most = child.is_most;
        }
        // One move vouches for the mover's side of the value, and only all of them for the other.
        let (gain, own, other, own_there, other_there) = if maximises {
            (
                child.value - self.value,
                &mut self.is_least,
                &mut self.is_most,
                child.is_least,
                child.is_most,
            )
        } else {
            (
                self.value - child.value,
                &mut self.is_most,
                &mut self.is_least,
                child.is_most,
                child.is_least,
            )
        };
        *own = gain <= 0 && *own || gain >= 0 && own_there;
        *other &= other_there;
        self.value = if gain > 0 { child.value } else { self.value };
        if maximises {
            self.alpha = self.alpha.max(Some(self.value))
        } else {
            self.beta = Some(self.beta.map_or(self.value, |beta| beta.min(self.value)))
        }
        self.alpha.zip(self.beta).is_some_and(|(alpha, beta)| alpha >= beta)
    }
}

impl GameTree {
    /// An entry for each node. It begins with infinite bounds, cuts off where α ≥ β, and takes a leaf's
    /// score from the solver. There are none if one of the leaves is unknown.
    pub(crate) fn alpha_beta(&self) -> Vec<Searched> {
        let mut moves = self.moves_by_node();
        let max = self.nodes[0].position.turn();
        let mut leaves =
            self.nodes.iter().zip(&moves).filter(|(_, moves)| moves.start == moves.end);
        if leaves.any(|(node, _)| node.score(max).is_none()) {
            return Vec::new();
        }
        let mut searched = vec![Searched { pruned: true, ..Searched::default() }; self.nodes.len()];
        searched[0].pruned = false;
        let mut path = vec![0];
        while let Some(&id) = path.last() {
            if let Some(child) = moves[id].next().map(|edge| self.edges[edge].to) {
                let Searched { alpha, beta, .. } = searched[id];
                searched[child] = Searched { alpha, beta, ..Searched::default() };
                path.push(child);
                continue;
            }
            path.pop();
            if !searched[id].is_inner {
                let value = self.nodes[id].score(max).unwrap_or(0);
                searched[id] = Searched { value, is_least: true, is_most: true, ..searched[id] };
            }
            let node = &self.nodes[id];
            if searched[id].is_inner && (node.cut || self.view == View::Strategy) {
                searched[id].allow_for_unseen(node.score(max), node.position.turn() == max);
            }
            let (child, Some(&parent)) = (searched[id], path.last()) else { break };
            let maximises = self.nodes[parent].position.turn() == max;
            let here = &mut searched[parent];
            if here.absorb(child, maximises) && !std::mem::take(&mut moves[parent]).is_empty() {
                *(if maximises { &mut here.is_most } else { &mut here.is_least }) = false;
            }
        }
        searched
    }
}
