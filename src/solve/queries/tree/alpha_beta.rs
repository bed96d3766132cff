//! The alpha-beta search that a textbook would run on a tree, trying moves from the left.

use std::cmp::Ordering;
use std::ops::Range;

use super::{GameTree, Node, View};
use crate::{Int, Outcome, Player};

/// What the search does at one node. Scores are for the player who starts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Searched {
    /// A cut-off above it kept the search away.
    pub pruned: bool,
    /// Some of its moves were tried.
    pub is_inner: bool,
    /// The lower bound α as the search leaves the node. `None` is −∞.
    pub alpha: Option<Int>,
    /// The upper bound β likewise. `None` is +∞.
    pub beta: Option<Int>,
    /// What the search returns.
    pub value: Int,
    /// The true score is known to be at least `value`.
    pub is_least: bool,
    /// The true score is known to be at most `value`.
    pub is_most: bool,
}

/// Whether the player to move wants a high score or a low one.
#[derive(Clone, Copy)]
enum Side {
    Max,
    Min,
}

impl Node {
    /// The margin for `player`. In a game that has none: 1 if `player` wins, −1 if the other does, and 0
    /// for a draw. `None` if that is unknown.
    pub(crate) fn score(&self, player: Player) -> Option<Int> {
        if let Some(margin) = &self.margin {
            return Some(if self.position.turn() == player { margin.clone() } else { -margin });
        }
        match self.winner() {
            Some(winner) => Some(Int::small(if winner == player { 1 } else { -1 })),
            None => (self.value.outcome == Outcome::Draw).then_some(Int::ZERO),
        }
    }
}

impl Searched {
    /// The tree leaves some of the node's moves out. One of them may be better for the mover than
    /// those that were tried, unless the solver's `score` for the node rules that out.
    fn allow_for_unseen(&mut self, score: Option<Int>, side: Side) {
        match side {
            Side::Max => self.is_most &= score.is_some_and(|score| score <= self.value),
            Side::Min => self.is_least &= score.is_some_and(|score| score >= self.value),
        }
    }

    /// Takes in what a move led to. One best move is enough to prove that the mover gets at least
    /// the value, but it takes all the moves to prove that the mover gets no more.
    fn absorb(&mut self, child: Searched, side: Side) {
        if !self.is_inner {
            self.is_inner = true;
            self.value = child.value.clone();
            self.is_least = child.is_least;
            self.is_most = child.is_most;
        }
        match side {
            Side::Max => {
                match child.value.cmp(&self.value) {
                    Ordering::Greater => self.is_least = child.is_least,
                    Ordering::Equal => self.is_least |= child.is_least,
                    Ordering::Less => {}
                }
                self.is_most &= child.is_most;
                self.value = child.value.max(self.value.clone());
                self.alpha = self.alpha.iter().chain([&self.value]).max().cloned();
            }
            Side::Min => {
                match child.value.cmp(&self.value) {
                    Ordering::Less => self.is_most = child.is_most,
                    Ordering::Equal => self.is_most |= child.is_most,
                    Ordering::Greater => {}
                }
                self.is_least &= child.is_least;
                self.value = child.value.min(self.value.clone());
                self.beta = self.beta.iter().chain([&self.value]).min().cloned();
            }
        }
    }

    /// Whether the bounds have met, so that the node's other moves need not be tried.
    fn is_cut_off(&self) -> bool {
        matches!((&self.alpha, &self.beta), (Some(alpha), Some(beta)) if alpha >= beta)
    }
}

impl GameTree {
    /// An entry for each node. The search begins with infinite bounds, cuts off where α ≥ β, and takes
    /// a leaf's score from the solver. There are no entries if one of the leaves is unknown.
    pub(crate) fn alpha_beta(&self) -> Vec<Searched> {
        let mut untried = self.moves_by_node();
        let max = self.nodes[0].position.turn();
        let side = |node: &Node| if node.position.turn() == max { Side::Max } else { Side::Min };
        let mut leaves =
            self.nodes.iter().zip(&untried).filter(|(_, moves)| Range::is_empty(moves));
        if leaves.any(|(node, _)| node.score(max).is_none()) {
            return Vec::new();
        }
        let mut searched = vec![Searched { pruned: true, ..Searched::default() }; self.nodes.len()];
        searched[0].pruned = false;
        let mut path = vec![0];
        while let Some(&id) = path.last() {
            if let Some(edge) = untried[id].next() {
                let child = self.edges[edge].to;
                let Searched { alpha, beta, .. } = searched[id].clone();
                searched[child] = Searched { alpha, beta, ..Searched::default() };
                path.push(child);
                continue;
            }
            path.pop();
            let node = &self.nodes[id];
            if !searched[id].is_inner {
                let value = node.score(max).unwrap_or_default();
                searched[id] =
                    Searched { value, is_least: true, is_most: true, ..searched[id].clone() };
            } else if node.cut || self.view == View::Strategy {
                searched[id].allow_for_unseen(node.score(max), side(node));
            }
            let Some(&parent) = path.last() else { break };
            let child = searched[id].clone();
            let parent_side = side(&self.nodes[parent]);
            searched[parent].absorb(child, parent_side);
            if searched[parent].is_cut_off() && !untried[parent].is_empty() {
                untried[parent] = 0..0;
                searched[parent].allow_for_unseen(None, parent_side);
            }
        }
        searched
    }
}
