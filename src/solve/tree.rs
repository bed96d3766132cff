//! The game tree as data: positions, moves and how good each move is.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::answer::{Outcome, Value};
use super::plays::Plays;
use super::{Effort, Solver};
use crate::{Limit, Move, Player, Position, Rules};

/// Which part of the game a tree shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum View {
    /// Every move.
    #[default]
    Full,
    /// The winner's best move, and all the loser's replies. In a draw, the mover's way to hold it.
    Strategy,
    /// Every move, with equal positions merged.
    Graph,
}

/// How much of a game to put in a tree. The default is the full view, up to 2,000 positions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TreeOptions {
    /// Which moves to follow.
    pub view: View,
    /// The most moves from the start.
    pub depth: Option<usize>,
    /// The most positions.
    pub max_nodes: usize,
}

impl Default for TreeOptions {
    fn default() -> TreeOptions {
        TreeOptions { view: View::Full, depth: None, max_nodes: 2000 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mark {
    /// The only move that keeps a won game won.
    Forced,
    /// One of several that do.
    Winning,
    /// Made in a lost position.
    Free,
    /// Keeps a draw.
    Holding,
    /// Throws a win or a draw away.
    Mistake,
}

impl Mark {
    /// The mark of a move from a position worth `before` to one worth `after` to the opponent,
    /// where that is proved. A win is `Winning`, until it is known to be the only one.
    pub fn of(before: Outcome, after: Outcome) -> Option<Mark> {
        match (before, after.flipped()) {
            (Outcome::Loss, _) => Some(Mark::Free),
            (Outcome::Unknown, _) | (_, Outcome::Unknown) => None,
            (_, Outcome::Win) => Some(Mark::Winning),
            (Outcome::Draw, Outcome::Draw) => Some(Mark::Holding),
            _ => Some(Mark::Mistake),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// Its `turn` says who moves. In the graph view, that is on the shortest way there.
    pub position: Position,
    pub ply: usize,
    /// For the player to move.
    pub value: Value,
    /// The game has ended here.
    pub over: bool,
    /// Some of its moves are left out for lack of room or depth.
    pub cut: bool,
    /// It came before in the same game, so its moves are not shown again.
    pub repeats: bool,
}

impl Node {
    /// Who wins from here, if that is proved.
    pub fn winner(&self) -> Option<Player> {
        match self.value.outcome {
            Outcome::Win => Some(self.position.turn()),
            Outcome::Loss => Some(self.position.turn().other()),
            Outcome::Draw | Outcome::Unknown => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub from: usize,
    pub to: usize,
    pub played: Move,
    /// `None` where an outcome is unknown.
    pub mark: Option<Mark>,
}

/// A solved game tree. Moves that leave the same position up to order are one branch.
#[derive(Clone, Debug)]
pub struct GameTree {
    pub(crate) rules: Rules,
    pub(crate) view: View,
    /// Breadth first from the start, which is node 0.
    pub(crate) nodes: Vec<Node>,
    /// In the order of their `from`.
    pub(crate) edges: Vec<Edge>,
    /// Of the full tree, whatever is shown.
    pub(crate) plays: Option<Plays>,
    /// What stopped the work, if the start's outcome is unknown.
    pub(crate) limit: Option<Limit>,
}

impl GameTree {
    /// Whether some moves of the chosen view are left out.
    pub fn is_cut(&self) -> bool {
        self.nodes.iter().any(|node| node.cut || node.repeats)
    }

    fn add(&mut self, position: Position, ply: usize) -> usize {
        self.nodes.push(Node {
            position,
            ply,
            value: Value::UNKNOWN,
            over: false,
            cut: false,
            repeats: false,
        });
        self.nodes.len() - 1
    }
}

/// The graph view holds at most this many moves for each position that it may hold.
const EDGES_A_NODE: usize = 8;
/// How many moves are looked at to prove that a winning move is the only one.
const MOST_RIVALS: usize = 4096;

impl Solver {
    /// The tree of the game from `start`.
    pub fn tree(&mut self, start: &Position, options: &TreeOptions) -> GameTree {
        let mut tree = self.unjudged_tree(start, options);
        // The start comes first and has all the effort; the rest may be left open.
        let known = self.value(start, Effort::Full).outcome != Outcome::Unknown;
        tree.limit = (!known).then(|| self.limit());
        let GameTree { nodes, edges, .. } = &mut tree;
        if self.search.limit.is_none() {
            self.prepare(
                &|visit| nodes.iter().try_for_each(|node| visit(&node.position)),
                Effort::Aside,
            );
        }
        for node in nodes.iter_mut() {
            node.value = self.prepared_value(&node.position);
        }
        for moves in edges.chunk_by_mut(|a, b| a.from == b.from) {
            let parent = &nodes[moves[0].from];
            for edge in moves.iter_mut() {
                edge.mark = Mark::of(parent.value.outcome, nodes[edge.to].value.outcome);
            }
            let shows_all = !parent.cut
                && options.view != View::Strategy
                && moves.iter().all(|e| e.mark.is_some());
            let mut winning = moves.iter_mut().filter(|edge| edge.mark == Some(Mark::Winning));
            if let (Some(only), None) = (winning.next(), winning.next())
                && (shows_all || self.has_one_winning_move(&parent.position))
            {
                only.mark = Some(Mark::Forced);
            }
        }
        tree.plays = self.plays(start);
        tree
    }

    fn has_one_winning_move(&mut self, position: &Position) -> bool {
        let solution = self.solve(position, 1);
        // Two moves to the same heaps are listed once, but are two branches if rules can tell.
        let wins = |options: Vec<(Move, Value)>| {
            options.iter().filter(|o| o.1.outcome == Outcome::Loss).count()
        };
        !solution.more_moves
            && (!self.rules.meaning().remembers_prev
                || self.options(position, MOST_RIVALS).map_or(0, wins) <= 1)
    }

    /// Grows the tree breadth first. Below the start, a position shows all its moves or none.
    fn unjudged_tree(&mut self, start: &Position, options: &TreeOptions) -> GameTree {
        let (rules, view) = (self.rules.clone(), options.view);
        let mut tree = GameTree {
            rules: rules.clone(),
            view,
            nodes: Vec::new(),
            edges: Vec::new(),
            plays: None,
            limit: None,
        };
        let key = |position: &Position| match rules.syntax().ordered {
            true => rules.in_place(position),
            false => rules.canonical(position),
        };
        let guide = match view {
            View::Strategy if self.outcome(start) == Outcome::Loss => Some(start.turn().other()),
            View::Strategy => Some(start.turn()),
            _ => None,
        };
        let mut lease = self.budget.lease();
        let node_bytes =
            1024 + start.heaps.iter().map(|heap| 48 + 3 * heap.spilled_bytes()).sum::<usize>();
        let most = options.max_nodes.min(self.budget.free_memory() / 2 / node_bytes).max(1);
        // Each node's position as a number, with its parent, to tell when one comes round again.
        let mut numbers = FxHashMap::from_iter([(key(start), 0)]);
        let mut lineage = vec![(0, None)];
        tree.add(start.clone(), 0);
        let (mut next, mut is_full, mut budget) = (0, false, self.budget.with_grace());
        while let Some(Node { position, ply, .. }) = tree.nodes.get(next).cloned() {
            let mut ancestors = std::iter::successors(lineage[next].1, |&at: &usize| lineage[at].1);
            let is_first_sight = lineage[next].0 == next;
            let repeats = options.depth.is_none()
                && !is_first_sight
                && ancestors.any(|at| {
                    lineage[at].0 == lineage[next].0 && (ply - tree.nodes[at].ply).is_multiple_of(2)
                });
            let stops = is_full || repeats || options.depth == Some(ply);
            let room = if view == View::Graph { most } else { most - tree.nodes.len() };
            let moves = match guide {
                Some(player) if player == position.turn() && !stops => {
                    let best = self.best_move(&position).map(Vec::from_iter);
                    budget = if next == 0 { self.budget.with_grace() } else { budget };
                    best
                }
                _ => rules.moves(&position, if stops { 1 } else { room + 1 }, &budget),
            };
            let over = moves.as_ref().is_ok_and(Vec::is_empty);
            let mut cut = moves.is_err() || stops && !over;
            let mut children = Vec::new();
            let mut fresh = 0;
            for played in moves.into_iter().flatten().filter(|_| !stops) {
                let child = position.after(&played);
                let child_key = key(&child);
                fresh += usize::from(view != View::Graph || !numbers.contains_key(&child_key));
                is_full = tree.nodes.len() + fresh > most
                    || tree.edges.len() + children.len() >= most.saturating_mul(EDGES_A_NODE)
                    || lease.cover((tree.nodes.len() + fresh) * node_bytes).is_err() && next > 0;
                if is_full {
                    cut = true;
                    children.truncate(if next == 0 { children.len() } else { 0 });
                    break;
                }
                children.push((played, child, child_key));
            }
            for (played, child, child_key) in children {
                let number = *numbers.entry(child_key).or_insert(tree.nodes.len());
                let mut to = number;
                if view != View::Graph || number == tree.nodes.len() {
                    to = tree.add(child, ply + 1);
                    lineage.push((number, Some(next)));
                }
                tree.edges.push(Edge { from: next, to, played, mark: None });
            }
            let node = &mut tree.nodes[next];
            (node.over, node.cut, node.repeats) = (over, cut && !repeats, repeats);
            next += 1;
        }
        tree
    }
}
